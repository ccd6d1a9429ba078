//! One process's share of the zones: taking those that nobody has, and handing on what it has too many of.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use denizen::{Error, ErrorKind, Frame, Result};
use tokio::task::JoinSet;

use crate::atlas::Atlas;
use crate::ids::{FIRST_INSTANCE, ZoneId};
use crate::keeper::{Gauges, Handle, keep};
use crate::network::{Ask, Network, Presence, Reply};
use crate::realm::Register;
use crate::server::Settings;
use crate::store::Store;
use crate::{io_error, locked};

const ROUND: Duration = Duration::from_millis(200);
/// For a newcomer to hear of the others, and for another to take what was handed on.
const GRACE: Duration = Duration::from_millis(700);
/// Before a zone is claimed again, after a failure that may pass.
const SHORT_BACKOFF: Duration = Duration::from_millis(500);
/// After one that will not.
const LONG_BACKOFF: Duration = Duration::from_secs(10);

pub struct Worker {
    pub atlas: Arc<Atlas>,
    /// Set once its spawn points have their zones.
    pub divided: tokio::sync::OnceCell<()>,
    /// An older worker has another project. Zones of two projects would lose each other's NPCs, so this one keeps none.
    pub is_standing_by: AtomicBool,
    pub settings: Arc<Settings>,
    pub store: Arc<dyn Store>,
    pub network: Option<Network>,
    pub register: Register,
    pub running: Mutex<BTreeMap<ZoneId, Handle>>,
    pub is_leaving: AtomicBool,
}

impl Worker {
    pub fn report(&self, line: &str) {
        (self.settings.report)(line);
    }

    pub fn note_running(&self, zone: ZoneId, handle: Handle) {
        locked(&self.running).insert(zone, handle);
        if self.network.is_some() {
            self.report(&format!("zone {zone}: running here"));
        }
    }

    pub fn gauges(&self) -> Vec<(ZoneId, Gauges)> {
        locked(&self.running).iter().map(|(&zone, handle)| (zone, handle.gauges())).collect()
    }

    pub async fn ask(&self, zone: ZoneId, ask: Ask) -> Reply {
        let own = locked(&self.running).get(&zone).filter(|handle| !handle.has_ended()).cloned();
        match (own, &self.network) {
            (Some(handle), _) => handle.ask(ask).await,
            (None, Some(network)) => network.ask(zone, &ask).await,
            (None, None) => Reply::NotTaken,
        }
    }

    pub fn frame_of(&self, zone: ZoneId) -> Frame {
        if zone < FIRST_INSTANCE {
            return self.atlas.frame();
        }
        let realm = self.register.now();
        let project =
            self.atlas.project(realm.instances.get(&zone).and_then(|instance| instance.of.as_deref()));
        project.map_or(self.atlas.frame(), |project| project.level().frame())
    }

    pub fn peers(&self) -> Vec<Presence> {
        self.network.as_ref().map_or_else(Vec::new, Network::peers)
    }

    /// The open world's zones that no worker is known to have.
    pub fn missing(&self) -> Vec<ZoneId> {
        let mut kept: BTreeSet<ZoneId> = self.peers().into_iter().flat_map(|peer| peer.zones).collect();
        kept.extend(locked(&self.running).keys());
        (0..self.atlas.zones()).filter(|zone| !kept.contains(zone)).collect()
    }

    /// Returns once it is leaving and has handed on all that it had, or when a zone cannot be run at all.
    pub async fn manage(self: Arc<Self>) -> Result<()> {
        let (mut share, mut keepers, mut changes) = (Share::default(), JoinSet::new(), self.register.watch());
        let (began, mut failure) = (Instant::now(), None);
        loop {
            let is_leaving = self.is_leaving.load(Relaxed);
            if is_leaving && keepers.is_empty() {
                self.announce(&share).await;
                return failure.map_or(Ok(()), Err);
            }
            let (taken, given) = share.plan(&self, is_leaving || self.stands_by());
            if self.network.is_none() || began.elapsed() >= GRACE {
                for zone in taken {
                    share.held.insert(zone);
                    let keeper = tokio::spawn(keep(self.clone(), zone));
                    keepers.spawn(async move {
                        (zone, keeper.await.unwrap_or_else(|cause| Err(io_error("it failed", cause))))
                    });
                }
            }
            for zone in given {
                if let Some(handle) = locked(&self.running).get(&zone) {
                    handle.stop();
                }
                share.stopping.insert(zone);
            }
            self.announce(&share).await;
            tokio::select! {
                Some(Ok((zone, outcome))) = keepers.join_next() => {
                    if let Some(error) = self.let_go(zone, outcome, &mut share) {
                        failure.get_or_insert(error);
                        self.is_leaving.store(true, Relaxed);
                    }
                }
                _ = changes.changed() => {}
                () = tokio::time::sleep(ROUND) => {}
            }
        }
    }

