//! The phases that find paths and move bodies.

use denizen_nav::crowd::{Failure, Notice, Status};

use super::live::Live;
use super::view::PopulationView;
use crate::brain::Intent;
use crate::event::{EventKind, Link};
use crate::value::Id;

impl Live<'_> {
    pub(crate) fn find_paths(&mut self) {
        let (state, workers) = (&mut *self.state, &self.catalog.workers);
        let budget = self.catalog.path_budget.saturating_add(state.crowd.awake().count() * PATH_BUDGET_EACH);
        state.crowd.plan(&state.space, workers, budget, state.clock.tick_seconds());
    }

    pub(crate) fn move_bodies(&mut self) {
        let (state, workers) = (&mut *self.state, &self.catalog.workers);
        state.crowd.advance(&mut state.space, workers, state.clock.tick_seconds());
    }

    /// Turns the crowd's notices into events, and wakes those whose journeys have ended.
    pub(crate) fn hear_from_bodies(&mut self) {
        for index in 0..self.state.crowd.notices().len() {
            let (slot, notice) = self.state.crowd.notices()[index];
            let id: Id = self.state.roster.beings()[slot as usize].id;

            let event = match notice {
                Notice::AtDoor(gate) => {
                    EventKind::DoorRequested { door: self.state.fixtures.identify(gate).0 }
                }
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

/// Polygons that path searches may visit in a tick for each body, besides the project's budget.
const PATH_BUDGET_EACH: usize = 4;
