//! The stock brains: states, hearing, memory, stealth, patrols and talkers.

use denizen::StimulusKind::*;
use denizen::*;

use crate::support::*;

fn monster() -> Kind {
    Kind::new("x").extends("monster")
}

fn states(run: &Run, id: Id) -> Vec<String> {
    let own = run.events.iter().filter(|event| event.id == Some(id));
    own.filter_map(
        |event| if let EventKind::State { to, .. } = &event.kind { Some(to.to_string()) } else { None },
    )
    .collect()
}

fn has_run(run: &Run, schedule: &str) -> bool {
    run.changes().iter().any(|change| change.starts_with(&format!("{schedule}:")))
}

#[test]
fn a_lost_enemy_is_sought_where_it_was_last_known_and_then_forgotten() {
    let mut run = Run::new(walled(&[]), [monster()]);
    let (id, player) = (run.add("x", at(-19.0, 0.0)), run.player(at(-3.0, 0.0)));
    assert_eq!(run.npc(id).unwrap().state(), "none");
    run.pass(0.5);
    run.set_visibility(player, 0.0).unwrap();
    run.pass(2.5);
    run.teleport(player, at(15.0, 15.0)).unwrap();
    assert_eq!(run.npc(id).unwrap().last_known(), Some(at(-3.0, 0.0)));
    run.until(6.0, |run| apart(run.position(id), at(-3.0, 0.0)) < 1.0);
    run.until(45.0, |run| run.npc(id).unwrap().state() == "idle");
    assert_eq!(states(&run, id), ["idle", "combat", "hunt", "alert", "idle"]);
}

#[test]
fn an_earlier_enemy_is_remembered_when_the_later_dies() {
    let mut run = Run::new(field(), [monster().speed(0.0)]);
    let (id, first) = (run.add("x", at(0.0, 0.0)), run.player(at(15.0, 0.0)));
    run.pass(0.5);
    let second = run.player(at(5.0, 0.0));
    run.pass(0.5);
    assert_eq!(run.npc(id).unwrap().enemy(), Some(second));
    run.set_visibility(first, 0.0).unwrap();
    run.set_health(second, 0.0).unwrap();
    run.pass(0.5);
    assert_eq!(run.npc(id).unwrap().enemy(), Some(first));
}

#[test]
fn the_default_choice_prefers_range_and_a_kind_can_replace_a_check() {
    let kind = |name: &str| {
        ["melee_attack1", "range_attack1", "special_attack2"]
            .into_iter()
            .fold(Kind::new(name).extends("monster"), |kind, clip| kind.clip(Clip::new(clip, 0.5)))
    };
    let kinds = [
        kind("plain"),
        kind("special")
            .attack("special2", Attack::new().to(30.0).needs(is("enemy_beyond").with("distance", 21))),
        kind("odd").condition("can_range1", is("can_melee1")),
    ];
    let project = project(field(), kinds).build().unwrap();
    let cases = [
        ("plain", 1.2, "melee_attack1"),
        ("plain", 10.0, "range_attack1"),
        ("plain", 25.0, "chase_enemy"),
        ("special", 25.0, "special_attack2"),
        ("odd", 1.2, "range_attack1"),
        ("odd", 10.0, "chase_enemy"),
    ];
    for (kind, distance, schedule) in cases {
        let mut run = Run::of(&project);
        run.add(kind, at(-15.0, 0.0));
        run.player(at(distance - 15.0, 0.0));
        run.pass(0.4);
        assert!(
            has_run(&run, "wake_angry") && run.changes().last().unwrap().starts_with(schedule),
            "{kind} at {distance}: {:?}",
            run.changes()
        );
    }
}

