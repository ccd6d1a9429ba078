//! Turns a corridor into points.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::funnel::first_corner;
use crate::math::{flat, lift, turn};
use crate::mesh::{LinkKind, NavMesh, Place, PolyRef, PortalRef};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub position: Vec3,
    pub poly: PolyRef,
    /// How many of the corridor's portals lie behind it.
    pub passed: usize,
    /// The link that leads from here to the next waypoint.
    pub link: Option<LinkKind>,
}

/// A short path's points need no allocation.
pub type Waypoints = SmallVec<[Waypoint; 32]>;

/// The corners of the shortest line through `portals`, which are given last first.
pub fn corners(mesh: &NavMesh, start: Place, portals: &[PortalRef], end: Place, points: &mut Waypoints) {
    let portal = |passed: usize| mesh.portal(portals[portals.len() - 1 - passed]);
    let waypoint = |poly, position, passed| Waypoint { position, poly, passed, link: None };
    points.clear();
    points.push(waypoint(start.poly, start.position, 0));
    let (mut apex, mut passed) = (flat(start.position), 0);
    loop {
        // Gathered once, since the funnel goes over many of them twice.
        let walked = (passed..portals.len()).map(portal).take_while(|portal| portal.link().is_none());
        let mut gaps = SmallVec::<[(Vec2, Vec2); 128]>::new();
        gaps.extend(walked.map(|portal| (portal.left, portal.right)));
        let (first, stop) = (passed, passed + gaps.len());
        let target = if stop < portals.len() { portal(stop).left } else { flat(end.position) };
        gaps.push((target, target));
        while passed < stop {
            let (corner, index) = first_corner(apex, gaps[passed - first..].iter().copied());
            passed = (passed + index + 1).min(stop + 1);
            if passed <= stop && corner != apex && corner != target {
                let poly = portal(passed - 1).to;
                points.push(waypoint(poly, mesh.place_in(poly, corner).position, passed));
            }
            apex = corner;
        }
        let Some(link) = (stop < portals.len()).then(|| &mesh.links()[portal(stop).link as usize]) else {
            return points.push(waypoint(end.poly, end.position, stop));
        };
        points.push(Waypoint { link: Some(link.kind), ..waypoint(portal(stop).from, link.from, stop) });
        points.push(waypoint(portal(stop).to, link.to, stop + 1));
        (apex, passed) = (flat(link.to), stop + 1);
    }
}

/// `corners`, with points added wherever the floor strays from the straight line between two.
pub fn along_floor(mesh: &NavMesh, portals: &[PortalRef], corners: &[Waypoint]) -> Waypoints {
    /// Metres between samples of the floor.
    const STRIDE: f32 = 0.25;
    let mut points: Waypoints = corners.first().copied().into_iter().collect();
    for pair in corners.windows(2) {
        let (from, to) = (flat(pair[0].position), flat(pair[1].position));
        let mut samples = Waypoints::from_slice(&pair[..1]);
        let (mut poly, mut reached) = (pair[0].poly, 0.0);
        for passed in (pair[0].passed..=pair[1].passed).filter(|_| pair[0].link.is_none()) {
            let exit = (passed < pair[1].passed).then(|| mesh.portal(portals[portals.len() - 1 - passed]));
            let until =
                exit.map_or(1.0, |exit| crossing(from, to, exit.left, exit.right).clamp(reached, 1.0));
            let [low, high] = mesh.piece(poly).heights;
            let count = if high - low < 0.01 {
                1
            } else {
                ((until - reached) * from.distance(to) / STRIDE) as usize + 1
            };
            samples.extend((1..=count).map(|index| {
                let point = from.lerp(to, reached + (until - reached) * index as f32 / count as f32);
                Waypoint { position: lift(point, mesh.height_at(poly, point)), poly, passed, link: None }
            }));
            (poly, reached) = (exit.map_or(poly, |exit| exit.to), until);
        }
        samples.push(pair[1]);
        keep_bends(&samples, mesh.body().step.max(0.1) * 0.75, &mut points);
    }
    points
}

/// How far along a line it crosses a gap.
fn crossing(from: Vec2, to: Vec2, left: Vec2, right: Vec2) -> f32 {
    let (before, after) = (turn(left, right, from), turn(left, right, to));
    if before == after { 0.0 } else { before / (before - after) }
}

/// Adds the last sample, and those before it that are needed to stay within `tolerance` in height.
fn keep_bends(samples: &[Waypoint], tolerance: f32, points: &mut Waypoints) {
    let (first, last) = (samples[0].position, samples[samples.len() - 1].position);
    let length = flat(first).distance(flat(last)).max(1e-6);
    let error = |&index: &usize| {
        let point = samples[index].position;
        (point.y - first.y - (last.y - first.y) * flat(first).distance(flat(point)) / length).abs()
    };
    match (1..samples.len() - 1)
        .max_by_key(|index| error(index).to_bits())
        .filter(|index| error(index) > tolerance)
    {
        Some(worst) => {
            keep_bends(&samples[..=worst], tolerance, points);
            keep_bends(&samples[worst..], tolerance, points);
        }
        None => points.push(samples[samples.len() - 1]),
    }
}

/// The distance that a body covers from one waypoint to the next.
pub fn leg_length(from: &Waypoint, to: &Waypoint) -> f32 {
    if from.link == Some(LinkKind::Teleport) { 0.0 } else { from.position.distance(to.position) }
}

pub fn length(points: &[Waypoint]) -> f32 {
    points.windows(2).map(|pair| leg_length(&pair[0], &pair[1])).sum()
}
