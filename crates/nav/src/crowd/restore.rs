//! Puts saved bodies back in a space, which may not be the one that they were saved in.

use super::agent::Corner;
use super::{Agent, Body, Crowd, Footing, Status, Travel};
use crate::mesh::{PolyRef, PortalRef};
use crate::space::Space;

impl Agent {
    /// Whether every polygon and portal that it names is one of its mesh's.
    fn is_sound(&self, space: &Space) -> bool {
        let tile = |number: usize| space.meshes().get(usize::from(self.body.mesh))?.tiles().get(number);
        let has_poly = |poly: PolyRef| tile(poly.tile()).is_some_and(|tile| poly.index() < tile.polys.len());
        let has_portal =
            |portal: &PortalRef| tile(portal.tile()).is_some_and(|tile| portal.index() < tile.portals.len());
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
        agent.poly = PolyRef::NONE;
        self.teleport(slot, position, space);
        if is_pinned {
            self.pin(slot, position, false, space);
        } else if is_falling && body.travel == Travel::Walk && !body.host_driven {
            (self.agents[slot].velocity, self.agents[slot].footing) = (velocity, Footing::Air);
        }
    }
}
