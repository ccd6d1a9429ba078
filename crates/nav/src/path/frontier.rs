//! The working memory of a search over portals. Each thread reuses its own, so searches do not allocate.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use glam::Vec2;

use super::queue::{NOTHING, Queue};
use super::taut::Taut;
use crate::math::{flat, turn};
use crate::mesh::{NavMesh, PolyRef, PortalRef};

const NO_VISIT: u32 = u32::MAX;

/// A portal that has been offered, and may be passed.
#[derive(Clone, Copy)]
pub struct Offer {
    pub portal: PortalRef,
    /// The visit that offered it.
    pub parent: u32,
    /// Up to a point of it, or to a link's far end.
    pub cost: f32,
    /// The part of that which is due to the area just crossed.
    pub surcharge: f32,
}

/// A polygon that has been entered.
#[derive(Clone, Copy)]
pub struct Visit {
    pub poly: PolyRef,
    /// The polygon that it was walked into from, if any.
    pub came_from: PolyRef,
    pub portal: PortalRef,
    pub parent: u32,
    /// The visit to the same polygon before this one.
    earlier: u32,
    /// Where it was entered, roughly.
    pub entry: Vec2,
    pub taut: Taut,
}

impl Visit {
    /// Whether the search had not been in its polygon before.
    pub fn is_first(&self) -> bool {
        self.earlier == NO_VISIT
    }
}

#[derive(Default)]
pub struct Frontier {
    /// By portal: the search that last offered it, and at what cost.
    best: Vec<(u32, f32)>,
    /// By polygon: the search that last visited it, and that visit.
    latest: Vec<(u32, u32)>,
    stamp: u32,
    /// Each entry is a priority's bits above an offer's index, so the earlier offer wins a tie.
    queue: Queue,
    offers: Vec<Offer>,
    pub visits: Vec<Visit>,
}

thread_local! {
    static FRONTIER: RefCell<Frontier> = RefCell::default();
}

impl Frontier {
    pub fn with<R>(search: impl FnOnce(&mut Self) -> R) -> R {
        FRONTIER.with_borrow_mut(search)
    }

    pub fn reset(&mut self, mesh: &NavMesh) {
        if self.stamp == u32::MAX {
            *self = Self::default();
        }
        self.stamp += 1;
        self.best.resize(self.best.len().max(mesh.portal_count()), (0, 0.0));
        self.latest.resize(self.latest.len().max(mesh.poly_count()), (0, 0));
        self.queue.clear();
        self.offers.clear();
        self.visits.clear();
    }

    /// Visits the polygon that a search starts in.
    pub fn start(&mut self, mesh: &NavMesh, poly: PolyRef, point: Vec2) -> u32 {
        self.visit(
            mesh,
            Visit {
                poly,
                came_from: PolyRef::NONE,
                portal: PortalRef::NONE,
                parent: NO_VISIT,
                earlier: NO_VISIT,
                entry: point,
                taut: Taut::at(clear_of_portals(mesh, poly, point), 0.0),
            },
        )
    }

    #[inline(always)]
    fn visit(&mut self, mesh: &NavMesh, visit: Visit) -> u32 {
        let (index, earlier) = (self.visits.len() as u32, self.latest_visit(mesh, visit.poly));
        self.latest[mesh.number_of_poly(visit.poly)] = (self.stamp, index);
        self.visits.push(Visit { earlier, ..visit });
        index
    }

    #[inline(always)]
    fn latest_visit(&self, mesh: &NavMesh, poly: PolyRef) -> u32 {
        let (stamp, visit) = self.latest[mesh.number_of_poly(poly)];
        if stamp == self.stamp { visit } else { NO_VISIT }
    }

    /// The visits to a polygon so far, last first.
    #[inline(always)]
    pub fn visits_to(&self, mesh: &NavMesh, poly: PolyRef) -> impl Iterator<Item = &Visit> + Clone {
        let latest = self.visits.get(self.latest_visit(mesh, poly) as usize);
        std::iter::successors(latest, |visit| self.visits.get(visit.earlier as usize))
    }

