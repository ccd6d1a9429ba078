//! The stock tasks that move and turn.

use std::sync::Arc;

use denizen_nav::crowd::{Goal, Status};
use denizen_nav::math::flat;
use denizen_nav::path::Limits;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::navigator::Navigator;
use super::options::PathOptions;
use super::positions::{PositionSearch, PositionTest};
use super::turning::Facing;
use crate::brain::declaration::{Declaration, Fallback, Given, Parameter, Sort, parameter};
use crate::brain::me::Me;
use crate::brain::target::Target;
use crate::brain::task::{Progress, StopReason, Task};
use crate::error::Result;
use crate::world::intent::Intent;

const WHOM: Parameter = parameter("target", Sort::Target, Fallback::Text("enemy"), "Whom or what.");
const PURSUIT: &[Parameter] = &[
    WHOM,
    parameter("within", Sort::LENGTH, Fallback::Number(0.3), "The gap to leave between the two bodies."),
    parameter(
        "replan",
        Sort::Number(0.0, 3600.0),
        Fallback::Number(0.5),
        "Seconds between paths to a target that moves.",
    ),
];
const RETREAT: &[Parameter] = &[
    WHOM,
    parameter("radius", Sort::Number(0.5, 1000.0), Fallback::Number(12.0), "How far to look for a place."),
];

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task(
        "move_to",
        "Goes to where a target is now. Done on arrival, or when others who came for the same place are in the way.",
        &[
            parameter("target", Sort::Target, Fallback::Required, "Whom or what."),
            parameter("within", Sort::LENGTH, Fallback::Number(0.0), "How near is near enough."),
        ],
        |given| Trip::make(given, given.target("target")?, Errand::Visit(given.number("within"))),
    )
    .travelling(),
    Declaration::task(
        "chase",
        "Goes after a target until it is beside it. An enemy out of sight is sought where it was last known to be. Paths are partial by default.",
        PURSUIT,
        |given| Pursuit::make(given, false),
    )
    .travelling(),
    Declaration::task("follow", "As `chase`, but keeps up with the target for as long as there is one.", PURSUIT, |given| Pursuit::make(given, true)).travelling(),
    Declaration::task(
        "wander",
        "Goes to a random point that it can reach.",
        &[
            parameter("radius", Sort::Number(0.5, 1000.0), Fallback::Unset, "The longest walk from the target to the point: its own wander radius, or else 8."),
            parameter("target", Sort::Target, Fallback::Text("home"), "What to stay near."),
        ],
        |given| Trip::make(given, given.target("target")?, Errand::Wander(given.optional("radius"))),
    )
    .travelling(),
    Declaration::task("take_cover", "Goes to the nearest place that a target cannot see.", RETREAT, |given| {
        Trip::make(given, given.target("target")?, Errand::Hide(given.number("radius")))
    })
    .travelling(),
    Declaration::task("flee", "Goes away from a target, and out of its sight if it can.", RETREAT, |given| {
        Trip::make(given, given.target("target")?, Errand::Flee(given.number("radius")))
    })
    .travelling(),
    Declaration::task("flank", "Goes round a target, to a place that sees it from another side.", RETREAT, |given| {
        Trip::make(given, given.target("target")?, Errand::Flank(given.number("radius")))
    })
    .travelling(),
    Declaration::task("escape", "Goes out of range of the sound that it last heard, or else behind cover from it.", &[], |given| Trip::make(given, Target::Sound, Errand::Escape)).travelling(),
    Declaration::task("give_way", "Steps out of the way of the closest player.", &[], |given| Trip::make(given, Target::Player, Errand::GiveWay)).travelling(),
    Declaration::task(
        "patrol",
        "Goes to the next stop of its route, and waits there as long as that says.",
        &[parameter("homing", Sort::Flag, Fallback::Flag(false), "Make that stop its home on setting off, and not on arrival.")],
        |given| Ok(Arc::new(super::patrol::Patrol { journey: Journey::given(given, None)?, is_homing: given.flag("homing") == Some(true) })),
    )
    .travelling(),
    Declaration::task("keep_formation", "Keeps its place beside its formation's leader, or in a wedge behind the first of its squad.", &[], |given| {
        Ok(Arc::new(super::formation::KeepFormation(Journey::given(given, Some(true))?)))
    })
    .travelling(),
    Declaration::task("turn", "Turns on the spot.", &[parameter("degrees", Sort::Number(-179.0, 179.0), Fallback::Required, "To its left.")], |given| Ok(Arc::new(Turn(given.number("degrees"))))),
    Declaration::task("face", "Turns until it faces a target.", &[WHOM], |given| Ok(Arc::new(Face { target: given.target("target")?, endless: false }))),
    Declaration::task("watch", "Keeps facing a target, even while it moves, for as long as there is one.", &[WHOM], |given| {
        Ok(Arc::new(Face { target: given.target("target")?, endless: true }))
    }),
];

