//! Other people's levels, which are not in the repository. `DENIZEN_CORPUS` names their folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use denizen::*;

use crate::properties::check_level;
use crate::support::*;

/// The files in one of the corpus's folders whose names end in `ending`.
#[expect(clippy::explicit_write, reason = "the test harness would swallow `eprintln!`")]
pub fn corpus(folder: &str, ending: &str) -> Vec<PathBuf> {
    let usual = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let root = std::env::var_os("DENIZEN_CORPUS").map_or_else(usual, PathBuf::from);
    if !root.is_dir() {
        writeln!(std::io::stderr(), "skipped {folder}/*{ending}: no corpus at {}", root.display()).unwrap();
        return Vec::new();
    }
    let files = std::fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = files.filter(|file| file.to_string_lossy().ends_with(ending)).collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

fn load(file: &Path) -> Project {
    println!("{}", file.display());
    Project::open(file).unwrap().threads(2).build().unwrap()
}

#[test]
fn every_map_runs_for_a_minute_and_can_be_walked() {
    for file in corpus("map", ".map") {
        let project = load(&file);
        let mut run = Run::of(&project);
        Console::new(&project, &mut run).unwrap();
        run.pass(60.0);
        // Quake leaves out those with the flag for "not on normal".
        let is_quakes = run.entities().any(|entity| entity.key("worldtype").is_some());
        let left_out = run.entities().filter(|entity| {
            let flags: u32 = entity.key("spawnflags").map_or(0, |flags| flags.parse().unwrap_or(0));
            is_quakes && entity.class().starts_with("monster_") && flags & 512 != 0
        });
        let expected = LevelInfo::read(&file).unwrap().npcs - left_out.count();
        assert_eq!((run.faults(), run.npcs().count()), (vec![], expected));
        assert!(check_level(&project, 1, 60) >= 15);
    }
}

#[test]
fn every_source_and_compiled_map_runs_for_a_minute_and_can_be_walked() {
    for file in corpus("vmf", ".vmf").into_iter().chain(corpus("bsp", ".bsp")) {
        let project = load(&file);
        let mut run = Run::of(&project);
        Console::new(&project, &mut run).unwrap();
        run.pass(60.0);
        // Real maps have connections to names that nothing has, and those are reported with their lines.
        let faults = run
            .faults()
            .into_iter()
            .filter(|fault| fault.kind() != ErrorKind::UnknownName || fault.line().is_none());
        assert_eq!(faults.collect::<Vec<_>>(), []);
        assert!(check_level(&project, 1, 20) >= 5);
    }
}

#[test]
fn ground_points_are_on_the_mesh() {
    let (mut points, mut on_mesh) = (0, 0);
    for file in ["map", "vmf", "bsp"].into_iter().flat_map(|format| corpus(format, format)) {
        let Findings { ground_points: own, ground_points_on_mesh: found, .. } = load(&file).check().unwrap();
        assert!(found * 100 >= own * 95, "{found} of {own}");
        (points, on_mesh) = (points + own, on_mesh + found);
    }
    println!("{on_mesh} of {points}");
}

#[test]
fn a_compiled_map_is_walked_as_its_source_is() {
    // With each map, how many paths in a hundred must agree within 3%. On the second the navmeshes differ a
    // little, so most of the rest disagree with `shortest` too. The others are the usual search's excess.
    for (name, agreeing) in [("ap_dev04", 100), ("lq_greenwood", 98)] {
        for (map, bsp) in
            corpus("map", &format!("{name}.map")).into_iter().zip(corpus("bsp", &format!("{name}.bsp")))
        {
            let runs = [map, bsp].map(|file| Run::of(&load(&file)));
            let options = PathOptions::new().max_drop(3.0);
            let navigators = runs.each_ref().map(|run| run.navigator().with(&options).unwrap());
            let homes: Vec<[f32; 3]> = runs[0].npcs().map(|npc| npc.position()).collect();
            let (mut same, mut complete, mut journeys, mut lengths) = (0, 0, 0, [0.0; 2]);
            let mut close = 0;
            for (own, other) in [(0, 1), (1, 0)] {
                for (seed, &home) in homes.iter().enumerate() {
                    for goal in navigators[own].random_points(home, 60.0, Seed(seed as u64)).unwrap().take(10)
                    {
                        let [first, second] =
                            [own, other].map(|index| navigators[index].path(home, goal).unwrap());
                        let alike = first.status == second.status;
                        if alike && first.status == PathStatus::Complete {
                            complete += 1;
                            let ratio = first.length.max(second.length) / first.length.min(second.length);
                            close += usize::from(ratio < 1.03);
                            lengths[own] += first.length;
                            lengths[other] += second.length;
                        }
                        (same, journeys) = (same + usize::from(alike), journeys + 1);
                    }
                }
            }
            println!("{same} of {journeys} alike, {complete} complete, {close} close, in {lengths:?} m");
            assert!(close * 100 >= complete * agreeing && (lengths[0] / lengths[1] - 1.0).abs() < 0.002);
            assert!(same * 100 >= journeys * 98 && complete * 2 > journeys);
        }
    }
}

#[test]
fn a_path_takes_the_near_side_of_a_pillar_among_long_thin_polygons() {
    for file in corpus("map", "ap_dev04.map").into_iter().chain(corpus("bsp", "ap_dev04.bsp")) {
        let project = load(&file);
        let (run, frame) = (Run::of(&project), project.level().frame());
        let [from, to] = [[-68.0, -64.0, -64.0], [82.0, -220.0, -64.0]].map(|point| frame.to_world(point));
        let units = run.navigator().path(from, to).unwrap().length / frame.metres_per_unit();
        assert!((units - 260.0).abs() < 1.0, "{units}");
    }
}

#[test]
fn a_folder_with_a_map_and_its_compiled_form_loads_the_map() {
    for files in corpus("map", "ap_dev04.map").into_iter().zip(corpus("bsp", "ap_dev04.bsp")) {
        let folder = tempfile::tempdir().unwrap();
        for file in [files.0, files.1] {
            std::fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
        }
        assert_eq!(LevelInfo::read(folder.path()).unwrap().format, "map (Valve 220)");
    }
}

#[test]
fn every_mesh_level_can_be_walked() {
    for file in ["level.glb", "bridges.glb", "tower-big.glb"]
        .into_iter()
        .flat_map(|name| corpus("gltf", name))
        .chain(corpus("nav", ".obj"))
    {
        assert!(check_level(&load(&file), 1, 60) >= 15);
    }
}

#[test]
fn a_navmesh_from_another_tool_can_be_walked() {
    for (level, navmesh) in corpus("gltf", "level.glb").into_iter().zip(corpus("gltf", "level.nav.glb")) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::copy(level, folder.path().join("a.glb")).unwrap();
        std::fs::copy(navmesh, folder.path().join("b.glb")).unwrap();
        std::fs::write(folder.path().join("denizen.toml"), "level = 'a.glb'\nnavmesh = 'b.glb'").unwrap();
        let mut run = Run::of(&Project::load(folder.path()).unwrap());
        let navigator = run.navigator();
        let points: Vec<[f32; 3]> = navigator
            .random_points(navigator.main_floor().unwrap(), 1e3, Seed(1))
            .unwrap()
            .take(20)
            .collect();
        let id = run.add("civilian", points[0]);
        points.into_iter().for_each(|point| run.assert_gets_to(id, point));
    }
}

