//! What holds for every scene, whatever is done to it.

use super::stage::*;

const MODES: [MoveMode; 6] =
    [MoveMode::Stay, MoveMode::Walk, MoveMode::Run, MoveMode::Custom, MoveMode::Teleport, MoveMode::Turn];

fn has_actor(stage: SceneStage) -> bool {
    matches!(stage, Approaching | Turning | Waiting | Entry | Action | PostIdle)
}

#[test]
fn every_mix_of_move_mode_and_empty_clips_finishes_or_says_what_it_waits_for() {
    let mut scenes = Vec::new();
    for (mode, bits) in MODES.into_iter().flat_map(|mode| (0..256).map(move |bits| (mode, bits))) {
        let has = |bit: u32| bits >> bit & 1 == 1;
        let clip = |bit: u32, name| if has(bit) { name } else { "" };
        let scene = Scene::new(&format!("s{}", scenes.len()), "x")
            .mark(at(1.0, -1.0), 90.0, mode)
            .move_clip(clip(0, "stride"))
            .idle(clip(1, "wait"))
            .entry(clip(2, "enter"))
            .action(clip(3, "rest"))
            .post_idle(clip(4, "rest"))
            .loop_action(has(5))
            .loop_post_idle(has(6));
        let holds =
            [(has(3) && has(5), Action), (has(4) && has(6), PostIdle)].into_iter().find(|hold| hold.0);
        scenes.push((
            if has(7) { scene.as_in_source() } else { scene },
            holds.map_or(Completed, |hold| hold.1),
        ));
    }
    let kinds = [mime(), Kind::new("clipless")];
    let project =
        scenes.iter().fold(project(field(), kinds), |project, scene| project.scene(scene.0.clone()));
    let project = project.tick_rate(10).build().unwrap();
    for (number, (scene, end)) in scenes.iter().enumerate() {
        for kind in ["npc_mime", "clipless", "flier", "inert"] {
            let (mut run, name) = (Run::of(&project), format!("s{number}"));
            let id = run.spawn(Spawn::of(kind).named("x").at(at(0.5, -0.5))).unwrap();
            run.input(&format!("{name} MoveToPosition"));
            run.reach(&name, Waiting);
            assert_eq!(run.status(&name).reason, "it has not been sent BeginSequence");
            run.begin(&name);
            run.pass(7.0);
            assert_eq!(run.stage(&name), *end, "{kind} in {scene:?}");
            assert_eq!(run.npc(id).unwrap().layer() == Layer::Own, *end == Completed);
            assert!(*end == Completed || run.status(&name).passes > 0);
        }
    }
}

#[test]
fn using_a_follower_as_its_scene_starts_does_not_misdirect_it() {
    for (used_on, was_following) in (0..6).flat_map(|tick| [(tick, false), (tick, true)]) {
        let scene = Scene::new("s", "f").mark(at(6.0, 0.0), 90.0, MoveMode::Walk).action("idle");
        let level = field().npc("civilian", "f", at(0.0, 0.0), 0.0);
        let mut run = Run::of(&project(level, []).scene(scene).build().unwrap());
        let (id, player) = (run.one("f"), run.player(at(-8.0, 0.0)));
        run.set_leader(id, was_following.then_some(player)).unwrap();
        for tick in 0..6 {
            if tick == 2 {
                run.fire("s", "BeginSequence", "").unwrap();
            }
            if tick == used_on {
                run.interact(id, player).unwrap();
            }
            run.tick_once();
        }
        run.reach("s", Action);
        run.assert_stands("f", at(6.0, 0.0), 90.0);
        assert_eq!(run.owners("f"), [Layer::Scene]);
    }
}

const NAMES: [&str; 5] = ["s0", "s1", "s2", "s3", "s4"];
const ACTORS: [&str; 4] = ["a", "b", "c", "npc_mime"];
const INPUTS: [&str; 6] =
    ["BeginSequence", "Use", "BeginSequence", "MoveToPosition", "CancelSequence", "ScriptPlayerDeath"];

