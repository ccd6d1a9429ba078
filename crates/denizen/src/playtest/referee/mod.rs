//! Watches a world and notes what looks stupid.
//!
//! It judges from positions, events and its own rays and paths. It never asks a brain what that believes, since a
//! brain that is wrong would then be its own witness.

mod peace;
mod record;
mod rules;

use std::collections::{BTreeMap, BTreeSet};

use denizen_core::internal::peek::Peek;
use denizen_core::{Event, EventKind, Id, Npc, World};
use glam::Vec3;

use super::finding::{FindingSort, Incident};
use record::Record;

/// Looks in each second.
const LOOKS: u32 = 10;
/// Seconds for which one who was hurt counts as fighting.
const SMARTING: f64 = 5.0;

/// Something that has been wrong since a time, for long enough to report.
struct Fault {
    since: f64,
    /// Where, unless that is where the NPC is.
    position: Option<Vec3>,
    reason: String,
}

impl Fault {
    fn since(since: f64, reason: impl Into<String>) -> Self {
        Self { since, position: None, reason: reason.into() }
    }
}

/// One NPC at one moment, with all that a rule may consult.
struct Moment<'a> {
    world: &'a World,
    npc: Npc<'a>,
    now: f64,
    /// When each NPC or player was last attacked or hurt by an NPC.
    beset: &'a BTreeMap<Id, f64>,
    hurt: &'a BTreeMap<Id, f64>,
    /// Each player whose way is barred, and by whom.
    blocked: &'a [(Id, Id)],
}

