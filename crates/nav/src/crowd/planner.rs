//! Serves requests for paths, first come first served, within a budget of work for each tick.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::agent::{Agent, Corner, Failure, Footing, Notice, Status};
use super::flight_planner::{FlightPlanner, Round};
use crate::mesh::{GateId, Place};
use crate::path::{Corridor, Found, NoPath};
use crate::space::Space;
use crate::{RateChange, Workers};

/// Requests are served in waves of this many, and the budget is checked between waves. So the ones
/// served do not depend on the number of threads. A larger wave of dear searches would overrun the budget by far.
const WAVE: usize = 16;
const JOBS_PER_PIECE: usize = 2;
/// A corridor has room for a multiple of this many portals, so that one who chases seldom needs a new one.
const CORRIDOR_GRAIN: usize = 8;

/// How the queue for paths is doing. Waits are in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathWaits {
    pub served: u64,
    pub total_wait: u64,
    pub longest_wait: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Job {
    slot: u32,
    corridor: Corridor,
    waypoints: Vec<Vec3>,
    /// Where the path ends, and why that is short of the goal.
    outcome: Result<(Vec3, Option<NoPath>), NoPath>,
    boards: Option<(GateId, u16)>,
    /// It has found a way round the plugs that it knows of.
    goes_round: bool,
    work: usize,
    /// It is a flier or a swimmer, and no cheap way serves.
    needs_lattice: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Planner {
    pub(super) queue: VecDeque<u32>,
    pub waits: PathWaits,
    #[serde(default)]
    pub(super) flights: FlightPlanner,
    #[serde(skip)]
    jobs: Vec<Job>,
}

impl Planner {
    pub fn request(&mut self, slot: u32, agent: &mut Agent, tick: u64) {
        if agent.is_travelling() && agent.asked_on.is_none() {
            agent.asked_on = Some(tick);
            self.queue.push_back(slot);
        }
    }

    pub fn waiting(&self) -> usize {
        self.queue.len() + self.flights.waiting()
    }

    pub fn change_rate(&mut self, change: RateChange) {
        self.waits.total_wait = change.span(self.waits.total_wait).min(crate::audit::MOST_COUNTED);
        self.waits.longest_wait = change.span(self.waits.longest_wait);
        self.flights.change_rate(change);
    }

    /// `budget` counts polygons visited.
    pub fn serve(&mut self, mut round: Round<'_>, workers: &Workers, budget: usize) {
        let (agents, space, tick) = (&mut *round.agents, round.space, round.tick);
        let mut work = 0;
        while work < budget && !self.queue.is_empty() {
            while self.jobs.len() < WAVE {
                let Some(slot) = self.queue.pop_front() else { break };
                self.admit(slot, &mut agents[slot as usize], tick);
            }
            let frozen = &*agents;
            workers.each(self.jobs.chunks_mut(JOBS_PER_PIECE), |jobs| {
                for job in jobs {
                    job.run(&frozen[job.slot as usize], space);
                }
            });
            for job in self.jobs.drain(..) {
                work += job.work;
                if job.needs_lattice {
                    self.flights.request(job.slot, &mut agents[job.slot as usize], tick);
                } else {
                    job.deliver(agents, round.notices);
                }
            }
        }
        if let Some(slot) = self.flights.serve(&mut round, budget) {
            self.request(slot, &mut round.agents[slot as usize], tick);
        }
    }

    fn admit(&mut self, slot: u32, agent: &mut Agent, tick: u64) {
        let Some(asked_on) = agent.asked_on.take().filter(|_| agent.is_travelling()) else { return };
        if !matches!(agent.footing, Footing::Ground | Footing::Afloat) {
            // It asks again when it has its feet back.
            return agent.lose_path();
        }
        self.waits.served += 1;
        self.waits.total_wait += tick - asked_on;
        self.waits.longest_wait = self.waits.longest_wait.max(tick - asked_on);
        agent.plugs.retain(|plug| plug.until > tick);
        self.jobs.push(Job { corridor: std::mem::take(&mut agent.corridor), ..Job::new(slot) });
    }
}

impl Job {
    fn new(slot: u32) -> Self {
        let (corridor, waypoints, outcome) = (Corridor::default(), Vec::new(), Err(NoPath::StartOffMesh));
        Self {
            slot,
            corridor,
            waypoints,
            outcome,
            boards: None,
            goes_round: false,
            work: 8,
            needs_lattice: false,
        }
    }

    /// `short` says why the waypoints stop short of the goal.
    pub(super) fn of_flight(slot: u32, agent: &Agent, waypoints: Vec<Vec3>, short: Option<NoPath>) -> Self {
        let lift = agent.centre() - agent.position;
        let outcome = match short {
            Some(reason) if !agent.limits.partial => Err(reason),
            _ => Ok((waypoints.first().map_or(agent.position, |&end| end - lift), short)),
        };
        Self { waypoints, outcome, ..Self::new(slot) }
    }

    fn run(&mut self, agent: &Agent, space: &Space) {
        let (mesh, goal) = (usize::from(agent.body.mesh), agent.goal.point);
        self.outcome = match agent.place() {
            Some(start) => {
                let found = Corridor::with_spare(|searched| {
                    let found = self.search(agent, space, start, searched);
                    let (kept, room) = (
                        &mut self.corridor.portals,
                        searched.portals.len().max(1).next_multiple_of(CORRIDOR_GRAIN),
                    );
                    kept.clear();
                    kept.shrink_to(room * 2 + CORRIDOR_GRAIN);
                    kept.reserve_exact(room);
                    kept.extend_from_slice(&searched.portals);
                    found
                });
                found.map(|found| (found.end.position, found.partial))
            }
            None => {
                let (from, mut waypoints, mut work) = (agent.centre(), Vec::new(), self.work);
                let goal = goal + from - agent.position;
                *self = match agent.medium(space).plan(mesh, from, goal, &mut waypoints, &mut work) {
                    Some(short) => Self { work, ..Self::of_flight(self.slot, agent, waypoints, short) },
                    None => Self { work, needs_lattice: true, ..Self::new(self.slot) },
                };
                return;
            }
        };
    }

    fn search(
        &mut self,
        agent: &Agent,
        space: &Space,
        start: Place,
        corridor: &mut Corridor,
    ) -> Result<Found, NoPath> {
        let filter = space.filter(agent.body.mesh.into(), &agent.limits);
        if let Some((found, boards)) = agent.way_aboard(space, start, corridor, &mut self.work) {
            self.boards = Some(boards);
            return Ok(found);
        }
        if agent.knows_of_plugs()
            && let Some(found) = agent.way_round(filter, start, corridor, &mut self.work)
        {
            self.goes_round = true;
            return Ok(found);
        }
        corridor.find(&filter, start, agent.goal.point, &mut self.work)
    }

    pub(super) fn deliver(self, agents: &mut [Agent], notices: &mut Vec<(u32, Notice)>) {
        let agent = &mut agents[self.slot as usize];
        (agent.corridor, agent.waypoints, agent.corner_is) =
            (self.corridor, self.waypoints.into(), Corner::Stale);
        agent.boards = self.boards;
        if !self.goes_round {
            for plug in &mut agent.plugs {
                plug.is_only_way = true;
            }
        }
        match self.outcome {
            Ok((end, partial)) => {
                (agent.end, agent.partial) = (end, partial);
                if self.goes_round {
                    agent.detour = Default::default();
                }
                if agent.status == Status::Planning || (self.goes_round && agent.status == Status::Queued) {
                    agent.status = Status::Moving;
                }
            }
            Err(reason) => {
                agent.finish(Status::Failed(Failure::NoPath(reason)));
                notices.push((self.slot, Notice::Finished));
            }
        }
    }
}
