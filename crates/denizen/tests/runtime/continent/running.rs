//! What a server asks of a world while it runs.

use super::*;

/// More than are kept as they were written.
fn herd(order: impl Fn(u32) -> u32) -> Run {
    let entry = |number: u32| {
        let spawn = Spawn::of("mob")
            .key((number + 1).into())
            .at(at((number % 40) as f32 * 4.0 - 78.0, (number / 40) as f32 * 4.0 - 78.0));
        let entry = SpawnEntry::new(spawn.wander(3.0)).respawn(1.0, 3.0);
        if number.is_multiple_of(3) { entry.pool(&format!("p{}", number % 7)) } else { entry }
    };
    let builder = project(Level::builder().block([-80.0, -1.0, -80.0], [80.0, 0.0, 80.0]), [])
        .spawns((0..1600).map(&order).map(entry));
    let pools = (0..1600)
        .map(&order)
        .filter(|&number| number < 7)
        .map(|number| SpawnPool::new(&format!("p{number}")).cap(50));
    Run::of(
        &pools
            .fold(builder, ProjectBuilder::pool)
            .dormancy(Dormancy::new().dormant_beyond(30.0))
            .build()
            .unwrap(),
    )
}

#[test]
fn the_order_of_a_large_tables_rows_shows_in_nothing() {
    let [in_order, shuffled] = [herd(|number| number), herd(|number| number * 611 % 1600)].map(|mut run| {
        run.player(at(1.0, 1.0));
        run.pass(3.0);
        (run.state_hash(), run.events)
    });
    assert!(in_order == shuffled);
}

#[test]
fn a_feed_has_all_that_is_in_its_view_and_no_more_after_any_input() {
    let mut run = herd(|number| number);
    let (player, mut observer, mut mirror, mut blows) =
        (run.player(at(-60.0, 1.0)), Observer::new(), Mirror::new(), 0);
    for tick in 0..200 {
        let centre = at(tick as f32 * 0.5 - 60.0, 1.0);
        run.move_actor(player, centre, 0.0).unwrap();
        run.step();
        observer.set_view(centre, 14.0).unwrap();
        mirror.apply(&observer.update(&run)).unwrap();
        let own = |events: &[Event]| {
            events
                .iter()
                .filter(|event| event.id == Some(player) && matches!(event.kind, EventKind::Damaged { .. }))
                .count()
        };
        assert_eq!(own(mirror.events()), own(run.world.events()));
        blows += own(mirror.events());

        let stranger = run.npcs().nth(tick).unwrap().id();
        run.teleport(stranger, at(centre[0] + 2.0, 2.0)).unwrap();
        mirror.apply(&observer.update(&run)).unwrap();
        for npc in run.npcs().filter(|npc| !npc.is_dormant()) {
            let distance = apart(npc.position(), centre);
            assert!(
                if mirror.figure(npc.id()).is_some() { distance < 15.5 } else { distance > 13.99 },
                "{npc:?}"
            );
        }
    }
    assert!(blows > 0);
}

#[test]
fn a_snapshot_is_saved_on_another_thread_while_the_world_goes_on() {
    let (mut run, folder) = (herd(|number| number), tempfile::tempdir().unwrap());
    run.player(at(1.0, 1.0));
    run.pass(1.0);
    let (snapshot, save, file) = (run.snapshot(), run.save(), folder.path().join("save"));
    std::thread::scope(|scope| {
        scope.spawn(|| SaveFile::write_snapshot(&file, &snapshot).unwrap());
        run.pass(1.0);
    });
    assert!(std::fs::read(&file).unwrap() == save);
}

#[test]
#[cfg(feature = "luau")]
fn metrics_count_by_kind_and_change_no_result() {
    let script = "return { npc 'oaf' { brain = forever { function(me) error('oops') end, wait(1) } },
        npc 'sage' { brain = forever { function(me) me:say('hm') end, wait(1) } } }";
    let builder = project(walled(&[0.0]), []).script_text("npcs/a.luau", script).unwrap();
    let project = builder.build().unwrap();
    let [measured, plain] = [true, false].map(|is_measured| {
        let mut run = Run::of(&project);
        run.measure(is_measured);
        let [_, _, mob] =
            [("oaf", -9.0), ("sage", -6.0), ("mob", 9.0)].map(|(kind, x)| run.add(kind, at(x, 15.0)));
        let player = run.player(at(12.0, 15.0));
        run.pass(2.0);
        assert_eq!(run.npc(mob).unwrap().enemy(), Some(player));
        run.teleport(player, at(0.0, 0.0)).unwrap();
        run.set_visibility(player, 0.0).unwrap();
        run.pass(8.0);
        run.order(mob, Order::move_to(at(-9.0, 0.0))).unwrap();
        run.pass(20.0);
        run
    });
    let metrics = measured.metrics();
    assert_eq!((measured.state_hash(), metrics.ticks, plain.metrics().ticks), (plain.state_hash(), 900, 0));
    assert_eq!(metrics.kinds["oaf"].faults, measured.faults().len() as u64);
    assert_eq!(
        (metrics.kinds["sage"].script_calls, metrics.kinds["sage"].faults, metrics.kinds["mob"].evades),
        (30, 0, 1)
    );
    assert!(
        metrics.kinds["mob"].stuck > 0 && apart(metrics.stuck[0].position, at(0.0, 0.0)) < 3.0,
        "{metrics:?}"
    );
    assert!(metrics.phases.iter().any(|phase| phase.0 == "paths") && metrics.paths.served > 0);
}

#[test]
#[cfg(feature = "tracing")]
fn a_tick_and_its_phases_are_spans() {
    use std::sync::{Arc, Mutex};
    use tracing::span::{Attributes, Id, Record};

    struct Names(Arc<Mutex<Vec<&'static str>>>);
    impl tracing::Subscriber for Names {
        fn enabled(&self, _: &tracing::Metadata<'_>) -> bool {
            true
        }
        fn new_span(&self, span: &Attributes<'_>) -> Id {
            self.0.lock().unwrap().push(span.metadata().name());
            Id::from_u64(1)
        }
        fn record(&self, _: &Id, _: &Record<'_>) {}
        fn record_follows_from(&self, _: &Id, _: &Id) {}
        fn event(&self, _: &tracing::Event<'_>) {}
        fn enter(&self, _: &Id) {}
        fn exit(&self, _: &Id) {}
    }
    let (names, mut run) = (Arc::<Mutex<_>>::default(), Run::new(field(), []));
    // With only one dispatcher, `tracing` asks whichever thread first meets a span, and another test's would say no.
    let _second = tracing::Dispatch::new(tracing::subscriber::NoSubscriber::default());
    tracing::subscriber::with_default(Names(names.clone()), || run.step());
    assert_eq!(names.lock().unwrap()[..4], ["tick", "fixtures", "distances", "senses and brains"]);
}
