//! Moves many bodies at once: along paths, round each other, over links and through the air.
//!
//! In a tick each agent reads a frozen copy of its neighbours and writes only itself. What it wants
//! of doors, platforms and the planner is applied afterwards, in slot order.

mod agent;
mod audit;
mod cross;
mod fall;
mod flight_path;
mod fly;
mod follow;
mod grid;
mod huddle;
mod manners;
mod neighbours;
mod orca;
mod pin;
mod places;
mod planner;
mod restore;
mod right_of_way;
mod tick;
mod walk;

use std::sync::Arc;

use educe::Educe;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use agent::{Agent, Body, Crossing, Failure, Footing, Goal, Notice, Obstruction, Status, Travel};
pub use fall::GRAVITY;
pub use grid::Grid;
use neighbours::Presences;
use places::{Places, Spot};
pub use planner::PathWaits;
use planner::Planner;
use tick::Tick;

use crate::math::flat;
use crate::mesh::Place;
use crate::path::Limits;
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
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    pub fn awake(&self) -> &SlotSet {
        &self.awake
    }

    /// A dormant body keeps its place and its path, and nobody notices it.
    pub fn set_awake(&mut self, slot: usize, awake: bool) {
        self.awake.set(slot, awake);
        self.places.displace(slot);
        let agent = &mut self.agents[slot];
        (agent.velocity, agent.previous) = (Vec3::ZERO, agent.position);
        if awake {
            self.planner.request(slot as u32, agent, self.tick);
        }
    }

    /// Bodies whose masks share no bit pass through each other.
    pub fn set_phases(&mut self, slot: usize, phases: u32) {
        self.agents[slot].phases = phases;
    }

    /// It keeps to the mesh that it had.
    pub fn resize(&mut self, slot: usize, radius: f32, height: f32) {
        let body = &mut self.agents[slot].body;
        (body.radius, body.height) = (radius, height);
        self.places.displace(slot);
    }

    /// Scales the speed of its present journey, and of later ones.
    pub fn set_haste(&mut self, slot: usize, haste: f32) {
        /// A body that cannot move still has a journey to go on with.
        const ROOTED: f32 = 1e-6;
        let agent = &mut self.agents[slot];
        agent.haste = haste.max(ROOTED);
        agent.goal.speed = agent.asked_speed * agent.haste;
    }

    /// Puts a body in a slot. A walker's mesh must be one of the space's.
    pub fn insert(&mut self, slot: usize, body: Body, position: Vec3, space: &Space) {
        let vacant = || Agent { ghost: true, ..Agent::new(body, Vec3::ZERO, Footing::Vacant) };
        crate::make_room(&mut self.agents, slot + 1);
        self.agents.resize_with(self.agents.len().max(slot + 1), vacant);
        self.agents[slot] = Agent::new(body, position, Footing::Held);
        self.awake.set(slot, true);
        self.teleport(slot, position, space);
        // A body has no goal in common with anyone until it is given one.
        self.agents[slot].goal.point = Vec3::splat(f32::MAX);
    }

    pub fn remove(&mut self, slot: usize) {
        self.awake.set(slot, false);
        let agent = &mut self.agents[slot];
        *agent = Agent { ghost: true, ..Agent::new(agent.body, Vec3::ZERO, Footing::Vacant) };
    }

    /// Makes a body a corpse, which others pass through and which falls if it flew, or undoes that.
    pub fn set_limp(&mut self, slot: usize, limp: bool, space: &Space) {
        self.stop(slot);
        let agent = &mut self.agents[slot];
        agent.ghost = limp;
        let has_mesh = usize::from(agent.body.mesh) < space.meshes().len() && !agent.body.host_driven;
        match (agent.body.travel, &agent.footing) {
            (Travel::Fly, _) if limp && has_mesh => agent.footing = Footing::Air,
            (Travel::Fly, _) => agent.footing = Footing::Afloat,
            (_, Footing::Crossing(_)) if has_mesh => agent.footing = Footing::Air,
            _ => {}
        }
    }

    /// Whether others pass through a body.
    pub fn set_passable(&mut self, slot: usize, passable: bool) {
        self.agents[slot].ghost = passable;
    }

    /// Slides a standing body towards a point, as an animation's root motion does.
    pub fn nudge(&mut self, slot: usize, target: glam::Vec2, space: &Space) {
        let agent = &mut self.agents[slot];
        let Some(start) = agent.place().filter(|_| !agent.body.host_driven) else { return };
        let filter = space.filter(agent.body.mesh.into(), &agent.limits);
        let place = filter.mesh.slide(start, target, |poly| walk::may_step(&filter, start.poly, poly)).place;
        (agent.poly, agent.position) = (place.poly, place.position);
        self.places.displace(slot);
        if place.poly != start.poly && !agent.keep_corridor(space, start.poly) {
            self.planner.request(slot as u32, agent, self.tick);
        }
    }

    /// Sets a goal. The agent keeps to its old path until the new one is ready.
    pub fn go(&mut self, slot: usize, goal: Goal, limits: impl Into<Arc<Limits>>) {
        let agent = &mut self.agents[slot];
        if agent.footing == Footing::Held || goal.speed <= 0.0 {
            return agent.finish(Status::Failed(Failure::Immobile));
        }
        if !agent.is_travelling() {
            (agent.status, agent.anchor) = (Status::Planning, agent.position);
        }
        if agent.goal.point.distance(goal.point) > 1.0 {
            agent.detour = huddle::Detour::default();
        }
        (agent.goal, agent.asked_speed) = (Goal { speed: goal.speed * agent.haste, ..goal }, goal.speed);
        agent.limits = limits.into();
        self.planner.request(slot as u32, agent, self.tick);
    }

    /// Drops its goal. A body that is on a link still crosses it.
    pub fn stop(&mut self, slot: usize) {
        self.agents[slot].finish(Status::Idle);
    }

    pub fn teleport(&mut self, slot: usize, position: Vec3, space: &Space) {
        self.places.displace(slot);
        let agent = &mut self.agents[slot];
        (agent.position, agent.velocity, agent.stalled) = (position, Vec3::ZERO, 0.0);
        match agent.body.travel {
            Travel::Walk => agent.find_footing(space),
            Travel::Fly | Travel::Swim => agent.footing = Footing::Afloat,
            Travel::Fixed => agent.footing = Footing::Held,
        }
        (agent.previous, agent.anchor) = (agent.position, agent.position);
        agent.lose_path();
        self.planner.request(slot as u32, agent, self.tick);
    }

    /// Says where an actor or a host-driven body really is. That is the truth, whatever was planned.
    pub fn report(&mut self, slot: usize, position: Vec3, space: &Space) {
        self.places.displace(slot);
        let agent = &mut self.agents[slot];
        let start = Place { poly: agent.poly, position: std::mem::replace(&mut agent.position, position) };
        match agent.footing {
            Footing::Ground => {
                let mesh = &space.meshes()[usize::from(agent.body.mesh)];
                let reached = mesh.slide(start, flat(position), |_| true).place;
                let offset = reached.position - position;
                agent.poly = reached.poly;
                if flat(offset).length() > agent.body.radius * 1.5
                    || offset.y.abs() > mesh.body().step.max(0.1) * 2.0
                {
                    agent.find_footing(space);
                    agent.lose_path();
                } else if reached.poly != start.poly {
                    agent.keep_corridor(space, start.poly);
                }
            }
            Footing::Stranded => agent.find_footing(space),
            _ => {}
        }
        if agent.status == Status::Planning && agent.footing == Footing::Ground {
            self.planner.request(slot as u32, agent, self.tick);
        }
    }

    /// Throws a body. Fixed and host-driven ones are not moved.
    pub fn knock(&mut self, slot: usize, velocity: Vec3) {
        /// A level shove still lifts a walker a little, or it would land at once.
        const LEAST_LIFT: f32 = 2.5;
        let agent = &mut self.agents[slot];
        if agent.body.host_driven || agent.footing == Footing::Held {
            return;
        }
        if agent.footing == Footing::Afloat {
            agent.velocity += velocity;
        } else {
            let lift = if velocity.y < 0.0 { velocity.y } else { velocity.y.max(LEAST_LIFT) };
            (agent.velocity, agent.footing) = (velocity.with_y(lift), Footing::Air);
            agent.lose_path();
        }
    }

    /// Sends back to the planner those whose paths a change to the space has spoilt, or may improve.
    pub fn adapt(&mut self, space: &Space, changes: &Changes) {
        let is_recut = changes.rebuilt.iter().any(|tiles| !tiles.is_empty());
        if !changes.gates && !is_recut {
            return;
        }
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
            if spoilt {
                agent.lose_path();
            }
            if spoilt || agent.partial.is_some() {
                self.planner.request(slot as u32, agent, self.tick);
            }
        }
    }

    /// Serves the queue for paths, until about `budget` polygons have been visited.
    pub fn plan(&mut self, space: &Space, workers: &Workers, budget: usize) {
        self.notices.clear();
        self.planner.serve(&mut self.agents, space, workers, self.tick, budget, &mut self.notices);
    }

    /// Moves everyone by one tick. Call `plan` first.
    pub fn advance(&mut self, space: &mut Space, workers: &Workers, seconds: f32) {
        self.presences.refresh(&self.agents, &self.awake, workers, &mut self.places);
        self.said.resize_with(self.agents.len().div_ceil(CHUNK), Vec::new);
        let (spots, grid) = self.places.begin_move();
        let (frozen, neighbours, number, awake) =
            (&*space, &self.presences.among(grid), self.tick, &self.awake);
        workers.each(
            self.agents.chunks_mut(CHUNK).zip(spots.chunks_mut(CHUNK)).zip(&mut self.said).enumerate(),
            |(chunk, ((agents, spots), notices))| {
                let mut tick = Tick { space: frozen, neighbours, number, seconds, slot: 0, notices };
                let movers: SmallVec<[usize; CHUNK]> = awake.run(chunk * CHUNK, CHUNK).collect();
                for (turn, &index) in movers.iter().enumerate() {
                    tick.read_ahead(|later| Some(&agents[*movers.get(turn + later)?]));
                    tick.slot = (chunk * CHUNK + index) as u32;
                    agents[index].advance(&mut tick);
                    spots[index] = Spot::of(&agents[index], tick.slot as usize);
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

    /// Makes ready for `bodies_along`. It costs little while few have moved.
    pub fn index_bodies(&mut self) {
        self.places.update(&self.agents, &self.awake);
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
