//! Project folders, the cache, baked levels and the console.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use denizen::*;

use crate::support::*;

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// The project, and how many tiles were baked for it.
fn build_counting(builder: ProjectBuilder) -> (Project, usize) {
    let tiles = Arc::new(AtomicUsize::new(0));
    let counter = tiles.clone();
    let project =
        builder.on_progress(move |_, _| _ = counter.fetch_add(1, Ordering::Relaxed)).build().unwrap();
    (project, tiles.load(Ordering::Relaxed))
}

fn hash_after_a_chase(project: &Project) -> u64 {
    let mut run = Run::of(project);
    run.add("monster", at(-5.0, 3.0));
    run.player(at(5.0, 3.0));
    run.pass(5.0);
    run.state_hash()
}

#[test]
fn a_manifest_sets_the_scale_the_tick_rate_and_factions() {
    let manifest = "\u{feff}level = 'a b.obj'\r\nmetres_per_unit = 2\r\ntick_rate = 20\r\n[factions.rats]\r\n[factions.alien_monster]\r\nrats = \"Hate\"\r\n";
    let folder = folder_with(&[("denizen.toml", manifest), ("a b.obj", FLOOR), ("other.obj", "")]);
    let mut run = Run::of(&Project::load(folder.path()).unwrap());
    let (id, rat) =
        (run.add("monster", at(-17.0, 0.0)), run.add_actor(Actor::of("rats").at(at(17.0, 0.0))).unwrap());
    run.pass(1.0);
    assert_eq!(
        (run.tick(), run.npc(id).unwrap().enemy(), run.npc(id).unwrap().is_on_mesh()),
        (20, Some(rat), true)
    );
}

#[test]
fn a_manifest_sets_dormancy_in_metres() {
    let manifest =
        "metres_per_unit = 3\n[dormancy]\nslow_think_rate = 1\nslow_beyond = 10\ndormant_beyond = 30";
    let folder = folder_with(&[("denizen.toml", manifest), ("a.obj", FLOOR)]);
    let counter = Kind::new("counter").var("thinks", 0).condition(
        "counts",
        Condition::function(|me| {
            let thinks = me.var("thinks")?.as_number().unwrap();
            me.set_var("thinks", thinks + 1.0).map(|()| false)
        }),
    );
    let mut run = Run::of(&Project::open(folder.path()).unwrap().kind(counter).build().unwrap());
    run.player(at(-25.0, 0.0));
    let ids = [-20.0, -5.0, 25.0].map(|x| run.add("counter", at(x, 0.0)));
    let thinks = |run: &Run| ids.map(|id| run.npc(id).unwrap().var("thinks").unwrap().as_number().unwrap());
    run.pass(3.0);
    let before = thinks(&run);
    run.pass(4.0);
    assert_eq!([0, 1, 2].map(|index| thinks(&run)[index] - before[index]), [40.0, 4.0, 0.0]);
}

#[test]
fn a_mistake_in_a_manifest_names_its_line() {
    let cases = [
        ("\ntick_rat = 20", "did you mean `tick_rate`?"),
        ("\ntick_rate = 0", "from 1 to 1000"),
        ("\ntick_rate = 2.5", "whole number"),
        ("\ndormancy = 3", "must be a table"),
        ("[dormancy]\ndormant_beyon = 9", "did you mean `dormant_beyond`?"),
        ("[dormancy]\ndormant_beyond = nan", "from 1 to 100000"),
        ("[dormancy]\nslow_think_rate = 1", "with `slow_beyond`"),
        ("\nlevel = 3", "in quotes"),
        ("\nlevel = \"a", ""),
        ("[factions.rats]\nplayr = 'hate'", "did you mean `player`?"),
        ("[factions.rats]\nplayer = 'haet'", "did you mean `hate`?"),
    ];
    for (text, words) in cases {
        let error =
            Project::load(folder_with(&[("denizen.toml", text), ("a.obj", FLOOR)]).path()).unwrap_err();
        assert!(
            error.line() == Some(2)
                && error.file().unwrap().ends_with("denizen.toml")
                && error.message().contains(words),
            "{error}"
        );
    }
    assert!(Project::load(folder_with(&[]).path()).unwrap_err().message().contains("no level"));
    assert!(
        Project::load(folder_with(&[("a.obj", FLOOR), ("b.obj", FLOOR)]).path())
            .unwrap_err()
            .message()
            .contains("several levels")
    );
}

