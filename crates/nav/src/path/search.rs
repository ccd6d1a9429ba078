//! A* from portal to portal.

use std::array::from_fn;

use glam::{Vec2, Vec4};

use super::frontier::{Frontier, Offer, Visit};
use super::landmarks::Bracket;
use super::lanes::{LANES, Points};
use super::options::Filter;
use crate::math::{flat, greater};
use crate::mesh::{Place, PolyRef, Portal, PortalRef};

/// How a search trades length for speed.
#[derive(Clone, Copy)]
struct Heuristic {
    /// The estimate's multiplier.
    weight: f32,
    /// The share of the landmarks' estimate that is believed.
    trust: f32,
    /// A polygon is entered again for a saving of more than this share of the cost so far.
    margin: f32,
    /// A saving at either end of the portal counts, and not only one at its middle.
    ends_count: bool,
}

impl Heuristic {
    const THOROUGH: Self = Self { weight: 1.0, trust: 0.9, margin: 5e-4, ends_count: true };

    /// A wrong turn costs a few metres, which matters less the longer the path is.
    fn usual(metres: f32) -> Self {
        let across_a_room = (1.0 + metres * 0.003).min(1.08);
        let weight = (1.0 + metres * 0.001).clamp(across_a_room, MOST_WEIGHT);
        Self { weight, trust: 1.0, margin: 0.01, ends_count: false }
    }
}

const MOST_WEIGHT: f32 = 1.25;
/// How far out a difference of marks may be, in their unit. Errors build up on the way from a landmark.
const MARK_ERROR: f32 = 100.0;

/// No polygon is entered more often, which bounds a search by the size of the mesh.
pub const MOST_VISITS_PER_POLYGON: usize = 16;

pub struct Search<'a> {
    filter: &'a Filter<'a>,
    start: Place,
    goal: Place,
    bracket: Bracket,
    heuristic: Heuristic,
    mark_unit: f32,
    hardest_link: f32,
    /// Zero where a teleporter makes the straight line no bound.
    straight_line: f32,
    /// Costs are counted in metres of the cheapest area, so that no surcharge is negative.
    per_cheapest: f32,
    /// Some step or area may need a closer look.
    checks_each_polygon: bool,
}

impl<'a> Search<'a> {
    pub fn new(filter: &'a Filter<'a>, start: Place, goal: Place) -> Self {
        let mesh = filter.mesh;
        let tile = &mesh.tiles[goal.poly.tile()];
        let heuristic = if filter.limits.shortest {
            Heuristic::THOROUGH
        } else {
            Heuristic::usual(start.position.distance(goal.position))
        };
        Self {
            filter,
            start,
            goal,
            bracket: Bracket::around(
                tile,
                goal.poly.index(),
                flat(goal.position),
                mesh.links(),
                mesh.mark_unit,
            ),
            heuristic,
            mark_unit: mesh.mark_unit * heuristic.trust,
            hardest_link: filter.hardest_link(),
            straight_line: if mesh.has_shortcuts() { 0.0 } else { 1.0 },
            per_cheapest: 1.0 / filter.cost_range()[0],
            checks_each_polygon: !filter.limits.area_costs.is_empty()
                || filter.highest_rise.min(filter.deepest_fall) < mesh.body().step,
        }
    }

    /// The visit from which the goal is reached, unless that costs more than `ceiling`.
    pub fn run(&self, frontier: &mut Frontier, ceiling: f32) -> Option<u32> {
        let mesh = self.filter.mesh;
        frontier.reset(mesh);
        let mut visit = frontier.start(mesh, self.start.poly, flat(self.start.position));
        loop {
            self.spread(frontier, visit);
            visit = loop {
                let (offer, _) = frontier.take().filter(|&(_, priority)| priority <= ceiling)?;
                if offer.portal == PortalRef::NONE {
                    return Some(offer.parent);
                }
                if self.is_worthwhile(frontier, &offer) {
                    break frontier.pass(mesh, offer);
                }
            };
        }
    }

