use std::io::Write;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::client::{Client, open};
use crate::processes::{Worker, eventually, get, marches, refusal, serve, take_turn, verify};
use crate::scenes::{Fight, chase};

const FAST: [&str; 2] = ["--speed", "4"];

#[test]
fn a_mob_chases_a_player_over_three_borders_and_no_rare_exists_twice() {
    let (_turn, project) = (take_turn(), marches());
    chase(&mut Client::new(&Worker::start(project.path(), &FAST)));
}

#[test]
fn a_restart_after_a_kill_loses_nothing_and_repeats_nothing() {
    let (_turn, project) = (take_turn(), marches());
    let options = ["--speed", "4", "--keep-logs", "--checkpoint-every", "1"];
    let mut worker = Worker::start(project.path(), &options);
    let mut client = Client::new(&worker);
    let mut fight = Fight::begin(&mut client);
    for blows in [5, 60, 20] {
        fight.strike(&mut client, blows);
        fight.strike_blindly(&mut client);
        drop(worker);
        // As a power cut in the middle of an append would leave it.
        let log = project.path().join(".denizen-state/zone-1.log");
        std::fs::OpenOptions::new()
            .append(true)
            .open(log)
            .unwrap()
            .write_all(&[9, 0, 0, 0, 246, 255])
            .unwrap();
        worker = Worker::start(project.path(), &options);
        client.reconnect(&worker);
    }
    fight.check(&mut client);
    worker.stop();
    assert!(verify(project.path(), &[]) >= 8);
}

#[test]
fn an_edit_is_taken_up_after_a_stop_and_named_after_a_crash() {
    let (_turn, project) = (take_turn(), marches());
    let (table, state) = (project.path().join("spawns/all.csv"), project.path().join(".denizen-state"));
    let before = std::fs::read_to_string(&table).unwrap();
    let after = before.clone() + "mob,cub,30,0,0,1,,,\n";
    let worker = Worker::start(project.path(), &[]);
    let mut client = Client::new(&worker);
    let wolf = client.nth_spawned("wolf", 0);
    client.call(json!({ "call": "set_level", "id": wolf, "level": 9 }));
    client.player(40.0, 100.0);
    assert!(refusal(serve(project.path(), &[])).contains("another server is using this folder"));
    drop(worker);

    std::fs::write(&table, &after).unwrap();
    assert!(refusal(serve(project.path(), &[])).contains("serve it once as it was"));
    std::fs::write(&table, &before).unwrap();
    Worker::start(project.path(), &[]).stop();
    std::fs::write(&table, &after).unwrap();
    let worker = Worker::start(project.path(), &[]);
    client.reconnect(&worker);
    client.nth_spawned("cub", 0);
    assert_eq!(
        (
            client.call(json!({ "call": "details", "id": wolf }))["level"].clone(),
            client.spawned("wolf").len()
        ),
        (json!(9), 1)
    );
    worker.stop();
    assert_eq!(
        std::fs::read_dir(&state).unwrap().count(),
        3 + 4 * 2,
        "each zone keeps one log and one checkpoint"
    );

    let mut log = std::fs::read(state.join("zone-2.log")).unwrap();
    log[30] ^= 1;
    std::fs::write(state.join("zone-2.log"), log.repeat(2)).unwrap();
    assert!(refusal(serve(project.path(), &[])).contains("zone-2.log: zone 2: the log is damaged at byte 0"));
    std::fs::write(project.path().join("denizen.toml"), "[zones]\ngrid = [2, 1]").unwrap();
    assert!(
        refusal(serve(project.path(), &[])).contains("the stored world has 4 zones, and the project has 2")
    );
}

#[test]
fn an_instance_that_does_not_load_is_named_with_its_line() {
    let project = marches();
    std::fs::write(project.path().join("denizen.toml"), "[instances]\ncrypt = \"nowhere\"").unwrap();
    let told = refusal(serve(project.path(), &[]));
    assert!(told.contains("denizen.toml:2: the instance `crypt` does not load: "), "{told}");
}

