//! Things that lie about for NPCs to pick up.

use super::live::Live;
use crate::error::Result;
use crate::event::{EventKind, ItemId};
use crate::social;
use crate::social::Claim;
use crate::value::{Id, Value, position};

impl Live<'_> {
    pub fn add_item(&mut self, class: &str, at: [f32; 3]) -> Result<ItemId> {
        let (position, society) = (position("the position", at)?, &mut self.state.society);
        society.items_added += 1;
        society.items.insert(society.items_added, social::Item { class: class.into(), position });
        Ok(ItemId(society.items_added))
    }

    pub fn remove_item(&mut self, item: ItemId) -> bool {
        self.state.society.items.remove(&item.0).is_some()
    }

    pub(super) fn take_item(&mut self, id: Id, number: u64) {
        let society = &mut self.state.society;
        let Some(item) =
            society.holds(id, &Claim::Item(number)).then(|| society.items.remove(&number)).flatten()
        else {
            return;
        };
        self.tell(id, EventKind::PickedUp { item: ItemId(number), class: item.class.clone() });
        self.handle(id, "picked_up", || vec![("class".into(), Value::Text(item.class))]);
    }
}
