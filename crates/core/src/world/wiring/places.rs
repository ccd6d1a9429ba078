//! Where entities are now, and moving them at once.

use denizen_nav::math::{heading, yaw_of};
use denizen_nav::mesh::GateId;
use denizen_nav::space::{DoorMotion, Mechanism};
use glam::Vec3;

use super::{Input, World};
use crate::level::data::Role;
use crate::logic::circuit::{Handle, Memory, Ride};
use crate::logic::data::Device;
use crate::logic::volume::Motion;
use crate::movement::turning::Facing;
use crate::value::{Id, position};

/// Parents are followed this far, which also ends a ring of them.
pub(super) const MOST_PARENTS: usize = 16;

impl World {
    /// The position and the yaw of anything, with all that it is parented to.
    pub(in crate::world) fn place_of(&self, handle: Handle) -> Option<(Vec3, f32)> {
        match handle {
            Handle::Entity(entity) => {
                let (data, motion) = (self.blueprint.wiring.entity(entity), self.motion_of(entity));
                Some((motion.apply(data.position.into()), data.yaw + motion.degrees))
            }
            Handle::Being(id) => self
                .frozen()
                .someone(id)
                .map(|someone| (someone.position().into(), yaw_of(someone.being.forward))),
            Handle::Fixture(gate) => Some((self.state.space.bounds_of(GateId(gate)).centre(), 0.0)),
        }
    }

    /// From where an entity was drawn to where it is.
    pub(in crate::world) fn motion_of(&self, mut entity: u32) -> Motion {
        let (wiring, mut motion) = (&self.blueprint.wiring, Motion::default());
        for _ in 0..MOST_PARENTS {
            let data = wiring.entity(entity);
            if let Memory::Npc(id) = self.instance(entity).memory {
                let carried =
                    |(at, yaw): (Vec3, f32)| Motion::between(data.position.into(), at, yaw - data.yaw);
                return motion.then(self.place_of(Handle::Being(id)).map(carried).unwrap_or_default());
            }
            motion = motion.then(self.own_motion(entity));
            match wiring.part(entity).parent {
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
        let (data, gate) = (self.blueprint.wiring.entity(entity), self.blueprint.wiring.part(entity).gate);
        match (gate.and_then(|gate| self.state.space.mechanism(gate)), &data.role) {
            (Some(Mechanism::Door(door)), Role::Door(drawn)) => match drawn.motion {
                DoorMotion::Slide { by } => Motion::by(Vec3::from(by) * door.openness()),
                DoorMotion::Swing { pivot, degrees } => {
                    Motion::between(pivot.into(), pivot.into(), degrees * door.openness())
                }
            },
            (Some(Mechanism::Platform(platform)), _) => Motion::by(platform.offset()),
            _ => match (&data.logic.device, &self.instance(entity).memory) {
                (&Device::Tram { anchor, .. }, &Memory::Tram(Ride { position: Some(at), .. })) => {
                    Motion::by(at - Vec3::from(anchor))
                }
                _ => Motion::default(),
            },
        }
    }

    /// Teleports an NPC or an actor, and turns it. A place outside the world leaves it as it is.
    pub(in crate::world) fn put(&mut self, id: Id, at: Vec3, yaw: f32) {
        if self.teleport(id, at.into()).is_ok() {
            let being = &mut self.state.roster.beings_mut()[id.slot()];
            (being.forward, being.faced, being.facing) = (heading(yaw), heading(yaw), Facing::Ahead);
        }
    }

    pub(super) fn work_teleport(&mut self, entity: u32, target: &str, input: Input<'_>) {
        let Some((at, yaw)) = self.place_of(Handle::Entity(entity)) else { return };
        for handle in self.resolve(target, input.activator, input.caller) {
            match handle {
                Handle::Being(id) => self.put(id, at, yaw),
                Handle::Entity(moved) if position("the place", at.into()).is_ok() => {
                    let data = self.blueprint.wiring.entity(moved);
                    self.instance_mut(moved).moved =
                        Motion::between(data.position.into(), at, yaw - data.yaw);
                }
                _ => {}
            }
            // The host moves its own actors and entities, so it has to follow.
            if handle.being().is_none_or(|id| self.npc(id).is_err()) {
                let destination = self.name_of(Handle::Entity(entity)).unwrap_or_default();
                self.pass_to_host(handle, "Teleport", &destination, input.activator);
            }
        }
    }
}