fn pick<T: Copy>(dice: &mut Dice, from: &[T]) -> T {
    from[dice.below(from.len())]
}

fn any_scene(dice: &mut Dice, name: &str) -> Scene {
    let clips = ["", "", "act", "rest", "stride", "beat", "brace", "lacking", "feint", "cues"];
    let mark = [dice.between(-8.0, 8.0), pick(dice, &[0.0, 0.0, 1.0]), dice.between(-8.0, 8.0)];
    let outputs = ["OnBeginSequence", "OnEndSequence", "OnCancelSequence", "OnFoundNPC", "OnScriptEvent01"];
    let scene = Scene::new(name, pick(dice, &ACTORS))
        .mark(mark, dice.between(0.0, 360.0), pick(dice, &MODES))
        .move_clip(pick(dice, &clips))
        .idle(pick(dice, &clips))
        .entry(pick(dice, &clips))
        .action(pick(dice, &clips))
        .post_idle(pick(dice, &clips))
        .next(if dice.below(3) == 0 { pick(dice, &NAMES) } else { "" })
        .fallback(pick(dice, &[Fallback::Fail, Fallback::Retry, Fallback::Teleport]))
        .wire(Wire::new(pick(dice, &outputs), pick(dice, &NAMES), pick(dice, &INPUTS)).times(5))
        .repeatable(dice.below(8) > 0);
    let options: [fn(Scene, bool) -> Scene; 15] = [
        Scene::loop_action,
        Scene::loop_post_idle,
        Scene::sync_post_idles,
        Scene::no_interruptions,
        Scene::override_ai,
        Scene::override_ai,
        Scene::priority,
        Scene::search_cyclically,
        Scene::allow_death,
        Scene::ignore_gravity,
        Scene::no_collisions,
        Scene::cancel_on_player_death,
        Scene::start_on_spawn,
        Scene::defer_death,
        |scene, _| scene.as_in_source(),
    ];
    options
        .into_iter()
        .fold(scene, |scene, option| if dice.below(3) == 0 { option(scene, true) } else { scene })
}

fn any_project(dice: &mut Dice, threads: usize) -> Project {
    let names = NAMES.into_iter().chain(NAMES).take(8);
    let level = field().block([9.0, 0.0, -3.0], [10.0, 3.0, 3.0]);
    theatre(level, names.map(|name| any_scene(dice, name))).threads(threads).build().unwrap()
}

fn meddle(run: &mut Run, dice: &mut Dice, player: Id) {
    let (name, place) = (pick(dice, &ACTORS[..3]), at(dice.between(-8.0, 8.0), dice.between(-8.0, 8.0)));
    let Some(id) = run.named(name).next() else {
        run.spawn(Spawn::of("npc_mime").named(name).at(place)).unwrap();
        return;
    };
    match dice.below(32) {
        0 => run.damage(id, 5.0, Some(player)).unwrap(),
        1 => run.damage(id, 120.0, None).unwrap(),
        2 => run.remove(id).unwrap(),
        3 => run.hold(id).unwrap(),
        4..=6 => run.release(id).unwrap(),
        7 => run.interact(id, player).unwrap(),
        8 => _ = run.order(id, Order::move_to(place)).unwrap(),
        9 => _ = run.order(id, Order::idle(1.0).as_scene()).unwrap(),
        10 | 11 => run.resurrect(id).unwrap(),
        12 => run.teleport(id, place).unwrap(),
        13 => run.knock(id, [1.0, 4.0, 0.0]).unwrap(),
        14 => run.fire(name, pick(dice, &["Sleep", "Wake"]), "").unwrap(),
        15 => run.apply_aura(id, Aura::new("daze").stun().lasting(0.3), None).unwrap(),
        16 if dice.below(10) == 0 => run.fire(pick(dice, &NAMES), "Kill", "").unwrap(),
        _ => run.fire(pick(dice, &NAMES), pick(dice, &INPUTS), "").unwrap(),
    }
}

