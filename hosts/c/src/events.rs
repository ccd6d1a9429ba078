//! What happened. An event's details go by name, so that a release can add to them.

use std::ffi::c_char;
use std::sync::Arc;

use denizen::{
    EntityId, Event, EventKind, FixtureId, HitGroup, Id, ItemId, Layer, Link, OrderId, OrderOutcome,
    SceneStage, Value,
};

use crate::shelf::Shelf;
use crate::status::DenizenStatus;
use crate::value::{DenizenField, DenizenId, DenizenValue, DenizenValueKind, number_of};
use crate::world::{DenizenWorld, lending};

/// What sort of thing happened. Each lists the names of its details.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum DenizenEventKind {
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
        let (kind, details, detail_count) = describe(&event.kind, shelf);
        let name = shelf.text(event.name.as_deref());
        Self { tick: event.tick, id: number_of(event.id), name, details, detail_count, kind }
    }
}

trait Detail {
    fn value(&self, shelf: &Shelf) -> DenizenValue;
}

impl<T: Detail> Detail for Option<T> {
    fn value(&self, shelf: &Shelf) -> DenizenValue {
        self.as_ref().map_or(DenizenValue::blank(DenizenValueKind::Nothing), |detail| detail.value(shelf))
    }
}

macro_rules! details {
    ($($sort:ty => |$detail:pat_param, $shelf:pat_param| $value:expr;)*) => {$(
        impl Detail for $sort {
            fn value(&self, $shelf: &Shelf) -> DenizenValue {
                let $detail = self;
                $value
            }
        }
    )*};
}

details! {
    Value => |value, shelf| DenizenValue::of(value, shelf);
    bool => |&flag, shelf| Value::Flag(flag).value(shelf);
    f32 => |&number, shelf| Value::Number(number.into()).value(shelf);
    [f32; 3] => |&point, shelf| Value::Point(point).value(shelf);
    [f32; 2] => |&[pitch, yaw], shelf| [pitch, yaw, 0.0].value(shelf);
    [u8; 3] => |colour, shelf| colour.map(f32::from).value(shelf);
    u64 => |&id, _| DenizenValue { id, ..DenizenValue::blank(DenizenValueKind::Id) };
    &str => |&text, shelf| DenizenValue { text: shelf.text(text), ..DenizenValue::blank(DenizenValueKind::Text) };
    Arc<str> => |text, shelf| (&**text).value(shelf);
    denizen::Error => |error, shelf| error.to_string().as_str().value(shelf);
    Id => |id, shelf| id.to_number().value(shelf);
    EntityId => |id, shelf| id.to_number().value(shelf);
    FixtureId => |id, shelf| id.to_number().value(shelf);
    ItemId => |id, shelf| id.to_number().value(shelf);
    OrderId => |id, shelf| id.to_number().value(shelf);
    HitGroup => |group, shelf| group.name().value(shelf);
    Layer => |layer, shelf| layer.name().value(shelf);
    Link => |link, shelf| link.name().value(shelf);
    OrderOutcome => |outcome, shelf| outcome.name().value(shelf);
    SceneStage => |stage, shelf| stage.name().value(shelf);
}

macro_rules! field {
    ($name:ident = $detail:expr, $shelf:ident) => {
        DenizenField { name: concat!(stringify!($name), "\0").as_ptr().cast(), value: $detail.value($shelf) }
    };
}

macro_rules! kinds {
    ($($kind:ident { $($detail:ident),* } $(+ $extra:ident = $source:expr;)?)*) => {
        fn describe(kind: &EventKind, shelf: &Shelf) -> (DenizenEventKind, *const DenizenField, usize) {
            let lend = |kind, details: &[DenizenField]| (kind, shelf.array(details.iter().copied()), details.len());
            match kind {
                $(EventKind::$kind { $($detail,)* .. } => lend(
                    DenizenEventKind::$kind,
                    &[$(field!($detail = $detail, shelf),)* $(field!($extra = $source, shelf))?],
                ),)*
                _ => lend(DenizenEventKind::Other, &[]),
            }
        }
    };
}

kinds! {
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
    Effect { effect, position, direction, colour }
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

/// Lends what happened in the last step or advance, and through the inputs before it, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_events(
    world: *mut DenizenWorld,
    item_size: usize,
    events: *mut *const DenizenEvent,
    count: *mut usize,
) -> DenizenStatus {
    lending(world, "events", |world, shelf| {
        shelf.lend(
            world.events().iter().map(|event| DenizenEvent::of(event, shelf)),
            item_size,
            events,
            count,
        )
    })
}