#[test]
fn monsters_hunt_a_player_who_walks_in() {
    for file in corpus("map", "e1m2.map") {
        let project = load(&file);
        let mut run = Run::of(&project);
        let mut console = Console::new(&project, &mut run).unwrap();
        let player = run.named("player").next().unwrap();
        let (navigator, start) = (run.navigator(), run.position(player));
        let walk = |npc: &Npc<'_>| {
            navigator
                .path(start, npc.position())
                .ok()
                .filter(|path| path.status == PathStatus::Complete)
                .map(|path| path.length)
        };
        let furthest = run
            .npcs()
            .filter_map(|npc| Some((walk(&npc)?.to_bits(), npc.position())))
            .max_by_key(|found| found.0)
            .unwrap()
            .1;
        let [x, y, z] = project.level().frame().to_editor(furthest);
        let homes: Vec<(Id, [f32; 3])> = run.npcs().map(|npc| (npc.id(), npc.position())).collect();
        console.queue(
            &run,
            ConsoleScript::parse(&format!("set player health 1e6\nplayer walk {x},{y},{z}"), "test").unwrap(),
        );
        for _ in 0..1800 {
            console.update(&mut run).unwrap();
            run.tick_once();
        }
        let attackers = run.pick(|kind| if let EventKind::Damaged { by, .. } = kind { *by } else { None });
        let hunters = homes
            .iter()
            .filter(|(id, home)| attackers.contains(id) && apart(run.position(*id), *home) > 5.0)
            .count();
        assert!(hunters >= 3, "{hunters}");
    }
}

