//! Merges triangles into fewer, larger convex polygons.

use std::collections::BTreeMap;

use glam::Vec2;
use smallvec::SmallVec;

use crate::math::{edges, turn};

/// More corners would mean fewer polygons, but more sides to test on each move.
const MOST_CORNERS: usize = 6;

pub type Polygon = SmallVec<[u32; MOST_CORNERS]>;

/// Removes shared edges, longest first, wherever the result is strictly convex and `allowed`.
pub fn merge_convex(
    points: &[Vec2],
    triangles: &[[u32; 3]],
    allowed: impl Fn(&[u32]) -> bool,
) -> Vec<Polygon> {
    let mut polygons: Vec<Polygon> = triangles.iter().map(|triangle| Polygon::from_slice(triangle)).collect();
    let mut owners: BTreeMap<(u32, u32), usize> = BTreeMap::new();
    for (index, polygon) in polygons.iter().enumerate() {
        owners.extend(edges(polygon).map(|edge| (edge, index)));
    }
    let at = |corner: u32| points[corner as usize];
    let mut shared: Vec<(u32, u32)> =
        owners.keys().copied().filter(|&(a, b)| a < b && owners.contains_key(&(b, a))).collect();
    let length = |&(a, b): &(u32, u32)| at(a).distance_squared(at(b));
    shared.sort_by(|first, second| length(second).total_cmp(&length(first)));
    for (a, b) in shared {
        let (first, second) = (owners[&(a, b)], owners[&(b, a)]);
        if first == second || polygons[first].len() + polygons[second].len() - 2 > MOST_CORNERS {
            continue;
        }
        let (Some(mut joined), Some(rest)) =
            (without_edge(&polygons[first], a, b), without_edge(&polygons[second], b, a))
        else {
            continue;
        };
        joined.extend(rest);
        let count = joined.len();
        let bends =
            |i: usize| turn(at(joined[i]), at(joined[(i + 1) % count]), at(joined[(i + 2) % count])) > 0.0;
        if (0..count).all(bends) && allowed(&joined) {
            owners.extend(edges(&joined).map(|edge| (edge, first)));
            polygons[first] = joined;
            polygons[second].clear();
        }
    }
    polygons.retain(|polygon| !polygon.is_empty());
    polygons
}

/// The polygon's corners from `to` round to the one before `from`, if it has that edge.
fn without_edge(polygon: &Polygon, from: u32, to: u32) -> Option<Polygon> {
    let start = edges(polygon).position(|edge| edge == (from, to))? + 1;
    Some(polygon.iter().cycle().skip(start).take(polygon.len() - 1).copied().collect())
}
