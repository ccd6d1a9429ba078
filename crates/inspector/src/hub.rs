//! What a live world and a recording have in common: the browsers, the timeline and the breakpoints.

use std::sync::Arc;

use denizen_core::{Error, Event, EventKind, Problem, Result};
use serde_json::{Value, json};

use crate::breakpoints::Breakpoint;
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
const MOST_STOPS: usize = 8;
const SPEEDS: [f32; 2] = [0.05, 16.0];

pub struct Hub {
    pub server: Server,
    pub viewers: Vec<Viewer>,
    pub transport: Transport,
    pub journal: Journal,
    /// Why the project's files did not load.
    pub error: Option<Error>,
    pub problems: Vec<Problem>,
    /// Of scripts, since the last reload.
    pub faults: Vec<Error>,
    /// They are the world's, and every page shows the same.
    pub breakpoints: Vec<Breakpoint>,
    /// The events of one tick at which breakpoints paused it.
    pub stops: Vec<Value>,
    pub findings: Arc<Value>,
}

impl Hub {
    pub fn open(address: &Address) -> Result<Self> {
        Ok(Self {
            server: Server::start(address)?,
            viewers: Vec::new(),
            transport: Transport::default(),
            journal: Journal::default(),
            error: None,
            problems: Vec::new(),
            faults: Vec::new(),
            breakpoints: Vec::new(),
            stops: Vec::new(),
            findings: Arc::default(),
        })
    }

    /// Greets new browsers and drops lost ones. Says whether one was lost.
    pub fn update_viewers(&mut self) -> bool {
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
                    Request::Select { id } => viewer.select(id),
                    Request::Overlays { shown } => viewer.overlays = shown,
                    Request::Find { text } => viewer.sought = text.trim().to_lowercase(),
                    Request::Speed { speed } => self.transport.speed = speed.clamp(SPEEDS[0], SPEEDS[1]),
                    Request::Garbled(cause) => viewer.refuse(&format!("not a request: {cause}")),
                    other => others.push((index, other)),
                }
            }
        }
        others
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.transport.set_paused(is_paused);
        self.stops.clear();
    }

    /// Of those that are new, it keeps the ones that pass a check, and tells the viewer why the others did not.
    pub fn set_breakpoints(
        &mut self,
        viewer: usize,
        list: Vec<Breakpoint>,
        check: impl Fn(&Self, &Breakpoint) -> Result<()>,
    ) {
        let mut kept = Vec::new();
        for breakpoint in list.into_iter().take(MOST_BREAKPOINTS) {
            match if self.breakpoints.contains(&breakpoint) { Ok(()) } else { check(self, &breakpoint) } {
                Ok(()) if kept.contains(&breakpoint) => {}
                Ok(()) => kept.push(breakpoint),
                Err(error) => self.viewers[viewer].refuse(&error),
            }
        }
        self.breakpoints = kept;
        self.refresh();
    }

    /// Shows events to the browsers. If one meets a breakpoint it pauses, and returns the ticks that had then run.
    pub fn note_events<'a>(&mut self, events: impl IntoIterator<Item = &'a Event>) -> Option<u64> {
        let mut stops: Vec<&Event> = Vec::new();
        for event in events {
            for viewer in &mut self.viewers {
                viewer.note_event(event);
            }
            if let EventKind::Fault { error, .. } = &event.kind
                && self.faults.len() < MOST_FAULTS
                && !self.faults.contains(error)
            {
                self.faults.push(error.clone());
            }
            let is_first_tick = stops.first().is_none_or(|first| first.tick == event.tick);
            if is_first_tick && self.breakpoints.iter().any(|breakpoint| breakpoint.matches(event)) {
                stops.push(event);
            }
        }
        let event = *stops.first().filter(|_| !self.viewers.is_empty())?;
        self.set_paused(true);
        let in_words = |event: &&Event| {
            let decision = Decision::of(event, &|id| format!("#{id}"));
            json!({ "id": event.id, "name": event.name, "decision": decision })
        };
        self.stops = stops.iter().take(MOST_STOPS).map(in_words).collect();
        self.refresh();
        Some(event.tick + 1)
    }

    pub fn refresh(&mut self) {
        for viewer in &mut self.viewers {
            viewer.refresh();
        }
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
