//! Whom an NPC looks at, and which of them it sees.

use denizen_nav::collision::{Blockers, Probe};
use denizen_nav::math::flat;
use denizen_nav::prefetch;
use glam::Vec3;

use super::Perception;
use super::index::{Seeker, SightIndex, Sighting};
use super::rows::Wedge;
use crate::brain::{Frozen, Me, Mind, Someone, Species};
use crate::conditions::{
    Bits, SEE_CORPSE, SEE_DISLIKE, SEE_ENEMY, SEE_FEAR, SEE_HATE, SEE_NEMESIS, SEE_PLAYER, SUSPICIOUS,
};
use crate::event::Layer;
use crate::faction::Relationship;
use crate::threat::Threat;
use crate::value::{Id, MOST_SLOTS};

/// The lines of sight that one NPC tests in a think: the most hated first, then the nearest. If there are more, it
/// also tests the nearest player and a page of this many of the rest, and takes the pages in turn.
const MOST_LOOKS: usize = 8;
/// Metres within which the surface of the water hides nobody.
const ARMS_LENGTH: f32 = 3.0;
/// With more players than this, they wait for their page as others do.
const FEW_PLAYERS: usize = 64;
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
    /// For one of the rest: its rank, and whether it ends a page that another follows.
    paged: Option<(Rank, bool)>,
}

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
}

/// Everything but the line between them.
#[inline(always)]
fn in_view(me: Someone<'_>, species: &Species, target: &Sighting, world: &Frozen<'_>) -> Perception {
    let (eyes, range) = (Vec3::from(me.eyes()), species.traits.sight_range);
    let offset = target.eyes - eyes;
    if offset.length_squared() > range * range {
        Perception::TooFar { distance: offset.length(), range }
    } else if target.phases & me.being.phases == 0 {
        Perception::Invisible
    } else if flat(offset).dot(me.being.forward) < flat(offset).length() * species.cone_cosine {
        Perception::OutOfView { angle: 0.0, most: species.traits.sight_cone * 0.5 }
    } else if world.space.site().has_water() && is_across_water(me, target, world) {
        Perception::AcrossWater
    } else {
        Perception::Noticed
    }
}

/// One who swims or wades shows to eyes that are under water too.
fn is_across_water(me: Someone<'_>, target: &Sighting, world: &Frozen<'_>) -> bool {
    let (site, eyes) = (world.space.site(), Vec3::from(me.eyes()));
    let is_under = site.is_in_water(eyes);
    let feet = || world.agents[target.id.slot()].position();
    site.is_in_water(target.eyes) != is_under
        && !(is_under && site.is_in_water(feet() + Vec3::Y * 0.1))
        && eyes.distance(target.eyes) > ARMS_LENGTH + me.radius()
}

#[inline]
fn looks_for_trouble(mind: &Mind, species: &Species) -> bool {
    !mind.is_peaceful(&species.graph)
        && species
            .traits
            .threat
            .is_none_or(|rules| !rules.is_passive && mind.enemy.is_none() && mind.layer == Layer::Own)
}

/// The most hated first, then the nearest, then by slot. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u64);

impl Rank {
    const LAST: Self = Self(u64::MAX);

    #[inline]
    fn new(feeling: Relationship, distance_squared: f32, slot: usize) -> Self {
        let mildness = u64::from(Relationship::Nemesis as u8 - feeling as u8);
        Self(mildness << 56 | u64::from(distance_squared.to_bits()) << 24 | slot as u64)
    }

    #[inline]
    fn is_of(self, feeling: Relationship) -> bool {
        self.0 >> 56 == Self::new(feeling, 0.0, 0).0 >> 56
    }

    #[inline]
    fn distance_squared(self) -> f32 {
        f32::from_bits((self.0 >> 24) as u32)
    }

    /// A rank that one who is coming nearer will not have passed by the next think.
    fn just_before(self) -> u64 {
        self.0 & 0xff << 56 | u64::from((self.distance_squared() * 0.95).to_bits()) << 24
    }

    fn slot(self) -> usize {
        self.0 as usize & MOST_SLOTS
    }
}

/// The best few of those in an NPC's view.
struct Shortlist<'a> {
    me: Someone<'a>,
    mind: &'a Mind,
    species: &'a Species,
    world: &'a Frozen<'a>,
    eyes: Vec3,
    /// Squared.
    range: f32,
    has_feelings: bool,
    /// An enemy whom it has in sight. Those like them who are further off could show it nothing new, bar players.
    watched: Rank,
    /// It takes only those who rank from here on.
    floor: Rank,
    /// In order. The places that are still free rank last.
    best: [Rank; MOST_LOOKS],
}

