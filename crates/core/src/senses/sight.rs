//! Whom an NPC looks at, and which of them it sees.

use std::cmp::Reverse;

use denizen_nav::collision::Probe;
use denizen_nav::math::flat;
use glam::Vec3;
use smallvec::SmallVec;

use super::Perception;
use super::index::{SightIndex, Sighting};
use crate::brain::condition::Bits;
use crate::brain::control::Layer;
use crate::brain::me::Me;
use crate::brain::mind::Mind;
use crate::faction::Relationship;
use crate::kind::species::Species;
use crate::stock::conditions::{
    SEE_CORPSE, SEE_DISLIKE, SEE_ENEMY, SEE_FEAR, SEE_HATE, SEE_NEMESIS, SEE_PLAYER, SUSPICIOUS,
};
use crate::value::Id;
use crate::world::frozen::Frozen;
use crate::world::view::Someone;

/// The most lines of sight that one NPC tests in a think: the most hated first, then the nearest.
const MOST_LOOKS: usize = 8;
/// The awareness at which an NPC comes to look, and the corpses that it remembers having seen.
const SUSPICION: f32 = 0.35;
const MOST_CORPSES: usize = 16;

/// A line of sight that an NPC needs tested.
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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub line: SightLine,
    /// False only for the line to an enemy that is behind it.
    in_view: bool,
}

/// What one look round showed.
#[derive(Default)]
pub(crate) struct Sight {
    pub bits: Bits,
    /// The best enemy to be had.
    pub best: Option<Id>,
    /// Nothing hides its present enemy, whichever way it faces.
    pub is_enemy_open: bool,
}

/// Everything but the line between them.
#[inline]
fn in_view(me: Someone<'_>, species: &Species, target: &Sighting, world: &Frozen<'_>) -> Perception {
    let (eyes, range) = (Vec3::from(me.eyes()), species.traits.sight_range);
    let offset = target.eyes - eyes;
    if offset.length_squared() > range * range {
        Perception::TooFar { distance: offset.length(), range }
    } else if target.phases & me.being.phases == 0 {
        Perception::Invisible
    } else if flat(offset).dot(me.being.forward) < flat(offset).length() * species.cone_cosine {
        Perception::OutOfView { angle: 0.0, most: species.traits.sight_cone * 0.5 }
    } else if world.space.site().is_in_water(eyes) != world.space.site().is_in_water(target.eyes) {
        Perception::AcrossWater
    } else {
        Perception::Noticed
    }
}

#[inline]
fn looks_for_trouble(mind: &Mind, species: &Species) -> bool {
    !mind.is_peaceful(&species.graph)
        && species
            .traits
            .threat
            .is_none_or(|rules| !rules.is_passive && mind.enemy.is_none() && mind.layer == Layer::Own)
}

/// Adds the lines that an NPC needs tested, best target first.
pub(crate) fn gather(
    observer: Id,
    mind: &Mind,
    world: &Frozen<'_>,
    index: &SightIndex,
    looks: &mut Vec<Look>,
) {
    let Some(species) = world.species_of(observer).filter(|species| species.traits.sight_range > 0.0) else {
        return;
    };
    let me = world.at_slot(observer.slot());
    let eyes = Vec3::from(me.eyes());
    let mut best = SmallVec::<[((Reverse<Relationship>, u32, Id), Vec3); MOST_LOOKS + 1]>::new();
    let rules = species.traits.threat.as_ref();
    let consider = |target: &Sighting, usual: Relationship| {
        let feeling = if mind.feelings.is_empty() { usual } else { world.feeling(mind, observer, target.id) };
        let distance_squared = target.eyes.distance_squared(eyes);
        let rank = (Reverse(feeling), distance_squared.to_bits(), target.id);
        let is_wanted = feeling >= Relationship::Fear
            && target.id != observer
            && (best.len() < MOST_LOOKS || rank < best[MOST_LOOKS - 1].0)
            && rules.is_none_or(|rules| {
                distance_squared.sqrt() <= rules.aggro_radius(me.being.level, target.level)
            });
        if is_wanted && in_view(me, species, target, world) == Perception::Noticed {
            best.insert(best.partition_point(|known| known.0 < rank), (rank, target.eyes));
            best.truncate(MOST_LOOKS);
        }
    };
    if looks_for_trouble(mind, species) {
        let range = rules
            .map_or(f32::INFINITY, |rules| rules.aggro_radius(me.being.level, 0))
            .min(species.traits.sight_range);
        index.near(me.being.faction, !mind.feelings.is_empty(), eyes, range, consider);
    }
    let mut add = |target: Id, to: Vec3, in_view: bool| {
        looks.push(Look {
            line: SightLine { observer, target, from: eyes.into(), to: to.into(), clear: None },
            in_view,
        })
    };
    best.iter().for_each(|known| add(known.0.2, known.1, true));
    // Its enemy is watched however many others are nearer, and whatever their factions are.
    if let Some(enemy) = mind
        .enemy
        .filter(|enemy| best.iter().all(|known| known.0.2 != enemy.id))
        .and_then(|enemy| world.someone(enemy.id))
    {
        match in_view(me, species, &Sighting::of(enemy), world) {
            Perception::Noticed => add(enemy.id(), enemy.eyes().into(), true),
            Perception::OutOfView { .. } => add(enemy.id(), enemy.eyes().into(), false),
            _ => {}
        }
    }
    if species.traits.notices_corpses && mind.enemy.is_none() {
        let unseen = world
            .corpses
            .iter()
            .filter(|&&id| !mind.corpses_seen.contains(&id) && world.are_friends(mind, observer, id));
        let lying = unseen.filter_map(|&id| {
            let corpse = world.someone(id)?;
            Some(Sighting { eyes: corpse.agent.position() + Vec3::Y * 0.3, ..Sighting::of(corpse) })
        });
        lying
            .filter(|corpse| in_view(me, species, corpse, world) == Perception::Noticed)
            .take(2)
            .for_each(|corpse| add(corpse.id, corpse.eyes, true));
    }
}

