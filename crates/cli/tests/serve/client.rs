use std::collections::BTreeMap;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::processes::Worker;

pub struct Client {
    socket: WebSocket<TcpStream>,
    pub positions: BTreeMap<String, u64>,
    /// Each with its `stream`.
    pub events: Vec<Value>,
    pub feeds: Vec<Value>,
    batches: u64,
}

pub fn open(worker: &Worker) -> WebSocket<TcpStream> {
    let socket = TcpStream::connect(&worker.address).unwrap();
    socket.set_nodelay(true).and(socket.set_read_timeout(Some(Duration::from_secs(40)))).unwrap();
    tungstenite::client(format!("ws://{}", worker.address), socket).unwrap().0
}

impl Client {
    /// It has every event since the world began.
    pub fn new(worker: &Worker) -> Self {
        let (positions, events, feeds, batches) = Default::default();
        let mut client = Self { socket: open(worker), positions, events, feeds, batches };
        client.greet();
        client
    }

    pub fn reconnect(&mut self, worker: &Worker) {
        self.socket = open(worker);
        self.greet();
    }

    fn greet(&mut self) {
        self.send(&json!({ "type": "hello", "version": 1, "resume": self.positions }).to_string());
        assert_eq!(self.reply()["type"], "welcome");
    }

    pub fn send(&mut self, text: &str) {
        self.socket.send(Message::text(text)).unwrap();
    }

    /// `None` for events and feeds, which it keeps.
    fn read(&mut self) -> Option<Value> {
        let message: Value = serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
        match message["type"].as_str().unwrap() {
            "events" => {
                assert!(message["missed"].is_null());
                self.positions.insert(
                    message["stream"].as_str().unwrap().into(),
                    message["position"].as_u64().unwrap(),
                );
                for mut event in message["events"].as_array().unwrap().iter().cloned() {
                    assert_ne!(event["type"], "fault", "{event}");
                    event["stream"] = message["stream"].clone();
                    self.events.push(event);
                }
            }
            "feeds" => self.feeds.extend(message["feeds"].as_array().unwrap().iter().cloned()),
            _ => return Some(message),
        }
        None
    }

    pub fn reply(&mut self) -> Value {
        std::iter::repeat_with(|| self.read()).flatten().next().unwrap()
    }

    pub fn begin(&mut self, instance: Option<&str>, calls: Value) {
        self.batches += 1;
        self.send(
            &json!({ "type": "batch", "id": self.batches, "instance": instance, "calls": calls }).to_string(),
        );
    }

    pub fn batch(&mut self, instance: Option<&str>, calls: Value) -> Value {
        self.begin(instance, calls);
        let reply = self.reply();
        assert_eq!(reply["id"], self.batches, "{reply}");
        reply["answers"].clone()
    }

    #[track_caller]
    pub fn call(&mut self, call: Value) -> Value {
        let answers = self.batch(None, json!([call]));
        answers[0].get("ok").unwrap_or_else(|| panic!("{call}: {answers}")).clone()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !holds(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "it never came about that {what}");
            self.call(json!({ "call": "hour" }));
        }
    }

    pub fn told<'a>(&'a self, sort: &'a str) -> impl Iterator<Item = &'a Value> {
        self.events.iter().filter(move |event| event["type"] == sort)
    }

    pub fn spawned(&self, name: &str) -> Vec<Value> {
        self.told("spawned").filter(|event| event["name"] == name).map(|event| event["id"].clone()).collect()
    }

    #[track_caller]
    pub fn nth_spawned(&mut self, name: &str, index: usize) -> Value {
        self.until(name, |client| client.spawned(name).len() > index);
        self.spawned(name)[index].clone()
    }

    pub fn player(&mut self, x: f32, health: f32) -> Value {
        self.call(json!({ "call": "add_actor", "actor": { "at": [x, 0, 0], "health": health } }))
    }
}
