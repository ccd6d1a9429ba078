//! A client's messages, as a gateway reads them and two zones carry them out, with no socket or clock.
//!
//! Beyond a panic, it is a fault if a query changes a zone, if a client is sent what is not JSON, or if the log or a
//! checkpoint could not be read again. `cargo test` runs this too, on seeded mutations of `fuzz/seeds/wire`.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use denizen::internal::{Serving, Territories};
use denizen::{Kind, Level, Node, Project};
use denizen_server::protocol::{Message, Route, read_call, write_events};
use denizen_server::stored::{Checkpoint, Record, Stretch};
use denizen_server::zone::{
    Calls, Chronicle, Entry, Letters, Outcome, Refusal, Sights, Whereabouts, Zone, ZoneCall,
};
use denizen_server::{Atlas, ZoneId};
use serde_json::{Map, Value};

const ZONES: [ZoneId; 2] = [0, 1];
const SEED: u64 = 1;
/// Each takes a tick, and someone is between two zones for only a few.
const MOST_TRIES: usize = 12;

/// A floor of 20 m by 10, whose zones meet at x = 0.
static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
    let level = Level::builder().block([-10.0, -1.0, -5.0], [10.0, 0.0, 5.0]).build().unwrap();
    let smith = Kind::new("smith").host_task("forge").brain(Node::named("forge"));
    let smith = smith.var("coins", 0).on("greet", |me| me.set_var("coins", 1));
    let serving = Serving { territories: Territories::Grid([2, 1]), margin: Some(8.0), ..Serving::default() };
    Atlas::new(Project::builder(level).kind(smith).threads(1).build().unwrap(), &serving, BTreeMap::new())
});

/// Each line is a message. It goes on after a refusal, and gives the first.
pub fn converse(data: &[u8]) -> Result<(), Refusal> {
    let (mut zones, mut outcomes) = (Zones::new(), Vec::new());
    for line in data.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()) {
        match Message::read(line) {
            Ok(Message::Hello(hello)) => outcomes.push(hello.check().map_err(Refusal::from)),
            Ok(Message::Batch(batch)) => {
                for call in batch.calls {
                    outcomes.push(zones.call(call));
                }
            }
            Err((_, refusal)) => outcomes.push(Err(refusal)),
        }
    }
    zones.run(15);
    zones.restart();
    zones.run(3);
    outcomes.into_iter().collect()
}

struct Zones {
    zones: [Zone; 2],
    /// For each zone's next tick.
    entries: [Vec<Entry>; 2],
    requests: u64,
}

impl Zones {
    fn new() -> Self {
        let zones = ZONES.map(|zone| Zone::new(&ATLAS.site(zone, SEED)).unwrap());
        Self { zones, entries: Default::default(), requests: 0 }
    }

    fn call(&mut self, json: Map<String, Value>) -> Result<(), Refusal> {
        let frame = self.zones[0].world.level().frame();
        let request = read_call(json, &|_| frame)?;
        match (request.origin, request.row.route) {
            // Those open and close instances, and reach no zone.
            (_, Route::Gateway) => Ok(()),
            (Some(zone), _) => self.deliver(zone, &request.call),
            (None, Route::Everywhere) => {
                let [west, east] = ZONES.map(|zone| self.deliver(zone, &request.call));
                west.or(east)
            }
            (None, _) => self.deliver(ATLAS.zone_for(&request.call.arguments), &request.call),
        }
    }

    fn deliver(&mut self, mut zone: ZoneId, call: &ZoneCall) -> Result<(), Refusal> {
        let mut cards = Vec::new();
        for _ in 0..MOST_TRIES {
            if !ZONES.contains(&zone) {
                break;
            }
            self.requests += 1;
            let (number, calls) = (self.requests, vec![call.clone()]);
            match self.ask(zone, Calls { session: 1, number, client: "".into(), calls, cards: cards.clone() })
            {
                Outcome::Answer(json) => {
                    serde_json::from_str::<Value>(&json).unwrap();
                    return Ok(());
                }
                Outcome::Refused(refusal) => return Err(refusal),
                Outcome::Moved(to) => zone = to,
                Outcome::Needs(id) => {
                    let owner = self.zones.iter().find(|zone| matches!(zone.find(id), Whereabouts::Here(_)));
                    cards.extend(owner.and_then(|owner| owner.card(id)));
                }
                Outcome::Later => {}
            }
        }
        Err(Refusal::new("unavailable", format!("no zone took `{}`", call.name)))
    }

    /// It takes a tick. As in a server, only an input goes into the log.
    fn ask(&mut self, zone: ZoneId, calls: Calls) -> Outcome {
        if calls.is_input() {
            self.entries[zone as usize].push(Entry::Calls(calls));
            return self.tick().unwrap();
        }
        let zone = &mut self.zones[zone as usize];
        let before = zone.state_hash();
        let outcome = zone.answer(&calls).remove(0);
        assert_eq!(zone.state_hash(), before, "a query changed its zone");
        self.tick();
        outcome
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.tick();
        }
    }

    /// Gives the outcome of the call that was waiting, if one was.
    fn tick(&mut self) -> Option<Outcome> {
        let mut outcome = None;
        for (zone, entries) in self.zones.iter_mut().zip(std::mem::take(&mut self.entries)) {
            let output = zone.tick(&entries);
            let entries = vec![(zone.world.tick(), entries)];
            Record::from_bytes(&Record::Ticks(Stretch { entries, ..Stretch::default() }).to_bytes()).unwrap();
            outcome = outcome.or(output.outcomes.into_iter().flatten().flatten().next());
            for posted in output.letters {
                let letters =
                    Letters { from: zone.number, first: posted.number, letters: vec![posted.letter] };
                self.entries[posted.to as usize].push(Entry::Letters(letters));
            }
            for (from, count) in zone.received() {
                self.entries[from as usize].push(Entry::Delivered { to: zone.number, count });
            }
            if let Some(chapter) = output.chapter {
                let place = (zone.number, zone.world.level().frame(), zone.world.tick_rate());
                let mut events = String::new();
                write_events(&[Arc::new(chapter)], 0, None, place, &mut events);
                serde_json::from_str::<Value>(&format!("[{events}]")).unwrap();
            }
            zone.sights(&Sights::new());
        }
        outcome
    }

    fn restart(&mut self) {
        for zone in &mut self.zones {
            let (snapshot, book) = zone.freeze();
            let bytes =
                Checkpoint { save: snapshot.save(), book, chronicle: Chronicle::default() }.to_bytes();
            let Checkpoint { save, book, .. } = Checkpoint::from_bytes(&bytes).unwrap();
            *zone = Zone::load(&ATLAS.site(zone.number, SEED), &save, book).unwrap().0;
        }
    }
}