#[test]
fn it_flinches_hides_from_an_unseen_blow_and_is_prone_while_held() {
    let kind = monster()
        .clip(Clip::new("small_flinch", 0.3))
        .clip(Clip::new("flinch_head", 0.3))
        .clip(Clip::new("barnacle_pull", 1.0).looping(true));
    let mut run = Run::new(field().block([2.0, 0.0, 2.0], [4.0, 3.0, 4.0]), [kind]);
    let id = run.add("x", at(0.0, 0.0));
    let clip = |run: &Run| run.poses().next().unwrap().clip.map(|clip| clip.clip.to_owned());
    let mut blow = Blow::new(id, 1.0);
    (blow.group, blow.position) = (HitGroup::Head, Some([-5.0, 0.0, -5.0]));
    run.hit(blow.clone()).unwrap();
    run.pass(0.2);
    assert_eq!(clip(&run).unwrap(), "flinch_head");
    run.pass(0.5);
    run.hit(blow).unwrap();
    run.pass(4.0);
    assert!(
        has_run(&run, "take_cover_from_origin")
            && !run.has_clear_line([-5.0, 1.6, -5.0], run.npc(id).unwrap().eyes()).unwrap()
    );
    run.hold(id).unwrap();
    run.pass(0.5);
    assert_eq!((run.npc(id).unwrap().state(), clip(&run).unwrap().as_str()), ("prone", "barnacle_pull"));
}

#[test]
fn one_that_plays_dead_is_ignored_until_it_gets_up() {
    let mut run = Run::new(field(), [monster().faction("player_ally").sight_range(0.0)]);
    let id = run.add("x", at(9.0, 0.0));
    run.signal(id, "feign_death").unwrap();
    run.pass(2.0);
    let foe = run.add("turret", at(0.0, 0.0));
    run.pass(2.0);
    assert_eq!(
        (run.npc(id).unwrap().state(), run.explain_sight(foe, id).unwrap(), run.health(id)),
        ("play_dead", Perception::Invisible, 100.0)
    );
    assert!(matches!(run.poses().next().unwrap().clip, Some(ClipPose { clip: "diesimple", phase: 1.0, .. })));
    run.signal(id, "get_up").unwrap();
    run.until(3.0, |run| run.health(id) < 100.0);
}

#[test]
fn every_stimulus_is_explained_and_the_explanation_is_what_happens() {
    let listener =
        Kind::new("x").hears([Combat, Meat]).hearing(2.0).through_walls(0.25).brain(Node::sequence([
            Node::wait_until(Condition::any([is("hear_sound"), is("smell")])),
            say("noticed"),
            task("idle"),
        ]));
    let project = project(walled(&[]), [listener]).build().unwrap();
    let cases = [
        (Combat, -12.0, 5.0, "noticed"),
        (Combat, -14.0, 5.0, "11.0 m off"),
        (Meat, -5.0, 5.0, "noticed"),
        (Danger, -5.0, 5.0, "does not hear"),
        (Combat, 2.0, 5.0, "through walls"),
        (Combat, 2.0, 11.0, "noticed"),
        (Combat, -19.0, 30.0, "noticed"),
    ];
    for (kind, x, radius, words) in cases {
        let mut run = Run::of(&project);
        let (id, stimulus) =
            (run.add("x", at(-3.0, 0.0)), Stimulus::new(kind, at(x, 0.0), radius).lasting(0.0));
        run.pass(0.4);
        let answer = run.explain_hearing(id, stimulus).unwrap();
        run.emit(stimulus).unwrap();
        run.pass(0.5);
        assert!(
            answer.to_string().contains(words)
                && run.messages().len() == usize::from(answer == Perception::Noticed),
            "{answer} for {kind:?} at {x}"
        );
    }
}

#[test]
fn sight_is_explained_too() {
    let mut run = Run::new(
        walled(&[]).water([-9.0, 0.0, 2.0], [-2.0, 3.0, 9.0]),
        [Kind::new("x").faction("alien_monster").sight_range(20.0)],
    );
    let id = run.add("x", at(-15.0, 0.0));
    let cases = [
        (at(-5.0, 0.0), "noticed"),
        (at(3.0, 0.0), "in the way"),
        (at(9.0, 0.0), "24.0 m off"),
        (at(-15.0, 5.0), "90 degrees"),
        (at(-5.0, 5.0), "water"),
    ];
    for (spot, words) in cases {
        let player = run.player(spot);
        let answer = run.explain_sight(id, player).unwrap();
        run.pass(0.3);
        assert!(
            answer.to_string().contains(words)
                && (run.npc(id).unwrap().enemy() == Some(player)) == (answer == Perception::Noticed),
            "{answer}"
        );
        run.remove(player).unwrap();
    }
    let owl = run.add_actor(Actor::of("insect").at(at(-10.0, 0.0))).unwrap();
    assert_eq!(run.explain_sight(id, owl).unwrap(), Perception::Indifferent);
}

