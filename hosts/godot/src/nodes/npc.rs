//! The node of an NPC.

use denizen::Spawn;
use godot::classes::notify::Node3DNotification;
use godot::classes::{AnimationPlayer, Path3D};
use godot::prelude::*;

use super::{body, furnish, heed, id_for, name_of, world_of};
use crate::convert::{unless_freed, yaw_of};
use crate::failure::{Code, Failure, Result, reported};
use crate::order::DenizenOrder;
use crate::records::status::DenizenStatus;
use crate::task::DenizenTask;
use crate::world::DenizenWorld;

/// An NPC, at whose feet it stands. It moves itself, or its parent if that is a `CharacterBody3D`.
/// Freeing it takes the NPC out of the world.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct DenizenNpc {
    /// The kind to spawn. With none, it stands for the NPC of its name that the level already has.
    #[export]
    pub kind: GString,
    /// The NPC's name. With none, that is the node's, or its `CharacterBody3D`'s.
    #[export]
    npc_name: GString,
    /// Its world. With none, that is the nearest above it, or else the first in its viewport.
    #[export]
    #[var(get)]
    pub world: Option<Gd<DenizenWorld>>,
    /// Whether it is freed, with its `CharacterBody3D`, when the NPC leaves the world.
    #[export]
    #[init(val = true)]
    pub free_when_removed: bool,

    /// Its faction, if not its kind's.
    #[export_group(name = "Spawn")]
    #[export]
    faction: GString,
    /// Its squad.
    #[export]
    squad: GString,
    /// Its full health. With 0, that is its kind's.
    #[export(range = (0.0, 1000.0, or_greater))]
    health: f32,
    /// The state that it starts in and goes back to, if not its kind's.
    #[export]
    default_state: GString,
    /// Its own first values for its kind's variables.
    #[export]
    variables: VarDictionary,
    /// A path whose points it walks, out and back, while it has nothing else to do.
    #[export]
    #[var(get)]
    route: Option<Gd<Path3D>>,
    /// A number that matches it to its NPC after a load. With 0, one is made from its path in the scene.
    #[export]
    pub key: i64,

    /// A player to show its clips on.
    #[export_group(name = "Looks")]
    #[export]
    #[var(get)]
    pub animation_player: Option<Gd<AnimationPlayer>>,
    /// The animation for each clip whose name is not that of its animation.
    #[export]
    pub animation_names: Dictionary<StringName, StringName>,
    /// Whether +Z is its front, as in an imported model, and not -Z.
    #[export]
    pub use_model_front: bool,

    /// The highest step that its `CharacterBody3D` is lifted over, for a kind that is `host_driven`.
    #[export_group(name = "Physics")]
    #[export(range = (0.0, 2.0, 0.01, suffix = "m"))]
    #[init(val = 0.45)]
    pub step_height: f32,

    /// The NPC's id, or 0 while it is in no world.
    #[var(get, no_set)]
    id: PhantomVar<i64>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for DenizenNpc {
    fn on_notification(&mut self, what: Node3DNotification) {
        heed(self, what);
    }
}

#[godot_api]
impl DenizenNpc {
    /// It lost health. `by` is an id, or 0.
    #[signal]
    fn damaged(amount: f32, by: i64);
    /// Its health ran out.
    #[signal]
    fn died(by: i64);
    /// It left the world.
    #[signal]
    fn removed(reason: GString);
    /// Its brain entered a state.
    #[signal]
    fn state_changed(state: GString, reason: GString);
    /// It took a new enemy, or with 0 gave up its last.
    #[signal]
    fn enemy_changed(enemy: i64, reason: GString);
    /// An order came to its one outcome, such as `done`.
    #[signal]
    fn order_ended(order: i64, outcome: GString, reason: GString);
    /// It made a sound, for the game to play.
    #[signal]
    fn sound_made(sound: GString, volume: f32);
    /// It began to say a line.
    #[signal]
    fn spoke(line: GString, seconds: f32);
    /// A clip reached one of its events.
    #[signal]
    fn clip_event_reached(clip: GString, event: GString);
    /// Its script sent the game a message.
    #[signal]
    fn message_sent(message: GString, value: Variant);
    /// It began one of its kind's `host_tasks`.
    #[signal]
    fn task_started(task: Gd<DenizenTask>);

    #[func]
    fn get_world(&self) -> Option<Gd<DenizenWorld>> {
        unless_freed(&self.world)
    }

    #[func]
    fn get_route(&self) -> Option<Gd<Path3D>> {
        unless_freed(&self.route)
    }

    #[func]
    pub fn get_animation_player(&self) -> Option<Gd<AnimationPlayer>> {
        unless_freed(&self.animation_player)
    }

    #[func]
    fn get_id(&self) -> i64 {
        id_for(&self.base(), &self.world)
    }

    /// The world that it is in, whose methods take its `id`. Null if it has none.
    #[func]
    fn find_world(&self) -> Option<Gd<DenizenWorld>> {
        self.home().ok()
    }

    /// As `DenizenWorld.get_status`.
    #[func]
    fn get_status(&self) -> Option<Gd<DenizenStatus>> {
        reported(self.home())?.bind().get_status(self.get_id())
    }

    /// As `DenizenWorld.order`.
    #[func]
    fn order(&self, order: Option<Gd<DenizenOrder>>) -> i64 {
        let id = self.get_id();
        reported(self.home()).map_or(-1, |mut world| world.bind_mut().order(id, order))
    }

    /// As `DenizenWorld.damage`.
    #[func]
    fn damage(&self, amount: f32, #[opt(default = 0)] by: i64) -> Code {
        let id = self.get_id();
        self.home().map_or_else(Failure::report, |mut world| {
            world.bind_mut().damage(id, amount, by, GString::new(), GString::new(), Vector3::ZERO)
        })
    }
}

impl DenizenNpc {
    fn home(&self) -> Result<Gd<DenizenWorld>> {
        world_of(&self.base(), &self.world)
    }

    pub fn own_name(&self) -> String {
        name_of(&body::carrier_of(&self.base()), &self.npc_name)
    }

    pub fn spawn(&self, key: u64) -> Result<Spawn> {
        let rotation = body::carrier_of(&self.base()).get_global_rotation().y;
        let mut spawn = Spawn::of(&self.kind.to_string())
            .at(self.base().get_global_position().to_array())
            .facing(yaw_of(rotation) + if self.use_model_front { 180.0 } else { 0.0 })
            .named(&self.own_name())
            .key(key);
        if !self.faction.is_empty() {
            spawn = spawn.faction(&self.faction.to_string());
        }
        if self.health != 0.0 {
            spawn = spawn.health(self.health);
        }
        if !self.default_state.is_empty() {
            spawn = spawn.default_state(&self.default_state.to_string());
        }
        furnish(spawn, &self.squad, &self.variables, &self.route)
    }
}
