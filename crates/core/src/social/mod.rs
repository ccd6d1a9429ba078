//! What NPCs share: squads, groups, the right to speak, and things that only one can have.

mod claims;
mod groups;
mod meetings;
mod squads;
mod ties;
mod voice;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, MOST_COUNTED, Modest, require};
use derive_more::{Deref, From};
use glam::Vec3;
use serde::Serialize;

use crate::clock::Clock;
use crate::event::SpotId;
use crate::faction::Relationship;
use crate::movement::Formation;
use crate::roster::Scope;
use crate::senses::Enemy;
use crate::value::{Arguments, Id};

pub(crate) use claims::{Claim, Holders, Item};
pub(crate) use groups::{Groups, SharedWrite};
pub(crate) use meetings::Meetings;
pub(crate) use squads::Squad;
pub(crate) use ties::{Bond, Ties, TiesData};
pub(crate) use voice::{Remark, Voice};

/// The usual seconds that a line takes.
pub(crate) const SPEAKING: f32 = 1.5;

/// Nobody within this many metres of a line chatters over it.
const EARSHOT: f32 = 20.0;

/// Metres from its leader beyond which a talker leaves a fight.
pub(crate) const TETHER: f32 = 14.0;

/// All may read it, and only this module changes it.
#[derive(Clone, Debug, Default, Deref, From, Serialize)]
pub(crate) struct Society(SocietyData);

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct SocietyData {
    pub squads: BTreeMap<u32, Squad>,
    pub squad_names: BTreeMap<Arc<str>, u32>,
    pub squads_formed: u32,
    /// Each leader, with an NPC that follows them or keeps formation on them.
    pub followers: BTreeSet<(Id, Id)>,
    pub claims: BTreeMap<Claim, Holders>,
    pub items: BTreeMap<u64, Item>,
    pub items_added: u64,
    /// Where each recent line was spoken, and the tick until which nobody near it chatters. In order of X.
    pub conversations: Vec<(Vec3, u64)>,
    pub groups: Groups,
    pub meetings: Meetings,
    /// The tick on which anyone last said each of the kinds' lines.
    pub lines_said: BTreeMap<u64, u64>,
    /// The living who were summoned as no minions or into a list: by whom, and the variable that lists them.
    pub summoned: BTreeMap<Id, (Id, Option<Arc<str>>)>,
}

impl Society {
    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        #[rustfmt::skip]
        let SocietyData {
            squads, items, items_added, groups, meetings: _, lines_said: _, summoned: _,
            squad_names: _, squads_formed: _, followers: _, claims: _, conversations: _,
        } = &self.0;
        groups.audit(scope)?;
        for squad in squads.values() {
            scope.issued(squad.members.iter().copied())?;
            squad.sighting.map_or(Ok(()), |enemy| enemy.audit(scope))?;
        }
        require(
            *items_added < MOST_COUNTED && items.values().all(|item| item.position.is_modest()),
            "an item is out of range",
        )
    }

    /// Keeps those near a place from chattering.
    pub fn hush(&mut self, place: Vec3, seconds: f32, clock: Clock) {
        self.0.conversations.retain(|&(_, until)| until > clock.tick);
        let index = self.conversations.partition_point(|(other, _)| other.x <= place.x);
        self.0.conversations.insert(index, (place, clock.after(seconds)));
    }

    pub fn note_summoned(&mut self, id: Id, by: Id, list: Option<Arc<str>>) {
        self.0.summoned.insert(id, (by, list));
    }

    pub fn forget_summoned(&mut self, id: Id) -> Option<(Id, Option<Arc<str>>)> {
        self.0.summoned.remove(&id)
    }

    pub fn note_said(&mut self, line: u64, tick: u64) {
        self.0.lines_said.insert(line, tick);
    }

    pub fn is_quiet_at(&self, point: Vec3, tick: u64) -> bool {
        let first = self.conversations.partition_point(|(place, _)| place.x < point.x - EARSHOT);
        let mut near =
            self.conversations[first..].iter().take_while(|(place, _)| place.x <= point.x + EARSHOT);
        near.all(|&(place, until)| until <= tick || place.distance(point) > EARSHOT)
    }

    pub fn change_rate(&mut self, change: RateChange) {
        #[rustfmt::skip]
        let SocietyData {
            squads, conversations, lines_said, groups: _, meetings: _, summoned: _,
            squad_names: _, squads_formed: _, followers: _, claims: _, items: _, items_added: _,
        } = &mut self.0;
        change.convert(conversations.iter_mut().map(|(_, until)| until));
        change.convert(lines_said.values_mut());
        let sightings = squads.values_mut().filter_map(|squad| squad.sighting.as_mut());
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
    Join(Arc<str>),
    /// To the faction of this name.
    Defect(Arc<str>),
    /// What the faction of this name is to think of an actor.
    Standing(Id, Arc<str>, Relationship),
    Attackable(bool),
    Unseen(bool),
    GameEvent(Arc<str>, bool),
    /// Gives someone a message, or with `None` the rest of its group.
    Notify(Option<Id>, Arc<str>, Box<Arguments>),
    /// Looks within so many metres for a partner who wants the same.
    Seek(Arc<str>, f32),
    Part,
    /// It has finished with a spot, which now rests.
    Vacate(SpotId),
    /// Makes the remark that it is waiting to.
    Bark,
}
