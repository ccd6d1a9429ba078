//! A player's body, for tools that have no game to move one: the console, tests, the inspector and the bots.
//!
//! It acts on a world only through the inputs that a host has, so a recording replays it.
#![expect(missing_docs, reason = "only sibling crates see these")]

mod actions;
mod motion;
mod route;

use denizen_nav::math::{flat, lift, yaw_of};
use denizen_nav::mesh::GateId;
use denizen_nav::space::Pose;
use glam::{Vec2, Vec3};

use crate::error::Result;
use crate::peek::Peek;
use crate::value::{Id, position, within};
use crate::world::World;
use motion::Hull;
use route::{Move, Route};

pub use actions::PlayerShot;

/// Metres per second upwards: from the ground, and out of water on to a bank.
const JUMP: f32 = 6.8;
const WATER_JUMP: f32 = 9.0;
/// One who is this many metres under the level is put back where they last stood.
const ABYSS: f32 = 20.0;

#[derive(Clone, Debug)]
enum Plan {
    Stand,
    Steer(Vec3),
    Follow(Route),
}

#[derive(Clone, Debug)]
pub struct PlayerBody {
    id: Id,
    plan: Plan,
    /// Its upward speed, while it is in the air.
    flight: Option<f32>,
    /// The platform under it, and where that was on the last tick.
    ride: Option<(GateId, Pose)>,
    /// Where it put the player. If they are elsewhere, something has teleported them.
    left_at: Option<Vec3>,
    last_stood_at: Vec3,
    looks_at: Option<Vec3>,
    blocker: Option<Id>,
}

impl PlayerBody {
    /// Unless it is told otherwise: its metres per second, and the health that its shot takes.
    pub const WALKING_SPEED: f32 = 4.0;
    pub const DAMAGE: f32 = 20.0;

    /// It stays exactly where it is, even in the air, until it is told to move.
    pub fn of(id: Id) -> Self {
        Self {
            id,
            plan: Plan::Stand,
            flight: None,
            ride: None,
            left_at: None,
            last_stood_at: Vec3::ZERO,
            looks_at: None,
            blocker: None,
        }
    }

    pub fn id(&self) -> Id {
        self.id
    }

    /// Whether it is steering, or has not come to the end of its route.
    pub fn is_moving(&self) -> bool {
        !matches!(self.plan, Plan::Stand)
    }

    /// Whose body was in its way on the last tick.
    pub fn blocker(&self) -> Option<Id> {
        self.blocker
    }

    pub fn stop(&mut self) {
        self.plan = Plan::Stand;
    }

    /// Moves at this velocity until it is told otherwise. The upward part counts only in water.
    pub fn steer(&mut self, velocity: Vec3) {
        match &mut self.plan {
            // A ladder is climbed to its end.
            Plan::Follow(Route { resumes: Some(after), .. }) => *after = velocity,
            plan => *plan = Plan::Steer(velocity),
        }
    }

    /// Goes to a point by the way that a player would take, or says why there is none.
    pub fn walk_to(&mut self, world: &World, point: [f32; 3], speed: f32) -> Result<()> {
        let (feet, goal, speed) = self.trip(world, point, speed)?;
        self.plan = Plan::Follow(Route::find(world, feet, goal, speed)?);
        Ok(())
    }

    /// Goes straight at a point, off ledges and through water, until it is there or is stopped.
    pub fn head_for(&mut self, world: &World, point: [f32; 3], speed: f32) -> Result<()> {
        let (feet, goal, speed) = self.trip(world, point, speed)?;
        self.plan = Plan::Follow(Route::straight(feet, goal, speed));
        Ok(())
    }

    fn trip(&self, world: &World, point: [f32; 3], speed: f32) -> Result<(Vec3, Vec3, f32)> {
        let feet = world.someone(self.id)?.position().into();
        Ok((feet, position("the goal", point)?, within("the speed in metres a second", speed, 0.01, 200.0)?))
    }

    /// Does nothing in the air.
    pub fn jump(&mut self, world: &World) {
        let is_swimming = Hull::of(world, self.id).is_ok_and(|hull| hull.is_swimming(hull.feet));
        self.flight = self.flight.or(Some(if is_swimming { WATER_JUMP } else { JUMP }));
    }

    /// Keeps facing a point as it moves. With `None` it faces the way that it goes.
    pub fn look_at(&mut self, point: Option<Vec3>) {
        self.looks_at = point;
    }

