//! One browser: what it has asked for, and what it has been sent.

use std::sync::Arc;
use std::time::{Duration, Instant};

use denizen_core::internal::{Blueprint, Bounds};
use denizen_core::{Event, EventKind, Id, Mirror, Observer};
use denizen_nav::mesh::Edition;
use serde_json::{Value, json};

use crate::protocol::{Overlay, View, packet};
use crate::server::Link;
use crate::show::mind::Recollections;

/// In a frame. A battle has more than anyone can watch.
const MOST_EFFECTS: usize = 300;
const QUICKEST: Duration = Duration::from_millis(25);
/// While nothing changes.
const SLOWEST: Duration = Duration::from_millis(300);
/// A frame is followed by a rest of this many times what it took to make, which bounds its share of the world's thread.
const REST: u32 = 4;

/// Something that is sent again once it is old enough.
#[derive(Default)]
pub struct Cadence(Option<Instant>);

impl Cadence {
    pub fn is_due(&mut self, period: Duration) -> bool {
        let is_due = self.0.is_none_or(|last| last.elapsed() >= period);
        if is_due {
            self.0 = Some(Instant::now());
        }
        is_due
    }
}

/// What a browser holds already. Forgetting it has everything sent again.
#[derive(Default)]
pub struct Sent {
    /// It holds a recording's own level.
    pub has_backdrop: bool,
    pub findings: Option<Arc<Value>>,
    pub blueprint: Option<Arc<Blueprint>>,
    pub fixtures: Vec<u64>,
    pub mesh: Option<Edition>,
    /// The part of a terrain that it was sent.
    pub window: Option<Bounds>,
    pub graph: Option<String>,
    pub recollections: Recollections,
    pub observer: Option<Observer>,
}

pub struct Viewer {
    pub link: Link,
    pub view: View,
    pub selected: Option<Id>,
    pub overlays: Vec<Overlay>,
    pub sought: String,
    pub is_ready: bool,
    /// It has asked for something, so it gets the answer without delay.
    pub is_waiting: bool,
    pub sent: Sent,
    pub mirror: Mirror,
    pub effects: Vec<Value>,
    pub mind: Cadence,
    pub ledger: Cadence,
    /// The last frame's tick, when it was finished, and how long it took.
    pub last_frame: (u64, Instant, Duration),
}

impl Viewer {
    pub fn new(link: Link) -> Self {
        Self {
            link,
            view: View::default(),
            selected: None,
            overlays: Vec::new(),
            sought: String::new(),
            is_ready: false,
            is_waiting: true,
            sent: Sent::default(),
            mirror: Mirror::default(),
            effects: Vec::new(),
            mind: Cadence::default(),
            ledger: Cadence::default(),
            last_frame: (0, Instant::now(), Duration::ZERO),
        }
    }

    pub fn send(&mut self, head: &Value) {
        self.link.send(packet(head, &[]));
    }

    pub fn say(&mut self, lines: &[String], is_error: bool) {
        if !lines.is_empty() {
            self.send(&json!({ "type": "console", "lines": lines, "isError": is_error }));
        }
    }

    /// For what was asked by a click or a form, and not at the console.
    pub fn refuse(&mut self, error: &impl ToString) {
        self.send(&json!({ "type": "refusal", "words": error.to_string() }));
    }

    pub fn select(&mut self, id: Option<Id>) {
        (self.selected, self.sent.recollections) = (id, Default::default());
    }

    /// As `select`, for a choice that the page did not make itself.
    pub fn make_select(&mut self, id: Option<Id>, follows: bool) {
        self.select(id);
        self.send(&json!({ "type": "selection", "id": id, "follows": follows }));
        self.refresh();
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    /// Has the slower parts of the page sent with the next frame.
    pub fn refresh(&mut self) {
        (self.is_waiting, self.mind, self.ledger) = (true, Cadence::default(), Cadence::default());
    }

    pub fn wants_frame(&self, tick: u64) -> bool {
        let (shown, finished, took) = self.last_frame;
        let period = if self.is_waiting || tick != shown { QUICKEST } else { SLOWEST };
        self.is_ready && finished.elapsed() >= period.max((took * REST).min(SLOWEST * 3))
    }

    /// Keeps an event for the next frame, if it can be seen or heard.
    pub fn note_event(&mut self, event: &Event) {
        use EventKind::*;
        let is_shown = matches!(
            event.kind,
            Damaged { .. }
                | Healed { .. }
                | Sound { .. }
                | Speech { .. }
                | Effect { .. }
                | Shot { .. }
                | Blast { .. }
                | CastLanded { .. }
        );
        let is_in_view =
            |id: Id| self.mirror.figure(id).is_some_and(|figure| self.view.holds(figure.position, 10.0));
        if is_shown && event.id.is_none_or(is_in_view) {
            self.add_effect(|| json!(event));
        }
    }

    pub fn add_effect(&mut self, effect: impl FnOnce() -> Value) {
        if self.effects.len() < MOST_EFFECTS {
            self.effects.push(effect());
        }
    }
}
