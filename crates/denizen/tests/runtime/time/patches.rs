//! A save survives the edits that an ordinary patch makes.

use std::collections::BTreeMap;

use denizen::*;

use super::edits::{carried, said};
use super::*;

fn assert_no_loss(problems: &[Problem]) {
    assert!(problems.iter().all(|problem| problem.severity == Severity::Note), "{problems:?}");
}

#[test]
fn a_variable_keeps_any_value_unless_it_is_declared_as_another_sort() {
    let kind = |count: Value| Kind::new("x").var("loot", false).var("mood", 0).var("count", count);
    let (mut run, id) = Run::alone(kind(0.into()));
    run.set_var(id, "loot", "sword")
        .and(run.set_var(id, "mood", "grim"))
        .and(run.set_var(id, "count", 3))
        .unwrap();
    carried(&run, project(field(), [kind("none".into()).health(120.0)]), |run, problems| {
        let values =
            ["loot", "mood", "count"].map(|name| run.npc(id).unwrap().var(name).unwrap().to_string());
        assert_eq!(values, ["sword", "grim", "none"]);
        assert!(problems.len() == 1 && said(&problems, "`count` now holds another sort"), "{problems:?}");
    });
}

#[test]
fn a_renamed_kind_is_found_by_its_class_or_its_former_name() {
    let level = || field().npc("npc_boss", "", at(0.0, 0.0), 0.0);
    let old = [Kind::new("boss").classname("npc_boss"), Kind::new("rat").var("bites", 0)];
    let row = |kind: &str| [SpawnEntry::new(Spawn::of(kind).at(at(5.0, 5.0)))];
    let mut run = Run::of(&project(level(), old).spawns(row("rat")).build().unwrap());
    let [boss, rat] = run.npcs().map(|npc| npc.id()).collect::<Vec<_>>()[..] else { panic!() };
    run.set_var(rat, "bites", 4).and(run.damage(boss, 30.0, None)).unwrap();
    let traveller = run.world.clone().take_npc(rat).unwrap();
    let mouse = Kind::new("mouse").formerly("rat").var("nips", 0).var_formerly("nips", "bites");
    let edited = project(level(), [mouse, Kind::new("ogre").classname("npc_boss")]).spawns(row("mouse"));
    carried(&run, edited, |mut run, problems| {
        assert_eq!(problems, []);
        run.pass(1.0);
        assert_eq!(
            (run.npcs().count(), run.npc(boss).unwrap().kind(), run.health(boss)),
            (2, Some("ogre"), 70.0)
        );
        let (arrival, problems) = run.put_npc(&traveller, at(9.0, 9.0), 0.0).unwrap();
        assert_eq!(problems, []);
        for id in [rat, arrival] {
            let npc = run.npc(id).unwrap();
            assert_eq!((npc.kind(), npc.var("nips")), (Some("mouse"), Ok(&Value::Number(4.0))));
        }
    });
}

#[test]
fn undoing_an_edit_brings_a_placed_npc_back() {
    let level = || field().npc("npc_boss", "king", at(0.0, 0.0), 0.0);
    let whole = project(level(), [Kind::new("boss").classname("npc_boss")]).build().unwrap();
    for slip in [
        project(level(), []),
        project(field(), []),
        project(level(), [Kind::new("bos").classname("npc_bos")]),
    ] {
        let mut run = Run::of(&whole);
        for project in [&slip.build().unwrap(), &whole] {
            project.reload(&mut run.world).unwrap();
            run.pass(0.5);
        }
        assert_eq!(
            run.npcs().map(|npc| (npc.name(), npc.kind())).collect::<Vec<_>>(),
            [(Some("king"), Some("boss"))]
        );
    }
}

