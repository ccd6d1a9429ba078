//! What `denizen serve` costs beside a bare world, how it scales, and what it asks of a broker.

use std::collections::BTreeMap;
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use denizen::internal::{Serving, Territories};
use denizen::{Actor, Dormancy, Id, Kind, Level, Project, Seed, Spawn, SpawnEntry};
use denizen_server::{Atlas, Backing, Counters, NatsSettings, Server, Settings};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
use rustix::time::{ClockId, clock_gettime};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::Result;
use crate::clock::{median, thread_time};
use crate::random::Random;
use crate::targets::Target::AtMost;
use crate::targets::Targets;

/// Half the level's side, in metres. It is cut into two by two zones.
const REACH: f32 = 1000.0;
const SPAWNS: usize = 40_000;
const PLAYERS: usize = 50;
const DORMANT_BEYOND: f32 = 56.0;
const VIEW: f32 = 50.0;
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 30);
const WARM_UP: u32 = 120;
const TIMED: u32 = 150;
const ROUNDS: usize = 3;

fn project() -> Result<Project> {
    let mut random = Random(1);
    let mut place = || [random.between(-REACH, REACH) * 0.99, random.between(-REACH, REACH) * 0.99];
    let mut level = Level::builder()
        .terrain(denizen::Terrain::new(501, &vec![0; 501 * 501]).spacing(REACH / 250.0).heights(0.0, 1.0));
    for [x, z] in std::iter::repeat_with(&mut place).take(2000) {
        level = level.block([x - 0.35, -1.0, z - 0.35], [x + 0.35, 8.0, z + 0.35]);
    }
    let entry = |[x, z]: [f32; 2]| SpawnEntry::new(Spawn::of("beast").at([x, 0.0, z])).respawn(20.0, 30.0);
    let project = Project::builder(level.build()?).kind(Kind::new("beast").extends("mob").wander(8.0));
    let project = project.spawns(std::iter::repeat_with(place).take(SPAWNS).map(entry));
    Ok(project.dormancy(Dormancy::new().dormant_beyond(DORMANT_BEYOND)).build()?)
}

/// Each runs at 5 m/s round a circle of 60 m.
fn feet(player: usize, tick: u32) -> [f32; 3] {
    let mut random = Random(0x9E37_79B9_u64.wrapping_mul(player as u64 + 7));
    let [_, x, z] = [(); 3].map(|()| random.between(-REACH, REACH) * 0.85);
    let angle = player as f32 + tick as f32 / 30.0 * 5.0 / 60.0;
    [x + libm::cosf(angle) * 60.0, 0.0, z + libm::sinf(angle) * 60.0]
}

fn process_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

/// Calls `tick` thirty times a second, since a world that sleeps between ticks finds its caches cold.
fn paced(ticks: std::ops::Range<u32>, mut tick: impl FnMut(u32) -> Result<()>) -> Result<()> {
    let began = Instant::now();
    for (count, number) in (1..).zip(ticks) {
        tick(number)?;
        std::thread::sleep((TICK * count).saturating_sub(began.elapsed()));
    }
    Ok(())
}

/// CPU milliseconds in a tick, and how many are awake.
fn bare(project: &Project) -> Result<(f64, usize)> {
    let mut world = project.world(Seed(1))?;
    let add = |player| world.add_actor(Actor::player().health(1e7).at(feet(player, 0)));
    let players: Vec<Id> = (0..PLAYERS).map(add).collect::<denizen::Result<_>>()?;
    let mut spent = Duration::ZERO;
    paced(0..WARM_UP + TIMED, |tick| {
        players
            .iter()
            .enumerate()
            .try_for_each(|(player, &id)| world.move_actor(id, feet(player, tick), 0.0))?;
        let began = thread_time();
        world.step();
        spent += if tick < WARM_UP { Duration::ZERO } else { thread_time() - began };
        Ok(())
    })?;
    Ok((spent.as_secs_f64() * 1e3 / f64::from(TIMED), world.awake_count()))
}

/// A game server, which moves every player in every tick and reads every event.
struct Game {
    socket: WebSocket<TcpStream>,
    players: Vec<Value>,
}

