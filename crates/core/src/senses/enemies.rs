//! An NPC's enemy, and the others that it remembers.

use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::collision::Probe;
use denizen_nav::crowd::Agent;
use denizen_nav::math::flat;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::perceiver::{CompiledSenses, Focus, Perceiver};
use super::sight::Sight;
use super::state::Senses;
use crate::clock::Clock;
use crate::conditions::{
    Bits, ENEMY_DEAD, ENEMY_FACING_ME, ENEMY_LOST, ENEMY_OCCLUDED, ENEMY_TOO_FAR, HAS_ENEMY, SEE_ENEMY,
};
use crate::faction::Relationship;
use crate::roster::{Character, Scope, WorldView};
use crate::value::{Id, position};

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

    /// Someone living, where they are now.
    pub fn sensed(id: Id, world: &WorldView<'_>) -> Option<Self> {
        let last_known = world.living(id)?.position();
        Some(Self { id, last_known, sensed_on: world.clock.tick, has_vanished: false })
    }
}

impl Sight {
    /// The conditions for where its enemy stands.
    #[inline]
    pub fn enemy_conditions(&self, me: Character<'_>, enemy: Character<'_>) -> Bits {
        let offset = me.feet() - enemy.feet();
        let is_facing = self.is_enemy_seen && flat(offset).normalize_or_zero().dot(enemy.forward) > 0.5;
        HAS_ENEMY
            | if self.is_enemy_open { 0 } else { ENEMY_OCCLUDED }
            | if offset.length() >= TOO_FAR { ENEMY_TOO_FAR } else { 0 }
            | if self.is_enemy_seen { SEE_ENEMY } else { 0 }
            | if is_facing { ENEMY_FACING_ME } else { 0 }
    }

    /// Whether its enemy is hidden, and so near that it might strike them all the same.
    #[inline]
    pub fn is_enemy_underfoot(&self, me: Character<'_>, enemy: Character<'_>) -> bool {
        !self.is_enemy_open && me.feet().distance(enemy.feet()) < FELT + me.radius()
    }
}

impl Perceiver<'_> {
    /// Whether glass or the like is between it and someone whom it sees.
    pub(super) fn is_shielded(&self, other: Character<'_>) -> bool {
        let is_clear = |part: Vec3| self.world.space.is_clear(self.me.eyes(), part, Probe::Body);
        !is_clear(other.eyes()) && !is_clear(other.agent.centre())
    }
}

impl Senses {
    #[inline]
    pub fn enemy_id(&self) -> Option<Id> {
        self.enemy.as_ref().map(|enemy| enemy.id)
    }

    /// Follows its enemy. If they are to be dropped, returns the condition for that and the reason.
    #[inline]
    pub fn track_enemy(
        &mut self,
        who: &Perceiver<'_>,
        sight: &Sight,
        seconds: f32,
    ) -> Option<(Bits, &'static str)> {
        let (world, clock, memory) = (who.world, who.world.clock, who.senses.memory);
        self.keep_memories(|enemy| world.living(enemy.id).is_some() && enemy.unseen_for(clock) <= memory);
        let enemy = self.0.enemy.as_mut()?;
        let Some(place) = world.living(enemy.id).map(Agent::position) else {
            return Some((ENEMY_DEAD, "its enemy is dead or gone"));
        };
        if sight.is_enemy_seen || (sight.is_enemy_open && place.distance(who.me.feet()) <= FELT) {
            enemy.sensed_on = clock.tick;
            enemy.has_vanished = false;
        } else if place.distance(enemy.last_known) > FASTEST * seconds + 2.0 {
            enemy.has_vanished = true;
        }
        if enemy.is_tracked(clock) {
            enemy.last_known = place;
        }
        (enemy.unseen_for(clock) > memory).then_some((ENEMY_LOST, "it lost track of its enemy"))
    }

    /// An enemy to take, with the reason, and makes `sight` true of them. `told` gives its squad's fresher news.
    #[inline]
    pub fn pick_enemy(
        &self,
        who: &Perceiver<'_>,
        sight: &mut Sight,
        told: impl FnOnce() -> Option<Enemy>,
    ) -> Option<(Enemy, &'static str)> {
        let own = self.enemy_id();
        let is_better = |&seen: &Id| own != Some(seen) && self.outranks_enemy(who, seen, sight.is_enemy_seen);
        if let Some(seen) = sight.exposed.or_else(|| sight.best.filter(is_better)) {
            sight.is_enemy_seen = true;
            sight.is_enemy_open = true;
            let reason = if sight.exposed.is_some() { "it cannot get at its enemy" } else { "it saw them" };
            Some((Enemy::sensed(seen, who.world)?, reason))
        } else if !sight.is_enemy_seen
            && let Some(told) = told()
            && (own.is_none_or(|own| own == told.id) || !who.focus.is_loyal)
        {
            sight.is_enemy_open &= own == Some(told.id);
            Some((told, "its squad saw them"))
        } else {
            let earlier = self.remembered.last().filter(|_| own.is_none())?;
            sight.is_enemy_open = false;
            Some((*earlier, "it remembered them"))
        }
    }

