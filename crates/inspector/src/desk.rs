//! What a live world and a recording have in common: the browsers, the timeline and the breakpoints.

use denizen_core::{Error, Event, EventKind, Problem, Result};
use serde_json::{Value, json};

use crate::journal::{Decision, Journal};
use crate::protocol::Request;
use crate::server::{Address, Server};
use crate::transport::Transport;
use crate::viewer::Viewer;

/// From one browser in a frame, so that none can hold the world up by talking.
const MOST_REQUESTS: usize = 32;
const MOST_FAULTS: usize = 8;
const MOST_TROUBLES: usize = 50;
const MOST_BREAKPOINTS: usize = 64;
const SPEEDS: [f32; 2] = [0.05, 16.0];

pub struct Desk {
    pub server: Server,
    pub viewers: Vec<Viewer>,
    pub transport: Transport,
    pub journal: Journal,
    /// Why the project's files did not load.
    pub error: Option<Error>,
    pub problems: Vec<Problem>,
    /// Of scripts, since the last reload.
    pub faults: Vec<Error>,
    /// The event at which a breakpoint paused it.
    pub stop: Option<Value>,
}

impl Desk {
    pub fn open(address: &Address) -> Result<Self> {
        let (viewers, transport, journal, error, problems, faults, stop) = Default::default();
        Ok(Self {
            server: Server::start(address)?,
            viewers,
            transport,
            journal,
            error,
            problems,
            faults,
            stop,
        })
    }

    /// Greets new browsers and drops lost ones. Says whether one was lost.
    pub fn mind_the_door(&mut self) -> bool {
        let before = self.viewers.len();
        self.viewers.retain(|viewer| !viewer.link.is_lost());
        let has_lost = self.viewers.len() < before;
        self.viewers.extend(self.server.arrivals().map(Viewer::new));
        has_lost
    }

    /// Carries out the requests that need no world, and returns the others, each with its viewer.
    pub fn take_requests(&mut self) -> Vec<(usize, Request)> {
        let mut others = Vec::new();
        for (index, viewer) in self.viewers.iter_mut().enumerate() {
            for _ in 0..MOST_REQUESTS {
                let Some(request) = viewer.link.receive() else { break };
                if !matches!(request, Request::Ready { .. } | Request::Player { .. }) {
                    viewer.refresh();
                }
                match request {
                    Request::Ready { view } => {
                        viewer.is_waiting |= std::mem::replace(&mut viewer.view, view) != view;
                        viewer.is_ready = true;
                    }
                    Request::Select { id } => {
                        (viewer.selected, viewer.sent.recollections) = (id, Default::default())
                    }
                    Request::Overlays { shown } => viewer.overlays = shown,
                    Request::Find { text } => viewer.sought = text.to_lowercase(),
                    Request::Breakpoints { list } => {
                        viewer.breakpoints = list.into_iter().take(MOST_BREAKPOINTS).collect()
                    }
                    Request::Speed { speed } => self.transport.speed = speed.clamp(SPEEDS[0], SPEEDS[1]),
                    Request::Garbled(cause) => viewer.say(&[format!("not a request: {cause}")], true),
                    other => others.push((index, other)),
                }
            }
        }
        others
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.transport.set_paused(is_paused);
        self.stop = None;
    }

    /// Shows events to the browsers. If one meets a breakpoint it pauses, and returns the ticks that had then run.
    pub fn witness<'a>(&mut self, events: impl IntoIterator<Item = &'a Event>) -> Option<u64> {
        let mut stop = None;
        for event in events {
            self.viewers.iter_mut().for_each(|viewer| viewer.witness(event));
            if let EventKind::Fault { error, .. } = &event.kind
                && self.faults.len() < MOST_FAULTS
                && !self.faults.contains(error)
            {
                self.faults.push(error.clone());
            }
            let mut breakpoints = self.viewers.iter().flat_map(|viewer| &viewer.breakpoints);
            stop = stop.or_else(|| breakpoints.any(|breakpoint| breakpoint.matches(event)).then_some(event));
        }
        let event = stop?;
        self.set_paused(true);
        let decision = Decision::of(event, &|id| format!("#{id}"));
        self.stop = Some(json!({ "id": event.id, "name": event.name, "decision": decision }));
        self.refresh();
        Some(event.tick + 1)
    }

    pub fn refresh(&mut self) {
        self.viewers.iter_mut().for_each(Viewer::refresh);
    }

    /// The most pressing first.
    pub fn troubles(&self) -> Vec<Value> {
        let trouble = |sort: &str, message: &str, file: Option<&str>, line: Option<u32>| json!({ "sort": sort, "message": message, "file": file, "line": line });
        let errors = self
            .error
            .iter()
            .map(|error| ("load", error))
            .chain(self.faults.iter().map(|fault| ("fault", fault)));
        let errors = errors.map(|(sort, error)| trouble(sort, error.message(), error.file(), error.line()));
        let problems = self
            .problems
            .iter()
            .map(|problem| trouble("note", &problem.message, problem.file.as_deref(), problem.line));
        errors.chain(problems).take(MOST_TROUBLES).collect()
    }
}
