//! Distances to a few far-flung landmarks, which tell a search how far it has still to go.
//!
//! They are measured with every door and link open, so no change to a world makes them too long.

use glam::Vec2;

use super::frontier::{Frontier, Offer};
use crate::math::closest_in_convex;
use crate::mesh::{LANDMARKS, Link, Marks, NavMesh, PolyRef, Portal, PortalRef, Tile};

/// Marks stay below this, so that their differences cannot overflow.
const LARGEST: f32 = 30_000.0;
/// Metres that a way must save at an end of a portal, to be followed further for that alone.
const SAVING_AT_END: f32 = 0.2;

/// The least and greatest that a point's marks can be.
#[derive(Clone, Copy)]
pub struct Bracket {
    low: Marks,
    high: Marks,
}

impl Bracket {
    /// For a point in polygon `index` of a tile.
    pub fn around(tile: &Tile, index: usize, point: Vec2, links: &[Link], unit: f32) -> Self {
        let poly = &tile.polys[index];
        let mut bracket = Self { low: [0; LANDMARKS], high: [LARGEST as i16; LANDMARKS] };
        let ways = if poly.portal_count > 0 { poly.portals() } else { poly.links() };
        for portal in &tile.portals[ways] {
            let beyond = portal.link().map_or(0.0, |link| links[link as usize].cost());
            let apart = ((portal.middle().distance(point) + beyond) / unit).min(LARGEST) as i16;
            for lane in 0..LANDMARKS {
                bracket.low[lane] = bracket.low[lane].max(portal.marks[lane].saturating_sub(apart));
                bracket.high[lane] = bracket.high[lane].min(portal.marks[lane].saturating_add(apart));
            }
        }
        bracket
    }

    /// A lower bound on the distance to a place with these marks.
    // Inlined, it is compiled lane by lane and not as vectors.
    #[inline(never)]
    pub fn distance_to(&self, marks: &Marks) -> i16 {
        let mut gaps = [0; LANDMARKS];
        for (lane, gap) in gaps.iter_mut().enumerate() {
            *gap =
                marks[lane].saturating_sub(self.high[lane]).max(self.low[lane].saturating_sub(marks[lane]));
        }
        gaps.into_iter().fold(0, i16::max)
    }
}

/// Gives a rebuilt tile's portals the marks of the floor that they lie on, in a tile as it was built.
pub fn inherit(tile: &mut Tile, whole: &Tile, links: &[Link], unit: f32) {
    for index in 0..tile.portals.len() {
        let portal = tile.portals[index];
        let same =
            |old: &&Portal| old.link == portal.link && (old.left, old.right) == (portal.left, portal.right);
        let height = tile.plan.height_at(portal.from.index(), portal.middle());
        let level =
            |old: &&Portal| (whole.plan.height_at(old.from.index(), old.middle()) - height).abs() < 0.01;
        let remoteness = |&poly: &usize| {
            let sides = whole.sides_of(poly).iter().map(|side| (side.from, side.to));
            let closest = closest_in_convex(sides, portal.middle());
            (closest.distance(portal.middle()) + (whole.plan.height_at(poly, closest) - height).abs())
                .to_bits()
        };
        tile.portals[index].marks =
            whole.portals.iter().filter(same).find(level).map(|old| old.marks).unwrap_or_else(|| {
                let poly = (0..whole.polys.len()).min_by_key(remoteness).unwrap_or(0);
                let bracket = Bracket::around(whole, poly, portal.middle(), links, unit);
                std::array::from_fn(|lane| bracket.low[lane].midpoint(bracket.high[lane]))
            });
    }
}

