//! What sibling crates need of this one. It may change in any release.

mod methods;

pub use crate::animation::data::*;
pub use crate::brain::declaration::{Declaration, Fallback, Parameter, Sort, TRAVEL_PARAMETERS};
pub use crate::brain::runaways::{RESTING, Ration};
pub use crate::error::{did_you_mean, is_slip, likeliest, not_among};
pub use crate::faction::stock_factions;
pub use crate::kind::costume::{Costume, Wardrobe};
pub use crate::kind::words::{ScriptWords, Usage};
pub use crate::level::data::*;
pub use crate::level::frame::{Frame, METRES, QUAKE, UpAxis, frame_of};
pub use crate::level::meshes::Bakery;
pub use crate::logic::data::*;
pub use crate::player::{PlayerBody, PlayerShot};
pub use crate::save::difference::differences;
pub use crate::save::envelope::Format;
pub use crate::spawn::internal::*;
pub use crate::stock::kinds::stock_kinds;
pub use crate::stock::{stock_conditions, stock_tasks};
pub use crate::threat::THREAT_NUMBERS;
pub use crate::world::blueprint::{Blueprint, Recipe};
pub use crate::world::outline::KindOutline;
pub use crate::world::peek;
pub use crate::world::profile::{Effort, Profiled};
pub use crate::world::saving::SAVE;
pub use crate::world::tape::{Entry as TapeEntry, Reel, Tape};
pub use crate::world::wiring::backstage::{Backstage, KindFacts, OUT_OF_REACH};
pub use denizen_nav::audit::MOST_TICKS;
pub use denizen_nav::math::{WORLD_LIMIT, yaw_of};
pub use denizen_nav::mesh::MeshPlan;
pub use denizen_nav::{Material, Shape};
pub use methods::*;
