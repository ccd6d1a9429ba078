//! Running one zone against its log.
//!
//! The `runner` ticks on a thread of its own, and waits for nothing. The `log_writer` appends what it did to the log,
//! and only then lets anyone know. A `courier` for each neighbour carries letters.

mod board;
mod courier;
mod log_writer;
mod records;
mod runner;

use std::sync::Arc;

use denizen::Result;
use tokio::sync::mpsc;

use crate::ids::ZoneId;
use crate::worker::Worker;
use crate::{blocking, io_error};
pub use board::{Gauges, Handle};
use log_writer::LogWriter;
pub use records::{Checkpoint, ParsedLog, Record, Recovered, Stretch, Verdict, verify};
use runner::Runner;

/// Requests that may wait for a zone's next tick.
const INBOX: usize = 1024;

/// Returns once the zone has been handed on or erased, or at once if another worker has it.
pub async fn keep(worker: Arc<Worker>, zone: ZoneId) -> Result<()> {
    worker
        .divided
        .get_or_try_init(|| crate::division::settle(&worker.atlas, &*worker.store, &worker.register))
        .await?;
    let Some((mut log, stored)) = worker.store.claim(zone).await? else { return Ok(()) };
    let parsed = blocking(move || ParsedLog::read(&stored)).await;
    let mut checkpoints = parsed.as_ref().map(ParsedLog::checkpoints).unwrap_or_default();
    if worker.register.now().has(zone) {
        let (site, began, Recovered { zone: state, chronicle, problems }) = {
            let (builder, parsed) = (worker.clone(), parsed?);
            let (site, began) = blocking(move || builder.register.now().site(&builder.atlas, zone)).await?;
            let recovered = parsed.recover(&*worker.store, site.clone()).await?;
            (site, began, recovered)
        };
        for problem in problems {
            worker.report(&format!("zone {zone}: {problem}"));
        }
        let ((to_runner, inbox), (batches, to_write)) = (mpsc::channel(INBOX), mpsc::unbounded_channel());
        let handle = Handle::new(&state, chronicle, to_runner);
        let mut writer =
            LogWriter::new(worker.clone(), handle.clone(), &mut *log, &mut checkpoints, state.undelivered());
        let runner = Runner::new(state, site.project, began, &worker, handle.board.clone(), inbox, batches);
        let thread = std::thread::Builder::new().name(format!("zone {zone}")).stack_size(8 << 20);
        thread.spawn(move || runner.run()).map_err(|cause| io_error("no thread can be started", cause))?;
        worker.note_running(zone, handle.clone());
        match &worker.network {
            Some(network) => tokio::select! {
                outcome = writer.write(to_write) => outcome?,
                outcome = network.attend(zone, handle, &worker.settings) => outcome?,
            },
            None => writer.write(to_write).await?,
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
