//! Puts saved bodies back in a space, which may not be the one that they were saved in.

use super::{Agent, Body, Crowd, Footing, Travel};
use crate::math::WORLD_LIMIT;
use crate::mesh::{PolyRef, PortalRef};
use crate::space::Space;

impl Agent {
    /// Whether every polygon and portal that it names is one of its mesh's.
    fn is_sound(&self, space: &Space) -> bool {
        let tile = |number: usize| space.meshes().get(usize::from(self.body.mesh))?.tiles().get(number);
        let has_poly = |poly: PolyRef| tile(poly.tile()).is_some_and(|tile| poly.index() < tile.polys.len());
        let has_portal =
            |portal: &PortalRef| tile(portal.tile()).is_some_and(|tile| portal.index() < tile.portals.len());
        self.footing != Footing::Ground
            || (has_poly(self.poly)
                && self
                    .corridor
                    .portals
                    .iter()
                    .chain(Some(&self.door).filter(|door| **door != PortalRef::NONE))
                    .all(has_portal))
    }
}

impl Crowd {
    /// Whether one that was read back holds nothing out of range, besides what `rehome` mends.
    pub fn is_sound(&self) -> bool {
        self.awake.is_sound(self.agents.len())
            && self.planner.queue.iter().all(|&slot| (slot as usize) < self.agents.len())
            && self.agents.iter().all(|agent| {
                agent.position.abs().max_element() <= WORLD_LIMIT * 2.0
                    && agent.asked_on.is_none_or(|tick| tick <= self.tick)
            })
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
        agent.poly = PolyRef::NONE;
        self.teleport(slot, position, space);
        if is_pinned {
            self.pin(slot, position, false, space);
        } else if is_falling && body.travel == Travel::Walk && !body.host_driven {
            (self.agents[slot].velocity, self.agents[slot].footing) = (velocity, Footing::Air);
        }
    }
}
