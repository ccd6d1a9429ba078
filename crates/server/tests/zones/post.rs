//! Zones in one thread, with a post between them that can be slow and repeats every letter.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use denizen::internal::{Serving, Territories};
use denizen::{Level, Project, ProjectBuilder};
use denizen_server::protocol::{Route, read_call, write_events};
use denizen_server::zone::{Book, Calls, Entry, Letters, Outcome, Posted, Refusal, Whereabouts, Zone};
use denizen_server::{Atlas, Gid};
use serde_json::{Value, json};

pub const SEED: u64 = 7;

/// 100 m by 40, with a pillar on the middle border. Its four zones meet at x = -25, 0 and 25.
pub fn marches() -> ProjectBuilder {
    let level = Level::builder()
        .block([-50.0, -1.0, -20.0], [50.0, 0.0, 20.0])
        .block([-1.0, 0.0, 8.0], [1.0, 3.0, 10.0]);
    Project::builder(level.build().unwrap())
}

type Checkpoint = (Vec<u8>, Book);

pub struct Realm {
    atlas: Atlas,
    pub zones: Vec<Zone>,
    /// Each with the tick on which it arrives.
    mail: BTreeMap<(u32, u32), VecDeque<(u64, Posted)>>,
    /// Each zone's checkpoint, and its entries since.
    logs: Vec<(Option<Checkpoint>, Vec<Vec<Entry>>)>,
    pub events: Vec<Value>,
    /// The ticks for which each zone is yet to be down.
    pub down: Vec<u32>,
    pub delay: u64,
    /// Is done to each letter as it is first posted.
    pub tamper: fn(&mut Posted),
    pub allows_faults: bool,
    pub tick: u64,
    requests: u64,
}

impl Realm {
    pub fn of(project: ProjectBuilder) -> Self {
        let serving =
            Serving { territories: Territories::Grid([4, 1]), margin: Some(22.0), ..Serving::default() };
        Self::new(Atlas::new(project.build().unwrap(), &serving, BTreeMap::new()))
    }

    pub fn new(atlas: Atlas) -> Self {
        let zones = (0..atlas.zones()).map(|zone| Zone::new(&atlas.site(zone, SEED)).unwrap()).collect();
        Self::resume(atlas, zones)
    }

    /// Zones that have run already need a checkpoint before they can crash.
    pub fn resume(atlas: Atlas, zones: Vec<Zone>) -> Self {
        let (count, tick) = (zones.len(), zones[0].world.tick());
        let mut realm = Self {
            atlas,
            zones,
            mail: BTreeMap::new(),
            logs: vec![(None, Vec::new()); count],
            events: Vec::new(),
            down: vec![0; count],
            delay: 2,
            tamper: |_| {},
            allows_faults: false,
            tick,
            // No tick has had more than one.
            requests: tick,
        };
        for number in 0..count {
            realm.post_afresh(number);
        }
        realm
    }

    pub fn step(&mut self) {
        self.step_with(None);
    }

