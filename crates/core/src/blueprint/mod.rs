//! All that worlds share: a level with its navmeshes, compiled kinds, factions and threads.

#![expect(missing_docs, reason = "only sibling crates see these")]

mod division;
mod facts;
mod meshes;
mod models;
mod outline;
mod recipe;
mod registry;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::Workers;
use denizen_nav::space::Space;

use crate::brain::{Catalog, Glossary, Setting, SpawnNames, Species, Words};
use crate::effects::Asset;
use crate::error::{Error, ErrorKind, Problem, Result, Severity};
use crate::event::SpotId;
use crate::faction::Factions;
use crate::kind::{Kind, Vocabulary, compile_kind, doubts_about};
use crate::level::{Bakery, Device, EntityData, Level, Spot, Wiring};
use crate::roster::STOCK_STATS;
use crate::scene::Scene;
use crate::spawn::SpawnTable;
use crate::spots::SpotIndex;
use crate::value::within;
use registry::register;

pub use division::Division;
pub use facts::KindFacts;
pub use models::{FoundModel, ModelFinder};
pub use outline::KindOutline;
pub use recipe::Recipe;

/// In all brains together. A few lines of script can extend one large brain many times.
const MOST_NODES: usize = 10_000_000;

pub struct Blueprint {
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) spawns: Arc<SpawnTable>,
    pub(crate) vocabulary: Arc<Vocabulary>,
    /// For a zone, the entities that others have.
    pub(crate) foreign: BTreeSet<u32>,
    problems: Vec<Problem>,
}

impl Blueprint {
    /// Checks and compiles the kinds, and then bakes a navmesh for each size of walker.
    pub fn new(recipe: Recipe, bakery: &dyn Bakery) -> Result<Self> {
        within("the tick rate", recipe.tick_rate as f32, 1.0, 1000.0)?;
        within("the number of threads", recipe.threads as f32, 1.0, 256.0)?;
        let level = recipe.level;
        let mut factions = Factions::default();
        for name in &recipe.factions {
            factions.add(name)?;
        }
        for (observer, target, feeling) in &recipe.relationships {
            factions.set(observer, target, *feeling)?;
        }
        let mut problems = Vec::new();
        let (kinds, classes) = register(recipe.kinds, &level, recipe.model_finder.as_deref(), &mut problems)?;
        let declared = kinds.iter().flat_map(|kind| &kind.definitions.stats).map(|stat| stat.0.clone());
        let stats: BTreeSet<Arc<str>> = STOCK_STATS.map(Arc::from).into_iter().chain(declared).collect();
        let stats: Vec<Arc<str>> = stats.into_iter().collect();
        for event in &recipe.game_events {
            event.check()?;
        }
        let game_events = recipe.game_events.into_iter().map(|event| (event.name.clone(), event)).collect();
        let spawn_names = SpawnNames {
            known: recipe.spawns.npc_names().cloned().collect(),
            is_partial: !recipe.spawns.sources.is_empty(),
        };
        let setting = Setting {
            spawn_names: &spawn_names,
            game_events: &game_events,
            classes: &classes,
            stats: &stats,
            level: &level,
            factions: &factions,
            tick_rate: recipe.tick_rate,
        };
        let (mut nodes, mut graphs) = (0, Default::default());
        let compile = |(index, kind): (usize, &Kind)| {
            let species = compile_kind(&kinds, index, &setting, &mut graphs)
                .map_err(|error| kind.origin.blame(error))?;
            nodes += species.graph.nodes.len();
            if nodes > MOST_NODES {
                let message = format!("the brains have more than {MOST_NODES} nodes in all");
                return Err(kind.origin.blame(Error::new(ErrorKind::Limit, message)));
            }
            Ok(species)
        };
        let species: Vec<Species> = kinds.iter().enumerate().map(compile).collect::<Result<_>>()?;
        problems.extend(
            kinds.iter().zip(&species).flat_map(|(kind, species)| doubts_about(species, kind, &level)),
        );
        let wiring =
            Wiring::new(&level, recipe.scenes.into_iter().map(Scene::into_entity).collect::<Result<_>>()?)?;
        let (spots, spot_entities) = declare_spots(&wiring, recipe.spots)?;
        let mut vocabulary = Vocabulary::of(&kinds, &species);
        vocabulary.add_tags(&spots);
        vocabulary.add_groups(wiring.entities().filter_map(|entity| entity.key("groupname")));
        for kind in &kinds {
            let (file, line) =
                kind.origin.0.clone().map_or((Default::default(), None), |(file, line)| (file, Some(line)));
            for name in kind.former_names.iter().filter(|&name| classes.contains_key(name)) {
                let message =
                    format!("`{}`: `{name}` is still a kind, so `formerly` does nothing", kind.name);
                problems.push(Problem::new(Severity::Warning, message, &file, line));
            }
        }
        let former_names = (0..)
            .zip(&kinds)
            .flat_map(|(index, kind)| kind.former_names.iter().map(move |name| (name.clone(), index)));
        let words = Words {
            no_branch: "no branch's condition holds".into(),
            in_turn: "it came next".into(),
            spawned: "it was spawned".into(),
        };
        let (space, workers) = (Space::new(level.site().clone()), Workers::new(recipe.threads));
        let (tick_rate, path_budget) = (recipe.tick_rate, recipe.path_budget.max(1));
        let mut catalog = Catalog {
            wiring,
            spots,
            spot_entities,
            hours: recipe.hours,
            game_events,
            glossary: Glossary::of(&species),
            spawn_names,
            former_names: former_names.collect(),
            stats,
            noticed: species
                .iter()
                .flat_map(|kind| &kind.senses.hears)
                .fold(0, |all, &sort| all | 1 << sort as u8),
            dormancy: recipe.dormancy.check()?,
            level,
            species,
            classes,
            factions,
            tick_rate,
            path_budget,
            difficulty: recipe.difficulty,
            workers,
            space,
            words,
        };
        let mut spawns = SpawnTable::new(recipe.spawns, &catalog)?;
        catalog.spawn_names = SpawnNames { known: spawns.npc_names().cloned().collect(), is_partial: false };
        vocabulary.add_groups(spawns.group_names());
        problems.extend(vocabulary.doubts(&kinds, &catalog.species));
        meshes::bake(&mut catalog, recipe.exact_sizes, bakery, &mut problems)?;
        problems.extend(spawns.find_ground(&catalog));
        problems.extend(spawns.doubt_chances());
        Ok(Self {
            catalog: catalog.into(),
            spawns: spawns.into(),
            vocabulary: vocabulary.into(),
            foreign: BTreeSet::new(),
            problems,
        })
    }

