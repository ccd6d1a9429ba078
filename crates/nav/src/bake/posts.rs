//! Finds the trunks and pillars among the meshes on a terrain. They are cut out of open ground, with no need of cells.

use std::collections::BTreeMap;

use glam::Vec3;

use super::raster::Fill;
use super::{Part, parts_of};
use crate::HeightMap;
use crate::math::{Bounds, flat};
use crate::mesh::BodySize;
use crate::sets::DisjointSets;
use crate::shape::Shape;

/// In metres. Its top is too small and too high to matter as floor.
const WIDEST: f32 = 2.0;
const LOWEST_TOP: f32 = 4.0;
const MOST_TRIANGLES: usize = 256;

/// A convex solid that rises from the ground to well overhead.
pub(super) struct Post<'a> {
    pub parts: Vec<Part<'a>>,
    pub corners: Vec<Vec3>,
    pub bounds: Bounds,
}

/// The posts among some shapes, and all the other parts of those.
pub(super) fn sort_out<'a>(
    shapes: &'a [Shape],
    map: &HeightMap,
    body: BodySize,
) -> (Vec<Post<'a>>, Vec<Part<'a>>) {
    let (mut posts, mut rest) = (Vec::new(), Vec::new());
    let mut take = |parts: Vec<Part<'a>>| match post_of(parts, map, body) {
        Ok(post) => posts.push(post),
        Err(parts) => rest.extend(parts),
    };
    for shape in shapes {
        let size = shape.bounds().max - shape.bounds().min;
        let parts = parts_of([shape], &[]);
        if parts.len() != shape.triangles.len() || shape.convex || flat(size).max_element() <= WIDEST {
            take(parts);
        } else {
            for group in connected(shape, parts) {
                take(group);
            }
        }
    }
    (posts, rest)
}

/// A file may hold a whole forest as one mesh. `parts` has one for each of its triangles.
fn connected<'a>(shape: &Shape, parts: Vec<Part<'a>>) -> impl Iterator<Item = Vec<Part<'a>>> {
    let mut sets = DisjointSets::new(shape.vertices.len());
    for &[a, b, c] in &shape.triangles {
        sets.join(a as usize, b as usize);
        sets.join(a as usize, c as usize);
    }
    let mut groups: BTreeMap<usize, Vec<Part<'a>>> = BTreeMap::new();
    for (triangle, part) in shape.triangles.iter().zip(parts) {
        groups.entry(sets.root(triangle[0] as usize)).or_default().push(part);
    }
    groups.into_values()
}

fn post_of<'a>(parts: Vec<Part<'a>>, map: &HeightMap, body: BodySize) -> Result<Post<'a>, Vec<Part<'a>>> {
    let bounds = parts.iter().map(Part::bounds).fold(Bounds::EMPTY, Bounds::union);
    let is_solid = parts.first().is_some_and(|part| matches!(part.fill(), Fill::Floor | Fill::Sky));
    let rises =
        |[low, high]: [f32; 2]| bounds.min.y < low + body.height * 0.9 && bounds.max.y >= high + LOWEST_TOP;
    if !is_solid
        || flat(bounds.max - bounds.min).max_element() > WIDEST
        || !map.range_under(bounds).is_some_and(rises)
    {
        return Err(parts);
    }
    let faces: Vec<[Vec3; 3]> = parts.iter().flat_map(Part::triangles).take(MOST_TRIANGLES + 1).collect();
    let mut corners = faces.as_flattened().to_vec();
    corners.sort_unstable_by_key(|corner| corner.to_array().map(f32::to_bits));
    corners.dedup();
    let is_outermost = |&[a, b, c]: &[Vec3; 3]| {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        corners.iter().all(|&corner| normal.dot(corner - a) < 0.05)
    };
    if faces.len() > MOST_TRIANGLES || !faces.iter().all(is_outermost) {
        return Err(parts);
    }
    Ok(Post { parts, corners, bounds })
}
