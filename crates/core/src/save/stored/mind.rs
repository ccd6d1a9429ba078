//! A mind, as a save holds it.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use thin_vec::ThinVec;

use crate::ability::Cast;
use crate::brain::{Alarm, Assignment, Frame, Mind, Rare, Rest, Ticket};
use crate::combat::{Engagement, Wound};
use crate::conditions::Bits;
use crate::dormancy::DormantKey;
use crate::event::Layer;
use crate::faction::{Regard, Relationship};
use crate::level::Sleep;
use crate::movement::{Formation, Post, Route};
use crate::random::Random;
use crate::senses::{Enemy, Heard};
use crate::social::Claim;
use crate::sparse::Sparse;
use crate::threat::Fight;
use crate::value::{Id, Value};

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredMind {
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

impl From<Mind> for StoredMind {
    fn from(mind: Mind) -> Self {
        let Mind {
            frames,
            conditions,
            latched,
            layer,
            assignment,
            states,
            default_state,
            drops_order,
            is_held,
            variables,
            is_fighting,
            has_entered_combat,
            fight,
            cast,
            ability_order,
            enemy,
            remembered,
            attacker,
            attacker_at,
            engagement,
            sight_page,
            post,
            sound,
            scent,
            interest,
            awareness,
            thought_on,
            wound,
            is_dying,
            cheats_death,
            died_on,
            timers,
            claims,
            route,
            home,
            wander,
            is_far,
            bunk,
            random,
            phase,
            reason,
            rare,
            blockers: _,
        } = mind;
        let rare = rare.into_inner().map(|rare| Box::new(rare.into()));
        Self {
            frames,
            conditions,
            latched,
            layer,
            assignment,
            states,
            default_state,
            drops_order,
            is_held,
            variables,
            is_fighting,
            has_entered_combat,
            fight,
            cast,
            ability_order,
            enemy,
            remembered,
            attacker,
            attacker_at,
            engagement,
            sight_page,
            post,
            sound,
            scent,
            interest,
            awareness,
            thought_on,
            wound,
            is_dying,
            cheats_death,
            died_on,
            timers,
            claims,
            route,
            home,
            wander,
            is_far,
            bunk,
            random,
            phase,
            reason,
            rare,
        }
    }
}

impl From<StoredMind> for Mind {
    fn from(stored: StoredMind) -> Self {
        let StoredMind {
            frames,
            conditions,
            latched,
            layer,
            assignment,
            states,
            default_state,
            drops_order,
            is_held,
            variables,
            is_fighting,
            has_entered_combat,
            fight,
            cast,
            ability_order,
            enemy,
            remembered,
            attacker,
            attacker_at,
            engagement,
            sight_page,
            post,
            sound,
            scent,
            interest,
            awareness,
            thought_on,
            wound,
            is_dying,
            cheats_death,
            died_on,
            timers,
            claims,
            route,
            home,
            wander,
            is_far,
            bunk,
            random,
            phase,
            reason,
            rare,
        } = stored;
        let rare = Sparse::new(rare.map(|rare| (*rare).into()));
        Self {
            frames,
            conditions,
            latched,
            layer,
            assignment,
            states,
            default_state,
            drops_order,
            is_held,
            variables,
            is_fighting,
            has_entered_combat,
            fight,
            cast,
            ability_order,
            enemy,
            remembered,
            attacker,
            attacker_at,
            engagement,
            sight_page,
            post,
            sound,
            scent,
            interest,
            awareness,
            thought_on,
            wound,
            is_dying,
            cheats_death,
            died_on,
            timers,
            claims,
            route,
            home,
            wander,
            is_far,
            bunk,
            random,
            phase,
            reason,
            rare,
            blockers: Default::default(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredRare {
    scene: Option<u32>,
    speaks_in_scenes: bool,
    sleep: Option<Sleep>,
    is_prisoner: bool,
    wanted_state: Option<(u8, Arc<str>)>,
    evade_ends: Option<u64>,
    cast_failure: Option<Arc<str>>,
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
}

impl From<Rare> for StoredRare {
    fn from(rare: Rare) -> Self {
        let Rare {
            scene,
            speaks_in_scenes,
            sleep,
            is_prisoner,
            wanted_state,
            evade_ends,
            cast_failure,
            alarms,
            thresholds_passed,
            feared,
            feared_at,
            cut_off_on,
            leader,
            is_minion,
            formation,
            user,
            corpses_seen,
            feelings,
            rests,
            is_replaceable,
            is_lootable,
            old_squad,
            attacks_ready,
            tickets,
            requests_made,
        } = rare;
        Self {
            scene,
            speaks_in_scenes,
            sleep,
            is_prisoner,
            wanted_state,
            evade_ends,
            cast_failure,
            alarms,
            thresholds_passed,
            feared,
            feared_at,
            cut_off_on,
            leader,
            is_minion,
            formation,
            user,
            corpses_seen,
            feelings,
            rests,
            is_replaceable,
            is_lootable,
            old_squad,
            attacks_ready,
            tickets,
            requests_made,
        }
    }
}

impl From<StoredRare> for Rare {
    fn from(stored: StoredRare) -> Self {
        let StoredRare {
            scene,
            speaks_in_scenes,
            sleep,
            is_prisoner,
            wanted_state,
            evade_ends,
            cast_failure,
            alarms,
            thresholds_passed,
            feared,
            feared_at,
            cut_off_on,
            leader,
            is_minion,
            formation,
            user,
            corpses_seen,
            feelings,
            rests,
            is_replaceable,
            is_lootable,
            old_squad,
            attacks_ready,
            tickets,
            requests_made,
        } = stored;
        Self {
            scene,
            speaks_in_scenes,
            sleep,
            is_prisoner,
            wanted_state,
            evade_ends,
            cast_failure,
            alarms,
            thresholds_passed,
            feared,
            feared_at,
            cut_off_on,
            leader,
            is_minion,
            formation,
            user,
            corpses_seen,
            feelings,
            rests,
            is_replaceable,
            is_lootable,
            old_squad,
            attacks_ready,
            tickets,
            requests_made,
        }
    }
}

pub(crate) fn write_minds<S: serde::Serializer>(minds: &[Mind], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(minds.iter().cloned().map(StoredMind::from))
}

pub(crate) fn read_minds<'de, 'a, D: serde::Deserializer<'de>>(from: D) -> Result<Cow<'a, [Mind]>, D::Error> {
    Ok(Vec::<StoredMind>::deserialize(from)?.into_iter().map(Mind::from).collect())
}
