//! An NPC's enemy, and the others that it remembers.

use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::SensesIntent;
use super::sight::Sight;
use crate::brain::{Located, Me, Someone};
use crate::clock::Clock;
use crate::combat::Openings;
use crate::conditions::{
    Bits, ENEMY_DEAD, ENEMY_FACING_ME, ENEMY_LOST, ENEMY_OCCLUDED, ENEMY_TOO_FAR, HAS_ENEMY, NEW_ENEMY,
    PROVOKED, SEE_ENEMY,
};
use crate::event::EventKind;
use crate::faction::{Regard, Relationship};
use crate::roster::Scope;
use crate::social::SocialIntent;
use crate::value::Id;

/// Seconds for which an enemy that has just gone out of sight is still followed, as round a corner.
const TRACKING: f32 = 2.0;
/// In metres: an enemy this near is felt even from behind, and one this far is too far to attack.
const FELT: f32 = 6.5;
const TOO_FAR: f32 = 26.0;
/// A rival this near is a danger whoever else is shooting.
const UPON_IT: f32 = 3.0;
/// A rival of the same rank must be this much nearer to displace an enemy that it sees.
const SWITCH: f32 = 0.8;
/// One this much nearer does so even if the enemy is new.
const PRESSING: f32 = 0.45;
/// Seconds for which an enemy must be out of sight before one of the same rank who is in sight displaces them.
const GLIMPSE: f32 = 1.0;
/// An unseen enemy who moves faster than this many metres per second has teleported, and is lost at once.
const FASTEST: f32 = 25.0;
const MOST_REMEMBERED: usize = 8;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Enemy {
    pub id: Id,
    pub last_known: Vec3,
    /// The tick on which it was last seen or felt, or last dealt a blow.
    pub sensed_on: u64,
    /// They have teleported since.
    #[serde(default)]
    pub has_vanished: bool,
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
        self.unseen_for(clock) <= TRACKING && !self.has_vanished
    }
}

