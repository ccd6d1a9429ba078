//! From a world's own ids to those that clients and other zones know.

use std::collections::BTreeMap;

use denizen::{Error, ErrorKind, Id, Result};
use denizen_core::internal::Border;

use super::{Resident, Zone};
use crate::ids::Gid;

const MOST_SLOTS: usize = 1 << 24;

#[derive(Default)]
pub struct Names {
    by_slot: Vec<Option<(Id, Gid)>>,
    /// Those who have left in this tick, whose events are yet to be told.
    departed: BTreeMap<Id, Gid>,
}

impl Names {
    pub fn get(&self, local: Id) -> Option<Gid> {
        let known = self.by_slot.get(Border::slot(local)).copied().flatten().filter(|known| known.0 == local);
        known.map(|known| known.1).or_else(|| self.departed.get(&local).copied())
    }

    pub fn set(&mut self, local: Id, id: Gid) -> Result<()> {
        let slot = Border::slot(local);
        if slot >= MOST_SLOTS {
            return Err(Error::new(ErrorKind::Format, "the checkpoint has an id that no world made"));
        }
        self.by_slot.resize(self.by_slot.len().max(slot + 1), None);
        // Its slot may have been filled again already.
        let (now, before) = match self.by_slot[slot] {
            Some(other) if other.0 > local => (other, Some((local, id))),
            other => ((local, id), other),
        };
        self.by_slot[slot] = Some(now);
        self.departed.extend(before);
        Ok(())
    }

    pub fn release(&mut self, local: Id) {
        let known = self.by_slot.get_mut(Border::slot(local));
        self.departed.extend(known.and_then(|known| known.take_if(|known| known.0 == local)));
    }

    pub fn forget_the_departed(&mut self) {
        self.departed.clear();
    }
}

impl Zone {
    /// Gives an id to someone who was born here, unless they have one.
    pub(super) fn enrol(&mut self, local: Id) -> Gid {
        if let Some(id) = self.names.get(local) {
            return id;
        }
        let book = &mut self.book;
        let id = loop {
            book.births += 1;
            let id = Gid::new(self.number, book.births);
            if id != Gid::NOBODY && !book.residents.contains_key(&id) && !book.strangers.contains_key(&id) {
                break id;
            }
        };
        book.residents.insert(id, Resident { local, hop: 0 });
        _ = self.names.set(local, id);
        id
    }

    /// `None` for someone who left before this tick.
    pub(super) fn name(&mut self, local: Id) -> Option<Gid> {
        self.names.get(local).or_else(|| self.world.someone(local).is_ok().then(|| self.enrol(local)))
    }

    /// Of a resident, or of a proxy.
    pub(super) fn local(&self, id: Gid) -> Option<Id> {
        self.book
            .residents
            .get(&id)
            .map(|resident| resident.local)
            .or_else(|| self.book.strangers.get(&id)?.local)
    }
}
