//! The world node: its properties, and its life. Its other methods are in this folder, by subject.

mod calling;
mod calls;
mod cast;
mod frame;
mod inputs;
mod inspector;
mod minds;
mod motion;
mod observers;
mod places;
mod puppets;
mod reads;
mod recasting;
mod rules;
mod saves;
mod scenery;
mod signals;
mod spawns;
mod start;
mod tools;

use std::collections::BTreeMap;

use denizen::{EntityId, Id, RequestId, World};
use denizen_hosts_shared::Run;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::convert::unless_freed;
use crate::editor;
use crate::event::DenizenEvent;
use crate::failure::{Code, Failure, Result, code_of, last_message, reported};
use crate::nodes::WORLDS;
use crate::nodes::scene::DenizenScene;
use crate::nodes::spawn::DenizenSpawn;
use crate::project::files::Watch;
use crate::task::DenizenTask;

#[derive(Clone, Copy, Default, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum LevelSource {
    #[default]
    Colliders,
    Project,
}

/// One running copy of a level, with its NPCs and actors. Positions are global, and a yaw is a `rotation.y`.
/// A method that is refused logs the cause, and returns an `Error` or an empty value.
/// No signal of any class will gain an argument: `event_occurred` has every detail.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct DenizenWorld {
    /// A project folder, for its kinds, spawns, scenes and settings, and its level if that is the source.
    #[export(dir)]
    pub project_path: GString,
    /// More Luau files of kinds, spawns and scenes.
    #[export(file = "*.luau")]
    pub scripts: PackedStringArray,
    /// One more Luau script, as text.
    #[export(multiline)]
    pub source_code: GString,
    /// Another world whose built project it shares, with no bake, in place of building its own.
    #[export]
    #[var(get)]
    share_project_with: Option<Gd<DenizenWorld>>,
    /// The scene, by kind, for each NPC that has no node. Its root is a `DenizenNpc`, or has one as a child.
    #[export]
    npc_scenes: Dictionary<GString, Option<Gd<PackedScene>>>,
    /// The scene for the kinds that `npc_scenes` lacks. With none, those get no node.
    #[export]
    default_npc_scene: Option<Gd<PackedScene>>,
    /// Pools for spawn nodes, each with the most NPCs that it has at once. 0 is no limit.
    #[export]
    pools: Dictionary<GString, i64>,

    /// Whether the level is the scene's static colliders, or the project's own.
    #[export_group(name = "Level")]
    #[export]
    pub level_source: LevelSource,
    /// The node under which colliders are found. With none, that is its parent.
    #[export]
    #[var(get)]
    pub level_root: Option<Gd<Node>>,
    /// The layers whose colliders count.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    pub collision_mask: u32,
    /// Whether NPCs heed bodies that move, come later or go, and `NavigationObstacle3D`s, in a level of colliders.
    #[export]
    #[init(val = true)]
    follow_bodies: bool,
    /// Triangles to add to the colliders, as `Mesh.get_faces` gives them.
    #[var]
    pub extra_faces: PackedVector3Array,
    /// The radius of kinds that give none, in a level of colliders.
    #[export(range = (0.05, 5.0, 0.01, suffix = "m"))]
    #[init(val = 0.4)]
    pub body_radius: f32,
    /// The height of kinds that give none, in a level of colliders.
    #[export(range = (0.05, 10.0, 0.01, suffix = "m"))]
    #[init(val = 1.8)]
    pub body_height: f32,

    /// Whether it starts on entering the tree. Otherwise call `start`.
    #[export_group(name = "Running")]
    #[export]
    #[init(val = true)]
    autostart: bool,
    /// Whether it advances on each physics frame. Otherwise call `advance` or `step`.
    #[export]
    #[init(val = true)]
    auto_advance: bool,
    /// Whether it reloads when its files are edited. An exported game never does.
    #[export]
    #[init(val = true)]
    hot_reload: bool,
    /// The same seed and inputs give the same run.
    #[export]
    random_seed: i64,
    /// Ticks per second. With 0, that is the project's, or 30.
    #[export(range = (0.0, 1000.0))]
    pub tick_rate: i64,
    /// The threads that bake the level and run the NPCs.
    #[export(range = (1.0, 256.0))]
    #[init(val = 1)]
    pub threads: i64,

    /// `func(line: DenizenSightLine) -> Variant`: whether it is clear, or null to leave that to the level.
    #[var]
    #[init(val = Callable::invalid())]
    sight_rule: Callable,
    /// `func(blow: DenizenBlow) -> void`: changes an NPC's blow before it lands.
    #[var]
    #[init(val = Callable::invalid())]
    damage_rule: Callable,
    /// `func(landing: DenizenLanding) -> bool`: true if the game brings about the effects itself.
    #[var]
    #[init(val = Callable::invalid())]
    ability_rule: Callable,

    /// Taken out while it steps, since the rules may call back.
    run: Option<Run>,
    has_tried_to_start: bool,
    is_advancing: bool,
    /// Counts restores and loads, after which the events in hand are of a past that never was.
    timeline: u64,
    cast: cast::Cast,
    scenery: scenery::Scenery,
    watch: Option<Watch>,
    /// Seconds since the watch last looked.
    unwatched: f32,
    spawns: BTreeMap<u64, Gd<DenizenSpawn>>,
    scenes: BTreeMap<EntityId, Gd<DenizenScene>>,
    tasks: BTreeMap<RequestId, Gd<DenizenTask>>,
    /// Not held, so that one ends when its owner drops it.
    observers: Vec<InstanceId>,
    on_frame: Option<Callable>,
    base: Base<Node>,
}