    fn outranks_enemy(&self, who: &Perceiver<'_>, rival: Id, is_seen: bool) -> bool {
        let (world, Focus { is_loyal, is_under_fire, .. }) = (who.world, who.focus);
        let rank = |id: Id| Some((who.feeling(id), world.living(id)?.position().distance(who.me.feet())));
        let ranks = rank(rival).zip(self.enemy_id().and_then(rank));
        let is_gone = !is_seen && self.enemy.is_some_and(|enemy| enemy.unseen_for(world.clock) >= GLIMPSE);
        let is_preferred = ranks.is_none_or(|(rival, enemy)| {
            let is_nearer = rival.0 == enemy.0 && rival.1 < enemy.1 * SWITCH;
            // It does not turn its back on one who is hurting it, but for someone who is upon it.
            if is_seen && self.attacker == self.enemy_id() && is_under_fire {
                return is_nearer && rival.1 < UPON_IT && !is_loyal;
            }
            rival.0 > enemy.0
                || (is_nearer && rival.1 < enemy.1 * PRESSING)
                || ((is_gone || is_nearer) && !is_loyal)
        });
        is_preferred && !(is_seen && world.character(rival).is_some_and(|rival| who.is_shielded(rival)))
    }

    /// Where it last sensed someone. `None` if it knows where they are now, as it does of its leader.
    #[inline]
    pub fn remembered_place(
        &self,
        who: &Perceiver<'_>,
        other: Character<'_>,
        is_leader: impl FnOnce() -> bool,
    ) -> Option<Vec3> {
        if let Some(enemy) = self.enemy.filter(|enemy| enemy.id == other.id) {
            return (!enemy.is_tracked(who.world.clock)).then_some(enemy.last_known);
        }
        let earlier = self.remembered.iter().find(|enemy| enemy.id == other.id).map(|enemy| enemy.last_known);
        let feared = who.rare.feared_at.filter(|_| who.rare.feared == Some(other.id));
        let place = feared.or(earlier).or(self.attacker_at.filter(|_| self.attacker == Some(other.id)))?;
        let is_in_sight = |eyes| who.world.space.is_in_sight(who.me.eyes(), eyes);
        let is_known = is_leader() || position("the point", other.eyes().into()).is_ok_and(is_in_sight);
        (!is_known).then_some(place)
    }

    /// Says whether they are new.
    pub fn take_enemy(&mut self, enemy: Enemy, senses: &CompiledSenses) -> bool {
        let displaced = self.0.enemy.replace(enemy);
        if displaced.is_some_and(|old| old.id == enemy.id) {
            return false;
        }
        let remembered = &mut self.0.remembered;
        remembered.retain(|known| known.id != enemy.id);
        remembered.drain(..remembered.len().saturating_sub(MOST_REMEMBERED - 1));
        if let Some(displaced) = displaced.filter(|_| senses.keeps_old_enemies) {
            remembered.reserve_exact(1);
            remembered.push(displaced);
        }
        true
    }

    /// Says whether it had one.
    pub fn drop_enemy(&mut self) -> bool {
        self.0.enemy.take().is_some()
    }

    /// Forgets the earlier enemies that fail a test.
    #[inline]
    pub fn keep_memories(&mut self, keep: impl Fn(&Enemy) -> bool) {
        self.0.remembered.retain(keep);
    }

    /// A blow gives away whoever dealt it. Says whether they dealt the one before too.
    pub fn note_attacker(&mut self, attacker: Character<'_>) -> bool {
        self.0.attacker_at = Some(attacker.feet());
        self.0.attacker.replace(attacker.id) == Some(attacker.id)
    }

    /// Whether someone who has hurt it is to be its enemy. They are not if it fears them, or is busy with another.
    pub fn retaliates(&self, who: &Perceiver<'_>, by: Id, is_second: bool) -> bool {
        // It turns from an enemy whom it sees if it is doing nothing to them, or if only this other is hurting it.
        let is_busy = who.focus.sees_enemy && !who.focus.is_stalled && !is_second;
        let is_free = self.enemy_id().is_none_or(|enemy| enemy == by) || !(is_busy || who.focus.is_loyal);
        is_free && who.feeling(by) != Relationship::Fear && !who.is_friend(by)
    }
}
