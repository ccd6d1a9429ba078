//! A project's parts, before they are checked and compiled.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::sync::Arc;

use super::ModelFinder;
use crate::calendar::{GameEvent, Hours};
use crate::combat::Difficulty;
use crate::dormancy::Dormancy;
use crate::error::{Result, did_you_mean};
use crate::faction::Relationship;
use crate::kind::Kind;
use crate::level::{Level, Spot};
use crate::scene::Scene;
use crate::spawn::SpawnPlan;
use crate::stock::stock_kinds;

/// What a blueprint is made from.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub level: Level,
    pub kinds: Vec<Kind>,
    pub spawns: SpawnPlan,
    pub scenes: Vec<Scene>,
    pub spots: Vec<Spot>,
    pub hours: Hours,
    pub game_events: Vec<GameEvent>,
    /// Where the classes that have no kind get their models.
    pub model_finder: Option<Arc<dyn ModelFinder>>,
    pub dormancy: Dormancy,
    pub factions: Vec<String>,
    /// Each an observer, a target, and what the first thinks of the second.
    pub relationships: Vec<(String, String, Relationship)>,
    pub tick_rate: u32,
    pub threads: usize,
    pub difficulty: Difficulty,
    /// Polygons that path searches may visit in a tick, besides a few for each NPC.
    pub path_budget: usize,
    /// With more sizes of walker than this, they share navmeshes.
    pub exact_sizes: usize,
}

impl Recipe {
    pub fn new(level: Level) -> Self {
        let (kinds, spawns, dormancy, factions, relationships) = Default::default();
        Self {
            scenes: Vec::new(),
            spots: Vec::new(),
            hours: Hours::default(),
            game_events: Vec::new(),
            model_finder: None,
            dormancy,
            spawns,
            level,
            kinds,
            factions,
            relationships,
            tick_rate: 30,
            threads: 1,
            difficulty: Difficulty::Normal,
            path_budget: 20_000,
            exact_sizes: 8,
        }
    }

    pub fn customise(&mut self, name: &str, change: impl FnOnce(Kind) -> Kind) -> Result<()> {
        let stock = stock_kinds();
        if let Some(kind) = self.kinds.iter_mut().rfind(|kind| kind.name() == name) {
            *kind = change(kind.clone());
        } else if stock.iter().any(|kind| kind.name() == name) {
            self.kinds.push(change(Kind::new(name).extends(name)));
        } else {
            return Err(did_you_mean("kind", name, self.kinds.iter().chain(&stock).map(Kind::name)));
        }
        Ok(())
    }
}
