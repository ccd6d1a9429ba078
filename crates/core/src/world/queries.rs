//! What a host can ask about the space of a world: paths and lines.

use denizen_nav::collision::Probe;
use denizen_nav::path::Limits;

use super::World;
use crate::error::Result;
use crate::movement::navigator::Navigator;
use crate::value::position;

/// How the queue for paths is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathQueue {
    /// The requests that wait now.
    pub waiting: usize,
    /// The requests served since the world began.
    pub served: u64,
    /// Their mean wait, in seconds.
    pub mean_wait: f64,
    /// Their longest wait, in seconds.
    pub longest_wait: f64,
}

impl World {
    /// Path and position queries for the level's usual body, with no climbing, dropping or jumping.
    pub fn navigator(&self) -> Navigator<'_> {
        let body = self.level().data().usual_body;
        Navigator {
            space: &self.state.space,
            level: self.level(),
            mesh: 0,
            eye_height: body.height * 0.9,
            size: [body.radius, body.height],
            afloat: None,
            limits: Limits::default(),
        }
    }

    /// Path and position queries for a kind's body and path options.
    pub fn navigator_for(&self, kind: &str) -> Result<Navigator<'_>> {
        Ok(self.frozen().navigator(&self.blueprint.species[usize::from(self.blueprint.species_named(kind)?)]))
    }

    /// Whether nothing that blocks sight stands between two points. Either may lie on a floor or a wall.
    pub fn has_clear_line(&self, from: [f32; 3], to: [f32; 3]) -> Result<bool> {
        Ok(self.state.space.is_in_sight(position("the start", from)?, position("the end", to)?))
    }

    /// The first point between two others at which a body would meet something solid.
    pub fn trace(&self, from: [f32; 3], to: [f32; 3]) -> Result<Option<[f32; 3]>> {
        let (from, to) = (position("the start", from)?, position("the end", to)?);
        Ok(self.state.space.cast(from, to, Probe::Body).map(|(hit, _)| from.lerp(to, hit.fraction).into()))
    }

    /// How long NPCs wait for their paths. They are served in the order in which they ask.
    pub fn path_queue(&self) -> PathQueue {
        let ((waiting, waits), clock) = (self.state.crowd.path_waits(), self.state.clock);
        let mean_wait = clock.seconds_at(waits.total_wait) / waits.served.max(1) as f64;
        PathQueue {
            waiting,
            served: waits.served,
            mean_wait,
            longest_wait: clock.seconds_at(waits.longest_wait),
        }
    }
}
