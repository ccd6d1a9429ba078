//! An NPC's enemy, and the others that it remembers.

use denizen_nav::math::flat;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::sight::Sight;
use crate::brain::condition::Bits;
use crate::brain::me::Me;
use crate::event::EventKind;
use crate::faction::{Regard, Relationship};
use crate::save::audit::{Audit, Modest, Scope, require};
use crate::stock::conditions::{
    ENEMY_DEAD, ENEMY_FACING_ME, ENEMY_LOST, ENEMY_OCCLUDED, ENEMY_TOO_FAR, HAS_ENEMY, NEW_ENEMY, PROVOKED,
    SEE_ENEMY,
};
use crate::value::Id;
use crate::world::clock::Clock;
use crate::world::intent::Intent;

/// Seconds for which an enemy that has just gone out of sight is still followed, as round a corner.
const TRACKING: f32 = 2.0;
/// In metres: an enemy this near is felt even from behind, and one this far is too far to attack.
const FELT: f32 = 6.5;
const TOO_FAR: f32 = 26.0;
/// A rival of the same rank must be this much nearer to displace an enemy that it sees.
const SWITCH: f32 = 0.8;
const MOST_REMEMBERED: usize = 8;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Enemy {
    pub id: Id,
    pub last_known: Vec3,
    /// The tick on which it was last seen or felt, or last dealt a blow.
    pub sensed_on: u64,
}

impl Enemy {
    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        require(self.last_known.is_modest(), "an enemy's place is out of range")?;
        scope.past([self.sensed_on])
    }

    pub fn unseen_for(&self, clock: Clock) -> f32 {
        clock.seconds_at(clock.tick - self.sensed_on) as f32
    }

    pub fn is_tracked(&self, clock: Clock) -> bool {
        self.unseen_for(clock) <= TRACKING
    }
}

