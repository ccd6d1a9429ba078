//! Random starts and goals.

use denizen_nav::math::{edges, turn};
use denizen_nav::mesh::{NavMesh, Place, PolyRef};
use glam::Vec2;

use crate::random::Random;

pub type Trip = [Place; 2];

/// Draws places evenly from the largest stretch of floor that is joined by walking.
pub struct Sampler<'a> {
    mesh: &'a NavMesh,
    /// Each with the area up to and including it.
    triangles: Vec<(f32, PolyRef, [Vec2; 3])>,
    random: Random,
}

impl<'a> Sampler<'a> {
    pub fn new(mesh: &'a NavMesh) -> Self {
        let mut unseen: std::collections::BTreeSet<PolyRef> = mesh.polys().collect();
        let mut largest = (0.0, Vec::new());
        while let Some(first) = unseen.pop_first() {
            let (mut pending, mut triangles, mut area) = (vec![first], Vec::new(), 0.0);
            while let Some(poly) = pending.pop() {
                let outline = &mesh.piece(poly).outline;
                for (from, to) in edges(outline).skip(1).take(outline.len() - 2) {
                    area += turn(outline[0], from, to) * 0.5;
                    triangles.push((area, poly, [outline[0], from, to]));
                }
                pending
                    .extend(mesh.sides(poly).iter().map(|side| side.beyond).filter(|to| unseen.remove(to)));
            }
            if area > largest.0 {
                largest = (area, triangles);
            }
        }
        Self { mesh, triangles: largest.1, random: Random(2) }
    }

    /// Of the floor that it draws from.
    pub fn area(&self) -> f32 {
        self.triangles.last().map_or(0.0, |last| last.0)
    }

    fn place(&mut self) -> Option<Place> {
        let area = self.random.between(0.0, self.area());
        let &(_, poly, [a, b, c]) = self.triangles.get(self.triangles.partition_point(|it| it.0 < area))?;
        let (out, across) = (self.random.between(0.0, 1.0).sqrt(), self.random.between(0.0, 1.0));
        Some(self.mesh.place_in(poly, a.lerp(b.lerp(c, across), out)))
    }

    /// Trips whose ends are at most `within` apart in a straight line.
    pub fn trips(&mut self, count: usize, within: f32) -> Vec<Trip> {
        let trips = std::iter::from_fn(|| Some([self.place()?, self.place()?]));
        trips.filter(|[from, to]| from.position.distance(to.position) <= within).take(count).collect()
    }
}
