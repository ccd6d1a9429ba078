//! Whom the server lets in, what it serves, and that no browser can hold a world up.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use denizen::{Inspector, Project, Seed, Spawn};
use serde_json::json;

use crate::browser::{Game, address, arena, attach};

fn status(inspector: &Inspector, path: &str, headers: &str) -> u16 {
    let (mut stream, mut answer) = (TcpStream::connect(address(inspector)).unwrap(), Vec::new());
    stream.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\n").as_bytes()).unwrap();
    stream.read_to_end(&mut answer).unwrap();
    String::from_utf8_lossy(&answer[9..12]).parse().unwrap()
}

const HOST: &str = "Host: localhost:1\r\n";

#[test]
fn it_listens_on_loopback_and_checks_host_and_origin() {
    let Some(inspector) = attach(Inspector::builder(), &arena(4.0)) else { return };
    assert!(inspector.url().starts_with("http://127.0.0.1:"));
    let key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    let cases = [
        ("/", HOST.to_owned(), 200),
        ("/app.js?x", "Host: [::1]\r\n".to_owned(), 200),
        ("/", format!("{HOST}Origin: http://localhost:1\r\n"), 200),
        ("/", String::new(), 403),
        ("/", "Host: rebound.example\r\n".to_owned(), 403),
        ("/", "Host: localhost.rebound.example:1\r\n".to_owned(), 403),
        ("/", format!("{HOST}Host: rebound.example\r\n"), 400),
        ("/socket", format!("{HOST}{key}Origin: http://other.example\r\n"), 403),
        ("/socket", format!("{HOST}{key}Origin: http://localhost:2\r\n"), 403),
        ("/socket", format!("{HOST}{key}Origin: null\r\n"), 403),
        ("/nothing", HOST.to_owned(), 404),
    ];
    for (path, headers, expected) in cases {
        assert_eq!(status(&inspector, path, &headers), expected, "{path} {headers}");
    }
}

#[test]
fn a_token_guards_every_path() {
    let Some(inspector) = attach(Inspector::builder().token("sixteen-letters-"), &arena(4.0)) else { return };
    assert!(inspector.url().ends_with("/sixteen-letters-/"));
    let statuses = ["/sixteen-letters-/", "/", "/socket", "/sixteen-letters_/app.js", "/é"]
        .map(|path| status(&inspector, path, HOST));
    assert_eq!(statuses, [200, 403, 403, 403, 403]);
    let refusal = Inspector::builder().token("short").attach(&arena(4.0)).unwrap_err();
    assert!(refusal.message().contains("16 or more"), "{refusal}");
}

#[test]
fn only_the_models_in_the_project_are_served() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("my project");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("floor.obj"), "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n").unwrap();
    let project = Project::load(&folder).unwrap();
    for file in ["my project/old ogre.glb", "my project/notes.txt", "secret.glb"] {
        std::fs::write(outer.path().join(file), "x").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(outer.path().join("secret.glb"), folder.join("link.glb")).unwrap();
    let Some(inspector) = attach(Inspector::builder(), &project) else { return };
    assert_eq!(status(&inspector, "/files/old%20ogre.glb", HOST), 200);
    let whole = outer.path().join("secret.glb").display().to_string();
    for name in ["notes.txt", "../secret.glb", "%2e%2e%2fsecret.glb", "link.glb", "%00.glb", "", &whole] {
        assert_eq!(status(&inspector, &format!("/files/{name}"), HOST), 404, "{name}");
    }
}

#[test]
fn a_port_is_free_again_once_its_inspector_is_dropped() {
    let Some(first) = attach(Inspector::builder(), &arena(4.0)) else { return };
    let port = address(&first).rsplit(':').next().unwrap().parse().unwrap();
    let refusal = Inspector::builder().port(port).attach(&arena(4.0)).unwrap_err();
    assert!(refusal.message().contains("cannot listen"), "{refusal}");
    drop(first);
    assert!(Inspector::builder().port(port).attach(&arena(4.0)).is_ok());
}

#[test]
fn a_browser_that_never_reads_holds_nothing_up() {
    let Some(mut game) = Game::new() else { return };
    let mut deaf = game.open();
    for _ in 0..300 {
        // Each answer is some kilobytes, so this is far more than a socket holds.
        for _ in 0..20 {
            deaf.offer(json!({ "do": "command", "line": "help" }));
        }
        game.frame(1.0 / 30.0);
    }
    assert_eq!(game.world.tick(), 300);
    let mut page = game.open();
    assert_eq!(game.until(&mut page, 0.0, |message| message["type"] == "frame")["figures"], 2);
}

#[test]
fn a_world_runs_on_when_the_browser_that_paused_it_goes() {
    let Some(mut game) = Game::new() else { return };
    let mut page = game.open();
    page.send(json!({ "do": "pause", "paused": true }));
    game.until(&mut page, 0.0, |message| message["isPaused"] == true);
    assert_eq!(game.inspector.pace(0.5), 0.0);
    drop(page);
    let began = Instant::now();
    while game.world.tick() == 0 {
        assert!(began.elapsed() < Duration::from_secs(30));
        game.frame(0.1);
    }
}

#[test]
fn only_those_in_view_are_sent() {
    let Some(mut game) = Game::new() else { return };
    for x in [-190.0, 30.0, 190.0] {
        game.world.spawn(Spawn::of("ghoul").at([x, 0.0, 0.0])).unwrap();
    }
    let mut page = game.open();
    assert_eq!(game.until(&mut page, 0.0, |message| message["type"] == "frame")["figures"], 3);
    let ahead = json!({ "centre": [0, 0, 0], "radius": 500, "planes": vec![[1, 0, 0, -100]; 4] });
    page.view = ahead;
    game.until(&mut page, 0.0, |message| message["figures"] == 1);
}

#[test]
fn a_step_after_an_endless_run_does_not_overflow() {
    let Some(mut game) = Game::new() else { return };
    let mut page = game.open();
    page.send(json!({ "do": "command", "line": "run 1e300" }));
    page.send(json!({ "do": "step", "ticks": i32::MAX }));
    page.send(json!({ "do": "command", "line": "damage nobody 5" }));
    game.until(&mut page, 0.0, |message| message["isError"] == true);
}

#[test]
fn a_page_that_is_read_only_cannot_replace_the_world_with_a_finding() {
    let project = arena(4.0);
    let Some(inspector) = attach(Inspector::builder().playable().read_only(), &project) else { return };
    let mut game = Game { world: project.world(Seed(1)).unwrap(), inspector };
    let mut page = game.open();
    page.send(json!({ "do": "finding", "index": 0 }));
    game.until(&mut page, 0.0, |message| message["type"] == "refusal");
}

#[test]
fn nonsense_from_a_page_is_refused_in_words() {
    let Some(mut game) = Game::new() else { return };
    let mut page = game.open();
    let requests = [
        json!({ "do": "dance" }),
        json!({ "do": "path", "from": [1e30, 0, 0], "to": [0, 0, 0] }),
        json!({ "do": "player", "act": { "sort": "jump" } }),
    ];
    page.send(json!({ "do": "select", "id": u64::MAX }));
    page.send(json!({ "do": "step", "ticks": i32::MIN }));
    for request in requests {
        page.send(request);
        game.until(&mut page, 0.0, |message| message["type"] == "refusal");
    }
    page.send(json!({ "do": "command", "line": "damage nobody 5" }));
    game.until(&mut page, 0.0, |message| message["isError"] == true);
}
