//! Running one zone against its log.
//!
//! The `runner` ticks on a thread of its own, and waits for nothing. The `scribe` appends what it did to the log, and
//! only then lets anyone know. A `courier` for each neighbour carries letters.

mod board;
mod courier;
mod records;
mod runner;
mod scribe;

use std::sync::Arc;

use denizen::Result;
use tokio::sync::mpsc;

use crate::ids::ZoneId;
use crate::worker::Worker;
use crate::{blocking, trouble};
pub use board::{Gauges, Handle};
use records::{Past, Recovered};
pub use records::{Verdict, verify};
use runner::Runner;
use scribe::Scribe;

/// Requests that may wait for a zone's next tick.
const INBOX: usize = 1024;

/// Returns once the zone has been handed on or erased, or at once if another worker has it.
pub async fn keep(worker: Arc<Worker>, zone: ZoneId) -> Result<()> {
    worker
        .divided
        .get_or_try_init(|| crate::division::settle(&worker.atlas, &*worker.store, &worker.register))
        .await?;
    let Some((mut log, stored)) = worker.store.claim(zone).await? else { return Ok(()) };
    let past = blocking(move || Past::read(&stored)).await;
    let mut checkpoints = past.as_ref().map(Past::checkpoints).unwrap_or_default();
    if worker.register.now().has(zone) {
        let (site, began, Recovered { zone: state, chronicle, problems }) = {
            let (builder, past) = (worker.clone(), past?);
            let (site, began) = blocking(move || builder.register.now().site(&builder.atlas, zone)).await?;
            let recovered = past.recover(&*worker.store, site.clone()).await?;
            (site, began, recovered)
        };
        problems.iter().for_each(|problem| worker.report(&format!("zone {zone}: {problem}")));
        let ((visits, inbox), (batches, to_write)) = (mpsc::channel(INBOX), mpsc::unbounded_channel());
        let handle = Handle::new(&state, chronicle, visits);
        let mut scribe =
            Scribe::new(worker.clone(), handle.clone(), &mut *log, &mut checkpoints, state.undelivered());
        let runner = Runner::new(state, site.project, began, &worker, handle.board.clone(), inbox, batches);
        let thread = std::thread::Builder::new().name(format!("zone {zone}")).stack_size(8 << 20);
        thread.spawn(move || runner.run()).map_err(|cause| trouble("no thread can be started", cause))?;
        worker.open_for_business(zone, handle.clone());
        match &worker.network {
            Some(network) => tokio::select! {
                outcome = scribe.write(to_write) => outcome?,
                outcome = network.attend(zone, handle) => outcome?,
            },
            None => scribe.write(to_write).await?,
        }
    }
    if !worker.register.now().has(zone) {
        for tick in checkpoints {
            worker.store.delete_checkpoint(zone, tick).await?;
        }
        log.erase().await?;
        worker.register.change(|realm| Ok(_ = realm.closed.remove(&zone))).await?;
    }
    log.release().await;
    Ok(())
}
