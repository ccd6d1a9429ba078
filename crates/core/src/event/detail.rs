//! An event's details by name, for languages that have no enums with fields.

#![expect(missing_docs, reason = "only sibling crates and our own hosts see these")]

use std::sync::Arc;

use super::ids::{EntityId, FixtureId, ItemId, OrderId, SpotId};
use super::particles::Particles;
use super::terms::{HitGroup, Layer, Link, OrderOutcome, SceneStage};
use crate::error::Error;
use crate::value::{Id, Value};

pub enum Detail<'a> {
    Nothing,
    Flag(bool),
    Number(f32),
    /// In metres, or metres per second.
    Length(f32),
    Text(&'a str),
    Point([f32; 3]),
    /// It has no unit of length.
    Direction([f32; 3]),
    /// A pitch and a yaw.
    Angles([f32; 2]),
    Colour([u8; 3]),
    Someone(Option<Id>),
    /// Of an order, a fixture, an entity, an item or a projectile, or a key.
    Id(u64),
    Particles(&'a Particles),
    Value(&'a Value),
    Error(&'a Error),
}

pub trait Field {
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
    &str, Arc<str> => |text| Detail::Text(text);
    HitGroup, Layer, Link, OrderOutcome, SceneStage => |named| Detail::Text(named.name());
    Error => |error| Detail::Error(error);
    [f32; 3] => |&point| Detail::Point(point);
    [f32; 2] => |&angles| Detail::Angles(angles);
    [u8; 3] => |&colour| Detail::Colour(colour);
    u64 => |&number| Detail::Id(number);
    EntityId, FixtureId, ItemId, OrderId, SpotId => |id| Detail::Id(id.to_number());
    Arc<Particles> => |particles| Detail::Particles(particles);
    Value => |value| Detail::Value(value);
}
