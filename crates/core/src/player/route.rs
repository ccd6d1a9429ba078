//! A player's way to a point, and each tick's move along it.

use denizen_nav::collision::Probe;
use denizen_nav::crowd::GRAVITY;
use denizen_nav::math::{flat, lift};
use denizen_nav::mesh::{GateId, Link as MeshLink, LinkKind};
use glam::Vec3;

use super::motion::Hull;
use crate::error::Result;
use crate::fixture::Operation;
use crate::movement::{PathOptions, PathStatus};
use crate::peek::Peek;
use crate::value::{Id, invalid};
use crate::world::World;

/// Metres per second up and down a ladder.
const CLIMB_SPEED: f32 = 2.5;

/// Seconds without getting nearer after which it jumps, gives up, and gives up on a platform.
const JUMP_AFTER: f32 = 0.6;
const PATIENCE: f32 = 6.0;
const PLATFORM_PATIENCE: f32 = 60.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    /// As far as walls and bodies allow.
    By(Vec3),
    /// To the next point of a link, which the bake has found to be clear.
    Along(Vec3),
    Teleport(Vec3),
}

#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Vec3,
    to: Vec3,
    link: Option<LinkKind>,
}

#[derive(Clone, Debug)]
pub(super) struct Route {
    /// Last first.
    legs: Vec<Leg>,
    speed: f32,
    /// Spent on the present leg.
    seconds: f32,
    /// The nearest that it has come to that leg's end, and the seconds since.
    nearest: f32,
    stalled: f32,
    is_blocked_by_body: bool,
    /// The side on which it is going round a body: 1 for the left, and 0 if it is not.
    side: f32,
    /// The velocity that it was steering at when it met a ladder.
    pub resumes: Option<Vec3>,
}

impl Route {
    fn new(legs: Vec<Leg>, speed: f32) -> Self {
        let (seconds, stalled, nearest) = (0.0, 0.0, f32::INFINITY);
        Self { legs, speed, seconds, nearest, stalled, is_blocked_by_body: false, side: 0.0, resumes: None }
    }

    pub fn straight(from: Vec3, to: Vec3, speed: f32) -> Self {
        Self::new(vec![Leg { from, to, link: None }], speed)
    }

    /// Water, platforms and the tops of crates have no navmesh, so a way to or from one has a straight end.
    pub fn find(world: &World, feet: Vec3, goal: Vec3, speed: f32) -> Result<Self> {
        let peek = Peek(world);
        let (space, navigator) = (peek.space(), peek.player_navigator()?);
        let is_wet = |point: Vec3| space.site().is_in_water(point + Vec3::Y * 0.5);
        if is_wet(feet) && is_wet(goal) && space.is_clear(feet + Vec3::Y, goal + Vec3::Y, Probe::Body) {
            return Ok(Self::straight(feet, goal, speed));
        }
        let reach = Vec3::Y * 0.5;
        let is_meshless =
            is_wet(goal) || space.fixture_between(goal + reach, goal - reach, Probe::Body).is_some();
        let start = match navigator.place(feet) {
            Some(_) => feet.into(),
            None => navigator.nearest_point(feet.into())?.unwrap_or(feet.into()),
        };
        let path = navigator.with(&PathOptions::new().partial(is_meshless))?.path(start, goal.into())?;
        if path.status == PathStatus::None {
            return Err(invalid(format!(
                "the player cannot walk there: {}",
                path.reason.unwrap_or_default()
            )));
        }
        let mut legs = Vec::new();
        let (mut from, mut is_link) = (feet, false);
        for point in &path.points {
            let to = Vec3::from(point.position);
            let joins = |link: &&MeshLink| link.from.distance(from) + link.to.distance(to) < 0.01;
            let link = if is_link { peek.mesh(None).links().iter().find(joins) } else { None };
            legs.push(Leg { from, to, link: link.map(|link| link.kind) });
            from = to;
            is_link = point.link.is_some();
        }
        if is_meshless {
            legs.push(Leg { from, to: goal, link: None });
        }
        legs.reverse();
        Ok(Self::new(legs, speed))
    }

    /// The ladder that one who steers this way is walking into, if any.
    pub fn up_or_down_ladder(world: &World, feet: Vec3, velocity: Vec3) -> Option<Self> {
        let is_met = |link: &&MeshLink| {
            let across = flat(link.to - link.from).normalize_or_zero();
            link.kind.is_ladder()
                && link.from.distance(feet) < 0.6
                && across.dot(flat(velocity).normalize_or_zero()) > 0.5
        };
        let ladder = Peek(world).mesh(None).links().iter().find(is_met)?;
        let leg = Leg { from: feet, to: ladder.to, link: Some(ladder.kind) };
        Some(Self { resumes: Some(velocity), ..Self::new(vec![leg], velocity.length()) })
    }

    pub fn is_over(&self) -> bool {
        self.legs.is_empty()
    }

    /// At a kerb or a crate, which is worth a try.
    pub fn wants_to_jump(&self) -> bool {
        self.stalled > JUMP_AFTER
            && !self.is_blocked_by_body
            && self.legs.last().is_some_and(|leg| leg.link.is_none() && leg.to.y > leg.from.y + 0.1)
    }

    fn end_leg(&mut self) {
        self.legs.pop();
        self.seconds = 0.0;
        self.stalled = 0.0;
        self.nearest = f32::INFINITY;
    }