#[test]
fn instances_are_worlds_of_their_own_that_outlast_a_crash_and_leave_nothing() {
    let (_turn, project) = (take_turn(), marches());
    let worker = Worker::start(project.path(), &FAST);
    let mut client = Client::new(&worker);
    let add = json!({ "call": "add_actor", "actor": { "at": [-42, 0, 0], "name": "guest" } });
    let answers = client.batch(Some("copy"), json!([{ "call": "open_instance", "name": "copy" }, add]));
    let (guest, outsider) = (answers[1]["ok"].clone(), client.player(45.0, 100.0));
    client.call(json!({ "call": "open_instance", "name": "den", "of": "cellar" }));
    client.until("its own wolf bites", |client| client.told("damaged").any(|event| event["id"] == guest));
    drop(worker);

    let worker = Worker::start(project.path(), &FAST);
    client.reconnect(&worker);
    let named = |name: &str| json!([{ "call": "named", "name": name }]);
    assert_eq!(client.batch(Some("copy"), named("guest")), json!([{ "ok": [guest] }]));
    assert_eq!(
        [client.batch(None, named("guest")), client.batch(Some("den"), named("wolf"))],
        [json!([{ "ok": [] }]), json!([{ "ok": [] }])]
    );
    let calls = json!([
        { "call": "damage", "target": guest, "amount": 1, "by": outsider },
        { "call": "open_instance", "name": "den" },
        { "call": "open_instance", "name": "x", "of": "celar" },
        { "call": "close_instance", "name": "copy" },
        { "call": "close_instance", "name": "den" },
        { "call": "someone", "id": guest },
    ]);
    let answers = client.batch(None, calls);
    let codes: Vec<&Value> =
        answers.as_array().unwrap().iter().map(|answer| &answer["error"]["code"]).collect();
    assert_eq!(json!(codes), json!(["invalid", "invalid", "unknown_name", null, null, "stale_id"]));
    let files = || {
        std::fs::read_dir(project.path().join(".denizen-state"))
            .unwrap()
            .map(|file| file.unwrap().file_name())
    };
    eventually("their files are gone", || {
        files().all(|name| !name.to_string_lossy().starts_with("zone-655"))
    });
}

#[test]
fn calls_about_one_player_keep_their_order_while_they_cross_borders() {
    let (_turn, project) = (take_turn(), marches());
    let worker = Worker::start(project.path(), &FAST);
    let mut client = Client::new(&worker);
    let player = client
        .call(json!({ "call": "add_actor", "actor": { "at": [0, 0, -18], "faction": "alien_passive" } }));
    for level in 1..=300 {
        let to = [(level / 10 * 37) % 96 - 48, 0, -18];
        let calls = json!([
            { "call": "details", "id": player },
            { "call": "set_level", "id": player, "level": level + 1 },
            { "call": "move_actor", "id": player, "to": to, "yaw": 0 },
        ]);
        client.begin(None, calls);
        std::thread::sleep(std::time::Duration::from_millis(4));
    }
    for reply in std::iter::repeat_with(|| client.reply()).take(300) {
        assert_eq!(reply["answers"][0]["ok"]["level"], reply["id"].as_u64().unwrap() - 1, "{reply}");
    }
}

#[test]
fn a_client_that_reads_nothing_stalls_nobody_and_is_refused_in_the_end() {
    let (_turn, project) = (take_turn(), marches());
    let worker = Worker::start(project.path(), &FAST);
    let (mut deaf, mut other) = (Client::new(&worker), Client::new(&worker));
    let wolf = other.nth_spawned("wolf", 0);
    let flood = json!(vec![json!({ "call": "someone", "id": wolf }); 10_000]);
    (0..8).for_each(|_| deaf.begin(None, flood.clone()));
    let mut fight = Fight::begin(&mut other);
    fight.strike(&mut other, 20);
    fight.check(&mut other);
    let replies: Vec<Value> = (0..8).map(|_| deaf.reply()).collect();
    assert!(replies.iter().any(|reply| reply["code"] == "busy"));
    assert!(
        replies
            .iter()
            .all(|reply| reply["code"] == "busy" || reply["answers"].as_array().unwrap().len() == 10_000)
    );
}

