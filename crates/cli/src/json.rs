//! NPCs and events as JSON, in the level file's own units and axes.

use denizen::{Error, Event, Frame, Id, Npc, World};
use denizen_calls::json::Writer;
pub use denizen_calls::json::{number, point};
use serde_json::{Value, json};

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
    let (frame, tick_rate) = (world.level().frame(), world.tick_rate());
    Writer { frame, tick_rate, number_of: &|id| Some(id.to_number()) }.event(event)
}