    /// Whether an offer gets to its portal more cheaply than the earlier visits to the polygon beyond.
    #[inline(always)]
    fn is_worthwhile(&self, frontier: &Frontier, offer: &Offer) -> bool {
        let mesh = self.filter.mesh;
        let portal = mesh.portal(offer.portal);
        if portal.link().is_none() && (self.is_dead_end(portal.to) || self.filter.is_plugged(portal)) {
            return false;
        }
        let earlier = frontier.visits_to(mesh, portal.to);
        match earlier.clone().count() {
            0 => return true,
            MOST_VISITS_PER_POLYGON.. => return false,
            _ => {}
        }
        let saves = |point: Vec2, cost: f32| {
            let enough = cost + cost * self.heuristic.margin + 1e-4;
            earlier
                .clone()
                .all(|visit| self.cost_to(visit, point, visit.poly).is_none_or(|(known, _)| known > enough))
        };
        if let Some(link) = portal.link() {
            return saves(flat(mesh.links()[link as usize].to), offer.cost);
        }
        let taut = &frontier.visits[offer.parent as usize].taut;
        let saves_at = |point: Vec2| saves(point, taut.cost_to(point) + offer.surcharge);
        saves_at(portal.middle())
            || (self.heuristic.ends_count && (saves_at(portal.left) || saves_at(portal.right)))
    }

    /// Offers the ways out of a polygon.
    #[inline(always)]
    fn spread(&self, frontier: &mut Frontier, parent: u32) {
        let mesh = self.filter.mesh;
        let visit = &frontier.visits[parent as usize];
        let number = visit.poly.tile();
        let tile = &mesh.tiles[number];
        let poly = &tile.polys[visit.poly.index()];
        if !poly.plain && !self.filter.allows_from(self.start.poly, visit.poly) {
            return;
        }
        let is_there = visit.poly == self.goal.poly;
        if is_there && let Some((cost, surcharge)) = self.cost_to(visit, flat(self.goal.position), visit.poly)
        {
            frontier.offer(Offer { portal: PortalRef::NONE, parent, cost, surcharge }, cost);
        }
        // A polygon is convex, so leaving the goal's only pays if it is dear to cross, or to reach a teleporter.
        if !is_there || self.checks_each_polygon || mesh.has_shortcuts() {
            for (chunk, portals) in tile.portals[poly.portals()].chunks(LANES).enumerate() {
                self.offer_portals(frontier, parent, portals, number, poly.portals().start + chunk * LANES);
            }
        }
        if poly.easiest_link <= self.hardest_link {
            for index in poly.links() {
                self.offer_link(frontier, parent, PortalRef::new(number, index));
            }
        }
    }

    /// Weighs up to four of a polygon's portals at once. They are those of a tile from `first` on.
    #[inline(always)]
    fn offer_portals(
        &self,
        frontier: &mut Frontier,
        parent: u32,
        portals: &[Portal],
        tile: usize,
        first: usize,
    ) {
        let visit = &frontier.visits[parent as usize];
        let lanes: [&Portal; LANES] = from_fn(|lane| &portals[lane.min(portals.len() - 1)]);
        let marks = Vec4::from_array(from_fn(|lane| self.bracket.distance_to(&lanes[lane].marks).into()));
        for portal in &lanes {
            self.filter.mesh.prefetch_portals(portal.to);
        }
        let mut wanted = from_fn(|lane| (lane < portals.len()) & (lanes[lane].to != visit.came_from));
        let mut surcharges = Vec4::ZERO;
        for (lane, portal) in portals.iter().enumerate().take_while(|_| self.checks_each_polygon) {
            match self.surcharge(visit.poly, visit.entry, portal.middle(), portal.to) {
                Some(surcharge) => surcharges[lane] = surcharge,
                None => wanted[lane] = false,
            }
        }
        // A portal is judged where a path straight to the goal would pass it, which a wide one's middle may be far from.
        let goal = flat(self.goal.position);
        let lefts = Points::new(from_fn(|lane| lanes[lane].left));
        let rights = Points::new(from_fn(|lane| lanes[lane].right));
        let crossings = Points::crossings(lefts, rights, visit.taut.root(), goal);
        let costs = visit.taut.costs_to(crossings) + surcharges;
        let straight = (costs + crossings.distance(goal) * self.heuristic.weight) * self.straight_line;
        // The landmarks may lead another way, through any part of it.
        let widths = Vec4::from_array(from_fn(|lane| lanes[lane].width));
        let by_landmarks =
            costs + (marks - MARK_ERROR) * (self.mark_unit * self.heuristic.weight) - widths * MOST_WEIGHT;
        let offers = from_fn(|lane| Offer {
            portal: PortalRef::new(tile, first + lane),
            parent,
            cost: costs[lane],
            surcharge: surcharges[lane],
        });
        frontier.offer_some(offers, straight.max(by_landmarks).to_array(), wanted);
    }

