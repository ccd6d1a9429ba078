//! Time, as a page controls it in a host's world.

use denizen::{Id, Recorder, Recording};
use serde_json::{Value, json};

use crate::browser::{Game, Page, arena};

const TICK: f32 = 1.0 / 30.0;

fn ghoul() -> Id {
    Id::from_number(1)
}

fn go_to(game: &mut Game, page: &mut Page, tick: u64) {
    page.send(json!({ "do": "seek", "tick": tick }));
    game.until(page, 0.0, |message| message["tick"] == tick && message["isPaused"] == true);
}

fn resume(game: &mut Game, page: &mut Page) {
    page.send(json!({ "do": "resume" }));
    game.until(page, 0.0, |message| message["isPast"] == false);
}

#[test]
fn a_resumed_past_is_the_world_as_it_was() {
    let Some(mut game) = Game::new() else { return };
    let mut hashes = vec![game.world.state_hash()];
    for tick in 0..200 {
        if tick % 25 == 3 {
            game.world.damage(ghoul(), 1.0, None).unwrap();
        }
        game.frame(TICK);
        hashes.push(game.world.state_hash());
    }
    let mut page = game.open();
    for tick in [171, 120, 79, 4, 0] {
        go_to(&mut game, &mut page, tick);
        resume(&mut game, &mut page);
        assert_eq!((game.world.tick(), game.world.state_hash()), (tick, hashes[tick as usize]));
    }
}

#[test]
fn being_looked_into_changes_nothing() {
    let (Some(mut game), Some(mut alone)) = (Game::new(), Game::new()) else { return };
    let mut page = game.open();
    let overlays = ["navmesh", "paths", "cones", "sounds", "memories", "cover", "spawns", "scenes"];
    page.send(json!({ "do": "overlays", "shown": overlays }));
    page.send(json!({ "do": "select", "id": 1 }));
    let has_path =
        |message: &Value| message["paths"][0][1].as_array().is_some_and(|points| points.len() >= 2);
    page.send(json!({ "do": "speed", "speed": 0.2 }));
    game.until(&mut page, TICK, has_path);
    game.until(&mut page, TICK * 5.0, |message| message["tick"].as_u64() > Some(300));
    (0..game.world.tick()).for_each(|_| alone.world.step());
    assert_eq!(game.world.state_hash(), alone.world.state_hash());
}

#[test]
fn the_past_answers_questions_and_takes_no_orders() {
    let Some(mut game) = Game::new() else { return };
    (0..60).for_each(|_| game.frame(TICK));
    game.world.damage(ghoul(), 30.0, None).unwrap();
    (0..60).for_each(|_| game.frame(TICK));
    let mut page = game.open();
    go_to(&mut game, &mut page, 40);
    page.send(json!({ "do": "command", "line": "show 1" }));
    let reply = game.until(&mut page, 0.0, |message| message["type"] == "console");
    assert!(reply["lines"].to_string().contains("100 of 100"), "{reply}");
    page.send(json!({ "do": "command", "line": "kill 1" }));
    let reply = game.until(&mut page, 0.0, |message| message["type"] == "console");
    assert!(reply["lines"].to_string().contains("resume from it first"), "{reply}");
    assert_eq!(game.world.someone(ghoul()).unwrap().health(), 70.0);
}

#[test]
fn the_past_plays_on_into_the_present() {
    let Some(mut game) = Game::new() else { return };
    (0..100).for_each(|_| game.frame(TICK));
    let mut page = game.open();
    go_to(&mut game, &mut page, 10);
    page.send(json!({ "do": "step", "ticks": 45 }));
    game.until(&mut page, TICK, |message| message["tick"] == 55 && message["isPaused"] == true);
    assert_eq!(game.world.tick(), 100);
    page.send(json!({ "do": "pause", "paused": false }));
    game.until(&mut page, TICK, |message| message["isPast"] == false && message["tick"].as_u64() > Some(100));
}

#[test]
fn a_breakpoint_shows_its_own_tick_however_long_the_frame() {
    let Some(mut game) = Game::new() else { return };
    let mut page = game.open();
    page.send(
        json!({ "do": "breakpoints", "list": [{ "sort": "schedule", "name": "melee_attack1", "id": 1 }] }),
    );
    page.send(json!({ "do": "select", "id": 1 }));
    game.until(&mut page, 0.0, |message| message["type"] == "mind");
    let frame = game.until(&mut page, 0.9, |message| message["stops"][0].is_object());
    assert_eq!(frame["stops"][0]["decision"]["what"], "melee_attack1");
    assert_eq!(frame["tick"], frame["stops"][0]["decision"]["tick"].as_u64().unwrap() + 1);
    assert_eq!(game.inspector.pace(1.0), 0.0);
    let mind = game.until(&mut page, 0.0, |message| message["type"] == "mind");
    assert!(mind["brain"]["doing"].to_string().contains("melee_attack1"), "{mind}");
}

#[test]
fn a_past_from_before_an_edit_resumes_with_the_new_kinds() {
    let Some(mut game) = Game::new() else { return };
    (0..90).for_each(|_| game.frame(TICK));
    let slower = arena(1.0);
    slower.reload(&mut game.world).unwrap();
    game.inspector.set_project(&slower);
    (0..30).for_each(|_| game.frame(TICK));
    let mut page = game.open();
    go_to(&mut game, &mut page, 1);
    resume(&mut game, &mut page);
    (0..120).for_each(|_| game.frame(TICK));
    let speed = game.world.someone(ghoul()).unwrap().velocity()[0];
    assert!((speed - 1.0).abs() < 0.05, "{speed}");
}

#[test]
fn a_recorder_and_an_inspector_share_a_world() {
    let Some(mut game) = Game::new() else { return };
    let folder = tempfile::tempdir().unwrap();
    let mut recorder = Recorder::create(folder.path().join("run.rec"), &mut game.world).unwrap();
    for _ in 0..100 {
        game.world.damage(ghoul(), 0.1, None).unwrap();
        game.frame(TICK);
        recorder.follow(&mut game.world).unwrap();
    }
    recorder.finish(&mut game.world).unwrap();
    let recording = Recording::open(folder.path().join("run.rec")).unwrap();
    assert!(recording.replay(&arena(4.0)).unwrap().is_none());
    let mut page = game.open();
    go_to(&mut game, &mut page, 77);
    resume(&mut game, &mut page);
    assert_eq!(game.world.state_hash(), recording.world_at(&arena(4.0), 77).unwrap().state_hash());
}
