//! The task that carries out an order to move or to wait.

use denizen_nav::collision::Probe;
use denizen_nav::math::{flat, heading, lift};
use glam::Vec3;

use crate::brain::{Me, Progress, Someone, StopReason, Task};
use crate::conditions::{Bits, DAMAGED, HEAR_COMBAT};
use crate::error::Result;
use crate::movement::{Errand, Journey, Station};

/// Seconds between paths to a target that moves, and how many in a row may fail.
const REPLAN: f32 = 0.4;

const TRIES: u64 = 3;

/// What ends a pastime, besides an enemy: a blow, or a sound of danger.
const ALARMS: Bits = DAMAGED | HEAR_COMBAT << 3;

/// Does what the present order says.
pub(crate) struct RunErrand;

impl RunErrand {
    fn run(me: &mut Me<'_>, is_fresh: bool) -> Progress {
        match me.mind.assignment.as_ref().and_then(|assignment| assignment.errand.clone()) {
            Some(Errand::Go(point, journey)) => me
                .journey_progress()
                .filter(|_| !is_fresh)
                .unwrap_or_else(|| me.set_off(&journey, point, 0.0)),
            Some(Errand::Approach(station, journey)) => pursue(&station, me, &journey),
            Some(Errand::Spot(..)) if me.enemy().is_some() || me.mind.conditions & ALARMS != 0 => {
                Progress::failed("it was alarmed")
            }
            Some(Errand::Spot(spot, journey)) if is_fresh => me.begin_visit(spot, &journey),
            Some(Errand::Spot(_, journey)) => me.go_on_visit(&journey, None),
            Some(Errand::Wait(until)) if me.tick() < until => {
                if is_fresh {
                    me.halt();
                }
                me.wake_at(until);
                Progress::Running
            }
            _ => Progress::Done,
        }
    }
}

impl Task for RunErrand {
    fn tick_factor(&self) -> Option<u64> {
        Some(TRIES)
    }

    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        Ok(Self::run(me, true))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        Ok(Self::run(me, false))
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        me.end_visit();
        Ok(())
    }
}

/// The cosine of how far from its angle an approach may end.
const ON_BEARING: f32 = 0.866;

fn is_at_station(station: &Station, me: &Me<'_>, target: Someone<'_>) -> bool {
    let offset = me.agent().position() - target.agent.position();
    // No body can come nearer than touching, or stop on an exact line.
    let touching = me.body().radius() + target.radius() + 0.2;
    let [least, most] = station.range;
    let slack = (0.15 - (most - least) * 0.5).max(0.0);
    (least - slack..=most.max(touching) + slack).contains(&offset.length())
        && station.angle.is_none_or(|angle| {
            flat(offset).normalize_or_zero().dot(heading(angle).rotate(target.being.forward)) >= ON_BEARING
        })
        && me.world.space.is_clear(me.agent().centre(), target.agent.centre(), Probe::Body)
}

/// Where to make for, and how near to that.
fn goal(station: &Station, me: &Me<'_>, target: Someone<'_>) -> (Vec3, f32) {
    let (there, touching) = (target.agent.position(), me.body().radius() + target.radius());
    let offset = me.agent().position() - there;
    let middle = station.range[0].midpoint(station.range[1]).max(touching + 0.1);
    let is_open = |point: &Vec3| {
        let above = Vec3::Y * target.height() * 0.5;
        let floor = me.navigator().nearest_point((*point).into()).ok().flatten();
        floor.is_some_and(|floor| flat(floor.into()).distance(flat(*point)) < 0.1)
            && me.world.space.is_clear(there + above, *point + above, Probe::Body)
    };
    let around = |bearing: glam::Vec2, turns: &[f32]| {
        let distances = [middle, station.range[0].max(touching) + 0.1];
        let points = distances.into_iter().flat_map(|distance| {
            turns.iter().map(move |&turn| there + lift(heading(turn).rotate(bearing) * distance, 0.0))
        });
        (points.into_iter().find(is_open).unwrap_or(there + lift(bearing * middle, 0.0)), 0.0)
    };
    match station.angle {
        Some(angle) => around(heading(angle).rotate(target.being.forward), &[0.0, 20.0, -20.0]),
        None if station.range[0] == 0.0 => (there, touching),
        None => around(
            flat(offset).normalize_or(target.being.forward),
            &[0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0],
        ),
    }
}

/// The memo holds the tick of the next path, times `TRIES`, plus the failures so far.
fn pursue(station: &Station, me: &mut Me<'_>, journey: &Journey) -> Progress {
    let Some(target) = me.other(station.target) else { return Progress::failed("its target is gone") };
    if station.target == me.id {
        return Progress::failed("it cannot approach itself");
    } else if is_at_station(station, me, target) {
        return Progress::Done;
    }
    let (next_path, failures) = (me.memo.mark / TRIES, me.memo.mark % TRIES);
    if me.tick() < next_path {
        return Progress::Running;
    }
    let (goal, within) = goal(station, me, target);
    let has_moved = me.agent().last_goal().distance(goal) > 0.1;
    let failures = match me.journey_progress().filter(|_| next_path > 0) {
        Some(Progress::Running) if !has_moved => return Progress::Running,
        Some(Progress::Failed(why)) if !has_moved || failures + 1 == TRIES => {
            return Progress::Failed(why);
        }
        Some(Progress::Done) if !has_moved => return Progress::failed("it is as near as it can get"),
        Some(Progress::Failed(_)) => failures + 1,
        _ => 0,
    };
    me.memo.mark = me.world.clock.after(REPLAN).max(1) * TRIES + failures;
    me.set_off(journey, goal, within)
}