    /// Moves on by one tick. Call it before each step.
    pub fn advance(&mut self, world: &mut World) -> Result<()> {
        let Ok(player) = world.someone(self.id) else { return Ok(()) };
        let (start, yaw) = (Vec3::from(player.position()), player.yaw());
        if !player.is_alive() {
            self.stop();
        }
        if self.left_at.is_some_and(|point| point != start) {
            self.flight = None;
            self.ride = None;
        }
        let wanted = self.next_move(world, start)?;
        let end = match wanted {
            Move::Along(point) => {
                self.flight = None;
                self.ride = None;
                point
            }
            Move::Teleport(point) => {
                self.left_at = Some(point);
                return world.teleport(self.id, point.into());
            }
            Move::By(stride) => {
                self.open_door_ahead(world, stride)?;
                self.travel(&Hull::of(world, self.id)?, stride)
            }
        };
        if world.level().bounds().is_some_and(|[least, _]| end.y < least[1] - ABYSS) && end != start {
            self.plan = Plan::Stand;
            self.flight = None;
            return world.teleport(self.id, self.last_stood_at.into());
        }
        self.left_at = Some(end);
        let ahead = match (self.looks_at, wanted) {
            (Some(point), _) => point - end,
            (None, Move::By(stride)) => stride,
            (None, _) => end - start,
        };
        let new_yaw = flat(ahead).try_normalize().map_or(yaw, yaw_of);
        if end == start && (new_yaw - yaw).abs() < 0.01 {
            return Ok(());
        }
        world.move_actor(self.id, end.into(), new_yaw)
    }

    fn next_move(&mut self, world: &mut World, feet: Vec3) -> Result<Move> {
        if let Plan::Steer(velocity) = self.plan
            && let Some(ladder) = Route::up_or_down_ladder(world, feet, velocity)
        {
            self.plan = Plan::Follow(ladder);
        }
        let seconds = 1.0 / world.tick_rate() as f32;
        let route = match &mut self.plan {
            Plan::Stand => return Ok(Move::By(Vec3::ZERO)),
            Plan::Steer(velocity) => return Ok(Move::By(*velocity * seconds)),
            Plan::Follow(route) => route,
        };
        let wanted = route.next(world, self.id, self.blocker)?;
        if route.wants_to_jump() {
            self.flight = self.flight.or(Some(JUMP));
        }
        if route.is_over() {
            self.plan = route.resumes.map_or(Plan::Stand, Plan::Steer);
        }
        Ok(wanted)
    }

    /// Where a stride takes its feet, with platforms, bodies, walls, water and gravity counted.
    fn travel(&mut self, hull: &Hull<'_>, stride: Vec3) -> Vec3 {
        let space = Peek(hull.world).space();
        let mut feet = hull.feet;
        if let Some((gate, before)) = self.ride
            && space.ridden_on(gate).is_some()
            && space.pose_of(gate) != before
        {
            feet = space.pose_of(gate).apply(before.undo(feet));
        }
        self.blocker = None;
        if stride == Vec3::ZERO && self.flight.is_none() && self.ride.is_none() && !hull.is_on_fixture(feet) {
            return feet;
        }
        let (free, blocker) = hull.round_bodies(feet, flat(stride));
        let moved = hull.along_walls(feet, free);
        // A wall may have turned it back into someone.
        let is_clear = hull.round_bodies(feet, moved).0.distance(moved) < 0.01;
        self.blocker = blocker;
        feet += lift(if is_clear { moved } else { Vec2::ZERO }, 0.0);
        if hull.is_swimming(feet) && self.flight.is_none_or(|speed| speed <= 0.0) {
            let is_at_bank = blocker.is_none() && moved.length() < flat(stride).length() * 0.3;
            self.flight = (is_at_bank && stride.y >= 0.0 && hull.is_at_surface(feet)).then_some(WATER_JUMP);
            self.ride = None;
            return hull.swim(feet, stride.y);
        }
        let fall = hull.fall(feet, self.flight);
        self.flight = fall.flight;
        self.ride =
            fall.fixture.and_then(|gate| space.ridden_on(gate)).map(|gate| (gate, space.pose_of(gate)));
        if fall.flight.is_none() {
            self.last_stood_at = fall.feet;
        }
        fall.feet
    }
}
