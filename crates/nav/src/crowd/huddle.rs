//! Late-comers gathering round a goal that others have reached.
//!
//! Were each to stop behind the first that it met, a queue would grow back through the nearest door and
//! plug it. So it goes round the edge until it is as near as their number and the walls allow.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::agent::Agent;
use super::manners;
use super::neighbours::{Mobility, Nearest, Presence};
use super::tick::Tick;
use crate::audit::Modest;
use crate::math::{flat, heading};
use crate::mesh::{NavMesh, Place};

/// The room round a goal is measured along this many lines, once in this many ticks.
const SPOKES: usize = 16;
const SURVEY_PERIOD: u64 = 32;
/// No line is followed for more than this many of the huddle's radii.
const FURTHEST: f32 = 4.0;
/// Within this many of a body's radii from the goal, any place will do.
const CORE: f32 = 4.0;
/// How many stand loosely round a goal, for each of their radii that they stop short of it, and the seconds
/// for which one looks for a place among those.
const FRONT_ROW: f32 = 2.0;
const FRONT_ROW_SEARCH: f32 = 6.0;
/// Seconds in the queue after which it may search again.
const FRONT_ROW_REST: f32 = 4.0;
/// How many radii are kept clear along the wall that walkers come through.
const LANE: f32 = 6.0;
/// Seconds of going round, beyond the first lap, after which it accepts a place twice as far out.
const PATIENCE: f32 = 40.0;
/// Seconds without headway after which it stops looking for a notch to stand in.
const NESTLE_FOR: f32 = 1.5;
/// Metres per second at which a turn shows.
const BRISK: f32 = 0.6;
/// Seconds for which it keeps to one side of those who stand in its way.
const LONGEST_ROUND: f32 = 2.5;
/// More than this many at one goal are a throng.
const THRONG: u32 = 16;

/// How far a walker has got with going round a huddle.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Detour {
    /// Spent on it so far.
    seconds: f32,
    /// 1 to its left, -1 to its right, and 0 before it has chosen.
    side: f32,
    /// How many times further the huddle reaches than it would without walls: 0 until that is measured,
    /// and infinite if there is no room for it.
    spread: f32,
    /// From the goal to the edge of the lane that is kept clear. Zero if there is none.
    brink: Vec2,
    /// It has queued where it was stuck, and not at a place of its choosing.
    pub is_resigned: bool,
    /// It counts 2 each time that a wall turns it back, and 1 each time that anything else does.
    #[serde(default)]
    turns: u8,
}

impl Agent {
    /// Whether to stop where it touches the huddle. To stop at the first touch would leave it full of holes,
    /// but to shop around in a crush would add to the crush.
    pub(super) fn has_found_place(&mut self, me: &Presence, nearest: &Nearest<'_>, tick: &Tick<'_>) -> bool {
        let is_snug = self.is_at_core(me)
            || self.stalled >= NESTLE_FOR
            || manners::is_wedged(me, nearest)
            || manners::is_jostled(me, nearest);
        is_snug && self.is_in_huddle(me, nearest, tick)
    }

    fn is_at_core(&self, me: &Presence) -> bool {
        me.position.distance(me.goal) < self.goal.within + me.radius * CORE
    }

    fn front_row_has_room(&self, me: &Presence, tick: &Tick<'_>) -> bool {
        (tick.neighbours.gathered(me) as f32) < self.goal.within / me.radius * FRONT_ROW
    }

    fn hopes_for_front_row(&self, me: &Presence, tick: &Tick<'_>) -> bool {
        self.front_row_has_room(me, tick) && self.detour.seconds < FRONT_ROW_SEARCH
    }

    /// A chaser in the second row cannot strike, so it looks for a gap in the first while there must be one.
    /// Among others who are still arriving that would only add to the crush.
    fn seeks_front_row(&self, me: &Presence, nearest: &Nearest<'_>, tick: &Tick<'_>) -> bool {
        self.hopes_for_front_row(me, tick)
            && nearest.iter().filter(|other| other.mobility == Mobility::Moving).count() < 2
    }

