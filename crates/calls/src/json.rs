//! Values and events as JSON, in the level file's own units and axes.

use denizen_core::internal::{Detail, describe};
use denizen_core::{Event, Frame, Id};
use serde_json::{Value, json};

/// To a thousandth, which hides the rounding of a change of units.
pub fn number(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0 + 0.0
}

pub fn point(frame: Frame, position: [f32; 3]) -> Value {
    json!(frame.to_editor(position).map(number))
}

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub frame: Frame,
    pub tick_rate: u32,
    /// The number by which the reader knows someone.
    pub number_of: &'a dyn Fn(Id) -> Option<u64>,
}

impl Writer<'_> {
    /// What every event begins with.
    pub fn heading(self, tick: u64, sort: &str) -> Value {
        let time = (tick as f64 / f64::from(self.tick_rate) * 1e4).round() / 1e4;
        json!({ "tick": tick, "time": time, "type": sort })
    }

    pub fn event(self, event: &Event) -> Value {
        let mut json = self.heading(event.tick, event.kind.name());
        if let Some(id) = event.id {
            json["id"] = json!((self.number_of)(id));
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
            ("scene", detail) => json["entity"] = self.detail(detail),
            (name, detail) => json[name] = self.detail(detail),
        });
        json
    }

    fn detail(self, detail: Detail<'_>) -> Value {
        let unit = self.frame.metres_per_unit();
        match detail {
            Detail::Flag(flag) => json!(flag),
            Detail::Number(amount) => json!(number(amount)),
            Detail::Length(metres) => json!(number(metres / unit)),
            Detail::Text(text) => json!(text),
            Detail::Point(position) => point(self.frame, position),
            Detail::Direction(way) => point(self.frame, way.map(|part| part * unit)),
            Detail::Angles(angles) => json!(angles),
            Detail::Colour(colour) => json!(colour),
            Detail::Someone(id) => json!(id.and_then(self.number_of)),
            Detail::Id(number) => json!(number),
            Detail::Value(value) => self.value(value),
            Detail::Nothing | Detail::Particles(_) | Detail::Error(_) => Value::Null,
        }
    }

    pub fn value(self, value: &denizen_core::Value) -> Value {
        use denizen_core::Value::*;
        match value {
            Flag(flag) => json!(flag),
            Number(number) => json!(number),
            Text(text) => json!(**text),
            Point(position) => point(self.frame, *position),
            Id(id) => json!((self.number_of)(*id)),
            List(items) => items.iter().map(|item| self.value(item)).collect(),
            Record(fields) => fields.iter().map(|(name, field)| (&**name, self.value(field))).collect(),
            _ => Value::Null,
        }
    }
}
