//! Who is in whose threat table, as the commit has learnt it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::value::Id;

/// Each foe, with an NPC in whose table they are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct FightIndex(BTreeSet<(Id, Id)>);

impl FightIndex {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_engaged(&self, fighter: Id, foe: Id) -> bool {
        self.0.contains(&(foe, fighter))
    }

    /// Those who have someone in their tables.
    pub fn against(&self, foe: Id) -> impl Iterator<Item = Id> + '_ {
        self.0.range((foe, Id::from_number(0))..=(foe, Id::from_number(u64::MAX))).map(|pair| pair.1)
    }

    pub fn engage(&mut self, fighter: Id, foe: Id) {
        self.0.insert((foe, fighter));
    }

    pub fn disengage(&mut self, fighter: Id, foe: Id) {
        self.0.remove(&(foe, fighter));
    }
}