impl Seeker for Shortlist<'_> {
    #[inline(always)]
    fn limit(&self, usual: Relationship, has_players: bool) -> f32 {
        let bound = |rank: Rank| {
            if rank.is_of(usual) && !self.has_feelings { rank.distance_squared() } else { self.range }
        };
        let (last, watched) = (bound(self.best[MOST_LOOKS - 1]), bound(self.watched));
        if has_players || last < watched { last } else { watched }
    }

    #[inline(always)]
    fn consider(&mut self, target: &Sighting, usual: Relationship) {
        let (me, distance_squared) = (self.me, target.eyes.distance_squared(self.eyes));
        let feeling =
            if self.has_feelings { self.world.feeling(self.mind, me.id(), target.id) } else { usual };
        let is_in_radius =
            |rules: &Threat| distance_squared.sqrt() <= rules.aggro_radius(me.being.level, target.level);
        if feeling >= Relationship::Fear
            && target.id != me.id()
            && self.species.traits.threat.as_ref().is_none_or(is_in_radius)
            && in_view(me, self.species, target, self.world) == Perception::Noticed
        {
            // Without a branch, since where it belongs cannot be foreseen.
            let rank = Rank::new(feeling, distance_squared, target.id.slot());
            let mut rank = if rank < self.floor { Rank::LAST.0 } else { rank.0 };
            self.best.iter_mut().for_each(|kept| (kept.0, rank) = (rank.min(kept.0), rank.max(kept.0)));
        }
    }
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
    let (eyes, first, has_feelings) = (Vec3::from(me.eyes()), looks.len(), !mind.rare.feelings.is_empty());
    let look = |target: Id, to: Vec3, in_view: bool| Look {
        line: SightLine { observer, target, from: eyes.into(), to: to.into(), clear: None },
        in_view,
        paged: None,
    };
    let enemy = mind.enemy.and_then(|enemy| world.someone(enemy.id));
    let enemy = enemy.map(|enemy| (enemy, in_view(me, species, &Sighting::of(enemy), world)));
    if me.is_alive()
        && (has_feelings || index.has_targets(me.being.faction))
        && looks_for_trouble(mind, species)
    {
        let aggro = species
            .traits
            .threat
            .as_ref()
            .map_or(f32::INFINITY, |rules| rules.aggro_radius(me.being.level, 0));
        let is_in_sight = |(enemy, view): &(Someone<'_>, Perception)| {
            mind.conditions & SEE_ENEMY != 0
                && *view == Perception::Noticed
                && enemy.is_alive()
                && !mind.engagement.is_thwarted()
        };
        let watched = enemy.filter(is_in_sight).map_or(Rank::LAST, |(enemy, _)| {
            let usual = world.catalog.factions.between(me.being.faction, enemy.being.faction);
            Rank::new(usual, eyes.distance_squared(enemy.eyes().into()), 0)
        });
        let (range, best) = (aggro.min(species.traits.sight_range).powi(2), [Rank::LAST; MOST_LOOKS]);
        let mut list =
            Shortlist { me, mind, species, world, eyes, range, has_feelings, watched, floor: Rank(0), best };
        let wedge = Wedge::new(flat(eyes), me.being.forward, species.cone_cosine);
        index.show(me.being.faction, has_feelings, &wedge, &mut list);
        for target in list.best.iter().map_while(|rank| index.sighting(rank.slot())) {
            prefetch(&world.roster.beings()[target.id.slot()]);
            looks.push(look(target.id, target.eyes, true));
        }
        let last = list.best[MOST_LOOKS - 1];
        if last != Rank::LAST {
            // Those who are hidden would otherwise keep someone in plain view from ever being looked at.
            (list.floor, list.best) = (Rank(last.0 + 1), best);
            for player in world.players.iter().take(FEW_PLAYERS).filter_map(|&player| world.someone(player)) {
                if player.is_alive() {
                    list.consider(
                        &Sighting::of(player),
                        world.catalog.factions.between(me.being.faction, player.being.faction),
                    );
                }
            }
            looks
                .extend(index.sighting(list.best[0].slot()).map(|player| look(player.id, player.eyes, true)));
            // One that has its enemy in sight has no need of another.
            if watched == Rank::LAST {
                (list.floor, list.best) = (list.floor.max(Rank(mind.sight_page)), best);
                index.show(me.being.faction, has_feelings, &wedge, &mut list);
                let page = list.best.iter().map_while(|&rank| Some((index.sighting(rank.slot())?, rank)));
                looks.extend(page.map(|(target, rank)| Look {
                    paged: Some((rank, rank == list.best[MOST_LOOKS - 1])),
                    ..look(target.id, target.eyes, true)
                }));
            }
        }
    }
    let unlisted =
        enemy.filter(|(enemy, _)| looks[first..].iter().all(|known| known.line.target != enemy.id()));
    let mut add = |target: Id, to: Vec3, in_view: bool| looks.push(look(target, to, in_view));
    // Its enemy is watched however many others are nearer, and whatever their factions are.
    match unlisted {
        Some((enemy, Perception::Noticed)) => add(enemy.id(), enemy.eyes().into(), true),
        Some((enemy, Perception::OutOfView { .. })) => add(enemy.id(), enemy.eyes().into(), false),
        _ => {}
    }
    if species.traits.notices_corpses && mind.enemy.is_none() {
        let unseen = world
            .corpses
            .iter()
            .filter(|&&id| !mind.rare.corpses_seen.contains(&id) && world.are_friends(mind, observer, id));
        let lying = unseen.filter_map(|&id| {
            let corpse = world.someone(id)?;
            Some(Sighting::of(corpse).with_eyes(corpse.agent.position() + Vec3::Y * 0.3))
        });
        lying
            .filter(|corpse| in_view(me, species, corpse, world) == Perception::Noticed)
            .take(2)
            .for_each(|corpse| add(corpse.id, corpse.eyes, true));
    }
}

