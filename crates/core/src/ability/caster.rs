//! Whether an ability can be cast, on whom, and how its cast goes on.

use std::sync::Arc;

use denizen_nav::collision::Probe;

use super::cast::Cast;
use super::data::{Aim, CompiledAbility};
use crate::clock::Clock;
use crate::combat::{Cooldowns, Hindrance, Requirements};
use crate::error::Result;
use crate::event::Layer;
use crate::roster::{Aura, Character, WorldView};
use crate::value::{Id, Value};

/// A target who walks off during a cast is still hit at this many times its range.
const LEEWAY: f32 = 1.25;

/// What is next for a cast.
pub(crate) enum CastStep {
    WaitUntil(u64),
    /// A pulse of an ability lands on someone.
    Land(usize, Id),
    /// With why it is cut short, if it is.
    End(Option<&'static str>),
}

/// An NPC, as its abilities know it. Where a method takes `allies`, they are its squad mates and its leader.
pub(crate) struct Caster<'a> {
    pub world: &'a WorldView<'a>,
    pub me: Character<'a>,
    pub abilities: &'a [CompiledAbility],
    pub cast: Option<&'a Cast>,
    pub cooldowns: &'a Cooldowns,
    pub variables: &'a [Value],
    pub enemy: Option<Id>,
    pub layer: Layer,
}

impl Caster<'_> {
    pub fn usual_target(&self, index: usize, allies: impl Iterator<Item = Id>) -> Option<Id> {
        let ability = &self.abilities[index];
        match ability.aim {
            Aim::Enemy => self.enemy,
            Aim::Caster => Some(self.me.id),
            Aim::Friend => {
                let friends = [self.me.id].into_iter().chain(allies);
                let near = friends.filter_map(|id| self.reach(id, ability.requirements()).ok());
                let hurt = near.filter(|friend| ability.healing == 0.0 || friend.health < friend.full_health);
                hurt.min_by_key(|friend| (friend.health / friend.full_health).to_bits())
                    .map(|friend| friend.id)
            }
        }
    }

    /// The target, or why it is out of reach.
    fn reach(&self, target: Id, requirements: Requirements) -> Result<Character<'_>, &'static str> {
        let other = self
            .world
            .character(target)
            .filter(|other| other.is_alive())
            .ok_or("its target is dead or gone")?;
        let is_clear = |probe| self.world.space.is_clear(self.me.eyes(), other.eyes(), probe);
        match requirements.check_range(other.feet().distance(self.me.feet())) {
            _ if target == self.me.id => Ok(other),
            Err(Hindrance::TooNear { .. }) => Err("its target is too near"),
            Err(_) => Err("its target is out of range"),
            _ if !other.is_detectable_by(self.me.being) || !is_clear(Probe::Sight) => {
                Err("its target is out of sight")
            }
            _ if !is_clear(Probe::Body) => Err("glass or a grating is in the way"),
            Ok(()) => Ok(other),
        }
    }

    /// The target, or why it cannot be cast now.
    pub fn check(
        &self,
        index: usize,
        target: Option<Id>,
        allies: impl Iterator<Item = Id>,
    ) -> Result<Character<'_>, &'static str> {
        let ability = &self.abilities[index];
        if self.cast.is_some() {
            Err("it is already casting")
        } else if self.layer >= Layer::Held {
            Err("it is stunned, held or dead")
        } else if !self.cooldowns.is_ready(&ability.name, self.world.clock) {
            Err("it is cooling down")
        } else if ability.balance(self.variables).is_some_and(|(_, left)| left < 0.0) {
            Err("it cannot pay the cost")
        } else {
            let target = target.or_else(|| self.usual_target(index, allies)).ok_or("it has no target")?;
            let other = self.reach(target, ability.requirements())?;
            let is_fair = ability.aim != Aim::Enemy || target == self.me.id || other.is_attackable();
            if is_fair { Ok(other) } else { Err("its target cannot be attacked") }
        }
    }

    /// Whether it would cast an ability of its own accord, as long as what that needs holds.
    pub fn would_choose(&self, index: usize, allies: impl Iterator<Item = Id>) -> bool {
        let ability = &self.abilities[index];
        // An aura that is all that an ability does is not cast again on one who bears it.
        let is_of_use = |target: Character<'_>| {
            let bears = |aura: &Arc<Aura>| target.auras().any(|active| active.aura.name == aura.name);
            ability.damage + ability.healing > 0.0
                || ability.auras.is_empty()
                || !ability.auras.iter().all(bears)
        };
        !ability.is_manual && self.check(index, None, allies).is_ok_and(is_of_use)
    }

    pub fn next_step(&self, cast: &Cast) -> CastStep {
        let (ability, clock) = (&self.abilities[cast.ability], self.world.clock);
        let seconds = ability.cast_time * (cast.landed + 1) as f32 / ability.pulses as f32;
        let due = Clock { tick: cast.began, ..clock }.after(seconds);
        let usual = ability.requirements();
        if cast.landed == ability.pulses {
            CastStep::End(None)
        } else if clock.tick < due && self.world.living(cast.target).is_some() {
            CastStep::WaitUntil(due)
        } else if let Err(why) =
            self.reach(cast.target, Requirements { from: -1.0, to: usual.to * LEEWAY, ..usual })
        {
            CastStep::End(Some(why))
        } else {
            CastStep::Land(cast.ability, cast.target)
        }
    }
}
