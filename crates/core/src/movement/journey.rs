//! How a task sets a body off, and hears how that goes.

use std::sync::Arc;

use denizen_nav::crowd::{Goal, Status};
use denizen_nav::path::Limits;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::options::PathOptions;
use crate::brain::declaration::Given;
use crate::brain::me::Me;
use crate::brain::task::Progress;
use crate::error::Result;
use crate::world::intent::Intent;

/// How to travel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Journey {
    pub speed: f32,
    pub limits: Arc<Limits>,
}

impl Journey {
    pub fn given(given: &Given<'_>, partial: Option<bool>) -> Result<Self> {
        let options = PathOptions {
            step_height: given.optional("step_height"),
            max_climb: given.optional("max_climb"),
            max_drop: given.optional("max_drop"),
            max_jump: given.optional("max_jump"),
            max_distance: given.optional("max_distance"),
            partial: given.flag("partial").or(partial),
            shortest: given.flag("shortest"),
            ..PathOptions::default()
        };
        let usual = given.names.journey;
        let speed = match &*given.text("gait") {
            "run" => usual.speed,
            "walk" => given.names.walk_speed,
            other => return Err(crate::error::not_among("gait", other, &["walk", "run"])),
        };
        Ok(Self {
            speed: given.optional("speed").unwrap_or(speed),
            limits: options.limits(&usual.limits, given.names.level)?.into(),
        })
    }

    pub fn begin(&self, me: &mut Me<'_>, point: Vec3, within: f32) -> Progress {
        me.intend(Intent::Go(Goal { point, within, speed: self.speed }, self.limits.clone()));
        Progress::Running
    }

    /// `None` if something else has stopped the body.
    pub fn progress(me: &Me<'_>) -> Option<Progress> {
        match me.agent().status() {
            Status::Idle => None,
            Status::Planning | Status::Moving => Some(Progress::Running),
            Status::Arrived | Status::Queued => Some(Progress::Done),
            Status::Failed(failure) => Some(Progress::failed(failure.to_string())),
        }
    }
}
