//! Events, as scripts see them.

use std::sync::Arc;

use denizen::{
    EntityId, Event, EventKind, FixtureId, HitGroup, Id, ItemId, Layer, Link, OrderId, OrderOutcome,
    Particles, SceneStage, Value,
};
use godot::prelude::*;

use crate::convert::{number_of, rotation_of, variant_of, vector};

/// Something that happened in a world.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenEvent {
    /// Such as `damaged`, `sound` or `shot`.
    #[var(no_set, rename = type)]
    sort: StringName,
    /// The tick that it belongs to.
    #[var(no_set)]
    tick: i64,
    /// The NPC or actor that it is about, or 0.
    #[var(no_set)]
    id: i64,
    /// The name of the NPC, actor or entity that it is about.
    #[var(no_set)]
    name: GString,
    /// Its details, which depend on its type.
    #[var(no_set)]
    data: VarDictionary,
}

impl DenizenEvent {
    pub fn of(event: &Event) -> Gd<Self> {
        let (sort, mut data) = details(&event.kind);
        match &event.kind {
            EventKind::Object { yaw, .. } => data.set("yaw", rotation_of(*yaw)),
            EventKind::OrderEnded { outcome, .. } => data.set("reason", outcome.reason().unwrap_or_default()),
            _ => {}
        }
        Gd::from_object(Self {
            sort: sort.into(),
            tick: event.tick.cast_signed(),
            id: number_of(event.id),
            name: event.name.as_deref().unwrap_or_default().into(),
            data,
        })
    }
}

trait Field {
    fn variant(&self) -> Variant;
}

impl<T: Field> Field for Option<T> {
    fn variant(&self) -> Variant {
        self.as_ref().map_or_else(Variant::nil, T::variant)
    }
}

macro_rules! fields {
    ($($sort:ty => |$field:pat_param| $value:expr;)*) => {$(
        impl Field for $sort {
            fn variant(&self) -> Variant {
                let $field = self;
                $value.to_variant()
            }
        }
    )*};
}

fields! {
    bool => |flag| flag;
    f32 => |number| number;
    u64 => |number| number.cast_signed();
    [f32; 2] => |&pair| Vector2::from_array(pair);
    [f32; 3] => |&point| vector(point);
    [u8; 3] => |&[red, green, blue]| Color::from_rgba8(red, green, blue, u8::MAX);
    Arc<str> => |text| &**text;
    Arc<Particles> => |particles| particles_of(particles);
    Value => |value| variant_of(value);
    denizen::Error => |error| error.to_string();
    Id => |&id| number_of(id);
    EntityId => |id| id.to_number().cast_signed();
    FixtureId => |id| id.to_number().cast_signed();
    ItemId => |id| id.to_number().cast_signed();
    OrderId => |id| id.to_number().cast_signed();
    HitGroup => |group| group.name();
    Layer => |layer| layer.name();
    Link => |link| link.name();
    OrderOutcome => |outcome| outcome.name();
    SceneStage => |stage| stage.name();
}

fn particles_of(particles: &Particles) -> VarDictionary {
    vdict! {
        "sprite" => particles.sprite.as_str(),
        "count" => particles.count,
        "speed" => Vector2::from_array(particles.speed),
        "velocity_min" => vector(particles.velocity[0]),
        "velocity_max" => vector(particles.velocity[1]),
        "alpha" => Vector2::from_array(particles.alpha),
        "fade" => particles.fade,
        "size" => Vector2::from_array(particles.size),
        "life" => particles.life,
    }
}

macro_rules! sorts {
    ($($name:literal $variant:ident { $($field:ident),* })*) => {
        fn details(kind: &EventKind) -> (&'static str, VarDictionary) {
            let mut data = VarDictionary::new();
            let sort = match kind {
                $(EventKind::$variant { $($field,)* .. } => {
                    $(data.set(stringify!($field), &$field.variant());)*
                    $name
                })*
                _ => "other",
            };
            (sort, data)
        }
    };
}

sorts! {
    "spawned" Spawned { kind, position }
    "damaged" Damaged { amount, health, by, damage_type, group, push, punch }
    "healed" Healed { amount, health, by }
    "died" Died { by, gibbed }
    "resurrected" Resurrected {}
    "removed" Removed { reason }
    "state" State { to, reason }
    "schedule" Schedule { to, reason }
    "control" Control { to, reason }
    "order_ended" OrderEnded { order, outcome }
    "enemy" Enemy { enemy, reason }
    "sound" Sound { sound, position, channel, volume, attenuation }
    "speech" Speech { line, seconds, yell }
    "effect" Effect { effect, particles, position, direction, colour }
    "decal" Decal { decal, position, normal }
    "animation" Animation { clip, event, options }
    "shot" Shot { weapon, from, to }
    "launched" Launched { projectile, weapon, position, velocity }
    "blast" Blast { position, radius }
    "cast_began" CastBegan { ability, target, seconds }
    "cast_landed" CastLanded { ability, target, taken_over }
    "cast_failed" CastFailed { ability, reason }
    "aura_began" AuraBegan { aura, by, seconds }
    "aura_ended" AuraEnded { aura, reason }
    "dormancy" Dormancy { dormant }
    "picked_up" PickedUp { item, class }
    "link_began" LinkBegan { link, from, to }
    "link_ended" LinkEnded { link, crossed }
    "landed" Landed { speed }
    "stuck" Stuck { reason, gave_up }
    "door_requested" DoorRequested { door }
    "door" Door { door, open }
    "object" Object { class, key, position, present }
    "scene" Scene { scene, stage, actor, reason }
    "stand_in" StandIn { clip }
    "sleep" Sleep { asleep, reason }
    "output" Output { class, output, value, activator }
    "input" Input { class, input, parameter, activator }
    "message" Message { message, value }
    "fault" Fault { error }
}