#[test]
fn a_wrong_message_is_told_why() {
    let (_turn, project) = (take_turn(), marches());
    let worker = Worker::start(project.path(), &[]);
    for (first, words) in [
        (r#"{"type":"hello","version":2}"#, "speaks version 1"),
        (r#"{"type":"hello","version":1,"events":["dyed"]}"#, "did you mean `died`?"),
        (r#"{"type":"batch","calls":[]}"#, "must be a `hello`"),
        ("hello", "not a message"),
    ] {
        let mut socket = open(&worker);
        socket.send(Message::text(first)).unwrap();
        let reply = socket.read().unwrap().to_string();
        assert!(reply.contains(words), "{reply}");
        assert!(reply.contains("\"error\"") && socket.read().is_ok_and(|last| last.is_close()), "{reply}");
    }
    let mut client = Client::new(&worker);
    client.send(r#"{"type":"batch","id":"mine","call":[]}"#);
    assert_eq!(client.reply()["id"], "mine");
    let answers = client.batch(None, json!([{ "call": "set_pool_active", "name": "dens", "is_active": true }, { "call": "set_pool_active", "name": "denz", "is_active": true }]));
    assert!(
        answers[0] == json!({ "ok": null })
            && answers[1]["error"]["message"].as_str().unwrap().contains("`dens`"),
        "{answers}"
    );
}

#[test]
fn it_lets_in_only_this_machine_or_whoever_has_the_token() {
    let (_turn, project) = (take_turn(), marches());
    assert!(refusal(serve(project.path(), &["--listen", "0.0.0.0"])).contains("needs a token"));
    let worker = Worker::start(project.path(), &[]);
    let statuses = ["", "Origin: http://example.com\r\n", "Host: example.com\r\n"]
        .map(|header| worker.get("/metrics", header).0);
    assert_eq!(statuses, [200, 403, 403]);
    assert!(worker.get("/metrics", "").1.contains("denizen_zone_residents{zone=\"0\"} "));
    assert_eq!(
        [worker.get("/health", "").0, worker.get("/schema", "").0, worker.get("/inspect/4", "").0],
        [200, 200, 404]
    );
    worker.stop();

    let mut command = serve(project.path(), &[]);
    command.env("DENIZEN_TOKEN", "sixteen-letters-long");
    let worker = Worker::of(command);
    let headers = [
        "",
        "Authorization: Bearer sixteen-letters-lonG\r\n",
        "Authorization: Bearer sixteen-letters-long\r\n",
    ];
    assert_eq!(headers.map(|header| worker.get("/metrics", header).0), [401, 401, 200]);
    assert_eq!(
        ["/", "/inspect/0", "/metrics?token=sixteen-letters-long", "/health"]
            .map(|path| worker.get(path, "").0),
        [401, 401, 200, 200]
    );
}

#[test]
fn the_inspector_attaches_to_a_zone_and_can_change_nothing() {
    let (_turn, project) = (take_turn(), marches());
    let worker = Worker::start(project.path(), &[]);
    let (status, response) = worker.get("/inspect/0", "");
    let address = response.split("location: http://").nth(1).unwrap().split(['/', '\r']).next().unwrap();
    assert_eq!((status, get(address, "/", "").0), (307, 200));
    let mut request =
        tungstenite::client::IntoClientRequest::into_client_request(format!("ws://{address}/socket"))
            .unwrap();
    request.headers_mut().insert("Origin", format!("http://{address}").parse().unwrap());
    let mut page = tungstenite::connect(request).unwrap().0;
    page.send(Message::text(r#"{"do":"command","line":"kill wolf"}"#)).unwrap();
    while !String::from_utf8_lossy(&page.read().unwrap().into_data()).contains("can only be watched") {}
    let mut client = Client::new(&worker);
    let wolf = client.nth_spawned("wolf", 0);
    assert_eq!(client.call(json!({ "call": "someone", "id": wolf }))["alive"], true);
}

#[test]
fn a_point_keeps_its_deadline_when_it_or_a_border_is_moved() {
    let (_turn, project) = (take_turn(), marches());
    let edit = |x: i32, grid: &str| {
        std::fs::write(
            project.path().join("spawns/boss.csv"),
            format!("kind,name,key,x,y,z,respawn\nmob,boss,50,{x},0,-9,86400"),
        )
        .unwrap();
        std::fs::write(project.path().join("denizen.toml"), format!("[zones]\ngrid = {grid}")).unwrap();
        Worker::start(project.path(), &["--keep-logs"])
    };
    let worker = edit(-1, "[4, 1]");
    let mut client = Client::new(&worker);
    let boss = client.nth_spawned("boss", 0);
    client.call(json!({ "call": "set_health", "id": boss, "health": 0 }));
    worker.stop();
    for (x, grid) in [(30, "[4, 1]"), (30, "[1, 4]")] {
        let worker = edit(x, grid);
        client.reconnect(&worker);
        let points = client.call(json!({ "call": "spawn_points" }));
        let own: Vec<&Value> = points.as_array().unwrap().iter().filter(|point| point["key"] == 50).collect();
        assert!(own.len() == 1 && own[0]["seconds_left"].as_f64().unwrap() > 86_000.0, "{points}");
        worker.stop();
    }
    assert_eq!(
        (client.spawned("boss").len(), client.spawned("wolf").len(), client.told("removed").count()),
        (1, 1, 0)
    );
    assert!(serve(project.path(), &["--verify"]).output().unwrap().status.success());
}

#[test]
fn calls_that_go_by_names_and_keys_take_no_notice_of_borders() {
    let (_turn, project) = (take_turn(), marches());
    let worker = Worker::start(project.path(), &FAST);
    let mut client = Client::new(&worker);
    let player = client.call(json!({ "call": "add_actor", "actor": { "at": [0, 0, -18], "key": 7 } }));
    for round in 0..100 {
        client.call(
            json!({ "call": "move_actor", "id": player, "to": [round / 3 % 2 * 60 - 20, 0, -18], "yaw": 0 }),
        );
        assert_eq!(client.call(json!({ "call": "keyed", "key": 7 })), json!([player]));
    }
    let add = |x: i32| json!({ "call": "add_spawns", "entries": [{ "kind": "mob", "name": "rare", "at": [x, 0, 0], "pool": "dens", "key": 9 }] });
    client.call(add(45));
    let again = json!({ "call": "add_spawns", "entries": [{ "kind": "mob", "at": [10, 0, 0], "key": 9 }] });
    assert!(client.batch(None, json!([again]))[0]["error"]["message"].as_str().unwrap().contains("key 9"));
    assert_eq!(client.spawned("rare").len(), 1);
}
