//! What agents know of each other during a tick: a frozen copy of each, indexed by place.

use glam::Vec2;

use super::agent::{Agent, Footing, Status};
use super::grid::Grid;
use crate::SlotSet;
use crate::math::flat;

/// Metres of clear space within which another body is noticed.
const NOTICE: f32 = 2.4;
const CELL: f32 = 3.6;
pub const MOST_NEIGHBOURS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bearing {
    Moving,
    /// It shuffles aside when pushed.
    #[default]
    Standing,
    /// It takes no notice of others: an actor, a turret, a body on a link or in the air.
    Unyielding,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Presence {
    pub position: Vec2,
    pub feet: f32,
    pub head: f32,
    pub slot: u32,
    pub phases: u32,
    pub radius: f32,
    pub velocity: Vec2,
    pub heading: Vec2,
    /// Its goal, or its last one.
    pub goal: Vec2,
    pub impatience: f32,
    pub claim: f32,
    pub bearing: Bearing,
    /// It is an actor or a fixed body.
    pub is_held: bool,
}

impl Presence {
    pub fn of(agent: &Agent, slot: u32) -> Self {
        let bearing = match (&agent.footing, agent.status) {
            (Footing::Ground | Footing::Afloat, Status::Moving) => Bearing::Moving,
            (Footing::Ground | Footing::Afloat, _) => Bearing::Standing,
            _ => Bearing::Unyielding,
        };
        Self {
            position: flat(agent.position),
            feet: agent.position.y,
            head: agent.position.y + agent.body.height,
            slot,
            phases: agent.phases,
            radius: agent.body.radius,
            velocity: flat(agent.velocity),
            heading: agent.heading,
            goal: flat(agent.goal.point),
            impatience: if bearing == Bearing::Moving { agent.impatience } else { 0.0 },
            claim: if bearing == Bearing::Moving { agent.claim } else { 0.0 },
            bearing,
            is_held: matches!(agent.footing, Footing::Held),
        }
    }
}

#[derive(Debug, Default)]
pub struct Neighbours {
    grid: Grid<Presence>,
    widest: f32,
    /// How many stand at rest for each goal. Goals share buckets, so a count may be too high.
    gathered: Vec<u32>,
}

/// It is rebuilt on every tick, so a copy needs nothing of it, and keeps the room that it has.
impl Clone for Neighbours {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

const BUCKET_BITS: u32 = 12;

fn bucket_of(goal: Vec2) -> usize {
    let cell = goal.as_ivec2().as_uvec2();
    ((cell.x.wrapping_mul(0x9e37_79b9) ^ cell.y).wrapping_mul(0x85eb_ca6b) >> (32 - BUCKET_BITS)) as usize
}

/// The nearest bodies, nearest first.
pub struct Nearest<'a> {
    found: [Option<&'a Presence>; MOST_NEIGHBOURS],
}

impl<'a> Nearest<'a> {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &'a Presence> + '_ {
        self.found.iter().map_while(|found| *found)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.found[0].is_none()
    }
}

impl Neighbours {
    pub fn refresh(&mut self, agents: &[Agent], awake: &SlotSet) {
        let mut widest = 0.0_f32;
        self.gathered.clear();
        self.gathered.resize(1 << BUCKET_BITS, 0);
        let present =
            awake.iter().map(|slot| (&agents[slot], slot as u32)).filter(|(agent, _)| !agent.ghost).map(
                |(agent, slot)| {
                    widest = widest.max(agent.body.radius);
                    if agent.status != Status::Moving {
                        self.gathered[bucket_of(flat(agent.goal.point))] += 1;
                    }
                    (flat(agent.position), Presence::of(agent, slot))
                },
            );
        self.grid.fill(CELL, awake.count(), present);
        self.widest = widest;
    }

    /// How many stand at rest for its goal.
    pub fn gathered(&self, me: &Presence) -> u32 {
        self.gathered[bucket_of(me.goal)]
    }

    /// How far from its goal those who have come for that would reach, if they stood loosely all round it.
    pub fn huddle_radius(&self, me: &Presence) -> f32 {
        me.radius * (2.0 + (self.gathered(me) as f32).sqrt() * 1.3)
    }

    /// Those that a moving body should steer round.
    #[inline]
    pub fn ahead_of(&self, me: &Presence) -> Nearest<'_> {
        self.within(me, NOTICE)
    }

    /// Those at the same height with less than `gap` of clear space.
    #[inline]
    pub fn within(&self, me: &Presence, gap: f32) -> Nearest<'_> {
        let reach = me.radius + self.widest + gap;
        // Who is near, and in what order, cannot be predicted, so neither is decided by a branch.
        let (mut best, mut batch, mut count) = ([NOBODY; MOST_NEIGHBOURS], [NOBODY; BATCH], 0);
        self.grid.runs_near(me.position, reach, |first, run| {
            for (index, other) in (first..).zip(run) {
                let apart = me.radius + other.radius;
                // Measured so that a wide body is not crowded out of the list by narrow ones.
                let rank = other.position.distance_squared(me.position) - apart * apart;
                let wanted = (rank < gap * (gap + apart * 2.0))
                    & (other.slot != me.slot)
                    & (other.feet < me.head)
                    & (me.feet < other.head)
                    & (me.phases & other.phases != 0);
                batch[count % BATCH] = u64::from(sortable(rank)) << 32 | index as u64;
                count += usize::from(wanted);
                if count == BATCH {
                    keep_least(&mut best, &batch);
                    count = 0;
                }
            }
        });
        keep_least(&mut best, &batch[..count]);
        Nearest { found: best.map(|entry| self.grid.get(entry as u32 as usize)) }
    }
}

/// A candidate is its rank above its index in the grid. They are sorted in batches.
const NOBODY: u64 = u64::MAX;
const BATCH: usize = 16;

/// Bits that sort as the number does.
#[inline]
fn sortable(number: f32) -> u32 {
    number.to_bits() ^ ((number.to_bits() as i32 >> 31) as u32 | 1 << 31)
}

#[inline]
fn keep_least(best: &mut [u64; MOST_NEIGHBOURS], candidates: &[u64]) {
    for mut candidate in candidates.iter().copied() {
        for kept in best.iter_mut() {
            (*kept, candidate) = (candidate.min(*kept), candidate.max(*kept));
        }
    }
}
