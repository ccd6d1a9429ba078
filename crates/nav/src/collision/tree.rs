//! A tree of boxes with four to a node, so that a ray meets all four in one go.

use std::ops::Range;
use std::time::Duration;

use glam::{Vec3, Vec4};
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::{Bvh2, builder::build_bvh2};
use smallvec::SmallVec;

use super::shortcuts::Shortcuts;
use crate::math::{Bounds, lanes};

/// The sides of a box that holds nothing: its least are above its greatest.
const BEYOND: f32 = 1e9;
/// A better tree of more items than this would hold up a start by seconds.
const MANY: usize = 300_000;
/// Of the finer shortcuts, which then take 8 MB.
const MOST_SQUARES_ACROSS: usize = 256;

/// The least X, Y and Z of four boxes, and then their greatest.
type Sides = [Vec4; 6];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Node {
    sides: Sides,
    /// A child node, or with a count above 0 the first of so many items.
    firsts: [u32; 4],
    counts: [u16; 4],
    /// A bit for each lane that has items.
    leaves: u32,
}

/// A segment, made ready to meet boxes.
pub struct Ray {
    bounds: Bounds,
    origin: [Vec4; 3],
    inverse: [Vec4; 3],
    /// For each axis, the side that it comes in by, and the one that it leaves by.
    sides: [[usize; 2]; 3],
}

impl Ray {
    #[inline]
    pub fn new(from: Vec3, to: Vec3) -> Self {
        // Never infinite, so that no product is a NaN, which platforms compare differently.
        let inverse = (to - from).to_array().map(|along| 1.0 / along.abs().max(1e-20).copysign(along));
        let sides =
            [0, 1, 2].map(|axis| if inverse[axis] < 0.0 { [axis + 3, axis] } else { [axis, axis + 3] });
        Self {
            bounds: Bounds { min: from.min(to), max: from.max(to) },
            origin: from.to_array().map(Vec4::splat),
            inverse: inverse.map(Vec4::splat),
            sides,
        }
    }

    /// Where it enters each box, and a bit for each that it meets before `reach`.
    #[inline(always)]
    fn meet(&self, sides: &Sides, reach: f32) -> (Vec4, u32) {
        let at =
            |axis: usize, end: usize| (sides[self.sides[axis][end]] - self.origin[axis]) * self.inverse[axis];
        let enters = at(0, 0).max(at(1, 0)).max(at(2, 0).max(Vec4::ZERO));
        let leaves = at(0, 1).min(at(1, 1)).min(at(2, 1).min(Vec4::splat(reach)));
        (enters, enters.cmple(leaves).bitmask())
    }

    /// If it does, then it also meets every box of a tree that holds this one.
    #[inline]
    pub fn meets(&self, Bounds { min, max }: Bounds) -> bool {
        self.meet(&[min.x, min.y, min.z, max.x, max.y, max.z].map(Vec4::splat), 1.0).1 != 0
    }
}

#[derive(Clone, Default)]
pub struct Tree {
    nodes: Vec<Node>,
    /// The finer first.
    shortcuts: [Shortcuts; 2],
}

impl Node {
    pub fn empty() -> Self {
        let sides = [BEYOND, BEYOND, BEYOND, -BEYOND, -BEYOND, -BEYOND].map(Vec4::splat);
        Self { sides, firsts: [0; 4], counts: [0; 4], leaves: 0 }
    }

    /// The node below a lane, unless that has items.
    pub fn child(&self, lane: usize) -> Option<usize> {
        (self.counts[lane] == 0).then_some(self.firsts[lane] as usize)
    }

    pub fn copy_lane(&mut self, lane: usize, from: &Self, theirs: usize) {
        for (side, other) in self.sides.iter_mut().zip(&from.sides) {
            side[lane] = other[theirs];
        }
        self.firsts[lane] = from.firsts[theirs];
        self.counts[lane] = from.counts[theirs];
        self.leaves |= (from.leaves >> theirs & 1) << lane;
    }

