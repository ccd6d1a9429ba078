//! What agents know of each other during a tick: a frozen copy of each, indexed by place.

use std::hint::select_unpredictable;

use glam::Vec2;

use super::CHUNK;
use super::agent::{Agent, Footing, Status};
use super::places::Index;
use crate::math::flat;
use crate::{SlotSet, Workers};

/// Metres of clear space within which another body is noticed.
const NOTICE: f32 = 2.4;
pub const MOST_NEIGHBOURS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mobility {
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
    pub mobility: Mobility,
    /// It is an actor or a fixed body.
    pub is_held: bool,
    pub is_queued: bool,
}

impl Presence {
    #[inline]
    pub fn of(agent: &Agent, slot: u32) -> Self {
        let mobility = match (&agent.footing, agent.status) {
            (Footing::Ground | Footing::Afloat, Status::Moving) => Mobility::Moving,
            (Footing::Ground | Footing::Afloat, _) => Mobility::Standing,
            _ => Mobility::Unyielding,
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
            impatience: if mobility == Mobility::Moving { agent.impatience } else { 0.0 },
            claim: if mobility == Mobility::Moving { agent.claim } else { 0.0 },
            mobility,
            is_held: matches!(agent.footing, Footing::Held),
            is_queued: agent.status == Status::Queued,
        }
    }
}

#[derive(Debug, Default)]
pub struct Presences {
    /// By slot. A ghost's has no phases, so nobody meets it.
    all: Vec<Presence>,
    /// By slot: the bucket of its goal, if it has stopped.
    buckets: Vec<Option<u16>>,
    /// How many stand at rest for each goal. Goals share buckets, so a count may be too high.
    gathered: Vec<u32>,
}

/// It is rebuilt on every tick, so a copy needs nothing of it, and keeps the room that it has.
impl Clone for Presences {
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

#[derive(Clone, Copy)]
pub struct Neighbours<'a> {
    presences: &'a [Presence],
    gathered: &'a [u32],
    index: &'a Index,
}

impl Presences {
    pub fn refresh(&mut self, agents: &[Agent], awake: &SlotSet, workers: &Workers) {
        const PIECE: usize = CHUNK * 4;
        crate::make_room(&mut self.all, agents.len());
        self.all.resize(agents.len(), Presence::default());
        self.buckets.resize(agents.len(), None);
        let pieces = self.all.chunks_mut(PIECE).zip(self.buckets.chunks_mut(PIECE)).enumerate();
        workers.each(pieces, |(piece, (presences, buckets))| {
            for index in awake.run(piece * PIECE, PIECE) {
                let (slot, agent) = (piece * PIECE + index, &agents[piece * PIECE + index]);
                let phases = if agent.ghost { 0 } else { agent.phases };
                presences[index] = Presence { phases, ..Presence::of(agent, slot as u32) };
                buckets[index] = (!agent.ghost && agent.status != Status::Moving)
                    .then_some(bucket_of(flat(agent.goal.point)) as u16);
            }
        });
        self.gathered.clear();
        self.gathered.resize(1 << BUCKET_BITS, 0);
        for bucket in awake.iter().map(|slot| self.buckets[slot]) {
            self.gathered[usize::from(bucket.unwrap_or(0))] += u32::from(bucket.is_some());
        }
    }

    pub fn among<'a>(&'a self, index: &'a Index) -> Neighbours<'a> {
        Neighbours { presences: &self.all, gathered: &self.gathered, index }
    }
}

impl Neighbours<'_> {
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
        let mut best = [NOBODY; MOST_NEIGHBOURS];
        self.index.near(me.position, me.radius + gap, |four| {
            let (x, z, apart) = (four.x - me.position.x, four.z - me.position.y, four.radius + me.radius);
            // Measured so that a wide body is not crowded out of the list by narrow ones.
            let ranks = x * x + z * z - apart * apart;
            for lane in four.lanes(ranks.cmplt((apart * 2.0 + gap) * gap)) {
                let (slot, other) = (four.slots[lane], &self.presences[four.slots[lane] as usize]);
                // Who is met, and in what order, cannot be foreseen, so neither is decided by a branch.
                let is_met = (other.feet < me.head)
                    & (me.feet < other.head)
                    & (me.phases & other.phases != 0)
                    & (slot != me.slot);
                let mut entry = select_unpredictable(
                    is_met,
                    u64::from(sortable(ranks[lane])) << 32 | u64::from(slot),
                    NOBODY,
                );
                for kept in &mut best {
                    (*kept, entry) = (entry.min(*kept), entry.max(*kept));
                }
            }
        });
        Nearest { found: best.map(|entry| self.presences.get(entry as u32 as usize)) }
    }
}

/// An entry is a rank above a slot.
const NOBODY: u64 = u64::MAX;

/// Bits that sort as the number does.
#[inline]
fn sortable(number: f32) -> u32 {
    number.to_bits() ^ ((number.to_bits() as i32 >> 31) as u32 | 1 << 31)
}
