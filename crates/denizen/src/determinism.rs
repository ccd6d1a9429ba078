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
        if let Some(first) = self.differences.first() {
            write!(f, "; after {} ticks, {first}", self.compared_at)?;
        }
        Ok(())
    }
}

impl Project {
    /// Runs a copy of one of its worlds for some seconds. Each second it saves that, loads the save into a fresh
    /// world with fresh script VMs, and runs both on. Returns where they first differ, if they do.
    pub fn check_determinism(&self, world: &World, seconds: u32) -> Result<Option<Divergence>> {
        let mut original = world.clone();
        for _ in 0..seconds {
            let (twin, _) = self.load_world(&original.save())?;
            if let Some(twins_save) = run_side_by_side(&mut original, twin)? {
                let differences = differences([&original.save(), &twins_save])?;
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

/// Steps both for a second, or until they differ. Then it returns a save of the twin.
fn run_side_by_side(original: &mut World, mut twin: World) -> Result<Option<Vec<u8>>> {
    std::thread::scope(|scope| {
        let (to_twin, hashes) = std::sync::mpsc::channel::<u64>();
        let (to_original, saves) = std::sync::mpsc::channel::<Option<Vec<u8>>>();
        // A new thread makes its own VM.
        scope.spawn(move || {
            for hash in hashes {
                twin.step();
                _ = to_original.send((twin.state_hash() != hash).then(|| twin.save()));
            }
        });
        for _ in 0..original.tick_rate() {
            original.step();
            // If the twin's thread has gone, there is no answer either.
            _ = to_twin.send(original.state_hash());
            let save = saves.recv().map_err(|_| Error::new(ErrorKind::Script, "a task panicked"))?;
            if save.is_some() {
                return Ok(save);
            }
        }
        Ok(None)
    })
}