/// The mesh's tiles with their marks filled in, and the metres in one unit of a mark.
///
/// Each island gets its own landmarks, each as far as possible from those before.
pub fn mark(mesh: &NavMesh) -> (Vec<Tile>, f32) {
    let portals: Vec<&Portal> = mesh.tiles.iter().flat_map(|tile| &tile.portals).collect();
    let (island_of_zone, islands) = mesh.zones.islands();
    // Landmarks stand on wide floor where there is any, and not on the odd ledge beside it.
    let mut zone_sizes = vec![0_usize; mesh.zones.count()];
    for portal in &portals {
        zone_sizes[mesh.zone_of(portal.from) as usize] += usize::from(portal.link().is_none());
    }
    let farthest = |remoteness: &[f32]| {
        let mut best: Vec<Option<(f32, &Portal)>> = vec![None; islands];
        for (&portal, &distance) in portals.iter().zip(remoteness) {
            let zone = mesh.zone_of(portal.from) as usize;
            let merit =
                if portal.link().is_none() && zone_sizes[zone] > 8 { distance } else { distance * 0.5 };
            let best = &mut best[island_of_zone[zone] as usize];
            if best.is_none_or(|(most, _)| merit > most) {
                *best = Some((merit, portal));
            }
        }
        best.into_iter().flatten().map(|(_, portal)| (portal.from, portal.middle())).collect::<Vec<_>>()
    };
    // Not the thread's own, which would keep the room that a search of the whole mesh takes.
    let frontier = &mut Frontier::default();
    let mut nearest = distances(frontier, mesh, &farthest(&vec![0.0; portals.len()]));
    let mut lanes: Vec<Vec<f32>> = Vec::new();
    for lane in 0..LANDMARKS {
        let found = distances(frontier, mesh, &farthest(&nearest));
        for (least, &new) in nearest.iter_mut().zip(&found) {
            *least = if lane == 0 { new } else { least.min(new) };
        }
        lanes.push(found);
    }
    let unit = lanes.iter().flatten().fold(1.0, |most: f32, &distance| most.max(distance)) / LARGEST;
    let mut tiles: Vec<Tile> = mesh.tiles.iter().cloned().collect();
    for (number, portal) in tiles.iter_mut().flat_map(|tile| &mut tile.portals).enumerate() {
        portal.marks = std::array::from_fn(|lane| (lanes[lane][number] / unit) as i16);
    }
    (tiles, unit)
}

/// From the nearest source to each portal's middle, or to a link's far end.
fn distances(frontier: &mut Frontier, mesh: &NavMesh, sources: &[(PolyRef, Vec2)]) -> Vec<f32> {
    let mut to_portal = vec![f32::INFINITY; mesh.portal_count()];
    let mut to_link = vec![f32::INFINITY; mesh.links().len()];
    let mut to_ends = vec![[f32::INFINITY; 2]; mesh.portal_count()];
    let mut spread = |frontier: &mut Frontier, parent: u32| {
        let visit = frontier.visits[parent as usize];
        let poly = mesh.poly(visit.poly);
        for index in poly.portals().start..poly.links().end {
            let reference = PortalRef::new(visit.poly.tile(), index);
            let (portal, number) = (mesh.portal(reference), mesh.number_of_portal(reference));
            let mut cost = visit.taut.cost_to(portal.middle());
            to_portal[number] = to_portal[number].min(cost);
            let is_back = match portal.link() {
                Some(link) => {
                    to_link[link as usize] = to_portal[number];
                    cost += mesh.links()[link as usize].cost();
                    false
                }
                None => portal.to == visit.came_from,
            };
            if is_back {
                continue;
            }
            // The best way to a portal's middle may not be the best past its ends, and marks beyond would be too high.
            let mut is_better = frontier.improves(number, cost, 0.05);
            for (known, end) in to_ends[number].iter_mut().zip([portal.left, portal.right]) {
                let cost = visit.taut.cost_to(end);
                is_better |= cost + SAVING_AT_END < *known;
                *known = known.min(cost);
            }
            if is_better {
                frontier.offer(Offer { portal: reference, parent, cost, surcharge: 0.0 }, cost);
            }
        }
    };
    frontier.reset(mesh);
    for &(poly, point) in sources {
        let visit = frontier.start(mesh, poly, point);
        spread(frontier, visit);
    }
    while let Some((offer, _)) = frontier.take() {
        let visit = frontier.pass(mesh, offer);
        spread(frontier, visit);
    }
    let portals = mesh.tiles.iter().flat_map(|tile| &tile.portals);
    // A link's far end is the near end of the way back, which is its neighbour in the list.
    let at_end = portals
        .zip(to_portal)
        .map(|(portal, near)| portal.link().map_or(near, |link| to_link[link as usize ^ 1]));
    at_end.map(|distance| if distance.is_finite() { distance } else { 0.0 }).collect()
}
