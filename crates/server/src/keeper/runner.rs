//! A zone's thread. It ticks by the clock, and hands all that it did to the log writer.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use denizen::{EventKind, Inspector, Project, Snapshot};
use tokio::sync::{mpsc, oneshot};

use super::board::{Board, Incoming};
use super::records::Stretch;
use crate::ids::ZoneId;
use crate::locked;
use crate::network::{Ask, Reply};
use crate::realm::unix_time;
use crate::server::Settings;
use crate::worker::Worker;
use crate::zone::{Book, Chapter, Entry, Posted, Refusal, Sights, Whereabouts, Zone};

/// With this many batches unwritten the log is too slow, and inputs are refused.
const MOST_BACKLOG: usize = 300;
/// A zone that is further behind than this does not hurry to catch up, and skips the time.
const LONGEST_LAG: Duration = Duration::from_secs(1);
/// An idle zone appends this often, and so learns if it has been fenced.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// A checkpoint is due when a replay would take this long, unless checkpoints would then be a tenth of the work.
const LONGEST_REPLAY: Duration = Duration::from_secs(1);
const INSPECTOR_WAITS: Duration = Duration::from_secs(60);
/// Seconds that an inspector can look back.
const HISTORY: f32 = 60.0;

/// Ticks that are to be logged, with all that may be told once they are.
#[derive(Default)]
pub struct Batch {
    pub stretch: Stretch,
    pub replies: Vec<(oneshot::Sender<Reply>, Reply)>,
    pub chapters: Vec<Chapter>,
    pub letters: Vec<Posted>,
    pub sights: Option<Sights>,
    pub received: BTreeMap<ZoneId, u64>,
    /// The zone after them, for a checkpoint.
    pub frozen: Option<(Snapshot, Book)>,
    pub is_last: bool,
}

pub struct Runner {
    zone: Zone,
    project: Project,
    began: f64,
    settings: Arc<Settings>,
    board: Arc<Board>,
    inbox: mpsc::Receiver<Incoming>,
    batches: mpsc::UnboundedSender<Batch>,
    batch: Batch,
    sent: Instant,
    sights: Sights,
    /// When the last checkpoint was taken, and the work done since.
    checkpointed: (Instant, Duration),
    /// With when it was last asked for or watched.
    inspector: Option<(Inspector, Instant)>,
}

impl Runner {
    pub fn new(
        zone: Zone,
        project: Project,
        began: f64,
        worker: &Worker,
        board: Arc<Board>,
        inbox: mpsc::Receiver<Incoming>,
        batches: mpsc::UnboundedSender<Batch>,
    ) -> Self {
        let (settings, now) = (worker.settings.clone(), Instant::now());
        let (batch, sights, inspector) = (Batch::after(&zone), Sights::new(), None);
        // What was replayed would be again, so one is due soon.
        let checkpointed = (now, if zone.world.tick() > 0 { LONGEST_REPLAY } else { Duration::ZERO });
        Self {
            zone,
            project,
            began,
            settings,
            board,
            inbox,
            batches,
            batch,
            sent: now,
            sights,
            checkpointed,
            inspector,
        }
    }

