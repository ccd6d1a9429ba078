//! Friends who have just been hurt or killed, and who sees that.

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::collision::Probe;
use denizen_nav::crowd::Grid;
use denizen_nav::math::flat;
use denizen_nav::space::Space;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::perceiver::Perceiver;
use super::state::Senses;
use crate::clock::Clock;
use crate::conditions::{Bits, SEE_FRIEND_HURT};
use crate::value::Id;

/// In metres: the furthest that a casualty is noticed, and how near one is noticed even behind its back.
const RANGE: f32 = 30.0;
const BESIDE: f32 = 4.0;
/// A witness can tell which way a blow came from, and looks this many metres that way.
const TRACED_BACK: f32 = 8.0;
/// Seconds for which one is kept, for those who think slowly.
const KEPT: f32 = 0.6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Casualty {
    victim: Id,
    head: Vec3,
    /// Towards where the blow came from.
    clue: Vec3,
    /// Of the first thinks that can come upon it.
    tick: Option<u64>,
}

impl Casualty {
    /// It stops short of a wall, or a blow that came through one would send a witness round the building.
    fn place_to_look(&self, space: &Space) -> Vec3 {
        let ahead = self.clue + Vec3::Y;
        match space.cast(self.head, ahead, Probe::Sight) {
            Some((hit, _)) => self.head.lerp(ahead, hit.fraction).move_towards(self.head, 1.0) - Vec3::Y,
            None => self.clue,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Casualties {
    recent: Vec<Casualty>,
    #[serde(skip)]
    grid: Grid<u32>,
}

impl Casualties {
    pub fn audit(&self) -> Audit {
        let is_sound = self.recent.iter().all(|casualty| [casualty.head, casualty.clue].is_modest());
        require(is_sound, "a casualty's place is out of range")
    }

    pub fn add(&mut self, victim: Id, [feet, head]: [Vec3; 2], source: Option<Vec3>) {
        let clue = feet.move_towards(source.unwrap_or(feet), TRACED_BACK);
        self.recent.push(Casualty { victim, head, clue, tick: None });
    }

    /// Drops the old ones, and indexes the rest for this tick's thinks.
    pub fn refresh(&mut self, clock: Clock) {
        let kept = clock.after(KEPT) - clock.tick;
        self.recent.retain_mut(|casualty| {
            casualty.tick.get_or_insert(clock.tick).saturating_add(kept) >= clock.tick
        });
        if !self.recent.is_empty() {
            let places =
                self.recent.iter().enumerate().map(|(index, casualty)| (flat(casualty.head), index as u32));
            self.grid.fill(RANGE * 2.0, self.recent.len(), places);
        }
    }

    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.recent.iter_mut().filter_map(|casualty| casualty.tick.as_mut()));
    }
}

impl Senses {
    /// Whether it has seen a friend take a blow since a tick. One who has an enemy has no need to look.
    #[inline]
    pub fn watch_friends(&mut self, who: &Perceiver<'_>, casualties: &Casualties, since: u64) -> Bits {
        /// Of the nearest, whose lines of sight are tested.
        const FEW: usize = 3;
        let (world, me, Casualties { recent, grid }) = (who.world, who.me, casualties);
        if recent.is_empty() || self.enemy.is_some() || who.senses.sight_range == 0.0 {
            return 0;
        }
        let (eyes, range, mut nearest) = (me.eyes(), who.senses.sight_range.min(RANGE), [u64::MAX; FEW]);
        grid.near(flat(eyes), range, |&index| {
            let casualty = &recent[index as usize];
            let (offset, distance) = (flat(casualty.head - eyes), casualty.head.distance(eyes));
            let is_in_view =
                distance < BESIDE || offset.dot(me.forward) >= offset.length() * who.senses.cone_cosine;
            let shares_phase =
                || world.roster.get(casualty.victim).is_some_and(|victim| victim.phases & me.phases != 0);
            if casualty.tick > Some(since)
                && distance <= range
                && is_in_view
                && casualty.victim != me.id
                && shares_phase()
                && who.is_on_side(casualty.victim)
            {
                let mut rank = u64::from(distance.to_bits()) << 32 | u64::from(index);
                for kept in &mut nearest {
                    (*kept, rank) = (rank.min(*kept), rank.max(*kept));
                }
            }
        });
        let mut candidates = nearest.into_iter().filter_map(|rank| recent.get(rank as u32 as usize));
        let Some(seen) = candidates.find(|casualty| world.space.is_clear(eyes, casualty.head, Probe::Sight))
        else {
            return 0;
        };
        self.0.interest = Some(seen.place_to_look(world.space));
        SEE_FRIEND_HURT
    }
}
