//! What a brush is made of, as its textures tell the map compiler.

use denizen_core::internal::Material;

use super::{Dialect, materials};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Marks its entity's pivot.
    Origin,
    /// Nothing to an NPC: a hint to the compiler, or a wall for players only.
    Empty,
    /// Stops sight and nothing else.
    Screen,
    /// Outlines a volume, and blocks nothing by itself.
    Trigger,
    /// Solid, with a texture that can have holes.
    Grate,
    Of(Material),
}

impl Contents {
    /// One special face decides for the whole brush, as it does in the compilers.
    pub fn of<'a>(textures: impl Iterator<Item = &'a str>, dialect: Dialect) -> Self {
        if dialect == Dialect::Source {
            return materials::contents(textures);
        }
        let names: Vec<String> = textures.map(bare_name).collect();
        let all = |among: &[&str]| names.iter().all(|name| among.contains(&name.as_str()));
        if let Some(contents) = names.iter().find_map(|name| Self::of_special(name)) {
            contents
        } else if all(&["skip"]) {
            // Quake's compilers only hide such faces; GoldSrc's drop the brush.
            if dialect == Dialect::Quake { Self::Of(Material::Clip) } else { Self::Empty }
        } else if all(&["trigger", "aaatrigger", "skip"]) {
            Self::Trigger
        } else if names.iter().any(|name| name.starts_with('{')) {
            Self::Grate
        } else {
            Self::Of(Material::Solid)
        }
    }

    fn of_special(name: &str) -> Option<Self> {
        Some(match (name, name.strip_prefix(['*', '!'])) {
            (_, Some(liquid)) if liquid.starts_with("lava") || liquid.starts_with("slime") => {
                Self::Of(Material::Hazard)
            }
            (_, Some(_)) | ("contentwater", _) => Self::Of(Material::Water),
            ("origin", _) => Self::Origin,
            ("hint" | "hintskip" | "splitface" | "boundingbox" | "areaportal", _) => Self::Empty,
            ("playerclip" | "contentempty" | "translucent" | "noclip", _) => Self::Empty,
            ("clip" | "monsterclip" | "npcclip" | "clipbevel" | "clipbevelbrush", _) => {
                Self::Of(Material::Clip)
            }
            _ if name.starts_with("cliphull") => Self::Of(Material::Clip),
            _ if name.starts_with("sky") => Self::Of(Material::Sky),
            _ if name.starts_with('@') => Self::Empty,
            _ => return None,
        })
    }
}

/// Editors that keep textures in folders write the folder too.
fn bare_name(texture: &str) -> String {
    texture.rsplit(['/', '\\']).next().unwrap_or(texture).to_ascii_lowercase()
}
