//! A tree of boxes with four to a node, so that a ray meets all four in one go.

use std::ops::{ControlFlow, Range};
use std::time::Duration;

use glam::{Vec3, Vec4};
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::{Bvh2, builder::build_bvh2};
use smallvec::SmallVec;

use crate::math::Bounds;

/// The sides of a box that holds nothing: its least are above its greatest.
const BEYOND: f32 = 1e9;
/// A better tree of more items than this would hold up a start by seconds.
const MANY: usize = 300_000;

/// The least X, Y and Z of four boxes, and then their greatest.
type Sides = [Vec4; 6];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Node {
    sides: Sides,
    /// A child node, or with a count above 0 the first of so many items.
    firsts: [u32; 4],
    counts: [u32; 4],
}

/// A segment, made ready to meet boxes.
pub struct Beam {
    origin: [Vec4; 3],
    inverse: [Vec4; 3],
    /// For each axis, the side that it comes in by, and the one that it leaves by.
    sides: [[usize; 2]; 3],
}

impl Beam {
    #[inline]
    pub fn new(from: Vec3, to: Vec3) -> Self {
        // Never infinite, so that no product is a NaN, which platforms compare differently.
        let inverse = (to - from).to_array().map(|along| 1.0 / along.abs().max(1e-20).copysign(along));
        let sides =
            [0, 1, 2].map(|axis| if inverse[axis] < 0.0 { [axis + 3, axis] } else { [axis, axis + 3] });
        Self { origin: from.to_array().map(Vec4::splat), inverse: inverse.map(Vec4::splat), sides }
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
pub struct Tree(Vec<Node>);

fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize & 3);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

impl Node {
    #[inline]
    fn items(&self, lane: usize) -> Range<usize> {
        self.firsts[lane] as usize..(self.firsts[lane] + self.counts[lane]) as usize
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
            let sides = [BEYOND, BEYOND, BEYOND, -BEYOND, -BEYOND, -BEYOND].map(Vec4::splat);
            let mut node = Node { sides, firsts: [0; 4], counts: [0; 4] };
            for (lane, index) in four_below(&binary, source).into_iter().enumerate() {
                let child = &binary.nodes[index];
                let corners = child.aabb().min.to_array().into_iter().chain(child.aabb().max.to_array());
                node.sides.iter_mut().zip(corners).for_each(|(side, corner)| side[lane] = corner);
                node.firsts[lane] = if child.is_leaf() { child.first_index } else { sources.len() as u32 };
                node.counts[lane] = child.prim_count;
                sources.extend((!child.is_leaf()).then_some(index));
            }
            nodes.push(node);
        }
        (Self(nodes), binary.primitive_indices)
    }

    /// The first item found, in any order, that is in a box on the beam and passes.
    #[inline]
    pub fn any(&self, beam: &Beam, mut passes: impl FnMut(usize) -> bool) -> Option<usize> {
        let found =
            |item: usize| if passes(item) { ControlFlow::Break(item) } else { ControlFlow::Continue(()) };
        self.walk(|sides| beam.meet(sides, 1.0).1, found).break_value()
    }

    /// Shows `visit` the items in every box that overlaps this one.
    #[inline]
    pub fn overlapping(&self, Bounds { min, max }: Bounds, mut visit: impl FnMut(usize)) {
        let overlaps = |sides: &Sides| {
            let along = |axis: usize| {
                sides[axis].cmple(Vec4::splat(max[axis])) & sides[axis + 3].cmpge(Vec4::splat(min[axis]))
            };
            (along(0) & along(1) & along(2)).bitmask()
        };
        _ = self.walk(overlaps, |item| {
            visit(item);
            ControlFlow::Continue(())
        });
    }

    #[inline(always)]
    fn walk(
        &self,
        enters: impl Fn(&Sides) -> u32,
        mut visit: impl FnMut(usize) -> ControlFlow<usize>,
    ) -> ControlFlow<usize> {
        let (mut waiting, mut next) = (SmallVec::<[u32; 48]>::new(), self.0.first());
        while let Some(node) = next.take() {
            for lane in lanes(enters(&node.sides)) {
                match (node.counts[lane], next) {
                    (0, None) => next = self.0.get(node.firsts[lane] as usize),
                    (0, Some(_)) => waiting.push(node.firsts[lane]),
                    _ => node.items(lane).try_for_each(&mut visit)?,
                }
            }
            next = next.or_else(|| self.0.get(waiting.pop()? as usize));
        }
        ControlFlow::Continue(())
    }

    /// The item for which `meet` gives the least fraction below 1, with that.
    #[inline]
    pub fn nearest(&self, beam: &Beam, meet: impl Fn(usize) -> f32) -> Option<(f32, usize)> {
        let (mut best, mut waiting) = ((1.0, None), SmallVec::<[(f32, u32); 48]>::new());
        waiting.extend(self.0.first().map(|_| (0.0, 0)));
        while let Some((entered, index)) = waiting.pop() {
            let (node, older) = (&self.0[index as usize], waiting.len());
            let (enters, met) = if entered <= best.0 { beam.meet(&node.sides, best.0) } else { continue };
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
