//! Runs the rounds, and keeps their figures. The `Realm` itself fails on a script's fault, and on a replay that differs.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use denizen::{Project, Seed};
use denizen_server::Atlas;
use denizen_server::stored::Checkpoint;
use denizen_server::zone::Chronicle;

use crate::allocations::Gauge;
use crate::checks::{Peaks, check_at_rest, check_bounds};
use crate::dice::Dice;
use crate::players::Players;
use crate::post::Realm;

/// Ticks in a second.
pub const RATE: u64 = 30;
/// In ticks: between two checks, and for the camp to settle after the players leave.
const CHECK_PERIOD: u64 = 10 * RATE;
const SETTLING: u64 = 60 * RATE;
/// The bytes by which the later rounds may pass the earlier ones. Buffers grow to the busiest moment so far, a crash
/// empties them, and corpses come and go.
const HEAP_SLACK: usize = 384 << 10;
const STORED_SLACK: usize = 16 << 10;

struct Footprint {
    tick: u64,
    /// Of the zones, their script VM and this test, once the VM's garbage is collected.
    heap: usize,
    /// Of all the zones' checkpoints, without their events.
    stored: usize,
}

pub struct Soak {
    pub tally: BTreeMap<&'static str, u64>,
    realm: Realm,
    players: Players,
    dice: Dice,
    /// All who are in the world by what a client has been told, each with the zone where they were last found.
    told_of: BTreeMap<u64, Option<u32>>,
    next_check: u64,
    peaks: Peaks,
    footprints: Vec<Footprint>,
    gauge: Gauge,
}

impl Soak {
    pub fn new(seed: u64) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/warcamp");
        let project = Project::open(&folder).unwrap().threads(1).build().unwrap();
        let players = Players::new(project.world(Seed(seed)).unwrap());
        let atlas = Atlas::new(project, &denizen::internal::serving(&folder).unwrap(), BTreeMap::new());
        let (footprints, gauge) = (Vec::with_capacity(1000), Gauge::start());
        let (realm, (tally, told_of, peaks)) = (Realm::new(atlas), Default::default());
        assert_eq!(u64::from(realm.zones[0].world.tick_rate()), RATE);
        Self { tally, realm, players, dice: Dice(seed), told_of, next_check: 0, peaks, footprints, gauge }
    }

    /// Each round is an hour at most, and ends with everyone leaving.
    pub fn run(&mut self, hours: f64) {
        let (ticks, rounds) = ((hours * 3600.0) as u64 * RATE, (hours.ceil() as u64).max(4));
        for round in 1..=rounds {
            while self.realm.tick + SETTLING < ticks * round / rounds {
                self.players.act(&mut self.realm, &mut self.dice);
                self.realm.step();
                self.read_events();
                if self.realm.tick >= self.next_check {
                    self.next_check = self.realm.tick + CHECK_PERIOD;
                    self.find_everyone();
                    check_bounds(&self.realm, &mut self.peaks);
                    self.disturb();
                }
            }
            self.players.all_leave(&mut self.realm);
            self.realm.delay = 2;
            self.realm.run((SETTLING / RATE) as f32);
            self.realm
                .until(120.0, |realm| realm.zones.iter().all(|zone| zone.undelivered().next().is_none()));
            self.read_events();
            check_at_rest(&self.realm, &self.told_of.keys().copied().collect());
            self.measure();
        }
    }

    fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    fn read_events(&mut self) {
        for event in std::mem::take(&mut self.realm.events) {
            let (id, is_player) = (event["id"].as_u64(), event["name"] == "player");
            match event["type"].as_str().unwrap() {
                "spawned" => {
                    assert!(self.told_of.insert(id.unwrap(), None).is_none(), "it came twice: {event}");
                    self.count(if is_player { "joins" } else { "spawns" });
                }
                "removed" => {
                    assert!(self.told_of.remove(&id.unwrap()).is_some(), "it left twice: {event}");
                    self.count(if is_player { "logouts" } else { "removals" });
                }
                "died" => self.count(if is_player { "player deaths" } else { "NPC deaths" }),
                "damaged" => self.count("blows"),
                _ => {}
            }
        }
    }

    /// `Realm::owner` fails for someone whom two zones have.
    fn find_everyone(&mut self) {
        for (&id, last) in &mut self.told_of {
            let (Some(zone), Some(body)) = (self.realm.owner(id), self.realm.body(id)) else { continue };
            if last.is_some_and(|last| last != zone) {
                let what = if body.is_player() { "player crossings" } else { "NPC crossings" };
                *self.tally.entry(what).or_default() += 1;
            }
            *last = Some(zone);
        }
    }

    fn disturb(&mut self) {
        let zones = self.realm.zones.len();
        self.realm.checkpoint(self.dice.below(zones));
        self.count("checkpoints");
        match self.dice.below(6) {
            0 => {
                // The last zone never crashes, so that a leak outside the stored state would show.
                self.realm.crash(self.dice.below(zones - 1));
                self.count("crashes");
            }
            1 => {
                self.realm.down[self.dice.below(zones)] = self.dice.below(90) as u32;
                self.count("stalls");
            }
            2 => self.realm.delay = 1 + self.dice.below(10) as u64,
            _ => {}
        }
    }

    fn measure(&mut self) {
        let mut stored = 0;
        for number in 0..self.realm.zones.len() {
            // This drops the zone's log, which is no leak.
            self.realm.checkpoint(number);
            let (snapshot, book) = self.realm.zones[number].freeze();
            stored +=
                Checkpoint { save: snapshot.save(), book, chronicle: Chronicle::default() }.to_bytes().len();
        }
        denizen_luau::collect_garbage();
        self.footprints.push(Footprint { tick: self.realm.tick, heap: self.gauge.read().held, stored });
    }

    pub fn check_memory_is_flat(&self) {
        let halves: [&[Footprint]; 2] = self.footprints.split_at(self.footprints.len() / 2).into();
        let [before, after] = halves.map(|half| half.iter().map(|round| round.heap).max().unwrap());
        assert!(after <= before + HEAP_SLACK, "the heap grew from {before} to {after} bytes");
        let [before, after] = halves.map(|half| half.iter().map(|round| round.stored).max().unwrap());
        assert!(after <= before + STORED_SLACK, "the checkpoints grew from {before} to {after} bytes");
    }
}

impl fmt::Display for Soak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:>9} ticks", self.realm.tick)?;
        for (what, count) in &self.tally {
            writeln!(f, "{count:>9} {what}")?;
        }
        for (what, most) in &self.peaks {
            writeln!(f, "{most:>9} {what} at most, in one zone")?;
        }
        writeln!(f, "   minute  heap, bytes  checkpoints, bytes")?;
        for Footprint { tick, heap, stored } in &self.footprints {
            writeln!(f, "{:>9} {heap:>12} {stored:>19}", tick / RATE / 60)?;
        }
        Ok(())
    }
}
