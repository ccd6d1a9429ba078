//! Passages that bodies have plugged, which a walker plans round.
//!
//! The mesh knows nothing of bodies. So one who is held up by a body that will not move remembers the portals
//! that it fills for a while, and asks for a path that does without them.

use super::agent::{Agent, Notice};
use super::manners;
use super::neighbours::{Mobility, Nearest, Presence};
use super::tick::Tick;
use crate::math::flat;
use crate::mesh::{NavMesh, Place, Portal};
use crate::path::{Corridor, Filter, Found, Limits, Plug};

/// Seconds for which a plug is remembered, and how many are at once.
const MEMORY: f32 = 20.0;
const MOST_PLUGS: usize = 6;
/// How many portals ahead a plugged one is looked for.
const SIGHT: usize = 8;
/// Metres of clear space within which a body can be what holds it up.
const WITHIN: f32 = 1.0;
/// A body fills a portal whose ends are within this many times the distance at which they would touch.
const FILLED: f32 = 1.2;
/// A way round may be this many metres long, besides three times the straight line.
const LONGEST_DETOUR: f32 = 60.0;

impl Agent {
    /// Asks for another path, if a body that will not make way fills the passage ahead.
    /// With `has_waited`, one that only seems to leave room counts too.
    pub(super) fn plan_round_bodies(
        &mut self,
        me: &Presence,
        nearest: &Nearest<'_>,
        has_waited: bool,
        tick: &mut Tick<'_>,
    ) {
        let mesh = &tick.space.meshes()[usize::from(self.body.mesh)];
        let start = Place { poly: self.poly, position: self.position };
        let me = &Presence { goal: flat(self.goal.point), ..*me };
        let is_plug = |other: &&Presence| {
            let (offset, apart) = (other.position - me.position, me.radius + other.radius);
            let stays =
                other.is_held || (other.mobility == Mobility::Standing && manners::shares_goal(me, other));
            let has_room = |side: f32| {
                let middle = mesh.slide(start, other.position, |_| true).place;
                let beside = other.position + me.heading.perp() * side * apart;
                flat(mesh.slide(middle, beside, |_| true).place.position).distance(other.position)
                    > apart * 0.95
            };
            let fills = |portal: &Portal| {
                [portal.left, portal.right].iter().all(|end| end.distance(other.position) < apart * FILLED)
            };
            stays
                && offset.length() < apart + WITHIN
                && offset.dot(me.heading) > 0.0
                && ((has_waited && other.is_held)
                    || self.portals_walked(mesh).any(fills)
                    || !(has_room(1.0) || has_room(-1.0)))
        };
        let Some(body) = nearest.iter().find(is_plug) else { return };
        let Some(plug) = self.plug_at(mesh, body, tick) else { return };
        self.plugs.retain(|known| known.until > tick.number);
        if self.plugs.len() < MOST_PLUGS && self.plugs.iter().all(|known| known.at.distance(plug.at) > 0.05) {
            self.plugs.push(plug);
            tick.tell(Notice::WantsPath);
        }
    }

    fn portals_walked<'a>(&'a self, mesh: &'a NavMesh) -> impl Iterator<Item = &'a Portal> {
        let ahead = self.corridor.portals.iter().rev().take(SIGHT).map(|&portal| mesh.portal(portal));
        ahead.take_while(|portal| portal.link().is_none())
    }

    /// The narrow portal of its path that is nearest to a body. A wide one may be needed for the way round.
    fn plug_at(&self, mesh: &NavMesh, other: &Presence, tick: &Tick<'_>) -> Option<Plug> {
        let (body, reach) = (other.position, (self.body.radius + other.radius) * FILLED);
        let narrow = self.portals_walked(mesh).filter(|portal| portal.width < reach * 2.5);
        let portal = narrow.min_by_key(|portal| portal.middle().distance(body).to_bits())?;
        Some(Plug {
            at: mesh.place_in(portal.from, portal.middle()).position,
            body,
            reach,
            until: tick.number + (MEMORY / tick.seconds) as u64,
            is_only_way: false,
        })
    }

    /// A flier or a swimmer that is stuck has met something that its rays passed through, such as a grating.
    pub(super) fn learn_of_snag(&mut self, tick: &mut Tick<'_>) {
        if self.plugs.is_empty() {
            let until = tick.number + (MEMORY / tick.seconds) as u64;
            self.plugs.push(Plug {
                at: self.position,
                body: flat(self.position),
                reach: 0.0,
                until,
                is_only_way: true,
            });
            tick.tell(Notice::WantsPath);
        }
    }

    pub(super) fn knows_of_plugs(&self) -> bool {
        self.plugs.iter().any(|plug| !plug.is_only_way)
    }

    /// A whole path that goes through none of the plugs that it knows of.
    pub(super) fn way_round(
        &self,
        filter: Filter<'_>,
        start: Place,
        corridor: &mut Corridor,
        work: &mut usize,
    ) -> Option<Found> {
        let longest = self.position.distance(self.goal.point) * 3.0 + LONGEST_DETOUR;
        let limits = Limits {
            partial: false,
            max_distance: longest.min(self.limits.max_distance),
            ..(*self.limits).clone()
        };
        corridor.find(&filter.without(&self.plugs, &limits), start, self.goal.point, work).ok()
    }
}