    fn step_with(&mut self, mut calls: Option<(u32, Calls)>) -> Option<Outcome> {
        let mut outcome = None;
        self.tick += 1;
        for number in 0..self.atlas.zones() {
            if self.down[number as usize] > 0 {
                self.down[number as usize] -= 1;
                continue;
            }
            let mut entries = Vec::new();
            for (&(from, _), letters) in self.mail.iter_mut().filter(|(ends, _)| ends.1 == number) {
                while let Some((_, posted)) = letters.pop_front_if(|letter| letter.0 <= self.tick) {
                    let entry =
                        Entry::Letters(Letters { from, first: posted.number, letters: vec![posted.letter] });
                    entries.extend([entry.clone(), entry]);
                }
            }
            for other in &self.zones {
                entries.push(Entry::Delivered { to: other.number, count: other.received_from(number) });
            }
            entries.extend(calls.take_if(|calls| calls.0 == number).map(|calls| Entry::Calls(calls.1)));
            let zone = &mut self.zones[number as usize];
            let mut turn = zone.tick(&entries);
            self.logs[number as usize].1.push(entries);
            outcome = outcome.or(turn.outcomes.pop().flatten().and_then(|mut outcomes| outcomes.pop()));
            let mut json = String::new();
            let place = (number, zone.world.level().frame(), 30);
            write_events(&Vec::from_iter(turn.chapter.map(Arc::new)), 0, None, place, &mut json);
            for mut event in serde_json::from_str::<Vec<Value>>(&format!("[{json}]")).unwrap() {
                assert!(self.allows_faults || event["type"] != "fault", "{event}");
                event["zone"] = json!(number);
                self.events.push(event);
            }
            for mut posted in turn.letters {
                (self.tamper)(&mut posted);
                self.mail.entry((number, posted.to)).or_default().push_back((self.tick + self.delay, posted));
            }
        }
        outcome
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds * 30.0) as u32 {
            self.step();
        }
    }

    #[track_caller]
    pub fn until(&mut self, seconds: f32, holds: impl Fn(&Self) -> bool) {
        let end = self.tick + (seconds * 30.0) as u64;
        while !holds(self) {
            assert!(
                self.tick < end,
                "it never came about; last events: {:#?}",
                &self.events[self.events.len().saturating_sub(8)..]
            );
            self.step();
        }
    }

    /// As a gateway would make it. Each try takes a tick.
    pub fn try_call(&mut self, call: Value) -> Result<Value, Refusal> {
        let frame = self.zones[0].world.level().frame();
        let request = read_call(call.as_object().unwrap().clone(), &|_| frame)?;
        let mut zone = request.origin.unwrap_or_else(|| self.atlas.zone_for(&request.call.arguments));
        let mut cards = Vec::new();
        for _ in 0..600 {
            self.requests += 1;
            let calls = vec![request.call.clone()];
            let calls =
                Calls { session: 1, number: self.requests, client: "".into(), calls, cards: cards.clone() };
            // The usual way to a subject is already known.
            let owner = request.call.subject.and_then(|id| self.owner(id.0));
            match self.step_with(Some((owner.unwrap_or(zone), calls))) {
                Some(Outcome::Answer(_) | Outcome::Refused(_))
                    if request.row.route == Route::Everywhere && zone + 1 < self.atlas.zones() =>
                {
                    zone += 1
                }
                Some(Outcome::Answer(json)) => return Ok(serde_json::from_str(&json).unwrap()),
                Some(Outcome::Refused(refusal)) => return Err(refusal),
                Some(Outcome::Moved(to)) => zone = to,
                Some(Outcome::Needs(id))
                    if self.zones[id.birthplace() as usize].find(id) == Whereabouts::Gone =>
                {
                    return Err(Refusal::stale(id));
                }
                Some(Outcome::Needs(id)) => {
                    cards.extend(self.owner(id.0).and_then(|zone| self.zones[zone as usize].card(id)))
                }
                Some(Outcome::Later) | None => {}
            }
        }
        panic!("{call} reached nobody");
    }

    #[track_caller]
    pub fn call(&mut self, call: Value) -> Value {
        self.try_call(call.clone()).unwrap_or_else(|refusal| panic!("{call}: {refusal:?}"))
    }

    pub fn spawn(&mut self, spawn: Value) -> u64 {
        self.call(json!({ "call": "spawn", "spawn": spawn })).as_u64().unwrap()
    }

    pub fn player(&mut self, x: f32, health: f32) -> u64 {
        self.call(json!({ "call": "add_actor", "actor": { "at": [x, 0, 0], "health": health } }))
            .as_u64()
            .unwrap()
    }

    /// Along the X axis, in metres per second.
    pub fn walk(&mut self, player: u64, [from, to]: [f32; 2], speed: f32) {
        let (start, ticks) = (self.tick, (to - from).abs() / speed * 30.0);
        while ((self.tick - start) as f32) < ticks {
            let x = from + (to - from) * (self.tick - start + 1) as f32 / ticks;
            self.call(json!({ "call": "move_actor", "id": player, "to": [x, 0, 0], "yaw": 0 }));
        }
    }

    /// `None` while they are between two.
    pub fn owner(&self, id: u64) -> Option<u32> {
        let mut owners = self.zones.iter().filter(|zone| matches!(zone.find(Gid(id)), Whereabouts::Here(_)));
        let owner = owners.next().map(|zone| zone.number);
        assert!(owners.next().is_none(), "two zones have {id}");
        owner
    }

    pub fn body(&self, id: u64) -> Option<denizen::Someone<'_>> {
        let zone = &self.zones[self.owner(id)? as usize];
        let Whereabouts::Here(local) = zone.find(Gid(id)) else { return None };
        zone.world.someone(local).ok()
    }

    pub fn is_near(&self, id: u64, x: f32) -> bool {
        self.body(id).is_some_and(|body| (body.position()[0] - x).abs() < 1.5)
    }

    pub fn told<'a>(&'a self, sort: &'a str) -> impl Iterator<Item = &'a Value> {
        self.events.iter().filter(move |event| event["type"] == sort)
    }

    pub fn count(&self, sort: &str, id: u64) -> usize {
        self.told(sort).filter(|event| event["id"] == id).count()
    }

    pub fn spawned(&self, name: &str) -> Vec<u64> {
        self.told("spawned")
            .filter(|event| event["name"] == name)
            .map(|event| event["id"].as_u64().unwrap())
            .collect()
    }

    /// A zone's entries on each tick since its checkpoint.
    pub fn log(&self, zone: usize) -> &[Vec<Entry>] {
        &self.logs[zone].1
    }

    pub fn checkpoint(&mut self, zone: usize) {
        let (snapshot, book) = self.zones[zone].freeze();
        self.logs[zone] = (Some((snapshot.save(), book)), Vec::new());
    }

    /// Makes the zone again from its log, which must give the same state. Its letters are sent afresh.
    pub fn crash(&mut self, number: usize) {
        let (site, (checkpoint, entries)) = (self.atlas.site(number as u32, SEED), &self.logs[number]);
        let mut zone = match checkpoint.clone() {
            Some((save, book)) => Zone::load(&site, &save, book).unwrap().0,
            None => Zone::new(&site).unwrap(),
        };
        for entries in entries {
            zone.tick(entries);
        }
        if !entries.is_empty() {
            assert_eq!(
                zone.state_hash(),
                self.zones[number].state_hash(),
                "zone {number}, on tick {}",
                self.tick
            );
        }
        self.zones[number] = zone;
        self.post_afresh(number);
    }

    fn post_afresh(&mut self, number: usize) {
        let zone = &self.zones[number];
        self.mail.retain(|ends, _| ends.0 != zone.number);
        for posted in zone.undelivered() {
            self.mail
                .entry((zone.number, posted.to))
                .or_default()
                .push_back((self.tick + self.delay, posted));
        }
    }
}
