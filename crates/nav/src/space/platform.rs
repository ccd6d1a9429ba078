//! A lift's or a train's journey between its stops.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::solid::Pose;
use crate::audit::Modest;
use crate::math::{flat, yaw_of};
use crate::path::Gate;

/// A lift or a train: something that moves and is stood on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlatformData {
    /// Offsets from where it is drawn. It starts at the first.
    pub stops: Vec<[f32; 3]>,
    pub speed: f32,
    /// How long it rests at a stop.
    pub wait: f32,
    pub service: Service,
    /// For a train whose stops differ: one for each. They take the place of `wait`.
    #[serde(default)]
    pub corners: Vec<Corner>,
    /// The stop that follows the last.
    #[serde(default)]
    pub loops_to: u16,
    #[serde(default)]
    pub turning: Option<Turning>,
}

/// How a train turns to face along its track.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turning {
    pub pivot: [f32; 3],
    /// The yaw of its front, as drawn.
    pub front: f32,
    /// It faces the point that is this far along the track.
    pub look_ahead: f32,
    /// It keeps the yaw that it starts with.
    pub only_at_start: bool,
    /// Its track has no end.
    pub loops: bool,
}

impl Turning {
    /// How far it is turned at a place, given the corners that lie ahead. `None` if they give no direction.
    pub fn degrees(&self, at: Vec3, ahead: impl Iterator<Item = Vec3>) -> Option<f32> {
        const MOST_CORNERS: usize = 32;
        let (mut point, mut left) = (at, self.look_ahead);
        for corner in ahead.take(MOST_CORNERS) {
            let distance = point.distance(corner);
            point = point.move_towards(corner, left);
            left -= distance;
            if left <= 0.0 {
                break;
            }
        }
        let direction = flat(point - at);
        (direction.length() > 0.01).then(|| yaw_of(direction) - self.front)
    }

    pub fn is_sound(&self) -> bool {
        self.pivot.is_modest() && [self.front, self.look_ahead].is_modest()
    }
}

/// How a train treats one of its stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Corner {
    /// Seconds, which may be none.
    pub wait: f32,
    /// It leaves at this speed, and keeps to that.
    pub speed: Option<f32>,
    /// It gets here at once.
    pub is_teleport: bool,
}

/// The least seconds in which a body steps on or off.
const BOARDING: f32 = 0.5;

/// What makes a platform move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Service {
    /// It goes to the stop that it is called to, as a lift does.
    OnCall,
    /// It goes round its stops by itself.
    Circuit,
    /// It stands until an input starts it on its circuit.
    Parked,
}

impl PlatformData {
    /// One that treats all its stops alike, and does not turn.
    pub fn new(stops: Vec<[f32; 3]>, speed: f32, wait: f32, service: Service) -> Self {
        Self { stops, speed, wait, service, corners: Vec::new(), loops_to: 0, turning: None }
    }

    /// How far it is turned at an offset, with a stop next ahead of it.
    fn degrees_at(&self, offset: Vec3, stop: usize) -> Option<f32> {
        let turning = self.turning?;
        let again = (usize::from(self.loops_to)..self.stops.len()).filter(|_| turning.loops);
        turning.degrees(offset, (stop..self.stops.len()).chain(again).map(|stop| self.stop(stop)))
    }

    fn pose(&self, offset: Vec3, degrees: f32) -> Pose {
        self.turning.map_or(Pose::moved(offset), |turning| Pose::new(turning.pivot.into(), degrees, offset))
    }

    /// As it rests at a stop, having come from the one before.
    pub(super) fn pose_at(&self, stop: usize) -> Pose {
        let last = if self.turning.is_some_and(|turning| turning.only_at_start) { 0 } else { stop };
        let degrees = (0..=last).rev().find_map(|stop| self.degrees_at(self.stop(stop), stop));
        self.pose(self.stop(stop), degrees.unwrap_or(0.0))
    }

    fn rest_at(&self, stop: usize) -> f32 {
        self.corners.get(stop).map_or(self.wait.max(BOARDING), |corner| corner.wait)
    }

    /// Whether it stays long enough there for anyone to step on or off.
    pub(crate) fn is_station(&self, stop: usize) -> bool {
        self.rest_at(stop) >= BOARDING
    }

