//! What NPCs share: squads, the right to speak, and things that only one can have.

pub mod tasks;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::RateChange;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::brain::condition::Bits;
use crate::brain::me::Me;
use crate::save::audit::{Audit, MOST_COUNTED, Modest, Scope, require};
use crate::senses::Enemy;
use crate::stock::conditions::{BUMPED, ENEMY_FAR_FROM_LEADER, LEADER_FAR};
use crate::value::Id;
use crate::world::intent::Intent;

/// The usual seconds that a line takes.
const SPEAKING: f32 = 1.5;
/// Nobody within this many metres of a line chatters over it.
const EARSHOT: f32 = 20.0;
/// Metres from its leader beyond which a talker leaves a fight.
const TETHER: f32 = 14.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Squad {
    /// Empty for one that formed by itself.
    pub name: Arc<str>,
    pub members: Vec<Id>,
    /// The last that any member saw of an enemy.
    pub sighting: Option<Enemy>,
}

/// Something that only so many NPCs may have at once.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Claim {
    Slot { squad: u32, name: Arc<str> },
    Item(u64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Item {
    pub class: Arc<str>,
    pub position: Vec3,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Society {
    pub squads: BTreeMap<u32, Squad>,
    pub squad_names: BTreeMap<Arc<str>, u32>,
    pub squads_formed: u32,
    /// Each foe, with an NPC in whose threat table they are.
    pub fights: BTreeSet<(Id, Id)>,
    /// Each leader, with an NPC that follows them or keeps formation on them.
    pub followers: BTreeSet<(Id, Id)>,
    pub claims: BTreeMap<Claim, Vec<Id>>,
    pub items: BTreeMap<u64, Item>,
    pub items_added: u64,
    /// Where each recent line was spoken, and the tick until which nobody near it chatters.
    pub conversations: Vec<(Vec3, u64)>,
    /// Some NPC has had feelings of its own.
    pub has_opinions: bool,
}

impl Society {
    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        for squad in self.squads.values() {
            scope.issued(squad.members.iter().copied())?;
            squad.sighting.map_or(Ok(()), |enemy| enemy.audit(scope))?;
        }
        require(
            self.items_added < MOST_COUNTED && self.items.values().all(|item| item.position.is_modest()),
            "an item is out of range",
        )
    }

    pub fn followers_of(&self, leader: Id) -> impl Iterator<Item = Id> + '_ {
        self.followers
            .range((leader, Id::from_number(0))..=(leader, Id::from_number(u64::MAX)))
            .map(|pair| pair.1)
    }

    /// The lines that still keep those near them quiet.
    pub fn conversations_at(&mut self, tick: u64) -> &mut Vec<(Vec3, u64)> {
        self.conversations.retain(|&(_, until)| until > tick);
        &mut self.conversations
    }

    pub fn is_quiet_at(&self, point: Vec3, tick: u64) -> bool {
        self.conversations.iter().all(|&(place, until)| until <= tick || place.distance(point) > EARSHOT)
    }

    pub fn holds(&self, id: Id, claim: &Claim) -> bool {
        self.claims.get(claim).is_some_and(|holders| holders.contains(&id))
    }

    pub fn holders(&self, claim: &Claim) -> usize {
        self.claims.get(claim).map_or(0, Vec::len)
    }

    /// Unless `slots` others have it already.
    pub fn grant(&mut self, id: Id, claim: Claim, slots: usize) {
        if self.holders(&claim) < slots && !self.holds(id, &claim) {
            self.claims.entry(claim).or_insert_with(|| Vec::with_capacity(slots.min(4))).push(id);
        }
    }

    pub fn release(&mut self, id: Id, claim: &Claim) {
        if let Some(holders) = self.claims.get_mut(claim) {
            holders.retain(|&holder| holder != id);
            if holders.is_empty() {
                self.claims.remove(claim);
            }
        }
    }
}

impl<'a> Me<'a> {
    pub(crate) fn squad(&self) -> Option<&'a Squad> {
        self.world.society.squads.get(&self.body().being.squad?)
    }

    /// Its squad, unless it is alone in that.
    fn company(&self) -> Option<&'a Squad> {
        if self.body().being.has_mates { self.squad() } else { None }
    }

    /// The other living members of its squad.
    pub fn squad_mates(&self) -> impl Iterator<Item = Id> + use<'a> {
        let own = self.id;
        self.company().into_iter().flat_map(|squad| &squad.members).copied().filter(move |&id| id != own)
    }

    /// Those who follow it, guard it or keep formation on it, which includes its minions.
    pub fn followers(&self) -> impl Iterator<Item = Id> + use<'a> {
        let world = self.world;
        world.society.followers_of(self.id).filter(|&id| world.living(id).is_some())
    }

    /// Follows someone, or with `None` nobody.
    pub fn set_leader(&mut self, leader: Option<Id>) {
        self.intend(Intent::Lead(leader));
    }

    /// Says a line, for the host to play.
    pub fn say(&mut self, line: &str) {
        self.intend(Intent::Speak { line: line.into(), seconds: SPEAKING, is_urgent: true, is_yell: false });
    }

    /// Shouts a line, for the host to show to everyone about.
    pub fn yell(&mut self, line: &str) {
        self.intend(Intent::Speak { line: line.into(), seconds: SPEAKING, is_urgent: true, is_yell: true });
    }

    /// What its squad knows of an enemy, if that is fresher than what it knows itself.
    pub(crate) fn squad_sighting(&self) -> Option<Enemy> {
        let told = self
            .company()?
            .sighting
            .filter(|told| told.is_tracked(self.world.clock) && self.world.living(told.id).is_some())?;
        self.mind
            .enemy
            .is_none_or(|own| {
                own.sensed_on < told.sensed_on && (own.id == told.id || !own.is_tracked(self.world.clock))
            })
            .then_some(told)
    }

    /// A talker notices a player who touches it, or is walking into it.
    pub(crate) fn feel_bumps(&self) -> Bits {
        let is_bumped =
            self.species.traits.talks && self.world.players.iter().any(|&id| self.is_bumped_by(id));
        if is_bumped { BUMPED } else { 0 }
    }

    /// The conditions for a talker that is being parted from its leader.
    pub(crate) fn watch_leader(&self) -> Bits {
        let leader = self.mind.rare.leader.filter(|_| self.species.traits.talks);
        let Some(leader) = leader.and_then(|leader| self.world.living(leader)) else { return 0 };
        let is_far = |point: Vec3| point.distance(leader.position()) > TETHER;
        (if is_far(self.agent().position()) { LEADER_FAR } else { 0 })
            | if self.mind.enemy.is_some_and(|enemy| is_far(enemy.last_known)) {
                ENEMY_FAR_FROM_LEADER
            } else {
                0
            }
    }

    /// Whether nobody near is speaking, or has only just stopped.
    pub(crate) fn is_air_free(&self) -> bool {
        self.world.society.is_quiet_at(self.agent().position(), self.tick())
    }
}

impl Society {
    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.conversations.iter_mut().map(|(_, until)| until));
        let sightings = self.squads.values_mut().filter_map(|squad| squad.sighting.as_mut());
        change.convert(sightings.map(|enemy| &mut enemy.sensed_on));
    }
}