    #[inline(always)]
    fn is_dead_end(&self, reference: PolyRef) -> bool {
        let poly = self.filter.mesh.poly(reference);
        poly.portal_count == 1 && poly.easiest_link > self.hardest_link && reference != self.goal.poly
    }

    fn offer_link(&self, frontier: &mut Frontier, parent: u32, reference: PortalRef) {
        let mesh = self.filter.mesh;
        let portal = mesh.portal(reference);
        let link = &mesh.links()[portal.link as usize];
        if self.filter.allows_link(link)
            && let Some((cost, surcharge)) =
                self.cost_to(&frontier.visits[parent as usize], portal.left, portal.from)
        {
            let cost = cost + link.cost() * self.per_cheapest;
            let offer = Offer { portal: reference, parent, cost, surcharge };
            frontier.offer(offer, cost + self.estimate(portal, flat(link.to)));
        }
    }

    #[inline(always)]
    fn estimate(&self, portal: &Portal, point: Vec2) -> f32 {
        let by_landmarks = (f32::from(self.bracket.distance_to(&portal.marks)) - MARK_ERROR) * self.mark_unit;
        let straight = point.distance(flat(self.goal.position)) * self.straight_line;
        greater(by_landmarks, straight) * self.heuristic.weight
    }

    /// The cost up to a point in a visit's polygon, and the surcharge in that. `None` if it is not allowed.
    /// `onto` is where the body then stands, since a step may lie exactly between two polygons.
    #[inline(always)]
    fn cost_to(&self, visit: &Visit, point: Vec2, onto: PolyRef) -> Option<(f32, f32)> {
        let surcharge = if self.checks_each_polygon {
            self.surcharge(visit.poly, visit.entry, point, onto)?
        } else {
            0.0
        };
        Some((visit.taut.cost_to(point) + surcharge, surcharge))
    }

    /// What crossing a polygon costs beyond its length.
    fn surcharge(&self, poly: PolyRef, entry: Vec2, exit: Vec2, onto: PolyRef) -> Option<f32> {
        /// A forbidden area that the path starts in is left by a short way.
        const ESCAPING: f32 = 10.0;
        let (filter, mesh) = (self.filter, self.filter.mesh);
        let piece = mesh.piece(poly);
        let rise = mesh.height_at(onto, exit) - mesh.height_at(poly, entry);
        let too_high = (rise > 0.02 && piece.step > filter.highest_rise)
            || (rise < -0.02 && piece.step > filter.deepest_fall);
        let rate = Some(filter.cost_of(piece.area)).filter(|rate| rate.is_finite()).unwrap_or(ESCAPING);
        (!too_high && filter.allows_from(self.start.poly, poly))
            .then(|| (rate * self.per_cheapest - 1.0).max(0.0) * entry.distance(exit))
    }
}
