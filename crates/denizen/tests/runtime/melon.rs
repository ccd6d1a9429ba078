//! What only the Rust API can show of the outpost's melon. The rest is in the outpost's `tests`.

use denizen::*;

use crate::support::*;

fn in_rust() -> Kind {
    let near = || is("player_within").with("distance", units(500.0));
    let sound = |name: &str| task("sound").with("name", name);
    let bite = [
        Node::wait_until(is("in_reach").with("target", "player")),
        sound("melon.bite"),
        task("melee").with("damage", 5).with("target", "player"),
        wait(1.0),
    ];
    let hunt = Node::parallel([
        task("follow").with("target", "player").with("replan", 1),
        Node::forever(Node::sequence(bite)),
    ]);
    let cry = |name: &'static str| {
        move |me: &mut Me<'_>| {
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
                .on(near(), "attacking")
                .on(Condition::named("damaged"), "provoked"),
            State::new("attacking", Node::sequence([sound("melon.growl"), hunt]))
                .on(!Condition::named("player_within").with("distance", units(750.0)), "idle")
                .on(Condition::named("cannot_fight_back"), "hiding"),
            State::new("provoked", at_attacker("chase"))
                .on(near(), "attacking")
                .on_done("idle")
                .on_fail("hiding"),
            State::new("hiding", hide).on_done("idle"),
        ]))
        .on("damaged", cry("melon.squelch"))
        .on("died", cry("melon.burst"))
}

fn melon_on(level: LevelBuilder, tick_rate: u32) -> Run {
    Run::of(
        &project(level, [])
            .script(outpost().join("npcs/melon.luau"))
            .unwrap()
            .tick_rate(tick_rate)
            .build()
            .unwrap(),
    )
}

fn sounds(run: &Run) -> Vec<String> {
    run.pick(|kind| if let EventKind::Sound { sound, .. } = kind { Some(sound.to_string()) } else { None })
}

#[test]
fn rust_and_luau_give_the_same_events() {
    let entries =
        ["npcs", "scenes"].into_iter().flat_map(|name| std::fs::read_dir(outpost().join(name)).unwrap());
    let others = entries.map(|entry| entry.unwrap().path()).filter(|file| !file.ends_with("melon.luau"));
    let projects = [
        Project::load(outpost()).unwrap(),
        others
            .fold(Project::open(outpost().join("outpost.map")).unwrap(), |builder, file| {
                builder.script(file).unwrap()
            })
            .kind(in_rust())
            .build()
            .unwrap(),
    ];
    let [luau, rust] = projects.map(|project| {
        let mut run = Run::of(&project);
        let mut console = Console::new(&project, &mut run).unwrap();
        console.queue(&run, ConsoleScript::read(outpost().join("tour.txt")).unwrap());
        for _ in 0..1500 {
            console.update(&mut run).unwrap();
            run.tick_once();
        }
        run
    });
    assert!(
        ["melon.growl", "melon.bite", "melon.squelch", "melon.burst"]
            .iter()
            .all(|sound| sounds(&luau).contains(&sound.to_string()))
    );
    assert_eq!(luau.events, rust.events);
}

#[test]
fn it_replans_once_a_second() {
    let mut run = melon_on(field(), 30);
    let (_, player) = (run.add("melon", at(-15.0, 0.0)), run.player(at(-8.0, 0.0)));
    for tick in 0..240 {
        run.move_actor(player, at(tick as f32 * 0.1 - 8.0, 0.0), 0.0).unwrap();
        run.step();
    }
    assert_eq!(run.path_queue().served, 8);
}

#[test]
fn it_spends_its_whole_movement_across_several_segments_in_one_tick() {
    // A slalom, whose legs are far shorter than the 3 m that the melon rolls in a tick of a second.
    let slalom = (0..8).fold(Level::builder().block([-1.0, -1.0, -1.0], [11.0, 0.0, 1.0]), |level, index| {
        let (x, side) = (1.0 + index as f32 * 1.1, if index % 2 == 0 { 1.0 } else { -1.0 });
        level.block([x, 0.0, 0.0], [x + 0.1, 3.0, side])
    });
    let mut run = melon_on(slalom, 1);
    let (id, goal) = (run.add("melon", at(0.0, 0.0)), at(10.3, 0.0));
    run.player(goal);
    let left = |run: &Run| run.navigator_for("melon").unwrap().path(run.position(id), goal).unwrap();
    for _ in 0..2 {
        let before = left(&run);
        run.step();
        let (gained, corners) =
            (before.length - left(&run).length, before.points.len() - left(&run).points.len());
        assert!(
            gained > units(120.0) * 0.88 && gained <= units(120.0) && corners >= 3,
            "{gained} m and {corners} corners"
        );
    }
}
