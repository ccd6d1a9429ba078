//! The corridor to a goal in plain view. A search might pass a corner of open floor on its wrong side.

use super::options::Filter;
use crate::math::{flat, turn};
use crate::mesh::{Place, PolyRef, PortalRef};

/// Whether the straight line is the best way. If so, `portals` holds its portals, last first.
#[inline]
pub fn find(filter: &Filter<'_>, start: Place, goal: Place, portals: &mut Vec<PortalRef>) -> bool {
    let mesh = filter.mesh;
    if !filter.limits.area_costs.is_empty()
        || !filter.plugs.is_empty()
        || (filter.limits.shortest && mesh.has_shortcuts())
    {
        return false;
    }
    let (from, to) = (flat(start.position), flat(goal.position));
    let step = filter.highest_rise.min(filter.deepest_fall);
    let is_easy =
        |poly: PolyRef| mesh.poly(poly).plain || (filter.allows(poly) && mesh.piece(poly).step <= step);
    let mut poly = start.poly;
    while is_easy(poly) && portals.len() < mesh.poly_count() {
        if poly == goal.poly {
            portals.reverse();
            return true;
        }
        let tile = &mesh.tiles[poly.tile()];
        let ways = tile.polys[poly.index()].portals();
        let Some((index, portal)) = ways.clone().zip(&tile.portals[ways]).find(|(_, portal)| {
            // Without short circuits, since each test alone is a coin's toss for the branch predictor.
            (turn(from, to, portal.left) >= 0.0)
                & (turn(from, to, portal.right) <= 0.0)
                & (turn(portal.left, portal.right, to) > 0.0)
        }) else {
            break;
        };
        portals.push(PortalRef::new(poly.tile(), index));
        poly = portal.to;
    }
    portals.clear();
    false
}
