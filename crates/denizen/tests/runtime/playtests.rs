//! Bots against the stock kinds, with the referee watching.

use denizen::*;

use crate::support::*;

fn grounds() -> Vec<(&'static str, LevelBuilder)> {
    let stairs = (0..8).fold(field(), |level, step| {
        level.block([3.0 + step as f32 * 0.5, 0.0, -4.0], [14.0, (step + 1) as f32 * 0.3, 4.0])
    });
    let slope = [
        [3.0, 0.0, -20.0],
        [3.0, 0.0, 20.0],
        [20.0, 0.0, -20.0],
        [20.0, 0.0, 20.0],
        [20.0, 8.0, -20.0],
        [20.0, 8.0, 20.0],
    ];
    let pillars = [[4.0, 3.0], [-5.0, 6.0], [7.0, -6.0], [-3.0, -8.0], [-10.0, -1.0]]
        .into_iter()
        .fold(field(), |level, [x, z]| level.block([x, 0.0, z], [x + 2.5, 4.0, z + 2.5]));
    let doorways = [[-20.0, -7.5], [-4.5, 4.5], [7.5, 20.0]]
        .into_iter()
        .fold(field(), |level, [from, to]| level.block([3.0, 0.0, from], [3.4, 5.0, to]));
    vec![
        ("a field", field()),
        ("stairs", stairs),
        ("a slope", field().hull(&slope)),
        ("pillars", pillars),
        ("doorways", doorways),
        ("glass", field().glass([3.0, 0.0, -5.0], [3.1, 4.0, 5.0])),
        ("a ford", field().water([3.0, 0.0, -20.0], [9.0, 0.5, 20.0])),
        ("a crate", field().block([4.0, 0.0, -1.0], [6.0, 1.0, 1.0])),
    ]
}

#[test]
fn no_kind_of_any_size_looks_stupid_against_any_style_on_any_ground() {
    let mut found = Vec::new();
    for (ground, level) in grounds() {
        for (radius, height) in [(0.2, 0.5), (0.41, 1.83), (1.1, 3.2)] {
            for base in ["monster", "leaper", "shooter", "flier", "mob"] {
                let kind = Kind::new("subject").extends(base).radius(radius).height(height);
                let project = project(level.clone().npc("subject", "subject", at(0.0, 0.0), 0.0), [kind]);
                let playtest = Playtest::new().seed(Seed(1)).seconds(24.0);
                let report = playtest.run(&project.threads(1).build().unwrap()).unwrap();
                let case = format!("a {base} of {radius} m on {ground}");
                assert!(report.npcs_met == 1 && report.engaged_seconds > 100.0, "{case}: {report:?}");
                for Finding { sort, style, reason, .. } in report.findings {
                    found.push(format!("{case}, against {}: {}: {reason}", style.name(), sort.name()));
                }
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_playtest_is_repeatable_and_its_recording_shows_the_finding() {
    let statue = Kind::new("statue").extends("monster").part("engage", task("idle"));
    let project = project(field().npc("statue", "marble", at(0.0, 0.0), 0.0), [statue]).build().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let playtest = Playtest::new().seeds(3).seconds(20.0).style(Style::Stand).recordings(folder.path());
    let report = playtest.run(&project).unwrap();
    assert_eq!(format!("{report:?}"), format!("{:?}", playtest.run(&project).unwrap()));
    assert!(
        report.faulty_seconds > report.engaged_seconds * 0.7
            && report.faulty_seconds <= report.engaged_seconds
    );

    let idle: Vec<_> =
        report.findings.iter().filter(|found| found.sort == FindingSort::IdleUnderFire).collect();
    assert_eq!(
        (idle.len(), idle[0].count, idle[0].name.as_deref()),
        (1, 3, Some("marble")),
        "alike ones are grouped"
    );
    let recording = Recording::open(idle[0].recording.as_ref().unwrap()).unwrap();
    assert!(recording.replay(&project).unwrap().is_none());
    let [first, last] = recording.ticks().map(|tick| recording.world_at(&project, tick).unwrap());
    assert!((0.0..=2.1).contains(&(idle[0].time - first.time())));
    assert!(last.npc(idle[0].id).unwrap().health() < first.npc(idle[0].id).unwrap().health());
}

#[cfg(feature = "luau")]
mod scripted {
    use std::path::Path;

    use super::*;
    use crate::creatures::assert_scenarios_pass;

    #[test]
    fn each_sort_is_found_in_a_kind_that_is_bad_on_purpose() {
        assert_scenarios_pass(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/referee"), 16);
    }

    #[test]
    fn fights_hold_up_against_a_player_who_moves() {
        assert_scenarios_pass(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fights"), 200);
    }

    #[test]
    fn the_living_examples_pass_their_tests_and_their_playtests() {
        for (name, hour) in [("hamlet", 7.0), ("hamlet", 23.0), ("heist", 12.0)] {
            let project = Project::open(outpost().with_file_name(name)).unwrap().clock(hour, 720.0).unwrap();
            let report = Playtest::new().seeds(2).run(&project.build().unwrap()).unwrap();
            assert!(report.findings.is_empty() && report.npcs_met >= 4, "{name} at {hour}: {report:#?}");
        }
        assert_scenarios_pass(&outpost().with_file_name("hamlet"), 13);
        assert_scenarios_pass(&outpost().with_file_name("heist"), 7);
    }

    #[test]
    fn nothing_is_found_in_the_examples() {
        for example in [outpost(), outpost().join("../warcamp")] {
            let report = Playtest::new().seeds(5).run(&Project::load(example).unwrap()).unwrap();
            assert!(report.findings.is_empty() && report.npcs_met >= 10, "{report:#?}");
        }
    }

    #[test]
    fn the_outposts_medic_is_left_in_peace() {
        let project = Project::load(outpost()).unwrap();
        let mut run = Run::of(&project);
        Console::new(&project, &mut run).unwrap();
        let medic = run.named("medic").next().unwrap();
        run.pass(60.0);
        let flees = |event: &Event| {
            event.id == Some(medic)
                && matches!(&event.kind, EventKind::Schedule { to, .. } if to.starts_with("run_"))
        };
        assert!(run.health(medic) == 60.0 && !run.events.iter().any(flees), "{:?}", run.npc(medic));
    }
}
