//! Spawns that come and go with the clock, or at the host's word.

use super::*;

fn haunted(more: impl IntoIterator<Item = SpawnEntry>) -> Project {
    let entries = [
        entry(1).during("night"),
        entry(2).during("not night"),
        chest(3).pool("fair"),
        entry(4).pool("fair"),
    ];
    let builder =
        project(field(), [rat()]).spawns(entries).spawns(more).pool(SpawnPool::new("fair").during("fair"));
    builder
        .game_event(GameEvent::new("night").hours(20.0, 6.0))
        .game_event(GameEvent::new("fair"))
        .clock(19.0, 240.0)
        .unwrap()
        .build()
        .unwrap()
}

#[test]
fn the_clock_brings_the_night_in_and_sends_it_away() {
    let mut run = Run::of(&haunted([]));
    assert_eq!(present(&run), [2]);
    assert!((run.until(11.0, |run| present(run) == [1]) - 10.0).abs() < 0.1);
    assert_loads(&run);
    kill_at(&mut run, 1);
    run.until(5.1, |run| present(run) == [1]);
    run.until(100.0, |run| present(run) == [2]);
    assert_eq!(run.npcs().filter(|npc| npc.is_alive()).count(), 1);
    assert_eq!(
        run.pick(|kind| if let EventKind::GameEvent { on, .. } = kind { Some(*on) } else { None }),
        [true, false]
    );
}

#[test]
fn the_hosts_word_holds_until_the_clock_next_switches_and_outlasts_a_patch() {
    let mut run = Run::of(&haunted([]));
    run.set_game_event("fair", true).unwrap();
    run.set_game_event("night", true).unwrap();
    run.pass(1.0);
    let mut run = Run::in_world(haunted([entry(5).during("fair")]).load_world(&run.save()).unwrap().0);
    run.pass(1.0);
    assert_eq!(present(&run), [1, 3, 4, 5]);
    run.set_hour(23.0).unwrap();
    run.pass(0.1);
    run.set_hour(7.0).unwrap();
    run.set_game_event("fair", false).unwrap();
    run.pass(0.1);
    assert_eq!((present(&run), run.npcs().count()), (vec![2], 1));
    assert_refused(run.set_game_event("nihgt", true), "`night`");
    assert_refused(planned([entry(1).during("dusk")], []), "dusk");
}

#[test]
fn one_who_is_fighting_when_its_event_ends_goes_after_the_fight() {
    let mut run =
        Run::of(&haunted([SpawnEntry::new(Spawn::of("mob").key(9).at(at(-9.0, 0.0))).during("fair")]));
    run.set_game_event("fair", true).unwrap();
    let (mob, player) = (npc_at(&run, 9), run.player(at(-12.0, 0.0)));
    run.pass(1.0);
    run.set_game_event("fair", false).unwrap();
    for tick in 0..150 {
        run.move_actor(player, at(-12.0, tick as f32 * 0.1), 90.0).unwrap();
        run.tick_once();
    }
    assert_loads(&run);
    assert_eq!(run.npc(mob).unwrap().enemy(), Some(player));
    run.remove(player).unwrap();
    run.until(5.0, |run| run.npc(mob).is_err());
    run.pass(70.0);
    assert!(!present(&run).contains(&9));
}

#[test]
fn the_day_shift_takes_the_night_shifts_place_in_a_pool_at_once() {
    let entries = [entry(1).during("night").pool("post"), entry(2).during("-night").pool("post")];
    let builder = project(field(), [rat()]).spawns(entries).pool(SpawnPool::new("post").cap(1));
    let mut run = Run::of(&builder.game_event(GameEvent::new("night")).build().unwrap());
    for (is_night, key) in [(true, 1), (false, 2), (true, 1)] {
        run.set_game_event("night", is_night).unwrap();
        assert_eq!(present(&run), [key]);
        assert_loads(&run);
    }
}
