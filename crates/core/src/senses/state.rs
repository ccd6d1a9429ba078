//! What an NPC has noticed and remembers. All may read it, and only the senses change it.

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, Modest, require};
use denizen_nav::collision::Blockers;
use derive_more::{Deref, From};
use glam::Vec3;
use serde::Serialize;
use thin_vec::ThinVec;

use super::enemies::Enemy;
use super::hearing::Heard;
use crate::faction::{FactionId, Regard, Relationship};
use crate::roster::Scope;
use crate::value::Id;

#[derive(Clone, Debug, Default, Deref, From, Serialize)]
pub(crate) struct Senses(pub(super) SensesData);

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct SensesData {
    pub enemy: Option<Enemy>,
    /// Its earlier enemies, the latest last.
    pub remembered: ThinVec<Enemy>,
    pub attacker: Option<Id>,
    /// Where their last blow came from.
    pub attacker_at: Option<Vec3>,
    /// While more are in its view than one look takes in, the rank from which it next looks at the rest.
    pub sight_page: u64,
    /// The last sound and scent that it noticed, and the last place where anything caught its attention.
    pub sound: Option<Heard>,
    pub scent: Option<Vec3>,
    pub interest: Option<Vec3>,
    pub awareness: f32,
    /// The walls that last hid someone from it. They only save time.
    #[serde(skip)]
    pub blockers: Blockers,
}

impl Senses {
    pub fn take_interest(&mut self, place: Option<Vec3>) {
        self.0.interest = place.or(self.interest);
    }

    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        #[rustfmt::skip]
        let SensesData {
            enemy, remembered, attacker_at, sound, scent, interest, awareness,
            attacker: _, sight_page: _, blockers: _,
        } = &self.0;
        enemy.iter().chain(remembered).try_for_each(|enemy| enemy.audit(scope))?;
        let (sound, radius) = sound.map(|heard| (heard.position, heard.radius)).unzip();
        require([sound, *scent, *interest, *attacker_at].is_modest() && radius.is_modest(), KNOWN_PLACE)?;
        require((0.0..=1.0).contains(awareness), "an NPC's phase, awareness or wander radius is out of range")
    }

    pub fn change_rate(&mut self, change: RateChange) {
        #[rustfmt::skip]
        let SensesData {
            enemy, remembered,
            attacker: _, attacker_at: _, sight_page: _, sound: _, scent: _, interest: _, awareness: _,
            blockers: _,
        } = &mut self.0;
        change.convert(enemy.iter_mut().chain(remembered).map(|enemy| &mut enemy.sensed_on));
    }
}

pub(crate) const KNOWN_PLACE: &str = "a place that an NPC knows of is out of range";

/// The part that most NPCs have none of.
#[derive(Clone, Debug, PartialEq, Deref, From, Serialize)]
pub(crate) struct RareSenses(pub(super) RareSensesData);

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct RareSensesData {
    pub feared: Option<Id>,
    /// Where it last saw them.
    pub feared_at: Option<Vec3>,
    pub corpses_seen: Vec<Id>,
    /// These override its faction's.
    pub feelings: Vec<(Regard, Relationship)>,
}

impl RareSenses {
    pub const NONE: Self = Self(RareSensesData {
        feared: None,
        feared_at: None,
        corpses_seen: Vec::new(),
        feelings: Vec::new(),
    });

    pub fn audit(&self) -> Audit {
        let RareSensesData { feared: _, feared_at, corpses_seen: _, feelings: _ } = &self.0;
        require(feared_at.is_modest(), KNOWN_PLACE)
    }

    /// Feelings about a faction that is gone are dropped.
    pub fn renumber(&mut self, faction: impl Fn(FactionId) -> Option<FactionId>) {
        let RareSensesData { feared: _, feared_at: _, corpses_seen: _, feelings } = &mut self.0;
        feelings.retain_mut(|(regard, _)| match regard {
            Regard::Faction(old) => faction(*old).map(|new| *old = new).is_some(),
            Regard::Someone(_) => true,
        });
    }
}
