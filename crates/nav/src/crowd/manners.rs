//! Who gives way to whom.
//!
//! Avoidance alone deadlocks in doorways and piles up round a target. So bodies pass on the right,
//! followers give way to leaders, those for whom nobody can make way squeeze by, and late-comers to a goal
//! queue.

use glam::Vec2;

use super::agent::Obstruction;
use super::neighbours::{Mobility, Nearest, Presence};
use super::orca::{Choice, HalfPlane};

/// How much of their distance the most impatient give up: to pass someone, and to merge with them.
const PASSING_SQUEEZE: f32 = 0.7;
const MERGING_SQUEEZE: f32 = 0.1;
/// How much they give up at the first hold-up. Brushing shoulders clears most knots before they tighten.
const BRUSH: f32 = 0.08;
/// Up to this much impatience, bodies only brush.
pub const POLITE: f32 = 0.3;
/// How many personal spaces wide a sidestep aims. A walker may swerve, so it is given more room.
const MOVING_BERTH: f32 = 1.4;
const STANDING_BERTH: f32 = 1.05;
/// Bodies this close, in metres, count as touching.
const TOUCHING: f32 = 0.25;
/// Bodies this close may be what holds a walker up.
pub const HEMMING: f32 = 0.5;
/// A standing body ignores a push of fewer metres per second than this.
const LEAST_SHUFFLE: f32 = 0.02;

/// From one body to another. Two on the very same spot get opposite, arbitrary offsets.
#[inline]
fn offset_to(me: &Presence, other: &Presence) -> Vec2 {
    let offset = other.position - me.position;
    if offset.length_squared() > 1e-8 {
        return offset;
    }
    let angle = (me.slot.wrapping_add(other.slot).wrapping_mul(137) % 360) as f32;
    crate::math::heading(angle) * if me.slot < other.slot { 1e-3 } else { -1e-3 }
}

#[inline]
pub fn is_oncoming(me: &Presence, other: &Presence) -> bool {
    other.mobility == Mobility::Moving && me.heading.dot(other.heading) < -0.3
}

#[inline]
pub fn shares_goal(me: &Presence, other: &Presence) -> bool {
    me.goal.distance_squared(other.goal) < me.radius * me.radius
}

#[inline]
fn personal_space(me: &Presence, other: &Presence) -> f32 {
    let squeeze = match other.mobility {
        Mobility::Unyielding => 0.0,
        Mobility::Standing if shares_goal(me, other) => 0.0,
        Mobility::Moving if me.heading.dot(other.heading) > 0.3 || shares_goal(me, other) => MERGING_SQUEEZE,
        _ => PASSING_SQUEEZE,
    };
    let impatience = me.impatience.max(other.impatience);
    let brush = BRUSH.min(squeeze).min(impatience * 0.64);
    let shove = squeeze * (impatience - POLITE) * (1.0 / (1.0 - POLITE));
    (me.radius + other.radius) * (1.0 - brush.max(shove))
}

/// Whether the nearest body is within a stride.
#[inline]
pub fn is_pressed(me: &Presence, nearest: &Nearest<'_>) -> bool {
    nearest
        .iter()
        .next()
        .is_some_and(|other| other.position.distance(me.position) < me.radius + other.radius + TOUCHING)
}

/// The direction that just clears the nearest body standing in the way or coming straight on.
///
/// Bodies more than `clear_run` metres ahead are ignored. `has_room` says whether it could stand at a point.
/// Those who stand are passed on `kept_side`, if there is one.
#[inline]
pub fn sidestep(
    me: &Presence,
    nearest: &Nearest<'_>,
    clear_run: f32,
    kept_side: Option<f32>,
    has_room: impl Fn(Vec2) -> bool,
) -> Vec2 {
    for other in nearest.iter().filter(|other| other.mobility != Mobility::Moving || is_oncoming(me, other)) {
        let berth = if other.mobility == Mobility::Moving { MOVING_BERTH } else { STANDING_BERTH };
        let (offset, apart) = (offset_to(me, other), personal_space(me, other) * berth);
        let (ahead, aside) = (offset.dot(me.heading), me.heading.perp_dot(offset));
        let is_leaving = other.velocity.dot(me.heading) > 0.5;
        if ahead <= 0.0 || ahead > clear_run || aside.abs() >= apart || is_leaving {
            continue;
        }
        // Near a dead heat both take the right. Crossing over to it from further out starts knots.
        let bias = if other.mobility == Mobility::Moving { 0.05 } else { 0.2 };
        let mut side = if aside < -apart * bias { 1.0 } else { -1.0 };
        let fits = |side: f32| has_room(other.position + me.heading.perp() * side * apart);
        if other.mobility != Mobility::Moving {
            if kept_side == Some(0.0) && !fits(1.0) && !fits(-1.0) {
                return offset.normalize();
            }
            side = kept_side.filter(|&kept| kept != 0.0).unwrap_or(side);
            if !fits(side) && fits(-side) {
                side = -side;
            }
        }
        let distance = offset.length();
        let sine = (apart / distance).min(1.0);
        let tangent = (offset * (1.0 - sine * sine).sqrt() + offset.perp() * sine * side) / distance;
        // Someone coming the other way does half of the stepping.
        return if other.mobility == Mobility::Moving {
            (tangent + me.heading).normalize_or(tangent)
        } else {
            tangent
        };
    }
    me.heading
}

