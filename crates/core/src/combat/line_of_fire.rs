//! The line that a shot takes. Choosing it, finding a place for it and firing it all ask here.

use denizen_nav::collision::Probe;
use glam::Vec3;

use super::hindrance::{Hindrance, Miss};
use super::lob::Lob;
use super::openings::Combatant;
use super::reach::blocked;
use super::weapon::{Delivery, Weapon};
use crate::cylinder::Cylinder;
use crate::value::Id;

/// Metres by which a shot must clear a friend, besides this share of its spread.
const BERTH: f32 = 0.1;
const SPREAD_COUNTED: f32 = 0.7;
/// No friend may be within this share of a burst's radius of where it is aimed.
const BURST_COUNTED: f32 = 0.6;

/// Where a shot starts.
#[derive(Clone, Copy)]
pub(crate) struct Muzzle {
    pub tip: Vec3,
    /// They stand in for a tip that pokes through a wall.
    pub eyes: Vec3,
}

impl Combatant<'_> {
    /// The ends of a shot at a body. With no weapon it is a plain line from the muzzle.
    pub fn line_of_fire(
        &self,
        weapon: Option<&Weapon>,
        muzzle: Muzzle,
        target: Cylinder,
    ) -> Result<[Vec3; 2], Hindrance> {
        let (space, Muzzle { tip, eyes }) = (self.world.space, muzzle);
        let from = if tip == eyes || space.is_clear(eyes, tip, Probe::Body) { tip } else { eyes };
        let delivery = weapon.map(|weapon| &weapon.delivery);
        let burst = weapon.map_or(0.0, |weapon| weapon.radius);
        if burst > 0.0
            && let Some(id) = self.friend_near([target.feet + Vec3::Y * 0.5; 2], |_| burst * BURST_COUNTED)
        {
            return Err(Hindrance::Friend { id });
        }
        // Someone behind a low wall shows only their head, and someone behind a lintel only their legs.
        let shares = match delivery {
            Some(Delivery::Grenade { .. }) => {
                // One who is jumping will come down.
                let (above, below) = (target.feet + Vec3::Y * 0.1, target.feet - Vec3::Y * 2.0);
                let floor =
                    space.cast(above, below, Probe::Body).map(|(hit, _)| above.lerp(below, hit.fraction));
                let floor = floor.unwrap_or(target.feet);
                return Lob::clear(space, from, floor).map(|_| [from, floor]).ok_or(Hindrance::NoArc);
            }
            // Its last shot strayed into something that the line only just clears.
            Some(Delivery::Hitscan { .. }) if self.engagement.last_miss == Some(Miss::Blocked) => {
                [0.9, 0.7, 0.4]
            }
            Some(Delivery::Hitscan { .. }) => [0.7, 0.9, 0.4],
            _ => [0.9, 0.65, 0.4],
        };
        let lines = shares.map(|share| [from, target.feet + Vec3::Y * target.height * share]);
        let clear = lines.into_iter().find(|&[from, to]| space.is_clear(from, to, Probe::Body));
        let line = clear.ok_or_else(|| blocked(space, lines[0]))?;
        let spread = weapon.map_or(0.0, |weapon| weapon.spread.to_radians() * SPREAD_COUNTED);
        let short_of_target = [from, line[1].move_towards(from, target.radius)];
        self.friend_near(short_of_target, |distance| BERTH + (distance * spread).min(1.0))
            .map_or(Ok(line), |id| Err(Hindrance::Friend { id }))
    }

    /// A point that a shot can get to, over or beside a body that is behind cover, or else on that cover.
    pub fn covering_point(&self, target: Cylinder) -> Option<Vec3> {
        /// The furthest in metres from the body that a shot may stop.
        const NEAR: f32 = 2.5;
        let (from, chest) = (self.me.eyes(), target.feet + Vec3::Y * target.height * 0.7);
        let side = (chest - from).cross(Vec3::Y).normalize_or_zero();
        let points = [
            chest,
            chest + Vec3::Y * 0.6,
            chest + side,
            chest - side,
            chest + side * 2.0,
            chest - side * 2.0,
        ];
        let reached = points.map(|to| {
            self.world.space.cast(from, to, Probe::Body).map_or(to, |(hit, _)| from.lerp(to, hit.fraction))
        });
        let clear = reached
            .into_iter()
            .zip(points)
            .filter(|(reached, aimed)| reached == aimed)
            .map(|(reached, _)| reached);
        clear.chain([reached[0]]).find(|&to| {
            to.distance(chest) <= NEAR
                && to.distance(from) > NEAR
                && self.friend_near([from, to], |distance| 0.3 + (distance * 0.04).min(1.0)).is_none()
        })
    }

    /// The first friend along a line. `berth` gives the room that it must leave, this far from its start.
    fn friend_near(&self, [from, to]: [Vec3; 2], berth: impl Fn(f32) -> f32) -> Option<Id> {
        let (world, phases, mut first) = (self.world, self.me.phases, None::<(u32, Id)>);
        world.crowd.bodies_along([from, to], berth(from.distance(to)), |slot| {
            let (being, body) = (&world.roster.beings()[slot], Cylinder::of(&world.agents[slot]));
            // One who stands at its shoulder, or behind, is not in the way.
            let is_ahead = from == to || (body.feet - from).with_y(0.0).dot(to - from) > 0.0;
            if is_ahead
                && being.id != self.me.id
                && being.is_alive()
                && being.phases & phases != 0
                && let Some(entry) = body.grown(berth(body.feet.distance(from))).entry(from, to)
                && self.enemy != Some(being.id)
                && self.is_on_side(being.id)
            {
                let found = (entry.to_bits(), being.id);
                first = Some(first.map_or(found, |first| first.min(found)));
            }
        });
        first.map(|(_, id)| id)
    }
}
