//! The stock tasks that do harm without a clip.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::math::{flat, lift};
use glam::Vec3;

use crate::brain::declaration::{Declaration, Fallback, Parameter, Sort, parameter};
use crate::brain::me::Me;
use crate::brain::target::{Located, Target};
use crate::brain::task::{Progress, Task, Updater};
use crate::error::Result;
use crate::world::intent::Intent;

const WHOM: Parameter = parameter("target", Sort::Target, Fallback::Text("enemy"), "Whom to hit.");
const DAMAGE: Parameter =
    parameter("damage", Sort::AMOUNT, Fallback::Number(10.0), "The health that it takes.");
pub(crate) const REACH: Parameter =
    parameter("reach", Sort::LENGTH, Fallback::Number(0.8), "The widest gap between the two bodies.");

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task(
        "fire",
        "Uses one of the kind's weapons at once. Fails if that has no round.",
        &[parameter("weapon", Sort::Text, Fallback::Required, "Which.")],
        |given| {
            let name = given.text("weapon");
            given.names.arsenal.weapon(&name)?;
            Ok(Arc::new(Updater(move |me: &mut Me<'_>| {
                Ok(if me.attack(&name)? { Progress::Done } else { Progress::failed("it has no round") })
            })))
        },
    ),
    Declaration::task("refill", "Reloads its weapons at once.", &[], |_| {
        Ok(Arc::new(Updater(|me: &mut Me<'_>| {
            me.reload();
            Ok(Progress::Done)
        })))
    }),
    Declaration::task(
        "leap",
        "Springs at a target, and hurts it if they touch. Done on landing.",
        &[DAMAGE, WHOM],
        |given| Ok(Arc::new(Leap { target: given.target("target")?, damage: given.number("damage") })),
    ),
    Declaration::task(
        "melee",
        "Hits a target that is within reach, with no wall between. Fails otherwise.",
        &[
            DAMAGE,
            WHOM,
            REACH,
            parameter(
                "push",
                Sort::Number(0.0, 100.0),
                Fallback::Number(0.0),
                "Metres per second at which an NPC is knocked back.",
            ),
        ],
        |given| {
            let (target, damage, reach, push) = (
                given.target("target")?,
                given.number("damage"),
                given.number("reach"),
                given.number("push"),
            );
            Ok(Arc::new(Updater(move |me: &mut Me<'_>| {
                strike(me, target, damage, push, |me, found| is_within_reach(me, found, reach))
            })))
        },
    ),
    Declaration::task(
        "shoot",
        "Hits at once a target that is in range and in a clear line from its eyes. Fails otherwise.",
        &[DAMAGE, WHOM, parameter("range", Sort::LENGTH, Fallback::Number(30.0), "The greatest distance.")],
        |given| {
            let (target, damage, range) =
                (given.target("target")?, given.number("damage"), given.number("range"));
            let can_hit = move |me: &Me<'_>, found: Located| {
                let ends = found
                    .id
                    .and_then(|id| me.other(id))
                    .map(|other| (Vec3::from(me.body().eyes()), Vec3::from(other.eyes())));
                ends.is_some_and(|(from, to)| {
                    from.distance(to) <= range && me.world.space.is_clear(from, to, Probe::Sight)
                })
            };
            Ok(Arc::new(Updater(move |me: &mut Me<'_>| strike(me, target, damage, 0.0, can_hit))))
        },
    ),
];

fn strike(
    me: &mut Me<'_>,
    target: Target,
    damage: f32,
    push: f32,
    can_hit: impl Fn(&Me<'_>, Located) -> bool,
) -> Result<Progress> {
    let Some(found) = target.locate(me) else { return Ok(Progress::failed(target.missing())) };
    let Some(id) = found.id.filter(|_| found.radius > 0.0 && can_hit(me, found)) else {
        return Ok(Progress::failed("the target is out of reach"));
    };
    me.damage(id, damage)?;
    if push > 0.0 {
        me.knock(
            id,
            lift(flat(found.position - me.agent().position()).normalize_or_zero() * push, 0.0).into(),
        )?;
    }
    Ok(Progress::Done)
}

/// Whether the gap between two upright cylinders is at most `reach`, with nothing solid in it.
pub(crate) fn is_within_reach(me: &Me<'_>, target: Located, reach: f32) -> bool {
    let (here, body) = (me.agent().position(), me.agent().body());
    let height =
        target.id.and_then(|id| me.world.living(id)).map_or(body.height, |other| other.body().height);
    let across = (flat(here).distance(flat(target.position)) - body.radius - target.radius).max(0.0);
    let up = (target.position.y - here.y - body.height).max(here.y - target.position.y - height).max(0.0);
    across * across + up * up <= reach * reach
        && me.world.space.is_clear(
            here + Vec3::Y * body.height * 0.75,
            target.position + Vec3::Y * height * 0.75,
            Probe::Body,
        )
}

/// Its memo is 1 once it has struck.
struct Leap {
    target: Target,
    damage: f32,
}

impl Task for Leap {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        /// Metres per second over the ground.
        const SPEED: f32 = 12.0;
        let Some(found) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let offset = me.aim_point(found, 0.6) - me.agent().centre();
        let seconds = (flat(offset).length() / SPEED).clamp(0.25, 1.0);
        let velocity = offset / seconds + Vec3::Y * denizen_nav::crowd::GRAVITY * seconds * 0.5;
        me.intend(Intent::Knock(me.id, velocity.clamp_length_max(SPEED * 1.5)));
        me.wake_at(me.tick() + 1);
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let reach = 0.2 + me.agent().velocity().length() * me.world.clock.tick_seconds() * 0.5;
        let touched = self
            .target
            .locate(me)
            .filter(|&found| me.memo.mark == 0 && found.radius > 0.0 && is_within_reach(me, found, reach));
        if let Some(id) = touched.and_then(|found| found.id) {
            me.memo.mark = 1;
            me.damage(id, self.damage)?;
            me.intend(Intent::Knock(me.id, me.agent().velocity().with_y(0.0) * -0.1));
        }
        me.wake_at(me.tick() + 1);
        Ok(if *me.agent().footing() == denizen_nav::crowd::Footing::Air {
            Progress::Running
        } else {
            Progress::Done
        })
    }
}