/// The velocity nearest to `preferred` that runs into nobody. `wall` points out of one that it touches.
#[inline]
pub fn avoid(
    me: &Presence,
    nearest: &Nearest<'_>,
    preferred: Vec2,
    top_speed: f32,
    wall: Option<Vec2>,
    distance_left: f32,
) -> Vec2 {
    let mut choice = Choice::new(preferred, top_speed);
    if let Some(normal) = wall {
        choice.keep_to(HalfPlane { normal, least: 0.0 });
    }
    let unyielding = |other: &&Presence| other.mobility == Mobility::Unyielding;
    for other in nearest.iter().filter(unyielding).chain(nearest.iter().filter(|other| !unyielding(other))) {
        let (offset, apart) = (offset_to(me, other), personal_space(me, other));
        let share = match other.mobility {
            Mobility::Moving if me.heading.dot(other.heading) > 0.3 => {
                let leads = offset.dot(me.heading + other.heading) < 0.0;
                if leads && offset.length_squared() > apart * apart {
                    continue;
                }
                if leads { 0.3 } else { 1.0 }
            }
            Mobility::Moving => 0.5,
            // It will have stopped before it gets there, and must not creep up on what it came for.
            _ if other.velocity == Vec2::ZERO && offset.length() - apart > distance_left => continue,
            _ => 1.0,
        };
        choice.keep_to(HalfPlane::avoiding(offset, me.velocity, other.velocity, apart, share));
    }
    choice.velocity
}

/// The share of a velocity that takes it into nobody's personal space in this tick.
///
/// Avoidance gives no such promise: it drops what it cannot satisfy, and a wall turns a sidestep into a lunge.
#[inline]
pub fn share_with_room(me: &Presence, nearest: &Nearest<'_>, velocity: Vec2, seconds: f32) -> f32 {
    /// Bodies at exactly their distance must still be able to slide round each other.
    const GIVE: f32 = 0.015;
    let mut share = 1.0_f32;
    for other in nearest.iter().filter(|other| me.impatience.max(other.impatience) <= POLITE) {
        let offset = other.position - me.position;
        if velocity.dot(offset) <= 0.0 {
            continue;
        }
        let (towards, distance) = offset.normalize_and_length();
        let gap = (distance - personal_space(me, other) * (1.0 - GIVE)).max(0.0);
        // The other may take half of the gap, or lose half of its speed.
        let allowed = (gap / seconds + other.velocity.dot(towards).max(0.0)) * 0.5;
        let closing = velocity.dot(towards);
        if closing > allowed + 0.01 {
            share = share.min(allowed / closing);
        }
    }
    share
}

/// Whether it has squeezed as far as it may into a body that stands ahead, and is still behind it.
pub fn is_plugged(me: &Presence, nearest: &Nearest<'_>) -> bool {
    nearest.iter().any(|other| {
        let (towards, distance) = (other.position - me.position).normalize_and_length();
        other.mobility == Mobility::Standing
            && distance < (me.radius + other.radius) * (1.1 - PASSING_SQUEEZE)
            && towards.dot(me.heading) > 0.0
    })
}

/// Whether it is no use waiting for room: someone near is shoving, or someone close never makes way.
pub fn must_shove(me: &Presence, nearest: &Nearest<'_>) -> bool {
    nearest.iter().any(|other| {
        let is_close = || other.position.distance(me.position) < me.radius + other.radius + HEMMING;
        other.impatience > POLITE
            || ((other.mobility == Mobility::Standing || shares_goal(me, other)) && is_close())
    })
}

/// The velocity at which a standing body shuffles out of those that overlap it.
pub fn shuffle(me: &Presence, nearest: &Nearest<'_>) -> Vec2 {
    const STIFFNESS: f32 = 5.0;
    const TOP_SPEED: f32 = 2.0;
    const SIDEWAYS: f32 = 1.5;
    let push = |other: &Presence| {
        let offset = offset_to(me, other);
        let distance = offset.length();
        let mut away = -offset / distance;
        if other.mobility == Mobility::Moving {
            // Straight away from a walker is along its path, where it would be pushed again and again.
            let aside = other.heading.perp();
            away = (away + aside * SIDEWAYS.copysign(aside.dot(away))).normalize_or(away);
        }
        // A little overlap is borne, so that a packed crowd comes to rest.
        away * ((me.radius + other.radius) * 0.97 - distance).max(0.0)
    };
    let total = nearest.iter().map(push).sum::<Vec2>() * STIFFNESS;
    if total.length_squared() < LEAST_SHUFFLE * LEAST_SHUFFLE {
        Vec2::ZERO
    } else {
        total.clamp_length_max(TOP_SPEED)
    }
}