    fn stands_by(&self) -> bool {
        let ruling = self.network.as_ref().and_then(Network::ruling_fingerprint);
        let stands_by = ruling.is_some_and(|ruling| ruling != self.atlas.fingerprint);
        if stands_by && !self.is_standing_by.load(Relaxed) {
            self.report("an older worker has another project or release, so this one runs no zone until all such have stopped");
        }
        self.is_standing_by.store(stands_by, Relaxed);
        stands_by
    }

    async fn announce(&self, share: &Share) {
        if let Some(network) = &self.network {
            network
                .announce(
                    self.atlas.fingerprint,
                    share.held.iter().copied().collect(),
                    self.is_leaving.load(Relaxed),
                )
                .await;
        }
    }

    /// Returns an error that ends the worker.
    fn let_go(&self, zone: ZoneId, outcome: Result<()>, share: &mut Share) -> Option<Error> {
        let has_run = locked(&self.running).remove(&zone).is_some();
        share.held.remove(&zone);
        share.stopping.remove(&zone);
        let rest = match &outcome {
            Ok(()) if has_run => GRACE,
            Ok(()) => ROUND,
            Err(error) if error.kind() == ErrorKind::Io => SHORT_BACKOFF,
            Err(_) => LONG_BACKOFF,
        };
        share.resting.insert(zone, Instant::now() + rest);
        if outcome.is_ok() {
            share.complaints.remove(&zone);
        }
        match outcome {
            Ok(()) if has_run && self.network.is_some() => self.report(&format!("zone {zone}: handed on")),
            Ok(()) => {}
            // Only a lone worker gives up. One of several keeps what it can run, and leaves the rest for another.
            Err(error)
                if error.kind() != ErrorKind::Io && zone < FIRST_INSTANCE && self.network.is_none() =>
            {
                let message = Error::new(error.kind(), format!("zone {zone}: {}", error.message()));
                return Some(match error.file() {
                    Some(file) => message.in_file(file),
                    None => message,
                });
            }
            Err(error) => {
                if has_run || share.complaints.get(&zone) != Some(&error) {
                    self.report(&format!("zone {zone}: {error}"));
                }
                share.complaints.insert(zone, error);
            }
        }
        None
    }

    /// Learns of the instances that other workers open and close.
    pub async fn follow_the_realm(self: Arc<Self>) {
        loop {
            tokio::time::sleep(ROUND).await;
            // Whatever keeps this from working keeps the zones from working too, and they say so.
            _ = self.register.refresh().await;
        }
    }
}

#[derive(Default)]
struct Share {
    /// Running, or being claimed.
    held: BTreeSet<ZoneId>,
    stopping: BTreeSet<ZoneId>,
    /// Not to be claimed until then.
    resting: BTreeMap<ZoneId, Instant>,
    /// Why each last failed, which is said once however often it is tried.
    complaints: BTreeMap<ZoneId, Error>,
}

impl Share {
    /// The zones to claim, and those to stop. Workers aim for equal numbers, and only the leases decide.
    fn plan(&mut self, worker: &Worker, keeps_none: bool) -> (Vec<ZoneId>, Vec<ZoneId>) {
        if keeps_none {
            return (Vec::new(), self.held.iter().copied().collect());
        }
        self.resting.retain(|_, until| *until > Instant::now());
        let (realm, peers) = (worker.register.now(), worker.peers());
        let kept: BTreeSet<ZoneId> =
            peers.iter().flat_map(|peer| &peer.zones).chain(&self.held).copied().collect();
        let all: Vec<ZoneId> = realm.open_zones().chain(realm.closed.iter().copied()).collect();
        let free: Vec<ZoneId> = all.iter().copied().filter(|zone| !kept.contains(zone)).collect();
        let loads: Vec<usize> = peers
            .iter()
            .filter(|peer| !peer.is_leaving && peer.fingerprint == worker.atlas.fingerprint)
            .map(|peer| peer.zones.len())
            .collect();
        let quota = all.len().div_ceil(loads.len() + 1);
        let wanted = free.iter().copied().filter(|zone| !self.resting.contains_key(zone));
        let mut given: Vec<ZoneId> = self.held.iter().copied().filter(|&zone| !realm.has(zone)).collect();
        let is_settled = free.is_empty() && self.stopping.is_empty();
        if is_settled && loads.iter().any(|&load| load + 2 <= self.held.len()) {
            given.extend(self.held.last());
        }
        given.extend(&self.stopping);
        (wanted.take(quota.saturating_sub(self.held.len())).collect(), given)
    }
}
