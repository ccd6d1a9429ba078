//! Puts a walker on the ground from a place that was written down for a slightly different one.

use std::sync::Arc;

use glam::Vec3;

use super::agent::{Agent, Body, Footing};
use crate::bake::STEEPEST_FLOOR;
use crate::collision::Probe;
use crate::math::flat;
use crate::mesh::{Place, PolyRef, Reach};
use crate::path::Limits;
use crate::space::Space;

/// In metres: how far it is put down, and how far aside off a cliff or out of a trunk.
const DOWN: f32 = 2.0;
const ASIDE: f32 = 3.0;
const LONGEST_FALL: f32 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grounding {
    /// The polygon is `NONE` in a doorway, which may be shut by the time that a body comes.
    On(Place),
    /// It has a way to fall, or stands on a fixture.
    AsGiven,
    /// It would come to rest where its body has no floor, or never.
    Astray,
}

impl Grounding {
    /// Where to head for a point with this grounding. One that was written down for slightly lower ground is put on it.
    pub fn lifted(self, point: Vec3) -> Vec3 {
        /// In metres. A path finds the floor from less far under it.
        const SUNK: f32 = 0.3;
        match self {
            Self::On(place) if place.position.y - point.y > SUNK => place.position,
            _ => point,
        }
    }

    pub fn find(body: Body, limits: &Arc<Limits>, feet: Vec3, space: &Space) -> Self {
        let mut agent = Agent::new(body, feet, Footing::Held);
        agent.limits = limits.clone();
        agent.find_footing(space);
        if agent.place().is_none()
            && let Some(floor) = agent.floor_overhead(space)
        {
            agent.position = floor;
            agent.find_footing(space);
        }
        let mut place = agent.place();
        if place.is_none() {
            let (step, to) = (agent.step_in(space), feet - Vec3::Y * LONGEST_FALL);
            // One who is in a steep slope has that overhead.
            let starts = [step, ASIDE].map(|height| feet + Vec3::Y * height);
            let below = starts.into_iter().find_map(|from| Some((from, space.cast(from, to, Probe::Body)?)));
            let Some((from, (hit, fixture))) = below else { return Self::Astray };
            let floor = from.lerp(to, hit.fraction);
            agent.position = floor;
            // One who was perched on something narrow is not moved off it.
            let is_beside = |near: &Place| {
                let offset = near.position - floor;
                hit.normal.y.abs() < STEEPEST_FLOOR || offset.y.abs() <= step + flat(offset).length()
            };
            let reach = |metres: f32| Reach { sideways: metres + body.radius, up: metres, down: metres };
            place = [step, ASIDE]
                .into_iter()
                .find_map(|metres| agent.place_near(space, reach(metres)))
                .filter(is_beside);
            if fixture.is_some() || (place.is_some() && feet.y - floor.y > DOWN) {
                return Self::AsGiven;
            }
        }
        let mesh = &space.meshes()[usize::from(body.mesh)];
        let is_in_doorway =
            |place: &Place| !mesh.poly(place.poly).plain && !mesh.piece(place.poly).gates.is_empty();
        place.map_or(Self::Astray, |place| {
            Self::On(if is_in_doorway(&place) { Place { poly: PolyRef::NONE, ..place } } else { place })
        })
    }
}
