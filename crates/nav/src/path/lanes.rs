//! Four points that are worked on at once. Each gets the very bits that it would get alone.

use glam::{Vec2, Vec4};

pub const LANES: usize = 4;

#[derive(Clone, Copy)]
pub struct Points {
    pub x: Vec4,
    pub y: Vec4,
}

impl Points {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec2; LANES]) -> Self {
        Self { x: Vec4::new(a.x, b.x, c.x, d.x), y: Vec4::new(a.y, b.y, c.y, d.y) }
    }

    /// As [`crate::math::turn`].
    #[inline(always)]
    pub fn turn(self, from: Vec2, to: Vec2) -> Vec4 {
        (to.x - from.x) * (self.y - from.y) - (to.y - from.y) * (self.x - from.x)
    }

    #[inline(always)]
    pub fn distance(self, point: Vec2) -> Vec4 {
        let (x, y) = (self.x - point.x, self.y - point.y);
        (x * x + y * y).sqrt()
    }

    /// For each gap, the point at which the shortest line from one point to another touches it.
    #[inline(always)]
    pub fn crossings(lefts: Self, rights: Self, from: Vec2, to: Vec2) -> Self {
        let (x, y) = (rights.x - lefts.x, rights.y - lefts.y);
        let along = |point: Vec2| (point.x - lefts.x) * x + (point.y - lefts.y) * y;
        let off = |point: Vec2| ((point.y - lefts.y) * x - (point.x - lefts.x) * y).abs();
        let (before, after) = (off(from), off(to));
        let share = (along(from) * after + along(to) * before) / ((before + after) * (x * x + y * y) + 1e-12);
        let share = share.max(Vec4::ZERO).min(Vec4::ONE);
        Self { x: lefts.x + x * share, y: lefts.y + y * share }
    }
}
