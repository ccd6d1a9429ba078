//! Where the bodies that are awake are, indexed by place.

use glam::Vec2;

use super::agent::Agent;
use super::grid::Grid;
use crate::SlotSet;
use crate::math::{closest_on_segment, flat};

/// In metres.
const CELL: f32 = 3.6;
/// So many can have moved since the grid was filled. They are then tried one by one.
const MOST_DISPLACED: usize = 48;

#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub at: Vec2,
    pub radius: f32,
    pub slot: u32,
}

impl Spot {
    #[inline]
    pub fn of(agent: &Agent, slot: usize) -> Self {
        Self { at: flat(agent.position), radius: agent.body.radius, slot: slot as u32 }
    }
}

#[derive(Debug, Default)]
pub struct Index {
    grid: Grid<Spot>,
    widest: f32,
}

impl Index {
    /// Shows `visit` everyone within a gap of a point, and some others, in an order that follows from the spots.
    #[inline]
    pub fn near(&self, point: Vec2, gap: f32, visit: impl FnMut(&Spot)) {
        self.grid.near(point, gap + self.widest, visit);
    }
}

/// How much of the index is true, but for the displaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Known {
    #[default]
    Nothing,
    Spots,
    Grid,
}

/// It follows from the agents, so a copy starts empty.
#[derive(Debug, Default)]
pub struct Places {
    /// By slot. They lie close together, so the grid is filled without a visit to each agent.
    spots: Vec<Spot>,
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
    }
}

impl Places {
    /// A body has been moved, resized or woken.
    pub fn displace(&mut self, slot: usize) {
        if self.displaced.len() == MOST_DISPLACED {
            self.known = Known::Nothing;
        } else if !self.displaced.contains(&(slot as u32)) {
            self.displaced.push(slot as u32);
        }
    }

    /// The caller must write the spot of everyone who is awake.
    pub fn rewrite(&mut self, slots: usize) -> &mut [Spot] {
        crate::make_room(&mut self.spots, slots);
        self.spots.resize(slots, Spot::default());
        self.displaced.clear();
        self.known = Known::Spots;
        &mut self.spots
    }

    pub fn update(&mut self, agents: &[Agent], awake: &SlotSet) {
        if self.known == Known::Nothing {
            let spots = self.rewrite(agents.len());
            awake.iter().for_each(|slot| spots[slot] = Spot::of(&agents[slot], slot));
        }
        if self.known == Known::Spots {
            let spots = &mut self.spots;
            crate::make_room(spots, agents.len());
            spots.resize(agents.len(), Spot::default());
            self.displaced
                .drain(..)
                .map(|slot| slot as usize)
                .for_each(|slot| spots[slot] = Spot::of(&agents[slot], slot));
            self.index.widest = awake
                .iter()
                .map(|slot| spots[slot].radius)
                .fold(0.0, |most, radius| if radius > most { radius } else { most });
            self.index.grid.fill(CELL, awake.count(), awake.iter().map(|slot| (spots[slot].at, spots[slot])));
            self.known = Known::Grid;
        }
    }

    /// After `update`: the spots, for the caller to rewrite, and the index of how they were.
    pub fn begin_move(&mut self) -> (&mut [Spot], &Index) {
        self.known = Known::Spots;
        (&mut self.spots, &self.index)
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
        let is_near = |spot: &Spot| {
            closest_on_segment(from, to, spot.at).distance_squared(spot.at) <= (gap + spot.radius).powi(2)
                && awake.contains(spot.slot as usize)
        };
        if self.known != Known::Grid {
            return awake.iter().filter(|&slot| is_near(&Spot::of(&agents[slot], slot))).for_each(visit);
        }
        self.index.near(from.midpoint(to), (to - from).abs().max_element() * 0.5 + gap, |spot| {
            if is_near(spot) && !self.displaced.contains(&spot.slot) {
                visit(spot.slot as usize);
            }
        });
        let displaced = self.displaced.iter().map(|&slot| slot as usize);
        displaced.filter(|&slot| is_near(&Spot::of(&agents[slot], slot))).for_each(visit);
    }
}
