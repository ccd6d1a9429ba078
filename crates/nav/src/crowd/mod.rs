//! Moves many bodies at once: along paths, round each other, over links and through the air.
//!
//! In a tick each agent reads a frozen copy of its neighbours and writes only itself. What it wants
//! of doors, platforms and the planner is applied afterwards, in slot order.

mod agent;
mod audit;
mod control;
mod cross;
mod deck;
mod fall;
mod flight_path;
mod flight_planner;
mod fly;
mod follow;
mod grid;
mod grounding;
mod handover;
mod huddle;
mod lattice;
mod manners;
mod neighbours;
mod orca;
mod pin;
mod places;
mod planner;
mod plugs;
mod restore;
mod right_of_way;
mod tick;
mod walk;

use educe::Educe;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use agent::{Agent, Body, Crossing, Failure, Footing, Goal, Notice, Obstruction, Status, Travel};
pub use fall::GRAVITY;
pub use grid::Grid;
pub use grounding::Grounding;
pub use handover::Leg;
use neighbours::Presences;
pub use pin::Stride;
use places::{Disc, Places};
pub use planner::PathWaits;
use planner::Planner;
use tick::Tick;

use crate::math::flat;
use crate::space::{Changes, Mechanism, Space};
use crate::{SlotSet, Workers};

/// Agents in each piece of work that a thread takes.
const CHUNK: usize = 256;

/// Agents live in slots that the caller chooses. A slot that was never filled must not be used.
#[derive(Educe, Debug, Default, Serialize, Deserialize)]
#[educe(Clone)]
pub struct Crowd {
    agents: Vec<Agent>,
    /// The rest are vacant or dormant, and cost nothing in a tick.
    awake: SlotSet,
    planner: Planner,
    tick: u64,
    #[serde(skip)]
    presences: Presences,
    #[serde(skip)]
    places: Places,
    /// One list for each chunk.
    #[serde(skip)]
    said: Vec<Vec<(u32, Notice)>>,
    #[serde(skip)]
    notices: Vec<(u32, Notice)>,
}

impl Crowd {
    #[inline]
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    #[inline]
    pub fn awake(&self) -> &SlotSet {
        &self.awake
    }

    /// Sends back to the planner those whose paths a change to the space has spoilt, or may improve.
    pub fn adapt(&mut self, space: &Space, changes: &Changes) {
        let is_recut = changes.rebuilt.iter().any(|tiles| !tiles.is_empty());
        if !changes.gates && !is_recut {
            return;
        }
        self.planner.flights.forget_dead_ends();
        // A dormant body is not told of doors, so it asks for a new path when it wakes.
        let (all, awake) =
            (0..if is_recut { self.agents.len() } else { 0 }, self.awake.iter().filter(|_| !is_recut));
        for slot in all.chain(awake) {
            let agent = &mut self.agents[slot];
            let rebuilt = |tile: usize| {
                changes.rebuilt.get(usize::from(agent.body.mesh)).is_some_and(|tiles| tiles.contains(&tile))
            };
            let is_walker = matches!(agent.footing, Footing::Ground | Footing::Crossing(_));
            let displaced = is_walker && rebuilt(agent.poly.tile());
            // A tile is also rebuilt when one that it leads to is, so its portals' numbers say it all.
            let spoilt = displaced
                || agent.corridor.portals.iter().any(|portal| rebuilt(portal.tile()))
                || (is_walker
                    && !agent.is_corridor_open(&space.filter(agent.body.mesh.into(), &agent.limits)));
            if displaced && agent.footing == Footing::Ground {
                agent.regain_footing(space);
                self.places.displace(slot);
            }
            if agent.footing == Footing::Stranded && agent.has_lost_support(space) {
                agent.footing = Footing::Air;
            }
            if spoilt {
                agent.lose_path();
            }
            if spoilt || agent.partial.is_some() {
                self.planner.request(slot as u32, agent, self.tick);
            }
        }
    }