type Rule = fn(&mut Record, &Moment<'_>) -> Option<Fault>;

const RULES: [(FindingSort, Rule); 11] = [
    (FindingSort::IdleUnderFire, rules::idle_under_fire),
    (FindingSort::NeverCloses, rules::never_closes),
    (FindingSort::CannotLand, rules::cannot_land),
    (FindingSort::Blind, rules::blind),
    (FindingSort::Dithering, rules::dithering),
    (FindingSort::FalseCover, rules::false_cover),
    (FindingSort::SafeSpot, rules::safe_spot),
    (FindingSort::Stuck, peace::stuck),
    (FindingSort::OutOfLevel, peace::out_of_level),
    (FindingSort::FollowerLost, peace::follower_lost),
    (FindingSort::FollowerInTheWay, peace::follower_in_the_way),
];

#[derive(Default)]
pub(crate) struct Referee {
    records: BTreeMap<Id, Record>,
    beset: BTreeMap<Id, f64>,
    hurt: BTreeMap<Id, f64>,
    /// The incidents that are still going on.
    open: BTreeMap<(Id, FindingSort), usize>,
    incidents: Vec<Incident>,
    /// Those who have fought or followed a player.
    met: BTreeSet<Id>,
}

impl Referee {
    /// For a world that may have been running already, whose earlier events it has missed.
    pub fn of(world: &World) -> Self {
        let mut referee = Self::default();
        for npc in world.npcs() {
            referee.records.entry(npc.id()).or_insert_with(|| Record::new(npc, world.time())).enemy =
                npc.enemy();
        }
        referee
    }

    /// Call it after each step. `blocked` has each player whose way is barred, and by whom.
    pub fn follow(&mut self, world: &World, blocked: &[(Id, Id)]) {
        let (peek, now) = (Peek(world), world.time());
        let awake = || peek.awake().filter_map(|someone| world.npc(someone.id()).ok());
        for npc in awake().filter(|npc| npc.is_alive()) {
            let record = self.records.entry(npc.id()).or_insert_with(|| Record::new(npc, now));
            let has_attacked =
                record.watch_clip(peek.attack_clip(npc).filter(|_| !record::is_suppressing(npc)), now);
            if has_attacked && let Some(enemy) = record.enemy {
                self.beset.insert(enemy, now);
            }
        }
        for event in world.events() {
            self.hear(world, event);
        }
        let period = (world.tick_rate() / LOOKS).max(1);
        if world.tick().is_multiple_of(period.into()) {
            for npc in awake().filter(|npc| npc.is_alive()) {
                self.look_at(world, npc, blocked, f64::from(period) / f64::from(world.tick_rate()));
            }
        }
    }

    fn hear(&mut self, world: &World, event: &Event) {
        let Some(id) = event.id else { return };
        let now = world.time();
        if let EventKind::Damaged { by: Some(by), .. } = event.kind
            && let Ok(attacker) = world.npc(by)
        {
            self.hurt.insert(id, now);
            self.beset.insert(id, now);
            let is_meant = self.records.get_mut(&by).is_some_and(|record| record.land_blow(id, now));
            if by == id || (!is_meant && Peek(world).are_friends(attacker, id)) {
                let victim = world.someone(id).ok().and_then(|victim| victim.name().or(victim.kind()));
                let victim = if by == id { "itself" } else { victim.unwrap_or("a player") };
                self.report(by, FindingSort::FriendHit, Fault::since(now, format!("it hurt {victim}")), now);
            }
        }
        let fault = self.records.get_mut(&id).and_then(|record| record.hear(world, id, &event.kind));
        if let Some((sort, fault)) = fault {
            self.report(id, sort, fault, now);
        }
    }

    fn look_at(&mut self, world: &World, npc: Npc<'_>, blocked: &[(Id, Id)], seconds: f64) {
        let (id, now) = (npc.id(), world.time());
        let Some(record) = self.records.get_mut(&id) else { return };
        record.watch_body(world, npc, now);
        let is_player = |other: Id| world.someone(other).is_ok_and(|other| other.is_player());
        let attacker = record.attacker.filter(|_| now - record.hurt_at < SMARTING);
        let others = [record.enemy, attacker, npc.leader().filter(|&leader| is_player(leader))];
        if record.enemy.is_some() || (others.iter().any(Option::is_some) && Peek(world).is_free(npc)) {
            record.engage(now, seconds);
        }
        if others.into_iter().flatten().any(is_player) {
            self.met.insert(id);
        }
        let moment = Moment { world, npc, now, beset: &self.beset, hurt: &self.hurt, blocked };
        let faults = RULES.map(|(sort, rule)| (sort, rule(record, &moment)));
        for (sort, fault) in faults {
            match (fault, self.open.get(&(id, sort))) {
                (Some(fault), Some(&index)) => {
                    let incident = &mut self.incidents[index];
                    (incident.seconds, incident.reason) = (now - incident.time, fault.reason);
                }
                (Some(fault), None) => {
                    self.open.insert((id, sort), self.incidents.len());
                    self.report(id, sort, fault, now);
                }
                (None, _) => _ = self.open.remove(&(id, sort)),
            }
        }
    }

    fn report(&mut self, id: Id, sort: FindingSort, fault: Fault, now: f64) {
        let Some(record) = self.records.get(&id) else { return };
        self.incidents.push(Incident {
            sort,
            id,
            name: record.name.clone(),
            kind: record.kind.clone(),
            time: fault.since,
            seconds: now - fault.since,
            position: fault.position.unwrap_or(record.position).into(),
            reason: fault.reason,
        });
    }

    /// In the order in which they were noticed.
    pub fn incidents(&self) -> &[Incident] {
        &self.incidents
    }

    pub fn met(&self) -> &BTreeSet<Id> {
        &self.met
    }

    /// The kind of an NPC that may have gone, and where it last was.
    pub fn last_seen(&self, id: Id) -> Option<(&str, [f32; 3])> {
        self.records.get(&id).map(|record| (&*record.kind, record.position.into()))
    }

    /// The NPC-seconds spent fighting or following.
    pub fn engaged_seconds(&self) -> f64 {
        self.records.values().flat_map(|record| &record.engaged).map(|[from, to]| to - from).sum()
    }

    /// Those of them that lie inside any incident.
    pub fn faulty_seconds(&self) -> f64 {
        let mut spans: Vec<(Id, f64, f64)> = self
            .incidents
            .iter()
            .map(|incident| (incident.id, incident.time, incident.time + incident.seconds))
            .collect();
        spans.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (mut total, mut counted) = (0.0, None::<(Id, f64)>);
        for (id, from, to) in spans {
            let from = counted.filter(|last| last.0 == id).map_or(from, |last| last.1.max(from));
            let overlaps =
                self.records[&id].engaged.iter().map(|span| (span[1].min(to) - span[0].max(from)).max(0.0));
            total += overlaps.sum::<f64>();
            counted = Some((id, from.max(to)));
        }
        total
    }
}
