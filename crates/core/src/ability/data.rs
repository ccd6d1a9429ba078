//! What an ability is, as written and as compiled.

use std::sync::Arc;

use derive_more::Deref;

use crate::animation::Choice;
use crate::combat::Requirements;
use crate::error::Result;
use crate::roster::Aura;
use crate::value::{within, yards};

/// Whom an ability is for, when no target is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Its caster's enemy.
    #[default]
    Enemy,
    /// Its caster.
    Caster,
    /// The most hurt of its caster, its caster's squad and its caster's leader.
    Friend,
}

/// Each field is described by the method of `Ability` that sets it.
#[derive(Clone, Debug)]
pub(crate) struct AbilityData {
    pub aim: Aim,
    pub range: [f32; 2],
    pub cast_time: f32,
    pub pulses: u32,
    pub cooldown: f32,
    pub cost: Option<(Arc<str>, f32)>,
    pub is_manual: bool,
    pub breaks_on_damage: bool,
    pub clip: Option<Arc<str>>,
    pub damage: f32,
    pub damage_type: Option<Arc<str>>,
    pub healing: f32,
    pub threat: f32,
    pub taunt: Option<f32>,
    pub radius: f32,
    /// For how many seconds, and how often it pulses.
    pub lingers: Option<[f32; 2]>,
    pub auras: Vec<Arc<Aura>>,
    /// Each a kind, how many, and their lifetime.
    pub summons: Vec<(Arc<str>, u32, Option<f32>)>,
    pub then: Option<Arc<str>>,
}

impl Default for AbilityData {
    fn default() -> Self {
        Self {
            aim: Aim::Enemy,
            range: [0.0, yards(30.0)],
            cast_time: 0.0,
            pulses: 1,
            cooldown: 0.0,
            cost: None,
            is_manual: false,
            breaks_on_damage: false,
            clip: None,
            damage: 0.0,
            damage_type: None,
            healing: 0.0,
            threat: 0.0,
            taunt: None,
            radius: 0.0,
            lingers: None,
            auras: Vec::new(),
            summons: Vec::new(),
            then: None,
        }
    }
}

/// An ability with its names resolved.
#[derive(Deref)]
pub(crate) struct CompiledAbility {
    pub name: Arc<str>,
    #[deref]
    pub data: AbilityData,
    pub cost_variable: Option<usize>,
    pub clips: Choice,
    pub handler: Option<usize>,
}

pub(crate) const MOST_SUMMONED: f32 = 1000.0;

impl AbilityData {
    /// Its least range is itself in range.
    pub(super) fn requirements(&self) -> Requirements {
        Requirements { from: self.range[0].next_down(), to: self.range[1], cooldown: self.cooldown }
    }

    pub fn check(&self, name: &str, stats: &[Arc<str>]) -> Result<()> {
        let ranges = [
            ("the least range", self.range[0], 0.0, f32::MAX),
            ("the range in metres", self.range[1], self.range[0], f32::INFINITY),
            ("the cast time", self.cast_time, 0.0, 1e6),
            ("the pulses", self.pulses as f32, 1.0, 1000.0),
            ("the cooldown", self.cooldown, 0.0, f32::INFINITY),
            ("the cost", self.cost.as_ref().map_or(0.0, |cost| cost.1), 0.0, f32::MAX),
            ("the damage", self.damage, 0.0, 1e12),
            ("the healing", self.healing, 0.0, 1e12),
            ("the threat", self.threat, f32::MIN, f32::MAX),
            ("the taunt", self.taunt.unwrap_or(0.0), 0.0, 1e9),
            ("the radius in metres", self.radius, if self.lingers.is_some() { 0.01 } else { 0.0 }, 1000.0),
            ("the time on the ground", self.lingers.map_or(0.0, |times| times[0]), 0.0, 1e6),
            ("the time between pulses", self.lingers.map_or(1.0, |times| times[1]), 0.05, 1e6),
        ];
        let summoned = self.summons.iter().flat_map(|&(_, count, lifetime)| {
            [
                ("the number summoned", count as f32, 1.0, MOST_SUMMONED),
                ("the lifetime", lifetime.unwrap_or(0.0), 0.0, 1e9),
            ]
        });
        for (what, value, least, most) in ranges.into_iter().chain(summoned) {
            within(&format!("{what} of the ability `{name}`"), value, least, most)?;
        }
        self.auras.iter().try_for_each(|aura| aura.check(stats))
    }
}
