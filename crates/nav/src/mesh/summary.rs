//! What the whole mesh needs to know of a tile, so that the tile itself need not be in memory.

use serde::{Deserialize, Serialize};

use super::link::Link;
use super::tile::{PolyRef, Tile};

/// A tile's number, and one of its patches.
pub(super) type PatchRef = (u16, u16);

/// A portal into a patch that some queries may not enter that way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Exit {
    pub from: u16,
    pub to: PatchRef,
    pub portal: u16,
    pub difficulty: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub polys: u16,
    pub portals: u16,
    pub(super) patches: u16,
    /// Each of its patches, with one of another tile that every query can walk into from there.
    pub(super) joins: Vec<(u16, PatchRef)>,
    pub(super) exits: Vec<Exit>,
}

impl Summary {
    pub(super) fn of<'a>(number: usize, links: &[Link], tile_at: impl Fn(usize) -> &'a Tile) -> Self {
        let (tile, mut joins, mut exits) = (tile_at(number), Vec::new(), Vec::new());
        let patch = |poly: PolyRef| tile_at(poly.tile()).polys[poly.index()].patch;
        let piece = |poly: PolyRef| &tile_at(poly.tile()).plan.pieces[poly.index()];
        for (index, portal) in (0..).zip(&tile.portals) {
            let (from, to) = (patch(portal.from), (portal.to.tile() as u16, patch(portal.to)));
            if portal.link().is_some() || !piece(portal.from).same_terms(piece(portal.to)) {
                let difficulty = portal.link().map_or(0.0, |link| links[link as usize].difficulty());
                exits.push(Exit { from, to, portal: index, difficulty });
            } else if portal.to.tile() != number {
                joins.push((from, to));
            }
        }
        joins.sort_unstable();
        joins.dedup();
        joins.shrink_to_fit();
        let [polys, portals, patches] =
            [tile.polys.len(), tile.portals.len(), tile.patch_count].map(|count| count as u16);
        Self { polys, portals, patches, joins, exits }
    }

    fn ways_out(&self) -> impl Iterator<Item = (u16, PatchRef)> + '_ {
        self.joins.iter().copied().chain(self.exits.iter().map(|exit| (exit.from, exit.to)))
    }

    /// The tiles that it leads into, some of them many times.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = usize> + '_ {
        self.ways_out().map(|(_, (tile, _))| tile.into())
    }

    /// Whether one from a file names only what there is.
    pub(super) fn is_sound(&self, all: &[Self]) -> bool {
        let exists =
            |(tile, patch): PatchRef| all.get(usize::from(tile)).is_some_and(|tile| patch < tile.patches);
        (self.polys > 0) == (self.patches > 0)
            && self.ways_out().all(|(from, to)| from < self.patches && exists(to))
            && self.exits.iter().all(|exit| exit.portal < self.portals)
    }
}
