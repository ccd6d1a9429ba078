//! Which of those whom an NPC looks at it sees.

use denizen_nav::collision::{Blockers, Probe};
use denizen_nav::math::flat;
use glam::Vec3;
use smallvec::SmallVec;

use super::Perception;
use super::index::Sighting;
use super::looks::{Look, Priority, in_view};
use super::perceiver::Perceiver;
use super::state::{RareSenses, Senses};
use crate::conditions::{
    Bits, SEE_CORPSE, SEE_DISLIKE, SEE_ENEMY, SEE_FEAR, SEE_HATE, SEE_NEMESIS, SEE_PLAYER, SUSPICIOUS,
};
use crate::faction::Relationship;
use crate::roster::{Character, WorldView};
use crate::value::Id;

/// The awareness at which an NPC comes to look, and the corpses that it remembers having seen.
const SUSPICION: f32 = 0.35;
const MOST_CORPSES: usize = 16;

/// What one look round showed.
#[derive(Default)]
pub(crate) struct Sight {
    pub bits: Bits,
    /// The best enemy to be had.
    pub best: Option<Id>,
    /// Another whom it could get at or has not tried, while it is thwarted by an enemy behind glass.
    pub exposed: Option<Id>,
    /// Nothing hides its present enemy, whichever way it faces.
    pub is_enemy_open: bool,
    pub is_enemy_seen: bool,
    /// The first whom it fears, and where they are.
    feared: Option<(Id, Vec3)>,
    corpses: SmallVec<[Id; 2]>,
}

impl Sight {
    /// Whether it holds anything for `RareSenses::remember`.
    #[inline]
    pub fn is_memorable(&self) -> bool {
        self.feared.is_some() || !self.corpses.is_empty()
    }
}

impl RareSenses {
    pub fn remember(&mut self, sight: &Sight) {
        if let Some((id, place)) = sight.feared {
            self.0.feared = Some(id);
            self.0.feared_at = Some(place);
        }
        for &corpse in &sight.corpses {
            self.0.corpses_seen.truncate(MOST_CORPSES - 1);
            self.0.corpses_seen.insert(0, corpse);
        }
    }
}

/// A player whose head is hidden is still seen by their body, to either side of a post. Nobody else is worth more rays.
fn shows_body(blockers: &mut Blockers, eyes: Vec3, target: Character<'_>, world: &WorldView<'_>) -> bool {
    target.is_player && {
        let centre = target.agent.centre();
        let side = (centre - eyes).cross(Vec3::Y).normalize_or_zero() * target.radius() * 0.5;
        let parts = [centre, centre + side, centre - side];
        parts.into_iter().any(|part| world.space.is_clear_past(blockers, eyes, part, Probe::Sight))
    }
}

impl Senses {
    /// Whether it sees someone by the level's own geometry, and why not.
    pub fn judge_sight(&self, who: &Perceiver<'_>, target: Character<'_>, seeks_enemies: bool) -> Perception {
        let (world, me) = (who.world, who.me);
        let is_enemy = self.enemy_id() == Some(target.id);
        let (from, to) = (me.eyes(), target.eyes());
        let aggro = who.senses.notice_range(me.level, target.level);
        match in_view(who, &Sighting::of(target)) {
            _ if !me.is_alive() || !target.is_alive() => Perception::Dead,
            _ if !is_enemy && who.feeling(target.id) < Relationship::Fear => Perception::Indifferent,
            _ if !is_enemy && !seeks_enemies => Perception::NotLooking,
            _ if me.phases & target.phases == 0 => Perception::OutOfPhase,
            _ if !is_enemy && from.distance(to) > aggro => {
                Perception::TooFar { distance: from.distance(to), range: aggro }
            }
            Perception::OutOfView { most, .. } => {
                let cosine = flat(to - from).normalize_or_zero().dot(me.forward).clamp(-1.0, 1.0);
                Perception::OutOfView { angle: libm::acosf(cosine).to_degrees(), most }
            }
            Perception::Noticed => match world.space.cast(from, to, Probe::Sight) {
                Some((hit, _)) if !shows_body(&mut Blockers::default(), from, target, world) => {
                    Perception::Blocked { position: from.lerp(to, hit.fraction).into() }
                }
                _ if who.senses.awareness.is_some() && self.awareness < 1.0 && self.enemy.is_none() => {
                    Perception::NotYet { awareness: self.awareness }
                }
                _ => Perception::Noticed,
            },
            unseen => unseen,
        }
    }

