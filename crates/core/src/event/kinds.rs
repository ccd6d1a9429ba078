//! Every sort of event. From its one line come its variant, its name, and the details that scripts, JSON and hosts show.
//!
//! Files and feeds hold these, so a released line keeps its place, its name and its fields.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::detail::{Detail, Field};
use super::ids::{EntityId, FixtureId, ItemId, OrderId, SpotId};
use super::particles::Particles;
use super::terms::{HitGroup, Layer, Link, OrderOutcome, SceneStage};
use crate::error::Error;
use crate::value::{Id, Value};

macro_rules! detail {
    ($field:ident) => {
        $field.detail()
    };
    ($field:ident as $unit:ident) => {
        Detail::$unit(*$field)
    };
}

/// A field is shown by its type, unless `as` gives its unit. In brackets comes a detail that is no field.
macro_rules! events {
    ($(
        $(#[doc = $doc:literal])*
        $name:literal
        $($variant:ident { $($field:ident: $sort:ty $(as $unit:ident)?),* } $([$extra:ident = $source:expr])?)?
        $(= $bare:ident)?;
    )*) => {
        /// The sorts of [`Event`](crate::Event).
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant's text covers its fields")]
        pub enum EventKind {
            $($(#[doc = $doc])* $(#[non_exhaustive] $variant { $($field: $sort),* })? $($bare)?,)*
        }

        impl EventKind {
            /// Its name in scripts and JSON, which is the variant's in snake case.
            pub fn name(&self) -> &'static str {
                match self {
                    $($(Self::$variant { .. })? $(Self::$bare)? => $name,)*
                }
            }

            fn details(&self, mut take: impl FnMut(&'static str, Detail<'_>)) {
                match self {$(
                    $(Self::$variant { $($field),* } => {
                        $(take(stringify!($field), detail!($field $(as $unit)?));)*
                        $(take(stringify!($extra), $source.detail());)?
                    })?
                    $(Self::$bare => {})?
                )*}
            }
        }

        /// The name of each sort of event, with the names of its details.
        pub const EVENTS: &[(&str, &[&str])] = &[$(($name, &[$($(stringify!($field),)* $(stringify!($extra))?)?])),*];

        /// In the same order: each one's text, and the types of its fields as they are written.
        pub const EVENT_SIGNATURES: &[(&[&str], &[&str])] = &[$((&[$($doc),*], &[$($(stringify!($sort)),*)?])),*];
    };
}

/// Hands over each of an event's details, in the order of [`EVENTS`].
pub fn describe(kind: &EventKind, take: impl FnMut(&'static str, Detail<'_>)) {
    kind.details(take);
}

events! {
    /// It entered the world. An actor's kind is `actor`.
    "spawned" Spawned { kind: Arc<str>, position: [f32; 3] };
    /// It lost `amount` of health, and has `health` left. The other fields are the [`Blow`](crate::Blow)'s.
    "damaged" Damaged {
        amount: f32,
        health: f32,
        by: Option<Id>,
        damage_type: Option<Arc<str>>,
        group: HitGroup,
        push: [f32; 3],
        punch: [f32; 2]
    };
    /// Its health ran out. If it went below -30 it is `gibbed`, and plays no death.
    "died" Died { by: Option<Id>, gibbed: bool };
    /// The host brought it back to life.
    "resurrected" = Resurrected;
    /// It left the world, and its id is now stale.
    "removed" Removed { reason: Arc<str> };
    /// A machine in its brain entered a state.
    "state" State { to: Arc<str>, reason: Arc<str> };
    /// It began a schedule.
    "schedule" Schedule { to: Arc<str>, reason: Arc<str> };
    /// Another layer took control of it.
    "control" Control { to: Layer, reason: Arc<str> };
    /// An order came to its one outcome.
    "order_ended" OrderEnded { order: OrderId, outcome: OrderOutcome } [reason = outcome.reason()];
    /// It took a new enemy, or with `None` gave up its last.
    "enemy" Enemy { enemy: Option<Id>, reason: Arc<str> };
    /// It made a sound, for the host to play.
    "sound" Sound { sound: Arc<str>, position: [f32; 3], channel: Arc<str>, volume: f32, attenuation: f32 };
    /// It began to say a line that takes `seconds`.
    "speech" Speech { line: Arc<str>, seconds: f32, yell: bool };
    /// Something to show: with its `particles` if a kind describes it, and for `blood` with its `colour`.
    "effect" Effect {
        effect: Arc<str>,
        particles: Option<Arc<Particles>>,
        position: [f32; 3],
        direction: [f32; 3] as Direction,
        colour: Option<[u8; 3]>
    };
    /// A mark to leave on a surface.
    "decal" Decal { decal: Arc<str>, position: [f32; 3], normal: [f32; 3] as Direction };
    /// A clip reached one of its events.
    "animation" Animation { clip: Arc<str>, event: Arc<str>, options: Arc<str> };
    /// It fired a hitscan, which got as far as `to`.
    "shot" Shot { weapon: Arc<str>, from: [f32; 3], to: [f32; 3] };
    /// It sent off a projectile or a grenade, with this number.
    "launched" Launched { projectile: u64, weapon: Arc<str>, position: [f32; 3], velocity: [f32; 3] };
    /// Something of its doing burst.
    "blast" Blast { position: [f32; 3], radius: f32 as Length };
    /// It gained `amount` of health, and now has `health`.
    "healed" Healed { amount: f32, health: f32, by: Option<Id> };
    /// It began a cast that takes `seconds`. That then lands, once for each pulse, or fails.
    "cast_began" CastBegan { ability: Arc<str>, target: Id, seconds: f32 };
    /// An ability that it cast or triggered landed, and did nothing of its own if the host had `taken_over`.
    "cast_landed" CastLanded { ability: Arc<str>, target: Id, taken_over: bool };
    /// Its cast was cut short.
    "cast_failed" CastFailed { ability: Arc<str>, reason: Arc<str> };
    /// It gained an aura, or had one renewed. With no `seconds` that lasts until it is removed.
    "aura_began" AuraBegan { aura: Arc<str>, by: Option<Id>, seconds: Option<f32> };
    /// It lost an aura.
    "aura_ended" AuraEnded { aura: Arc<str>, reason: Arc<str> };
    /// It fell dormant, or woke. One that is spawned far from every player starts dormant, with no such event.
    "dormancy" Dormancy { dormant: bool };
    /// It picked up an item.
    "picked_up" PickedUp { item: ItemId, class: Arc<str> };
    /// It set off across a link, for the host to animate.
    "link_began" LinkBegan { link: Link, from: [f32; 3], to: [f32; 3] };
    /// It left a link, at the far end if `crossed`.
    "link_ended" LinkEnded { link: Link, crossed: bool };
    /// It hit the ground at `speed` metres per second.
    "landed" Landed { speed: f32 as Length };
    /// It has made no headway for some seconds. It tries another path unless it `gave_up`.
    "stuck" Stuck { reason: Arc<str>, gave_up: bool };
    /// It wants a door opened. A door that is neither manual nor locked opens by itself.
    "door_requested" DoorRequested { door: FixtureId };
    /// A door came fully open, or began to shut.
    "door" Door { door: FixtureId, open: bool };
    /// One of the host's own objects is due at a spawn point, or with `present` false, no longer wanted there.
    "object" Object { class: Arc<str>, key: u64, position: [f32; 3], yaw: f32, present: bool };
    /// A scene entered a stage, or has a new reason for being in it. The event's name is the scene's.
    "scene" Scene { scene: EntityId, stage: SceneStage, actor: Option<Id>, reason: Arc<str> };
    /// Its kind lacks a clip that a scene asks for, so a stand-in of that name plays.
    "stand_in" StandIn { clip: Arc<str> };
    /// It was put to sleep, or woke. A scene wakes it with no such event.
    "sleep" Sleep { asleep: bool, reason: Arc<str> };
    /// An entity fired an output, whether or not anything is connected to it.
    "output" Output { class: Arc<str>, output: Arc<str>, value: Arc<str>, activator: Option<Id> };
    /// An input reached an entity that only the host can act on it for.
    "input" Input { class: Arc<str>, input: Arc<str>, parameter: Arc<str>, activator: Option<Id> };
    /// A task or a script sent the host a message.
    "message" Message { message: Arc<str>, value: Value };
    /// A script failed, a cap on work was hit, or a zone could not take what another sent. The world runs on.
    "fault" Fault { error: Error };
    /// It has taken its place at a spot, or with `using` false has left that. `tag` is the spot's first.
    "spot" Spot { spot: SpotId, tag: Arc<str>, action: Option<Arc<str>>, using: bool };
    /// A [`GameEvent`](crate::GameEvent) began, or with `on` false ended.
    "game_event" GameEvent { event: Arc<str>, on: bool };
    /// An ability that lingers has pulsed, and lasts for `seconds` more. With 0 it is gone. `effect` is its number.
    "ground_effect" GroundEffect {
        effect: u64, ability: Arc<str>, by: Id, position: [f32; 3], radius: f32 as Length, seconds: f32
    };
}
