//! Things that lie about for NPCs to pick up.

use serde::{Deserialize, Serialize};

use super::World;
use crate::error::Result;
use crate::event::EventKind;
use crate::social::{self, Claim};
use crate::value::{Id, position};
use crate::world::tape::taped;

/// Something that NPCs can pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemId(pub(crate) u64);

impl ItemId {
    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        self.0
    }

    /// Undoes [`ItemId::to_number`].
    pub fn from_number(number: u64) -> Self {
        Self(number)
    }
}

/// An item, as it lies.
///
/// ```
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let kit = world.add_item("item_healthkit", [2.0, 0.0, 0.0])?;
///
/// assert_eq!(world.items().map(|item| item.class).collect::<Vec<_>>(), ["item_healthkit"]);
/// assert!(world.remove_item(kit) && world.items().next().is_none());
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item<'a> {
    /// Its id.
    pub id: ItemId,
    /// What it is, such as `item_healthkit`.
    pub class: &'a str,
    /// Where it is.
    pub position: [f32; 3],
}

impl World {
    /// Puts down something for NPCs to pick up. A level's `item_`, `weapon_` and `ammo_` entities are there already.
    pub fn add_item(&mut self, class: &str, at: [f32; 3]) -> Result<ItemId> {
        taped!(self.add_item(class, at));
        let (position, society) = (position("the position", at)?, &mut self.state.society);
        society.items_added += 1;
        society.items.insert(society.items_added, social::Item { class: class.into(), position });
        Ok(ItemId(society.items_added))
    }

    /// Takes an item away, as when a player picks it up. Says whether it was still there.
    pub fn remove_item(&mut self, item: ItemId) -> bool {
        taped!(self.remove_item(item));
        self.state.society.items.remove(&item.0).is_some()
    }

    /// Every item.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let items = self.state.society.items.iter();
        items.map(|(&number, item)| Item {
            id: ItemId(number),
            class: &item.class,
            position: item.position.into(),
        })
    }

    pub(super) fn take_item(&mut self, id: Id, number: u64) {
        let society = &mut self.state.society;
        let Some(item) =
            society.holds(id, &Claim::Item(number)).then(|| society.items.remove(&number)).flatten()
        else {
            return;
        };
        self.tell(id, EventKind::PickedUp { item: ItemId(number), class: item.class.clone() });
        self.handle(id, "picked_up", || vec![("class".into(), crate::value::Value::Text(item.class))]);
    }
}
