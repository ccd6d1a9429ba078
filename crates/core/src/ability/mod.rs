//! Abilities: what NPCs cast, and the auras and stats that those change.

mod cast;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::animation::Choice;
use crate::brain::{Condition, Names, Test};
use crate::error::{Error, Result};
use crate::roster::Aura;
use crate::value::{Id, within, yards};

pub(crate) use cast::Cast;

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

/// Something that a kind can cast or trigger.
///
/// ```
/// use denizen::{Ability, Aura, Kind};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let chill = Aura::new("chill").times("speed", 0.5).lasting(4.0);
/// let frostbolt = Ability::new().cast_time(2.0).cooldown(6.0).damage(25.0).aura(chill);
/// let mage = Kind::new("mage").extends("mob").ability("frostbolt", frostbolt);
/// # denizen::Project::builder(level).kind(mage).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ability {
    pub(crate) aim: Aim,
    pub(crate) range: [f32; 2],
    pub(crate) cast_time: f32,
    pub(crate) pulses: u32,
    pub(crate) cooldown: f32,
    cost: Option<(Arc<str>, f32)>,
    pub(crate) needs: Option<Condition>,
    pub(crate) is_manual: bool,
    pub(crate) breaks_on_damage: bool,
    clip: Option<Arc<str>>,
    pub(crate) damage: f32,
    pub(crate) damage_type: Option<Arc<str>>,
    pub(crate) healing: f32,
    pub(crate) threat: f32,
    pub(crate) taunt: Option<f32>,
    pub(crate) radius: f32,
    pub(crate) auras: Vec<Arc<Aura>>,
    /// Each a kind, how many, and their lifetime.
    pub(crate) summons: Vec<(Arc<str>, u32, Option<f32>)>,
    then: Option<Arc<str>>,
}

impl Default for Ability {
    fn default() -> Self {
        Self {
            aim: Aim::Enemy,
            range: [0.0, yards(30.0)],
            cast_time: 0.0,
            pulses: 1,
            cooldown: 0.0,
            cost: None,
            needs: None,
            is_manual: false,
            breaks_on_damage: false,
            clip: None,
            damage: 0.0,
            damage_type: None,
            healing: 0.0,
            threat: 0.0,
            taunt: None,
            radius: 0.0,
            auras: Vec::new(),
            summons: Vec::new(),
            then: None,
        }
    }
}

impl Ability {
    /// One that is instant, reaches an enemy 30 yards off, and does nothing but tell the host.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whom it is for.
    #[must_use]
    pub fn aim(self, aim: Aim) -> Self {
        Self { aim, ..self }
    }

    /// The least and greatest distance to its target, who must also be in a clear line.
    #[must_use]
    pub fn range(self, least: f32, most: f32) -> Self {
        Self { range: [least, most], ..self }
    }

    /// Seconds before it lands, in which its caster does nothing else.
    #[must_use]
    pub fn cast_time(self, seconds: f32) -> Self {
        Self { cast_time: seconds, pulses: 1, ..self }
    }

    /// It lands `pulses` times, evenly through `seconds`, in which its caster does nothing else.
    #[must_use]
    pub fn channel(self, seconds: f32, pulses: u32) -> Self {
        Self { cast_time: seconds, pulses, ..self }
    }

    /// Seconds from the end of one cast, however it ends, until the next can begin.
    #[must_use]
    pub fn cooldown(self, seconds: f32) -> Self {
        Self { cooldown: seconds, ..self }
    }

    /// A cast needs this much of one of the kind's variables, and spends it.
    #[must_use]
    pub fn cost(self, variable: &str, amount: f32) -> Self {
        Self { cost: Some((variable.into(), amount)), ..self }
    }

    /// Something that must hold for `cast_any` to choose it.
    #[must_use]
    pub fn needs(self, condition: Condition) -> Self {
        Self { needs: Some(condition), ..self }
    }

    /// `cast_any`, and so the stock strategy, never chooses it.
    #[must_use]
    pub fn manual(self) -> Self {
        Self { is_manual: true, ..self }
    }

    /// Any damage to its caster interrupts it.
    #[must_use]
    pub fn breaks_on_damage(self) -> Self {
        Self { breaks_on_damage: true, ..self }
    }

    /// The activity or clip that plays while it is cast.
    #[must_use]
    pub fn clip(self, name: &str) -> Self {
        Self { clip: Some(name.into()), ..self }
    }

    /// The health that it takes, times its caster's `strength`.
    #[must_use]
    pub fn damage(self, amount: f32) -> Self {
        Self { damage: amount, ..self }
    }

