//! Which game a map was made for. The files look alike, and the same keys mean different things.

use std::collections::BTreeSet;

use denizen_core::Result;
use denizen_core::internal::Frame;

use crate::entity::{Bestiary, Keys};
use crate::malformed;
use crate::report::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    Quake,
    GoldSrc,
    Source,
}

impl Dialect {
    /// What the author chose on worldspawn, if anything.
    pub fn stated(world: &Keys) -> Result<Option<Self>> {
        match world.get("denizen_game").map(str::to_lowercase).as_deref() {
            None => Ok(None),
            Some("quake") => Ok(Some(Self::Quake)),
            Some("goldsrc") => Ok(Some(Self::GoldSrc)),
            Some(other) => {
                Err(malformed(format!("`denizen_game` is \"{}\": expected quake or goldsrc", excerpt(other))))
            }
        }
    }

    pub fn game(self) -> crate::Game {
        match self {
            Self::Quake => crate::Game::Quake,
            Self::GoldSrc => crate::Game::GoldSrc,
            Self::Source => crate::Game::Source,
        }
    }

    pub fn bestiary(self, frame: Frame) -> Bestiary {
        match self {
            Self::Quake => Bestiary::quake(frame.metres_per_unit()),
            Self::GoldSrc => Bestiary::goldsrc(frame.metres_per_unit()),
            Self::Source => Bestiary::source(frame.metres_per_unit()),
        }
    }
}

/// Beginnings of names that only one of the games uses.
struct Vocabulary {
    dialect: Dialect,
    classes: &'static str,
    keys: &'static str,
    textures: &'static str,
}

const VOCABULARIES: [Vocabulary; 2] = [
    Vocabulary {
        dialect: Dialect::Quake,
        classes: "monster_army monster_dog monster_ogre monster_knight monster_hell_knight monster_demon1 \
            monster_wizard monster_shambler monster_shalrath monster_enforcer monster_tarbaby monster_fish \
            monster_boss monster_oldone item_armor item_shells item_spikes item_rockets item_cells item_key \
            item_artifact_ weapon_nailgun weapon_super weapon_rocketlauncher weapon_grenadelauncher \
            weapon_lightning light_torch light_flame light_fluoro light_globe func_door_secret func_detail_ \
            trigger_secret trap_",
        keys: "worldtype mangle _sunlight",
        textures: "*",
    },
    Vocabulary {
        dialect: Dialect::GoldSrc,
        classes: "monster_human_ monster_alien_ monster_scientist monster_barney monster_headcrab \
            monster_houndeye monster_bullchicken monster_barnacle monster_gargantua monster_generic \
            monstermaker scripted_ multi_manager multisource ambient_generic env_ ammo_ info_node infodecal \
            info_landmark item_suit item_battery item_healthkit weapon_crowbar weapon_9mm light_spot \
            light_environment func_ladder func_door_rotating func_water",
        keys: "maxrange skyname newunit rendermode renderamt rendercolor zhlt_ _light",
        textures: "! aaatrigger null",
    },
];

/// Each sort of clue counts once, so that one habit repeated many times does not outvote the rest.
#[derive(Default)]
pub struct Clues {
    named_game: Option<Dialect>,
    found: BTreeSet<(Dialect, &'static str)>,
}

impl Clues {
    /// The game that the editor was set up for.
    pub fn add_game(&mut self, game: &str) {
        self.named_game = match game.to_lowercase().as_str() {
            "quake" => Some(Dialect::Quake),
            "half-life" => Some(Dialect::GoldSrc),
            _ => None,
        };
    }

    pub fn add_entity(&mut self, keys: &Keys) {
        self.add(&keys.class(), |vocabulary| vocabulary.classes);
        for (key, _) in &keys.0 {
            self.add(key, |vocabulary| vocabulary.keys);
        }
    }

    pub fn add_texture(&mut self, texture: &str) {
        self.add(texture, |vocabulary| vocabulary.textures);
    }

    fn add(&mut self, name: &str, list: fn(&Vocabulary) -> &'static str) {
        let begins =
            |start: &&str| name.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
        for vocabulary in &VOCABULARIES {
            if let Some(clue) = list(vocabulary).split(' ').find(begins) {
                self.found.insert((vocabulary.dialect, clue));
            }
        }
    }

    pub fn verdict(&self) -> Option<Dialect> {
        let votes = |dialect| self.found.iter().filter(|clue| clue.0 == dialect).count();
        let (quake, goldsrc) = (votes(Dialect::Quake), votes(Dialect::GoldSrc));
        let leader = if quake > goldsrc { Dialect::Quake } else { Dialect::GoldSrc };
        self.named_game.or((quake != goldsrc).then_some(leader))
    }
}