    pub fn run(mut self) {
        let period =
            Duration::from_secs_f64(1.0 / (f64::from(self.zone.world.tick_rate()) * self.settings.speed));
        let mut due = Instant::now();
        while !self.batches.is_closed() {
            let (began, is_last) = (Instant::now(), self.board.is_stopping.load(Relaxed));
            self.tick(is_last);
            self.take_readings(began.elapsed());
            self.send_batch(is_last);
            if is_last {
                return;
            }
            due = if due.elapsed() > LONGEST_LAG { Instant::now() } else { due + period };
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    }

    fn tick(&mut self, is_last: bool) {
        let (mut entries, mut callers, mut writers) = (Vec::new(), Vec::new(), Vec::new());
        let behind = unix_time() - self.began - self.zone.age();
        if self.settings.speed == 1.0 && behind > LONGEST_LAG.as_secs_f64() * 1.5 {
            entries.push(Entry::Skip(behind));
            locked(&self.board.gauges).seconds_skipped += behind;
        }
        if is_last {
            self.inbox.close();
        }
        let is_busy = self.board.backlog.load(Relaxed) > MOST_BACKLOG;
        for _ in 0..self.inbox.len() {
            match self.inbox.try_recv() {
                Ok(Incoming::Delivered { to, count }) => entries.push(Entry::Delivered { to, count }),
                Ok(Incoming::Ask(_, reply)) if is_busy => {
                    locked(&self.board.gauges).refused_as_busy += 1;
                    _ = reply.send(Reply::NotTaken);
                }
                Ok(Incoming::Ask(Ask::Calls(calls), reply)) if calls.is_input() => {
                    locked(&self.board.gauges).calls += calls.calls.len() as u64;
                    entries.push(Entry::Calls(calls));
                    callers.push(reply);
                }
                Ok(Incoming::Ask(Ask::Letters(letters), reply)) => {
                    writers.push((letters.from, reply));
                    if !letters.letters.is_empty() {
                        entries.push(Entry::Letters(letters));
                    }
                }
                Ok(Incoming::Ask(ask, reply)) => {
                    let answer = self.look_up(ask);
                    self.batch.replies.push((reply, answer));
                }
                Err(_) => break,
            }
        }
        let (tick, output) = (self.zone.world.tick(), self.zone.tick(&entries));
        for (from, reply) in writers {
            let logged = self.board.logged.borrow().received.get(&from).copied().unwrap_or(0);
            let read = self.zone.received_from(from);
            if read > logged {
                self.batch.received.insert(from, read);
            }
            _ = reply.send(Reply::Received { read, logged });
        }
        let outcomes =
            output.outcomes.into_iter().map(|outcomes| outcomes.map_or(Reply::Unsure, Reply::Outcomes));
        self.batch.replies.extend(callers.into_iter().zip(outcomes));
        if !entries.is_empty() {
            self.batch.stretch.entries.push((tick, entries));
        }
        if let Some(chapter) = output.chapter {
            let faults = chapter.events.iter().filter(|event| matches!(event.kind, EventKind::Fault { .. }));
            locked(&self.board.gauges).faults += faults.count() as u64;
            self.batch.chapters.push(chapter);
        }
        self.batch.letters.extend(output.letters);
        if self.zone.is_view_due() && (self.zone.has_viewers() || !self.sights.is_empty()) {
            self.sights = self.zone.sights(&self.sights);
            self.batch.sights = Some(self.sights.clone());
        }
        if let Some((inspector, wanted)) = &mut self.inspector {
            inspector.follow(&mut self.zone.world);
            if inspector.is_watched() {
                *wanted = Instant::now();
            }
        }
        self.inspector.take_if(|(_, wanted)| wanted.elapsed() > INSPECTOR_WAITS);
    }

    /// For what changes nothing.
    fn look_up(&mut self, ask: Ask) -> Reply {
        match ask {
            Ask::Calls(calls) => Reply::Outcomes(self.zone.answer(&calls)),
            Ask::Introduce(id) => match (self.zone.find(id), self.zone.card(id)) {
                (Whereabouts::Zone(zone), _) => Reply::Moved(zone),
                (Whereabouts::Here(_), Some(card)) => Reply::Card(card.into()),
                _ => Reply::Refused(Refusal::stale(id)),
            },
            Ask::Inspect => {
                self.inspect().map_or_else(|error| Reply::Refused(error.into()), Reply::Inspector)
            }
            Ask::Letters(_) | Ask::Poll(_) => Reply::NotTaken,
        }
    }

    fn inspect(&mut self) -> denizen::Result<String> {
        let inspector = match self.inspector.take() {
            Some((inspector, _)) => inspector,
            None => {
                let builder =
                    Inspector::builder().read_only().history(HISTORY).listen_on(self.settings.address.ip());
                builder.attach(&self.project)?
            }
        };
        Ok(self.inspector.insert((inspector, Instant::now())).0.url().to_owned())
    }

    fn take_readings(&mut self, work: Duration) {
        let (world, mut gauges) = (&self.zone.world, locked(&self.board.gauges));
        [gauges.residents, gauges.proxies] = self.zone.census();
        (gauges.tick, gauges.awake) = (world.tick(), world.awake_count().saturating_sub(gauges.proxies));
        gauges.ticks += 1;
        gauges.busy += work;
        self.checkpointed.1 += work;
    }

    fn send_batch(&mut self, is_last: bool) {
        let ((taken, work), cost) = (self.checkpointed, locked(&self.board.gauges).checkpoint_time);
        let is_due =
            work >= LONGEST_REPLAY.max(cost * 10) || taken.elapsed() >= self.settings.checkpoint_period;
        if is_last || (is_due && !self.board.is_checkpointing.swap(true, Relaxed)) {
            self.batch.frozen = Some(self.zone.freeze());
            self.checkpointed = (Instant::now(), Duration::ZERO);
        }
        let Batch { replies, chapters, letters, sights, frozen, .. } = &self.batch;
        let has_news = !(replies.is_empty()
            && chapters.is_empty()
            && letters.is_empty()
            && sights.is_none()
            && frozen.is_none());
        if has_news || self.sent.elapsed() >= HEARTBEAT {
            let mut batch = std::mem::replace(&mut self.batch, Batch::after(&self.zone));
            (batch.stretch.end, batch.stretch.tally, batch.is_last) =
                (self.zone.world.tick(), self.zone.tally(), is_last);
            self.board.backlog.fetch_add(1, Relaxed);
            self.sent = Instant::now();
            _ = self.batches.send(batch);
        }
    }
}

impl Batch {
    fn after(zone: &Zone) -> Self {
        Self { stretch: Stretch { first: zone.world.tick(), ..Stretch::default() }, ..Self::default() }
    }

    pub fn absorb(&mut self, later: Self) {
        (self.stretch.end, self.stretch.tally) = (later.stretch.end, later.stretch.tally);
        self.stretch.entries.extend(later.stretch.entries);
        self.replies.extend(later.replies);
        self.chapters.extend(later.chapters);
        self.letters.extend(later.letters);
        self.received.extend(later.received);
        self.sights = later.sights.or(self.sights.take());
        (self.frozen, self.is_last) = (later.frozen, later.is_last);
    }
}
