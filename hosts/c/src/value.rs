//! Points, ids, and the values of variables, arguments and events.

use std::ffi::c_char;

use denizen::{Id, Value};

use crate::pointers::{items, optional_text, put_if_wanted, text};
use crate::shelf::Shelf;
use crate::status::{Failure, Result};

/// More than a variable may be.
const DEEPEST: usize = 16;

/// An NPC or an actor. None is 0, so that stands for nobody.
pub type DenizenId = u64;

/// A point, a size or a velocity. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct DenizenVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<[f32; 3]> for DenizenVec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<DenizenVec3> for [f32; 3] {
    fn from(DenizenVec3 { x, y, z }: DenizenVec3) -> Self {
        [x, y, z]
    }
}

/// One of a list of names. It never grows.
#[repr(C)]
pub struct DenizenName {
    pub text: *const c_char,
}

/// Which field of a value counts.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum DenizenValueKind {
    Nothing = 0,
    Flag = 1,
    Number = 2,
    Text = 3,
    Point = 4,
    Id = 5,
    /// These two are made by `denizen_list` and `denizen_record`, and read by `denizen_fields`.
    List = 6,
    Record = 7,
}

/// A variable, an argument or a detail of an event. It never grows: a later kind uses these same fields.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DenizenValue {
    /// A `DenizenValueKind`.
    pub kind: u32,
    pub point: DenizenVec3,
    pub number: f64,
    /// An NPC or an actor. In an event it may also be an order, a fixture, a projectile or a key.
    pub id: u64,
    pub text: *const c_char,
    pub flag: bool,
}

/// A value with its name. It never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DenizenField {
    pub name: *const c_char,
    pub value: DenizenValue,
}

impl DenizenValue {
    pub(crate) fn blank(kind: DenizenValueKind) -> Self {
        let point = DenizenVec3::default();
        Self { kind: kind as u32, point, number: 0.0, id: 0, text: c"".as_ptr(), flag: false }
    }

    pub(crate) fn of(value: &Value, shelf: &Shelf) -> Self {
        use DenizenValueKind as Kind;
        match value {
            Value::Flag(flag) => Self { flag: *flag, ..Self::blank(Kind::Flag) },
            Value::Number(number) => Self { number: *number, ..Self::blank(Kind::Number) },
            Value::Text(text) => Self { text: shelf.text(&**text), ..Self::blank(Kind::Text) },
            Value::Point(point) => Self { point: (*point).into(), ..Self::blank(Kind::Point) },
            Value::Id(id) => Self { id: id.to_number(), ..Self::blank(Kind::Id) },
            Value::List(items) => {
                let fields = shelf.array(items.iter().map(|item| DenizenField::of("", item, shelf)));
                Self::holding(Kind::List, fields, items.len())
            }
            Value::Record(named) => {
                let fields =
                    shelf.array(named.iter().map(|(name, item)| DenizenField::of(name, item, shelf)));
                Self::holding(Kind::Record, fields, named.len())
            }
            _ => Self::blank(Kind::Nothing),
        }
    }

    /// It has no room for another pointer, and its text must stay text.
    fn holding(kind: DenizenValueKind, fields: *const DenizenField, count: usize) -> Self {
        Self { id: fields.expose_provenance() as u64, number: count as f64, ..Self::blank(kind) }
    }

    fn held(&self) -> (*const DenizenField, usize) {
        let holds = [DenizenValueKind::List as u32, DenizenValueKind::Record as u32].contains(&self.kind);
        if holds {
            (std::ptr::with_exposed_provenance(self.id as usize), self.number as usize)
        } else {
            (std::ptr::null(), 0)
        }
    }

    pub(crate) unsafe fn read(&self) -> Result<Value> {
        self.read_within(DEEPEST)
    }

