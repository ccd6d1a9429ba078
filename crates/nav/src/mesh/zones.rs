//! A coarse graph that says at once whether a goal can be reached.
//!
//! A zone is floor that every query can cross from end to end. Steps, areas, doors and links lie
//! between zones, so a query tests only those.

use std::sync::Arc;

use super::summary::{PatchRef, Summary};
use super::tile::PortalRef;
use crate::sets::DisjointSets;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Border {
    from: u32,
    pub to: u32,
    pub portal: PortalRef,
    pub difficulty: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Zones {
    first_patch: Vec<u32>,
    zone_of_patch: Vec<u32>,
    /// By zone, and then easiest first.
    borders: Vec<Border>,
    first_border: Vec<u32>,
}

impl Zones {
    pub fn new(tiles: &[Arc<Summary>]) -> Self {
        let first_patch = running_totals(tiles.iter().map(|tile| tile.patches.into()));
        let patch = |(tile, patch): PatchRef| first_patch[usize::from(tile)] + u32::from(patch);
        let mut sets = DisjointSets::new(first_patch[tiles.len()] as usize);
        let mut borders = Vec::new();
        for (number, tile) in (0..).zip(tiles) {
            for &(from, to) in &tile.joins {
                sets.join(patch((number, from)) as usize, patch(to) as usize);
            }
            borders.extend(tile.exits.iter().map(|exit| Border {
                from: patch((number, exit.from)),
                to: patch(exit.to),
                portal: PortalRef::new(number.into(), exit.portal.into()),
                difficulty: exit.difficulty,
            }));
        }
        let (zone_of_patch, count) = sets.numbered();
        borders.retain_mut(|border| {
            (border.from, border.to) =
                (zone_of_patch[border.from as usize], zone_of_patch[border.to as usize]);
            border.from != border.to
        });
        borders.sort_unstable_by_key(|border| (border.from, border.difficulty.to_bits(), border.portal));
        let first = |zone: usize| borders.partition_point(|border| (border.from as usize) < zone) as u32;
        let first_border = (0..=count).map(first).collect();
        Self { first_patch, zone_of_patch, borders, first_border }
    }

    pub fn count(&self) -> usize {
        self.first_border.len() - 1
    }

    #[inline]
    pub fn of(&self, tile: usize, patch: u16) -> u32 {
        self.zone_of_patch[self.first_patch[tile] as usize + patch as usize]
    }

    /// For each zone, the island that it is part of with every door and link open; and their number.
    pub fn islands(&self) -> (Vec<u32>, usize) {
        let mut sets = DisjointSets::new(self.count());
        for border in &self.borders {
            sets.join(border.from as usize, border.to as usize);
        }
        sets.numbered()
    }

    pub fn borders_of(&self, zone: u32) -> &[Border] {
        &self.borders
            [self.first_border[zone as usize] as usize..self.first_border[zone as usize + 1] as usize]
    }
}

/// Zero, then the sum so far after each count.
pub(crate) fn running_totals(counts: impl Iterator<Item = usize>) -> Vec<u32> {
    let sums = counts.scan(0, |sum, count| {
        *sum += count as u32;
        Some(*sum)
    });
    std::iter::once(0).chain(sums).collect()
}
