use denizen::*;

use crate::support::*;

fn cues(run: &Run) -> Vec<String> {
    run.pick(
        |kind| if let EventKind::Animation { event, .. } = kind { Some(event.to_string()) } else { None },
    )
}

fn play(clip: &str) -> Node {
    task("play").with("name", clip)
}

fn pose(run: &Run) -> Pose<'_> {
    run.poses().next().unwrap()
}

#[test]
fn each_event_fires_once_a_pass_in_order_for_any_step() {
    let dance = Clip::new("dance", 0.25)
        .looping(true)
        .event(0.25, "end")
        .event(0.0, "start")
        .event(0.1, "a")
        .event(0.1, "b");
    let kind = ["start", "a", "b", "end"]
        .into_iter()
        .fold(Kind::new("x").clip(dance), Kind::host_event)
        .brain(task("pose").with("name", "dance"));
    for rate in [1, 3, 16, 30, 60, 1000] {
        let mut run = Run::of(&project(field(), [kind.clone()]).tick_rate(rate).build().unwrap());
        run.add("x", at(0.0, 0.0));
        run.pass(10.0);
        let cues = cues(&run);
        assert!((160..=161).contains(&cues.len()), "{} at {rate} Hz", cues.len());
        assert!(
            cues.iter().zip(["start", "a", "b", "end"].iter().cycle()).all(|(cue, expected)| cue == expected)
        );
    }
}

#[test]
fn a_clip_that_is_cut_short_fires_no_more_and_one_played_twice_fires_twice() {
    let kind = Kind::new("x")
        .clip(Clip::new("wave", 1.0).event(0.0, "up").event(0.6, "down"))
        .host_event("up")
        .host_event("down");
    let (mut run, _) = Run::alone(kind.brain(Node::sequence([
        Node::times(2, play("wave")),
        Node::race([play("wave"), wait(0.5)]),
        task("idle"),
    ])));
    run.pass(5.0);
    assert_eq!(cues(&run), ["up", "down", "up", "down", "up"]);
}

#[test]
fn an_activity_draws_its_clips_by_weight() {
    let clip = |name: &str, weight| Clip::new(name, 0.1).activity("fidget").weight(weight).event(0.0, name);
    let kind = Kind::new("x")
        .clip(clip("often", 3.0))
        .clip(clip("seldom", 1.0))
        .host_event("often")
        .host_event("seldom");
    let (mut run, _) = Run::alone(kind.brain(Node::forever(play("fidget"))));
    run.pass(100.0);
    let cues = cues(&run);
    assert!(
        (cues.iter().filter(|cue| *cue == "often").count() as f32 / cues.len() as f32 - 0.75).abs() < 0.05
    );
}

#[test]
fn root_motion_moves_the_body_up_to_a_wall_at_any_tick_rate() {
    let kind = Kind::new("x")
        .clip(Clip::new("lunge", 0.5).speed(6.0))
        .brain(Node::sequence([play("lunge"), task("idle")]));
    for rate in [16, 30, 60] {
        let mut run = Run::of(&project(walled(&[]), [kind.clone()]).tick_rate(rate).build().unwrap());
        let (free, blocked) =
            (run.spawn(Spawn::of("x").at(at(-9.0, 0.0)).facing(90.0)).unwrap(), run.add("x", at(-2.0, 5.0)));
        run.pass(1.0);
        assert!(
            apart(run.position(free), at(-9.0, -3.0)) < 0.01
                && apart(run.position(blocked), at(-0.6, 5.0)) < 0.15
        );
    }
}

