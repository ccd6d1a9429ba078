//! One faction's members in rows of cells, laid out to be scanned four at a time.

use glam::{IVec2, Vec2, Vec4};

/// In metres.
const CELL: f32 = 16.0;
/// It makes truncation round down, which is quicker than `floor`.
const OFFSET: f32 = 65_536.0;
/// Up to this many members are all tried, with no regard to cells.
const FEW: usize = 32;

/// What someone could see, from above.
#[derive(Clone, Copy)]
pub(crate) struct Wedge {
    apex: Vec2,
    forward: Vec2,
    /// Of half its angle.
    cosine: f32,
    /// The least and greatest offsets of any point within a metre of the apex.
    extent: [Vec2; 2],
}

impl Wedge {
    #[inline]
    pub fn new(apex: Vec2, forward: Vec2, cosine: f32) -> Self {
        let sine = (1.0 - cosine * cosine).max(0.0).sqrt();
        let left = Vec2::new(cosine, sine).rotate(forward);
        let right = Vec2::new(cosine, -sine).rotate(forward);
        let holds_axis = |forward: Vec2| forward.cmpge(Vec2::splat(cosine));
        let least = Vec2::select(holds_axis(-forward), Vec2::NEG_ONE, left.min(right).min(Vec2::ZERO));
        let most = Vec2::select(holds_axis(forward), Vec2::ONE, left.max(right).max(Vec2::ZERO));
        Self { apex, forward, cosine, extent: [least - 1e-2, most + 1e-2] }
    }
}

/// The rows wrap round, so that their size follows the number of members and not the level's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    side_bits: u32,
    /// Where each cell's members start, and then their number.
    starts: Vec<u32>,
    /// Of each member, with three to spare.
    xs: Vec<f32>,
    zs: Vec<f32>,
    members: Vec<u32>,
}

#[inline]
fn cell(metres: f32) -> i32 {
    (metres * (1.0 / CELL) + OFFSET).clamp(0.0, OFFSET * 2.0) as i32
}

impl Rows {
    #[inline]
    fn index(&self, cell: IVec2) -> usize {
        let wrapped = cell & ((1 << self.side_bits) - 1);
        (wrapped.y << self.side_bits | wrapped.x) as usize
    }

