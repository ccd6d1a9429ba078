//! Templates, which bring in copies of other entities.

use super::Entities;
use super::circuit::Handle;
use super::dispatch::Input;
use super::places::Places;
use super::targets::Targets;
use crate::error::Result;
use crate::level::{Device, MOST_COPIES, Motion, Role, copy_of};
use crate::population::PopulationView;

impl Entities<'_> {
    /// Brings in all that a template holds, moved from where it was drawn.
    pub(super) fn spawn_template(&mut self, template: u32, moved: Motion) -> Result<()> {
        let held = self.catalog.wiring.held_by(template);
        let (slot, batch) = (self.slot_for(&held), self.circuit().batches % u32::MAX + 1);
        self.circuit_mut().batches = batch;
        for &entity in &held {
            self.bring_in(copy_of(entity, slot), moved, batch)?;
        }
        // A child may have come before its parent.
        for &entity in &held {
            self.carry_solid(copy_of(entity, slot), true);
        }
        self.output(template, "OnEntitySpawned", Some(Handle::Entity(template)));
        Ok(())
    }

    /// The first of which nothing is left, or else the oldest.
    fn slot_for(&self, held: &[u32]) -> u32 {
        let wiring = &self.catalog.wiring;
        let is_left = |entity: u32| match self.handle_of(entity) {
            // An NPC keeps its own state, and needs a slot only for its children to find it by.
            Handle::Being(id) => {
                !wiring.part(entity).children.is_empty() && self.frozen().living(id).is_some()
            }
            handle => self.is_there(handle),
        };
        let kept = held.iter().find(|&&entity| !matches!(wiring.entity(entity).role, Role::Npc(_)));
        let age = |&slot: &u32| kept.map(|&entity| self.instance(copy_of(entity, slot)).copy.batch);
        let free = (0..MOST_COPIES).find(|&slot| !held.iter().any(|&entity| is_left(copy_of(entity, slot))));
        free.or_else(|| (0..MOST_COPIES).min_by_key(age)).unwrap_or(0)
    }

    pub(super) fn work_template_maker(
        &mut self,
        entity: u32,
        template: &str,
        input: Input<'_>,
    ) -> Result<()> {
        let (me, wiring) = (Handle::Entity(entity), &self.catalog.wiring);
        let site = match input.name {
            "ForceSpawn" => Some(me),
            _ => self.resolve(input.parameter.trim(), input.activator, input.caller).first().copied(),
        };
        let is_template = |&found: &u32| {
            self.instance(found).is_present && matches!(wiring.device(found), Device::Template { .. })
        };
        let found = self.entities_called(&self.as_meant_by(entity, template)).into_iter().find(is_template);
        let Some((template, (at, yaw))) = found.zip(site.and_then(|site| self.place_of(site))) else {
            self.output(entity, "OnEntityFailedSpawn", Some(me));
            return Ok(());
        };
        let drawn = wiring.entity(template);
        self.spawn_template(template, Motion::between(drawn.position.into(), at, yaw - drawn.yaw))?;
        self.output(entity, "OnEntitySpawned", Some(me));
        Ok(())
    }
}