    /// Records a cost for a portal, if it beats the known one by more than `margin`.
    #[inline(always)]
    pub fn improves(&mut self, number: usize, cost: f32, margin: f32) -> bool {
        let best = &mut self.best[number];
        let better = best.0 != self.stamp || cost + margin < best.1;
        if better {
            *best = (self.stamp, cost);
        }
        better
    }

    #[inline(always)]
    pub fn offer(&mut self, offer: Offer, priority: f32) {
        self.offer_some([offer], [priority], [true]);
    }

    /// Makes those of the offers that are `wanted`.
    #[inline(always)]
    pub fn offer_some<const COUNT: usize>(
        &mut self,
        offers: [Offer; COUNT],
        priorities: [f32; COUNT],
        wanted: [bool; COUNT],
    ) {
        let mut entries = [NOTHING; COUNT];
        for (index, entry) in entries.iter_mut().enumerate() {
            // The bits of positive floats sort as the floats do.
            let rank = u64::from((priorities[index].to_bits() as i32).max(0) as u32);
            *entry =
                select_unpredictable(wanted[index], rank << 32 | (self.offers.len() + index) as u64, NOTHING);
        }
        self.offers.extend(offers);
        self.queue.add(entries);
    }

    /// The most promising offer, with its priority.
    #[inline(always)]
    pub fn take(&mut self) -> Option<(Offer, f32)> {
        let entry = self.queue.take()?;
        Some((self.offers[entry as u32 as usize], f32::from_bits((entry >> 32) as u32)))
    }

    /// Goes through the most promising offer that no cost given to `improves` has bettered.
    pub fn pass_best(&mut self, mesh: &NavMesh) -> Option<u32> {
        loop {
            let (offer, _) = self.take()?;
            if self.best[mesh.number_of_portal(offer.portal)].1 >= offer.cost {
                return Some(self.pass(mesh, offer));
            }
        }
    }

    /// Goes through an offered portal.
    #[inline(always)]
    pub fn pass(&mut self, mesh: &NavMesh, offer: Offer) -> u32 {
        let portal = mesh.portal(offer.portal);
        let (entry, taut) = match portal.link() {
            Some(link) => {
                let end = flat(mesh.links()[link as usize].to);
                (end, Taut::at(end, offer.cost))
            }
            None => {
                let mut taut = self.visits[offer.parent as usize].taut.through(portal.left, portal.right);
                if offer.surcharge > 0.0 {
                    taut.add_cost(offer.surcharge);
                }
                (portal.middle(), taut)
            }
        };
        let came_from = if portal.link().is_some() { PolyRef::NONE } else { portal.from };
        self.visit(
            mesh,
            Visit {
                poly: portal.to,
                came_from,
                portal: offer.portal,
                parent: offer.parent,
                earlier: NO_VISIT,
                entry,
                taut,
            },
        )
    }

    /// The portals that lead to a visit, last first.
    pub fn trail(&self, visit: u32) -> impl Iterator<Item = PortalRef> + '_ {
        let visits = std::iter::successors(self.visits.get(visit as usize), |visit| {
            self.visits.get(visit.parent as usize)
        });
        visits.map(|visit| visit.portal).filter(|&portal| portal != PortalRef::NONE)
    }
}

/// A point of a polygon, moved a hair inside if it lies on a portal.
///
/// Seen from on a portal, its ends lie on one line and rounding decides which is left of which. A string
/// from there could be pulled round the far end, and all costs beyond would be too high by the detour.
#[inline]
fn clear_of_portals(mesh: &NavMesh, poly: PolyRef, point: Vec2) -> Vec2 {
    const HAIR: f32 = 2e-3;
    mesh.tiles[poly.tile()].portals[mesh.poly(poly).portals()].iter().fold(point, |point, portal| {
        let lacking = turn(portal.left, portal.right, point) + HAIR * portal.width;
        if lacking > 0.0 && portal.width > HAIR {
            point + (portal.left - portal.right).perp() * lacking / (portal.width * portal.width)
        } else {
            point
        }
    })
}
