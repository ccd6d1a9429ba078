//! Rebuilds the tiles of one world's mesh, as obstacles and walls come and go.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;

use super::{Cutter, GateId, NavMesh, Summary, TilePlan, TooDetailed, WallTile, cut_tile, stitch};
use crate::math::Bounds;
use crate::path::landmarks;

#[derive(Clone, Debug)]
pub(super) struct Swapped {
    missing: Vec<GateId>,
    plan: Arc<TilePlan>,
}

impl NavMesh {
    /// Gives each wall tile the plan that goes with the walls that are there, for the next `recut` to take up.
    /// `bake` is given the walls of a tile that has only some of them. Returns the bounds of the tiles that changed.
    pub(crate) fn swap_wall_tiles(
        &mut self,
        is_missing: impl Fn(GateId) -> bool,
        bake: impl Fn(&WallTile, &[GateId]) -> TilePlan,
    ) -> Vec<Bounds> {
        let mut changed = Vec::new();
        for (number, tile) in (self.layout.first_wall_tile()..).zip(&self.layout.wall_tiles) {
            let (missing, standing): (Vec<GateId>, Vec<GateId>) =
                tile.walls.iter().partition(|&&wall| is_missing(wall));
            if self.swapped.get(&number).map_or(&[][..], |swapped| &swapped.missing) == missing {
                continue;
            }
            changed.push(tile.bounds);
            let swapped = Arc::make_mut(&mut self.swapped);
            if missing.is_empty() {
                swapped.remove(&number);
            } else {
                let plan = if standing.is_empty() { tile.bare.clone() } else { bake(tile, &standing) };
                let plan = cut_tile(&self.layout, &plan, number, &self.layout.cutters);
                swapped.insert(number, Swapped { missing, plan: Arc::new(plan) });
            }
        }
        changed
    }

    /// Rebuilds the tiles that `changed` touches, with `cutters` as all that now cuts the mesh.
    ///
    /// The result depends on the cutters alone, not on the changes that led to them. Returns the tiles
    /// whose polygons and portals may have been renumbered.
    pub fn recut(&mut self, changed: &[Bounds], cutters: &[Cutter]) -> Result<BTreeSet<usize>, TooDetailed> {
        self.recut_without(changed, cutters, &[])
    }

    /// As `recut`, and with the gates in `lifted`, which is in order, gone from where the mesh was built with them.
    pub(crate) fn recut_without(
        &mut self,
        changed: &[Bounds],
        cutters: &[Cutter],
        lifted: &[GateId],
    ) -> Result<BTreeSet<usize>, TooDetailed> {
        let layout = &self.layout;
        let mut plans: BTreeMap<usize, Arc<TilePlan>> = BTreeMap::new();
        let mut rebuilt = BTreeSet::new();
        let touched: BTreeSet<usize> =
            changed.iter().flat_map(|&bounds| layout.index.overlapping(bounds)).collect();
        for number in touched {
            let whole = self.tiles.uncut(number);
            let mut uncut = self.swapped.get(&number).map_or(&whole.plan, |swapped| &swapped.plan).clone();
            if !lifted.is_empty() {
                for piece in &mut Arc::make_mut(&mut uncut).pieces {
                    piece.gates.retain(|gate| lifted.binary_search(gate).is_err());
                }
            }
            let plan = cut_tile(layout, &uncut, number, cutters);
            if plan != *self.tiles[number].plan {
                plans.insert(number, Arc::new(plan));
                // Whatever leads into the tile names its polygons, and every way in has a way back.
                rebuilt.extend(whole.portals.iter().map(|portal| portal.to.tile()));
                rebuilt.extend(self.neighbours_by_walls(number));
                rebuilt.insert(number);
            }
        }
        if rebuilt.is_empty() {
            return Ok(rebuilt);
        }
        // A way in has no way back where polygons overlap or links do not pair up, as in an edited mesh.
        for (number, summary) in self.summaries.iter().enumerate() {
            if summary.neighbours().any(|other| plans.contains_key(&other)) {
                rebuilt.insert(number);
            }
        }

        let plan_of = |number: usize| plans.get(&number).unwrap_or_else(|| &self.tiles[number].plan);
        let mut stitched = Vec::new();
        for &number in &rebuilt {
            let mut tile = stitch::stitch(layout, &plan_of, number)?;
            if let Some(whole) = self.marked_tile_for(number, tile.plan.bounds().centre()) {
                landmarks::inherit(&mut tile, &whole, &layout.links, self.mark_unit);
            }
            stitched.push((number, tile));
        }
        let (tiles, mut summaries) = (self.tiles.with(stitched), self.summaries.to_vec());
        for &number in &rebuilt {
            summaries[number] = Arc::new(Summary::of(number, &layout.links, |other| &tiles[other]));
        }
        *self = Self {
            swapped: self.swapped.clone(),
            ..Self::assemble(layout.clone(), tiles, summaries.into(), self.mark_unit)
        };
        Ok(rebuilt)
    }

    /// A wall tile may gain floor that the mesh was not built with, and so may join any tile that it touches.
    fn neighbours_by_walls(&self, number: usize) -> impl Iterator<Item = usize> {
        let layout = &self.layout;
        let near = layout.index.bounds_of(number).grown(Vec3::new(0.01, layout.seam_height(), 0.01));
        let linked = layout.links_from[number].iter().map(|&(_, far)| far as usize);
        let all = layout.index.overlapping(near).chain(linked);
        all.filter(move |&other| other.max(number) >= layout.first_wall_tile())
    }
}