impl Me<'_> {
    pub(super) fn settle_enemy(&mut self, sight: &Sight, sensed: Bits, seconds: f32) -> Bits {
        let (mut is_seen, mut is_open) = (sensed & SEE_ENEMY != 0, sight.is_enemy_open);
        let (before, was_at) = (self.enemy(), self.mind.enemy.map(|enemy| enemy.last_known));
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
                let bits = self.review_enemy(is_seen, is_open, seconds);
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
        if let Some(was_at) = was_at.filter(|_| before == Some(enemy.id)) {
            self.mind.engagement.watch_enemy_move(enemy.last_known - was_at, seconds);
        }
        let is_felt =
            || !is_open && offset.length() < FELT + self.body().radius() && self.knows_where(enemy.id);
        let openings = if is_seen || is_felt() {
            self.check_attacks(other, sensed, is_seen)
        } else {
            Openings::default()
        };
        bits |= openings.bits | self.review_fight(enemy.last_known, openings.is_in_position, seconds);
        if is_seen {
            bits |= SEE_ENEMY;
            bits |= if flat(offset).normalize_or_zero().dot(other.being.forward) > 0.5 {
                ENEMY_FACING_ME
            } else {
                0
            };
            if self.body().being.has_mates {
                self.intend(SocialIntent::Share(enemy));
            }
        }
        bits
    }

    /// Returns whether its enemy, who may be new, is seen, and is in the open.
    fn pick_by_sight(&mut self, sight: &Sight, is_seen: bool, is_open: bool) -> (bool, bool) {
        if self.is_peaceful() {
            self.drop_enemy("its state is peaceful");
        } else if let Some(seen) = sight.exposed {
            self.sense_enemy(seen, "it cannot get at its enemy");
            return (true, true);
        } else if let Some(seen) =
            sight.best.filter(|&seen| self.enemy() != Some(seen) && self.outranks_enemy(seen, is_seen))
        {
            self.sense_enemy(seen, "it saw them");
            return (true, true);
        } else if !is_seen
            && let Some(told) = self.squad_sighting()
            && (self.enemy().is_none_or(|own| own == told.id) || !self.mind.engagement.is_loyal())
        {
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

    fn outranks_enemy(&self, rival: Id, is_seen: bool) -> bool {
        let rank = |id: Id| {
            Some((
                self.world.feeling(self.mind, self.id, id),
                self.world.living(id)?.position().distance(self.agent().position()),
            ))
        };
        let ranks = rank(rival).zip(self.enemy().and_then(rank));
        let is_gone =
            !is_seen && self.mind.enemy.is_some_and(|enemy| enemy.unseen_for(self.world.clock) >= GLIMPSE);
        let is_preferred = ranks.is_none_or(|(rival, enemy)| {
            let is_nearer = rival.0 == enemy.0 && rival.1 < enemy.1 * SWITCH;
            // It does not turn its back on one who is hurting it, but for someone who is upon it.
            if is_seen && self.mind.attacker == self.enemy() && self.mind.engagement.is_under_fire() {
                return is_nearer && rival.1 < UPON_IT && !self.mind.engagement.is_loyal();
            }
            rival.0 > enemy.0
                || (is_nearer && rival.1 < enemy.1 * PRESSING)
                || ((is_gone || is_nearer) && !self.mind.engagement.is_loyal())
        });
        is_preferred && !(is_seen && self.other(rival).is_some_and(|rival| self.is_shielded(rival)))
    }

    /// Whether glass or the like is between it and someone whom it sees.
    pub(super) fn is_shielded(&self, other: Someone<'_>) -> bool {
        let is_clear = |part: Vec3| self.world.space.is_clear(self.body().eyes().into(), part, Probe::Body);
        !is_clear(other.eyes().into()) && !is_clear(other.agent.centre())
    }

    fn review_enemy(&mut self, is_seen: bool, is_open: bool, seconds: f32) -> Bits {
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
                let has_leapt = agent.position().distance(enemy.last_known) > FASTEST * seconds + 2.0;
                enemy.has_vanished = !is_sensed && (enemy.has_vanished || has_leapt);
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

    /// Where it believes someone's feet to be. That is where it last sensed them, for an enemy, an attacker or someone
    /// feared whom it has lost sight of. `None` if they have left the world.
    pub fn known_position(&self, id: Id) -> Option<[f32; 3]> {
        let other = self.other(id)?;
        Some(self.remembered_place(other).unwrap_or(other.agent.position()).into())
    }

    /// Whether [`known_position`](Self::known_position) is where someone is now, and not a memory.
    pub fn knows_where(&self, id: Id) -> bool {
        self.other(id).is_some_and(|other| self.remembered_place(other).is_none())
    }

    /// `None` if it knows where they are now.
    fn remembered_place(&self, other: Someone<'_>) -> Option<Vec3> {
        let (id, mind) = (other.id(), &*self.mind);
        if let Some(enemy) = mind.enemy.filter(|enemy| enemy.id == id) {
            return (!enemy.is_tracked(self.world.clock)).then_some(enemy.last_known);
        }
        let earlier = mind.remembered.iter().find(|enemy| enemy.id == id).map(|enemy| enemy.last_known);
        let feared = mind.rare.feared_at.filter(|_| mind.rare.feared == Some(id));
        let place = feared.or(earlier).or(mind.attacker_at.filter(|_| mind.attacker == Some(id)))?;
        let is_known = self.leader() == Some(id) || self.has_clear_line(other.eyes()).unwrap_or(false);
        (!is_known).then_some(place)
    }

    /// Someone living, as it believes them to be.
    pub(crate) fn believed(&self, id: Id) -> Option<Located> {
        let other = self.other(id).filter(|other| other.is_alive())?;
        Some(match self.remembered_place(other) {
            Some(position) => Located { position, id: Some(id), radius: 0.0 },
            None => Located { position: other.agent.position(), id: Some(id), radius: other.radius() },
        })
    }

    pub(crate) fn drop_enemy(&mut self, reason: &str) {
        if self.mind.enemy.take().is_some() {
            self.tell(EventKind::Enemy { enemy: None, reason: reason.into() });
        }
    }

    pub(crate) fn sense_enemy(&mut self, id: Id, reason: &str) {
        if let Some(agent) = self.world.living(id) {
            self.take_enemy(
                Enemy { id, last_known: agent.position(), sensed_on: self.tick(), has_vanished: false },
                reason,
            );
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
        self.mind.engagement.take_enemy();
        self.mind.latched |= NEW_ENEMY;
        self.tell(EventKind::Enemy { enemy: Some(enemy.id), reason: reason.into() });
    }

    /// A blow gives away whoever dealt it. They become the enemy, unless they are a friend or it is busy with another.
    pub(crate) fn feel_blow(&mut self, by: Id, amount: f32) {
        let Some(attacker) = self.other(by).filter(|_| by != self.id) else { return };
        let is_second = self.mind.attacker.replace(by) == Some(by);
        self.mind.attacker_at = Some(attacker.agent.position());
        // A stray shot is forgiven once, and always in the middle of a fight.
        if self.species.traits.talks && attacker.is_player() && is_second && self.mind.enemy.is_none() {
            self.turn_against(by);
        }
        if self.species.traits.threat.is_some() {
            self.raise_threat(by, amount * attacker.being.factor("threat"), false);
            return self.note_blow(false);
        }
        let is_feared = self.world.feeling(self.mind, self.id, by) == Relationship::Fear;
        // It turns from an enemy whom it sees if it is doing nothing to them, or if only this other is hurting it.
        let is_busy =
            self.mind.conditions & SEE_ENEMY != 0 && !self.mind.engagement.is_stalled() && !is_second;
        let is_free =
            self.enemy().is_none_or(|enemy| enemy == by) || !(is_busy || self.mind.engagement.is_loyal());
        if !is_feared && is_free && !self.is_peaceful() && !self.world.are_friends(self.mind, self.id, by) {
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
        let is_armed = self.species.arsenal.has_attacks();
        self.feel(Regard::Someone(id), if is_armed { Relationship::Hate } else { Relationship::Fear });
        self.mind.rare.edit().leader = self.mind.rare.leader.filter(|&leader| leader != id);
        self.mind.latched |= PROVOKED;
        self.intend(SensesIntent::OwnFeelings);
    }
}
