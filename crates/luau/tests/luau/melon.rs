//! The example melon, beside the same one in Rust.

use denizen_core::{Actor, Branch, Condition, Kind, Node, PathOptions, State, units};

use crate::support::{Run, load};

fn melon_in_rust() -> Kind {
    let is_near = || Condition::named("player_within").with("distance", units(500.0));
    let sound = |name: &str| Node::named("sound").with("name", name);
    let bite = Node::sequence([
        Node::wait_until(Condition::named("in_reach").with("target", "player")),
        sound("melon.bite"),
        Node::named("melee").with("damage", 5).with("target", "player"),
        Node::named("wait").with("seconds", 1),
    ]);
    let follow = Node::named("follow").with("target", "player").with("replan", 1);
    let attack = Node::sequence([sound("melon.growl"), Node::parallel([follow, Node::forever(bite)])]);
    let cry = |name: &'static str| {
        move |me: &mut denizen_core::Me<'_>| {
            me.sound(name);
            Ok(())
        }
    };
    let at_attacker = |name: &str| Node::named(name).with("target", "attacker");
    let hide = Node::sequence([
        Node::attempt(Node::choose(["take_cover", "flee"].map(|name| Branch::always(at_attacker(name))))),
        Node::race([Node::named("wait").with("seconds", 3), Node::wait_until(Condition::named("damaged"))]),
    ]);
    Kind::new("melon")
        .classname("npc_melon")
        .faction("alien_monster")
        .health(30.0)
        .speed(units(120.0))
        .radius(units(12.0))
        .height(units(24.0))
        .paths(PathOptions::new().step_height(units(16.0)).max_climb(units(16.0)).max_drop(units(16.0)))
        .brain(Node::machine([
            State::new("idle", Node::named("idle"))
                .on(is_near(), "attacking")
                .on(Condition::named("damaged"), "provoked"),
            State::new("attacking", attack)
                .on(!Condition::named("player_within").with("distance", units(750.0)), "idle")
                .on(Condition::named("cannot_fight_back"), "hiding"),
            State::new("provoked", at_attacker("chase"))
                .on(is_near(), "attacking")
                .on_done("idle")
                .on_fail("hiding"),
            State::new("hiding", hide).on_done("idle"),
        ]))
        .on("damaged", cry("melon.squelch"))
        .on("died", cry("melon.burst"))
}

fn hunt(kinds: Vec<Kind>) -> (Run, u64) {
    let mut run = Run::of_kinds(kinds);
    let player = run.world.add_actor(Actor::player().at([6.0, 0.0, 0.0])).unwrap();
    let hash_while_biting = run.ticks(120).world.state_hash();
    run.world.move_actor(player, [-18.0, 0.0, 0.0], 0.0).unwrap();
    for _ in 0..2 {
        run.ticks(30);
        run.world.damage(run.npc, 20.0, Some(player)).unwrap();
    }
    run.ticks(5);
    (run, hash_while_biting)
}

#[test]
fn the_melon_gives_the_same_events_in_luau_and_in_rust() {
    let (luau, luau_hash) = hunt(load(include_str!("../../../../examples/outpost/npcs/melon.luau")).unwrap());
    let (rust, rust_hash) = hunt(vec![melon_in_rust()]);
    assert_eq!(luau.events, rust.events);
    assert_eq!(luau_hash, rust_hash);
    for sound in ["melon.growl", "melon.bite", "melon.squelch", "melon.burst"] {
        assert!(luau.said().iter().any(|said| said == sound), "no {sound} in {:?}", luau.said());
    }
}
