//! Makes a plan of a navmesh that a host built with its own tools.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::floor::Floor;
use super::plan::{AMPLE, BodySize, GROUND, MeshPlan, Outline, Piece, TilePlan};
use crate::math::{edges, flat, signed_area, turn};
use crate::merge::merge_convex;

/// Tiles of about this many polygons are quick both to search within and to rebuild.
const POLYGONS_PER_TILE: usize = 128;
/// Polygons whose corners are this close to one plane may be merged.
const PLANAR: f32 = 0.005;

/// `triangles` are where the body's centre may go, wound either way. Upright and empty ones are dropped.
pub fn plan_from_polygons(triangles: impl IntoIterator<Item = [Vec3; 3]>, body: BodySize) -> MeshPlan {
    let mut numbers = BTreeMap::new();
    let mut corners = Vec::new();
    let mut faces = Vec::new();
    for [a, b, c] in triangles {
        let area = turn(flat(a), flat(b), flat(c));
        if area == 0.0 {
            continue;
        }
        let face = if area > 0.0 { [a, b, c] } else { [a, c, b] }.map(|corner| {
            *numbers.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
                corners.push(corner);
                corners.len() as u32 - 1
            })
        });
        faces.push(face);
    }
    let points: Vec<Vec2> = corners.iter().map(|&corner| flat(corner)).collect();
    let in_space =
        |polygon: &[u32]| polygon.iter().map(|&corner| corners[corner as usize]).collect::<Vec<_>>();
    let planar = |polygon: &[u32]| {
        let polygon = in_space(polygon);
        let floor = plane_through(&polygon);
        polygon.iter().all(|&corner| (floor.height_at(flat(corner), &[], None) - corner.y).abs() <= PLANAR)
    };
    let mut pieces: Vec<Piece> =
        merge_convex(&points, &faces, planar).iter().map(|polygon| piece_of(&in_space(polygon))).collect();
    let mut tiles = Vec::new();
    divide(&mut pieces, &mut tiles);
    MeshPlan { body, tiles, links: Vec::new(), wall_tiles: Vec::new() }
}

fn plane_through(polygon: &[Vec3]) -> Floor {
    let first = polygon[0];
    if polygon.iter().all(|corner| corner.y == first.y) {
        return Floor::Level(first.y);
    }
    let normal: Vec3 = edges(polygon).map(|(a, b)| (a - first).cross(b - first)).sum();
    let slope = -flat(normal) / normal.y;
    Floor::Ramp {
        anchor: flat(first),
        height: first.y,
        slope: if slope.is_finite() { slope } else { Vec2::ZERO },
    }
}

fn piece_of(polygon: &[Vec3]) -> Piece {
    let outline: Outline = polygon.iter().map(|&corner| flat(corner)).collect();
    debug_assert!(signed_area(&outline) >= -1e-3);
    let heights = polygon
        .iter()
        .fold([f32::MAX, f32::MIN], |[low, high], corner| [low.min(corner.y), high.max(corner.y)]);
    Piece {
        outline,
        floor: plane_through(polygon),
        heights,
        area: GROUND,
        step: 0.0,
        gates: Default::default(),
        room: AMPLE,
    }
}

/// Halves the pieces along their longer axis until each share fits a tile.
fn divide(pieces: &mut [Piece], tiles: &mut Vec<TilePlan>) {
    if pieces.len() <= POLYGONS_PER_TILE {
        if !pieces.is_empty() {
            tiles.push(TilePlan { pieces: pieces.to_vec(), ..TilePlan::default() });
        }
        return;
    }
    let centres = || pieces.iter().map(Piece::centre);
    let extent = centres().fold(Vec2::MIN, Vec2::max) - centres().fold(Vec2::MAX, Vec2::min);
    let axis = usize::from(extent.y > extent.x);
    pieces.sort_by(|a, b| a.centre()[axis].total_cmp(&b.centre()[axis]));
    let (first, second) = pieces.split_at_mut(pieces.len() / 2);
    divide(first, tiles);
    divide(second, tiles);
}
