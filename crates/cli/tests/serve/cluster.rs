use std::io::Write;
use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::client::Client;
use crate::processes::{Broker, Worker, eventually, marches, refusal, serve, take_turn, verify};
use crate::scenes::{Fight, chase};

struct Cluster {
    broker: Broker,
    project: tempfile::TempDir,
}

impl Cluster {
    fn of(servers: usize) -> Option<Self> {
        Some(Self { broker: Broker::start(servers, "")?, project: marches() })
    }

    fn worker(&self, more: &[&str]) -> Worker {
        let urls = self.broker.urls();
        Worker::start(
            self.project.path(),
            &[&["--nats", &urls, "--keep-logs", "--checkpoint-every", "2"], more].concat(),
        )
    }

    fn pair(&self, more: &[&str]) -> [Worker; 2] {
        let workers = [self.worker(more), self.worker(more)];
        eventually("each has two zones", || workers.iter().all(|worker| worker.zones().len() == 2));
        workers
    }

    #[track_caller]
    fn verify(&self) {
        verify(self.project.path(), &["--nats", &self.broker.urls()]);
    }
}

/// The one that has the fight comes first.
fn by_fight(mut workers: [Worker; 2]) -> [Worker; 2] {
    workers.sort_by_key(|worker| !worker.zones().contains(&0));
    workers
}

#[test]
fn a_mob_chases_a_player_from_worker_to_worker() {
    let (_turn, Some(cluster)) = (take_turn(), Cluster::of(1)) else { return };
    let workers = cluster.pair(&["--speed", "3"]);
    chase(&mut Client::new(&workers[1]));
    assert!((0..4).all(|zone| workers[0].get(&format!("/inspect/{zone}"), "").0 == 307));
}

#[test]
fn another_worker_has_a_killed_ones_zones_within_five_seconds() {
    let (_turn, Some(cluster)) = (take_turn(), Cluster::of(1)) else { return };
    let [doomed, heir] = by_fight(cluster.pair(&[]));
    let (mut client, mut bystander) = (Client::new(&doomed), Client::new(&heir));
    let mut fight = Fight::begin(&mut client);
    fight.strike(&mut client, 30);
    fight.strike_blindly(&mut client);
    let killed = Instant::now();
    drop(doomed);
    fight.strike(&mut bystander, 1);
    eprintln!("all zones answered {:?} after the kill", killed.elapsed());
    assert!(killed.elapsed() < Duration::from_secs(5) && heir.zones().len() == 4);
    client.reconnect(&heir);
    fight.strike(&mut client, 10);
    fight.check(&mut client);
    fight.check(&mut bystander);
    heir.stop();
    cluster.verify();
}

#[test]
fn a_worker_that_wakes_after_its_lease_commits_nothing() {
    let (_turn, Some(cluster)) = (take_turn(), Cluster::of(1)) else { return };
    let [sleeper, heir] = by_fight(cluster.pair(&[]));
    let mut client = Client::new(&heir);
    let mut fight = Fight::begin(&mut client);
    sleeper.process.signal("STOP");
    // The first of these waits in its socket, and is also carried out by its heir.
    fight.strike(&mut client, 20);
    sleeper.process.signal("CONT");
    eventually("it gives up", || {
        sleeper.has_said("zone 0: the lease ran out") || sleeper.has_said("zone 0: the log is fenced")
    });
    eventually("it is given zones again", || sleeper.zones().len() == 2 && heir.zones().len() == 2);
    fight.strike(&mut client, 10);
    fight.check(&mut client);
    [sleeper, heir].into_iter().for_each(Worker::stop);
    cluster.verify();
}

#[test]
fn a_writer_that_still_has_its_lease_is_fenced_by_anothers_append() {
    let (_turn, Some(cluster)) = (take_turn(), Cluster::of(1)) else { return };
    let worker = cluster.worker(&[]);
    let mut client = Client::new(&worker);
    let mut fight = Fight::begin(&mut client);
    let mut rival = TcpStream::connect(("127.0.0.1", cluster.broker.ports[0])).unwrap();
    rival.write_all(b"CONNECT {}\r\nPUB denizen.log.0 0\r\n\r\n").unwrap();
    fight.strike(&mut client, 20);
    assert!(worker.has_said("zone 0: the log is fenced"));
    fight.check(&mut client);
    worker.stop();
    cluster.verify();
}

#[test]
fn losing_each_of_three_nats_servers_in_turn_loses_nothing() {
    let (_turn, Some(mut cluster)) = (take_turn(), Cluster::of(3)) else { return };
    let workers = cluster.pair(&[]);
    let mut client = Client::new(&workers[0]);
    let mut fight = Fight::begin(&mut client);
    for server in 0..3 {
        cluster.broker.servers[server] = None;
        fight.strike(&mut client, 10);
        cluster.broker.servers[server] = Some(cluster.broker.launch(server));
        fight.strike(&mut client, 30);
    }
    fight.check(&mut client);
    eventually("all zones run", || workers.iter().all(|worker| worker.zones().len() == 2));
    workers.into_iter().for_each(Worker::stop);
    cluster.verify();
}