/// How to travel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Journey {
    pub speed: f32,
    pub limits: Arc<Limits>,
}

impl Journey {
    pub fn given(given: &Given<'_>, partial: Option<bool>) -> Result<Self> {
        let options = PathOptions {
            step_height: given.optional("step_height"),
            max_climb: given.optional("max_climb"),
            max_drop: given.optional("max_drop"),
            max_jump: given.optional("max_jump"),
            max_distance: given.optional("max_distance"),
            partial: given.flag("partial").or(partial),
            shortest: given.flag("shortest"),
            ..PathOptions::default()
        };
        let usual = given.names.journey;
        let speed = match &*given.text("gait") {
            "run" => usual.speed,
            "walk" => given.names.walk_speed,
            other => return Err(crate::error::did_you_mean("gait", other, ["walk", "run"])),
        };
        Ok(Self {
            speed: given.optional("speed").unwrap_or(speed),
            limits: options.limits(&usual.limits, given.names.level)?.into(),
        })
    }

    pub fn begin(&self, me: &mut Me<'_>, point: Vec3, within: f32) -> Progress {
        me.intend(Intent::Go(Goal { point, within, speed: self.speed }, self.limits.clone()));
        Progress::Running
    }

    /// `None` if something else has stopped the body.
    pub fn progress(me: &Me<'_>) -> Option<Progress> {
        match me.agent().status() {
            Status::Idle => None,
            Status::Planning | Status::Moving => Some(Progress::Running),
            Status::Arrived | Status::Queued => Some(Progress::Done),
            Status::Failed(failure) => Some(Progress::failed(failure.to_string())),
        }
    }
}

#[derive(Clone, Copy)]
enum Errand {
    Visit(f32),
    Wander(Option<f32>),
    Hide(f32),
    Flee(f32),
    Flank(f32),
    Escape,
    GiveWay,
}

/// Chooses a place once, and goes there.
struct Trip {
    target: Target,
    errand: Errand,
    journey: Journey,
}

impl Trip {
    fn make(given: &Given<'_>, target: Target, errand: Errand) -> Result<Arc<dyn Task>> {
        Ok(Arc::new(Self { target, errand, journey: Journey::given(given, None)? }))
    }
}

impl Task for Trip {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        use PositionTest::*;
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let navigator = Navigator { limits: Limits::clone(&self.journey.limits), ..me.navigator() };
        let (here, there) = (me.agent().position(), target.position);
        let eyes = (there
            + Vec3::Y
                * target
                    .id
                    .and_then(|id| me.other(id))
                    .map_or(navigator.eye_height, |other| other.eye_height()))
        .into();
        // The members of a squad keep apart.
        let taken = me
            .squad_mates()
            .filter_map(|id| me.world.living(id))
            .map(|mate| mate.goal().map_or(mate.position(), |goal| goal.point));
        let taken: Vec<PositionTest> =
            taken.take(8).map(|place| Between(place.into(), 1.6, f32::MAX)).collect();
        let around = |radius| {
            taken
                .iter()
                .fold(PositionSearch::within(radius).require(Reachable), |search, &test| search.require(test))
        };
        let best = |search: PositionSearch| {
            navigator.best_position(here.into(), &search).map(|found| found.map(Vec3::from))
        };
        let apart = here.distance(there);
        let found = match self.errand {
            Errand::Visit(within) => return Ok(self.journey.begin(me, there, within)),
            Errand::Wander(radius) => {
                let radius = radius.unwrap_or(if me.mind.wander > 0.0 { me.mind.wander } else { 8.0 });
                navigator.lottery(there, radius).map(|draw| draw(&mut me.mind.random))
            }
            Errand::Hide(radius) => best(
                around(radius).require(HiddenFrom(eyes)).prefer(Reachable, 1.0).prefer(FarFrom(eyes), 0.3),
            )?,
            Errand::Flee(radius) => {
                let further = Between(there.into(), apart + 1.0, f32::MAX);
                best(
                    around(radius)
                        .require(further)
                        .prefer(FarFrom(eyes), 1.0)
                        .prefer(Reachable, 0.3)
                        .prefer(HiddenFrom(eyes), 0.3),
                )?
            }
            Errand::Escape => {
                let radius = me.mind.sound.map_or(1.0, |sound| sound.radius).min(40.0);
                let search = || around(radius * 1.2 + 3.0).prefer(Reachable, 1.0);
                let far = best(search().require(Between(there.into(), radius + 1.0, f32::MAX)))?;
                far.map_or_else(
                    || best(search().require(HiddenFrom((there + Vec3::Y * 0.3).into()))),
                    |far| Ok(Some(far)),
                )?
            }
            Errand::GiveWay => {
                let ahead = here + (here - there).normalize_or_zero() * 2.5;
                best(
                    around(2.6)
                        .require(Between(there.into(), apart + 1.2, f32::MAX))
                        .prefer(FarFrom(there.into()), 1.0)
                        .prefer(FarFrom(ahead.into()), 1.0),
                )?
            }
            Errand::Flank(radius) => {
                let ring = Between(there.into(), apart * 0.6, apart * 1.2);
                best(
                    around(radius)
                        .require(ring)
                        .require(Sees(eyes))
                        .prefer(Flanks(there.into(), here.into()), 1.0)
                        .prefer(Reachable, 0.3),
                )?
            }
        };
        Ok(found.map_or_else(
            || Progress::failed("there is no such place within reach"),
            |point| self.journey.begin(me, point, 0.0),
        ))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        Journey::progress(me).map_or_else(|| self.start(me), Ok)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }
}