impl Game {
    fn join(server: &Server, has_feeds: bool) -> Result<Self> {
        let stream = TcpStream::connect(server.address())?;
        stream.set_nodelay(true)?;
        let socket = tungstenite::client(format!("ws://{}", server.address()), stream)
            .map_err(|error| error.to_string())?
            .0;
        let mut game = Self { socket, players: Vec::new() };
        game.ask(&json!({ "type": "hello", "version": 1 }), "welcome")?;
        let add = |player| json!({ "call": "add_actor", "actor": { "at": feet(player, 0), "health": 1e7 } });
        let added = game.ask(&batch((0..PLAYERS).map(add)), "answers")?;
        game.players = (0..PLAYERS).map(|player| added["answers"][player]["ok"].clone()).collect();
        let feeds = game
            .players
            .iter()
            .filter(|_| has_feeds)
            .map(|id| json!({ "call": "set_feed", "id": id, "radius": VIEW }));
        game.ask(&batch(feeds), "answers")?;
        game.socket.get_ref().set_nonblocking(true)?;
        Ok(game)
    }

    fn ask(&mut self, message: &Value, reply: &str) -> Result<Value> {
        self.socket.send(Message::text(message.to_string()))?;
        loop {
            let message: Value = serde_json::from_slice(&self.socket.read()?.into_data())?;
            if message["type"] == reply {
                return Ok(message);
            }
        }
    }

    fn play(&mut self, ticks: std::ops::Range<u32>) -> Result<()> {
        paced(ticks, |tick| {
            let step =
                |(player, id)| json!({ "call": "move_actor", "id": id, "to": feet(player, tick), "yaw": 0 });
            self.socket.send(Message::text(batch(self.players.iter().enumerate().map(step)).to_string()))?;
            while let Ok(message) = self.socket.read() {
                if message.to_text()?.contains("\"error\"") {
                    return Err(format!("the server refused a call: {message}").into());
                }
            }
            Ok(())
        })
    }
}

fn batch(calls: impl Iterator<Item = Value>) -> Value {
    json!({ "type": "batch", "calls": calls.collect::<Vec<_>>() })
}

fn start(project: &Project, backing: Backing, speed: f64) -> Result<Server> {
    let serving = Serving { territories: Territories::Grid([2, 2]), ..Serving::default() };
    let atlas = Atlas::new(project.clone(), &serving, BTreeMap::new());
    Ok(Server::start(atlas, Settings { speed, seed: 1, ..Settings::new(backing) })?)
}

struct Reading {
    seconds: f64,
    /// Of the workers, in seconds.
    cpu: f64,
    /// What the counts grew by, and the rest as they ended.
    counters: Counters,
}

fn sum(servers: &[Server]) -> Counters {
    servers.iter().map(Server::counters).fold(Counters::default(), |sum, own| Counters {
        zones: sum.zones + own.zones,
        ticks: sum.ticks + own.ticks,
        awake: sum.awake + own.awake,
        proxies: sum.proxies + own.proxies,
        records: sum.records + own.records,
        log_bytes: sum.log_bytes + own.log_bytes,
        broker_bytes: [0, 1].map(|way| sum.broker_bytes[way] + own.broker_bytes[way]),
    })
}

fn serve(servers: Vec<Server>, has_feeds: bool) -> Result<Reading> {
    let began = Instant::now();
    while servers.iter().any(|server| server.counters().zones != 4 / servers.len()) {
        if began.elapsed() > Duration::from_secs(60) {
            return Err("the workers did not share the zones".into());
        }
        std::thread::sleep(TICK);
    }
    let mut game = Game::join(&servers[0], has_feeds)?;
    game.play(0..WARM_UP)?;
    let (before, began, cpu) = (sum(&servers), Instant::now(), process_time() - thread_time());
    game.play(WARM_UP..WARM_UP + TIMED)?;
    let (after, seconds, cpu) =
        (sum(&servers), began.elapsed().as_secs_f64(), (process_time() - thread_time()).saturating_sub(cpu));
    let counters = Counters {
        ticks: after.ticks.checked_sub(before.ticks).ok_or("a zone moved while it was timed")?,
        records: after.records - before.records,
        log_bytes: after.log_bytes - before.log_bytes,
        broker_bytes: [0, 1].map(|way| after.broker_bytes[way] - before.broker_bytes[way]),
        ..after
    };
    servers.into_iter().try_for_each(Server::stop)?;
    Ok(Reading { seconds, cpu: cpu.as_secs_f64(), counters })
}

