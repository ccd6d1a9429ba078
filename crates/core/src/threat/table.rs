//! One NPC's threat table, and the target that follows from it.

use denizen_nav::RateChange;
use denizen_nav::audit::Audit;
use serde::{Deserialize, Serialize};

use super::{Threat, ThreatIntent};
use crate::brain::{Me, Someone};
use crate::conditions::{Bits, ENEMY_DEAD, ENEMY_LOST};
use crate::error::Result;
use crate::faction::Relationship;
use crate::roster::Scope;
use crate::senses::Sight;
use crate::value::{Id, Value, finite, within};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Grudge {
    pub id: Id,
    pub threat: f32,
    /// The tick on which it last saw them, or their threat grew.
    sensed_on: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fight {
    /// In order of entry.
    pub table: Vec<Grudge>,
    /// Each with the tick on which its lock ends. The newest is last.
    taunts: Vec<(Id, u64)>,
    /// The tick of the last blow, given or taken.
    pub acted_on: u64,
    pub pathless_since: Option<u64>,
    /// The seconds of its patience that are used up.
    #[serde(default)]
    pub frustration: f32,
    /// It has called for help, or came to a call.
    pub has_called: bool,
    is_out_of_reach: bool,
    /// A foe who bars its way to its target, and the tick until which it fights them instead.
    #[serde(default)]
    pub blocker: Option<(Id, u64)>,
}

impl Fight {
    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        let sensed = self.table.iter().map(|grudge| grudge.sensed_on);
        scope.past(sensed.chain([self.acted_on]).chain(self.pathless_since))
    }

    pub fn threat_of(&self, id: Id) -> Option<f32> {
        self.table.iter().find(|grudge| grudge.id == id).map(|grudge| grudge.threat)
    }
}

