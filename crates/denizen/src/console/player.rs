//! The players whom the console moves. Each stands still unless told otherwise.

use std::collections::BTreeMap;

use denizen_core::internal::PlayerBody;
use denizen_core::{Actor, Id, Result, World};

/// Only those that it has added or been told to move, since a game moves its own.
#[derive(Clone, Debug, Default)]
pub struct Players(BTreeMap<Id, PlayerBody>);

pub fn find(world: &World) -> Option<Id> {
    world
        .everyone()
        .find(|someone| someone.is_player() && someone.name() == Some("player"))
        .map(|someone| someone.id())
}

/// An editor shows a point in the middle of the body or at its feet, and a player stands on the floor.
fn floor_under(world: &World, [x, y, z]: [f32; 3]) -> Result<[f32; 3]> {
    Ok(world.trace([x, y + 0.3, z], [x, y - 3.0, z])?.unwrap_or([x, y, z]))
}

impl Players {
    pub fn body(&mut self, id: Id) -> &mut PlayerBody {
        self.0.entry(id).or_insert_with(|| PlayerBody::of(id))
    }

    pub fn add(&mut self, world: &mut World, actor: Actor) -> Result<()> {
        let id = world.add_actor(actor)?;
        self.body(id);
        world.teleport(id, floor_under(world, world.someone(id)?.position())?)
    }

    /// At once. A level with no player start gets its player here.
    pub fn go_to(&mut self, world: &mut World, point: [f32; 3]) -> Result<()> {
        let Some(id) = find(world) else { return self.add(world, Actor::player().named("player").at(point)) };
        *self.body(id) = PlayerBody::of(id);
        world.teleport(id, floor_under(world, point)?)
    }

    /// Each forgets where it was going.
    #[cfg(feature = "inspector")]
    pub fn rewind(&mut self, world: &World) {
        self.0.retain(|&id, _| world.someone(id).is_ok());
        for (&id, body) in &mut self.0 {
            *body = PlayerBody::of(id);
        }
    }

    /// Moves them on for one tick.
    pub fn advance(&mut self, world: &mut World) -> Result<()> {
        self.0.retain(|&id, _| world.someone(id).is_ok());
        for body in self.0.values_mut() {
            body.advance(world)?;
        }
        Ok(())
    }

    /// Each whose way is barred, and by whom.
    #[cfg(feature = "luau")]
    pub fn blocked(&self) -> Vec<(Id, Id)> {
        self.0.values().filter_map(|body| Some((body.id(), body.blocker()?))).collect()
    }
}
