//! Places for a flier or a swimmer, which has no use for the floor.

use denizen_nav::collision::Probe;
use denizen_nav::math::{flat, heading, lift};
use glam::Vec3;

use super::navigator::Navigator;
use crate::random::Random;

/// The medium that a body keeps to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Air,
    Water,
}

impl Navigator<'_> {
    /// As far along an offset as a straight flight gets, if that is anywhere.
    fn glide(&self, medium: Medium, feet: Vec3, offset: Vec3) -> Option<Vec3> {
        let middle = feet + Vec3::Y * self.size[1] * 0.5;
        let (direction, length) = offset.normalize_and_length();
        let room = self.size[0].max(self.size[1] * 0.5) * 1.2;
        let wall = self.space.cast(middle, middle + direction * (length + room), Probe::Body);
        let length = wall.map_or(length, |(hit, _)| hit.fraction * (length + room) - room);
        let holds = |length: &f32| {
            self.space.site().is_in_water(middle + direction * *length) == (medium == Medium::Water)
        };
        [length, length * 0.5]
            .into_iter()
            .filter(|&length| length > 0.5)
            .find(holds)
            .map(|length| feet + direction * length)
    }

    /// Places in the open all round it: most at its own height, and some above and below.
    pub(crate) fn places_afloat(
        &self,
        medium: Medium,
        from: Vec3,
        radius: f32,
    ) -> impl Iterator<Item = Vec3> {
        const RINGS: [(f32, f32); 5] = [(0.35, 0.0), (0.7, 0.0), (1.0, 0.0), (0.8, -0.3), (0.8, 0.3)];
        let offsets = RINGS.into_iter().flat_map(move |(out, up)| {
            (0..16).map(move |spoke| lift(heading(spoke as f32 * 22.5) * out, up) * radius)
        });
        offsets.filter_map(move |offset| self.glide(medium, from, offset))
    }

    /// A random place at the height of `centre`.
    pub(crate) fn drift(&self, centre: Vec3, radius: f32, random: &mut Random) -> Option<Vec3> {
        let medium = self.afloat?;
        let mut draw = || lift(heading(random.unit() * 360.0) * radius * random.unit().sqrt(), 0.0);
        (0..8).find_map(|_| self.glide(medium, centre, draw()))
    }

    /// Where a short move in a straight line ends, unless something cuts it short.
    pub(crate) fn step(&self, from: Vec3, offset: Vec3) -> Option<Vec3> {
        if let Some(medium) = self.afloat {
            return self.glide(medium, from, offset);
        }
        let filter = self.filter();
        let walk = filter.mesh.walk_line(self.place(from)?, flat(from + offset), |poly| filter.is_open(poly));
        walk.stopped_by.is_none().then_some(walk.place.position)
    }
}
