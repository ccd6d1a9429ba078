//! Checks and rehearsals, on maps that are broken on purpose and on other people's.

use std::io::Write;
use std::path::{Path, PathBuf};

use denizen::SceneOutcome::{Completed, Failed, Holds};
use denizen::*;

use crate::support::*;
use crate::wiring::map::open;

const BOB: &str = "npc_citizen bob; origin=-200 0 0";
const WALL: &str = "func_wall; box=-8 -256 0 8 256 128";
const WALK: &str = "scripted_sequence walk; origin=200 0 0; m_iszEntity=bob; m_fMoveTo=1; m_iszPlay=wave";
const START: &str = "trigger_once; box=-64 64 0 -32 96 64; OnTrigger=walk,BeginSequence,,0,-1";

/// Each scene gets a connection, and so follows Source's rules.
fn level(entities: &[&str]) -> Project {
    let wire = |line: &str| if line.starts_with("scripted") { "; OnUser1=!self,FireUser2,,0,-1" } else { "" };
    let lines: Vec<String> = entities.iter().map(|line| format!("{line}{}", wire(line))).collect();
    open("goldsrc", &lines.join("\n")).build().unwrap()
}

fn said(project: &Project, severity: Severity) -> Vec<String> {
    let problems = project.check().unwrap().problems.into_iter();
    problems.filter(|problem| problem.severity == severity).map(|problem| problem.message).collect()
}

#[track_caller]
fn mentions(lines: &[String], words: &str) {
    assert!(lines.iter().any(|line| line.contains(words)), "no `{words}` in {lines:#?}");
}

#[track_caller]
fn rehearsed(project: &Project, name: &str, outcome: SceneOutcome, reason: &str) -> Vec<String> {
    let scene = project.rehearse().unwrap().into_iter().find(|scene| scene.name == name).unwrap();
    assert!(scene.outcome == outcome && scene.reason.contains(reason), "{scene:#?}");
    scene.assumed
}

#[test]
fn a_sound_map_has_only_notes_and_its_scene_completes() {
    let project = level(&[BOB, WALK, START, "info_node; origin=0 0 8", "info_node; origin=900 0 8"]);
    let findings = project.check().unwrap();
    assert!(findings.problems.iter().all(|problem| problem.severity == Severity::Note), "{findings:#?}");
    assert_eq!((findings.ground_points, findings.ground_points_on_mesh), (3, 2));
    mentions(&said(&project, Severity::Note), "clips of npc_citizen: wave");
    mentions(&rehearsed(&project, "walk", Completed, "end"), "stand-in clip plays for `wave`");
}

#[test]
fn a_walled_off_mark_fails_even_with_a_teleport_to_fall_back_on() {
    let project = level(&[BOB, WALL, WALK, START]);
    mentions(&said(&project, Severity::Error), "`walk` at 200,0,0: its actor cannot reach the mark");
    rehearsed(&project, "walk", Failed, "cannot reach the mark");
    let project = level(&[BOB, WALL, &format!("{WALK}; denizen_fallback=teleport"), START]);
    rehearsed(&project, "walk", Failed, "teleport fallback");
}

#[test]
fn a_misspelt_actor_fails_with_the_likely_name() {
    let project = level(&["npc_citizen bobb; origin=-200 0 0", WALK, START]);
    mentions(&said(&project, Severity::Error), "no NPC called `bob`; did you mean `bobb`?");
    rehearsed(&project, "walk", Failed, "no NPC called `bob`; did you mean `bobb`?");
}

