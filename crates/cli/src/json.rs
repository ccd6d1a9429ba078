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
    let details = details(world.level().frame(), &event.kind);
    let time = (event.tick as f64 / f64::from(world.tick_rate()) * 1e4).round() / 1e4;
    let mut json = json!({ "tick": event.tick, "time": time, "type": event.kind.name() });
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

fn details(frame: Frame, kind: &EventKind) -> Value {
    let (at, who) = (|position: &[f32; 3]| point(frame, *position), |id: &Option<Id>| id.map(Id::to_number));
    let along = |direction: &[f32; 3]| at(&direction.map(|part| part * frame.metres_per_unit()));
    match kind {
        EventKind::Spawned { kind, position, .. } => {
            json!({ "kind": **kind, "position": at(position) })
        }
        EventKind::Damaged { amount, health, by, damage_type, group, push, punch, .. } => {
            json!({ "amount": number(*amount), "health": number(*health), "by": who(by), "damage_type": damage_type.as_deref(), "group": group.name(), "push": at(push), "punch": punch })
        }
        EventKind::Healed { amount, health, by, .. } => {
            json!({ "amount": number(*amount), "health": number(*health), "by": who(by) })
        }
        EventKind::Died { by, gibbed, .. } => json!({ "by": who(by), "gibbed": gibbed }),
        EventKind::Speech { line, seconds, yell, .. } => {
            json!({ "line": **line, "seconds": number(*seconds), "yell": yell })
        }
        EventKind::CastBegan { ability, target, seconds, .. } => {
            json!({ "ability": **ability, "target": target.to_number(), "seconds": number(*seconds) })
        }
        EventKind::CastLanded { ability, target, .. } => {
            json!({ "ability": **ability, "target": target.to_number() })
        }
        EventKind::CastFailed { ability, reason, .. } => {
            json!({ "ability": **ability, "reason": **reason })
        }
        EventKind::AuraBegan { aura, by, seconds, .. } => {
            json!({ "aura": **aura, "by": who(by), "seconds": seconds.map(number) })
        }
        EventKind::AuraEnded { aura, reason, .. } => {
            json!({ "aura": **aura, "reason": **reason })
        }
        EventKind::Dormancy { dormant, .. } => json!({ "dormant": dormant }),
        EventKind::Effect { effect, position, direction, colour, .. } => {
            json!({ "effect": **effect, "position": at(position), "direction": along(direction), "colour": colour })
        }
        EventKind::Decal { decal, position, normal, .. } => {
            json!({ "decal": **decal, "position": at(position), "normal": along(normal) })
        }
        EventKind::Animation { clip, event, options, .. } => {
            json!({ "clip": **clip, "event": **event, "options": **options })
        }
        EventKind::Shot { weapon, from, to, .. } => {
            json!({ "weapon": **weapon, "from": at(from), "to": at(to) })
        }
        EventKind::Launched { projectile, weapon, position, velocity, .. } => {
            json!({ "projectile": projectile, "weapon": **weapon, "position": at(position), "velocity": at(velocity) })
        }
        EventKind::Blast { position, radius, .. } => {
            json!({ "position": at(position), "radius": number(radius / frame.metres_per_unit()) })
        }
        EventKind::PickedUp { item, class, .. } => {
            json!({ "item": item.to_number(), "class": **class })
        }

        EventKind::Removed { reason, .. } => json!({ "reason": **reason }),
        EventKind::State { to, reason, .. } => json!({ "to": **to, "reason": **reason }),
        EventKind::Schedule { to, reason, .. } => json!({ "to": **to, "reason": **reason }),
        EventKind::Control { to, reason, .. } => json!({ "to": to.name(), "reason": **reason }),
        EventKind::OrderEnded { order, outcome, .. } => {
            json!({ "order": order.to_number(), "outcome": outcome.name(), "reason": outcome.reason() })
        }
        EventKind::Enemy { enemy, reason, .. } => {
            json!({ "enemy": who(enemy), "reason": **reason })
        }
        EventKind::Sound { sound, position, channel, volume, attenuation, .. } => {
            json!({ "sound": **sound, "position": at(position), "channel": **channel, "volume": number(*volume), "attenuation": number(*attenuation) })
        }
        EventKind::LinkBegan { link, from, to, .. } => {
            json!({ "link": link.name(), "from": at(from), "to": at(to) })
        }
        EventKind::LinkEnded { link, crossed, .. } => {
            json!({ "link": link.name(), "crossed": crossed })
        }
        EventKind::Landed { speed, .. } => {
            json!({ "speed": number(speed / frame.metres_per_unit()) })
        }
        EventKind::Stuck { reason, gave_up, .. } => {
            json!({ "reason": **reason, "gave_up": gave_up })
        }
        EventKind::DoorRequested { door, .. } => json!({ "door": door.to_number() }),
        EventKind::Door { door, open, .. } => json!({ "door": door.to_number(), "open": open }),
        EventKind::Scene { scene, stage, actor, reason, .. } => {
            json!({ "entity": scene.to_number(), "stage": stage.name(), "actor": who(actor), "reason": **reason })
        }
        EventKind::StandIn { clip, .. } => json!({ "clip": **clip }),
        EventKind::Sleep { asleep, reason, .. } => json!({ "asleep": asleep, "reason": **reason }),
        EventKind::Object { class, key, position, yaw, present, .. } => {
            json!({ "class": **class, "key": key, "position": at(position), "yaw": number(*yaw), "present": present })
        }
        EventKind::Output { class, output, value, activator, .. } => {
            json!({ "class": **class, "output": **output, "value": **value, "activator": who(activator) })
        }
        EventKind::Input { class, input, parameter, activator, .. } => {
            json!({ "class": **class, "input": **input, "parameter": **parameter, "activator": who(activator) })
        }
        EventKind::Message { message, value, .. } => {
            json!({ "message": **message, "value": value_of(frame, value) })
        }
        EventKind::Fault { error: fault, .. } => error(fault),
        _ => Value::Null,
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
