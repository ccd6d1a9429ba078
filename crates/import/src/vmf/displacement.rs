//! Displacements: four-sided faces cut into a grid whose points are moved.

use denizen_core::Result;
use denizen_core::internal::Material;
use glam::DVec3;

use super::blocks::{Block, coordinates};
use super::document::Reader;
use crate::convex::{Plane, Solid};
use crate::engine::{Brush, Contents};
use crate::report::excerpt;
use crate::{malformed, outside_world};

const NO_HULL_COLLISION: u32 = 4;
const NO_RAY_COLLISION: u32 = 8;

/// Corners closer than this are one, in map units.
const SAME_CORNER: f64 = 0.1;

/// `outline` is the face before it is displaced, anticlockwise as seen from outside.
pub fn build(info: &Block, plane: &Plane, outline: Vec<DVec3>, reader: &Reader) -> Result<Option<Brush>> {
    let flags = info.get("flags").and_then(|flags| flags.parse::<u32>().ok()).unwrap_or(0);
    if flags & NO_HULL_COLLISION != 0 {
        return Ok(None);
    }
    let side = match info.get("power") {
        Some(power @ ("1" | "2" | "3" | "4")) => (1 << (power.as_bytes()[0] - b'0')) + 1,
        other => {
            let message = format!(
                "a displacement's `power` is \"{}\": expected 2, 3 or 4",
                excerpt(other.unwrap_or_default())
            );
            return Err(malformed(message).at_line(info.line));
        }
    };
    let start = DVec3::from_slice(&numbers(info, "startposition", 3)?);
    let Some([first, along_rows, opposite, along_columns]) = corners_from(start, outline) else {
        reader.warn(
            info.line,
            "this displacement is not on a face with four corners, and is left out".to_owned(),
        );
        return Ok(None);
    };

    let lift = plane.normal * numbers(info, "elevation", 1)?[0];
    let share = |index: usize| index as f64 / (side - 1) as f64;
    let mut vertices = Vec::with_capacity(side * side);
    for row in 0..side {
        let read = |name, count| match info.all(name).next() {
            Some(rows) => numbers(rows, &format!("row{row}"), count),
            None => Ok(vec![0.0; count]),
        };
        let (normals, distances, offsets) =
            (read("normals", side * 3)?, read("distances", side)?, read("offsets", side * 3)?);
        let (from, to) = (first.lerp(along_rows, share(row)), along_columns.lerp(opposite, share(row)));
        vertices.extend((0..side).map(|column| {
            let [normal, offset] =
                [&normals, &offsets].map(|numbers| DVec3::from_slice(&numbers[column * 3..]));
            from.lerp(to, share(column)) + lift + offset + normal * distances[column]
        }));
    }
    let solid = Solid::surface(vertices, triangles(side as u32));
    if !solid.is_in_world(reader.frame) {
        return Err(outside_world("this displacement").at_line(info.line));
    }
    let material = if flags & NO_RAY_COLLISION == 0 { Material::Solid } else { Material::Clip };
    Ok(Some(Brush { solid, contents: Contents::Of(material) }))
}

/// All zero if the key is not there, since Hammer leaves out what is flat.
fn numbers(block: &Block, key: &str, count: usize) -> Result<Vec<f64>> {
    let Some(pair) = block.pair(key) else { return Ok(vec![0.0; count]) };
    coordinates(pair.value).filter(|numbers| numbers.len() == count).ok_or_else(|| {
        let wanted = if count == 1 { "a number".to_owned() } else { format!("{count} numbers") };
        malformed(format!("a displacement's `{key}` is \"{}\": expected {wanted}", excerpt(pair.value)))
            .at_line(pair.line)
    })
}

/// Clockwise, from the one nearest to `start`.
fn corners_from(start: DVec3, mut outline: Vec<DVec3>) -> Option<[DVec3; 4]> {
    outline.dedup_by(|a, b| a.distance(*b) < SAME_CORNER);
    if outline.len() > 4 && outline[0].distance(outline[outline.len() - 1]) < SAME_CORNER {
        outline.pop();
    }
    let mut corners: [DVec3; 4] = outline.try_into().ok()?;
    corners.reverse();
    let nearest =
        (0..4).min_by(|&a, &b| corners[a].distance(start).total_cmp(&corners[b].distance(start)))?;
    corners.rotate_left(nearest);
    Some(corners)
}

/// The diagonals alternate, as the engine's do.
fn triangles(side: u32) -> Vec<[u32; 3]> {
    let squares = (0..side - 1).flat_map(|row| (0..side - 1).map(move |column| row * side + column));
    squares
        .flat_map(|first| {
            let [a, b, c, d] = [first, first + 1, first + side + 1, first + side];
            if first % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
        })
        .collect()
}
