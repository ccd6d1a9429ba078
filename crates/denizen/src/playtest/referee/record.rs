//! What the referee has seen of one NPC. Times are seconds since the world began.

use std::collections::VecDeque;
use std::sync::Arc;

use denizen_core::internal::peek::AttackClip;
use denizen_core::{EventKind, Id, Npc, World};
use glam::Vec3;

use super::Fault;
use crate::playtest::FindingSort;

pub const NEVER: f64 = f64::NEG_INFINITY;
/// One who stays within this many metres has not moved.
const STILL: f32 = 0.75;
/// Attacks this many seconds apart belong to different runs of them.
const PAUSE: f64 = 5.0;
/// Seconds for which a first enemy, or the next after a death, explains one turn back.
const TIME_TO_TURN: f64 = 1.0;

/// Attacks in a row that have hurt nobody.
#[derive(Clone, Copy, Default)]
pub struct Misses {
    pub since: f64,
    pub swings: u32,
    pub others: u32,
    /// Attacks with a shot that ended well short of the enemy, and whether the latest is one.
    pub blocked: u32,
    is_blocked: bool,
}

/// Blows in a row from one player who stands in one place.
#[derive(Clone, Copy)]
pub struct Sniping {
    pub player: Id,
    pub from: Vec3,
    pub since: f64,
    pub blows: u32,
    /// How near the NPC has got.
    pub gap: f32,
}

/// The times of recent changes of one sort.
#[derive(Default)]
pub struct Changes(VecDeque<f64>);

impl Changes {
    pub fn note(&mut self, now: f64) {
        // What is over within one tick never shows.
        if self.0.back() != Some(&now) {
            self.0.push_back(now);
        }
        self.0.drain(..self.0.len().saturating_sub(16));
    }

    /// When the last `count` began, if they all lie within `seconds`.
    pub fn began(&self, count: usize, seconds: f64, now: f64) -> Option<f64> {
        self.0.iter().rev().nth(count - 1).copied().filter(|first| now - first <= seconds)
    }
}

pub struct Record {
    pub name: Option<Arc<str>>,
    pub kind: Arc<str>,
    pub position: Vec3,
    /// Each from one time to another.
    pub engaged: Vec<[f64; 2]>,
    pub enemy: Option<Id>,
    pub enemy_at: Vec3,
    /// Of its enemy, smoothed over about a second.
    pub enemy_speed: f32,
    pub attacker: Option<Id>,
    pub hurt_at: f64,
    /// When the first blow came since it last did anything, and how many have.
    pub unanswered: (f64, u32),
    pub attacked_at: f64,
    pub has_hurt_anyone: bool,
    pub misses: Misses,
    pub sniping: Option<Sniping>,
    /// Where it has stayed, and since when.
    pub anchor: (Vec3, f64),
    /// The shortest way that it has had to its enemy, since when, and when that was last measured.
    pub closing: (f32, f64, f64),
    pub line_open_at: f64,
    /// Where its enemy stood when it began a schedule of taking cover.
    pub hides_from: Option<Vec3>,
    pub enemy_changes: Changes,
    pub state_changes: Changes,
    pub schedule_changes: Changes,
    pub reversals: Changes,
    pub stalls: Changes,
    pub stall_reason: Arc<str>,
    /// How far it was from its leader at its nearest, and when.
    pub lag: (f32, f64),
    /// Since when each of these has held without a break.
    pub blind_since: Option<f64>,
    pub exposed_since: Option<f64>,
    pub astray_since: Option<f64>,
    pub blocks_since: Option<f64>,
    heading: Vec3,
    /// Until when its next turn back is put down to a new enemy.
    may_turn_until: f64,
    clip_time: Option<f32>,
    /// Where it threw its last grenade from, and where its enemy was.
    throw: Option<[Vec3; 2]>,
}

/// Keeps the time since which something has held, and returns that once it is `seconds` ago.
pub fn lasts(since: &mut Option<f64>, holds: bool, seconds: f64, now: f64) -> Option<f64> {
    *since = holds.then(|| since.unwrap_or(now));
    since.filter(|since| now - since >= seconds)
}

