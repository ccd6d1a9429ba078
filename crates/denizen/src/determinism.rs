//! Checks that a project's worlds keep all their state where a save can find it.

use denizen_core::internal::differences;
use denizen_core::{Difference, Error, ErrorKind, Result, World};

use crate::Project;

/// Where two runs that should agree first did not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick that differs, counted from 0.
    pub tick: u64,
    /// How many ticks had run when the two were compared in full.
    pub compared_at: u64,
    /// The first of the fields that then differed. The first value is the original's.
    pub differences: Vec<Difference>,
}

impl std::fmt::Display for Divergence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "tick {} differs", self.tick)?;
        self.differences
            .first()
            .map_or(Ok(()), |first| write!(f, "; after {} ticks, {first}", self.compared_at))
    }
}

impl Project {
    /// Runs a copy of one of its worlds for some seconds. Each second it saves that, loads the save into a fresh
    /// world with fresh script VMs, and runs both on. Returns where they first differ, if they do.
    pub fn check_determinism(&self, world: &World, seconds: u32) -> Result<Option<Divergence>> {
        let (mut original, ticks) = (world.clone(), world.tick_rate());
        for _ in 0..seconds {
            let (mut twin, _) = self.load_world(&original.save())?;
            // A new thread makes its own VM.
            let compared = std::thread::scope(|scope| {
                let (to_twin, steps) = std::sync::mpsc::channel::<u64>();
                let (to_original, verdicts) = std::sync::mpsc::channel::<Option<Vec<u8>>>();
                scope.spawn(move || {
                    for hash in steps {
                        twin.step();
                        _ = to_original.send((twin.state_hash() != hash).then(|| twin.save()));
                    }
                });
                let mut verdicts = (0..ticks).map(|_| {
                    original.step();
                    to_twin.send(original.state_hash()).ok().and_then(|()| verdicts.recv().ok())
                });
                verdicts.find(|verdict| !matches!(verdict, Some(None)))
            });
            if let Some(verdict) = compared {
                let twin =
                    verdict.flatten().ok_or_else(|| Error::new(ErrorKind::Script, "a task panicked"))?;
                let differences = differences([&original.save(), &twin])?;
                return Ok(Some(Divergence {
                    tick: original.tick() - 1,
                    compared_at: original.tick(),
                    differences,
                }));
            }
        }
        Ok(None)
    }
}
