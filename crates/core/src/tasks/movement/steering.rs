//! Tasks that move a body about a target or among its fellows, a few steps at a time.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::math::{flat, heading, lift, yaw_of};
use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::WHOM;
use crate::brain::{
    Declaration, Fallback, Given, Me, Parameter, Progress, Someone, Sort, StopReason, Target, Task, parameter,
};
use crate::error::{Result, not_among};
use crate::movement::{Journey, MovementIntent};
use crate::roster::{Facing, Located};

const SIDE: Parameter = parameter(
    "side",
    Sort::Text,
    Fallback::Text("either"),
    "`left`, `right` or `either`, as it faces the target.",
);
const RADIUS: Sort = Sort::Number(0.5, 100.0);
/// Seconds between goals.
const PERIOD: f32 = 0.4;

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task(
        "circle",
        "Goes round a target, and turns back where a wall or a ledge is in the way. It never ends.",
        &[
            WHOM,
            parameter("radius", RADIUS, Fallback::Number(4.0), "From the target."),
            SIDE,
            parameter("watch", Sort::Flag, Fallback::Flag(true), "Face the target, and not the way that it is going."),
        ],
        |given| Steer::make(given, Pattern::Circle { side: side(given)?, watches: given.flag("watch") == Some(true) }),
    )
    .travelling(),
    Declaration::task(
        "surround",
        "Faces a target from a ring round it, spread evenly among those of its faction who are there. It never ends.",
        &[WHOM, parameter("radius", RADIUS, Fallback::Number(3.0), "From the target.")],
        |given| Steer::make(given, Pattern::Surround),
    )
    .travelling(),
    Declaration::task(
        "flock",
        "Roams with others of its kind: it keeps apart from them, goes their way and stays among them. It never ends.",
        &[
            parameter("target", Sort::Target, Fallback::Text("home"), "What the flock stays near."),
            parameter("radius", Sort::Number(0.5, 1000.0), Fallback::Number(12.0), "How near."),
            parameter("spacing", RADIUS, Fallback::Number(1.5), "The gap that it likes between two bodies."),
            parameter("within", RADIUS, Fallback::Number(10.0), "How far off it heeds the others."),
        ],
        |given| Steer::make(given, Pattern::Flock { spacing: given.number("spacing"), reach: given.number("within") }),
    )
    .travelling(),
    Declaration::task(
        "strafe",
        "Steps sideways while it faces a target, to where it still has a line to them. Fails if there is no room.",
        &[WHOM, parameter("distance", RADIUS, Fallback::Number(3.0), "How far."), SIDE],
        |given| {
            let (target, distance) = (given.target("target")?, given.number("distance"));
            Ok(Arc::new(Strafe { target, distance, side: side(given)?, journey: given.journey(None)? }))
        },
    )
    .travelling(),
];

/// Whether it is the right. `None` for either.
fn side(given: &Given<'_>) -> Result<Option<bool>> {
    match &*given.text("side") {
        "either" => Ok(None),
        side @ ("left" | "right") => Ok(Some(side == "right")),
        other => Err(not_among("side", other, &["left", "right", "either"])),
    }
}

#[derive(Clone, Copy)]
enum Pattern {
    Circle { side: Option<bool>, watches: bool },
    Surround,
    Flock { spacing: f32, reach: f32 },
}

/// Its memo holds the tick of its next goal, times 2, plus 1 while it circles to its right.
struct Steer {
    target: Target,
    radius: f32,
    pattern: Pattern,
    journey: Journey,
}

impl Steer {
    fn make(given: &Given<'_>, pattern: Pattern) -> Result<Arc<dyn Task>> {
        Ok(Arc::new(Self {
            target: given.target("target")?,
            radius: given.number("radius"),
            pattern,
            journey: given.journey(Some(true))?,
        }))
    }

    fn bearing(me: &Me<'_>, target: Located) -> Vec2 {
        flat(me.agent().position() - target.position).normalize_or(-me.body().being.forward)
    }

    /// So many degrees round the ring, to its right, from where it is.
    fn on_ring(&self, me: &Me<'_>, target: Located, degrees: f32) -> Vec3 {
        let point =
            target.position + lift(heading(degrees).rotate(Self::bearing(me, target)) * self.radius, 0.0);
        point.with_y(if me.navigator_for_places().afloat.is_some() {
            me.agent().position().y
        } else {
            point.y
        })
    }

    fn circle(&self, me: &mut Me<'_>, target: Located) -> Vec3 {
        let (here, stride) = (me.agent().position(), self.journey.speed * PERIOD * 2.0);
        let degrees = (stride / self.radius).to_degrees().clamp(10.0, 50.0);
        let ahead =
            |me: &Me<'_>| self.on_ring(me, target, if me.memo.mark % 2 == 1 { degrees } else { -degrees });
        let wanted = ahead(me);
        if (flat(here - target.position).length() - self.radius).abs() > stride + 1.0 {
            return wanted;
        }
        let reached = me.slide_from(here, flat(wanted - here));
        if flat(reached - here).length() >= flat(wanted - here).length() * 0.5 {
            return reached;
        }
        me.memo.mark ^= 1;
        me.slide_from(here, flat(ahead(me) - here))
    }

