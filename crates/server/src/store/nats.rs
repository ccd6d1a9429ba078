//! NATS JetStream: one stream of logs, a bucket of leases, a bucket for the realm, and an object store of checkpoints.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use async_nats::jetstream::consumer::pull::OrderedConfig;
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::stream::LastRawMessageErrorKind;
use async_nats::jetstream::{self, kv, object_store, stream};
use async_nats::{Client, ConnectOptions, ServerAddr};
use async_trait::async_trait;
use denizen::{Error, ErrorKind, Result, Text};
use futures_util::StreamExt;
use tokio::io::AsyncReadExt;

use super::lease::{LEASE, Lease};
use super::{Log, Store, Stored};
use crate::ids::ZoneId;
use crate::{io_error, random_number};

/// For one request. It is shorter than a lease, so that one lost to a change of leader can be made again in time.
const PATIENCE: Duration = Duration::from_millis(1500);
const LONG_PATIENCE: Duration = Duration::from_secs(10);
/// Left in each message for its headers, in bytes.
const HEADROOM: usize = 1024;
/// The first byte of a message says whether its record goes on in the next. A message with none is a fence.
const LAST: u8 = 0;
const MORE: u8 = 1;

#[derive(Clone, Debug, Default)]
pub struct NatsSettings {
    /// One or more, with commas between.
    pub urls: String,
    /// What its stream, its buckets and its subjects begin with.
    pub name: String,
    pub replicas: Option<usize>,
    pub credentials: Option<PathBuf>,
    pub authority: Option<PathBuf>,
    /// A certificate and its key.
    pub identity: Option<[PathBuf; 2]>,
}

#[derive(Clone)]
pub struct Nats(Arc<Parts>);

struct Parts {
    name: String,
    client: Client,
    context: jetstream::Context,
    logs: stream::Stream,
    leases: kv::Store,
    realm: kv::Store,
    checkpoints: object_store::ObjectStore,
}

struct NatsLog {
    nats: Nats,
    zone: ZoneId,
    lease: Lease,
    holder: String,
    last: u64,
}

impl NatsSettings {
    async fn connect(&self) -> Result<Client> {
        // The message leaves out the address, which may hold a password.
        let address = |url: &str| {
            url.trim()
                .parse()
                .map_err(|_| Error::new(ErrorKind::InvalidValue, "--nats must be like nats://host:4222"))
        };
        let addresses = self.urls.split(',').map(address).collect::<Result<Vec<ServerAddr>>>()?;
        let mut options = ConnectOptions::new()
            .name("denizen")
            .ping_interval(Duration::from_secs(2))
            .request_timeout(Some(LEASE));
        let decoded =
            |text: &str| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
        options = match addresses.iter().find_map(|address| Some((address.username()?, address.password()))) {
            Some((user, Some(password))) => options.user_and_password(decoded(user), decoded(password)),
            Some((token, None)) => options.token(decoded(token)),
            None => options,
        };
        if let Some(path) = &self.credentials {
            let refusal = |cause| io_error("the credentials cannot be read", cause).in_file(path.display());
            options = options.credentials(&Text::read(path)?.text).map_err(refusal)?;
        }
        if let Some(path) = &self.authority {
            options = options.add_root_certificates(path.clone()).require_tls(true);
        }
        if let Some([certificate, key]) = self.identity.clone() {
            options = options.add_client_certificate(certificate, key).require_tls(true);
        }
        options.connect(addresses).await.map_err(|cause| io_error("NATS cannot be reached", cause))
    }
}

impl Nats {
    pub async fn open(settings: &NatsSettings) -> Result<Self> {
        let name = &settings.name;
        if name.is_empty()
            || name.len() > 32
            || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        {
            return Err(Error::new(
                ErrorKind::InvalidValue,
                "--nats-name must be up to 32 letters, digits, `-` and `_`",
            ));
        }
        let (client, began) = (settings.connect().await?, Instant::now());
        loop {
            match Self::set_up(client.clone(), settings).await {
                // A cluster that has only just started has no leader yet, and another worker may be at the same job.
                Err(_) if client.server_info().cluster.is_some() && began.elapsed() < LONG_PATIENCE * 3 => {
                    tokio::time::sleep(PATIENCE / 3).await
                }
                outcome => return outcome,
            }
        }
    }

