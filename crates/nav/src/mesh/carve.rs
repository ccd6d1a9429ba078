//! Cuts the footprints of doors and obstacles out of a tile, exactly and without voxels.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::plan::{BodySize, GateId, Outline, Piece, TilePlan};
use crate::math::{Bounds, convex_hull, edges, flat, lift, signed_area, turn};

/// Corners this close to a cut count as on it, so that no cut leaves a sliver.
const SNAP: f32 = 2e-3;

/// An upright convex prism that a body's centre cannot enter, or only through a gate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cutter {
    outline: Vec<Vec2>,
    /// Floors strictly between these heights are affected.
    heights: [f32; 2],
    gate: Option<GateId>,
}

impl Cutter {
    /// Around the hull of `points`, grown by the body. `None` if there are none.
    pub fn around(points: &[Vec3], body: BodySize, gate: Option<GateId>) -> Option<Self> {
        let bounds = Bounds::around(points.iter().copied());
        // A hair under the radius, so that a gap of exactly the body's width stays open.
        let outline =
            grown(&convex_hull(points.iter().map(|&point| flat(point)).collect()), body.radius * 0.9);
        let heights = [bounds.min.y - body.height + 0.01, bounds.max.y - 0.03];
        (outline.len() >= 3).then_some(Self { outline, heights, gate })
    }

    /// The same, but for the floors from which its top is only a step up.
    pub(crate) fn above_step(self, body: BodySize) -> Self {
        Self { heights: [self.heights[0], self.heights[1] - body.step], ..self }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.outline.iter().flat_map(|&corner| self.heights.map(|y| lift(corner, y))))
    }

    /// Whether a body with its feet at `point` is inside.
    pub fn contains(&self, point: Vec3) -> bool {
        (self.heights[0]..self.heights[1]).contains(&point.y)
            && edges(&self.outline).all(|(from, to)| turn(from, to, flat(point)) > 0.0)
    }

    fn cut(&self, plan: &TilePlan, piece: Piece, pieces: &mut Vec<Piece>) {
        let (inside, outside) = clip(&piece.outline, &self.outline);
        let samples = inside.iter().copied().chain((!inside.is_empty()).then(|| centre(&inside)));
        let heights = samples.map(|point| plan.height_on(piece.floor, point));
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
        if high <= self.heights[0] || low >= self.heights[1] {
            return pieces.push(piece);
        }
        pieces.extend(outside.into_iter().map(|outline| Piece { outline, ..piece.clone() }));
        if let Some(gate) = self.gate {
            let mut gated = Piece { outline: inside, ..piece };
            if !gated.gates.contains(&gate) {
                gated.gates.push(gate);
            }
            pieces.push(gated);
        }
    }
}

/// The plan with each cutter applied in turn.
pub(super) fn carve<'a>(plan: &TilePlan, cutters: impl IntoIterator<Item = &'a Cutter>) -> TilePlan {
    let mut pieces = plan.pieces.clone();
    for cutter in cutters {
        let bounds = cutter.bounds();
        for piece in std::mem::take(&mut pieces) {
            if piece.bounds().overlaps(&bounds) {
                cutter.cut(plan, piece, &mut pieces);
            } else {
                pieces.push(piece);
            }
        }
    }
    plan.with_pieces(pieces)
}

/// Takes the floor within a rectangle, at every height, out of a plan.
pub(crate) fn take_rectangle(plan: &mut TilePlan, low: Vec2, high: Vec2) -> TilePlan {
    let rectangle = [low, low.with_x(high.x), high, high.with_x(low.x)];
    let mut taken = plan.with_pieces(Vec::new());
    for piece in std::mem::take(&mut plan.pieces) {
        let (inside, outside) = clip(&piece.outline, &rectangle);
        if inside.is_empty() {
            plan.pieces.push(piece);
        } else {
            plan.pieces.extend(outside.into_iter().map(|outline| Piece { outline, ..piece.clone() }));
            taken.pieces.push(Piece { outline: inside, ..piece });
        }
    }
    taken.drop_unused_reliefs();
    taken
}

/// The part of a convex outline that is inside another, which may be empty, and the parts that are not.
fn clip(outline: &Outline, by: &[Vec2]) -> (Outline, Vec<Outline>) {
    let mut inside = outline.clone();
    let mut outside = Vec::new();
    for (from, to) in edges(by) {
        let (left, right) = split(&inside, from, to);
        inside = left;
        if !right.is_empty() {
            outside.push(right);
        }
    }
    (inside, outside)
}

fn centre(outline: &[Vec2]) -> Vec2 {
    outline.iter().sum::<Vec2>() / outline.len() as f32
}

/// The parts of a convex outline to the left and right of a line. Either may be empty.
fn split(outline: &Outline, from: Vec2, to: Vec2) -> (Outline, Outline) {
    let along = (to - from).normalize_or_zero();
    let offset = |point: Vec2| Some(along.perp_dot(point - from)).filter(|d| d.abs() > SNAP).unwrap_or(0.0);
    if outline.iter().all(|&corner| offset(corner) >= 0.0) {
        return (outline.clone(), Outline::new());
    }
    if outline.iter().all(|&corner| offset(corner) <= 0.0) {
        return (Outline::new(), outline.clone());
    }
    let (mut left, mut right) = (Outline::new(), Outline::new());
    for (a, b) in edges(outline) {
        let (at_a, at_b) = (offset(a), offset(b));
        if at_a >= 0.0 {
            left.push(a);
        }
        if at_a <= 0.0 {
            right.push(a);
        }
        if at_a * at_b < 0.0 {
            let crossing = a + (b - a) * (at_a / (at_a - at_b));
            left.push(crossing);
            right.push(crossing);
        }
    }
    let solid = |mut part: Outline| {
        part.dedup();
        if part.len() >= 3 && signed_area(&part) > 0.0 { part } else { Outline::new() }
    };
    (solid(left), solid(right))
}

/// A convex outline pushed out by `distance`. Corners sharper than a right angle are squared off.
fn grown(hull: &[Vec2], distance: f32) -> Vec<Vec2> {
    let squares = edges(hull).flat_map(|(from, to)| {
        let along = (to - from).normalize_or(Vec2::X) * distance;
        let out = -along.perp();
        [(from, out - along), (to, out + along)]
    });
    let offsets: Vec<(Vec2, Vec2)> = squares.collect();
    let mut corners = Vec::new();
    for (index, &(corner, before)) in offsets.iter().enumerate().skip(1).step_by(2) {
        let after = offsets[(index + 1) % offsets.len()].1;
        // Each offset is its edge's normal turned by 45 degrees towards the other edge.
        let (out_before, out_after) = ((before - before.perp()) * 0.5, (after + after.perp()) * 0.5);
        let agreement = out_before.dot(out_after) / (distance * distance).max(1e-12);
        if agreement > -0.01 {
            corners.push(corner + (out_before + out_after) / (1.0 + agreement));
        } else {
            corners.extend([corner + before, corner + after]);
        }
    }
    convex_hull(corners)
}
