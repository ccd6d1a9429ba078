//! Spawn entries, points and pools.
//!
//! A `plan` of `entry` values is checked into a `table`, which worlds share. Each world keeps a `ledger` of
//! what stands where, and `pools` holds the rules by which that changes. None of them touches an NPC.

mod audit;
pub mod carry;
mod check;
pub mod entry;
pub mod ledger;
mod links;
mod plan;
pub mod pools;
pub mod request;
pub mod restore;
pub mod table;
mod urn;

use serde::{Deserialize, Serialize};

pub use plan::SpawnPlan;
pub(crate) use table::SpawnTable;

/// The public part.
pub mod api {
    pub use super::entry::{SpawnEntry, SpawnPool};
    pub use crate::world::spawning::control::Clearing;
    pub use crate::world::spawning::rows::Respawn;
    pub use crate::world::spawning::view::{PointState, PoolStatus, SpawnPoint, SpawnPointId};
}

/// What sibling crates need.
pub mod internal {
    pub use super::entry::{ColumnLabels, Written};
    pub use super::plan::{SpawnPlan, SpawnRules, SpawnSource};
}

/// One world's points and pools.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spawning {
    /// What the host has added to this world. Its indices go on from those of the blueprint's table.
    pub added: SpawnTable,
    pub ledger: ledger::Ledger,
}
