//! Fills a region's rings with convex polygons.

use glam::{IVec2, Vec2};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::outline::Ring;
use crate::math::edges;
use crate::merge::merge_convex;
use crate::mesh::Outline;

/// The polygons, in cells.
pub fn fill(rings: &[Ring]) -> Vec<Outline> {
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let mut handles = Vec::new();
    for ring in rings {
        let inserted =
            ring.iter().filter_map(|corner| mesh.insert(Point2::new(corner.x.into(), corner.y.into())).ok());
        handles.push(inserted.collect::<Vec<_>>());
    }
    for (from, to) in handles.iter().flat_map(|ring| edges(ring)).filter(|(from, to)| from != to) {
        mesh.try_add_constraint(from, to);
    }
    let points: Vec<Vec2> = mesh
        .vertices()
        .map(|vertex| Vec2::new(vertex.position().x as f32, vertex.position().y as f32))
        .collect();
    let triangles: Vec<[u32; 3]> = mesh
        .inner_faces()
        .map(|face| face.vertices().map(|vertex| vertex.fix().index() as u32))
        .filter(|corners| {
            winding(rings, corners.iter().map(|&corner| points[corner as usize].as_ivec2()).sum()) > 0
        })
        .collect();
    let polygons = merge_convex(&points, &triangles, |_| true);
    polygons.iter().map(|polygon| polygon.iter().map(|&corner| points[corner as usize]).collect()).collect()
}

/// How many times the rings go round a point, which is given in thirds of a cell.
fn winding(rings: &[Ring], point: IVec2) -> i32 {
    let crossing = |(from, to): (IVec2, IVec2)| {
        let (from, to) = ((from * 3 - point).as_i64vec2(), (to * 3 - point).as_i64vec2());
        match (from.y <= 0, to.y <= 0) {
            (true, false) => i32::from(from.perp_dot(to) > 0),
            (false, true) => -i32::from(from.perp_dot(to) < 0),
            _ => 0,
        }
    };
    rings.iter().flat_map(|ring| edges(ring)).map(crossing).sum()
}
