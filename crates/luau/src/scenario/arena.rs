//! Reads the pieces that a test builds in place of the level.

use denizen_core::{Door, Frame, LevelBuilder, Platform, Shortcut};
use mlua::{Result, Value};

use crate::build::reader::Reader;
use crate::failure::refusal;
use crate::values;

const SORTS: [&str; 6] = ["glass", "water", "ramp", "door", "lift", "ladder"];

/// Its points are in the world's terms.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// Opposite corners of a box, or the foot and the top of a ramp or a ladder.
    ends: [[f32; 3]; 2],
    name: String,
    sort: Sort,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sort {
    Block,
    Glass,
    Water,
    Ramp { width: f32 },
    Door { is_locked: bool },
    Lift { by: [f32; 3] },
    Ladder,
}

impl Piece {
    /// Adds it to a level.
    pub fn add_to(&self, level: LevelBuilder) -> LevelBuilder {
        let (name, [first, second]) = (&self.name, self.ends);
        match self.sort {
            Sort::Block => level.block(first, second),
            Sort::Glass => level.glass(first, second),
            Sort::Water => level.water(first, second),
            Sort::Ramp { width } => level.hull(&wedge(self.ends, width)),
            Sort::Door { is_locked } => {
                let door = Door::sliding(first, second, [0.0, (second[1] - first[1]).abs(), 0.0]);
                level.door(name, if is_locked { door.locked() } else { door })
            }
            Sort::Lift { by } => level.platform(name, Platform::lift(first, second, &[by])),
            Sort::Ladder => level.link(name, Shortcut::ladder(first, second)),
        }
    }
}

/// The corners of a ramp, from the middles of its two ends.
fn wedge([foot, top]: [[f32; 3]; 2], width: f32) -> Vec<[f32; 3]> {
    let (along_x, along_z) = (top[0] - foot[0], top[2] - foot[2]);
    let scale = width * 0.5 / (along_x * along_x + along_z * along_z).sqrt();
    let base = foot[1].min(top[1]);
    let edges = [foot, top, [foot[0], base, foot[2]], [top[0], base, top[2]]];
    let corners =
        |[x, y, z]: [f32; 3]| [scale, -scale].map(|side| [x - along_z * side, y, z + along_x * side]);
    edges.into_iter().flat_map(corners).collect()
}

pub(super) fn read(reader: &Reader<'_>, what: &str, value: &Value, frame: Frame) -> Result<Vec<Piece>> {
    match &values::list(reader.budget(), what, value)?[..] {
        [] => Err(refusal(format!("{what} needs a block to stand on"))),
        pieces => pieces.iter().map(|value| piece(reader, value, frame)).collect(),
    }
}

fn piece(reader: &Reader<'_>, value: &Value, frame: Frame) -> Result<Piece> {
    let ends = |reader: &Reader<'_>, what: &str, value: &Value| {
        Ok(values::pair(reader.budget(), what, value, values::point)?.map(|point| frame.to_world(point)))
    };
    if value.as_table().is_none_or(|table| table.raw_len() > 0) {
        return Ok(Piece {
            ends: ends(reader, "a block of an arena", value)?,
            name: String::new(),
            sort: Sort::Block,
        });
    }
    let every = [&SORTS[..], &["name", "width", "locked", "by"]].concat();
    let keys = reader.record("a piece of an arena", value, &every)?;
    let Some(word) = SORTS.into_iter().find(|sort| keys.has(sort)) else {
        return Err(refusal(format!(
            "a piece of an arena is two corners, or has one of {}",
            SORTS.join(", ")
        )));
    };
    let others: &[&str] = match word {
        "ramp" => &["width"],
        "door" => &["name", "locked"],
        "lift" => &["name", "by"],
        "ladder" => &["name"],
        _ => &[],
    };
    let keys = reader.record(&format!("an arena's {word}"), value, &[&[word], others].concat())?;
    let ends: [[f32; 3]; 2] = keys.need(word, ends)?;
    let sort = match word {
        "glass" => Sort::Glass,
        "water" => Sort::Water,
        "ladder" => Sort::Ladder,
        "door" => Sort::Door { is_locked: keys.flag("locked")? == Some(true) },
        "lift" => Sort::Lift { by: frame.to_world(keys.need_point("by")?) },
        _ if [0, 2].iter().all(|&axis| ends[0][axis] == ends[1][axis]) => {
            return Err(refusal("a ramp's top cannot be straight above its foot; use a ladder"));
        }
        _ => Sort::Ramp { width: keys.need_number("width")? * frame.metres_per_unit() },
    };
    let name = if keys.has("name") { keys.need("name", Reader::text)? } else { String::new() };
    Ok(Piece { ends, name, sort })
}
