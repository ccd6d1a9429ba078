//! Recovers clip brushes, which a compiled map keeps only in its clipping hulls.
//!
//! A hull says where the origin of a body can be. Sweeping the body through all of that gives the space
//! that it can fill, and whatever open space is left over stops bodies but not sight. Besides clip
//! brushes, that takes in nooks too small for any body, which the engine keeps them out of just the same.

use denizen_core::Result;
use denizen_core::internal::Frame;
use glam::DVec3;

use super::cell::Cell;
use super::lumps::{Bsp, Model};
use super::tree::{self, Budget, SOLID, Tree};
use crate::convex::{Plane, Solid, bounds_of, meet};

/// Swept space is taken to reach this much further, so that rounding leaves no film on the walls.
const SLACK: f64 = 0.05;

/// Compilers grow slopes only roughly, which leaves slivers up to about this thick.
const THINNEST: f64 = 0.75;

/// Leaves that are close in a tree are close in space, so runs of them are passed over together.
const RUN: usize = 32;

/// The space that a body fills from somewhere in one leaf; at slanted edges, a little more.
struct Swept {
    planes: Vec<Plane>,
    bounds: (DVec3, DVec3),
}

/// `open` are the model's cells that stop nothing.
pub fn recover(
    bsp: &Bsp,
    model: &Model,
    open: Vec<Cell>,
    frame: Frame,
    budget: &mut Budget,
) -> Result<Vec<Solid>> {
    // A map can be compiled without hulls, and so can one entity.
    if model.clip_root < 0 || model.clip_root as usize >= bsp.clip_nodes() || open.is_empty() {
        return Ok(Vec::new());
    }
    let body = bsp.clip_body();
    let (low, high) = bounds_of(open.iter().flat_map(Cell::corners));
    let origins = Cell::block(low - body.1, high - body.0, frame);
    let leaves = tree::leaves(bsp, Tree::Clipping, model.clip_root, origins, budget)?;
    let swept: Vec<Swept> = leaves
        .iter()
        .filter(|&&(_, contents)| contents != SOLID)
        .map(|(cell, _)| Swept::of(cell, body))
        .collect();
    // A hull with no room anywhere is one that the compiler gave up on.
    if swept.is_empty() {
        return Ok(Vec::new());
    }
    let reach = |run: &[Swept]| bounds_of(run.iter().flat_map(|each| [each.bounds.0, each.bounds.1]));
    let runs: Vec<_> = swept.chunks(RUN).map(|run| (reach(run), run)).collect();

    let mut solids = Vec::new();
    for cell in open {
        let bounds = cell.bounds();
        let nearby = runs.iter().filter(|run| meet(run.0, bounds)).flat_map(|run| run.1);
        let mut nearby: Vec<&Swept> = nearby.filter(|each| meet(each.bounds, bounds)).collect();
        budget.spend(runs.len() + nearby.len())?;
        // The largest bites first, so that there are fewer crumbs.
        let bite =
            |each: &Swept| (each.bounds.1.min(bounds.1) - each.bounds.0.max(bounds.0)).element_product();
        nearby.sort_by(|a, b| bite(b).total_cmp(&bite(a)));
        let mut left = vec![cell];
        for each in nearby {
            for piece in std::mem::take(&mut left) {
                budget.spend(piece.corners().count() * each.planes.len())?;
                each.take_from(piece, &mut left);
            }
        }
        for piece in left.iter().filter(|piece| is_thick(piece)) {
            budget.keep(piece)?;
            solids.extend(piece.to_solid());
        }
    }
    Ok(solids)
}

impl Swept {
    fn of(origins: &Cell, (body_low, body_high): (DVec3, DVec3)) -> Self {
        let (low, high) = origins.bounds();
        let bounds = (low + body_low - SLACK, high + body_high + SLACK);
        let slanted = origins.planes().filter(|plane| plane.normal.abs().max_element() < 1.0);
        let pushed = slanted.map(|&Plane { normal, distance }| {
            let reach = (normal * body_low).max(normal * body_high).element_sum();
            Plane { normal, distance: distance + reach + SLACK }
        });
        Self { planes: Plane::around(bounds.0, bounds.1).chain(pushed).collect(), bounds }
    }

    /// Adds to `left` the parts of `piece` that lie outside.
    fn take_from(&self, piece: Cell, left: &mut Vec<Cell>) {
        if self.planes.iter().any(|plane| piece.span(plane).0 > -SLACK) {
            left.push(piece);
            return;
        }
        let mut inside = Some(piece);
        for plane in &self.planes {
            let [outside, behind] = inside.map_or([None, None], |piece| piece.split(plane));
            left.extend(outside);
            inside = behind;
        }
    }
}

fn is_thick(piece: &Cell) -> bool {
    piece.planes().all(|plane| piece.span(plane).0 < -THINNEST)
}
