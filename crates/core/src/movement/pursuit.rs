//! Tasks that go after something that moves.

use std::sync::Arc;

use denizen_nav::crowd::Status;

use super::journey::Journey;
use crate::brain::declaration::Given;
use crate::brain::me::Me;
use crate::brain::target::Target;
use crate::brain::task::{Progress, StopReason, Task};
use crate::error::Result;

/// Goes after something that moves. Its memo holds the tick of its next path.
pub(super) struct Pursuit {
    target: Target,
    gap: f32,
    replan: f32,
    endless: bool,
    journey: Journey,
}

impl Pursuit {
    pub fn make(given: &Given<'_>, endless: bool) -> Result<Arc<dyn Task>> {
        let (gap, replan) = (given.number("within"), given.number("replan"));
        Ok(Arc::new(Self {
            target: given.target("target")?,
            gap,
            replan,
            endless,
            journey: Journey::given(given, Some(true))?,
        }))
    }
}

impl Task for Pursuit {
    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        /// It is beside its target a little before the body would stop, in metres.
        const SLACK: f32 = 0.1;
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let (agent, is_fresh) = (me.agent(), me.memo.mark == 0);
        let within = self.gap + agent.body().radius + target.radius;
        let is_beside = crate::combat::is_within_reach(me, target, self.gap + SLACK);
        if is_beside && !self.endless {
            return Ok(if target.id.is_some() && target.radius == 0.0 {
                Progress::failed("the enemy is not where it was last known to be")
            } else {
                Progress::Done
            });
        }
        let has_moved = agent.last_goal().distance(target.position) > SLACK;
        match agent.status() {
            Status::Failed(failure) if !is_fresh && !self.endless && !has_moved => {
                return Ok(Progress::failed(failure.to_string()));
            }
            Status::Arrived if !is_fresh && !self.endless && !has_moved && me.tick() >= me.memo.mark => {
                return Ok(Progress::failed("it is as near as the navmesh goes"));
            }
            _ if me.tick() < me.memo.mark => {}
            Status::Planning | Status::Moving | Status::Queued if !is_fresh && !has_moved => {}
            _ if is_beside => {}
            _ => {
                me.memo.mark = me.world.clock.after(self.replan);
                self.journey.begin(me, target.position, within);
            }
        }
        if me.memo.mark > me.tick() {
            me.wake_at(me.memo.mark);
        }
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }
}
