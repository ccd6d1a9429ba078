//! What NPCs share: squads, the right to speak, and things that only one can have.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, MOST_COUNTED, Modest, require};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::movement::Formation;
use crate::roster::Scope;
use crate::senses::Enemy;
use crate::value::Id;

/// The usual seconds that a line takes.
pub(crate) const SPEAKING: f32 = 1.5;

/// Nobody within this many metres of a line chatters over it.
const EARSHOT: f32 = 20.0;

/// Metres from its leader beyond which a talker leaves a fight.
pub(crate) const TETHER: f32 = 14.0;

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
    /// Each leader, with an NPC that follows them or keeps formation on them.
    pub followers: BTreeSet<(Id, Id)>,
    pub claims: BTreeMap<Claim, Vec<Id>>,
    pub items: BTreeMap<u64, Item>,
    pub items_added: u64,
    /// Where each recent line was spoken, and the tick until which nobody near it chatters.
    pub conversations: Vec<(Vec3, u64)>,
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

impl Society {
    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.conversations.iter_mut().map(|(_, until)| until));
        let sightings = self.squads.values_mut().filter_map(|squad| squad.sighting.as_mut());
        change.convert(sightings.map(|enemy| &mut enemy.sensed_on));
    }
}

/// What an NPC asks of what is shared.
#[derive(Clone, Debug)]
pub(crate) enum SocialIntent {
    /// Tells its squad where an enemy is.
    Share(Enemy),
    /// With how many may hold it.
    Claim(Claim, usize),
    Release(Claim),
    Take(u64),
    Speak {
        line: Arc<str>,
        seconds: f32,
        is_urgent: bool,
        is_yell: bool,
    },
    Lead(Option<Id>),
    FormUp(Option<Formation>),
}
