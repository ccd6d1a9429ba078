//! An event's details by name, for languages that have no enums with fields.
//!
//! These names are part of both hosts' APIs. The C header lists them, and a test holds that to this table.

use std::borrow::Cow;
use std::sync::Arc;

use denizen::{
    EntityId, EventKind, FixtureId, HitGroup, Id, ItemId, Layer, Link, OrderId, OrderOutcome, Particles,
    SceneStage, Value,
};

pub enum Detail<'a> {
    Nothing,
    Flag(bool),
    Number(f32),
    Text(Cow<'a, str>),
    Point([f32; 3]),
    /// A pitch and a yaw.
    Angles([f32; 2]),
    Colour([u8; 3]),
    Someone(Option<Id>),
    /// Of an order, a fixture, an entity, an item or a projectile, or a key.
    Id(u64),
    Particles(&'a Particles),
    Value(&'a Value),
}

trait Field {
    fn detail(&self) -> Detail<'_>;

    fn absent() -> Detail<'static> {
        Detail::Nothing
    }
}

impl<T: Field> Field for Option<T> {
    fn detail(&self) -> Detail<'_> {
        self.as_ref().map_or(T::absent(), T::detail)
    }
}

impl Field for Id {
    fn detail(&self) -> Detail<'_> {
        Detail::Someone(Some(*self))
    }

    fn absent() -> Detail<'static> {
        Detail::Someone(None)
    }
}

macro_rules! fields {
    ($($($sort:ty),+ => |$field:pat_param| $detail:expr;)*) => {$($(
        impl Field for $sort {
            fn detail(&self) -> Detail<'_> {
                let $field = self;
                $detail
            }
        }
    )+)*};
}

fields! {
    bool => |&flag| Detail::Flag(flag);
    f32 => |&number| Detail::Number(number);
    &str, Arc<str> => |text| Detail::Text(Cow::Borrowed(text));
    HitGroup, Layer, Link, OrderOutcome, SceneStage => |named| Detail::Text(named.name().into());
    denizen::Error => |error| Detail::Text(error.to_string().into());
    [f32; 3] => |&point| Detail::Point(point);
    [f32; 2] => |&angles| Detail::Angles(angles);
    [u8; 3] => |&colour| Detail::Colour(colour);
    u64 => |&number| Detail::Id(number);
    EntityId, FixtureId, ItemId, OrderId => |id| Detail::Id(id.to_number());
    Arc<Particles> => |particles| Detail::Particles(particles);
    Value => |value| Detail::Value(value);
}

macro_rules! sorts {
    ($($variant:ident { $($field:ident),* } $(+ $extra:ident = $source:expr;)?)*) => {
        /// Each variant of `EventKind`, with the names of its details.
        pub const EVENT_SORTS: &[(&str, &[&str])] =
            &[$((stringify!($variant), &[$(stringify!($field),)* $(stringify!($extra))?]),)*];

        /// Hands over each of an event's details.
        pub fn describe(kind: &EventKind, mut take: impl FnMut(&'static str, Detail<'_>)) {
            match kind {
                $(EventKind::$variant { $($field,)* .. } => {
                    $(take(stringify!($field), $field.detail());)*
                    $(take(stringify!($extra), $source.detail());)?
                })*
                _ => {}
            }
        }
    };
}

sorts! {
    Spawned { kind, position }
    Damaged { amount, health, by, damage_type, group, push, punch }
    Healed { amount, health, by }
    Died { by, gibbed }
    Resurrected {}
    Removed { reason }
    State { to, reason }
    Schedule { to, reason }
    Control { to, reason }
    OrderEnded { order, outcome } + reason = outcome.reason();
    Enemy { enemy, reason }
    Sound { sound, position, channel, volume, attenuation }
    Speech { line, seconds, yell }
    Effect { effect, particles, position, direction, colour }
    Decal { decal, position, normal }
    Animation { clip, event, options }
    Shot { weapon, from, to }
    Launched { projectile, weapon, position, velocity }
    Blast { position, radius }
    CastBegan { ability, target, seconds }
    CastLanded { ability, target, taken_over }
    CastFailed { ability, reason }
    AuraBegan { aura, by, seconds }
    AuraEnded { aura, reason }
    Dormancy { dormant }
    PickedUp { item, class }
    LinkBegan { link, from, to }
    LinkEnded { link, crossed }
    Landed { speed }
    Stuck { reason, gave_up }
    DoorRequested { door }
    Door { door, open }
    Object { class, key, position, yaw, present }
    Scene { scene, stage, actor, reason }
    StandIn { clip }
    Sleep { asleep, reason }
    Output { class, output, value, activator }
    Input { class, input, parameter, activator }
    Message { message, value }
    Fault { error }
}
