//! The inspector. Its functions are in every build, so that one header serves all.

use std::ffi::c_char;

use crate::pointers::put_if_wanted;
use crate::status::{DenizenStatus, Failure, guard};
use crate::world::{DenizenWorld, enter};

/// Serves the inspector on loopback, at a port or with 0 at a free one, and lends its address. `url` may be null.
///
/// The page is answered in each step and advance, and can pause and hurry `denizen_world_advance`. A library built
/// without the `inspector` feature gives `DENIZEN_STATUS_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_attach_inspector(
    world: *mut DenizenWorld,
    port: u16,
    url: *mut *const c_char,
) -> DenizenStatus {
    guard(|| {
        let running = &mut *enter(world)?;
        let address = running.run.attach_inspector(port)?.ok_or_else(|| {
            Failure::new(DenizenStatus::Unsupported, "the library was built without its `inspector` feature")
        })?;
        put_if_wanted(url, running.shelves.cleared("url").text(address));
        Ok(())
    })
}

/// Stops serving the inspector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_detach_inspector(world: *mut DenizenWorld) -> DenizenStatus {
    guard(|| enter(world).map(|mut running| running.run.detach_inspector()))
}
