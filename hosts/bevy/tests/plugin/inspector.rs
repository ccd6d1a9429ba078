//! The inspector, as its page uses it.

use std::net::TcpStream;
use std::time::Duration;

use tungstenite::WebSocket;
use tungstenite::stream::MaybeTlsStream;

use crate::support::*;

struct Page(WebSocket<MaybeTlsStream<TcpStream>>);

impl Page {
    fn open(url: &str) -> Self {
        Self(tungstenite::connect(url.replace("http", "ws") + "socket").unwrap().0)
    }

    fn ask(&mut self, request: &str) {
        self.0.send(request.into()).unwrap();
    }
}

/// A request crosses threads, so it takes real time.
fn soon(game: &mut Game, mut is_done: impl FnMut(&mut Game) -> bool) {
    game.until(30.0, |game| {
        std::thread::sleep(Duration::from_millis(5));
        is_done(game)
    });
}

#[test]
fn the_page_pauses_and_changes_a_world_until_it_is_detached() {
    let mut game = Game::new();
    let dummy = game.add(SpawnNpc(Spawn::of("dummy").named("bob")), 0.0, 0.0);
    let url = game.world().attach_inspector(0).unwrap();
    assert!(url.starts_with("http://127.0.0.1:"), "{url}");

    let mut page = Page::open(&url);
    page.ask(r#"{"do": "pause", "paused": true}"#);
    page.ask(r#"{"do": "command", "line": "damage bob 20"}"#);
    let id = game.id(dummy);
    soon(&mut game, |game| game.world().someone(id).unwrap().health() == 30.0);
    let paused_at = game.world().tick();
    game.pass(1.0);
    assert_eq!(game.world().tick(), paused_at);
    assert!(game.world().advance(f32::NAN).is_err());
    assert_eq!(game.count(dummy, |kind| matches!(kind, EventKind::Damaged { .. })), 1);

    game.world().detach_inspector();
    game.pass(1.0);
    assert!(game.world().tick() >= paused_at + 29);
}

#[test]
fn a_world_that_the_game_does_not_step_still_answers() {
    let mut game = Game::new();
    let (_, id) = game.npc("dummy", 0.0, 0.0);
    game.insert(game.home, ManualStep);
    let mut page = Page::open(&game.world().attach_inspector(0).unwrap());
    page.ask(r#"{"do": "command", "line": "clear"}"#);
    soon(&mut game, |game| game.world().someone(id).is_err());
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let refusal = Game::new().world().attach_inspector(taken.local_addr().unwrap().port()).unwrap_err();
    assert!(refusal.message().contains("cannot listen"), "{refusal}");
}
