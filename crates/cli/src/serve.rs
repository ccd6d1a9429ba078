//! `denizen serve`.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::Args;
use denizen::{Error, ErrorKind, Result};
use denizen_server::{Atlas, Backing, NatsSettings, Server, Settings, Verdict};
use serde_json::json;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::arguments::Source;
use crate::{Report, loading, terminal};

const STATE: &str = ".denizen-state";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The port to listen on. With 0, any that is free
    #[arg(long, value_name = "N", default_value_t = 7350)]
    port: u16,
    /// Listen on this address and not on loopback. Clients then need the token in DENIZEN_TOKEN
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", hide_default_value = true)]
    listen: IpAddr,
    /// The folder for logs and checkpoints [default: .denizen-state, in the project]
    #[arg(long, value_name = "FOLDER", conflicts_with = "nats")]
    state: Option<PathBuf>,
    /// Where the random numbers of a new world start
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The longest time between a zone's checkpoints
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=86_400))]
    checkpoint_every: u32,
    /// Never trim the logs, so that --verify can replay all that ever happened
    #[arg(long)]
    keep_logs: bool,
    /// Serve nothing. Replay each zone's log, and say whether that gives the states that it had
    #[arg(long)]
    verify: bool,
    /// Run this many times as fast as real time, for tests
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    speed: u16,
    /// Share the zones with other workers through these NATS servers, with commas between
    #[arg(long, value_name = "URL", env = "DENIZEN_NATS", hide_env_values = true)]
    nats: Option<String>,
    /// What the names of this world's stream, buckets and subjects begin with
    #[arg(long, value_name = "NAME", default_value = "denizen", requires = "nats")]
    nats_name: String,
    /// The copies that JetStream keeps of a new world [default: 3 on a cluster, or else 1]
    #[arg(long, value_name = "N", requires = "nats", value_parser = clap::value_parser!(u8).range(1..=5))]
    nats_replicas: Option<u8>,
    /// A NATS credentials file
    #[arg(long, value_name = "FILE", requires = "nats")]
    nats_creds: Option<PathBuf>,
    /// The certificate of the authority that signed the NATS servers'
    #[arg(long, value_name = "FILE.pem", requires = "nats")]
    nats_ca: Option<PathBuf>,
    /// This worker's own certificate
    #[arg(long, value_name = "FILE.pem", requires_all = ["nats", "nats_key"])]
    nats_cert: Option<PathBuf>,
    /// The key to that
    #[arg(long, value_name = "FILE.pem", requires = "nats_cert")]
    nats_key: Option<PathBuf>,
}

impl Arguments {
    fn atlas(&self) -> Result<Atlas> {
        let (project, serving) =
            (loading::load(&self.source, |builder| builder)?, denizen::internal::serving(&self.source.path)?);
        let mut instances = BTreeMap::new();
        for instance in &serving.instances {
            let project = loading::load_instance(&self.source, instance)?;
            terminal::show_problems(project.problems());
            instances.insert(instance.name.clone(), project);
        }
        let atlas = Atlas::new(project, &serving, instances);
        terminal::show_problems(&atlas.problems());
        Ok(atlas)
    }

    fn backing(&self) -> Backing {
        let Some(urls) = self.nats.clone() else {
            let path = &self.source.path;
            let usual = if path.is_dir() { path.join(STATE) } else { path.with_extension(&STATE[1..]) };
            return Backing::Folder(self.state.clone().unwrap_or(usual));
        };
        Backing::Nats(NatsSettings {
            urls,
            name: self.nats_name.clone(),
            replicas: self.nats_replicas.map(Into::into),
            credentials: self.nats_creds.clone(),
            authority: self.nats_ca.clone(),
            identity: self.nats_cert.clone().zip(self.nats_key.clone()).map(Into::into),
        })
    }
}

pub fn serve(arguments: &Arguments, as_json: bool, has_passed: &mut bool) -> Result<Report> {
    let (atlas, backing) = (arguments.atlas()?, arguments.backing());
    if arguments.verify {
        let verdicts = denizen_server::verify(atlas, &backing)?;
        *has_passed = verdicts.iter().all(|verdict| verdict.disagreement.is_none());
        return Ok(judgement(&verdicts));
    }
    let is_asked_to_stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // A second one ends it at once, which loses nothing either.
        signal_hook::flag::register_conditional_shutdown(signal, 130, is_asked_to_stop.clone())
            .and_then(|_| signal_hook::flag::register(signal, is_asked_to_stop.clone()))
            .map_err(|cause| Error::new(ErrorKind::Io, format!("signals cannot be caught: {cause}")))?;
    }
    let (zones, is_alone) = (atlas.zones(), arguments.nats.is_none());
    let settings = Settings {
        address: SocketAddr::new(arguments.listen, arguments.port),
        token: std::env::var("DENIZEN_TOKEN").ok().filter(|token| !token.is_empty()),
        seed: arguments.seed,
        checkpoint_period: Duration::from_secs(arguments.checkpoint_every.into()),
        keeps_logs: arguments.keep_logs,
        speed: arguments.speed.into(),
        report: Arc::new(terminal::warn),
        ..Settings::new(backing)
    };
    let (server, mut is_announced) = (Server::start(atlas, settings)?, false);
    while !is_asked_to_stop.load(Ordering::Relaxed) && !server.has_failed() {
        if !is_announced && (!is_alone || server.is_ready()) {
            let (url, plural) = (format!("ws://{}", server.address()), if zones == 1 { "" } else { "s" });
            let line = if as_json {
                json!({ "url": url, "zones": zones }).to_string()
            } else {
                format!("Serving {zones} zone{plural} at {url}")
            };
            terminal::print(&line);
            is_announced = true;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    server.stop()?;
    Ok(Report { lines: vec!["Stopped".to_owned()], json: json!({ "stopped": true }) })
}

fn judgement(verdicts: &[Verdict]) -> Report {
    let line =
        |Verdict { zone, ticks: [first, last], checkpoints, disagreement }: &Verdict| match disagreement {
            Some(cause) => format!("zone {zone}: {cause}"),
            None => format!(
                "zone {zone}: ticks {first} to {last} replay alike; checkpoints matched: {checkpoints}"
            ),
        };
    let record = |verdict: &Verdict| {
        let Verdict { zone, ticks, checkpoints, disagreement } = verdict;
        json!({ "zone": zone, "ticks": ticks, "checkpoints": checkpoints, "disagreement": disagreement })
    };
    Report {
        lines: verdicts.iter().map(line).collect(),
        json: json!({ "zones": verdicts.iter().map(record).collect::<Vec<_>>() }),
    }
}