impl Reading {
    /// CPU milliseconds for a tick of all four zones.
    fn millis(&self) -> f64 {
        self.cpu * 1e3 / (self.counters.ticks as f64 / 4.0)
    }
}

pub fn cost(targets: &mut Targets) -> Result<()> {
    let project = project()?;
    let alone = |has_feeds| -> Result<Reading> {
        let folder = tempfile::tempdir()?;
        serve(vec![start(&project, Backing::Folder(folder.path().into()), 1.0)?], has_feeds)
    };
    say!("\nServing four zones of {SPAWNS} spawns in all, for {PLAYERS} players");
    let (mut ratios, mut is_like) = (Vec::new(), true);
    for round in 0..ROUNDS {
        let ((millis, awake), served) = (bare(&project)?, alone(false)?);
        let Counters { awake: also, proxies, .. } = served.counters;
        say!(
            "bare: {millis:.2} ms with {awake} awake; served: {:.2} ms with {also} awake and {proxies} proxies",
            served.millis()
        );
        is_like &= awake.abs_diff(also) * 20 < awake;
        ratios.push(served.millis() / millis);
        if round == 0 {
            let fed = alone(true)?.millis();
            say!(
                "with a feed of {VIEW} m for each player: {fed:.2} ms, which is {:.2} times bare",
                fed / millis
            );
        }
    }
    targets.add(
        "Serving: CPU / bare World::step",
        median(ratios),
        AtMost(1.3),
        &[(is_like, "other numbers are awake")],
    );
    match std::env::var_os("NATS_SERVER") {
        Some(program) => with_a_broker(&project, &program),
        None => {
            say!("workers on NATS were skipped: NATS_SERVER names no nats-server");
            Ok(())
        }
    }
}

struct Broker(Child);

impl Drop for Broker {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn with_a_broker(project: &Project, program: &std::ffi::OsStr) -> Result<()> {
    let (folder, port) =
        (tempfile::tempdir()?, std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port());
    std::fs::write(folder.path().join("nats.conf"), include_str!("../../docs/nats.conf"))?;
    let mut command = Command::new(program);
    command.current_dir(&folder).args(["-c", "nats.conf", "-p", &port.to_string()]).stderr(Stdio::null());
    let _broker = Broker(command.spawn()?);
    std::thread::sleep(Duration::from_secs(1));
    let all = sched_getaffinity(None)?;
    // A worker's threads keep to the core that it was started on, as if that were its machine.
    let workers = |name: &str, count: usize, speed: f64| -> Result<Vec<Server>> {
        let nats = NatsSettings {
            urls: format!("nats://127.0.0.1:{port}"),
            name: name.to_owned(),
            ..NatsSettings::default()
        };
        let on_core = |core: usize| -> Result<Server> {
            let mut own = CpuSet::new();
            own.set(core);
            sched_setaffinity(None, &own)?;
            start(project, Backing::Nats(nats.clone()), speed)
        };
        let cores = (0..CpuSet::MAX_CPU).filter(|&core| all.is_set(core)).cycle();
        let servers = cores.take(count).map(on_core).collect();
        sched_setaffinity(None, &all)?;
        servers
    };
    let Reading { seconds, counters, .. } = serve(workers("paced", 2, 1.0)?, true)?;
    let each = |bytes: u64| bytes as f64 / seconds / counters.awake as f64;
    say!(
        "two workers on NATS, with feeds, for each awake NPC: {:.1} B/s to the broker, {:.1} from it, {:.1} into logs; {:.0} appends a second for each zone",
        each(counters.broker_bytes[0]),
        each(counters.broker_bytes[1]),
        each(counters.log_bytes),
        counters.records as f64 / seconds / 4.0
    );
    let rate = |name, count| -> Result<f64> {
        let Reading { seconds, counters, .. } = serve(workers(name, count, 1000.0)?, false)?;
        Ok(counters.ticks as f64 / 4.0 / seconds)
    };
    let (one, two) = (rate("one", 1)?, rate("two", 2)?);
    say!(
        "flat out, each on a core that the broker and the client share: one worker {one:.0} ticks a second, two {two:.0}, which is {:.2} times",
        two / one
    );
    Ok(())
}
