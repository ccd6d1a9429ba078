//! Ids, and the plain values that variables and arguments hold.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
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

/// In one list or record, with all that lies within it.
const MOST_ITEMS: usize = 1024;
/// Of lists and records within each other.
pub const DEEPEST_VALUE: usize = 8;

/// Named values, as a handler or a task is given them.
pub(crate) type Arguments = Vec<(Arc<str>, Value)>;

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

thread_local! {
    /// While a parcel is written or read: its ids, each of which is written as its index here.
    pub(crate) static LISTED_IDS: RefCell<Option<Vec<Id>>> = const { RefCell::new(None) };
}

impl Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let index = LISTED_IDS.with_borrow_mut(|listed| {
            let listed = listed.as_mut()?;
            Some(listed.iter().position(|known| known == self).unwrap_or_else(|| {
                listed.push(*self);
                listed.len() - 1
            }))
        });
        index.map_or(self.to_number(), |index| index as u64).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u64::deserialize(deserializer)?;
        LISTED_IDS.with_borrow(|listed| match listed {
            Some(listed) => {
                let id = usize::try_from(number).ok().and_then(|index| listed.get(index));
                id.copied().ok_or_else(|| serde::de::Error::custom("an unlisted id"))
            }
            None => Ok(Self::from_number(number)),
        })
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
    /// Values in order. A list or a record holds at most 1,024 in all, at most 8 deep.
    List(#[serde(deserialize_with = "nested")] Arc<[Value]>),
    /// Values by name.
    Record(#[serde(deserialize_with = "nested")] Arc<BTreeMap<Arc<str>, Value>>),
}

/// Refuses what is nested too deeply before it can use up the stack.
fn nested<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<T, D::Error> {
    thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
    if DEPTH.get() > DEEPEST_VALUE {
        return Err(serde::de::Error::custom("a list is nested too deeply"));
    }
    DEPTH.set(DEPTH.get() + 1);
    let read = T::deserialize(from);
    DEPTH.set(DEPTH.get() - 1);
    read
}

impl Value {
    /// A list of these.
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// A record of these. Of two with one name, the last counts.
    pub fn record<'a, T: Into<Self>>(fields: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        Self::Record(Arc::new(fields.into_iter().map(|(name, value)| (name.into(), value.into())).collect()))
    }

    /// The words and numbers that spaces, commas or semicolons part in a key or a cell.
    pub(crate) fn list_in(text: &str) -> Self {
        let item = |word: &str| {
            word.parse().ok().filter(|number: &f64| number.is_finite()).map_or(word.into(), Self::Number)
        };
        Self::list(text.split([' ', ',', ';']).filter(|word| !word.is_empty()).map(item))
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// One of its fields, if it is a record that has that.
    pub fn field(&self, name: &str) -> Option<&Self> {
        if let Self::Record(fields) = self { fields.get(name) } else { None }
    }

    /// With each value that is no list or record changed, at any depth.
    pub(crate) fn map(&self, change: &dyn Fn(&Self) -> Self) -> Self {
        match self {
            Self::List(items) => Self::List(items.iter().map(|item| item.map(change)).collect()),
            Self::Record(fields) => {
                Self::record(fields.iter().map(|(name, field)| (&**name, field.map(change))))
            }
            _ => change(self),
        }
    }

    /// Shows `visit` each id, at any depth.
    pub(crate) fn each_id(&self, visit: &mut dyn FnMut(Id)) {
        match self {
            Self::Id(id) => visit(*id),
            Self::List(items) => {
                for item in items.iter() {
                    item.each_id(visit);
                }
            }
            Self::Record(fields) => {
                for field in fields.values() {
                    field.each_id(visit);
                }
            }
            _ => {}
        }
    }

    /// A record's fields. Nothing has none.
    pub(crate) fn into_arguments(self, what: &str) -> Result<Arguments> {
        match self.checked(what)? {
            Self::Nothing => Ok(Vec::new()),
            Self::Record(fields) => Ok(Arc::unwrap_or_clone(fields).into_iter().collect()),
            other => Err(invalid(format!("{what} must be a record of names and values, not `{other}`"))),
        }
    }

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

    /// False for nothing, false, zero, and a text, a list or a record that is empty.
    pub fn is_set(&self) -> bool {
        match self {
            Self::Nothing => false,
            Self::Flag(flag) => *flag,
            Self::Number(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::Point(_) | Self::Id(_) => true,
            Self::List(items) => !items.is_empty(),
            Self::Record(fields) => !fields.is_empty(),
        }
    }

    pub(crate) fn checked(self, what: &str) -> Result<Self> {
        self.check(what, 0, &mut 0).map(|()| self)
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.check("", 0, &mut 0).is_ok()
    }

    fn check(&self, what: &str, depth: usize, count: &mut usize) -> Result<()> {
        let mut check_item = |item: &Self| {
            *count += 1;
            if *count > MOST_ITEMS || depth == DEEPEST_VALUE {
                let message =
                    format!("{what} holds over {MOST_ITEMS} values, or is over {DEEPEST_VALUE} deep");
                return Err(Error::new(ErrorKind::Limit, message));
            }
            item.check(what, depth + 1, count)
        };
        match self {
            Self::Number(number) if number.is_nan() => Err(invalid(format!("{what} is not a number (NaN)"))),
            Self::Point(point) => position(what, *point).map(drop),
            Self::List(items) => items.iter().try_for_each(&mut check_item),
            Self::Record(fields) => fields.values().try_for_each(&mut check_item),
            _ => Ok(()),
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
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join("; "))
            }
            Self::Record(fields) => {
                let fields: Vec<_> = fields.iter().map(|(name, field)| format!("{name} = {field}")).collect();
                write!(f, "{{{}}}", fields.join("; "))
            }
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

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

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
