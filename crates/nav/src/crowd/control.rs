//! What a crowd's owner does to one body between ticks.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::huddle::Detour;
use super::walk::may_step;
use super::{Agent, Body, Crowd, Failure, Footing, Goal, Status, Travel};
use crate::math::flat;
use crate::mesh::{Place, PolyRef};
use crate::path::Limits;
use crate::space::Space;

impl Crowd {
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
        if body.radius != radius {
            self.places.displace(slot);
        }
        (body.radius, body.height) = (radius, height);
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
        self.insert_on(slot, body, Place { poly: PolyRef::NONE, position }, space);
    }

    /// The same, for a place on the mesh as that was built. That spares it a search, and a packed tile.
    pub fn insert_on(&mut self, slot: usize, body: Body, place: Place, space: &Space) {
        crate::make_room(&mut self.agents, slot + 1);
        self.agents.resize_with(self.agents.len().max(slot + 1), || Agent::vacant(body));
        self.agents[slot].replace(Agent::new(body, place.position, Footing::Held));
        self.awake.set(slot, true);
        if place.poly != PolyRef::NONE && !space.meshes()[usize::from(body.mesh)].is_cut_at(place.poly) {
            self.places.displace(slot);
            self.agents[slot].stand_on(place);
        } else {
            self.teleport(slot, place.position, space);
        }
        let agent = &self.agents[slot];
        if agent.footing == Footing::Air
            && let Some(floor) = agent.floor_overhead(space)
        {
            self.teleport(slot, floor, space);
        }
        // A body has no goal in common with anyone until it is given one.
        self.agents[slot].goal.point = Vec3::splat(f32::MAX);
    }

    pub fn remove(&mut self, slot: usize) {
        self.awake.set(slot, false);
        self.places.displace(slot);
        let agent = &mut self.agents[slot];
        agent.replace(Agent::vacant(agent.body));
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
    pub fn nudge(&mut self, slot: usize, target: Vec2, space: &Space) {
        let agent = &mut self.agents[slot];
        let Some(start) = agent.place().filter(|_| !agent.body.host_driven) else { return };
        let filter = space.filter(agent.body.mesh.into(), &agent.limits);
        let place = filter.mesh.slide(start, target, |poly| may_step(&filter, start.poly, poly)).place;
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
            agent.detour = Detour::default();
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
                    || offset.y.abs() > agent.step_in(space) * 2.0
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
}
