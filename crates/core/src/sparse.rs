//! A value that is usually blank, and then takes no more room than a pointer.

use std::ops::{Deref, DerefMut};

use serde::Serialize;

pub(crate) trait Blank: Clone + PartialEq + 'static {
    const BLANK: &'static Self;
}

/// A blank value is never boxed, so equal values save to equal bytes.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Sparse<T>(Option<Box<T>>);

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Blank> Deref for Sparse<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or(T::BLANK)
    }
}

impl<T: Blank> Sparse<T> {
    pub fn edit(&mut self) -> Edit<'_, T> {
        Edit { boxed: &mut self.0, draft: None }
    }

    pub fn new(value: Option<T>) -> Self {
        Self(value.filter(|value| value != T::BLANK).map(Box::new))
    }
}

/// A change in progress. One that leaves the value blank allocates nothing.
pub(crate) struct Edit<'a, T: Blank> {
    boxed: &'a mut Option<Box<T>>,
    draft: Option<T>,
}

impl<T: Blank> Deref for Edit<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.boxed.as_deref().or(self.draft.as_ref()).unwrap_or(T::BLANK)
    }
}

impl<T: Blank> DerefMut for Edit<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.boxed.as_deref_mut().unwrap_or_else(|| self.draft.get_or_insert_with(|| T::BLANK.clone()))
    }
}

impl<T: Blank> Drop for Edit<'_, T> {
    fn drop(&mut self) {
        if **self == *T::BLANK {
            *self.boxed = None;
        } else if let Some(draft) = self.draft.take() {
            *self.boxed = Some(Box::new(draft));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Blank for [u8; 2] {
        const BLANK: &'static Self = &[0; 2];
    }

    #[test]
    fn it_is_boxed_only_while_it_is_not_blank() {
        let mut pair = Sparse::<[u8; 2]>::default();
        for (place, value, after) in
            [(0, 0, [0, 0]), (0, 1, [1, 0]), (1, 2, [1, 2]), (0, 0, [0, 2]), (1, 0, [0, 0])]
        {
            pair.edit()[place] = value;
            assert_eq!((*pair, pair.0.is_some()), (after, after != [0, 0]));
        }
    }
}
