//! NPCs and events as JSON, in the level file's own units and axes.

use denizen::{Error, Event, EventKind, Frame, Id, Npc, World};
use serde_json::{Value, json};

/// To a thousandth, which hides the rounding of a change of units.
pub fn number(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0 + 0.0
}

pub fn point(frame: Frame, position: [f32; 3]) -> Value {
    json!(frame.to_editor(position).map(number))
}

pub fn error(error: &Error) -> Value {
    json!({ "error": error.message(), "file": error.file(), "line": error.line() })
}

pub fn npc(frame: Frame, npc: Npc<'_>) -> Value {
    json!({
        "id": npc.id().to_number(),
        "name": npc.name().unwrap_or_default(),
        "kind": npc.kind(),
        "alive": npc.is_alive(),
        "health": number(npc.health()),
        "state": npc.state(),
        "position": point(frame, npc.position()),
        "yaw": number(npc.yaw()),
        "on_mesh": npc.is_on_mesh(),
        "control": npc.layer().name(),
        "doing": npc.doing(),
        "reason": npc.reason(),
        "enemy": npc.enemy().map(Id::to_number),
    })
}

pub fn event(world: &World, event: &Event) -> Value {
    let (sort, details) = details(world.level().frame(), &event.kind);
    let time = (event.tick as f64 / f64::from(world.tick_rate()) * 1e4).round() / 1e4;
    let mut json = json!({ "tick": event.tick, "time": time, "type": sort });
    if let Some(id) = event.id {
        json["id"] = json!(id.to_number());
    }
    if event.id.is_some() || event.name.is_some() {
        json["name"] = json!(event.name.as_deref().unwrap_or_default());
    }
    if let (Some(json), Value::Object(details)) = (json.as_object_mut(), details) {
        json.extend(details);
    }
    json
}

