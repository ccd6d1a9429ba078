//! The task that keeps a place beside a leader.

use denizen_nav::math::{flat, lift};

use crate::brain::{Me, Progress, StopReason, Task};
use crate::error::Result;
use crate::movement::{Journey, MovementIntent};
use crate::roster::Facing;

/// Seconds between paths, and so how far ahead of a moving leader its place is taken to be.
const REPLAN: f32 = 0.4;

/// Its memo holds the tick of its next path.
pub(crate) struct KeepFormation(pub Journey);

impl Task for KeepFormation {
    fn tick_factor(&self) -> Option<u64> {
        Some(1)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some((leader, place)) = me.place_in_formation() else {
            return Ok(Progress::failed("it has no living leader"));
        };
        // Its home moves with the formation, or a long march would use up its leash.
        me.mind.home = me.agent().position();
        if me.tick() < me.memo.mark {
            return Ok(Progress::Running);
        }
        me.memo.mark = me.world.clock.after(REPLAN);
        let pace = flat(leader.agent.velocity());
        let lag = flat(place - me.agent().position()).length();
        if pace.length() > 0.1 || lag > me.body().radius() {
            let journey =
                Journey { speed: (pace.length() + lag).clamp(0.1, self.0.speed.max(0.1)), ..self.0.clone() };
            let ahead = place + lift(pace * REPLAN * 2.0, 0.0);
            let is_open = me.navigator().can_walk_straight(leader.position(), ahead.into()).unwrap_or(false);
            // In a doorway it falls in behind.
            let (goal, within) = if is_open {
                (ahead, 0.0)
            } else {
                (leader.agent.position(), leader.radius() + me.body().radius() + 0.8)
            };
            me.set_off(&journey, goal, within);
        } else {
            me.intend(MovementIntent::Face(Facing::Direction(leader.being.forward)));
        }
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }
}