    pub fn tick_rate(&self) -> u32 {
        self.catalog.tick_rate
    }

    pub fn level(&self) -> &Level {
        &self.catalog.level
    }

    /// The level's entities, and then the project's own scenes, in the order of their ids.
    pub fn entities(&self) -> impl Iterator<Item = &EntityData> {
        self.catalog.wiring.entities()
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// A warning for each spawn entry that cannot reach one of its waypoints.
    pub fn doubt_routes(&self) -> Vec<Problem> {
        self.spawns.doubt_routes(&self.catalog)
    }

    /// The names of the kinds that can be spawned.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        let is_current = |&(index, species): &(usize, &Species)| {
            self.catalog.species_named(&species.name) == Ok(index as u16)
        };
        self.catalog.species.iter().enumerate().filter(is_current).map(|(_, species)| &*species.name)
    }

    /// Everything that its kinds name for the host to load, in order, each once.
    pub fn assets(&self) -> Vec<Asset> {
        let all: BTreeSet<&Asset> = self.catalog.species.iter().flat_map(|species| &species.assets).collect();
        all.into_iter().cloned().collect()
    }
}

/// The level's and the project's, with the entities that the first are.
fn declare_spots(wiring: &Wiring, own: Vec<Spot>) -> Result<(SpotIndex, BTreeMap<u32, SpotId>)> {
    let (mut spots, mut entities) = (SpotIndex::default(), BTreeMap::new());
    for (index, entity) in (0..).zip(wiring.entities()) {
        if let Device::Spot(spot) = &entity.logic.device {
            // It is switched on as its entity comes into the world.
            let placed =
                Spot::clone(spot).named(&entity.name).at(entity.position).facing(entity.yaw).enabled(false);
            entities.insert(index, spots.declare(placed));
        }
    }
    for spot in own {
        spot.check().map_err(|error| Error::new(error.kind(), format!("{}: {error}", spot.label())))?;
        spots.declare(spot);
    }
    Ok((spots, entities))
}
