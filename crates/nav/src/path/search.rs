//! A* from portal to portal.

use glam::Vec2;

use super::frontier::{Frontier, Offer, Visit};
use super::landmarks::Bracket;
use super::options::Filter;
use crate::math::flat;
use crate::mesh::{Place, PolyRef, Portal, PortalRef};

/// How a search trades length for speed.
#[derive(Clone, Copy)]
struct Haste {
    /// The estimate's multiplier.
    weight: f32,
    /// A path may pass anywhere in a portal, so this much of its width is taken off its priority.
    benefit_of_width: f32,
    /// A portal is passed again for a saving of more than this share of the cost so far.
    margin: f32,
}

const USUAL: Haste = Haste { weight: 1.08, benefit_of_width: 0.3, margin: 0.004 };
const THOROUGH: Haste = Haste { weight: 1.0, benefit_of_width: 1.0, margin: 1e-4 };

pub struct Search<'a> {
    filter: &'a Filter<'a>,
    start: Place,
    goal: Place,
    bracket: Bracket,
    haste: Haste,
    hardest_link: f32,
    /// Zero where a teleporter makes the straight line no bound.
    straight_line: f32,
    /// Some step or area may need a closer look.
    fussy: bool,
}

impl<'a> Search<'a> {
    pub fn new(filter: &'a Filter<'a>, start: Place, goal: Place) -> Self {
        let mesh = filter.mesh;
        let tile = &mesh.tiles[goal.poly.tile()];
        let mut haste = if filter.limits.shortest { THOROUGH } else { USUAL };
        haste.weight *= filter.limits.area_costs.iter().fold(1.0, |least, cost| cost.1.min(least));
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
            haste,
            hardest_link: filter.hardest_link(),
            straight_line: if mesh.has_shortcuts() { 0.0 } else { 1.0 },
            fussy: !filter.limits.area_costs.is_empty()
                || filter.highest_rise.min(filter.deepest_fall) < mesh.body().step,
        }
    }

    /// The visit from which the goal is reached, unless that costs more than `ceiling`.
    pub fn run(&self, frontier: &mut Frontier, ceiling: f32) -> Option<u32> {
        let mesh = self.filter.mesh;
        frontier.reset(mesh);
        let mut visit = frontier.start(self.start.poly, flat(self.start.position));
        loop {
            self.spread(frontier, visit);
            let (offer, _) = frontier.take(mesh).filter(|&(_, priority)| priority <= ceiling)?;
            if offer.portal == PortalRef::NONE {
                return Some(offer.parent);
            }
            visit = frontier.pass(mesh, offer);
        }
    }

    /// Offers the ways out of a polygon.
    #[inline]
    fn spread(&self, frontier: &mut Frontier, parent: u32) {
        let mesh = self.filter.mesh;
        let visit = frontier.visits[parent as usize];
        let number = visit.poly.tile();
        let (tile, first_portal) = (&mesh.tiles[number], mesh.first_portal[number] as usize);
        let poly = &tile.polys[visit.poly.index()];
        if !poly.plain && !self.filter.allows_from(self.start.poly, visit.poly) {
            return;
        }
        if visit.poly == self.goal.poly
            && let Some(surcharge) = self.surcharge(&visit, flat(self.goal.position))
        {
            let cost = visit.taut.cost_to(flat(self.goal.position)) + surcharge;
            frontier.offer(Offer { portal: PortalRef::NONE, parent, cost, surcharge }, cost);
        }
        for index in poly.portals() {
            let portal = &tile.portals[index];
            if portal.to == visit.came_from {
                continue;
            }
            let middle = portal.middle();
            let Some(surcharge) = self.surcharge(&visit, middle) else { continue };
            let cost = visit.taut.cost_to(middle) + surcharge;
            if frontier.improves(first_portal + index, cost, cost * self.haste.margin + 1e-4) {
                let priority =
                    cost + self.estimate(portal, middle) - portal.width * self.haste.benefit_of_width;
                frontier.offer(
                    Offer { portal: PortalRef::new(number, index), parent, cost, surcharge },
                    priority,
                );
            }
        }
        if poly.easiest_link <= self.hardest_link {
            poly.links().for_each(|index| self.offer_link(frontier, parent, PortalRef::new(number, index)));
        }
    }

    fn offer_link(&self, frontier: &mut Frontier, parent: u32, reference: PortalRef) {
        let mesh = self.filter.mesh;
        let (visit, portal) = (frontier.visits[parent as usize], mesh.portal(reference));
        let link = &mesh.links()[portal.link as usize];
        let Some(surcharge) = self.surcharge(&visit, portal.left).filter(|_| self.filter.allows_link(link))
        else {
            return;
        };
        let cost = visit.taut.cost_to(portal.left) + surcharge + link.cost();
        if frontier.improves(mesh.number_of(reference), cost, cost * self.haste.margin + 1e-4) {
            let offer = Offer { portal: reference, parent, cost, surcharge };
            frontier.offer(offer, cost + self.estimate(portal, flat(link.to)));
        }
    }

    #[inline]
    fn estimate(&self, portal: &Portal, point: Vec2) -> f32 {
        let by_landmarks = f32::from(self.bracket.distance_to(&portal.marks)) * self.filter.mesh.mark_unit;
        by_landmarks.max(point.distance(flat(self.goal.position)) * self.straight_line) * self.haste.weight
    }

    /// What crossing a polygon to `exit` costs beyond its length. `None` if that is not allowed.
    #[inline]
    fn surcharge(&self, visit: &Visit, exit: Vec2) -> Option<f32> {
        if self.fussy { self.fussy_surcharge(visit.poly, visit.entry, exit) } else { Some(0.0) }
    }

    fn fussy_surcharge(&self, poly: PolyRef, entry: Vec2, exit: Vec2) -> Option<f32> {
        /// A forbidden area that the path starts in is left by a short way.
        const ESCAPING: f32 = 10.0;
        let (filter, mesh) = (self.filter, self.filter.mesh);
        let piece = mesh.piece(poly);
        let rise = mesh.height_at(poly, exit) - mesh.height_at(poly, entry);
        let too_high = (rise > 0.02 && piece.step > filter.highest_rise)
            || (rise < -0.02 && piece.step > filter.deepest_fall);
        let rate = Some(filter.cost_of(piece.area)).filter(|rate| rate.is_finite()).unwrap_or(ESCAPING);
        (!too_high && filter.allows_from(self.start.poly, poly)).then(|| (rate - 1.0) * entry.distance(exit))
    }
}
