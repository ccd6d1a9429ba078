//! What an NPC makes of someone whom it is after.

use denizen_nav::collision::Probe;
use denizen_nav::crowd::{Goal, Status, Travel};
use denizen_nav::math::{flat, lift};
use glam::{Vec2, Vec3};

use super::Me;
use crate::brain::intent::Intent;
use crate::brain::task::Progress;
use crate::intern::intern_format;
use crate::movement::{Journey, MovementIntent};
use crate::roster::Located;

impl Me<'_> {
    /// Over the ground. Zero for a point, and for someone who is only remembered.
    pub(crate) fn velocity_of(&self, target: Located) -> Vec2 {
        match target.id.filter(|_| target.radius > 0.0) {
            Some(id) if self.enemy() == Some(id) => self.mind.combat.engagement.enemy_velocity,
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
            goal.point = self.slide_from(goal.point, velocity * lead);
            if approach.keeps_pace {
                goal.speed = goal.speed.min((velocity.length() + lag * CATCHING_UP) / haste);
            }
        }
        self.intend(MovementIntent::Go(goal, journey.limits.clone()));
        (lag * 0.5 / (approach.speed * haste + velocity.length()).max(0.1)).max(QUICKEST)
    }

    /// A flier or a swimmer makes for the middle of a body, and not for its feet.
    pub(crate) fn level_with(&self, target: Located) -> Vec3 {
        let body = self.agent().body();
        let height = target.id.and_then(|id| self.world.living(id)).map(|other| other.body().height);
        match height.filter(|_| matches!(body.travel, Travel::Fly | Travel::Swim)) {
            Some(height) => target.position + Vec3::Y * ((height - body.height) * 0.5).max(0.0),
            None => target.position,
        }
    }

    /// From a point along an offset, as far as someone could go before a wall or a ledge.
    pub(crate) fn slide_from(&self, from: Vec3, offset: Vec2) -> Vec3 {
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
        let latest = own.find_map(|(_, intent)| match intent {
            Intent::Movement(MovementIntent::Go(..)) => Some(true),
            Intent::Movement(MovementIntent::Halt) => Some(false),
            _ => None,
        });
        latest.unwrap_or(self.agent().goal().is_some())
    }

    pub(crate) fn set_off(&mut self, journey: &Journey, point: Vec3, within: f32) -> Progress {
        self.intend(MovementIntent::Go(Goal { point, within, speed: journey.speed }, journey.limits.clone()));
        Progress::Running
    }

    /// `None` if something else has stopped the body.
    pub(crate) fn journey_progress(&self) -> Option<Progress> {
        match self.agent().status() {
            Status::Idle => None,
            Status::Planning | Status::Moving => Some(Progress::Running),
            Status::Arrived | Status::Queued => Some(Progress::Done),
            Status::Failed(failure) => Some(Progress::Failed(intern_format(format_args!("{failure}")))),
        }
    }
}

/// A target is on the move above this many metres per second.
pub(crate) const MOVING: f32 = 0.5;

/// In seconds: the least and the most between paths, and the furthest ahead of its target that it aims.
const QUICKEST: f32 = 0.1;

const LONGEST_LEAD: f32 = 0.7;

/// One that keeps pace makes up each metre that it lags at this many metres per second.
const CATCHING_UP: f32 = 5.0;

/// How to make for someone.
#[derive(Clone, Copy)]
pub(crate) struct Approach {
    /// To leave between the two bodies.
    pub gap: f32,
    pub speed: f32,
    /// It slows to its target's pace as it gets there, so that it need not stop and start.
    pub keeps_pace: bool,
}
