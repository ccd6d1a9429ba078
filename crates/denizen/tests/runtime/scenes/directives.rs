//! `aiscripted_schedule` and actbusy.

use super::stage::*;

fn scheduled(keys: &str) -> Run {
    let mut run = mapped(&format!(
        "aiscripted_schedule go; m_iszEntity=npc_mime; {keys}
        path_corner one; target=two; origin=200 0 0
        path_corner two; origin=200 -200 0"
    ));
    run.input("go StartSchedule");
    run
}

fn finish(run: &mut Run) -> f64 {
    let seconds = run.until(30.0, |run| run.who("a").layer() == Layer::Own);
    assert!(!run.owners("a").contains(&Layer::Scene));
    seconds
}

#[test]
fn a_schedule_walks_or_runs_to_a_goal_or_along_a_path() {
    let [walk, run, ..] = [(1, 0.0), (2, 0.0), (4, -200.0), (5, -200.0)].map(|(schedule, y)| {
        let mut run = scheduled(&format!("goalent=one; schedule={schedule}"));
        let seconds = finish(&mut run);
        assert!(apart(run.who("a").position(), spot(200.0, y)) < 0.3, "{schedule}");
        assert_eq!((run.fired("two", "OnPass"), run.owners("b")), (usize::from(schedule > 3), vec![]));
        seconds
    });
    assert!(run < walk * 0.8);
}

#[test]
fn a_schedule_makes_an_enemy_and_forces_a_state_but_only_with_a_goal() {
    let run = scheduled("goalent=b; schedule=3; forcestate=3");
    assert_eq!((run.who("a").enemy(), run.who("a").state()), (Some(run.one("b")), "combat"));
    assert_eq!(scheduled("goalent=b; schedule=6").who("a").layer(), Layer::Order);
    assert_eq!(scheduled("goalent=one; forcestate=2").who("a").state(), "alert");
    assert_eq!(scheduled("goalent=nothing; forcestate=2").who("a").state(), "idle");
}

#[test]
fn a_schedule_takes_the_first_or_all_within_its_radius() {
    for (keys, taken) in
        [("graball=1", [true, true]), ("graball=1; m_flRadius=50; origin=0 99 0", [false, true])]
    {
        let run = scheduled(&format!("goalent=one; schedule=1; {keys}"));
        assert_eq!(["a", "b"].map(|name| run.who(name).layer() == Layer::Order), taken);
    }
}

#[test]
fn a_schedule_is_interrupted_as_far_as_it_allows() {
    for (level, expected) in [(0, [true, true]), (1, [false, true]), (2, [false, false])] {
        let stopped = [false, true].map(|is_hurt| {
            let mut run = scheduled(&format!("goalent=two; schedule=1; interruptability={level}"));
            if is_hurt {
                run.wound("a", 1.0)
            } else {
                _ = run.provoke()
            }
            run.pass(0.3);
            run.who("a").layer() == Layer::Own
        });
        assert_eq!(stopped, expected, "{level}");
    }
}

#[test]
fn a_schedule_can_be_stopped_and_works_again_only_with_flag_4() {
    for (flags, layer) in [(0, Layer::Own), (4, Layer::Order)] {
        let mut run = scheduled(&format!("goalent=one; schedule=4; spawnflags={flags}"));
        run.input("go StopSchedule");
        assert_eq!(run.who("a").layer(), Layer::Own);
        run.input("go StartSchedule");
        assert_eq!(run.who("a").layer(), layer);
    }
}

fn busy(goal: &str, hint: &str) -> Run {
    mapped(&format!(
        "ai_goal_actbusy goal; actor=a; {goal}
        info_node_hint bench; hinttype=12; hintactivity=act; origin=60 0 0; angles=0 90 0; {hint}
        {}",
        own("s; actor=a; play=long")
    ))
}

fn is_busy(run: &Run) -> bool {
    run.fired("goal", "OnNPCStartedBusy") > run.fired("goal", "OnNPCFinishedBusy")
}

#[test]
fn an_idle_npc_goes_to_a_pastime_for_ten_to_twenty_seconds() {
    let mut run = busy("StartActive=1", "nodeid=1");
    run.until(10.0, is_busy);
    run.assert_stands("a", spot(60.0, 0.0), 90.0);
    assert!(run.shown("a").clip == "act" && run.world.say(run.one("a"), "ah", 1.0).unwrap());
    assert!((9.9..=21.0).contains(&run.until(30.0, |run| !is_busy(run))));
    assert_eq!(run.outputs("goal"), ["OnNPCStartedBusy", "OnNPCFinishedBusy"]);
    assert!(run.until(30.0, is_busy) >= 10.0);
}

#[test]
fn a_pastime_gives_way_to_anything_else() {
    let causes: [fn(&mut Run); 9] = [
        |run| run.input("goal Deactivate"),
        |run| run.input("bench DisableHint"),
        |run| run.begin("s"),
        |run| run.wound("a", 1.0),
        |run| run.input("a Sleep"),
        |run| _ = run.player(spot(60.0, 200.0)),
        |run| run.emit(Stimulus::new(StimulusKind::Danger, spot(60.0, 0.0), 5.0)).unwrap(),
        |run| run.world.interact(run.one("a"), run.one("b")).unwrap(),
        |run| run.assert_gets_to(run.one("a"), spot(0.0, -30.0)),
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        let mut run = busy("StartActive=1", "nodeid=1");
        run.until(10.0, is_busy);
        cause(&mut run);
        run.pass(0.3);
        assert_eq!(run.who("a").spot(), None, "cause {index}");
        assert_eq!(run.fired("goal", "OnNPCFinishedBusy"), 1, "cause {index}");
    }
}

#[test]
fn a_pastime_must_be_enabled_in_range_and_wanted() {
    for (goal, hint, input) in [
        ("StartActive=0", "nodeid=1", "goal Activate"),
        ("StartActive=1", "StartHintDisabled=1", "bench EnableHint"),
        ("StartActive=1; busysearchrange=30", "nodeid=1", "goal ForceNPCToActBusy a bench"),
    ] {
        let mut run = busy(goal, hint);
        run.pass(5.0);
        assert_eq!(run.who("a").spot(), None);
        run.input(input);
        run.until(2.1, |run| run.who("a").spot().is_some());
        run.input("goal Deactivate");
        assert!(run.who("a").spot().is_none() && run.outputs("goal").is_empty(), "it never began");
    }
}
