//! Questions about where one size of body can walk.

use denizen_nav::math::{Bounds, edges, flat, signed_area, turn};
use denizen_nav::mesh::{Place, PolyRef};
use denizen_nav::path;
use denizen_nav::path::{Corridor, Filter, Limits, NoPath, polys_nearby};
use denizen_nav::space::Space;
use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::afloat::Medium;
use super::options::PathOptions;
use crate::error::Result;
use crate::event::Link;
use crate::level::Level;
use crate::random::{Random, Seed};
use crate::value::{position, within};

/// Whether a path gets to its goal. There will never be a fourth answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStatus {
    /// It does.
    Complete,
    /// It goes as near as it can.
    Partial,
    /// There is none.
    None,
}

impl PathStatus {
    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        ["complete", "partial", "none"][self as usize]
    }
}

/// A point of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathPoint {
    /// On the floor.
    pub position: [f32; 3],
    /// The link that leads from here to the next point, if that stretch is not walked.
    pub link: Option<Link>,
}

/// The answer to a path query.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Whether it gets there.
    pub status: PathStatus,
    /// Why not.
    pub reason: Option<String>,
    /// Its corners, with enough points between them to follow the floor.
    pub points: Vec<PathPoint>,
    /// In metres.
    pub length: f32,
}

/// Queries on the navmesh of one kind, as a world has it now.
///
/// ```
/// use denizen::{PathOptions, PathStatus};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let walker = world.navigator().with(&PathOptions::new().max_distance(15.0))?;
/// assert_eq!(walker.path([0.0; 3], [10.0, 0.0, 0.0])?.status, PathStatus::Complete);
/// assert_eq!(walker.path([-10.0, 0.0, 0.0], [10.0, 0.0, 0.0])?.status, PathStatus::None);
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone)]
pub struct Navigator<'a> {
    pub(crate) space: &'a Space,
    pub(crate) level: &'a Level,
    pub(crate) mesh: usize,
    pub(crate) eye_height: f32,
    /// Its radius and height.
    pub(crate) size: [f32; 2],
    /// Set when a flier or a swimmer looks for a place for itself.
    pub(crate) afloat: Option<Medium>,
    pub(crate) limits: Limits,
}