impl Record {
    pub fn new(npc: Npc<'_>, now: f64) -> Self {
        let position = npc.position().into();
        Self {
            name: npc.name().map(Into::into),
            kind: npc.kind().unwrap_or_default().into(),
            position,
            engaged: Vec::new(),
            enemy: None,
            enemy_at: position,
            enemy_speed: 0.0,
            attacker: None,
            hurt_at: NEVER,
            unanswered: (now, 0),
            attacked_at: NEVER,
            has_hurt_anyone: false,
            misses: Misses::default(),
            sniping: None,
            anchor: (position, now),
            closing: (f32::INFINITY, now, now),
            line_open_at: NEVER,
            hides_from: None,
            enemy_changes: Changes::default(),
            state_changes: Changes::default(),
            schedule_changes: Changes::default(),
            reversals: Changes::default(),
            stalls: Changes::default(),
            stall_reason: "".into(),
            lag: (0.0, now),
            blind_since: None,
            exposed_since: None,
            astray_since: None,
            blocks_since: None,
            heading: Vec3::ZERO,
            may_turn_until: NEVER,
            clip_time: None,
            throw: None,
        }
    }

    pub fn engage(&mut self, now: f64, seconds: f64) {
        match self.engaged.last_mut() {
            Some(last) if now - last[1] < seconds * 1.5 => last[1] = now,
            _ => self.engaged.push([now - seconds, now]),
        }
    }

    fn act(&mut self, now: f64) {
        (self.attacked_at, self.unanswered) = (now, (now, 0));
        (self.schedule_changes, self.reversals, self.stalls) = Default::default();
    }

    fn attempt(&mut self, is_melee: bool, now: f64) {
        if now - self.attacked_at > PAUSE || self.misses.swings + self.misses.others == 0 {
            self.misses = Misses { since: now, ..Misses::default() };
        }
        self.misses.is_blocked = false;
        if is_melee {
            self.misses.swings += 1;
        } else {
            self.misses.others += 1;
        }
        self.act(now);
    }

    /// Says whether an attack has just begun.
    pub fn watch_clip(&mut self, clip: Option<AttackClip>, now: f64) -> bool {
        let before = std::mem::replace(&mut self.clip_time, clip.map(|clip| clip.time));
        let begun = clip.filter(|clip| before.is_none_or(|before| clip.time < before));
        if let Some(clip) = begun {
            self.attempt(clip.is_melee, now);
        }
        begun.is_some()
    }

    /// Says whether the victim is its enemy.
    pub fn land_blow(&mut self, victim: Id, now: f64) -> bool {
        (self.misses, self.has_hurt_anyone) = (Misses::default(), true);
        // One that is busy with someone else says nothing of whether the player's spot is safe.
        if self.enemy == Some(victim) {
            self.sniping = None;
        }
        self.act(now);
        self.enemy == Some(victim)
    }

    pub fn watch_body(&mut self, world: &World, npc: Npc<'_>, now: f64) {
        let before = std::mem::replace(&mut self.position, npc.position().into());
        if self.position.distance(self.anchor.0) > STILL {
            (self.anchor, self.unanswered) = ((self.position, now), (now, 0));
        }
        if self.position.distance(before) > 0.1 {
            let heading = (self.position - before).normalize();
            if heading.dot(self.heading) < -0.7 {
                if now > self.may_turn_until && self.enemy_speed < 0.5 && self.enemy.is_some() {
                    self.reversals.note(now);
                }
                self.may_turn_until = NEVER;
            }
            self.heading = heading;
        }
        if let Some(enemy) = self.enemy.and_then(|enemy| world.someone(enemy).ok()) {
            self.enemy_at = enemy.position().into();
            self.enemy_speed += (Vec3::from(enemy.velocity()).length() - self.enemy_speed) * 0.2;
        }
    }

