//! A zone's events and task requests, as JSON.

use std::collections::BTreeSet;
use std::sync::Arc;

use denizen::{Frame, Id, Request, Result, Value};
use denizen_calls::json::Writer;
use denizen_core::internal::{EVENTS, did_you_mean};
use serde_json::json;

use super::values::write_handle;
use crate::ids::ZoneId;
use crate::zone::Chapter;

/// The sort that a host's task starts and stops by.
pub const TASK: &str = "task";
/// The fields that clients can pass back as handles.
pub const HANDLES: [&str; 2] = ["spot", "item"];
/// In bytes. What is left goes in the next message.
const ENOUGH: usize = 512 << 10;

pub fn check_sort(sort: &str) -> Result<()> {
    let known = || EVENTS.iter().map(|event| event.0).chain([TASK]);
    if known().any(|name| name == sort) { Ok(()) } else { Err(did_you_mean("event", sort, known())) }
}

/// Writes those of the wanted sorts from a number on, with commas between. Returns the number that comes next.
pub fn write_events(
    chapters: &[Arc<Chapter>],
    mut next: u64,
    sorts: Option<&BTreeSet<String>>,
    (zone, frame, tick_rate): (ZoneId, Frame, u32),
    json: &mut String,
) -> u64 {
    let wants = |sort: &str| sorts.is_none_or(|sorts| sorts.contains(sort));
    for chapter in chapters {
        let number_of = |local: Id| {
            chapter
                .names
                .binary_search_by_key(&local, |known| known.0)
                .ok()
                .map(|index| chapter.names[index].1.0)
        };
        let writer = Writer { frame, tick_rate, number_of: &number_of };
        next = next.max(chapter.first);
        while next < chapter.end() {
            if json.len() >= ENOUGH {
                return next;
            }
            let index = (next - chapter.first) as usize;
            let written = match chapter.events.get(index) {
                Some(event) => wants(event.kind.name()).then(|| writer.event(event)),
                None => wants(TASK)
                    .then(|| task(&chapter.requests[index - chapter.events.len()], chapter.tick, writer)),
            };
            if let Some(mut event) = written {
                for key in HANDLES {
                    if let Some(number) = event[key].as_u64() {
                        event[key] = write_handle(zone, number);
                    }
                }
                if !json.is_empty() {
                    json.push(',');
                }
                json.push_str(&event.to_string());
            }
            next += 1;
        }
    }
    next
}

fn task(request: &Request, tick: u64, writer: Writer<'_>) -> serde_json::Value {
    let mut json = writer.heading(tick, TASK);
    json["id"] = json!((writer.number_of)(request.npc));
    json["serial"] = json!(request.id.serial());
    json["task"] = json!(*request.task);
    json["arguments"] =
        writer.value(&Value::record(request.arguments.iter().map(|(name, value)| (&**name, value.clone()))));
    json["stop"] = json!(request.stop.map(|reason| reason.name()));
    json
}
