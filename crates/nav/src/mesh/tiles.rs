//! A mesh's tiles. Those of a packed mesh are unpacked when they are first asked for, and let go of once they are idle.
//!
//! A tile is the same whenever it is unpacked, so none of that can show in a result.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::packed::PackedTiles;
use super::tile::Tile;

type Table = Arc<[OnceLock<Arc<Tile>>]>;

/// The tiles as they were built, before any cut.
#[derive(Clone, Debug)]
pub(super) enum Whole {
    Built(Arc<[Arc<Tile>]>),
    Packed(Arc<PackedTiles>),
}

#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    /// By number: those that have been asked for.
    held: Table,
    /// The table before that, which keeps its tiles from being unpacked again for a while.
    resting: Option<Table>,
    whole: Whole,
    /// Those that differ from how they were built.
    cut: Arc<BTreeMap<usize, Arc<Tile>>>,
}

impl std::ops::Index<usize> for Tiles {
    type Output = Tile;

    #[inline(always)]
    fn index(&self, number: usize) -> &Tile {
        self.held[number].get_or_init(|| self.fetch(number))
    }
}

fn empty_table(count: usize) -> Table {
    (0..count).map(|_| OnceLock::new()).collect()
}

impl Tiles {
    pub(super) fn new(whole: Whole) -> Self {
        let held = match &whole {
            Whole::Built(tiles) => tiles.iter().cloned().map(OnceLock::from).collect(),
            Whole::Packed(tiles) => empty_table(tiles.count()),
        };
        Self { held, resting: None, whole, cut: Arc::default() }
    }

    pub fn count(&self) -> usize {
        self.held.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tile> {
        (0..self.count()).map(|number| &self[number])
    }

    #[cold]
    fn fetch(&self, number: usize) -> Arc<Tile> {
        self.cut.get(&number).cloned().unwrap_or_else(|| self.uncut(number))
    }

    pub fn uncut(&self, number: usize) -> Arc<Tile> {
        match &self.whole {
            Whole::Built(tiles) => tiles[number].clone(),
            Whole::Packed(tiles) => tiles.get(number),
        }
    }

    pub fn is_cut(&self, number: usize) -> bool {
        self.cut.contains_key(&number)
    }

    /// With some put in the place of those that it has.
    pub(super) fn with(&self, rebuilt: Vec<(usize, Tile)>) -> Self {
        let (mut held, mut cut) = (self.held.to_vec(), BTreeMap::clone(&self.cut));
        for (number, tile) in rebuilt {
            let uncut = self.uncut(number);
            if tile.is_laid_out_as(&uncut) {
                cut.remove(&number);
                held[number] = uncut.into();
            } else {
                let tile = Arc::new(tile);
                cut.insert(number, tile.clone());
                held[number] = tile.into();
            }
        }
        Self { held: held.into(), cut: cut.into(), ..self.clone() }
    }

    /// Lets go of those that have not been asked for since the last call but one.
    pub(super) fn release_idle(&mut self) {
        if let Whole::Packed(tiles) = &self.whole {
            self.resting = Some(std::mem::replace(&mut self.held, empty_table(tiles.count())));
        }
    }

    /// Lets go of all, and shares no table with any copy from now on.
    pub(super) fn release_all(&mut self) {
        self.release_idle();
        self.resting = None;
    }

    /// How many are in memory, for any world.
    pub fn unpacked(&self) -> usize {
        match &self.whole {
            Whole::Built(tiles) => tiles.len(),
            Whole::Packed(tiles) => tiles.unpacked(),
        }
    }

    /// It changes if polygons or portals are numbered differently. Saves hold it.
    pub fn fingerprint(&self) -> u64 {
        match &self.whole {
            Whole::Built(_) => fingerprint_of(FNV_OFFSET_BASIS, || self.iter()),
            Whole::Packed(tiles) => {
                fingerprint_of(tiles.fingerprint(), || self.cut.values().map(Arc::as_ref))
            }
        }
    }
}

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;

fn fingerprint_of<'a, I: Iterator<Item = &'a Tile>>(first: u64, tiles: impl Fn() -> I) -> u64 {
    let corners = tiles().flat_map(|tile| &tile.poly_bounds).flat_map(|bounds| [bounds.min, bounds.max]);
    let targets = tiles()
        .flat_map(|tile| &tile.portals)
        .flat_map(|portal| [portal.to.tile() as u32, portal.to.index() as u32]);
    let words = corners.flat_map(|corner| corner.to_array().map(f32::to_bits)).chain(targets);
    // FNV-1a, a word at a time.
    words.fold(first, |hash, word| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3))
}
