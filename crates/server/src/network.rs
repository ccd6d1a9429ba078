//! What zones are asked, and how that travels between workers. None of it is stored.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};

use async_nats::{Client, RequestErrorKind};
use denizen::Result;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::ids::{Gid, ZoneId};
use crate::keeper::Handle;
use crate::server::Settings;
use crate::zone::{Calls, Card, Letters, Outcome, Refusal, Sight};
use crate::{io_error, locked, random_number};

/// Workers of two releases work together only if this is the same in both.
const VERSION: u8 = 1;
/// A worker that has not been heard from for this long is taken for dead.
const SILENCE: Duration = Duration::from_millis(1200);
/// In bytes, once it is unpacked.
const LARGEST: usize = 64 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Ask {
    Calls(Calls),
    Letters(Letters),
    Introduce(Gid),
    Poll(Poll),
    Inspect,
}

/// It is answered as soon as there is news, or after a second.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Poll {
    pub client: Arc<str>,
    pub sorts: Option<Arc<BTreeSet<String>>>,
    /// The number of the next event. `None` asks only what that is now.
    pub position: Option<u64>,
    /// The tick of the last sight that it has had.
    pub seen: u64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct News {
    /// JSON, with commas between.
    pub events: String,
    pub position: u64,
    pub missed: u64,
    pub sight: Option<Arc<Sight>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Outcomes(Vec<Outcome>),
    /// How many of the asker's letters it has read, and how many of those are in its log.
    Received {
        read: u64,
        logged: u64,
    },
    Card(Box<Card>),
    Moved(ZoneId),
    News(News),
    Inspector(String),
    Refused(Refusal),
    /// Nothing was done, so it can be asked again or given up.
    NotTaken,
    /// It may have been done.
    Unsure,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Presence {
    pub worker: u64,
    /// When it started, in milliseconds of Unix time.
    pub since: u64,
    /// Of its project.
    pub fingerprint: u64,
    pub zones: Vec<ZoneId>,
    pub is_leaving: bool,
}

fn pack(message: &impl Serialize) -> Vec<u8> {
    // Neither the writer nor any of our types can fail.
    [&[VERSION], &lz4_flex::compress_prepend_size(&postcard::to_stdvec(message).unwrap_or_default())[..]]
        .concat()
}

fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let packed = bytes.strip_prefix(&[VERSION])?;
    if u32::from_le_bytes(*packed.first_chunk()?) as usize > LARGEST {
        return None;
    }
    postcard::from_bytes(&lz4_flex::decompress_size_prepended(packed).ok()?).ok()
}

pub struct Network {
    client: Client,
    name: String,
    worker: u64,
    since: u64,
    peers: Mutex<BTreeMap<u64, (Instant, Presence)>>,
}

impl Network {
    pub fn new(client: Client, name: &str) -> Result<Self> {
        Ok(Self {
            client,
            name: name.to_owned(),
            worker: random_number()?,
            since: (crate::realm::unix_time() * 1e3) as u64,
            peers: Mutex::default(),
        })
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == async_nats::connection::State::Connected
    }

    /// Sent to the broker, and received from it.
    pub fn bytes(&self) -> [u64; 2] {
        let statistics = self.client.statistics();
        [&statistics.out_bytes, &statistics.in_bytes]
            .map(|count| count.load(std::sync::atomic::Ordering::Relaxed))
    }

    pub async fn ask(&self, zone: ZoneId, ask: &Ask) -> Reply {
        if !self.is_connected() {
            return Reply::NotTaken;
        }
        let request = self.client.request(format!("{}.ask.{zone}", self.name), pack(ask).into());
        match tokio::time::timeout(Duration::from_secs(3), request).await {
            Ok(Ok(message)) => unpack(&message.payload).unwrap_or(Reply::Unsure),
            Ok(Err(cause)) if cause.kind() == RequestErrorKind::NoResponders => Reply::NotTaken,
            _ => Reply::Unsure,
        }
    }

    /// Answers for a zone until it is dropped.
    pub async fn attend(&self, zone: ZoneId, handle: Handle, settings: &Settings) -> Result<()> {
        let complaint = Arc::new(Once::new());
        let subscribed = self.client.subscribe(format!("{}.ask.{zone}", self.name)).await;
        let mut asks = subscribed.map_err(|cause| io_error("NATS refused a subscription", cause))?;
        while let Some(message) = asks.next().await {
            let (client, handle) = (self.client.clone(), handle.clone());
            let (complaint, report) = (complaint.clone(), settings.report.clone());
            tokio::spawn(async move {
                let Some((ask, reply_to)) = unpack(&message.payload).zip(message.reply) else {
                    // Its sender keeps it and tries again, so once is enough to say so.
                    return complaint.call_once(|| {
                        report(&format!(
                            "zone {zone}: a message cannot be read; is a worker of another release?"
                        ));
                    });
                };
                let mut reply = match handle.ask(ask).await {
                    // The zone's next keeper may have had the same message, so only silence is true.
                    Reply::NotTaken | Reply::Unsure if handle.has_ended() => return,
                    reply => pack(&reply),
                };
                if reply.len() > client.max_payload() {
                    reply = pack(&Reply::Refused(Refusal::new(
                        "limit",
                        "the answer is larger than NATS's max_payload",
                    )));
                }
                _ = client.publish(reply_to, reply.into()).await;
            });
        }
        Err(io_error("NATS ended a subscription", "the connection is closed"))
    }

    pub async fn announce(&self, fingerprint: u64, zones: Vec<ZoneId>, is_leaving: bool) {
        if self.is_connected() {
            let presence =
                pack(&Presence { worker: self.worker, since: self.since, fingerprint, zones, is_leaving });
            let sent = self.client.publish(format!("{}.workers", self.name), presence.into());
            _ = tokio::time::timeout(Duration::from_millis(100), sent).await;
        }
    }

    pub async fn listen_to_peers(&self) {
        let Ok(mut announcements) = self.client.subscribe(format!("{}.workers", self.name)).await else {
            return;
        };
        while let Some(message) = announcements.next().await {
            if let Some(peer) = unpack::<Presence>(&message.payload).filter(|peer| peer.worker != self.worker)
            {
                locked(&self.peers).insert(peer.worker, (Instant::now(), peer));
            }
        }
    }

    /// The project of the worker that has run longest, if that is another. One that is leaving counts while it has zones.
    pub fn ruling_fingerprint(&self) -> Option<u64> {
        let peers = self.peers().into_iter().filter(|peer| !peer.is_leaving || !peer.zones.is_empty());
        let eldest = peers.map(|peer| ((peer.since, peer.worker), peer.fingerprint)).min()?;
        (eldest.0 < (self.since, self.worker)).then_some(eldest.1)
    }

    pub fn peers(&self) -> Vec<Presence> {
        let mut peers = locked(&self.peers);
        peers.retain(|_, (heard, _)| heard.elapsed() < SILENCE);
        peers.values().map(|(_, peer)| peer.clone()).collect()
    }
}
