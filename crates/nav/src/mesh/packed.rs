//! A finished mesh in a few bytes for each polygon, which is ready to use as soon as its head has been read.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::plan::{are_sound, is_in_world};
use super::tiles::{Tiles, Whole};
use super::{
    BodySize, BoxIndex, Cutter, GateId, Layout, Link, MOST_PER_TILE, NavMesh, Summary, Tile, WallTile,
    packed_tile,
};
use crate::math::Bounds;
use crate::{HeightMap, Workers};

/// Raise it whenever the bytes are laid out differently. A level whose meshes have another is baked afresh.
const REVISION: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PackedMesh {
    pub body: BodySize,
    /// The links and platforms that found no floor to join.
    pub loose: Vec<GateId>,
    revision: u32,
    /// A head, and then the tiles.
    bytes: Arc<ByteBuf>,
}

impl std::fmt::Debug for PackedMesh {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "PackedMesh({} bytes)", self.bytes.len())
    }
}

#[derive(Serialize, Deserialize)]
struct Head {
    bounds: Vec<Bounds>,
    links: Vec<Link>,
    links_from: Vec<Vec<(u32, u32)>>,
    wall_tiles: Vec<WallTile>,
    cutters: Vec<Cutter>,
    summaries: Vec<Summary>,
    lengths: Vec<u32>,
    mark_unit: f32,
    print: u64,
}

impl Head {
    fn is_sound(&self) -> bool {
        let count = self.bounds.len();
        let is_link =
            |&(link, far): &(u32, u32)| (link as usize) < self.links.len() && (far as usize) < count;
        count < MOST_PER_TILE
            && [self.links_from.len(), self.summaries.len(), self.lengths.len()] == [count; 3]
            && self
                .bounds
                .iter()
                .all(|bounds| bounds.is_empty() || (is_in_world(bounds.min) && is_in_world(bounds.max)))
            && are_sound(&self.links)
            && self.links_from.iter().flatten().all(is_link)
            && self.wall_tiles.len() <= count
            && self.wall_tiles.iter().all(WallTile::is_sound)
            && self.summaries.iter().all(|summary| summary.is_sound(&self.summaries))
            && self.mark_unit > 0.0
    }
}

/// The tiles of a packed mesh, for all the worlds that use it.
pub(super) struct PackedTiles {
    bytes: Arc<ByteBuf>,
    /// Where each tile starts, and then where the last ends.
    starts: Vec<usize>,
    layout: Arc<Layout>,
    summaries: Arc<[Arc<Summary>]>,
    terrain: Option<Arc<HeightMap>>,
    /// Those that some world holds.
    unpacked: Vec<Mutex<Weak<Tile>>>,
    print: u64,
}

impl std::fmt::Debug for PackedTiles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "PackedTiles({})", self.count())
    }
}

impl PackedTiles {
    pub fn count(&self) -> usize {
        self.unpacked.len()
    }

    pub fn fingerprint(&self) -> u64 {
        self.print
    }

    pub fn unpacked(&self) -> usize {
        self.unpacked.iter().filter(|tile| tile.lock().is_ok_and(|tile| tile.strong_count() > 0)).count()
    }

    pub fn get(&self, number: usize) -> Arc<Tile> {
        let mut known = self.unpacked[number].lock().unwrap_or_else(PoisonError::into_inner);
        known.upgrade().unwrap_or_else(|| {
            let bytes = &self.bytes[self.starts[number]..self.starts[number + 1]];
            let tile =
                packed_tile::unpack(bytes, number, &self.layout, &self.summaries, self.terrain.clone());
            let tile = Arc::new(tile);
            *known = Arc::downgrade(&tile);
            tile
        })
    }
}

impl PackedMesh {
    /// Of one that has not been cut since it was built.
    pub fn of(mesh: &NavMesh, loose: Vec<GateId>, workers: &Workers) -> Self {
        let (layout, numbers) = (&*mesh.layout, Vec::from_iter(0..mesh.tiles.count()));
        let tiles = workers.map(&numbers, |&number| packed_tile::pack(&mesh.tiles[number], number));
        let head = Head {
            bounds: numbers.iter().map(|&number| layout.index.bounds_of(number)).collect(),
            links: layout.links.clone(),
            links_from: layout.links_from.clone(),
            wall_tiles: layout.wall_tiles.clone(),
            cutters: layout.cutters.clone(),
            summaries: mesh.summaries.iter().map(|summary| Summary::clone(summary)).collect(),
            lengths: tiles.iter().map(|tile| tile.len() as u32).collect(),
            mark_unit: mesh.mark_unit,
            print: mesh.fingerprint(),
        };
        // Neither the writer nor any of our types can fail.
        let bytes = [postcard::to_stdvec(&head).unwrap_or_default(), tiles.concat()].concat();
        Self { body: layout.body, loose, revision: REVISION, bytes: Arc::new(bytes.into()) }
    }

    /// Whether this release can read it.
    pub fn is_current(&self) -> bool {
        self.revision == REVISION
    }

    /// `None` unless it is current and holds together.
    pub fn open(&self, terrain: Option<&Arc<HeightMap>>) -> Option<NavMesh> {
        let (mut head, tiles): (Head, _) = postcard::take_from_bytes(&self.bytes).ok()?;
        let length: u64 = head.lengths.iter().map(|&length| u64::from(length)).sum();
        if !(self.is_current() && self.body.is_sound() && head.is_sound() && length == tiles.len() as u64) {
            return None;
        }
        let mut starts = vec![self.bytes.len() - tiles.len()];
        for (number, &length) in head.lengths.iter().enumerate() {
            starts.push(starts[number] + length as usize);
        }
        for tile in &mut head.wall_tiles {
            tile.bare.terrain = terrain.cloned();
        }
        let layout = Arc::new(Layout {
            body: self.body,
            index: BoxIndex::new(head.bounds),
            has_shortcuts: head.links.iter().any(Link::is_shortcut),
            links: head.links,
            links_from: head.links_from,
            wall_tiles: head.wall_tiles,
            cutters: head.cutters,
        });
        let summaries: Arc<[Arc<Summary>]> = head.summaries.into_iter().map(Arc::new).collect();
        let tiles = PackedTiles {
            bytes: self.bytes.clone(),
            starts,
            layout: layout.clone(),
            summaries: summaries.clone(),
            terrain: terrain.cloned(),
            unpacked: summaries.iter().map(|_| Mutex::default()).collect(),
            print: head.print,
        };
        Some(NavMesh::assemble(layout, Tiles::new(Whole::Packed(tiles.into())), summaries, head.mark_unit))
    }
}
