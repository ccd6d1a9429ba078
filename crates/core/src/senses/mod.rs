//! Sight, and the choice of an enemy.

pub mod index;

use std::cmp::Reverse;

use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use glam::Vec3;
use serde::Serialize;
use smallvec::SmallVec;

use crate::brain::condition::Bits;
use crate::brain::me::Me;
use crate::event::EventKind;
use crate::faction::Relationship;
use crate::stock::conditions::{
    ENEMY_DEAD, ENEMY_LOST, HAS_ENEMY, NEW_ENEMY, SEE_ENEMY, SEE_FEAR, SEE_PLAYER,
};
use crate::value::Id;
use crate::world::clock::Clock;
use crate::world::frozen::Frozen;
use index::SightIndex;

/// The most lines of sight that one NPC tests in a think: the most hated first, then the nearest.
const MOST_LOOKS: usize = 8;
/// Seconds for which an enemy that has just gone out of sight is still followed, as round a corner.
const TRACKING: f32 = 2.0;

/// A line of sight that an NPC needs tested. Its target is already known to be in range and in view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightLine {
    /// Who looks.
    pub observer: Id,
    /// At whom.
    pub target: Id,
    /// The observer's eyes.
    pub from: [f32; 3],
    /// The target's eyes.
    pub to: [f32; 3],
    /// The answer. Left as `None`, the level's own geometry decides.
    pub clear: Option<bool>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Enemy {
    pub id: Id,
    pub last_known: Vec3,
    /// The tick on which it was last seen, or last dealt a blow.
    pub sensed_on: u64,
}

impl Enemy {
    pub fn is_tracked(&self, clock: Clock) -> bool {
        clock.seconds_at(clock.tick - self.sensed_on) <= f64::from(TRACKING)
    }
}

/// Adds the lines that an NPC needs tested, best target first.
pub(crate) fn gather(
    observer: Id,
    enemy: Option<Id>,
    world: &Frozen<'_>,
    index: &SightIndex,
    lines: &mut Vec<SightLine>,
) {
    let Some(species) = world.species_of(observer).filter(|species| species.traits.sight_range > 0.0) else {
        return;
    };
    let me = world.at_slot(observer.slot());
    let (eyes, forward, range) = (Vec3::from(me.eyes()), me.being.forward, species.traits.sight_range);
    let in_view = |target: Vec3| {
        let offset = target - eyes;
        offset.length_squared() <= range * range
            && flat(offset).dot(forward) >= flat(offset).length() * species.cone_cosine
    };
    let mut best = SmallVec::<[((Reverse<Relationship>, u32, Id), Vec3); MOST_LOOKS + 1]>::new();
    index.near(me.being.faction, eyes, range, |target, feeling| {
        let rank = (Reverse(feeling), target.eyes.distance_squared(eyes).to_bits(), target.id);
        if (best.len() < MOST_LOOKS || rank < best[MOST_LOOKS - 1].0)
            && target.id != observer
            && in_view(target.eyes)
        {
            best.insert(best.partition_point(|known| known.0 < rank), (rank, target.eyes));
            best.truncate(MOST_LOOKS);
        }
    });
    // Its enemy is watched however many others are nearer, and whatever their factions are.
    let unlisted = enemy
        .filter(|&enemy| best.iter().all(|known| known.0.2 != enemy))
        .and_then(|enemy| world.someone(enemy));
    let unlisted =
        unlisted.map(|enemy| (enemy.id(), Vec3::from(enemy.eyes()))).filter(|&(_, eyes)| in_view(eyes));
    let targets = best.iter().map(|known| (known.0.2, known.1)).chain(unlisted);
    lines.extend(targets.map(|(target, to)| SightLine {
        observer,
        target,
        from: eyes.into(),
        to: to.into(),
        clear: None,
    }));
}

impl Me<'_> {
    /// Takes in what it sees, settles who its enemy is, and returns the conditions that follow.
    pub(crate) fn perceive(&mut self, lines: &[SightLine]) -> Bits {
        let (world, mut bits) = (self.world, 0);
        let mut best = None;
        for line in lines {
            let Some(target) = world.someone(line.target).filter(|target| target.is_alive()) else {
                continue;
            };
            let feeling = world.blueprint.factions.between(self.body().being.faction, target.being.faction);
            let shows = if feeling == Relationship::Fear { SEE_FEAR } else { 0 }
                | if target.being.is_player { SEE_PLAYER } else { 0 }
                | if self.enemy() == Some(line.target) { SEE_ENEMY } else { 0 };
            let could_be_enemy = best.is_none() && feeling >= Relationship::Dislike;
            let is_clear = || {
                line.clear
                    .unwrap_or_else(|| world.space.is_clear(line.from.into(), line.to.into(), Probe::Sight))
            };
            // A ray is only cast if it could tell something new.
            if (could_be_enemy || shows & !bits != 0) && is_clear() {
                bits |= shows;
                best = best.or(could_be_enemy.then_some(line.target));
            }
        }
        bits |= self.review_enemy(bits & SEE_ENEMY != 0);
        if let Some(seen) = best.filter(|&seen| self.enemy() != Some(seen)) {
            self.take_enemy(seen, "it saw them");
            bits |= SEE_ENEMY;
        }
        bits | if self.mind.enemy.is_some() { HAS_ENEMY } else { 0 }
    }

    fn review_enemy(&mut self, is_seen: bool) -> Bits {
        let (world, Some(enemy)) = (self.world, &mut self.mind.enemy) else { return 0 };
        let (bit, reason) = match world.living(enemy.id) {
            None => (ENEMY_DEAD, "its enemy is dead or gone"),
            Some(_)
                if !is_seen
                    && world.clock.seconds_at(world.clock.tick - enemy.sensed_on)
                        > f64::from(self.species.traits.memory) =>
            {
                (ENEMY_LOST, "it lost track of its enemy")
            }
            Some(agent) => {
                enemy.sensed_on = if is_seen { world.clock.tick } else { enemy.sensed_on };
                enemy.last_known =
                    if enemy.is_tracked(world.clock) { agent.position() } else { enemy.last_known };
                return 0;
            }
        };
        self.mind.enemy = None;
        self.tell(EventKind::Enemy { enemy: None, reason: reason.into() });
        bit
    }

    fn take_enemy(&mut self, id: Id, reason: &str) {
        let Some(agent) = self.world.living(id) else { return };
        if self.enemy() != Some(id) {
            self.mind.latched |= NEW_ENEMY;
            self.tell(EventKind::Enemy { enemy: Some(id), reason: reason.into() });
        }
        self.mind.enemy = Some(Enemy { id, last_known: agent.position(), sensed_on: self.tick() });
    }

    /// A blow gives away whoever dealt it. They become the enemy, unless they are a friend or it sees another.
    pub(crate) fn feel_blow(&mut self, by: Id) {
        let Some(attacker) = self.other(by).filter(|_| by != self.id) else { return };
        self.mind.attacker = Some(by);
        let (own, theirs) = (self.body().being.faction, attacker.being.faction);
        let feeling = self.world.blueprint.factions.between(own, theirs);
        let is_friend = feeling == Relationship::Ally || (own == theirs && feeling == Relationship::Neutral);
        if !is_friend && (self.mind.conditions & SEE_ENEMY == 0 || self.enemy() == Some(by)) {
            self.take_enemy(by, "they hurt it");
        }
    }
}
