//! What the names in a kind can refer to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::catalog::{Catalog, GameEvents, SpawnNames, game_event};
use super::me::Me;
use crate::animation::Rig;
use crate::combat::Arsenal;
use crate::conditions::Bits;
use crate::error::{Result, did_you_mean};
use crate::faction::Factions;
use crate::level::Level;
use crate::movement::Journey;

/// The bits below this are for stock conditions.
pub(crate) const FIRST_OWN_BIT: usize = 64;

/// What a project's kinds have in common, while they are compiled.
pub(crate) struct Setting<'a> {
    /// Each kind's name and classnames.
    pub classes: &'a BTreeMap<String, u16>,
    pub stats: &'a [Arc<str>],
    pub level: &'a Level,
    pub factions: &'a Factions,
    pub game_events: &'a GameEvents,
    pub spawn_names: &'a SpawnNames,
    pub tick_rate: u32,
}

/// What a brain's names can refer to, while it is compiled.
pub(crate) struct Names<'a> {
    pub setting: &'a Setting<'a>,
    pub abilities: &'a [Arc<str>],
    pub level: &'a Level,
    pub journey: &'a Journey,
    pub variables: &'a [Arc<str>],
    pub shared: &'a [Arc<str>],
    pub conditions: &'a ConditionNames,
    pub handlers: &'a [Arc<str>],
    pub walk_speed: f32,
    pub rig: &'a Rig,
    pub arsenal: &'a Arsenal,
    /// The sounds that its tasks name, as they are compiled.
    pub sounds_used: RefCell<Vec<Arc<str>>>,
    pub states_used: RefCell<Vec<Arc<str>>>,
    pub handlers_called: RefCell<Vec<Arc<str>>>,
    /// Each a target and an input.
    pub inputs_sent: RefCell<Vec<[Arc<str>; 2]>>,
    pub words_used: RefCell<Vec<(Usage, Arc<str>)>>,
    /// What is allowed but unlikely to be meant, in words.
    pub warnings: RefCell<Vec<String>>,
}

impl Names<'_> {
    pub fn ability(&self, name: &str) -> Result<usize> {
        index_of("ability", name, self.abilities)
    }

    pub fn game_event(&self, name: &str) -> Result<()> {
        game_event(self.setting.game_events, name).map(drop)
    }

    pub fn kind(&self, name: &str) -> Result<()> {
        let classes = self.setting.classes;
        if classes.contains_key(&name.to_lowercase()) {
            Ok(())
        } else {
            Err(did_you_mean("kind", name, classes.keys().map(String::as_str)))
        }
    }

    pub fn variable(&self, name: &str) -> Result<usize> {
        index_of("variable", name, self.variables)
    }

    /// Its own or a shared one.
    pub fn any_variable(&self, name: &str) -> Result<Variable> {
        let find = |known: &[Arc<str>]| known.iter().position(|known| **known == *name);
        let found =
            find(self.variables).map(Variable::Own).or_else(|| find(self.shared).map(Variable::Shared));
        found.ok_or_else(|| {
            did_you_mean("variable", name, self.variables.iter().chain(self.shared).map(|name| &**name))
        })
    }

    pub fn handler(&self, name: &str) -> Result<usize> {
        self.handlers_called.borrow_mut().push(name.into());
        index_of("handler", name, self.handlers)
    }

    pub fn bit(&self, name: &str) -> Result<Bits> {
        self.conditions.bit(name)
    }
}

/// By its index in the kind.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Variable {
    Own(usize),
    Shared(usize),
}

impl Me<'_> {
    /// Lends the names that its kind was compiled with, to make a task from values that it has only now.
    pub(crate) fn with_names<T>(&self, make: impl FnOnce(&Names<'_>) -> T) -> T {
        let (Catalog { classes, stats, level, factions, game_events, spawn_names, tick_rate, .. }, species) =
            (self.world.catalog, self.species);
        make(&Names {
            setting: &Setting {
                classes,
                stats,
                level,
                factions,
                game_events,
                spawn_names,
                tick_rate: *tick_rate,
            },
            abilities: &species.abilities.iter().map(|ability| ability.name.clone()).collect::<Vec<_>>(),
            journey: &species.journey,
            variables: &species.variables,
            shared: &species.shared,
            conditions: &species.conditions,
            handlers: &species.handler_names,
            walk_speed: species.walk_speed,
            rig: &species.rig,
            arsenal: &species.arsenal,
            level,
            sounds_used: RefCell::default(),
            states_used: RefCell::default(),
            handlers_called: RefCell::default(),
            inputs_sent: RefCell::default(),
            words_used: RefCell::default(),
            warnings: RefCell::default(),
        })
    }
}

pub(crate) fn index_of(sort: &str, name: &str, known: &[Arc<str>]) -> Result<usize> {
    known
        .iter()
        .position(|known| **known == *name)
        .ok_or_else(|| did_you_mean(sort, name, known.iter().map(|known| &**known)))
}

/// The named conditions of one kind.
#[derive(Clone)]
pub(crate) struct ConditionNames {
    pub stock: &'static [(&'static str, Bits)],
    /// The kind's own conditions and signals.
    pub own: Vec<Arc<str>>,
}

impl ConditionNames {
    pub fn bits(&self) -> impl Iterator<Item = (&str, Bits)> {
        let own = self.own.iter().enumerate().map(|(index, name)| (&**name, 1 << (FIRST_OWN_BIT + index)));
        self.stock.iter().copied().chain(own)
    }

    pub fn bit(&self, name: &str) -> Result<Bits> {
        let found = self.bits().find(|known| known.0 == name).map(|known| known.1);
        found.ok_or_else(|| did_you_mean("condition", name, self.bits().map(|known| known.0)))
    }
}

/// How a kind or a script uses a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "only sibling crates see these")]
pub enum Usage {
    CooldownSet,
    CooldownTested,
    SlotClaimed,
    SlotTested,
    AuraGiven,
    AuraTested,
    MessageSent,
    MessageHeard,
    ConceptUsed,
    ConceptKnown,
    /// By `together`, which needs no bark for it.
    TopicUsed,

    SpotSought,
    SpotTagged,
    GroupSought,
    GroupJoined,
    /// It is the weapon of an attack or of a clip's event.
    WeaponUsed,
    /// It is somewhere in a script, in quotes.
    Quoted,
}
