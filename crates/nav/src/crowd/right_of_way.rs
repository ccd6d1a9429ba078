//! Clears a passage that has room for only one.
//!
//! A walker who is held up claims the way. Whoever is in front with a lower rank backs off or steps aside,
//! and passes the claim on, so that a whole file retreats. Ranks follow the direction of the goal, which
//! gives those who travel together much the same one.

use glam::Vec2;

use super::agent::Agent;
use super::manners::{HEMMING, POLITE, shares_goal};
use super::neighbours::{Nearest, Presence};
use super::tick::Tick;

/// A walker claims the way after this many seconds without headway, if it is this impatient.
const CLAIM_AFTER: f32 = 1.0;
const CLAIMING_IMPATIENCE: f32 = 0.25;
/// A claim loses this much each time that it is passed on, so it cannot come back to its maker.
const PASSED_ON: f32 = 1e-3;
/// A claim is kept up while someone gives way to it within this many metres of clear space.
const FOLLOWING: f32 = 1.2;

/// From 1 to 3.
fn rank(me: &Presence) -> f32 {
    // Askew, so that the two ends of a corridor built on a grid do not tie.
    const FAVOURED: Vec2 = Vec2::new(0.8, 0.6);
    2.0 + (me.goal - me.position).normalize_or_zero().dot(FAVOURED)
}

fn is_within(me: &Presence, other: &Presence, gap: f32) -> bool {
    let reach = me.radius + other.radius + gap;
    me.position.distance_squared(other.position) < reach * reach
}

/// Whether it stands in the way of another's claim. Those who have begun to shove are past asking.
#[inline]
fn is_asked(me: &Presence, other: &Presence) -> bool {
    let offset = me.position - other.position;
    other.claim > 0.0
        && offset.dot(other.heading) > 0.0
        && other.heading.perp_dot(offset).abs() < me.radius + other.radius
        && is_within(me, other, HEMMING)
        && me.impatience.max(other.impatience) <= POLITE
        && !shares_goal(me, other)
        && other.claim > rank(me)
}

fn is_given_way(me: &Presence, nearest: &Nearest<'_>) -> bool {
    nearest.iter().any(|other| {
        other.claim > 0.0
            && other.claim < me.claim
            && (other.position - me.position).dot(me.heading) > 0.0
            && is_within(me, other, FOLLOWING)
    })
}

impl Agent {
    /// Makes, passes on or drops a claim. Returns the direction to retreat in, if it must.
    #[inline]
    pub(super) fn give_way(&mut self, me: &Presence, nearest: &Nearest<'_>, tick: &Tick<'_>) -> Option<Vec2> {
        let askers = nearest.iter().filter(|other| is_asked(me, other));
        let Some(asker) = askers.max_by(|a, b| a.claim.total_cmp(&b.claim)) else {
            let is_held_up = self.stalled >= CLAIM_AFTER && self.impatience >= CLAIMING_IMPATIENCE;
            let claims = is_held_up || (me.claim > 0.0 && is_given_way(me, nearest));
            self.claim = if claims { rank(me) } else { 0.0 };
            return None;
        };
        self.claim = asker.claim - PASSED_ON;
        let away = (me.position - asker.position).normalize_or_zero();
        // One who is going that way already only lends the claim to its own journey.
        (me.heading.dot(away) < 0.2).then(|| self.retreat(me, asker, away, tick))
    }

    /// Of a few directions, the one in which the walls let it get furthest from the asker and its line.
    fn retreat(&self, me: &Presence, asker: &Presence, away: Vec2, tick: &Tick<'_>) -> Vec2 {
        let aside = asker.heading.perp();
        let slanting = (away + aside * 0.5_f32.copysign(aside.dot(away))).normalize_or(away);
        let ends = [slanting, away.perp(), -away.perp(), asker.heading]
            .map(|direction| self.would_reach(me.position + direction * me.radius * 2.0, tick));
        let merit = |end: &Vec2| end.distance(asker.position) + aside.dot(*end - asker.position).abs() * 1.2;
        let best = ends.into_iter().max_by(|a, b| merit(a).total_cmp(&merit(b)));
        best.map_or(slanting, |end| (end - me.position).normalize_or(slanting))
    }
}
