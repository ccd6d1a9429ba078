//! The stock kinds, written with the builders that users get.

use crate::brain::condition::Condition;
use crate::brain::node::{Branch, Node, Schedule, State};
use crate::kind::Kind;
use crate::kind::traits::Locomotion;
use crate::level::data::{Archetype, StandIn};
use crate::movement::options::PathOptions;

/// Every stock kind.
pub fn stock_kinds() -> Vec<Kind> {
    let shoot = Schedule::new(
        "range_attack",
        [Node::named("face"), wait(0.3), Node::attempt(Node::named("shoot").with("damage", 4)), wait(0.3)],
    );
    let turret = Node::choose([Branch::when(is("see_enemy"), shoot.into()), Branch::always(wait(0.2))]);
    vec![
        monster(),
        Kind::new("flier").extends("monster").locomotion(Locomotion::Fly).acceleration(12.0),
        Kind::new("swimmer").extends("monster").locomotion(Locomotion::Swim).acceleration(8.0),
        Kind::new("turret")
            .extends("monster")
            .faction("machine")
            .locomotion(Locomotion::Fixed)
            .sight_cone(360.0)
            .sight_range(30.0)
            .part("fight", turret),
        Kind::new("civilian")
            .faction("human_passive")
            .speed(2.5)
            .sight_range(0.0)
            .brain(Node::machine([State::new("idle", Node::named("idle"))])),
        Kind::new("inert").extends("civilian").faction("none").locomotion(Locomotion::Fixed),
        Kind::new("corpse").extends("civilian").faction("none").health(0.0),
    ]
}

fn is(name: &str) -> Condition {
    Condition::named(name)
}

fn wait(seconds: f32) -> Node {
    Node::named("wait").with("seconds", seconds)
}

/// Stands until it sees an enemy, then runs up and hits it.
fn monster() -> Kind {
    let brain = Node::machine([
        State::new("idle", Node::named("idle")).on(is("has_enemy"), "combat"),
        State::new("combat", Node::named("fight")).on(!is("has_enemy"), "alert"),
        State::new("alert", wait(5.0)).on(is("has_enemy"), "combat").on_done("idle"),
    ]);
    let fight = Node::choose([
        Branch::when(is("can_melee"), Node::named("melee_attack")),
        Branch::always(Node::named("chase_enemy")),
    ]);
    let attack = Schedule::new(
        "melee_attack",
        [Node::named("face"), wait(0.3), Node::attempt(Node::named("melee")), wait(0.6)],
    );
    let chase = Schedule::new("chase_enemy", [Node::named("chase")])
        .interrupt(is("can_melee"))
        .interrupt(is("new_enemy"));
    let stand_off = Schedule::new("stand_off", [Node::race([Node::named("watch"), wait(2.0)])])
        .interrupt(is("can_melee"))
        .interrupt(is("new_enemy"));
    Kind::new("monster")
        .faction("alien_monster")
        .paths(PathOptions::new().max_drop(2.0))
        .condition("can_melee", is("in_reach").with("reach", 0.6))
        .brain(brain)
        .part("fight", fight)
        .part("melee_attack", attack)
        .part("chase_enemy", chase.on_fail(Node::named("stand_off")))
        .part("stand_off", stand_off)
}

/// The stock kind that serves for an archetype.
pub(crate) fn base_of(archetype: Archetype) -> &'static str {
    match archetype {
        Archetype::Melee => "monster",
        Archetype::Flier => "flier",
        Archetype::Swimmer => "swimmer",
        Archetype::Turret => "turret",
        Archetype::Civilian => "civilian",
        Archetype::Corpse => "corpse",
        Archetype::Inert => "inert",
    }
}

/// A kind for a class that has none.
pub(crate) fn stand_in(class: &str, like: &StandIn) -> Kind {
    let kind = Kind::new(class).extends(base_of(like.archetype)).faction(&like.faction);
    kind.radius(like.hull.radius.clamp(0.05, 20.0)).height(like.hull.height.clamp(0.05, 50.0))
}
