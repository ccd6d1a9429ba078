//! The length of a string pulled taut through a chain of portals, kept up one portal at a time.
//!
//! Measuring from portal to portal's middle would zigzag, and pick corridors that only look short.

use glam::Vec2;

use crate::math::turn;

/// The string's last corner, and the wedge that is in plain view from there.
#[derive(Clone, Copy, Debug)]
pub struct Taut {
    root: Vec2,
    left: Vec2,
    right: Vec2,
    /// Up to the root.
    pub cost: f32,
}

impl Taut {
    /// A string that starts here, and sees all round.
    pub fn at(point: Vec2, cost: f32) -> Self {
        Self { root: point, left: point, right: point, cost }
    }

    pub fn root(&self) -> Vec2 {
        self.root
    }

    /// The cost up to a point in the polygon beyond the last portal.
    #[inline]
    pub fn cost_to(&self, point: Vec2) -> f32 {
        let bend = if turn(self.root, self.left, point) > 0.0 {
            self.left
        } else if turn(self.root, self.right, point) < 0.0 {
            self.right
        } else {
            self.root
        };
        self.cost + self.root.distance(bend) + bend.distance(point)
    }

    /// The string after one more portal.
    #[inline]
    pub fn through(&self, left: Vec2, right: Vec2) -> Self {
        let bent =
            |corner: Vec2| Self { root: corner, left, right, cost: self.cost + self.root.distance(corner) };
        if turn(self.root, self.left, right) > 0.0 {
            return bent(self.left);
        }
        if turn(self.root, self.right, left) < 0.0 {
            return bent(self.right);
        }
        let left = if turn(self.root, self.left, left) > 0.0 { self.left } else { left };
        let right = if turn(self.root, self.right, right) < 0.0 { self.right } else { right };
        Self { left, right, ..*self }
    }
}