    unsafe fn read_within(&self, depth: usize) -> Result<Value> {
        use DenizenValueKind as Kind;
        let depth = depth
            .checked_sub(1)
            .ok_or_else(|| Failure::invalid("a value is too deep; does it hold itself?"))?;
        let fields = items(self.held().0, self.held().1, "a value's fields")?.iter();
        let kinds = [
            Kind::Nothing,
            Kind::Flag,
            Kind::Number,
            Kind::Text,
            Kind::Point,
            Kind::Id,
            Kind::List,
            Kind::Record,
        ];
        Ok(match choice(self.kind, "a value's kind", kinds.map(|kind| (kind as u32, kind)))? {
            Kind::Nothing => Value::Nothing,
            Kind::Flag => Value::Flag(self.flag),
            Kind::Number => Value::Number(self.number),
            Kind::Text => Value::Text(text(self.text, "a value's text")?.into()),
            Kind::Point => Value::Point(self.point.into()),
            Kind::Id => Value::Id(Id::from_number(self.id)),
            Kind::List => {
                Value::list(fields.map(|field| field.value.read_within(depth)).collect::<Result<Vec<_>>>()?)
            }
            Kind::Record => {
                let named = |field: &DenizenField| {
                    Ok((text(field.name, "a field's name")?, field.value.read_within(depth)?))
                };
                Value::record(fields.map(named).collect::<Result<Vec<_>>>()?)
            }
        })
    }
}

impl DenizenField {
    pub(crate) fn of(name: &str, value: &Value, shelf: &Shelf) -> Self {
        Self { name: shelf.text(name), value: DenizenValue::of(value, shelf) }
    }
}

/// The value of this name among an event's details, a request's arguments or an NPC's variables. With none, its
/// kind is `DENIZEN_VALUE_KIND_NOTHING`, its text is empty and all else is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_field(
    fields: *const DenizenField,
    count: usize,
    name: *const c_char,
) -> DenizenValue {
    let read = |name| optional_text(name, "name").ok().flatten();
    let fields = items(fields, count, "fields").unwrap_or_default();
    let found = read(name).and_then(|name| fields.iter().find(|field| read(field.name) == Some(name)));
    found.map_or(DenizenValue::blank(DenizenValueKind::Nothing), |field| field.value)
}

/// A list of the values of some fields, whose names are not read. It points to them, and copies nothing.
#[unsafe(no_mangle)]
pub extern "C" fn denizen_list(fields: *const DenizenField, count: usize) -> DenizenValue {
    DenizenValue::holding(DenizenValueKind::List, fields, count)
}

/// A record of some fields. It points to them, and copies nothing.
#[unsafe(no_mangle)]
pub extern "C" fn denizen_record(fields: *const DenizenField, count: usize) -> DenizenValue {
    DenizenValue::holding(DenizenValueKind::Record, fields, count)
}

/// The fields of a list or a record, and their number. Any other value has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_fields(value: DenizenValue, count: *mut usize) -> *const DenizenField {
    put_if_wanted(count, value.held().1);
    value.held().0
}

pub(crate) fn anyone(id: DenizenId) -> Option<Id> {
    (id != 0).then(|| Id::from_number(id))
}

pub(crate) fn number_of(id: Option<Id>) -> DenizenId {
    id.map_or(0, Id::to_number)
}

/// Enums come in as plain numbers, since C lets them hold any and Rust does not.
pub(crate) fn choice<T>(number: u32, what: &str, choices: impl IntoIterator<Item = (u32, T)>) -> Result<T> {
    let chosen = choices.into_iter().find(|choice| choice.0 == number);
    chosen.map(|choice| choice.1).ok_or_else(|| Failure::invalid(format!("{what} cannot be {number}")))
}

/// Applies a field of a description to a builder, unless the caller left that zero.
pub(crate) trait Optional: Sized {
    fn given<T: Default + PartialEq>(self, field: T, apply: impl FnOnce(Self, T) -> Self) -> Self {
        if field == T::default() { self } else { apply(self, field) }
    }

    fn given_text(self, field: Option<&str>, apply: impl FnOnce(Self, &str) -> Self) -> Self {
        self.given(field.unwrap_or_default(), apply)
    }
}

impl<T> Optional for T {}
