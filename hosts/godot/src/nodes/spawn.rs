//! The node of a spawn point.

use denizen::{PointState, Spawn, SpawnEntry};
use godot::classes::notify::Node3DNotification;
use godot::classes::{IMarker3D, Marker3D, Path3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::group::group_for;
use super::{facing_of, furnish, heed, name_of, world_of};
use crate::convert::{number_of, unless_freed};
use crate::editor;
use crate::failure::{Code, Result, code_of, reported};
use crate::world::DenizenWorld;

/// A place where an NPC appears, and comes back after it dies. Freeing it switches the point off.
#[derive(GodotClass)]
#[class(init, tool, base = Marker3D)]
pub struct DenizenSpawn {
    /// The kind to spawn.
    #[export]
    kind: GString,
    /// The NPC's name. With none, that is the node's.
    #[export]
    npc_name: GString,
    /// The least seconds until it comes back. With `INF` for both it never does.
    #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 60.0)]
    respawn_min: f32,
    /// The most seconds until it comes back.
    #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 60.0)]
    respawn_max: f32,
    /// Without it, the point spawns only by `spawn_now`.
    #[export]
    #[init(val = true)]
    autospawn: bool,
    /// One of the project's pools, or of the world's `pools`.
    #[export]
    pool: GString,
    /// The NPC's squad.
    #[export]
    squad: GString,
    /// The NPC's group. With none, that is the nearest `DenizenGroup`'s above it, or else its kind's.
    #[export]
    group: GString,
    /// How far a mob with no route roams. With 0, that is up to its kind.
    #[export(range = (0.0, 50.0, 0.1, or_greater, suffix = "m"))]
    wander: f32,
    /// The NPC's own first values for its kind's variables.
    #[export]
    variables: VarDictionary,
    /// A path whose points the NPC walks, out and back or round if it is closed, while it has nothing else to do.
    #[export]
    #[var(get)]
    route: Option<Gd<Path3D>>,
    /// A number that no other point has. With 0, one is made from its path in the scene.
    #[export]
    pub key: i64,
    /// Its world. With none, that is the nearest above it, or else the first in its viewport.
    #[export]
    #[var(get)]
    pub world: Option<Gd<DenizenWorld>>,
    base: Base<Marker3D>,
}

#[godot_api]
impl IMarker3D for DenizenSpawn {
    fn on_notification(&mut self, what: Node3DNotification) {
        heed(self, what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings_for(&self.base())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        editor::suggest_kinds(&self.base(), property);
    }
}

#[godot_api]
impl DenizenSpawn {
    /// An NPC came from it.
    #[signal]
    fn spawned(id: i64);

    #[func]
    fn get_world(&self) -> Option<Gd<DenizenWorld>> {
        unless_freed(&self.world)
    }

    #[func]
    fn get_route(&self) -> Option<Gd<Path3D>> {
        unless_freed(&self.route)
    }

    /// The id of its living NPC, or 0.
    #[func]
    fn get_npc(&self) -> i64 {
        let state = self.with_point(|world, point| Ok(world.spawn_point(point)?.state()));
        if let Some(PointState::Living(id)) = reported(state) { number_of(id) } else { 0 }
    }

    /// Spawns at once, unless it is occupied. Returns the NPC's id, or 0.
    #[func]
    fn spawn_now(&self) -> i64 {
        number_of(reported(self.with_point(denizen::World::spawn_at)).flatten())
    }

    /// Switches it on or off. Off, its NPC lives on and does not come back.
    #[func]
    fn set_active(&self, active: bool) -> Code {
        code_of(self.with_point(|world, point| world.set_point_active(point, active)))
    }
}

impl DenizenSpawn {
    fn with_point<T>(
        &self,
        act: impl FnOnce(&mut denizen::World, denizen::SpawnPointId) -> denizen::Result<T>,
    ) -> Result<T> {
        let mut home = world_of(&self.to_gd().upcast(), &self.world)?;
        let mut home = home.bind_mut();
        let point = home.point_of(self.base().instance_id())?;
        Ok(act(home.world_mut()?, point)?)
    }

    pub fn entry(&self, key: u64) -> Result<SpawnEntry> {
        let node = self.to_gd().upcast();
        let mut spawn = Spawn::of(&self.kind.to_string())
            .at(self.base().get_global_position().to_array())
            .facing(facing_of(&node))
            .named(&name_of(&node, &self.npc_name))
            .key(key);
        if self.wander != 0.0 {
            spawn = spawn.wander(self.wander);
        }
        let entry = SpawnEntry::new(furnish(
            spawn,
            &group_for(&node, &self.group),
            &self.squad,
            &self.variables,
            &self.route,
        )?)
        .respawn(self.respawn_min, self.respawn_max)
        .autospawn(self.autospawn);
        Ok(if self.pool.is_empty() { entry } else { entry.pool(&self.pool.to_string()) })
    }
}
