//! A navmesh as plain data: what a bake yields and a file stores. Adjacency is derived from it.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::floor::{Floor, Relief};
use super::link::Link;
use crate::math::{Bounds, WORLD_LIMIT, lift};

/// The body that a mesh is for. The mesh is where its centre may go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodySize {
    pub radius: f32,
    pub height: f32,
    /// The highest step that is walked. Anything higher needs a link.
    pub step: f32,
}

impl BodySize {
    pub fn is_sound(&self) -> bool {
        [self.radius, self.height, self.step].iter().all(|size| (0.0..1000.0).contains(size))
    }
}

/// An index into a level's areas.
/// Saves and baked levels hold these, so the stock ones keep their numbers.
pub type AreaId = u8;
pub const GROUND: AreaId = 0;
pub const WATER: AreaId = 1;

/// Something that can bar the way without a rebuild: a door, or a link's switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GateId(pub u32);

pub type Outline = SmallVec<[Vec2; 6]>;

/// One convex polygon of floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// With its inside on the left.
    pub outline: Outline,
    pub floor: Floor,
    /// Its lowest and highest points.
    pub heights: [f32; 2],
    pub area: AreaId,
    /// The highest step within it.
    pub step: f32,
    /// The doors that stand on it when they are shut.
    pub gates: SmallVec<[GateId; 2]>,
}

impl Piece {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.outline.iter().flat_map(|&corner| self.heights.map(|y| lift(corner, y))))
    }

    pub fn centre(&self) -> Vec2 {
        self.outline.iter().sum::<Vec2>() / self.outline.len() as f32
    }

    /// Whether exactly the same queries may enter both.
    pub fn same_terms(&self, other: &Self) -> bool {
        self.area == other.area && self.step == other.step && self.gates == other.gates
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TilePlan {
    pub pieces: Vec<Piece>,
    pub reliefs: Arc<[Relief]>,
}

impl TilePlan {
    pub fn bounds(&self) -> Bounds {
        self.pieces.iter().map(Piece::bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    #[inline]
    pub fn height_at(&self, piece: usize, point: Vec2) -> f32 {
        self.pieces[piece].floor.height_at(point, &self.reliefs)
    }

    pub(crate) fn drop_unused_reliefs(&mut self) {
        let mut used: Vec<u32> = Vec::new();
        for piece in &mut self.pieces {
            if let Floor::Relief(index) = &mut piece.floor {
                let known = used.iter().position(|known| known == index);
                used.extend(known.is_none().then_some(*index));
                *index = known.unwrap_or(used.len() - 1) as u32;
            }
        }
        self.reliefs = used.iter().map(|&index| self.reliefs[index as usize].clone()).collect();
    }
}

/// A small tile round walls that can be stood on and can go away. Its plan is swapped as they come and go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WallTile {
    /// Its place in a grid of such tiles.
    pub square: IVec2,
    /// Of every plan that it can have.
    pub bounds: Bounds,
    pub walls: Vec<GateId>,
    /// With none of them. Its plan among the mesh's tiles has them all.
    pub bare: TilePlan,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeshPlan {
    pub body: BodySize,
    pub tiles: Vec<TilePlan>,
    /// In pairs: each link is next to the way back along it.
    pub links: Vec<Link>,
    /// One for each of the last tiles.
    #[serde(default)]
    pub wall_tiles: Vec<WallTile>,
}

impl MeshPlan {
    /// Whether a plan from a file is safe to build a mesh from.
    pub fn is_sound(&self) -> bool {
        let in_world = |point: Vec3| point.abs().cmple(Vec3::splat(WORLD_LIMIT * 1.1)).all();
        let sound_piece = |tile: &TilePlan, piece: &Piece| {
            let floor = match piece.floor {
                Floor::Level(height) => height.is_finite(),
                Floor::Ramp { anchor, height, slope } => {
                    anchor.is_finite() && lift(slope, height).is_finite()
                }
                Floor::Relief(index) => (index as usize) < tile.reliefs.len(),
            };
            let placed = |&corner: &Vec2| piece.heights.iter().all(|&y| in_world(lift(corner, y)));
            floor && piece.outline.len() >= 3 && piece.outline.iter().all(placed) && piece.step >= 0.0
        };
        let sound_tile = |tile: &TilePlan| {
            tile.reliefs.iter().all(Relief::is_sound)
                && tile.pieces.iter().all(|piece| sound_piece(tile, piece))
        };
        self.body.is_sound()
            && self.tiles.iter().all(sound_tile)
            && self.wall_tiles.len() <= self.tiles.len()
            && self.wall_tiles.iter().all(|tile| {
                sound_tile(&tile.bare)
                    && in_world(tile.bounds.min)
                    && in_world(tile.bounds.max)
                    && tile.square.as_vec2().abs().max_element() <= WORLD_LIMIT
            })
            && self.links.len().is_multiple_of(2)
            && self.links.iter().all(|link| in_world(link.from) && in_world(link.to))
    }
}
