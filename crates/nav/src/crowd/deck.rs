//! A platform as somewhere to go and to stand. Its deck has no mesh, so a walker crosses that in straight lines.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::agent::{Agent, Crossing, Failure, Footing, Notice, Obstruction, Status};
use super::neighbours::Presence;
use super::tick::Tick;
use crate::collision::Probe;
use crate::math::{flat, lift};
use crate::mesh::{GateId, LinkKind, NavMesh, Place};
use crate::path::{Corridor, Found};
use crate::space::{Platform, Space};

/// Seconds for which one who wants to get off waits for its stop.
const PATIENCE: f32 = 60.0;
/// How many landings a path is sought to.
const MOST_TRIED: usize = 6;
/// In choosing where to get off, a metre up or down counts for this many along.
const STOREY_COST: f32 = 6.0;

/// The floor beside a platform at each of its stops.
fn landings(mesh: &NavMesh, gate: GateId) -> SmallVec<[(u16, Vec3); 8]> {
    let mut found = SmallVec::new();
    for link in mesh.links() {
        if let LinkKind::Lift { platform, board, .. } = link.kind
            && platform == gate.0
            && !found.contains(&(board, link.from))
        {
            found.push((board, link.from));
        }
    }
    found
}

impl Agent {
    /// For a goal on a platform: a path to a landing, at the stop that the platform is at if that can be had.
    pub(super) fn way_aboard(
        &self,
        space: &Space,
        start: Place,
        corridor: &mut Corridor,
        work: &mut usize,
    ) -> Option<(Found, (GateId, u16))> {
        let (gate, _) = space.deck_under(self.goal.point)?;
        let (platform, filter) = (space.platform(gate)?, space.filter(self.body.mesh.into(), &self.limits));
        let mut landings = landings(filter.mesh, gate);
        landings.retain(|landing| platform.is_running() || platform.resting_at() == Some(landing.0));
        landings.sort_by_key(|&(stop, point)| {
            (
                stop != platform.stop(),
                (self.position.distance(point) + point.distance(self.goal.point)).to_bits(),
            )
        });
        landings.into_iter().take(MOST_TRIED).find_map(|(stop, point)| {
            let found =
                corridor.find(&filter, start, point, work).ok().filter(|found| found.partial.is_none())?;
            Some((found, (gate, stop)))
        })
    }

    /// At the landing. It steps on, or calls the platform and waits.
    pub(super) fn board(&mut self, tick: &mut Tick<'_>, gate: GateId, stop: u16) {
        self.velocity = Vec3::ZERO;
        match tick.space.platform(gate).filter(|platform| platform.resting_at() == Some(stop)) {
            Some(_) => {
                self.footing =
                    Footing::Riding { platform: gate, spot: tick.space.pose_of(gate).undo(self.position) };
                (self.boards, self.stalled) = (None, 0.0);
                tick.tell(Notice::HoldsPlatform(gate));
            }
            None => _ = self.await_platform(tick, gate, stop),
        }
    }

    pub(super) fn be_carried(&mut self, tick: &mut Tick<'_>, gate: GateId, spot: Vec3) {
        let (platform, pose) = (tick.space.platform(gate), tick.space.pose_of(gate));
        let before = self.position;
        let carried = if self.body.host_driven { before } else { pose.apply(spot) };
        let is_over_deck = |point: Vec3| tick.space.deck_under(point).is_some_and(|deck| deck.0 == gate);
        // It was stopped on its way aboard and the platform has gone without it, or what it stood on is no more.
        if platform.and_then(Platform::resting_at).is_none() && !is_over_deck(carried) {
            self.find_footing(tick.space);
            return tick.tell(Notice::WantsPath);
        }
        self.position = carried;
        let mut stride = Vec3::ZERO;
        if self.is_travelling() && is_over_deck(self.goal.point) {
            stride = self.stride_on_deck(tick, gate);
        } else if self.is_travelling() {
            match platform {
                Some(platform) => self.get_off(tick, gate, platform),
                None => self.step_off_wall(tick, carried == before),
            }
        }
        self.velocity = (carried + stride - before) / tick.seconds;
        if !self.body.host_driven {
            self.position += stride;
        }
        if let Footing::Riding { spot, .. } = &mut self.footing {
            *spot = pose.undo(self.position);
        }
    }

