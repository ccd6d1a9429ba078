//! Finds the best place to stand, by weighted tests: for cover, flanking and fleeing.

use std::cell::Cell;
use std::collections::BinaryHeap;

use denizen_nav::collision::{Blockers, Probe};
use denizen_nav::math::{Bounds, closest_on_segment, edges, flat, lift};
use denizen_nav::path::polys_nearby_for;
use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::navigator::Navigator;
use crate::error::Result;
use crate::value::{finite, position, within};

/// Candidates lie on a grid with this many steps from the middle to the edge of the search, and fewer in a small one.
const STEPS: f32 = 12.0;
const FEWEST_STEPS: f32 = 6.0;
/// No more candidates than this are tested for sight.
const MOST_LOOKS: usize = 800;
/// A search gives up when its last test has refused this many.
const MOST_REFUSED: usize = 32;
/// A reachable point is within a walk of this many times the search's radius.
const DETOUR: f32 = 2.5;

/// Something to like about a position. Each scores from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PositionTest {
    /// More for being nearer to a point.
    Near([f32; 3]),
    /// More for being further from a point.
    FarFrom([f32; 3]),
    /// 1 between a least and a greatest distance from a point.
    Between([f32; 3], f32, f32),
    /// 1 where an eye at this point sees no part of the body.
    HiddenFrom([f32; 3]),
    /// 1 where the body's eyes see this point.
    Sees([f32; 3]),
    /// More for being further round the first point from the second: 1 directly behind it.
    Flanks([f32; 3], [f32; 3]),
    /// 0 where the body cannot walk to, and otherwise more for a shorter walk.
    Reachable,
}

/// What to look for, and how far.
///
/// ```
/// use denizen::{PositionSearch, PositionTest};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let sniper = [15.0, 1.6, 0.0];
/// # world.add_obstacle(denizen::Obstacle::block([1.0, 3.0, 4.0]), [0.0, 0.0, 5.0], 0.0)?;
/// # world.step();
/// let cover = PositionSearch::within(10.0)
///     .require(PositionTest::HiddenFrom(sniper))
///     .prefer(PositionTest::Reachable, 1.0);
/// assert!(world.navigator().best_position([0.0; 3], &cover)?.is_some());
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PositionSearch {
    radius: f32,
    /// `None` for a test that must score above 0.
    tests: SmallVec<[(PositionTest, Option<f32>); 12]>,
    /// The straight line to a position must pass a point by at least so many metres.
    clear_of: Option<(Vec3, f32)>,
}

impl PositionSearch {
    /// Among positions within this many metres.
    pub fn within(radius: f32) -> Self {
        Self { radius, tests: SmallVec::new(), clear_of: None }
    }

    /// Rules out the positions that score 0.
    #[must_use]
    pub fn require(mut self, test: PositionTest) -> Self {
        self.tests.push((test, None));
        self
    }

    /// Adds the test's score, times `weight`, to each position's.
    #[must_use]
    pub fn prefer(mut self, test: PositionTest, weight: f32) -> Self {
        self.tests.push((test, Some(weight)));
        self
    }

    /// It only spares a search for paths to the places that lie beyond the point.
    pub(crate) fn clear_of(self, point: Vec3, berth: f32) -> Self {
        Self { clear_of: Some((point, berth)), ..self }
    }

