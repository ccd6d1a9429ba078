//! Tasks in Rust: as Bevy's systems, and by Denizen's own trait.

use denizen::{Kind, Me, Node, Progress, StopReason, Task, Value};

use crate::support::*;

#[derive(Component)]
struct Pray(Timer);

#[derive(Resource, Default)]
struct Stops(Vec<Option<StopReason>>);

fn pray(mut prayers: Query<(&mut HostTask, &mut Pray)>, time: Res<Time>) {
    for (mut task, mut prayer) in &mut prayers {
        if prayer.0.tick(time.delta()).is_finished() {
            task.finish();
        }
    }
}

/// A game in which a monk has just begun to pray. Returns the monk and the task.
fn at_prayer() -> (Game, Entity, Entity) {
    let mut game = Game::new();
    game.app.init_resource::<Stops>().add_systems(Update, pray).add_host_task("pray", |task| {
        let seconds = task.argument("seconds").and_then(Value::as_number).unwrap();
        Pray(Timer::from_seconds(seconds as f32, TimerMode::Once))
    });
    game.app.add_observer(|gone: On<Remove, Pray>, tasks: Query<&HostTask>, mut stops: ResMut<Stops>| {
        stops.0.push(tasks.get(gone.entity).unwrap().stop_reason());
    });
    let (monk, _) = game.npc("monk", 0.0, 0.0);
    game.until(0.2, |game| game.all::<Pray>().len() == 1);
    let task = game.all::<Pray>()[0];
    (game, monk, task)
}

fn stops(game: &Game) -> &[Option<StopReason>] {
    &game.app.world().resource::<Stops>().0
}

fn reason(game: &mut Game, npc: Entity) -> String {
    let id = game.id(npc);
    game.world().npc(id).unwrap().reason().to_owned()
}

#[test]
fn a_system_carries_out_a_task() {
    let (mut game, monk, task) = at_prayer();
    let known = game.get::<HostTask>(task);
    assert_eq!(
        (known.name(), known.npc(), known.world(), known.is_resumed()),
        ("pray", monk, game.home, false)
    );
    game.pass(0.4);
    assert_eq!(stops(&game), []);
    game.pass(0.4);
    assert_eq!((stops(&game), game.exists(task)), (&[Some(StopReason::Done)][..], false));
    let id = game.id(monk);
    assert_eq!(game.world().npc(id).unwrap().doing().last(), Some(&"idle"));
}

#[test]
fn a_failure_reaches_the_brain_with_its_reason() {
    let (mut game, monk, task) = at_prayer();
    game.get_mut::<HostTask>(task).fail("no candle");
    game.get_mut::<HostTask>(task).finish();
    game.pass(0.1);
    assert_eq!(stops(&game), [Some(StopReason::Failed)]);
    assert!(reason(&mut game, monk).contains("no candle"));
}

#[test]
fn an_order_preempts_a_task() {
    let (mut game, monk, task) = at_prayer();
    let id = game.id(monk);
    game.get_mut::<HostTask>(task).finish();
    game.world().order(id, Order::idle(5.0)).unwrap();
    game.pass(0.1);
    assert_eq!((stops(&game), game.failures()), (&[Some(StopReason::Preempted)][..], vec![]));
}

#[test]
fn an_npc_despawned_mid_task_stops_it_once() {
    let (mut game, monk, task) = at_prayer();
    game.despawn(monk);
    game.get_mut::<HostTask>(task).finish();
    game.pass(1.0);
    assert_eq!((stops(&game), game.exists(task)), (&[Some(StopReason::Removed)][..], false));
    assert_eq!(game.world().npcs().count(), 0);
}

#[test]
fn a_task_despawned_midway_fails_unless_it_was_finished() {
    let (mut game, monk, task) = at_prayer();
    game.despawn(task);
    game.pass(0.1);
    assert_eq!(stops(&game), [None]);
    assert!(reason(&mut game, monk).contains("its entity was despawned"));

    let (mut game, monk, task) = at_prayer();
    game.get_mut::<HostTask>(task).finish();
    game.despawn(task);
    game.pass(0.1);
    let id = game.id(monk);
    assert_eq!(game.world().npc(id).unwrap().doing().last(), Some(&"idle"));
}

#[test]
fn a_world_despawned_mid_task_takes_it_along() {
    let (mut game, monk, task) = at_prayer();
    game.despawn(game.home);
    game.pass(0.1);
    assert_eq!((stops(&game), game.exists(task), game.exists(monk)), (&[None][..], false, false));
}

#[test]
fn a_restore_resumes_a_task_which_the_old_run_cannot_end() {
    let (mut game, monk, task) = at_prayer();
    let snapshot = game.world().snapshot();
    game.pass(0.2);
    game.get_mut::<HostTask>(task).finish();
    game.world().restore(&snapshot).unwrap();
    game.pass(0.3);
    assert_eq!(stops(&game), [Some(StopReason::Restored)]);
    let [resumed] = game.all::<Pray>()[..] else { panic!("there is not one task") };
    assert_eq!(
        (game.get::<HostTask>(resumed).is_resumed(), game.get::<HostTask>(resumed).npc()),
        (true, monk)
    );
    game.pass(0.5);
    assert_eq!(stops(&game), [Some(StopReason::Restored), Some(StopReason::Done)]);
}

#[test]
fn a_task_runs_on_through_a_reload() {
    let (mut game, _, _) = at_prayer();
    let edited = field().kind(Kind::new("newcomer")).build().unwrap();
    let task = game.all::<Pray>()[0];
    game.get_mut::<HostTask>(task).finish();
    game.world().reload(&edited).unwrap();
    game.pass(0.2);
    assert_eq!(stops(&game), [Some(StopReason::Done)]);
}

#[test]
fn denizens_own_task_trait_runs_in_the_step() {
    struct Shout;

    impl Task for Shout {
        fn update(&self, me: &mut Me<'_>) -> denizen::Result<Progress> {
            me.message("shout", 3);
            Ok(Progress::Done)
        }
    }

    let crier = Kind::new("crier").brain(Node::sequence([Node::task(Shout), Node::named("idle")]));
    let mut game = Game::of(&field().kind(crier).build().unwrap());
    let (npc, _) = game.npc("crier", 0.0, 0.0);
    game.pass(0.5);
    assert_eq!(
        game.count(npc, |kind| matches!(kind, EventKind::Message { value: Value::Number(3.0), .. })),
        1
    );
}
