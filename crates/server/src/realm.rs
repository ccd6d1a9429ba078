//! What all workers agree on: the seed, the number of zones, and which instances are open.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use denizen::{Error, ErrorKind, Result};
use denizen_calls::invalid;
use denizen_core::internal::did_you_mean;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use crate::atlas::{Atlas, Site};
use crate::ids::{FIRST_INSTANCE, LAST_INSTANCE, ZoneId};
use crate::io_error;
use crate::protocol::LONGEST_NAME;
use crate::store::Store;

/// The one that is written. Earlier ones are read too, so a new field needs `#[serde(default)]`.
const FORMAT: u32 = 1;
/// All of them are listed in one message.
const MOST_INSTANCES: usize = 2048;
const MOST_TRIES: usize = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instance {
    pub name: String,
    pub of: Option<String>,
    seed: u64,
    began: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Realm {
    format: u32,
    seed: u64,
    /// In Unix time. Each zone keeps its clock to this, so that all have one hour.
    began: f64,
    pub zones: u32,
    /// The fingerprint of the project whose spawn points were last shared among them.
    pub divided_for: Option<u64>,
    next_instance: ZoneId,
    pub instances: BTreeMap<ZoneId, Instance>,
    /// Instances whose logs are yet to be erased.
    pub closed: BTreeSet<ZoneId>,
}

pub fn unix_time() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

impl Realm {
    fn read(bytes: &[u8]) -> Result<Self> {
        let refusal = |cause: String| {
            Error::new(ErrorKind::Format, format!("the record of the realm cannot be read: {cause}"))
        };
        let json: serde_json::Value =
            serde_json::from_slice(bytes).map_err(|cause| refusal(cause.to_string()))?;
        if let Some(format) = json["format"].as_u64().filter(|&format| format > u64::from(FORMAT)) {
            return Err(refusal(format!(
                "it is of format {format}, from a newer release; this release reads format {FORMAT}"
            )));
        }
        serde_json::from_value(json).map_err(|cause| refusal(cause.to_string()))
    }

    /// Those of the open world, and then the instances.
    pub fn open_zones(&self) -> impl Iterator<Item = ZoneId> + '_ {
        (0..self.zones).chain(self.instances.keys().copied())
    }

    pub fn has(&self, zone: ZoneId) -> bool {
        zone < self.zones || self.instances.contains_key(&zone)
    }

    pub fn instance_named(&self, name: &str) -> Result<ZoneId> {
        let found = self.instances.iter().find(|(_, instance)| instance.name == name).map(|(&zone, _)| zone);
        found.ok_or_else(|| {
            did_you_mean("open instance", name, self.instances.values().map(|known| &*known.name))
        })
    }

    /// Fails for an instance whose project has been taken out of `denizen.toml`.
    pub fn check_project(&self, atlas: &Atlas, zone: ZoneId) -> Result<()> {
        match self.instances.get(&zone) {
            Some(Instance { name, of: Some(of), .. }) if atlas.project(Some(of)).is_err() => {
                Err(invalid(format!(
                    "the instance `{name}` cannot run, since `{of}` is no longer under [instances]; put that back, or close it"
                )))
            }
            _ => Ok(()),
        }
    }

    /// With the Unix time at which it began.
    pub fn site(&self, atlas: &Atlas, zone: ZoneId) -> Result<(Site, f64)> {
        self.check_project(atlas, zone)?;
        match self.instances.get(&zone) {
            Some(instance) => {
                Ok((atlas.instance(zone, instance.of.as_deref(), instance.seed)?, instance.began))
            }
            None => Ok((atlas.site(zone, self.seed), self.began)),
        }
    }

    pub fn open_instance(&mut self, name: &str, of: Option<&str>, seed: u64) -> Result<()> {
        if name.is_empty() || name.len() > LONGEST_NAME {
            return Err(invalid(format!("an instance's name must have from 1 to {LONGEST_NAME} bytes")));
        }
        if self.instances.values().any(|instance| instance.name == name) {
            return Err(invalid(format!("the instance `{name}` is open already")));
        }
        if self.instances.len() >= MOST_INSTANCES || self.next_instance > LAST_INSTANCE {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("{MOST_INSTANCES} instances may be open at once"),
            ));
        }
        let instance =
            Instance { name: name.to_owned(), of: of.map(str::to_owned), seed, began: unix_time() };
        self.instances.insert(self.next_instance, instance);
        self.next_instance += 1;
        Ok(())
    }

    pub fn close_instance(&mut self, name: &str) -> Result<()> {
        let zone = self.instance_named(name)?;
        self.instances.remove(&zone);
        self.closed.insert(zone);
        Ok(())
    }
}

/// The latest realm that this process knows of.
pub struct Register {
    store: Arc<dyn Store>,
    latest: watch::Sender<(u64, Arc<Realm>)>,
}

impl Register {
    /// With no seed it makes no realm where there is none.
    pub async fn open(store: Arc<dyn Store>, zones: u32, seed: Option<u64>) -> Result<Self> {
        for _ in 0..MOST_TRIES {
            let (revision, bytes) = store.realm().await?;
            if revision != 0 {
                let realm = Realm::read(&bytes)?;
                if realm.zones != zones {
                    let message = format!(
                        "the stored world has {} zones, and the project has {zones}; put that back, or serve a new world from another --state or --nats-name",
                        realm.zones
                    );
                    return Err(invalid(message));
                }
                return Ok(Self { store, latest: watch::Sender::new((revision, realm.into())) });
            }
            let seed = seed.ok_or_else(|| invalid("no world has been served here".to_owned()))?;
            let (instances, closed) = Default::default();
            let realm = Realm {
                format: FORMAT,
                seed,
                began: unix_time(),
                zones,
                divided_for: None,
                next_instance: FIRST_INSTANCE,
                instances,
                closed,
            };
            store.replace_realm(0, serde_json::to_vec_pretty(&realm).unwrap_or_default()).await?;
        }
        Err(io_error("the realm cannot be read", "it is never there"))
    }

    pub fn now(&self) -> Arc<Realm> {
        self.latest.borrow().1.clone()
    }

    pub fn watch(&self) -> watch::Receiver<(u64, Arc<Realm>)> {
        self.latest.subscribe()
    }

    fn adopt(&self, revision: u64, realm: Realm) {
        self.latest.send_if_modified(|known| {
            let is_newer = revision > known.0;
            if is_newer {
                *known = (revision, realm.into());
            }
            is_newer
        });
    }

    pub async fn refresh(&self) -> Result<()> {
        let (revision, bytes) = self.store.realm().await?;
        if revision > self.latest.borrow().0 {
            self.adopt(revision, Realm::read(&bytes)?);
        }
        Ok(())
    }

    pub async fn change(&self, change: impl Fn(&mut Realm) -> Result<()>) -> Result<()> {
        for _ in 0..MOST_TRIES {
            self.refresh().await?;
            let (revision, realm) = self.latest.borrow().clone();
            let mut realm = Realm::clone(&realm);
            change(&mut realm)?;
            let bytes = serde_json::to_vec_pretty(&realm).unwrap_or_default();
            if let Some(revision) = self.store.replace_realm(revision, bytes).await? {
                self.adopt(revision, realm);
                return Ok(());
            }
        }
        Err(io_error("the realm cannot be written", "others keep changing it"))
    }
}