    /// One that queued in the crush, or behind a row that has thinned since, looks again. `seconds` have passed
    /// since it was last asked.
    pub(super) fn leaves_queue_for_front_row(
        &mut self,
        me: &Presence,
        tick: &Tick<'_>,
        seconds: f32,
    ) -> bool {
        self.waited = if self.front_row_has_room(me, tick) { self.waited + seconds } else { 0.0 };
        if self.waited >= FRONT_ROW_REST {
            (self.waited, self.detour) = (0.0, Detour::default());
        }
        !self.detour.is_resigned
            && self.hopes_for_front_row(me, tick)
            && self.seeks_front_row(me, &tick.neighbours.ahead_of(me), tick)
    }

    /// Whether it is near enough to a crowded goal to stop.
    pub(super) fn is_in_huddle(&mut self, me: &Presence, nearest: &Nearest<'_>, tick: &Tick<'_>) -> bool {
        if self.seeks_front_row(me, nearest, tick) {
            return false;
        } else if self.is_at_core(me) {
            return true;
        }
        let (open, within) = (tick.neighbours.huddle_radius(me), self.goal.within);
        let offset = me.position - me.goal;
        if self.detour.spread == 0.0 || tick.is_turn(SURVEY_PERIOD) {
            let mesh = &tick.space.meshes()[usize::from(self.body.mesh)];
            let poly = self.corridor.portals.first().map_or(self.poly, |&last| mesh.portal(last).to);
            let spokes = Spokes::cast(mesh, Place { poly, position: self.end }, (within + open) * FURTHEST);
            if self.detour.spread == 0.0 {
                self.detour.brink = spokes.brink(offset, me.radius * LANE, within + me.radius * CORE);
            }
            self.detour.spread = spokes.spread(within + open, self.detour.brink);
        }
        let Detour { seconds, spread, brink, .. } = self.detour;
        let overdue = (seconds - open * std::f32::consts::TAU / self.goal.speed.max(1.0)).max(0.0);
        let offset = offset / (1.0 + overdue / PATIENCE);
        spread == f32::INFINITY
            || (offset.length() < (within + open) * spread && offset.dot(brink) <= brink.dot(brink))
    }

    /// Counts the times that it doubles back while others hold it up. In a throng round one goal that is only jostling.
    pub(super) fn watch_turn(
        &mut self,
        me: &Presence,
        nearest: &Nearest<'_>,
        velocity: Vec2,
        tick: &Tick<'_>,
    ) {
        let is_in_throng = || {
            tick.neighbours.gathered(me) > THRONG
                && !nearest.iter().any(|other| manners::is_in_next_huddle(me, other))
        };
        if (!self.is_going_round() && self.impatience == 0.0) || is_in_throng() {
            self.detour.turns = 0;
        } else if me.velocity.length() > BRISK && me.velocity.dot(velocity) < 0.1 {
            self.detour.turns = self.detour.turns.saturating_add(1);
        }
    }

    pub(super) fn is_going_round(&self) -> bool {
        self.detour.seconds > 0.0
    }

    /// A chaser keeps being turned back, so there is no going round the huddle. Others must not stop for that, or they
    /// would leave a queue in the door.
    pub(super) fn is_walled_in(&self) -> bool {
        self.goal.within > 0.0 && self.detour.turns >= 4
    }

    /// Whether it has someone to wait behind. A chaser that cannot get by waits behind another goal's queue too,
    /// or a horde after several players would press into itself.
    pub(super) fn is_in_queue(&self, me: &Presence, nearest: &Nearest<'_>, is_resigned: bool) -> bool {
        manners::is_behind_in_queue(me, nearest, is_resigned)
            || (is_resigned && self.goal.within > 0.0 && manners::is_behind_next_huddle(me, nearest))
    }

