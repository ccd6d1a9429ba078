//! One tick of a body that stands on the mesh.

use glam::{Vec2, Vec3};

use super::agent::{Agent, Corner, Failure, Footing, Notice, Obstruction, Status};
use super::manners;
use super::neighbours::{Nearest, Presence};
use super::tick::Tick;
use crate::math::{closest_on_segment, flat, lift};
use crate::mesh::{NavMesh, Place, PolyRef, PortalRef};
use crate::path::{Filter, Gate};

/// A goal or a corner this close, in metres, has been reached.
const REACHED: f32 = 0.02;
/// A door is asked for from this far, in metres.
const ASK_FROM: f32 = 1.5;
/// Standing bodies look for overlaps once in this many ticks.
const IDLE_PERIOD: u64 = 4;
/// Seconds without headway before a walker shoves, before it tries another path, and before it gives up.
const JAMMED_AFTER: f32 = 2.0;
const REPLAN_AFTER: f32 = 3.0;
const GIVE_UP_AFTER: f32 = 10.0;
/// Among walkers who may yet make way, it puts off shoving for this many seconds more.
const WAIT_FOR_ROOM: f32 = 2.0;
/// After this long without headway it walks up to those who came for its goal and stops, however far from that it is.
const SETTLE_AFTER: f32 = 2.9;
/// Seconds without headway before it asks whether the passage is plugged, which it then does once in so many ticks.
const PLUGGED_AFTER: f32 = 1.0;
const PLUG_PERIOD: u64 = 16;
/// Metres per second squared. Nobody gathers speed faster than this while it touches another.
const PRESS_ACCELERATION: f32 = 24.0;
/// Time spent among others on the move counts for this much.
const TRAFFIC_PATIENCE: f32 = 0.05;

impl Agent {
    pub(super) fn walk(&mut self, tick: &mut Tick<'_>, moved: Vec2) {
        let space = tick.space;
        let mesh = &space.meshes()[usize::from(self.body.mesh)];
        if !mesh.poly(self.poly).plain {
            let open =
                |&&gate: &&_| space.filter(self.body.mesh.into(), &self.limits).gate(gate) == Gate::Open;
            for &gate in mesh.piece(self.poly).gates.iter().filter(open) {
                tick.tell(Notice::InDoor(gate));
            }
        }
        self.since_wall += tick.seconds;
        self.since_oncoming += tick.seconds;
        if self.status != Status::Moving {
            return self.stand(tick);
        }
        if self.corner_is == Corner::Stale {
            self.aim_afresh(mesh, tick);
        }
        let Some(speed) = self.pace(tick) else { return };
        let made_good = moved.dot(self.heading);
        let to_corner = self.corner - flat(self.position);
        let run = to_corner.length();
        self.heading = if run > 1e-6 { to_corner / run } else { self.heading };

        let mut me = Presence::of(self, tick.slot);
        // One who is going round a plug is no longer in the queue for its goal, and may squeeze by those who are.
        if self.impatience > 0.0 && self.corner_is != Corner::End && self.knows_of_plugs() {
            me.goal = self.corner;
        }
        let nearest = tick.neighbours.ahead_of(&me);
        let wanted = self.heading * speed;
        let velocity = if nearest.is_empty() {
            self.claim = 0.0;
            self.accelerate(wanted, tick)
        } else if let Some(retreat) = self.give_way(&me, &nearest, tick).filter(|_| speed > 0.0) {
            (self.heading, self.since_oncoming) = (retreat, 0.0);
            let me = Presence { heading: retreat, ..me };
            let velocity = self.avoid(&me, &nearest, retreat * speed, f32::INFINITY, tick);
            self.ease(&me, &nearest, velocity, tick)
        } else {
            self.steer(&me, &nearest, speed, run, tick)
        };
        self.watch_turn(&me, &nearest, velocity, tick);
        self.update_impatience(&me, &nearest, made_good < speed * tick.seconds * 0.3, tick.seconds);
        let is_jammed = self.stalled >= JAMMED_AFTER;
        // Someone who keeps coming back to a spot beside its goal would hold it off for ever.
        if is_jammed
            && self.corner_is == Corner::End
            && run < self.goal.within + self.body.radius
            && !nearest.is_empty()
        {
            return self.arrive(tick);
        }
        // The nearest place to a goal that it cannot reach may be one that it can only all but get to.
        if is_jammed && self.partial.is_some() && self.position.distance(self.end) < self.body.radius {
            return self.arrive(tick);
        }
        let is_resigned = self.stalled >= SETTLE_AFTER || self.is_walled_in();
        if (self.impatience > 0.25 || self.is_walled_in())
            && self.is_in_queue(&me, &nearest, is_resigned)
            && (is_resigned || self.has_found_place(&me, &nearest, tick))
        {
            self.detour.is_resigned = is_resigned;
            (self.status, self.velocity, self.stalled, self.waited) = (Status::Queued, Vec3::ZERO, 0.0, 0.0);
            return;
        }
        if self.body.host_driven {
            self.velocity = lift(velocity, 0.0);
            self.corner_is = Corner::Stale;
        } else if velocity == wanted {
            self.follow_path(tick, speed);
        } else {
            self.drift(tick, velocity);
            // Pushed off its line, it may now see past its corner, or no longer see it.
            if tick.is_turn(IDLE_PERIOD) || run < self.body.radius {
                self.corner_is = Corner::Stale;
            }
        }
        if speed > 0.0 {
            self.watch_headway(tick, || manners::obstruction(&me, &nearest));
        }
        if (self.stalled >= PLUGGED_AFTER || self.detour.has_lasted(0.5)) && tick.is_turn(PLUG_PERIOD) {
            self.plan_round_bodies(&me, &nearest, self.stalled >= SETTLE_AFTER, tick);
        }
    }

