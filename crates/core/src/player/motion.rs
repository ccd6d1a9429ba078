//! What stops a player's body, holds it up and lets it fall.

use denizen_nav::bake::STEEPEST_FLOOR;
use denizen_nav::collision::Probe;
use denizen_nav::crowd::GRAVITY;
use denizen_nav::math::{flat, lift};
use denizen_nav::mesh::GateId;
use denizen_nav::space::Space;
use glam::{Vec2, Vec3};

use crate::brain::Someone;
use crate::error::Result;
use crate::peek::Peek;
use crate::value::Id;
use crate::world::World;

/// The shares of its height at which water lifts it off its feet, and at which it floats.
const SWIMS_FROM: f32 = 0.6;
const FLOATS_AT: f32 = 0.78;
/// Metres under its feet at which a cliff still stops it. That is more than a jump, which would else land higher up.
const CLIFF_DEPTH: f32 = 1.5;

pub(super) struct Hull<'a> {
    pub world: &'a World,
    pub feet: Vec3,
    /// The highest step that it walks up.
    pub step: f32,
    player: Someone<'a>,
    space: &'a Space,
}

pub(super) struct Fall {
    pub feet: Vec3,
    /// Its upward speed, if it is still in the air.
    pub flight: Option<f32>,
    /// What it stands on, unless that is the level.
    pub fixture: Option<GateId>,
}

impl<'a> Hull<'a> {
    pub fn of(world: &'a World, id: Id) -> Result<Self> {
        let (player, peek) = (world.someone(id)?, Peek(world));
        let step = peek.mesh(None).body().step + 0.015;
        Ok(Self { world, feet: player.position().into(), step, player, space: peek.space() })
    }

    /// A little under its true radius, so that a door that was built to its size lets it through.
    pub fn radius(&self) -> f32 {
        self.player.radius() * 0.9
    }

    fn is_under_water(&self, feet: Vec3, share: f32) -> bool {
        self.space.site().is_in_water(feet + Vec3::Y * self.player.height() * share)
    }

    pub fn is_swimming(&self, feet: Vec3) -> bool {
        self.is_under_water(feet, SWIMS_FROM)
    }

    pub fn is_at_surface(&self, feet: Vec3) -> bool {
        !self.is_under_water(feet, 1.0)
    }

    pub fn is_on_fixture(&self, feet: Vec3) -> bool {
        let reach = Vec3::Y * self.step;
        self.space.fixture_between(feet + reach, feet - reach, Probe::Body).is_some()
    }

    /// What is left of a stride that slides round those whom it would walk into, and the first of them.
    pub fn round_bodies(&self, feet: Vec3, mut stride: Vec2) -> (Vec2, Option<Id>) {
        let (player, mut blocker) = (self.player, None);
        let reach = stride.length();
        for other in Peek(self.world).awake() {
            let offset = Vec3::from(other.position()) - feet;
            let apart = player.radius() + other.radius();
            let is_met = flat(offset).length() < apart + reach
                && (-other.height() * 0.9..player.height()).contains(&offset.y)
                && other.id() != player.id()
                && other.is_alive()
                && other.phases() & player.phases() != 0;
            if !is_met {
                continue;
            }
            let (towards, distance) = flat(offset).normalize_and_length();
            let excess = stride.dot(towards) - (distance - apart).max(0.0);
            if excess > 1e-4 && distance > 1e-3 {
                stride -= towards * excess;
                blocker = blocker.or(Some(other.id()));
            }
        }
        (stride, blocker)
    }

    /// What is left of a stride that slides along walls. Two spheres make the body: one clear of steps, and its head.
    pub fn along_walls(&self, feet: Vec3, stride: Vec2) -> Vec2 {
        let (radius, lowest) = (self.radius(), self.step + self.radius());
        let heights = [lowest, (self.player.height() - radius - 0.02).max(lowest), lowest];
        let stride = heights.into_iter().fold(stride, |stride, height| {
            let centre = feet + Vec3::Y * height;
            let moved = flat(self.space.sweep(centre, radius, lift(stride, 0.0)) - centre);
            // Far from the origin, rounding alone would slow it.
            if moved.distance(stride) < 1e-3 { stride } else { moved }
        });
        let Some(uphill) = self.cliff_ahead(feet, stride) else { return stride };
        let along = stride - uphill * stride.dot(uphill);
        // In a gully, sliding along one face would climb the other.
        if self.cliff_ahead(feet, along).is_some() { Vec2::ZERO } else { along }
    }

