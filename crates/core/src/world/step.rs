//! One tick, as a list of its phases.

use super::World;
use super::metrics::Stopwatch;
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

    pub(super) fn run_tick(&mut self, mut host: Option<&mut (dyn Host + '_)>) {
        #[cfg(feature = "tracing")]
        let _tick = tracing::info_span!("tick", number = self.tick()).entered();
        let Self { sim, meters, .. } = self;
        if let Some(meters) = meters {
            meters.attach(sim);
        }
        let mut stopwatch = Stopwatch::start(meters.as_deref_mut());
        macro_rules! phase {
            ($name:literal, $($work:expr),+) => {{
                #[cfg(feature = "tracing")]
                let _phase = tracing::debug_span!($name).entered();
                $($work;)+
                stopwatch.lap($name);
            }};
        }
        phase!("fixtures", sim.logic().relate_newcomers(), sim.live().move_fixtures());
        let mut live = sim.live();
        phase!("distances", live.watch_game_events(), live.watch_distances(), live.hear_players());
        phase!("senses and brains", live.sense_and_think(host.as_deref_mut()));
        phase!("commits", live.commit(host.as_deref_mut()));
        phase!("paths", live.find_paths());
        phase!("movement", live.move_bodies(), live.hear_from_bodies());
        phase!("animation", live.turn_and_animate());
        phase!("projectiles", live.move_projectiles());
        phase!("commits", live.commit(host.as_deref_mut()));
        phase!("agenda", live.pulse_ground_effects(), live.run_agenda());
        phase!("logic and scenes", sim.logic().run(), sim.stage().run_scenes(), sim.logic().empty_queue());
        phase!("spawns", sim.spawner().run_spawns());
        phase!("commits", sim.live().commit(host), sim.live().end_tick());
        stopwatch.stop();
    }

    pub(super) fn publish(&mut self) {
        self.sim.npcs.publish(&mut self.published);
        if let Some(meters) = &mut self.meters {
            meters.count(&self.published.events, &self.sim);
        }
    }
}
