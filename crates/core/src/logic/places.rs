//! Where entities are now, and moving them at once.

use denizen_nav::math::yaw_of;
use denizen_nav::mesh::GateId;
use denizen_nav::space::{DoorMotion, Mechanism};
use glam::Vec3;

use super::circuit::{Handle, Memory, Ride};
use super::targets::Targets;
use crate::level::{Device, Motion, Role};
use crate::value::Id;

/// Parents are followed this far, which also ends a ring of them.
pub(crate) const MOST_PARENTS: usize = 16;

pub(crate) trait Places: Targets {
    /// The position and the yaw of anything, with all that it is parented to.
    fn place_of(&self, handle: Handle) -> Option<(Vec3, f32)> {
        match handle {
            Handle::Entity(entity) => {
                let (data, motion) = (self.catalog().wiring.entity(entity), self.motion_of(entity));
                Some((motion.apply(data.position.into()), data.yaw + motion.degrees))
            }
            Handle::Being(id) => self
                .frozen()
                .someone(id)
                .map(|someone| (someone.position().into(), yaw_of(someone.being.forward))),
            Handle::Fixture(gate) => Some((self.state().space.bounds_of(GateId(gate)).centre(), 0.0)),
        }
    }

    /// From where an entity was drawn to where it is.
    fn motion_of(&self, entity: u32) -> Motion {
        match self.instance(entity).memory {
            Memory::Npc(_) => self.carriage_of(entity),
            _ => self.own_motion(entity).then(self.carriage_of(entity)),
        }
    }

    /// The same without what it does itself as a door or a train.
    fn carriage_of(&self, first: u32) -> Motion {
        let (wiring, mut motion, mut entity) = (&self.catalog().wiring, Motion::default(), first);
        for _ in 0..MOST_PARENTS {
            let data = wiring.entity(entity);
            if let Memory::Npc(id) = self.instance(entity).memory {
                let carried =
                    |(at, yaw): (Vec3, f32)| Motion::between(data.position.into(), at, yaw - data.yaw);
                return motion.then(self.place_of(Handle::Being(id)).map(carried).unwrap_or_default());
            }
            if entity != first {
                motion = motion.then(self.own_motion(entity));
            }
            match wiring.parent_of(entity) {
                // A template has moved them both, and that must count only once.
                Some(parent) if self.instance(entity).moved == self.instance(parent).moved => entity = parent,
                Some(parent) if matches!(self.instance(parent).memory, Memory::Npc(_)) => entity = parent,
                Some(parent) => {
                    motion = motion.then(self.instance(entity).moved);
                    entity = parent;
                }
                None => break,
            }
        }
        motion.then(self.instance(entity).moved)
    }

    fn own_motion(&self, entity: u32) -> Motion {
        let (data, gate) = (self.catalog().wiring.entity(entity), self.gate_of(entity));
        match (gate.and_then(|gate| self.state().space.mechanism(gate)), &data.role) {
            (Some(Mechanism::Door(door)), Role::Door(drawn)) => match drawn.motion {
                DoorMotion::Slide { by } => Motion::by(Vec3::from(by) * door.openness()),
                DoorMotion::Swing { pivot, degrees } => {
                    Motion::between(pivot.into(), pivot.into(), degrees * door.openness())
                }
            },
            (Some(Mechanism::Platform(platform)), _) => {
                let (pivot, degrees) = platform.turn();
                Motion::between(pivot, pivot + platform.offset(), degrees)
            }
            _ => match (&data.logic.device, &self.instance(entity).memory) {
                (&Device::Tram { anchor, .. }, &Memory::Tram(Ride { position: Some(at), degrees, .. })) => {
                    Motion::between(anchor.into(), at, degrees)
                }
                _ => Motion::default(),
            },
        }
    }

    fn distance_to(&self, entity: u32, id: Id) -> f32 {
        let (mark, _) = self.place_of(Handle::Entity(entity)).unwrap_or_default();
        mark.distance(self.state().crowd.agents()[id.slot()].position())
    }
}

impl<T: Targets> Places for T {}
