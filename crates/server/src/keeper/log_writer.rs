//! Writes a zone's ticks to its log, and only then lets their answers, events and letters out.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use denizen::{Result, Snapshot};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::board::Handle;
use super::courier::carry;
use super::records::{Checkpoint, Record, Stretch};
use super::runner::Batch;
use crate::ids::ZoneId;
use crate::store::Log;
use crate::worker::Worker;
use crate::zone::{Book, Posted};
use crate::{blocking, io_error, locked};

/// A checkpoint that is in the store and not yet in the log.
struct StoredCheckpoint {
    tick: u64,
    state_hash: u64,
    /// The last record that it makes needless.
    through: u64,
}

pub struct LogWriter<'a> {
    worker: Arc<Worker>,
    handle: Handle,
    log: &'a mut dyn Log,
    /// The ticks of those that the log names.
    checkpoints: &'a mut Vec<u64>,
    storing: JoinSet<Result<StoredCheckpoint>>,
    couriers: BTreeMap<ZoneId, mpsc::UnboundedSender<Posted>>,
    carrying: JoinSet<()>,
}

impl<'a> LogWriter<'a> {
    pub fn new(
        worker: Arc<Worker>,
        handle: Handle,
        log: &'a mut dyn Log,
        checkpoints: &'a mut Vec<u64>,
        undelivered: impl Iterator<Item = Posted>,
    ) -> Self {
        let (storing, couriers, carrying) = Default::default();
        let mut writer = Self { worker, handle, log, checkpoints, storing, couriers, carrying };
        for letter in undelivered {
            writer.post(letter);
        }
        writer
    }

    /// One append is under way at a time. Whatever piles up meanwhile goes in the next.
    pub async fn write(&mut self, mut batches: mpsc::UnboundedReceiver<Batch>) -> Result<()> {
        loop {
            let mut batch = tokio::select! {
                batch = batches.recv() => batch.ok_or_else(|| io_error("the zone has stopped", "its thread failed"))?,
                Some(stored) = self.storing.join_next() => {
                    // The log still has all that the checkpoint would have held.
                    match stored.map_err(|cause| io_error("a thread failed", cause))? {
                        Ok(kept) => self.note_checkpoint(kept).await?,
                        Err(error) => self.report(&error),
                    }
                    self.handle.board.is_checkpointing.store(false, Relaxed);
                    continue;
                }
            };
            let mut count = 1;
            while batch.frozen.is_none() {
                let Ok(later) = batches.try_recv() else { break };
                batch.absorb(later);
                count += 1;
            }
            let (is_last, frozen) = (batch.is_last, batch.frozen.take());
            let through = self.commit(batch).await?;
            self.handle.board.backlog.fetch_sub(count, Relaxed);
            if is_last {
                self.finish_storing().await?;
            }
            if let Some(frozen) = frozen {
                self.store(frozen, through);
            }
            if is_last {
                return self.finish_storing().await;
            }
        }
    }

    fn report(&self, error: &denizen::Error) {
        self.worker.report(&format!("zone {}: {error}", self.handle.board.zone));
    }

    async fn append(&mut self, record: &Record) -> Result<u64> {
        let bytes = record.to_bytes();
        let size = bytes.len() as u64;
        let number = self.log.append(bytes).await?;
        let mut gauges = locked(&self.handle.board.gauges);
        gauges.records += 1;
        gauges.log_bytes += size;
        Ok(number)
    }

    async fn commit(
        &mut self,
        Batch { stretch, replies, chapters, letters, sights, received, .. }: Batch,
    ) -> Result<u64> {
        let (end, board) = (stretch.end, self.handle.board.clone());
        let number = self
            .append(&Record::Ticks(Stretch { fingerprint: self.worker.atlas.fingerprint, ..stretch }))
            .await?;
        locked(&board.gauges).logged_tick = end;
        for (asker, reply) in replies {
            _ = asker.send(reply);
        }
        board.logged.send_if_modified(|logged| {
            let is_news = !chapters.is_empty() || sights.is_some();
            for chapter in chapters {
                logged.chronicle.add(chapter, board.tick_rate);
            }
            logged.received.extend(received);
            if let Some(sights) = sights {
                logged.sights = sights;
            }
            is_news
        });
        for letter in letters {
            self.post(letter);
        }
        Ok(number)
    }

    fn post(&mut self, letter: Posted) {
        let courier = self.couriers.entry(letter.to).or_insert_with(|| {
            let (courier, bag) = mpsc::unbounded_channel();
            self.carrying.spawn(carry(self.worker.clone(), self.handle.clone(), letter.to, bag));
            courier
        });
        _ = courier.send(letter);
    }

    fn store(&mut self, (snapshot, book): (Snapshot, Book), through: u64) {
        let (board, store, tick) = (self.handle.board.clone(), self.worker.store.clone(), snapshot.tick());
        let (zone, chronicle) = (board.zone, board.logged.borrow().chronicle.clone());
        let make = move || {
            let (began, state_hash) = (Instant::now(), book.hash_with(snapshot.state_hash()));
            let bytes = Checkpoint { save: snapshot.save(), book, chronicle }.to_bytes();
            locked(&board.gauges).checkpoint_time = began.elapsed();
            Ok((bytes, state_hash))
        };
        self.storing.spawn(async move {
            let (bytes, state_hash) = blocking(make).await?;
            store.put_checkpoint(zone, tick, bytes).await.map(|()| StoredCheckpoint {
                tick,
                state_hash,
                through,
            })
        });
    }

    async fn finish_storing(&mut self) -> Result<()> {
        while let Some(stored) = self.storing.join_next().await {
            self.note_checkpoint(stored.map_err(|cause| io_error("a thread failed", cause))??).await?;
        }
        Ok(())
    }

    /// It counts once the log names it, so a worker that has been fenced can neither add one nor drop one that is needed.
    async fn note_checkpoint(
        &mut self,
        StoredCheckpoint { tick, state_hash, through }: StoredCheckpoint,
    ) -> Result<()> {
        self.append(&Record::Checkpoint { tick, state_hash }).await?;
        locked(&self.handle.board.gauges).checkpoints += 1;
        if !self.worker.settings.keeps_logs {
            for old in std::mem::take(self.checkpoints) {
                self.worker.store.delete_checkpoint(self.handle.board.zone, old).await?;
            }
            self.log.trim(through).await?;
        }
        self.checkpoints.push(tick);
        Ok(())
    }
}