/// Scenes and NPCs agree on who has whom.
fn assert_one_owner_each(run: &Run, seed: u64) {
    for npc in run.npcs() {
        let Some(scene) = npc.scene() else { continue };
        let status = run.entity(scene).unwrap().scene().unwrap();
        assert!(has_actor(status.stage) && status.actor == Some(npc.id()), "seed {seed}: {status:?}");
        assert!(
            npc.layer() == Layer::Scene && npc.is_alive() && npc.doing().is_empty(),
            "seed {seed}: {npc:?}"
        );
    }
    for (entity, status) in run.entities().filter_map(|entity| Some((entity.id(), entity.scene()?))) {
        assert!(status.stage == Inert || !status.reason.is_empty(), "seed {seed}: {status:?}");
        let Some(npc) = status.actor.and_then(|id| run.npc(id).ok()).filter(|npc| npc.is_alive()) else {
            continue;
        };
        assert!(!has_actor(status.stage) || npc.scene() == Some(entity), "seed {seed}: {status:?}");
        assert!(status.stage != Queued || npc.scene().is_some(), "seed {seed}: it queues behind nothing");
    }
}

/// Returns the run, and its hash after each second.
fn chaos(seed: u64, threads: usize, extras: usize) -> (Run, Vec<u64>) {
    let mut dice = Dice(seed);
    let mut run = Run::of(&any_project(&mut dice, threads));
    let (player, mut hashes) =
        (run.add_actor(Actor::of("alien_monster").at(at(-15.0, 0.0))).unwrap(), Vec::new());
    for index in 0..extras {
        run.add("npc_mime", at(12.0 + (index % 8) as f32, (index / 8) as f32 * 0.5 - 19.0));
    }
    for tick in 0..900 {
        while dice.below(4) == 0 {
            meddle(&mut run, &mut dice, player);
        }
        if (tick + seed).is_multiple_of(199) {
            assert_loads(&run);
        }
        run.tick_once();
        assert_one_owner_each(&run, seed);
        hashes.extend((tick % 30 == 0).then(|| run.state_hash()));
    }
    (run, hashes)
}

#[test]
fn any_inputs_in_any_order_leave_one_owner_at_a_time_and_every_actor_free() {
    let mut seen = Vec::new();
    for seed in 0..120 {
        let (mut run, _) = chaos(seed, 1, 0);
        seen.extend(
            run.pick(
                |kind| if let EventKind::Scene { stage, .. } = kind { Some(stage.name()) } else { None },
            ),
        );
        NAMES.iter().for_each(|name| run.fire(name, "Kill", "").unwrap());
        run.pass(2.0);
        assert!(run.npcs().all(|npc| npc.scene().is_none()), "seed {seed}");
        assert!(run.poses().all(|pose| pose.clip.is_none_or(|clip| !clip.is_stand_in)), "seed {seed}");
        let living: Vec<Id> = run.npcs().filter(|npc| npc.is_alive()).map(|npc| npc.id()).collect();
        for (index, id) in living.into_iter().enumerate() {
            run.release(id).unwrap();
            run.assert_gets_to(id, at(index as f32 * 2.0, -12.0));
        }
    }
    seen.sort_unstable();
    seen.dedup();
    assert_eq!(seen.len(), 10, "every stage is tried: {seen:?}");
}

#[test]
fn one_thread_and_two_give_the_same_hashes() {
    // Enough NPCs for the work to be cut into several pieces.
    let [one, two] = [1, 2].map(|threads| chaos(3, threads, 600));
    assert!(one.1 == two.1 && one.0.events == two.0.events);
    assert!(NAMES.iter().any(|name| one.0.fired(name, "OnEndSequence") > 0));
}
