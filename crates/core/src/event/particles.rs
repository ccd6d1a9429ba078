//! Particles: data that a world only passes on, for the host to show.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::value::finite;

/// A burst of particles. Each pair is the range from which the host draws a particle's value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Particles {
    /// The picture of each.
    pub sprite: String,
    /// How many.
    pub count: u32,
    /// Metres per second along the effect's direction.
    pub speed: [f32; 2],
    /// Metres per second along the world's axes, added to that.
    pub velocity: [[f32; 3]; 2],
    /// Its opacity at first, from 0 to 1.
    pub alpha: [f32; 2],
    /// The opacity that it loses each second.
    pub fade: f32,
    /// In metres.
    pub size: [f32; 2],
    /// The most seconds that it lasts.
    pub life: f32,
}

impl Particles {
    /// Eight still particles that fade in a second. Set its fields to change that.
    pub fn new(sprite: &str) -> Self {
        Self {
            sprite: sprite.to_owned(),
            count: 8,
            speed: [0.0; 2],
            velocity: [[0.0; 3]; 2],
            alpha: [1.0; 2],
            fade: 1.0,
            size: [0.05; 2],
            life: 1.0,
        }
    }

    pub(crate) fn check(&self, name: &str) -> Result<()> {
        let numbers =
            [&self.speed[..], self.velocity.as_flattened(), &self.alpha, &self.size, &[self.fade, self.life]];
        numbers
            .into_iter()
            .flatten()
            .try_for_each(|&number| finite(&format!("a number in the effect `{name}`"), number).map(drop))
    }
}
