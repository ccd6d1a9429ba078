//! Opaque handles, which turn misuse into an error.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, TryLockError};

use crate::pointers::place;
use crate::status::{DenizenStatus, Failure, Result, guard};

/// The type and the address of what each living handle stands for. A handle is a number that is never given again,
/// since an address would be.
static LIVING: RwLock<BTreeMap<usize, (TypeId, usize)>> = RwLock::new(BTreeMap::new());
static LAST: AtomicUsize = AtomicUsize::new(0);

/// Hands the caller a new handle, or null if it cannot be made.
pub(crate) unsafe fn create<T: 'static>(
    out: *mut *mut T,
    what: &str,
    make: impl FnOnce() -> Result<T>,
) -> DenizenStatus {
    guard(|| {
        let out = place(out, what)?.write(std::ptr::null_mut());
        let entry = (TypeId::of::<T>(), Box::into_raw(Box::new(make()?)).expose_provenance());
        // Aligned, for a host that keeps flags in a pointer's low bits.
        let number = (LAST.fetch_add(1, Ordering::Relaxed) + 1) * 8;
        LIVING.write().unwrap_or_else(PoisonError::into_inner).insert(number, entry);
        *out = std::ptr::without_provenance_mut(number);
        Ok(())
    })
}

fn address_of<T: 'static>(handle: *const T, entry: Option<&(TypeId, usize)>, what: &str) -> Result<*mut T> {
    match entry {
        Some(&(sort, address)) if sort == TypeId::of::<T>() => {
            Ok(std::ptr::with_exposed_provenance_mut(address))
        }
        _ if handle.is_null() => Err(Failure::null(what)),
        _ => Err(Failure::new(
            DenizenStatus::StaleId,
            format!("`{what}` has been freed, or is no such handle"),
        )),
    }
}

/// The caller must not free it during the call.
pub(crate) unsafe fn held<'a, T: 'static>(handle: *const T, what: &str) -> Result<&'a T> {
    let living = LIVING.read().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: `create` boxed a `T` there, and it has not been freed.
    address_of(handle, living.get(&handle.addr()), what).map(|address| unsafe { &*address })
}

pub(crate) unsafe fn destroy<T: 'static>(handle: *mut T) {
    if handle.is_null() {
        return;
    }
    guard(|| {
        let mut living = LIVING.write().unwrap_or_else(PoisonError::into_inner);
        let address = address_of(handle, living.get(&handle.addr()), "the handle")?;
        living.remove(&handle.addr());
        drop(living);
        // SAFETY: `create` boxed it, and no handle leads to it now.
        drop(unsafe { Box::from_raw(address) });
        Ok(())
    });
}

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