    pub fn stop(&self, index: usize) -> Vec3 {
        self.stops.get(index).copied().unwrap_or_default().into()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Platform {
    data: PlatformData,
    offset: Vec3,
    /// The stop that it is at or bound for.
    stop: u16,
    /// Seconds since it arrived; `None` on the way.
    rested: Option<f32>,
    /// Someone is stepping on or off.
    held: bool,
    /// Oldest first.
    calls: Vec<u16>,
    running: bool,
    /// How far it is turned from how it is drawn.
    #[serde(default)]
    degrees: f32,
    /// It is bound for a stop that lies behind it.
    #[serde(default)]
    is_backing: bool,
}

impl Platform {
    /// Whether one that was read back names only stops that it has, and keeps within bounds.
    pub(super) fn is_sound(&self) -> bool {
        self.calls
            .iter()
            .chain([&self.stop, &self.data.loops_to])
            .all(|&stop| usize::from(stop) < self.data.stops.len())
            && self.data.stops.iter().all(|stop| stop.is_modest())
            && self.offset.is_modest()
            && self.degrees.is_modest()
            && self.data.turning.is_none_or(|turning| turning.is_sound())
            && self
                .data
                .corners
                .iter()
                .filter_map(|corner| corner.speed)
                .chain([self.data.speed])
                .all(f32::is_finite)
    }

    pub fn new(data: PlatformData) -> Self {
        let running = data.service != Service::Parked;
        // A train does not wait where it starts.
        let rested = Some(data.corners.first().map_or(0.0, |corner| corner.wait));
        let (offset, degrees) = (data.stop(0), data.degrees_at(data.stop(0), 0).unwrap_or(0.0));
        Self {
            offset,
            data,
            stop: 0,
            rested,
            held: false,
            calls: Vec::new(),
            running,
            degrees,
            is_backing: false,
        }
    }

    pub fn pose(&self) -> Pose {
        self.data.pose(self.offset, self.degrees)
    }

    /// The point that it turns about, and how far it has turned.
    pub fn turn(&self) -> (Vec3, f32) {
        (self.data.turning.map_or(Vec3::ZERO, |turning| turning.pivot.into()), self.degrees)
    }

    pub(super) fn is_lift(&self) -> bool {
        self.data.service == Service::OnCall
    }

    /// One that was saved without its way of turning takes the level's.
    pub(super) fn turn_as(&mut self, fresh: &Self) {
        if self.data.turning.is_none() {
            self.data.turning = fresh.data.turning;
            self.degrees = fresh.degrees;
            self.face_ahead();
        }
    }

    /// Puts it at an offset, on its way to a stop.
    pub fn resume(&mut self, offset: Vec3, stop: u16, running: bool) {
        if usize::from(stop) < self.data.stops.len() {
            self.offset = offset;
            self.stop = stop;
            self.rested = (offset == self.data.stop(stop.into())).then_some(0.0);
            self.running = running;
            self.face_ahead();
        }
    }

    fn face_ahead(&mut self) {
        if self.data.turning.is_some_and(|turning| !turning.only_at_start) {
            let ahead = usize::from(self.stop) + usize::from(self.is_backing);
            self.degrees = self.data.degrees_at(self.offset, ahead).unwrap_or(self.degrees);
        }
    }

    pub fn offset(&self) -> Vec3 {
        self.offset
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    /// A platform that is not running stays where it is, and no path uses it.
    pub fn set_running(&mut self, running: bool) {
        self.running = running;
    }

    pub fn resting_at(&self) -> Option<u16> {
        self.rested.map(|_| self.stop)
    }

    /// Late-comers wait for the next trip, or a queue would hold it for ever.
    pub(crate) fn takes_riders_at(&self, stop: u16) -> bool {
        let idle = self.data.service == Service::OnCall && self.calls.is_empty();
        self.stop == stop && self.rested.is_some_and(|rested| idle || rested < self.rest())
    }

    /// The stop that it is at or bound for.
    pub fn stop(&self) -> u16 {
        self.stop
    }

    /// Starts it, and sends it to a stop: a lift when it has served its calls, and any other at once.
    pub fn send(&mut self, stop: u16) {
        self.running = true;
        if self.data.service == Service::OnCall {
            self.call(stop);
        } else if usize::from(stop) < self.data.stops.len() {
            self.leave_for(stop);
        }
    }

    fn leave_for(&mut self, stop: u16) {
        let left = self.resting_at().and_then(|stop| self.data.corners.get(usize::from(stop)));
        if let Some(speed) = left.and_then(|corner| corner.speed) {
            self.data.speed = speed;
        }
        let loops = self.data.turning.is_some_and(|turning| turning.loops) && stop == self.next_stop();
        self.is_backing = !loops && (stop < self.stop || (stop == self.stop && self.is_backing));
        self.stop = stop;
        self.rested = None;
    }

    /// Puts it at a stop at once.
    pub fn teleport(&mut self, stop: u16) {
        if usize::from(stop) < self.data.stops.len() {
            self.stop = stop;
            self.offset = self.data.stop(stop.into());
            self.rested = Some(0.0);
            self.face_ahead();
        }
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.data.speed = speed;
    }

    pub fn next_stop(&self) -> u16 {
        if usize::from(self.stop) + 1 < self.data.stops.len() { self.stop + 1 } else { self.data.loops_to }
    }

    pub fn call(&mut self, stop: u16) {
        let needed = self.data.service == Service::OnCall && self.resting_at() != Some(stop);
        if needed && usize::from(stop) < self.data.stops.len() && !self.calls.contains(&stop) {
            self.calls.push(stop);
        }
    }

    pub(crate) fn hold(&mut self) {
        self.held = true;
    }

    fn rest(&self) -> f32 {
        self.data.rest_at(self.stop.into())
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        let held = std::mem::take(&mut self.held);
        match self.rested {
            _ if !self.running => {}
            Some(rested) => {
                self.rested = Some(rested + seconds);
                let next = if self.data.service == Service::OnCall {
                    self.calls.first().copied()
                } else {
                    Some(self.next_stop())
                };
                if let Some(next) = next.filter(|_| rested >= self.rest() && !held) {
                    self.leave_for(next);
                    // A train that does not wait loses no time at a corner.
                    if !self.data.corners.is_empty() {
                        self.travel(seconds);
                    }
                }
            }
            None => self.travel(seconds),
        }
    }

    fn travel(&mut self, seconds: f32) {
        let (target, corner) =
            (self.data.stop(self.stop.into()), self.data.corners.get(usize::from(self.stop)));
        self.offset = match corner {
            Some(corner) if corner.is_teleport => target,
            _ => self.offset.move_towards(target, self.data.speed.max(0.01) * seconds),
        };
        self.face_ahead();
        if self.offset == target {
            self.rested = Some(0.0);
            self.calls.retain(|&stop| stop != self.stop);
        }
    }

    pub(super) fn gate(&self) -> Gate {
        if self.running { Gate::Open } else { Gate::Barred }
    }
}
