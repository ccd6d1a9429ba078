//! Puts saved bodies back in a space, which may not be the one that they were saved in.

use glam::Vec3;

use super::agent::Corner;
use super::{Agent, Body, Crowd, Footing, Status, Travel};
use crate::RateChange;
use crate::collision::Probe;
use crate::mesh::{LinkKind, PolyRef, PortalRef, Reach};
use crate::space::Space;

/// How far up or down a floor is taken to have moved, in metres.
const STOREYS: f32 = 12.0;
/// A step aside is preferred to a climb of the same length, since that may end on a crate.
const CLIMB_WEIGHT: f32 = 1.5;

impl Agent {
    /// The place on its mesh that is nearest to a point, which may be inside a solid or under the level.
    pub fn nearest_floor(&self, point: Vec3, space: &Space) -> Option<Vec3> {
        let filter = space.filter(self.body.mesh.into(), &self.limits);
        let is_open = |poly: PolyRef| filter.can_stand_on(poly);
        let (sideways, step) = (self.body.radius * 1.5, self.step_in(space));
        let reaches = [
            Reach { sideways, up: STOREYS, down: 0.0 },
            Reach { sideways, up: 0.0, down: STOREYS },
            Reach { sideways: STOREYS, up: step, down: step },
        ];
        let near = reaches.into_iter().filter_map(|reach| filter.mesh.locate(point, reach, is_open));
        let distance = |place: Vec3| ((place - point) * Vec3::new(1.0, CLIMB_WEIGHT, 1.0)).length();
        let nearest = near.min_by_key(|place| distance(place.position).to_bits());
        nearest.or_else(|| filter.mesh.locate_anywhere(point, is_open)).map(|place| place.position)
    }

    /// Where its feet would be on top of the solid that its middle is inside, if it is inside one.
    pub fn surface_above(&self, space: &Space) -> Option<Vec3> {
        let (from, to) = (self.centre(), self.centre() + Vec3::Y * STOREYS / 3.0);
        let (hit, _) = space.cast(from, to, Probe::Body).filter(|(hit, _)| hit.normal.y > 0.0)?;
        Some(from.lerp(to, hit.fraction))
    }

    /// Whether there is nothing at all for it to land on.
    pub fn is_over_the_void(&self, space: &Space) -> bool {
        let feet = self.position + Vec3::Y * 0.1;
        space.is_clear(feet, feet - Vec3::Y * 1e4, Probe::Body)
    }

    /// Whether every polygon and portal that it names is one of its mesh's.
    fn is_sound(&self, space: &Space) -> bool {
        let tile = |number: usize| space.meshes().get(usize::from(self.body.mesh))?.summaries.get(number);
        let has_poly = |poly: PolyRef| tile(poly.tile()).is_some_and(|tile| poly.index() < tile.polys.into());
        let has_portal =
            |portal: &PortalRef| tile(portal.tile()).is_some_and(|tile| portal.index() < tile.portals.into());
        // The far end of a link may be rebuilt while a body crosses, which then loses its path and needs no polygon.
        let has_path =
            matches!(self.status, Status::Moving | Status::Queued) || !self.corridor.portals.is_empty();
        let needs_poly =
            self.footing == Footing::Ground || (matches!(self.footing, Footing::Crossing(_)) && has_path);
        let needs_door = self.door != PortalRef::NONE && self.corner_is != Corner::Stale;
        (!needs_poly || has_poly(self.poly))
            && (!needs_door || has_portal(&self.door))
            && self.corridor.portals.iter().all(has_portal)
    }
}

impl Crowd {
    pub fn change_rate(&mut self, change: RateChange) {
        self.tick = change.tick(self.tick);
        self.planner.change_rate(change);
        for agent in &mut self.agents {
            change.convert(&mut agent.asked_on);
            change.convert(agent.plugs.iter_mut().map(|plug| &mut plug.until));
        }
    }

    /// Gives a slot the body that it is now to have. Unless `keeps_mesh`, it finds its feet and its path afresh.
    pub fn rehome(&mut self, slot: usize, body: Body, keeps_mesh: bool, space: &Space) {
        let agent = &mut self.agents[slot];
        let (is_same, is_pinned) = (
            agent.body.travel == body.travel && agent.body.host_driven == body.host_driven,
            agent.is_pinned(),
        );
        agent.body = body;
        self.places.displace(slot);
        if keeps_mesh && is_same && agent.is_sound(space) {
            return;
        }
        let (position, velocity, is_falling) =
            (agent.position, agent.velocity, agent.footing == Footing::Air);
        // A crossing goes by places, and so outlasts its link. A lift's number may have changed.
        let crossing = match agent.footing {
            Footing::Crossing(crossing)
                if is_same && !matches!(crossing.kind, Some(LinkKind::Lift { .. })) =>
            {
                let reach = Reach { sideways: body.radius, up: 0.1, down: 0.1 };
                space.meshes()[usize::from(body.mesh)]
                    .locate(crossing.to, reach, |_| true)
                    .map(|end| (crossing, end))
            }
            _ => None,
        };
        agent.poly = PolyRef::NONE;
        self.teleport(slot, position, space);
        if let Some((crossing, end)) = crossing {
            let agent = &mut self.agents[slot];
            agent.position = position;
            agent.poly = end.poly;
            agent.footing = Footing::Crossing(crossing);
        } else if is_pinned {
            self.pin(slot, position, false, space);
        } else if is_falling && body.travel == Travel::Walk && !body.host_driven {
            (self.agents[slot].velocity, self.agents[slot].footing) = (velocity, Footing::Air);
        }
    }
}
