//! The builder of an ability, and its compilation.

use std::sync::Arc;

use crate::ability::{AbilityData, Aim, CompiledAbility};
use crate::animation::Choice;
use crate::brain::{Condition, Names};
use crate::error::Result;
use crate::roster::Aura;
use crate::value::builder_methods;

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

    builder_methods! {
        /// Whom it is for.
        aim(aim: Aim) { data.aim = aim }
        /// The least and greatest distance to its target, who must also be in a clear line.
        range(least: f32, most: f32) { data.range = [least, most] }
        /// Seconds before it lands, in which its caster does nothing else.
        cast_time(seconds: f32) { data.cast_time = seconds, data.pulses = 1 }
        /// It lands `pulses` times, evenly through `seconds`, in which its caster does nothing else.
        channel(seconds: f32, pulses: u32) { data.cast_time = seconds, data.pulses = pulses }
        /// Seconds from the end of one cast, however it ends, until the next can begin.
        cooldown(seconds: f32) { data.cooldown = seconds }
        /// A cast needs this much of one of the kind's variables, and spends it.
        cost(variable: &str, amount: f32) { data.cost = Some((variable.into(), amount)) }
        /// Something that must hold for `cast_any` to choose it.
        needs(condition: Condition) { needs = Some(condition) }
        /// `cast_any`, and so the stock strategy, never chooses it.
        manual() { data.is_manual = true }
        /// Any damage to its caster interrupts it.
        breaks_on_damage() { data.breaks_on_damage = true }
        /// The activity or clip that plays while it is cast.
        clip(name: &str) { data.clip = Some(name.into()) }
        /// The health that it takes, times its caster's `strength`.
        damage(amount: f32) { data.damage = amount }
        /// The type of that damage.
        damage_type(name: &str) { data.damage_type = Some(name.into()) }
        /// The health that it gives.
        heal(amount: f32) { data.healing = amount }
        /// The threat that it adds, besides that of its damage.
        threat(amount: f32) { data.threat = amount }
        /// It taunts its target, and holds them for this many seconds.
        taunt(seconds: f32) { data.taunt = Some(seconds) }
        /// It lands on everyone this near its target: on its caster's friends if it is aimed at a friend or heals,
        /// and otherwise on their enemies.
        radius(radius: f32) { data.radius = radius }
        /// It stays on the ground where its target stood, and pulses on all within its radius: at once, and then `every`
        /// so many seconds. It outlasts its caster, but not an evade.
        lingers(seconds: f32, every: f32) { data.lingers = Some([seconds, every]) }
        /// It calls one of the kind's handlers, with `target`, each time that it lands.
        then(handler: &str) { data.then = Some(handler.into()) }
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

    pub(super) fn compile(self, name: Arc<str>, names: &Names<'_>) -> Result<CompiledAbility> {
        let data = self.data;
        data.check(&name, names.setting.stats)?;
        for (kind, ..) in &data.summons {
            names.kind(kind)?;
        }
        Ok(CompiledAbility {
            cost_variable: data.cost.as_ref().map(|(variable, _)| names.variable(variable)).transpose()?,
            clips: data.clip.as_deref().map_or(Ok(Choice::new()), |clip| names.rig.choice(clip))?,
            handler: data.then.as_deref().map(|handler| names.handler(handler)).transpose()?,
            name,
            data,
        })
    }
}
