//! A convex piece of space that planes cut smaller.

use denizen_core::internal::Frame;
use glam::DVec3;

use crate::convex::{Plane, Solid, bounds_of, clip};
use crate::engine::WELD_DISTANCE;

#[derive(Clone)]
pub struct Cell {
    faces: Vec<(Plane, Vec<DVec3>)>,
    frame: Frame,
}

impl Cell {
    pub fn block(low: DVec3, high: DVec3, frame: Frame) -> Self {
        let planes: Vec<Plane> = Plane::around(low, high).collect();
        let face = |plane: &Plane| (*plane, plane.face(planes.iter(), WELD_DISTANCE, frame));
        Self { faces: planes.iter().map(face).collect(), frame }
    }

    pub fn planes(&self) -> impl Iterator<Item = &Plane> {
        self.faces.iter().map(|(plane, _)| plane)
    }

    /// Each appears once for every face that it is on.
    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.faces.iter().flat_map(|(_, outline)| outline).copied()
    }

    pub fn bounds(&self) -> (DVec3, DVec3) {
        bounds_of(self.corners())
    }

    /// How far it reaches behind a plane and in front of it, as the least and greatest heights.
    pub fn span(&self, plane: &Plane) -> (f64, f64) {
        let heights = self.corners().map(|corner| plane.height_of(corner));
        heights.fold((f64::MAX, f64::MIN), |(low, high), height| (low.min(height), high.max(height)))
    }

    /// The parts in front of the plane and behind it. One that only touches is not cut.
    pub fn split(self, plane: &Plane) -> [Option<Self>; 2] {
        match self.span(plane) {
            (low, _) if low > -WELD_DISTANCE => [Some(self), None],
            (_, high) if high < WELD_DISTANCE => [None, Some(self)],
            _ => {
                let cut = plane.face(self.planes(), WELD_DISTANCE, self.frame);
                let reversed = cut.iter().rev().copied().collect();
                [Some(self.clone().behind(plane.flipped(), reversed)), Some(self.behind(*plane, cut))]
            }
        }
    }

    pub fn to_solid(&self) -> Option<Solid> {
        Solid::from_faces(self.faces.iter().map(|(_, outline)| &outline[..]), WELD_DISTANCE)
    }

    fn behind(mut self, plane: Plane, cut: Vec<DVec3>) -> Self {
        for (_, outline) in &mut self.faces {
            clip(outline, &plane, WELD_DISTANCE * 1e-3);
        }
        self.faces.push((plane, cut));
        self.faces.retain(|(_, outline)| outline.len() >= 3);
        self
    }
}
