//! The node of a scripted sequence.

use denizen::{Entity, Fallback, MoveMode, Scene};
use godot::classes::notify::Node3DNotification;
use godot::classes::{IMarker3D, Marker3D};
use godot::prelude::*;

use super::{MEMBERS, facing_of, name_of, world_of};
use crate::convert::{unless_freed, vector};
use crate::failure::{Code, Failure};
use crate::world::DenizenWorld;

#[derive(Clone, Copy, Default, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Move {
    Stay,
    #[default]
    Walk,
    Run,
    Teleport,
    Turn,
}

#[derive(Clone, Copy, Default, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Start {
    #[default]
    Manual,
    Gather,
    Play,
}

/// A scripted sequence: it brings an NPC to where it stands, and has it play clips. Scenes of one name play in step.
/// It is read when its world starts or reloads.
#[derive(GodotClass)]
#[class(init, tool, base = Marker3D)]
pub struct DenizenScene {
    /// Its name. With none, that is the node's.
    #[export]
    scene_name: GString,
    /// The name of the NPC that plays it, or else a kind.
    #[export]
    actor: GString,
    /// How near its actor must be. With 0, they may be anywhere.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m"))]
    radius: f32,
    /// How its actor gets to it.
    #[export]
    move_mode: Move,
    /// What it does by itself, a second after the world begins.
    #[export]
    start_mode: Start,
    /// The scene that takes the actor over when this one is done.
    #[export]
    next: GString,
    /// Its world. With none, that is the nearest above it, or else the first in its viewport.
    #[export]
    #[var(get)]
    pub world: Option<Gd<DenizenWorld>>,

    /// Played while it waits.
    #[export_group(name = "Clips")]
    #[export]
    idle: GString,
    /// Leads into the action.
    #[export]
    entry: GString,
    /// The main clip.
    #[export]
    action: GString,
    /// Follows the action.
    #[export]
    post_idle: GString,
    /// The action is played until the scene is cancelled.
    #[export]
    loop_action: bool,
    /// The post idle is played until the scene is cancelled.
    #[export]
    loop_post_idle: bool,

    /// It can be completed more than once.
    #[export_group(name = "Rules")]
    #[export]
    repeatable: bool,
    /// Damage does not cancel it.
    #[export]
    no_interruptions: bool,
    /// It takes an actor who is fighting.
    #[export]
    override_ai: bool,
    /// An actor with no way to it is put there. Otherwise it is cancelled.
    #[export]
    teleport_if_blocked: bool,
    base: Base<Marker3D>,
}

#[godot_api]
impl IMarker3D for DenizenScene {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            self.base_mut().add_to_group(MEMBERS);
        }
    }
}

#[godot_api]
impl DenizenScene {
    /// It entered a stage, such as `approaching` or `action`, or has a new reason for being in it.
    #[signal]
    fn stage_changed(stage: GString, reason: GString);
    /// It ran to its end.
    #[signal]
    fn completed();
    /// It was cut short.
    #[signal]
    fn cancelled(reason: GString);

    #[constant]
    const MOVE_STAY: i64 = Move::Stay as i64;
    #[constant]
    const MOVE_WALK: i64 = Move::Walk as i64;
    #[constant]
    const MOVE_RUN: i64 = Move::Run as i64;
    #[constant]
    const MOVE_TELEPORT: i64 = Move::Teleport as i64;
    #[constant]
    const MOVE_TURN: i64 = Move::Turn as i64;
    #[constant]
    const START_MANUAL: i64 = Start::Manual as i64;
    #[constant]
    const START_GATHER: i64 = Start::Gather as i64;
    #[constant]
    const START_PLAY: i64 = Start::Play as i64;

    #[func]
    fn get_world(&self) -> Option<Gd<DenizenWorld>> {
        unless_freed(&self.world)
    }

    /// Plays it, and all others of its name.
    #[func]
    fn begin(&self) -> Code {
        self.send("BeginSequence")
    }

    /// Brings its actor to it, to wait for `begin`.
    #[func]
    fn gather(&self) -> Code {
        self.send("MoveToPosition")
    }

    /// Cuts it short.
    #[func]
    fn cancel(&self) -> Code {
        self.send("CancelSequence")
    }
}

impl DenizenScene {
    fn own_name(&self) -> String {
        name_of(&self.to_gd().upcast(), &self.scene_name)
    }

    fn send(&self, input: &str) -> Code {
        world_of(&self.to_gd().upcast(), &self.world).map_or_else(Failure::report, |mut world| {
            world.bind_mut().change(|world| Ok(world.fire(&self.own_name(), input, "")?))
        })
    }

    /// Whether an entity was made from this node, or from its like in a world that shares the project.
    pub fn is(&self, entity: &Entity<'_>) -> bool {
        entity.scene().is_some()
            && entity.name() == Some(&self.own_name())
            && vector(entity.position()).distance_to(self.base().get_global_position()) < 0.01
    }

    pub fn scene(&self) -> Scene {
        let mode = match self.move_mode {
            Move::Stay => MoveMode::Stay,
            Move::Walk => MoveMode::Walk,
            Move::Run => MoveMode::Run,
            Move::Teleport => MoveMode::Teleport,
            Move::Turn => MoveMode::Turn,
        };
        let scene = Scene::new(&self.own_name(), &self.actor.to_string())
            .mark(self.base().get_global_position().to_array(), facing_of(&self.to_gd().upcast()), mode)
            .radius(self.radius)
            .idle(&self.idle.to_string())
            .entry(&self.entry.to_string())
            .action(&self.action.to_string())
            .post_idle(&self.post_idle.to_string())
            .next(&self.next.to_string())
            .loop_action(self.loop_action)
            .loop_post_idle(self.loop_post_idle)
            .repeatable(self.repeatable)
            .no_interruptions(self.no_interruptions)
            .override_ai(self.override_ai)
            .fallback(if self.teleport_if_blocked { Fallback::Teleport } else { Fallback::Fail });
        match self.start_mode {
            Start::Manual => scene,
            Start::Gather => scene.start_on_spawn(true),
            Start::Play => scene.play_on_spawn(true),
        }
    }
}
