//! The stock conditions.

use std::sync::Arc;

use crate::brain::condition::{Bits, Test};
use crate::brain::declaration::{Declaration, Fallback, Given, Parameter, Sort, parameter};
use crate::brain::me::Me;
use crate::brain::target::Target;
use crate::combat::{REACH, is_within_reach};
use crate::error::Result;

pub(crate) const HAS_ENEMY: Bits = 1 << 0;
pub(crate) const SEE_ENEMY: Bits = 1 << 1;
pub(crate) const SEE_PLAYER: Bits = 1 << 2;
pub(crate) const SEE_FEAR: Bits = 1 << 3;
pub(crate) const NEW_ENEMY: Bits = 1 << 4;
pub(crate) const ENEMY_DEAD: Bits = 1 << 5;
pub(crate) const ENEMY_LOST: Bits = 1 << 6;
pub(crate) const DAMAGED: Bits = 1 << 7;

const DISTANCE: Parameter = parameter("distance", Sort::LENGTH, Fallback::Required, "From feet to feet.");
const WHOM: Parameter = parameter("target", Sort::Target, Fallback::Text("enemy"), "Whom or what.");

pub(crate) const CONDITIONS: &[Declaration] = &[
    Declaration::bit("has_enemy", "It has an enemy, seen or remembered.", HAS_ENEMY),
    Declaration::bit("see_enemy", "It sees its enemy.", SEE_ENEMY),
    Declaration::bit("see_player", "It sees a player whom it dislikes or fears.", SEE_PLAYER),
    Declaration::bit("see_fear", "It sees someone whom it fears.", SEE_FEAR),
    Declaration::bit("new_enemy", "It has taken a new enemy since its last think.", NEW_ENEMY),
    Declaration::bit("enemy_dead", "Its enemy has just died or left the world.", ENEMY_DEAD),
    Declaration::bit("enemy_lost", "It has just forgotten an enemy that it could not see.", ENEMY_LOST),
    Declaration::bit("damaged", "It has been hurt since its last think.", DAMAGED),
    Declaration::test("enemy_within", "Its enemy is at most this far off.", &[DISTANCE], |given| {
        by_distance(given, Target::Enemy, true)
    }),
    Declaration::test("enemy_beyond", "Its enemy is further off than this.", &[DISTANCE], |given| {
        by_distance(given, Target::Enemy, false)
    }),
    Declaration::test(
        "player_within",
        "A living player is at most this far off, seen or not.",
        &[DISTANCE],
        |given| by_distance(given, Target::Player, true),
    ),
    Declaration::test(
        "near",
        "A target is at most this far off.",
        &[parameter("target", Sort::Target, Fallback::Required, "Whom or what."), DISTANCE],
        |given| by_distance(given, given.target("target")?, true),
    ),
    Declaration::test("in_reach", "A melee blow would land on a target.", &[WHOM, REACH], |given| {
        let (target, reach) = (given.target("target")?, given.number("reach"));
        test(move |me| {
            target.locate(me).is_some_and(|found| found.radius > 0.0 && is_within_reach(me, found, reach))
        })
    }),
    Declaration::test(
        "health_below",
        "Its health is under a share of its full health.",
        &[parameter("share", Sort::Number(0.0, 1.0), Fallback::Required, "From 0 to 1.")],
        |given| {
            let share = given.number("share");
            test(move |me| me.body().health() < me.species.traits.health * share)
        },
    ),
    Declaration::test(
        "chance",
        "A fresh random draw comes up, each time that it is tested.",
        &[parameter("probability", Sort::Number(0.0, 1.0), Fallback::Required, "From 0 to 1.")],
        |given| {
            let probability = given.number("probability");
            test(move |me| me.random() < probability)
        },
    ),
];

fn test(holds: impl Fn(&mut Me<'_>) -> bool + Send + Sync + 'static) -> Result<Test> {
    Ok(Test::Function(Arc::new(move |me| Ok(holds(me)))))
}

/// False either way when there is no such target.
fn by_distance(given: &Given<'_>, target: Target, is_within: bool) -> Result<Test> {
    let distance = given.number("distance");
    test(move |me| {
        target
            .locate(me)
            .is_some_and(|found| (found.position.distance(me.agent().position()) <= distance) == is_within)
    })
}
