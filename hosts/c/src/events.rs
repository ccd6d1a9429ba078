//! What happened. An event's details go by name, so that a release can add to them.

use std::ffi::c_char;

use denizen::{Event, EventKind, Value};
use denizen_hosts_shared::{Detail, describe};

use crate::shelf::Shelf;
use crate::status::DenizenStatus;
use crate::value::{DenizenField, DenizenId, DenizenValue, DenizenValueKind, number_of};
use crate::world::{DenizenWorld, lending};

/// What sort of thing happened. Each lists the names of its details.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum DenizenEventKind {
    /// One that has no value here yet.
    Other = 0,
    /// `kind`, `position`
    Spawned = 1,
    /// `amount`, `health`, `by`, `damage_type`, `group`, `push`, `punch`
    Damaged = 2,
    /// `amount`, `health`, `by`
    Healed = 3,
    /// `by`, `gibbed`
    Died = 4,
    Resurrected = 5,
    /// `reason`
    Removed = 6,
    /// `to`, `reason`
    State = 7,
    /// `to`, `reason`
    Schedule = 8,
    /// `to`, `reason`
    Control = 9,
    /// `order`, `outcome`, `reason`
    OrderEnded = 10,
    /// `enemy`, `reason`
    Enemy = 11,
    /// `sound`, `position`, `channel`, `volume`, `attenuation`
    Sound = 12,
    /// `line`, `seconds`, `yell`
    Speech = 13,
    /// `effect`, `position`, `direction`, `colour`
    Effect = 14,
    /// `decal`, `position`, `normal`
    Decal = 15,
    /// `clip`, `event`, `options`
    Animation = 16,
    /// `weapon`, `from`, `to`
    Shot = 17,
    /// `projectile`, `weapon`, `position`, `velocity`
    Launched = 18,
    /// `position`, `radius`
    Blast = 19,
    /// `ability`, `target`, `seconds`
    CastBegan = 20,
    /// `ability`, `target`, `taken_over`
    CastLanded = 21,
    /// `ability`, `reason`
    CastFailed = 22,
    /// `aura`, `by`, `seconds`
    AuraBegan = 23,
    /// `aura`, `reason`
    AuraEnded = 24,
    /// `dormant`
    Dormancy = 25,
    /// `item`, `class`
    PickedUp = 26,
    /// `link`, `from`, `to`
    LinkBegan = 27,
    /// `link`, `crossed`
    LinkEnded = 28,
    /// `speed`
    Landed = 29,
    /// `reason`, `gave_up`
    Stuck = 30,
    /// `door`
    DoorRequested = 31,
    /// `door`, `open`
    Door = 32,
    /// `class`, `key`, `position`, `yaw`, `present`
    Object = 33,
    /// `scene`, `stage`, `actor`, `reason`
    Scene = 34,
    /// `clip`
    StandIn = 35,
    /// `asleep`, `reason`
    Sleep = 36,
    /// `class`, `output`, `value`, `activator`
    Output = 37,
    /// `class`, `input`, `parameter`, `activator`
    Input = 38,
    /// `message`, `value`
    Message = 39,
    /// `error`
    Fault = 40,
    /// `spot`, `tag`, `action`, `using`
    Spot = 41,
    /// `event`, `on`
    GameEvent = 42,
    /// `effect`, `ability`, `by`, `position`, `radius`, `seconds`
    GroundEffect = 43,
}

/// Something that happened.
#[repr(C)]
pub struct DenizenEvent {
    pub tick: u64,
    /// The NPC or actor that it is about.
    pub id: DenizenId,
    /// The name of the NPC, actor or entity that it is about.
    pub name: *const c_char,
    /// Read them with `denizen_field`.
    pub details: *const DenizenField,
    pub detail_count: usize,
    pub kind: DenizenEventKind,
}

impl DenizenEvent {
    pub(crate) fn of(event: &Event, shelf: &Shelf) -> Self {
        let mut details = shelf.list();
        describe(&event.kind, |name, detail| {
            details
                .extend(value_of(detail, shelf).map(|value| DenizenField { name: shelf.text(name), value }));
        });
        let details = details.into_bump_slice();
        Self {
            tick: event.tick,
            id: number_of(event.id),
            name: shelf.text(event.name.as_deref()),
            details: details.as_ptr(),
            detail_count: details.len(),
            kind: kind_of(&event.kind),
        }
    }
}

/// `None` for what no `DenizenValue` can hold.
fn value_of(detail: Detail<'_>, shelf: &Shelf) -> Option<DenizenValue> {
    let of = |value| DenizenValue::of(&value, shelf);
    Some(match detail {
        Detail::Nothing => of(Value::Nothing),
        Detail::Flag(flag) => of(Value::Flag(flag)),
        Detail::Number(number) | Detail::Length(number) => of(Value::Number(number.into())),
        Detail::Text(text) => {
            DenizenValue { text: shelf.text(text), ..DenizenValue::blank(DenizenValueKind::Text) }
        }
        Detail::Error(error) => DenizenValue {
            text: shelf.text(error.to_string().as_str()),
            ..DenizenValue::blank(DenizenValueKind::Text)
        },
        Detail::Point(point) | Detail::Direction(point) => of(Value::Point(point)),
        Detail::Angles([pitch, yaw]) => of(Value::Point([pitch, yaw, 0.0])),
        Detail::Colour(colour) => of(Value::Point(colour.map(f32::from))),
        Detail::Someone(id) => of(id.map_or(Value::Nothing, Value::Id)),
        Detail::Id(id) => DenizenValue { id, ..DenizenValue::blank(DenizenValueKind::Id) },
        Detail::Value(value) => DenizenValue::of(value, shelf),
        Detail::Particles(_) => return None,
    })
}

macro_rules! kinds {
    ($($kind:ident)*) => {
        fn kind_of(kind: &EventKind) -> DenizenEventKind {
            match kind {
                $(EventKind::$kind { .. } => DenizenEventKind::$kind,)*
                _ => DenizenEventKind::Other,
            }
        }
    };
}

kinds! {
    Spawned Damaged Healed Died Resurrected Removed State Schedule Control OrderEnded Enemy Sound Speech
    Effect Decal Animation Shot Launched Blast CastBegan CastLanded CastFailed AuraBegan AuraEnded Dormancy
    PickedUp LinkBegan LinkEnded Landed Stuck DoorRequested Door Object Scene StandIn Sleep Output Input
    Message Fault Spot GameEvent GroundEffect
}

/// Lends what happened in the last step or advance, and through the inputs before it, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_events(
    world: *mut DenizenWorld,
    item_size: usize,
    events: *mut *const DenizenEvent,
    count: *mut usize,
) -> DenizenStatus {
    lending(world, "events", |world, shelf| {
        let all = world.events().iter().map(|event| DenizenEvent::of(event, shelf));
        shelf.lend(all, item_size, events, count)
    })
}