#[test]
fn it_turns_to_running_feet_but_not_to_quiet_ones() {
    for loudness in [1.0, 0.0] {
        let (mut run, id) = Run::alone(monster());
        let player = run.player(at(-4.0, -3.0));
        run.set_loudness(player, loudness).unwrap();
        for tick in 0..40 {
            run.move_actor(player, at(-4.0, tick as f32 * 0.2 - 3.0), 0.0).unwrap();
            run.tick_once();
        }
        assert_eq!(run.npc(id).unwrap().enemy().is_some(), loudness > 0.0);
    }
}

#[test]
fn a_scavenger_goes_to_a_carcass() {
    let (mut run, id) = Run::alone(monster().hears([Carcass]));
    let prey = run.add("inert", at(-7.0, 0.0));
    run.damage(prey, 100.0, None).unwrap();
    run.until(8.0, |run| apart(run.position(id), at(-7.0, 0.0)) < 1.2);
    assert!(has_run(&run, "eat"));
}

#[test]
fn awareness_builds_with_nearness_and_visibility_and_decays() {
    let watcher = Kind::new("x").faction("alien_monster").sight_range(16.0).awareness(1.0, 4.0);
    for (rate, distance, visibility, seconds) in
        [(30, 5.0, 1.0, 1.33), (16, 15.0, 1.0, 4.0), (60, 5.0, 0.25, 5.33)]
    {
        let mut run = Run::of(&project(field(), [watcher.clone()]).tick_rate(rate).build().unwrap());
        let (id, player) = (run.add("x", at(0.0, 0.0)), run.player(at(distance, 0.0)));
        run.set_visibility(player, visibility).unwrap();
        assert!((run.until(9.0, |run| run.npc(id).unwrap().enemy().is_some()) - seconds).abs() < 0.2);
    }
    let (mut run, id) = Run::alone(monster().sight_range(16.0).awareness(1.0, 4.0));
    let player = run.player(at(15.0, 0.0));
    run.pass(2.0);
    assert!(matches!(run.explain_sight(id, player).unwrap(), Perception::NotYet { awareness: 0.4..0.6, .. }));
    run.set_visibility(player, 0.0).unwrap();
    assert!((run.until(5.0, |run| run.npc(id).unwrap().awareness() == 0.0) - 2.0).abs() < 0.3);
    run.until(15.0, |run| run.position(id)[0] > 13.0);
    run.until(20.0, |run| apart(run.position(id), at(0.0, 0.0)) < 0.2);
    assert_eq!(states(&run, id), ["idle", "alert"]);
}

#[test]
fn a_friends_corpse_is_investigated_once() {
    let (mut run, id) = Run::alone(monster().notices_corpses(true));
    let friend = run.add("monster", at(9.0, 0.0));
    run.set_health(friend, 0.0).unwrap();
    run.until(10.0, |run| apart(run.position(id), at(9.0, 0.0)) < 1.2);
    run.pass(60.0);
    assert_eq!(states(&run, id), ["idle", "alert", "idle"]);
}

#[test]
fn one_npc_can_have_feelings_of_its_own() {
    let mut run = Run::new(field(), [monster().speed(0.0)]);
    let (id, other, player) =
        (run.add("x", at(0.0, 0.0)), run.add("x", at(4.0, 2.0)), run.player(at(9.0, 0.0)));
    let enemies = |run: &mut Run| {
        run.pass(0.5);
        [id, other].map(|id| run.npc(id).unwrap().enemy())
    };
    assert_eq!(enemies(&mut run), [Some(player); 2]);
    run.set_faction_feeling(id, "player", Relationship::Ally).unwrap();
    assert_eq!(enemies(&mut run), [None, Some(player)]);
    run.set_feeling(id, other, Relationship::Nemesis).unwrap();
    assert_eq!(enemies(&mut run), [Some(other), Some(player)]);
}