/// Goes after something that moves. Its memo holds the tick of its next path.
struct Pursuit {
    target: Target,
    gap: f32,
    replan: f32,
    endless: bool,
    journey: Journey,
}

impl Pursuit {
    fn make(given: &Given<'_>, endless: bool) -> Result<Arc<dyn Task>> {
        let (gap, replan) = (given.number("within"), given.number("replan"));
        Ok(Arc::new(Self {
            target: given.target("target")?,
            gap,
            replan,
            endless,
            journey: Journey::given(given, Some(true))?,
        }))
    }
}

impl Task for Pursuit {
    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        /// It is beside its target a little before the body would stop, in metres.
        const SLACK: f32 = 0.1;
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let (agent, is_fresh) = (me.agent(), me.memo.mark == 0);
        let within = self.gap + agent.body().radius + target.radius;
        let is_beside = crate::combat::is_within_reach(me, target, self.gap + SLACK);
        if is_beside && !self.endless {
            return Ok(if target.id.is_some() && target.radius == 0.0 {
                Progress::failed("the enemy is not where it was last known to be")
            } else {
                Progress::Done
            });
        }
        let has_moved = agent.last_goal().distance(target.position) > SLACK;
        match agent.status() {
            Status::Failed(failure) if !is_fresh && !self.endless && !has_moved => {
                return Ok(Progress::failed(failure.to_string()));
            }
            Status::Arrived if !is_fresh && !self.endless && !has_moved && me.tick() >= me.memo.mark => {
                return Ok(Progress::failed("it is as near as the navmesh goes"));
            }
            _ if me.tick() < me.memo.mark => {}
            Status::Planning | Status::Moving | Status::Queued if !is_fresh && !has_moved => {}
            _ if is_beside => {}
            _ => {
                me.memo.mark = me.world.clock.after(self.replan);
                self.journey.begin(me, target.position, within);
            }
        }
        if me.memo.mark > me.tick() {
            me.wake_at(me.memo.mark);
        }
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }
}

struct Face {
    target: Target,
    endless: bool,
}

impl Task for Face {
    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        /// The cosine of 10 degrees.
        const FACING: f32 = 0.985;
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let offset = target.position - me.agent().position();
        let is_facing = flat(offset)
            .try_normalize()
            .is_none_or(|direction| direction.dot(me.body().being.forward) >= FACING);
        if is_facing && !self.endless {
            return Ok(Progress::Done);
        }
        me.turn_to(target);
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.intend(Intent::Face(Facing::Ahead));
        Ok(())
    }
}

/// Its memo holds the bits of the yaw that it is turning to.
struct Turn(f32);

impl Task for Turn {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let yaw = me.body().yaw() + self.0;
        me.memo.mark = yaw.to_bits().into();
        me.intend(Intent::Face(Facing::Direction(denizen_nav::math::heading(yaw))));
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let wanted = denizen_nav::math::heading(f32::from_bits(me.memo.mark as u32));
        let is_turning = matches!(me.body().being.facing, Facing::Direction(_))
            && me.body().being.forward.dot(wanted) < 0.9999;
        Ok(if is_turning { Progress::Running } else { Progress::Done })
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.intend(Intent::Face(Facing::Ahead));
        Ok(())
    }
}