#[test]
fn mistakes_in_wiring_and_placing_are_errors_with_lines() {
    let project = level(&[
        BOB,
        WALL,
        "npc_zombie buried; origin=0 100 0",
        "npc_zombie adrift; origin=900 0 0",
        "scripted_sequence pose; m_iszEntity=bob; m_iszNextScript=posse",
        "logic_relay relay; OnTrigger=relax,Trigger,,0,-1; OnTrigger=relay,Triger,,1,-1; OnTriger=bob,Kill,,0,-1",
    ]);
    let errors = said(&project, Severity::Error);
    mentions(&errors, "no input `Triger`; did you mean `Trigger`?");
    mentions(&errors, "no output `OnTriger`; did you mean `OnTrigger`?");
    mentions(&errors, "no scene called `posse`; did you mean `pose`?");
    mentions(&errors, "`buried` at 0,100,0: it is inside a wall");
    assert_eq!(errors.len(), 4);
    let warnings = said(&project, Severity::Warning);
    mentions(&warnings, "no entity called `relax`; did you mean `relay`?");
    mentions(&warnings, "`adrift` at 900,0,0: it is off the navmesh");
    mentions(&warnings, "nothing in the level starts it");
    let problems = project.check().unwrap().problems;
    assert!(problems.iter().all(|problem| problem.severity == Severity::Note || problem.line.is_some()));
}

#[test]
fn a_monster_that_waits_for_a_teleport_or_a_push_is_not_misplaced() {
    let project = level(&[
        "info_target out; origin=0 0 0",
        "npc_zombie inside; origin=900 0 0",
        "trigger_teleport; target=out; box=880 -20 10 920 20 40",
        "npc_zombie above; origin=900 200 0",
        "trigger_push; box=880 180 -200 920 220 -150",
        "npc_zombie beside; origin=900 100 0",
    ]);
    let mut warnings = said(&project, Severity::Warning);
    warnings.retain(|line| line.contains("npc_zombie"));
    mentions(&warnings, "`beside` at 900,100,0: it is off the navmesh");
    assert_eq!(warnings.len(), 1, "{warnings:#?}");
}

#[test]
fn a_kind_with_its_own_clips_must_have_those_of_its_scenes() {
    let waver = Kind::new("waver").extends("monster").clip(Clip::new("wave", 1.0));
    let project = project(field().npc("waver", "bob", at(0.0, 0.0), 0.0), [waver])
        .scene(Scene::new("greet", "bob").action("waev"))
        .spawns([SpawnEntry::new(Spawn::of("waver").at(at(90.0, 0.0)))])
        .build()
        .unwrap();
    mentions(&said(&project, Severity::Error), "no clip or activity `waev`; did you mean `wave`?");
    mentions(&said(&project, Severity::Warning), "entry for waver at 90,0,0 is off the navmesh");
    mentions(&rehearsed(&project, "greet", Completed, "end"), "the host sets it off");
}

#[test]
fn a_waypoint_must_be_within_reach_of_its_kind_when_all_is_open() {
    let (roof, tower, yard) = ([-10.0, 3.0, 10.0], [-10.0, 3.0, -10.0], at(10.0, 0.0));
    let level = walled(&[0.0])
        .door("gate", Door::sliding([-0.1, 0.0, -1.0], [0.1, 3.0, 1.0], [0.0, 3.0, 0.0]).locked())
        .block([-13.0, 0.0, 7.0], [-7.0, 3.0, 13.0])
        .block([-13.0, 0.0, -13.0], [-7.0, 3.0, -7.0])
        .link("portal", Shortcut::teleport(at(-16.0, 0.0), tower).disabled());
    let climber = Kind::new("climber").extends("mob").paths(PathOptions::new().max_climb(4.0));
    let patrol = |kind: &str, name: &str, stops: &[[f32; 3]]| {
        let route = stops.iter().copied().map(Waypoint::at);
        SpawnEntry::new(Spawn::of(kind).named(name).at(at(-4.0, 0.0)).waypoints(route))
    };
    let entries = [
        patrol("mob", "sound", &[yard, tower]),
        patrol("climber", "agile", &[roof]),
        patrol("mob", "stuck", &[yard, roof, [-9.0, 3.0, 10.0]]),
    ];
    let project = project(level, [climber]).spawns(entries).build().unwrap();
    let mut problems = project.check().unwrap().problems;
    problems.retain(|problem| problem.message.contains("waypoint"));
    let [problem] = &problems[..] else { panic!("{problems:#?}") };
    assert!(problem.message.contains("`stuck` at -4,0,0 cannot reach its waypoint at -10,3,10"), "{problem}");
    assert!(problem.line.is_some() && problem.file.as_deref() == Some(file!()), "{problem}");
}

