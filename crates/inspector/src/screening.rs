//! Shows a recording without its project, on a thread of its own.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use denizen_core::{Error, ErrorKind, Event, Frame, Mirror, Result};
use serde_json::json;

use crate::hub::Hub;
use crate::protocol::Request;
use crate::server::Address;
use crate::show;

const NEEDS_PROJECT: &str = "that needs the recording's project";

const FRAME: Duration = Duration::from_millis(15);
/// Events are read this many seconds at a time, so that a long recording is never all unpacked.
const SECONDS_AT_ONCE: u64 = 10;

/// A recording, which lives in the crate above.
pub trait RecordingSource: Send + 'static {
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
    pub fn open(address: &Address, source: impl RecordingSource) -> Result<Self> {
        let mut playback =
            Playback { hub: Hub::open(address)?, tick: source.ticks()[0], shown: None, source };
        playback.read_journal()?;
        playback.hub.set_paused(true);
        let (url, is_over) = (playback.hub.server.url().to_owned(), Arc::<AtomicBool>::default());
        let watched = Arc::clone(&is_over);
        let thread = std::thread::Builder::new().spawn(move || playback.run(&watched));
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

struct Playback<F> {
    hub: Hub,
    source: F,
    tick: u64,
    shown: Option<(u64, Mirror)>,
}

impl<F: RecordingSource> Playback<F> {
    fn read_journal(&mut self) -> Result<()> {
        let ([mut tick, last], stride) =
            (self.source.ticks(), u64::from(self.source.tick_rate().max(1)) * SECONDS_AT_ONCE);
        // A recording may leap ahead, as after a load, so a long one is read in no more pieces than this.
        let stride = stride.max(last.saturating_sub(tick) / 10_000);
        while tick < last {
            let end = tick.saturating_add(stride);
            for event in &self.source.events(tick..end)? {
                self.hub.journal.add(event);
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
                self.hub.error = Some(error);
                self.hub.set_paused(true);
            }
        }
    }

    fn frame(&mut self, seconds: f32) -> Result<()> {
        let [first, last] = self.source.ticks();
        self.hub.update_viewers();
        for (viewer, request) in self.hub.take_requests() {
            let (tick, is_paused) = match request {
                Request::Pause { paused } => {
                    (if self.tick == last && !paused { first } else { self.tick }, paused)
                }
                Request::Step { ticks } => (self.tick.saturating_add_signed(ticks.into()), true),
                Request::Seek { tick } => (tick, true),
                Request::Breakpoints { list } => {
                    self.hub.set_breakpoints(viewer, list, |hub, breakpoint| {
                        let never = format!("`{}` never happens in this recording", breakpoint.name);
                        let happens = hub.journal.iter().any(|event| breakpoint.matches(event));
                        if happens { Ok(()) } else { Err(Error::new(ErrorKind::UnknownName, never)) }
                    });
                    continue;
                }
                Request::Command { .. } => {
                    self.hub.viewers[viewer].say(&[NEEDS_PROJECT.to_owned()], true);
                    continue;
                }
                Request::Complete { .. } => continue,
                _ => {
                    self.hub.viewers[viewer].refuse(&NEEDS_PROJECT);
                    continue;
                }
            };
            self.tick = tick.min(last).max(first);
            self.hub.set_paused(is_paused);
        }
        self.hub.transport.play(seconds, self.source.tick_rate());
        let end = self.tick.saturating_add(self.hub.transport.take_due()).min(last);
        if end > self.tick {
            self.tick = self.hub.note_events(&self.source.events(self.tick..end)?).unwrap_or(end);
        }
        self.hub.transport.is_paused |= self.tick == last;
        let is_wanted = self.hub.viewers.iter().any(|viewer| viewer.wants_frame(self.tick));
        let mut outcome = Ok(());
        if is_wanted && self.shown.as_ref().is_none_or(|shown| shown.0 != self.tick) {
            let mirror = self.source.show(self.tick).inspect_err(|error| outcome = Err(error.clone()));
            self.shown = Some((self.tick, mirror.unwrap_or_default()));
        }
        if let Some((_, mirror)) = self.shown.as_ref().filter(|_| is_wanted) {
            let status = json!({ "recording": { "ends": last } });
            let scene = show::Recorded {
                source: &self.source,
                mirror,
                tick: self.tick,
                span: [first, last],
                stage: None,
            };
            show::recorded(&mut self.hub, &scene, &status);
        }
        outcome
    }
}
