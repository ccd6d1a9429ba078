//! The stock conditions.

use std::sync::Arc;

use super::combat::{REACH, is_within_reach};
use super::social::{ITEM_CLASS, ITEM_RADIUS, OF_GROUP};
use super::{NAME, WHOM};
use crate::brain::{Declaration, Fallback, Given, Me, Parameter, Sort, Target, Test, Usage, parameter};
use crate::conditions::{
    BUMPED, CAN_MELEE1, CAN_STAND_OFF, CANNOT_FIGHT_BACK, DAMAGED, ENEMY_DEAD, ENEMY_FACING_ME,
    ENEMY_FAR_FROM_LEADER, ENEMY_LOST, ENEMY_OCCLUDED, ENEMY_TOO_FAR, FIGHTING, HAS_ENEMY, HAS_LEADER,
    HAS_ROUTE, HEAR_COMBAT, HEAR_SOUND, HEAVY_DAMAGE, KEEPS_MISSING, LEADER_FAR, LEASHED,
    LINE_OF_FIRE_BLOCKED, NEW_ENEMY, NO_AMMO, NO_TARGETS, OFF_POST, PROVOKED, SEE_CORPSE, SEE_DISLIKE,
    SEE_ENEMY, SEE_FEAR, SEE_FRIEND_HURT, SEE_HATE, SEE_NEMESIS, SEE_PLAYER, SMELL, SMELL_FOOD, SPOKE,
    SUSPICIOUS, UNREACHABLE, USED, WANDERS,
};
use crate::error::Result;

const DISTANCE: Parameter = parameter("distance", Sort::LENGTH, Fallback::Required, "From feet to feet.");

