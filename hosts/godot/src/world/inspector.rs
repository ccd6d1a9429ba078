//! The inspector, which is there only with the feature of that name.

use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::whole;
use crate::failure::{Code, Failure, reported};

#[godot_api(secondary)]
impl DenizenWorld {
    /// Serves the inspector on loopback, at a port or with 0 at a free one. Returns its address, or nothing.
    #[func]
    fn attach_inspector(&mut self, #[opt(default = 0)] port: i64) -> String {
        let lacking =
            || Failure::new(Code::ERR_UNAVAILABLE, "the add-on was built without its `inspector` feature");
        let url = self.run_mut().and_then(|run| {
            run.attach_inspector(whole("the port", port)?)?.map(str::to_owned).ok_or_else(lacking)
        });
        reported(url).unwrap_or_default()
    }

    /// Stops serving the inspector.
    #[func]
    fn detach_inspector(&mut self) {
        if let Some(run) = reported(self.run_mut()) {
            run.detach_inspector();
        }
    }
}