#[test]
fn only_what_is_on_the_way_and_can_be_opened_is_opened() {
    let gate = "func_door gate; box=-8 -256 0 8 256 128; angle=-1";
    let other = "func_door other; box=100 200 0 116 256 128; angle=-1";
    rehearsed(&level(&[BOB, gate, WALK, START]), "walk", Failed, "cannot reach the mark");
    let opener = "logic_relay opener; OnTrigger=gate,Open,,0,-1; OnTrigger=other,Open,,0,-1";
    let project = level(&[BOB, gate, other, opener, WALK, START]);
    let assumed = rehearsed(&project, "walk", Completed, "end");
    mentions(&assumed, "`gate` was opened");
    assert!(assumed.iter().all(|line| !line.contains("other`")) && !project.check().unwrap().has_errors());
    let boards = "func_breakable boards; box=-8 -256 0 8 256 128; health=10";
    mentions(&rehearsed(&level(&[BOB, boards, WALK, START]), "walk", Completed, "end"), "`boards`");
}

#[test]
fn makers_templates_and_teleports_supply_the_actor() {
    let maker = "npc_maker mill; origin=-200 0 0; NPCType=npc_citizen; NPCTargetname=bob; StartDisabled=1; MaxNPCCount=1";
    mentions(&rehearsed(&level(&[maker, WALK, START]), "walk", Completed, "end"), "`mill` was sent Spawn");
    let template = "point_template kit; Template01=bob; Template02=walk";
    mentions(&rehearsed(&level(&[BOB, template, WALK, START]), "walk", Completed, "end"), "`kit`");
    let beam = "point_teleport beam; origin=100 0 0; target=bob";
    rehearsed(&level(&[BOB, WALL, beam, WALK, START]), "walk", Failed, "cannot reach the mark");
    let beamer = "logic_relay beamer; OnTrigger=beam,Teleport,,0,-1";
    mentions(&rehearsed(&level(&[BOB, WALL, beam, beamer, WALK, START]), "walk", Completed, "end"), "`beam`");
}

#[test]
fn a_scene_is_played_after_the_one_that_leads_to_it() {
    let begin = "trigger_once; box=-64 64 0 -32 96 64; OnTrigger=cross,BeginSequence,,0,-1";
    let cross = "scripted_sequence cross; origin=100 0 0; m_iszEntity=bob; m_fMoveTo=4";
    for lead in ["m_iszNextScript=walk", "OnEndSequence=walk,BeginSequence,,3,-1"] {
        let cross = format!("{cross}; {lead}");
        let assumed = rehearsed(&level(&[BOB, WALL, WALK, &cross, begin]), "walk", Completed, "end");
        mentions(&assumed, "`cross` was played first");
        // From where it was placed the actor could get there, but it never starts from there.
        let back = WALK.replace("200 0 0", "-100 0 0");
        rehearsed(&level(&[BOB, WALL, &back, &cross, begin]), "walk", Failed, "cannot reach the mark");
    }
}

