//! The stock tasks that do harm without a clip.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::crowd::Footing;
use denizen_nav::math::{flat, lift};
use glam::{Vec2, Vec3};

use super::general::instant;
use crate::brain::{Declaration, Fallback, Me, Parameter, Progress, Sort, Target, Task, Updater, parameter};
use crate::combat::{Hindrance, LeapArc, Muzzle, line_between};
use crate::conditions::{DAMAGED, SEE_ENEMY};
use crate::cylinder::Cylinder;
use crate::error::Result;
use crate::movement::MovementIntent;
use crate::roster::Located;

const WHOM: Parameter = parameter("target", Sort::Target, Fallback::Text("enemy"), "Whom to hit.");
const DAMAGE: Parameter =
    parameter("damage", Sort::AMOUNT, Fallback::Number(10.0), "The health that it takes.");
pub(crate) const REACH: Parameter =
    parameter("reach", Sort::LENGTH, Fallback::Number(0.8), "The widest gap between the two bodies.");

pub(crate) const TASKS: &[Declaration] = &[
    Declaration::task(
        "fire",
        "Uses one of the kind's weapons at once. Fails if that has no round, or a wall or a friend is in the line of fire.",
        &[parameter("weapon", Sort::Text, Fallback::Required, "Which.")],
        |given| {
            let name = given.text("weapon");
            given.names.arsenal.weapon(&name)?;
            Ok(Arc::new(Updater(move |me: &mut Me<'_>| {
                let fired = me.fire(me.species.arsenal.weapon_to_fire(&name)?);
                Ok(fired.map_or_else(|why| Progress::failed(why.to_string()), |()| Progress::Done))
            })))
        },
    ),
    Declaration::task("refill", "Reloads its weapons at once.", &[], |_| instant(|me| me.reload())),
    Declaration::task(
        "lie_low",
        "Waits for 4 s, and for longer each time that it has not attacked since, up to 16. Done at once if it sees its enemy or is hurt.",
        &[],
        |_| Ok(Arc::new(LieLow)),
    ),
    Declaration::task(
        "leap",
        "Springs at a target, and hurts it if they touch. Done on landing. Fails if no arc gets to someone, or it would fall from there.",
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
            let target = given.target("target")?;
            let damage = given.number("damage");
            let reach = given.number("reach");
            let push = given.number("push");
            Ok(Arc::new(Updater(move |me: &mut Me<'_>| {
                strike(me, target, damage, push, |me, body| check_reach(me, body, reach))
            })))
        },
    ),
    Declaration::task(
        "shoot",
        "Hits at once a target that is in range, with no wall, glass or friend in the line from its eyes. Fails otherwise.",
        &[DAMAGE, WHOM, parameter("range", Sort::LENGTH, Fallback::Number(30.0), "The greatest distance.")],
        |given| {
            let target = given.target("target")?;
            let damage = given.number("damage");
            let range = given.number("range");
            let can_hit = move |me: &Me<'_>, body: Cylinder| {
                let eyes = Vec3::from(me.body().eyes());
                let distance = eyes.distance(body.closest(eyes));
                if distance > range {
                    return Err(Hindrance::TooFar { distance, range });
                }
                let line = me.combatant().line_of_fire(None, Muzzle { tip: eyes, eyes }, body)?;
                if me.world.space.is_clear(line[0], line[1], Probe::Sight) {
                    Ok(())
                } else {
                    Err(Hindrance::Unseen)
                }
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
    can_hit: impl Fn(&Me<'_>, Cylinder) -> Result<(), Hindrance>,
) -> Result<Progress> {
    let Some(found) = target.locate(me) else { return Ok(Progress::failed(target.missing())) };
    let Some((id, body)) = found.id.zip(me.world.body_at(found)).filter(|_| found.radius > 0.0) else {
        return Ok(Progress::failed("the target is out of reach"));
    };
    if let Err(why) = can_hit(me, body) {
        return Ok(Progress::failed(format!("the target is out of reach: {why}")));
    }
    me.damage(id, damage)?;
    if push > 0.0 {
        me.knock(
            id,
            lift(flat(found.position - me.agent().position()).normalize_or_zero() * push, 0.0).into(),
        )?;
    }
    Ok(Progress::Done)
}

fn check_reach(me: &Me<'_>, target: Cylinder, reach: f32) -> Result<(), Hindrance> {
    let own = Cylinder::of(me.agent());
    match own.gap_to(target) {
        distance if distance > reach => Err(Hindrance::TooFar { distance, range: reach }),
        _ => line_between(own, target, me.world.space).map(drop),
    }
}

/// Whether the gap between two upright cylinders is at most `reach`, with nothing solid in it.
pub(crate) fn is_within_reach(me: &Me<'_>, target: Located, reach: f32) -> bool {
    let height = me.world.body_at(target).map_or(me.body().height(), |body| body.height);
    check_reach(me, Cylinder { feet: target.position, radius: target.radius, height }, reach).is_ok()
}

/// Keeps out of sight. Its memo holds the tick on which it comes out.
struct LieLow;

impl Task for LieLow {
    fn tick_factor(&self) -> Option<u64> {
        Some(1)
    }

    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        me.memo.mark = me.world.clock.after(me.mind.combat.lie_low());
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let is_found = me.mind.conditions & (SEE_ENEMY | DAMAGED) != 0;
        Ok(if is_found || me.tick() >= me.memo.mark { Progress::Done } else { Progress::Running })
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}

/// Its memo is 1 once it has struck.
struct Leap {
    target: Target,
    damage: f32,
}

impl Task for Leap {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(found) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let (own, moving) = (Cylinder::of(me.agent()), me.velocity_of(found));
        let target = me.world.body_at(found).unwrap_or(Cylinder { feet: found.position, radius: 0.0, ..own });
        let arc = LeapArc::clear(me.world.space, own, target, moving)
            .or_else(|| LeapArc::clear(me.world.space, own, target, Vec2::ZERO));
        // A script may have its reasons for springing at a place, but nobody is worth the fall.
        let Some(arc) = arc.or(found.id.is_none().then(|| LeapArc::lofted(own, target, moving, 1.0))) else {
            return Ok(Progress::failed("no leap gets to them"));
        };
        me.intend(MovementIntent::Knock(me.id, arc.velocity));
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
            me.intend(MovementIntent::Knock(me.id, me.agent().velocity().with_y(0.0) * -0.1));
        }
        me.wake_at(me.tick() + 1);
        Ok(if *me.agent().footing() == Footing::Air { Progress::Running } else { Progress::Done })
    }
}