/// A project with one of the outpost's creatures, and a kind that puts it on a real model.
#[cfg(feature = "luau")]
fn on_model(script: &str, model: &Path, adapt: impl FnOnce(Kind) -> Kind) -> Run {
    let real = Kind::new("real").extends(script).model(ModelFile::read([model]).unwrap().model);
    let builder =
        project(field(), [adapt(real)]).script(outpost().join("npcs").join(script).with_extension("luau"));
    Run::of(&builder.unwrap().build().unwrap())
}

#[test]
#[cfg(feature = "luau")]
fn the_pit_drone_runs_on_its_real_model() {
    for file in corpus("models/pit_drone", "pit_drone.qc") {
        let events = [
            ("1", "fire_spike"),
            ("3", "reload"),
            ("4", "both_claws"),
            ("5", "left_claw"),
            ("6", "right_claw"),
        ];
        let mut run = on_model("pit_drone", &file, |kind| {
            events.into_iter().fold(kind.sized_by_model().var("rack", "gun"), |kind, (number, name)| {
                kind.event(number, name)
            })
        });
        let (id, player) = (run.add("real", at(0.0, 0.0)), run.player(at(10.0, 0.0)));
        run.until(10.0, |run| run.npc(id).unwrap().body_group("gun").unwrap() == 0 && run.tick() > 1);
        run.until(3.0, |run| run.npc(id).unwrap().body_group("gun").unwrap() == 1);
        assert_eq!(run.health(player), 1e6 - 72.0);
        run.teleport(player, at(3.0, 0.0)).unwrap();
        run.pass(20.0);
        assert!(
            events.iter().all(|event| crate::creatures::cues(&run).contains(&event.1.to_owned()))
                && run.faults().is_empty()
        );
        assert!(run.health(player) < 1e6 - 300.0);
    }
}

/// Blood must be drawn where the model's own animation has put the blade.
#[cfg(feature = "luau")]
fn check_swordplay(mut run: Run) {
    let (id, player) = (run.add("real", at(0.0, 0.0)), run.player(at(6.0, 0.0)));
    let (mut cuts, mut tips) = (0, Vec::new());
    for _ in 0..300 {
        let blade = |run: &Run| {
            ["hilt", "tip"].map(|end| glam::Vec3::from(run.npc(id).unwrap().attachment(end).unwrap()))
        };
        let before = blade(&run);
        run.tick_once();
        let swept = [before, blade(&run)].concat();
        tips.push(swept[3]);
        for event in run.events() {
            if let EventKind::Effect { position, .. } = event.kind {
                let (low, high) = swept
                    .iter()
                    .fold((swept[0], swept[0]), |(low, high), &end| (low.min(end), high.max(end)));
                assert!(glam::Vec3::from(position).clamp(low, high).distance(position.into()) < 0.3);
                cuts += 1;
            }
        }
    }
    let spread = tips[150..].iter().map(|tip| tip.distance(tips[299])).fold(0.0, f32::max);
    assert!(
        cuts >= 4 && spread > 1.0 && run.health(player) < 1e6 - 5.0,
        "{cuts} cuts for {}",
        1e6 - run.health(player)
    );
}

