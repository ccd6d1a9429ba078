//! Bodies that something else places, such as a scripted scene.

use glam::Vec3;

use super::{Agent, Crowd, Footing, Travel};
use crate::collision::Probe;
use crate::mesh::{PolyRef, Reach};
use crate::space::Space;

/// How far below a body that is let go the mesh is looked for, in metres.
const DEEPEST_DROP: f32 = 50.0;

/// How a clip carries a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// It follows steps and slopes, and keeps its width from walls.
    OnFloor,
    /// The same, but only what is as high as its head is a wall.
    OverSills,
    /// Only its middle is stopped.
    Climbing,
}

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

    /// Where a body ends that is carried a short way towards a point, sliding along what it meets.
    /// Also says whether it met anything that never moves.
    pub fn stride_to(&self, point: Vec3, manner: Stride, space: &Space) -> (Vec3, bool) {
        let keeps_to_floor = manner != Stride::Climbing && self.body.travel == Travel::Walk;
        let (step, waist) = (self.step_in(space), self.body.height * 0.5);
        let (heights, margin) = match manner {
            _ if !keeps_to_floor => ([waist; 2], 0.02),
            Stride::OverSills => ([self.body.height * 0.85; 2], self.body.radius),
            _ => ([step + 0.05, waist], self.body.radius),
        };
        let mut is_stopped = false;
        let mut stride = point - self.position;
        // The second pass is for the other wall of a corner.
        for (pass, height) in heights.into_iter().cycle().take(4).enumerate() {
            let from = self.position + Vec3::Y * height;
            let ahead = stride + stride.normalize_or_zero() * margin * 2.0;
            let Some((hit, fixture)) = space.cast(from, from + ahead, Probe::Body) else { continue };
            // It may come out of what it began in, and walk up what is no wall.
            if hit.normal.dot(stride) < 0.0 && !(keeps_to_floor && hit.normal.y > 0.7) {
                let room = (-hit.normal.dot(ahead * hit.fraction) - margin).max(0.0);
                let excess = (-hit.normal.dot(stride) - room).max(0.0);
                is_stopped |= fixture.is_none() && excess > 0.0;
                stride = if pass < 2 || excess < 1e-4 { stride + hit.normal * excess } else { Vec3::ZERO };
            }
        }
        let reached = if stride == point - self.position { point } else { self.position + stride };
        let (top, bottom) = (reached + Vec3::Y * step, reached - Vec3::Y * step);
        let floor =
            space.cast(top, bottom, Probe::Body).filter(|(hit, _)| keeps_to_floor && hit.normal.y > 0.0);
        let floor = floor.map(|(hit, _)| top.lerp(bottom, hit.fraction));
        (floor.filter(|floor| (floor.y - reached.y).abs() > 0.01).unwrap_or(reached), is_stopped)
    }

    pub fn is_on_mesh(&self) -> bool {
        self.footing == Footing::Ground || (self.is_pinned() && self.poly != PolyRef::NONE)
    }
}
