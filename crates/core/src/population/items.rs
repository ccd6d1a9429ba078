//! Things that lie about for NPCs to pick up.

use super::live::Live;
use crate::error::Result;
use crate::event::{EventKind, ItemId};
use crate::social::{Claim, Item};
use crate::value::{Id, Value, position};

impl Live<'_> {
    pub fn add_item(&mut self, class: &str, at: [f32; 3]) -> Result<ItemId> {
        let item = Item { class: class.into(), position: position("the position", at)? };
        Ok(ItemId(self.state.society.add_item(item)))
    }

    pub fn remove_item(&mut self, item: ItemId) -> bool {
        self.state.society.remove_item(item.0).is_some()
    }

    pub(super) fn take_item(&mut self, id: Id, number: u64) {
        if !self.state.society.holds(id, &Claim::Item(number)) {
            return;
        }
        let Some(item) = self.state.society.remove_item(number) else { return };
        self.tell(id, EventKind::PickedUp { item: ItemId(number), class: item.class.clone() });
        self.handle(id, "picked_up", || vec![("class".into(), Value::Text(item.class))]);
    }
}
