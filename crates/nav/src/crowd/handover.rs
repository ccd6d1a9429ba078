//! Passing a body to another crowd on the same level, in the middle of its journey.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Agent, Body, Crowd, Goal, Status};
use crate::path::Limits;
use crate::space::Space;

/// A body and its journey, less its path.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Leg {
    pub body: Body,
    position: Vec3,
    velocity: Vec3,
    status: Status,
    goal: Goal,
    end: Vec3,
    asked_speed: f32,
    haste: f32,
    phases: u32,
    is_passable: bool,
    limits: Arc<Limits>,
}

impl Agent {
    pub fn is_passable(&self) -> bool {
        self.ghost
    }

    pub fn leg(&self) -> Leg {
        let &Self { body, position, velocity, status, goal, end, asked_speed, haste, phases, .. } = self;
        let (is_passable, limits) = (self.ghost, self.limits.clone());
        Leg { body, position, velocity, status, goal, end, asked_speed, haste, phases, is_passable, limits }
    }
}

impl Crowd {
    /// Puts a body in a slot, at the speed that it had. One that was on its way asks for a path.
    pub fn resume(&mut self, slot: usize, leg: Leg, space: &Space) {
        let Leg {
            body,
            position,
            velocity,
            status,
            goal,
            end,
            asked_speed,
            haste,
            phases,
            is_passable,
            limits,
        } = leg;
        self.insert(slot, body, position, space);
        let agent = &mut self.agents[slot];
        (agent.velocity, agent.status, agent.goal, agent.end) = (velocity, status, goal, end);
        (agent.asked_speed, agent.haste, agent.phases) = (asked_speed, haste, phases);
        (agent.ghost, agent.limits) = (is_passable, limits);
        agent.lose_path();
        self.planner.request(slot as u32, agent, self.tick);
    }
}
