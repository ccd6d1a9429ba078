//! Tasks that turn a body on the spot.

use denizen_nav::math::flat;

use crate::brain::{Me, Progress, StopReason, Target, Task};
use crate::error::Result;
use crate::movement::MovementIntent;
use crate::roster::Facing;

pub(super) struct Face {
    pub target: Target,
    /// Of the angle within which it is done.
    pub cosine: f32,
    pub endless: bool,
}

impl Task for Face {
    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let offset = target.position - me.agent().position();
        let is_facing = flat(offset).try_normalize().is_none_or(|direction| {
            // It turns a tick behind a target that moves, and may never do better than keep up with one that circles.
            let has_done_its_best = me.task_time() as f32 * me.species.traits.turn_speed > 200.0;
            let enough = if has_done_its_best { 0.5 } else { me.species.turn.x.max(0.9) };
            direction.dot(me.body().being.forward) >= self.cosine.min(enough)
        });
        if is_facing && !self.endless {
            return Ok(Progress::Done);
        }
        me.turn_to(target);
        Ok(Progress::Running)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.intend(MovementIntent::Face(Facing::Ahead));
        Ok(())
    }
}

/// Its memo holds the bits of the yaw that it is turning to.
pub(super) struct Turn(pub f32);

impl Task for Turn {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let yaw = me.body().yaw() + self.0;
        me.memo.mark = yaw.to_bits().into();
        me.intend(MovementIntent::Face(Facing::Direction(denizen_nav::math::heading(yaw))));
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let wanted = denizen_nav::math::heading(f32::from_bits(me.memo.mark as u32));
        let is_turning = matches!(me.body().being.facing, Facing::Direction(_))
            && me.body().being.forward.dot(wanted) < 0.9999;
        Ok(if is_turning { Progress::Running } else { Progress::Done })
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.intend(MovementIntent::Face(Facing::Ahead));
        Ok(())
    }
}