impl Me<'_> {
    /// Those in its threat table, in order of entry.
    pub fn threats(&self) -> impl Iterator<Item = (Id, f32)> + '_ {
        self.mind.fight.iter().flat_map(|fight| &fight.table).map(|grudge| (grudge.id, grudge.threat))
    }

    /// Adds to someone's threat, or takes from it down to 0. A kind that does not go by threat takes them for
    /// its enemy.
    pub fn add_threat(&mut self, id: Id, amount: f32) -> Result<()> {
        self.raise_threat(id, finite("the threat", amount)?, false);
        Ok(())
    }

    /// Empties its threat table.
    pub fn clear_threat(&mut self) {
        self.keep_grudges(|_, _| false);
        self.mind.senses.keep_memories(|_| false);
        self.drop_enemy("its threat was cleared");
    }

    /// Friends within `radius` join its fight, after its kind's delay.
    pub fn call_for_help(&mut self, radius: f32) -> Result<()> {
        let radius = within("the radius", radius, 0.0, 1000.0)?;
        self.enemy().into_iter().for_each(|enemy| self.intend(ThreatIntent::CallForHelp(enemy, radius)));
        Ok(())
    }

    /// `is_shared` if its group knows already.
    pub(crate) fn raise_threat(&mut self, id: Id, amount: f32, is_shared: bool) {
        let is_foe = id != self.id
            && self.world.living(id).is_some()
            && !self.world.seen_by(self.id, self.mind).is_friend(id);
        if !is_foe || !self.body().is_alive() || self.mind.rare.evade_ends.is_some() {
            return;
        }
        let tick = self.tick();
        if self.species.traits.targeting.threat().is_none() {
            if self.mind.senses.enemy.is_none() {
                self.sense_enemy(id, "they threaten it");
            }
            return self.wake_at(tick);
        }
        let fight =
            self.mind.fight.get_or_insert_with(|| Box::new(Fight { acted_on: tick, ..Fight::default() }));
        match fight.table.iter_mut().find(|grudge| grudge.id == id) {
            Some(grudge) => {
                (grudge.threat, grudge.sensed_on) = ((grudge.threat + amount).clamp(0.0, f32::MAX), tick)
            }
            None => {
                fight.table.reserve_exact(usize::from(fight.table.len() < 4));
                fight.table.push(Grudge { id, threat: amount.max(0.0), sensed_on: tick });
                self.intend(ThreatIntent::Engage { foe: id, is_shared });
                self.wake_at(tick);
            }
        }
    }

    /// It has been killed, perhaps before it could call for help.
    pub(crate) fn cry_out_against(&mut self, by: Id) {
        self.raise_threat(by, 0.0, false);
        let radius = self.species.traits.targeting.threat().map_or(0.0, |rules| rules.help_radius);
        if radius > 0.0 && self.mind.fight.as_ref().is_some_and(|fight| !fight.has_called) {
            self.intend(ThreatIntent::CallForHelp(by, radius));
        }
    }

    /// One that foes have boxed in fights its way out.
    fn turn_on_blocker(&mut self) {
        /// Seconds before it tries again for its target.
        const BOUT: f32 = 4.0;
        if !self.mind.combat.engagement.is_stalled() {
            return;
        }
        let is_foe = |id: &Id| {
            let is_listed = self.mind.fight.as_ref().is_some_and(|fight| fight.threat_of(*id).is_some());
            self.enemy() != Some(*id)
                && (is_listed || self.world.seen_by(self.id, self.mind).feeling(*id) >= Relationship::Dislike)
        };
        if let Some(blocker) = self.world.body_in_the_way(self.body().character()).filter(is_foe) {
            self.raise_threat(blocker, 0.0, false);
            let ends = self.world.clock.after(BOUT);
            self.mind.fight.iter_mut().for_each(|fight| fight.blocker = Some((blocker, ends)));
        }
    }

    /// Raises someone to the highest threat, and holds its attention for `seconds`.
    pub(crate) fn be_taunted(&mut self, by: Id, seconds: f32) {
        let top = self.threats().map(|(_, threat)| threat).fold(0.0, f32::max);
        self.raise_threat(by, 0.0, false);
        let (ends, tick) = (self.world.clock.after(seconds), self.tick());
        if let Some(fight) = &mut self.mind.fight {
            let Some(grudge) = fight.table.iter_mut().find(|grudge| grudge.id == by) else { return };
            grudge.threat = top;
            fight.acted_on = tick;
            // One without a lock must not cut short its taunter's earlier lock.
            fight.taunts.extend((ends > tick).then_some((by, ends)));
        }
        let has_fight = self.enemy().is_some() || (self.mind.fight.is_some() && !self.is_peaceful());
        if has_fight && !self.world.seen_by(self.id, self.mind).is_friend(by) {
            self.sense_enemy(by, "they taunted it");
            self.wake_at(tick);
        }
    }

    /// A blow was given or taken. One that it gave shows that it needs no path.
    pub(crate) fn note_blow(&mut self, is_given: bool) {
        if let Some(fight) = &mut self.mind.fight {
            fight.acted_on = self.world.clock.tick;
            if is_given {
                (fight.pathless_since, fight.frustration) = (None, 0.0);
            }
        }
    }

    pub(crate) fn keep_grudges(&mut self, keep: impl Fn(&Self, &Grudge) -> bool) {
        let Some(mut fight) = self.mind.fight.take() else { return };
        fight.table.retain(|grudge| {
            let is_kept = keep(self, grudge);
            if !is_kept {
                self.intend(ThreatIntent::Disengage(grudge.id));
            }
            is_kept
        });
        self.mind.fight = Some(fight);
    }

    /// Settles who its enemy is, for a kind that goes by threat.
    pub(crate) fn weigh_threats(&mut self, rules: &Threat, sight: &Sight) -> Bits {
        if self.is_left_behind() {
            if self.mind.fight.is_some() {
                self.end_fight("its leader has gone on");
            }
            return 0;
        }
        if let Some(seen) = sight.best.filter(|_| self.mind.senses.enemy.is_none()) {
            self.raise_threat(seen, 0.0, false);
        }
        self.turn_on_blocker();
        let (world, tick, memory, old) = (self.world, self.tick(), self.species.senses.memory, self.enemy());
        let Some(fight) = &mut self.mind.fight else { return 0 };
        fight.taunts.retain(|&(_, ends)| ends > tick);
        fight.blocker = fight.blocker.filter(|&(_, ends)| ends > tick);
        let seen = fight.table.iter_mut().filter(|grudge| Some(grudge.id) == old && sight.is_enemy_seen);
        seen.for_each(|grudge| grudge.sensed_on = tick);
        self.keep_grudges(|me, grudge| {
            world.living(grudge.id).is_some()
                && !world.seen_by(me.id, me.mind).is_friend(grudge.id)
                && world.clock.seconds_at(tick - grudge.sensed_on) as f32 <= memory
        });
        let chosen = if self.is_peaceful() { None } else { self.choose_target(rules) };
        let bits = match old.filter(|&old| chosen.is_none_or(|(new, _)| new != old)) {
            Some(old) if world.living(old).is_none() => ENEMY_DEAD,
            Some(_) if chosen.is_none() => ENEMY_LOST,
            _ => 0,
        };
        match chosen {
            Some((target, reason)) => self.pursue(rules, target, reason),
            None => self.drop_enemy("it has nobody to fight"),
        }
        bits | self.reasons_to_give_up(rules)
    }

    fn choose_target(&self, rules: &Threat) -> Option<(Id, &'static str)> {
        let (fight, me) = (self.mind.fight.as_ref()?, self.body());
        let online = || {
            let known = fight.table.iter().filter_map(|grudge| Some((self.other(grudge.id)?, grudge.threat)));
            known.filter(|(other, _)| other.being.is_detectable_by(me.being))
        };
        if let Some((blocker, _)) =
            fight.blocker.filter(|blocker| online().any(|(other, _)| other.id() == blocker.0))
        {
            return Some((blocker, "they are in its way"));
        }
        let mut locks = fight.taunts.iter().rev().map(|taunt| taunt.0);
        if let Some(taunter) = locks.find(|&taunter| online().any(|(other, _)| other.id() == taunter)) {
            return Some((taunter, "they taunted it"));
        }
        // The suppressed rank last, so they count only when there is nobody else.
        let are_all_suppressed = online().all(|(other, _)| other.being.is_suppressed());
        let ranked = || online().filter(|(other, _)| are_all_suppressed || !other.being.is_suppressed());
        let current = ranked().find(|(other, _)| Some(other.id()) == self.enemy());
        let takes_over = |other: &Someone<'_>, threat: f32| {
            let is_ranged = other.agent.position().distance(me.agent.position()) > rules.reach;
            // The allowance keeps exactly 110% from passing by a rounding.
            current
                .is_none_or(|(_, held)| threat > held * rules.margins[usize::from(is_ranged)] * (1.0 + 1e-6))
        };
        let rivals = ranked().filter(|(other, threat)| takes_over(other, *threat));
        let best = rivals.reduce(|best, rival| if rival.1 > best.1 { rival } else { best });
        best.or(current).map(|(other, _)| (other.id(), "they have the most threat"))
    }

    fn pursue(&mut self, rules: &Threat, target: Id, reason: &str) {
        let is_new = self.enemy() != Some(target);
        self.sense_enemy(target, reason);
        let distance = self.world.agents[target.slot()].position().distance(self.agent().position());
        let Some(fight) = &mut self.mind.fight else { return };
        fight.pathless_since = fight.pathless_since.filter(|_| !is_new);
        let was_out = std::mem::replace(&mut fight.is_out_of_reach, distance > rules.reach);
        let calls = !std::mem::replace(&mut fight.has_called, true);
        self.set_fighting(true);
        if calls && rules.help_radius > 0.0 {
            self.intend(ThreatIntent::CallForHelp(target, rules.help_radius));
        }
        if distance > rules.reach && (is_new || !was_out) {
            self.raise("target_out_of_range", || vec![("target".into(), Value::Id(target))]);
        }
    }
}

impl Fight {
    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.table.iter_mut().map(|grudge| &mut grudge.sensed_on));
        change.convert(self.taunts.iter_mut().chain(&mut self.blocker).map(|(_, until)| until));
        change.convert(self.pathless_since.iter_mut().chain([&mut self.acted_on]));
    }
}
