//! The length of a string pulled taut through a chain of portals, kept up one portal at a time.
//!
//! Measuring from portal to portal's middle would zigzag, and pick corridors that only look short.

use glam::{Vec2, Vec4};

use super::lanes::Points;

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

/// The string's last corner.
const ROOT: u8 = 0;
/// The sides of the wedge that is in plain view from there.
const LEFT: u8 = 1;
const RIGHT: u8 = 2;
/// The last portal's ends. They stand for all the corners beyond the wedge's two, so a string round a
/// curved wall comes out a little short.
const LEFT_TIP: u8 = 3;
const RIGHT_TIP: u8 = 4;
/// The ends of a portal that is being passed.
const NEW_LEFT: u8 = 5;
const NEW_RIGHT: u8 = 6;

/// The corners that a string may bend at next.
///
/// Which it takes is a coin's toss for the branch predictor, so they are picked by tables and masks.
#[derive(Clone, Copy, Debug)]
pub struct Taut([Bend; 5]);

/// Where the string to a point last bends, by which corners hide the point: from the lowest bit, the
/// left, the right, the left tip and the right tip.
const fn last_bend(hidden: usize) -> u8 {
    match (hidden & 1 != 0, hidden & 2 != 0) {
        (true, _) if hidden & 4 != 0 => LEFT_TIP,
        (true, _) => LEFT,
        (_, true) if hidden & 8 != 0 => RIGHT_TIP,
        (_, true) => RIGHT,
        _ => ROOT,
    }
}

/// What passing a portal makes of a string.
#[derive(Clone, Copy)]
struct Passage {
    /// The last bends on the way to the portal's left and right ends.
    to_ends: [u8; 2],
    /// The new root, and the left and right sides of its wedge.
    wedge: [u8; 3],
}

impl Passage {
    const fn new(left_hidden: usize, right_hidden: usize) -> Self {
        let to_ends = [last_bend(left_hidden), last_bend(right_hidden)];
        // The root moves on to a corner that hides the whole portal. A side stays if it hides that end.
        let wedge = match to_ends {
            [_, LEFT_TIP] => [LEFT_TIP, NEW_LEFT, NEW_RIGHT],
            [LEFT_TIP, LEFT] => [LEFT, LEFT_TIP, NEW_RIGHT],
            [_, LEFT] => [LEFT, NEW_LEFT, NEW_RIGHT],
            [RIGHT_TIP, _] => [RIGHT_TIP, NEW_LEFT, NEW_RIGHT],
            [RIGHT, RIGHT_TIP] => [RIGHT, NEW_LEFT, RIGHT_TIP],
            [RIGHT, _] => [RIGHT, NEW_LEFT, NEW_RIGHT],
            [ROOT, ROOT] => [ROOT, NEW_LEFT, NEW_RIGHT],
            [ROOT, _] => [ROOT, NEW_LEFT, RIGHT],
            [_, ROOT] => [ROOT, LEFT, NEW_RIGHT],
            _ => [ROOT, LEFT, RIGHT],
        };
        Self { to_ends, wedge }
    }
}

/// By what hides the portal's left end, and then its right.
static PASSAGES: [[Passage; 16]; 16] = {
    let (mut passages, mut index) = ([[Passage::new(0, 0); 16]; 16], 0);
    while index < 16 * 16 {
        passages[index / 16][index % 16] = Passage::new(index / 16, index % 16);
        index += 1;
    }
    passages
};

impl Taut {
    /// A string that starts here, and sees all round.
    pub fn at(point: Vec2, cost: f32) -> Self {
        Self([Bend { point, cost }; 5])
    }

    pub fn root(&self) -> Vec2 {
        self.0[usize::from(ROOT)].point
    }

    pub fn add_cost(&mut self, cost: f32) {
        for bend in &mut self.0 {
            bend.cost += cost;
        }
    }

    /// The corners that hide a point, as `last_bend` takes them.
    #[inline(always)]
    fn hiding(&self, point: Vec2) -> usize {
        let [root, left, right, left_tip, right_tip] = &self.0;
        let from = Points::new([root.point, root.point, left.point, right.point]);
        let to = Points::new([left.point, right.point, left_tip.point, right_tip.point]);
        let turns = (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
        (turns * Vec4::new(1.0, -1.0, 1.0, -1.0)).cmpgt(Vec4::ZERO).bitmask() as usize & 15
    }

    /// The cost up to a point in the polygon beyond the last portal.
    #[inline(always)]
    pub fn cost_to(&self, point: Vec2) -> f32 {
        self.0[usize::from(PASSAGES[0][self.hiding(point)].to_ends[1])].on_to(point).cost
    }

    /// As `cost_to`, for four points.
    #[inline(always)]
    pub fn costs_to(&self, points: Points) -> Vec4 {
        let turn = |from: Bend, to: Bend| points.turn(from.point, to.point);
        let by = |bend: Bend| bend.cost + points.distance(bend.point);
        let [root, left, right, left_tip, right_tip] = self.0;
        let by_left = Vec4::select(turn(left, left_tip).cmpgt(Vec4::ZERO), by(left_tip), by(left));
        let by_right = Vec4::select(turn(right, right_tip).cmplt(Vec4::ZERO), by(right_tip), by(right));
        let otherwise = Vec4::select(turn(root, right).cmplt(Vec4::ZERO), by_right, by(root));
        Vec4::select(turn(root, left).cmpgt(Vec4::ZERO), by_left, otherwise)
    }

    /// The string after one more portal.
    #[inline(always)]
    pub fn through(&self, left: Vec2, right: Vec2) -> Self {
        let Passage { to_ends, wedge } = PASSAGES[self.hiding(left)][self.hiding(right)];
        let new_left = self.0[usize::from(to_ends[0])].on_to(left);
        let new_right = self.0[usize::from(to_ends[1])].on_to(right);
        let [a, b, c, d, e] = self.0;
        let bends = [a, b, c, d, e, new_left, new_right];
        let pick = |corner: usize| bends[usize::from(wedge[corner])];
        Self([pick(0), pick(1), pick(2), new_left, new_right])
    }
}