pub(crate) const CONDITIONS: &[Declaration] = &[
    Declaration::bit("has_enemy", "It has an enemy, seen or remembered.", HAS_ENEMY),
    Declaration::bit("see_enemy", "It sees its enemy.", SEE_ENEMY),
    Declaration::bit("see_player", "It sees a player whom it dislikes or fears.", SEE_PLAYER),
    Declaration::bit("see_fear", "It sees someone whom it fears.", SEE_FEAR),
    Declaration::bit("new_enemy", "It has taken a new enemy since its last think.", NEW_ENEMY),
    Declaration::bit("enemy_dead", "Its enemy has just died or left the world.", ENEMY_DEAD),
    Declaration::bit("enemy_lost", "It has just forgotten an enemy that it could not see.", ENEMY_LOST),
    Declaration::bit("damaged", "It has been hurt since its last think.", DAMAGED),
    Declaration::bit("light_damage", "The same as `damaged`.", DAMAGED),
    Declaration::bit("heavy_damage", "One blow since its last think took 20 or more.", HEAVY_DAMAGE),
    Declaration::bit("see_dislike", "It sees someone whom it dislikes.", SEE_DISLIKE),
    Declaration::bit("see_hate", "It sees someone whom it hates.", SEE_HATE),
    Declaration::bit("see_nemesis", "It sees a nemesis.", SEE_NEMESIS),
    Declaration::bit("see_corpse", "It has just come upon a friend's corpse.", SEE_CORPSE),
    Declaration::bit(
        "suspicious",
        "It has watched someone long enough to wonder, but not to be sure.",
        SUSPICIOUS,
    ),
    Declaration::bit("enemy_occluded", "Its enemy could not be seen even if it turned.", ENEMY_OCCLUDED),
    Declaration::bit("enemy_too_far", "Its enemy is 26 m off or more.", ENEMY_TOO_FAR),
    Declaration::bit("enemy_facing_me", "Its enemy is seen, and faces it.", ENEMY_FACING_ME),
    Declaration::bit(
        "line_of_fire_blocked",
        "It can make no attack, and a wall, glass or a friend is all that stops a ranged one. Or it has no melee attack, and its enemy is too near.",
        LINE_OF_FIRE_BLOCKED,
    ),
    Declaration::bit(
        "can_stand_off",
        "It has no melee attack, and only a cooldown or a turn keeps it from a ranged one.",
        CAN_STAND_OFF,
    ),
    Declaration::test("can_attack", "It can make one of its six attacks.", &[], |_| {
        test(|me| me.mind.conditions & (CAN_MELEE1 * 0b11_1111) != 0)
    }),
    Declaration::test("under_fire", "Someone has hurt it within the last 3 s.", &[], |_| {
        test(|me| me.mind.combat.engagement.is_under_fire())
    }),
    Declaration::test(
        "outrun",
        "Its enemy has kept ahead of it for 8 s, while it was being hurt.",
        &[],
        |_| test(|me| me.mind.combat.engagement.is_outrun()),
    ),
    Declaration::test("attacking", "The task `attack` is running.", &[], |_| {
        test(|me| me.mind.combat.engagement.is_attacking)
    }),
    Declaration::bit(
        "keeps_missing",
        "Its last three swings, or six shots, have hurt nobody.",
        KEEPS_MISSING,
    ),
    Declaration::bit(
        "cannot_fight_back",
        "It is being hurt, and has found that it can neither attack its enemy nor get to them.",
        CANNOT_FIGHT_BACK,
    ),
    Declaration::test(
        "has_clear_shot",
        "A ranged attack, or with none a plain shot, would get to its enemy from here.",
        &[],
        |_| test(|me| me.could_attack_from(me.agent().position())),
    ),
    Declaration::test("in_cover", "A target can see no part of it.", &[WHOM], |given| {
        let target = given.target("target")?;
        test(move |me| target.locate(me).is_none_or(|found| me.is_hidden_from(found)))
    }),
    Declaration::bit(
        "see_friend_hurt",
        "It has no enemy, and has just seen a friend hurt or killed.",
        SEE_FRIEND_HURT,
    ),
    Declaration::bit(
        "off_post",
        "It has left the place or the facing that it had when it was disturbed.",
        OFF_POST,
    ),
    Declaration::bit("leader_far", "It is a talker, and is over 14 m from its leader.", LEADER_FAR),
    Declaration::bit(
        "enemy_far_from_leader",
        "It is a talker, and its enemy is over 14 m from its leader.",
        ENEMY_FAR_FROM_LEADER,
    ),
    Declaration::bit("just_spoke", "It has begun a line since its last think.", SPOKE),
    Declaration::test("can_speak", "Nobody within 20 m is speaking, or stopped within 2 s.", &[], |_| {
        test(|me| me.is_quiet_nearby())
    }),
    Declaration::bit("no_ammo", "One of its guns is empty.", NO_AMMO),
    Declaration::bit("provoked", "It has just turned against someone.", PROVOKED),
    Declaration::bit("hear_sound", "It hears any sound in its mask.", HEAR_SOUND),
    Declaration::bit("smell", "It smells any scent in its mask.", SMELL),
    Declaration::bit("smell_food", "It smells meat or a carcass, and is `ready` to `eat`.", SMELL_FOOD),
    Declaration::bit("used", "Someone has just used it.", USED),
    Declaration::bit("bumped", "It is a talker, and a player touches it or is walking into it.", BUMPED),
    Declaration::bit("has_leader", "It follows someone.", HAS_LEADER),
    Declaration::bit("has_route", "It has a patrol to walk.", HAS_ROUTE),
    Declaration::bit("wanders", "It has a radius to roam within.", WANDERS),
    Declaration::bit(
        "fighting",
        "It is in a fight. By threat, that outlasts its last target a little.",
        FIGHTING,
    ),
    Declaration::bit("leashed", "Its fight has taken it beyond its leash, and gone quiet.", LEASHED),
    Declaration::bit(
        "unreachable",
        "It has had no path to its target by threat for as long as its patience lasts.",
        UNREACHABLE,
    ),
    Declaration::bit(
        "no_targets",
        "Its threat table holds nobody to fight, and the last blow was 2 s ago.",
        NO_TARGETS,
    ),
    Declaration::test(
        "in_formation",
        "It has a place beside a living leader, or is in a squad and not its first.",
        &[],
        |_| test(|me| me.place_in_formation().is_some()),
    ),
    Declaration::bit("hear_combat", "It hears a sound of the sort `combat`.", HEAR_COMBAT),
    Declaration::bit("hear_world", "It hears a sound of the sort `world`.", HEAR_COMBAT << 1),
    Declaration::bit("hear_player", "It hears a sound of the sort `player`.", HEAR_COMBAT << 2),
    Declaration::bit("hear_danger", "It hears a sound of the sort `danger`.", HEAR_COMBAT << 3),
    Declaration::bit("smell_carcass", "It smells a scent of the sort `carcass`.", HEAR_COMBAT << 4),
    Declaration::bit("smell_meat", "It smells a scent of the sort `meat`.", HEAR_COMBAT << 5),
    Declaration::bit("smell_garbage", "It smells a scent of the sort `garbage`.", HEAR_COMBAT << 6),
    Declaration::bit("can_melee1", "The check for the attack `melee1` passes.", CAN_MELEE1),
    Declaration::bit("can_melee2", "The check for the attack `melee2` passes.", CAN_MELEE1 << 1),
    Declaration::bit("can_range1", "The check for the attack `range1` passes.", CAN_MELEE1 << 2),
    Declaration::bit("can_range2", "The check for the attack `range2` passes.", CAN_MELEE1 << 3),
    Declaration::bit("can_special1", "The check for the attack `special1` passes.", CAN_MELEE1 << 4),
    Declaration::bit("can_special2", "The check for the attack `special2` passes.", CAN_MELEE1 << 5),
    Declaration::test(
        "enemy_unseen",
        "It has an enemy that it has not sensed for this long.",
        &[parameter("seconds", Sort::AMOUNT, Fallback::Required, "How long.")],
        |given| {
            let seconds = given.number("seconds");
            test(move |me| {
                me.mind.senses.enemy.is_some_and(|enemy| enemy.unseen_for(me.world.clock) >= seconds)
            })
        },
    ),
    Declaration::test("ready", "No `cooldown` of this name is running.", &[NAME], |given| {
        let name = given.word(Usage::CooldownTested);
        test(move |me| me.is_ready(&name))
    }),
    Declaration::test("has_clip", "Its kind has this activity or clip.", &[NAME], |given| {
        let has = given.names.rig.choice(&given.text("name")).is_ok();
        test(move |_| has)
    }),
    Declaration::test(
        "slot_free",
        "It has one of its squad's slots, or could `claim` one.",
        &[
            NAME,
            parameter("slots", Sort::Number(1.0, 1000.0), Fallback::Number(1.0), "How many the squad has."),
            OF_GROUP,
        ],
        |given| {
            let (name, slots) = (given.word(Usage::SlotTested), given.number("slots") as usize);
            let is_of_group = given.flag("group") == Some(true);
            test(move |me| me.has_free_slot(&name, slots, is_of_group))
        },
    ),
    Declaration::test(
        "see_item",
        "There is an item for it to `fetch`.",
        &[ITEM_CLASS, ITEM_RADIUS],
        |given| {
            let (class, radius) = (given.text("class"), given.number("radius"));
            test(move |me| me.best_item(&class, radius).is_some())
        },
    ),
    Declaration::test(
        "wounded",
        "Someone has at most a share of their full health.",
        &[
            parameter("target", Sort::Target, Fallback::Text("leader"), "Who."),
            parameter("share", Sort::Number(0.0, 1.0), Fallback::Number(0.5), "From 0 to 1."),
        ],
        |given| {
            let (target, share) = (given.target("target")?, given.number("share"));
            test(move |me| {
                target
                    .locate(me)
                    .and_then(|found| me.other(found.id?))
                    .is_some_and(|other| other.health() <= other.full_health() * share)
            })
        },
    ),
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
            test(move |me| me.body().health() < me.body().full_health() * share)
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

pub(crate) fn test(holds: impl Fn(&mut Me<'_>) -> bool + Send + Sync + 'static) -> Result<Test> {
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
