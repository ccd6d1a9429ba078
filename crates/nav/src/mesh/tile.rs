//! A tile's polygons, laid out for searching and walking.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::plan::TilePlan;
use crate::math::{Bounds, closest_in_convex, lift};

/// Saves hold references in this form.
const INDEX_BITS: u32 = 16;
/// A tile holds fewer polygons, sides and portals than this, and a mesh fewer tiles.
pub const MOST_PER_TILE: usize = (1 << INDEX_BITS) - 1;

macro_rules! tile_reference {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(u32);

        impl $name {
            pub const NONE: Self = Self(u32::MAX);

            #[inline]
            pub(crate) fn new(tile: usize, index: usize) -> Self {
                Self((tile << INDEX_BITS | index) as u32)
            }

            #[inline]
            pub(crate) fn tile(self) -> usize {
                (self.0 >> INDEX_BITS) as usize
            }

            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize & MOST_PER_TILE
            }
        }
    };
}

tile_reference! {
    /// A polygon. It is valid until its tile is rebuilt.
    PolyRef
}
tile_reference! {
    /// A portal. It is valid until its tile is rebuilt.
    PortalRef
}

pub const LANDMARKS: usize = 16;

/// The distances from one place to each landmark, in the mesh's landmark unit.
pub type Marks = [i16; LANDMARKS];

#[derive(Clone, Copy, Debug)]
pub struct Poly {
    pub(crate) first_side: u16,
    pub(crate) side_count: u16,
    pub(crate) first_portal: u16,
    /// The portals that are walked through. Those of links follow them.
    pub(crate) portal_count: u16,
    pub(crate) link_count: u16,
    /// Polygons of a tile share a patch when any query can walk between them.
    pub(crate) patch: u16,
    /// It is ordinary ground, with no step or gate, so no query needs to look at its piece.
    pub(crate) plain: bool,
    /// Its height if it is flat, which saves a look at its piece.
    pub(crate) level: Option<f32>,
    /// The least difficulty among its links.
    pub(crate) easiest_link: f32,
}

impl Poly {
    #[inline]
    pub(crate) fn portals(&self) -> Range<usize> {
        self.first_portal as usize..self.first_portal as usize + self.portal_count as usize
    }

    #[inline]
    pub(crate) fn links(&self) -> Range<usize> {
        self.portals().end..self.portals().end + self.link_count as usize
    }
}

/// A stretch of a polygon's edge that has one neighbour or none.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub from: Vec2,
    pub to: Vec2,
    /// `PolyRef::NONE` at a wall.
    pub beyond: PolyRef,
}

/// A way out of a polygon. It fills one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Portal {
    /// Of its middle, or of a link's far end.
    pub(crate) marks: Marks,
    /// As seen on the way out. For a link, both are its near end.
    pub left: Vec2,
    pub right: Vec2,
    pub from: PolyRef,
    pub to: PolyRef,
    pub(crate) width: f32,
    pub(crate) link: u32,
}

impl Portal {
    pub(crate) const WALKED: u32 = u32::MAX;

    #[inline]
    pub fn link(&self) -> Option<u32> {
        (self.link != Self::WALKED).then_some(self.link)
    }

    #[inline]
    pub fn middle(&self) -> Vec2 {
        (self.left + self.right) * 0.5
    }
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub(crate) plan: Arc<TilePlan>,
    /// These two run parallel to the plan's pieces.
    pub(crate) polys: Vec<Poly>,
    pub(crate) poly_bounds: Vec<Bounds>,
    pub(crate) sides: Vec<Side>,
    pub(crate) portals: Vec<Portal>,
    pub(crate) patch_count: usize,
}

impl Tile {
    /// Whether both have the same polygons and portals, by the same numbers.
    pub(crate) fn is_laid_out_as(&self, other: &Self) -> bool {
        let way = |portal: &Portal| (portal.left, portal.right, portal.to, portal.link);
        self.plan == other.plan && self.portals.iter().map(way).eq(other.portals.iter().map(way))
    }

    #[inline]
    pub(crate) fn sides_of(&self, index: usize) -> &[Side] {
        let poly = &self.polys[index];
        &self.sides[poly.first_side as usize..][..poly.side_count as usize]
    }

    /// The point of a polygon that is closest to `point`, seen from above.
    pub(crate) fn closest_in(&self, index: usize, point: Vec2) -> Vec3 {
        let closest = closest_in_convex(self.sides_of(index).iter().map(|side| (side.from, side.to)), point);
        lift(closest, self.polys[index].level.unwrap_or_else(|| self.plan.height_at(index, closest)))
    }
}
