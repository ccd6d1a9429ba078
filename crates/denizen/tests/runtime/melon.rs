//! The outpost's melon.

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
    Kind::new("melon")
        .classname("npc_melon")
        .faction("alien_monster")
        .health(30.0)
        .speed(units(120.0))
        .radius(units(12.0))
        .height(units(24.0))
        .paths(PathOptions::new().step_height(units(16.0)).max_climb(units(16.0)).max_drop(units(16.0)))
        .brain(Node::machine([
            State::new("idle", task("idle")).on(near(), "attacking"),
            State::new("attacking", Node::sequence([sound("melon.growl"), hunt])).on(!near(), "idle"),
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
    let scripts = ["npcs", "scenes"].into_iter().flat_map(|name| std::fs::read_dir(outpost().join(name)).unwrap());
    let others = scripts.map(|entry| entry.unwrap().path()).filter(|file| !file.ends_with("melon.luau"));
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
        console.queue(&run, Script::read(outpost().join("tour.txt")).unwrap());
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
fn it_picks_the_closest_player_and_gives_up_beyond_its_chase_distance() {
    let mut run = melon_on(field(), 30);
    let (id, far, near) =
        (run.add("melon", at(0.0, 0.0)), run.player(at(-12.8, 0.0)), run.player(at(12.8, 0.0)));
    run.pass(1.0);
    assert_eq!(run.npc(id).unwrap().state(), "idle");
    run.move_actor(far, at(-12.5, 0.0), 0.0).unwrap();
    run.move_actor(near, at(9.0, 0.0), 0.0).unwrap();
    run.pass(5.0);
    assert!(
        run.health(near) < 1e6
            && run.health(far) == 1e6
            && apart(run.position(id), at(9.0, 0.0)) > units(12.0) + 0.4
    );
    run.move_actor(near, at(-9.0, 9.0), 0.0).unwrap();
    run.pass(1.0);
    assert_eq!(run.changes().last().unwrap(), "idle: not player_within(12.7)");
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

#[test]
fn it_keeps_to_the_floor_is_blocked_collides_and_dies() {
    let steps =
        field().block([-3.0, 0.0, -20.0], [20.0, 0.3, 20.0]).block([-1.0, 0.0, -20.0], [20.0, 0.6, 20.0]);
    let mut run = melon_on(steps, 30);
    run.add_obstacle(Obstacle::block([1.0, 2.0, 4.0]), [2.0, 0.6, 0.0], 0.0).unwrap();
    let (id, other, player) =
        (run.add("melon", at(-5.0, 0.0)), run.add("melon", at(-6.0, 0.0)), run.player([6.0, 0.6, 0.0]));
    run.until(10.0, |run| {
        let [x, y, z] = run.position(id);
        assert!(
            (x + 3.0).abs() < 0.2
                || (x + 1.0).abs() < 0.2
                || run.trace([x, y + 0.03, z], [x, y - 0.03, z]).unwrap().is_some()
        );
        assert!(
            ((x - 2.0).abs() > 0.7 || z.abs() > 2.2) && apart([x, y, z], run.position(other)) > units(21.0)
        );
        run.health(player) < 1e6
    });
    run.damage(id, 30.0, Some(player)).unwrap();
    run.pass(0.1);
    assert!(
        !run.npc(id).unwrap().is_alive()
            && sounds(&run).ends_with(&["melon.squelch".to_owned(), "melon.burst".to_owned()])
    );
}
