//! The task that goes back to a post.

use crate::brain::{Me, Progress, StopReason, Task};
use crate::error::Result;
use crate::movement::{Journey, NEAR};

pub(super) struct GoToPost(pub Journey);

impl Task for GoToPost {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(post) = me.mind.post else { return Ok(Progress::Done) };
        if post.position.distance(me.agent().position()) > NEAR {
            return Ok(me.set_off(&self.0, post.position, 0.0));
        }
        me.take_up_post();
        Ok(Progress::Done)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(progress) = me.journey_progress() else { return self.start(me) };
        if progress != Progress::Running {
            me.take_up_post();
        }
        Ok(progress)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}
