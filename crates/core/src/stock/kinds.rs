//! The stock kinds that extend `monster`.

use super::mob::{mob, vendor};
use super::monster::{
    basic_clips, follow_leader, is_bumped, monster, reload, stand_off, take_cover_from_enemy,
};
use super::{is, wait};
use crate::animation::Clip;
use crate::brain::{Branch, Condition, Locomotion, Node, Schedule, State};
use crate::combat::Weapon;
use crate::kind::{Attack, Kind};
use crate::movement::PathOptions;
use crate::senses::StimulusKind::{Combat, Danger, Player, World};

/// Every stock kind.
pub fn stock_kinds() -> Vec<Kind> {
    let still = || Node::machine([State::new("idle", Node::named("idle"))]);
    vec![
        monster(),
        leaper(),
        shooter(),
        turret(),
        talker(),
        mob(),
        vendor(),
        Kind::new("flier").extends("monster").locomotion(Locomotion::Fly).acceleration(12.0),
        Kind::new("swimmer").extends("monster").locomotion(Locomotion::Swim).acceleration(8.0),
        Kind::new("civilian")
            .extends("talker")
            .faction("human_passive")
            .paths(PathOptions::new().max_drop(0.0))
            .speed(2.5)
            .placeholder_clips(basic_clips())
            .part("fight", Node::named("run_from_enemy")),
        guard(),
        Kind::new("inert").locomotion(Locomotion::Fixed).sight_range(0.0).hears([]).brain(still()),
        Kind::new("corpse").health(0.0).brain(still()),
    ]
}

/// Walks beside its leader, and reloads behind low cover if that is at hand.
fn guard() -> Kind {
    let duck = Node::stock("take_cover").with("low", true).with("radius", 4);
    let is_at_hand = Condition::stock("has_low_cover").with("radius", 4);
    let mut reload = reload();
    reload.steps.insert(0, Node::attempt(Node::choose([Branch::when(is_at_hand, duck)])));
    reload.steps.push(look_again());
    Kind::new("guard")
        .extends("talker")
        .faction("player_ally")
        .placeholder_clips(shooting_clips())
        .var("rounds", 17)
        .weapon("gun", gun())
        .part("reload", reload)
        .part("follow_leader", following(follow_leader().with("beside", true)))
}

/// Comes up from behind low cover.
fn look_again() -> Node {
    Node::attempt(Node::choose([Branch::when(
        Condition::stock("crouched"),
        Node::stock("peek").with("seconds", 0.5),
    )]))
}

fn until_used(schedule: Schedule) -> Schedule {
    schedule.interrupt(is("used")).interrupt(is_bumped())
}

/// Noise and the like a follower leaves to its leader.
fn alarm() -> Condition {
    Condition::any(["damaged", "see_fear", "hear_danger"].map(is))
}

fn following(follow: Node) -> Schedule {
    until_used(Schedule::new("follow_leader", [follow.with("within", 2.4)]).interrupt(alarm()))
        .interrupt(!is("has_leader"))
}

fn gun() -> Weapon {
    Weapon::hitscan(50.0).damage(4.0).spread(2.5).ammo("rounds")
}

pub(super) fn shooting_clips() -> impl Iterator<Item = Clip> {
    let own = [
        Clip::new("range_attack1", 0.8).event(0.3, "gun"),
        Clip::new("reload", 1.5).event(1.2, "reload"),
        Clip::new("melee_attack1", 0.9).event(0.3, "strike"),
    ];
    basic_clips().into_iter().chain(own)
}

pub(super) fn pounce(damage: f32) -> Schedule {
    let steps = [
        Node::named("face"),
        Node::named("attack").with("name", "range1"),
        Node::named("leap").with("damage", damage),
        wait(0.4),
    ];
    Schedule::new("range_attack1", [Node::sequence(steps)])
}

