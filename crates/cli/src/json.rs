//! NPCs and events as JSON, in the level file's own units and axes.

use denizen::{Error, Event, Frame, Id, Npc, World};
use denizen_core::internal::{Detail, describe};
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
    let frame = world.level().frame();
    let time = (event.tick as f64 / f64::from(world.tick_rate()) * 1e4).round() / 1e4;
    let mut json = json!({ "tick": event.tick, "time": time, "type": event.kind.name() });
    if let Some(id) = event.id {
        json["id"] = json!(id.to_number());
    }
    if event.id.is_some() || event.name.is_some() {
        json["name"] = json!(event.name.as_deref().unwrap_or_default());
    }
    describe(&event.kind, |name, detail| match (name, detail) {
        (_, Detail::Error(fault)) => {
            json["error"] = json!(fault.message());
            json["file"] = json!(fault.file());
            json["line"] = json!(fault.line());
        }
        ("particles", _) => {}
        ("scene", detail) => json["entity"] = detail_of(frame, detail),
        (name, detail) => json[name] = detail_of(frame, detail),
    });
    json
}

fn detail_of(frame: Frame, detail: Detail<'_>) -> Value {
    match detail {
        Detail::Flag(flag) => json!(flag),
        Detail::Number(amount) => json!(number(amount)),
        Detail::Length(metres) => json!(number(metres / frame.metres_per_unit())),
        Detail::Text(text) => json!(text),
        Detail::Point(position) => point(frame, position),
        Detail::Direction(way) => point(frame, way.map(|part| part * frame.metres_per_unit())),
        Detail::Angles(angles) => json!(angles),
        Detail::Colour(colour) => json!(colour),
        Detail::Someone(id) => json!(id.map(Id::to_number)),
        Detail::Id(number) => json!(number),
        Detail::Value(value) => value_of(frame, value),
        Detail::Nothing | Detail::Particles(_) | Detail::Error(_) => Value::Null,
    }
}

fn value_of(frame: Frame, value: &denizen::Value) -> Value {
    match value {
        denizen::Value::Flag(flag) => json!(flag),
        denizen::Value::Number(number) => json!(number),
        denizen::Value::Text(text) => json!(**text),
        denizen::Value::Point(position) => point(frame, *position),
        denizen::Value::Id(id) => json!(id.to_number()),
        denizen::Value::List(items) => items.iter().map(|item| value_of(frame, item)).collect(),
        denizen::Value::Record(fields) => {
            fields.iter().map(|(name, field)| (&**name, value_of(frame, field))).collect()
        }
        _ => Value::Null,
    }
}
