//! Spawn entries, points and pools.
//!
//! A `plan` of `entry` values is checked into a `table`, which worlds share. Each world keeps a `ledger` of
//! what stands where, and `pools` holds the rules by which that changes. Only the `Spawner` touches an NPC.

mod audit;
mod chances;
mod check;
mod control;
mod entry;
mod filling;
mod formations;
mod game_events;
mod ground;
mod ledger;
mod links;
mod migration;
mod plan;
mod pools;
mod restore;
mod routes;
mod rows;
mod shares;
mod table;
mod urn;
mod view;

use std::collections::BTreeSet;
use std::sync::Arc;

use denizen_nav::RateChange;
use serde::{Deserialize, Serialize};

use crate::brain::Catalog;
use crate::clock::Clock;
use crate::error::Result;
use crate::population::{Directors, Live, Loan, PopulationView, State};
use crate::random::Seed;
use crate::value::Id;
use ledger::Ledger;
use pools::Pools;
use table::Tables;

pub use control::Clearing;
pub use entry::{ColumnLabels, SpawnEntry, SpawnPool, Written};
pub use formations::EntryFormation;
pub(crate) use ledger::Tenant;
pub(crate) use migration::{TableChanges, TableLegend};
pub use plan::{SpawnPlan, SpawnRules, SpawnSource};
pub use rows::Respawn;
pub(crate) use shares::Share;
pub(crate) use table::SpawnTable;
pub use view::{PointState, PoolStatus, SpawnPoint, SpawnPointId};

/// One world's points and pools.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spawning {
    /// The project's own.
    #[serde(skip)]
    shared: Arc<SpawnTable>,
    /// What the host has added to this world. Its indices go on from those of the catalog's table.
    added: SpawnTable,
    ledger: Ledger,
    /// The count of the calendar's switches that its seats are true to. `None` when that must be looked into.
    #[serde(default)]
    followed: Option<u64>,
    /// Those whose game events are over, and who go once they have finished fighting.
    #[serde(default)]
    leaving: BTreeSet<Id>,
}

impl Spawning {
    pub fn new(shared: Arc<SpawnTable>, seed: Seed) -> Self {
        Self {
            shared,
            added: SpawnTable::default(),
            ledger: Ledger::new(seed),
            followed: None,
            leaving: BTreeSet::new(),
        }
    }

    pub fn tables(&self) -> Tables<'_> {
        Tables([&self.shared, &self.added])
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn pools(&mut self, clock: Clock) -> Pools<'_> {
        Pools { tables: Tables([&self.shared, &self.added]), ledger: &mut self.ledger, clock }
    }

    pub fn vacate(&mut self, id: Id, clock: Clock) {
        if let Some(point) = self.ledger.origin(id)
            && self.ledger.tenant(point) == Tenant::Npc(id)
        {
            self.pools(clock).vacate(point);
        }
    }

    /// Whether someone came from a point that will be filled again.
    pub fn replaces(&self, id: Id) -> bool {
        self.ledger.origin(id).is_some_and(|point| !self.tables().entry(point).is_single_use())
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let Self { shared: _, added: _, ledger, followed: _, leaving: _ } = self;
        ledger.change_rate(change);
    }
}

/// Directors among which are the spawns.
pub(crate) trait HasSpawning: Directors {
    fn spawning(&self) -> &Spawning;
    fn spawning_mut(&mut self) -> &mut Spawning;
}

/// Points and pools at work on a population.
pub(crate) struct Spawner<'a> {
    pub npcs: Loan<'a>,
    pub directors: &'a mut dyn HasSpawning,
}

impl Spawner<'_> {
    fn live(&mut self) -> Live<'_> {
        Live::new(self.npcs.reborrow(), self.directors)
    }

    fn tables(&self) -> Tables<'_> {
        self.directors.spawning().tables()
    }

    fn ledger(&self) -> &Ledger {
        &self.directors.spawning().ledger
    }

    fn pools(&mut self) -> Pools<'_> {
        self.directors.spawning_mut().pools(self.npcs.clock)
    }

    fn point_at(&self, index: u32) -> SpawnPoint<'_> {
        self.directors.spawning().point_at(index, self.npcs.clock)
    }

    fn spawn_point(&self, id: SpawnPointId) -> Result<SpawnPoint<'_>> {
        self.directors.spawning().point(id, self.npcs.clock)
    }
}

impl PopulationView for Spawner<'_> {
    fn parts(&self) -> (&Catalog, &State) {
        (self.npcs.catalog, &self.npcs)
    }
}
