//! The flags by which a face of a Quake II map says what its brush is made of.

use denizen_core::internal::Material;

use crate::engine::Contents;

const SOLID: u32 = 0x1;
const WINDOW: u32 = 0x2;
const LAVA: u32 = 0x8;
const SLIME: u32 = 0x10;
const WATER: u32 = 0x20;
const MIST: u32 = 0x40;
const AREA_PORTAL: u32 = 0x8000;
const PLAYER_CLIP: u32 = 0x1_0000;
const MONSTER_CLIP: u32 = 0x2_0000;
const ORIGIN: u32 = 0x100_0000;
const LADDER: u32 = 0x2000_0000;

const SURFACE_SKY: u32 = 0x4;
const SURFACE_TRANSLUCENT: u32 = 0x10 | 0x20;
const SURFACE_HINT_OR_SKIP: u32 = 0x100 | 0x200;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct FaceFlags {
    pub contents: u32,
    pub surface: u32,
}

impl FaceFlags {
    /// The first face gives the contents, and any face can make the brush translucent.
    pub fn of_brush(mut faces: impl Iterator<Item = Self>) -> Self {
        let mut flags = faces.next().unwrap_or_default();
        for face in faces {
            flags.surface |= face.surface & SURFACE_TRANSLUCENT;
        }
        flags
    }

    pub fn is_ladder(self) -> bool {
        self.contents & LADDER != 0
    }

    /// `None` for plain solid, which leaves the textures' names to decide.
    pub fn contents(self) -> Option<Contents> {
        let has = |bits: u32| self.contents & bits != 0;
        let shows = |bits: u32| self.surface & bits != 0;
        let is_open = has(LAVA | SLIME | WATER | MIST | PLAYER_CLIP | MONSTER_CLIP) && !has(SOLID | WINDOW);
        if has(ORIGIN) {
            Some(Contents::Origin)
        } else if has(AREA_PORTAL) || shows(SURFACE_HINT_OR_SKIP) {
            Some(Contents::Empty)
        } else if is_open && has(MONSTER_CLIP) {
            Some(Contents::Of(Material::Clip))
        } else if is_open && has(LAVA | SLIME) {
            Some(Contents::Of(Material::Hazard))
        } else if is_open && has(WATER) {
            Some(Contents::Of(Material::Water))
        } else if is_open {
            Some(Contents::Empty)
        } else if has(WINDOW) || shows(SURFACE_TRANSLUCENT) {
            Some(Contents::Of(Material::Clip))
        } else if shows(SURFACE_SKY) {
            Some(Contents::Of(Material::Sky))
        } else {
            None
        }
    }
}
