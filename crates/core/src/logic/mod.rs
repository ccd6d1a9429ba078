//! Entity inputs and outputs.

pub mod data;

use serde::{Deserialize, Serialize};

/// The public part.
pub mod api {}

/// The level's entities, as every world shares them.
pub(crate) struct Wiring {}

impl Wiring {
    pub fn new(_: &crate::level::Level) -> crate::error::Result<Self> {
        Ok(Self {})
    }
}

/// What has become of one world's entities.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Circuit {}