    /// A corridor that others have pushed it out of may be wrapped round a corner of open floor, so it asks for another.
    #[inline]
    fn aim_afresh(&mut self, mesh: &NavMesh, tick: &mut Tick<'_>) {
        let saw_end = self.corner == flat(self.end);
        self.aim(mesh);
        let is_held_up = self.impatience > 0.0 || self.is_going_round();
        if saw_end && is_held_up && self.bends_in_the_open(mesh) {
            tick.tell(Notice::WantsPath);
        }
    }

    /// Whether it steers for a corner though it could walk straight to the end. A way round a plug is meant to.
    fn bends_in_the_open(&self, mesh: &NavMesh) -> bool {
        let start = Place { poly: self.poly, position: self.position };
        self.corner_is == Corner::Bend
            && !self.knows_of_plugs()
            && mesh.walk_line(start, flat(self.end), |_| true).place.position.distance(self.end)
                < self.body.radius
    }

    /// Grows impatient while others hold it up, and calms down when they do not.
    #[inline]
    fn update_impatience(&mut self, me: &Presence, nearest: &Nearest<'_>, is_slowed: bool, seconds: f32) {
        let is_jammed = self.stalled >= JAMMED_AFTER;
        // Dithering between two gaps looks like progress on every tick, and only shows over seconds.
        let is_slow = !nearest.is_empty() && (is_slowed || is_jammed);
        // Calming down halfway past someone would push both back to where they met.
        let is_passing = self.since_oncoming == 0.0 && manners::is_pressed(me, nearest);
        let rate = match (is_slow, is_passing) {
            (true, true) => 2.0,
            (true, false) => 1.0,
            (false, true) => 0.0,
            (false, false) => -0.5,
        };
        // A jam in which it still moves about is probably coming undone.
        let tedium = if me.velocity.length_squared() > 0.5 { 0.3 } else { 1.0 };
        self.waited = if is_jammed { self.waited + seconds * tedium } else { 0.0 };
        // Most hold-ups clear by themselves, and shoving would only trade the wait for an overlap.
        let shoves = is_jammed
            && (self.waited > WAIT_FOR_ROOM
                || self.impatience > manners::POLITE
                || manners::must_shove(me, nearest));
        // With its back to a wall there may be no width to squeeze into, and it all but passes through.
        let is_cornered = shoves && self.since_wall < 1.0 && (is_passing || manners::is_plugged(me, nearest));
        let usual = if shoves { 1.0 } else { manners::POLITE };
        let most = if is_cornered { 1.35 } else { self.impatience.max(usual) };
        self.impatience = (self.impatience + rate * seconds).clamp(0.0, most);
    }