    /// A bit for each of its boxes that overlaps one.
    #[inline(always)]
    pub fn overlaps(&self, Bounds { min, max }: Bounds) -> u32 {
        let along = |axis: usize| {
            self.sides[axis].cmple(Vec4::splat(max[axis]))
                & self.sides[axis + 3].cmpge(Vec4::splat(min[axis]))
        };
        (along(0) & along(1) & along(2)).bitmask()
    }

    #[inline]
    fn items(&self, lane: usize) -> Range<usize> {
        self.firsts[lane] as usize..self.firsts[lane] as usize + usize::from(self.counts[lane])
    }
}

impl Tree {
    /// With the order that it wants the items in.
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> (Self, Vec<u32>) {
        // By way of arrays, since a user's build may give `obvhs` another version of `glam`.
        let corner = |corner: Vec3| corner.to_array().into();
        let boxes: Vec<Aabb> =
            boxes.map(|bounds| Aabb::new(corner(bounds.min), corner(bounds.max))).collect();
        if boxes.is_empty() {
            return Default::default();
        }
        let effort = if boxes.len() > MANY {
            BvhBuildParams::very_fast_build()
        } else {
            BvhBuildParams::medium_build()
        };
        let settings = BvhBuildParams { pre_split: false, ..effort };
        let binary = build_bvh2(&boxes, settings, &mut Duration::default());
        let (mut nodes, mut sources) = (Vec::new(), vec![0]);
        while let Some(&source) = sources.get(nodes.len()) {
            let mut node = Node::empty();
            for (lane, index) in four_below(&binary, source).into_iter().enumerate() {
                let child = &binary.nodes[index];
                let corners = child.aabb().min.to_array().into_iter().chain(child.aabb().max.to_array());
                for (side, corner) in node.sides.iter_mut().zip(corners) {
                    side[lane] = corner;
                }
                node.firsts[lane] = if child.is_leaf() { child.first_index } else { sources.len() as u32 };
                // The builder puts only a few in a leaf.
                node.counts[lane] = child.prim_count as u16;
                node.leaves |= u32::from(child.is_leaf()) << lane;
                if !child.is_leaf() {
                    sources.push(index);
                }
            }
            nodes.push(node);
        }
        let bounds = Bounds {
            min: binary.nodes[0].aabb().min.to_array().into(),
            max: binary.nodes[0].aabb().max.to_array().into(),
        };
        let side = nodes.len().isqrt().min(MOST_SQUARES_ACROSS);
        let shortcuts = [side, side / 4].map(|side| Shortcuts::new(&mut nodes, bounds, side));
        (Self { nodes, shortcuts }, binary.primitive_indices)
    }

    /// The node from which to look for whatever is within a box.
    #[inline(always)]
    fn start(&self, within: Bounds) -> usize {
        let [fine, coarse] = &self.shortcuts;
        fine.node_for(within).or_else(|| coarse.node_for(within)).unwrap_or(0)
    }

    /// The first item found, in any order, that is in a box on the ray and passes.
    #[inline]
    pub fn any(&self, ray: &Ray, mut passes: impl FnMut(usize) -> bool) -> Option<usize> {
        self.walk(ray.bounds, |node| ray.meet(&node.sides, 1.0).1, &mut passes)
    }

    /// The first item found, in any order, that is in a box that overlaps this one and passes.
    #[inline]
    pub fn any_in(&self, within: Bounds, mut passes: impl FnMut(usize) -> bool) -> Option<usize> {
        self.walk(within, |node| node.overlaps(within), &mut passes)
    }

