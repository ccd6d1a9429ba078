//! Holds the directors of one world, and carries calls between them and its population.

use std::collections::BTreeSet;

use denizen_nav::RateChange;
use denizen_nav::audit::Audit;
use educe::Educe;
use glam::Vec3;
use serde::Serialize;

use crate::blueprint::Blueprint;
use crate::brain::{Catalog, EntityIntent};
use crate::clock::Clock;
use crate::event::Event;
use crate::level::PerEntity;
use crate::logic::{Circuit, Direction, Entities, HasCircuit};
use crate::population::{Directors, Loan};
use crate::random::Seed;
use crate::roster::Scope;
use crate::scene::{HasScenes, Scenes, Stage};
use crate::spawn::{HasSpawning, Spawner, Spawning, TableLegend};
use crate::value::Id;

#[derive(Educe, Serialize)]
#[educe(Clone)]
pub(crate) struct AllDirectors {
    pub spawning: Spawning,
    pub circuit: Circuit,
    pub scenes: Scenes,
}

impl AllDirectors {
    pub fn new(blueprint: &Blueprint, seed: Seed) -> Self {
        let entities = blueprint.catalog.wiring.parts.len();
        Self {
            spawning: Spawning::new(blueprint.spawns.clone(), seed),
            circuit: Circuit::new(entities, seed),
            scenes: Scenes::new(PerEntity::new(entities), BTreeSet::new()),
        }
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let Self { spawning, circuit, scenes } = self;
        spawning.change_rate(change);
        circuit.change_rate(change);
        scenes.change_rate(change);
    }

    pub fn audit(&self, spawns: &TableLegend, scope: Scope<'_>) -> Audit {
        let Self { spawning, circuit, scenes } = self;
        spawning.audit(spawns, scope)?;
        circuit.audit(scope)?;
        scenes.audit(scope)
    }
}

impl Directors for AllDirectors {
    fn notice(&mut self, mut npcs: Loan<'_>, event: &Event) {
        if let Some(id) = event.id {
            Stage::new(npcs.reborrow(), self).notice(id, event);
            Entities::new(npcs, self).notice(id, event);
        }
    }

    fn apply(&mut self, npcs: Loan<'_>, id: Id, intent: EntityIntent) {
        Entities::new(npcs, self).apply(id, intent);
    }

    fn note_use(&mut self, npcs: Loan<'_>, id: Id, by: Id) {
        Entities::new(npcs, self).note_use(id, by);
    }

    fn harm_breakables(&mut self, npcs: Loan<'_>, point: Vec3, radius: f32, damage: f32, by: Option<Id>) {
        Entities::new(npcs, self).harm_breakables(point, radius, damage, by);
    }

    fn defer_death(&mut self, npcs: Loan<'_>, id: Id, by: Option<Id>, gibbed: bool) -> bool {
        Stage::new(npcs, self).defer_death(id, by, gibbed)
    }

    fn vacate_point(&mut self, id: Id, clock: Clock) {
        self.spawning.vacate(id, clock);
    }

    fn reclaim_point(&mut self, npcs: Loan<'_>, id: Id) {
        Spawner { npcs, directors: self }.reclaim_point(id);
    }

    fn has_endless_source(&self, catalog: &Catalog, id: Id) -> bool {
        self.spawning.replaces(id) || self.circuit.has_endless_source(&catalog.wiring, id)
    }
}

impl HasSpawning for AllDirectors {
    fn spawning(&self) -> &Spawning {
        &self.spawning
    }

    fn spawning_mut(&mut self) -> &mut Spawning {
        &mut self.spawning
    }
}

impl HasCircuit for AllDirectors {
    fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    fn circuit_mut(&mut self) -> &mut Circuit {
        &mut self.circuit
    }

    fn direct(&mut self, npcs: Loan<'_>, entity: u32, direction: Direction<'_>) {
        Stage::new(npcs, self).direct(entity, direction);
    }
}

impl HasScenes for AllDirectors {
    fn scenes(&self) -> &Scenes {
        &self.scenes
    }

    fn scenes_mut(&mut self) -> &mut Scenes {
        &mut self.scenes
    }
}