    pub fn next(&mut self, world: &mut World, id: Id, blocker: Option<Id>) -> Result<Move> {
        let Some(&leg) = self.legs.last() else { return Ok(Move::By(Vec3::ZERO)) };
        let tick = 1.0 / world.tick_rate() as f32;
        self.seconds += tick;
        let point = match leg.link {
            None => return Ok(Move::By(self.walk(&Hull::of(world, id)?, blocker, tick))),
            Some(LinkKind::Lift { platform, board, alight }) => {
                return self.ride(world, id, leg, GateId(platform), [board, alight]).map(Move::By);
            }
            Some(LinkKind::Teleport) => {
                self.end_leg();
                return Ok(Move::Teleport(leg.to));
            }
            Some(kind) => leg.position(kind, self.speed, self.seconds),
        };
        if point.is_none() {
            self.end_leg();
        }
        Ok(Move::Along(point.unwrap_or(leg.to)))
    }

    fn walk(&mut self, hull: &Hull<'_>, blocker: Option<Id>, tick: f32) -> Vec3 {
        let is_swimming = hull.is_swimming(hull.feet);
        let (mut at, mut left) = (hull.feet, self.speed * tick);
        while let Some(leg) = self.legs.last().filter(|leg| leg.link.is_none() && left > 0.0) {
            // A swimmer keeps off the bed until its last leg.
            let dives = is_swimming && (self.legs.len() == 1 || leg.to.y > at.y);
            let offset = if dives { leg.to - at } else { (leg.to - at).with_y(0.0) };
            let distance = offset.length();
            let is_taken = blocker.is_some() && distance < hull.radius() * 3.0 && self.legs.len() > 1;
            if distance <= left + 1e-4 {
                at += offset;
                left -= distance;
                self.end_leg();
            } else if is_taken || (flat(offset).length() < 0.05 && self.stalled > JUMP_AFTER) {
                self.end_leg();
            } else {
                at += offset * (left / distance);
                self.watch_headway(distance, tick);
                break;
            }
        }
        self.is_blocked_by_body = blocker.is_some();
        let stride = at - hull.feet;
        match blocker.and_then(|id| hull.world.someone(id).ok()) {
            Some(other) => self.sidestep(hull, other.position().into(), stride),
            None => {
                self.side = if self.stalled > 0.0 { self.side } else { 0.0 };
                stride
            }
        }
    }

    fn watch_headway(&mut self, distance: f32, tick: f32) {
        if distance < self.nearest - 0.005 {
            self.nearest = distance;
            self.stalled = 0.0;
            return;
        }
        self.stalled += tick;
        if self.stalled > PATIENCE {
            self.legs.clear();
        }
    }

    /// Round a body, on the side that it was leaning to when they met. If that has no room it tries the other, once.
    fn sidestep(&mut self, hull: &Hull<'_>, other: Vec3, stride: Vec3) -> Vec3 {
        let (towards, width) = (flat(other - hull.feet).normalize_or_zero(), hull.radius() * 2.0);
        let has_room = |side: f32| {
            let way = towards.perp() * side;
            hull.along_walls(hull.feet, way * width).dot(way) > width * 0.3
        };
        if self.side == 0.0 {
            let leaning = 1.0_f32.copysign(towards.perp_dot(flat(stride)));
            self.side = if has_room(leaning) { leaning } else { -leaning };
        }
        if flat(stride).dot(towards) <= 0.0 || !has_room(self.side) {
            return stride;
        }
        lift((towards.perp() * self.side + towards * 0.3).normalize() * flat(stride).length(), stride.y)
    }

    /// Calls the platform, gets on, sends it off, and leaves the rest of the leg to be walked.
    fn ride(&mut self, world: &mut World, id: Id, leg: Leg, gate: GateId, stops: [u16; 2]) -> Result<Vec3> {
        let (feet, peek) = (Vec3::from(world.someone(id)?.position()), Peek(world));
        let space = peek.space();
        let resting = space.platform(gate).and_then(|platform| platform.resting_at());
        let deck = space.deck(gate).unwrap_or(leg.from);
        let to_middle = (deck - feet).with_y(0.0);
        let is_aboard = to_middle.length() < 0.1 && (deck.y - feet.y).abs() < 1.0;
        if self.seconds > PLATFORM_PATIENCE {
            self.legs.clear();
        } else if is_aboard && resting == Some(stops[1]) {
            self.end_leg();
            self.legs.push(Leg { from: feet, to: leg.to, link: None });
        } else if !is_aboard && resting == Some(stops[0]) {
            return Ok(to_middle.clamp_length_max(self.speed / world.tick_rate() as f32));
        } else if resting.is_some() {
            let fixture = peek.gates().find(|&(_, known)| known == gate);
            if let Some((fixture, _)) = fixture {
                world.operate(fixture, Operation::Toggle)?;
            }
        }
        Ok(Vec3::ZERO)
    }
}

impl Leg {
    /// Where a body is, this long after it set off across a link. `None` once it is over.
    fn position(&self, kind: LinkKind, speed: f32, seconds: f32) -> Option<Vec3> {
        let Self { from, to, .. } = *self;
        if matches!(kind, LinkKind::Jump | LinkKind::Leap) {
            let done = seconds * speed.max(5.0) / from.distance(to);
            let arc = MeshLink::jump_height(from.distance(to)) * 4.0 * done * (1.0 - done);
            return (done < 1.0).then(|| from.lerp(to, done) + Vec3::Y * arc);
        }
        let time_for = |from: Vec3, to: Vec3| match (to.y - from.y).abs() {
            0.0 => from.distance(to) / speed,
            height if kind.is_ladder() => height / CLIMB_SPEED,
            height => (2.0 * height / GRAVITY).sqrt(),
        };
        let mut left = seconds;
        for ends in MeshLink::course(kind, from, to).windows(2) {
            let time = time_for(ends[0], ends[1]);
            if left < time {
                return Some(ends[0].lerp(ends[1], left / time));
            }
            left -= time;
        }
        None
    }
}