#[test]
fn namesakes_are_told_apart_by_where_they_were_placed() {
    let level = |name: &str, places: &[f32]| {
        places.iter().fold(field(), |level, &x| level.npc("inert", name, at(x, 0.0), 0.0))
    };
    for name in ["guard", ""] {
        let mut run = Run::new(level(name, &[-5.0, 0.0, 5.0]), []);
        let ids: Vec<Id> = run.npcs().map(|npc| npc.id()).collect();
        run.damage(ids[0], 1e6, None).unwrap();
        run.pass(0.2);
        for (places, left) in
            [(&[0.0, 5.0][..], &ids[1..]), (&[5.3, -0.2], &ids[1..]), (&[-2.0, 3.0, 8.0], &ids[..])]
        {
            carried(&run, project(level(name, places), []), |run, _| {
                assert_eq!(run.npcs().map(|npc| npc.id()).collect::<Vec<_>>(), left, "{name} at {places:?}");
            });
        }
    }
}

#[test]
fn nobody_is_buried_by_a_new_floor_and_a_mob_still_gets_home() {
    let slab = |top: f32| Level::builder().block([-20.0, top - 0.4, -20.0], [20.0, top, 20.0]);
    let patches =
        [(slab(1.6), 1.6), (slab(-3.0), -3.0), (slab(0.0).block([-6.0, 0.0, -6.0], [6.0, 1.2, 6.0]), 1.2)];
    for (patched, height) in patches {
        let mut run = Run::new(slab(0.0), []);
        let [walker, mob] = [("civilian", 0.0), ("mob", 2.0)].map(|(kind, x)| run.add(kind, at(x, 0.0)));
        run.pass(0.5);
        carried(&run, project(patched, []), |mut run, problems| {
            assert_no_loss(&problems);
            assert!(said(&problems, "were moved"), "{problems:?}");
            run.pass(4.0);
            for id in [walker, mob] {
                assert!((run.position(id)[1] - height).abs() < 0.1, "{:?}", run.position(id));
            }
            assert!((run.npc(mob).unwrap().home()[1] - height).abs() < 0.1);
        });
    }
}

#[test]
fn what_is_due_falls_due_at_the_same_time_at_any_tick_rate() {
    let kind = Kind::new("x")
        .on("ring", |me| {
            me.message("timer", true);
            Ok(())
        })
        .on("spawned", |me| me.start_timer(Timer::new("ring", 5.0)))
        .brain(Node::sequence([
            task("cooldown").with("name", "rest").with("seconds", 7),
            wait(4.0),
            say("waited"),
            Node::wait_until(is("ready").with("name", "rest")),
            say("ready"),
            task("idle"),
        ]));
    let at_rate = |rate: u32| {
        let level = field().relay("first").relay("second");
        let level = level.connect("first", Wire::new("OnTrigger", "second", "Trigger").delay(6.0));
        let rat = SpawnEntry::new(Spawn::of("mob").named("rat").at(at(9.0, 9.0))).respawn(8.0, 8.0);
        project(level, [kind.clone()]).spawns([rat]).tick_rate(rate)
    };
    let mut run = Run::of(&at_rate(30).build().unwrap());
    let (id, rat) = (run.add("x", at(0.0, 0.0)), run.named("rat").next().unwrap());
    run.fire("first", "Trigger", "").and(run.damage(rat, 1e6, None)).unwrap();
    run.apply_aura(id, Aura::new("chill").lasting(3.0), None).unwrap();
    run.pass(2.0);
    for rate in [10, 20, 60, 144] {
        carried(&run, at_rate(rate), |mut run, problems| {
            assert_no_loss(&problems);
            run.pass(7.0);
            let due = run.events.iter().filter(|event| match &event.kind {
                EventKind::Message { .. } | EventKind::AuraEnded { .. } | EventKind::Spawned { .. } => true,
                EventKind::Output { .. } => event.name.as_deref() == Some("second"),
                _ => false,
            });
            let times: Vec<f64> = due.map(|event| event.tick as f64 / f64::from(rate)).collect();
            assert_eq!(times.len(), 6, "{:?}", run.events);
            assert!(
                times.iter().zip(3..).all(|(time, due)| (time - f64::from(due)).abs() < 0.25),
                "{rate}: {times:?}"
            );
        });
    }
}

