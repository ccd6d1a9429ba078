//! Shows a recording without its project, on a thread of its own.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use denizen_core::{Error, ErrorKind, Event, Frame, Mirror, Result};
use serde_json::json;

use crate::desk::Desk;
use crate::protocol::Request;
use crate::server::Address;
use crate::show;

const NEEDS_PROJECT: &str = "that needs the recording's project";

const FRAME: Duration = Duration::from_millis(15);
/// Events are read this many seconds at a time, so that a long recording is never all unpacked.
const SECONDS_AT_ONCE: u64 = 10;

/// A recording, which lives in the crate above.
pub trait Film: Send + 'static {
    fn title(&self) -> &str;
    fn frame(&self) -> Frame;
    fn triangles(&self) -> Vec<[[f32; 3]; 3]>;
    fn tick_rate(&self) -> u32;
    fn ticks(&self) -> [u64; 2];
    fn events(&self, ticks: Range<u64>) -> Result<Vec<Event>>;
    fn show(&self, tick: u64) -> Result<Mirror>;
}

pub struct Screening {
    url: String,
    is_over: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Screening {
    pub fn open(address: &Address, film: impl Film) -> Result<Self> {
        let mut projector =
            Projector { desk: Desk::open(address)?, tick: film.ticks()[0], shown: None, film };
        projector.read_journal()?;
        projector.desk.set_paused(true);
        let (url, is_over) = (projector.desk.server.url().to_owned(), Arc::<AtomicBool>::default());
        let watched = Arc::clone(&is_over);
        let thread = std::thread::Builder::new().spawn(move || projector.run(&watched));
        let thread = thread
            .map_err(|error| Error::new(ErrorKind::Io, format!("the inspector has no thread: {error}")))?;
        Ok(Self { url, is_over, thread: Some(thread) })
    }

    pub fn url(&self) -> &str {
        &self.url
    }
}

impl Drop for Screening {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

struct Projector<F> {
    desk: Desk,
    film: F,
    tick: u64,
    shown: Option<(u64, Mirror)>,
}

impl<F: Film> Projector<F> {
    fn read_journal(&mut self) -> Result<()> {
        let ([mut tick, last], stride) =
            (self.film.ticks(), u64::from(self.film.tick_rate().max(1)) * SECONDS_AT_ONCE);
        // A recording may leap ahead, as after a load, so a long one is read in no more pieces than this.
        let stride = stride.max(last.saturating_sub(tick) / 10_000);
        while tick < last {
            let end = tick.saturating_add(stride);
            for event in &self.film.events(tick..end)? {
                self.desk.journal.add(event);
            }
            tick = end;
        }
        Ok(())
    }

    fn run(&mut self, is_over: &AtomicBool) {
        let mut last = Instant::now();
        while !is_over.load(Ordering::Relaxed) {
            std::thread::sleep(FRAME);
            let seconds = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32();
            if let Err(error) = self.frame(seconds) {
                self.desk.error = Some(error);
                self.desk.set_paused(true);
            }
        }
    }

    fn frame(&mut self, seconds: f32) -> Result<()> {
        let [first, last] = self.film.ticks();
        self.desk.mind_the_door();
        for (viewer, request) in self.desk.take_requests() {
            let (tick, is_paused) = match request {
                Request::Pause { paused } => {
                    (if self.tick == last && !paused { first } else { self.tick }, paused)
                }
                Request::Step { ticks } => (self.tick.saturating_add_signed(ticks.into()), true),
                Request::Seek { tick } => (tick, true),
                Request::Breakpoints { list } => {
                    self.desk.set_breakpoints(viewer, list, |desk, breakpoint| {
                        let never = format!("`{}` never happens in this recording", breakpoint.name);
                        let happens = desk.journal.iter().any(|event| breakpoint.matches(event));
                        if happens { Ok(()) } else { Err(Error::new(ErrorKind::UnknownName, never)) }
                    });
                    continue;
                }
                Request::Command { .. } => {
                    self.desk.viewers[viewer].say(&[NEEDS_PROJECT.to_owned()], true);
                    continue;
                }
                Request::Complete { .. } => continue,
                _ => {
                    self.desk.viewers[viewer].refuse(&NEEDS_PROJECT);
                    continue;
                }
            };
            self.tick = tick.min(last).max(first);
            self.desk.set_paused(is_paused);
        }
        self.desk.transport.play(seconds, self.film.tick_rate());
        let end = self.tick.saturating_add(self.desk.transport.take_due()).min(last);
        if end > self.tick {
            self.tick = self.desk.witness(&self.film.events(self.tick..end)?).unwrap_or(end);
        }
        self.desk.transport.is_paused |= self.tick == last;
        let is_wanted = self.desk.viewers.iter().any(|viewer| viewer.wants_frame(self.tick));
        let mut outcome = Ok(());
        if is_wanted && self.shown.as_ref().is_none_or(|shown| shown.0 != self.tick) {
            let mirror = self.film.show(self.tick).inspect_err(|error| outcome = Err(error.clone()));
            self.shown = Some((self.tick, mirror.unwrap_or_default()));
        }
        if let Some((_, mirror)) = self.shown.as_ref().filter(|_| is_wanted) {
            let status = json!({ "recording": { "ends": last } });
            let scene = show::Recorded {
                film: &self.film,
                mirror,
                tick: self.tick,
                span: [first, last],
                stage: None,
            };
            show::film(&mut self.desk, &scene, &status);
        }
        outcome
    }
}
