//! Starting and stopping a worker with its gateway.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use denizen::Result;
use denizen_calls::invalid;
use tokio::runtime::Runtime;
use tokio::task::JoinHandle;

use crate::atlas::Atlas;
use crate::keeper::{self, Verdict};
use crate::network::Network;
use crate::realm::Register;
use crate::store::{Folder, Nats, NatsSettings, Store};
use crate::worker::Worker;
use crate::{gateway, io_error, locked};

const SHORTEST_TOKEN: usize = 16;

#[derive(Clone, Debug)]
pub enum Backing {
    Folder(PathBuf),
    Nats(NatsSettings),
}

#[derive(Clone)]
pub struct Settings {
    pub backing: Backing,
    pub address: SocketAddr,
    pub token: Option<String>,
    /// Of a world that is new.
    pub seed: u64,
    /// The longest time between a zone's checkpoints.
    pub checkpoint_period: Duration,
    pub keeps_logs: bool,
    /// Seconds of the world in each real one.
    pub speed: f64,
    /// Is given each line for whoever runs it.
    pub report: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Settings {
    /// On any free port of loopback.
    pub fn new(backing: Backing) -> Self {
        Self {
            backing,
            address: ([127, 0, 0, 1], 0).into(),
            token: None,
            seed: 0,
            checkpoint_period: Duration::from_secs(60),
            keeps_logs: false,
            speed: 1.0,
            report: Arc::new(|_| {}),
        }
    }
}

/// Sums over the zones that a worker has now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    pub zones: usize,
    pub ticks: u64,
    pub awake: usize,
    pub proxies: usize,
    pub records: u64,
    pub log_bytes: u64,
    /// To the broker, and from it.
    pub broker_bytes: [u64; 2],
}

pub struct Server {
    runtime: Runtime,
    worker: Arc<Worker>,
    address: SocketAddr,
    manager: JoinHandle<Result<()>>,
}

fn runtime() -> Result<Runtime> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder
        .enable_all()
        .thread_stack_size(8 << 20)
        .build()
        .map_err(|cause| io_error("no thread can be started", cause))
}

async fn open(backing: &Backing) -> Result<(Arc<dyn Store>, Option<Network>)> {
    Ok(match backing {
        Backing::Folder(path) => (Arc::new(Folder::open(path)?), None),
        Backing::Nats(settings) => {
            let nats = Nats::open(settings).await?;
            let network = Network::new(nats.client().clone(), &settings.name)?;
            (Arc::new(nats), Some(network))
        }
    })
}

impl Server {
    pub fn start(atlas: Atlas, settings: Settings) -> Result<Self> {
        match &settings.token {
            None if !settings.address.ip().is_loopback() => {
                return Err(invalid(
                    "beyond loopback the server needs a token; set DENIZEN_TOKEN".to_owned(),
                ));
            }
            Some(token) if token.len() < SHORTEST_TOKEN => {
                return Err(invalid(format!("the token must have at least {SHORTEST_TOKEN} characters")));
            }
            _ => {}
        }
        let runtime = runtime()?;
        let (worker, address, manager) = runtime.block_on(async {
            let refusal = |cause| io_error(&format!("cannot listen on {}", settings.address), cause);
            let listener = tokio::net::TcpListener::bind(settings.address).await.map_err(refusal)?;
            let address = listener.local_addr().map_err(refusal)?;
            let (store, network) = open(&settings.backing).await?;
            let register = Register::open(store.clone(), atlas.zones(), Some(settings.seed)).await?;
            let (running, is_leaving, divided, is_standing_by) = Default::default();
            let worker = Arc::new(Worker {
                atlas: atlas.into(),
                divided,
                is_standing_by,
                settings: settings.into(),
                store,
                network,
                register,
                running,
                is_leaving,
            });
            if worker.network.is_some() {
                let listener = worker.clone();
                tokio::spawn(async move {
                    if let Some(network) = &listener.network {
                        network.listen_to_peers().await;
                    }
                });
                tokio::spawn(worker.clone().follow_the_realm());
            }
            tokio::spawn(gateway::serve(listener, worker.clone()));
            denizen::Result::Ok((worker.clone(), address, tokio::spawn(worker.manage())))
        })?;
        Ok(Self { runtime, worker, address, manager })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Whether every zone of the open world is running, here or elsewhere.
    pub fn is_ready(&self) -> bool {
        self.worker.missing().is_empty()
    }

    /// Whether it has stopped by itself, in which case `stop` says why.
    pub fn has_failed(&self) -> bool {
        self.manager.is_finished()
    }

    pub fn counters(&self) -> Counters {
        let broker_bytes = self.worker.network.as_ref().map_or([0; 2], Network::bytes);
        let mut sum = Counters { broker_bytes, ..Counters::default() };
        for (_, zone) in self.worker.gauges() {
            sum.zones += 1;
            sum.ticks += zone.ticks;
            sum.awake += zone.awake;
            sum.proxies += zone.proxies;
            sum.records += zone.records;
            sum.log_bytes += zone.log_bytes;
        }
        sum
    }

    /// Has each zone write a checkpoint, and hands it on.
    pub fn stop(self) -> Result<()> {
        self.worker.is_leaving.store(true, Relaxed);
        for handle in locked(&self.worker.running).values() {
            handle.stop();
        }
        let outcome = self.runtime.block_on(async {
            let outcome = self.manager.await.map_err(|cause| io_error("a thread failed", cause))?;
            // For the last answers to reach their clients.
            tokio::time::sleep(Duration::from_millis(100)).await;
            outcome
        });
        self.runtime.shutdown_timeout(Duration::from_secs(1));
        outcome
    }
}

/// Replays each zone's log, and changes nothing.
pub fn verify(atlas: Atlas, backing: &Backing) -> Result<Vec<Verdict>> {
    runtime()?.block_on(async {
        let store = open(backing).await?.0;
        let register = Register::open(store.clone(), atlas.zones(), None).await?;
        let (atlas, realm, mut verdicts) = (&Arc::new(atlas), register.now(), Vec::new());
        crate::division::recall(atlas, &*store, &register).await?;
        for zone in realm.open_zones() {
            verdicts.push(keeper::verify(&*store, realm.site(atlas, zone)?.0).await?);
        }
        Ok(verdicts)
    })
}
