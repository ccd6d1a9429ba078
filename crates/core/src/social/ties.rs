//! Whom one NPC is bound to.

use std::sync::Arc;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, require};
use derive_more::{Deref, From};
use serde::Serialize;

use super::Society;
use crate::movement::Formation;
use crate::roster::Scope;
use crate::value::Id;

/// All may read them, and only this module changes them.
#[derive(Clone, Debug, PartialEq, Deref, From, Serialize)]
pub(crate) struct Ties(pub(super) TiesData);

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct TiesData {
    pub leader: Option<Id>,
    pub is_minion: bool,
    pub formation: Option<Formation>,
    /// The tick since which it has had no way to its leader.
    pub cut_off_on: Option<u64>,
    /// Who last used it.
    pub user: Option<Id>,
    /// The squad that it rejoins if it is resurrected.
    pub old_squad: Option<Arc<str>>,
}

/// A change of whom an NPC follows.
#[derive(Clone, Copy)]
pub(crate) enum Bond {
    Leader(Option<Id>),
    /// With whether it is their minion.
    Master(Option<Id>, bool),
    Formation(Option<Formation>),
    Free,
}

impl Ties {
    pub const NONE: Self = Self(TiesData {
        leader: None,
        is_minion: false,
        formation: None,
        cut_off_on: None,
        user: None,
        old_squad: None,
    });

    pub fn master(&self) -> Option<Id> {
        self.leader.filter(|_| self.is_minion)
    }

    pub fn leaders(&self) -> impl Iterator<Item = Id> + use<> {
        self.leader.into_iter().chain(self.formation.map(|formation| formation.leader))
    }

    /// It follows them no more, if it did.
    pub fn forsake(&mut self, id: Id) {
        self.0.leader.take_if(|leader| *leader == id);
    }

    pub fn note_cut_off(&mut self, since: Option<u64>) {
        self.0.cut_off_on = since;
    }

    pub fn note_user(&mut self, user: Id) {
        self.0.user = Some(user);
    }

    /// Returns the one that it kept before.
    pub fn keep_squad(&mut self, name: Option<Arc<str>>) -> Option<Arc<str>> {
        std::mem::replace(&mut self.0.old_squad, name)
    }

    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        let TiesData { formation, cut_off_on, leader: _, is_minion: _, user: _, old_squad: _ } = &self.0;
        scope.past(*cut_off_on)?;
        scope.issued(self.leaders())?;
        require(formation.is_none_or(|formation| formation.checked().is_ok()), "a formation is out of range")
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let TiesData { cut_off_on, leader: _, is_minion: _, formation: _, user: _, old_squad: _ } =
            &mut self.0;
        change.convert(cut_off_on);
    }
}

impl Society {
    /// Keeps the index of followers in step.
    pub fn bind(&mut self, id: Id, ties: &mut Ties, bond: Bond) {
        for leader in ties.leaders() {
            self.0.followers.remove(&(leader, id));
        }
        match bond {
            Bond::Leader(leader) => ties.0.leader = leader,
            Bond::Master(leader, is_minion) => {
                ties.0.leader = leader;
                ties.0.is_minion = is_minion;
            }
            Bond::Formation(formation) => ties.0.formation = formation,
            Bond::Free => {
                ties.0.leader = None;
                ties.0.formation = None;
            }
        }
        self.0.followers.extend(ties.leaders().map(|leader| (leader, id)));
    }

    pub fn followers_of(&self, leader: Id) -> impl Iterator<Item = Id> + '_ {
        self.followers
            .range((leader, Id::from_number(0))..=(leader, Id::from_number(u64::MAX)))
            .map(|pair| pair.1)
    }
}
