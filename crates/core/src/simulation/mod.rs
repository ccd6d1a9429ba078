//! A population with its directors: all of a world that a save holds, and the blueprint that it runs on.

mod directors;

use std::sync::Arc;

use crate::blueprint::Blueprint;
use crate::brain::Catalog;
use crate::error::Result;
use crate::hash::hash_of;
use crate::logic::{Circuit, Entities, Targets};
use crate::population::{Live, Population, PopulationView, State};
use crate::random::Seed;
use crate::scene::Stage;
use crate::spawn::Spawner;

pub(crate) use directors::AllDirectors;

#[derive(Clone)]
pub(crate) struct Simulation {
    pub blueprint: Arc<Blueprint>,
    pub npcs: Population,
    pub directors: AllDirectors,
}

impl Simulation {
    /// The entities for which `is_wanted` is false start absent.
    pub fn new(blueprint: Arc<Blueprint>, seed: Seed, is_wanted: &dyn Fn(u32) -> bool) -> Result<Self> {
        let npcs = Population::new(&blueprint.catalog, seed);
        let mut simulation =
            Self { directors: AllDirectors::new(&blueprint, seed), npcs, blueprint: blueprint.clone() };
        simulation
            .logic()
            .populate_level(&|entity| is_wanted(entity) && !blueprint.foreign.contains(&entity))?;
        simulation.spawner().fill_pools()?;
        Ok(simulation)
    }

    pub fn state_hash(&self) -> u64 {
        hash_of(&(self.state(), &self.directors)) as u64
    }

    pub fn live(&mut self) -> Live<'_> {
        Live::new(self.npcs.lend(&self.blueprint.catalog), &mut self.directors)
    }

    pub fn logic(&mut self) -> Entities<'_> {
        Entities::new(self.npcs.lend(&self.blueprint.catalog), &mut self.directors)
    }

    pub fn stage(&mut self) -> Stage<'_> {
        Stage::new(self.npcs.lend(&self.blueprint.catalog), &mut self.directors)
    }

    pub fn spawner(&mut self) -> Spawner<'_> {
        Spawner { npcs: self.npcs.lend(&self.blueprint.catalog), directors: &mut self.directors }
    }
}

impl PopulationView for Simulation {
    #[inline]
    fn parts(&self) -> (&Catalog, &State) {
        (&self.blueprint.catalog, &self.npcs)
    }
}

impl Targets for Simulation {
    fn circuit(&self) -> &Circuit {
        &self.directors.circuit
    }
}