    /// Takes in one of its own events. A few are faults in themselves.
    pub fn hear(&mut self, world: &World, id: Id, event: &EventKind) -> Option<(FindingSort, Fault)> {
        let now = world.time();
        let enemy = self.enemy.and_then(|enemy| world.someone(enemy).ok());
        let enemy_at = enemy.map(|enemy| Vec3::from(enemy.position()));
        match event {
            EventKind::Damaged { by, .. } => self.take_blow(world, *by),
            EventKind::Enemy { enemy: new, .. } => {
                if enemy.is_some_and(|old| old.is_alive()) {
                    self.enemy_changes.note(now);
                } else if new.is_some() {
                    self.may_turn_until = now + TIME_TO_TURN;
                }
                (self.enemy, self.misses, self.closing) =
                    (*new, Misses::default(), (f32::INFINITY, now, now));
            }
            EventKind::State { .. } => {
                self.state_changes.note(now);
                self.hides_from = None;
            }
            EventKind::Schedule { to, .. } => {
                self.schedule_changes.note(now);
                let is_part_of_it = &**to == "reload" && world.npc(id).is_ok_and(|npc| is_taking_cover(npc));
                if !is_part_of_it {
                    self.hides_from = enemy_at.filter(|_| is_cover(to));
                }
            }
            EventKind::Shot { .. } if world.npc(id).is_ok_and(is_suppressing) => {}
            EventKind::Shot { from, to, .. } => {
                if self.clip_time.is_none() {
                    self.attempt(false, now);
                }
                let gap = enemy.map(|enemy| Vec3::from(*from).distance(enemy.eyes().into()) - enemy.radius());
                let is_short =
                    gap.is_some_and(|gap| Vec3::from(*from).distance((*to).into()) < gap * 0.9 - 1.0);
                self.misses.blocked += u32::from(is_short && !self.misses.is_blocked);
                self.misses.is_blocked |= is_short;
            }
            EventKind::Launched { position, .. } => {
                if self.clip_time.is_none() {
                    self.attempt(false, now);
                }
                self.throw = enemy_at.map(|enemy| [(*position).into(), enemy]);
            }
            EventKind::Blast { position, radius, .. } => {
                let [from, at] = self.throw.take()?;
                let (near, far) = (from.distance((*position).into()), at.distance((*position).into()));
                if near < *radius && far > *radius && far > near * 2.0 {
                    let reason =
                        format!("what it threw burst {near:.1} m from it, and {far:.1} m from its enemy");
                    return Some((FindingSort::CannotLand, Fault::since(now, reason)));
                }
            }
            EventKind::CastBegan { .. } | EventKind::CastLanded { .. } => self.act(now),
            EventKind::Stuck { reason, .. } => {
                self.stalls.note(now);
                self.stall_reason = reason.clone();
            }
            EventKind::Removed { reason, .. } if reason.contains("fell out") => {
                return Some((FindingSort::OutOfLevel, Fault::since(now, &**reason)));
            }
            _ => {}
        }
        None
    }

    fn take_blow(&mut self, world: &World, by: Option<Id>) {
        let Some(attacker) = by.and_then(|by| world.someone(by).ok()) else { return };
        let (now, from) = (world.time(), Vec3::from(attacker.position()));
        let is_fresh = self.unanswered.1 == 0 || now - self.hurt_at > PAUSE;
        self.unanswered = if is_fresh { (now, 1) } else { (self.unanswered.0, self.unanswered.1 + 1) };
        if attacker.is_player() {
            let goes_on = |last: &Sniping| last.from.distance(from) < 2.0 && now - self.hurt_at < PAUSE;
            let fresh = Sniping { player: attacker.id(), from, since: now, blows: 0, gap: f32::INFINITY };
            let last = self.sniping.filter(goes_on).unwrap_or(fresh);
            self.sniping = Some(Sniping { blows: last.blows + 1, ..last });
        }
        (self.attacker, self.hurt_at) = (by, now);
    }
}

/// By its name, which is what a player who reads the debugger would go by. Cover from a sound is from no enemy.
fn is_cover(schedule: &str) -> bool {
    schedule.contains("cover") && !schedule.contains("sound") && !schedule.contains("origin")
}

/// Covering fire is not meant to land, and is no headway either.
pub fn is_suppressing(npc: Npc<'_>) -> bool {
    npc.doing().last() == Some(&"suppress")
}

/// A schedule within another sends the same event as one that takes its place.
fn is_taking_cover(npc: Npc<'_>) -> bool {
    npc.doing().into_iter().any(is_cover)
}
