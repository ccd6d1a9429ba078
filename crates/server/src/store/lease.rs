//! A zone's lease: a key in a bucket that forgets whatever is not renewed.
//!
//! It only keeps workers from fighting over a zone. What keeps a stale one from committing is the log's fence.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use async_nats::jetstream::kv;
use denizen::Result;
use tokio::task::JoinSet;

use crate::{io_error, locked};

pub const LEASE: Duration = Duration::from_secs(2);
const RENEWAL: Duration = Duration::from_millis(400);

pub struct Lease {
    bucket: kv::Store,
    key: String,
    /// Its revision, and when that was asked for.
    latest: Arc<Mutex<(u64, Instant)>>,
    renewing: JoinSet<()>,
}

impl Lease {
    pub async fn take(bucket: &kv::Store, key: String, holder: String) -> Result<Option<Self>> {
        let asked = Instant::now();
        let revision = match bucket.create(&key, holder.clone().into()).await {
            Ok(revision) => revision,
            Err(refusal) if refusal.kind() == kv::CreateErrorKind::AlreadyExists => return Ok(None),
            Err(cause) => return Err(io_error("NATS gave no lease", cause)),
        };
        let (latest, mut renewing) = (Arc::new(Mutex::new((revision, asked))), JoinSet::new());
        renewing.spawn(renew(bucket.clone(), key.clone(), holder, latest.clone()));
        Ok(Some(Self { bucket: bucket.clone(), key, latest, renewing }))
    }

    pub fn is_held(&self) -> bool {
        locked(&self.latest).1.elapsed() < LEASE
    }

    pub async fn release(mut self) {
        self.renewing.shutdown().await;
        let revision = locked(&self.latest).0;
        // If this fails, it runs out by itself.
        _ = self.bucket.delete_expect_revision(&self.key, Some(revision)).await;
    }
}

async fn renew(bucket: kv::Store, key: String, holder: String, latest: Arc<Mutex<(u64, Instant)>>) {
    loop {
        tokio::time::sleep(RENEWAL).await;
        let ((revision, renewed), asked) = (*locked(&latest), Instant::now());
        if renewed.elapsed() >= LEASE {
            return;
        }
        if let Ok(revision) = bucket.update(&key, holder.clone().into(), revision).await {
            *locked(&latest) = (revision, asked);
        } else if let Ok(Some(entry)) = bucket.entry(&key).await
            && entry.value == holder.as_bytes()
        {
            // An update whose answer was lost has gone through.
            locked(&latest).0 = entry.revision;
        }
    }
}
