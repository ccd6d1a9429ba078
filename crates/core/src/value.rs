//! Ids, and the plain values that variables and arguments hold.

use std::fmt;
use std::num::NonZeroU64;
use std::sync::Arc;

use denizen_nav::math::WORLD_LIMIT;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};

const SLOT_BITS: u32 = 24;
pub(crate) const MOST_SLOTS: usize = (1 << SLOT_BITS) - 1;
/// With the slot, this fills the 53 bits that a double holds exactly.
pub(crate) const MOST_GENERATIONS: u32 = 1 << 29;

/// An NPC or an actor. It never refers to another once that one has left the world.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(
    /// One more than its number, so that an `Option` of it is no larger.
    NonZeroU64,
);

impl Id {
    pub(crate) fn new(slot: usize, generation: u32) -> Self {
        Self::from_number(u64::from(generation) << SLOT_BITS | (slot as u64 + 1))
    }

    /// Out of range for an id that no world made.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        (self.to_number() as usize & MOST_SLOTS).wrapping_sub(1)
    }

    /// A number of at most 53 bits, for scripts and JSON.
    #[inline]
    pub fn to_number(self) -> u64 {
        self.0.get() - 1
    }

    /// Undoes [`Id::to_number`]. Any other number gives an id that every world calls stale.
    pub const fn from_number(number: u64) -> Self {
        Self(NonZeroU64::MIN.saturating_add(number))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_number().fmt(f)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({self})")
    }
}

impl Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_number().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::from_number)
    }
}

/// What a variable or an argument holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// No value.
    #[default]
    Nothing,
    /// True or false.
    Flag(bool),
    /// A number.
    Number(f64),
    /// A name or some words.
    Text(Arc<str>),
    /// A position, in metres.
    Point([f32; 3]),
    /// An NPC or an actor.
    Id(Id),
}

impl Value {
    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// The text, if it is one.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The position, if it is one.
    pub fn as_point(&self) -> Option<[f32; 3]> {
        if let Self::Point(point) = *self { Some(point) } else { None }
    }

    /// The NPC or actor, if it is one.
    pub fn as_id(&self) -> Option<Id> {
        if let Self::Id(id) = *self { Some(id) } else { None }
    }

    /// As the parameter of an input.
    pub(crate) fn as_parameter(&self) -> String {
        match self {
            Self::Nothing => String::new(),
            Self::Flag(flag) => u8::from(*flag).to_string(),
            _ => self.to_string(),
        }
    }

    /// False for nothing, false, zero and empty text.
    pub fn is_set(&self) -> bool {
        match self {
            Self::Nothing => false,
            Self::Flag(flag) => *flag,
            Self::Number(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::Point(_) | Self::Id(_) => true,
        }
    }

    pub(crate) fn checked(self, what: &str) -> Result<Self> {
        match self {
            Self::Number(number) if number.is_nan() => Err(invalid(format!("{what} is not a number (NaN)"))),
            Self::Point(point) => position(what, point).map(|_| self),
            _ => Ok(self),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("nothing"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => ((number * 1000.0).round() / 1000.0).fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Point([x, y, z]) => write!(f, "{x},{y},{z}"),
            Self::Id(id) => write!(f, "#{id}"),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Flag, f64 => Number, f32 => Number, i32 => Number, &str => Text, String => Text, [f32; 3] => Point, Id => Id);

pub(crate) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidValue, message)
}

/// A position from outside, once it is known to be finite and within the world.
pub(crate) fn position(what: &str, point: [f32; 3]) -> Result<Vec3> {
    let [x, y, z] = point;
    if point.iter().all(|value| value.abs() <= WORLD_LIMIT) {
        return Ok(point.into());
    }
    Err(invalid(format!("{what} is {x},{y},{z}; it must be finite and within {WORLD_LIMIT} m of the origin")))
}

/// A number from outside, once it is known to be in range. NaN never is.
pub(crate) fn within(what: &str, value: f32, least: f32, most: f32) -> Result<f32> {
    match (least, most) {
        _ if (least..=most).contains(&value) => Ok(value),
        (f32::MIN, f32::MAX) => Err(invalid(format!("{what} is {value}; it must be finite"))),
        (_, f32::MAX) => Err(invalid(format!("{what} is {value}; it must be finite, and at least {least}"))),
        (_, f32::INFINITY) => Err(invalid(format!("{what} is {value}; it must be at least {least}"))),
        _ => Err(invalid(format!("{what} is {value}; it must be from {least} to {most}"))),
    }
}

pub(crate) fn finite(what: &str, value: f32) -> Result<f32> {
    within(what, value, f32::MIN, f32::MAX)
}

/// Quake or Hammer units, in metres.
pub fn units(count: f32) -> f32 {
    count * METRES_PER_UNIT
}

/// Yards, in metres.
pub fn yards(count: f32) -> f32 {
    count * 0.9144
}

/// A Quake or Hammer unit, in metres.
pub const METRES_PER_UNIT: f32 = 0.0254;

/// A builder's methods that only set fields. Each line is a method, and what it assigns.
macro_rules! builder_methods {
    ($($(#[$doc:meta])* $name:ident($($given:ident: $sort:ty),*) { $($($field:ident).+ = $value:expr),+ })*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $($given: $sort),*) -> Self {
            $(self.$($field).+ = $value;)+
            self
        }
    )*};
}
pub(crate) use builder_methods;
