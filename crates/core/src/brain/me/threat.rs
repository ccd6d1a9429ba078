//! An NPC's threat table, its fights and its evades.

use glam::Vec3;

use super::Me;
use crate::conditions::{Bits, ENEMY_DEAD, ENEMY_LOST, FIGHTING, HAS_ENEMY, NO_TARGETS};
use crate::error::Result;
use crate::event::Layer;
use crate::movement::MovementIntent;
use crate::roster::Character;
use crate::senses::{Sight, Viewpoint};
use crate::threat::{Chaser, Threat, ThreatEntry, ThreatIntent, is_left_behind};
use crate::value::{Id, Value, finite, within};

impl Me<'_> {
    /// Whether it is in a fight. For a kind that goes by threat, that outlasts its last target a little.
    pub fn is_fighting(&self) -> bool {
        self.mind.threat.is_fighting
    }

    /// Those in its threat table, in order of entry.
    pub fn threats(&self) -> impl Iterator<Item = (Id, f32)> + '_ {
        self.mind.threat.entries()
    }

    /// Adds to someone's threat, or takes from it down to 0. A kind that does not go by threat takes them for
    /// its enemy.
    pub fn add_threat(&mut self, id: Id, amount: f32) -> Result<()> {
        self.raise_threat(id, finite("the threat", amount)?, false);
        Ok(())
    }

    /// Empties its threat table.
    pub fn clear_threat(&mut self) {
        self.keep_threats(|_, _| false);
        self.mind.senses.keep_memories(|_| false);
        self.drop_enemy("its threat was cleared");
    }

    /// Sets everyone's threat to 0, and fights on. It keeps its target until someone gains any.
    pub fn reset_threat(&mut self) {
        self.mind.threat.reset();
    }

    /// Friends within `radius` join its fight, after its kind's delay.
    pub fn call_for_help(&mut self, radius: f32) -> Result<()> {
        let radius = within("the radius in metres", radius, 0.0, 1000.0)?;
        if let Some(enemy) = self.enemy() {
            self.intend(ThreatIntent::CallForHelp(enemy, radius));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn set_fighting(&mut self, is_fighting: bool) {
        if self.mind.threat.set_fighting(is_fighting) {
            if is_fighting {
                self.on_entering_fight()
            } else {
                self.end_fight_timers()
            }
            self.intend(ThreatIntent::Fighting(is_fighting));
        }
    }

    fn end_fight(&mut self, reason: &str) {
        self.keep_threats(|_, _| false);
        self.mind.threat.drop_table();
        self.drop_enemy(reason);
        self.set_fighting(false);
        // Or its brain, in this same think, would go back to the fight.
        self.mind.conditions &= !(HAS_ENEMY | FIGHTING);
    }

    /// As `end_fight`, for one who has died, and so raises no event or handler for it.
    pub(crate) fn abandon_fight(&mut self) {
        self.keep_threats(|_, _| false);
        self.mind.threat.drop_table();
        self.mind.threat.set_fighting(false);
        self.mind.senses.drop_enemy();
        self.mind.senses.keep_memories(|_| false);
    }

    pub(crate) fn keep_threats(&mut self, keep: impl Fn(Viewpoint<'_>, &ThreatEntry) -> bool) {
        let view = Viewpoint { world: self.world, id: self.id, rare: &self.mind.rare.senses };
        let dropped = |foe| self.intents.push((self.id, ThreatIntent::Disengage(foe).into()));
        self.mind.threat.retain(|entry| keep(view, entry), dropped);
    }

    /// It has been killed, perhaps before it could call for help.
    pub(crate) fn cry_out_against(&mut self, by: Id) {
        self.raise_threat(by, 0.0, false);
        self.call_once_for_help(by);
    }

    fn call_once_for_help(&mut self, foe: Id) {
        let radius = self.species.traits.targeting.help_radius();
        if self.mind.threat.spend_call() && radius > 0.0 {
            self.intend(ThreatIntent::CallForHelp(foe, radius));
        }
    }

    /// Raises someone to the highest threat, and holds its attention for `seconds`.
    pub(crate) fn be_taunted(&mut self, by: Id, seconds: f32) {
        let top = self.threats().map(|(_, threat)| threat).fold(0.0, f32::max);
        self.raise_threat(by, 0.0, false);
        let has_table = self.mind.threat.fight.is_some();
        if has_table && !self.mind.threat.taunt(by, top, seconds, self.world.clock) {
            return;
        }
        let has_fight = self.enemy().is_some() || (has_table && !self.is_peaceful());
        if has_fight && !self.perceiver().is_friend(by) {
            self.sense_enemy(by, "they taunted it");
            self.wake_at(self.tick());
        }
    }

    pub(super) fn pick_by_threat(&mut self, rules: &Threat, sight: &Sight, seconds: f32) -> Bits {
        let (world, me, old) = (self.world, self.body().character(), self.enemy());
        let leader = self.leader().map(|leader| world.character_at(leader.slot()));
        if self.mind.layer == Layer::Own
            && leader.is_some_and(|leader| is_left_behind(me, leader, self.is_fighting()))
        {
            if self.mind.threat.fight.is_some() {
                self.end_fight("its leader has gone on");
            }
            return 0;
        }
        if let Some(seen) = sight.best.filter(|_| old.is_none()) {
            self.raise_threat(seen, 0.0, false);
        }
        // One that foes have boxed in fights its way out.
        if self.mind.combat.engagement.is_stalled()
            && let Some(blocker) = self.mind.threat.find_blocker(world.seen_by(self.id, self.mind), me, old)
        {
            self.raise_threat(blocker, 0.0, false);
            self.mind.threat.turn_on_blocker(blocker, world.clock);
        }
        if self.mind.threat.fight.is_none() {
            return 0;
        }
        let memory = self.species.senses.memory;
        self.mind.threat.refresh(old.filter(|_| sight.is_enemy_seen), world.clock.tick);
        self.keep_threats(|view, entry| entry.is_current(view, memory));
        let chosen =
            if self.is_peaceful() { None } else { self.mind.threat.choose_target(rules, world, me, old) };
        match chosen {
            Some((target, reason)) => self.pursue(rules, target, reason),
            None => self.drop_enemy("it has nobody to fight"),
        }
        let lost = match old {
            Some(old) if world.living(old).is_none() => ENEMY_DEAD,
            Some(_) if chosen.is_none() => ENEMY_LOST,
            _ => 0,
        };
        lost | self.check_leash(rules, leader.map_or(self.mind.home, Character::feet), seconds)
    }

    fn pursue(&mut self, rules: &Threat, target: Id, reason: &str) {
        let is_new = self.enemy() != Some(target);
        self.sense_enemy(target, reason);
        self.set_fighting(true);
        self.call_once_for_help(target);
        let distance = self.world.agents[target.slot()].position().distance(self.agent().position());
        if self.mind.threat.pursue(rules, is_new, distance) {
            self.raise("target_out_of_range", || vec![("target".into(), Value::Id(target))]);
        }
    }

    fn check_leash(&mut self, rules: &Threat, anchor: Vec3, seconds: f32) -> Bits {
        let chaser = Chaser {
            world: self.world,
            me: self.body().character(),
            enemy: self.mind.senses.enemy,
            engagement: &self.mind.combat.engagement,
            layer: self.mind.layer,
            anchor,
            has_attacks: self.species.arsenal.has_attacks(),
            rank: self.species.traits.rank,
        };
        let bits = self.mind.threat.reasons_to_give_up(rules, &chaser, seconds);
        let is_peaceful = self.is_peaceful();
        if bits & NO_TARGETS != 0 && (self.threats().next().is_none() || !is_peaceful) {
            self.end_fight("it has nobody to fight");
        } else if is_peaceful {
            self.set_fighting(false);
        }
        bits
    }

    /// Begins and ends an evade as its brain enters and leaves the state of that name, whatever that state does.
    pub(super) fn watch_evade(&mut self) {
        let (Some(rules), Some(state)) = (self.species.traits.targeting.threat(), self.species.graph.evade)
        else {
            return;
        };
        let is_in_state = self.mind.layer == Layer::Own && self.mind.state() == Some(state);
        match *self.mind.rare.evade_ends {
            None if is_in_state && self.leader().is_some() => {
                self.end_fight("it gave up");
                self.request_state(self.mind.default_state, "it has a leader, and no home to go back to");
            }
            None if is_in_state => {
                self.end_fight("it is evading");
                self.mind.rare.edit().evade_ends.begin(rules, self.world.clock);
                self.intend(ThreatIntent::Evade(true));
            }
            Some(_) if !is_in_state => self.end_evade(),
            Some(ends) if self.tick() >= ends => {
                self.intend(MovementIntent::Teleport(self.mind.home));
                self.end_evade();
                self.request_state(self.mind.default_state, "the way home took too long");
            }
            _ => {}
        }
        if let Some(ends) = *self.mind.rare.evade_ends {
            self.wake_at(ends);
        }
    }

    pub(super) fn end_evade(&mut self) {
        self.mind.rare.edit().evade_ends.end();
        self.intend(ThreatIntent::Evade(false));
        self.take_up_post();
    }
}
