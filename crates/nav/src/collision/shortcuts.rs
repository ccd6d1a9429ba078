//! Lets a short ray skip the top of the tree, where it would spend most of its time.
//!
//! Each square of the ground plane has a node of its own, with the few branches that come within half a side of it.

use glam::Vec2;
use smallvec::SmallVec;

use super::tree::Node;
use crate::math::{Bounds, flat, lanes, lift};

/// A tree with fewer squares across than this is shallow already.
const FEWEST_ACROSS: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Shortcuts {
    origin: Vec2,
    squares_per_metre: f32,
    /// Along X and Z.
    counts: [u32; 2],
    /// The first square's node.
    first: u32,
}

impl Shortcuts {
    /// Adds a node for each square, of which so many span the longer side of `bounds`.
    pub fn new(nodes: &mut Vec<Node>, bounds: Bounds, across: usize) -> Self {
        if across < FEWEST_ACROSS {
            return Self::default();
        }
        let (origin, extent) = (flat(bounds.min), flat(bounds.max - bounds.min));
        let side = (extent.max_element() / across as f32).max(1.0);
        let (counts, first) = ((extent / side).as_uvec2() + 1, nodes.len() as u32);
        nodes.reserve_exact(counts.element_product() as usize);
        for row in 0..counts.y {
            for column in 0..counts.x {
                let middle = origin + (Vec2::new(column as f32, row as f32) + 0.5) * side;
                // A little more than is needed, for rounding.
                let reach = side * 1.05;
                let near = Bounds {
                    min: lift(middle - reach, bounds.min.y),
                    max: lift(middle + reach, bounds.max.y),
                };
                nodes.push(branches_in(nodes, near));
            }
        }
        Self { origin, squares_per_metre: 1.0 / side, counts: counts.into(), first }
    }

    /// A node under which is all that overlaps a box. `None` if the box is wider than a square, or off the grid.
    #[inline(always)]
    pub fn node_for(&self, Bounds { min, max }: Bounds) -> Option<usize> {
        let [low, high] = [min, max].map(|corner| (flat(corner) - self.origin) * self.squares_per_metre);
        let (middle, counts) = (low.midpoint(high), glam::UVec2::from(self.counts));
        let fits = (high - low).cmple(Vec2::ONE) & middle.cmpge(Vec2::ZERO) & middle.cmplt(counts.as_vec2());
        fits.all().then(|| (self.first + middle.y as u32 * counts.x + middle.x as u32) as usize)
    }
}

/// The deepest four branches that together hold all that overlaps a box.
fn branches_in(nodes: &[Node], near: Bounds) -> Node {
    let below = |node: usize| lanes(nodes[node].overlaps(near)).map(move |lane| (node, lane));
    let mut branches: SmallVec<[(usize, usize); 4]> = below(0).collect();
    loop {
        let children = branches
            .iter()
            .enumerate()
            .filter_map(|(at, &(node, lane))| Some((at, nodes[node].child(lane)?)));
        let narrowest = children.map(|(at, child)| (below(child).count(), at, child)).min();
        let Some((_, at, child)) = narrowest.filter(|(count, ..)| branches.len() - 1 + count <= 4) else {
            break;
        };
        branches.remove(at);
        branches.extend(below(child));
    }
    let mut found = Node::empty();
    for (lane, (node, theirs)) in branches.into_iter().enumerate() {
        found.copy_lane(lane, &nodes[node], theirs);
    }
    found
}