    fn stride_on_deck(&mut self, tick: &mut Tick<'_>, gate: GateId) -> Vec3 {
        let (heading, distance) = flat(self.goal.point - self.position).normalize_and_length();
        let room = distance - self.goal.within;
        (self.status, self.heading, self.end, self.partial) =
            (Status::Moving, heading, self.goal.point, None);
        let deck_at = |point: Vec3| tick.space.deck_under(point).filter(|deck| deck.0 == gate);
        let is_aboard = deck_at(self.position).is_some();
        if room <= 0.02 || (self.stalled > 1.0 && is_aboard) {
            self.arrive(tick);
            return Vec3::ZERO;
        }
        let stride = self.round_bodies(tick, heading * room.min(self.goal.speed * tick.seconds));
        let (next, waist) = (self.position + lift(stride, 0.0), self.centre());
        let is_open =
            tick.space.is_clear(waist, waist + lift(stride + heading * self.body.radius, 0.0), Probe::Body);
        let deck = deck_at(next);
        if !is_aboard {
            tick.tell(Notice::HoldsPlatform(gate));
        }
        self.watch_headway(tick, || (Obstruction::Crowd, false));
        match deck {
            Some((_, height)) if is_open => next.with_y(height) - self.position,
            None if is_open && !is_aboard => next - self.position,
            _ => Vec3::ZERO,
        }
    }

    /// What is left of a stride that slides round the bodies in its way.
    fn round_bodies(&self, tick: &Tick<'_>, stride: Vec2) -> Vec2 {
        let me = Presence::of(self, tick.slot);
        tick.neighbours.within(&me, stride.length()).iter().fold(stride, |stride, other| {
            let towards = (other.position - me.position).normalize_or_zero();
            let aside = towards.perp() * stride.length().copysign(towards.perp_dot(stride));
            if stride.dot(towards) > 0.0 { aside } else { stride }
        })
    }

    /// A wall that its parent carries has no landings.
    fn step_off_wall(&mut self, tick: &mut Tick<'_>, is_still: bool) {
        self.stalled += tick.seconds;
        let has_left = is_still && self.step_off(tick, self.limits.max_drop.max(0.5));
        if !has_left && (is_still || self.stalled > PATIENCE) {
            self.end_journey(tick, Status::Failed(Failure::Stuck(Obstruction::Platform)));
        }
    }

    /// By the landing that suits its goal best, once the platform is there.
    fn get_off(&mut self, tick: &mut Tick<'_>, gate: GateId, platform: &Platform) {
        let cost = |&(_, point): &(u16, Vec3)| {
            let onward = self.goal.point - point;
            (flat(point - self.position).length() + flat(onward).length() + onward.y.abs() * STOREY_COST)
                .to_bits()
        };
        let landings = landings(&tick.space.meshes()[usize::from(self.body.mesh)], gate).into_iter();
        let best = landings
            .filter(|landing| platform.is_running() || platform.resting_at() == Some(landing.0))
            .min_by_key(cost);
        let is_still = platform.resting_at().is_some() || !platform.is_running();
        match best {
            Some((stop, point)) if platform.resting_at() == Some(stop) => {
                (self.footing, self.stalled) =
                    (Footing::Crossing(Crossing::new(None, self.position, point)), 0.0);
                return self.lose_path();
            }
            Some((stop, _)) => tick.tell(Notice::CallsPlatform { platform: gate, stop }),
            None if is_still && self.step_off(tick, 0.5) => return,
            None if is_still => {
                tick.tell(Notice::CallsPlatform { platform: gate, stop: platform.next_stop() })
            }
            None => {}
        }
        self.stalled += tick.seconds;
        if self.stalled > PATIENCE || !platform.is_running() {
            self.end_journey(tick, Status::Failed(Failure::Stuck(Obstruction::Platform)));
        }
    }
}
