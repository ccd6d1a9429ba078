//! A server's feed to each client.

use std::ffi::c_void;

use denizen::Observer;

use crate::handle::{Exclusive, create, destroy, held};
use crate::pointers::{check_reserved, sized};
use crate::shelf::Shelves;
use crate::status::{DenizenStatus, Result, guard};
use crate::value::{DenizenVec3, Optional};
use crate::world::{DenizenWorld, enter};

/// Makes one client's feed.
pub struct DenizenObserver(Exclusive<(Observer, Shelves)>);

/// What an observer sends.
#[repr(C)]
pub struct DenizenObserverDesc {
    pub size: usize,
    /// It sees only those whose visibility masks share a bit with this: all by default.
    pub phases: u32,
    /// It also sends the events that only explain, such as states, orders and faults.
    pub sends_reasons: bool,
    /// Leave them zero.
    pub reserved: [u8; 3],
}

unsafe fn with_observer(
    observer: *mut DenizenObserver,
    body: impl FnOnce(&mut Observer, &mut Shelves) -> Result<()>,
) -> DenizenStatus {
    guard(|| {
        let (observer, shelves) = &mut *held(observer, "observer")?.0.enter("observer")?;
        body(observer, shelves)
    })
}

/// Makes an observer, which sees the whole world until it is given a view. `desc` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_new(
    desc: *const DenizenObserverDesc,
    observer: *mut *mut DenizenObserver,
) -> DenizenStatus {
    create(observer, "observer", || {
        let mut made = Observer::new();
        if !desc.is_null() {
            let desc = sized(desc, "desc")?;
            check_reserved(&desc.reserved, "desc")?;
            made = made
                .given(desc.phases, Observer::phases)
                .given(desc.sends_reasons, |made, _| made.with_reasons());
        }
        Ok(DenizenObserver(Exclusive::new((made, Shelves::default()))))
    })
}

/// Frees an observer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_free(observer: *mut DenizenObserver) {
    destroy(observer);
}

/// From now on it sees only what is within `radius` of a point, on the ground plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_set_view(
    observer: *mut DenizenObserver,
    centre: DenizenVec3,
    radius: f32,
) -> DenizenStatus {
    with_observer(observer, |observer, _| Ok(observer.set_view(centre.into(), radius)?))
}

/// Makes the next update hold everything, for a client that has lost one, or after a load or a reload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_restart(observer: *mut DenizenObserver) -> DenizenStatus {
    with_observer(observer, |observer, _| {
        observer.restart();
        Ok(())
    })
}

/// Keeps the last step's events for the next update. Call it after each step that is not followed by one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_follow(
    observer: *mut DenizenObserver,
    world: *mut DenizenWorld,
) -> DenizenStatus {
    with_observer(observer, |observer, _| enter(world).map(|running| observer.follow(&running.run.world)))
}

/// Lends the bytes to send after a step: its events, those that were kept, and what has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_observer_update(
    observer: *mut DenizenObserver,
    world: *mut DenizenWorld,
    bytes: *mut *const c_void,
    length: *mut usize,
) -> DenizenStatus {
    with_observer(observer, |observer, shelves| {
        let running = enter(world)?;
        shelves.cleared("update").lend_bytes(|| observer.update(&running.run.world), bytes, length)
    })
}
