//! The floor within a short walk.

use glam::Vec2;
use smallvec::SmallVec;

use super::frontier::{Frontier, Offer};
use super::options::Filter;
use super::taut::Taut;
use crate::math::{closest_on_segment, flat};
use crate::mesh::{Place, PolyRef, PortalRef};

/// No more polygons than this are visited, however long the walk.
const MOST_VISITS: usize = 65_536;

/// A walk that meets no more polygons than this allocates nothing.
pub const FEW_POLYGONS: usize = 256;

/// A polygon that can be walked to.
#[derive(Clone, Copy, Debug)]
pub struct Nearby {
    pub poly: PolyRef,
    taut: Taut,
}

impl Nearby {
    /// About how far the walk to a point in the polygon is.
    #[inline]
    pub fn distance_to(&self, point: Vec2) -> f32 {
        self.taut.cost_to(point)
    }
}

/// Each polygon of which some part is within `distance`, once, in the mesh's order.
pub fn polys_nearby(filter: &Filter<'_>, start: Place, distance: f32) -> SmallVec<[Nearby; FEW_POLYGONS]> {
    polys_nearby_for(filter, start, distance, f32::INFINITY)
}

/// The same, for one who wants only places within `radius` in a straight line. It may leave out the rest.
pub fn polys_nearby_for(
    filter: &Filter<'_>,
    start: Place,
    distance: f32,
    radius: f32,
) -> SmallVec<[Nearby; FEW_POLYGONS]> {
    let centre = flat(start.position);
    let (mesh, hardest_link) = (filter.mesh, filter.hardest_link());
    Frontier::with(|frontier| {
        frontier.reset(mesh);
        let mut next = Some(frontier.start(mesh, start.poly, flat(start.position)));
        while let Some(parent) = next.filter(|&visit| (visit as usize) < MOST_VISITS) {
            let visit = frontier.visits[parent as usize];
            let poly = mesh.poly(visit.poly);
            let end = if poly.easiest_link <= hardest_link { poly.links().end } else { poly.portals().end };
            for reference in (poly.portals().start..end).map(|index| PortalRef::new(visit.poly.tile(), index))
            {
                let portal = mesh.portal(reference);
                let link = portal.link().map(|link| &mesh.links()[link as usize]);
                if portal.to == visit.came_from
                    || link.is_some_and(|link| !filter.allows_link(link))
                    || !filter.allows_from(start.poly, portal.to)
                {
                    continue;
                }
                let crossing = link.map_or(0.0, |link| link.cost());
                let cost = visit.taut.cost_to(portal.middle()) + crossing;
                let nearest =
                    visit.taut.cost_to(closest_on_segment(portal.left, portal.right, visit.taut.root()))
                        + crossing;
                // A link can be a short cut back into the circle.
                let way_back = if mesh.has_shortcuts() {
                    0.0
                } else {
                    (closest_on_segment(portal.left, portal.right, centre).distance(centre) - radius).max(0.0)
                };
                if nearest + way_back <= distance
                    && frontier.improves(mesh.number_of_portal(reference), cost, 0.1)
                {
                    frontier.offer(Offer { portal: reference, parent, cost, surcharge: 0.0 }, nearest);
                }
            }
            next = frontier.pass_best(mesh);
        }
        let first_visits = frontier.visits.iter().filter(|visit| visit.is_first());
        let mut found: SmallVec<[Nearby; FEW_POLYGONS]> =
            first_visits.map(|visit| Nearby { poly: visit.poly, taut: visit.taut }).collect();
        found.sort_unstable_by_key(|nearby| nearby.poly);
        found
    })
}