/// Whether one sees another by the level's own geometry, and why not.
pub(crate) fn judge(
    me: Someone<'_>,
    mind: &Mind,
    species: &Species,
    target: Someone<'_>,
    world: &Frozen<'_>,
) -> Perception {
    let is_enemy = mind.enemy.is_some_and(|enemy| enemy.id == target.id());
    let (from, to) = (Vec3::from(me.eyes()), Vec3::from(target.eyes()));
    let aggro = species
        .traits
        .threat
        .map_or(f32::INFINITY, |rules| rules.aggro_radius(me.being.level, target.being.level))
        .min(species.traits.sight_range);
    match in_view(me, species, &Sighting::of(target), world) {
        _ if !me.is_alive() || !target.is_alive() => Perception::Dead,
        _ if !is_enemy && world.feeling(mind, me.id(), target.id()) < Relationship::Fear => {
            Perception::Indifferent
        }
        _ if !is_enemy && !looks_for_trouble(mind, species) => Perception::NotLooking,
        _ if me.being.phases & target.being.phases == 0 => Perception::OutOfPhase,
        _ if !is_enemy && from.distance(to) > aggro => {
            Perception::TooFar { distance: from.distance(to), range: aggro }
        }
        Perception::OutOfView { most, .. } => {
            let cosine = flat(to - from).normalize_or_zero().dot(me.being.forward).clamp(-1.0, 1.0);
            Perception::OutOfView { angle: libm::acosf(cosine).to_degrees(), most }
        }
        Perception::Noticed => match world.space.cast(from, to, Probe::Sight) {
            Some((hit, _)) => Perception::Blocked { position: from.lerp(to, hit.fraction).into() },
            None if species.traits.awareness.is_some() && mind.awareness < 1.0 && mind.enemy.is_none() => {
                Perception::NotYet { awareness: mind.awareness }
            }
            None => Perception::Noticed,
        },
        unseen => unseen,
    }
}

impl Me<'_> {
    pub(super) fn see(&mut self, looks: &[Look], rays: &mut u64) -> Sight {
        let (world, mut sight) = (self.world, Sight::default());
        for &Look { line, in_view } in looks {
            let Some(target) = world.someone(line.target) else { continue };
            let mut is_clear = || {
                *rays += u64::from(line.clear.is_none());
                line.clear
                    .unwrap_or_else(|| world.space.is_clear(line.from.into(), line.to.into(), Probe::Sight))
            };
            let is_enemy = self.enemy() == Some(line.target);
            if !target.is_alive() {
                if !is_enemy && is_clear() {
                    self.mind.corpses_seen.truncate(MOST_CORPSES - 1);
                    self.mind.corpses_seen.insert(0, line.target);
                    (self.mind.interest, sight.bits) =
                        (Some(target.position().into()), sight.bits | SEE_CORPSE);
                }
                continue;
            }
            let feeling = world.feeling(self.mind, self.id, line.target);
            let shows = match feeling {
                Relationship::Fear => SEE_FEAR,
                Relationship::Dislike => SEE_DISLIKE,
                Relationship::Hate => SEE_HATE,
                Relationship::Nemesis => SEE_NEMESIS,
                _ => 0,
            };
            let shows = shows
                | if target.being.is_player { SEE_PLAYER } else { 0 }
                | if is_enemy { SEE_ENEMY } else { 0 };
            // A ray is only cast if it could tell something new.
            if shows & !sight.bits == 0 || !is_clear() {
                continue;
            }
            sight.is_enemy_open |= is_enemy;
            if in_view {
                self.mind.feared =
                    if shows & !sight.bits & SEE_FEAR != 0 { Some(line.target) } else { self.mind.feared };
                sight.bits |= shows;
                sight.best = sight.best.or((feeling >= Relationship::Dislike).then_some(line.target));
            }
        }
        self.grow_aware(&mut sight);
        sight
    }

    /// A kind with awareness must watch someone for a while before it takes them for an enemy.
    fn grow_aware(&mut self, sight: &mut Sight) {
        let Some([to_notice, to_forget]) = self.species.traits.awareness else { return };
        let seconds =
            self.world.clock.seconds_at(self.tick() - self.mind.thought_on.unwrap_or(self.tick())) as f32;
        let change = match sight.best.and_then(|id| self.other(id)) {
            _ if self.mind.enemy.is_some() => 1.0,
            Some(target) => {
                let position = Vec3::from(target.position());
                let nearness = 1.0
                    - 0.8
                        * (position.distance(self.agent().position()) / self.species.traits.sight_range)
                            .min(1.0);
                self.mind.interest = Some(position);
                seconds * target.being.visibility * nearness / to_notice
            }
            None => -seconds / to_forget,
        };
        self.mind.awareness = (self.mind.awareness + change).clamp(0.0, 1.0);
        if self.mind.awareness < 1.0 {
            let is_suspicious = sight.best.take().is_some() && self.mind.awareness >= SUSPICION;
            sight.bits = sight.bits & (SEE_FEAR | SEE_CORPSE) | if is_suspicious { SUSPICIOUS } else { 0 };
        }
    }
}
