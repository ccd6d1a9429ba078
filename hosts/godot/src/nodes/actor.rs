//! The node of a player, or of another character that the game runs.

use denizen::Actor;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use super::{body, facing_of, heed, id_for, name_of, pass_on, world_of};
use crate::convert::{actor_of, unless_freed};
use crate::editor;
use crate::world::DenizenWorld;

/// Someone whom NPCs see, avoid and attack. Put it at the feet of a player's body: it tells its world where it is.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct DenizenActor {
    /// The actor's name. With none, that is the node's, or its `CharacterBody3D`'s.
    #[export]
    actor_name: GString,
    /// Its faction. With none, it is a player.
    #[export]
    #[var(set)]
    faction: GString,
    /// Its full health.
    #[export(range = (1.0, 1000.0, or_greater))]
    #[var(set)]
    #[init(val = 100.0)]
    health: f32,
    /// Blows only send `damaged`, and take no health. The game keeps that, and tells the world with `set_health`.
    #[export]
    pub keeps_own_health: bool,

    /// Of its upright cylinder.
    #[export(range = (0.05, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.4)]
    radius: f32,
    /// Of its upright cylinder.
    #[export(range = (0.05, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.8)]
    height: f32,
    /// A number that matches it to its actor after a load. With 0, one is made from its path in the scene.
    #[export]
    pub key: i64,
    /// Its world. With none, that is the nearest above it, or else the first in its viewport.
    #[export]
    #[var(get)]
    pub world: Option<Gd<DenizenWorld>>,
    /// The actor's id, or 0 while it is in no world.
    #[var(get, no_set)]
    id: PhantomVar<i64>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for DenizenActor {
    fn on_notification(&mut self, what: Node3DNotification) {
        heed(self, what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings_for(&self.base())
    }
}

#[godot_api]
impl DenizenActor {
    /// It lost health. `by` is an id, or 0.
    #[signal]
    fn damaged(amount: f32, by: i64);
    /// A blow throws it, which is for the game to act on.
    #[signal]
    fn pushed(velocity: Vector3);
    /// Its health ran out.
    #[signal]
    fn died(by: i64);
    /// It came back to life, by `resurrect` or by a load.
    #[signal]
    fn resurrected();
    /// A load or a restore has put it as it was then. Signals for what that changed have been sent.
    #[signal]
    fn restored();
    /// It left the world.
    #[signal]
    fn removed(reason: GString);

    #[func]
    fn get_world(&self) -> Option<Gd<DenizenWorld>> {
        unless_freed(&self.world)
    }

    #[func]
    fn set_faction(&mut self, faction: GString) {
        let name = if faction.is_empty() { "player".into() } else { faction.to_string() };
        self.faction = faction;
        pass_on(&self.base(), &self.world, |world, id| Ok(world.set_faction(id, &name)?));
    }

    #[func]
    fn set_health(&mut self, health: f32) {
        self.health = health;
        pass_on(&self.base(), &self.world, |world, id| Ok(world.set_full_health(id, health)?));
    }

    #[func]
    fn get_id(&self) -> i64 {
        id_for(&self.base(), &self.world)
    }

    /// The world that it is in, whose methods take its `id`. Null if it has none.
    #[func]
    fn find_world(&self) -> Option<Gd<DenizenWorld>> {
        world_of(&self.base(), &self.world).ok()
    }
}

impl DenizenActor {
    pub fn actor(&self, key: u64) -> Actor {
        actor_of(&self.faction)
            .health(self.health)
            .body(self.radius, self.height)
            .at(self.base().get_global_position().to_array())
            .facing(facing_of(&self.base()))
            .named(&name_of(
                &body::character_of(&self.base()).map_or_else(|| self.base().clone(), Gd::upcast),
                &self.actor_name,
            ))
            .key(key)
    }
}