#[godot_api]
impl INode for DenizenWorld {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                self.base_mut().add_to_group(WORLDS);
                if !editor::is_editing() {
                    self.follow_frames();
                }
            }
            NodeNotification::POST_ENTER_TREE => Self::autostart(&self.base_mut().clone().cast()),
            NodeNotification::EXIT_TREE => self.leave_frames(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings_for(&self.base())
    }
}

#[godot_api]
impl DenizenWorld {
    /// Anything happened.
    #[signal]
    fn event_occurred(event: Gd<DenizenEvent>);
    /// An NPC began one of its kind's `host_tasks`.
    #[signal]
    fn task_started(task: Gd<DenizenTask>);
    /// One of the level's entities fired an output.
    #[signal]
    fn output_fired(entity: GString, output: GString, value: GString);
    /// An input reached an entity that only the game can act on it for.
    #[signal]
    fn input_received(entity: GString, input: GString, parameter: GString);
    /// It has advanced, moved its nodes and sent all its other signals.
    #[signal]
    fn advanced();

    /// It has taken up edited files, or a level that has changed.
    #[signal]
    fn reloaded();

    #[constant]
    const LEVEL_COLLIDERS: i64 = LevelSource::Colliders as i64;
    #[constant]
    const LEVEL_PROJECT: i64 = LevelSource::Project as i64;

    #[func]
    fn get_share_project_with(&self) -> Option<Gd<DenizenWorld>> {
        unless_freed(&self.share_project_with)
    }

    #[func]
    pub fn get_level_root(&self) -> Option<Gd<Node>> {
        unless_freed(&self.level_root)
    }

    /// The cause of the last refusal, by any of the add-on's classes.
    #[func]
    fn get_last_error() -> String {
        last_message()
    }

    /// Whether it has started.
    #[func]
    fn is_running(&self) -> bool {
        self.run.is_some() || self.is_advancing
    }
}

/// `world`, unless it has been freed.
pub fn living(world: &Gd<DenizenWorld>) -> Result<Gd<DenizenWorld>> {
    let freed = || Failure::new(Code::ERR_UNCONFIGURED, "the world has been freed");
    world.is_instance_valid().then(|| world.clone()).ok_or_else(freed)
}

impl DenizenWorld {
    fn absence(&self) -> Failure {
        if self.is_advancing {
            Failure::new(Code::ERR_BUSY, "a rule cannot use the world, which is in the middle of a step")
        } else {
            Failure::new(Code::ERR_UNCONFIGURED, "the world has not started")
        }
    }

    fn run(&self) -> Result<&Run> {
        self.run.as_ref().ok_or_else(|| self.absence())
    }

    fn run_mut(&mut self) -> Result<&mut Run> {
        match self.run {
            Some(ref mut run) => Ok(run),
            None => Err(self.absence()),
        }
    }

    pub fn world(&self) -> Result<&World> {
        Ok(&self.run()?.world)
    }

    pub fn world_mut(&mut self) -> Result<&mut World> {
        Ok(&mut self.run_mut()?.world)
    }

    /// False if someone is known to have left.
    pub fn may_have(&self, id: Id) -> bool {
        self.run.as_ref().is_none_or(|run| run.world.someone(id).is_ok())
    }

    pub fn change(&mut self, change: impl FnOnce(&mut World) -> Result<()>) -> Code {
        code_of(self.world_mut().and_then(change))
    }

    fn make<T>(&mut self, make: impl FnOnce(&mut World) -> Result<T>) -> Option<T> {
        reported(self.world_mut().and_then(make))
    }

    pub fn ask<T>(&self, ask: impl FnOnce(&World) -> Result<T>) -> Option<T> {
        reported(self.world().and_then(ask))
    }

    pub fn root_of_level(&self) -> Gd<Node> {
        self.get_level_root().or_else(|| self.base().get_parent()).unwrap_or_else(|| self.to_gd().upcast())
    }
}
