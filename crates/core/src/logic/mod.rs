//! Entity inputs and outputs: the data and the state. What acts on them is in `world::wiring`.

mod audit;
pub mod carry;
pub mod circuit;
pub mod connection;
pub mod data;
pub mod directory;
pub mod ports;
pub mod queue;
pub mod tasks;
pub mod volume;
mod wiring;

pub(crate) use circuit::Circuit;
pub(crate) use wiring::Wiring;

/// The public part.
pub mod api {
    pub use crate::level::wiring::{Trigger, Wire};
    pub use crate::scene::run::{SceneStage, SceneStatus};
    pub use crate::scene::{Fallback, MoveMode, Scene};
    pub use crate::world::wiring::host::{Entity, EntityId};
}