fn details(frame: Frame, kind: &EventKind) -> (&'static str, Value) {
    let (at, who) = (|position: &[f32; 3]| point(frame, *position), |id: &Option<Id>| id.map(Id::to_number));
    let along = |direction: &[f32; 3]| at(&direction.map(|part| part * frame.metres_per_unit()));
    match kind {
        EventKind::Spawned { kind, position, .. } => {
            ("spawned", json!({ "kind": **kind, "position": at(position) }))
        }
        EventKind::Damaged { amount, health, by, damage_type, group, push, punch, .. } => {
            let blow = json!({ "amount": number(*amount), "health": number(*health), "by": who(by), "damage_type": damage_type.as_deref(), "group": group.name(), "push": at(push), "punch": punch });
            ("damaged", blow)
        }
        EventKind::Healed { amount, health, by, .. } => {
            ("healed", json!({ "amount": number(*amount), "health": number(*health), "by": who(by) }))
        }
        EventKind::Died { by, gibbed, .. } => ("died", json!({ "by": who(by), "gibbed": gibbed })),
        EventKind::Speech { line, seconds, yell, .. } => {
            ("speech", json!({ "line": **line, "seconds": number(*seconds), "yell": yell }))
        }
        EventKind::CastBegan { ability, target, seconds, .. } => (
            "cast_began",
            json!({ "ability": **ability, "target": target.to_number(), "seconds": number(*seconds) }),
        ),
        EventKind::CastLanded { ability, target, .. } => {
            ("cast_landed", json!({ "ability": **ability, "target": target.to_number() }))
        }
        EventKind::CastFailed { ability, reason, .. } => {
            ("cast_failed", json!({ "ability": **ability, "reason": **reason }))
        }
        EventKind::AuraBegan { aura, by, seconds, .. } => {
            ("aura_began", json!({ "aura": **aura, "by": who(by), "seconds": seconds.map(number) }))
        }
        EventKind::AuraEnded { aura, reason, .. } => {
            ("aura_ended", json!({ "aura": **aura, "reason": **reason }))
        }
        EventKind::Dormancy { dormant, .. } => ("dormancy", json!({ "dormant": dormant })),
        EventKind::Effect { effect, position, direction, colour, .. } => (
            "effect",
            json!({ "effect": **effect, "position": at(position), "direction": along(direction), "colour": colour }),
        ),
        EventKind::Decal { decal, position, normal, .. } => {
            ("decal", json!({ "decal": **decal, "position": at(position), "normal": along(normal) }))
        }
        EventKind::Animation { clip, event, options, .. } => {
            ("animation", json!({ "clip": **clip, "event": **event, "options": **options }))
        }
        EventKind::Shot { weapon, from, to, .. } => {
            ("shot", json!({ "weapon": **weapon, "from": at(from), "to": at(to) }))
        }
        EventKind::Launched { projectile, weapon, position, velocity, .. } => (
            "launched",
            json!({ "projectile": projectile, "weapon": **weapon, "position": at(position), "velocity": at(velocity) }),
        ),
        EventKind::Blast { position, radius, .. } => {
            ("blast", json!({ "position": at(position), "radius": number(radius / frame.metres_per_unit()) }))
        }
        EventKind::PickedUp { item, class, .. } => {
            ("picked_up", json!({ "item": item.to_number(), "class": **class }))
        }
        EventKind::Resurrected => ("resurrected", Value::Null),
        EventKind::Removed { reason, .. } => ("removed", json!({ "reason": **reason })),
        EventKind::State { to, reason, .. } => ("state", json!({ "to": **to, "reason": **reason })),
        EventKind::Schedule { to, reason, .. } => ("schedule", json!({ "to": **to, "reason": **reason })),
        EventKind::Control { to, reason, .. } => ("control", json!({ "to": to.name(), "reason": **reason })),
        EventKind::OrderEnded { order, outcome, .. } => (
            "order",
            json!({ "order": order.to_number(), "outcome": outcome.name(), "reason": outcome.reason() }),
        ),
        EventKind::Enemy { enemy, reason, .. } => {
            ("enemy", json!({ "enemy": who(enemy), "reason": **reason }))
        }
        EventKind::Sound { sound, position, channel, volume, attenuation, .. } => (
            "sound",
            json!({ "sound": **sound, "position": at(position), "channel": **channel, "volume": number(*volume), "attenuation": number(*attenuation) }),
        ),
        EventKind::LinkBegan { link, from, to, .. } => {
            ("link_began", json!({ "link": link.name(), "from": at(from), "to": at(to) }))
        }
        EventKind::LinkEnded { link, crossed, .. } => {
            ("link_ended", json!({ "link": link.name(), "crossed": crossed }))
        }
        EventKind::Landed { speed, .. } => {
            ("landed", json!({ "speed": number(speed / frame.metres_per_unit()) }))
        }
        EventKind::Stuck { reason, gave_up, .. } => {
            ("stuck", json!({ "reason": **reason, "gave_up": gave_up }))
        }
        EventKind::DoorRequested { door, .. } => ("door_requested", json!({ "door": door.to_number() })),
        EventKind::Door { door, open, .. } => ("door", json!({ "door": door.to_number(), "open": open })),
        EventKind::Scene { scene, stage, actor, reason, .. } => (
            "scene",
            json!({ "entity": scene.to_number(), "stage": stage.name(), "actor": who(actor), "reason": **reason }),
        ),
        EventKind::StandIn { clip, .. } => ("stand_in", json!({ "clip": **clip })),
        EventKind::Sleep { asleep, reason, .. } => ("sleep", json!({ "asleep": asleep, "reason": **reason })),
        EventKind::Object { class, key, position, yaw, present, .. } => (
            "object",
            json!({ "class": **class, "key": key, "position": at(position), "yaw": number(*yaw), "present": present }),
        ),
        EventKind::Output { class, output, value, activator, .. } => (
            "output",
            json!({ "class": **class, "output": **output, "value": **value, "activator": who(activator) }),
        ),
        EventKind::Input { class, input, parameter, activator, .. } => (
            "input",
            json!({ "class": **class, "input": **input, "parameter": **parameter, "activator": who(activator) }),
        ),
        EventKind::Message { message, value, .. } => {
            ("message", json!({ "message": **message, "value": value_of(frame, value) }))
        }
        EventKind::Fault { error: fault, .. } => ("fault", error(fault)),
        _ => ("other", Value::Null),
    }
}

fn value_of(frame: Frame, value: &denizen::Value) -> Value {
    match value {
        denizen::Value::Flag(flag) => json!(flag),
        denizen::Value::Number(number) => json!(number),
        denizen::Value::Text(text) => json!(**text),
        denizen::Value::Point(position) => point(frame, *position),
        denizen::Value::Id(id) => json!(id.to_number()),
        _ => Value::Null,
    }
}
