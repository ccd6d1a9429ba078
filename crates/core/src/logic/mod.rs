//! The level's entities at work.
//!
//! The logic's phase of a tick acts on news from the other phases, then on movers, sensors and alarms, and
//! empties the queue before and after the scenes. Outputs only ever add to the queue, so no entity runs inside another.

mod alarms;
mod audit;
mod circuit;
mod delivery;
mod dispatch;
mod doors;
mod feelings;
mod filters;
mod globals;
mod inputs;
mod lives;
mod makers;
mod migration;
mod npcs;
mod outputs;
mod places;
mod props;
mod queue;
mod relays;
mod solids;
mod sums;
mod targets;
mod templates;
mod trains;
mod triggers;

use crate::brain::Catalog;
use crate::population::{Directors, Live, Loan, PopulationView, State};

pub(crate) use audit::entities_among;
pub(crate) use circuit::{Circuit, CopyOf, Handle, Instance, Member, Memory, News, Outlets};
pub(crate) use dispatch::Input;
pub(crate) use migration::Renumbering;
pub(crate) use places::{MOST_PARENTS, Places};
pub(crate) use queue::{Address, Message, Moment, Queue, Trail};
pub(crate) use targets::Targets;

/// What an entity that directs NPCs is told. The scenes act on it.
pub(crate) enum Direction<'a> {
    /// It has come into the world.
    Begin,
    Input(Input<'a>),
    Alarm,
    /// It is leaving the world, for this reason.
    Abandon(&'a str),
}

/// Directors among which are the level's entities.
pub(crate) trait HasCircuit: Directors {
    fn circuit(&self) -> &Circuit;
    fn circuit_mut(&mut self) -> &mut Circuit;
    fn direct(&mut self, npcs: Loan<'_>, entity: u32, direction: Direction<'_>);
}

/// The level's entities at work on a population.
pub(crate) struct Entities<'a> {
    catalog: &'a Catalog,
    npcs: Loan<'a>,
    directors: &'a mut dyn HasCircuit,
}

impl<'a> Entities<'a> {
    pub fn new(npcs: Loan<'a>, directors: &'a mut dyn HasCircuit) -> Self {
        Self { catalog: npcs.catalog, npcs, directors }
    }

    fn live(&mut self) -> Live<'_> {
        Live::new(self.npcs.reborrow(), self.directors)
    }

    fn circuit_mut(&mut self) -> &mut Circuit {
        self.directors.circuit_mut()
    }

    fn stage(&mut self, entity: u32, direction: Direction<'_>) {
        self.directors.direct(self.npcs.reborrow(), entity, direction);
    }
}

impl PopulationView for Entities<'_> {
    fn parts(&self) -> (&Catalog, &State) {
        (self.catalog, &self.npcs)
    }
}

impl Targets for Entities<'_> {
    fn circuit(&self) -> &Circuit {
        self.directors.circuit()
    }
}
