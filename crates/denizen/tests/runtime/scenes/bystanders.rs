//! NPCs that are asleep or prisoners, and what NPCs' blows do to the scenery.

use super::stage::*;

fn sleeper(keys: &str) -> Run {
    let entities =
        format!("npc_mime z; origin=0 0 0; {keys}\nnpc_mime mate; origin=0 200 0; sleepstate=3\n{WALL}");
    settled(open("goldsrc", &entities).kind(mime()))
}

#[test]
fn each_sleep_state_wakes_for_its_own_causes() {
    let causes: [fn(&mut Run); 5] = [
        |run| _ = run.player(spot(70.0, 0.0)),
        |run| _ = run.player(spot(-200.0, 0.0)),
        |run| _ = run.player(spot(130.0, 0.0)),
        |run| run.world.damage(run.one("z"), 1.0, None).unwrap(),
        |run| run.input("z Wake"),
    ];
    // A player in front, behind, and beyond a wall; a wound; and the input.
    for (keys, expected) in [
        ("sleepstate=1", [1, 1, 0, 1, 1]),
        ("sleepstate=2", [1, 1, 0, 0, 1]),
        ("sleepstate=3", [0, 0, 0, 0, 1]),
        ("sleepstate=3; wakeradius=150", [1, 0, 1, 0, 1]),
        ("spawnflags=128", [0, 0, 0, 1, 1]),
    ] {
        let woke = causes.map(|cause| {
            let mut run = sleeper(keys);
            assert_eq!(run.who("z").state(), "asleep");
            cause(&mut run);
            run.pass(1.0);
            assert_eq!(run.who("z").state() == "asleep", run.fired("z", "OnWake") == 0);
            run.fired("z", "OnWake")
        });
        assert_eq!(woke, expected, "{keys}");
    }
}

#[test]
fn a_squad_wakes_together_if_it_is_told_to() {
    for key in [0, 1] {
        let mut run = sleeper(&format!("sleepstate=3; wakesquad={key}"));
        ["z SetSquad pack", "mate SetSquad pack", "z Wake"].iter().for_each(|input| run.input(input));
        run.tick_once();
        assert_eq!(run.fired("mate", "OnWake"), key);
    }
}

#[test]
fn nobody_notices_a_sleeper_until_something_wakes_it() {
    let wakers: [fn(&mut Run); 3] = [
        |run| run.input("a Wake"),
        |run| run.input("s MoveToPosition"),
        |run| _ = run.world.order(run.one("a"), Order::idle(9.0)).unwrap(),
    ];
    for wake in wakers {
        let mut run = staged([Scene::new("s", "a")]);
        ["a Sleep", "b Kill"].iter().for_each(|input| run.input(input));
        let (a, guard) = (run.one("a"), run.add("guard", at(-6.0, 0.0)));
        run.pass(2.0);
        assert_eq!((run.npc(guard).unwrap().enemy(), run.who("a").enemy()), (None, None));
        assert_eq!(run.explain_sight(guard, a).unwrap(), Perception::Invisible);
        wake(&mut run);
        run.until(1.0, |run| run.npc(guard).unwrap().enemy() == Some(a));
    }
}

#[test]
fn a_goldsrc_prisoner_neither_attacks_nor_is_attacked() {
    // Flag 128 means nothing there.
    for (flags, fight) in [(128, true), (16, false)] {
        let mut run = settled(open(
            "goldsrc",
            &format!(
                "monster_zombie z; origin=0 0 0; spawnflags={flags}\nmonster_barney g; origin=150 0 0; angle=180"
            ),
        ));
        ["z Sleep", "z Wake"].iter().take(if fight { 0 } else { 2 }).for_each(|input| run.input(input));
        run.pass(1.0);
        assert_eq!(["z", "g"].map(|name| run.who(name).enemy().is_some()), [fight; 2]);
        let (zombie, player) = (run.one("z"), run.player(spot(40.0, 0.0)));
        run.damage(zombie, 1.0, Some(player)).unwrap();
        run.pass(3.0);
        assert!(fight || run.health(player) == 1e6);
    }
}

#[test]
fn melee_blows_and_blades_wear_breakables_down() {
    let swing = Clip::new("swing", 0.3)
        .point("hilt", &[[0.0, 1.0, 0.0]])
        .point("tip", &[[1.0, 1.0, -1.0], [2.0, 1.0, 0.0], [1.0, 1.0, 1.0]]);
    let cut = task("play").with("name", "swing").with("blade", "w");
    let punch = task("play").with("name", "jab");
    for (weapon, blow) in [(Weapon::melee(2.0), punch), (Weapon::blade("hilt", "tip"), cut)] {
        let kind = Kind::new("npc_vandal")
            .clip(swing.clone())
            .clip(Clip::new("jab", 0.3).event(0.1, "w"))
            .weapon("w", weapon.damage(10.0))
            .brain(Node::sequence([Node::times(3, blow), task("idle")]));
        let entities = "npc_vandal v; origin=0 0 0
            func_breakable near; health=25; box=40 -60 0 48 60 99
            func_breakable behind; health=1; box=56 -8 0 64 8 60";
        let mut run = settled(open("goldsrc", entities).kind(kind));
        run.until(2.0, |run| !run.has("near"));
        assert!(run.has("behind"));
        assert_eq!(run.outputs("near"), ["OnHealthChanged", "OnHealthChanged", "OnBreak"]);
    }
}

#[test]
fn an_unseen_actor_is_still_in_nobodys_way_after_its_scene() {
    let mut run = mapped(&own("s; actor=a; play=act"));
    let actor = run.one("a");
    run.begin("s");
    run.set_unseen(actor, true).unwrap();
    run.pass(2.0);
    assert_eq!(run.fired("s", "OnEndSequence"), 1);
    let [x, y, z] = run.position(actor);
    let walker = run.add("npc_mime", [x - 1.5, y, z]);
    run.assert_gets_to(walker, [x, y, z]);
    assert_eq!(run.position(actor), [x, y, z]);
}
