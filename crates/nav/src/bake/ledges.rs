//! Finds where a body could drop, climb, vault or jump from the edge of a mesh.

use glam::{Vec2, Vec3};

use crate::collision::{Collision, Probe};
use crate::math::{flat, lift};
use crate::mesh::{BodySize, Link, LinkKind, NavMesh, Place, PolyRef, Reach};
use crate::shape::Material;
use crate::workers::Workers;

/// The highest drop or climb, and the longest jump, that a query can ask for, in metres.
pub const HIGHEST_LEDGE: f32 = 16.0;
pub const LONGEST_JUMP: f32 = 5.0;
/// The highest barrier that is vaulted, in metres.
const HIGHEST_VAULT: f32 = 3.0;
/// Metres between links along an edge.
const SPACING: f32 = 2.5;

pub fn ledge_links(mesh: &NavMesh, polys: &[PolyRef], collision: &Collision, workers: &Workers) -> Vec<Link> {
    let finder = LedgeFinder { mesh, collision, body: mesh.body() };
    workers.map(polys, |&poly| finder.links_from(poly)).concat()
}

struct LedgeFinder<'a> {
    mesh: &'a NavMesh,
    collision: &'a Collision,
    body: BodySize,
}

impl LedgeFinder<'_> {
    fn links_from(&self, poly: PolyRef) -> Vec<Link> {
        let mut links: Vec<Link> = Vec::new();
        for side in self.mesh.sides(poly).iter().filter(|side| side.beyond == PolyRef::NONE) {
            let length = side.from.distance(side.to);
            let outward = (side.from - side.to).perp() / length;
            let count = if length < self.body.radius * 0.2 { 0 } else { (length / SPACING) as usize + 1 };
            for index in 0..count {
                let point = side.from.lerp(side.to, (index as f32 + 0.5) / count as f32);
                let from = self.mesh.place_in(poly, point).position;
                let Some(depth) = self.depth_beyond(from, outward) else {
                    if let Some(link) = self.vault(from, outward) {
                        links.extend(link.with_return(true));
                    }
                    continue;
                };
                let found = [
                    (LinkKind::Drop, self.drop(from, outward, depth)),
                    (LinkKind::Jump, self.jump(from, outward)),
                ];
                for (kind, to) in found.into_iter().filter_map(|(kind, place)| Some((kind, place?.position)))
                {
                    links.extend(Link { kind, from, to, switch: None, passable: true }.with_return(true));
                }
            }
        }
        links
    }

    /// Far enough out from the mesh's edge for the whole body to be past the ledge.
    fn brink(&self, from: Vec3, outward: Vec2) -> Vec3 {
        from + lift(outward, 0.0) * self.body.radius * 2.5
    }

    /// How far the floor falls away, if the edge is a ledge and not a wall.
    fn depth_beyond(&self, from: Vec3, outward: Vec2) -> Option<f32> {
        let brink = self.brink(from, outward);
        self.passes(from, brink).then(|| self.depth_at(brink)).filter(|&depth| depth > self.body.step)
    }

    fn depth_at(&self, point: Vec3) -> f32 {
        let (top, length) = (point + Vec3::Y * self.body.step, HIGHEST_LEDGE + self.body.step);
        let hit = self.collision.cast(top, top - Vec3::Y * length, Probe::Body);
        hit.map_or(f32::INFINITY, |hit| hit.fraction * length - self.body.step)
    }

    fn drop(&self, from: Vec3, outward: Vec2, depth: f32) -> Option<Place> {
        let reach = Reach { sideways: self.body.radius * 1.5, up: self.body.step, down: self.body.step };
        let beneath = Some(self.brink(from, outward) - Vec3::Y * depth).filter(|_| depth.is_finite())?;
        let place = self.mesh.locate(beneath, reach, |_| true)?;
        let above = place.position.with_y(from.y);
        let falls_freely = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].iter().all(|&offset| {
            let offset = lift(offset * self.body.radius * 0.6, self.body.step + 0.02);
            self.collision.is_clear(above + offset, place.position + offset, Probe::Body)
        });
        (from.y - place.position.y > self.body.step && falls_freely && self.passes(from, above))
            .then_some(place)
    }

    /// Over a fence, a railing or a sill: whatever has no room on top for a climb to end on.
    fn vault(&self, from: Vec3, outward: Vec2) -> Option<Link> {
        const STRIDE: f32 = 0.25;
        let (radius, out) = (self.body.radius, lift(outward, 0.0));
        let face_at = |height: f32| {
            let start = from + Vec3::Y * height;
            self.collision
                .cast(start, start + out * radius * 2.0, Probe::Body)
                .map(|hit| hit.fraction * radius * 2.0)
        };
        let heights = (0..).map(|index| self.body.step + 0.02 + STRIDE * index as f32);
        let clear = heights
            .take_while(|&height| height < HIGHEST_VAULT + STRIDE)
            .find(|&height| face_at(height).is_none())?;
        let above = from + out * (face_at((clear - STRIDE).max(self.body.step))? + 0.01) + Vec3::Y * clear;
        let top = self
            .collision
            .cast(above, above - Vec3::Y * (STRIDE + 0.03), Probe::Body)
            .filter(|hit| hit.material != Material::Sky)?;
        let raised = from.with_y(above.y - top.fraction * (STRIDE + 0.03));
        let beyond = |origin: Vec3| {
            self.drop(origin, outward, self.depth_beyond(origin, outward)?)
                .filter(|_| self.passes(raised, origin))
        };
        let to =
            [0.5, 1.25, 2.0].into_iter().find_map(|radii| beyond(raised + out * radius * radii))?.position;
        let has_headroom = self.collision.is_clear(
            from + Vec3::Y * self.body.step,
            raised + Vec3::Y * self.body.height * 0.95,
            Probe::Body,
        );
        has_headroom.then_some(Link {
            kind: LinkKind::Vault((raised.y * 1000.0) as i32),
            from,
            to,
            switch: None,
            passable: true,
        })
    }

    fn jump(&self, from: Vec3, outward: Vec2) -> Option<Place> {
        const STRIDE: f32 = 0.25;
        let reach = Reach { sideways: STRIDE, up: self.body.step, down: self.body.step };
        let distances = (0..).map(|index| self.body.radius * 2.0 + STRIDE * index as f32);
        let mut distances = distances.take_while(|&distance| distance < LONGEST_JUMP);
        let place = distances
            .find_map(|distance| self.mesh.locate(from + lift(outward * distance, 0.0), reach, |_| true))?;
        let to = place.position;
        let apex = (from + to) * 0.5 + Vec3::Y * Link::jump_height(from.distance(to));
        let spans_a_gap = self.depth_at((from + to) * 0.5) > self.body.step;
        (spans_a_gap && self.passes(from, apex) && self.passes(apex, to)).then_some(place)
    }

    /// Whether the body fits along a line of its feet, by rays at its knees, waist, head and sides.
    fn passes(&self, from: Vec3, to: Vec3) -> bool {
        let across = flat(to - from).normalize_or_zero().perp() * self.body.radius * 0.7;
        let (knee, head) = (self.body.step + 0.02, self.body.height * 0.95);
        let rays = [
            (0.0, knee),
            (0.0, head),
            (0.0, (knee + head) * 0.5),
            (1.0, knee),
            (-1.0, knee),
            (1.0, head),
            (-1.0, head),
        ];
        // Level rays would slip above and below a thin shelf.
        let stands = |point: Vec3| {
            self.collision.is_clear(point + Vec3::Y * knee, point + Vec3::Y * head, Probe::Body)
        };
        let strides = (from.distance(to) / self.body.radius.max(0.1)) as usize + 1;
        rays.iter().all(|&(side, height)| {
            let offset = lift(across * side, height);
            self.collision.is_clear(from + offset, to + offset, Probe::Body)
        }) && (1..=strides).all(|stride| stands(from.lerp(to, stride as f32 / strides as f32)))
    }
}