    #[inline]
    pub fn see(
        &mut self,
        who: &Perceiver<'_>,
        looks: &[Look],
        looks_round: bool,
        seconds: f32,
        rays: &mut u64,
    ) -> Sight {
        let (world, mut sight) = (who.world, Sight::default());
        // It stays on a page that shows it something, and goes back to the first after the last.
        let (mut page, mut is_page_kept) = (0, false);
        let seeks_another = who.focus.is_thwarted
            && who.focus.sees_enemy
            && self.enemy_id().and_then(|id| world.character(id)).is_some_and(|enemy| who.is_shielded(enemy));
        for &Look { line, in_view, paged } in looks {
            if let Some((rank, true)) = paged.filter(|_| !is_page_kept) {
                page = rank.0 + 1;
            }
            let Some(target) = world.character(line.target) else { continue };
            let is_enemy = self.enemy_id() == Some(line.target);
            let [from, to] = [line.from.into(), line.to.into()];
            let mut is_clear = |blockers: &mut Blockers| {
                *rays += u64::from(line.clear.is_none());
                match line.clear {
                    Some(answer) => answer,
                    // The walls that hid others will hardly hide one whom it has just seen.
                    None if is_enemy && who.focus.sees_enemy => {
                        world.space.is_clear(from, to, Probe::Sight)
                            || shows_body(blockers, from, target, world)
                    }
                    None => {
                        world.space.is_clear_past(blockers, from, to, Probe::Sight)
                            || shows_body(blockers, from, target, world)
                    }
                }
            };
            if !target.is_alive() {
                if !is_enemy && is_clear(&mut self.0.blockers) {
                    sight.corpses.push(line.target);
                    sight.bits |= SEE_CORPSE;
                    self.0.interest = Some(target.feet());
                }
                continue;
            }
            let feeling = who.feeling(line.target);
            let shows = match feeling {
                Relationship::Fear => SEE_FEAR,
                Relationship::Dislike => SEE_DISLIKE,
                Relationship::Hate => SEE_HATE,
                Relationship::Nemesis => SEE_NEMESIS,
                _ => 0,
            };
            let shows =
                shows | if target.is_player { SEE_PLAYER } else { 0 } | if is_enemy { SEE_ENEMY } else { 0 };
            if seeks_another
                && in_view
                && !is_enemy
                && feeling >= Relationship::Dislike
                && sight.exposed.is_none()
                && !(who.is_shielded(target) && self.remembered.iter().any(|tried| tried.id == line.target))
                && is_clear(&mut self.0.blockers)
            {
                sight.exposed = Some(line.target);
            }
            // A ray is only cast if it could tell something new.
            if shows & !sight.bits == 0 || !is_clear(&mut self.0.blockers) {
                continue;
            }
            sight.is_enemy_open |= is_enemy;
            if in_view {
                if shows & !sight.bits & SEE_FEAR != 0 {
                    sight.feared = Some((line.target, target.feet()));
                }
                if let Some((rank, _)) = paged.filter(|_| !is_page_kept) {
                    page = Priority::just_before(rank);
                    is_page_kept = true;
                }
                sight.bits |= shows;
                sight.best = sight.best.or((feeling >= Relationship::Dislike).then_some(line.target));
            }
        }
        if looks.iter().any(|look| look.paged.is_some()) || looks_round {
            self.0.sight_page = page;
        }
        self.grow_aware(who, &mut sight, seconds);
        // What it saw of an old enemy says nothing of a new one, so this is kept apart until the enemy is settled.
        sight.is_enemy_seen = sight.bits & SEE_ENEMY != 0;
        sight.bits &= !SEE_ENEMY;
        sight
    }

    /// A kind with awareness must watch someone for a while before it takes them for an enemy.
    fn grow_aware(&mut self, who: &Perceiver<'_>, sight: &mut Sight, seconds: f32) {
        let Some([to_notice, to_forget]) = who.senses.awareness else { return };
        let change = match sight.best.and_then(|id| who.world.character(id)) {
            _ if self.enemy.is_some() => 1.0,
            Some(target) => {
                let position = target.feet();
                let nearness =
                    1.0 - 0.8 * (position.distance(who.me.feet()) / who.senses.sight_range).min(1.0);
                self.0.interest = Some(position);
                seconds * target.visibility * nearness / to_notice
            }
            None => -seconds / to_forget,
        };
        self.0.awareness = (self.awareness + change).clamp(0.0, 1.0);
        if self.awareness < 1.0 {
            let is_suspicious = sight.best.take().is_some() && self.awareness >= SUSPICION;
            sight.bits = sight.bits & (SEE_FEAR | SEE_CORPSE) | if is_suspicious { SUSPICIOUS } else { 0 };
        }
    }
}
