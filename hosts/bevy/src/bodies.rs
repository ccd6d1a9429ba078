//! The bodies that the game moves: actors, and host-driven NPCs.

use bevy_ecs::prelude::*;

use crate::events::Announce;
use crate::inhabitants::{HostDriven, Inhabitant, NpcKind, Vitals};
use crate::placement::{Agreed, Place, Places};
use crate::world::DenizenWorld;

/// If both have moved a body, the world wins: that is a teleport or a load, which a walk must not undo.
pub(crate) fn exchange_places(
    mut bodies: Query<(Entity, &Inhabitant, &mut Agreed, Has<HostDriven>)>,
    mut worlds: Query<&mut DenizenWorld>,
    mut places: Places,
    mut commands: Commands,
) {
    for (entity, inhabitant, mut agreed, is_npc) in &mut bodies {
        let (id, Ok(mut world)) = (inhabitant.id(), worlds.get_mut(inhabitant.world())) else { continue };
        let Ok(someone) = world.someone(id) else { continue };
        places.follow(entity, &mut agreed, Place::of(&someone));
        let Some(Place { position, yaw }) = places.take_move(entity, &mut agreed) else { continue };
        let outcome =
            if is_npc { world.report_body(id, position) } else { world.move_actor(id, position, yaw) };
        commands.report(entity, outcome);
        if let Ok(someone) = world.someone(id) {
            agreed.in_world = Place::of(&someone);
        }
    }
}

pub(crate) fn follow_actors(
    mut actors: Query<(Entity, &Inhabitant, &mut Agreed, &mut Vitals), Without<NpcKind>>,
    worlds: Query<&DenizenWorld>,
    mut places: Places,
) {
    for (entity, inhabitant, mut agreed, mut vitals) in &mut actors {
        let Ok(world) = worlds.get(inhabitant.world()) else { continue };
        let Ok(actor) = world.someone(inhabitant.id()) else { continue };
        vitals.set_if_neq(Vitals::of(&actor));
        places.follow(entity, &mut agreed, Place::of(&actor));
    }
}
