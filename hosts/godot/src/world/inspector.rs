//! The inspector, which is there only with the feature of that name.

use denizen::{Project, World};
use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::whole;
use crate::failure::{Result, reported};

#[godot_api(secondary)]
impl DenizenWorld {
    /// Serves the inspector on loopback, at a port or with 0 at a free one. Returns its address, or nothing.
    #[func]
    fn attach_inspector(&mut self, #[opt(default = 0)] port: i64) -> String {
        let url = self.run_mut().and_then(|run| run.inspector.attach(&run.project, whole("the port", port)?));
        reported(url).unwrap_or_default()
    }

    /// Stops serving the inspector.
    #[func]
    fn detach_inspector(&mut self) {
        if let Some(run) = reported(self.run_mut()) {
            run.inspector = Slot::default();
        }
    }
}

#[derive(Default)]
pub struct Slot {
    #[cfg(feature = "inspector")]
    inspector: Option<denizen::Inspector>,
}

#[cfg(feature = "inspector")]
impl Slot {
    fn attach(&mut self, project: &Project, port: u16) -> Result<String> {
        // The old one may hold the port.
        self.inspector = None;
        Ok(self.inspector.insert(denizen::Inspector::builder().port(port).attach(project)?).url().to_owned())
    }

    pub fn pace(&mut self, seconds: f32) -> f32 {
        self.inspector.as_mut().map_or(seconds, |inspector| inspector.pace(seconds))
    }

    pub fn follow(&mut self, world: &mut World) {
        if let Some(inspector) = &mut self.inspector {
            inspector.follow(world);
        }
    }

    pub fn set_project(&mut self, project: &Project) {
        if let Some(inspector) = &mut self.inspector {
            inspector.set_project(project);
        }
    }
}

#[cfg(not(feature = "inspector"))]
impl Slot {
    fn attach(&mut self, _: &Project, _: u16) -> Result<String> {
        use crate::failure::{Code, Failure};
        Err(Failure::new(Code::ERR_UNAVAILABLE, "the add-on was built without its `inspector` feature"))
    }

    pub fn pace(&mut self, seconds: f32) -> f32 {
        seconds
    }

    pub fn follow(&mut self, _: &mut World) {}

    pub fn set_project(&mut self, _: &Project) {}
}
