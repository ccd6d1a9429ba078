//! Finds the best place to stand, by weighted tests: for cover, flanking and fleeing.

use denizen_nav::collision::Probe;
use denizen_nav::math::{Bounds, edges, flat, turn};
use denizen_nav::path::polys_nearby;
use glam::{Vec2, Vec3};

use super::navigator::Navigator;
use crate::error::Result;
use crate::value::{finite, position, within};

/// Candidates lie on a grid with this many steps from the middle to the edge of the search.
const STEPS: f32 = 12.0;
/// No more candidates than this are tested for sight.
const MOST_LOOKS: usize = 800;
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
    /// 1 where an eye at this point sees neither the body's head nor its sides.
    HiddenFrom([f32; 3]),
    /// 1 where the body's eyes see this point.
    Sees([f32; 3]),
    /// More for being further round the first point from the second: 1 directly behind it.
    Flanks([f32; 3], [f32; 3]),
    /// 0 where the body cannot walk to, and otherwise more for a shorter walk.
    Reachable,
}

/// What to look for, and how far.
#[derive(Clone, Debug, PartialEq)]
pub struct PositionSearch {
    radius: f32,
    /// `None` for a test that must score above 0.
    tests: Vec<(PositionTest, Option<f32>)>,
}

impl PositionSearch {
    /// Among positions within this many metres.
    pub fn within(radius: f32) -> Self {
        Self { radius, tests: Vec::new() }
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

    fn check(&self) -> Result<()> {
        use PositionTest::*;
        within("the radius", self.radius, 0.01, 1000.0)?;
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

impl PositionTest {
    fn casts_rays(self) -> bool {
        matches!(self, Self::HiddenFrom(_) | Self::Sees(_))
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    position: Vec3,
    walk: Option<f32>,
}

impl Navigator<'_> {
    /// The position around `from` that passes every required test and scores best on the others.
    pub fn best_position(&self, from: [f32; 3], search: &PositionSearch) -> Result<Option<[f32; 3]>> {
        let from = position("the start", from)?;
        search.check()?;
        let total = |candidate: Candidate, with_rays: bool| {
            let tests = search.tests.iter().filter(|(test, _)| test.casts_rays() == with_rays);
            let scores = tests.map(|&(test, weight)| {
                let score = self.score(test, candidate, from, search.radius);
                weight.map_or((score > 0.0).then_some(0.0), |weight| Some(score * weight))
            });
            scores.sum::<Option<f32>>()
        };
        let candidates = self.candidates(from, search.radius).into_iter();
        let mut ranked: Vec<(f32, Candidate)> =
            candidates.filter_map(|candidate| Some((total(candidate, false)?, candidate))).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Rays are dear, so they are cast in order of promise until no other candidate could win.
        let most_from_rays: f32 = search
            .tests
            .iter()
            .filter(|(test, _)| test.casts_rays())
            .filter_map(|test| test.1)
            .map(|weight| weight.max(0.0))
            .sum();
        let mut best: Option<(f32, Vec3)> = None;
        for &(promise, candidate) in ranked.iter().step_by(ranked.len() / MOST_LOOKS + 1) {
            if best.is_some_and(|(score, _)| score >= promise + most_from_rays) {
                break;
            }
            let score = total(candidate, true).map(|score| score + promise);
            if let Some(score) = score.filter(|&score| best.is_none_or(|best| score > best.0)) {
                best = Some((score, candidate.position));
            }
        }
        Ok(best.map(|(_, position)| position.into()))
    }

    /// The places within reach that an eye cannot see, among those that a search would try.
    pub(crate) fn cover(&self, from: Vec3, radius: f32, eye: [f32; 3]) -> Vec<[f32; 3]> {
        let tests = [PositionTest::Reachable, PositionTest::HiddenFrom(eye)];
        let is_cover =
            |&spot: &Candidate| tests.iter().all(|&test| self.score(test, spot, from, radius) > 0.0);
        self.candidates(from, radius).into_iter().filter(is_cover).map(|spot| spot.position.into()).collect()
    }

    fn candidates(&self, from: Vec3, radius: f32) -> Vec<Candidate> {
        let filter = self.filter();
        let nearby =
            self.place(from).map(|start| polys_nearby(&filter, start, radius * DETOUR)).unwrap_or_default();
        let (spacing, centre) = (radius / STEPS, flat(from));
        let mut candidates = Vec::new();
        for poly in filter
            .mesh
            .polys_within(Bounds::around([from]).grown(Vec3::splat(radius)))
            .filter(|&poly| filter.is_open(poly))
        {
            let outline = self.outline_within(poly, (centre - radius, centre + radius));
            let Some(&first) = outline.first() else { continue };
            let (low, high) = outline
                .iter()
                .fold((first, first), |(low, high), &corner| (low.min(corner), high.max(corner)));
            let (low, high) = (
                ((low - centre) / spacing).ceil().as_ivec2(),
                ((high - centre) / spacing).floor().as_ivec2(),
            );
            let grid = (low.y..=high.y).flat_map(|z| {
                (low.x..=high.x).map(move |x| centre + Vec2::new(x as f32, z as f32) * spacing)
            });
            let inside = grid.filter(|&point| edges(&outline).all(|(from, to)| turn(from, to, point) >= 0.0));
            // The middle of each polygon too, since the best cover is often a nook that the grid misses.
            let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
            let reached =
                nearby.binary_search_by_key(&poly, |nearby| nearby.poly).ok().map(|index| nearby[index]);
            candidates.extend(inside.chain([middle]).map(|point| Candidate {
                position: filter.mesh.place_in(poly, point).position,
                walk:
                    reached.map(|reached| reached.distance_to(point)).filter(|&walk| walk < radius * DETOUR),
            }));
        }
        candidates.retain(|candidate| candidate.position.distance(from) <= radius);
        candidates
    }

    fn score(&self, test: PositionTest, candidate: Candidate, from: Vec3, radius: f32) -> f32 {
        let (here, eyes) = (candidate.position, candidate.position + Vec3::Y * self.eye_height);
        let remoteness = |point: [f32; 3]| {
            let gained = here.distance(point.into()) - from.distance(point.into());
            (gained / (radius * 2.0) + 0.5).clamp(0.0, 1.0)
        };
        let flag = |holds: bool| f32::from(u8::from(holds));
        match test {
            PositionTest::Near(point) => 1.0 - remoteness(point),
            PositionTest::FarFrom(point) => remoteness(point),
            PositionTest::Between(point, least, most) => {
                flag((least..=most).contains(&here.distance(point.into())))
            }
            PositionTest::Sees(point) => flag(self.space.is_clear(eyes, point.into(), Probe::Sight)),
            PositionTest::HiddenFrom(eye) => {
                let across = (eyes - Vec3::from(eye)).cross(Vec3::Y).normalize_or_zero()
                    * self.filter().mesh.body().radius
                    * 0.7;
                flag(
                    [eyes, eyes + across, eyes - across]
                        .into_iter()
                        .all(|part| !self.space.is_clear(eye.into(), part, Probe::Sight)),
                )
            }
            PositionTest::Flanks(centre, front) => {
                let direction = |point: Vec3| flat(point - Vec3::from(centre)).normalize_or_zero();
                (1.0 - direction(here).dot(direction(front.into()))) * 0.5
            }
            PositionTest::Reachable => candidate.walk.map_or(0.0, |walk| 1.0 - walk / (radius * DETOUR)),
        }
    }
}