#[test]
fn an_actor_walks_onto_a_lift_and_is_carried_to_its_next_mark() {
    let lift = "func_movelinear lift; box=256 -64 -16 384 64 0; movedir=90 0 0; movedistance=400; speed=100";
    let cellar = "func_wall; box=384 -256 -416 800 256 -400";
    let board = "scripted_sequence board; origin=350 0 8; m_iszEntity=bob; m_fMoveTo=1";
    let walk = WALK.replace("200 0 0", "600 0 -400");
    let cues = format!("{START}; OnTrigger=board,BeginSequence,,0,-1; OnTrigger=lift,Open,,9,-1");
    let project = level(&[BOB, lift, cellar, board, &walk, &cues, "info_node; origin=600 0 -390"]);
    rehearsed(&project, "board", Completed, "end");
    mentions(&rehearsed(&project, "walk", Completed, "end"), "`lift`");
}

#[test]
fn a_goldsrc_actor_who_is_teleported_hangs_over_a_drop() {
    let hang = "scripted_sequence hang; origin=100 0 300; m_iszEntity=bob; m_fMoveTo=4; m_iszPlay=dangle";
    let entities =
        ["monster_scientist bob; origin=-200 0 0", hang, "trigger_hurt; box=50 -50 0 150 50 50; dmg=900"];
    rehearsed(&open("goldsrc", &entities.join("\n")).build().unwrap(), "hang", Completed, "end");
}

#[test]
fn schedules_and_patrols_bring_the_actor_within_the_radius() {
    let (near, post) = (format!("{WALK}; m_flRadius=100"), "path_corner post; origin=160 0 0");
    rehearsed(&level(&[BOB, &near, START]), "walk", Failed, "outside its radius");
    let march = "aiscripted_schedule march; m_iszEntity=bob; goalent=post; schedule=2";
    let cues = format!("{START}; OnTrigger=march,StartSchedule,,0,-1");
    mentions(&rehearsed(&level(&[BOB, &near, post, march, &cues]), "walk", Completed, "end"), "`march`");
    let patroller = format!("{BOB}; target=post");
    mentions(&rehearsed(&level(&[&patroller, &near, post, START]), "walk", Completed, "end"), "own route");
}

#[test]
fn an_antlion_bounds_over_a_wall() {
    let project =
        level(&["npc_antlion bob; origin=-200 0 0", "func_wall; box=-64 -256 0 64 256 200", WALK, START]);
    rehearsed(&project, "walk", Completed, "end");
}

#[test]
fn a_scene_that_is_never_begun_holds_its_idle() {
    let project = level(&[BOB, &format!("{WALK}; m_iszIdle=lean; spawnflags=16")]);
    rehearsed(&project, "walk", Holds, "waits in position");
    mentions(&said(&project, Severity::Warning), "its action never plays");
}

#[test]
fn loops_hold_and_keep_their_actor_unless_the_level_ends_them() {
    let sit = "scripted_sequence sit; m_iszEntity=bob; m_iszPlay=sit; m_bLoopActionSequence=1";
    let auto = "logic_auto; OnMapSpawn=sit,BeginSequence,,0,-1";
    let project = level(&[BOB, sit, auto, WALK, START]);
    rehearsed(&project, "sit", Holds, "loops the action");
    rehearsed(&project, "walk", Failed, "kept by scripted_sequence `sit`");
    let frees = format!("{START}; OnTrigger=sit,CancelSequence,,0,-1");
    mentions(&rehearsed(&level(&[BOB, sit, auto, WALK, &frees]), "walk", Completed, "end"), "CancelSequence");
}

#[test]
fn scenes_of_one_name_fail_together_and_enemies_keep_out() {
    let partner = "scripted_sequence walk; origin=-100 100 0; m_iszEntity=ann; m_fMoveTo=1";
    let ann = "npc_zombie ann; origin=-200 60 0";
    let outcomes =
        |project: Project| project.rehearse().unwrap().iter().map(|scene| scene.outcome).collect::<Vec<_>>();
    assert_eq!(outcomes(level(&[BOB, ann, partner, WALK, START])), [Completed; 2]);
    rehearsed(&level(&[BOB, ann, WALL, partner, WALK, START]), "walk", Failed, "it plays with");
}

