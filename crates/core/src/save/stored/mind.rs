//! A mind, as a save holds it.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::stored;
use crate::ability::{AbilitiesData, Cast, CastFailure};
use crate::brain::{Alarm, Assignment, Binding, Frame, Mind, Rare, Rest, Ticket};
use crate::combat::{CombatData, Cooldown, Cooldowns, Engagement, Wound};
use crate::conditions::Bits;
use crate::dormancy::DormantKey;
use crate::event::Layer;
use crate::faction::{Regard, Relationship};
use crate::level::Sleep;
use crate::movement::{Formation, Post, Route, Tether};
use crate::random::Random;
use crate::senses::{Enemy, Heard, RareSensesData, SensesData};
use crate::social::{Claim, TiesData, Voice};
use crate::sparse::{Blank, Sparse};
use crate::spots::Visit;
use crate::threat::{Evade, Fight, ThreatsData};
use crate::value::{Id, Value};

stored! {
    struct StoredMind {
        frames: Vec<Frame>,
        conditions: Bits,
        latched: Bits,
        layer: Layer,
        assignment: Option<Box<Assignment>>,
        states: SmallVec<[u8; 8]>,
        default_state: u8,
        drops_order: bool,
        is_held: bool,
        variables: Vec<Value>,
        is_fighting: bool,
        has_entered_combat: bool,
        fight: Option<Box<Fight>>,
        cast: Option<Box<Cast>>,
        ability_order: u32,
        enemy: Option<Enemy>,
        remembered: ThinVec<Enemy>,
        attacker: Option<Id>,
        #[serde(default)]
        attacker_at: Option<Vec3>,
        #[serde(default)]
        engagement: Engagement,
        #[serde(default)]
        sight_page: u64,
        #[serde(default)]
        post: Option<Post>,
        sound: Option<Heard>,
        scent: Option<Vec3>,
        interest: Option<Vec3>,
        awareness: f32,
        thought_on: Option<u64>,
        wound: Wound,
        is_dying: bool,
        cheats_death: bool,
        died_on: Option<u64>,
        timers: ThinVec<(Arc<str>, u64)>,
        claims: ThinVec<Claim>,
        route: Option<Box<Route>>,
        home: Vec3,
        wander: f32,
        is_far: bool,
        bunk: Option<DormantKey>,
        random: Random,
        phase: f32,
        reason: Option<Arc<str>>,
        rare: Option<Box<StoredRare>>,
    }
    in Mind {
        frames, conditions, latched, layer, assignment, states, default_state, drops_order, is_held,
        variables, post, thought_on, is_dying, cheats_death, died_on, claims, route, home, wander, is_far,
        bunk, random, phase, reason
    }
    part senses: SensesData {
        enemy, remembered, attacker, attacker_at, sight_page, sound, scent, interest, awareness; unsaved blockers
    }
    part combat: CombatData { engagement, wound }
    part threat: ThreatsData { is_fighting, has_entered_combat, fight }
    part abilities: AbilitiesData { cast, ability_order }
    stored from (timers: ThinVec<(Arc<str>, u64)>, rare: Option<Box<StoredRare>>)
    live from (cooldowns: Cooldowns, rare: Sparse<Rare>, is_replaceable: bool)
}

stored! {
    struct StoredRare {
        scene: Option<u32>,
        speaks_in_scenes: bool,
        sleep: Option<Sleep>,
        is_prisoner: bool,
        #[serde(default)]
        heeds_clip: bool,
        #[serde(default)]
        tether: Option<Tether>,
        wanted_state: Option<(u8, Arc<str>)>,
        evade_ends: Evade,
        cast_failure: CastFailure,
        alarms: Vec<Alarm>,
        thresholds_passed: u64,
        feared: Option<Id>,
        #[serde(default)]
        feared_at: Option<Vec3>,
        #[serde(default)]
        cut_off_on: Option<u64>,
        leader: Option<Id>,
        is_minion: bool,
        formation: Option<Formation>,
        user: Option<Id>,
        corpses_seen: Vec<Id>,
        feelings: Vec<(Regard, Relationship)>,
        #[serde(default)]
        rests: Vec<Rest>,
        #[serde(default)]
        is_replaceable: bool,
        is_lootable: bool,
        old_squad: Option<Arc<str>>,
        attacks_ready: [u64; 6],
        tickets: Vec<Ticket>,
        requests_made: u32,
        #[serde(default)]
        visit: Option<Visit>,
        #[serde(default)]
        voice: Voice,
        #[serde(default)]
        bindings: Vec<Binding>,
        #[serde(default)]
        waiting_casts: Vec<(Arc<str>, Option<Id>)>,
    }
    in Rare {
        scene, speaks_in_scenes, sleep, is_prisoner, heeds_clip, tether, wanted_state, evade_ends, cast_failure, alarms,
        thresholds_passed, rests, is_lootable, tickets, requests_made, visit, voice, bindings, waiting_casts
    }
    part ties: TiesData { cut_off_on, leader, is_minion, formation, user, old_squad }
    part senses: RareSensesData { feared, feared_at, corpses_seen, feelings }
    stored from (attacks_ready: [u64; 6], is_replaceable: bool)
    live from ()
}

fn store(mind: &Mind) -> StoredMind {
    let timers = mind.cooldowns.named().map(|(name, ends)| (name.clone(), ends)).collect();
    let attacks = std::array::from_fn(|attack| mind.cooldowns.of_attack(attack));
    let has_rare = *mind.rare != *Rare::BLANK || attacks != [0; 6] || mind.is_replaceable;
    StoredMind::of(
        mind,
        timers,
        has_rare.then(|| Box::new(StoredRare::of(&mind.rare, attacks, mind.is_replaceable))),
    )
}

fn restore(mut stored: StoredMind) -> Mind {
    let (timers, rare) = (std::mem::take(&mut stored.timers), stored.rare.take());
    let named = timers.into_iter().map(|(name, ends)| (Cooldown::Named(name), ends));
    let attacks = rare.iter().flat_map(|rare| rare.attacks_ready).enumerate().filter(|&(_, ends)| ends != 0);
    let cooldowns: ThinVec<_> =
        named.chain(attacks.map(|(attack, ends)| (Cooldown::Attack(attack), ends))).collect();
    let is_replaceable = rare.as_ref().is_some_and(|rare| rare.is_replaceable);
    stored.into_live(cooldowns.into(), Sparse::new(rare.map(|rare| rare.into_live())), is_replaceable)
}

pub(crate) fn write_minds<S: serde::Serializer>(minds: &[Mind], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(minds.iter().map(store))
}

pub(crate) fn read_minds<'de, 'a, D: serde::Deserializer<'de>>(from: D) -> Result<Cow<'a, [Mind]>, D::Error> {
    Ok(Vec::<StoredMind>::deserialize(from)?.into_iter().map(restore).collect())
}