impl Me<'_> {
    pub(super) fn settle_enemy(&mut self, sight: &Sight, sensed: Bits) -> Bits {
        let (mut is_seen, mut is_open) = (sensed & SEE_ENEMY != 0, sight.is_enemy_open);
        let before = self.enemy();
        let mut bits = match &self.species.traits.threat {
            Some(rules) => {
                let bits = self.weigh_threats(rules, sight);
                if self.enemy() != before {
                    is_seen = self.enemy() == sight.best;
                    is_open = is_seen;
                }
                bits
            }
            None => {
                let bits = self.review_enemy(is_seen, is_open);
                (is_seen, is_open) = self.pick_by_sight(sight, is_seen, is_open);
                self.set_fighting(self.mind.enemy.is_some());
                bits
            }
        };
        let Some((enemy, other)) = self.mind.enemy.and_then(|enemy| Some((enemy, self.other(enemy.id)?)))
        else {
            return bits;
        };
        let offset = self.agent().position() - other.agent.position();
        bits |= HAS_ENEMY
            | if is_open { 0 } else { ENEMY_OCCLUDED }
            | if offset.length() >= TOO_FAR { ENEMY_TOO_FAR } else { 0 };
        if is_seen {
            bits |= SEE_ENEMY | self.check_attacks(enemy.id, sensed);
            bits |= if flat(offset).normalize_or_zero().dot(other.being.forward) > 0.5 {
                ENEMY_FACING_ME
            } else {
                0
            };
            if self.body().being.has_mates {
                self.intend(Intent::Share(enemy));
            }
        }
        bits
    }

    /// Returns whether its enemy, who may be new, is seen, and is in the open.
    fn pick_by_sight(&mut self, sight: &Sight, is_seen: bool, is_open: bool) -> (bool, bool) {
        if self.is_peaceful() {
            self.drop_enemy("its state is peaceful");
        } else if let Some(seen) =
            sight.best.filter(|&seen| self.enemy() != Some(seen) && (!is_seen || self.outranks_enemy(seen)))
        {
            self.sense_enemy(seen, "it saw them");
            return (true, true);
        } else if !is_seen && let Some(told) = self.squad_sighting() {
            let is_same = self.enemy() == Some(told.id);
            self.take_enemy(told, "its squad saw them");
            return (is_seen, is_open && is_same);
        } else if self.mind.enemy.is_none()
            && let Some(earlier) = self.mind.remembered.pop()
        {
            self.take_enemy(earlier, "it remembered them");
            return (is_seen, false);
        }
        (is_seen, is_open)
    }

    fn outranks_enemy(&self, rival: Id) -> bool {
        let rank = |id: Id| {
            Some((
                self.world.feeling(self.mind, self.id, id),
                self.world.living(id)?.position().distance(self.agent().position()),
            ))
        };
        let ranks = rank(rival).zip(self.enemy().and_then(rank));
        ranks.is_none_or(|(rival, enemy)| {
            rival.0 > enemy.0 || (rival.0 == enemy.0 && rival.1 < enemy.1 * SWITCH)
        })
    }

    fn review_enemy(&mut self, is_seen: bool, is_open: bool) -> Bits {
        let (world, here, memory) = (self.world, self.agent().position(), self.species.traits.memory);
        self.mind
            .remembered
            .retain(|enemy| world.living(enemy.id).is_some() && enemy.unseen_for(world.clock) <= memory);
        let Some(enemy) = &mut self.mind.enemy else { return 0 };
        let (bit, reason) = match world.living(enemy.id) {
            None => (ENEMY_DEAD, "its enemy is dead or gone"),
            Some(agent) => {
                let is_sensed = is_seen || (is_open && agent.position().distance(here) <= FELT);
                enemy.sensed_on = if is_sensed { world.clock.tick } else { enemy.sensed_on };
                enemy.last_known =
                    if enemy.is_tracked(world.clock) { agent.position() } else { enemy.last_known };
                if enemy.unseen_for(world.clock) <= memory {
                    return 0;
                }
                (ENEMY_LOST, "it lost track of its enemy")
            }
        };
        self.drop_enemy(reason);
        bit
    }

    pub(crate) fn drop_enemy(&mut self, reason: &str) {
        if self.mind.enemy.take().is_some() {
            self.tell(EventKind::Enemy { enemy: None, reason: reason.into() });
        }
    }

    pub(crate) fn sense_enemy(&mut self, id: Id, reason: &str) {
        if let Some(agent) = self.world.living(id) {
            self.take_enemy(Enemy { id, last_known: agent.position(), sensed_on: self.tick() }, reason);
        }
    }

    fn take_enemy(&mut self, enemy: Enemy, reason: &str) {
        let displaced = self.mind.enemy.replace(enemy);
        if displaced.is_some_and(|old| old.id == enemy.id) {
            return;
        }
        let remembered = &mut self.mind.remembered;
        remembered.retain(|known| known.id != enemy.id);
        remembered.drain(..remembered.len().saturating_sub(MOST_REMEMBERED - 1));
        let displaced = displaced.filter(|_| self.species.traits.threat.is_none());
        remembered.reserve_exact(displaced.iter().len());
        remembered.extend(displaced);
        self.mind.latched |= NEW_ENEMY;
        self.tell(EventKind::Enemy { enemy: Some(enemy.id), reason: reason.into() });
    }

    /// A blow gives away whoever dealt it. They become the enemy, unless they are a friend or it sees another.
    pub(crate) fn feel_blow(&mut self, by: Id, amount: f32) {
        let Some(attacker) = self.other(by).filter(|_| by != self.id) else { return };
        let is_second = self.mind.attacker.replace(by) == Some(by);
        // A stray shot is forgiven once, and always in the middle of a fight.
        if self.species.traits.talks && attacker.is_player() && is_second && self.mind.enemy.is_none() {
            self.turn_against(by);
        }
        if self.species.traits.threat.is_some() {
            self.raise_threat(by, amount * attacker.being.factor("threat"), false);
            return self.note_blow(false);
        }
        let is_feared = self.world.feeling(self.mind, self.id, by) == Relationship::Fear;
        if !is_feared
            && !self.world.are_friends(self.mind, self.id, by)
            && (self.mind.conditions & SEE_ENEMY == 0 || self.enemy() == Some(by))
        {
            self.sense_enemy(by, "they hurt it");
        }
    }

    /// It also forgets those who have left, or an NPC that outlives many players would grow for ever.
    pub(crate) fn feel(&mut self, regard: Regard, feeling: Relationship) {
        let (roster, mut rare) = (self.world.roster, self.mind.rare.edit());
        let has_left = |known: Regard| matches!(known, Regard::Someone(id) if roster.get(id).is_none());
        rare.feelings.retain(|known| known.0 != regard && !has_left(known.0));
        rare.feelings.push((regard, feeling));
    }

    /// It hates someone from now on, or fears them if it has nothing to fight with.
    pub(crate) fn turn_against(&mut self, id: Id) {
        let is_armed = self.species.arsenal.checks.iter().any(|check| check.has_clip);
        self.feel(Regard::Someone(id), if is_armed { Relationship::Hate } else { Relationship::Fear });
        self.mind.rare.edit().leader = self.mind.rare.leader.filter(|&leader| leader != id);
        self.mind.latched |= PROVOKED;
        self.intend(Intent::Opinionated);
    }
}