/// A player whose head is hidden is still seen by their body, to either side of a post. Nobody else is worth more rays.
fn shows_body(blockers: &mut Blockers, eyes: Vec3, target: Someone<'_>, world: &Frozen<'_>) -> bool {
    target.is_player() && {
        let centre = target.agent.centre();
        let side = (centre - eyes).cross(Vec3::Y).normalize_or_zero() * target.radius() * 0.5;
        let parts = [centre, centre + side, centre - side];
        parts.into_iter().any(|part| world.space.is_clear_past(blockers, eyes, part, Probe::Sight))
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
            Some((hit, _)) if !shows_body(&mut Blockers::default(), from, target, world) => {
                Perception::Blocked { position: from.lerp(to, hit.fraction).into() }
            }
            _ if species.traits.awareness.is_some() && mind.awareness < 1.0 && mind.enemy.is_none() => {
                Perception::NotYet { awareness: mind.awareness }
            }
            _ => Perception::Noticed,
        },
        unseen => unseen,
    }
}

impl Me<'_> {
    pub(super) fn see(&mut self, looks: &[Look], seconds: f32, rays: &mut u64) -> Sight {
        let (world, mut sight) = (self.world, Sight::default());
        // It stays on a page that shows it something, and goes back to the first after the last.
        let (mut page, mut is_page_kept) = (0, false);
        let seeks_another = self.mind.engagement.is_thwarted()
            && self.mind.conditions & SEE_ENEMY != 0
            && self.enemy().and_then(|id| self.other(id)).is_some_and(|enemy| self.is_shielded(enemy));
        for &Look { line, in_view, paged } in looks {
            if let Some((rank, true)) = paged.filter(|_| !is_page_kept) {
                page = rank.0 + 1;
            }
            let Some(target) = world.someone(line.target) else { continue };
            let (is_enemy, [from, to]) =
                (self.enemy() == Some(line.target), [line.from.into(), line.to.into()]);
            let mut is_clear = |mind: &mut Mind| {
                *rays += u64::from(line.clear.is_none());
                match line.clear {
                    Some(answer) => answer,
                    // The walls that hid others will hardly hide one whom it has just seen.
                    None if is_enemy && mind.conditions & SEE_ENEMY != 0 => {
                        world.space.is_clear(from, to, Probe::Sight)
                            || shows_body(&mut mind.blockers, from, target, world)
                    }
                    None => {
                        world.space.is_clear_past(&mut mind.blockers, from, to, Probe::Sight)
                            || shows_body(&mut mind.blockers, from, target, world)
                    }
                }
            };
            if !target.is_alive() {
                if !is_enemy && is_clear(self.mind) {
                    self.mind.rare.edit().corpses_seen.truncate(MOST_CORPSES - 1);
                    self.mind.rare.edit().corpses_seen.insert(0, line.target);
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
            if seeks_another
                && in_view
                && !is_enemy
                && feeling >= Relationship::Dislike
                && sight.exposed.is_none()
                && !(self.is_shielded(target)
                    && self.mind.remembered.iter().any(|tried| tried.id == line.target))
                && is_clear(self.mind)
            {
                sight.exposed = Some(line.target);
            }
            // A ray is only cast if it could tell something new.
            if shows & !sight.bits == 0 || !is_clear(self.mind) {
                continue;
            }
            sight.is_enemy_open |= is_enemy;
            if in_view {
                if shows & !sight.bits & SEE_FEAR != 0 {
                    let mut rare = self.mind.rare.edit();
                    (rare.feared, rare.feared_at) = (Some(line.target), Some(target.agent.position()));
                }
                if let Some((rank, _)) = paged.filter(|_| !is_page_kept) {
                    (page, is_page_kept) = (Rank::just_before(rank), true);
                }
                sight.bits |= shows;
                sight.best = sight.best.or((feeling >= Relationship::Dislike).then_some(line.target));
            }
        }
        self.mind.sight_page = page;
        self.grow_aware(&mut sight, seconds);
        sight
    }

    /// A kind with awareness must watch someone for a while before it takes them for an enemy.
    fn grow_aware(&mut self, sight: &mut Sight, seconds: f32) {
        let Some([to_notice, to_forget]) = self.species.traits.awareness else { return };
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
