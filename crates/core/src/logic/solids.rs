//! The fixtures of entities: bringing them in, taking them away, and moving them with their parents.

use denizen_nav::mesh::GateId;
use denizen_nav::space::Mechanism;

use super::Entities;
use super::places::{MOST_PARENTS, Places};
use super::targets::Targets;
use crate::fixture::Operation;
use crate::level::{Role, slot_of};

impl Entities<'_> {
    /// Does nothing to an entity that has no fixture, or has one to which it does not apply.
    pub(super) fn work_fixture(&mut self, entity: u32, operation: Operation) {
        if let Some(gate) = self.gate_of(entity) {
            self.operate(gate, operation);
        }
    }

    pub(super) fn switch_fixture(&mut self, entity: u32, is_on: bool) {
        self.work_fixture(entity, if is_on { Operation::Enable } else { Operation::Disable });
    }

    pub(super) fn operate(&mut self, gate: GateId, operation: Operation) {
        let (fixture, _) = self.npcs.fixtures.identify(gate);
        _ = self.live().operate(fixture, operation);
    }

    pub(super) fn mechanism(&mut self, entity: u32) -> Option<&mut Mechanism> {
        self.npcs.mechanism(self.gate_of(entity)?)
    }

    /// Gives an entity that has come into the world its fixture, as that starts.
    pub(super) fn put_solid(&mut self, entity: u32) {
        let part = self.catalog.wiring.part(entity);
        let Some(gate) = part.gate else { return };
        if slot_of(entity) == 0 {
            self.npcs.reset_fixture(gate, part.name.clone());
        } else {
            self.instance_mut(entity).copy.fixture = self.npcs.copy_fixture(gate);
        }
        self.carry_solid(entity, true);
    }

    /// One of the level's own walls or links stays, switched off.
    pub(super) fn take_solid(&mut self, entity: u32) {
        let Some(gate) = self.gate_of(entity) else { return };
        match self.catalog.wiring.entity(entity).role {
            Role::Wall { .. } | Role::Link(_) if slot_of(entity) == 0 => {
                self.operate(gate, Operation::Disable)
            }
            _ => self.npcs.discard_fixture(gate),
        }
    }

    /// After a change to the level, what has gone may have a fixture that is new.
    pub fn take_absent_solids(&mut self) {
        for &entity in self.catalog.level.fitted_indices() {
            if !self.instance(entity as u32).is_present {
                self.take_solid(entity as u32);
            }
        }
    }

    pub(super) fn carry_solids(&mut self) {
        for &entity in &self.catalog.wiring.carried {
            self.each_copy(entity, |logic, entity| logic.carry_solid(entity, false));
        }
    }

    pub(super) fn carry_solid(&mut self, entity: u32, jumps: bool) {
        let wiring = &self.catalog.wiring;
        let Some(gate) = self.gate_of(entity).filter(|_| self.instance(entity).is_present) else { return };
        let ancestors = std::iter::successors(wiring.parent_of(entity), |&child| wiring.parent_of(child));
        let moves = |&parent: &u32| matches!(wiring.entity(parent).role, Role::Door(_) | Role::Platform(_));
        let carrier = ancestors.take(MOST_PARENTS).find(moves).and_then(|carrier| self.gate_of(carrier));
        let pose = self.carriage_of(entity).pose();
        self.npcs.carry_fixture(gate, pose, carrier, jumps);
    }
}
