//! The inspector of a live world.

mod requests;

use std::path::PathBuf;

use denizen_core::internal::TapeEntry;
use denizen_core::{Error, Event, Problem, Result, World};

use crate::desk::Desk;
use crate::history::{History, Past};
use crate::player::Player;
use crate::server::Address;
use crate::show::{self, Moment};

/// The console, which lives in the crate above.
pub trait Terminal: Send {
    /// Returns the ticks that it asks for.
    fn command(&mut self, world: &mut World, line: &str) -> Result<u64>;
    fn complete(&self, world: &World, line: &str) -> (usize, Vec<String>);
    /// Before a tick.
    fn update(&mut self, world: &mut World) -> Result<()>;
    fn replies(&mut self) -> Vec<String>;
    fn copy(&self) -> Box<dyn Terminal>;
    fn select(&mut self, id: denizen_core::Id);
    /// The page and the console move a player by the same body, which `update` moves on.
    fn body(&mut self, player: denizen_core::Id) -> &mut denizen_core::internal::PlayerBody;
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub address: Address,
    /// The page walks the player, and the world waits for the first page.
    pub is_playable: bool,
    /// Seconds that can be rewound.
    pub history: f32,
}

pub struct Session<T> {
    desk: Desk,
    history: History,
    past: Option<Past>,
    player: Option<Player>,
    pub terminal: T,
    /// Of the world, when it was last followed.
    tick: Option<u64>,
    tick_rate: u32,
    awaits_page: bool,
}

impl<T: Terminal> Session<T> {
    pub fn open(settings: &Settings, terminal: T, tick_rate: u32) -> Result<Self> {
        Ok(Self {
            desk: Desk::open(&settings.address)?,
            history: History::new(settings.history),
            past: None,
            player: settings.is_playable.then(Player::default),
            terminal,
            tick: None,
            tick_rate,
            awaits_page: settings.is_playable,
        })
    }

    pub fn url(&self) -> &str {
        self.desk.server.url()
    }

    /// After a load or a reload that went well.
    pub fn set_project(&mut self, folder: Option<PathBuf>, problems: &[Problem]) {
        self.desk.server.serve_from(folder);
        (self.desk.error, self.desk.problems, self.desk.faults) = (None, problems.to_vec(), Vec::new());
        self.desk.refresh();
    }

    pub fn show_problems(&mut self, problems: &[Problem]) {
        self.desk.problems.splice(..0, problems.iter().cloned());
    }

    pub fn show_error(&mut self, error: &Error) {
        self.desk.error = Some(error.clone());
        self.desk.refresh();
    }

    /// Takes a stretch of a recording for its own past, which it then shows from the start.
    pub fn remember(&mut self, start: Option<World>, entries: Vec<TapeEntry>, events: &[Event]) {
        match start {
            Some(start) => self.history.add(start, entries),
            None => self.history.extend(entries),
        }
        events.iter().for_each(|event| self.desk.journal.add(event));
    }

    pub fn rewind(&mut self, world: &mut World) {
        self.history.follow(world);
        self.tick = Some(world.tick());
        self.seek(world, 0);
    }

    pub fn pace(&mut self, frame_time: f32) -> f32 {
        match self.past {
            _ if self.awaits_page => 0.0,
            Some(_) => {
                self.desk.transport.play(frame_time, self.tick_rate);
                0.0
            }
            None => self.desk.transport.pace(frame_time, self.tick_rate),
        }
    }

    pub fn follow(&mut self, world: &mut World) {
        let ticks = self.take_down(world);
        if self.desk.mind_the_door() {
            self.let_go();
        }
        for (viewer, request) in self.desk.take_requests() {
            if let Err(error) = self.obey(world, viewer, request) {
                self.desk.viewers[viewer].say(&[error.to_string()], true);
            }
        }
        self.awaits_page &= !self.desk.viewers.iter().any(|viewer| viewer.is_ready);
        self.play_the_past(world);
        for _ in 0..ticks {
            let walked =
                self.player.iter_mut().try_for_each(|player| player.advance(world, &mut self.terminal));
            let failure = self.terminal.update(world).and(walked).err().map(|error| error.to_string());
            self.desk.viewers.iter_mut().for_each(|viewer| viewer.say(failure.as_slice(), true));
        }
        let replies = self.terminal.replies();
        self.desk.viewers.iter_mut().for_each(|viewer| viewer.say(&replies, false));
        let moment = Moment {
            world: self.past.as_ref().map_or(world, |past| &past.world),
            span: [self.history.begins().unwrap_or(world.tick()), world.tick()],
            is_past: self.past.is_some(),
            is_playable: self.player.is_some(),
            history: &self.history,
        };
        show::world(&mut self.desk, &moment);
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
            self.desk.journal.forget_from(events().next().map_or(world.tick(), |event| event.tick));
        }
        events().for_each(|event| self.desk.journal.add(event));
        if self.past.is_none()
            && let Some(tick) = self.desk.witness(events())
        {
            self.seek(world, tick);
        }
        world.tick().saturating_sub(last).min(self.tick_rate.into())
    }

    /// A browser that has gone holds no key down, and with the last one goes all control of time.
    fn let_go(&mut self) {
        self.player.iter_mut().for_each(Player::halt);
        if self.desk.viewers.is_empty() {
            (self.past, self.desk.transport, self.desk.stop) = Default::default();
        }
    }

    fn seek(&mut self, world: &World, tick: u64) {
        self.past = (tick < world.tick()).then(|| self.history.recall(tick)).flatten();
        self.desk.transport.set_paused(true);
        self.desk.refresh();
    }

    fn play_the_past(&mut self, world: &World) {
        for _ in 0..self.desk.transport.take_due() {
            let Some(past) = &mut self.past else { return };
            let has_played = self.history.step(past);
            let has_stopped = has_played && self.desk.witness(past.world.events()).is_some();
            if !has_played || past.world.tick() >= world.tick() {
                self.past = None;
            }
            if has_stopped {
                return;
            }
        }
    }
}