#[test]
fn a_cached_bake_is_reused_unless_it_is_stale_or_damaged() {
    let folder = folder_with(&[("a.obj", FLOOR)]);
    let cache = folder.path().join(".cache");
    let build = || build_counting(Project::open(folder.path()).unwrap().cache(&cache));
    let ((fresh, baked), (cached, rebaked)) = (build(), build());
    assert!(baked > 0 && rebaked == 0 && hash_after_a_chase(&fresh) == hash_after_a_chase(&cached));
    let file = std::fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    let whole = std::fs::read(&file).unwrap();
    let mut flipped = whole.clone();
    *flipped.last_mut().unwrap() ^= 1;
    for damaged in [&[][..], &whole[..whole.len() / 2], &flipped] {
        std::fs::write(&file, damaged).unwrap();
        assert_eq!((build().1, build().1), (baked, 0));
    }
    std::fs::write(folder.path().join("a.obj"), FLOOR.replace('9', "8")).unwrap();
    assert!(build().1 > 0);
    assert!(
        build_counting(Project::open(folder.path()).unwrap().cache(file)).1 > 0,
        "a cache that cannot be written is no error"
    );
}

#[test]
fn a_baked_level_loads_without_a_bake_and_runs_the_same() {
    let (folder, source) = (folder_with(&[]), outpost().join("outpost.map"));
    let (file, original) = (folder.path().join("outpost.baked"), Project::load(&source).unwrap());
    original.write_baked(&file).unwrap();
    let (shipped, tiles) = build_counting(Project::open(&file).unwrap());
    assert!(tiles == 0 && hash_after_a_chase(&shipped) == hash_after_a_chase(&original));
    assert_eq!(LevelInfo::read(&file).unwrap().brushes, LevelInfo::read(&source).unwrap().brushes);
    assert!(
        build_counting(Project::open(&file).unwrap().kind(Kind::new("ogre").radius(1.0))).1 > 0,
        "a new size of body is baked"
    );
    assert!(original.write_baked(Path::new("outpost.map")).is_err());

    let whole = std::fs::read(&file).unwrap();
    let newer = [&whole[..12], &[9], &whole[13..]].concat();
    for (bytes, words) in [
        (&[][..], "empty"),
        (&whole[..5], "cut short"),
        (&whole[..99], "cut short"),
        (FLOOR.as_bytes(), "not a baked level"),
        (&newer, "format 9"),
    ] {
        std::fs::write(&file, bytes).unwrap();
        assert!(Project::load(&file).unwrap_err().message().contains(words), "{words}");
    }
}

#[test]
fn console_commands_are_in_the_editors_units_and_fall_due_in_order() {
    let project = Project::load(outpost().join("outpost.map")).unwrap();
    let mut run = Run::of(&project);
    let mut console = Console::new(&project, &mut run).unwrap();
    let script = "at 2 damage \"the guard\" 15 by player # late\n\nNPC add civilian named \"the guard\" at -300, -300, 0\nnpc move \"the guard\" -120,-300,0\n\
        at 1 set \"the guard\" health 50\nnpc add civilian 20 at 500,-500,0\nnpc remove melon_yard\nplayer goto -600,-500,36\nfire store_door Use\n";
    console.queue(&run, ConsoleScript::parse(script, "script").unwrap());
    for _ in 0..90 {
        console.update(&mut run).unwrap();
        run.step();
    }
    let [guard, player] = ["the guard", "player"].map(|name| run.named(name).next().unwrap());
    let in_editor = |id| project.level().frame().to_editor(run.position(id));
    assert!(
        apart(in_editor(guard), [-120.0, -300.0, 0.0]) < 1.0
            && apart(in_editor(player), [-600.0, -500.0, 0.0]) < 0.1,
        "{:?}",
        [guard, player].map(in_editor)
    );
    assert_eq!(
        (run.health(guard), run.npcs().count(), run.npcs().all(|npc| npc.is_on_mesh())),
        (35.0, 30, true)
    );
    assert!(matches!(
        run.fixture(run.fixture_named("store_door").unwrap()),
        Ok(FixtureState::Door { openness: 1.0, .. })
    ));
    assert!(
        console
            .command(&mut run, "damage melon_hal 5")
            .unwrap_err()
            .message()
            .contains("did you mean `melon_hall`?")
    );
}

