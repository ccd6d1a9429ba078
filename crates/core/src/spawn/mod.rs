//! Spawn entries, points and pools.

pub mod request;

use serde::{Deserialize, Serialize};

/// The public part.
pub mod api {}

/// What sibling crates need.
pub mod internal {}

/// A project's entries and pools, as written.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct SpawnPlan {}

/// A plan once it is checked. Every world shares it.
#[derive(Default)]
pub(crate) struct SpawnTable {}

impl SpawnTable {
    pub fn new(_: SpawnPlan, _: &crate::world::blueprint::Blueprint) -> crate::error::Result<Self> {
        Ok(Self {})
    }
}

/// One world's points and pools.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spawning {}
