//! The numbers of the copies that templates make.
//!
//! A template's first copy has its entities' own indices. The others have a slot's number above those bits.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::Serialize;

const INDEX_BITS: u32 = 22;
pub(crate) const MOST_ENTITIES: usize = 1 << INDEX_BITS;
/// Of one template at once.
pub(crate) const MOST_COPIES: u32 = 256;

pub(crate) fn original(entity: u32) -> u32 {
    entity % (1 << INDEX_BITS)
}

pub(crate) fn slot_of(entity: u32) -> u32 {
    entity >> INDEX_BITS
}

pub(crate) fn copy_of(entity: u32, slot: u32) -> u32 {
    original(entity) | slot << INDEX_BITS
}

/// Something for each entity, and for each further copy that has been made of one.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct PerEntity<T> {
    originals: Vec<T>,
    /// By original and slot.
    copies: BTreeMap<(u32, u32), T>,
    /// What a copy has until it is made.
    #[serde(skip)]
    blank: T,
}

impl<T: Default> PerEntity<T> {
    pub fn new(count: usize) -> Self {
        Self::from_parts(std::iter::repeat_with(T::default).take(count).collect(), [])
    }

    pub fn from_parts(originals: Vec<T>, copies: impl IntoIterator<Item = (u32, T)>) -> Self {
        let copies = copies.into_iter().map(|(entity, item)| ((original(entity), slot_of(entity)), item));
        Self { originals, copies: copies.collect(), blank: T::default() }
    }

    /// Of the originals.
    pub fn count(&self) -> usize {
        self.originals.len()
    }

    /// Those of an entity's copies that have ever been made, its original first.
    pub fn copies_of(&self, entity: u32) -> impl Iterator<Item = u32> + use<'_, T> {
        let entity = original(entity);
        let later = self.copies.range((entity, 1)..(entity + 1, 0));
        std::iter::once(entity).chain(later.map(move |(&(_, slot), _)| copy_of(entity, slot)))
    }

    /// The next of `copies_of`, for a loop that changes things as it goes.
    pub fn copy_after(&self, entity: u32) -> Option<u32> {
        let later =
            self.copies.range((original(entity), slot_of(entity) + 1)..(original(entity) + 1, 0)).next();
        later.map(|(&(entity, slot), _)| copy_of(entity, slot))
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        let copies = self.copies.iter().map(|(&(entity, slot), item)| (copy_of(entity, slot), item));
        (0..).zip(&self.originals).chain(copies)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.originals.iter_mut().chain(self.copies.values_mut())
    }

    pub fn into_entries(self) -> impl Iterator<Item = (u32, T)> {
        let copies = self.copies.into_iter().map(|((entity, slot), item)| (copy_of(entity, slot), item));
        (0..).zip(self.originals).chain(copies)
    }

    /// Whether each copy, as read back, is one of an original.
    pub fn is_sound(&self) -> bool {
        self.copies
            .keys()
            .all(|&(entity, slot)| (entity as usize) < self.count() && (1..MOST_COPIES).contains(&slot))
    }
}

impl<T> Index<u32> for PerEntity<T> {
    type Output = T;

    fn index(&self, entity: u32) -> &T {
        match self.originals.get(entity as usize) {
            Some(own) => own,
            None => self.copies.get(&(original(entity), slot_of(entity))).unwrap_or(&self.blank),
        }
    }
}

impl<T: Default> IndexMut<u32> for PerEntity<T> {
    fn index_mut(&mut self, entity: u32) -> &mut T {
        match self.originals.get_mut(entity as usize) {
            Some(own) => own,
            None => self.copies.entry((original(entity), slot_of(entity))).or_default(),
        }
    }
}
