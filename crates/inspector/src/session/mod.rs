//! The inspector of a live world.

mod recording;
mod requests;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use denizen_core::{Error, Problem, Result, World};
use serde_json::json;

use crate::history::{History, Past};
use crate::hub::Hub;
use crate::player::Player;
use crate::protocol::Request;
use crate::server::Address;
use crate::show::{self, Moment, Recorded};
pub use recording::Departure;
use recording::Recording;

/// A game whose last page has gone stays paused for this long, in case the page is only being reloaded.
const GRACE: Duration = Duration::from_secs(5);

/// The console, which lives in the crate above.
pub trait Terminal: Send {
    /// Returns the ticks that it asks for.
    fn command(&mut self, world: &mut World, line: &str) -> Result<u64>;
    fn complete(&self, world: &World, line: &str) -> (usize, Vec<String>);
    /// Before a tick.
    fn update(&mut self, world: &mut World) -> Result<()>;
    fn replies(&mut self) -> Vec<String>;
    fn copy(&self) -> Box<dyn Terminal>;
    fn selected(&mut self) -> &mut Option<denizen_core::Id>;
    /// The world has gone back in time.
    fn rewind(&mut self, world: &World);
    /// Begins the level afresh.
    fn restart(&mut self, world: &mut World) -> Result<()>;
    /// The page and the console move a player by the same body, which `update` moves on.
    fn body(&mut self, player: denizen_core::Id) -> &mut denizen_core::internal::PlayerBody;
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub address: Address,
    /// The page walks the player, and the world waits for the first page.
    pub is_playable: bool,
    pub is_read_only: bool,
    /// Seconds that can be rewound.
    pub history: f32,
}

pub struct Session<T> {
    hub: Hub,
    history: History,
    past: Option<Past>,
    player: Option<Player>,
    pub terminal: T,
    /// Of the world, when it was last followed.
    tick: Option<u64>,
    tick_rate: u32,
    awaits_page: bool,
    is_read_only: bool,
    /// When the last page went.
    deserted: Option<Instant>,
    recording: Option<Recording>,
    wanted_finding: Option<(usize, usize)>,
}

impl<T: Terminal> Session<T> {
    pub fn open(settings: &Settings, terminal: T, tick_rate: u32) -> Result<Self> {
        Ok(Self {
            hub: Hub::open(&settings.address)?,
            history: History::new(settings.history),
            past: None,
            player: settings.is_playable.then(Player::default),
            terminal,
            tick: None,
            tick_rate,
            awaits_page: settings.is_playable,
            is_read_only: settings.is_read_only,
            deserted: None,
            recording: None,
            wanted_finding: None,
        })
    }

    pub fn url(&self) -> &str {
        self.hub.server.url()
    }

    /// After a load or a reload that went well.
    pub fn set_project(&mut self, folder: Option<PathBuf>, problems: &[Problem]) {
        self.hub.server.serve_from(folder);
        (self.hub.error, self.hub.problems, self.hub.faults) = (None, problems.to_vec(), Vec::new());
        self.hub.refresh();
    }

    pub fn show_problems(&mut self, problems: &[Problem]) {
        self.hub.problems.splice(..0, problems.iter().cloned());
    }

    pub fn show_error(&mut self, error: &Error) {
        self.hub.error = Some(error.clone());
        self.hub.refresh();
    }

    pub fn is_stopped(&self) -> bool {
        !self.hub.stops.is_empty()
    }

    pub fn is_watched(&self) -> bool {
        !self.hub.viewers.is_empty()
    }

    pub fn is_playable(&self) -> bool {
        self.player.is_some()
    }

    pub fn refuse(&mut self, viewer: usize, error: &Error) {
        self.hub.viewers[viewer].refuse(error);
    }

    pub fn pace(&mut self, frame_time: f32) -> f32 {
        match self.past {
            _ if self.awaits_page => 0.0,
            Some(_) => {
                self.hub.transport.play(frame_time, self.tick_rate);
                0.0
            }
            None => self.hub.transport.pace(frame_time, self.tick_rate),
        }
    }

    pub fn follow(&mut self, world: &mut World) {
        let ticks = self.take_down(world);
        self.update_viewers();
        for (viewer, request) in self.hub.take_requests() {
            let is_typed = matches!(request, Request::Command { .. });
            match self.obey(world, viewer, request) {
                Ok(()) => {}
                Err(error) if is_typed => self.hub.viewers[viewer].say(&[error.to_string()], true),
                Err(error) => self.refuse(viewer, &error),
            }
        }
        self.awaits_page &= !self.hub.viewers.iter().any(|viewer| viewer.is_ready);
        self.play_the_past(world);
        for _ in 0..ticks {
            let walked = match &mut self.player {
                Some(player) => player.advance(world, &mut self.terminal),
                None => Ok(()),
            };
            if let Err(error) = self.terminal.update(world).and(walked) {
                for viewer in &mut self.hub.viewers {
                    viewer.say(&[error.to_string()], true);
                }
            }
        }
        let replies = self.terminal.replies();
        for viewer in &mut self.hub.viewers {
            viewer.say(&replies, false);
        }
        self.show(world);
    }

