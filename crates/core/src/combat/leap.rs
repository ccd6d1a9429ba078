//! A spring at someone. Choosing it and making it both ask here for its arc.

use denizen_nav::collision::Probe;
use denizen_nav::crowd::{Footing, GRAVITY};
use denizen_nav::math::{flat, lift};
use glam::{Vec2, Vec3};

use crate::brain::{Me, Progress, Target, Task};
use crate::cylinder::Cylinder;
use crate::error::Result;
use crate::movement::MovementIntent;
use crate::tasks::is_within_reach;

/// Metres per second over the ground in the usual leap, and the most at which it can take off.
const SPEED: f32 = 12.0;
const FASTEST: f32 = 18.0;
/// What the usual leap's time is multiplied by, for ever higher ones.
const LOFTS: [f32; 3] = [1.0, 1.5, 2.0];
/// An arc is tested in this many straight pieces.
const PIECES: usize = 6;
/// It will fall this many metres below its target's feet once it has struck.
const DEEPEST_FALL: f32 = 4.0;

#[derive(Clone, Copy)]
pub(crate) struct Arc {
    from: Vec3,
    velocity: Vec3,
    seconds: f32,
}

impl Arc {
    fn lofted(own: Cylinder, target: Cylinder, target_velocity: Vec2, loft: f32) -> Self {
        let from = own.feet + Vec3::Y * own.height * 0.5;
        let offset = target.feet + Vec3::Y * target.height * 0.6 - from;
        let seconds = (flat(offset).length() / SPEED).clamp(0.25, 1.0) * loft;
        let offset = offset + lift(target_velocity * seconds, 0.0);
        let velocity = offset / seconds + Vec3::Y * GRAVITY * seconds * 0.5;
        Self { from, velocity: velocity.clamp_length_max(FASTEST), seconds }
    }

    fn at(self, seconds: f32) -> Vec3 {
        self.from + self.velocity * seconds - Vec3::Y * GRAVITY * seconds * seconds * 0.5
    }
}

impl Me<'_> {
    /// The lowest arc that its body fits along, and that has floor under the place where it would strike.
    pub(super) fn clear_leap(&self, own: Cylinder, target: Cylinder, target_velocity: Vec2) -> Option<Arc> {
        let space = self.world.space;
        LOFTS.into_iter().map(|loft| Arc::lofted(own, target, target_velocity, loft)).find(|arc| {
            let short = (own.radius + target.radius) / flat(arc.velocity).length().max(0.1);
            let point = |piece: usize| arc.at((arc.seconds - short).max(0.0) * piece as f32 / PIECES as f32);
            let is_clear = |piece: usize| {
                let (from, to, half) = (point(piece), point(piece + 1), Vec3::Y * own.height * 0.45);
                space.is_roomy(from, to, own.radius.min(own.height * 0.5) * 0.85)
                    && [half, -half].into_iter().all(|end| space.is_clear(from + end, to + end, Probe::Body))
            };
            let strike = point(PIECES);
            (0..PIECES).all(is_clear)
                && !space.is_clear(
                    strike,
                    strike.with_y(target.feet.y.min(own.feet.y) - DEEPEST_FALL),
                    Probe::Body,
                )
        })
    }
}

/// Its memo is 1 once it has struck.
pub(crate) struct Leap {
    pub target: Target,
    pub damage: f32,
}

impl Task for Leap {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(found) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let (own, moving) = (Cylinder::of(me.agent()), me.velocity_of(found));
        let target = me.body_at(found).unwrap_or(Cylinder { feet: found.position, radius: 0.0, ..own });
        let arc = me.clear_leap(own, target, moving).or_else(|| me.clear_leap(own, target, Vec2::ZERO));
        // A script may have its reasons for springing at a place, but nobody is worth the fall.
        let Some(arc) = arc.or(found.id.is_none().then(|| Arc::lofted(own, target, moving, 1.0))) else {
            return Ok(Progress::failed("no leap gets to them"));
        };
        me.intend(MovementIntent::Knock(me.id, arc.velocity));
        me.wake_at(me.tick() + 1);
        Ok(Progress::Running)
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let reach = 0.2 + me.agent().velocity().length() * me.world.clock.tick_seconds() * 0.5;
        let touched = self
            .target
            .locate(me)
            .filter(|&found| me.memo.mark == 0 && found.radius > 0.0 && is_within_reach(me, found, reach));
        if let Some(id) = touched.and_then(|found| found.id) {
            me.memo.mark = 1;
            me.damage(id, self.damage)?;
            me.intend(MovementIntent::Knock(me.id, me.agent().velocity().with_y(0.0) * -0.1));
        }
        me.wake_at(me.tick() + 1);
        Ok(if *me.agent().footing() == Footing::Air { Progress::Running } else { Progress::Done })
    }
}
