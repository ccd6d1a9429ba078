//! Doors, trains, buttons, breakables and walls.

use denizen::*;

use super::map::*;
use crate::support::*;

fn is_open_across(run: &Run, options: &PathOptions) -> [bool; 2] {
    let [from, to] = [spot(-100.0, 0.0), spot(100.0, 0.0)];
    let path = run.navigator().with(options).unwrap().path(from, to).unwrap();
    [path.status == PathStatus::Complete, run.has_clear_line([from[0], 1.5, 0.0], [to[0], 1.5, 0.0]).unwrap()]
}

#[test]
fn a_door_tells_how_it_moves_and_obeys_its_lock() {
    let mut run = map("func_door d; wait=1; spawnflags=2048; OnUser1=d,Open,,0,-1; box=0 0 0 64 8 96");
    ["d Open", "d Use", "d Unlock", "d Open"].iter().for_each(|input| run.input(input));
    run.pass(4.0);
    assert_eq!(run.outputs("d"), ["OnLockedUse", "OnOpen", "OnFullyOpen", "OnClose", "OnFullyClosed"]);
    run.input("d Jam");
    run.input("d Open");
    run.pass(1.0);
    assert!(matches!(run.state_of("d"), FixtureState::Door { openness: 0.0, .. }));
    run.input("d Kill");
    assert_eq!(run.fixtures().count(), 0);
}

#[test]
fn a_slab_goes_once_and_returns() {
    let mut run = map("func_door d; angle=-1; lip=-92; wait=2; box=0 0 0 64 64 8");
    let height = |run: &Run| run.entity_named("d").unwrap().position()[1] - units(4.0);
    run.input("d Use");
    run.pass(2.5);
    assert!((height(&run) - units(100.0)).abs() < 1e-3);
    run.pass(9.0);
    assert!(height(&run).abs() < 1e-3);
    assert_eq!(run.outputs("d"), ["OnOpen", "OnFullyOpen", "OnClose", "OnFullyClosed"]);
}

#[test]
fn trains_trams_and_npcs_pass_corners() {
    let mut run = map("info_null log
        path_corner a; target=b; origin=0 0 0
        path_corner b; target=c; origin=100 0 0; spawnflags=1
        path_corner c; origin=100 100 0; message=log
        func_train train; target=a; box=-200 -200 0 -190 -190 8
        path_track t1; target=t2; origin=0 0 200
        path_track t2; origin=200 0 200
        func_tracktrain tram; target=t1; speed=100; box=0 0 300 64 64 308
        path_corner post; origin=-100 100 0; OnPass=!activator,SetHealth,3,0,-1
        monster_barney walker; target=post; origin=-200 100 0");
    for passed in [[1, 0], [1, 1], [1, 1]] {
        run.input("train Use");
        run.pass(5.0);
        assert_eq!(["b", "c"].map(|corner| run.fired(corner, "OnPass")), passed);
    }
    assert_eq!((run.heard(), run.health(run.one("walker"))), (vec!["Use".to_owned()], 3.0));
    run.input("train StartBackward");
    run.pass(9.0);
    assert_eq!(["a", "b", "c"].map(|corner| run.fired(corner, "OnPass")), [0, 2, 1]);
    run.input("train StartBackward");
    run.pass(9.0);
    assert_eq!(["a", "b", "c"].map(|corner| run.fired(corner, "OnPass")), [1, 2, 1]);
    for (input, corner) in [("tram StartForward", "t2"), ("tram StartBackward", "t1")] {
        run.input(input);
        assert!((run.until(3.0, |run| run.fired(corner, "OnPass") == 1) - 2.0).abs() < 0.1);
    }
}

#[test]
fn a_button_waits_and_locks() {
    let mut run = map("func_button b; wait=1; box=0 0 32 8 8 40");
    ["b Press", "b Use", "b Lock"].iter().for_each(|input| run.input(input));
    run.pass(1.0);
    ["b Use", "b Unlock", "b Use"].iter().for_each(|input| run.input(input));
    assert_eq!(run.outputs("b"), ["OnPressed", "OnIn", "OnOut", "OnUseLocked", "OnPressed", "OnIn"]);
}

#[test]
fn walls_block_paths_and_sight_until_they_go() {
    for (wall, input, starts_solid) in [
        ("func_breakable w", "w Break", true),
        ("func_wall_toggle w", "w Use", true),
        ("func_wall_toggle w; spawnflags=1", "w Use on", false),
        ("func_brush w; StartDisabled=1", "w Enable", false),
        ("trigger_relay r; killtarget=w\nfunc_wall w", "r Use", true),
    ] {
        let mut run = map(&format!("{wall}; box=-4 -256 0 4 256 128"));
        assert_eq!(is_open_across(&run, &PathOptions::new()), [!starts_solid; 2], "{wall}");
        run.input(input);
        run.tick_once();
        assert_eq!(is_open_across(&run, &PathOptions::new()), [starts_solid; 2], "{wall}");
    }
}

#[test]
fn nobody_vaults_through_a_window_until_it_is_broken() {
    let mut run = map("func_wall; box=-2 -256 0 2 256 32
        func_breakable pane; box=-1 -256 32 1 256 200");
    let agile = PathOptions::new().max_climb(1.2).max_drop(3.0).max_jump(3.0);
    assert_eq!(is_open_across(&run, &agile), [false; 2]);
    run.input("pane Break");
    run.tick_once();
    assert_eq!(is_open_across(&run, &agile), [true; 2]);
    let id = run.add("civilian", spot(-100.0, 0.0));
    let order = run.order(id, Order::move_to(spot(100.0, 0.0)).paths(agile)).unwrap();
    assert_eq!(run.finish(order), OrderOutcome::Done);
}

#[test]
fn blasts_and_shots_wear_breakables_down() {
    let mut run = map("func_breakable near; health=50; box=40 -20 0 48 20 99
        func_breakable behind; health=1; box=60 -8 0 68 8 60
        func_breakable proof; spawnflags=1; box=-48 -20 0 -40 20 99");
    for standing in [true, false] {
        run.blast([0.0, 1.0, 0.0], 4.0, 40.0, None).unwrap();
        run.tick_once();
        assert_eq!(["near", "behind", "proof"].map(|name| run.has(name)), [standing, true, true]);
    }
    let mut run = map("monster_human_grunt; origin=-240 0 0
        func_breakable backdrop; health=10; box=240 -256 0 248 256 128");
    run.add_actor(Actor::player().at(spot(220.0, 0.0)).body(0.01, 1.8).health(1e6)).unwrap();
    run.until(20.0, |run| run.fired("backdrop", "OnBreak") == 1);
}

#[test]
fn a_solid_tank_train_takes_its_fixture_along() {
    let mut run = map("path_track a; target=b; origin=0 0 100
        path_track b; origin=200 0 100
        func_tanktrain tank; target=a; speed=100; box=-32 -32 96 32 32 104");
    run.input("tank StartForward");
    run.pass(4.0);
    let Ok(FixtureState::Platform { offset, .. }) = run.fixture(run.fixture_named("tank").unwrap()) else {
        panic!("it is no platform")
    };
    assert!((offset[0] - units(200.0)).abs() < 0.01, "{offset:?}");
    assert_eq!((run.fired("b", "OnPass"), run.fired("tank", "OnArrived")), (1, 1));
}