impl Navigator<'_> {
    /// The same, with `options` laid over the kind's.
    pub fn with(&self, options: &PathOptions) -> Result<Self> {
        Ok(Self { limits: options.limits(&self.limits, self.level)?, ..*self })
    }

    /// The level that it finds ways through.
    pub fn level(&self) -> &Level {
        self.level
    }

    pub(crate) fn filter(&self) -> Filter<'_> {
        self.space.filter(self.mesh, &self.limits)
    }

    /// Where a body with its feet at or above `point` stands.
    pub(crate) fn place(&self, point: Vec3) -> Option<Place> {
        let filter = self.filter();
        filter.mesh.locate(point, filter.mesh.usual_reach(), |poly| filter.can_stand_on(poly))
    }

    /// The way from one point to another. Each may lie a little beside the mesh, or up to 8 m above it.
    pub fn path(&self, from: [f32; 3], to: [f32; 3]) -> Result<Path> {
        let (from, to, filter) = (position("the start", from)?, position("the goal", to)?, self.filter());
        let mut corridor = Corridor::default();
        let found = self
            .place(from)
            .ok_or(NoPath::StartOffMesh)
            .and_then(|start| Ok((start, corridor.find(&filter, start, to, &mut 0)?)));
        let (status, reason, points) = match found {
            Ok((start, found)) => {
                let status = if found.partial.is_some() { PathStatus::Partial } else { PathStatus::Complete };
                (status, found.partial, corridor.points(filter.mesh, start, found.end))
            }
            Err(reason) => (PathStatus::None, Some(reason), path::Waypoints::new()),
        };
        Ok(Path {
            status,
            reason: reason.map(|reason| reason.to_string()),
            length: path::length(&points) + 0.0,
            points: points
                .iter()
                .map(|point| PathPoint { position: point.position.into(), link: point.link.map(Link::of) })
                .collect(),
        })
    }

    /// The nearest point at which the body can stand, however far off that is.
    pub fn nearest_point(&self, point: [f32; 3]) -> Result<Option<[f32; 3]>> {
        let filter = self.filter();
        Ok(filter
            .mesh
            .locate_anywhere(position("the point", point)?, |poly| filter.is_open(poly))
            .map(|place| place.position.into()))
    }

    /// Whether the body can walk straight from one point to another, with no link or shut door between.
    pub fn can_walk_straight(&self, from: [f32; 3], to: [f32; 3]) -> Result<bool> {
        let (from, to, filter) = (position("the start", from)?, position("the goal", to)?, self.filter());
        let Some((start, end)) = self.place(from).zip(self.place(to)) else { return Ok(false) };
        let reached =
            filter.mesh.walk_line(start, flat(end.position), |poly| filter.is_open(poly)).place.position;
        Ok(reached.distance(end.position) <= 0.05
            || (flat(reached) == flat(end.position)
                && (reached.y - end.position.y).abs() < filter.mesh.body().step))
    }

    /// A point within a walk of about `distance`, drawn evenly by area. The same seed draws the same.
    pub fn random_point(&self, from: [f32; 3], distance: f32, seed: Seed) -> Result<Option<[f32; 3]>> {
        Ok(self.random_points(from, distance, seed)?.next())
    }

    /// As many such points as are taken. There are none if `from` is off the navmesh.
    pub fn random_points(
        &self,
        from: [f32; 3],
        distance: f32,
        seed: Seed,
    ) -> Result<impl Iterator<Item = [f32; 3]>> {
        let from = position("the start", from)?;
        let distance = within("the distance", distance, 0.0, f32::INFINITY)?;
        let (draw, mut random) = (self.sampler(from, distance), Random::new(seed, 0));
        Ok(std::iter::from_fn(move || draw.as_ref().map(|draw| draw(&mut random).into())))
    }

    /// Something that draws points within a walk of `from`.
    pub(crate) fn sampler(&self, from: Vec3, distance: f32) -> Option<impl Fn(&mut Random) -> Vec3> {
        const TRIES: usize = 32;
        let (filter, start) = (self.filter(), self.place(from)?);
        let nearby = polys_nearby(&filter, start, distance);
        let reach = Vec2::splat(distance.min(1e5));
        let square = (flat(start.position) - reach, flat(start.position) + reach);
        // Running totals, so that a draw is a binary search.
        let area_so_far = |sum: &mut f32, nearby: &path::Nearby| {
            *sum += signed_area(&self.outline_within(nearby.poly, square)).max(0.0);
            Some(*sum)
        };
        let totals: SmallVec<[f32; path::FEW_POLYGONS]> = nearby.iter().scan(0.0, area_so_far).collect();
        let draw = move |random: &mut Random| {
            let drawn = random.unit() * totals.last()?;
            let nearby = nearby.get(totals.partition_point(|&total| total <= drawn))?;
            let point = point_in(&self.outline_within(nearby.poly, square), random)?;
            (nearby.distance_to(point) <= distance).then(|| filter.mesh.place_in(nearby.poly, point).position)
        };
        Some(move |random: &mut Random| (0..TRIES).find_map(|_| draw(random)).unwrap_or(start.position))
    }

    /// The part of a polygon inside a square. It is empty in a doorway, where nobody should stop.
    pub(crate) fn outline_within(&self, poly: PolyRef, (low, high): (Vec2, Vec2)) -> SmallVec<[Vec2; 12]> {
        let piece = self.filter().mesh.piece(poly);
        let mut outline =
            if piece.gates.is_empty() { SmallVec::from_slice(&piece.outline) } else { SmallVec::new() };
        for (axis, limit, sign) in [(0, low.x, 1.0), (1, low.y, 1.0), (0, high.x, -1.0), (1, high.y, -1.0)] {
            let depth = |point: Vec2| (point[axis] - limit) * sign;
            if outline.iter().all(|&corner| depth(corner) >= 0.0) {
                continue;
            }
            let mut kept = SmallVec::new();
            for (from, to) in edges(&outline) {
                if depth(from) >= 0.0 {
                    kept.push(from);
                }
                if (depth(from) < 0.0) != (depth(to) < 0.0) {
                    kept.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
                }
            }
            outline = kept;
        }
        outline
    }

    /// A point on the largest stretch of floor that can be walked from end to end.
    pub fn main_floor(&self) -> Option<[f32; 3]> {
        path::main_floor(&self.filter()).map(|place| place.position.into())
    }

    /// The corners of every polygon of the navmesh, for drawing it.
    pub fn polygons(&self) -> Vec<Vec<[f32; 3]>> {
        self.filter().mesh.polys().map(|poly| self.corners_of(poly)).collect()
    }

    /// The same, for only those that are within a box.
    pub fn polygons_within(&self, corner: [f32; 3], opposite: [f32; 3]) -> Vec<Vec<[f32; 3]>> {
        let bounds = Bounds::around([corner, opposite].map(Vec3::from));
        self.filter().mesh.polys_within(bounds).map(|poly| self.corners_of(poly)).collect()
    }

    /// The same, for only the polygons that can be reached from any of some points.
    pub fn polygons_reached_from(&self, points: &[[f32; 3]]) -> Result<Vec<Vec<[f32; 3]>>> {
        let mut reached = std::collections::BTreeSet::new();
        for &point in points {
            if let Some(start) = self.place(position("a point", point)?)
                && !reached.contains(&start.poly)
            {
                reached.extend(
                    polys_nearby(&self.filter(), start, f32::INFINITY).iter().map(|nearby| nearby.poly),
                );
            }
        }
        Ok(reached.into_iter().map(|poly| self.corners_of(poly)).collect())
    }

    fn corners_of(&self, poly: PolyRef) -> Vec<[f32; 3]> {
        let mesh = self.filter().mesh;
        mesh.piece(poly).outline.iter().map(|&corner| mesh.place_in(poly, corner).position.into()).collect()
    }
}

fn point_in(outline: &[Vec2], random: &mut Random) -> Option<Vec2> {
    let (&first, rest) = outline.split_first()?;
    let areas: SmallVec<[f32; 12]> = rest.windows(2).map(|pair| turn(first, pair[0], pair[1])).collect();
    let index = random.weighted(&areas)?;
    let (out, across) = (random.unit().sqrt(), random.unit());
    Some(first.lerp(rest[index].lerp(rest[index + 1], across), out))
}
