//! Choosing and keeping an enemy. Only here does an NPC's think fork on how its kind does that.

use super::Me;
use crate::brain::target::Target;
use crate::combat::{Openings, Situation};
use crate::conditions::{Bits, DAMAGED, NEW_ENEMY};
use crate::cylinder::Cylinder;
use crate::event::{EventKind, Layer};
use crate::faction::Relationship;
use crate::intern::intern;
use crate::senses::{Enemy, Sight};
use crate::social::SocialIntent;
use crate::threat::{Targeting, ThreatIntent, is_foe};
use crate::value::Id;

impl Me<'_> {
    /// Settles who its enemy is, and makes `sight` true of them.
    pub(super) fn settle_enemy(&mut self, sight: &mut Sight, seconds: f32) -> Bits {
        let Targeting::Threat(rules) = &self.species.traits.targeting else {
            return self.pick_by_sight(sight, seconds);
        };
        let before = self.enemy();
        let bits = self.pick_by_threat(rules, sight, seconds);
        if self.enemy() != before {
            sight.is_enemy_seen = self.enemy() == sight.best;
            sight.is_enemy_open = sight.is_enemy_seen;
        }
        bits
    }

    fn pick_by_sight(&mut self, sight: &mut Sight, seconds: f32) -> Bits {
        let (senses, who) = self.senses_mut();
        let lost = senses.track_enemy(&who, sight, seconds);
        if let Some((_, reason)) = lost {
            self.drop_enemy(reason);
        }
        if self.is_peaceful() {
            self.drop_enemy("its state is peaceful");
        } else if let Some((enemy, reason)) =
            self.mind.senses.pick_enemy(&self.perceiver(), sight, || self.squad_sighting())
        {
            self.take_enemy(enemy, reason);
        }
        self.set_fighting(self.enemy().is_some());
        lost.map_or(0, |(bit, _)| bit)
    }

    /// The conditions for where its enemy is, and for what it can do to them.
    pub(super) fn size_up_enemy(
        &mut self,
        before: Option<Enemy>,
        sight: &Sight,
        sensed: Bits,
        seconds: f32,
    ) -> Bits {
        let Some(enemy) = self.mind.senses.enemy else { return 0 };
        let Some(other) = self.world.character(enemy.id) else { return 0 };
        let (me, is_seen) = (self.body().character(), sight.is_enemy_seen);
        if let Some(before) = before.filter(|before| before.id == enemy.id) {
            self.mind.combat.watch_enemy_move(enemy.last_known - before.last_known, seconds);
        }
        let mut openings = Openings::default();
        if is_seen || (sight.is_enemy_underfoot(me, other) && self.knows_where(enemy.id)) {
            openings = self.combatant().check_attacks(Cylinder::of(other.agent), sensed, is_seen);
        }
        if is_seen && me.has_mates {
            self.intend(SocialIntent::Share(enemy));
        }
        let situation = Situation {
            me,
            enemy_at: enemy.last_known,
            is_in_position: openings.is_in_position,
            is_occupied: self.is_occupied() || self.mind.layer != Layer::Own,
            has_attacks: self.species.arsenal.has_attacks(),
            can_be_kited: self.species.traits.targeting.is_single_minded(),
        };
        sight.enemy_conditions(me, other) | openings.bits | self.mind.combat.review_fight(situation, seconds)
    }

    pub(crate) fn feel_blow(&mut self, by: Id, amount: f32) {
        let Some(attacker) = self.world.character(by).filter(|_| by != self.id) else { return };
        let is_second = self.mind.senses.note_attacker(attacker);
        // A stray shot is forgiven once, and always in the middle of a fight.
        if self.species.traits.talks && attacker.is_player && is_second && self.enemy().is_none() {
            self.turn_against(by);
        }
        if let Targeting::Threat(_) = self.species.traits.targeting {
            self.raise_threat(by, amount * attacker.factor("threat"), false);
            self.mind.threat.note_blow(false, self.world.clock.tick);
        } else if !self.is_peaceful() && self.mind.senses.retaliates(&self.perceiver(), by, is_second) {
            self.sense_enemy(by, "they hurt it");
        }
    }

    /// A blow that has roused it from a peaceful state makes an enemy, as it would have in the new one.
    pub(super) fn answer_blow(&mut self) {
        if self.mind.conditions & DAMAGED != 0
            && self.enemy().is_none()
            && !self.is_peaceful()
            && !matches!(self.species.traits.targeting, Targeting::Threat(_))
            && let Some(by) = Target::Attacker.locate(self).and_then(|found| found.id)
            && self.mind.senses.retaliates(&self.perceiver(), by, false)
        {
            self.sense_enemy(by, "they hurt it");
        }
    }

    pub(crate) fn make_peace_with_friends(&mut self) {
        if self.enemy().is_some_and(|enemy| self.world.seen_by(self.id, self.mind).is_friend(enemy)) {
            self.drop_enemy("they are friends now");
        }
    }

    /// Ends its quarrel with someone, unless that is its own.
    pub(crate) fn pardon(&mut self, id: Id) {
        if self.feeling(id) < Relationship::Dislike {
            self.keep_threats(|_, entry| entry.id != id);
            self.let_go_of(id, "their standing has changed");
        }
    }

    pub(crate) fn let_go_of(&mut self, id: Id, reason: &str) {
        self.mind.senses.keep_memories(|enemy| enemy.id != id);
        if self.enemy() == Some(id) {
            self.drop_enemy(reason);
        }
    }

    pub(crate) fn sense_enemy(&mut self, id: Id, reason: &str) {
        let is_attackable = self.world.roster.get(id).is_some_and(|being| being.is_attackable());
        if let Some(enemy) = Enemy::sensed(id, self.world).filter(|_| is_attackable) {
            self.take_enemy(enemy, reason);
        }
    }

    fn take_enemy(&mut self, enemy: Enemy, reason: &str) {
        if self.mind.senses.take_enemy(enemy, &self.species.senses) {
            self.mind.combat.take_enemy();
            self.mind.latched |= NEW_ENEMY;
            self.tell(EventKind::Enemy { enemy: Some(enemy.id), reason: intern(reason) });
        }
    }

    pub(crate) fn drop_enemy(&mut self, reason: &str) {
        if self.mind.senses.drop_enemy() {
            self.tell(EventKind::Enemy { enemy: None, reason: intern(reason) });
        }
    }

    /// `is_shared` if its group knows already.
    pub(crate) fn raise_threat(&mut self, foe: Id, amount: f32, is_shared: bool) {
        let is_able = self.body().is_alive() && self.mind.rare.evade_ends.is_none();
        if !is_able || !is_foe(self.world.seen_by(self.id, self.mind), foe) {
            return;
        }
        if let Targeting::Sight = self.species.traits.targeting {
            if self.enemy().is_none() {
                self.sense_enemy(foe, "they threaten it");
            }
            self.wake_at(self.tick());
        } else if self.mind.threat.raise(foe, amount, self.world.clock.tick) {
            self.intend(ThreatIntent::Engage { foe, is_shared });
            self.wake_at(self.tick());
        }
    }
}
