//! Bodies that something else places, such as a scripted scene.

use glam::Vec3;

use super::{Agent, Crowd, Footing, Travel};
use crate::collision::Probe;
use crate::mesh::{PolyRef, Reach};
use crate::space::Space;

/// How far below a body that is let go the mesh is looked for, in metres.
const DEEPEST_DROP: f32 = 50.0;

impl Crowd {
    /// Holds a body at a point, on the mesh or off it. Nothing pushes it, and it does not fall.
    /// With `glides` it is drawn moving there from where it was.
    pub fn pin(&mut self, slot: usize, position: Vec3, glides: bool, space: &Space) {
        let Agent { position: before, anchor, .. } = self.agents[slot];
        let last_on_floor = if self.agents[slot].is_pinned() { anchor } else { before };
        self.stop(slot);
        self.teleport(slot, position, space);
        let agent = &mut self.agents[slot];
        let is_on_floor =
            agent.footing == Footing::Ground && agent.position.distance(position) <= agent.body.radius;
        if !is_on_floor {
            (agent.poly, agent.anchor) = (PolyRef::NONE, last_on_floor);
        }
        (agent.position, agent.previous, agent.footing) =
            (position, if glides { before } else { position }, Footing::Held);
    }

    /// It drops to the floor from where it is. One that was carried into a wall goes back to where it left the mesh.
    pub fn unpin(&mut self, slot: usize, space: &Space) {
        let agent = &self.agents[slot];
        if !agent.is_pinned() {
            return;
        }
        let (body, waist) = (agent.body, Vec3::Y * agent.body.height * 0.5);
        let reach = Reach { sideways: body.radius * 1.5, up: waist.y, down: DEEPEST_DROP };
        let is_walled_in = body.travel == Travel::Walk
            && !space.is_clear(agent.anchor + waist, agent.position + waist, Probe::Body)
            && space.meshes()[usize::from(body.mesh)].locate(agent.position, reach, |_| true).is_none();
        self.teleport(slot, if is_walled_in { agent.anchor } else { agent.position }, space);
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
