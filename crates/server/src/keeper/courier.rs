//! Carries one zone's letters to another, until they are in that one's log.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedReceiver;

use super::board::{Handle, Incoming};
use crate::ids::ZoneId;
use crate::network::{Ask, Reply};
use crate::worker::Worker;
use crate::zone::{Letters, Posted};

/// About how many bytes go at once.
const LOAD: usize = 256 << 10;
const RETRY: Duration = Duration::from_millis(100);
/// Between asking whether what was read has been logged, and between telling the sender so.
const RECEIPTS: Duration = Duration::from_millis(500);

pub async fn carry(worker: Arc<Worker>, sender: Handle, to: ZoneId, mut bag: UnboundedReceiver<Posted>) {
    let (mut waiting, mut next, mut told) = (VecDeque::<Posted>::new(), 0, Instant::now());
    loop {
        while let Ok(letter) = bag.try_recv() {
            waiting.push_back(letter);
        }
        if waiting.back().is_none_or(|last| last.number < next) {
            let patience = if waiting.is_empty() { Duration::from_secs(3600) } else { RECEIPTS };
            match tokio::time::timeout(patience, bag.recv()).await {
                Ok(Some(letter)) => waiting.push_back(letter),
                Ok(None) => return,
                Err(_) => {}
            }
        }
        let Some(oldest) = waiting.front().map(|letter| letter.number) else { continue };
        let (first, mut weight) = (next.max(oldest), 0);
        let unread = waiting.iter().skip((first - oldest) as usize).map(|posted| posted.letter.clone());
        let letters = unread.take_while(|letter| {
            let has_room = weight < LOAD;
            weight += letter.weight();
            has_room
        });
        let letters = Letters { from: sender.board.zone, first, letters: letters.collect() };
        let Reply::Received { read, logged } = worker.ask(to, Ask::Letters(letters)).await else {
            tokio::time::sleep(RETRY).await;
            continue;
        };
        // After a failover it may have read fewer than it once said.
        next = read;
        waiting.retain(|letter| letter.number >= logged);
        if logged > oldest && (waiting.is_empty() || told.elapsed() >= RECEIPTS) {
            _ = sender.to_runner.try_send(Incoming::Delivered { to, count: logged });
            told = Instant::now();
        }
    }
}