    /// The speed to go at. `None` if it has arrived, or taken a link, instead.
    fn pace(&mut self, tick: &mut Tick<'_>) -> Option<f32> {
        let here = flat(self.position);
        let mut room = f32::INFINITY;
        if let Some(distance) = self.distance_left() {
            room = distance + flat(self.end).distance(flat(self.goal.point)).min(self.goal.within)
                - self.goal.within;
            room = room.min(distance);
            let slack = if self.body.host_driven { self.body.radius * 0.5 } else { REACHED };
            if room <= slack {
                self.arrive(tick);
                return None;
            }
        } else if self.corner_is == Corner::Link {
            // In a press nobody can get to the very spot.
            let slack = if self.body.host_driven { 0.5 } else { 0.25 };
            if here.distance(self.corner) <= self.body.radius * (slack + self.impatience * 2.0) {
                return self.meet_link(tick).then_some(0.0);
            }
        }
        if self.door != PortalRef::NONE {
            let filter = tick.space.filter(self.body.mesh.into(), &self.limits);
            let portal = filter.mesh.portal(self.door);
            let distance = closest_on_segment(portal.left, portal.right, here).distance(here);
            if distance < ASK_FROM {
                for &gate in &filter.mesh.piece(portal.to).gates {
                    tick.tell(Notice::AtDoor(gate));
                }
            }
            if filter.shut_gate(portal.to).is_some() {
                room = room.min(if distance < 0.15 { 0.0 } else { distance });
            }
        }
        let braking = if room > 0.0 { (2.0 * self.body.acceleration * room).sqrt() } else { 0.0 };
        Some(self.goal.speed.min(braking).min(room / tick.seconds))
    }

    pub(super) fn arrive(&mut self, tick: &mut Tick<'_>) {
        let near_enough = self.position.distance(self.goal.point) <= self.goal.within + REACHED;
        if let Some((platform, stop)) =
            self.boards.filter(|_| !near_enough && self.footing == Footing::Ground)
        {
            return self.board(tick, platform, stop);
        }
        let short = self.partial.filter(|_| !near_enough);
        (self.velocity, self.anchor) = (Vec3::ZERO, self.position);
        self.end_journey(
            tick,
            short.map_or(Status::Arrived, |reason| Status::Failed(Failure::Short(reason))),
        );
    }

    pub(super) fn end_journey(&mut self, tick: &mut Tick<'_>, status: Status) {
        self.finish(status);
        tick.tell(Notice::Finished);
    }

    #[inline]
    fn accelerate(&self, wanted: Vec2, tick: &Tick<'_>) -> Vec2 {
        let (velocity, most) = (flat(self.velocity), self.body.acceleration * tick.seconds);
        let change = wanted - velocity;
        let size = change.length_squared();
        if size <= most * most { wanted } else { velocity + change * (most / size.sqrt()) }
    }