    /// Serves the queue for paths, until about `budget` polygons have been visited.
    pub fn plan(&mut self, space: &Space, workers: &Workers, budget: usize, seconds: f32) {
        self.notices.clear();
        let (agents, notices) = (&mut self.agents[..], &mut self.notices);
        let round = flight_planner::Round { agents, space, tick: self.tick, seconds, notices };
        self.planner.serve(round, workers, budget);
    }

    /// Moves everyone by one tick. Call `plan` first.
    pub fn advance(&mut self, space: &mut Space, workers: &Workers, seconds: f32) {
        self.presences.refresh(&self.agents, &self.awake, workers);
        self.settle_bodies();
        self.said.resize_with(self.agents.len().div_ceil(CHUNK), Vec::new);
        let (discs, grid) = self.places.begin_move();
        let (frozen, neighbours, number, awake) =
            (&*space, &self.presences.among(grid), self.tick, &self.awake);
        workers.each(
            self.agents.chunks_mut(CHUNK).zip(discs.chunks_mut(CHUNK)).zip(&mut self.said).enumerate(),
            |(chunk, ((agents, discs), notices))| {
                let mut tick = Tick { space: frozen, neighbours, number, seconds, slot: 0, notices };
                let movers: SmallVec<[usize; CHUNK]> = awake.run(chunk * CHUNK, CHUNK).collect();
                for (turn, &index) in movers.iter().enumerate() {
                    tick.read_ahead(|later| Some(&agents[*movers.get(turn + later)?]));
                    tick.slot = (chunk * CHUNK + index) as u32;
                    agents[index].advance(&mut tick);
                    discs[index] = Disc::of(&agents[index]);
                }
            },
        );
        self.tick += 1;
        for (slot, notice) in self.said.iter_mut().flat_map(|notices| notices.drain(..)) {
            if notice == Notice::WantsPath {
                self.planner.request(slot, &mut self.agents[slot as usize], self.tick);
            } else if operate(space, notice) {
                self.notices.push((slot, notice));
            }
        }
    }

    /// Makes `bodies_along` quick. It costs little while few have moved.
    pub fn index_bodies(&mut self) {
        self.places.update(&self.agents, &self.awake);
    }

    /// As `index_bodies`, before a great many questions.
    pub fn settle_bodies(&mut self) {
        self.places.settle(&self.agents, &self.awake);
    }

    /// Shows `visit` the slot of each body that is awake and within a gap of a line on the ground plane, in any order.
    #[inline]
    pub fn bodies_along(&self, ends: [Vec3; 2], gap: f32, visit: impl FnMut(usize)) {
        self.places.along(&self.agents, &self.awake, ends.map(flat), gap, visit);
    }

    /// What happened in the last tick, by slot. A door is mentioned when someone first waits for it.
    pub fn notices(&self) -> &[(u32, Notice)] {
        &self.notices
    }

    /// The requests that wait now, and the waits of those served so far.
    pub fn path_waits(&self) -> (usize, PathWaits) {
        (self.planner.waiting(), self.planner.waits)
    }
}

/// Works a door or a platform. Returns whether the notice is news for the crowd's owner.
fn operate(space: &mut Space, notice: Notice) -> bool {
    let (Notice::AtDoor(gate)
    | Notice::InDoor(gate)
    | Notice::HoldsPlatform(gate)
    | Notice::CallsPlatform { platform: gate, .. }) = notice
    else {
        return true;
    };
    match (space.mechanism_mut(gate), notice) {
        (Some(Mechanism::Door(door)), Notice::InDoor(_)) => door.occupy(),
        (Some(Mechanism::Door(door)), _) => return door.ask(),
        (Some(Mechanism::Platform(platform)), Notice::CallsPlatform { stop, .. }) => platform.call(stop),
        (Some(Mechanism::Platform(platform)), _) => platform.hold(),
        _ => {}
    }
    false
}
