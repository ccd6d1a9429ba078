//! Which zones a query can get to. That settles a hopeless query without any search.

use std::cell::RefCell;

use super::options::Filter;
use crate::mesh::PolyRef;

#[derive(Default)]
pub struct Reached {
    /// By zone: the flood that last reached it.
    stamps: Vec<u64>,
    stamp: u64,
    zones: Vec<u32>,
}

thread_local! {
    static REACHED: RefCell<Reached> = RefCell::default();
}

impl Reached {
    /// Floods from `start` until `goal`'s zone is reached or nothing more can be, and shows the result.
    pub fn flood<R>(
        filter: &Filter<'_>,
        start: PolyRef,
        goal: Option<PolyRef>,
        read: impl FnOnce(&Self) -> R,
    ) -> R {
        let mesh = filter.mesh;
        REACHED.with_borrow_mut(|reached| {
            reached.stamp += 1;
            reached.stamps.resize(reached.stamps.len().max(mesh.zones.count()), 0);
            reached.zones.clear();
            reached.add(mesh.zone_of(start));
            let (goal, hardest) = (goal.map(|goal| mesh.zone_of(goal)), filter.hardest_link());
            let mut done = 0;
            while done < reached.zones.len() && !goal.is_some_and(|goal| reached.has(goal)) {
                let borders = mesh.zones.borders_of(reached.zones[done]);
                for border in borders.iter().take_while(|border| border.difficulty <= hardest) {
                    let passable = || {
                        let portal = mesh.portal(border.portal);
                        portal.link().is_none_or(|link| filter.allows_link(&mesh.links()[link as usize]))
                            && filter.allows_from(start, portal.to)
                    };
                    if !reached.has(border.to) && passable() {
                        reached.add(border.to);
                    }
                }
                done += 1;
            }
            read(reached)
        })
    }

    fn add(&mut self, zone: u32) {
        self.stamps[zone as usize] = self.stamp;
        self.zones.push(zone);
    }

    pub fn has(&self, zone: u32) -> bool {
        self.stamps[zone as usize] == self.stamp
    }

    pub fn count(&self) -> usize {
        self.zones.len()
    }
}