#[test]
fn the_gait_follows_the_speed_which_comes_from_the_clips() {
    let clips = [Clip::new("idle", 1.0), Clip::new("walk", 1.0).speed(1.2), Clip::new("run", 0.5).speed(5.0)];
    let (mut run, id) = Run::alone(clips.into_iter().fold(Kind::new("x"), Kind::clip));
    run.pass(0.5);
    run.order(id, Order::move_to(at(19.0, 0.0))).unwrap();
    run.pass(0.1);
    let (rising, falling) = (pose(&run).clip.unwrap(), pose(&run).fading.unwrap());
    assert!(
        (rising.clip, falling.clip) == ("run", "idle")
            && (rising.weight + falling.weight - 1.0).abs() < 1e-6
            && (0.3..0.7).contains(&rising.weight)
    );
    run.pass(0.9);
    assert!((pose(&run).local_velocity[0] - 5.0).abs() < 0.01 && pose(&run).fading.is_none());
    run.order(id, Order::move_to(at(19.0, 0.0)).speed(1.8)).unwrap();
    run.pass(1.0);
    assert!(matches!(pose(&run).clip, Some(ClipPose { clip: "walk", rate: 1.49..1.51, .. })));
}

#[test]
fn it_shoots_with_its_upper_body_while_it_strafes() {
    let fire = Node::forever(task("attack").with("name", "range1").with("upper", true));
    let kind = Kind::new("x")
        .extends("shooter")
        .part("fight", Node::parallel([task("watch"), task("move_to").with("target", at(0.0, 15.0)), fire]));
    let (mut run, _) = Run::alone(kind);
    let player = run.player(at(18.0, 5.0));
    run.pass(1.6);
    let pose = pose(&run);
    assert!(
        pose.clip.unwrap().clip == "run"
            && matches!(pose.upper, Some(ClipPose { clip: "range_attack1", weight: 0.8.., .. })),
        "{pose:?}"
    );
    assert!(pose.local_velocity[2] > 3.3 && apart(pose.aim.unwrap(), [18.0, 1.26, 5.0]) < 0.01);
    run.until(10.0, |run| run.health(player) < 1e6);
}

#[test]
fn an_attachment_follows_the_clip_and_the_facing() {
    let kind = Kind::new("x")
        .clip(Clip::new("raise", 1.0).point("hand", &[[1.0, 0.0, 0.5], [1.0, 2.0, 0.5]]))
        .brain(task("pose").with("name", "raise"));
    let mut run = Run::new(field(), [kind]);
    let id = run.spawn(Spawn::of("x").at(at(3.0, 3.0)).facing(90.0)).unwrap();
    run.pass(0.5);
    assert!(apart(run.npc(id).unwrap().attachment("hand").unwrap(), [3.5, 1.0, 2.0]) < 0.01);
}

#[test]
fn a_missing_clip_event_schedule_or_weapon_is_refused_at_load() {
    let kind = || Kind::new("x").extends("monster").clip(Clip::new("wave", 1.0));
    let crowded = (0..70_000).fold(Clip::named("wave"), |clip, _| clip.event(0.5, "strike"));
    let cases = [
        (kind().clip(crowded), "more than 65,534 events"),
        (kind().part("greet", play("wav")), "no clip or activity `wav`; did you mean `wave`?"),
        (kind().clip(Clip::named("wove").rate(2.0)), "did you mean `wave`?"),
        (kind().clip(Clip::named("wave").event(0.5, "strik")), "did you mean `strike`?"),
        (kind().clip(Clip::named("wave").event(1.5, "strike")), "from 0 to 1"),
        (kind().event("7", "strike"), "no event in the model called `7`"),
        (kind().attachment("tip", "hand", [0.0; 3]), "no bone `hand`"),
        (kind().attack("range1", Attack::new()), "needs a clip with the activity `range_attack1`"),
        (kind().attack("rang1", Attack::new()), "did you mean `range1`?"),
        (kind().weapon("gun", Weapon::hitscan(9.0).ammo("rounds")), "no variable `rounds`"),
        (kind().weapon("sword", Weapon::blade("hilt", "tip")), "no attachment `hilt`"),
        (kind().weapon("gun", Weapon::hitscan(f32::NAN)), "in metres of the weapon `gun` is NaN"),
        (kind().part("fight", task("chase_enmy")), "did you mean `chase_enemy`?"),
        (
            kind()
                .body_group("hat", 2)
                .part("doff", task("body_group").with("name", "hat").with("choice", 2)),
            "has 2 choices",
        ),
    ];
    for (kind, words) in cases {
        let error = project(field(), [kind]).build().unwrap_err();
        assert!(error.message().contains(words) && error.line().is_some(), "{error}");
    }
}