#[test]
fn a_busy_world_goes_on_fighting_at_any_tick_rate() {
    let mut world = people(&fair().build().unwrap());
    let others = [1, 12, 60, 1000].map(|rate| fair().tick_rate(rate).build().unwrap());
    for _ in 0..12 {
        run_on(&mut world, 23);
        for other in &others {
            let (loaded, problems) = other.load_world(&world.save()).unwrap();
            assert_no_loss(&problems);
            assert!((loaded.time() - world.time()).abs() <= 1.0 / f64::from(loaded.tick_rate()));
            assert_loads(&loaded);
            let mut run = Run::in_world(loaded);
            if run.tick_rate() == 60 {
                run.until(6.0, |run| {
                    !run.pick(|kind| matches!(kind, EventKind::Damaged { .. }).then_some(())).is_empty()
                });
            }
        }
    }
}

#[test]
fn a_taken_npc_keeps_its_attack_cooldowns() {
    let biter = || Kind::new("biter").extends("monster").attack("melee1", Attack::new().cooldown(20.0));
    let is_hit =
        |run: &Run| !run.pick(|kind| matches!(kind, EventKind::Damaged { .. }).then_some(())).is_empty();
    let (mut home, id) = Run::alone(biter());
    home.player(at(1.0, 0.0));
    home.until(5.0, is_hit);
    let mut away = Run::new(field(), [biter()]);
    away.put_npc(&home.take_npc(id).unwrap(), at(0.0, 0.0), 0.0).unwrap();
    away.player(at(1.0, 0.0));
    assert!(away.until(25.0, is_hit) > 18.0);
}

/// A map and a table as an editor would write them, with seed 0 for the first version.
#[cfg(feature = "luau")]
fn write_version(folder: &std::path::Path, seed: u64) -> Project {
    let mut dice = Dice(seed * 977 + 5);
    let mut roll = |sides: usize| if seed == 0 { 0 } else { dice.below(sides) as i32 };
    let (floor, renamed, rate) =
        ([0, 16, 64, -48][roll(4) as usize], roll(2) == 1, [30, 20, 60][roll(3) as usize]);
    let mut entities = Vec::new();
    let mut entity = |keys: &[(&str, &str)], [x, y]: [i32; 2]| {
        let mut lines: Vec<String> =
            keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
        lines.push(format!("\"origin\" \"{} {} {floor}\"\n", x + roll(40), y - roll(40)));
        lines.extend((roll(2) == 1).then(|| format!("\"_tb_group\" \"{}\"\n\"hammerid\" \"7\"\n", roll(9))));
        lines.rotate_left(roll(3) as usize);
        entities.push((roll(100), format!("{{\n{}}}\n", lines.concat())));
    };
    for x in [-300, -100, 100, 300] {
        entity(&[("classname", "npc_sentry"), ("targetname", "guard")], [x, 300]);
        entity(&[("classname", "npc_sentry")], [x, 100]);
    }
    entity(
        &[
            ("classname", "math_counter"),
            ("targetname", "tally"),
            ("max", "2"),
            ("OnHitMax", "done,Trigger,,0,-1"),
        ],
        [0, 0],
    );
    entity(&[("classname", "logic_relay"), ("targetname", "done")], [50, 0]);
    entities.sort_by_key(|entity| entity.0);
    let [a, b, c, d, e, f] = [-600, -600, floor - 16, 600, 600, floor];
    let faces = [
        [a, e, f, d, e, f, d, b, f],
        [a, b, c, d, b, c, d, e, c],
        [a, e, f, a, b, f, a, b, c],
        [d, e, c, d, b, c, d, b, f],
        [d, e, f, a, e, f, a, e, c],
        [d, b, c, a, b, c, a, b, f],
    ];
    let face = |[a, b, c, d, e, f, g, h, i]: [i32; 9]| {
        format!("( {a} {b} {c} ) ( {d} {e} {f} ) ( {g} {h} {i} ) floor 0 0 0 1 1\n")
    };
    let world = format!("{{\n\"classname\" \"worldspawn\"\n{{\n{}}}\n}}\n", faces.map(face).concat());
    let map: String = std::iter::once(world).chain(entities.into_iter().map(|entity| entity.1)).collect();
    let (sentry, rat, vars) = match renamed {
        true => (
            "'watchman' {",
            "'mouse' { formerly = 'rat',",
            "vars = { extra = 1, prize = false }, vars_formerly = { prize = 'loot' }",
        ),
        false => ("'sentry' {", "'rat' {", "vars = { loot = false }"),
    };
    let (health, kind) = (100 << roll(3), if renamed { "mouse" } else { "rat" });
    let script = format!(
        "return {{ npc {sentry} classname = 'npc_sentry', health = {health}, {vars} }}, npc {rat} extends = 'mob', {vars} }} }}"
    );
    let mut rows = [-300, -100, 100].map(|x| format!("{kind},{},-200,{floor},500\n", x + roll(40)));
    rows.rotate_left(roll(3) as usize);
    let files = [
        ("a.map", map),
        ("npcs/a.luau", script),
        ("spawns/a.csv", format!("kind,x,y,z,respawn\n{}", rows.concat())),
        ("denizen.toml", format!("tick_rate = {rate}")),
    ];
    for (name, text) in files {
        std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.join(name), text).unwrap();
    }
    Project::load(folder).unwrap()
}

