//! Gets each of one connection's calls to its zone, once and in order, wherever its subject goes meanwhile.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::ids::{Gid, ZoneId, share_a_world};
use crate::network::{Ask, Reply};
use crate::worker::Worker;
use crate::zone::{Calls, Card, Outcome, Refusal, ZoneCall};
use crate::{locked, random_number};

/// A call that no zone has taken by then is refused. It is longer than a failover.
const PATIENCE: Duration = Duration::from_secs(15);
/// For one that a zone may have taken.
const LONG_PATIENCE: Duration = Duration::from_secs(60);
const RETRY: Duration = Duration::from_millis(50);
/// About how many bytes of calls go at once.
const LOAD: usize = 256 << 10;
const MOST_REMEMBERED: usize = 200_000;

/// JSON, or why not.
pub type Answer = Result<String, Refusal>;

pub struct Awaited(oneshot::Receiver<Answer>);

impl Awaited {
    pub async fn answer(self) -> Answer {
        self.0.await.unwrap_or_else(|_| Err(Refusal::new("unknown", "the worker is stopping")))
    }
}

struct Job {
    call: ZoneCall,
    size: usize,
    queued: Instant,
    bounces: u32,
    done: oneshot::Sender<Answer>,
}

#[derive(Default)]
struct Queues {
    waiting: BTreeMap<ZoneId, VecDeque<Job>>,
    /// The zones that a request is on its way to. Each has one at a time.
    busy: BTreeSet<ZoneId>,
    /// Of those who are not where they were born.
    whereabouts: BTreeMap<Gid, ZoneId>,
    requests: u64,
}

pub struct Router {
    pub worker: Arc<Worker>,
    client: Arc<str>,
    session: u64,
    queues: Mutex<Queues>,
}

fn unavailable(zone: ZoneId) -> Refusal {
    Refusal::new("unavailable", format!("zone {zone} is not running, or is too busy; nothing was done"))
}

impl Queues {
    fn add(&mut self, usual: ZoneId, job: Job) {
        let zone = job
            .call
            .subject
            .map_or(usual, |id| self.whereabouts.get(&id).copied().unwrap_or(id.birthplace()));
        self.waiting.entry(zone).or_default().push_back(job);
    }
}

