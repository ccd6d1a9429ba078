//! Stats and auras, as they are set, pulse and end.

use std::sync::Arc;

use super::agenda::Chore;
use super::live::Live;
use super::remote::RemoteAction;
use super::view::PopulationView;
use crate::brain::StopReason;
use crate::combat::{Blow, CombatIntent};
use crate::error::Result;
use crate::event::{EventKind, Layer};
use crate::intern::intern;
use crate::roster::{ActiveAura, Aura, Being, Stats, check_stat, check_stat_value};
use crate::value::{Id, Value};

impl Live<'_> {
    pub fn set_stat(&mut self, id: Id, name: &str, value: f32) -> Result<()> {
        self.state.roster.require(id)?;
        let (stat, value) = (check_stat(name, &self.catalog.stats)?, check_stat_value(name, value)?);
        self.change_stats(id, |stats| stats.set_base(stat, value));
        Ok(())
    }

    pub fn apply_aura(&mut self, id: Id, aura: Aura, by: Option<Id>) -> Result<()> {
        self.require_both(id, by)?;
        aura.check(&self.catalog.stats)?;
        self.add_aura(id, Arc::new(aura), by);
        Ok(())
    }

    pub fn remove_aura(&mut self, id: Id, name: &str) -> Result<()> {
        self.state.roster.require(id)?;
        self.dispel(id, name);
        Ok(())
    }

    pub(super) fn dispel(&mut self, id: Id, name: &str) {
        if !self.forward_if_proxy(id, || RemoteAction::Dispel(id, name.into())) {
            self.shed_auras(id, "it was removed", |active| *active.aura.name == *name);
        }
    }

    pub fn set_crouched(&mut self, id: Id, is_crouched: bool) -> Result<()> {
        self.require_actor(id, "the task `crouch`")?;
        self.change_stats(id, |stats| stats.is_crouched = is_crouched);
        Ok(())
    }

    pub fn set_activity(&mut self, id: Id, activity: &str) -> Result<()> {
        self.state.roster.require(id)?;
        self.change_stats(id, |stats| stats.activity = (!activity.is_empty()).then(|| activity.into()));
        Ok(())
    }

    pub(super) fn add_aura(&mut self, id: Id, aura: Arc<Aura>, by: Option<Id>) {
        let is_foreign = by.is_some_and(|by| by != id);
        let takes = |being: &&Being| being.is_alive() && !(being.is_evading && (is_foreign || aura.stuns));
        if self.state.roster.get(id).filter(takes).is_none()
            || self.forward_if_proxy(id, || RemoteAction::Aura(id, aura.clone(), by))
        {
            return;
        }
        let (clock, mind) = (self.state.clock, &self.state.minds[id.slot()]);
        let hostile = by.filter(|&by| by != id && !self.frozen().seen_by(id, mind).is_friend(by));
        if hostile.is_some() && !self.state.roster.beings()[id.slot()].is_attackable() {
            return;
        }
        let active = ActiveAura::new(aura.clone(), by, is_foreign || mind.threat.is_fighting, clock);
        self.tell(id, EventKind::AuraBegan { aura: aura.name.clone(), by, seconds: aura.seconds });
        self.change_stats(id, |stats| stats.add_aura(active));
        self.plan_pulse(id);
        if let Some(by) = hostile {
            self.as_me_now(id, |me| me.raise_threat(by, 0.0, false));
            self.handle(id, "debuffed", || {
                vec![("aura".into(), Value::Text(aura.name.clone())), ("by".into(), by.into())]
            });
        }
    }

    pub(super) fn shed_auras(&mut self, id: Id, reason: &str, ends: impl Fn(&ActiveAura) -> bool) {
        let Some(being) = self.state.roster.get(id) else { return };
        let names: smallvec::SmallVec<[_; 4]> =
            being.auras().filter(|active| ends(active)).map(|active| active.aura.name.clone()).collect();
        if names.is_empty() {
            return;
        }
        for aura in names {
            self.tell(id, EventKind::AuraEnded { aura, reason: intern(reason) });
        }
        self.change_stats(id, |stats| stats.remove_auras(ends));
    }

    fn plan_pulse(&mut self, id: Id) {
        if let Some(tick) =
            self.state.roster.beings()[id.slot()].stats.as_ref().and_then(|stats| stats.next_due())
        {
            self.state.agenda.insert((tick, id, Chore::Auras));
        }
    }

    pub(super) fn pulse_auras(&mut self, id: Id) {
        let (clock, stats) = (self.state.clock, &mut self.state.roster.beings_mut()[id.slot()].stats);
        for (amount, by) in stats.iter_mut().flat_map(|stats| stats.pulse(clock)) {
            let pulse = if amount < 0.0 {
                CombatIntent::Damage(Blow { by, ..Blow::new(id, -amount) })
            } else {
                CombatIntent::Heal(id, amount, by)
            };
            self.scratch.intents.push((id, pulse.into()));
        }
        self.shed_auras(id, "its time ran out", |active| active.ends <= clock.tick);
        self.plan_pulse(id);
    }

    /// Changes someone's stats, and then their size, speed and stun to match.
    pub(super) fn change_stats(&mut self, id: Id, change: impl FnOnce(&mut Stats)) {
        let (state, slot) = (&mut *self.state, id.slot());
        let (being, body) = (&mut state.roster.beings_mut()[slot], *state.crowd.agents()[slot].body());
        let size = [body.radius, body.height, being.eye_height];
        let stats = being.stats.get_or_insert_with(|| Box::new(Stats::new(size)));
        change(stats);
        let size = stats.size;
        let [radius, height, eyes] = being.scaled(size);
        being.eye_height = eyes;
        being.stats.take_if(|stats| stats.is_usual());
        state.crowd.resize(slot, radius, height);
        state.crowd.set_haste(slot, being.factor("speed").min(100.0));
        self.settle_hold(id);
    }

    /// An NPC is held for as long as the host holds it or an aura stuns it.
    pub(super) fn settle_hold(&mut self, id: Id) {
        let mind = &self.state.minds[id.slot()];
        let is_stunned = self.state.roster.beings()[id.slot()].is_stunned();
        let (layer, reason) = match (mind.layer, mind.is_held, is_stunned) {
            (Layer::Dead, ..) => return,
            (Layer::Held, false, false) => (Layer::Own, "it was released"),
            (Layer::Held, ..) | (_, false, false) => return,
            (_, true, _) => (Layer::Held, "it is held"),
            _ => (Layer::Held, "it is stunned"),
        };
        self.as_me_now(id, |me| {
            me.hand_over(layer, StopReason::Preempted, reason);
            me.halt();
        });
        self.halt_after_commit(id);
    }
}
