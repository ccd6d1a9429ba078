//! What is behind an opaque handle: a lock that turns misuse into an error.

use std::sync::{Mutex, MutexGuard, TryLockError};

use crate::status::{DenizenStatus, Failure, Result};

pub(crate) struct Exclusive<T>(Mutex<T>);

impl<T> Exclusive<T> {
    pub(crate) fn new(inside: T) -> Self {
        Self(Mutex::new(inside))
    }

    /// It never waits, since a callback that called back in would wait for itself.
    pub(crate) fn enter(&self, what: &str) -> Result<MutexGuard<'_, T>> {
        self.0.try_lock().map_err(|refusal| match refusal {
            TryLockError::WouldBlock => Failure::new(DenizenStatus::Busy, format!("`{what}` is in use")),
            TryLockError::Poisoned(_) => Failure::new(
                DenizenStatus::Internal,
                format!("`{what}` was broken by an earlier bug in Denizen"),
            ),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pointers::text;
    use crate::status::{denizen_last_error, guard};

    #[test]
    fn a_panic_becomes_a_status_and_spoils_only_its_own_handle() {
        let (broken, sound) = (Exclusive::new(0), Exclusive::new(0));
        let status = guard(|| {
            let _inside = broken.enter("world")?;
            panic!("slot {} is empty", 3)
        });
        assert_eq!(status, DenizenStatus::Internal);
        // SAFETY: the message lasts until the next failure.
        let message = unsafe { text(denizen_last_error(), "message") }.ok();
        assert_eq!(message, Some("a bug in Denizen: slot 3 is empty"));
        assert_eq!(guard(|| broken.enter("world").map(drop)), DenizenStatus::Internal);
        assert_eq!(guard(|| sound.enter("world").map(drop)), DenizenStatus::Ok);
    }
}