/// What is left of a shuffle for a body that has `strayed` from where it arrived. It gives less and less
/// ground, and in the end walkers must go round it or squeeze by.
pub fn hold_ground(shuffle: Vec2, strayed: Vec2, radius: f32) -> Vec2 {
    /// In radii.
    const LEASH: f32 = 3.0;
    let (outwards, distance) = strayed.normalize_and_length();
    let resistance = (distance / (radius * LEASH) * 2.0 - 1.0).clamp(0.0, 1.0);
    let left = shuffle - outwards * shuffle.dot(outwards).max(0.0) * resistance;
    if left.length_squared() < LEAST_SHUFFLE * LEAST_SHUFFLE { Vec2::ZERO } else { left }
}

/// Whether one who got to its goal first stands close ahead.
#[inline]
pub fn meets_huddle(me: &Presence, nearest: &Nearest<'_>) -> bool {
    nearest.iter().any(|other| {
        let offset = other.position - me.position;
        let is_close = || offset.length() < (me.radius + other.radius) * 1.8 && offset.dot(me.heading) > 0.0;
        other.mobility == Mobility::Standing && shares_goal(me, other) && is_close()
    })
}

/// The direction that follows the edge of a huddle, going roughly `along`.
pub fn skirt(me: &Presence, nearest: &Nearest<'_>, along: Vec2) -> Vec2 {
    // Leaning out of any notch that it has walked into.
    let is_boxed_in = nearest.iter().any(|other| {
        let offset = other.position - me.position;
        other.mobility != Mobility::Moving
            && offset.length() < (me.radius + other.radius) * 1.5
            && offset.normalize_or_zero().dot(along) > 0.3
    });
    (along + me.heading * if is_boxed_in { -1.0 } else { 0.1 }).normalize_or(along)
}

/// Whether it touches a body that got to its goal first, or that stands on that goal.
///
/// One that `is_resigned` takes any first-comer that could be holding it up, so it queues and never gives up.
pub fn is_behind_in_queue(me: &Presence, nearest: &Nearest<'_>, is_resigned: bool) -> bool {
    nearest.iter().any(|other| {
        let apart = me.radius + other.radius;
        let from_goal = other.position.distance(me.goal);
        let came_first = other.mobility == Mobility::Standing && shares_goal(me, other);
        let is_there = came_first || (other.is_held && from_goal < apart);
        let (offset, distance) = (other.position - me.position, other.position.distance(me.position));
        let is_nearer = from_goal < me.position.distance(me.goal);
        let ahead = offset.dot(me.heading);
        (is_there && is_nearer && distance < apart + TOUCHING && ahead > distance * 0.4)
            || (is_resigned && came_first && distance < apart + HEMMING && ahead > 0.0)
    })
}

/// Whether the other queues for another goal close to its own. The huddles round such goals grow into one.
pub fn is_in_next_huddle(me: &Presence, other: &Presence) -> bool {
    /// In radii.
    const NEAR_GOAL: f32 = 16.0;
    other.is_queued && !shares_goal(me, other) && other.goal.distance(me.goal) < me.radius * NEAR_GOAL
}

/// Whether one of those is close ahead.
pub fn is_behind_next_huddle(me: &Presence, nearest: &Nearest<'_>) -> bool {
    nearest.iter().any(|other| {
        let offset = other.position - me.position;
        is_in_next_huddle(me, other)
            && offset.length() < me.radius + other.radius + HEMMING
            && offset.dot(me.heading) > 0.0
    })
}

/// Whether it touches bodies that stand both to the left and to the right of its way.
pub fn is_wedged(me: &Presence, nearest: &Nearest<'_>) -> bool {
    [1.0, -1.0].into_iter().all(|side| {
        nearest.iter().any(|other| {
            let offset = other.position - me.position;
            other.mobility != Mobility::Moving
                && offset.length() < me.radius + other.radius + TOUCHING
                && offset.dot(me.heading) > 0.0
                && me.heading.perp_dot(offset) * side > 0.0
        })
    })
}

/// Whether a walker overlaps it by more than a brush of the shoulders.
pub fn is_jostled(me: &Presence, nearest: &Nearest<'_>) -> bool {
    nearest.iter().any(|other| {
        other.mobility == Mobility::Moving
            && other.position.distance(me.position) < (me.radius + other.radius) * 0.9
    })
}

/// What holds up a body that makes no headway, and whether that is only traffic.
pub fn obstruction(me: &Presence, nearest: &Nearest<'_>) -> (Obstruction, bool) {
    let touches =
        |other: &&Presence| other.position.distance(me.position) < me.radius + other.radius + HEMMING;
    let touching = || nearest.iter().filter(touches);
    if touching().any(|other| other.is_held) {
        (Obstruction::Actor, false)
    } else if touching().next().is_some() {
        (Obstruction::Crowd, touching().any(|other| other.mobility != Mobility::Standing))
    } else {
        (Obstruction::Geometry, false)
    }
}