    /// The type of that damage.
    #[must_use]
    pub fn damage_type(self, name: &str) -> Self {
        Self { damage_type: Some(name.into()), ..self }
    }

    /// The health that it gives.
    #[must_use]
    pub fn heal(self, amount: f32) -> Self {
        Self { healing: amount, ..self }
    }

    /// The threat that it adds, besides that of its damage.
    #[must_use]
    pub fn threat(self, amount: f32) -> Self {
        Self { threat: amount, ..self }
    }

    /// It taunts its target, and holds them for this many seconds.
    #[must_use]
    pub fn taunt(self, seconds: f32) -> Self {
        Self { taunt: Some(seconds), ..self }
    }

    /// It lands on everyone this near its target: on its caster's friends if it is aimed at a friend or heals,
    /// and otherwise on their enemies.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// It leaves an aura.
    #[must_use]
    pub fn aura(mut self, aura: Aura) -> Self {
        self.auras.push(Arc::new(aura));
        self
    }

    /// It brings minions, for `lifetime` seconds if that is given.
    #[must_use]
    pub fn summon(mut self, kind: &str, count: u32, lifetime: Option<f32>) -> Self {
        self.summons.push((kind.into(), count, lifetime));
        self
    }

    /// It calls one of the kind's handlers, with `target`, each time that it lands.
    #[must_use]
    pub fn then(self, handler: &str) -> Self {
        Self { then: Some(handler.into()), ..self }
    }
}

/// An ability with its names resolved.
pub(crate) struct Spell {
    pub name: Arc<str>,
    pub ability: Ability,
    pub cost: Option<(usize, f64)>,
    pub needs: Option<Test>,
    pub clips: Choice,
    pub then: Option<usize>,
}

pub(crate) const MOST_SUMMONED: f32 = 1000.0;

impl Spell {
    pub fn new(name: Arc<str>, ability: Ability, needs: Option<Test>, names: &Names<'_>) -> Result<Self> {
        let ranges = [
            ("the least range", ability.range[0], 0.0, f32::MAX),
            ("the range", ability.range[1], ability.range[0], f32::INFINITY),
            ("the cast time", ability.cast_time, 0.0, 1e6),
            ("the pulses", ability.pulses as f32, 1.0, 1000.0),
            ("the cooldown", ability.cooldown, 0.0, f32::INFINITY),
            ("the cost", ability.cost.as_ref().map_or(0.0, |cost| cost.1), 0.0, f32::MAX),
            ("the damage", ability.damage, 0.0, 1e12),
            ("the healing", ability.healing, 0.0, 1e12),
            ("the threat", ability.threat, f32::MIN, f32::MAX),
            ("the taunt", ability.taunt.unwrap_or(0.0), 0.0, 1e9),
            ("the radius", ability.radius, 0.0, 1000.0),
        ];
        let summoned = ability.summons.iter().flat_map(|&(_, count, lifetime)| {
            [
                ("the number summoned", count as f32, 1.0, MOST_SUMMONED),
                ("the lifetime", lifetime.unwrap_or(0.0), 0.0, 1e9),
            ]
        });
        for (what, value, least, most) in ranges.into_iter().chain(summoned) {
            within(&format!("{what} of the ability `{name}`"), value, least, most)?;
        }
        ability.auras.iter().try_for_each(|aura| aura.check(names.setting.stats))?;
        ability.summons.iter().try_for_each(|summon| names.kind(&summon.0))?;
        let cost = |(variable, amount): &(Arc<str>, f32)| {
            Ok::<_, Error>((names.variable(variable)?, f64::from(*amount)))
        };
        Ok(Self {
            cost: ability.cost.as_ref().map(cost).transpose()?,
            clips: ability.clip.as_deref().map_or(Ok(Choice::new()), |clip| names.rig.choice(clip))?,
            then: ability.then.as_deref().map(|handler| names.handler(handler)).transpose()?,
            name,
            ability,
            needs,
        })
    }
}

/// An ability that is about to land.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Landing {
    /// Who cast it.
    pub caster: Id,
    /// On whom.
    pub target: Id,
    /// Its name.
    pub ability: Arc<str>,
    /// Set it, and the ability does nothing of its own. Its event is still sent.
    pub taken_over: bool,
}

/// What an NPC does with abilities, auras and stats.
#[derive(Clone, Debug)]
pub(crate) enum AbilityIntent {
    /// One of its abilities, by its index.
    Land(usize, Landing),
    Aura(Id, Arc<Aura>),
    Dispel(Id, Arc<str>),
    Stat(Arc<str>, f32),
    Summon {
        kind: Arc<str>,
        count: u32,
        lifetime: Option<f32>,
    },
}
