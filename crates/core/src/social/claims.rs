//! What only so many NPCs can have: places in a squad or a group, spots, and things to pick up.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Society;
use crate::event::SpotId;
use crate::value::Id;

pub(crate) type Holders = smallvec::SmallVec<[Id; 2]>;

/// Something that only so many NPCs may have at once.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Claim {
    Slot {
        squad: u32,
        name: Arc<str>,
    },
    Item(u64),
    GroupSlot {
        group: Arc<str>,
        name: Arc<str>,
    },
    /// With the slot.
    Spot(SpotId, u8),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Item {
    pub class: Arc<str>,
    pub position: Vec3,
}

impl Society {
    pub fn holds(&self, id: Id, claim: &Claim) -> bool {
        self.claims.get(claim).is_some_and(|holders| holders.contains(&id))
    }

    pub fn holders(&self, claim: &Claim) -> usize {
        self.claims.get(claim).map_or(0, Holders::len)
    }

    /// Those who have a slot of a spot, each with that.
    pub fn users_of(&self, spot: SpotId) -> impl Iterator<Item = (Id, &Claim)> {
        let slots = self.claims.range(Claim::Spot(spot, 0)..=Claim::Spot(spot, u8::MAX));
        slots.flat_map(|(claim, holders)| holders.iter().map(move |&id| (id, claim)))
    }

    /// Unless `slots` others have it already.
    pub fn grant(&mut self, id: Id, claim: Claim, slots: usize) {
        if self.holders(&claim) < slots && !self.holds(id, &claim) {
            self.0.claims.entry(claim).or_default().push(id);
        }
    }

    pub fn release(&mut self, id: Id, claim: &Claim) {
        if let Some(holders) = self.0.claims.get_mut(claim) {
            holders.retain(|holder| *holder != id);
            if holders.is_empty() {
                self.0.claims.remove(claim);
            }
        }
    }

    pub fn add_item(&mut self, item: Item) -> u64 {
        self.0.items_added += 1;
        self.0.items.insert(self.items_added, item);
        self.items_added
    }

    pub fn remove_item(&mut self, number: u64) -> Option<Item> {
        self.0.items.remove(&number)
    }
}
