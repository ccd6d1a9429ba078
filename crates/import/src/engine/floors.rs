//! Finds the floors above and below a point, among brushes.

use denizen_core::internal::{Frame, Material, Shape};
use glam::{Vec2, Vec3};

use crate::entity::box_around;

/// A gap lower than this is a crack between brushes, not a place to stand.
const HEADROOM: f32 = 32.0;

pub struct Floors<'a> {
    /// Each with its lowest and highest corners.
    blockers: Vec<(&'a Shape, (Vec3, Vec3))>,
    frame: Frame,
}

/// The open stretch of an upright line that rests on a floor.
#[derive(Clone, Copy)]
pub struct Gap {
    pub floor: f32,
    pub ceiling: f32,
}

impl<'a> Floors<'a> {
    pub fn new(shapes: impl Iterator<Item = &'a Shape>, frame: Frame) -> Self {
        let bounds = |shape: &Shape| box_around(shape.vertices.iter().map(|&at| frame.to_editor(at).into()));
        let blockers = shapes.filter(|shape| shape.material.stops_bodies());
        Self { blockers: blockers.filter_map(|shape| Some((shape, bounds(shape)?))).collect(), frame }
    }

    /// From the lowest up.
    pub fn gaps_at(&self, point: Vec2) -> Vec<Gap> {
        // Off the grid, so that the line never runs down the seam between two brushes.
        let point = point + Vec2::new(0.031, 0.017);
        let mut spans: Vec<(f32, f32, Material)> = self
            .blockers
            .iter()
            .filter(|(_, (low, high))| {
                low.truncate().cmple(point).all() && point.cmple(high.truncate()).all()
            })
            .filter_map(|(shape, _)| self.span(shape, point))
            .collect();
        spans.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut gaps = Vec::new();
        let (mut floor, mut underfoot) = (f32::NEG_INFINITY, Material::Sky);
        for (bottom, top, material) in spans.into_iter().chain([(f32::MAX, f32::MAX, Material::Sky)]) {
            if underfoot != Material::Sky && bottom - floor >= HEADROOM {
                gaps.push(Gap { floor, ceiling: bottom });
            }
            if top > floor {
                (floor, underfoot) = (top, material);
            }
        }
        gaps
    }

    /// Where the upright line through `point` enters and leaves a convex shape.
    fn span(&self, shape: &Shape, point: Vec2) -> Option<(f32, f32, Material)> {
        let crossings = shape.corners().filter_map(|corners| {
            let [a, b, c] = corners.map(|corner| Vec3::from(self.frame.to_editor(corner.into())));
            let area = |from: Vec3, to: Vec3| (from.truncate() - point).perp_dot(to.truncate() - point);
            let areas = Vec3::new(area(b, c), area(c, a), area(a, b));
            let weights = areas / areas.element_sum();
            let inside = weights.is_finite() && weights.min_element() >= 0.0;
            inside.then(|| a * weights.x + b * weights.y + c * weights.z)
        });
        box_around(crossings).map(|(low, high)| (low.z, high.z, shape.material))
    }
}