    async fn set_up(client: Client, settings: &NatsSettings) -> Result<Self> {
        let name = &settings.name;
        let num_replicas =
            settings.replicas.unwrap_or(if client.server_info().cluster.is_some() { 3 } else { 1 });
        let refusal =
            |cause: &dyn std::fmt::Display| io_error("JetStream cannot be set up; is it switched on?", cause);
        let mut context = jetstream::new(client.clone());
        context.set_timeout(PATIENCE * 2);
        let logs = stream::Config {
            name: format!("{name}-logs"),
            subjects: vec![format!("{name}.log.*")],
            num_replicas,
            duplicate_window: LONG_PATIENCE,
            ..Default::default()
        };
        context.get_or_create_stream(logs).await.map_err(|cause| refusal(&cause))?;
        let bucket = |sort: &str| kv::Config {
            bucket: format!("{name}-{sort}"),
            history: 1,
            num_replicas,
            ..Default::default()
        };
        // Leases are on disk too, since a server that restarts forgets a bucket that was in memory.
        for config in [kv::Config { max_age: LEASE, ..bucket("leases") }, bucket("realm")] {
            if context.get_key_value(&config.bucket).await.is_err() {
                context.create_key_value(config).await.map_err(|cause| refusal(&cause))?;
            }
        }
        let config = object_store::Config {
            bucket: format!("{name}-checkpoints"),
            num_replicas,
            ..Default::default()
        };
        let checkpoints = match context.get_object_store(&config.bucket).await {
            Ok(known) => known,
            Err(_) => context.create_object_store(config).await.map_err(|cause| refusal(&cause))?,
        };
        context.set_timeout(PATIENCE);
        Ok(Self(Arc::new(Parts {
            logs: context.get_stream(format!("{name}-logs")).await.map_err(|cause| refusal(&cause))?,
            leases: context.get_key_value(format!("{name}-leases")).await.map_err(|cause| refusal(&cause))?,
            realm: context.get_key_value(format!("{name}-realm")).await.map_err(|cause| refusal(&cause))?,
            name: name.clone(),
            client,
            context,
            checkpoints,
        })))
    }

    pub fn client(&self) -> &Client {
        &self.0.client
    }

    fn subject(&self, zone: ZoneId) -> String {
        format!("{}.log.{zone}", self.0.name)
    }

    async fn last_sequence(&self, zone: ZoneId) -> Result<u64> {
        match self.0.logs.get_last_raw_message_by_subject(&self.subject(zone)).await {
            Ok(message) => Ok(message.sequence),
            Err(cause) if matches!(cause.kind(), LastRawMessageErrorKind::NoMessageFound) => Ok(0),
            Err(cause) => Err(io_error("the log cannot be read", cause)),
        }
    }

    async fn read_through(&self, zone: ZoneId, last: u64) -> Result<Vec<Stored>> {
        let unreadable = |cause: &dyn std::fmt::Display| io_error("the log cannot be read", cause);
        let config = OrderedConfig { filter_subject: self.subject(zone), ..Default::default() };
        let consumer = self.0.logs.create_consumer(config).await.map_err(|cause| unreadable(&cause))?;
        let mut messages = consumer.messages().await.map_err(|cause| unreadable(&cause))?;
        let (mut records, mut record, mut sequence) = (Vec::new(), Vec::new(), 0);
        while sequence < last {
            let next = tokio::time::timeout(LONG_PATIENCE, messages.next()).await.ok().flatten();
            let message = next
                .ok_or_else(|| unreadable(&"NATS stopped sending it"))?
                .map_err(|cause| unreadable(&cause))?;
            sequence = message.info().map_err(|cause| unreadable(&cause))?.stream_sequence;
            match message.payload.split_first() {
                Some((&MORE, part)) => record.extend_from_slice(part),
                Some((_, part)) => records.push((sequence, [&std::mem::take(&mut record), part].concat())),
                // Whoever began that record never finished it.
                None => record.clear(),
            }
        }
        Ok(records)
    }
}

fn checkpoint_name(zone: ZoneId, tick: u64) -> String {
    format!("zone-{zone}-{tick}")
}

#[async_trait]
impl Store for Nats {
    async fn realm(&self) -> Result<Stored> {
        let entry =
            self.0.realm.entry("realm").await.map_err(|cause| io_error("the realm cannot be read", cause))?;
        Ok(entry.map_or((0, Vec::new()), |entry| (entry.revision, entry.value.into())))
    }

    async fn replace_realm(&self, revision: u64, bytes: Vec<u8>) -> Result<Option<u64>> {
        match self.0.realm.update("realm", bytes.into(), revision).await {
            Ok(revision) => Ok(Some(revision)),
            Err(refusal) if refusal.kind() == kv::UpdateErrorKind::WrongLastRevision => Ok(None),
            Err(cause) => Err(io_error("the realm cannot be written", cause)),
        }
    }