    #[inline(always)]
    fn walk(
        &self,
        within: Bounds,
        enters: impl Fn(&Node) -> u32,
        passes: &mut impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        let mut node = self.nodes.get(self.start(within))?;
        let mut waiting = SmallVec::<[u32; 48]>::new();
        loop {
            let met = enters(node);
            for lane in lanes(met & node.leaves) {
                if let Some(item) = node.items(lane).find(|&item| passes(item)) {
                    return Some(item);
                }
            }
            let mut children = lanes(met & !node.leaves).map(|lane| node.firsts[lane]);
            let next = children.next().or_else(|| waiting.pop())?;
            for child in children {
                waiting.push(child);
            }
            node = &self.nodes[next as usize];
        }
    }

    /// The item for which `meet` gives the least fraction below 1, with that.
    #[inline]
    pub fn nearest(&self, ray: &Ray, meet: impl Fn(usize) -> f32) -> Option<(f32, usize)> {
        let (mut best, mut waiting) = ((1.0, None), SmallVec::<[(f32, u32); 48]>::new());
        waiting.extend(self.nodes.first().map(|_| (0.0, self.start(ray.bounds) as u32)));
        while let Some((entered, index)) = waiting.pop() {
            let (node, older) = (&self.nodes[index as usize], waiting.len());
            let (enters, met) = if entered <= best.0 { ray.meet(&node.sides, best.0) } else { continue };
            for lane in lanes(met) {
                for (fraction, item) in node.items(lane).map(|item| (meet(item), item)) {
                    best = if fraction < best.0 { (fraction, Some(item)) } else { best };
                }
                if node.counts[lane] == 0 {
                    // The nearest is kept on top.
                    let last = waiting.len().saturating_sub(1);
                    waiting.push((enters[lane], node.firsts[lane]));
                    if waiting.len() > older + 1 && waiting[last].0 < enters[lane] {
                        waiting.swap(last, last + 1);
                    }
                }
            }
        }
        best.1.map(|item| (best.0, item))
    }
}

/// Up to four nodes of a binary tree that together hold all that one does. The largest is opened each time.
fn four_below(binary: &Bvh2, top: usize) -> SmallVec<[usize; 4]> {
    let mut found = SmallVec::<[usize; 4]>::from_slice(&[top]);
    while found.len() < 4 {
        let inner = found.iter().enumerate().filter(|&(_, &index)| !binary.nodes[index].is_leaf());
        let Some((at, &index)) =
            inner.max_by_key(|&(_, &index)| binary.nodes[index].aabb().half_area().to_bits())
        else {
            break;
        };
        found[at] = binary.nodes[index].first_index as usize;
        found.push(found[at] + 1);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Scattered over a town of 200 m and a little beyond it.
    fn point(number: u32) -> Vec3 {
        let along = |factor: u32, metres: f32| (number.wrapping_mul(factor) >> 16) as f32 / 65_536.0 * metres;
        Vec3::new(
            along(0x9e37_79b9, 220.0) - 110.0,
            along(0x85eb_ca6b, 12.0),
            along(0xc2b2_ae35, 220.0) - 110.0,
        )
    }

    #[test]
    fn a_search_from_a_shortcut_misses_no_box() {
        let size = |number: u32| if number.is_multiple_of(500) { 40.0 } else { (number % 7) as f32 * 0.3 };
        let boxes: Vec<Bounds> = (0..6000)
            .map(|number| Bounds::around([point(number) * 0.9]).grown(Vec3::splat(size(number))))
            .collect();
        let (tree, order) = Tree::new(boxes.iter().copied());
        let mut shortened = 0;
        for number in 10_000..12_000 {
            let within = Bounds::around([point(number)]).grown(Vec3::splat((number % 40) as f32 * 0.4));
            let mut found = Vec::new();
            tree.any_in(within, |item| {
                found.push(order[item] as usize);
                false
            });
            found.retain(|&index| boxes[index].overlaps(&within));
            found.sort_unstable();
            let all: Vec<usize> = (0..boxes.len()).filter(|&index| boxes[index].overlaps(&within)).collect();
            assert_eq!(found, all, "in {within:?}");
            shortened += usize::from(tree.start(within) != 0);
        }
        assert!(shortened > 500, "{shortened}");
    }
}