#[cfg(feature = "luau")]
#[test]
fn nothing_is_lost_to_random_harmless_edits() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::of(&write_version(folder.path(), 0));
    for (index, id) in run.npcs().map(|npc| npc.id()).collect::<Vec<_>>().into_iter().enumerate() {
        run.set_var(id, "loot", format!("gem {index}").as_str()).unwrap();
        run.damage(id, if index % 4 == 0 { 1e6 } else { index as f32 }, None).unwrap();
    }
    run.fire("tally", "Add", "1").unwrap();
    run.pass(1.0);
    let facts = |world: &World| -> BTreeMap<Id, (String, i32)> {
        let loot = |npc: Npc<'_>| npc.var("loot").or(npc.var("prize")).unwrap().to_string();
        world
            .npcs()
            .map(|npc| (npc.id(), (loot(npc), (npc.health() / npc.full_health() * 100.0).round() as i32)))
            .collect()
    };
    let before = facts(&run);
    assert_eq!(before.len(), 11);
    for seed in 1..=24 {
        let (world, problems) = write_version(folder.path(), seed).load_world(&run.save()).unwrap();
        assert_no_loss(&problems);
        let mut later = Run::in_world(world);
        later.fire("tally", "Add", "1").unwrap();
        later.pass(3.0);
        assert_eq!(facts(&later), before, "seed {seed}");
        assert!(later.npcs().all(|npc| npc.is_on_mesh()), "seed {seed}");
        assert!(later.events.iter().any(|event| event.name.as_deref() == Some("done")), "seed {seed}");
        for npc in later.npcs().filter(|npc| npc.is_alive()) {
            let ([x, _, z], [was_x, _, was_z]) = (npc.home(), run.npc(npc.id()).unwrap().home());
            assert!(apart([x, 0.0, z], [was_x, 0.0, was_z]) < 1.5, "seed {seed}: it has another's place");
        }
    }
}

