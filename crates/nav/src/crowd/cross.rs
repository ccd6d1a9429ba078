//! Crossing links: jumps, climbs, drops, ladders, teleporters and lifts.

use glam::{Vec2, Vec3};

use super::agent::{Agent, Crossing, Failure, Footing, Notice, Obstruction, Stage, Status};
use super::fall::GRAVITY;
use super::tick::Tick;
use crate::collision::Probe;
use crate::math::{flat, lift};
use crate::mesh::{GateId, Link, LinkKind};

/// Metres per second up a ledge, and up or down a ladder.
const CLIMB_SPEED: f32 = 2.0;
/// No jump is slower than this over the ground.
const JUMP_SPEED: f32 = 4.0;
/// Seconds that a body waits for a platform, or on one, before it gives up.
const PLATFORM_PATIENCE: f32 = 120.0;
const MOST_FAILED_LINKS: u8 = 3;

impl Crossing {
    pub(super) fn new(kind: Option<LinkKind>, from: Vec3, to: Vec3) -> Self {
        Self { kind, from, to, seconds: 0.0, speed: 0.0, stage: Stage::Leaving }
    }

    /// Where a body is after `seconds`, or `None` once it is across.
    fn position(&self, speed: f32) -> Option<Vec3> {
        let (from, to, seconds) = (self.from, self.to, self.seconds);
        let (span, rise) = (flat(from).distance(flat(to)), to.y - from.y);
        match self.kind {
            Some(LinkKind::Teleport) => None,
            Some(LinkKind::Jump | LinkKind::Leap) => {
                let done = seconds * speed.max(JUMP_SPEED) / from.distance(to);
                let arc = Link::jump_height(from.distance(to)) + rise.abs() * 0.35;
                (done < 1.0).then(|| from.lerp(to, done) + Vec3::Y * arc * 4.0 * done * (1.0 - done))
            }
            Some(kind @ LinkKind::Vault(_)) => {
                let top = from.with_y(Link::summit(kind, from, to));
                let over = Self {
                    seconds: seconds - (top.y - from.y) / CLIMB_SPEED,
                    ..Self::new(Some(LinkKind::Drop), top, to)
                };
                if over.seconds < 0.0 {
                    Some(from + Vec3::Y * seconds * CLIMB_SPEED)
                } else {
                    over.position(speed)
                }
            }
            Some(kind @ LinkKind::LadderAt(_)) => {
                let mut left = seconds;
                for (leg, speed) in Link::course(kind, from, to).windows(2).zip([speed, CLIMB_SPEED, speed]) {
                    if left * speed < leg[0].distance(leg[1]) {
                        return Some(leg[0].move_towards(leg[1], left * speed));
                    }
                    left -= leg[0].distance(leg[1]) / speed;
                }
                None
            }
            Some(LinkKind::Climb | LinkKind::Ladder) if rise > 0.0 => {
                let walked = (seconds - rise / CLIMB_SPEED).max(0.0) * speed;
                let height = from.y + (seconds * CLIMB_SPEED).min(rise);
                (walked < span || height < to.y)
                    .then(|| lift(flat(from).move_towards(flat(to), walked), height))
            }
            Some(LinkKind::Drop | LinkKind::Ladder) => {
                let falling = (seconds - span / speed).max(0.0);
                let depth = if self.kind == Some(LinkKind::Drop) {
                    GRAVITY * falling * falling * 0.5
                } else {
                    CLIMB_SPEED * falling
                };
                (falling == 0.0 || depth < -rise)
                    .then(|| lift(flat(from).move_towards(flat(to), seconds * speed), from.y - depth))
            }
            _ => (seconds * speed < from.distance(to)).then(|| from.move_towards(to, seconds * speed)),
        }
    }
}

impl Agent {
    /// At the start of the corridor's next link. Returns whether it must wait there.
    pub(super) fn meet_link(&mut self, tick: &mut Tick<'_>) -> bool {
        let mesh = &tick.space.meshes()[usize::from(self.body.mesh)];
        let next =
            self.corridor.portals.iter().enumerate().rev().find_map(|(index, &portal)| {
                Some((index, mesh.portal(portal).link()?, mesh.portal(portal).to))
            });
        let Some((index, link, far_side)) = next else { return false };
        let link = &mesh.links()[link as usize];
        let filter = tick.space.filter(self.body.mesh.into(), &self.limits);
        if let Some(gate) = filter.shut_gate(far_side) {
            tick.tell(Notice::AtDoor(gate));
            return true;
        }
        let mut crossing = Crossing::new(Some(link.kind), self.position, link.to);
        match link.kind {
            LinkKind::Lift { platform, board, .. } => match self.spot_on(tick, GateId(platform), board) {
                Some(spot) => crossing.stage = Stage::Boarding { spot },
                None => return self.await_platform(tick, GateId(platform), board),
            },
            LinkKind::Teleport => {}
            _ if self.is_link_blocked(tick, link) => {
                self.end_journey(tick, Status::Failed(Failure::Stuck(Obstruction::Link)));
                return false;
            }
            _ => {}
        }
        self.corridor.portals.truncate(index);
        (self.poly, self.footing, self.stalled) = (far_side, Footing::Crossing(crossing), 0.0);
        tick.tell(Notice::BeganLink { kind: link.kind, from: self.position, to: link.to });
        false
    }

    fn is_link_blocked(&self, tick: &Tick<'_>, link: &Link) -> bool {
        let route =
            Link::course(link.kind, link.from, link.to).map(|point| point + Vec3::Y * self.body.height * 0.5);
        route.windows(2).any(|leg| tick.space.fixture_between(leg[0], leg[1], Probe::Body).is_some())
    }

