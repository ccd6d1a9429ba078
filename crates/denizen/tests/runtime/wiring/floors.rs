//! Floors that come and go, solids that move with their parents, trains, ladders and monster clip.

use denizen::*;

use super::map::*;
use crate::support::*;

/// Of a small, a usual and a large body.
const WALKERS: [&str; 3] = ["monster_houndeye", "monster_barney", "monster_bullchicken"];
/// Two towers, 256 high and 192 apart.
const TOWERS: &str = "func_wall; box=-256 -128 0 -96 128 256\nfunc_wall; box=96 -128 0 256 128 256";

fn reaches(run: &mut Run, name: &str, to: [f32; 3]) -> bool {
    let id = run.one(name);
    run.send(id, to) == OrderOutcome::Done
}

#[test]
fn a_walkway_is_walked_on_until_it_breaks_and_drops_whoever_is_on_it() {
    for class in WALKERS {
        let walkway = "func_breakable walkway; box=-96 -64 248 96 64 256";
        let mut run = of(
            "goldsrc",
            &format!("{TOWERS}\n{walkway}\n{class} a; origin=-180 0 256\n{class} b; origin=190 70 256"),
        );
        assert!(reaches(&mut run, "a", point(170.0, -50.0, 256.0)), "{class}");
        assert!(reaches(&mut run, "a", point(0.0, 0.0, 256.0)));
        run.input("walkway Break");
        assert_loads(&run);
        run.until(1.0, |run| run.place("a")[2] < 0.1);
        run.assert_near("a", [0.0; 3], 12.0);
        assert_loads(&run);
        assert!(
            !reaches(&mut run, "b", point(-180.0, 0.0, 256.0)) && reaches(&mut run, "a", spot(0.0, 200.0))
        );
    }
}

#[test]
fn a_crate_that_is_stood_on_opens_its_corridor_when_it_breaks() {
    for class in WALKERS {
        let walls = "func_wall; box=-32 64 0 32 256 300\nfunc_wall; box=-32 -256 0 32 -64 300";
        let level =
            format!("{walls}\nfunc_breakable crate; box=-48 -64 0 48 64 96\n{class} a; origin=200 0 0");
        let mut run = of(
            "goldsrc",
            &format!("{level}\nmonster_furniture vase; origin=0 50 300\ninfo_node; origin=0 0 110"),
        );
        assert!(!reaches(&mut run, "a", spot(-200.0, 0.0)), "{class}");
        run.input("crate Break");
        assert!(reaches(&mut run, "a", spot(-200.0, 0.0)), "{class}");
    }
}

#[test]
fn a_bridge_is_there_while_it_is_switched_on() {
    let bridge = "func_wall_toggle bridge; spawnflags=1; box=-96 -64 248 96 64 256";
    let mut run = of("goldsrc", &format!("{TOWERS}\n{bridge}\nmonster_barney a; origin=-180 0 256"));
    let ends = [point(180.0, 0.0, 256.0), point(-180.0, 0.0, 256.0)];
    assert!(!reaches(&mut run, "a", ends[0]));
    run.input("bridge Use");
    assert!(reaches(&mut run, "a", ends[0]));
    run.input("bridge Use");
    assert!(!reaches(&mut run, "a", ends[1]));
}

#[test]
fn each_plank_of_a_bridge_goes_by_itself() {
    let planks = (0..8)
        .map(|at| format!("func_breakable p{at}; box=-96 {} 252 96 {} 256\n", at * 24 - 96, at * 24 - 72));
    let level = format!("{TOWERS}\n{}monster_barney a; origin=-180 0 256", planks.collect::<String>());
    let mut run = of("goldsrc", &level);
    (0..6).for_each(|at| run.input(&format!("p{at} Break")));
    assert_loads(&run);
    assert!(
        reaches(&mut run, "a", point(0.0, 72.0, 256.0)) && reaches(&mut run, "a", point(180.0, 0.0, 256.0))
    );
    run.input("p6 Break");
    assert!(!reaches(&mut run, "a", point(-180.0, 0.0, 256.0)));
}