#[test]
fn a_patrol_goes_on_from_where_an_order_broke_it_off() {
    let (mut run, id) = Run::alone(monster());
    let stops = [at(5.0, 0.0), at(5.0, 5.0), at(0.0, 5.0)];
    run.set_patrol(id, &stops).unwrap();
    let next_stop = |run: &mut Run, last: usize| {
        let near = |run: &Run| {
            stops.iter().position(|&stop| apart(stop, run.position(id)) < 0.3).filter(|&stop| stop != last)
        };
        run.until(20.0, |run| near(run).is_some());
        near(run).unwrap()
    };
    assert_eq!(next_stop(&mut run, 9), 0);
    run.pass(0.5);
    run.assert_gets_to(id, at(12.0, -3.0));
    assert_eq!([0, 1, 2].map(|last| next_stop(&mut run, last)), [1, 2, 0]);
}

#[test]
fn a_patrol_names_the_waypoint_that_it_skips() {
    let mut run = Run::new(walled(&[]), []);
    let id = run.add("monster", at(-5.0, 0.0));
    run.set_patrol(id, &[at(-5.0, 3.0), at(5.0, 0.0), at(-5.0, -3.0)]).unwrap();
    run.until(20.0, |run| run.npc(id).unwrap().reason().starts_with("it skipped waypoint 2: "));
    run.until(20.0, |run| apart(run.position(id), at(-5.0, -3.0)) < 0.5);
}

#[test]
fn talkers_follow_two_at_most_step_aside_and_take_turns_to_speak() {
    let mut run = Run::new(field(), []);
    let (ids, player) = ([-2.0, 0.0, 2.0].map(|z| run.add("civilian", at(0.0, z))), run.player(at(3.0, 0.0)));
    run.pass(120.0);
    let spoken: Vec<u64> = run
        .events
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Speech { .. }))
        .map(|event| event.tick)
        .collect();
    assert!(spoken.len() > 8 && spoken.windows(2).all(|pair| pair[1] - pair[0] >= 105));
    ids.into_iter().for_each(|id| run.interact(id, player).unwrap());
    run.teleport(player, at(15.0, 0.0)).unwrap();
    run.pass(8.0);
    assert_eq!(ids.map(|id| apart(run.position(id), at(15.0, 0.0)) < 3.6), [false, true, true]);
    run.interact(ids[1], player).unwrap();
    assert_eq!(run.npc(ids[1]).unwrap().leader(), None);
    for tick in 0..22 {
        run.move_actor(player, at(tick as f32 * 0.1 - 3.0, -2.0), 0.0).unwrap();
        run.tick_once();
    }
    run.pass(1.5);
    assert!(
        has_run(&run, "step_aside") && (run.position(ids[0])[2] + 2.0).abs() > 1.5,
        "{:?}",
        run.position(ids[0])
    );
}

#[test]
fn a_guard_forgives_one_blow_and_no_murder() {
    let mut run = Run::new(walled(&[]), []);
    let [hit, witness, victim, absent] =
        [("guard", -15.0, 15.0), ("guard", -5.0, -9.0), ("civilian", -5.0, -5.0), ("guard", 5.0, 0.0)]
            .map(|(kind, x, z)| run.add(kind, at(x, z)));
    let player = run.player(at(-3.0, 0.0));
    let hostile = |run: &mut Run, target: Id, amount: f32| {
        run.damage(target, amount, Some(player)).unwrap();
        run.pass(1.5);
        [hit, witness, absent].map(|id| run.npc(id).unwrap().enemy() == Some(player))
    };
    assert_eq!(hostile(&mut run, hit, 1.0), [false; 3]);
    assert_eq!(hostile(&mut run, hit, 1.0), [true, false, false]);
    assert_eq!(hostile(&mut run, victim, 100.0), [true, true, false]);
}

#[test]
fn a_witness_looks_towards_a_blow_and_not_beyond_a_wall() {
    let mut run = Run::new(field().block([5.0, 0.0, -6.0], [5.3, 3.0, 6.0]), [monster()]);
    let (id, friend, player) =
        (run.add("x", at(-3.0, 0.0)), run.add("x", at(0.0, 0.0)), run.player(at(14.0, 0.0)));
    run.pass(0.5);
    run.damage(friend, 1e4, Some(player)).unwrap();
    run.until(5.0, |run| run.npc(id).unwrap().goal().is_some());
    let goal = run.npc(id).unwrap().goal().unwrap();
    assert!((3.0..5.0).contains(&goal[0]), "{goal:?}");
}
