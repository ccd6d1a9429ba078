//! A kind once it is merged with those that it extends, checked, and compiled for one level.

use std::collections::BTreeMap;
use std::sync::Arc;

use denizen_nav::crowd::Body;
use glam::{Vec2, Vec3};

use super::condition::Test;
use super::graph::{Graph, NodeId};
use super::me::barks::CompiledLine;
use super::names::{ConditionNames, Usage, index_of};
use super::node::Origin;
use super::task::Function;
use super::timers::{Reaction, Timer};
use super::traits::Traits;
use crate::ability::CompiledAbility;
use crate::animation::{Model, Rig};
use crate::combat::{Arsenal, Blow};
use crate::conditions::Bits;
use crate::effects::{Asset, Sound};
use crate::error::{Result, did_you_mean};
use crate::event::{EventKind, Particles};
use crate::faction::FactionId;
use crate::intern::intern;
use crate::movement::Journey;
use crate::senses::CompiledSenses;
use crate::value::Value;

pub(crate) struct Species {
    pub name: Arc<str>,
    pub classnames: Vec<String>,
    pub traits: Traits,
    pub body: Body,
    pub faction: FactionId,
    /// Kinds that differ only in their traits share one.
    pub graph: Arc<Graph>,
    /// Its usual speed and path options.
    pub journey: Journey,
    pub senses: CompiledSenses,
    /// The most that it turns in a tick, as a unit complex number.
    pub turn: Vec2,
    pub variables: Vec<Arc<str>>,
    pub first_values: Vec<Value>,
    pub shared: Vec<Arc<str>>,
    pub first_shared: Vec<Value>,
    /// Its name, and those of the kinds that it extends.
    pub lineage: Vec<Arc<str>>,
    /// By concept, the most specific first.
    pub barks: BTreeMap<Arc<str>, Vec<CompiledLine>>,
    /// Each a name that a variable had before, with its index.
    pub former_variables: Vec<(Arc<str>, usize)>,
    pub conditions: ConditionNames,
    pub handler_names: Vec<Arc<str>>,
    pub handlers: Vec<Function<()>>,
    pub walk_speed: f32,
    pub rig: Rig,
    pub model: Option<Model>,
    pub arsenal: Arsenal,
    pub sounds: BTreeMap<Arc<str>, Sound>,
    pub effects: BTreeMap<Arc<str>, Arc<Particles>>,
    pub assets: Vec<Asset>,
    pub stats: Vec<(Arc<str>, f32)>,
    pub abilities: Vec<CompiledAbility>,
    /// For each of those, what must hold for it to be chosen.
    pub ability_needs: Vec<Option<Test>>,
    /// Each a share of its full health, the highest first.
    pub thresholds: Vec<(f32, Reaction)>,
    pub combat_timers: Vec<Timer>,
    /// The file and line of its script or code. Stock kinds have none.
    pub origin: Origin,
    /// Each a target and an input that one of its `send` tasks names.
    pub inputs_sent: Vec<[Arc<str>; 2]>,
    pub handlers_called: Vec<Arc<str>>,
    pub words_used: Vec<(Usage, Arc<str>)>,
    pub warnings: Vec<String>,
}

impl Species {
    pub fn ability(&self, name: &str) -> Result<usize> {
        let names = || self.abilities.iter().map(|ability| &*ability.name);
        names().position(|known| known == name).ok_or_else(|| did_you_mean("ability", name, names()))
    }

    /// What a blow's amount is multiplied by.
    pub fn vulnerability(&self, blow: &Blow) -> f32 {
        let by_type = self
            .traits
            .damage_types
            .iter()
            .rev()
            .find(|known| known.0 == blow.damage_type.as_deref().unwrap_or("generic"));
        self.traits.hit_groups[blow.group as usize] * by_type.map_or(1.0, |known| known.1)
    }

    pub fn has_effect(&self, name: &str) -> bool {
        self.effects.contains_key(name)
    }

    pub fn effect(&self, name: &str, at: Vec3, direction: Vec3, colour: Option<[u8; 3]>) -> EventKind {
        EventKind::Effect {
            effect: intern(name),
            particles: self.effects.get(name).cloned(),
            position: at.into(),
            direction: direction.into(),
            colour,
        }
    }

    pub fn variable(&self, name: &str) -> Result<usize> {
        index_of("variable", name, &self.variables)
    }

    /// The variable that has this name, or else the one that had it.
    pub fn heir_of_variable(&self, name: &str) -> Option<usize> {
        let former = || self.former_variables.iter().find(|former| *former.0 == *name).map(|former| former.1);
        self.variables.iter().position(|known| **known == *name).or_else(former)
    }

    pub fn handler(&self, name: &str) -> Result<usize> {
        index_of("handler", name, &self.handler_names)
    }

    /// As `handler`, for a stock handler that the kind need not have.
    pub fn own_handler(&self, name: &str) -> Option<usize> {
        self.handler_names.iter().position(|known| **known == *name)
    }

    pub fn bit(&self, name: &str) -> Result<Bits> {
        self.conditions.bit(name)
    }

    pub fn bits(&self) -> impl Iterator<Item = (&str, Bits)> {
        self.conditions.bits()
    }

    pub fn part(&self, name: &str) -> Result<NodeId> {
        let parts = &self.graph.parts;
        parts.get(name).copied().ok_or_else(|| did_you_mean("part", name, parts.keys().map(|name| &**name)))
    }

    pub fn reaction(&self, name: &str) -> Result<Reaction> {
        let part = || {
            self.graph
                .parts
                .get(&*timer_part(name))
                .or(self.graph.parts.get(name))
                .copied()
                .map(Reaction::Part)
        };
        let found = self.own_handler(name).map(Reaction::Handler).or_else(part);
        let known = self.handler_names.iter().chain(self.graph.parts.keys()).map(|name| &**name);
        found.ok_or_else(|| did_you_mean("handler or part", name, known))
    }
}

/// What a timer's steps are called if it has the name of a stock task, which they must not replace.
pub fn timer_part(timer: &str) -> String {
    format!("the timer {timer}")
}
