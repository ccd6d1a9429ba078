//! What has happened in a test's world, and the fields that a test sees of each event.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use denizen_core::internal::peek::Peek;
use denizen_core::{Event, EventKind, HitGroup, Id, Layer, Link, OrderOutcome, Particles, SceneStage, Value};
use mlua::Result;

use super::call::{Call, tidy};
use super::someone::Handle;
use crate::failure::unknown;
use crate::values;

const MOST_PRINTED: usize = 50;
const LONGEST_PRINTED: usize = 500;
const COMMON_FIELDS: [&str; 3] = ["who", "name", "time"];

#[derive(Default)]
pub struct Log {
    pub events: Vec<Event>,
    /// The indices of each sort's events.
    by_sort: BTreeMap<&'static str, Vec<usize>>,
    pub printed: VecDeque<String>,
    /// When the test last looked at each.
    pub looked_at: BTreeMap<Id, u64>,
}

impl Log {
    pub fn add(&mut self, event: &Event) {
        self.by_sort.entry(event.kind.name()).or_default().push(self.events.len());
        self.events.push(event.clone());
    }

    pub fn print(&mut self, line: &str) {
        if self.printed.len() == MOST_PRINTED {
            self.printed.pop_front();
        }
        self.printed.push_back(line.chars().take(LONGEST_PRINTED).collect());
    }

    pub fn concerned(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = self.looked_at.keys().copied().collect();
        ids.sort_by_key(|id| std::cmp::Reverse(self.looked_at[id]));
        ids
    }

    pub fn of_sort(&self, sort: &str) -> impl ExactSizeIterator<Item = &Event> {
        self.by_sort.get(sort).map_or(&[][..], Vec::as_slice).iter().map(|&index| &self.events[index])
    }
}

type Fields = Vec<(&'static str, Value)>;

/// The events of the sort that is the first argument, whose fields are as the second has them.
pub fn matching(call: &Call<'_>) -> Result<Vec<Fields>> {
    let sort = call.text(0)?;
    let Some(&(_, own)) = SORTS.iter().find(|(name, _)| *name == sort) else {
        return Err(unknown("sort of event called", &sort, SORTS.iter().map(|&(name, _)| name)));
    };
    let known = || own.iter().copied().chain(COMMON_FIELDS);
    let filter =
        call.optional(1, |call, at| values::record(call.budget(), &call.what(at), call.value(at)))?;
    let wanted = filter.iter().flatten().map(|(key, value)| match known().position(|name| name == key) {
        Some(index) => {
            let wanted = call.plain(&format!("`{key}`"), value)?;
            if let Some(word) = wanted.as_text() {
                let field = if key == "to" { &sort } else { key };
                call.look(|world| Peek(world).check_word(field, word))?;
            }
            Ok((index, wanted))
        }
        None => Err(unknown(&format!("field of `{sort}` called"), key, known())),
    });
    let wanted = wanted.collect::<Result<Vec<_>>>()?;
    let rate = call.look(|world| Ok(f64::from(world.tick_rate())))?;
    let log = call.play.log.borrow();
    call.budget().charge(log.of_sort(&sort).len())?;
    let fields = log.of_sort(&sort).map(|event| {
        let common = [event.id.plain(), event.name.plain(), Value::Number(event.tick as f64 / rate)];
        known().zip(fields_of(&event.kind).into_iter().chain(common)).collect::<Fields>()
    });
    Ok(fields.filter(|fields| wanted.iter().all(|(index, value)| fields[*index].1 == *value)).collect())
}

/// Given something, one of its fields and a word, refuses a word that the field can never hold. It returns the first.
pub fn check_comparison(call: &Call<'_>) -> Result<mlua::Value> {
    let subject = call.value(0);
    let is_event = |table: &mlua::Table| {
        ["who", "name"]
            .iter()
            .any(|key| table.raw_get::<mlua::Value>(*key).is_ok_and(|value| !value.is_nil()))
            && table.raw_get::<f64>("time").is_ok()
    };
    if Handle::id_of(subject).is_some() || subject.as_table().is_some_and(is_event) {
        let (field, word) = (call.text(1)?, call.text(2)?);
        call.look(|world| Peek(world).check_word(&field, &word))?;
    }
    Ok(subject.clone())
}

pub trait Field {
    fn plain(&self) -> Value;
}

impl<T: Field> Field for Option<T> {
    fn plain(&self) -> Value {
        self.as_ref().map_or(Value::Nothing, T::plain)
    }
}

macro_rules! fields {
    ($($sort:ty => |$field:pat_param| $value:expr;)*) => {$(
        impl Field for $sort {
            fn plain(&self) -> Value {
                let $field = self;
                $value.into()
            }
        }
    )*};
}

fields! {
    bool => |&flag| flag;
    f32 => |&number| tidy(number);
    Id => |&id| id;
    [f32; 3] => |&point| point;
    [f32; 2] => |&[pitch, yaw]| format!("{pitch},{yaw}");
    &str => |&text| text;
    Arc<str> => |text| Value::Text(text.clone());
    Arc<Particles> => |_| true;
    Value => |value| value.clone();
    denizen_core::Error => |error| error.to_string();
    HitGroup => |group| group.name();
    Layer => |layer| layer.name();
    Link => |link| link.name();
    OrderOutcome => |outcome| outcome.name();
    SceneStage => |stage| stage.name();
}

macro_rules! sorts {
    ($($name:literal $variant:ident { $($field:ident),* })*) => {
        const SORTS: &[(&str, &[&str])] = &[$(($name, &[$(stringify!($field)),*])),*];



        fn fields_of(kind: &EventKind) -> Vec<Value> {
            match kind {
                $(EventKind::$variant { $($field,)* .. } => vec![$($field.plain()),*],)*
                _ => Vec::new(),
            }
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
    "order_ended" OrderEnded { outcome }
    "enemy" Enemy { enemy, reason }
    "sound" Sound { sound, position, channel, volume }
    "speech" Speech { line, seconds, yell }
    "effect" Effect { effect, position, particles }
    "decal" Decal { decal, position }
    "animation" Animation { clip, event, options }
    "shot" Shot { weapon, from, to }
    "launched" Launched { weapon, position, velocity }
    "blast" Blast { position }
    "cast_began" CastBegan { ability, target, seconds }
    "cast_landed" CastLanded { ability, target }
    "cast_failed" CastFailed { ability, reason }
    "aura_began" AuraBegan { aura, by, seconds }
    "aura_ended" AuraEnded { aura, reason }
    "dormancy" Dormancy { dormant }
    "picked_up" PickedUp { class }
    "link_began" LinkBegan { link, from, to }
    "link_ended" LinkEnded { link, crossed }
    "landed" Landed {}
    "stuck" Stuck { reason, gave_up }
    "door_requested" DoorRequested {}
    "door" Door { open }
    "object" Object { class, position, present }
    "scene" Scene { stage, actor, reason }
    "stand_in" StandIn { clip }
    "sleep" Sleep { asleep, reason }
    "output" Output { class, output, value, activator }
    "input" Input { class, input, parameter, activator }
    "message" Message { message, value }
    "fault" Fault { error }
}
