//! One tick of a body that flies or swims.

use glam::Vec3;

use super::agent::{Agent, Obstruction, Status, Travel};
use super::flight_path::Medium;
use super::neighbours::Presence;
use super::tick::Tick;
use crate::math::{flat, lift};

impl Agent {
    pub(super) fn medium<'a>(&self, space: &'a crate::space::Space) -> Medium<'a> {
        let (site, is_water) = (space.site(), self.body.travel == Travel::Swim);
        let is_bound = is_water || (site.has_water() && !site.is_in_water(self.centre()));
        Medium { space, radius: self.girth(), is_water, is_bound, is_wary: !self.plugs.is_empty() }
    }

    pub(super) fn float(&mut self, tick: &mut Tick<'_>) {
        let is_moving = self.status == Status::Moving;
        if !is_moving && self.velocity == Vec3::ZERO && !tick.is_turn(4) {
            return;
        }
        if let Some(outside) =
            tick.space.way_out(self.centre(), self.girth()).filter(|_| !self.body.host_driven)
        {
            self.position += outside - self.centre();
        }
        let wanted = if is_moving { self.course(tick) } else { Vec3::ZERO };
        let (push, touching) = self.separation(tick);
        // Without some grip, a body that was knocked back would stop dead, and a quick one would jitter.
        let most = self.body.acceleration.min(40.0) * tick.seconds;
        self.velocity = self.velocity.move_towards(wanted + push, most);
        if self.velocity != Vec3::ZERO && !self.body.host_driven {
            let (medium, centre) = (self.medium(tick.space), self.centre());
            let motion = self.velocity * tick.seconds;
            let mut tries = [motion, motion.with_y(0.0)]
                .into_iter()
                .map(|motion| tick.space.sweep(centre, medium.radius, motion));
            let moved = tries.find(|&point| medium.holds(point)).unwrap_or(centre) - centre;
            self.position += moved;
            self.velocity = (moved / tick.seconds).clamp_length_max(self.velocity.length());
        }
        if self.stalled > 1.0 && !touching {
            self.learn_of_snag(tick);
        }
        if self.status == Status::Moving {
            self.watch_headway(tick, || {
                (if touching { Obstruction::Crowd } else { Obstruction::Geometry }, false)
            });
        }
    }

    /// The velocity that takes it along its waypoints.
    fn course(&mut self, tick: &mut Tick<'_>) -> Vec3 {
        let (medium, centre) = (self.medium(tick.space), self.centre());
        while let [.., after, next] = self.waypoints[..] {
            let is_near = centre.distance(next) < (medium.radius * 0.25).max(self.goal.speed * tick.seconds);
            let can_skip = is_near || (tick.is_turn(4) && medium.is_open(centre, after));
            if !can_skip {
                break;
            }
            self.waypoints.pop();
        }
        let offset = self.waypoints.last().map_or(Vec3::ZERO, |&next| next - centre);
        let mut speed = self.goal.speed;
        if self.waypoints.len() <= 1 {
            let room = offset.length() - if self.partial.is_some() { 0.0 } else { self.goal.within };
            // The last point may lie closer to a wall than the body can come.
            if room <= 0.05 || (room <= self.body.radius * 2.0 && self.stalled > 1.0) {
                self.arrive(tick);
                return Vec3::ZERO;
            }
            speed =
                speed.min((2.0 * self.body.acceleration.min(20.0) * room).sqrt()).min(room / tick.seconds);
        }
        self.heading = flat(offset).normalize_or_zero();
        offset.normalize_or_zero() * speed
    }

    /// A push away from close neighbours, and whether there are any.
    fn separation(&self, tick: &Tick<'_>) -> (Vec3, bool) {
        const STIFFNESS: f32 = 8.0;
        let gap = if self.status == Status::Moving { self.body.radius } else { 0.0 };
        let me = Presence::of(self, tick.slot);
        let nearest = tick.neighbours.within(&me, gap);
        let push = |other: &Presence| {
            let away = self.centre() - lift(other.position, (other.feet + other.head) * 0.5);
            let depth = (me.radius + other.radius + gap - away.length()).max(0.0);
            // Leaning to the right makes two that meet head-on pass.
            let lean = lift(-self.heading.perp(), 0.0) * 0.5;
            (away.normalize_or(Vec3::X * if me.slot < other.slot { 1.0 } else { -1.0 }) + lean)
                * depth
                * STIFFNESS
        };
        let total: Vec3 = nearest.iter().filter(|_| !self.ghost).map(push).sum();
        (
            if total.length_squared() < 0.01 {
                Vec3::ZERO
            } else {
                total.clamp_length_max(self.goal.speed.max(2.0) * 1.5)
            },
            !nearest.is_empty(),
        )
    }
}