#[test]
#[cfg(feature = "luau")]
fn the_skeleton_swings_the_swords_of_real_models() {
    for file in corpus("gltf", "Knight.glb") {
        check_swordplay(on_model("skeleton", &file, |kind| {
            let kind = kind
                .sized_by_model()
                .clip(Clip::named("1H_Melee_Attack_Slice_Horizontal").activity("melee_attack1"));
            kind.attachment("hilt", "handslot.r", [0.0; 3]).attachment("tip", "handslot.r", [0.0, 1.44, 0.0])
        }));
    }
    for file in corpus("models", "dsa_skeleton_sword.mdl") {
        check_swordplay(on_model("skeleton", &file, |kind| {
            let kind = kind.sized_by_model().attack("melee1", Attack::new().to(1.15));
            kind.attachment("hilt", "Bip01 R Hand", [0.14, 0.04, 0.13]).attachment(
                "tip",
                "Bip01 R Hand",
                [0.29, 0.0, 0.82],
            )
        }));
    }
}

#[test]
fn a_model_whose_attacks_set_nothing_off_gets_a_warning() {
    for file in corpus("models", "troll1.mdl") {
        let troll = Kind::new("troll").extends("monster").model(ModelFile::read([file]).unwrap().model);
        assert!(
            project(field(), [troll]).build().unwrap().problems()[0]
                .message
                .contains("no event of the attack clip")
        );
    }
}

#[test]
fn bots_find_little_wrong_on_any_level() {
    let (mut engaged, mut faulty) = (0.0, 0.0);
    for file in [corpus("map", ".map"), corpus("vmf", ".vmf")].concat() {
        let report = Playtest::new().seeds(1).seconds(60.0).run(&load(&file)).unwrap();
        let never = [FindingSort::FriendHit, FindingSort::Blind, FindingSort::OutOfLevel];
        assert!(report.findings.iter().all(|found| !never.contains(&found.sort)), "{report:#?}");
        (engaged, faulty) = (engaged + report.engaged_seconds, faulty + report.faulty_seconds);
    }
    assert!(faulty <= engaged * 0.01, "{faulty} s of {engaged}");
}

#[test]
fn stand_ins_use_their_ranged_attacks() {
    for file in corpus("map", "lq_e0m4.map") {
        let project = load(&file);
        for class in ["monster_ogre", "monster_wizard", "monster_hell_knight"] {
            let mut run = Run::of(&project);
            let place_before = |npc: Npc<'_>| {
                let eyes = npc.eyes();
                let is_in_view = |&[x, y, z]: &[f32; 3]| {
                    (6.0..12.0).contains(&apart(eyes, [x, y, z]))
                        && run.has_clear_line(eyes, [x, y + 1.0, z]).unwrap()
                };
                let floor = run.trace(eyes, [eyes[0], eyes[1] - 30.0, eyes[2]]).unwrap()?;
                let place =
                    run.navigator().random_points(floor, 12.0, Seed(1)).ok()?.take(500).find(is_in_view)?;
                Some((npc.id(), place))
            };
            let (id, place) =
                run.npcs().filter(|npc| npc.kind() == Some(class)).find_map(place_before).expect(class);
            let player = run.player(place);
            run.damage(id, 1.0, Some(player)).unwrap();
            let is_shot = |event: &Event| {
                event.id == Some(id)
                    && matches!(event.kind, EventKind::Shot { .. } | EventKind::Launched { .. })
            };
            run.until(20.0, |run| run.events.iter().any(is_shot));
        }
    }
}
