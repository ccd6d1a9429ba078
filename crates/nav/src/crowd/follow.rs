//! Keeps a walker's corridor starting at its feet, and finds the corner to steer for.

use glam::Vec2;
use smallvec::SmallVec;

use super::agent::{Agent, Corner};
use crate::math::flat;
use crate::mesh::{NavMesh, PolyRef, Portal, PortalRef};
use crate::path::Filter;
use crate::path::funnel::first_corner;

/// How many portals ahead are searched: for a corner, for the walker's polygon, and for a door.
const CORNER_SIGHT: usize = 32;
const REJOIN_SIGHT: usize = 12;
const DOOR_SIGHT: usize = 6;
/// Seconds for which a walker keeps to the right after meeting someone.
const KEEP_RIGHT: f32 = 3.0;

impl Agent {
    fn portals_ahead<'a>(&'a self, mesh: &'a NavMesh) -> impl Iterator<Item = &'a Portal> {
        self.corridor.portals.iter().rev().map(|&portal| mesh.portal(portal))
    }

    /// Works out the corner and the next door.
    pub(super) fn aim(&mut self, mesh: &NavMesh) {
        // Slivers of mesh round a corner can turn back one who shaves it.
        let is_snagged = self.stalled > 0.5 && self.impatience == 0.0;
        let margin = self.body.radius * if is_snagged { 0.6 } else { 0.05 };
        let lane = if self.since_oncoming < KEEP_RIGHT { self.body.radius * 1.7 } else { margin };
        let gap = |portal: &Portal| {
            let across = (portal.right - portal.left) / portal.width.max(1e-6);
            let right = margin.min(portal.width * 0.5);
            (portal.left + across * lane.min(portal.width - right), portal.right - across * right)
        };
        // The funnel seldom gets far, and each portal that it is spared is a cache miss.
        let (mut ahead, mut last) = (self.portals_ahead(mesh), None);
        let gaps = (0..).map_while(|index| {
            if last.is_some() {
                return None;
            }
            let (point, point_is) = match ahead.next() {
                Some(portal) if portal.link().is_some() => (portal.left, Corner::Link),
                Some(portal) if index == CORNER_SIGHT => (portal.middle(), Corner::Bend),
                Some(portal) => return Some(gap(portal)),
                None => (flat(self.end), Corner::End),
            };
            last = Some((index, (point, point_is)));
            Some((point, point))
        });
        let (corner, index) = first_corner(flat(self.position), gaps);
        drop(ahead);
        (self.corner, self.corner_is) =
            last.filter(|last| last.0 == index).map_or((corner, Corner::Bend), |last| last.1);

        let into_doorway = |&&portal: &&PortalRef| {
            let to = mesh.portal(portal).to;
            !mesh.poly(to).plain
                && mesh.piece(to).gates.iter().any(|gate| !mesh.piece(self.poly).gates.contains(gate))
        };
        self.door = self
            .corridor
            .portals
            .iter()
            .rev()
            .take(DOOR_SIGHT)
            .find(into_doorway)
            .copied()
            .unwrap_or(PortalRef::NONE);
    }

    /// Whether the rest of the corridor is still allowed.
    pub(super) fn is_corridor_open(&self, filter: &Filter<'_>) -> bool {
        self.portals_ahead(filter.mesh).all(|portal| {
            filter.allows_from(self.poly, portal.to)
                && portal.link().is_none_or(|link| filter.allows_link(&filter.mesh.links()[link as usize]))
        })
    }

    /// How far it has still to go, once that is only a matter of straight lines.
    pub(super) fn distance_left(&self) -> Option<f32> {
        let here: Vec2 = flat(self.position);
        (self.corner_is == Corner::End).then(|| here.distance(self.corner))
    }
}

/// Trims or extends a corridor after a move from one polygon to another. False if it is too far off.
pub(super) fn rejoin(
    portals: &mut Vec<PortalRef>,
    filter: &Filter<'_>,
    left: PolyRef,
    entered: PolyRef,
) -> bool {
    const MOST_POLYGONS: usize = 16;
    let mesh = filter.mesh;
    let passed_to_reach = |poly: PolyRef| {
        let walked = portals
            .iter()
            .rev()
            .map(|&portal| mesh.portal(portal))
            .take(REJOIN_SIGHT)
            .take_while(|portal| portal.link().is_none());
        let reached = walked.enumerate().filter(|(_, portal)| portal.to == poly).last();
        reached.map(|(index, _)| index + 1).or((poly == left).then_some(0))
    };
    // Breadth first from the walker: each entry is a polygon, and the entry and portal before it.
    let mut seen = SmallVec::<[(PolyRef, usize, PortalRef); MOST_POLYGONS]>::new();
    seen.push((entered, 0, PortalRef::NONE));
    let mut index = 0;
    let passed = loop {
        let Some(&(poly, ..)) = seen.get(index) else { return false };
        if let Some(passed) = passed_to_reach(poly) {
            break passed;
        }
        for portal in mesh.poly(poly).portals().map(|number| PortalRef::new(poly.tile(), number)) {
            let to = mesh.portal(portal).to;
            if seen.len() < MOST_POLYGONS
                && seen.iter().all(|entry| entry.0 != to)
                && filter.allows_from(left, to)
            {
                seen.push((to, index, portal));
            }
        }
        index += 1;
    };
    portals.truncate(portals.len() - passed);
    while index != 0 {
        portals.push(seen[index].2);
        index = seen[index].1;
    }
    true
}
