//! The builder of an ability, and its compilation.

use std::sync::Arc;

use crate::ability::{AbilityData, Aim, CompiledAbility};
use crate::animation::Choice;
use crate::brain::{Condition, Names};
use crate::error::Result;
use crate::roster::Aura;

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
#[derive(Clone, Debug, Default)]
pub struct Ability {
    data: AbilityData,
    pub(super) needs: Option<Condition>,
}

impl Ability {
    /// One that is instant, reaches an enemy 30 yards off, and does nothing but tell the host.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whom it is for.
    #[must_use]
    pub fn aim(self, aim: Aim) -> Self {
        Self { data: AbilityData { aim, ..self.data }, ..self }
    }

    /// The least and greatest distance to its target, who must also be in a clear line.
    #[must_use]
    pub fn range(self, least: f32, most: f32) -> Self {
        Self { data: AbilityData { range: [least, most], ..self.data }, ..self }
    }

    /// Seconds before it lands, in which its caster does nothing else.
    #[must_use]
    pub fn cast_time(self, seconds: f32) -> Self {
        Self { data: AbilityData { cast_time: seconds, pulses: 1, ..self.data }, ..self }
    }

    /// It lands `pulses` times, evenly through `seconds`, in which its caster does nothing else.
    #[must_use]
    pub fn channel(self, seconds: f32, pulses: u32) -> Self {
        Self { data: AbilityData { cast_time: seconds, pulses, ..self.data }, ..self }
    }

    /// Seconds from the end of one cast, however it ends, until the next can begin.
    #[must_use]
    pub fn cooldown(self, seconds: f32) -> Self {
        Self { data: AbilityData { cooldown: seconds, ..self.data }, ..self }
    }

    /// A cast needs this much of one of the kind's variables, and spends it.
    #[must_use]
    pub fn cost(self, variable: &str, amount: f32) -> Self {
        Self { data: AbilityData { cost: Some((variable.into(), amount)), ..self.data }, ..self }
    }

    /// Something that must hold for `cast_any` to choose it.
    #[must_use]
    pub fn needs(self, condition: Condition) -> Self {
        Self { needs: Some(condition), ..self }
    }

    /// `cast_any`, and so the stock strategy, never chooses it.
    #[must_use]
    pub fn manual(self) -> Self {
        Self { data: AbilityData { is_manual: true, ..self.data }, ..self }
    }

    /// Any damage to its caster interrupts it.
    #[must_use]
    pub fn breaks_on_damage(self) -> Self {
        Self { data: AbilityData { breaks_on_damage: true, ..self.data }, ..self }
    }

    /// The activity or clip that plays while it is cast.
    #[must_use]
    pub fn clip(self, name: &str) -> Self {
        Self { data: AbilityData { clip: Some(name.into()), ..self.data }, ..self }
    }

    /// The health that it takes, times its caster's `strength`.
    #[must_use]
    pub fn damage(self, amount: f32) -> Self {
        Self { data: AbilityData { damage: amount, ..self.data }, ..self }
    }

    /// The type of that damage.
    #[must_use]
    pub fn damage_type(self, name: &str) -> Self {
        Self { data: AbilityData { damage_type: Some(name.into()), ..self.data }, ..self }
    }

    /// The health that it gives.
    #[must_use]
    pub fn heal(self, amount: f32) -> Self {
        Self { data: AbilityData { healing: amount, ..self.data }, ..self }
    }

    /// The threat that it adds, besides that of its damage.
    #[must_use]
    pub fn threat(self, amount: f32) -> Self {
        Self { data: AbilityData { threat: amount, ..self.data }, ..self }
    }

    /// It taunts its target, and holds them for this many seconds.
    #[must_use]
    pub fn taunt(self, seconds: f32) -> Self {
        Self { data: AbilityData { taunt: Some(seconds), ..self.data }, ..self }
    }

    /// It lands on everyone this near its target: on its caster's friends if it is aimed at a friend or heals,
    /// and otherwise on their enemies.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { data: AbilityData { radius, ..self.data }, ..self }
    }

    /// It leaves an aura.
    #[must_use]
    pub fn aura(mut self, aura: Aura) -> Self {
        self.data.auras.push(Arc::new(aura));
        self
    }

    /// It brings minions, for `lifetime` seconds if that is given.
    #[must_use]
    pub fn summon(mut self, kind: &str, count: u32, lifetime: Option<f32>) -> Self {
        self.data.summons.push((kind.into(), count, lifetime));
        self
    }

    /// It calls one of the kind's handlers, with `target`, each time that it lands.
    #[must_use]
    pub fn then(self, handler: &str) -> Self {
        Self { data: AbilityData { then: Some(handler.into()), ..self.data }, ..self }
    }

    pub(super) fn compile(self, name: Arc<str>, names: &Names<'_>) -> Result<CompiledAbility> {
        let data = self.data;
        data.check(&name, names.setting.stats)?;
        data.summons.iter().try_for_each(|summon| names.kind(&summon.0))?;
        Ok(CompiledAbility {
            cost_variable: data.cost.as_ref().map(|(variable, _)| names.variable(variable)).transpose()?,
            clips: data.clip.as_deref().map_or(Ok(Choice::new()), |clip| names.rig.choice(clip))?,
            handler: data.then.as_deref().map(|handler| names.handler(handler)).transpose()?,
            name,
            data,
        })
    }
}
