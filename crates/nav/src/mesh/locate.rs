//! Finds the place on a mesh that a point in space stands for.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{NavMesh, PolyRef};
use crate::math::{Bounds, WORLD_LIMIT, flat};

/// A point on the mesh, with the polygon that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub poly: PolyRef,
    pub position: Vec3,
}

/// How far from a point its place may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    pub sideways: f32,
    pub up: f32,
    pub down: f32,
}

/// Things are more often above their floor than beside or below it, so distance down counts less.
fn remoteness(from: Vec3, to: Vec3) -> f32 {
    let offset = to - from;
    flat(offset).length_squared() + offset.y * offset.y * if offset.y < 0.0 { 0.1 } else { 1.0 }
}

impl NavMesh {
    /// The reach for a goal or a query's end: a body's width sideways, and a storey or two down.
    pub fn usual_reach(&self) -> Reach {
        let body = self.body();
        Reach { sideways: body.radius * 2.0 + 0.2, up: body.step.max(body.height * 0.5), down: 8.0 }
    }

    /// The nearest place within reach, among the polygons that `accept` allows.
    pub fn locate(&self, point: Vec3, reach: Reach, accept: impl Fn(PolyRef) -> bool) -> Option<Place> {
        let within = Bounds {
            min: point - Vec3::new(reach.sideways, reach.down, reach.sideways),
            max: point + Vec3::new(reach.sideways, reach.up, reach.sideways),
        };
        // Most points are on the floor, and a search of that very spot passes over nearly every polygon.
        let on_floor = self.locate_within(point, Bounds { min: point, max: point }, 0.0, &accept);
        on_floor.or_else(|| self.locate_within(point, within, reach.sideways, &accept))
    }

    fn locate_within(
        &self,
        point: Vec3,
        within: Bounds,
        sideways: f32,
        accept: &impl Fn(PolyRef) -> bool,
    ) -> Option<Place> {
        let mut best: Option<(f32, Place)> = None;
        for number in self.layout.index.overlapping(within) {
            let tile = &self.tiles[number];
            for (index, bounds) in tile.poly_bounds.iter().enumerate() {
                let beats =
                    |candidate: Vec3| best.is_none_or(|(least, _)| remoteness(point, candidate) < least);
                let poly = PolyRef::new(number, index);
                if !bounds.overlaps(&within) || !beats(bounds.closest(point)) || !accept(poly) {
                    continue;
                }
                let position = tile.closest_in(index, flat(point));
                let in_reach = (within.min.y..=within.max.y).contains(&position.y)
                    && flat(position).distance_squared(flat(point)) <= sideways * sideways;
                if in_reach && beats(position) {
                    best = Some((remoteness(point, position), Place { poly, position }));
                    // Nothing can be nearer.
                    if position == point {
                        return Some(Place { poly, position });
                    }
                }
            }
        }
        best.map(|(_, place)| place)
    }

    /// The nearest place at any distance, among the polygons that `accept` allows.
    pub fn locate_anywhere(&self, point: Vec3, accept: impl Fn(PolyRef) -> bool) -> Option<Place> {
        let reaches = std::iter::successors(Some(4.0_f32), |reach| Some(reach * 4.0));
        let within = |reach: f32| Reach { sideways: reach, up: reach, down: reach * 3.2 };
        let mut reaches = reaches.take_while(|&reach| reach < WORLD_LIMIT * 16.0);
        let (reach, found) =
            reaches.find_map(|reach| Some((reach, self.locate(point, within(reach), &accept)?)))?;
        // What was found in a corner of the reach may have a nearer rival just outside it.
        let distance = remoteness(point, found.position).sqrt();
        if distance <= reach { Some(found) } else { self.locate(point, within(distance + 0.01), &accept) }
    }
}
