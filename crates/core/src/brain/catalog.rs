//! What NPCs read of a project: its level, compiled kinds, factions and threads. It never changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::Workers;
use denizen_nav::crowd::Goal;
use denizen_nav::mesh::AreaId;
use denizen_nav::path::Limits;
use denizen_nav::space::Space;

use super::mind::Mind;
use super::species::Species;
use crate::calendar::{GameEvent, Hours};
use crate::combat::Difficulty;
use crate::dormancy::Dormancy;
use crate::error::{Error, Result, did_you_mean, is_slip};
use crate::event::{Layer, SpotId};
use crate::faction::Factions;
use crate::level::{EntityData, Level, Role, Wiring};
use crate::spots::SpotIndex;
use crate::value::Value;

/// Reasons that are given often, ready to share.
pub(crate) struct Words {
    pub no_branch: Arc<str>,
    pub in_turn: Arc<str>,
    pub spawned: Arc<str>,
}

pub(crate) type GameEvents = BTreeMap<Arc<str>, GameEvent>;

pub(crate) fn game_event<'a>(all: &'a GameEvents, name: &str) -> Result<&'a GameEvent> {
    all.get(name).ok_or_else(|| did_you_mean("game event", name, all.keys().map(|name| &**name)))
}

pub(crate) struct Catalog {
    pub level: Level,
    pub species: Vec<Species>,
    /// Each kind's name and classnames, with its index.
    pub classes: BTreeMap<String, u16>,
    pub former_names: BTreeMap<String, u16>,
    pub factions: Factions,
    pub tick_rate: u32,
    pub path_budget: usize,
    pub difficulty: Difficulty,
    pub workers: Workers,
    /// As every world's starts. Its first mesh is for the level's usual body.
    pub space: Space,
    pub words: Words,
    /// The stock stats, and those that any kind declares.
    pub stats: Vec<Arc<str>>,
    pub dormancy: Dormancy,
    /// A bit for each sort of stimulus that some kind notices.
    pub noticed: u8,
    pub wiring: Wiring,
    pub glossary: Glossary,
    pub spawn_names: SpawnNames,
    pub hours: Hours,
    pub game_events: GameEvents,
    pub spots: SpotIndex,
    /// The spots that are the level's entities, by their indices.
    pub spot_entities: BTreeMap<u32, SpotId>,
}

/// The names of the project's spawns, which are easily taken for those of entities.
pub(crate) struct SpawnNames {
    pub known: BTreeSet<Arc<str>>,
    /// Some tables are still unread, as they are until the kinds have been compiled.
    pub is_partial: bool,
}

impl SpawnNames {
    /// As `did_you_mean`, for the name of a place. For a spawn's name it says what to write instead.
    pub fn no_such<'a>(&self, sort: &str, name: &str, places: impl IntoIterator<Item = &'a str>) -> Error {
        let places: Vec<&str> = places.into_iter().collect();
        let ask = format!("get its NPC in a function, with `me:nearby {{ name = \"{name:.60}\" }}[1]`");
        let advice = if self.known.contains(name) {
            format!("that names a spawn, so {ask}")
        } else if self.is_partial && !is_slip(name, places.iter().copied()) {
            format!("if that names a spawn, {ask}")
        } else {
            return did_you_mean(sort, name, places);
        };
        let error = did_you_mean(sort, name, []);
        Error::new(error.kind(), format!("{error}; {advice}"))
    }
}

/// Names that one kind may use though only another has them.
#[derive(Default)]
pub(crate) struct Glossary {
    /// Each with its first value in the first kind that has it.
    pub shared: BTreeMap<Arc<str>, Value>,
    /// Handlers and signals.
    messages: BTreeSet<Arc<str>>,
    concepts: BTreeSet<Arc<str>>,
}