    fn check(&self) -> Result<()> {
        use PositionTest::*;
        within("the radius in metres", self.radius, 0.01, 1000.0)?;
        for &(test, weight) in &self.tests {
            finite("a test's weight", weight.unwrap_or(0.0))?;
            let points = match test {
                Near(point) | FarFrom(point) | Between(point, ..) | HiddenFrom(point) | Sees(point) => {
                    [point; 2]
                }
                Flanks(first, second) => [first, second],
                Reachable => continue,
            };
            points.into_iter().try_for_each(|point| position("a test's point", point).map(drop))?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    position: Vec3,
    /// Infinite if it cannot be walked to.
    walk: f32,
    /// From the tests so far.
    score: f32,
}

thread_local! {
    /// The room that the last search had for its candidates and their ranks.
    static SPARE: Cell<(Vec<Candidate>, Vec<u64>)> = Cell::default();
}

/// Scores every candidate by one test. The test is chosen outside the loop, which can then be unrolled.
#[inline(always)]
fn apply_test(candidates: &mut Vec<Candidate>, weight: Option<f32>, score: impl Fn(&Candidate) -> f32) {
    match weight {
        Some(weight) => {
            for candidate in candidates.iter_mut() {
                candidate.score += score(candidate) * weight;
            }
        }
        None => candidates.retain(|candidate| score(candidate) > 0.0),
    }
}

fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

impl PositionTest {
    fn casts_rays(self) -> bool {
        matches!(self, Self::HiddenFrom(_) | Self::Sees(_))
    }

    /// For a test that casts no rays.
    fn apply(self, weight: Option<f32>, candidates: &mut Vec<Candidate>, from: Vec3, radius: f32) {
        let remoteness = |point: Vec3| {
            let at_start = from.distance(point);
            move |at: &Candidate| {
                ((at.position.distance(point) - at_start) / (radius * 2.0) + 0.5).clamp(0.0, 1.0)
            }
        };
        match self {
            Self::Near(point) => {
                let remoteness = remoteness(point.into());
                apply_test(candidates, weight, |at| 1.0 - remoteness(at))
            }
            Self::FarFrom(point) => apply_test(candidates, weight, remoteness(point.into())),
            Self::Between(point, least, most) => apply_test(candidates, weight, |at| {
                flag((least..=most).contains(&at.position.distance(point.into())))
            }),
            Self::Flanks(centre, front) => {
                let direction = |point: Vec3| flat(point - Vec3::from(centre)).normalize_or_zero();
                let front = direction(front.into());
                apply_test(candidates, weight, |at| (1.0 - direction(at.position).dot(front)) * 0.5)
            }
            Self::Reachable => {
                apply_test(candidates, weight, |at| (1.0 - at.walk / (radius * DETOUR)).max(0.0))
            }
            Self::HiddenFrom(_) | Self::Sees(_) => {}
        }
    }
}

/// Greater for a higher score, and among equals for an earlier candidate.
fn sort_key(score: f32, index: usize) -> u64 {
    let bits = score.to_bits();
    u64::from(if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }) << 32 | u64::from(!(index as u32))
}

impl Navigator<'_> {
    /// The position around `from` that passes every required test and scores best on the others.
    pub fn best_position(&self, from: [f32; 3], search: &PositionSearch) -> Result<Option<[f32; 3]>> {
        let from = position("the start", from)?;
        search.check()?;
        Ok(self.best_where(from, search, |_| true).map(Into::into))
    }

    /// As `best_position`, with a last test that is too dear to make of more than a few.
    pub(crate) fn best_where(
        &self,
        from: Vec3,
        search: &PositionSearch,
        mut accept: impl FnMut(Vec3) -> bool,
    ) -> Option<Vec3> {
        let must_reach = search.tests.contains(&(PositionTest::Reachable, None));
        let (mut candidates, mut ranked) = SPARE.take();
        self.list_candidates(from, search.radius, must_reach, &mut candidates);
        if let Some((point, berth)) = search.clear_of.filter(|(point, _)| (point.y - from.y).abs() < 2.0) {
            let passes = |at: &Candidate| closest_on_segment(flat(from), flat(at.position), flat(point));
            candidates.retain(|at| {
                passes(at).distance(flat(point)) >= berth.min(flat(from - point).length() - 0.3)
            });
        }
        for is_required in [true, false] {
            let tests = search.tests.iter().filter(|(_, weight)| weight.is_none() == is_required);
            for &(test, weight) in tests {
                test.apply(weight, &mut candidates, from, search.radius);
            }
        }
        // Rays are dear, so they are cast in order of promise until no other candidate could win.
        let with_rays = || search.tests.iter().filter(|(test, _)| test.casts_rays());
        let most_from_rays: f32 = with_rays().filter_map(|test| test.1).map(|weight| weight.max(0.0)).sum();
        ranked.clear();
        ranked.extend(candidates.iter().enumerate().map(|(index, at)| sort_key(at.score, index)));
        let mut ranked = BinaryHeap::from(ranked);
        let (mut best, mut blockers) = (None::<(f32, Vec3)>, Blockers::default());
        let mut refused = SmallVec::<[Vec3; MOST_REFUSED]>::new();
        for rank in std::iter::from_fn(|| ranked.pop()).step_by(candidates.len() / MOST_LOOKS + 1) {
            let Candidate { position, score, .. } = candidates[!(rank as u32) as usize];
            if best.is_some_and(|best| best.0 >= score + most_from_rays) {
                break;
            }
            // The neighbours of a place that was refused would most likely be refused too.
            if refused.iter().any(|place| place.distance(position) < search.radius * 0.1) {
                continue;
            }
            let scores = with_rays().map(|&(test, weight)| {
                let holds = self.holds_at(position, test, &mut blockers);
                weight.map_or(holds.then_some(0.0), |weight| Some(flag(holds) * weight))
            });
            let total = scores.sum::<Option<f32>>().map(|more| more + score);
            match total.filter(|&total| best.is_none_or(|best| total > best.0)) {
                Some(total) if accept(position) => best = Some((total, position)),
                Some(_) if refused.len() + 1 == MOST_REFUSED => break,
                Some(_) => refused.push(position),
                None => {}
            }
        }
        SPARE.set((candidates, ranked.into_vec()));
        best.map(|(_, position)| position)
    }

