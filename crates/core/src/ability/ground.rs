//! Abilities that stay on the ground. Each holds all that it needs by name, since it may outlast its caster.

use std::sync::Arc;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, MOST_COUNTED, Modest, each, require};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::event::EventKind;
use crate::roster::Scope;
use crate::value::Id;

pub(crate) const MOST_GROUND_EFFECTS: usize = 10_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GroundEffect {
    pub number: u64,
    pub caster: Id,
    /// These four are its caster's, as it landed.
    pub kind: Arc<str>,
    pub faction: Arc<str>,
    pub phases: u32,
    pub strength: f32,
    pub ability: Arc<str>,
    pub position: Vec3,
    pub radius: f32,
    pub next_pulse: u64,
    pub ends: u64,
}

impl GroundEffect {
    pub fn event(&self, clock: Clock) -> EventKind {
        EventKind::GroundEffect {
            effect: self.number,
            ability: self.ability.clone(),
            by: self.caster,
            position: self.position.into(),
            radius: self.radius,
            seconds: clock.seconds_at(self.ends.saturating_sub(clock.tick)) as f32,
        }
    }
}

/// Oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GroundEffects {
    lying: Vec<GroundEffect>,
    made: u64,
}

impl GroundEffects {
    /// Gives it its number. Says whether there was room.
    pub fn add(&mut self, effect: GroundEffect) -> bool {
        let has_room = self.lying.len() < MOST_GROUND_EFFECTS;
        if has_room {
            self.made += 1;
            self.lying.push(GroundEffect { number: self.made, ..effect });
        }
        has_room
    }

    pub fn end_those_of(&mut self, caster: Id, tick: u64) {
        for effect in self.lying.iter_mut().filter(|effect| effect.caster == caster) {
            effect.ends = tick;
        }
    }

    /// Those that pulse or end now. `period` gives the ticks until the next pulse, or `None` if its ability is gone.
    pub fn take_due(
        &mut self,
        tick: u64,
        period: impl Fn(&GroundEffect) -> Option<u64>,
    ) -> Vec<GroundEffect> {
        let mut due = Vec::new();
        for effect in self.lying.iter_mut().filter(|effect| effect.next_pulse.min(effect.ends) <= tick) {
            match period(effect) {
                Some(ticks) => effect.next_pulse = tick + ticks,
                None => effect.ends = tick,
            }
            due.push(effect.clone());
        }
        self.lying.retain(|effect| effect.ends > tick);
        due
    }

    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        require(self.made < MOST_COUNTED, "a count is out of range")?;
        each("ground effect", &self.lying, |effect| {
            let is_sound = effect.position.is_modest()
                && (0.0..=1000.0).contains(&effect.radius)
                && (0.0..=1e6).contains(&effect.strength);
            require(is_sound, "a ground effect is out of range").and(scope.issued([effect.caster]))
        })
    }

    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.lying.iter_mut().flat_map(|effect| [&mut effect.next_pulse, &mut effect.ends]));
    }
}
