//! Runs the rounds, and keeps their figures.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use denizen::*;

use crate::allocations::Gauge;
use crate::hamlet;
use crate::players::Players;
use crate::watch::{Verdict, Watch, check_all_are_home, check_pools_are_full};

/// In seconds: how long the world has to settle after the players leave, and the warchief's time to respawn.
const SETTLING: f64 = 120.0;
const LONGEST_RESPAWN: f64 = 3600.0;
/// The bytes by which the later rounds may pass the earlier ones, since buffers grow to the busiest moment so far.
const SLACK: usize = 48 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Example {
    Warcamp,
    Hamlet,
}

#[derive(Default)]
pub struct Tally(BTreeMap<&'static str, u64>);

impl Tally {
    pub fn add(&mut self, what: &'static str) {
        *self.0.entry(what).or_default() += 1;
    }

    pub fn count(&self, what: &str) -> u64 {
        self.0.get(what).copied().unwrap_or(0)
    }

    fn note(&mut self, event: &Event) {
        let is_player = event.name.as_deref() == Some("player");
        match &event.kind {
            EventKind::State { to, .. } if &**to == "combat" => self.add("fights"),
            EventKind::State { to, .. } if &**to == "evade" => self.add("evades"),
            EventKind::State { to, .. } if &**to == "fleeing" => self.add("frights"),
            EventKind::Died { .. } => self.add(if is_player { "player deaths" } else { "NPC deaths" }),
            EventKind::Stuck { gave_up, .. } => {
                self.add(if *gave_up { "walks given up" } else { "walks replanned" })
            }
            _ => {}
        }
    }
}

struct Footprint {
    minutes: f64,
    /// Of the world, its script VM and this test, beyond the project's, once the VM's garbage is collected.
    heap: usize,
    save: usize,
}

pub struct Soak {
    pub tally: Tally,
    example: Example,
    world: World,
    players: Players,
    watch: Watch,
    footprints: Vec<Footprint>,
    gauge: Gauge,
    /// The gauge counts every thread's memory, so soaks take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Soak {
    pub fn of(
        example: Example,
        change: impl FnOnce(ProjectBuilder) -> Result<ProjectBuilder>,
        seed: u64,
    ) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let name = match example {
            Example::Warcamp => "warcamp",
            Example::Hamlet => "hamlet",
        };
        let builder = Project::open(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR")));
        let project = builder.and_then(change).unwrap().threads(1).build().unwrap();
        let (footprints, gauge) = (Vec::with_capacity(1000), Gauge::start());
        let (world, players) = (project.world(Seed(seed)).unwrap(), Players::new(example, &project, seed));
        Self {
            tally: Tally::default(),
            example,
            world,
            players,
            watch: Watch::new(example),
            footprints,
            gauge,
            _turn,
        }
    }

    /// Each round is an hour at most, and ends with everyone leaving. `meddle` is called before each tick.
    pub fn run(&mut self, seconds: f64, mut meddle: impl FnMut(&mut World)) -> Verdict {
        let rounds = (seconds / 3600.0).ceil().max(4.0);
        for round in 1..=rounds as u32 {
            // Settling may overrun, and must not cut the next round's play short.
            let end = match self.example {
                Example::Warcamp => seconds * f64::from(round) / rounds,
                Example::Hamlet => self.world.time() + seconds / rounds,
            };
            while self.world.time() < end - SETTLING {
                self.players.act(&mut self.world, &mut self.tally).unwrap();
                self.tick(&mut meddle)?;
            }
            self.players.all_leave(&mut self.world, &mut self.tally).unwrap();
            match self.example {
                Example::Warcamp => self.settle_warcamp(&mut meddle)?,
                Example::Hamlet => self.settle_hamlet(&mut meddle)?,
            }
            denizen_luau::collect_garbage();
            let (heap, save) = (self.gauge.read().held, self.world.save().len());
            self.footprints.push(Footprint { minutes: end / 60.0, heap, save });
        }
        // The hamlet's wolves hunt on, so some deer is always about to respawn.
        if self.example == Example::Warcamp {
            self.pass(LONGEST_RESPAWN, &mut meddle)?;
            check_pools_are_full(&self.world)?;
        }
        self.check_memory_is_flat()
    }

    fn settle_warcamp(&mut self, meddle: &mut impl FnMut(&mut World)) -> Verdict {
        self.pass(SETTLING / 2.0, meddle)?;
        // With no player the camp is dormant, so one who cannot be seen stands in the middle to keep it awake.
        let witness = self.world.add_actor(Actor::player()).unwrap();
        self.world.set_visibility(witness, 0.0).unwrap();
        self.pass(SETTLING / 2.0, meddle)?;
        check_all_are_home(&self.world)?;
        self.world.remove(witness).unwrap();
        Ok(())
    }

    /// With the clock stopped, the villagers must all go to bed, and then all to work. Then the day goes on.
    fn settle_hamlet(&mut self, meddle: &mut impl FnMut(&mut World)) -> Verdict {
        let left_at = self.world.hour();
        self.world.set_day_length(f32::INFINITY).unwrap();
        self.world.set_hour(hamlet::AFTER_THE_RAID).unwrap();
        self.pass(SETTLING / 2.0, meddle)?;
        hamlet::repopulate(&mut self.world).unwrap();
        self.await_routine(meddle)?;
        self.world.set_hour(hamlet::WORKING_HOUR).unwrap();
        self.await_routine(meddle)?;
        self.world.set_hour(left_at).unwrap();
        self.world.set_day_length(hamlet::DAY_LENGTH).unwrap();
        Ok(())
    }

    /// Runs until each villager has been seen where the hour calls for.
    fn await_routine(&mut self, meddle: &mut impl FnMut(&mut World)) -> Verdict {
        let deadline = self.world.time() + hamlet::LONGEST_COMMUTE;
        let mut awaited = hamlet::villagers(&self.world);
        while let Some(&late) = awaited.first() {
            if self.world.time() > deadline {
                let (hour, npc) = (self.world.hour(), self.world.npc(late));
                return Err(format!(
                    "at {deadline:.0} s, one does not keep its routine of {hour:.0}:00: {npc:?}"
                ));
            }
            self.pass(1.0, meddle)?;
            awaited.retain(|&id| !hamlet::keeps_its_routine(&self.world, id));
        }
        self.tally.add("routines kept");
        Ok(())
    }

    fn pass(&mut self, seconds: f64, meddle: &mut impl FnMut(&mut World)) -> Verdict {
        for _ in 0..seconds as u32 * self.world.tick_rate() {
            self.tick(meddle)?;
        }
        Ok(())
    }

    fn tick(&mut self, meddle: &mut impl FnMut(&mut World)) -> Verdict {
        meddle(&mut self.world);
        self.world.step();
        for event in self.world.events() {
            self.tally.note(event);
            match (&event.kind, event.id) {
                (EventKind::Fault { error, .. }, _) => return Err(format!("a fault: {error}")),
                (EventKind::Spawned { .. }, Some(id))
                    if event.tick > 0 && matches!(self.world.spawn_point_of(id), Ok(Some(_))) =>
                {
                    self.tally.add("respawns");
                }
                _ => {}
            }
        }
        self.watch
            .check(&self.world)
            .map_err(|complaint| format!("at {:.1} s, {complaint}", self.world.time()))
    }

    fn check_memory_is_flat(&self) -> Verdict {
        let (earlier, later) = self.footprints.split_at(self.footprints.len() / 2);
        let [before, after] = [earlier, later].map(|half| half.iter().map(|round| round.heap).max().unwrap());
        if after <= before + SLACK {
            Ok(())
        } else {
            Err(format!("memory grew from {before} to {after} bytes"))
        }
    }
}

impl fmt::Display for Soak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:>9} ticks", self.world.tick())?;
        for (what, count) in &self.tally.0 {
            writeln!(f, "{count:>9} {what}")?;
        }
        writeln!(f, "{}   minute  heap, bytes  save, bytes", self.watch)?;
        for Footprint { minutes, heap, save } in &self.footprints {
            writeln!(f, "{minutes:>9.0} {heap:>12} {save:>12}")?;
        }
        Ok(())
    }
}
