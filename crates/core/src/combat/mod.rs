//! Blows, and the tasks that deal them.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::math::{flat, lift};
use glam::Vec3;

use crate::brain::declaration::{Declaration, Fallback, Parameter, Sort, parameter};
use crate::brain::me::Me;
use crate::brain::target::{Located, Target};
use crate::brain::task::{Progress, Updater};
use crate::error::Result;
use crate::value::Id;

/// Damage on its way to a target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blow {
    /// Who is hit.
    pub target: Id,
    /// Who dealt it.
    pub by: Option<Id>,
    /// The health that it takes. At 0 it does nothing.
    pub amount: f32,
}

const WHOM: Parameter = parameter("target", Sort::Target, Fallback::Text("enemy"), "Whom to hit.");
const DAMAGE: Parameter =
    parameter("damage", Sort::AMOUNT, Fallback::Number(10.0), "The health that it takes.");
pub(crate) const REACH: Parameter =
    parameter("reach", Sort::LENGTH, Fallback::Number(0.8), "The widest gap between the two bodies.");

pub(crate) const TASKS: &[Declaration] = &[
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