fn leaper() -> Kind {
    let clips = basic_clips().into_iter().chain([Clip::new("range_attack1", 0.3)]);
    Kind::new("leaper")
        .extends("monster")
        .placeholder_clips(clips)
        .attack("range1", Attack::new().from(0.0).to(6.5).cooldown(2.0))
        .part("range_attack1", pounce(10.0))
}

/// Two of a squad fire at once, while the rest keep their heads down.
fn shooter() -> Kind {
    let has_slot = || is("slot_free").with("name", "fire").with("slots", 2);
    // A shot that is under way is not cut short by its own cooldown.
    let goes_on = Condition::any([
        Condition::stock("attacking"),
        Condition::all([is("can_range1"), !is("keeps_missing")]),
    ]);
    let burst = [
        Node::named("claim").with("name", "fire").with("slots", 2),
        Node::times(3, Node::guard(goes_on, Node::named("range_attack1_no_turn"))),
    ];
    let fire = Schedule::new("open_fire", [Node::named("face")].into_iter().chain(burst))
        .interrupt(is("hear_danger"))
        // An enemy at the edge of its range would otherwise have it stop and start on every think.
        .on_fail(Node::named("cooldown").with("name", "reconsider").with("seconds", 0.6));
    let has_turn = || is("slot_free").with("name", "grenade");
    let rest = Node::named("cooldown").with("name", "grenade").with("seconds", 8);
    // The shout and the pause give a player fair warning.
    let warn = Node::named("speak").with("line", "grenade").with("optional", true);
    let throw = Schedule::new(
        "throw_grenade",
        [
            rest,
            Node::named("claim").with("name", "grenade"),
            Node::parallel([warn, wait(0.3)]),
            Node::named("range_attack2"),
        ],
    );
    let duck = || Node::named("take_cover").with("low", true);
    let mut keep_down = take_cover_from_enemy(duck());
    keep_down.steps.push(look_again());
    // One who must wait for its turn to advance keeps their enemy's head down meanwhile.
    let may_cover = [
        is("ready").with("name", "covering_fire"),
        !is("enemy_unseen").with("seconds", 4),
        Condition::stock("can_suppress"),
    ];
    let covering_fire = [
        Node::named("cooldown").with("name", "covering_fire").with("seconds", 6),
        Node::stock("suppress").with("seconds", 2),
    ];
    let covering_fire =
        Schedule::new("covering_fire", covering_fire).interrupt(is("hear_danger")).interrupt(is("damaged"));
    let is_hidden = Node::guard(Condition::stock("in_cover"), wait(0.0));
    let reload = Schedule::new(
        "reload_in_cover",
        [Node::attempt(duck()), is_hidden, Node::named("reload"), look_again()],
    )
    .interrupt(is("hear_danger"))
    .on_fail(Node::named("reload"));
    // Two at a time go after an enemy who is out of sight, so that a squad does not jam a doorway.
    let take_point = Node::named("claim").with("name", "advance").with("slots", 2);
    let advance = Node::sequence([take_point, Node::named("chase_enemy")]);
    let fight = Node::choose([
        Branch::when(is("can_melee1"), Node::named("melee_attack1")),
        Branch::when(is("no_ammo"), Node::named("reload_in_cover")),
        Branch::when(
            Condition::all([is("can_range2"), is("ready").with("name", "grenade"), has_turn()]),
            throw.into(),
        ),
        Branch::when(Condition::all([is("can_range1"), has_slot()]), Node::named("open_fire")),
        // A kind's own `open_fire` may fail as it empties the gun, and the choice goes on from here.
        Branch::when(is("no_ammo"), Node::named("reload_in_cover")),
        Branch::when(is("can_range1"), Node::named("take_cover_from_enemy")),
        Branch::when(is("line_of_fire_blocked"), Node::named("establish_line_of_fire")),
        Branch::when(is("can_stand_off"), stand_off()),
        Branch::when(is("see_enemy"), Node::named("chase_enemy")),
        Branch::when(
            Condition::all([has_slot(), is("slot_free").with("name", "advance").with("slots", 2)]),
            advance,
        ),
        Branch::when(Condition::all(may_cover), covering_fire.into()),
        Branch::always(Node::named("standoff")),
    ]);
    Kind::new("shooter")
        .extends("monster")
        .faction("human_military")
        .squads(true)
        .sight_cone(157.0)
        .hears([Combat, World, Player, Danger])
        .placeholder_clips(shooting_clips())
        .var("rounds", 12)
        .weapon("gun", gun())
        .part("open_fire", fire)
        .part("reload_in_cover", reload)
        .part("take_cover_from_enemy", keep_down)
        .part("fight", fight)
}

