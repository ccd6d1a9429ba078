//! Finding low cover: a place where a body is hidden while it crouches, and sees its target while it stands.

use denizen_nav::collision::Probe;
use denizen_nav::crowd::Travel;
use denizen_nav::math::{flat, heading, lift};
use glam::Vec3;
use smallvec::SmallVec;

use super::Me;
use crate::movement::Navigator;
use crate::roster::{CROUCHED, Located};

/// Rays that it casts round itself at knee height. A grid of places would cost twenty times as much in the open.
const RAYS: usize = 24;
/// Metres past the face of what a ray met, at which to try for the far side of that.
const DEPTHS: [f32; 3] = [0.2, 0.9, 1.6];
/// In metres: the least from its target, and from where a mate is or is going.
const BERTH: f32 = 3.0;
const ELBOW_ROOM: f32 = 1.2;

impl<'a> Me<'a> {
    pub(crate) fn navigator_crouched(&self) -> Navigator<'a> {
        let (body, usual) = (self.body(), self.navigator_for_places());
        let share = if body.is_crouched() { 1.0 } else { CROUCHED };
        Navigator {
            size: [body.radius(), body.height() * share],
            eye_height: body.eye_height() * share,
            ..usual
        }
    }

    /// The nearest within a radius.
    pub(crate) fn low_cover(&self, target: Located, radius: f32) -> Option<Vec3> {
        let (body, space, here) = (self.body(), self.world.space, self.agent().position());
        if body.agent.body().travel != Travel::Walk {
            return None;
        }
        let low = self.navigator_crouched();
        let [height, eye_height] = [low.size[1], low.eye_height].map(|length| length / CROUCHED);
        let watcher = target.id.and_then(|id| self.other(id)).map_or(eye_height, |other| other.eye_height());
        let eye = target.position + Vec3::Y * watcher;
        let is_low_cover = |feet: Vec3| {
            // A step that its own body overlaps hides nothing.
            let front = feet + lift(flat(eye - feet).normalize_or_zero() * body.radius(), 0.0);
            !space.is_clear(eye, front + Vec3::Y * low.size[1], Probe::Sight)
                && space.is_clear(feet + Vec3::Y * eye_height, eye, Probe::Body)
                && low.is_hidden(feet, eye)
        };
        if is_low_cover(here) {
            return Some(here);
        }
        let knee = here + Vec3::Y * height * CROUCHED * 0.6;
        let mut faces: SmallVec<[Vec3; RAYS]> = (0..RAYS)
            .filter_map(|ray| {
                let far = knee + lift(heading(ray as f32 * 360.0 / RAYS as f32) * radius, 0.0);
                let (hit, _) = space.cast(knee, far, Probe::Sight).filter(|(hit, _)| hit.normal.y < 0.5)?;
                let face = knee.lerp(far, hit.fraction).with_y(here.y);
                let (over, across) = (face + Vec3::Y * eye_height, hit.normal * 0.1);
                space.is_clear(over + across, over - across, Probe::Sight).then_some(face)
            })
            .collect();
        faces.sort_by_key(|face| face.distance_squared(here).to_bits());
        let places = faces.into_iter().flat_map(|face| {
            let away = lift(flat(face - eye).normalize_or_zero(), 0.0);
            DEPTHS.map(|depth| face + away * (body.radius() + depth) + Vec3::Y * 0.3)
        });
        let is_taken = |place: Vec3| {
            let mut mates = self.squad_mates().take(8).filter_map(|id| self.world.living(id));
            mates.any(|mate| {
                mate.goal().map_or(mate.position(), |goal| goal.point).distance(place) < ELBOW_ROOM
            })
        };
        // It is for fighting from, so it must not be out of range.
        let furthest = here.distance(target.position);
        let is_in_range = |place: Vec3| {
            target.id != self.enemy()
                || place.distance(target.position) <= furthest
                || self.could_attack_from(place)
        };
        let open = places.filter_map(|place| Some(low.place(place)?.position)).filter(|&place| {
            place.distance(target.position) >= BERTH
                && !is_taken(place)
                && is_low_cover(place)
                && is_in_range(place)
        });
        let berth = BERTH.min(here.distance(target.position) - 0.3);
        open.take(3).find(|&place| low.keeps_off([here, place], target.position, berth))
    }
}
