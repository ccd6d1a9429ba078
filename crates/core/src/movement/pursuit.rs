//! Tasks that go after something that moves.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::crowd::{Footing, Goal, Status, Travel};
use denizen_nav::math::{flat, lift};
use glam::{Vec2, Vec3};

use super::journey::Journey;
use super::turning::Facing;
use crate::brain::declaration::Given;
use crate::brain::me::Me;
use crate::brain::target::{Located, Target};
use crate::brain::task::{Progress, StopReason, Task};
use crate::combat::is_within_reach;
use crate::error::Result;
use crate::world::intent::Intent;

/// It is beside its target a little before the body would stop, in metres.
const SLACK: f32 = 0.1;
/// A target is on the move above this many metres per second.
pub(crate) const MOVING: f32 = 0.5;
/// In seconds: the least and the most between paths, and the furthest ahead of its target that it aims.
const QUICKEST: f32 = 0.1;
const SLOWEST: f32 = 0.5;
const LONGEST_LEAD: f32 = 0.7;
/// One that keeps pace makes up each metre that it lags at this many metres per second.
const CATCHING_UP: f32 = 5.0;
/// A follower hurries when it is this many metres further off than it should be.
const LAGGING: f32 = 3.0;

/// How to make for someone.
#[derive(Clone, Copy)]
pub(crate) struct Approach {
    /// To leave between the two bodies.
    pub gap: f32,
    pub speed: f32,
    /// It slows to its target's pace as it gets there, so that it need not stop and start.
    pub keeps_pace: bool,
}

impl Me<'_> {
    /// Over the ground. Zero for a point, and for someone who is only remembered.
    pub(crate) fn velocity_of(&self, target: Located) -> Vec2 {
        match target.id.filter(|_| target.radius > 0.0) {
            Some(id) if self.enemy() == Some(id) => self.mind.engagement.enemy_velocity,
            Some(id) => self.world.living(id).map_or(Vec2::ZERO, |other| flat(other.velocity())),
            None => Vec2::ZERO,
        }
    }

    /// Sets off for where a target is going to be. Returns the seconds for which that will serve.
    pub(crate) fn make_for(&mut self, target: Located, approach: Approach, journey: &Journey) -> f32 {
        let (agent, velocity) = (self.agent(), self.velocity_of(target));
        let within = approach.gap + agent.body().radius + target.radius;
        let (towards, distance) = flat(target.position - agent.position()).normalize_and_length();
        let (lag, away) = ((distance - within).max(0.0), velocity.dot(towards));
        let mut goal = Goal { point: self.level_with(target), within, speed: approach.speed };
        let haste = self.body().being.factor("speed").max(0.01);
        if velocity.length() > MOVING && away > -MOVING {
            let lead = (lag / (approach.speed * haste).max(0.1) + QUICKEST * 2.0).min(LONGEST_LEAD);
            goal.point = self.as_far_as_can_be_gone(goal.point, velocity * lead);
            if approach.keeps_pace {
                goal.speed = goal.speed.min((velocity.length() + lag * CATCHING_UP) / haste);
            }
        }
        self.intend(Intent::Go(goal, journey.limits.clone()));
        (lag * 0.5 / (approach.speed * haste + velocity.length()).max(0.1)).max(QUICKEST)
    }

    /// A flier or a swimmer makes for the middle of a body, and not for its feet.
    fn level_with(&self, target: Located) -> Vec3 {
        let body = self.agent().body();
        let height = target.id.and_then(|id| self.world.living(id)).map(|other| other.body().height);
        match height.filter(|_| matches!(body.travel, Travel::Fly | Travel::Swim)) {
            Some(height) => target.position + Vec3::Y * ((height - body.height) * 0.5).max(0.0),
            None => target.position,
        }
    }

    /// From a point along an offset, as far as someone could go before a wall or a ledge.
    pub(super) fn as_far_as_can_be_gone(&self, from: Vec3, offset: Vec2) -> Vec3 {
        let (space, agent, to) = (self.world.space, self.agent(), from + lift(offset, 0.0));
        if agent.body().travel != Travel::Walk {
            let middle = agent.centre() - agent.position();
            return if space.is_clear(from + middle, to + middle, Probe::Body) { to } else { from };
        }
        let deck = |point: Vec3| space.deck_under(point).map(|deck| deck.0);
        if let Some(platform) = deck(from) {
            return if deck(to) == Some(platform) { to } else { from };
        }
        let filter = space.filter(agent.body().mesh.into(), &self.species.journey.limits);
        let start = filter.mesh.locate(from, filter.mesh.usual_reach(), |_| true);
        let start = start.filter(|start| start.position.distance(from) < agent.body().radius + 1.2);
        start.map_or(from, |start| {
            filter.mesh.slide(start, flat(to), |poly| filter.is_open(poly)).place.position
        })
    }

    /// Whether some task has sent it somewhere, counting those that have run in this think.
    pub(crate) fn is_on_a_journey(&self) -> bool {
        let mut own = self.intents.iter().rev().take_while(|(id, _)| *id == self.id);
        let latest = own.find(|(_, intent)| matches!(intent, Intent::Go(..) | Intent::Halt));
        latest.map_or(self.agent().goal().is_some(), |(_, intent)| matches!(intent, Intent::Go(..)))
    }
}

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
            journey: Journey::given(given, Some(true))?,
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
        let has_moved = agent.last_goal().distance(me.level_with(target)) > SLACK;
        let is_over = !is_fresh && !self.endless && !has_moved;
        match agent.status() {
            Status::Failed(failure) if is_over => return Ok(Progress::failed(failure.to_string())),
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
            me.intend(Intent::Face(Facing::towards(target.position - agent.position())));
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
