//! Stats and auras, as they are set, pulse and end.

use std::sync::Arc;

use super::agenda::Chore;
use super::live::Live;
use super::view::PopulationView;
use crate::brain::{Intent, StopReason};
use crate::combat::{Blow, CombatIntent};
use crate::error::Result;
use crate::event::{EventKind, Layer};
use crate::roster::{Aura, Being, Borne, Sheet, check_stat, check_stat_value};
use crate::value::{Id, Value};

impl Live<'_> {
    pub fn set_stat(&mut self, id: Id, name: &str, value: f32) -> Result<()> {
        self.state.roster.require(id)?;
        let (stat, value) = (check_stat(name, &self.catalog.stats)?, check_stat_value(name, value)?);
        self.change_sheet(id, |sheet| sheet.set_base(stat, value));
        Ok(())
    }

    pub fn apply_aura(&mut self, id: Id, aura: Aura, by: Option<Id>) -> Result<()> {
        [Some(id), by].into_iter().flatten().try_for_each(|id| self.state.roster.require(id).map(drop))?;
        aura.check(&self.catalog.stats)?;
        self.bestow(id, Arc::new(aura), by);
        Ok(())
    }

    pub fn remove_aura(&mut self, id: Id, name: &str) -> Result<()> {
        self.state.roster.require(id)?;
        self.shed_auras(id, "it was removed", |borne| *borne.aura.name == *name);
        Ok(())
    }

    pub(super) fn bestow(&mut self, id: Id, aura: Arc<Aura>, by: Option<Id>) {
        let is_foreign = by.is_some_and(|by| by != id);
        let takes = |being: &&Being| being.is_alive() && !(being.is_evading && (is_foreign || aura.stuns));
        if self.state.roster.get(id).filter(takes).is_none() {
            return;
        }
        let (clock, mind) = (self.state.clock, &self.state.minds[id.slot()]);
        let hostile = by.filter(|&by| by != id && !self.frozen().seen_by(id, mind).is_friend(by));
        let borne = Borne {
            ends: aura.seconds.map_or(u64::MAX, |seconds| clock.after(seconds)),
            next_pulse: if aura.per_second == 0.0 { u64::MAX } else { clock.after(1.0) },
            is_from_fight: is_foreign || mind.threat.is_fighting,
            aura: aura.clone(),
            by,
        };
        self.tell(id, EventKind::AuraBegan { aura: aura.name.clone(), by, seconds: aura.seconds });
        self.change_sheet(id, |sheet| {
            match sheet.auras.iter_mut().find(|known| known.aura.name == aura.name) {
                // Or one that is renewed every second would never pulse.
                Some(known) => *known = Borne { next_pulse: borne.next_pulse.min(known.next_pulse), ..borne },
                None => sheet.auras.push(borne),
            }
        });
        self.plan_pulse(id);
        if let Some(by) = hostile {
            self.as_me_now(id, |me| me.raise_threat(by, 0.0, false));
            self.handle(id, "debuffed", || {
                vec![("aura".into(), Value::Text(aura.name.clone())), ("by".into(), by.into())]
            });
        }
    }

    pub(super) fn shed_auras(&mut self, id: Id, reason: &str, ends: impl Fn(&Borne) -> bool) {
        if self.state.roster.get(id).is_some_and(|being| being.auras().any(&ends)) {
            let auras = self.state.roster.beings()[id.slot()].auras();
            let names: Vec<Arc<str>> =
                auras.filter(|borne| ends(borne)).map(|borne| borne.aura.name.clone()).collect();
            names
                .into_iter()
                .for_each(|aura| self.tell(id, EventKind::AuraEnded { aura, reason: reason.into() }));
            self.change_sheet(id, |sheet| sheet.auras.retain(|borne| !ends(borne)));
        }
    }

    fn plan_pulse(&mut self, id: Id) {
        let next =
            self.state.roster.beings()[id.slot()].auras().map(|borne| borne.ends.min(borne.next_pulse)).min();
        self.state.agenda.extend(next.filter(|&tick| tick < u64::MAX).map(|tick| (tick, id, Chore::Auras)));
    }

    pub(super) fn pulse_auras(&mut self, id: Id) {
        let (clock, sheet) = (self.state.clock, &mut self.state.roster.beings_mut()[id.slot()].sheet);
        for borne in
            sheet.iter_mut().flat_map(|sheet| &mut sheet.auras).filter(|borne| borne.next_pulse <= clock.tick)
        {
            borne.next_pulse = clock.after(1.0);
            let (amount, by) = (borne.aura.per_second, borne.by);
            let pulse = if amount < 0.0 {
                Intent::Combat(CombatIntent::Damage(Blow { by, ..Blow::new(id, -amount) }))
            } else {
                Intent::Combat(CombatIntent::Heal(id, amount, by))
            };
            self.scratch.intents.push((id, pulse));
        }
        self.shed_auras(id, "its time ran out", |borne| borne.ends <= clock.tick);
        self.plan_pulse(id);
    }

    /// Changes someone's sheet, and then their size, speed and stun to match.
    pub(super) fn change_sheet(&mut self, id: Id, change: impl FnOnce(&mut Sheet)) {
        let (state, slot) = (&mut *self.state, id.slot());
        let (being, body) = (&mut state.roster.beings_mut()[slot], *state.crowd.agents()[slot].body());
        let size = [body.radius, body.height, being.eye_height];
        let sheet = being.sheet.get_or_insert_with(|| Box::new(Sheet { size, ..Sheet::default() }));
        change(sheet);
        let size = sheet.size;
        let [radius, height, eyes] = being.scaled(size);
        being.eye_height = eyes;
        state.crowd.resize(slot, radius, height);
        state.crowd.set_haste(slot, being.factor("speed").min(100.0));
        self.settle_hold(id);
    }

    /// An NPC is held for as long as the host holds it or an aura stuns it.
    pub(super) fn settle_hold(&mut self, id: Id) {
        let (mind, is_stunned) =
            (&self.state.minds[id.slot()], self.state.roster.beings()[id.slot()].is_stunned());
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