    /// Once it has wavered between bodies that stand, the side on which it passes them all. If that fails it tries the other.
    /// It is 0 at a plug that there is no way round, where it may as well wait.
    pub(super) fn side_to_keep(&mut self, me: &Presence, nearest: &Nearest<'_>, seconds: f32) -> Option<f32> {
        let detour = &mut self.detour;
        if detour.turns >= 6 && self.plugs.last().is_some_and(|plug| plug.is_only_way) {
            return Some(0.0);
        }
        if !(2..10).contains(&detour.turns) || nearest.iter().any(|other| other.mobility == Mobility::Moving)
        {
            return None;
        }
        // They may stand in a ring, round which it would go for ever.
        detour.seconds += seconds;
        if detour.seconds > LONGEST_ROUND {
            return None;
        }
        if detour.side == 0.0 {
            detour.side = if me.slot.is_multiple_of(2) { 1.0 } else { -1.0 };
        }
        Some(if detour.turns < 6 { detour.side } else { -detour.side })
    }

    /// The direction along the huddle's edge. It keeps to one way round until a wall ends that.
    pub(super) fn skirt(
        &mut self,
        me: &Presence,
        nearest: &Nearest<'_>,
        seconds: f32,
        has_room: impl Fn(Vec2) -> bool,
    ) -> Vec2 {
        let (across, detour) = (me.heading.perp(), &mut self.detour);
        detour.seconds += seconds;
        if detour.side == 0.0 {
            detour.side =
                (across.dot(me.velocity) + if me.slot.is_multiple_of(2) { 0.01 } else { -0.01 }).signum();
        }
        if !has_room(me.position + across * detour.side * me.radius) {
            (detour.side, detour.turns) = (-detour.side, detour.turns.saturating_add(2));
        }
        manners::skirt(me, nearest, across * detour.side)
    }
}

/// Straight walks all round from a goal: how far each got, and the way into the wall that ended it, if any.
struct Spokes([(Vec2, Vec2); SPOKES]);

impl Spokes {
    fn cast(mesh: &NavMesh, hub: Place, length: f32) -> Self {
        let from = flat(hub.position);
        Self(std::array::from_fn(|index| {
            let tip = from + heading(index as f32 * 360.0 / SPOKES as f32) * length;
            let walk = mesh.walk_line(hub, tip, |_| true);
            let inwards = walk.stopped_by.map(|side| (side.from - side.to).perp().normalize_or_zero());
            (flat(walk.place.position) - from, inwards.unwrap_or_default())
        }))
    }

    /// A wall across the side that walkers come from has their door in it. This is the way to the edge of
    /// a lane along that wall, which is no nearer than `least`.
    fn brink(&self, towards_walker: Vec2, lane: f32, least: f32) -> Vec2 {
        let side = towards_walker.normalize_or_zero();
        let faces = |&&(reach, wall): &&(Vec2, Vec2)| {
            wall.dot(side) > 0.7 && reach.normalize_or_zero().dot(side) > 0.7 && reach.dot(wall) > least
        };
        let nearest = self.0.iter().filter(faces).min_by_key(|(reach, wall)| reach.dot(*wall).to_bits());
        nearest.map_or(Vec2::ZERO, |&(reach, wall)| wall * (reach.dot(wall) - lane).max(least))
    }

    /// How many times `radius` a huddle must reach to cover as much floor as a whole disc of that radius.
    fn spread(&self, radius: f32, brink: Vec2) -> f32 {
        let mut rooms = self.0.map(|(reach, _)| {
            let (along, most) = (reach.dot(brink), brink.dot(brink));
            (reach * if along > most { most / along } else { 1.0 } / radius).length_squared()
        });
        rooms.sort_unstable_by(f32::total_cmp);
        // What the short spokes cannot hold is shared among the longer ones.
        let mut left = SPOKES as f32;
        for (index, room) in rooms.into_iter().enumerate() {
            let share = left / (SPOKES - index) as f32;
            if share <= room {
                return share.sqrt();
            }
            left -= room;
        }
        f32::INFINITY
    }
}

impl Detour {
    pub fn has_lasted(&self, seconds: f32) -> bool {
        self.seconds > seconds
    }

    pub fn is_sound(&self) -> bool {
        [self.seconds, self.side].is_modest() && self.brink.is_modest() && self.spread >= 0.0
    }
}
