//! The node of an NPC.

use denizen::Spawn;
use godot::classes::notify::Node3DNotification;
use godot::classes::{AnimationPlayer, AnimationTree, Path3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::body::{self, Moves};
use super::group::group_for;
use super::{furnish, heed, id_for, name_of, pass_on, waypoints_of, world_of};
use crate::convert::{anyone, unless_freed, value_of, yaw_of};
use crate::editor;
use crate::failure::{Code, Failure, Result, reported};
use crate::order::DenizenOrder;
use crate::records::pose::DenizenPose;
use crate::records::status::DenizenStatus;
use crate::task::DenizenTask;
use crate::world::DenizenWorld;

/// An NPC, at whose feet it stands. It moves itself, or its parent if that is its body or holds its model.
/// Freeing it takes the NPC out of the world.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct DenizenNpc {
    /// The kind to spawn. With none, it stands for the NPC of its name that the level already has.
    #[export]
    #[var(set)]
    pub kind: GString,
    /// The NPC's name. With none, that is the node's, or its `CharacterBody3D`'s.
    #[export]
    npc_name: GString,
    /// Its world. With none, that is the nearest above it, or else the first in its viewport.
    #[export]
    #[var(get)]
    pub world: Option<Gd<DenizenWorld>>,
    /// Which node it moves.
    #[export]
    pub moves: Moves,
    /// Whether it is freed, with the node that it moves, when the NPC leaves the world.
    #[export]
    #[init(val = true)]
    pub free_when_removed: bool,

    /// Its faction, if not its kind's.
    #[export_group(name = "Spawn")]
    #[export]
    #[var(set)]
    faction: GString,
    /// Its squad.
    #[export]
    #[var(set)]
    squad: GString,
    /// Its full health. With 0, that is its kind's.
    #[export(range = (0.0, 1000.0, or_greater))]
    #[var(set)]
    health: f32,
    /// Blows only send `damaged`, and take no health. The game keeps that, and tells the world with `set_health`.
    #[export]
    pub keeps_own_health: bool,
    /// Its group. With none, that is the nearest `DenizenGroup`'s above it, or else its kind's.
    #[export]
    #[var(set)]
    group: GString,
    /// The state that it starts in and goes back to, if not its kind's.
    #[export]
    #[var(set)]
    default_state: GString,
    /// Its own first values for its kind's variables.
    #[export]
    #[var(set)]
    pub variables: VarDictionary,
    /// A path whose points it walks, out and back or round if it is closed, while it has nothing else to do.
    #[export]
    #[var(get, set)]
    route: Option<Gd<Path3D>>,
    /// A number that matches it to its NPC after a load. With 0, one is made from its path in the scene.
    #[export]
    pub key: i64,

    /// A player to show its clips on.
    #[export_group(name = "Looks")]
    #[export]
    #[var(get)]
    pub animation_player: Option<Gd<AnimationPlayer>>,
    /// A tree whose state machine is to travel to the state of each clip, in place of a player.
    #[export]
    #[var(get)]
    pub animation_tree: Option<Gd<AnimationTree>>,
    /// One of the tree's parameters, such as `parameters/move/blend_position`. A number is set to the NPC's speed, and a
    /// `Vector2` to its velocity to the right and ahead.
    #[export]
    pub velocity_parameter: StringName,
    /// The animation or the state for each clip whose name is not theirs, in any case. `*` stands for all that have none.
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
    /// What it is doing, from its state down to its task.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    doing: PhantomVar<GString>,
    /// Why.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    reason: PhantomVar<GString>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for DenizenNpc {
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
impl DenizenNpc {
    /// It lost health. `by` is an id, or 0.
    #[signal]
    fn damaged(amount: f32, by: i64);
    /// Its health ran out.
    #[signal]
    fn died(by: i64);
    /// It came back to life, by `resurrect` or by a load.
    #[signal]
    fn resurrected();
    /// A load or a restore has put it as it was then. Signals for what that changed have been sent.
    #[signal]
    fn restored();
    /// Its whole body began another clip.
    #[signal]
    fn clip_changed(clip: GString);
    /// It took its place at a spot, or with `using` false left that.
    #[signal]
    fn spot_changed(tag: GString, using: bool);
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

    #[constant]
    const MOVES_AUTO: i64 = Moves::Auto as i64;
    #[constant]
    const MOVES_ITSELF: i64 = Moves::Itself as i64;
    #[constant]
    const MOVES_PARENT: i64 = Moves::Parent as i64;

    #[func]
    pub fn get_animation_tree(&self) -> Option<Gd<AnimationTree>> {
        unless_freed(&self.animation_tree)
    }

    #[func]
    fn set_kind(&mut self, kind: GString) {
        let is_another = std::mem::replace(&mut self.kind, kind.clone()) != kind;
        if editor::is_editing() {
            self.base_mut().update_gizmos();
            self.base_mut().call_deferred("update_configuration_warnings", &[]);
        } else if let Some(mut world) =
            self.home().ok().filter(|_| is_another && self.base().is_inside_tree())
        {
            // While this is held, the world may borrow the node.
            let base = self.base_mut();
            world.bind_mut().enrol_afresh(&base);
        }
    }

    #[func]
    fn set_faction(&mut self, faction: GString) {
        self.faction = faction;
        if !self.faction.is_empty() {
            pass_on(&self.base(), &self.world, |world, id| {
                Ok(world.set_faction(id, &self.faction.to_string())?)
            });
        }
    }

    #[func]
    fn set_squad(&mut self, squad: GString) {
        self.squad = squad;
        pass_on(&self.base(), &self.world, |world, id| Ok(world.set_squad(id, &self.squad.to_string())?));
    }

    #[func]
    fn set_group(&mut self, group: GString) {
        self.group = group;
        pass_on(&self.base(), &self.world, |world, id| {
            Ok(world.set_group(id, &group_for(&self.base(), &self.group).to_string())?)
        });
    }

    #[func]
    fn set_health(&mut self, health: f32) {
        self.health = health;
        if health != 0.0 {
            pass_on(&self.base(), &self.world, |world, id| Ok(world.set_full_health(id, health)?));
        }
    }

    #[func]
    fn set_default_state(&mut self, default_state: GString) {
        self.default_state = default_state;
        if !self.default_state.is_empty() {
            pass_on(&self.base(), &self.world, |world, id| {
                Ok(world.set_default_state(id, &self.default_state.to_string())?)
            });
        }
    }

    #[func]
    fn set_variables(&mut self, variables: VarDictionary) {
        self.variables = variables;
        pass_on(&self.base(), &self.world, |world, id| self.give_variables(world, id));
    }

    #[func]
    fn set_route(&mut self, route: Option<Gd<Path3D>>) {
        self.route = route;
        pass_on(&self.base(), &self.world, |world, id| Ok(world.set_waypoints(id, &self.waypoints())?));
    }

    #[func]
    fn get_doing(&self) -> GString {
        self.read(|npc| npc.doing().join(" > "))
    }

    #[func]
    fn get_reason(&self) -> GString {
        self.read(|npc| npc.reason().to_owned())
    }

    /// How to draw it in this frame. Null while it is dormant, or in no world.
    #[func]
    fn get_pose(&self) -> Option<Gd<DenizenPose>> {
        let (home, id) = (self.home().ok()?, anyone(self.get_id())?);
        home.bind().world().ok()?.pose(id).map(DenizenPose::of)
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

    fn read(&self, read: impl FnOnce(denizen::Npc<'_>) -> String) -> GString {
        let text = || Some(read(self.home().ok()?.bind().world().ok()?.npc(anyone(self.get_id())?).ok()?));
        GString::from(&text().unwrap_or_default())
    }

    pub fn carrier(&self) -> Gd<Node3D> {
        body::carrier_of(&self.base(), self.moves)
    }

    pub fn own_name(&self) -> String {
        name_of(&self.carrier(), &self.npc_name)
    }

    pub fn waypoints(&self) -> Vec<denizen::Waypoint> {
        waypoints_of(&self.route)
    }

    pub fn give_variables(&self, world: &mut denizen::World, id: denizen::Id) -> Result<()> {
        self.variables
            .iter_shared()
            .try_for_each(|(name, value)| Ok(world.set_var(id, &name.to_string(), value_of(&value)?)?))
    }

    /// What is added to a yaw to have its front face that way.
    pub fn half_turn(&self) -> f32 {
        if self.use_model_front { std::f32::consts::PI } else { 0.0 }
    }

    pub fn spawn(&self, key: u64) -> Result<Spawn> {
        let rotation = self.carrier().get_global_rotation().y;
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
        furnish(spawn, &group_for(&self.base(), &self.group), &self.squad, &self.variables, &self.route)
    }
}
