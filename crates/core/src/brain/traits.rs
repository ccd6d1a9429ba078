//! The numbers that describe a kind.

use std::sync::Arc;

use crate::error::Result;
use crate::level::Hull;
use crate::movement::PathOptions;
use crate::senses::SenseTraits;
use crate::threat::{Rank, Targeting};
use crate::value::within;

/// The blood of actors, and of kinds that name no other.
pub(crate) const RED: [u8; 3] = [170, 0, 0];

/// Metres per second, for a kind that says nothing of its speed.
pub(crate) const USUAL_SPEED: f32 = 3.5;

/// How a body gets about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Locomotion {
    /// On the navmesh, under gravity.
    #[default]
    Walk,
    /// Through any open space.
    Fly,
    /// Through water only.
    Swim,
    /// It stays where it is put, as a turret does.
    Fixed,
}

/// Each field is described by the method of [`Kind`](crate::Kind) that sets it.
#[derive(Clone, Debug)]
pub(crate) struct Traits {
    pub faction: String,
    pub health: [f32; 3],
    pub radius: f32,
    pub height: f32,
    pub eye_height: Option<f32>,
    pub locomotion: Locomotion,
    pub host_driven: bool,
    pub speed: Option<f32>,
    pub walk_speed: Option<f32>,
    pub acceleration: f32,
    pub turn_speed: f32,
    pub senses: SenseTraits,
    pub think_rate: f32,
    pub paths: PathOptions,
    pub squads: bool,
    pub talks: bool,
    pub blood: Option<[u8; 3]>,
    pub hit_groups: [f32; 8],
    pub damage_types: Vec<(String, f32)>,
    pub targeting: Targeting,
    pub rank: Option<Rank>,
    pub corpse_time: Option<f32>,
    pub level: u16,
    pub wander: f32,
    pub default_state: Option<String>,
    pub group: Option<Arc<str>>,
    pub is_director: bool,
    pub is_attackable: bool,
    pub is_unseen: bool,
}

impl Traits {
    pub fn new(usual: Hull) -> Self {
        Self {
            faction: "none".to_owned(),
            health: [100.0; 3],
            radius: usual.radius,
            height: usual.height,
            eye_height: None,
            locomotion: Locomotion::Walk,
            host_driven: false,
            speed: None,
            walk_speed: None,
            acceleration: f32::INFINITY,
            turn_speed: 360.0,
            senses: SenseTraits::default(),
            think_rate: 10.0,
            paths: PathOptions::default(),
            squads: false,
            talks: false,
            blood: Some(RED),
            hit_groups: [1.0, 2.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0],
            damage_types: Vec::new(),
            targeting: Targeting::Sight,
            rank: None,
            corpse_time: None,
            level: 1,
            wander: 0.0,
            default_state: None,
            group: None,
            is_director: false,
            is_attackable: true,
            is_unseen: false,
        }
    }

    pub fn eyes(&self) -> f32 {
        self.eye_height.unwrap_or(self.height * 0.9)
    }

    pub fn check(&self) -> Result<()> {
        if let Some(threat) = self.targeting.threat() {
            threat.check()?;
        }
        let ranges = [
            ("the corpse time", self.corpse_time.unwrap_or(0.0), 0.0, f32::INFINITY),
            ("the wander radius in metres", self.wander, 0.0, 1000.0),
            ("hearing", self.senses.hearing, 0.0, 100.0),
            ("hearing through walls", self.senses.through_walls, 0.0, 1.0),
            ("the walking speed in metres a second", self.walk_speed.unwrap_or(0.0), 0.0, 1000.0),
            ("the radius in metres", self.radius, 0.05, 20.0),
            ("the height in metres", self.height, 0.05, 50.0),
            ("the eye height in metres", self.eyes(), 0.0, 100.0),
            ("the speed in metres a second", self.speed.unwrap_or(0.0), 0.0, 1000.0),
            ("the acceleration", self.acceleration, 0.1, f32::INFINITY),
            ("the turn speed", self.turn_speed, 0.0, f32::INFINITY),
            ("the range of sight", self.senses.sight_range, 0.0, f32::INFINITY),
            ("the cone of sight", self.senses.sight_cone, 0.0, 360.0),
            ("memory", self.senses.memory, 0.0, f32::INFINITY),
            ("the think rate", self.think_rate, 0.01, 1000.0),
        ];
        let healths = self.health.map(|health| ("health", health, 0.0, f32::MAX));
        let times = self
            .senses
            .awareness
            .unwrap_or([1.0; 2])
            .map(|seconds| ("a time for awareness", seconds, 0.01, 1e6));
        let scales = self
            .hit_groups
            .into_iter()
            .chain(self.damage_types.iter().map(|known| known.1))
            .map(|scale| ("a multiplier of damage", scale, 0.0, 1e6));
        for (what, value, least, most) in ranges.into_iter().chain(healths).chain(times).chain(scales) {
            within(what, value, least, most)?;
        }
        Ok(())
    }
}
