//! Whether a body is hidden, and whether the way to a place keeps clear of someone.

use denizen_nav::collision::{Blockers, Probe};
use denizen_nav::math::{closest_on_segment, flat};
use denizen_nav::path::Corridor;
use denizen_nav::space::Space;
use glam::Vec3;

use super::navigator::Navigator;

/// Metres to spare round a body that chooses its cover, since it will not stop on the very spot.
const MARGIN: f32 = 0.12;

/// Whether an eye sees neither the middle of a body nor any corner of its outline.
pub(crate) fn is_hidden(
    space: &Space,
    blockers: &mut Blockers,
    eye: Vec3,
    feet: Vec3,
    [radius, height]: [f32; 2],
) -> bool {
    let side = (feet - eye).cross(Vec3::Y).normalize_or_zero() * radius;
    let parts = [
        (0.0, 0.9),
        (1.0, 0.98),
        (-1.0, 0.98),
        (1.0, 0.65),
        (-1.0, 0.65),
        (0.0, 0.65),
        (0.0, 0.2),
        (0.7, 0.7),
        (-0.7, 0.7),
    ];
    // A slit shows whatever is level with the eye.
    let level = (0.0, ((eye.y - feet.y) / height).clamp(0.05, 0.95));
    parts.into_iter().chain([level, (0.0, 0.45)]).all(|(across, up)| {
        let (middle, part) = (feet + Vec3::Y * height * up, feet + side * across + Vec3::Y * height * up);
        // The margin may reach through the very wall that hides it.
        !space.is_clear_past(blockers, eye, part, Probe::Sight)
            || (across != 0.0 && !space.is_clear(middle, part, Probe::Sight))
    })
}

impl Navigator<'_> {
    pub(super) fn is_hidden_past(&self, blockers: &mut Blockers, feet: Vec3, eye: Vec3) -> bool {
        is_hidden(self.space, blockers, eye, feet, [self.size[0] + MARGIN, self.size[1].max(self.eye_height)])
    }

    pub(crate) fn is_hidden(&self, feet: Vec3, eye: Vec3) -> bool {
        self.is_hidden_past(&mut Blockers::default(), feet, eye)
    }

    /// Whether the path between two places stays at least `berth` metres from a point, or has a wall between.
    pub(crate) fn keeps_off(&self, [from, to]: [Vec3; 2], point: Vec3, berth: f32) -> bool {
        let is_clear = |[from, to]: [Vec3; 2]| {
            let nearest = closest_on_segment(flat(from), flat(to), flat(point));
            let share = nearest.distance(flat(from)) / flat(to - from).length().max(1e-3);
            let nearest = from.lerp(to, share);
            nearest.distance(point) >= berth
                || !self.space.is_clear(nearest + Vec3::Y, point + Vec3::Y, Probe::Body)
        };
        if self.afloat.is_some() {
            return is_clear([from, to]);
        }
        let (Some(start), filter) = (self.place(from), self.filter()) else { return false };
        Corridor::with_spare(|corridor| {
            let found =
                corridor.find(&filter, start, to, &mut 0).ok().filter(|found| found.partial.is_none());
            found.is_some_and(|found| {
                let points = corridor.points(filter.mesh, start, found.end);
                points.windows(2).all(|leg| is_clear([leg[0].position, leg[1].position]))
            })
        })
    }

    /// Whether there is a whole path from one place to another.
    pub(crate) fn joins(&self, from: Vec3, to: Vec3) -> bool {
        let Some(start) = self.place(from) else { return false };
        let found = Corridor::with_spare(|corridor| corridor.find(&self.filter(), start, to, &mut 0));
        found.is_ok_and(|found| found.partial.is_none())
    }
}
