//! The eleven flags of a `denizen_scene`, each against a scene that lacks it.

use super::stage::*;

/// What scenes show with `FLAG` as 0, and then as the flag.
fn without_and_with<T>(flag: u32, lines: &str, mut show: impl FnMut(&mut Run) -> T) -> [T; 2] {
    [0, flag].map(|flags| show(&mut mapped(&own(&lines.replace("FLAG", &flags.to_string())))))
}

#[test]
fn flag_4_is_repeatable() {
    let ends = without_and_with(4, "s; actor=a; play=act; flags=FLAG", |run| {
        (0..2).for_each(|_| _ = run.film("s BeginSequence", 2.0));
        (run.fired("s", "OnEndSequence"), run.has("s"))
    });
    assert_eq!(ends, [(1, false), (2, true)]);
}

#[test]
fn flag_8_leaves_the_corpse() {
    let stays = without_and_with(8, "s; actor=a; play=perish; flags=FLAG", |run| {
        run.film("s BeginSequence", 2.0);
        assert_eq!(
            (run.who("a").is_alive(), run.shown("a").clip, run.shown("a").phase),
            (false, "perish", 1.0)
        );
        run.pass(10.0);
        run.has("a")
    });
    assert_eq!(stays, [false, true]);
}

#[test]
fn flag_16_starts_on_spawn() {
    let stages = without_and_with(16, "s; actor=a; play=act; flags=FLAG", |run| {
        run.pass(3.0);
        run.stage("s")
    });
    assert_eq!(stages, [Inert, Waiting]);
}

#[test]
fn flag_32_is_not_interrupted_by_any_damage() {
    let stages = without_and_with(32, "s; actor=a; play=act; flags=FLAG", |run| {
        run.begin("s");
        let a = run.one("a");
        run.damage(a, 5.0, None).unwrap();
        run.tick_once();
        run.stage("s")
    });
    assert_eq!(stages, [Cancelled, Action]);
}

#[test]
fn flag_64_overrides_a_fight() {
    let stages = without_and_with(64, "s; actor=a; play=act; flags=FLAG", |run| {
        run.provoke();
        run.begin("s");
        run.stage("s")
    });
    assert_eq!(stages, [Searching, Action]);
}

#[test]
fn flag_128_leaves_the_actor_on_its_mark() {
    let ends = without_and_with(128, "s; actor=a; play=stride; flags=FLAG", |run| {
        run.film("s BeginSequence", 2.0);
        (run.who("a").position()[0] * 100.0).round()
    });
    assert_eq!(ends, [200.0, 0.0]);
}

#[test]
fn flag_256_loops_the_post_idle_until_it_is_cancelled() {
    let stages = without_and_with(256, "s; actor=a; play=act; post=rest; flags=FLAG", |run| {
        run.film("s BeginSequence", 9.0);
        let before = run.stage("s");
        run.input("s CancelSequence");
        [before, run.stage("s")]
    });
    assert_eq!(stages, [[Completed, Completed], [PostIdle, Cancelled]]);
}

#[test]
fn flag_512_keeps_its_place_in_the_queue() {
    let lines = "s; actor=a; play=long\nt; actor=a; play=act; flags=FLAG\nu; actor=a; play=act; flags=64";
    let stages = without_and_with(512, lines, |run| {
        ["s", "t", "u"].iter().for_each(|scene| run.fire(scene, "BeginSequence", "").unwrap());
        run.tick_once();
        [run.stage("t"), run.stage("u")]
    });
    assert_eq!(stages, [[Cancelled, Queued], [Queued, Searching]]);
}

#[test]
fn flag_1024_searches_on_from_the_last_actor() {
    let actors = [4, 1028].map(|flags| {
        let mut run = mapped(&own(&format!("s; actor=npc_mime; play=rest; flags={flags}")));
        [(); 3].map(|()| {
            run.film("s BeginSequence", 1.0);
            if run.status("s").actor == Some(run.one("a")) { 'a' } else { 'b' }
        })
    });
    assert_eq!(actors, [['a', 'a', 'a'], ['a', 'b', 'a']]);
}

#[test]
fn flag_2048_makes_no_complaints() {
    let lines = "s; actor=aa; flags=FLAG\nt; actor=b; play=lacking; next=nowhere; flags=FLAG";
    let complaints = without_and_with(2048, lines, |run| {
        ["s", "t"].iter().for_each(|scene| run.begin(scene));
        run.pass(5.0);
        (run.faults().len(), run.pick(|kind| matches!(kind, EventKind::StandIn { .. }).then_some(())).len())
    });
    assert_eq!(complaints, [(2, 1), (0, 0)]);
}

#[test]
fn flag_4096_plays_on_when_its_actor_dies() {
    let ends =
        without_and_with(4096, "s; actor=a; play=act; post=rest; flags=FLAG\ns; actor=b; play=act", |run| {
            run.begin("s");
            run.wound("a", 110.0);
            run.pass(2.0);
            (run.stages("s"), run.fired("s", "OnEndSequence"))
        });
    assert_eq!(ends, [(vec![Cancelled; 2], 0), (vec![Completed; 2], 2)]);
}