    async fn claim(&self, zone: ZoneId) -> Result<Option<(Box<dyn Log>, Vec<Stored>)>> {
        let holder = format!("{:016x}", random_number()?);
        let Some(lease) = Lease::take(&self.0.leases, zone.to_string(), holder.clone()).await? else {
            return Ok(None);
        };
        let mut log =
            NatsLog { nats: self.clone(), zone, lease, holder, last: self.last_sequence(zone).await? };
        // The fence comes before the read, so that no earlier writer can add to what is read.
        log.publish(Vec::new()).await?;
        let records = self.read_through(zone, log.last).await?;
        Ok(Some((Box::new(log), records)))
    }

    async fn read_log(&self, zone: ZoneId) -> Result<Vec<Stored>> {
        self.read_through(zone, self.last_sequence(zone).await?).await
    }

    async fn put_checkpoint(&self, zone: ZoneId, tick: u64, bytes: Vec<u8>) -> Result<()> {
        let stored = self.0.checkpoints.put(checkpoint_name(zone, tick).as_str(), &mut &bytes[..]).await;
        stored.map(drop).map_err(|cause| io_error("a checkpoint cannot be stored", cause))
    }

    async fn checkpoint(&self, zone: ZoneId, tick: u64) -> Result<Vec<u8>> {
        let unreadable = |cause: &dyn std::fmt::Display| io_error("a checkpoint cannot be read", cause);
        let mut object =
            self.0.checkpoints.get(checkpoint_name(zone, tick)).await.map_err(|cause| unreadable(&cause))?;
        let mut bytes = Vec::new();
        loop {
            match tokio::time::timeout(LONG_PATIENCE, object.read_buf(&mut bytes)).await {
                Ok(Ok(0)) => return Ok(bytes),
                Ok(Ok(_)) => {}
                Ok(Err(cause)) => return Err(unreadable(&cause)),
                Err(cause) => return Err(unreadable(&cause)),
            }
        }
    }

    async fn delete_checkpoint(&self, zone: ZoneId, tick: u64) -> Result<()> {
        let name = checkpoint_name(zone, tick);
        match self.0.checkpoints.delete(&name).await {
            Err(cause) if cause.kind() != object_store::DeleteErrorKind::NotFound => {
                return Err(io_error("a checkpoint cannot be deleted", cause));
            }
            _ => {}
        }
        // The store keeps a note of each object that was deleted, and these would pile up for ever.
        let bucket = format!("{}-checkpoints", self.0.name);
        let subject = format!(
            "$O.{bucket}.M.{}",
            base64::Engine::encode(&base64::engine::general_purpose::URL_SAFE, name)
        );
        let stream = self.0.context.get_stream_no_info(format!("OBJ_{bucket}")).await;
        let stream = stream.map_err(|cause| io_error("a checkpoint cannot be deleted", cause))?;
        stream
            .purge()
            .filter(subject)
            .await
            .map(drop)
            .map_err(|cause| io_error("a checkpoint cannot be deleted", cause))
    }
}

impl NatsLog {
    /// It names the message that it follows, so it fails once anyone else has appended. Its id makes a repeat harmless.
    async fn publish(&mut self, payload: Vec<u8>) -> Result<()> {
        let message =
            PublishMessage::build().payload(payload.into()).expected_last_subject_sequence(self.last);
        let message = message.message_id(format!("{}-{}", self.holder, self.last));
        while self.lease.is_held() {
            let sent = self.nats.0.context.send_publish(self.nats.subject(self.zone), message.clone()).await;
            match async { sent?.await }.await {
                Ok(acknowledgement) => {
                    self.last = acknowledgement.sequence;
                    return Ok(());
                }
                Err(refusal) if refusal.kind() == PublishErrorKind::WrongLastSequence => {
                    return Err(io_error("the log is fenced", "another worker has written to it"));
                }
                Err(cause) if cause.kind() == PublishErrorKind::Other => {
                    return Err(io_error("NATS refused a record", cause));
                }
                Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
        Err(io_error("the lease ran out", "NATS was not reached in time"))
    }
}

#[async_trait]
impl Log for NatsLog {
    async fn append(&mut self, record: Vec<u8>) -> Result<u64> {
        let mut parts =
            record.chunks(self.nats.client().max_payload().saturating_sub(HEADROOM).max(HEADROOM)).peekable();
        while let Some(part) = parts.next() {
            self.publish([&[if parts.peek().is_some() { MORE } else { LAST }], part].concat()).await?;
        }
        Ok(self.last)
    }

    async fn trim(&mut self, through: u64) -> Result<()> {
        let purged =
            self.nats.0.logs.purge().filter(self.nats.subject(self.zone)).sequence(through + 1).await;
        purged.map(drop).map_err(|cause| io_error("the log cannot be trimmed", cause))
    }

    async fn erase(&mut self) -> Result<()> {
        self.trim(self.last).await
    }

    async fn release(self: Box<Self>) {
        self.lease.release().await;
    }
}