    /// Midway between its two neighbours on the ring, which spreads them all evenly with no leader.
    fn surround(&self, me: &Me<'_>, target: Located) -> Vec3 {
        let (own, mut nearest) = (Self::bearing(me, target), None::<[f32; 2]>);
        me.each_within(target.position, self.radius * 2.0 + 3.0, |other, _| {
            if other.is_alive()
                && other.being.faction == me.body().being.faction
                && Some(other.id()) != target.id
            {
                let theirs = flat(other.agent.position() - target.position).normalize_or(own);
                let turn = yaw_of(theirs.rotate(Vec2::new(own.x, -own.y)));
                // Two on one bearing go opposite ways.
                let turn = if turn != 0.0 {
                    turn
                } else if other.id() > me.id {
                    0.1
                } else {
                    -0.1
                }
                .rem_euclid(360.0);
                nearest =
                    Some(nearest.map_or([turn, 360.0 - turn], |[right, left]| {
                        [right.min(turn), left.min(360.0 - turn)]
                    }));
            }
        });
        let degrees = nearest.map_or(0.0, |[right, left]| ((right - left) * 0.25).clamp(-40.0, 40.0));
        let wanted = self.on_ring(me, target, if degrees.abs() < 2.0 { 0.0 } else { degrees });
        me.slide_from(target.position.with_y(wanted.y), flat(wanted - target.position))
    }

    fn flock(&self, me: &mut Me<'_>, target: Located, spacing: f32, reach: f32) -> Vec3 {
        /// It heeds only so many, as birds do.
        const HEEDED: usize = 6;
        let (body, here) = (me.body(), me.agent().position());
        let mut mates = SmallVec::<[(f32, Someone<'_>); 32]>::new();
        me.each_within(here, reach, |other, distance| {
            if other.is_alive() && other.being.species == body.being.species {
                mates.push((distance, other));
            }
        });
        mates.sort_unstable_by_key(|(distance, other)| (distance.to_bits(), other.id()));
        mates.truncate(HEEDED);
        let mut way = heading((me.random() - 0.5) * 50.0).rotate(body.being.forward);
        for (distance, other) in &mates {
            let (towards, gap) = (
                flat(other.agent.position() - here).normalize_or_zero(),
                distance - body.radius() - other.radius(),
            );
            let pull = if gap < spacing {
                (gap / spacing - 1.0) * 2.0
            } else {
                ((gap / spacing - 1.0) * 0.5).min(1.5) / mates.len() as f32
            };
            way += towards * pull + flat(other.agent.velocity()).normalize_or_zero() / mates.len() as f32;
        }
        let (homeward, astray) = flat(target.position - here).normalize_and_length();
        if astray > self.radius * 2.0 {
            return target.position;
        }
        way += homeward * ((astray / self.radius - 0.6) * 5.0).max(0.0);
        let stride = way.normalize_or(body.being.forward) * (self.journey.speed * PERIOD * 3.0).max(1.0);
        let mut tries = [0.0, 60.0, -60.0, 120.0, -120.0, 180.0]
            .into_iter()
            .map(|turn| me.slide_from(here, heading(turn).rotate(stride)));
        tries.find(|place| place.distance(here) > stride.length() * 0.6).unwrap_or(here)
    }
}

impl Task for Steer {
    fn tick_factor(&self) -> Option<u64> {
        Some(2)
    }

    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        if let Pattern::Circle { side, .. } = self.pattern {
            me.memo.mark = side.unwrap_or_else(|| me.random() < 0.5).into();
        }
        self.update(me)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        if me.tick() < me.memo.mark / 2 {
            return Ok(Progress::Running);
        }
        let (goal, watches) = match self.pattern {
            Pattern::Circle { watches, .. } => (self.circle(me, target), watches),
            Pattern::Surround => (self.surround(me, target), true),
            Pattern::Flock { spacing, reach } => (self.flock(me, target, spacing, reach), false),
        };
        me.memo.mark = me.world.clock.after(PERIOD) * 2 + me.memo.mark % 2;
        if goal.distance(me.agent().position()) > 0.25 {
            me.set_off(&self.journey, goal, 0.0);
        }
        if watches {
            me.turn_to(target);
        }
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        me.intend(MovementIntent::Face(Facing::Ahead));
        Ok(())
    }
}

struct Strafe {
    target: Target,
    distance: f32,
    side: Option<bool>,
    journey: Journey,
}

impl Task for Strafe {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let (here, up, is_right) = (
            me.agent().position(),
            Vec3::Y * me.body().eye_height(),
            self.side.unwrap_or_else(|| me.random() < 0.5),
        );
        let step = flat(target.position - here).normalize_or(me.body().being.forward).perp() * self.distance;
        let step = if is_right { step } else { -step };
        let steps = [step, -step].into_iter().take(if self.side.is_some() { 1 } else { 2 });
        let suits = |place: &Vec3| {
            place.distance(here) >= self.distance * 0.5
                && me.world.space.is_clear(*place + up, target.position + up, Probe::Sight)
        };
        let Some(place) = steps.map(|step| me.slide_from(here, step)).find(suits) else {
            return Ok(Progress::failed("there is no room to either side"));
        };
        me.set_off(&self.journey, place, 0.0);
        me.turn_to(target);
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        if let Some(target) = self.target.locate(me) {
            me.turn_to(target);
        }
        Ok(me.journey_progress().unwrap_or(Progress::Done))
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        me.intend(MovementIntent::Face(Facing::Ahead));
        Ok(())
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}
