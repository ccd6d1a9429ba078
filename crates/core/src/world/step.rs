//! One tick, as a list of its phases.

use denizen_nav::crowd::{Failure, Notice, Status};
use denizen_nav::trim;

use super::host::Host;
use super::intent::Intent;
use super::{Scratch, World};
use crate::error::{Error, ErrorKind, Result};
use crate::event::EventKind;
use crate::movement::options::Link;
use crate::senses::hearing::{Stimulus, StimulusKind};
use crate::value::{Id, within};

/// `advance` drops the time beyond this many seconds, so that a long stall does not become a longer one.
const LONGEST_FRAME: f32 = 1.0;
/// Polygons that path searches may visit in a tick for each body, besides the project's budget.
const PATH_BUDGET_EACH: usize = 4;
/// Metres within which a door is heard.
const DOOR_NOISE: f32 = 6.0;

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
        (0..ticks).for_each(|_| run_tick(self));
        self.publish();
        Ok(ticks)
    }

    pub(super) fn publish(&mut self) {
        std::mem::swap(&mut self.pending, &mut self.published);
        self.pending.events.clear();
        self.pending.requests.clear();
        let Scratch { intents, round, most_intents, .. } = &mut self.scratch;
        trim(&mut self.pending.events, self.published.events.len());
        [intents, round].into_iter().for_each(|buffer| trim(buffer, *most_intents));
        *most_intents = 0;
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
        self.move_fixtures();
        self.watch_distances();
        self.hear_players();
        done("upkeep");
        self.sense_and_think(host.as_deref_mut());
        done("senses and brains");
        self.commit(host.as_deref_mut());
        done("commits");
        self.find_paths();
        done("paths");
        self.move_bodies();

        self.hear_from_bodies();
        done("movement");
        self.turn_and_animate();
        done("animation");
        self.move_projectiles();
        done("projectiles");
        self.commit(host.as_deref_mut());
        done("commits");
        self.run_agenda();
        self.run_logic();
        self.run_spawns();
        self.commit(host);
        self.state.clock.tick += 1;
        done("upkeep");
    }

    fn move_fixtures(&mut self) {
        let (state, changes) = (&mut self.state, &mut self.scratch.changes);
        let outcome = state.space.advance(state.clock.tick_seconds(), changes);
        state.crowd.adapt(&state.space, changes);
        for index in 0..changes.doors.len() {
            let (gate, open) = self.scratch.changes.doors[index];
            let (door, name) = self.state.identify(gate);
            self.record(None, name, EventKind::Door { door, open });
            let noise = Stimulus::new(
                StimulusKind::World,
                self.state.space.bounds_of(gate).centre().into(),
                DOOR_NOISE,
            );
            self.state.stimuli.add(noise, self.state.clock);
        }
        if let Err(error) = outcome {
            self.record(
                None,
                None,
                EventKind::Fault {
                    error: Error::new(ErrorKind::Limit, format!("an obstacle was not cut in: {error}")),
                },
            );
        }
    }

    fn find_paths(&mut self) {
        let (state, workers) = (&mut self.state, &self.blueprint.workers);
        let budget =
            self.blueprint.path_budget.saturating_add(state.crowd.awake().count() * PATH_BUDGET_EACH);
        state.crowd.plan(&state.space, workers, budget, state.clock.tick_seconds());
    }

    fn move_bodies(&mut self) {
        let (state, workers) = (&mut self.state, &self.blueprint.workers);
        state.crowd.advance(&mut state.space, workers, state.clock.tick_seconds());
    }

    /// Turns the crowd's notices into events, and wakes those whose journeys have ended.
    fn hear_from_bodies(&mut self) {
        for index in 0..self.state.crowd.notices().len() {
            let (slot, notice) = self.state.crowd.notices()[index];
            let id: Id = self.state.roster.beings()[slot as usize].id;

            let event = match notice {
                Notice::AtDoor(gate) => EventKind::DoorRequested { door: self.state.identify(gate).0 },
                Notice::BeganLink { kind, from, to } => {
                    EventKind::LinkBegan { link: Link::of(kind), from: from.into(), to: to.into() }
                }
                Notice::EndedLink { kind, crossed } => EventKind::LinkEnded { link: Link::of(kind), crossed },
                Notice::Landed { speed } => EventKind::Landed { speed },
                Notice::Stalled(cause) => {
                    EventKind::Stuck { reason: cause.to_string().into(), gave_up: false }
                }
                Notice::FellOut => {
                    self.take_out(id, "it fell out of the level");
                    continue;
                }
                Notice::Finished => {
                    self.wake(id, self.tick() + 1);
                    let Status::Failed(Failure::Stuck(cause)) =
                        self.state.crowd.agents()[slot as usize].status()
                    else {
                        continue;
                    };
                    EventKind::Stuck { reason: cause.to_string().into(), gave_up: true }
                }
                Notice::InDoor(_)
                | Notice::CallsPlatform { .. }
                | Notice::HoldsPlatform(_)
                | Notice::WantsPath => continue,
            };
            self.scratch.intents.push((id, Intent::Tell(event)));
        }
    }
}
