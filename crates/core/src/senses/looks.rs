//! Whom an NPC looks at.

use denizen_nav::math::flat;
use denizen_nav::prefetch;
use glam::Vec3;

use super::Perception;
use super::index::{Seeker, SightIndex, Sighting};
use super::perceiver::{Aggro, Perceiver};
use super::rows::Wedge;
use super::state::Senses;
use crate::faction::Relationship;
use crate::roster::{Character, WorldView};
use crate::value::{Id, MOST_SLOTS};

/// The lines of sight that one NPC tests in a think: the most hated first, then the nearest. If there are more, it
/// also tests the nearest player and a page of this many of the rest, and takes the pages in turn.
const MOST_LOOKS: usize = 8;
/// Metres within which the surface of the water hides nobody.
const ARMS_LENGTH: f32 = 3.0;
/// With more players than this, they wait for their page as others do.
const FEW_PLAYERS: usize = 64;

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
    pub(super) in_view: bool,
    /// For one of the rest: its rank, and whether it ends a page that another follows.
    pub(super) paged: Option<(Priority, bool)>,
}

/// Everything but the line between them.
#[inline(always)]
pub(super) fn in_view(who: &Perceiver<'_>, target: &Sighting) -> Perception {
    let (world, me) = (who.world, who.me);
    let (eyes, range) = (me.eyes(), who.senses.sight_range);
    let offset = target.eyes - eyes;
    if offset.length_squared() > range * range {
        Perception::TooFar { distance: offset.length(), range }
    } else if target.phases & me.phases == 0 {
        Perception::Invisible
    } else if flat(offset).dot(me.forward) < flat(offset).length() * who.senses.cone_cosine {
        Perception::OutOfView { angle: 0.0, most: who.senses.sight_cone * 0.5 }
    } else if world.space.site().has_water() && is_across_water(me, target, world) {
        Perception::AcrossWater
    } else {
        Perception::Noticed
    }
}

/// One who swims or wades shows to eyes that are under water too.
fn is_across_water(me: Character<'_>, target: &Sighting, world: &WorldView<'_>) -> bool {
    let (site, eyes) = (world.space.site(), me.eyes());
    let is_under = site.is_in_water(eyes);
    let feet = || world.agents[target.id.slot()].position();
    site.is_in_water(target.eyes) != is_under
        && !(is_under && site.is_in_water(feet() + Vec3::Y * 0.1))
        && eyes.distance(target.eyes) > ARMS_LENGTH + me.radius()
}

/// The most hated first, then the nearest, then by slot. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority(pub u64);

impl Priority {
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
    pub(super) fn just_before(self) -> u64 {
        self.0 & 0xff << 56 | u64::from((self.distance_squared() * 0.95).to_bits()) << 24
    }

    fn slot(self) -> usize {
        self.0 as usize & MOST_SLOTS
    }
}

/// The best few of those in an NPC's view.
struct Shortlist<'a> {
    who: Perceiver<'a>,
    eyes: Vec3,
    /// Squared.
    range: f32,
    has_feelings: bool,
    /// An enemy whom it has in sight. Those like them who are further off could show it nothing new, bar players.
    watched: Priority,
    /// It does not look for such others at all in this think.
    is_absorbed: bool,
    /// It takes only those who rank from here on.
    floor: Priority,
    /// In order. The places that are still free rank last.
    best: [Priority; MOST_LOOKS],
}

impl Seeker for Shortlist<'_> {
    #[inline(always)]
    fn limit(&self, usual: Relationship, has_players: bool) -> f32 {
        let bound = |rank: Priority| {
            if rank.is_of(usual) && !self.has_feelings { rank.distance_squared() } else { self.range }
        };
        let (last, mut watched) = (bound(self.best[MOST_LOOKS - 1]), bound(self.watched));
        if self.is_absorbed && self.watched.is_of(usual) && !self.has_feelings {
            watched = -1.0;
        }
        if has_players || last < watched { last } else { watched }
    }

    #[inline(always)]
    fn consider(&mut self, target: &Sighting, usual: Relationship) {
        let (me, distance_squared) = (self.who.me, target.eyes.distance_squared(self.eyes));
        let feeling =
            if self.has_feelings || target.has_standing { self.who.feeling(target.id) } else { usual };
        let is_in_radius = |aggro: Aggro| distance_squared.sqrt() <= aggro.radius(me.level, target.level);
        let rank = Priority::new(feeling, distance_squared, target.id.slot());
        if (self.floor..self.best[MOST_LOOKS - 1]).contains(&rank)
            && feeling >= Relationship::Fear
            && target.id != me.id
            && self.who.senses.aggro.is_none_or(is_in_radius)
            && in_view(&self.who, target) == Perception::Noticed
        {
            // Without a branch, since where it belongs cannot be foreseen.
            let mut rank = rank.0;
            for kept in &mut self.best {
                (kept.0, rank) = (rank.min(kept.0), rank.max(kept.0));
            }
        }
    }
}