    fn show(&mut self, world: &World) {
        let moment = Moment {
            world: self.past.as_ref().map_or(world, |past| &past.world),
            span: [self.history.begins().unwrap_or(world.tick()), world.tick()],
            is_past: self.past.is_some(),
            is_playable: self.player.is_some(),
            history: &self.history,
        };
        let tick = moment.world.tick();
        if !self.hub.viewers.iter().any(|viewer| viewer.wants_frame(tick)) {
            return;
        }
        let is_unseen = self.player.as_ref().is_some_and(|player| player.is_unseen);
        let is_playing =
            moment.is_playable && !is_unseen && !self.is_watching() && crate::player::find(world).is_some();
        let recording = self.recording.as_ref().map(|recording| recording.status(tick));
        let status = json!({ "isPlaying": is_playing, "isUnseen": is_unseen, "recording": recording });
        let Some(recording) = self.recording.as_mut().filter(|recording| recording.departs_by(tick)) else {
            return show::world(&mut self.hub, &moment, &status);
        };
        recording.shown.take_if(|shown| shown.0 != tick);
        let source = &*recording.source;
        let (_, mirror) = recording.shown.get_or_insert_with(|| {
            (
                tick,
                source
                    .show(tick)
                    .inspect_err(|error| self.hub.error = Some(error.clone()))
                    .unwrap_or_default(),
            )
        });
        let stage = recording
            .departure
            .as_ref()
            .is_some_and(|departure| !departure.has_other_level)
            .then_some(&moment);
        show::recorded(&mut self.hub, &Recorded { source, mirror, tick, span: moment.span, stage }, &status);
    }

    /// Returns the ticks that have run since the last call, up to a second's worth.
    fn take_down(&mut self, world: &mut World) -> u64 {
        self.history.follow(world);
        let last = self.tick.replace(world.tick()).unwrap_or(0);
        self.tick_rate = world.tick_rate();
        // A host that has not stepped still shows the last step's events, and one that rolled back has new ones.
        let fresh = if world.tick() < last { 0 } else { last };
        let events = || world.events().iter().filter(|event| event.tick >= fresh);
        if world.tick() < last {
            self.hub.journal.forget_from(events().next().map_or(world.tick(), |event| event.tick));
        }
        for event in events() {
            self.hub.journal.add(event);
        }
        if self.past.is_none()
            && let Some(tick) = self.hub.note_events(events())
        {
            self.seek(world, tick);
        }
        world.tick().saturating_sub(last).min(self.tick_rate.into())
    }

    /// A browser that has gone holds no key down. A while after the last, a game gets back its control of time.
    fn update_viewers(&mut self) {
        if self.hub.update_viewers() {
            if let Some(player) = &mut self.player {
                player.halt();
            }
            self.deserted = Some(Instant::now());
        }
        if self.is_watched() || self.is_playable() {
            self.deserted = None;
        }
        if self.deserted.take_if(|since| since.elapsed() >= GRACE).is_some() {
            (self.past, self.hub.transport, self.hub.stops, self.hub.breakpoints) = Default::default();
        }
    }

    /// Whether the present is the end of a recording, which is not to run on unasked.
    fn is_watching(&self) -> bool {
        self.recording.as_ref().is_some_and(|recording| !recording.is_resumed)
    }

    fn seek(&mut self, world: &World, tick: u64) {
        let is_past = tick < world.tick() || self.is_watching();
        self.past = is_past.then(|| self.history.recall(tick.min(world.tick()))).flatten();
        self.hub.transport.set_paused(true);
        self.hub.refresh();
    }

    fn play_the_past(&mut self, world: &World) {
        for _ in 0..self.hub.transport.take_due() {
            let Some(past) = &mut self.past else { return };
            let before = past.world.tick();
            let has_played = self.history.step(past);
            let (now, recording) = (past.world.tick(), self.recording.as_ref());
            let recorded = recording.filter(|recording| recording.departs_by(before));
            let recorded = recorded.map(|recording| recording.source.events(before..now).unwrap_or_default());
            let events = recorded.as_deref().unwrap_or(past.world.events());
            let has_stopped = has_played && self.hub.note_events(events).is_some();
            if !has_played || now >= world.tick() {
                if self.is_watching() {
                    return self.hub.transport.set_paused(true);
                }
                self.past = None;
            }
            if has_stopped {
                return;
            }
        }
    }
}
