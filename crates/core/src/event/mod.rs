//! What a world tells its host.

mod ids;
mod particles;
mod terms;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::value::{Id, Value};

pub use ids::{EntityId, FixtureId, ItemId, OrderId};
pub use particles::Particles;
pub use terms::{HitGroup, Layer, Link, OrderOutcome, SceneStage};

/// Something that happened.
///
/// ```
/// use denizen::{EventKind, Spawn};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let monster = world.spawn(Spawn::of("monster"))?;
/// world.damage(monster, 5.0, None)?;
/// world.step();
/// for event in world.events() {
///     // Later releases may add variants and fields, so a match needs `..` and `_`.
///     match &event.kind {
///         EventKind::Damaged { amount, .. } => assert_eq!(*amount, 5.0),
///         other => println!("{}", other.name()),
///     }
/// }
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The tick that it belongs to, counted from 0.
    pub tick: u64,
    /// The NPC or actor that it is about.
    pub id: Option<Id>,
    /// The name of that NPC or actor, or of the door that it is about.
    pub name: Option<Arc<str>>,
    /// What happened.
    pub kind: EventKind,
}

/// The sorts of [`Event`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum EventKind {
    /// It entered the world. An actor's kind is `actor`.
    #[non_exhaustive]
    Spawned { kind: Arc<str>, position: [f32; 3] },
    /// It lost `amount` of health, and has `health` left. The other fields are the [`Blow`](crate::Blow)'s.
    #[non_exhaustive]
    Damaged {
        amount: f32,
        health: f32,
        by: Option<Id>,
        damage_type: Option<Arc<str>>,
        group: HitGroup,
        push: [f32; 3],
        punch: [f32; 2],
    },
    /// Its health ran out. If it went below -30 it is `gibbed`, and plays no death.
    #[non_exhaustive]
    Died { by: Option<Id>, gibbed: bool },
    /// The host brought it back to life.
    Resurrected,
    /// It left the world, and its id is now stale.
    #[non_exhaustive]
    Removed { reason: Arc<str> },
    /// A machine in its brain entered a state.
    #[non_exhaustive]
    State { to: Arc<str>, reason: Arc<str> },
    /// It began a schedule.
    #[non_exhaustive]
    Schedule { to: Arc<str>, reason: Arc<str> },
    /// Another layer took control of it.
    #[non_exhaustive]
    Control { to: Layer, reason: Arc<str> },
    /// An order came to its one outcome.
    #[non_exhaustive]
    OrderEnded { order: OrderId, outcome: OrderOutcome },
    /// It took a new enemy, or with `None` gave up its last.
    #[non_exhaustive]
    Enemy { enemy: Option<Id>, reason: Arc<str> },
    /// It made a sound, for the host to play.
    #[non_exhaustive]
    Sound { sound: Arc<str>, position: [f32; 3], channel: Arc<str>, volume: f32, attenuation: f32 },
    /// It began to say a line that takes `seconds`.
    #[non_exhaustive]
    Speech { line: Arc<str>, seconds: f32, yell: bool },
    /// Something to show: with its `particles` if a kind describes it, and for `blood` with its `colour`.
    #[non_exhaustive]
    Effect {
        effect: Arc<str>,
        particles: Option<Arc<Particles>>,
        position: [f32; 3],
        direction: [f32; 3],
        colour: Option<[u8; 3]>,
    },
    /// A mark to leave on a surface.
    #[non_exhaustive]
    Decal { decal: Arc<str>, position: [f32; 3], normal: [f32; 3] },
    /// A clip reached one of its events.
    #[non_exhaustive]
    Animation { clip: Arc<str>, event: Arc<str>, options: Arc<str> },
    /// It fired a hitscan, which got as far as `to`.
    #[non_exhaustive]
    Shot { weapon: Arc<str>, from: [f32; 3], to: [f32; 3] },
    /// It sent off a projectile or a grenade, with this number.
    #[non_exhaustive]
    Launched { projectile: u64, weapon: Arc<str>, position: [f32; 3], velocity: [f32; 3] },
    /// Something of its doing burst.
    #[non_exhaustive]
    Blast { position: [f32; 3], radius: f32 },
    /// It gained `amount` of health, and now has `health`.
    #[non_exhaustive]
    Healed { amount: f32, health: f32, by: Option<Id> },
    /// It began a cast that takes `seconds`. That then lands, once for each pulse, or fails.
    #[non_exhaustive]
    CastBegan { ability: Arc<str>, target: Id, seconds: f32 },
    /// An ability that it cast or triggered landed, and did nothing of its own if the host had `taken_over`.
    #[non_exhaustive]
    CastLanded { ability: Arc<str>, target: Id, taken_over: bool },
    /// Its cast was cut short.
    #[non_exhaustive]
    CastFailed { ability: Arc<str>, reason: Arc<str> },
    /// It gained an aura, or had one renewed. With no `seconds` that lasts until it is removed.
    #[non_exhaustive]
    AuraBegan { aura: Arc<str>, by: Option<Id>, seconds: Option<f32> },
    /// It lost an aura.
    #[non_exhaustive]
    AuraEnded { aura: Arc<str>, reason: Arc<str> },
    /// It fell dormant, or woke. One that is spawned far from every player starts dormant, with no such event.
    #[non_exhaustive]
    Dormancy { dormant: bool },
    /// It picked up an item.
    #[non_exhaustive]
    PickedUp { item: ItemId, class: Arc<str> },
    /// It set off across a link, for the host to animate.
    #[non_exhaustive]
    LinkBegan { link: Link, from: [f32; 3], to: [f32; 3] },
    /// It left a link, at the far end if `crossed`.
    #[non_exhaustive]
    LinkEnded { link: Link, crossed: bool },
    /// It hit the ground at `speed` metres per second.
    #[non_exhaustive]
    Landed { speed: f32 },
    /// It has made no headway for some seconds. It tries another path unless it `gave_up`.
    #[non_exhaustive]
    Stuck { reason: Arc<str>, gave_up: bool },
    /// It wants a door opened. A door that is neither manual nor locked opens by itself.
    #[non_exhaustive]
    DoorRequested { door: FixtureId },
    /// A door came fully open, or began to shut.
    #[non_exhaustive]
    Door { door: FixtureId, open: bool },
    /// One of the host's own objects is due at a spawn point, or with `present` false, no longer wanted there.
    #[non_exhaustive]
    Object { class: Arc<str>, key: u64, position: [f32; 3], yaw: f32, present: bool },
    /// A scene entered a stage, or has a new reason for being in it. The event's name is the scene's.
    #[non_exhaustive]
    Scene { scene: EntityId, stage: SceneStage, actor: Option<Id>, reason: Arc<str> },
    /// Its kind lacks a clip that a scene asks for, so a stand-in of that name plays.
    #[non_exhaustive]
    StandIn { clip: Arc<str> },
    /// It was put to sleep, or woke. A scene wakes it with no such event.
    #[non_exhaustive]
    Sleep { asleep: bool, reason: Arc<str> },
    /// An entity fired an output, whether or not anything is connected to it.
    #[non_exhaustive]
    Output { class: Arc<str>, output: Arc<str>, value: Arc<str>, activator: Option<Id> },
    /// An input reached an entity that only the host can act on it for.
    #[non_exhaustive]
    Input { class: Arc<str>, input: Arc<str>, parameter: Arc<str>, activator: Option<Id> },
    /// A task or a script sent the host a message.
    #[non_exhaustive]
    Message { message: Arc<str>, value: Value },
    /// A script failed, or a cap on work was hit. The world runs on.
    #[non_exhaustive]
    Fault { error: Error },
}

