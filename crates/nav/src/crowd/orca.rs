//! Optimal reciprocal collision avoidance: each neighbour rules out half of the plane of velocities.

use glam::Vec2;

use super::neighbours::MOST_NEIGHBOURS;

/// Collisions further off than this many seconds are ignored.
const HORIZON: f32 = 0.8;
/// Bodies that overlap come apart over about this many seconds.
const SEPARATION: f32 = 0.15;

/// The velocities whose dot product with `normal` is at least `least`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HalfPlane {
    pub normal: Vec2,
    pub least: f32,
}

impl HalfPlane {
    /// For a body at `offset`, which it must stay `apart` from, taking `share` of the effort.
    #[inline]
    pub fn avoiding(offset: Vec2, velocity: Vec2, other_velocity: Vec2, apart: f32, share: f32) -> Self {
        let closing = velocity - other_velocity;
        let distance_squared = offset.length_squared();
        let (normal, change) = if distance_squared <= apart * apart {
            let distance = distance_squared.sqrt();
            let normal = -offset / distance.max(1e-6);
            (normal, (apart - distance) / SEPARATION - closing.dot(normal))
        } else {
            let from_tip = closing - offset / HORIZON;
            let along = from_tip.dot(offset);
            if along < 0.0 && along * along > apart * apart * from_tip.length_squared() {
                let length = from_tip.length();
                (from_tip / length, apart / HORIZON - length)
            } else {
                let side = if offset.perp_dot(from_tip) > 0.0 { 1.0 } else { -1.0 };
                let leg = (distance_squared - apart * apart).sqrt();
                let normal = (offset.perp() * leg * side - offset * apart) / distance_squared;
                (normal, -closing.dot(normal))
            }
        };
        Self { normal, least: velocity.dot(normal) + change * share }
    }
}

/// The velocity nearest to a preferred one that keeps to the half-planes given so far.
pub struct Choice {
    preferred: Vec2,
    top_speed: f32,
    kept: [HalfPlane; MOST_NEIGHBOURS + 1],
    count: usize,
    pub velocity: Vec2,
}

impl Choice {
    #[inline]
    pub fn new(preferred: Vec2, top_speed: f32) -> Self {
        Self { preferred, top_speed, kept: Default::default(), count: 0, velocity: preferred }
    }

    /// Give the most pressing first. One that contradicts those before it is eased until it only
    /// forbids closing in, and dropped if that is still too much.
    #[inline]
    pub fn keep_to(&mut self, plane: HalfPlane) {
        for least in [plane.least.min(self.top_speed * 0.9), plane.least.min(0.0)] {
            let plane = HalfPlane { least, ..plane };
            let allowed = if self.velocity.dot(plane.normal) >= least {
                Some(self.velocity)
            } else {
                self.best_on_edge(plane)
            };
            if let (Some(velocity), Some(free)) = (allowed, self.kept.get_mut(self.count)) {
                (self.velocity, *free) = (velocity, plane);
                self.count += 1;
                return;
            }
        }
    }

    fn best_on_edge(&self, plane: HalfPlane) -> Option<Vec2> {
        let (foot, along) = (plane.normal * plane.least, plane.normal.perp());
        let half = (self.top_speed * self.top_speed - plane.least * plane.least).max(0.0).sqrt();
        let (mut low, mut high) = (-half, half);
        for other in &self.kept[..self.count] {
            let (rate, lack) = (along.dot(other.normal), other.least - foot.dot(other.normal));
            if rate > 1e-5 {
                low = low.max(lack / rate);
            } else if rate < -1e-5 {
                high = high.min(lack / rate);
            } else if lack > 0.0 {
                return None;
            }
        }
        (low <= high).then(|| foot + along * self.preferred.dot(along).clamp(low, high))
    }
}
