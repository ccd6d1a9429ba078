//! A navmesh as plain data: what a bake yields and a file stores. Adjacency is derived from it.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::floor::{Floor, Relief};
use super::link::Link;
use crate::HeightMap;
use crate::math::{Bounds, WORLD_LIMIT, lift};

/// The body that a mesh is for. The mesh is where its centre may go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodySize {
    pub radius: f32,
    pub height: f32,
    /// The highest step that is walked. Anything higher needs a link.
    pub step: f32,
    /// The greatest radius and height of the bodies that share it. Its pieces then say how much room they have.
    #[serde(default)]
    pub shared_up_to: Option<[f32; 2]>,
}

impl BodySize {
    pub const fn new(radius: f32, height: f32, step: f32) -> Self {
        Self { radius, height, step, shared_up_to: None }
    }

    /// The greatest radius and height that it is for.
    pub fn largest(&self) -> [f32; 2] {
        self.shared_up_to.unwrap_or([self.radius, self.height])
    }

    pub fn is_sound(&self) -> bool {
        [self.radius, self.height, self.step]
            .iter()
            .chain(&self.largest())
            .all(|size| (0.0..1000.0).contains(size))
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
    /// The greatest radius and height that fit, where a shared mesh has a tight spot.
    #[serde(default = "ample")]
    pub room: [f32; 2],
}

/// The room of a piece that every body of its mesh fits on.
pub const AMPLE: [f32; 2] = [f32::INFINITY; 2];

fn ample() -> [f32; 2] {
    AMPLE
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
        self.same_but_for_room(other) && self.room == other.room
    }

    pub(crate) fn same_but_for_room(&self, other: &Self) -> bool {
        self.area == other.area && self.step == other.step && self.gates == other.gates
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TilePlan {
    pub pieces: Vec<Piece>,
    pub reliefs: Arc<[Relief]>,
    /// The level's, which is stored with that.
    #[serde(skip)]
    pub terrain: Option<Arc<HeightMap>>,
}

impl PartialEq for TilePlan {
    fn eq(&self, other: &Self) -> bool {
        self.pieces == other.pieces && self.reliefs == other.reliefs
    }
}

impl TilePlan {
    pub fn bounds(&self) -> Bounds {
        self.pieces.iter().map(Piece::bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    #[inline]
    pub fn height_at(&self, piece: usize, point: Vec2) -> f32 {
        self.height_on(self.pieces[piece].floor, point)
    }

    #[inline]
    pub(crate) fn height_on(&self, floor: Floor, point: Vec2) -> f32 {
        floor.height_at(point, &self.reliefs, self.terrain.as_deref())
    }

    /// Other pieces on the same ground.
    pub(crate) fn with_pieces(&self, pieces: Vec<Piece>) -> Self {
        Self { pieces, reliefs: self.reliefs.clone(), terrain: self.terrain.clone() }
    }

    /// Takes in the floor of another.
    pub(crate) fn append(&mut self, other: Self) {
        for mut piece in other.pieces {
            if let Floor::Relief(index) = &mut piece.floor {
                *index += self.reliefs.len() as u32;
            }
            self.pieces.push(piece);
        }
        self.reliefs = self.reliefs.iter().chain(&*other.reliefs).cloned().collect();
    }

    /// Whether one from a file is safe to build a tile from.
    pub(super) fn is_sound(&self) -> bool {
        let is_sound = |piece: &Piece| {
            let has_floor = match piece.floor {
                Floor::Level(height) => height.is_finite(),
                Floor::Ramp { anchor, height, slope } => {
                    anchor.is_finite() && lift(slope, height).is_finite()
                }
                Floor::Relief(index) => (index as usize) < self.reliefs.len(),
                Floor::Terrain => true,
            };
            let is_placed = |&corner: &Vec2| piece.heights.iter().all(|&y| is_in_world(lift(corner, y)));
            has_floor && piece.outline.len() >= 3 && piece.outline.iter().all(is_placed) && piece.step >= 0.0
        };
        self.reliefs.iter().all(Relief::is_sound) && self.pieces.iter().all(is_sound)
    }

    pub(crate) fn drop_unused_reliefs(&mut self) {
        let mut used: Vec<u32> = Vec::new();
        for piece in &mut self.pieces {
            if let Floor::Relief(index) = &mut piece.floor {
                let known = used.iter().position(|known| known == index);
                if known.is_none() {
                    used.push(*index);
                }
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

pub(super) fn is_in_world(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(WORLD_LIMIT * 1.1)).all()
}

impl WallTile {
    pub(super) fn is_sound(&self) -> bool {
        self.bare.is_sound()
            && is_in_world(self.bounds.min)
            && is_in_world(self.bounds.max)
            && self.square.as_vec2().abs().max_element() <= WORLD_LIMIT
    }
}

pub(super) fn are_sound(links: &[Link]) -> bool {
    links.len().is_multiple_of(2) && links.iter().all(|link| is_in_world(link.from) && is_in_world(link.to))
}

impl MeshPlan {
    /// Whether a plan from a file is safe to build a mesh from.
    pub fn is_sound(&self) -> bool {
        self.body.is_sound()
            && self.tiles.iter().all(TilePlan::is_sound)
            && self.wall_tiles.len() <= self.tiles.len()
            && self.wall_tiles.iter().all(WallTile::is_sound)
            && are_sound(&self.links)
    }
}
