//! Reads the table of `spot "tag" { ... }`.

use std::rc::Rc;

use denizen_core::internal::SpotInternals;
use denizen_core::{Frame, Spot};
use mlua::{ExternalResult, Result, Value};

use super::piece::Form;
use super::reader::Reader;
use crate::values;

const KEYS: &[&str] = &[
    "at", "facing", "name", "tags", "slots", "ring", "entry", "action", "exit", "seconds", "rest", "owner",
    "enabled",
];

/// Its position is still in the level file's frame, which a VM does not know.
pub struct SpotDraft {
    spot: Spot,
    position: [f32; 3],
}

impl SpotDraft {
    pub fn finish(&self, frame: Frame) -> Spot {
        self.spot.clone().at(frame.to_world(self.position))
    }
}

pub fn spot(reader: &Reader<'_>, tag: &str, table: &Value) -> Result<Form> {
    Ok(Form::Spot(Rc::new(draft(reader, tag, table)?)))
}

pub fn draft(reader: &Reader<'_>, tag: &str, table: &Value) -> Result<SpotDraft> {
    let keys = reader.record("a spot", table, KEYS)?;
    let spot = keys.fold(Spot::new(tag), |spot, reader, key, what, value| {
        let (number, text) = (|| values::number(what, value), || reader.text(what, value));
        let spot = match key {
            "facing" => spot.facing(number()?),
            "name" => spot.named(&text()?),
            "tags" => {
                values::names(reader.budget(), what, value)?.iter().fold(spot, |spot, tag| spot.tag(tag))
            }
            "slots" => spot.slots(values::count(what, value)?),
            "ring" => spot.ring(number()?),
            "entry" => spot.entry(&text()?),
            "action" => spot.action(&text()?),
            "exit" => spot.exit(&text()?),
            "seconds" if value.is_table() => {
                let [least, most] = values::pair(reader.budget(), what, value, values::number)?;
                spot.lasting(least, most)
            }
            "seconds" => spot.lasting(number()?, number()?),
            "rest" => spot.rest(number()?),
            "owner" => spot.owner(&text()?),
            "enabled" => spot.enabled(values::flag(what, value)?),
            _ => spot,
        };
        spot.check().map(|()| spot).into_lua_err()
    })?;
    Ok(SpotDraft { spot, position: keys.need_point("at")? })
}
