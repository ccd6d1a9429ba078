//! What sibling crates need of this one. It may change in any release.

mod methods;

pub use crate::animation::{AttachmentData, BonePose, ClipData, ClipEventData, ModelData};
pub use crate::blueprint::{Blueprint, Division, FoundModel, KindFacts, KindOutline, ModelFinder, Recipe};
pub use crate::brain::{
    Declaration, Fallback, Parameter, RESTING, Ration, Sort, TRAVEL_PARAMETERS, Usage, timer_part,
};
pub use crate::calendar::{Hours, clock_face};
pub use crate::error::{did_you_mean, is_slip, likeliest, not_among};
pub use crate::event::{Detail, EVENT_SIGNATURES, EVENTS, Field, describe};
pub use crate::faction::stock_factions;
pub use crate::kind::ScriptWords;
pub use crate::level::{
    Aim, Archetype, AssaultCue, AuthoredLink, Bake, Bakery, Beat, BusyData, COMMON_INPUTS, COMMON_OUTPUTS,
    Choreography, Connection, CornerData, Delivered, Device, DirectiveData, Directory, DoorLogic,
    DoorManners, Effect, EntityData, Feeling, FilterTest, Frame, GlobalData, GlobalState, GoalData, Hull,
    LeadData, LevelData, LinkData, Logic, METRES, MONSTER_CLIP, MOST_SAMPLES, MakerData, NpcSetup, QUAKE,
    RelationshipData, Role, SCENE_OUTPUTS, SceneData, SceneRules, SentenceData, Sleep, StandIn,
    StandInAttack, Start, StationData, Supply, TriggerData, UpAxis, UseRule, check_terrain, frame_of,
    name_matches,
};
pub use crate::parcel::Parcel;
pub use crate::player::{PlayerBody, PlayerShot};
pub use crate::population::{Addressee, Effort, Export, Likeness, Stance};
pub use crate::save::{Format, SAVE, differences};
pub use crate::scene::OUT_OF_REACH;
pub use crate::spawn::{ColumnLabels, SpawnPlan, SpawnRules, SpawnSource, Written};
pub use crate::stock::stock_kinds;
pub use crate::tasks::{stock_conditions, stock_tasks};
pub use crate::threat::THREAT_NUMBERS;
pub use crate::value::DEEPEST_VALUE;
pub use crate::world::{
    ArgumentSort, Backstage, Border, BorderAnswer, BorderInput, Entry as TapeEntry, INPUTS, Signature, Tape,
    TapeOwner,
};
pub use denizen_nav::audit::MOST_TICKS;
pub use denizen_nav::collision::Probe;
pub use denizen_nav::math::{Bounds, WORLD_LIMIT, heading, yaw_of};
pub use denizen_nav::mesh::MeshPlan;
pub use denizen_nav::space::{Corner, DoorData, DoorMotion, Openers, PlatformData, Service, Turning};
pub use denizen_nav::{HeightMap, Material, Shape};
pub use methods::*;

/// What the inspector, the console, tests and playtests read.
pub mod peek {
    pub use crate::peek::*;
}