#[test]
fn a_host_keeps_its_fixtures_when_doors_come_and_go() {
    let level = |doors: &[(&str, f32)]| {
        let door = |x: f32| Door::sliding([x, 0.0, 8.0], [x + 1.0, 2.0, 8.2], [0.0, 2.0, 0.0]);
        project(doors.iter().fold(field(), |level, &(name, x)| level.door(name, door(x))), [])
    };
    let mut run = Run::of(&level(&[("east", 5.0), ("west", -5.0)]).build().unwrap());
    let [east, west] = ["east", "west"].map(|name| run.fixture_named(name).unwrap());
    let cart = run.add_obstacle(Obstacle::block([2.0; 3]), [0.0; 3], 0.0).unwrap();
    run.operate(west, Operation::Lock).unwrap();
    for doors in [&[("west", -5.0)][..], &[("a", 10.0), ("b", 12.0), ("west", -5.0), ("c", 14.0)]] {
        carried(&run, level(doors), |mut run, _| {
            let save = run.save();
            run.load(&save).unwrap();
            let barrel = run.add_obstacle(Obstacle::block([1.0; 3]), [0.0, 0.0, -9.0], 0.0).unwrap();
            assert!(matches!(run.fixture(west), Ok(FixtureState::Door { locked: true, .. })));
            assert_eq!(run.fixture(east).unwrap_err().kind(), ErrorKind::StaleId);
            assert_eq!(run.fixture_named("west"), Ok(west));
            assert!(!run.has_clear_line([-3.0, 1.0, 0.0], [3.0, 1.0, 0.0]).unwrap());
            run.remove_fixture(cart).unwrap();
            assert!(run.has_clear_line([-3.0, 1.0, 0.0], [3.0, 1.0, 0.0]).unwrap());
            assert_eq!(run.fixture(barrel), Ok(FixtureState::Obstacle));
            assert_eq!(run.fixtures().count(), doors.len() + 1);
        });
    }
}

#[test]
fn a_spawn_point_keeps_its_state_when_it_gains_a_key_or_a_neighbour() {
    let rat = |name: &str, x: f32| Spawn::of("inert").named(name).at(at(x, 0.0));
    let row = |spawn: Spawn, seconds: f32| SpawnEntry::new(spawn).respawn(seconds, seconds);
    let table = |rows: Vec<SpawnEntry>| project(field(), []).spawns(rows);
    let (never, rows) = (f32::INFINITY, [("unique", 0.0), ("waiting", 6.0), ("living", 12.0)]);
    let first = |[a, b, c]: [Spawn; 3]| vec![row(a, never), row(b, 600.0), row(c, 600.0)];
    let plain = || rows.map(|(name, x)| rat(name, x));
    let mut run = Run::of(&table(first(plain())).build().unwrap());
    let ids: Vec<Id> = run.npcs().map(|npc| npc.id()).collect();
    ids[..2].iter().for_each(|&id| run.damage(id, 1e6, None).unwrap());
    run.pass(1.0);
    let living = |mut run: Run, seconds: f32| {
        run.pass(seconds);
        assert!(run.someone(ids[2]).unwrap().is_alive());
        let living = run.everyone().filter(|someone| someone.is_alive());
        let mut names: Vec<String> = living.map(|someone| someone.name().unwrap().into()).collect();
        names.sort();
        names
    };
    let [a, b, c] = plain();
    let keyed = first([a.clone().key(1), b.clone().key(2), c.clone().key(3)]);
    let far = first([rat("unique", -15.0), b.clone(), c.clone()]);
    let crowded =
        [first([rat("unique", 1.0), b.clone(), c.clone()]), vec![row(rat("new", 0.0), 60.0)]].concat();
    let swapped = vec![row(a, 2.0), row(b, never), row(c.clone(), 600.0)];
    for (edited, seconds, names) in [
        (keyed, 3.0, &["living"][..]),
        (far, 3.0, &["living"]),
        (crowded, 3.0, &["living", "new"]),
        (swapped, 610.0, &["living", "unique"]),
    ] {
        carried(&run, table(edited), |run, problems| {
            assert_eq!(problems, []);
            assert_eq!(living(run, seconds), names);
        });
    }
    carried(&run, table(vec![row(c, 600.0)]), |_, problems| {
        assert!(said(&problems, "deadlines were dropped: inert@0,0,0, inert@6,0,0"), "{problems:?}");
    });
}