#[test]
fn a_seeded_run_of_faults_conserves_every_npc_and_pool() {
    let (_turn, Some(mut cluster)) = (take_turn(), Cluster::of(1)) else { return };
    let seed = std::env::var("DENIZEN_SEED").map_or(1_u64, |seed| seed.parse().unwrap());
    let mut state = seed;
    let mut below = |most: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % most
    };
    let [steady, mut other] = cluster.pair(&[]);
    let mut client = Client::new(&steady);
    let mut fight = Fight::begin(&mut client);
    let spawn = json!({ "call": "spawn", "spawn": { "kind": "mob", "faction": "alien_passive", "at": [0, 0, 12], "name": "pedlar" } });
    let pedlars: Vec<_> = (0..12).map(|_| client.call(spawn.clone())).collect();
    let first = below(4);
    for round in 0..6 {
        let rare = client.nth_spawned("rare", round);
        assert_eq!(client.spawned("rare").len(), round + 1);
        // They are between zones as the fault comes.
        let mut calls: Vec<_> = pedlars
            .iter()
            .map(|id| json!({ "call": "teleport", "id": id, "to": [below(96) as i32 - 48, 0, 12] }))
            .collect();
        calls.push(json!({ "call": "set_health", "id": rare, "health": 0 }));
        client.batch(None, calls.into());
        std::thread::sleep(Duration::from_millis(below(150) as u64));
        match (first + round) % 4 {
            0 => drop(std::mem::replace(&mut other, cluster.worker(&[]))),
            1 => std::mem::replace(&mut other, cluster.worker(&[])).stop(),
            2 => {
                other.process.signal("STOP");
                fight.strike(&mut client, 1);
                other.process.signal("CONT");
            }
            _ => {
                cluster.broker.servers[0] = None;
                cluster.broker.servers[0] = Some(cluster.broker.launch(0));
            }
        }
        fight.strike(&mut client, 5);
        eventually("the zones are shared", || steady.zones().len() == 2 && other.zones().len() == 2);
    }
    let rare = client.nth_spawned("rare", 6);
    fight.check(&mut client);
    let everyone = client.call(json!({ "call": "everyone", "centre": [0, 0, 0], "radius": 100 }));
    let living =
        everyone.as_array().unwrap().iter().filter(|body| body["alive"] == true && !body["kind"].is_null());
    let mut living: Vec<_> = living.map(|body| body["id"].as_u64()).collect();
    let mut expected: Vec<_> =
        pedlars.iter().chain([&rare, &client.spawned("wolf")[0]]).map(|id| id.as_u64()).collect();
    living.sort_unstable();
    expected.sort_unstable();
    assert_eq!(living, expected, "seed {seed}");
    [steady, other].into_iter().for_each(Worker::stop);
    cluster.verify();
}

#[test]
fn instances_and_trimmed_logs_pass_between_workers() {
    let (_turn, Some(cluster)) = (take_turn(), Cluster::of(1)) else { return };
    let options = ["--nats", &cluster.broker.urls(), "--checkpoint-every", "1"];
    let first = Worker::start(cluster.project.path(), &options);
    let mut client = Client::new(&first);
    let add = json!({ "call": "add_actor", "actor": { "at": [0, 0, 0], "key": 42 } });
    let guest = client
        .batch(Some("den"), json!([{ "call": "open_instance", "name": "den", "of": "cellar" }, add]))[1]["ok"]
        .clone();
    eventually("a log is trimmed twice", || {
        first.get("/metrics", "").1.contains("checkpoints_total{zone=\"65536\"} 2")
    });
    let second = Worker::start(cluster.project.path(), &options);
    first.stop();
    client.reconnect(&second);
    assert_eq!(
        client.batch(Some("den"), json!([{ "call": "keyed", "key": 42 }])),
        json!([{ "ok": [guest] }])
    );
    client.call(json!({ "call": "close_instance", "name": "den" }));
    eventually("only the open world is left", || second.zones() == [0, 1, 2, 3]);
    assert!(!second.has_said("cannot"));
}

#[test]
fn a_password_and_certificates_are_passed_through() {
    let (_turn, project) = (take_turn(), marches());
    let [key, certificate] = ["key.pem", "certificate.pem"]
        .map(|name| project.path().join(".tls").join(name).display().to_string());
    if std::env::var_os("NATS_SERVER").is_some() {
        std::fs::create_dir(project.path().join(".tls")).unwrap();
        let options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
        let made = Command::new("openssl")
            .args(options.split(' '))
            .args(["-keyout", &key, "-out", &certificate])
            .output();
        assert!(made.unwrap().status.success());
    }
    let tls = format!(
        "tls {{ cert_file: {certificate:?}, key_file: {key:?}, ca_file: {certificate:?}, verify: true }}"
    );
    let Some(broker) =
        Broker::start(1, &format!("authorization {{ user: npc, password: \"s@cret\" }}\n{tls}"))
    else {
        return;
    };
    let command = |password: &str| {
        let url = format!("tls://npc:{password}@127.0.0.1:{}", broker.ports[0]);
        serve(
            project.path(),
            &["--nats", &url, "--nats-ca", &certificate, "--nats-cert", &certificate, "--nats-key", &key],
        )
    };
    let message = refusal(command("guess"));
    assert!(message.contains("authorization") && !message.contains("guess"), "{message}");
    Client::new(&Worker::of(command("s%40cret"))).nth_spawned("wolf", 0);
}

#[test]
fn a_worker_with_an_edited_project_stands_by_until_the_old_ones_have_stopped() {
    let (_turn, Some(cluster)) = (take_turn(), Cluster::of(1)) else { return };
    let old = cluster.pair(&[]);
    std::fs::write(
        cluster.project.path().join("spawns/new.csv"),
        "kind,name,x,y,z,faction\nmob,cub,30,0,9,alien_passive",
    )
    .unwrap();
    let new = cluster.worker(&[]);
    let mut client = Client::new(&new);
    let mut fight = Fight::begin(&mut client);
    for worker in old {
        fight.strike(&mut client, 30);
        assert!(new.zones().is_empty() && new.has_said("an older worker has another project"));
        worker.stop();
    }
    fight.strike(&mut client, 5);
    client.nth_spawned("cub", 0);
    fight.check(&mut client);
}