    #[inline]
    fn steer(&mut self, me: &Presence, nearest: &Nearest<'_>, speed: f32, run: f32, tick: &Tick<'_>) -> Vec2 {
        if nearest.iter().any(|other| manners::is_oncoming(me, other)) {
            self.since_oncoming = 0.0;
        }
        let clear_run =
            if self.corner_is == Corner::End { run - self.goal.within } else { run + me.radius * 2.0 };
        let mesh = &tick.space.meshes()[usize::from(self.body.mesh)];
        let start = Place { poly: self.poly, position: self.position };
        let has_room = |point: Vec2| mesh.slide(start, point, |_| true).stopped_by.is_none();
        let skirts = (self.corner_is == Corner::End
            || (self.is_going_round() && self.bends_in_the_open(mesh)))
            && self.stalled < SETTLE_AFTER
            && !self.is_walled_in()
            && manners::meets_huddle(me, nearest)
            && !self.is_in_huddle(me, nearest, tick);
        let wanted = speed
            * if skirts {
                self.skirt(me, nearest, tick.seconds, has_room)
            } else {
                manners::sidestep(
                    me,
                    nearest,
                    clear_run,
                    self.side_to_keep(me, nearest, tick.seconds),
                    has_room,
                )
            };
        let left = if self.corner_is == Corner::End { clear_run.max(0.0) } else { f32::INFINITY };
        if !manners::is_pressed(me, nearest) {
            return self.avoid(me, nearest, self.accelerate(wanted, tick), left, tick);
        }
        // In a press it finds its way first and gathers speed second, or it would never slip by anyone.
        self.ease(me, nearest, self.avoid(me, nearest, wanted, left, tick), tick)
    }

    #[inline]
    fn avoid(
        &self,
        me: &Presence,
        nearest: &Nearest<'_>,
        preferred: Vec2,
        left: f32,
        tick: &Tick<'_>,
    ) -> Vec2 {
        let wall = (self.since_wall < tick.seconds * 1.5).then_some(self.wall);
        manners::avoid(me, nearest, preferred, self.goal.speed.max(1.0), wall, left)
    }

    /// Slows a velocity to what it can reach in this tick, and what leaves others their room.
    fn ease(&self, me: &Presence, nearest: &Nearest<'_>, velocity: Vec2, tick: &Tick<'_>) -> Vec2 {
        // Speed is kept through a turn, but not through a turn back, or one who wavers would shake at full tilt.
        let kept = if velocity.dot(me.velocity) < 0.0 { 0.0 } else { me.velocity.length() };
        let velocity =
            velocity.clamp_length_max(kept + self.body.acceleration.min(PRESS_ACCELERATION) * tick.seconds);
        let along_walls = if self.since_wall < 1.0 {
            (self.would_reach(me.position + velocity * tick.seconds, tick) - me.position) / tick.seconds
        } else {
            velocity
        };
        velocity * manners::share_with_room(me, nearest, along_walls, tick.seconds)
    }

    /// Where a move towards a point would end, sliding along any walls.
    pub(super) fn would_reach(&self, target: Vec2, tick: &Tick<'_>) -> Vec2 {
        let mesh = &tick.space.meshes()[usize::from(self.body.mesh)];
        flat(mesh.slide(Place { poly: self.poly, position: self.position }, target, |_| true).place.position)
    }

    /// Spends the whole tick's movement along the path, however many corners that takes it round.
    fn follow_path(&mut self, tick: &mut Tick<'_>, speed: f32) {
        const MOST_CORNERS: usize = 16;
        let mut left = speed * tick.seconds;
        for _ in 0..MOST_CORNERS {
            let to_corner = self.corner - flat(self.position);
            let run = to_corner.length();
            self.heading = if run > 1e-6 { to_corner / run } else { self.heading };
            let passes = run < left && self.corner_is == Corner::Bend;
            let stride = left.min(run);
            self.shift(tick, flat(self.position) + self.heading * stride);
            left -= stride;
            if !passes || self.status != Status::Moving {
                break;
            }
            self.aim(&tick.space.meshes()[usize::from(self.body.mesh)]);
        }
        self.velocity = lift(self.heading * speed, 0.0);
    }

    fn drift(&mut self, tick: &mut Tick<'_>, velocity: Vec2) {
        let from = flat(self.position);
        let slid = self.shift(tick, from + velocity * tick.seconds);
        self.velocity = lift(if slid { (flat(self.position) - from) / tick.seconds } else { velocity }, 0.0);
    }

