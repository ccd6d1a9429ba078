//! `denizen serve`: a project's zones, for a game server in any language. It is no one's API.
//!
//! A `zone` is a deterministic machine, which knows of no clock, socket or file. A `keeper` runs one against a `store`'s
//! log, and a `worker` decides which zones its process keeps. The `gateway` speaks the `protocol` to game servers.

mod atlas;
mod division;
mod gateway;
mod ids;
mod keeper;
mod layout;
mod network;
pub mod protocol;
mod realm;
mod server;
mod store;
mod worker;
pub mod zone;

/// What a state folder holds, for the tests that keep each release's formats readable.
pub mod stored {
    pub use crate::division::{recall, settle};
    pub use crate::keeper::{Checkpoint, ParsedLog, Record, Recovered, Stretch};
    pub use crate::realm::Register;
    pub use crate::store::{Folder, Store};
}

pub use atlas::Atlas;
pub use ids::{Gid, ZoneId};
pub use keeper::Verdict;
pub use server::{Backing, Counters, Server, Settings, verify};
pub use store::NatsSettings;

use denizen::{Error, ErrorKind};

/// For what may work when it is tried again.
fn io_error(what: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("{what}: {cause}"))
}

/// No lock here guards anything that a panic could leave half done.
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> denizen::Result<T> + Send + 'static,
) -> denizen::Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|cause| io_error("a thread failed", cause))?
}

fn random_number() -> denizen::Result<u64> {
    getrandom::u64().map_err(|cause| io_error("no random number can be had", cause))
}
