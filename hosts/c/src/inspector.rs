//! The inspector. Its functions are in every build, so that one header serves all.

use std::ffi::c_char;

use denizen::{Project, World};

use crate::pointers::put_if_wanted;
use crate::status::{DenizenStatus, Result, guard};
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
        let address = running.inspector.attach(&running.project, port)?;
        put_if_wanted(url, running.shelves.cleared("url").text(address));
        Ok(())
    })
}

/// Stops serving the inspector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_detach_inspector(world: *mut DenizenWorld) -> DenizenStatus {
    guard(|| enter(world).map(|mut running| running.inspector = Slot::default()))
}

#[derive(Default)]
pub(crate) struct Slot {
    #[cfg(feature = "inspector")]
    inspector: Option<denizen::Inspector>,
}

#[cfg(feature = "inspector")]
impl Slot {
    fn attach(&mut self, project: &Project, port: u16) -> Result<&str> {
        // The old one may hold the port.
        self.inspector = None;
        Ok(self.inspector.insert(denizen::Inspector::builder().port(port).attach(project)?).url())
    }

    pub(crate) fn pace(&mut self, seconds: f32) -> f32 {
        match &mut self.inspector {
            // A pause must not hide a bad time from the world, which refuses it.
            Some(inspector) if (0.0..=f32::MAX).contains(&seconds) => inspector.pace(seconds),
            _ => seconds,
        }
    }

    pub(crate) fn follow(&mut self, world: &mut World) {
        if let Some(inspector) = &mut self.inspector {
            inspector.follow(world);
        }
    }

    pub(crate) fn set_project(&mut self, project: &Project) {
        if let Some(inspector) = &mut self.inspector {
            inspector.set_project(project);
        }
    }
}

#[cfg(not(feature = "inspector"))]
impl Slot {
    fn attach(&mut self, _: &Project, _: u16) -> Result<&str> {
        let message = "the library was built without its `inspector` feature";
        Err(crate::status::Failure::new(DenizenStatus::Unsupported, message))
    }

    pub(crate) fn pace(&mut self, seconds: f32) -> f32 {
        seconds
    }

    pub(crate) fn follow(&mut self, _: &mut World) {}

    pub(crate) fn set_project(&mut self, _: &Project) {}
}