    /// Where to stand on a platform that is ready. Riders spread out over the deck.
    fn spot_on(&self, tick: &Tick<'_>, gate: GateId, stop: u16) -> Option<Vec3> {
        tick.space.platform(gate).filter(|platform| platform.takes_riders_at(stop))?;
        let bounds = tick.space.bounds_of(gate);
        let room = (flat(bounds.max - bounds.min) * 0.5 - self.body.radius * 1.2).max(Vec2::ZERO);
        let corner = Vec2::new((tick.slot % 3) as f32 - 1.0, (tick.slot / 3 % 3) as f32 - 1.0);
        let spot = tick.space.deck(gate)? + lift(corner * room.min(Vec2::splat(self.body.radius * 2.0)), 0.0);
        Some(tick.space.pose_of(gate).undo(spot))
    }

    pub(super) fn await_platform(&mut self, tick: &mut Tick<'_>, platform: GateId, stop: u16) -> bool {
        tick.tell(Notice::CallsPlatform { platform, stop });
        self.stalled += tick.seconds;
        if self.stalled > PLATFORM_PATIENCE {
            self.end_journey(tick, Status::Failed(Failure::Stuck(Obstruction::Platform)));
        }
        self.is_travelling()
    }

    pub(super) fn cross(&mut self, tick: &mut Tick<'_>, mut crossing: Crossing) {
        if crossing.speed < 1.0 {
            crossing.speed = self.goal.speed.max(1.0);
        }
        let speed = crossing.speed;
        crossing.seconds += tick.seconds;
        let next = match crossing.kind {
            Some(LinkKind::Lift { platform, alight, .. }) => {
                self.ride(tick, &mut crossing, GateId(platform), alight, speed)
            }
            _ => crossing.position(speed),
        };
        if !matches!(self.footing, Footing::Crossing(_)) {
            return;
        }
        self.footing = Footing::Crossing(crossing);
        if self.body.host_driven {
            return self.lead_across(tick, &crossing, next);
        }
        let Some(next) = next else {
            (self.position, self.velocity) = (crossing.to, self.velocity.with_y(0.0));
            if crossing.kind == Some(LinkKind::Teleport) {
                self.previous = self.position;
            }
            return self.leave_link(tick, &crossing, true);
        };
        (self.velocity, self.position) = ((next - self.position) / tick.seconds, next);
    }

    fn ride(
        &mut self,
        tick: &mut Tick<'_>,
        crossing: &mut Crossing,
        gate: GateId,
        alight: u16,
        speed: f32,
    ) -> Option<Vec3> {
        let Some(platform) = tick.space.platform(gate) else {
            self.find_footing(tick.space);
            self.abandon_link(tick, crossing);
            return None;
        };
        let pose = tick.space.pose_of(gate);
        match crossing.stage {
            Stage::Boarding { spot } => {
                tick.tell(Notice::HoldsPlatform(gate));
                let next = self.position.move_towards(pose.apply(spot), speed * tick.seconds);
                if next == pose.apply(spot) || crossing.seconds > 10.0 {
                    crossing.stage = Stage::Aboard { spot };
                }
                Some(next)
            }
            Stage::Aboard { spot } => {
                tick.tell(Notice::CallsPlatform { platform: gate, stop: alight });
                if platform.resting_at() == Some(alight) {
                    tick.tell(Notice::HoldsPlatform(gate));
                    *crossing = Crossing::new(crossing.kind, pose.apply(spot), crossing.to);
                } else if !platform.is_running() || crossing.seconds > PLATFORM_PATIENCE {
                    self.footing = Footing::Riding { platform: gate, spot };
                    self.abandon_link(tick, crossing);
                }
                Some(pose.apply(spot))
            }
            Stage::Leaving => {
                tick.tell(Notice::HoldsPlatform(gate));
                crossing.position(speed)
            }
        }
    }

    /// The host moves the body, so the crossing ends when the body really is at the far end, or is late.
    fn lead_across(&mut self, tick: &mut Tick<'_>, crossing: &Crossing, next: Option<Vec3>) {
        const GRACE: f32 = 3.0;
        let speed = self.goal.speed.max(1.0);
        let lead = next.unwrap_or(crossing.to) - self.position;
        self.velocity = (lead / tick.seconds).clamp_length_max(speed.max(JUMP_SPEED));
        self.stalled += if next.is_none() { tick.seconds } else { 0.0 };
        let arrived = self.position.distance(crossing.to) <= self.body.radius;
        if arrived || self.stalled > GRACE {
            self.leave_link(tick, crossing, arrived);
        }
    }

    fn leave_link(&mut self, tick: &mut Tick<'_>, crossing: &Crossing, crossed: bool) {
        let expected = self.poly;
        (self.anchor, self.stalled) = (self.position, 0.0);
        self.find_footing(tick.space);
        if !crossed {
            return self.abandon_link(tick, crossing);
        }
        if let Some(kind) = crossing.kind {
            tick.tell(Notice::EndedLink { kind, crossed });
        }
        if self.footing != Footing::Ground || !self.keep_corridor(tick.space, expected) {
            self.lose_path();
        }
        if self.status == Status::Planning {
            tick.tell(Notice::WantsPath);
        }
    }

    fn abandon_link(&mut self, tick: &mut Tick<'_>, crossing: &Crossing) {
        if let Some(kind) = crossing.kind {
            tick.tell(Notice::EndedLink { kind, crossed: false });
        }
        self.lose_path();
        self.failed_links = self.failed_links.saturating_add(1);
        if self.is_travelling() && self.failed_links >= MOST_FAILED_LINKS {
            self.end_journey(tick, Status::Failed(Failure::Stuck(Obstruction::Link)));
        }
        tick.tell(Notice::WantsPath);
    }
}