impl Router {
    pub fn new(worker: Arc<Worker>, client: &str) -> denizen::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            worker,
            client: client.into(),
            session: random_number()?,
            queues: Mutex::default(),
        }))
    }

    /// It is sent by the next `dispatch`.
    pub fn queue(&self, zone: ZoneId, call: ZoneCall, size: usize) -> Awaited {
        let (done, awaited) = oneshot::channel();
        locked(&self.queues).add(zone, Job { call, size, queued: Instant::now(), bounces: 0, done });
        Awaited(awaited)
    }

    pub fn dispatch(self: &Arc<Self>) {
        let queues = &mut *locked(&self.queues);
        for &zone in queues.waiting.keys() {
            if queues.busy.insert(zone) {
                tokio::spawn(self.clone().drain(zone));
            }
        }
    }

    async fn drain(self: Arc<Self>, zone: ZoneId) {
        let mut cards = Vec::new();
        while let Some((number, jobs)) = self.take(zone) {
            let calls = jobs.iter().map(|job| job.call.clone()).collect();
            let calls = Calls { session: self.session, number, client: self.client.clone(), calls, cards };
            cards = match self.deliver(zone, calls, jobs[0].queued).await {
                Ok(outcomes) => self.settle(zone, jobs, outcomes).await,
                Err(refusal) => {
                    for job in jobs {
                        let stale =
                            job.call.subject.filter(|_| &*refusal.code == "stale_id").map(Refusal::stale);
                        _ = job.done.send(Err(stale.unwrap_or_else(|| refusal.clone())));
                    }
                    Vec::new()
                }
            };
        }
    }

    fn take(&self, zone: ZoneId) -> Option<(u64, Vec<Job>)> {
        let mut queues = locked(&self.queues);
        let (mut waiting, mut jobs, mut size) =
            (queues.waiting.remove(&zone).unwrap_or_default(), Vec::new(), 0);
        while let Some(job) = waiting.pop_front_if(|job| size == 0 || size + job.size <= LOAD) {
            if job.queued.elapsed() > PATIENCE {
                _ = job.done.send(Err(unavailable(zone)));
            } else {
                size += job.size;
                jobs.push(job);
            }
        }
        if !waiting.is_empty() {
            queues.waiting.insert(zone, waiting);
        }
        if jobs.is_empty() {
            queues.busy.remove(&zone);
            if queues.busy.is_empty() && queues.whereabouts.len() > MOST_REMEMBERED {
                queues.whereabouts.clear();
            }
            return None;
        }
        queues.requests += 1;
        Some((queues.requests, jobs))
    }

    async fn deliver(&self, zone: ZoneId, calls: Calls, queued: Instant) -> Result<Vec<Outcome>, Refusal> {
        let mut is_unsure = false;
        loop {
            if !self.worker.register.now().has(zone) {
                return Err(Refusal::new("stale_id", "its instance is closed, or never was"));
            }
            match self.worker.ask(zone, Ask::Calls(calls.clone())).await {
                Reply::Outcomes(outcomes) => return Ok(outcomes),
                Reply::Refused(refusal) => return Err(refusal),
                Reply::NotTaken => {}
                _ => is_unsure |= calls.is_input(),
            }
            match queued.elapsed() {
                waited if waited > LONG_PATIENCE => {
                    return Err(Refusal::new(
                        "unknown",
                        format!("zone {zone} did not answer; it may have been done"),
                    ));
                }
                waited if waited > PATIENCE && !is_unsure => return Err(unavailable(zone)),
                _ => tokio::time::sleep(RETRY).await,
            }
        }
    }

    /// Answers what is done, and queues the rest again. Returns the cards that those need.
    async fn settle(self: &Arc<Self>, zone: ZoneId, jobs: Vec<Job>, outcomes: Vec<Outcome>) -> Vec<Card> {
        let (mut again, mut moved, mut needed) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for (mut job, outcome) in jobs.into_iter().zip(outcomes) {
            match outcome {
                Outcome::Answer(json) => _ = job.done.send(Ok(json)),
                Outcome::Refused(refusal) => _ = job.done.send(Err(refusal)),
                Outcome::Moved(to) => {
                    job.bounces += 1;
                    if let Some(id) = job.call.subject {
                        // A trail may be a ring, and the birthplace always knows better.
                        let asks_birthplace = job.bounces % 3 == 0 && zone != id.birthplace();
                        moved.entry(id).or_insert(if asks_birthplace { id.birthplace() } else { to });
                    }
                    again.push((job, None));
                }
                Outcome::Needs(id) => {
                    needed.insert(id, Err(Refusal::stale(id)));
                    again.push((job, Some(id)));
                }
                Outcome::Later => again.push((job, None)),
            }
        }
        let introduce =
            async |(&id, card): (&Gid, &mut Result<Card, Refusal>)| *card = self.introduce(id, zone).await;
        futures_util::future::join_all(needed.iter_mut().map(introduce)).await;
        if !again.is_empty() {
            let mut queues = locked(&self.queues);
            queues.whereabouts.extend(moved);
            // Those that were waiting behind them follow them, so that all keep their order.
            let behind = queues.waiting.remove(&zone).unwrap_or_default();
            for (job, needs) in again.into_iter().chain(behind.into_iter().map(|job| (job, None))) {
                match needs.and_then(|id| needed.get(&id)?.as_ref().err()) {
                    Some(refusal) => _ = job.done.send(Err(refusal.clone())),
                    None => queues.add(zone, job),
                }
            }
            drop(queues);
            self.dispatch();
        }
        needed.into_values().flatten().collect()
    }

    async fn introduce(&self, id: Gid, to: ZoneId) -> Result<Card, Refusal> {
        let (began, mut zone) = (Instant::now(), id.birthplace());
        for tries in 1_u32.. {
            if !share_a_world(zone, to) || !self.worker.register.now().has(zone) {
                return Err(Refusal::stale(id));
            }
            match self.worker.ask(zone, Ask::Introduce(id)).await {
                Reply::Card(card) => return Ok(*card),
                Reply::Refused(refusal) => return Err(refusal),
                _ if began.elapsed() > PATIENCE => break,
                Reply::Moved(next) => zone = if tries % 4 == 0 { id.birthplace() } else { next },
                _ => tokio::time::sleep(RETRY).await,
            }
        }
        Err(unavailable(zone))
    }
}
