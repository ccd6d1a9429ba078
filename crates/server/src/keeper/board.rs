//! What a running zone shows the rest of its process: all that is in its log, and a way to ask for more.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use denizen::Frame;
use tokio::sync::{mpsc, oneshot, watch};

use crate::ids::ZoneId;
use crate::locked;
use crate::network::{Ask, News, Poll, Reply};
use crate::protocol::write_events;
use crate::zone::{Chronicle, Sights, Zone};

const LONGEST_POLL: Duration = Duration::from_secs(1);
/// Looked through for one reply.
const MOST_CHAPTERS: usize = 256;

pub enum Incoming {
    Ask(Ask, oneshot::Sender<Reply>),
    Delivered { to: ZoneId, count: u64 },
}

/// Counts are since this process took the zone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gauges {
    pub tick: u64,
    pub logged_tick: u64,
    pub ticks: u64,
    pub residents: usize,
    pub proxies: usize,
    pub awake: usize,
    pub busy: Duration,
    pub seconds_skipped: f64,
    pub calls: u64,
    pub refused_as_busy: u64,
    pub faults: u64,
    pub records: u64,
    pub log_bytes: u64,
    pub checkpoints: u64,
    /// What the last one took to make.
    pub checkpoint_time: Duration,
}

#[derive(Default)]
pub struct Logged {
    pub chronicle: Chronicle,
    pub sights: Sights,
    /// How many letters from each zone.
    pub received: BTreeMap<ZoneId, u64>,
}

pub struct Board {
    pub zone: ZoneId,
    pub frame: Frame,
    pub tick_rate: u32,
    pub logged: watch::Sender<Logged>,
    pub gauges: Mutex<Gauges>,
    /// Batches that the log writer has yet to write.
    pub backlog: AtomicUsize,
    pub is_checkpointing: AtomicBool,
    pub is_stopping: AtomicBool,
}

#[derive(Clone)]
pub struct Handle {
    pub(super) to_runner: mpsc::Sender<Incoming>,
    pub(super) board: Arc<Board>,
}

impl Handle {
    pub(super) fn new(zone: &Zone, chronicle: Chronicle, to_runner: mpsc::Sender<Incoming>) -> Self {
        let (world, received) = (&zone.world, zone.received().collect());
        let board = Board {
            zone: zone.number,
            frame: world.level().frame(),
            tick_rate: world.tick_rate(),
            logged: watch::Sender::new(Logged { chronicle, sights: Sights::new(), received }),
            gauges: Gauges { tick: world.tick(), logged_tick: world.tick(), ..Gauges::default() }.into(),
            backlog: 0.into(),
            is_checkpointing: false.into(),
            is_stopping: false.into(),
        };
        Self { to_runner, board: board.into() }
    }

    pub fn gauges(&self) -> Gauges {
        *locked(&self.board.gauges)
    }

    /// It ticks once more, and writes a checkpoint.
    pub fn stop(&self) {
        self.board.is_stopping.store(true, std::sync::atomic::Ordering::Relaxed);
    }

    pub fn has_ended(&self) -> bool {
        self.to_runner.is_closed()
    }

    pub async fn ask(&self, ask: Ask) -> Reply {
        if let Ask::Poll(poll) = ask {
            return if self.has_ended() { Reply::NotTaken } else { Reply::News(self.poll(poll).await) };
        }
        let (reply, replied) = oneshot::channel();
        if self.to_runner.try_send(Incoming::Ask(ask, reply)).is_err() {
            if !self.has_ended() {
                locked(&self.board.gauges).refused_as_busy += 1;
            }
            return Reply::NotTaken;
        }
        replied.await.unwrap_or(Reply::Unsure)
    }

    async fn poll(&self, Poll { client, sorts, position, seen }: Poll) -> News {
        let (board, mut logged) = (&self.board, self.board.logged.subscribe());
        let end = logged.borrow().chronicle.end;
        let mut news = News { position: position.unwrap_or(end).min(end), ..News::default() };
        let mut deadline = std::pin::pin!(tokio::time::sleep(LONGEST_POLL));
        while position.is_some() {
            let chapters: Vec<_> = {
                let logged = logged.borrow_and_update();
                news.sight = logged.sights.get(&client).filter(|sight| sight.tick > seen).cloned();
                logged.chronicle.since(news.position).take(MOST_CHAPTERS).cloned().collect()
            };
            news.missed += chapters.first().map_or(0, |first| first.first.saturating_sub(news.position));
            let place = (board.zone, board.frame, board.tick_rate);
            news.position = write_events(&chapters, news.position, sorts.as_deref(), place, &mut news.events);
            if !news.events.is_empty()
                || news.sight.is_some()
                || news.missed > 0
                || chapters.len() == MOST_CHAPTERS
            {
                break;
            }
            tokio::select! {
                _ = logged.changed() => {}
                () = &mut deadline => break,
                () = self.to_runner.closed() => break,
            }
        }
        news
    }
}