#[test]
fn a_hatch_that_breaks_can_be_dropped_through() {
    let roof = "func_wall; box=-256 -256 72 -48 256 76\nfunc_wall; box=48 -256 72 256 256 76
        func_wall; box=-48 48 72 48 256 76\nfunc_wall; box=-48 -256 72 48 -48 76";
    let level = format!(
        "{roof}\nfunc_breakable hatch; box=-48 -48 72 48 48 76\nmonster_houndeye a; origin=-180 0 76"
    );
    let mut run = of("goldsrc", &level);
    assert!(!reaches(&mut run, "a", spot(150.0, 0.0)));
    run.input("hatch Break");
    assert!(reaches(&mut run, "a", spot(150.0, 0.0)));
    run.assert_near("a", [150.0, 0.0, 0.0], 8.0);
}

#[test]
fn a_baked_level_keeps_the_floor_on_its_walls() {
    let level = format!(
        "{TOWERS}\nfunc_breakable walkway; box=-96 -64 248 96 64 256\nmonster_barney a; origin=0 0 256"
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.baked");
    open("goldsrc", &level).build().unwrap().write_baked(&file).unwrap();
    let mut run = Run::of(&Project::load(&file).unwrap());
    assert!(reaches(&mut run, "a", point(40.0, 0.0, 256.0)));
    run.input("walkway Break");
    run.pass(2.0);
    run.assert_near("a", [40.0, 0.0, 0.0], 8.0);
}

const TRACK: &str = "path_track t1; target=t2; origin=-200 -150 100
    path_track t2; target=t3; origin=150 -150 100
    path_track t3; origin=150 200 100";

#[test]
fn a_track_train_turns_and_takes_its_rider_and_its_children_round() {
    for (is_sources, start) in [(false, 180.0), (true, 0.0)] {
        let train = "func_tracktrain cart; target=t1; wheels=20; origin=0 0 100; box=-64 -40 92 64 40 100";
        // Each is drawn with its nose the way that its engine has it.
        let (speed, nose) = if is_sources {
            ("startspeed", "56 -40 100 64 40 200")
        } else {
            ("speed", "-64 -40 100 -56 40 200")
        };
        let rider = if is_sources { "npc_kleiner" } else { "monster_scientist" };
        let level = format!(
            "{TRACK}\n{train}; {speed}=100\nfunc_wall nose; parentname=cart; box={nose}\n{rider} a; origin=-240 -150 102"
        );
        let mut run = if is_sources { hammer(&level) } else { of("goldsrc", &level) };
        run.pass(0.5);
        assert_eq!(run.entity_named("cart").unwrap().yaw().round(), start);
        run.input("cart StartForward");
        run.pass(3.0);
        assert_loads(&run);
        run.pass(5.0);
        assert_eq!(run.entity_named("cart").unwrap().yaw().round(), start + 90.0);
        run.assert_near("a", [150.0, 160.0, 100.0], 2.0);
        let is_clear = |from, to| run.has_clear_line(from, to).unwrap();
        assert!(!is_clear(point(150.0, 230.0, 150.0), point(150.0, 300.0, 150.0)));
        assert!(is_clear(point(-100.0, 0.0, 150.0), point(100.0, 0.0, 150.0)));
    }
}

#[test]
fn a_train_is_in_the_way_where_it_stands() {
    let walls = "func_wall; box=-32 64 0 32 256 300\nfunc_wall; box=-32 -256 0 32 -64 300";
    let track = "path_track t1; target=t2; origin=0 0 0\npath_track t2; origin=0 0 200";
    let level = format!("{walls}\n{track}\nmonster_barney a; origin=200 0 0");
    let mut run = of(
        "goldsrc",
        &format!("{level}\nfunc_tracktrain cart; target=t1; origin=100 100 0; box=36 36 0 164 164 90"),
    );
    assert!(!reaches(&mut run, "a", spot(-200.0, 0.0)));
    run.input("cart StartForward");
    run.pass(3.0);
    assert!(reaches(&mut run, "a", spot(-200.0, 0.0)));
}

#[test]
fn a_pane_in_a_door_goes_with_it_and_does_not_bar_the_way() {
    let walls = "func_wall; box=-8 48 0 8 256 300\nfunc_wall; box=-8 -256 0 8 -48 300";
    let door = "func_door gate; spawnflags=256; angle=-1; wait=-1; lip=-100; box=-4 -48 0 4 48 40
        func_breakable pane; movewith=gate; box=-2 -48 40 2 48 100";
    let mut run = of("goldsrc", &format!("{walls}\n{door}\nmonster_barney a; origin=200 0 0"));
    let is_clear = |run: &Run, z| run.has_clear_line(point(-50.0, 0.0, z), point(50.0, 0.0, z)).unwrap();
    assert!(!is_clear(&run, 70.0) && is_clear(&run, 210.0));
    assert!(reaches(&mut run, "a", spot(-200.0, 0.0)));
    assert!(is_clear(&run, 70.0) && !is_clear(&run, 210.0));
    run.blast(point(10.0, 0.0, 210.0), 1.0, 100.0, None).unwrap();
    run.pass(0.2);
    assert!(!run.has("pane"));
}

#[test]
fn monster_clip_stops_only_those_who_heed_it() {
    let level = "func_monsterclip; box=-1 -256 0 1 256 128
        monster_barney free; origin=200 100 0
        monster_barney held; origin=200 0 0; spawnflags=4
        monstermaker; monstertype=monster_barney; monstercount=1; netname=made; spawnflags=8; origin=200 -100 0";
    let mut run = of("goldsrc", level);
    run.pass(1.0);
    assert_loads(&run);
    let outcomes = ["free", "held", "made"].map(|name| reaches(&mut run, name, spot(-200.0, 0.0)));
    assert_eq!(outcomes, [true, false, false]);
    assert!(reaches(&mut run, "held", spot(30.0, 200.0)));
}

#[test]
fn a_ladder_serves_each_floor_that_it_passes() {
    let level = "func_wall; box=0 -256 0 256 256 400
        func_wall; box=-256 40 120 0 256 128\nfunc_wall; box=-256 -256 260 0 -40 268
        func_ladder; box=-4 -16 0 0 16 400\nmonster_barney a; origin=-100 0 0";
    let mut run = of("goldsrc", level);
    for [x, y, z] in
        [[-100.0, 150.0, 128.0], [-100.0, -150.0, 268.0], [100.0, 0.0, 400.0], [-100.0, 150.0, 128.0]]
    {
        let id = run.one("a");
        let order = run.order(id, Order::move_to(point(x, y, z))).unwrap();
        // It climbs on the rungs, and not through a floor.
        run.until(30.0, |run| {
            let [_, side, height] = run.place("a");
            assert!(
                side.abs() < 24.0
                    || [0.0, 128.0, 268.0, 400.0].iter().any(|floor| (height - floor).abs() < 1.0)
            );
            run.outcome(order).is_some()
        });
        run.assert_near("a", [x, y, z], 8.0);
    }
}

#[test]
fn an_actor_falls_when_its_floor_breaks_and_plays_on() {
    let mut run = of(
        "goldsrc",
        &format!(
            "{TOWERS}\nfunc_breakable walkway; box=-96 -64 248 96 64 256\nmonster_barney a; origin=-180 0 256
            scripted_sequence watch; origin=0 0 256; m_iszEntity=a; m_fMoveTo=1; m_iszIdle=idle"
        ),
    );
    run.pass(8.0);
    run.assert_near("a", [0.0, 0.0, 256.0], 1.0);
    run.input("walkway Break");
    run.pass(2.0);
    run.assert_near("a", [0.0; 3], 1.0);
    assert_eq!(run.npc(run.one("a")).unwrap().state(), "script");
}
