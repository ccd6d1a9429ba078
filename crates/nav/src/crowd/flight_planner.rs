//! Serves the fliers and swimmers who need a search, within a budget of their own, so that no walker waits for them.
//!
//! Each first gets a short search. One that needs more waits for the long search, of which one is under way at a time,
//! a slice in each tick. A long search that has failed is not made again for a while, by anyone.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::agent::{Agent, Footing, Notice};
use super::lattice::{Lattice, WORK_PER_POINT};
use super::planner::Job;
use crate::RateChange;
use crate::audit::{Audit, Modest, require};
use crate::collision::Probe;
use crate::space::Space;

/// The points that a short search and a long one may visit.
const SHORT: usize = 200;
const LONG: usize = 8000;
/// A dead end is remembered for this many seconds, and holds for goals within this many metres of its own.
const MEMORY: f32 = 10.0;
const ALIKE: f32 = 4.0;
const MOST_DEAD_ENDS: usize = 16;
/// A long search is given up if its goal has since moved by this many metres.
const STALE: f32 = 10.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct DeadEnd {
    ends: [Vec3; 2],
    radius: f32,
    until: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct LongSearch {
    slot: u32,
    /// The agent's goal when it began.
    goal: Vec3,
    lattice: Lattice,
}

/// Those who wait here keep their `asked_on`, and so are not queued twice.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FlightPlanner {
    short: VecDeque<u32>,
    long: VecDeque<u32>,
    search: Option<LongSearch>,
    dead_ends: Vec<DeadEnd>,
}

/// What one tick's searches work on.
pub struct Round<'a> {
    pub agents: &'a mut [Agent],
    pub space: &'a Space,
    pub tick: u64,
    pub seconds: f32,
    pub notices: &'a mut Vec<(u32, Notice)>,
}

impl Round<'_> {
    /// One that has stopped, or is no longer afloat, leaves the queue.
    fn still_waits(&mut self, slot: u32) -> bool {
        let agent = &mut self.agents[slot as usize];
        if !agent.is_travelling() || agent.footing != Footing::Afloat {
            agent.asked_on = None;
        }
        agent.asked_on.is_some()
    }

    fn lattice(&self, slot: u32) -> Lattice {
        let agent = &self.agents[slot as usize];
        agent.medium(self.space).lattice(agent.centre(), agent.goal.point + agent.centre() - agent.position)
    }

    fn advance(&self, slot: u32, lattice: &mut Lattice, points: usize) -> usize {
        lattice.advance(&self.agents[slot as usize].medium(self.space), points).max(WORK_PER_POINT)
    }

    fn deliver(&mut self, slot: u32, lattice: &Lattice) {
        let ((waypoints, short), agent) = (lattice.way(), &mut self.agents[slot as usize]);
        agent.asked_on = None;
        Job::of_flight(slot, agent, waypoints, short).deliver(self.agents, self.notices);
    }
}

impl FlightPlanner {
    pub fn request(&mut self, slot: u32, agent: &mut Agent, tick: u64) {
        agent.asked_on = Some(tick);
        self.short.push_back(slot);
    }

    pub fn waiting(&self) -> usize {
        self.short.len() + self.long.len() + usize::from(self.search.is_some())
    }

    /// For when a door or an obstacle has changed.
    pub fn forget_dead_ends(&mut self) {
        self.dead_ends.clear();
    }

    /// The short searches and the long one each have `budget`. Returns whoever must ask again, since its goal has moved.
    pub fn serve(&mut self, round: &mut Round<'_>, budget: usize) -> Option<u32> {
        self.dead_ends.retain(|dead_end| dead_end.until > round.tick);
        let mut work = 0;
        while work < budget
            && let Some(slot) = self.short.pop_front()
        {
            if round.still_waits(slot) {
                let mut lattice = round.lattice(slot);
                work += round.advance(slot, &mut lattice, SHORT);
                if lattice.is_over() || self.is_hopeless(round, slot, &lattice) {
                    round.deliver(slot, &lattice);
                } else {
                    self.long.push_back(slot);
                }
            }
        }
        self.serve_long(round, budget)
    }

    fn is_hopeless(&self, round: &Round<'_>, slot: u32, lattice: &Lattice) -> bool {
        let (medium, [from, goal]) = (round.agents[slot as usize].medium(round.space), lattice.ends());
        let is_alike = |known: &DeadEnd| {
            medium.radius >= known.radius
                && known.ends[1].distance(goal) < ALIKE
                && round.space.is_clear(known.ends[1], goal, Probe::Body)
                && round.space.is_clear(known.ends[0], from, Probe::Body)
        };
        !medium.holds(goal) || self.dead_ends.iter().any(is_alike)
    }

    fn serve_long(&mut self, round: &mut Round<'_>, budget: usize) -> Option<u32> {
        let mut work = 0;
        while work < budget {
            let mut search = self.search.take().or_else(|| {
                let slot = self.long.pop_front()?;
                Some(LongSearch {
                    slot,
                    goal: round.agents[slot as usize].goal.point,
                    lattice: round.lattice(slot),
                })
            })?;
            let (slot, lattice) = (search.slot, &mut search.lattice);
            if !round.still_waits(slot) {
                continue;
            }
            let drift = round.agents[slot as usize].goal.point.distance(search.goal);
            if drift > STALE {
                round.agents[slot as usize].asked_on = None;
                return Some(slot);
            }
            let most = if self.is_hopeless(round, slot, lattice) { SHORT } else { LONG };
            let points = most.saturating_sub(lattice.visited()).min((budget - work).div_ceil(WORK_PER_POINT));
            work += round.advance(slot, lattice, points);
            if !lattice.is_over() && lattice.visited() < most {
                self.search = Some(search);
                continue;
            }
            if !lattice.has_arrived() && most == LONG {
                let radius = round.agents[slot as usize].medium(round.space).radius;
                let until = round.tick + (MEMORY / round.seconds) as u64;
                self.dead_ends.insert(0, DeadEnd { ends: lattice.ends(), radius, until });
                self.dead_ends.truncate(MOST_DEAD_ENDS);
            }
            round.deliver(slot, lattice);
            if drift > 0.0 {
                return Some(slot);
            }
        }
        None
    }

    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.dead_ends.iter_mut().map(|dead_end| &mut dead_end.until));
    }

    pub fn audit(&self, slots: usize) -> Audit {
        let mut waiting =
            self.short.iter().chain(&self.long).chain(self.search.iter().map(|search| &search.slot));
        require(
            waiting.all(|&slot| (slot as usize) < slots),
            "a flier that does not exist waits for a path",
        )?;
        require(
            self.dead_ends.iter().all(|dead_end| dead_end.ends.is_modest()),
            "a dead end is out of range",
        )?;
        self.search.as_ref().map_or(Ok(()), |search| search.lattice.audit())
    }
}
