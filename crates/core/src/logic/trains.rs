//! Lifts, trains and trams, and the corners that they pass.

use denizen_nav::space::{Mechanism, Service};
use glam::Vec3;

use super::Entities;
use super::circuit::{Handle, Memory, Ride};
use super::dispatch::Input;
use super::targets::Targets;
use crate::error::Result;
use crate::fixture::Operation;
use crate::level::{CornerData, Device, Role};

/// A tram passes at most this many corners in a tick, which also ends a ring of them that has no length.
const MOST_PASSED: usize = 16;

impl Entities<'_> {
    pub(super) fn follow_movers(&mut self) {
        let catalog = self.catalog;
        for &entity in &catalog.wiring.movers {
            self.each_copy(entity, |logic, entity| match catalog.wiring.device(entity) {
                _ if !logic.instance(entity).is_present => {}
                Device::Door(door) => logic.follow_door(entity, door),
                Device::Platform { corners, loops, .. } => logic.follow_platform(entity, corners, *loops),
                _ => logic.drive_tram(entity),
            });
        }
    }

    fn corner(&self, entity: u32) -> Option<&CornerData> {
        if let Device::Corner(corner) = self.catalog.wiring.device(entity) { Some(corner) } else { None }
    }

    fn pass(&mut self, corner: u32, by: Option<Handle>) {
        if self.instance(corner).is_present {
            self.output(corner, "OnPass", by);
        }
    }

    pub(super) fn work_corner(&mut self, entity: u32, input: Input<'_>) {
        let is_enabled = &mut self.instance_mut(entity).is_enabled;
        match input.name {
            "EnablePath" | "DisablePath" => *is_enabled = input.name == "EnablePath",
            "TogglePath" | "Use" => *is_enabled = input.switches(*is_enabled),
            "InTeleport" => self.output(entity, "OnTeleport", input.activator),
            _ => self.pass(entity, input.activator),
        }
    }

    pub(super) fn work_platform(&mut self, entity: u32, input: Input<'_>) -> Result<()> {
        let catalog = self.catalog;
        let entity_data = catalog.wiring.entity(entity);
        let (Role::Platform(data), Device::Platform { corners, loops, top_speed }) =
            (&entity_data.role, &entity_data.logic.device)
        else {
            return Ok(());
        };
        let is_backing = matches!(self.memory(entity), Memory::Platform { halts_at: Some(0), .. });
        let (unit, top_speed) = (catalog.level.frame().metres_per_unit(), top_speed.unwrap_or(data.speed));
        let named =
            self.corner_named(input).and_then(|named| corners.iter().position(|&corner| corner == named));
        let is_shut: Vec<bool> = corners.iter().map(|&corner| !self.instance(corner).is_enabled).collect();
        let Some(Mechanism::Platform(platform)) = self.mechanism(entity) else { return Ok(()) };
        let speed = speed_asked(input, top_speed, unit)?;
        if let Some(speed) = speed.filter(|&speed| speed != 0.0) {
            platform.set_speed(speed.abs());
        }
        let goes_back = match input.name {
            "StartBackward" => true,
            "Reverse" => !is_backing,
            "SetSpeed" | "SetSpeedReal" => is_backing,
            _ => speed.is_some_and(|speed| speed < 0.0),
        };
        let is_at_end = platform.resting_at().is_some_and(|stop| {
            (!loops && usize::from(stop) + 1 >= corners.len())
                || is_shut.get(usize::from(platform.next_stop())) == Some(&true)
        });
        let by_height = |&a: &usize, &b: &usize| data.stop(a).y.total_cmp(&data.stop(b).y);
        let mut halt = None;
        match input.name {
            "Stop" | "Disable" => platform.set_running(false),
            _ if speed == Some(0.0) => platform.set_running(false),
            "TeleportToPathTrack" => {
                platform.teleport(named.ok_or_else(|| input.needs("a corner of its own path"))? as u16)
            }
            _ if goes_back => {
                platform.send(platform.stop().saturating_sub(u16::from(!is_backing)));
                halt = Some(0);
            }
            "GoUp" | "GoDown" => {
                let stops = 0..data.stops.len();
                let stop =
                    if input.name == "GoUp" { stops.max_by(by_height) } else { stops.min_by(by_height) };
                platform.send(stop.unwrap_or(0) as u16);
                halt = stop.filter(|_| data.service != Service::OnCall).map(|stop| stop as u16);
            }
            "Toggle" | "Use" if data.service == Service::OnCall => platform.send(platform.next_stop()),
            "Toggle" | "Use" if !input.switches(platform.is_running()) => platform.set_running(false),
            _ if is_backing && platform.is_running() => platform.send(platform.next_stop()),
            _ if is_at_end || platform.is_running() => {}
            _ if data.service != Service::OnCall && platform.resting_at().is_some() => {
                platform.send(platform.next_stop())
            }
            _ => platform.set_running(true),
        }
        if let Memory::Platform { halts_at, .. } = self.memory(entity) {
            *halts_at = halt;
        }
        Ok(())
    }

    fn follow_platform(&mut self, entity: u32, corners: &[u32], loops: bool) {
        let Some(Mechanism::Platform(platform)) = self.mechanism(entity) else { return };
        let now_at = platform.resting_at();
        let Memory::Platform { resting_at, halts_at } = self.memory(entity) else { return };
        let is_new = std::mem::replace(resting_at, now_at) != now_at;
        let is_ordered = halts_at.take_if(|stop| now_at == Some(*stop)).is_some();
        let is_backing = *halts_at == Some(0);
        let Some(stop) = now_at.filter(|_| is_new || is_ordered).map(usize::from) else { return };
        let (me, corner) = (Some(Handle::Entity(entity)), corners.get(stop).copied());
        self.output(entity, "OnArrived", me);
        if let Some(corner) = corner {
            self.pass(corner, me);
        }
        let is_told_to = corner.and_then(|corner| self.corner(corner)).is_some_and(|corner| corner.halts);
        let next = corner.and_then(|corner| self.corner(corner)?.next).filter(|_| !is_backing);
        let is_barred = next.is_some_and(|next| !self.instance(next).is_enabled);
        if is_ordered || is_told_to || is_barred || (!loops && stop + 1 >= corners.len()) {
            self.work_fixture(entity, Operation::Disable);
            if let Memory::Platform { halts_at, .. } = self.memory(entity) {
                *halts_at = None;
            }
        } else if is_backing && let Some(Mechanism::Platform(platform)) = self.mechanism(entity) {
            platform.send(platform.stop().saturating_sub(1));
        }
    }

    /// For one that was saved while it was not yet solid.
    pub(super) fn resume_as_train(&mut self, entity: u32, ride: Ride) {
        let data = self.catalog.wiring.entity(entity);
        let (Role::Platform(train), Device::Platform { corners, loops, .. }) =
            (&data.role, &data.logic.device)
        else {
            return;
        };
        let Some(passed) = corners.iter().position(|&corner| corner == ride.corner) else { return };
        let corner = Vec3::from(self.catalog.wiring.entity(ride.corner).position);
        let offset = train.stop(passed) + (ride.position.unwrap_or(corner) - corner);
        let stop = match passed + usize::from(!ride.is_backward && offset != train.stop(passed)) {
            next if next < corners.len() => next as u16,
            _ if *loops => train.loops_to,
            _ => passed as u16,
        };
        let Some(Mechanism::Platform(platform)) = self.mechanism(entity) else { return };
        platform.resume(offset, stop, ride.speed > 0.0);
        if ride.speed > 0.0 {
            platform.set_speed(ride.speed);
        }
        let (resting_at, halts_at) = (platform.resting_at(), ride.is_backward.then_some(0));
        *self.memory(entity) = Memory::Platform { resting_at, halts_at };
    }

    pub(super) fn work_tram(&mut self, entity: u32, top_speed: f32, input: Input<'_>) -> Result<()> {
        let unit = self.catalog.level.frame().metres_per_unit();
        let named = self.corner_named(input);
        let Memory::Tram(ride) = self.memory(entity) else { return Ok(()) };
        if let Some(speed) = speed_asked(input, top_speed, unit)? {
            ride.speed = speed.abs();
            if input.name.starts_with("SetSpeedDir") {
                ride.is_backward = speed < 0.0;
            }
            return Ok(());
        }
        if input.name == "TeleportToPathTrack" {
            ride.corner = named.ok_or_else(|| input.needs("the name of a corner"))?;
            ride.position = None;
            return Ok(());
        }
        (ride.speed, ride.is_backward) = match input.name {
            "StartForward" | "StartBackward" => (top_speed, input.name == "StartBackward"),
            "Resume" | "Start" => (top_speed, ride.is_backward),
            "Reverse" => (ride.speed, !ride.is_backward),
            "Stop" => (0.0, ride.is_backward),
            _ => (if input.switches(ride.speed > 0.0) { top_speed } else { 0.0 }, ride.is_backward),
        };
        Ok(())
    }

    fn drive_tram(&mut self, entity: u32) {
        let Memory::Tram(mut ride) = *self.memory(entity) else { return };
        let catalog = self.catalog;
        let place = |corner: u32| Vec3::from(catalog.wiring.entity(corner).position);
        let mut at = ride.position.unwrap_or(place(ride.corner));
        let mut seconds = self.npcs.clock.tick_seconds();
        let most_passed = if ride.speed > 0.0 { MOST_PASSED } else { 0 };
        for _ in 0..most_passed {
            let here = self.corner(ride.corner);
            let goal = match ride.is_backward {
                false => here.and_then(|corner| corner.next),
                true if at == place(ride.corner) => here.and_then(|corner| corner.previous),
                true => Some(ride.corner),
            };
            let Some(goal) = goal.filter(|&goal| self.instance(goal).is_enabled) else {
                ride.speed = 0.0;
                break;
            };
            let needed = at.distance(place(goal)) / ride.speed;
            if needed > seconds {
                at = at.move_towards(place(goal), ride.speed * seconds);
                ride.corner = if ride.is_backward { goal } else { ride.corner };
                break;
            }
            at = place(goal);
            seconds -= needed;
            ride.corner = goal;
            ride.speed = self.corner(goal).and_then(|corner| corner.speed).unwrap_or(ride.speed);
            self.pass(goal, Some(Handle::Entity(entity)));
        }
        if let Device::Tram { turning: Some(turning), .. } = catalog.wiring.device(entity)
            && ride.position.is_none_or(|before| before != at && !turning.only_at_start)
        {
            let next = |&corner: &u32| self.corner(corner)?.next;
            let ahead = std::iter::successors(next(&ride.corner), next).map(place);
            ride.degrees = turning.degrees(at, ahead).unwrap_or(ride.degrees);
        }
        ride.position = Some(at);
        *self.memory(entity) = Memory::Tram(ride);
    }

    pub(super) fn corner_named(&self, input: Input<'_>) -> Option<u32> {
        self.catalog
            .wiring
            .directory
            .named(input.parameter.trim())
            .find(|&entity| self.corner(entity).is_some())
    }
}

/// In metres per second, and below zero for backwards, if the input sets one.
fn speed_asked(input: Input<'_>, top_speed: f32, unit: f32) -> Result<Option<f32>> {
    Ok(Some(match input.name {
        "SetSpeed" => top_speed * input.number()?.clamp(0.0, 1.0),
        "SetSpeedDir" | "SetSpeedDirAccel" => top_speed * input.number()?.clamp(-1.0, 1.0),
        "SetSpeedReal" => (input.number()? * unit).max(0.0).min(top_speed),
        _ => return Ok(None),
    }))
}
