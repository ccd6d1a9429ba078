//! The length of a string pulled taut through a chain of portals, kept up one portal at a time.
//!
//! Measuring from portal to portal's middle would zigzag, and pick corridors that only look short.

use glam::Vec2;

use crate::math::turn;

/// A corner of the string, and the cost up to it.
#[derive(Clone, Copy, Debug)]
struct Bend {
    point: Vec2,
    cost: f32,
}

impl Bend {
    #[inline(always)]
    fn on_to(self, point: Vec2) -> Self {
        Self { point, cost: self.cost + self.point.distance(point) }
    }
}

/// The string's last corner, and the wedge that is in plain view from there.
#[derive(Clone, Copy, Debug)]
pub struct Taut {
    root: Bend,
    left: Bend,
    right: Bend,
    /// The last portal's left and right ends. They stand for all the corners beyond the wedge's two, so a
    /// string round a curved wall comes out a little short.
    tips: [Bend; 2],
}

impl Taut {
    /// A string that starts here, and sees all round.
    pub fn at(point: Vec2, cost: f32) -> Self {
        let root = Bend { point, cost };
        Self { root, left: root, right: root, tips: [root; 2] }
    }

    pub fn root(&self) -> Vec2 {
        self.root.point
    }

    pub fn add_cost(&mut self, cost: f32) {
        let bends = [&mut self.root, &mut self.left, &mut self.right].into_iter().chain(&mut self.tips);
        bends.for_each(|bend| bend.cost += cost);
    }

    /// The cost up to a point in the polygon beyond the last portal.
    #[inline(always)]
    pub fn cost_to(&self, point: Vec2) -> f32 {
        let bend = if turn(self.root.point, self.left.point, point) > 0.0 {
            if turn(self.left.point, self.tips[0].point, point) > 0.0 { self.tips[0] } else { self.left }
        } else if turn(self.root.point, self.right.point, point) < 0.0 {
            if turn(self.right.point, self.tips[1].point, point) < 0.0 { self.tips[1] } else { self.right }
        } else {
            self.root
        };
        bend.on_to(point).cost
    }

    /// The string after one more portal.
    #[inline(always)]
    pub fn through(&self, left: Vec2, right: Vec2) -> Self {
        let mut taut = *self;
        // The root moves at most twice: to a side of the wedge, and on to that side's tip.
        for _ in 0..2 {
            if turn(taut.root.point, taut.left.point, right) > 0.0 {
                (taut.root, taut.left, taut.right) = (taut.left, taut.tips[0], taut.left);
            } else if turn(taut.root.point, taut.right.point, left) < 0.0 {
                (taut.root, taut.left, taut.right) = (taut.right, taut.right, taut.tips[1]);
            } else {
                break;
            }
        }
        taut.tips = [
            Bend { point: left, cost: taut.cost_to(left) },
            Bend { point: right, cost: taut.cost_to(right) },
        ];
        if turn(taut.root.point, taut.left.point, left) <= 0.0 {
            taut.left = taut.tips[0];
        }
        if turn(taut.root.point, taut.right.point, right) >= 0.0 {
            taut.right = taut.tips[1];
        }
        taut
    }
}