impl Glossary {
    pub fn of(kinds: &[Species]) -> Self {
        let mut all = Self::default();
        for species in kinds.iter().rev() {
            all.shared.extend(species.shared.iter().cloned().zip(species.first_shared.iter().cloned()));
            all.messages.extend(species.handler_names.iter().chain(&species.conditions.own).cloned());
            all.concepts.extend(species.barks.keys().cloned());
        }
        all
    }

    pub fn has_message(&self, name: &str) -> bool {
        self.messages.contains(name)
    }

    pub fn message(&self, name: &str) -> Result<Arc<str>> {
        look_up("handler or signal, in any kind, called", name, &self.messages)
    }

    pub fn concept(&self, name: &str) -> Result<Arc<str>> {
        look_up("bark, in any kind, for the concept", name, &self.concepts)
    }

    pub fn first_shared(&self, name: &str) -> Result<&Value> {
        self.shared
            .get(name)
            .ok_or_else(|| did_you_mean("shared variable", name, self.shared.keys().map(|name| &**name)))
    }
}

fn look_up(sort: &str, name: &str, known: &BTreeSet<Arc<str>>) -> Result<Arc<str>> {
    known.get(name).cloned().ok_or_else(|| did_you_mean(sort, name, known.iter().map(|name| &**name)))
}

impl Catalog {
    /// By name, classname or former name, in any case.
    pub(crate) fn heir_of(&self, name: &str) -> Option<u16> {
        let folded = || {
            let name = name.to_lowercase();
            self.classes.get(&name).or_else(|| self.former_names.get(&name))
        };
        self.classes.get(name).or_else(folded).copied()
    }

    /// As `heir_of`, with the likely name if there is none.
    pub(crate) fn species_named(&self, name: &str) -> Result<u16> {
        self.heir_of(name).ok_or_else(|| did_you_mean("kind", name, self.classes.keys().map(String::as_str)))
    }

    /// The kind of the NPC that an entity is or makes.
    pub fn kind_of<'a>(&'a self, entity: &'a EntityData) -> &'a str {
        let class = entity.npc_class().map_or(&*entity.class, |(class, _)| class);
        let variant = variant_name(entity);
        let index = self.classes.get(&variant);
        index.map_or(class, |&index| &self.species(index).name)
    }

    /// Holds a journey to what its level allows one NPC.
    #[inline]
    pub fn confine(&self, mind: &Mind, goal: &mut Goal, limits: &mut Arc<Limits>) {
        if let Some(clip) = self.clip_for(mind) {
            Arc::make_mut(limits).area_costs.push((clip, f32::INFINITY));
        }
        if self.wiring.has_goals
            && mind.layer == Layer::Own
            && let Some(tether) = mind.rare.tether
        {
            tether.hold(goal, limits, mind.conditions);
        }
    }

    /// The area that its level keeps one NPC out of.
    #[inline]
    pub fn clip_for(&self, mind: &Mind) -> Option<AreaId> {
        self.wiring.monster_clip.filter(|_| mind.rare.heeds_clip)
    }

    pub fn game_event(&self, name: &str) -> Result<&GameEvent> {
        game_event(&self.game_events, name)
    }

    pub fn species(&self, index: u16) -> &Species {
        &self.species[usize::from(index)]
    }
}

/// A maker's `model` is not its children's.
pub(crate) fn model_key(entity: &EntityData) -> Option<&str> {
    entity.key("model").filter(|_| matches!(entity.role, Role::Npc(_)))
}

/// The name of the stand-in for those of a class whose model or equipment is not that of the first.
pub(crate) fn variant_name(entity: &EntityData) -> String {
    let (class, like) = entity.npc_class().unzip();
    let name = format!("{}:{}", class.unwrap_or(&entity.class), model_key(entity).unwrap_or("usual"));
    match like.and_then(|like| like.equipment.as_ref()) {
        Some(equipment) => format!("{name}+{equipment}").to_lowercase(),
        None => name.to_lowercase(),
    }
}
