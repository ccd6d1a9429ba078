//! A host with an inspector, and something that talks as its page does.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use denizen::{Actor, Inspector, InspectorBuilder, Kind, Level, Project, Seed, Spawn, World};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

pub fn arena(speed: f32) -> Project {
    let level = Level::builder().block([-200.0, -1.0, -20.0], [200.0, 0.0, 20.0]).build().unwrap();
    Project::builder(level).kind(Kind::new("ghoul").extends("monster").speed(speed)).build().unwrap()
}

/// `None` in a build that has no page.
pub fn attach(builder: InspectorBuilder, project: &Project) -> Option<Inspector> {
    match builder.attach(project) {
        Err(error) if error.message().contains("has no inspector") => {
            eprintln!("skipped: {error}");
            None
        }
        other => Some(other.unwrap()),
    }
}

pub fn address(inspector: &Inspector) -> &str {
    inspector.url().split('/').nth(2).unwrap()
}

pub struct Game {
    pub world: World,
    pub inspector: Inspector,
}

pub struct Page {
    socket: WebSocket<TcpStream>,
    pub view: Value,
}

impl Game {
    /// A ghoul, whose id is 1, runs at a player.
    pub fn new() -> Option<Self> {
        let project = arena(4.0);
        let mut world = project.world(Seed(1)).unwrap();
        world.spawn(Spawn::of("ghoul").at([-10.0, 0.0, 0.0])).unwrap();
        let player = world.add_actor(Actor::player().named("player").at([10.0, 0.0, 0.0])).unwrap();
        world.set_full_health(player, 1e6).unwrap();
        let mut inspector = attach(Inspector::builder(), &project)?;
        inspector.follow(&mut world);
        Some(Self { world, inspector })
    }

    pub fn frame(&mut self, seconds: f32) {
        self.world.advance(self.inspector.pace(seconds)).unwrap();
        self.inspector.follow(&mut self.world);
    }

    pub fn open(&self) -> Page {
        let stream = TcpStream::connect(address(&self.inspector)).unwrap();
        let (socket, _) =
            tungstenite::client(format!("ws://{}/socket", address(&self.inspector)), stream).unwrap();
        socket.get_ref().set_read_timeout(Some(Duration::from_millis(2))).unwrap();
        socket.get_ref().set_nodelay(true).unwrap();
        let view = json!({ "centre": [0, 0, 0], "radius": 50, "planes": vec![[0; 4]; 4] });
        let mut page = Page { socket, view };
        page.ready();
        page
    }

    /// Runs frames of this length until the page gets a message that passes.
    pub fn until(&mut self, page: &mut Page, seconds: f32, passes: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < Duration::from_secs(30), "no such message came");
            self.frame(seconds);
            while let Some(message) = page.read() {
                if passes(&message) {
                    return message;
                }
            }
        }
    }
}

impl Page {
    pub fn send(&mut self, request: Value) {
        assert!(self.offer(request));
    }

    /// Says whether the server is still there to take it.
    pub fn offer(&mut self, request: Value) -> bool {
        self.socket.send(Message::text(request.to_string())).is_ok()
    }

    fn ready(&mut self) {
        self.send(json!({ "do": "ready", "view": self.view }));
    }

    /// A frame is given the number of its figures.
    fn read(&mut self) -> Option<Value> {
        let Message::Binary(bytes) = self.socket.read().ok()? else { return None };
        let end = 4 + u32::from_le_bytes(bytes[..4].try_into().unwrap()) as usize;
        let mut message: Value = serde_json::from_slice(&bytes[4..end]).unwrap();
        if message["type"] == "frame" {
            message["figures"] = json!((bytes.len() - end) / 72);
            self.ready();
        }
        Some(message)
    }
}
