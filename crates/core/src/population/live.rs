//! A population while it is being changed, and what it needs of the directors meanwhile.

use glam::Vec3;

use super::loan::Loan;
use super::view::PopulationView;
use super::{Outbox, Scratch, State};
use crate::brain::{Catalog, EntityIntent};
use crate::clock::Clock;
use crate::event::Event;
use crate::value::Id;

/// What the directors must hear of at once, or decide. Each is lent the population for the call.
pub(crate) trait Directors {
    /// Sees every event before the host does.
    fn notice(&mut self, npcs: Loan<'_>, event: &Event);
    fn apply(&mut self, npcs: Loan<'_>, id: Id, intent: EntityIntent);
    fn note_use(&mut self, npcs: Loan<'_>, id: Id, by: Id);
    fn harm_breakables(&mut self, npcs: Loan<'_>, point: Vec3, radius: f32, damage: f32, by: Option<Id>);
    /// Says whether a lethal blow is to kill later.
    fn defer_death(&mut self, npcs: Loan<'_>, id: Id, by: Option<Id>, gibbed: bool) -> bool;
    /// Someone has died or is leaving the world. One who does both comes here twice.
    fn vacate_point(&mut self, id: Id, clock: Clock);
    /// Someone is alive again.
    fn reclaim_point(&mut self, npcs: Loan<'_>, id: Id);
    /// Whether whatever brought someone in may bring in others without end.
    fn has_endless_source(&self, catalog: &Catalog, id: Id) -> bool;
}

/// A population and its directors, borrowed to change the first.
pub(crate) struct Live<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) state: &'a mut State,
    pub(super) pending: &'a mut Outbox,
    pub(super) scratch: &'a mut Scratch,
    pub(super) directors: &'a mut dyn Directors,
}

impl<'a> Live<'a> {
    #[inline]
    pub fn new(npcs: Loan<'a>, directors: &'a mut dyn Directors) -> Self {
        let Loan { catalog, state, pending, scratch } = npcs;
        Self { catalog, state, pending, scratch, directors }
    }

    #[inline]
    pub(super) fn tell_directors<T>(&mut self, tell: impl FnOnce(&mut dyn Directors, Loan<'_>) -> T) -> T {
        let Self { catalog, state, pending, scratch, directors } = self;
        tell(*directors, Loan { catalog, state, pending, scratch })
    }

    pub(super) fn harm_breakables(&mut self, point: Vec3, radius: f32, damage: f32, by: Option<Id>) {
        self.tell_directors(|directors, npcs| directors.harm_breakables(npcs, point, radius, damage, by));
    }

    pub fn end_tick(&mut self) {
        self.state.clock.tick += 1;
    }
}

impl PopulationView for Live<'_> {
    #[inline]
    fn parts(&self) -> (&Catalog, &State) {
        (self.catalog, self.state)
    }
}
