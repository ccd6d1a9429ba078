//! The inspector, which is there only with the feature of that name.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;
use denizen::{Inspector, Result};

use crate::world::{DenizenWorld, ManualStep};

/// A component must be `Sync`. This is only ever reached through `&mut`, so it is never locked.
#[derive(Default)]
pub(crate) struct Slot(Option<Mutex<Inspector>>);

impl Slot {
    pub fn get(&mut self) -> Option<&mut Inspector> {
        self.0.as_mut().map(|inspector| inspector.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}

impl DenizenWorld {
    /// Serves the inspector on loopback, at a port or with 0 at a free one, and returns its address.
    ///
    /// The page can pause and hurry [`advance`](Self::advance), but not [`step`](Self::step).
    pub fn attach_inspector(&mut self, port: u16) -> Result<String> {
        // The old one may hold the port.
        self.detach_inspector();
        let inspector = Inspector::builder().port(port).attach(self.project())?;
        let url = inspector.url().to_owned();
        self.inspector = Slot(Some(Mutex::new(inspector)));
        Ok(url)
    }

    /// Stops serving the inspector.
    pub fn detach_inspector(&mut self) {
        self.inspector = Slot::default();
    }

    pub(crate) fn inspect(&mut self) {
        if let Some(inspector) = self.inspector.get() {
            inspector.follow(&mut self.world);
        }
    }
}

/// The page is answered in every frame, even while the game does not step.
pub(crate) fn follow_manual_worlds(mut worlds: Query<&mut DenizenWorld, With<ManualStep>>) {
    for mut world in worlds.iter_mut().filter(|world| world.inspector.0.is_some()) {
        world.inspect();
    }
}
