//! What sibling crates need of this one. It may change in any release.

mod methods;

pub use crate::level::{GlobalData, GlobalState, UseRule};

pub use crate::event::{Detail, EVENT_SIGNATURES, EVENTS, Field, describe};
pub use crate::world::ArgumentSort;

pub use crate::animation::{AttachmentData, BonePose, ClipData, ClipEventData, ModelData};
pub use crate::blueprint::{Blueprint, Division, FoundModel, KindFacts, KindOutline, ModelFinder, Recipe};
pub use crate::brain::{
    Declaration, Fallback, Parameter, RESTING, Ration, Sort, TRAVEL_PARAMETERS, Usage, timer_part,
};
pub use crate::calendar::{Hours, clock_face};
pub use crate::error::{did_you_mean, is_slip, likeliest, not_among};
pub use crate::faction::stock_factions;
pub use crate::kind::ScriptWords;
pub use crate::level::{
    Aim, Archetype, AssaultCue, AuthoredLink, Bakery, Beat, BusyData, COMMON_INPUTS, COMMON_OUTPUTS,
    Choreography, Connection, CornerData, Delivered, Device, DirectiveData, Directory, DoorLogic,
    DoorManners, Effect, EntityData, Feeling, FilterTest, Frame, GoalData, HOST_INPUTS, Hull, LeadData,
    LevelData, LinkData, Logic, METRES, MONSTER_CLIP, MakerData, NpcSetup, QUAKE, RelationshipData, Role,
    SCENE_OUTPUTS, SceneData, SceneRules, SentenceData, Sleep, StandIn, StandInAttack, Start, StationData,
    Supply, TriggerData, UpAxis, frame_of, name_matches,
};
pub use crate::level::{Bake, MOST_SAMPLES, PASTIME, check_terrain};
pub use crate::parcel::Parcel;
pub use crate::player::{PlayerBody, PlayerShot};
pub use crate::population::{Addressee, Effort, Export, Likeness, Stance};
pub use crate::save::{Format, SAVE, differences};
pub use crate::scene::OUT_OF_REACH;
pub use crate::spawn::{ColumnLabels, SpawnPlan, SpawnRules, SpawnSource, Written};
pub use crate::stock::stock_kinds;
pub use crate::tasks::{stock_conditions, stock_tasks};
pub use crate::threat::THREAT_NUMBERS;
pub use crate::value::{DEEPEST_VALUE, MOST_ITEMS};
pub use crate::world::{
    Backstage, Border, BorderAnswer, BorderInput, Entry as TapeEntry, INPUTS, Signature, Tape, TapeOwner,
};
pub use denizen_nav::audit::MOST_TICKS;
pub use denizen_nav::collision::Probe;
pub use denizen_nav::math::Bounds;
pub use denizen_nav::math::heading;
pub use denizen_nav::math::{WORLD_LIMIT, yaw_of};
pub use denizen_nav::mesh::MeshPlan;
pub use denizen_nav::space::{Corner, DoorData, DoorMotion, Openers, PlatformData, Service, Turning};
pub use denizen_nav::{HeightMap, Material, Shape};
pub use methods::*;

/// What the inspector, the console, tests and playtests read.
pub mod peek {
    pub use crate::peek::*;
}