    /// The places within reach that an eye cannot see, among those that a search would try.
    pub(crate) fn cover(&self, from: Vec3, radius: f32, eye: [f32; 3]) -> Vec<[f32; 3]> {
        let mut candidates = Vec::new();
        self.list_candidates(from, radius, true, &mut candidates);
        let places = candidates.into_iter().map(|at| at.position);
        let mut blockers = Blockers::default();
        places
            .filter(|&at| self.holds_at(at, PositionTest::HiddenFrom(eye), &mut blockers))
            .map(Into::into)
            .collect()
    }

    fn list_candidates(&self, from: Vec3, radius: f32, must_reach: bool, candidates: &mut Vec<Candidate>) {
        candidates.clear();
        if let Some(medium) = self.afloat {
            let places = self.places_afloat(medium, from, radius);
            candidates.extend(places.map(|position| Candidate {
                position,
                walk: position.distance(from),
                score: 0.0,
            }));
            return;
        }
        let filter = self.filter();
        let nearby = self
            .place(from)
            .map(|start| polys_nearby_for(&filter, start, radius * DETOUR, radius))
            .unwrap_or_default();
        // Places that are nearer together than a body's radius are much the same to it.
        let spacing = (radius / STEPS).max(filter.mesh.body().radius.min(radius / FEWEST_STEPS));
        let centre = flat(from);
        for poly in filter.mesh.polys_within(Bounds::around([from]).grown(Vec3::splat(radius))) {
            let reached =
                nearby.binary_search_by_key(&poly, |nearby| nearby.poly).ok().map(|index| &nearby[index]);
            if (must_reach && reached.is_none()) || !filter.is_open(poly) {
                continue;
            }
            let level = filter.mesh.level_of(poly);
            let mut add = |point: Vec2| {
                let position = lift(point, level.unwrap_or_else(|| filter.mesh.height_at(poly, point)));
                if position.distance_squared(from) <= radius * radius {
                    let walk = reached
                        .map(|reached| reached.distance_to(point))
                        .filter(|&walk| walk < radius * DETOUR);
                    if walk.is_some() || !must_reach {
                        candidates.push(Candidate {
                            position,
                            walk: walk.unwrap_or(f32::INFINITY),
                            score: 0.0,
                        });
                    }
                }
            };
            let outline = self.outline_within(poly, (centre - radius, centre + radius));
            grid_within(&outline, centre, spacing, &mut add);
            // The middle of each polygon too, since the best cover is often a nook that the grid misses.
            if !outline.is_empty() {
                add(outline.iter().sum::<Vec2>() / outline.len() as f32);
            }
        }
    }

    /// For a test that casts rays.
    fn holds_at(&self, feet: Vec3, test: PositionTest, blockers: &mut Blockers) -> bool {
        let eyes = feet + Vec3::Y * self.eye_height;
        match test {
            PositionTest::Sees(point) => {
                // A point on a floor or a wall would hide itself.
                let point = Vec3::from(point).move_towards(eyes, 0.01);
                self.space.is_clear_past(blockers, eyes, point, Probe::Sight)
            }
            PositionTest::HiddenFrom(eye) => self.is_hidden_past(blockers, feet, eye.into()),
            _ => true,
        }
    }
}

/// The points of a grid that lie in a convex outline, row by row.
#[inline]
fn grid_within(outline: &[Vec2], centre: Vec2, spacing: f32, mut visit: impl FnMut(Vec2)) {
    for row in steps_across(outline.iter().map(|corner| corner.y), centre.y, spacing) {
        let z = centre.y + row as f32 * spacing;
        let crossing = edges(outline).filter(|(from, to)| (from.y - z) * (to.y - z) <= 0.0 && from.y != to.y);
        let xs = crossing.map(|(from, to)| from.x + (to.x - from.x) * (z - from.y) / (to.y - from.y));
        for column in steps_across(xs, centre.x, spacing) {
            visit(Vec2::new(centre.x + column as f32 * spacing, z));
        }
    }
}

/// The numbers of the steps from `centre` that land between the least of some values and the greatest.
#[inline]
fn steps_across(values: impl Iterator<Item = f32>, centre: f32, spacing: f32) -> std::ops::Range<i32> {
    // The offset makes truncation round down, which is quicker than `floor`.
    const OFFSET: f32 = STEPS + 4.0;
    let floor = |metres: f32| ((metres / spacing).clamp(-OFFSET, OFFSET) + OFFSET) as i32 - OFFSET as i32;
    let (least, most) =
        values.fold((f32::MAX, f32::MIN), |(least, most), value| (value.min(least), value.max(most)));
    -floor(centre - least)..floor(most - centre) + 1
}
