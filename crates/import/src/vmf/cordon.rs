//! Cordons: boxes outside which the compiler leaves everything out.

use denizen_core::Result;
use denizen_core::internal::Frame;
use glam::DVec3;

use super::blocks::{Block, coordinates};
use super::document::Piece;
use crate::convex::{Plane, Solid, bounds_of, meet};
use crate::engine::{self, WELD_DISTANCE};
use crate::report::Report;
use crate::{malformed, too_many};

/// Each brush is tried against every box.
const MAX_BOXES: usize = 256;

/// What is kept of the walls that Hammer builds round a cordon, which reach to the edge of the map.
const WALL: f64 = 16.0;

pub struct Cordon {
    boxes: Vec<(DVec3, DVec3)>,
    line: u32,
}

impl Cordon {
    /// `None` unless one is switched on. Older files have one box, and newer ones lists of them.
    pub fn of(root: &Block) -> Result<Option<Self>> {
        let is_on = |block: &&Block| block.get("active") == Some("1");
        let listed = root.all("cordons").filter(is_on).flat_map(|list| list.all("cordon")).filter(is_on);
        let blocks: Vec<&Block> =
            root.all("cordon").filter(is_on).chain(listed.flat_map(|cordon| cordon.all("box"))).collect();
        let Some(line) = blocks.first().map(|block| block.line) else { return Ok(None) };
        if blocks.len() > MAX_BOXES {
            return Err(too_many(MAX_BOXES, "cordon boxes").at_line(line));
        }
        Ok(Some(Self { boxes: blocks.into_iter().map(box_of).collect::<Result<_>>()?, line }))
    }

    /// The part of a world brush that is worth keeping, if that is less than all of it.
    pub fn trim(&self, whole: &Solid, mut planes: Vec<Plane>, frame: Frame) -> Option<Solid> {
        let (low, high) = bounds_of(self.boxes.iter().flat_map(|&(low, high)| [low - WALL, high + WALL]));
        if whole.vertices.iter().all(|&corner| meet((corner, corner), (low, high))) {
            return None;
        }
        planes.extend(Plane::around(low, high));
        Solid::from_planes(&planes, WELD_DISTANCE, frame).ok()
    }

    pub fn apply(&self, pieces: &mut Vec<Piece>, report: &Report) {
        let touches = |bounds| self.boxes.iter().any(|&cordon| meet(bounds, cordon));
        let before = pieces.len();
        pieces.retain_mut(|piece| {
            if engine::is_world(&piece.keys.class()) {
                piece.brushes.retain(|brush| touches(brush.solid.bounds()));
                true
            } else if piece.brushes.is_empty() {
                piece.vector("origin").is_none_or(|origin| touches((origin, origin)))
            } else {
                piece.brushes.iter().any(|brush| touches(brush.solid.bounds()))
            }
        });
        let dropped = before - pieces.len();
        report.note(
            Some(self.line),
            format!("a cordon is on, so what lies outside it is left out (entities: {dropped})"),
        );
    }
}

fn box_of(block: &Block) -> Result<(DVec3, DVec3)> {
    let corner = |key| <[f64; 3]>::try_from(coordinates(block.get(key)?)?).ok().map(DVec3::from);
    match (corner("mins"), corner("maxs")) {
        (Some(first), Some(second)) => Ok((first.min(second), first.max(second))),
        _ => Err(malformed("a cordon needs three numbers in each of `mins` and `maxs`").at_line(block.line)),
    }
}
