//! A walker off the mesh: falling, thrown or stranded, and finding its way back on.

use glam::{Vec2, Vec3};

use super::agent::{Agent, Crossing, Failure, Footing, Notice, Status};
use super::tick::Tick;
use crate::collision::Probe;
use crate::math::flat;
use crate::mesh::{GateId, LinkKind, Place, Reach};
use crate::path::NoPath;
use crate::space::Space;

/// Metres per second squared. Games fall faster than life does.
pub const GRAVITY: f32 = 20.0;
const TERMINAL_SPEED: f32 = 50.0;
/// A body this far below the level, in metres, has fallen out of it.
const ABYSS: f32 = 50.0;
/// Metres under its floor from which a body is lifted: with nothing beneath it, and from inside a solid.
const SUNK: [f32; 2] = [4.0, 1.5];

impl Agent {
    /// How far above or below its feet its floor may be. A body that takes no steps still needs some slack.
    pub(super) fn step_in(&self, space: &Space) -> f32 {
        space.meshes()[usize::from(self.body.mesh)].body().step.max(0.1)
    }

    /// The nearest open place that no wall stands in the way of.
    pub(super) fn place_near(&self, space: &Space, reach: Reach) -> Option<Place> {
        let filter = space.filter(self.body.mesh.into(), &self.limits);
        let waist = Vec3::Y * self.body.height * 0.5;
        let mut refused = smallvec::SmallVec::<[_; 8]>::new();
        while refused.len() < 8 {
            let accept = |poly| filter.can_stand_on(poly) && !refused.contains(&poly);
            let place = filter.mesh.locate(self.position, reach, accept)?;
            let (from, to) =
                (self.position + waist, place.position.with_y(place.position.y.max(self.position.y)) + waist);
            // A body inside something may come out of it, but may not go into anything else.
            let first = space.cast(from, to, Probe::Body);
            let outside = first
                .filter(|(hit, _)| hit.normal.dot(to - from) > 0.0)
                .map(|(hit, _)| from.lerp(to, hit.fraction).move_towards(to, 0.01));
            let across =
                first.is_none() || outside.is_some_and(|outside| space.is_clear(outside, to, Probe::Body));
            if across && space.is_clear(to, place.position + waist, Probe::Body) {
                return Some(place);
            }
            refused.push(place.poly);
        }
        None
    }

    /// Stands on the mesh if that is at its feet. Otherwise it will fall.
    pub(super) fn find_footing(&mut self, space: &Space) {
        let step = self.step_in(space);
        let down = if self.body.host_driven { step * 2.0 } else { 0.1 };
        let found = self.place_near(space, Reach { sideways: self.body.radius * 1.5, up: step, down });
        self.footing = if self.body.host_driven { Footing::Stranded } else { Footing::Air };
        if let Some(place) = found {
            self.stand_on(place);
        }
    }

    /// The floor just over a body that has been put under it, as happens where a table meets a simplified mesh.
    pub(super) fn floor_overhead(&self, space: &Space) -> Option<Vec3> {
        let reach = Reach { sideways: self.body.radius * 1.5, up: SUNK[0], down: 0.0 };
        let floor =
            space.meshes()[usize::from(self.body.mesh)].locate(self.position, reach, |_| true)?.position;
        let depth = floor.y - self.position.y;
        let is_nearest =
            || space.is_clear(self.position + Vec3::Y * 0.1, self.position - Vec3::Y * depth, Probe::Body);
        let is_sunk = self.is_over_the_void(space)
            || (depth < self.body.height && is_nearest())
            || (depth < SUNK[1] && self.surface_above(space).is_some());
        is_sunk.then_some(floor)
    }

    pub(super) fn stand_on(&mut self, place: Place) {
        (self.poly, self.footing) = (place.poly, Footing::Ground);
        if !self.body.host_driven {
            self.position = place.position;
        }
    }

    /// After the mesh under it was rebuilt: if that is gone it falls, or is pushed out to the nearest that is left.
    pub(super) fn regain_footing(&mut self, space: &Space) {
        let step = self.step_in(space);
        let near = |sideways: f32| self.place_near(space, Reach { sideways, up: step, down: step });
        let own = near(0.05);
        if own.is_none() && self.has_lost_support(space) {
            self.footing = Footing::Air;
            return;
        }
        match own.or_else(|| near(self.body.radius * 2.0)).or_else(|| near(8.0)) {
            Some(place) => self.stand_on(place),
            None => self.footing = Footing::Stranded,
        }
    }

