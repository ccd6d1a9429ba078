//! Which zones a query can get to. That settles a hopeless query without any search.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::options::Filter;
use crate::math::signed_area;
use crate::mesh::{NavMesh, Place, PolyRef, Portal};
use crate::sets::DisjointSets;

#[derive(Default)]
pub struct Reached {
    /// By zone: the flood that last reached it, and the best `advantage` that it was entered with.
    entries: Vec<(u64, f32)>,
    stamp: u64,
    /// The zones to go on from. One comes again only by a border that gives it a better advantage.
    zones: Vec<u32>,
}

thread_local! {
    static REACHED: RefCell<Reached> = RefCell::default();
}

impl Reached {
    /// Floods from `start` until `goal` is reached or nothing more can be, and shows the result.
    pub fn flood<R>(
        filter: &Filter<'_>,
        start: Place,
        goal: Option<Place>,
        read: impl FnOnce(&Self) -> R,
    ) -> R {
        REACHED.with_borrow_mut(|reached| {
            reached.begin(filter.mesh, start.poly, advantage(filter, start));
            let mut done = 0;
            while done < reached.zones.len() && !goal.is_some_and(|goal| reached.has_place(filter, goal)) {
                reached.spread(filter, start.poly, reached.zones[done]);
                done += 1;
            }
            read(reached)
        })
    }

    fn begin(&mut self, mesh: &NavMesh, start: PolyRef, advantage: f32) {
        self.stamp += 1;
        self.entries.resize(self.entries.len().max(mesh.zones.count()), (0, 0.0));
        self.zones.clear();
        self.enter(mesh.zone_of(start), advantage);
    }

    fn spread(&mut self, filter: &Filter<'_>, start: PolyRef, zone: u32) {
        let (mesh, hardest) = (filter.mesh, filter.hardest_link());
        for border in mesh.zones.borders_of(zone).iter().take_while(|border| border.difficulty <= hardest) {
            if self.entries[border.to as usize] == (self.stamp, f32::INFINITY) {
                continue;
            }
            let portal = mesh.portal(border.portal);
            let [near, far] = ends_of(filter, portal);
            if portal.link().is_none_or(|link| filter.allows_link(&mesh.links()[link as usize]))
                && filter.allows_from(start, portal.to)
                && self.has_place(filter, near)
            {
                self.enter(border.to, advantage(filter, far));
            }
        }
    }

    fn enter(&mut self, zone: u32, advantage: f32) {
        let entry = &mut self.entries[zone as usize];
        if entry.0 != self.stamp || advantage > entry.1 {
            *entry = (self.stamp, advantage);
            self.zones.push(zone);
        }
    }

    pub fn has(&self, zone: u32) -> bool {
        self.entries[zone as usize].0 == self.stamp
    }

    pub fn has_place(&self, filter: &Filter<'_>, place: Place) -> bool {
        let (stamp, entered) = self.entries[filter.mesh.zone_of(place.poly) as usize];
        stamp == self.stamp
            && (entered == f32::INFINITY
                || advantage(filter, place) <= entered + filter.mesh.piece(place.poly).step * 0.5)
    }

    pub fn count(&self) -> usize {
        self.zones.len()
    }
}

/// Of some pairs of a start and a goal, the indices of those that zones alone show to have no path, in order.
/// All that start in one zone share one flood, which goes only as far as their goals need.
pub fn unreachable_goals(filter: &Filter<'_>, pairs: &[[PolyRef; 2]]) -> Vec<usize> {
    let mesh = filter.mesh;
    let mut by_start = BTreeMap::<u32, Vec<(usize, u32)>>::new();
    for (index, pair) in pairs.iter().enumerate() {
        let [from, to] = pair.map(|poly| mesh.zone_of(poly));
        if from != to {
            by_start.entry(from).or_default().push((index, to));
        }
    }
    let mut unreachable = Vec::new();
    REACHED.with_borrow_mut(|reached| {
        for goals in by_start.into_values() {
            let [start, _] = pairs[goals[0].0];
            // The starts may be anywhere in the zone, so all of it counts as reached.
            reached.begin(mesh, start, f32::INFINITY);
            let mut done = 0;
            for (index, goal) in goals {
                while done < reached.zones.len() && !reached.has(goal) {
                    reached.spread(filter, start, reached.zones[done]);
                    done += 1;
                }
                if !reached.has(goal) {
                    unreachable.push(index);
                }
            }
        }
    });
    unreachable.sort_unstable();
    unreachable
}

/// On steps that a query may take only downwards, a place's height; only upwards, its depth. Nowhere
/// with a greater advantage can be reached from it. On any other floor it is infinite.
fn advantage(filter: &Filter<'_>, place: Place) -> f32 {
    let step = filter.mesh.piece(place.poly).step;
    match (step <= filter.highest_rise, step <= filter.deepest_fall) {
        (true, true) => f32::INFINITY,
        (true, false) => -place.position.y,
        (false, _) => place.position.y,
    }
}

fn ends_of(filter: &Filter<'_>, portal: &Portal) -> [Place; 2] {
    let mesh = filter.mesh;
    let near = mesh.place_in(portal.from, portal.middle());
    // A step may lie exactly on the border, so what is walked into is entered at the near side's height.
    let position = portal.link().map_or(near.position, |link| mesh.links()[link as usize].to);
    [near, Place { poly: portal.to, position }]
}

/// The middle of the largest polygon of the largest stretch of floor that needs no link.
pub fn main_floor(filter: &Filter<'_>) -> Option<Place> {
    let mesh = filter.mesh;
    let mut sets = DisjointSets::new(mesh.zones.count());
    for zone in 0..mesh.zones.count() {
        let walked = mesh.zones.borders_of(zone as u32).iter().filter(|border| {
            let portal = mesh.portal(border.portal);
            portal.link().is_none() && filter.allows(portal.from) && filter.allows(portal.to)
        });
        for border in walked {
            sets.join(zone, border.to as usize);
        }
    }
    let (stretch_of_zone, count) = sets.numbered();
    let stretch = |poly: PolyRef| stretch_of_zone[mesh.zone_of(poly) as usize] as usize;
    let area = |poly: PolyRef| signed_area(&mesh.piece(poly).outline).max(0.0);
    let mut areas = vec![0.0_f32; count];
    for poly in mesh.polys() {
        areas[stretch(poly)] += area(poly);
    }
    let open = mesh.polys().filter(|&poly| filter.is_open(poly));
    let poly = open.max_by_key(|&poly| (areas[stretch(poly)].to_bits(), area(poly).to_bits()))?;
    Some(mesh.place_in(poly, mesh.piece(poly).centre()))
}
