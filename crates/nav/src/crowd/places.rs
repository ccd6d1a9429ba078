//! Where the bodies that are awake are, indexed by place.

use std::ops::Range;

use glam::{BVec4A, Vec2, Vec4};

use super::agent::Agent;
use super::grid::Grid;
use crate::SlotSet;
use crate::math::{flat, greater, lanes};

/// In metres.
const CELL: f32 = 3.6;
/// So many can have moved since the grid was filled. They are then tried one by one.
const MOST_DISPLACED: usize = 48;

/// A body seen from above.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disc {
    pub at: Vec2,
    pub radius: f32,
}

impl Disc {
    #[inline]
    pub fn of(agent: &Agent) -> Self {
        Self { at: flat(agent.position), radius: agent.body.radius }
    }
}

#[derive(Debug, Default)]
pub struct Index {
    slots: Grid<u32>,
    /// In the grid's order, each with three to spare, so that they can be tried four at a time.
    xs: Vec<f32>,
    zs: Vec<f32>,
    radii: Vec<f32>,
    widest: f32,
}

/// Four bodies of an index.
pub struct Four<'a> {
    pub x: Vec4,
    pub z: Vec4,
    pub radius: Vec4,
    /// There may be fewer of these, and the other lanes then mean nothing.
    pub slots: &'a [u32],
}

impl Four<'_> {
    /// The lanes that hold a body and pass a test.
    #[inline(always)]
    pub fn lanes(&self, passes: BVec4A) -> impl Iterator<Item = usize> + use<> {
        lanes(passes.bitmask() & ((1 << self.slots.len()) - 1))
    }
}

impl Index {
    fn fill(&mut self, discs: &[Disc], awake: &SlotSet) {
        self.slots.fill(CELL, awake.count(), awake.iter().map(|slot| (discs[slot].at, slot as u32)));
        for column in [&mut self.xs, &mut self.zs, &mut self.radii] {
            crate::make_room(column, awake.count() + 3);
            column.resize(awake.count() + 3, 0.0);
        }
        self.widest = 0.0;
        let columns = self.xs.iter_mut().zip(&mut self.zs).zip(&mut self.radii);
        for (((x, z), radius), &slot) in columns.zip(self.slots.items()) {
            let disc = discs[slot as usize];
            (*x, *z, *radius) = (disc.at.x, disc.at.y, disc.radius);
            self.widest = greater(self.widest, disc.radius);
        }
    }

    /// Shows `visit` everyone within a gap of a point, and some others.
    #[inline(always)]
    pub fn near(&self, point: Vec2, gap: f32, mut visit: impl FnMut(Four<'_>)) {
        self.slots.runs_near(point, gap + self.widest, |run| self.show(run, &mut visit));
    }

    #[inline(always)]
    fn show(&self, Range { mut start, end }: Range<usize>, visit: &mut impl FnMut(Four<'_>)) {
        while start < end {
            let [x, z, radius] =
                [&self.xs, &self.zs, &self.radii].map(|column| Vec4::from_slice(&column[start..]));
            visit(Four { x, z, radius, slots: &self.slots.items()[start..end.min(start + 4)] });
            start += 4;
        }
    }
}

/// How much of the index is true, but for the displaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Known {
    #[default]
    Nothing,
    Discs,
    Grid,
}

/// It follows from the agents, so a copy starts empty.
#[derive(Debug, Default)]
pub struct Places {
    /// By slot. They lie close together, so the grid is filled without a visit to each agent.
    discs: Vec<Disc>,
    index: Index,
    displaced: Vec<u32>,
    known: Known,
}

impl Clone for Places {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.known = Known::Nothing;
        self.displaced.clear();
    }
}

impl Places {
    /// A body has been moved, resized, woken or removed.
    pub fn displace(&mut self, slot: usize) {
        if self.known == Known::Grid && self.displaced.contains(&(slot as u32)) {
            return;
        }
        self.displaced.push(slot as u32);
        if self.known == Known::Nothing || self.displaced.len() > self.discs.len() {
            self.known = Known::Nothing;
            self.displaced.clear();
        } else if self.displaced.len() > MOST_DISPLACED {
            self.known = Known::Discs;
        }
    }

    /// Makes `along` quick. A few may stay displaced.
    pub fn update(&mut self, agents: &[Agent], awake: &SlotSet) {
        if self.known != Known::Grid {
            self.refill(agents, awake);
        }
    }

    /// As `update`, and leaves nobody displaced.
    pub fn settle(&mut self, agents: &[Agent], awake: &SlotSet) {
        if self.known != Known::Grid || !self.displaced.is_empty() {
            self.refill(agents, awake);
        }
    }

    fn refill(&mut self, agents: &[Agent], awake: &SlotSet) {
        crate::make_room(&mut self.discs, agents.len());
        self.discs.resize(agents.len(), Disc::default());
        if self.known == Known::Nothing {
            for slot in awake.iter() {
                self.discs[slot] = Disc::of(&agents[slot]);
            }
        }
        for slot in self.displaced.drain(..) {
            self.discs[slot as usize] = Disc::of(&agents[slot as usize]);
        }
        self.index.fill(&self.discs, awake);
        self.known = Known::Grid;
    }

    /// After `settle`: the discs, for the caller to rewrite, and the index of how they were.
    pub fn begin_move(&mut self) -> (&mut [Disc], &Index) {
        self.known = Known::Discs;
        (&mut self.discs, &self.index)
    }

    /// Shows `visit` the slot of everyone within a gap of a line, once, in any order.
    #[inline]
    pub fn along(
        &self,
        agents: &[Agent],
        awake: &SlotSet,
        [from, to]: [Vec2; 2],
        gap: f32,
        mut visit: impl FnMut(usize),
    ) {
        let along = to - from;
        let scale = 1.0 / along.length_squared().max(1e-12);
        let is_near = |x: Vec4, z: Vec4, radius: Vec4| {
            let (x, z) = (x - from.x, z - from.y);
            let share = ((x * along.x + z * along.y) * scale).max(Vec4::ZERO).min(Vec4::ONE);
            let (x, z, reach) = (x - share * along.x, z - share * along.y, radius + gap);
            (x * x + z * z).cmple(reach * reach)
        };
        let is_one_near = |&slot: &usize| {
            let Disc { at, radius } = Disc::of(&agents[slot]);
            is_near(Vec4::splat(at.x), Vec4::splat(at.y), Vec4::splat(radius)).any() && awake.contains(slot)
        };
        if self.known != Known::Grid {
            return awake.iter().filter(is_one_near).for_each(visit);
        }
        self.index.slots.runs_along([from, to], gap + self.index.widest, |run| {
            self.index.show(run, &mut |four| {
                for lane in four.lanes(is_near(four.x, four.z, four.radius)) {
                    if !self.displaced.contains(&four.slots[lane]) {
                        visit(four.slots[lane] as usize);
                    }
                }
            });
        });
        self.displaced.iter().map(|&slot| slot as usize).filter(is_one_near).for_each(visit);
    }
}
