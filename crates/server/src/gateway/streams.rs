//! Follows every zone's events and sights for one connection. It asks for each from where it has got to, so none is
//! lost or repeated when a zone moves.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::json;
use tokio::task::JoinSet;

use super::connection::Outbox;
use super::feeds::Feeds;
use crate::ids::ZoneId;
use crate::locked;
use crate::network::{Ask, News, Poll, Reply};
use crate::protocol::Hello;
use crate::worker::Worker;
use crate::zone::Refusal;

const RETRY: Duration = Duration::from_millis(50);
/// For every zone to say where its stream has got to.
const PATIENCE: Duration = Duration::from_secs(15);
/// Between messages that only move a position on.
const QUIET: Duration = Duration::from_secs(1);

pub struct Streams {
    listener: Arc<Listener>,
    first: BTreeMap<ZoneId, u64>,
}

struct Listener {
    worker: Arc<Worker>,
    poll: Poll,
    outbox: Outbox,
    feeds: Mutex<Feeds>,
}

impl Streams {
    /// A client that resumes has every stream that it does not name from its start. Any other starts at the present.
    pub async fn open(worker: Arc<Worker>, hello: Hello, outbox: Outbox) -> Result<Self, Refusal> {
        let poll =
            Poll { client: hello.client.into(), sorts: hello.events.map(Arc::new), position: None, seen: 0 };
        let listener = Arc::new(Listener { worker, poll, outbox, feeds: Mutex::default() });
        let start = async |zone: ZoneId| match &hello.resume {
            Some(resume) => Ok((zone, resume.get(&zone.to_string()).copied().unwrap_or(0))),
            None => listener.present(zone).await.map(|position| (zone, position)),
        };
        let zones: Vec<ZoneId> = listener.worker.register.now().open_zones().collect();
        let first = futures_util::future::try_join_all(zones.into_iter().map(start)).await?;
        Ok(Self { listener, first: first.into_iter().collect() })
    }

    pub fn positions(&self) -> &BTreeMap<ZoneId, u64> {
        &self.first
    }

    pub async fn follow(self) {
        let (mut realms, mut followed, mut tasks) =
            (self.listener.worker.register.watch(), BTreeSet::new(), JoinSet::new());
        loop {
            let realm = realms.borrow_and_update().1.clone();
            followed.retain(|&zone| realm.has(zone));
            for zone in realm.open_zones().filter(|&zone| followed.insert(zone)) {
                let instance = realm.instances.get(&zone).map(|instance| instance.name.clone());
                tasks.spawn(self.listener.clone().follow(
                    zone,
                    instance,
                    self.first.get(&zone).copied().unwrap_or(0),
                ));
            }
            while tasks.try_join_next().is_some() {}
            if realms.changed().await.is_err() {
                return;
            }
        }
    }
}

impl Listener {
    async fn present(&self, zone: ZoneId) -> Result<u64, Refusal> {
        let (began, can_run) =
            (Instant::now(), self.worker.register.now().check_project(&self.worker.atlas, zone).is_ok());
        while can_run && began.elapsed() < PATIENCE && self.worker.register.now().has(zone) {
            if let Reply::News(news) = self.worker.ask(zone, Ask::Poll(self.poll.clone())).await {
                return Ok(news.position);
            }
            tokio::time::sleep(RETRY).await;
        }
        // An instance that cannot be run must not keep everyone out, or nobody could close it.
        if zone < self.worker.atlas.zones() {
            Err(Refusal::new("unavailable", format!("zone {zone} is not running")))
        } else {
            Ok(0)
        }
    }

    async fn follow(self: Arc<Self>, zone: ZoneId, instance: Option<String>, first: u64) -> Option<()> {
        let (mut poll, frame) =
            (Poll { position: Some(first), ..self.poll.clone() }, self.worker.frame_of(zone));
        let instance = instance.map(|name| format!(r#""instance":{},"#, json!(name))).unwrap_or_default();
        let mut told = (first, Instant::now());
        while self.worker.register.now().has(zone) {
            let Reply::News(News { events, position, missed, sight }) =
                self.worker.ask(zone, Ask::Poll(poll.clone())).await
            else {
                tokio::time::sleep(RETRY).await;
                continue;
            };
            poll.position = Some(position);
            if !events.is_empty() || missed > 0 || (position != told.0 && told.1.elapsed() >= QUIET) {
                let missed = if missed > 0 { format!(r#""missed":{missed},"#) } else { String::new() };
                let message = format!(
                    r#"{{"type":"events","stream":"{zone}",{instance}"position":{position},{missed}"events":[{events}]}}"#
                );
                self.outbox.send(message).await.ok()?;
                told = (position, Instant::now());
            }
            if let Some(sight) = sight {
                // Room comes first, so that changes go out in the order in which they were worked out.
                let room = self.outbox.reserve().await.ok()?;
                let mut feeds = locked(&self.feeds);
                if let Some(message) = feeds.update(&sight, frame) {
                    room.send(message);
                }
                poll.seen = sight.tick;
            }
        }
        None
    }
}