/// A GoldSrc game with one zombie, a scene for it, and some files.
fn game(keys: &str, files: &[(&str, &str)]) -> Project {
    let floor = "{\n( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) a 0 0 0 1 1\n\
        ( -512 0 0 ) ( -512 1 0 ) ( -512 0 1 ) a 0 0 0 1 1\n( 512 0 0 ) ( 512 0 1 ) ( 512 1 0 ) a 0 0 0 1 1\n\
        ( 0 -512 0 ) ( 0 -512 1 ) ( 1 -512 0 ) a 0 0 0 1 1\n( 0 512 0 ) ( 1 512 0 ) ( 0 512 1 ) a 0 0 0 1 1\n}";
    let map = format!(
        r#"{{ "classname" "worldspawn" "denizen_game" "goldsrc" {floor} }}
        {{ "classname" "monster_zombie" "origin" "-400 400 0" "spawnflags" "128" }}
        {{ "classname" "monster_zombie" "targetname" "ted" "origin" "0 0 0" {keys} }}
        {{ "classname" "scripted_sequence" "targetname" "meal" "m_iszEntity" "ted" "m_iszPlay" "feast" }}"#
    );
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files.iter().chain(&[("maps/one.map", &*map)]) {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    Project::load(folder.path().join("maps/one.map")).unwrap()
}

#[test]
fn the_games_models_supply_clips_and_the_stand_in_still_fights() {
    let zombie = "$sequence feasts \"a\"\n$sequence claw \"b\" ACT_MELEE_ATTACK1 1 { event 1 5 }\n\
        $sequence spit \"c\" ACT_RANGE_ATTACK1 1\n";
    let usual = ("Models/ZOMBIE.qc", zombie);
    let project = game("", &[usual]);
    mentions(&said(&project, Severity::Error), "no clip or activity `feast`; did you mean `feasts`?");
    let mut run = Run::of(&project);
    let player = run.add_actor(Actor::player().at(at(6.0, 0.0))).unwrap();
    run.pass(8.0);
    assert!(run.someone(player).unwrap().health() < 100.0);
    mentions(
        &run.pick(
            |kind| if let EventKind::Animation { clip, .. } = kind { Some(clip.to_string()) } else { None },
        ),
        "claw",
    );

    let own = game(
        r#""model" "models\Mod\ghoul.mdl""#,
        &[usual, ("Models/mod/Ghoul.qc", "$sequence feast \"a\"\n")],
    );
    assert!(!own.check().unwrap().has_errors());
    assert!(rehearsed(&own, "meal", Completed, "end").iter().all(|line| !line.contains("stand-in")));

    let unreadable = game("", &[("models/zombie.mdl", "IDST")]);
    mentions(&said(&unreadable, Severity::Note), "its model is not read");
    mentions(&rehearsed(&unreadable, "meal", Completed, "end"), "stand-in");
}

#[test]
fn nine_in_ten_of_the_corpus_scenes_pass() {
    let usual = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let root = std::env::var_os("DENIZEN_CORPUS").map_or_else(usual, PathBuf::from);
    if !root.is_dir() {
        return writeln!(std::io::stderr(), "skipped the rehearsals: no corpus at {}", root.display())
            .unwrap();
    }
    let files = ["vmf", "map", "bsp"].iter().flat_map(|format| std::fs::read_dir(root.join(format)).unwrap());
    let files = files.map(|entry| entry.unwrap().path()).filter(|file| file.is_file());
    let mut scenes = Vec::new();
    for file in files.filter(|file| LevelInfo::read(file).unwrap().scripted_sequences > 0) {
        scenes.extend(Project::open(file).unwrap().threads(2).build().unwrap().rehearse().unwrap());
    }
    let failed: Vec<_> = scenes.iter().filter(|scene| scene.outcome == Failed).collect();
    assert!(scenes.len() > 100 && failed.len() * 10 <= scenes.len(), "of {}: {failed:#?}", scenes.len());
}