impl EventKind {
    /// Its name in scripts and JSON, which is the variant's in snake case.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Spawned { .. } => "spawned",
            Self::Damaged { .. } => "damaged",
            Self::Died { .. } => "died",
            Self::Resurrected => "resurrected",
            Self::Removed { .. } => "removed",
            Self::State { .. } => "state",
            Self::Schedule { .. } => "schedule",
            Self::Control { .. } => "control",
            Self::OrderEnded { .. } => "order_ended",
            Self::Enemy { .. } => "enemy",
            Self::Sound { .. } => "sound",
            Self::Speech { .. } => "speech",
            Self::Effect { .. } => "effect",
            Self::Decal { .. } => "decal",
            Self::Animation { .. } => "animation",
            Self::Shot { .. } => "shot",
            Self::Launched { .. } => "launched",
            Self::Blast { .. } => "blast",
            Self::Healed { .. } => "healed",
            Self::CastBegan { .. } => "cast_began",
            Self::CastLanded { .. } => "cast_landed",
            Self::CastFailed { .. } => "cast_failed",
            Self::AuraBegan { .. } => "aura_began",
            Self::AuraEnded { .. } => "aura_ended",
            Self::Dormancy { .. } => "dormancy",
            Self::PickedUp { .. } => "picked_up",
            Self::LinkBegan { .. } => "link_began",
            Self::LinkEnded { .. } => "link_ended",
            Self::Landed { .. } => "landed",
            Self::Stuck { .. } => "stuck",
            Self::DoorRequested { .. } => "door_requested",
            Self::Door { .. } => "door",
            Self::Object { .. } => "object",
            Self::Scene { .. } => "scene",
            Self::StandIn { .. } => "stand_in",
            Self::Sleep { .. } => "sleep",
            Self::Output { .. } => "output",
            Self::Input { .. } => "input",
            Self::Message { .. } => "message",
            Self::Fault { .. } => "fault",
        }
    }
}