    /// The offsets from its feet at which it feels for the ground.
    fn footprint(&self) -> [Vec2; 5] {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| side * self.radius() * 0.6)
    }

    /// The way up a cliff that a stride would climb. Any part of its footprint could lift it, so each is tried.
    fn cliff_ahead(&self, feet: Vec3, stride: Vec2) -> Option<Vec2> {
        let heading = stride.try_normalize()?;
        // A swimmer must be able to get to a steep bank.
        let depth = if self.is_swimming(feet) { self.step } else { CLIFF_DEPTH };
        let points = self.footprint().map(|offset| feet + lift(stride + offset, 0.0));
        let mut cliffs = points.into_iter().filter_map(|point| self.cliff_at(point, depth));
        cliffs.find(|uphill| uphill.dot(heading) > 1e-3)
    }

    /// The way up the ground at a point, if that is too steep to walk and rises too far above the point to step on to.
    fn cliff_at(&self, point: Vec3, depth: f32) -> Option<Vec2> {
        let (top, bottom) = (point + Vec3::Y * self.player.height() * 0.9, point - Vec3::Y * depth);
        let (hit, _) = self.space.cast(top, bottom, Probe::Body)?;
        if hit.normal.y.abs() >= STEEPEST_FLOOR {
            return None;
        }
        let uphill = -flat(hit.normal).try_normalize()?;
        let ground = top.lerp(bottom, hit.fraction);
        let gap = (point.y - ground.y).max(0.0);
        let above = ground + Vec3::Y * (gap + self.step * 1.5);
        let reach = self.step * 2.0 + gap * hit.normal.y.abs() / flat(hit.normal).length();
        let (higher, _) = self.space.cast(above, above + lift(uphill * reach, 0.0), Probe::Body)?;
        (higher.normal.y.abs() > 0.05).then_some(uphill)
    }

    /// The highest floor under any part of it, from a step above its feet to `depth` below them.
    fn floor_under(&self, feet: Vec3, depth: f32) -> Option<(f32, Option<GateId>)> {
        let floors = self.footprint().into_iter().filter_map(|offset| {
            let top = feet + lift(offset, self.step);
            let (hit, fixture) = self.space.cast(top, top - Vec3::Y * (self.step + depth), Probe::Body)?;
            Some((top.y - hit.fraction * (self.step + depth), fixture))
        });
        floors.max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn has_headroom(&self, feet: Vec3, rise: f32) -> bool {
        let head = feet + Vec3::Y * (self.player.height() + rise);
        self.space.is_clear(feet + Vec3::Y * self.step, head, Probe::Body)
    }

    pub fn swim(&self, feet: Vec3, rise: f32) -> Vec3 {
        let can_rise = self.is_under_water(feet + Vec3::Y * rise, FLOATS_AT) && self.has_headroom(feet, rise);
        let rise = if rise > 0.0 && !can_rise { 0.0 } else { rise };
        let bed = self.floor_under(feet, (-rise).max(0.0)).map_or(f32::MIN, |floor| floor.0);
        feet.with_y((feet.y + rise).max(bed))
    }

    pub fn fall(&self, feet: Vec3, flight: Option<f32>) -> Fall {
        let seconds = 1.0 / self.world.tick_rate() as f32;
        let rise = flight.map_or(0.0, |speed| (speed - GRAVITY * seconds * 0.5) * seconds);
        let depth = if flight.is_some() { -rise } else { self.step };
        if rise <= 0.0
            && let Some((floor, fixture)) = self.floor_under(feet, depth)
        {
            return Fall { feet: feet.with_y(floor), flight: None, fixture };
        }
        if rise > 0.0 && !self.has_headroom(feet, rise) {
            return Fall { feet, flight: Some(0.0), fixture: None };
        }
        let flight = Some(flight.map_or(0.0, |speed| speed - GRAVITY * seconds));
        Fall { feet: feet + Vec3::Y * rise, flight, fixture: None }
    }
}
