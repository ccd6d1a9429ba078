//! NPCs who look for someone to talk to, and those who have found them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Society;
use crate::value::Id;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Meetings {
    /// Each with what it wants a partner for.
    seekers: BTreeMap<Id, Arc<str>>,
    /// Both ways round.
    partners: BTreeMap<Id, Id>,
}

impl Meetings {
    pub fn partner_of(&self, id: Id) -> Option<Id> {
        self.partners.get(&id).copied()
    }

    pub fn sought_by(&self, id: Id) -> Option<&str> {
        self.seekers.get(&id).map(|topic| &**topic)
    }
}

impl Society {
    pub fn seek_partner(&mut self, id: Id, topic: Arc<str>) {
        self.0.meetings.seekers.insert(id, topic);
    }

    pub fn pair(&mut self, first: Id, second: Id) {
        for (id, partner) in [(first, second), (second, first)] {
            self.0.meetings.seekers.remove(&id);
            self.0.meetings.partners.insert(id, partner);
        }
    }

    /// It has no partner from now on, and wants none.
    pub fn part(&mut self, id: Id) {
        let Meetings { seekers, partners } = &mut self.0.meetings;
        seekers.remove(&id);
        if let Some(partner) = partners.remove(&id) {
            partners.remove(&partner);
        }
    }
}
