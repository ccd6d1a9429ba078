//! The stock `mob`: a server's states, threat and evade, written with the builders that users get.

use super::monster::{follow_leader, melee_clips, shelter};
use super::{is, task, wait};
use crate::brain::{Branch, Condition, Node, Schedule, State};
use crate::combat::Weapon;
use crate::kind::{Attack, Kind};
use crate::movement::PathOptions;
use crate::threat::{Rank, Threat};
use crate::value::yards;

fn when(condition: &str, part: &str) -> Branch {
    Branch::when(is(condition), task(part))
}

pub fn mob() -> Kind {
    let kind = Kind::new("mob")
        .faction("alien_monster")
        .rank(Rank::Normal)
        .threat(Threat::new())
        .sight_cone(360.0)
        .memory(f32::INFINITY)
        .hears([])
        .speed(yards(7.0))
        .walk_speed(yards(2.5))
        .turn_speed(720.0)
        .paths(PathOptions::new().max_drop(2.0))
        .placeholder_clips(melee_clips())
        .weapon("strike", Weapon::melee(1.8))
        .attack("melee1", Attack::new().cooldown(2.0))
        .brain(states());
    peacetime().into_iter().chain(fighting()).fold(kind, |kind, (name, node)| kind.part(name, node))
}

/// A mob that starts no fight, and stops for whoever talks to it.
pub fn vendor() -> Kind {
    let has_left = !is("near").with("target", "user").with("distance", yards(8.0));
    let ends = Node::wait_until(Condition::any([is("has_enemy"), has_left]));
    Kind::new("vendor")
        .extends("mob")
        .faction("human_passive")
        .threat(Threat::new().passive(true))
        .part("attend", Node::race([task("watch").with("target", "user"), wait(20.0), ends]))
}

fn states() -> Node {
    let wary = |name: &str, part: &str| {
        State::new(name, task(part)).on(is("has_enemy"), "combat").on(is("fighting"), "combat")
    };
    let gives_up = ["leashed", "unreachable", "no_targets"];
    let combat =
        gives_up.iter().fold(State::new("combat", task("engage")), |state, why| state.on(is(why), "evade"));
    Node::machine([
        wary("roam", "roam"),
        State::new("idle", task("idle")).peaceful(),
        combat.on(!is("fighting"), "evade"),
        State::new("evade", task("return_home")).peaceful().on_done("default").on_fail("default"),
        State::new("follow", task("keep_up")).peaceful().on(!is("has_leader"), "default"),
        wary("guard", "keep_up").on(!is("has_leader"), "default"),
        wary("formation", "march"),
    ])
}

/// Runs the first part whose condition holds, and chooses again when any of those changes.
fn first_of(choices: &[(&str, Node)], otherwise: Node) -> Node {
    let guarded = |index: usize, own: Option<&str>, node: &Node| {
        let earlier = choices[..index].iter().map(|(condition, _)| !is(condition));
        let holds = Condition::all(own.map(is).into_iter().chain(earlier));
        Branch::when(holds.clone(), Node::race([Node::wait_until(!holds), node.clone()]))
    };
    let branches =
        choices.iter().enumerate().map(|(index, (condition, node))| guarded(index, Some(condition), node));
    Node::choose(branches.chain([guarded(choices.len(), None, &otherwise)]))
}

fn peacetime() -> [(&'static str, Node); 6] {
    let walk = |name: &str| task(name).with("gait", "walk");
    let or_wait = |node: Node| Node::forever(Node::choose([Branch::always(node), Branch::always(wait(2.0))]));
    let patrol = or_wait(walk("patrol"));
    let wander = Node::forever(Node::sequence([wait(2.0).with("up_to", 10), walk("wander")]));
    let follow = follow_leader().with("within", yards(2.5));
    let go_home = Node::choose([
        Branch::always(task("move_to").with("target", "home").with("partial", false)),
        Branch::always(task("teleport_home")),
    ]);
    let cry = task("sound").with("name", "death").with("optional", true);
    [
        ("roam", first_of(&[("has_route", patrol), ("wanders", wander)], task("idle"))),
        ("keep_up", first_of(&[("has_leader", follow)], task("idle"))),
        ("march", first_of(&[("in_formation", task("keep_formation"))], task("roam"))),
        ("return_home", go_home),
        ("stunned", task("pose").with("name", "stunned").with("optional", true)),
        ("die", Node::sequence([cry, task("collapse")])),
    ]
}

fn fighting() -> [(&'static str, Node); 6] {
    // A change of target starts the strategy afresh.
    let fight = Schedule::new("fight", [Node::forever(task("strategy"))]).interrupt(is("new_enemy"));
    let can_act = || Condition::any(["can_melee1", "can_range1", "can_cast"].map(is));
    let gives_up = Condition::any([can_act(), is("cannot_fight_back")]);
    let hold_ground = Node::race([task("watch"), Node::wait_until(!is("in_reach"))]);
    // With no way there it keeps trying, and does not fail again on every try.
    let keep_trying =
        Node::race([task("follow"), task("watch"), Node::wait_until(is("in_reach")), wait(5.0)]);
    let close_in = Node::choose([
        Branch::always(Node::sequence([task("chase").with("keep_up", true), hold_ground])),
        // It may be in reach where no path goes, as beside a crate.
        Branch::always(Node::guard(is("in_reach"), task("watch"))),
        Branch::always(keep_trying),
    ]);
    let strategy = [
        when("can_cast", "cast_any"),
        when("can_melee1", "melee_attack1"),
        when("can_range1", "range_attack1"),
        when("cannot_fight_back", "seek_shelter"),
        Branch::always(task("close_in")),
    ];
    [
        ("engage", first_of(&[("has_enemy", fight.into())], task("idle"))),
        ("strategy", Node::choose(strategy)),
        ("melee_attack1", task("attack").with("name", "melee1")),
        ("range_attack1", task("attack").with("name", "range1")),
        ("close_in", Node::race([Node::wait_until(gives_up), close_in])),
        (
            "seek_shelter",
            Node::race([Node::wait_until(Condition::any([can_act(), !is("cannot_fight_back")])), shelter()]),
        ),
    ]
}
