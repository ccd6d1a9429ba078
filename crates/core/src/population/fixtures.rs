//! Working fixtures, and the events and noise of their moving.

use super::live::Live;
use crate::error::{Error, ErrorKind, Result};
use crate::event::{EventKind, FixtureId};
use crate::fixture::{Obstacle, Operation};
use crate::level::Door;
use crate::senses::{Stimulus, StimulusKind};

/// Metres within which a door is heard.
const DOOR_NOISE: f32 = 6.0;

impl Live<'_> {
    pub fn operate(&mut self, id: FixtureId, operation: Operation) -> Result<()> {
        self.state.fixtures.operate(&mut self.state.space, id, operation)
    }

    pub fn add_obstacle(&mut self, obstacle: Obstacle, at: [f32; 3], yaw: f32) -> Result<FixtureId> {
        self.state.fixtures.add_obstacle(&mut self.state.space, obstacle, at, yaw)
    }

    pub fn move_obstacle(&mut self, id: FixtureId, to: [f32; 3], yaw: f32) -> Result<()> {
        self.state.fixtures.move_obstacle(&mut self.state.space, id, to, yaw)
    }

    pub fn add_prop(
        &mut self,
        name: &str,
        prop: crate::fixture::Prop,
        at: [f32; 3],
        yaw: f32,
    ) -> Result<FixtureId> {
        self.state.fixtures.add_prop(&mut self.state.space, name, prop, at, yaw)
    }

    pub fn add_door(&mut self, name: &str, door: Door) -> Result<FixtureId> {
        self.state.fixtures.add_door(&mut self.state.space, name, door)
    }

    pub fn remove_fixture(&mut self, id: FixtureId) -> Result<()> {
        self.state.fixtures.remove_fixture(&mut self.state.space, id)
    }

    pub(crate) fn move_fixtures(&mut self) {
        let (state, changes) = (&mut *self.state, &mut self.scratch.changes);
        let outcome = state.space.advance(state.clock.tick_seconds(), changes);
        state.crowd.adapt(&state.space, changes);
        for index in 0..changes.doors.len() {
            let (gate, open) = self.scratch.changes.doors[index];
            let (door, name) = self.state.fixtures.identify(gate);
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
}
