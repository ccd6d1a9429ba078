//! One tick, as a list of its phases.

use super::World;
use crate::error::Result;
use crate::population::Host;
use crate::value::within;

/// `advance` drops the time beyond this many seconds, so that a long stall does not become a longer one.
const LONGEST_FRAME: f32 = 1.0;

impl World {
    /// Runs one tick.
    pub fn step(&mut self) {
        self.run_taped_tick(None);
        self.publish();
    }

    /// Runs one tick, with the host's own rules.
    pub fn step_with(&mut self, host: &mut dyn Host) {
        self.run_taped_tick(Some(host));
        self.publish();
    }

    /// Runs as many ticks as are due after a frame of this length, up to a second's worth, and returns how many.
    pub fn advance(&mut self, seconds: f32) -> Result<u32> {
        self.catch_up(seconds, |world| world.run_taped_tick(None))
    }

    /// As `advance`, with the host's own rules.
    pub fn advance_with(&mut self, seconds: f32, host: &mut dyn Host) -> Result<u32> {
        self.catch_up(seconds, |world| world.run_taped_tick(Some(host)))
    }

    fn catch_up(&mut self, seconds: f32, mut run_tick: impl FnMut(&mut Self)) -> Result<u32> {
        let frame = within("the frame's time", seconds, 0.0, f32::MAX)?.min(LONGEST_FRAME);
        let (owed, rate) = (self.owed.unwrap_or(0.0) + f64::from(frame), f64::from(self.tick_rate()));
        // The allowance keeps a frame of exactly one tick from rounding down to none.
        let ticks = (owed * rate + 1e-4) as u32;
        self.owed = Some(owed - f64::from(ticks) / rate);
        for _ in 0..ticks {
            run_tick(self);
        }
        self.publish();
        Ok(ticks)
    }

    pub(super) fn run_tick(&mut self, host: Option<&mut (dyn Host + '_)>) {
        self.run_phases(host, &mut |_| {});
    }

    /// `done` is told the name of each phase as that ends, for a profile.
    pub(super) fn run_phases(
        &mut self,
        mut host: Option<&mut (dyn Host + '_)>,
        done: &mut dyn FnMut(&'static str),
    ) {
        self.sim.logic().relate_newcomers();
        let mut live = self.sim.live();
        live.move_fixtures();
        live.watch_distances();
        live.hear_players();
        done("upkeep");
        live.sense_and_think(host.as_deref_mut());
        done("senses and brains");
        live.commit(host.as_deref_mut());
        done("commits");
        live.find_paths();
        done("paths");
        live.move_bodies();
        live.hear_from_bodies();
        done("movement");
        live.turn_and_animate();
        done("animation");
        live.move_projectiles();
        done("projectiles");
        live.commit(host.as_deref_mut());
        done("commits");
        live.run_agenda();
        self.sim.logic().run();
        self.sim.stage().run_scenes();
        self.sim.logic().empty_queue();
        self.sim.spawner().run_spawns();
        self.sim.live().commit(host);
        self.sim.live().end_tick();
        done("upkeep");
    }

    pub(super) fn publish(&mut self) {
        self.sim.npcs.publish(&mut self.published);
    }
}
