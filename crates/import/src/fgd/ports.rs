//! Each class's inputs and outputs, as the loader and the runtime have them.

use denizen_core::internal::{
    COMMON_INPUTS, COMMON_OUTPUTS, Device, DoorLogic, EntityData, LevelData, QUAKE, Role,
};

use super::class::{Class, Key, Sort};
use crate::report::Report;
use crate::{Game, GameFiles, HUMAN, Scope, wiring};

/// Besides those whose names start with `Set`, `Add` or `Remove`.
const TAKE_A_PARAMETER: &str = "Subtract Multiply Divide InValue RefireTime LowerRandomBound UpperRandomBound \
    SpawnMultiple UpdateEnemyMemory ForgetEntity OpenAwayFrom ForceSpawnAtEntityOrigin ForceNPCToActBusy \
    InsertSound ChangePathCorner FlyToPathTrack FlyToSpecificTrackViaPath";
const GIVE_A_NUMBER: [&str; 3] = ["OutValue", "OnGetValue", "OnHealthChanged"];

pub fn add(class: &mut Class) {
    // These are made from their roles, once the level is checked.
    let device = match class.name.as_str() {
        "denizen_door" => Device::Door(DoorLogic::plain(false)),
        "denizen_platform" => Device::Platform { corners: Vec::new(), loops: true, top_speed: None },
        "denizen_link" => Device::Switch,
        _ => loaded_device(class),
    };
    if device != Device::Unsimulated {
        add_of(class, &device);
    }
}

pub fn add_of(class: &mut Class, device: &Device) {
    class.inputs.extend(device.inputs().iter().chain(COMMON_INPUTS).map(|&input| input.to_owned()));
    class.outputs.extend(device.outputs().iter().chain(COMMON_OUTPUTS));
}

/// Asking the loader, with every name filled in, means that the two cannot disagree.
fn loaded_device(class: &Class) -> Device {
    let filled = |key: &Key| {
        let is_name = key.default.is_empty() && matches!(key.sort, Sort::Text | Sort::Target);
        (key.name.clone(), if is_name { "something".to_owned() } else { key.default.clone() })
    };
    let keys = class.keys.iter().map(filled).collect();
    let entity = EntityData { keys, ..EntityData::new(&class.name, "", [0.0; 3], Role::Other) };
    let mut level = LevelData::new(String::new(), QUAKE, HUMAN, Vec::new(), vec![entity]);
    wiring::wire(
        &mut level,
        Game::Source,
        &GameFiles::new([], Scope::default()),
        &Report::new(String::new()),
    );
    level.entities.pop().map(|entity| entity.logic.device).unwrap_or_default()
}

/// Hammer lets a parameter be typed only if the input has a type. A kind's own handlers all take one.
pub fn input_type(input: &str) -> &'static str {
    let takes_one = ["Set", "Add", "Remove"].iter().any(|verb| input.starts_with(verb))
        || TAKE_A_PARAMETER.split(' ').any(|known| known == input)
        || !input.starts_with(char::is_uppercase);
    if takes_one { "string" } else { "void" }
}

pub fn output_type(output: &str) -> &'static str {
    if GIVE_A_NUMBER.contains(&output) { "float" } else { "void" }
}