    /// Whether there is nothing under its feet, or only something that it must land on to ride.
    pub(super) fn has_lost_support(&self, space: &Space) -> bool {
        let step = Vec3::Y * self.step_in(space);
        let is_falling_out = self.position.y < space.site().collision.bounds().min.y - ABYSS;
        let is_lost = match space.cast(self.position + step, self.position - step, Probe::Body) {
            Some((hit, fixture)) => {
                hit.normal.y > 0.0 && fixture.and_then(|gate| space.ridden_on(gate)).is_some()
            }
            None => self.surface_above(space).is_none(),
        };
        is_lost && !is_falling_out && !self.body.host_driven
    }

    pub(super) fn fall(&mut self, tick: &mut Tick<'_>) {
        let space = tick.space;
        let pull = (GRAVITY * tick.seconds).min(TERMINAL_SPEED + self.velocity.y).max(0.0);
        let motion = (self.velocity - Vec3::Y * pull * 0.5) * tick.seconds;
        self.velocity.y -= pull;
        let (centre, half) = (self.centre(), Vec3::Y * self.body.height * 0.5);
        let mut moved = space.sweep(centre, self.girth() * 0.9, motion);
        if flat(motion) != Vec2::ZERO && !self.has_head_room(space, moved) {
            moved = space.sweep(centre, self.girth() * 0.9, Vec3::Y * motion.y);
        }
        if flat(moved - centre).length_squared() < flat(motion).length_squared() * 0.99 {
            self.velocity = ((moved - centre) / tick.seconds).with_y(self.velocity.y);
        }
        self.position = moved - half;
        if self.velocity.y > 0.0 {
            if !space.is_clear(moved, moved + half, Probe::Body) {
                self.velocity.y = 0.0;
            }
            return;
        }
        let floor = space.cast(moved, self.position - Vec3::Y * 0.02, Probe::Body);
        let wedged = motion.y < -0.1 && (moved - centre).length() < 0.002;
        if floor.is_some() || wedged {
            self.position = floor
                .map_or(self.position, |(hit, _)| moved.lerp(self.position - Vec3::Y * 0.02, hit.fraction));
            self.land(tick, floor.and_then(|(_, fixture)| fixture));
        } else if self.position.y < space.site().collision.bounds().min.y.min(self.anchor.y) - ABYSS {
            (self.footing, self.velocity) = (Footing::Stranded, Vec3::ZERO);
            tick.tell(Notice::FellOut);
        }
    }

    /// It is swept as a ball, which would fit into gaps that it cannot stand up in.
    fn has_head_room(&self, space: &Space, centre: Vec3) -> bool {
        let feet = centre - Vec3::Y * self.body.height * 0.5;
        space.cast(centre, feet, Probe::Body).is_none_or(|(floor, _)| {
            let head = centre.lerp(feet, floor.fraction) + Vec3::Y * self.body.height * 0.95;
            space.is_clear(centre, head, Probe::Body)
        })
    }

    fn land(&mut self, tick: &mut Tick<'_>, fixture: Option<GateId>) {
        tick.tell(Notice::Landed { speed: -self.velocity.y });
        self.velocity = Vec3::ZERO;
        let step = self.step_in(tick.space);
        if let Some(platform) = fixture.and_then(|gate| tick.space.ridden_on(gate)) {
            self.footing =
                Footing::Riding { platform, spot: tick.space.pose_of(platform).undo(self.position) };
        } else if let Some(place) =
            self.place_near(tick.space, Reach { sideways: self.body.radius * 1.5, up: step, down: step })
        {
            self.stand_on(place);
            tick.tell(Notice::WantsPath);
        } else {
            self.footing = Footing::Stranded;
        }
    }

    pub(super) fn be_stranded(&mut self, tick: &mut Tick<'_>) {
        const HOST_PATIENCE: f32 = 5.0;
        self.velocity = Vec3::ZERO;
        if !self.is_travelling() || !tick.is_turn(8) {
            return;
        }
        self.stalled += tick.seconds * 8.0;
        // A host's body may only be in the air.
        if !self.step_off(tick, 4.0) && (!self.body.host_driven || self.stalled > HOST_PATIENCE) {
            self.end_journey(tick, Status::Failed(Failure::NoPath(NoPath::StartOffMesh)));
        }
    }

    /// Sets off for the mesh, if there is some close by and no more than `down` below.
    pub(super) fn step_off(&mut self, tick: &mut Tick<'_>, down: f32) -> bool {
        let step = tick.space.meshes()[usize::from(self.body.mesh)].body().step;
        let Some(place) =
            self.place_near(tick.space, Reach { sideways: 3.0 + self.body.radius, up: step, down })
        else {
            return false;
        };
        let kind = (self.position.y - place.position.y > step).then_some(LinkKind::Drop);
        if let Some(kind) = kind {
            tick.tell(Notice::BeganLink { kind, from: self.position, to: place.position });
        }
        (self.poly, self.stalled) = (place.poly, 0.0);
        self.footing = Footing::Crossing(Crossing::new(kind, self.position, place.position));
        true
    }
}
