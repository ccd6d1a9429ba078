//! Rays and spheres against the level and everything that moves in it.

use glam::Vec3;

use super::{Pose, Solid, Space};
use crate::collision::{Blockers, Hit, Probe};
use crate::math::Bounds;
use crate::mesh::GateId;

impl Space {
    fn solids_in(&self, within: Bounds) -> impl Iterator<Item = (GateId, &Solid, Pose)> {
        let near = self.bounds.iter().enumerate().filter(move |(_, bounds)| bounds.overlaps(&within));
        near.filter_map(|(index, _)| {
            let fixture = &self.fixtures[index];
            Some((GateId(index as u32), fixture.solid.as_deref()?, fixture.pose()))
        })
    }

    #[inline]
    pub fn is_clear(&self, from: Vec3, to: Vec3, probe: Probe) -> bool {
        self.site.collision.is_clear(from, to, probe) && self.is_past_fixtures(from, to, probe)
    }

    #[inline]
    fn is_past_fixtures(&self, from: Vec3, to: Vec3, probe: Probe) -> bool {
        self.fixtures.is_empty() || self.fixture_between(from, to, probe).is_none()
    }

    /// Whether one point can be seen from another, though either lies on a floor or a wall.
    pub fn is_in_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.is_clear_between(from, to, Probe::Sight)
    }

    /// As `is_clear`, but the surfaces that the two ends lie on do not count.
    pub fn is_clear_between(&self, from: Vec3, to: Vec3, probe: Probe) -> bool {
        let margin = (to - from).clamp_length_max(0.02) * 0.5;
        let is_clear = |raised: Vec3| self.is_clear(from + margin + raised, to - margin + raised, probe);
        // A line that runs along the floor touches it all the way.
        is_clear(Vec3::ZERO) || is_clear(Vec3::Y * 0.005)
    }

    /// The platform that one with their feet at a point stands on or jumps over, and the height of its deck there.
    pub fn deck_under(&self, feet: Vec3) -> Option<(GateId, f32)> {
        let (top, bottom) = (feet + Vec3::Y * 0.5, feet - Vec3::Y * 1.5);
        self.solids_in(Bounds::around([top, bottom])).find(|(gate, ..)| self.ridden_on(*gate).is_some())?;
        let (hit, gate) = self.cast(top, bottom, Probe::Body)?;
        Some((self.ridden_on(gate?)?, top.lerp(bottom, hit.fraction).y))
    }

    /// As `is_clear`, and quicker for one who keeps looking at the same walls.
    #[inline]
    pub fn is_clear_past(&self, blockers: &mut Blockers, from: Vec3, to: Vec3, probe: Probe) -> bool {
        self.site.collision.is_clear_past(blockers, from, to, probe) && self.is_past_fixtures(from, to, probe)
    }

    /// If so, every line within the box is clear.
    pub fn is_empty_in(&self, within: Bounds) -> bool {
        self.site.collision.is_empty_in(within) && self.solids_in(within).next().is_none()
    }

    /// Any door, platform or obstacle in the way.
    pub fn fixture_between(&self, from: Vec3, to: Vec3, probe: Probe) -> Option<GateId> {
        let mut solids = self.solids_in(Bounds::around([from, to]));
        solids.find(|(_, solid, pose)| solid.cast(*pose, from, to, probe).is_some()).map(|(gate, ..)| gate)
    }

    /// The first surface on the way, and the fixture that it belongs to, if any.
    pub fn cast(&self, from: Vec3, to: Vec3, probe: Probe) -> Option<(Hit, Option<GateId>)> {
        let fixed = self.site.collision.cast(from, to, probe).map(|hit| (hit, None));
        let solids = self.solids_in(Bounds::around([from, to]));
        let moving =
            solids.filter_map(|(gate, solid, pose)| Some((solid.cast(pose, from, to, probe)?, Some(gate))));
        fixed.into_iter().chain(moving).min_by(|a, b| a.0.fraction.total_cmp(&b.0.fraction))
    }

    /// The closest point of any surface within `radius`.
    pub fn closest(&self, centre: Vec3, radius: f32) -> Option<Vec3> {
        let solids = self.solids_in(Bounds::around([centre]).grown(Vec3::splat(radius)));
        let moving = solids.filter_map(|(_, solid, pose)| solid.closest(pose, centre, radius));
        let all = self.site.collision.closest(centre, radius).into_iter().chain(moving);
        all.min_by_key(|point| point.distance_squared(centre).to_bits())
    }

    /// Moves a sphere, sliding along what it meets. Its centre never passes through a surface.
    pub fn sweep(&self, mut centre: Vec3, radius: f32, motion: Vec3) -> Vec3 {
        const MOST_STRIDES: usize = 64;
        if self.is_empty_in(Bounds::around([centre, centre + motion]).grown(Vec3::splat(radius))) {
            return centre + motion;
        }
        let count = ((motion.length() / (radius * 0.5).max(0.02)) as usize).min(MOST_STRIDES) + 1;
        for _ in 0..count {
            let mut next = centre + motion / count as f32;
            for _ in 0..3 {
                let Some(surface) = self.closest(next, radius * 0.999) else { break };
                next = surface
                    + (next - surface).normalize_or((centre - surface).normalize_or(Vec3::Y)) * radius;
            }
            // Between two surfaces the pushes cancel, and a gap that is too tight must still stop it.
            let room = |point: Vec3| {
                self.closest(point, radius * 0.8).map_or(radius, |surface| surface.distance(point))
            };
            let after = room(next);
            if (after < radius && after < room(centre)) || !self.is_clear(centre, next, Probe::Body) {
                break;
            }
            centre = next;
        }
        centre
    }

    /// For a sphere that a door, a platform or an obstacle has swallowed, the nearest place outside that.
    pub(crate) fn way_out(&self, centre: Vec3, radius: f32) -> Option<Vec3> {
        let is_around = |(_, solid, pose): &(GateId, &Solid, Pose)| {
            solid
                .cast(*pose, centre, centre + Vec3::Y * 1e3, Probe::Body)
                .is_some_and(|hit| hit.normal.y > 0.0)
        };
        let Bounds { min, max } = self
            .bounds_of(self.solids_in(Bounds::around([centre])).find(is_around)?.0)
            .grown(Vec3::splat(radius));
        let exits = [
            centre.with_x(min.x),
            centre.with_x(max.x),
            centre.with_y(min.y),
            centre.with_y(max.y),
            centre.with_z(min.z),
            centre.with_z(max.z),
        ];
        let open = exits.into_iter().filter(|&exit| {
            self.site.collision.is_clear(centre, exit.move_towards(centre, -radius * 0.5), Probe::Body)
        });
        open.min_by_key(|exit| exit.distance_squared(centre).to_bits())
    }

    /// Whether a sphere fits along a line, by rays down its middle and four sides.
    pub fn is_roomy(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let (first, second) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
        let offsets = [Vec3::ZERO, first, second, -first, -second].map(|offset| offset * radius * 0.9);
        offsets.iter().all(|&offset| self.is_clear(from + offset, to + offset, Probe::Body))
    }
}
