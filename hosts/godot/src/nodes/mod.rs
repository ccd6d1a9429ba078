//! The nodes that stand for things in a world, and how each finds its world.

pub mod actor;
pub mod animation;
pub mod body;
pub mod door;
pub mod group;
pub mod npc;
pub mod platform;
pub mod scene;
pub mod spawn;
pub mod spot;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, Path3D};
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::convert::{anyone, value_of, yaw_of};
use crate::failure::{Code, Failure, Result};
use crate::world::{DenizenWorld, living};

pub const WORLDS: &str = "_denizen_worlds";
pub const MEMBERS: &str = "_denizen_members";

/// The world that is `chosen`, or else the nearest above `node`, or else the first in its viewport.
pub fn world_of(node: &Gd<Node3D>, chosen: &Option<Gd<DenizenWorld>>) -> Result<Gd<DenizenWorld>> {
    if let Some(world) = chosen {
        return living(world);
    }
    let above = std::iter::successors(node.get_parent(), |node| node.get_parent());
    let beside = || {
        let worlds = node.is_inside_tree().then(|| node.get_tree().get_nodes_in_group(WORLDS))?;
        let world = worlds.iter_shared().find(|world| world.get_viewport() == node.get_viewport());
        world?.try_cast().ok()
    };
    let found = above.filter_map(|node| node.try_cast().ok()).next().or_else(beside);
    found.ok_or_else(|| Failure::new(Code::ERR_UNCONFIGURED, "the node has no DenizenWorld"))
}

/// As `world_of`, for a node of any of our classes.
pub fn home_of(node: &Gd<Node3D>) -> Option<Gd<DenizenWorld>> {
    let found = match_class! { node.clone(),
    npc @ npc::DenizenNpc => world_of(node, &npc.bind().world),
    actor @ actor::DenizenActor => world_of(node, &actor.bind().world),
    spawn @ spawn::DenizenSpawn => world_of(node, &spawn.bind().world),
    scene @ scene::DenizenScene => world_of(node, &scene.bind().world),
    spot @ spot::DenizenSpot => world_of(node, &spot.bind().world),
    _ => return None, };
    found.ok()
}

/// The first child of a class.
pub fn child_of<T: Inherits<Node>>(node: &Gd<Node>) -> Option<Gd<T>> {
    node.get_children().iter_shared().find_map(|child| child.try_cast().ok())
}

/// Has a node join its world once its whole scene is in the tree. With no world yet, it waits for one to start.
///
/// This hangs on notifications, since a script's own `_ready` would replace ours.
pub fn heed<T: WithBaseField<Base: Inherits<Node3D>>>(member: &mut T, what: Node3DNotification) {
    if !matches!(what, Node3DNotification::ENTER_TREE | Node3DNotification::POST_ENTER_TREE) {
        return;
    }
    // While this is held, the world may borrow the member.
    let base = member.base_mut();
    let mut node = base.clone().upcast::<Node3D>();
    if what == Node3DNotification::ENTER_TREE {
        node.add_to_group(MEMBERS);
    } else if let Some(world) = home_of(&node).filter(|_| !Engine::singleton().is_editor_hint()) {
        DenizenWorld::welcome(world, &node);
    }
}

/// The id of whom a node stands for, or 0.
pub fn id_for(node: &Gd<Node3D>, chosen: &Option<Gd<DenizenWorld>>) -> i64 {
    world_of(node, chosen).map_or(0, |world| world.bind().id_of_node(node.instance_id()))
}

/// Tells a node's world of a property that has been set, if it has joined that.
pub fn pass_on(
    node: &Gd<Node3D>,
    chosen: &Option<Gd<DenizenWorld>>,
    tell: impl FnOnce(&mut denizen::World, denizen::Id) -> Result<()>,
) {
    if let (Some(id), Ok(mut world)) = (anyone(id_for(node, chosen)), world_of(node, chosen)) {
        world.bind_mut().change(|world| tell(world, id).map_err(|failure| failure.of(node)));
    }
}

/// The key that is `chosen`, or else one made from the node's path, which finds it again after a load.
pub fn key_of(node: &Gd<Node3D>, chosen: i64, world: &Gd<DenizenWorld>) -> u64 {
    if chosen != 0 {
        return chosen.cast_unsigned();
    }
    let digest = GString::from(&world.get_path_to(node)).md5_buffer();
    // Within 53 bits, as ids are, and clear of a game's own small numbers.
    digest.as_slice().iter().take(6).fold(1, |key, &byte| key << 8 | u64::from(byte))
}

/// Whether `key_of` could have made it from a path.
pub fn is_key_of_a_node(key: u64) -> bool {
    key >> 48 == 1
}

/// The name that is `chosen`, or else the node's.
pub fn name_of(node: &Gd<Node3D>, chosen: &GString) -> String {
    if chosen.is_empty() { node.get_name().to_string() } else { chosen.to_string() }
}

pub fn facing_of(node: &Gd<Node3D>) -> f32 {
    yaw_of(node.get_global_rotation().y)
}

/// Adds what NPC nodes and spawn nodes both offer.
pub fn furnish(
    mut spawn: denizen::Spawn,
    group: &GString,
    squad: &GString,
    variables: &VarDictionary,
    route: &Option<Gd<Path3D>>,
) -> Result<denizen::Spawn> {
    if !group.is_empty() {
        spawn = spawn.group(&group.to_string());
    }
    if !squad.is_empty() {
        spawn = spawn.squad(&squad.to_string());
    }
    for (name, value) in variables.iter_shared() {
        spawn = spawn.var(&name.to_string(), value_of(&value)?);
    }
    Ok(spawn.waypoints(waypoints_of(route)))
}

/// A closed curve ends where it began, which makes it a round.
pub fn waypoints_of(route: &Option<Gd<Path3D>>) -> Vec<denizen::Waypoint> {
    let route = route.as_ref().filter(|route| route.is_instance_valid());
    let Some((route, curve)) = route.and_then(|route| Some((route, route.get_curve()?))) else {
        return Vec::new();
    };
    let transform = if route.is_inside_tree() { route.get_global_transform() } else { route.get_transform() };
    let indices =
        (0..curve.get_point_count()).chain((curve.is_closed() && curve.get_point_count() > 2).then_some(0));
    indices
        .map(|index| denizen::Waypoint::at((transform * curve.get_point_position(index)).to_array()))
        .collect()
}
