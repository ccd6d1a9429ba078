//! Shares the names and reasons that come up again and again, so that giving one allocates nothing.
//!
//! Each thread has its own, so no two count references to one text. Which copy is given never shows.

use std::cell::RefCell;
use std::fmt::{Arguments, Write};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

/// A text's hash picks a bucket, which keeps the last few that came to it.
const BUCKETS: usize = 256;
const WAYS: usize = 4;
/// In bytes. A longer text is not kept.
const LONGEST: usize = 200;

thread_local! {
    static KNOWN: RefCell<Vec<[Option<Arc<str>>; WAYS]>> = RefCell::new(vec![Default::default(); BUCKETS]);
    static DRAFT: RefCell<String> = RefCell::default();
}

pub(crate) fn intern(text: &str) -> Arc<str> {
    if text.len() > LONGEST {
        return text.into();
    }
    let shared = KNOWN.try_with(|known| {
        let bucket = &mut known.borrow_mut()[(xxh3_64(text.as_bytes()) % BUCKETS as u64) as usize];
        if let Some(found) = bucket.iter().flatten().find(|known| ***known == *text) {
            return found.clone();
        }
        bucket.rotate_right(1);
        bucket[0].insert(text.into()).clone()
    });
    shared.unwrap_or_else(|_| text.into())
}

pub(crate) fn intern_format(words: Arguments<'_>) -> Arc<str> {
    let mut draft = DRAFT.try_with(RefCell::take).unwrap_or_default();
    draft.clear();
    // Writing to a string cannot fail.
    _ = draft.write_fmt(words);
    let shared = intern(&draft);
    draft.shrink_to(LONGEST);
    _ = DRAFT.try_with(|kept| kept.replace(draft));
    shared
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_comes_again_is_shared() {
        assert!(Arc::ptr_eq(&intern("it died"), &intern_format(format_args!("it {}", "died".to_owned()))));
    }

    #[test]
    fn every_text_comes_back_as_it_was_however_many_there_are() {
        for number in (0..5000).chain(0..5000) {
            let text = number.to_string().repeat(number % 70);
            assert_eq!(*intern(&text), text);
        }
    }
}
