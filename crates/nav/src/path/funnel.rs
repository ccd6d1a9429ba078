//! Pulls a string taut through a corridor.

use glam::Vec2;

use crate::math::turn;

/// Where the string from `apex` first bends, and at which of the `gaps`, each a left and a right end.
/// If it never bends, that is the last gap.
#[inline]
pub fn first_corner(apex: Vec2, gaps: impl Iterator<Item = (Vec2, Vec2)>) -> (Vec2, usize) {
    let (mut left, mut right) = ((apex, 0), (apex, 0));
    let mut last = 0;
    for (index, (new_left, new_right)) in gaps.enumerate() {
        last = index;
        // A gap that the apex lies in narrows nothing, and its sides would point opposite ways.
        if left.0 == apex && right.0 == apex && lies_in(apex, new_left, new_right) {
            continue;
        }
        if turn(apex, right.0, new_right) >= 0.0 {
            if turn(apex, left.0, new_right) > 0.0 {
                return left;
            }
            right = (new_right, index);
        }
        if turn(apex, left.0, new_left) <= 0.0 {
            if turn(apex, right.0, new_left) < 0.0 {
                return right;
            }
            left = (new_left, index);
        }
    }
    ((left.0 + right.0) * 0.5, last)
}

#[inline]
fn lies_in(point: Vec2, left: Vec2, right: Vec2) -> bool {
    const NEAR: f32 = 2e-3;
    crate::math::closest_on_segment(left, right, point).distance_squared(point) <= NEAR * NEAR
}