#[test]
fn a_placed_npc_survives_the_renaming_of_its_kind_and_its_class() {
    let level = |class: &str| field().npc(class, "baron", at(0.0, 0.0), 0.0);
    let mut run = Run::new(level("npc_chief"), [Kind::new("boss").classname("npc_chief")]);
    let baron = run.named("baron").next().unwrap();
    run.damage(baron, 30.0, None).unwrap();
    run.pass(0.2);
    let ogre = Kind::new("ogre").classname("npc_ogre").formerly("boss");
    carried(&run, project(level("npc_ogre"), [ogre]), |run, problems| {
        assert_eq!((problems, run.npcs().count(), run.health(baron)), (vec![], 1, 70.0));
    });
}

#[test]
fn an_input_on_its_way_to_an_entity_that_has_gone_is_reported() {
    let level = |name: &str| {
        field()
            .relay("first")
            .relay(name)
            .connect("first", Wire::new("OnTrigger", name, "Trigger").delay(2.0))
    };
    let mut run = Run::new(level("second"), []);
    run.fire("first", "Trigger", "").unwrap();
    run.pass(0.5);
    carried(&run, project(level("other"), []), |_, problems| {
        assert!(said(&problems, "that are gone: second.Trigger"), "{problems:?}");
    });
}

#[test]
fn a_retuned_phase_is_not_played_again() {
    let boss = |shares: &[f32]| {
        let kind = Kind::new("x").part("phase", say("phase"));
        shares.iter().fold(kind, |kind, &share| kind.at_health(share, "phase"))
    };
    let (mut run, id) = Run::alone(boss(&[0.5, 0.25]));
    run.damage(id, 60.0, None).unwrap();
    run.pass(1.0);
    for shares in [&[0.6, 0.25][..], &[0.3, 0.45], &[0.45, 0.25, 0.1], &[0.55]] {
        carried(&run, project(field(), [boss(shares)]), |mut run, _| {
            run.pass(1.0);
            let phases = |run: &Run| run.events.iter().filter(|event| event.kind.name() == "message").count();
            assert_eq!(phases(&run), 0, "{shares:?}");
            run.damage(id, 35.0, None).unwrap();
            run.pass(1.0);
            assert_eq!(phases(&run), shares.len() - 1, "{shares:?}");
        });
    }
}

#[test]
fn a_home_moves_with_its_row() {
    let table =
        |x: f32| project(field(), []).spawns([SpawnEntry::new(Spawn::of("mob").key(7).at(at(x, 0.0)))]);
    let mut run = Run::of(&table(0.0).build().unwrap());
    run.pass(0.5);
    carried(&run, table(15.0), |mut run, problems| {
        assert_eq!(problems, []);
        let id = run.keyed(7).next().unwrap();
        run.set_state(id, "evade").unwrap();
        run.pass(6.0);
        assert!(apart(run.npc(id).unwrap().position(), at(15.0, 0.0)) < 0.5);
    });
}

#[test]
fn swimmers_and_fliers_follow_the_water_line() {
    let lake = |depth: f32| field().water([-20.0, 0.0, -20.0], [20.0, depth, 20.0]);
    let mut run = Run::new(lake(6.0), []);
    let [fish, bird] =
        [("swimmer", 4.0), ("flier", 7.0)].map(|(kind, height)| run.add(kind, [height, height, 0.0]));
    run.pass(0.2);
    for depth in [2.0, 10.0] {
        carried(&run, project(lake(depth), []), |mut run, problems| {
            assert_no_loss(&problems);
            run.pass(5.0);
            let [fish, bird] = [fish, bird].map(|id| run.npc(id).unwrap().position()[1]);
            assert!(fish < depth && bird > depth - 1.0, "{fish} and {bird} at {depth}");
        });
    }
    carried(&run, project(field(), []), |_, problems| assert!(said(&problems, "nowhere to go")));
}