    pub fn fill(&mut self, members: &[u32], place_of: impl Fn(u32) -> Vec2) {
        self.side_bits = if members.len() <= FEW { 0 } else { (members.len().ilog2() / 2 + 1).min(10) };
        let index_of = |rows: &Self, &member: &u32| {
            rows.index(IVec2::new(cell(place_of(member).x), cell(place_of(member).y)))
        };
        self.starts.clear();
        self.starts.resize((1 << (self.side_bits * 2)) + 2, 0);
        for member in members {
            let index = index_of(self, member);
            self.starts[index + 2] += 1;
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        self.members.resize(members.len(), 0);
        self.xs.resize(members.len() + 3, 0.0);
        self.zs.resize(members.len() + 3, 0.0);
        for member in members {
            let index = index_of(self, member);
            let place = self.starts[index + 1] as usize;
            self.starts[index + 1] += 1;
            [self.xs[place], self.zs[place]] = place_of(*member).into();
            self.members[place] = *member;
        }
    }

    /// Shows `visit` all in a wedge whose squared distance is within `limit`, and a few more, roughly nearest first.
    /// It answers with the limit from then on.
    #[inline]
    pub fn scan(&self, wedge: &Wedge, mut limit: f32, mut visit: impl FnMut(u32) -> f32) {
        if self.side_bits == 0 {
            return self.scan_cells([0, 0], wedge, &mut limit, &mut visit);
        }
        // A little more than is asked for, so that rounding hides nobody.
        let reach = |limit: f32| limit.min(1e12).sqrt() + 0.25;
        let (side, Wedge { apex, extent: [least, most], .. }) = (1 << self.side_bits, *wedge);
        let home = cell(apex.y);
        let [low, high] = [least, most].map(|share| cell(apex.y + share.y * reach(limit)));
        // Rows that have wrapped round are as near as any, so then each is visited once, with no regard to its gap.
        let is_wrapped = high - low >= side;
        let [low, high] = if is_wrapped { [home - side / 2, home + side / 2 - 1] } else { [low, high] };
        let within = apex.y - (home as f32 - OFFSET) * CELL;
        for step in 0..=(home - low).max(high - home) {
            let sides = [
                (home + step, step as f32 * CELL - within),
                (home - step, (step - 1) as f32 * CELL + within),
            ];
            for (row, gap) in sides
                .into_iter()
                .take(1 + usize::from(step > 0))
                .filter(|(row, _)| (low..=high).contains(row))
            {
                let (far, gap) = (reach(limit), if is_wrapped { 0.0 } else { (gap - 0.25).max(0.0) });
                if gap > far {
                    continue;
                }
                let half = (far * far - gap * gap).sqrt();
                let first = cell(apex.x + (least.x * far).max(-half));
                let last = cell(apex.x + (most.x * far).min(half)).min(first + side - 1);
                let [first, last] = [first, last].map(|column| self.index(IVec2::new(column, row)));
                let end_of_row = if first <= last { last } else { first | (side as usize - 1) };
                self.scan_cells([first, end_of_row], wedge, &mut limit, &mut visit);
                if first > last {
                    self.scan_cells([last & !(side as usize - 1), last], wedge, &mut limit, &mut visit);
                }
            }
        }
    }

    #[inline(always)]
    fn scan_cells(
        &self,
        [first, last]: [usize; 2],
        wedge: &Wedge,
        limit: &mut f32,
        visit: &mut impl FnMut(u32) -> f32,
    ) {
        let (mut start, end) = (self.starts[first] as usize, self.starts[last + 1] as usize);
        // Squared with its sign kept, which spares a root for each member.
        let cosine = wedge.cosine * wedge.cosine.abs() - 1e-3;
        while start < end {
            let x = Vec4::from_slice(&self.xs[start..]) - wedge.apex.x;
            let z = Vec4::from_slice(&self.zs[start..]) - wedge.apex.y;
            let (ahead, square) = (x * wedge.forward.x + z * wedge.forward.y, x * x + z * z);
            let passes =
                square.cmple(Vec4::splat(*limit * 1.0001)) & (ahead * ahead.abs()).cmpge(square * cosine);
            let mut lanes = passes.bitmask() & ((1 << (end - start).min(4)) - 1);
            while lanes != 0 {
                *limit = visit(self.members[start + lanes.trailing_zeros() as usize]);
                lanes &= lanes - 1;
            }
            start += 4;
        }
    }
}

#[cfg(test)]
mod tests {
    use denizen_nav::math::heading;

    use super::*;
    use crate::random::{Random, Seed};

    #[test]
    fn a_scan_meets_everyone_in_the_wedge_once() {
        let mut random = Random::new(Seed(1), 0);
        for (count, width) in [(20, 90.0), (40, 900.0), (40, 30.0), (3000, 400.0), (3000, 90_000.0)] {
            let point = |_| (Vec2::new(random.unit(), random.unit()) - 0.5) * width;
            let (members, mut rows) = ((0..count).map(point).collect::<Vec<_>>(), Rows::default());
            rows.fill(&Vec::from_iter(0..count), |member| members[member as usize]);
            for &apex in members.iter().take(40) {
                let (cosine, range) = (heading(random.unit() * 180.0).x, random.unit().powi(3) * width);
                let wedge = Wedge::new(apex, heading(random.unit() * 360.0), cosine);
                let mut visits = vec![0; count as usize];
                rows.scan(&wedge, range * range, |member| {
                    visits[member as usize] += 1;
                    range * range
                });
                for (member, visits) in members.iter().zip(visits) {
                    let offset = member - apex;
                    let is_in =
                        offset.length() <= range && offset.dot(wedge.forward) >= offset.length() * cosine;
                    assert!(visits == 1 || (visits == 0 && !is_in), "{count} over {width} m: {visits}");
                }
            }
        }
    }
}
