//! Tasks that go after something that moves.

use std::sync::Arc;

use denizen_nav::crowd::{Failure, Footing, Status};
use denizen_nav::math::flat;

use crate::brain::{Approach, Given, MOVING, Me, Progress, StopReason, Target, Task};
use crate::error::Result;
use crate::intern::intern_format;
use crate::movement::{Journey, MovementIntent};
use crate::roster::{Facing, Located};
use crate::tasks::combat::is_within_reach;

/// It is beside its target a little before the body would stop, in metres.
const SLACK: f32 = 0.1;

const SLOWEST: f32 = 0.5;

/// A follower hurries when it is this many metres further off than it should be.
const LAGGING: f32 = 3.0;

/// Goes after something that moves. Its memo holds the tick of its next path.
pub(super) struct Pursuit {
    target: Target,
    gap: f32,
    replan: Option<f32>,
    endless: bool,
    /// It is not done while its target is on the move.
    keeps_up: bool,
    /// What its speed is multiplied by when it lags.
    hurry: f32,
    /// Seconds for which it may be cut off, before it turns up beside its target.
    rejoin: Option<f32>,
    walks_beside: bool,
    journey: Journey,
}

impl Pursuit {
    pub fn make(given: &Given<'_>, endless: bool) -> Result<Arc<dyn Task>> {
        Ok(Arc::new(Self {
            target: given.target("target")?,
            gap: given.number("within"),
            replan: given.optional("replan"),
            endless,
            keeps_up: endless || given.flag("keep_up") == Some(true),
            hurry: given.optional("hurry").unwrap_or(1.0),
            rejoin: given.optional("rejoin"),
            walks_beside: given.flag("beside") == Some(true),
            journey: given.journey(Some(true))?,
        }))
    }

    fn set_off(&self, me: &mut Me<'_>, target: Located) {
        let lags = me.agent().position().distance(target.position) > self.gap + LAGGING;
        let speed = self.journey.speed * if lags { self.hurry } else { 1.0 };
        let serves =
            me.make_for(target, Approach { gap: self.gap, speed, keeps_pace: self.keeps_up }, &self.journey);
        me.memo.mark = me.world.clock.after(self.replan.unwrap_or(serves.min(SLOWEST))).max(1);
    }
}

impl Task for Pursuit {
    fn tick_factor(&self) -> Option<u64> {
        Some(1)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let (agent, is_fresh) = (me.agent(), me.memo.mark == 0);
        let is_beside = is_within_reach(me, target, self.gap + SLACK);
        let is_leaving =
            me.velocity_of(target).dot(flat(target.position - agent.position()).normalize_or_zero()) > MOVING;
        if is_beside && !self.endless && !(self.keeps_up && is_leaving) {
            return Ok(if target.id.is_some() && target.radius == 0.0 {
                Progress::failed("the enemy is not where it was last known to be")
            } else {
                Progress::Done
            });
        }
        if self.endless && me.attend_leader(target, is_beside, self.rejoin, &self.journey) {
            me.memo.mark = me.world.clock.after(SLOWEST);
            return Ok(Progress::Running);
        }
        if self.walks_beside && me.walk_beside(target, &self.journey, self.hurry) {
            return Ok(Progress::Running);
        }
        let has_moved = agent.last_goal().distance(me.level_with(target)) > SLACK;
        // A body that cannot move takes no goal, so its target always seems to have moved from the last.
        let is_immobile = matches!(agent.status(), Status::Failed(Failure::Immobile));
        let is_over = !is_fresh && !self.endless && (is_immobile || !has_moved);
        match agent.status() {
            Status::Failed(failure) if is_over => {
                return Ok(Progress::Failed(intern_format(format_args!("{failure}"))));
            }
            Status::Arrived if is_over && me.tick() >= me.memo.mark => {
                return Ok(Progress::failed("it is as near as the navmesh goes"));
            }
            // To stand until its next path is due would give away what it had gained.
            Status::Arrived if is_leaving && !is_beside => self.set_off(me, target),
            _ if me.tick() < me.memo.mark => {}
            Status::Planning | Status::Moving | Status::Queued if !is_fresh && !has_moved => {}
            _ if is_beside && !is_leaving => {}
            // It has stopped as near as it can get, and a search for a nearer place is dear.
            Status::Failed(_) if !is_fresh && *agent.footing() != Footing::Air => {
                self.set_off(me, target);
                me.memo.mark = me.world.clock.after(self.replan.unwrap_or(SLOWEST)).max(1);
            }
            _ => self.set_off(me, target),
        }
        // One that is held up, or is as near as it can get, has no way of going to face.
        let is_held_up = match agent.status() {
            Status::Moving | Status::Queued => agent.velocity().length() < 0.3,
            Status::Arrived | Status::Failed(_) => !is_beside,
            Status::Idle | Status::Planning => false,
        };
        if is_held_up && !is_fresh && me.body().being.facing == Facing::Ahead {
            me.intend(MovementIntent::Face(Facing::towards(target.position - agent.position())));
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