fn turret() -> Kind {
    let fight = Node::choose([
        Branch::when(is("can_range1"), Node::named("range_attack1")),
        Branch::always(Node::named("standoff")),
    ]);
    let clips = [Clip::new("idle", 1.0), Clip::new("range_attack1", 0.6).event(0.3, "gun")];
    let kind = Kind::new("turret")
        .extends("monster")
        .faction("machine")
        .locomotion(Locomotion::Fixed)
        .sight_cone(360.0)
        .sight_range(30.0)
        .blood(None)
        .hears([]);
    let kind = kind
        .placeholder_clips(clips)
        .weapon("gun", Weapon::hitscan(30.0).damage(4.0).spread(1.0))
        .attack("range1", Attack::new().from(0.0).to(30.0));
    kind.part("fight", fight)
        .part("search", wait(1.0))
        .part("keep_watch", Node::sequence([wait(5.0), Node::named("signal").with("name", "calm")]))
}

/// Follows whoever uses it, and gets out of their way.
fn talker() -> Kind {
    let speak =
        |line: &str| Node::named("speak").with("line", line).with("urgent", true).with("optional", true);
    let answer =
        Node::choose([Branch::when(is("has_leader"), speak("follow")), Branch::always(speak("stay"))]);
    let sociable = |otherwise: Node| {
        Node::choose([
            Branch::when(is("used"), Schedule::new("answer", [answer.clone(), wait(0.1)]).into()),
            Branch::when(is_bumped(), Node::named("step_aside")),
            Branch::when(is("leader_far"), Node::named("rejoin_leader")),
            Branch::when(Condition::all([is("has_leader"), !alarm()]), Node::named("follow_leader")),
            Branch::always(otherwise),
        ])
    };
    let idle = Node::forever(Node::sequence([
        wait(8.0).with("up_to", 25),
        Node::choose([
            Branch::when(
                is("player_within").with("distance", 6),
                Node::named("speak").with("line", "idle").with("optional", true),
            ),
            Branch::always(wait(0.0)),
        ]),
    ]));
    let stand = until_used(Schedule::new("idle_stand", [idle]))
        .interrupt(is("hear_sound"))
        .interrupt(is("has_route"));
    let until_wanted =
        || Node::race([Node::inherited(), Node::wait_until(Condition::any([is("used"), is_bumped()]))]);
    Kind::new("talker")
        .extends("monster")
        .faction("player_ally")
        .talks(true)
        .sight_cone(269.0)
        .hears([Combat, World, Danger])
        .part("follow_leader", following(follow_leader()))
        .part("idle_stand", stand)
        .part("idle_walk", until_wanted())
        .part("alert_stand", until_wanted())
        .part("loiter", sociable(Node::inherited()))
        .part("keep_watch", sociable(Node::inherited()))
        .part(
            "run_from_enemy",
            Schedule::new("run_from_enemy", [Node::named("flee"), Node::named("cower")])
                .interrupt(is("hear_danger"))
                .on_fail(Node::named("cower")),
        )
        .part(
            "search",
            Node::choose([
                Branch::when(is("has_leader"), Node::named("forget_enemy")),
                Branch::always(wait(1.0)),
            ]),
        )
}
