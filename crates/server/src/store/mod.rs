//! Where zones' logs and checkpoints are kept: a folder, or NATS JetStream.

mod folder;
mod lease;
mod nats;

use async_trait::async_trait;
use denizen::Result;

use crate::ids::ZoneId;
pub use folder::Folder;
pub use nats::{Nats, NatsSettings};

/// A record's bytes, after a number that grows along its log.
pub type Stored = (u64, Vec<u8>);

#[async_trait]
pub trait Store: Send + Sync {
    /// With its revision, which is 0 while there is none. It may be behind.
    async fn realm(&self) -> Result<Stored>;

    /// Gives the new revision, or `None` if `revision` was not the latest.
    async fn replace_realm(&self, revision: u64, bytes: Vec<u8>) -> Result<Option<u64>>;

    /// Makes the caller the zone's one writer, and gives all that is in its log. `None` while another has its lease.
    async fn claim(&self, zone: ZoneId) -> Result<Option<(Box<dyn Log>, Vec<Stored>)>>;

    /// It disturbs no writer.
    async fn read_log(&self, zone: ZoneId) -> Result<Vec<Stored>>;

    async fn put_checkpoint(&self, zone: ZoneId, tick: u64, bytes: Vec<u8>) -> Result<()>;

    async fn checkpoint(&self, zone: ZoneId, tick: u64) -> Result<Vec<u8>>;

    async fn delete_checkpoint(&self, zone: ZoneId, tick: u64) -> Result<()>;
}

/// After any error the zone must be claimed afresh.
#[async_trait]
pub trait Log: Send {
    /// Returns once the record is durable.
    async fn append(&mut self, record: Vec<u8>) -> Result<u64>;

    /// Drops the records up to and including this one.
    async fn trim(&mut self, through: u64) -> Result<()>;

    async fn erase(&mut self) -> Result<()>;

    /// Lets another claim it at once.
    async fn release(self: Box<Self>);
}
