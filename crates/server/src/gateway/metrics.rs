//! A worker's figures, in Prometheus's text format.

use std::fmt::Write;

use crate::keeper::Gauges;
use crate::worker::Worker;

type Reading = fn(&Gauges) -> f64;

/// A name that ends in `_total` is a counter's.
const OF_ZONES: [(&str, &str, Reading); 14] = [
    ("tick", "Ticks that the zone has ever run", |zone| zone.tick as f64),
    ("unlogged_ticks", "Ticks that are not yet in its log", |zone| {
        zone.tick.saturating_sub(zone.logged_tick) as f64
    }),
    ("residents", "Its own NPCs and actors", |zone| zone.residents as f64),
    ("awake", "Those of them who are not dormant", |zone| zone.awake as f64),
    ("proxies", "Those of other zones whom it sees", |zone| zone.proxies as f64),
    ("busy_seconds_total", "Time spent in ticks", |zone| zone.busy.as_secs_f64()),
    ("skipped_seconds_total", "Time for which it was down or behind", |zone| zone.seconds_skipped),
    ("calls_total", "Calls that went into its log", |zone| zone.calls as f64),
    ("refusals_total", "Requests that it was too busy to take", |zone| zone.refused_as_busy as f64),
    ("faults_total", "Faults of scripts, caps and borders", |zone| zone.faults as f64),
    ("log_records_total", "Records appended to its log", |zone| zone.records as f64),
    ("log_bytes_total", "Bytes appended to its log", |zone| zone.log_bytes as f64),
    ("checkpoints_total", "Checkpoints written", |zone| zone.checkpoints as f64),
    ("checkpoint_seconds", "What the last one took to make", |zone| zone.checkpoint_time.as_secs_f64()),
];

fn family(text: &mut String, name: &str, help: &str, samples: impl IntoIterator<Item = (String, f64)>) {
    let sort = if name.ends_with("_total") { "counter" } else { "gauge" };
    _ = writeln!(text, "# HELP denizen_{name} {help}.\n# TYPE denizen_{name} {sort}");
    for (labels, value) in samples {
        _ = writeln!(text, "denizen_{name}{labels} {value}");
    }
}

pub fn exposition(worker: &Worker, clients: usize) -> String {
    let (mut text, zones) = (String::new(), worker.gauges());
    let [sent, received] = worker.network.as_ref().map_or([0; 2], |network| network.bytes());
    let own = [
        ("clients", "Connected game servers", clients as f64),
        ("workers", "Workers that this one knows of, with itself", worker.peers().len() as f64 + 1.0),
        (
            "standing_by",
            "1 while an older worker has another project",
            worker.is_standing_by.load(std::sync::atomic::Ordering::Relaxed).into(),
        ),
        ("zones", "Zones and instances that run here", zones.len() as f64),
        ("zones_missing", "Zones of the open world that run nowhere", worker.missing().len() as f64),
        ("instances", "Open instances", worker.register.now().instances.len() as f64),
        ("broker_sent_bytes_total", "Bytes sent to NATS", sent as f64),
        ("broker_received_bytes_total", "Bytes received from NATS", received as f64),
    ];
    for (name, help, value) in own {
        family(&mut text, name, help, [(String::new(), value)]);
    }
    for (name, help, read) in OF_ZONES {
        let samples = zones.iter().map(|(zone, gauges)| (format!("{{zone=\"{zone}\"}}"), read(gauges)));
        family(&mut text, &format!("zone_{name}"), help, samples);
    }
    text
}