#[test]
fn a_mistake_in_a_script_names_its_line() {
    let cases = [
        ("npc mvoe a 1,2,3", "did you mean `move`?"),
        ("player goto 1,2", "three numbers"),
        ("damage a NaN", "not an amount"),
        ("at -1 why a", "negative"),
        ("npc add a -3", "not a count"),
        ("why a b", "unexpected `b`"),
        ("set a", "the line ends"),
    ];
    for (line, words) in cases {
        let error = ConsoleScript::parse(&format!("# first\n{line}"), "script").unwrap_err();
        assert!(error.to_string().starts_with("script:2: ") && error.message().contains(words), "{error}");
    }
}

#[cfg(feature = "luau")]
#[test]
fn modules_spots_and_the_clock_come_from_a_projects_folder() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, text)).unwrap();
    };
    write("floor.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n");
    write("denizen.toml", "[clock]\nhour = 6.5\n");
    write("lib/numbers.luau", "return { health = 7 }");
    write("lib/Tactics.luau", "return { health = require './numbers'.health }");
    write("npcs/helper.luau", "return { rest = wait(1) }");
    write(
        "npcs/a.luau",
        "return npc 'a' { health = require('lib/tactics').health, brain = require './helper'.rest }",
    );
    write("spawns/seats.csv", "Spot;X;Y;Z;Seconds;Notes\r\nseat bench;1,5;0;2;5..9;by the door\r\n");
    write(
        "spawns/more.luau",
        "return { spot 'bed' { at = { 1, 0, 1 }, slots = require '../lib/numbers'.health } }",
    );
    let mut world = Project::load(folder.path()).unwrap().world(Seed(1)).unwrap();
    let id = world.spawn(Spawn::of("a")).unwrap();
    let mut spots: Vec<_> =
        world.spots().map(|spot| (spot.tags.join(" "), spot.position, spot.slots)).collect();
    spots.sort_by_key(|spot| spot.2);
    assert_eq!(spots, [("seat bench".into(), [1.5, 0.0, 2.0], 1), ("bed".into(), [1.0, 0.0, 1.0], 7)]);
    assert_eq!((world.npc(id).unwrap().health(), world.hour()), (7.0, 6.5));

    for (file, text, line, words) in [
        ("lib/numbers.luau", "\nreturn require 'lib/tactics'", 2, "in a ring"),
        ("lib/numbers.luau", "\n\nreturn require 'lib/absent'", 3, "absent"),
        ("lib/numbers.luau", "return require '../../outside'", 1, "outside"),
        ("lib/numbers.luau", "local name = 'x'\nreturn require(name)", 2, "written out"),
        ("lib/Tactics.luau", "require './numbers'.health = 1\nreturn {}", 1, "frozen"),
        ("spawns/seats.csv", "spot,x,y,z,slots\nseat,1,0,1,1\nseat,1,0,1,99\n", 3, "slots"),
    ] {
        let before = std::fs::read_to_string(folder.path().join(file)).unwrap();
        write(file, text);
        let error = Project::load(folder.path()).unwrap_err();
        assert!(error.message().contains(words) && error.line() == Some(line), "{text}: {error}");
        write(file, &before);
    }
}
