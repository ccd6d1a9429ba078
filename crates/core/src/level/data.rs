//! A level as plain data, free of any editor's dialect. Importers make it; baking consumes it.
//!
//! Everything is in metres and seconds, with Y up.

#![expect(missing_docs, reason = "only sibling crates see these")]

use std::sync::Arc;

use denizen_nav::mesh::{MeshPlan, PackedMesh};
use denizen_nav::space::{DoorData, PlatformData};
use denizen_nav::{HeightMap, Shape};
use serde::{Deserialize, Serialize};

use super::entities::devices::Logic;
use super::frame::Frame;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelData {
    /// The file that it came from, for messages.
    pub file: String,
    pub frame: Frame,
    /// The body that this sort of level was built for.
    pub usual_body: Hull,
    /// Everything that never moves, including that of entities such as walls.
    pub shapes: Vec<Shape>,
    pub entities: Vec<EntityData>,
    /// The host's own navmesh, which takes the place of a bake.
    pub navmesh: Option<Shape>,
    /// The bakes that a shipped level came with.
    pub bakes: Vec<MeshPlan>,
    /// Those of a large one.
    #[serde(default)]
    pub packed: Vec<PackedMesh>,
    #[serde(default)]
    pub terrain: Option<Arc<HeightMap>>,
}

impl LevelData {
    pub fn new(
        file: String,
        frame: Frame,
        usual_body: Hull,
        shapes: Vec<Shape>,
        entities: Vec<EntityData>,
    ) -> Self {
        Self {
            file,
            frame,
            usual_body,
            shapes,
            entities,
            navmesh: None,
            bakes: Vec::new(),
            packed: Vec::new(),
            terrain: None,
        }
    }
}

/// An upright cylinder standing on its base.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hull {
    pub radius: f32,
    pub height: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityData {
    /// In lower case.
    pub class: String,
    /// Its targetname; may be empty.
    pub name: String,
    /// The feet of an NPC or a player start; the centre of an entity made of shapes.
    pub position: [f32; 3],
    /// What an entity made of shapes turns about, if its author has said.
    #[serde(default)]
    pub pivot: Option<[f32; 3]>,
    /// Degrees anticlockwise from +X, seen from above.
    pub yaw: f32,
    /// As written, in order, duplicates included.
    pub keys: Vec<(String, String)>,
    /// The script that it comes from, if it is not the level's.
    pub file: Option<String>,
    /// Where it starts in a text file.
    pub line: Option<u32>,
    /// Its own shapes, as drawn. They block nothing unless its role says so.
    pub shapes: Vec<Shape>,
    pub role: Role,
    /// From its outputs to other entities' inputs, in the order written.
    pub connections: Vec<Connection>,
    pub logic: Logic,
}

/// What one of an entity's outputs sets off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Connection {
    pub output: String,
    pub target: String,
    pub input: String,
    /// If empty, the output's own value is passed on.
    pub parameter: String,
    pub delay: f32,
    /// `None` for no limit.
    pub times: Option<u32>,
    pub line: Option<u32>,
}

impl EntityData {
    /// A point with no keys and no logic.
    pub fn new(class: &str, name: &str, position: [f32; 3], role: Role) -> Self {
        Self {
            class: class.to_lowercase(),
            name: name.to_owned(),
            position,
            pivot: None,
            yaw: 0.0,
            keys: Vec::new(),
            file: None,
            line: None,
            shapes: Vec::new(),
            role,
            connections: Vec::new(),
            logic: Logic::default(),
        }
    }

    /// The last value of a key, unless that is empty.
    pub fn key(&self, name: &str) -> Option<&str> {
        self.keys
            .iter()
            .rev()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
            .filter(|value| !value.is_empty())
    }
}

/// The area that only the NPCs who `heed_clip` keep out of.
pub const MONSTER_CLIP: &str = "monster_clip";

/// What an entity is to the runtime.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// Kept with its keys, and otherwise inert.
    Other,
    /// As `Other`, but its position lies in the playable space: a light, an item, a node.
    Marker,
    PlayerStart,
    Npc(StandIn),
    Door(DoorData),
    Platform(PlatformData),
    /// It blocks bodies and sight until it is broken or switched off.
    Wall {
        solid: bool,
    },
    Link(LinkData),
    /// The floor inside the entity's shapes belongs to the area of this name.
    Area(String),
}

/// What to make of an NPC whose class has no kind of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandIn {
    pub archetype: Archetype,
    pub hull: Hull,
    /// One of the stock factions.
    pub faction: String,
    /// The name, without its ending, of the model that its class has unless a key gives it another.
    pub model: Option<String>,
    /// With none it has those of its archetype.
    #[serde(default)]
    pub attacks: Vec<StandInAttack>,
    #[serde(default)]
    pub lacks_melee: bool,
    /// What it has been given to fight with, if its class leaves that to the level.
    #[serde(default)]
    pub equipment: Option<String>,
}

/// One of a class's ranged attacks, in metres and seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandInAttack {
    pub name: String,
    pub delivered: Delivered,
    /// Of each hit.
    pub damage: f32,
    /// The shots in each attack.
    pub volley: u32,
    pub range: [f32; 2],
    pub cooldown: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Delivered {
    Hitscan { pellets: u32, spread: f32 },
    Projectile { speed: f32, radius: f32 },
    Grenade { fuse: f32, radius: f32 },
    Blast { radius: f32 },
    Leap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Archetype {
    /// Walks up to its enemies and hits them.
    Melee,
    /// Springs at its enemies.
    Leaper,
    /// Shoots, in squads, from cover.
    Shooter,
    /// Follows a player, and shoots.
    Guard,
    Flier,
    Swimmer,
    /// Stays where it was put and shoots what it sees.
    Turret,
    /// Follows a player, and runs from its enemies.
    Civilian,
    /// Dead from the start.
    Corpse,
    /// Stays where it was put and does nothing.
    Inert,
    /// As `Melee`, but it bounds onto roofs and off them.
    Jumper,
    /// As `Inert`, but it looks for enemies.
    Lookout,
    /// Follows a player, and fights hand to hand.
    Escort,
}

/// A way between two places on the floor that is not walked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkData {
    pub kind: AuthoredLink,
    pub from: [f32; 3],
    pub to: [f32; 3],
    pub two_way: bool,
    pub enabled: bool,
    /// The floors between a ladder's ends.
    #[serde(default)]
    pub landings: Vec<[f32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AuthoredLink {
    Ladder,
    Teleport,
    Jump,
}