impl Senses {
    /// Adds the lines that an NPC needs tested, best target first. Only if it `looks_round` does it seek a
    /// rival for an enemy who is in sight, or turn to a new page of a hidden crowd. Players are always sought.
    #[inline]
    pub fn gather(
        &self,
        who: &Perceiver<'_>,
        seeks_enemies: impl FnOnce() -> bool,
        looks_round: bool,
        index: &SightIndex,
        corpses: &[Id],
        looks: &mut Vec<Look>,
    ) {
        let (world, me, observer) = (who.world, who.me, who.id);
        if who.senses.sight_range == 0.0 {
            return;
        }
        let (eyes, first, has_feelings) = (me.eyes(), looks.len(), !who.rare.feelings.is_empty());
        let look = |target: Id, to: Vec3, in_view: bool| Look {
            line: SightLine { observer, target, from: eyes.into(), to: to.into(), clear: None },
            in_view,
            paged: None,
        };
        let enemy = self.enemy.and_then(|enemy| world.character(enemy.id));
        let enemy = enemy.map(|enemy| (enemy, in_view(who, &Sighting::of(enemy))));
        if me.is_alive() && (has_feelings || index.has_targets(me.faction)) && seeks_enemies() {
            let is_in_sight = |(enemy, view): &(Character<'_>, Perception)| {
                who.focus.sees_enemy
                    && *view == Perception::Noticed
                    && enemy.is_alive()
                    && !who.focus.is_thwarted
            };
            let watched = enemy.filter(is_in_sight).map_or(Priority::LAST, |(enemy, _)| {
                let usual = enemy.standing_with(me.faction, world.factions);
                Priority::new(usual, eyes.distance_squared(enemy.eyes()), 0)
            });
            let (range, best) = (who.senses.notice_range(me.level, 0).powi(2), [Priority::LAST; MOST_LOOKS]);
            let mut list = Shortlist {
                who: *who,
                eyes,
                range,
                has_feelings,
                watched,
                is_absorbed: !looks_round,
                floor: Priority(0),
                best,
            };
            let wedge = Wedge::new(flat(eyes), me.forward, who.senses.cone_cosine);
            index.show(me.faction, has_feelings, &wedge, &mut list);
            for target in list.best.iter().map_while(|rank| index.sighting(rank.slot())) {
                prefetch(&world.roster.beings()[target.id.slot()]);
                looks.push(look(target.id, target.eyes, true));
            }
            let last = list.best[MOST_LOOKS - 1];
            if last != Priority::LAST {
                // Those who are hidden would otherwise keep someone in plain view from ever being looked at.
                list.floor = Priority(last.0 + 1);
                list.best = best;
                for player in
                    world.players.iter().take(FEW_PLAYERS).filter_map(|&player| world.character(player))
                {
                    if player.is_alive() {
                        list.consider(
                            &Sighting::of(player),
                            world.factions.between(me.faction, player.faction),
                        );
                    }
                }
                if let Some(player) = index.sighting(list.best[0].slot()) {
                    looks.push(look(player.id, player.eyes, true));
                }
                let is_keen = looks_round || who.focus.sees_anyone || self.awareness > 0.0;
                // One that has its enemy in sight has no need of another.
                if watched == Priority::LAST && (is_keen || world.players.len() > FEW_PLAYERS) {
                    list.floor = list.floor.max(Priority(self.sight_page));
                    list.best = best;
                    index.show(me.faction, has_feelings, &wedge, &mut list);
                    let page = list.best.iter().map_while(|&rank| Some((index.sighting(rank.slot())?, rank)));
                    looks.extend(page.map(|(target, rank)| Look {
                        paged: Some((rank, rank == list.best[MOST_LOOKS - 1])),
                        ..look(target.id, target.eyes, true)
                    }));
                }
            }
        }
        let unlisted =
            enemy.filter(|(enemy, _)| looks[first..].iter().all(|known| known.line.target != enemy.id));
        let mut add = |target: Id, to: Vec3, in_view: bool| looks.push(look(target, to, in_view));
        // Its enemy is watched however many others are nearer, and whatever their factions are.
        match unlisted {
            Some((enemy, Perception::Noticed)) => add(enemy.id, enemy.eyes(), true),
            Some((enemy, Perception::OutOfView { .. })) => add(enemy.id, enemy.eyes(), false),
            _ => {}
        }
        if who.senses.notices_corpses && self.enemy.is_none() {
            let unseen =
                corpses.iter().filter(|&&id| !who.rare.corpses_seen.contains(&id) && who.is_friend(id));
            let lying = unseen.filter_map(|&id| {
                let corpse = world.character(id)?;
                Some(Sighting::of(corpse).with_eyes(corpse.agent.position() + Vec3::Y * 0.3))
            });
            for corpse in lying.filter(|corpse| in_view(who, corpse) == Perception::Noticed).take(2) {
                add(corpse.id, corpse.eyes, true);
            }
        }
    }
}