    /// Moves over the mesh. Returns whether a wall got in the way.
    #[inline]
    fn shift(&mut self, tick: &mut Tick<'_>, target: Vec2) -> bool {
        let mesh = &tick.space.meshes()[usize::from(self.body.mesh)];
        let start = Place { poly: self.poly, position: self.position };
        let may_enter =
            |poly| may_step(&tick.space.filter(self.body.mesh.into(), &self.limits), start.poly, poly);
        let slide = mesh.slide(start, target, may_enter);
        (self.poly, self.position) = (slide.place.poly, slide.place.position);
        let blocked = slide.stopped_by.filter(|_| flat(self.position).distance_squared(target) > 1e-8);
        if let Some(side) = blocked {
            (self.wall, self.since_wall) = ((side.to - side.from).perp().normalize_or_zero(), 0.0);
            self.corner_is = Corner::Stale;
        }
        if self.poly != start.poly && !self.keep_corridor(tick.space, start.poly) {
            tick.tell(Notice::WantsPath);
        }
        blocked.is_some()
    }

    /// After a move out of polygon `left`. False if it now needs a new path.
    pub(super) fn keep_corridor(&mut self, space: &crate::space::Space, left: PolyRef) -> bool {
        if !matches!(self.status, Status::Moving | Status::Queued) {
            return true;
        }
        self.corner_is = Corner::Stale;
        let filter = space.filter(self.body.mesh.into(), &self.limits);
        let kept = super::follow::rejoin(&mut self.corridor.portals, &filter, left, self.poly);
        if !kept {
            self.lose_path();
        }
        kept
    }

    fn stand(&mut self, tick: &mut Tick<'_>) {
        if self.ghost || (self.velocity == Vec3::ZERO && !tick.is_turn(IDLE_PERIOD)) {
            self.velocity = Vec3::ZERO;
            return;
        }
        let me = Presence::of(self, tick.slot);
        let nearest =
            tick.neighbours.within(&me, if self.status == Status::Queued { manners::HEMMING } else { 0.0 });
        if self.status == Status::Queued && tick.is_turn(PLUG_PERIOD) {
            self.plan_round_bodies(&me, &nearest, false, tick);
        }
        if self.status == Status::Queued
            && (!self.is_in_queue(&me, &nearest, self.detour.is_resigned)
                || self.leaves_queue_for_front_row(&me, tick, tick.seconds * IDLE_PERIOD as f32))
        {
            (self.status, self.corner_is) = (Status::Moving, Corner::Stale);
        }
        let mut velocity = manners::shuffle(&me, &nearest);
        if self.status == Status::Arrived && velocity != Vec2::ZERO {
            velocity = manners::hold_ground(velocity, flat(self.position - self.anchor), me.radius);
        }
        if velocity == Vec2::ZERO || self.body.host_driven {
            self.velocity = lift(velocity, 0.0);
        } else {
            self.drift(tick, velocity);
        }
    }

    /// Notices that it has stopped getting anywhere, tries again, and in the end gives up.
    pub(super) fn watch_headway(
        &mut self,
        tick: &mut Tick<'_>,
        obstruction: impl FnOnce() -> (Obstruction, bool),
    ) {
        let stride = (self.body.radius * 3.0).min(self.goal.speed);
        if self.position.distance_squared(self.anchor) > stride * stride {
            (self.anchor, self.stalled) = (self.position, 0.0);
            return;
        }
        if self.stalled < JAMMED_AFTER {
            self.stalled += tick.seconds;
            return;
        }
        let ((cause, in_traffic), before) = (obstruction(), self.stalled);
        self.stalled += tick.seconds * if in_traffic { TRAFFIC_PATIENCE } else { 1.0 };
        if self.stalled >= GIVE_UP_AFTER {
            self.end_journey(tick, Status::Failed(Failure::Stuck(cause)));
        } else if (self.stalled / REPLAN_AFTER) as u32 > (before / REPLAN_AFTER) as u32 {
            tick.tell(Notice::Stalled(cause));
            tick.tell(Notice::WantsPath);
        }
    }
}

/// A body that a door has shut on may leave, but nobody may enter.
#[inline]
pub(super) fn may_step(filter: &Filter<'_>, from: PolyRef, to: PolyRef) -> bool {
    filter.is_open(to) || filter.mesh.piece(from).same_terms(filter.mesh.piece(to))
}
