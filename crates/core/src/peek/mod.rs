//! What the inspector, the console, tests and playtests read of a world, beyond what hosts do. Nothing here changes one.

#![expect(missing_docs, reason = "only sibling crates see these")]

mod brain;
mod fighters;
mod kinds;
mod life;
mod player;
mod setbacks;
mod surroundings;
mod words;

use std::sync::Arc;

use crate::blueprint::Blueprint;
use crate::value::Id;
use crate::world::World;

pub use brain::{Branch, Memory, Running, Sketch, Verdict};
pub use fighters::{AttackClip, Lookout, Means};
pub use kinds::{ClipSketch, Portrait};
pub use surroundings::{Cone, MeshLink};

#[derive(Clone, Copy)]
pub struct Peek<'a>(pub &'a World);

impl<'a> Peek<'a> {
    pub fn blueprint(self) -> &'a Arc<Blueprint> {
        &self.0.sim.blueprint
    }

    pub fn players(self) -> impl Iterator<Item = Id> + use<'a> {
        self.0.sim.npcs.roster.players().iter().copied()
    }

    /// The slots that a copy of the world has to hold.
    pub fn population(self) -> usize {
        self.0.sim.npcs.roster.beings().len()
    }
}
