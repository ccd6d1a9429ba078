//! The console's player, who stands still unless told otherwise.

use denizen_core::{Actor, Error, ErrorKind, Id, PathOptions, PathStatus, Result, World};

/// Metres per second.
const WALKING_SPEED: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub struct Player {
    /// The points still to be walked through, last first.
    route: Vec<[f32; 3]>,
}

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

impl Player {
    pub fn add(world: &mut World, actor: Actor) -> Result<Id> {
        let id = world.add_actor(actor)?;
        world.teleport(id, floor_under(world, world.someone(id)?.position())?)?;
        Ok(id)
    }

    /// At once. A level with no player start gets its player here.
    pub fn go_to(&mut self, world: &mut World, point: [f32; 3]) -> Result<()> {
        self.route.clear();
        match find(world) {
            Some(id) => world.teleport(id, floor_under(world, point)?),
            None => Self::add(world, Actor::player().named("player").at(point)).map(drop),
        }
    }

    pub fn walk_to(&mut self, world: &World, point: [f32; 3]) -> Result<()> {
        let refuse = |reason: &str| {
            Error::new(ErrorKind::InvalidValue, format!("the player cannot walk there: {reason}"))
        };
        let id = find(world).ok_or_else(|| refuse("there is no player yet; use `player goto`"))?;
        let agile = PathOptions::new().max_climb(1.1).max_drop(6.0).max_jump(3.5);
        let path = world.navigator().with(&agile)?.path(world.someone(id)?.position(), point)?;
        if path.status != PathStatus::Complete {
            return Err(refuse(&path.reason.unwrap_or_default()));
        }
        self.route = path.points.iter().rev().map(|point| point.position).collect();
        Ok(())
    }

    /// Walks on for one tick.
    pub fn advance(&mut self, world: &mut World) -> Result<()> {
        let Some(id) = (!self.route.is_empty()).then(|| find(world)).flatten() else { return Ok(()) };
        let player = world.someone(id)?;
        let (mut here, mut yaw) = (player.position(), player.yaw());
        let mut left = if player.is_alive() { WALKING_SPEED / world.tick_rate() as f32 } else { 0.0 };
        while let Some(&next) = self.route.last().filter(|_| left > 0.0) {
            let offset: [f32; 3] = std::array::from_fn(|axis| next[axis] - here[axis]);
            let distance = offset.iter().map(|part| part * part).sum::<f32>().sqrt();
            if offset[0] != 0.0 || offset[2] != 0.0 {
                yaw = denizen_core::internal::yaw_of([offset[0], offset[2]].into());
            }
            here = if distance <= left {
                self.route.pop().unwrap_or(next)
            } else {
                std::array::from_fn(|axis| here[axis] + offset[axis] * left / distance)
            };
            left -= distance;
        }
        world.move_actor(id, here, yaw)
    }
}
