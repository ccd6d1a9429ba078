//! Bodies that something else places, such as a scripted scene.

use glam::Vec3;

use super::{Agent, Crowd, Footing, Travel};
use crate::mesh::PolyRef;
use crate::space::Space;

impl Crowd {
    /// Holds a body at a point, on the mesh or off it. Nothing pushes it, and it does not fall.
    /// With `glides` it is drawn moving there from where it was.
    pub fn pin(&mut self, slot: usize, position: Vec3, glides: bool, space: &Space) {
        let before = self.agents[slot].position;
        self.stop(slot);
        self.teleport(slot, position, space);
        let agent = &mut self.agents[slot];
        let is_on_floor =
            agent.footing == Footing::Ground && agent.position.distance(position) <= agent.body.radius;
        agent.poly = if is_on_floor { agent.poly } else { PolyRef::NONE };
        (agent.position, agent.previous, agent.footing) =
            (position, if glides { before } else { position }, Footing::Held);
    }

    /// It drops to the floor from where it is.
    pub fn unpin(&mut self, slot: usize, space: &Space) {
        if self.agents[slot].is_pinned() {
            self.teleport(slot, self.agents[slot].position, space);
        }
    }
}

impl Agent {
    pub fn is_pinned(&self) -> bool {
        self.footing == Footing::Held && self.body.travel != Travel::Fixed
    }

    pub fn is_on_mesh(&self) -> bool {
        self.footing == Footing::Ground || (self.is_pinned() && self.poly != PolyRef::NONE)
    }
}
