//! Cuts space into the leaves of a tree.

use denizen_core::{Error, ErrorKind, Result};

use super::cell::Cell;
use super::lumps::{Bsp, damaged};

pub const SOLID: i32 = -2;

/// About the corners that may be looked at. It bounds the time, as the leaves do the memory.
const MAX_WORK: usize = 400_000_000;

const MAX_LEAVES: usize = 500_000;

#[derive(Clone, Copy)]
pub enum Tree {
    /// What is seen, and what a point collides with.
    Drawn,
    /// Where the origin of a body cannot be.
    Clipping,
}

/// Branches may be shared, so a small file can describe a tree of any size.
#[derive(Default)]
pub struct Budget {
    work: usize,
    leaves: usize,
}

impl Budget {
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK || self.leaves > MAX_LEAVES {
            return Err(Error::new(ErrorKind::Limit, "the map's trees are too large to read"));
        }
        Ok(())
    }

    /// For a cell that is kept. Welding its corners compares each with the others.
    pub fn keep(&mut self, cell: &Cell) -> Result<()> {
        self.leaves += 1;
        self.spend(cell.corners().count() * cell.planes().count())
    }
}

/// Each leaf that has room in `space`, with the code for its contents.
pub fn leaves(
    bsp: &Bsp,
    tree: Tree,
    root: i32,
    space: Cell,
    budget: &mut Budget,
) -> Result<Vec<(Cell, i32)>> {
    let (mut found, mut pending) = (Vec::new(), vec![(root, space, 0)]);
    while let Some((child, cell, depth)) = pending.pop() {
        let Ok(index) = usize::try_from(child) else {
            budget.keep(&cell)?;
            found.push(match tree {
                Tree::Drawn => (cell, bsp.leaf_contents(!child as usize)?),
                Tree::Clipping => (cell, child),
            });
            continue;
        };
        let (node, nodes) = match tree {
            Tree::Drawn => (bsp.node(index)?, bsp.nodes()),
            Tree::Clipping => (bsp.clip_node(index)?, bsp.clip_nodes()),
        };
        if depth >= nodes {
            return Err(damaged("a branch of its tree leads back to itself".to_owned()));
        }
        budget.spend(cell.corners().count() + 1)?;
        let parts = node.children.into_iter().zip(cell.split(&node.plane));
        pending.extend(parts.filter_map(|(child, part)| Some((child, part?, depth + 1))));
    }
    Ok(found)
}
