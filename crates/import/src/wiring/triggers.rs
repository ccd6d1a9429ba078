//! Volumes that bodies set off.

use denizen_core::internal::{Device, Effect, Role, TriggerData};

use super::reader::Reader;
use crate::engine::Dialect;

const SOURCE_PLAYERS: u32 = 1;
const SOURCE_NPCS: u32 = 2;
const SOURCE_ONLY_ALLIES: u32 = 16;
const SOURCE_PLAYERS_IN_VEHICLES: u32 = 32;
const SOURCE_EVERYTHING: u32 = 64;
const SOURCE_PLAYERS_ON_FOOT: u32 = 512;
const SOURCE_NPCS_IN_VEHICLES: u32 = 2048;
/// On a teleport, the bit for players in vehicles means this as well.
const SOURCE_KEEPS_ANGLES: u32 = 32;
const SOURCE_LOOKS_ONCE: u32 = 128;

const GOLDSRC_MONSTERS: u32 = 1;
const GOLDSRC_NO_PLAYERS: u32 = 2;
const GOLDSRC_HURT_STARTS_OFF: u32 = 2;
const GOLDSRC_HURT_NO_PLAYERS: u32 = 8;
const GOLDSRC_HURT_ONLY_PLAYERS: u32 = 32;

/// On a teleport it shuts monsters out, and on any other trigger, touch itself.
const QUAKE_RESTRICTED: u32 = 1;

pub fn read(entity: &Reader, starts_disabled: &mut bool) -> Option<Device> {
    let effect = match entity.class() {
        "trigger_once" | "trigger_secret" => Effect::Fire { wait: None },
        "trigger_multiple" => {
            let wait = entity.number("wait").filter(|&wait| wait != 0.0).unwrap_or(0.2);
            Effect::Fire { wait: (wait > 0.0).then_some(wait) }
        }
        "trigger_look" => Effect::Look {
            target: entity.required("target")?,
            seconds: entity.number("LookTime").unwrap_or(0.5).max(0.0),
            cosine: entity.number("FieldOfView").unwrap_or(0.9),
            timeout: entity.positive("Timeout"),
            once: entity.flag(SOURCE_LOOKS_ONCE),
        },
        "trigger_hurt" => {
            *starts_disabled |= entity.rules == Dialect::GoldSrc && entity.flag(GOLDSRC_HURT_STARTS_OFF);
            hurt(entity)
        }
        "trigger_teleport" => teleport(entity)?,
        _ => return None,
    };
    let is_fired = matches!(effect, Effect::Fire { .. });
    let [players, npcs] = touchers(entity, &effect);
    let only_allies = entity.rules == Dialect::Source && entity.flag(SOURCE_ONLY_ALLIES);
    Some(Device::Trigger(TriggerData {
        players,
        npcs,
        only_allies,
        facing: Some(entity.data.yaw).filter(|&yaw| {
            entity.rules == Dialect::Quake
                && is_fired
                && (yaw != 0.0 || entity.number("angle") == Some(360.0))
        }),
        filter: entity.name_in("filtername"),
        effect,
    }))
}

fn touchers(entity: &Reader, effect: &Effect) -> [bool; 2] {
    match (entity.rules, effect) {
        (_, Effect::Look { .. }) => [true, false],
        // Nobody here is ever in a vehicle.
        (Dialect::Source, _) => [
            (entity.flag(SOURCE_PLAYERS | SOURCE_PLAYERS_ON_FOOT | SOURCE_EVERYTHING)
                || entity.text("spawnflags").is_none())
                && !entity.flag(SOURCE_PLAYERS_IN_VEHICLES),
            entity.flag(SOURCE_NPCS | SOURCE_ONLY_ALLIES | SOURCE_EVERYTHING)
                && !entity.flag(SOURCE_NPCS_IN_VEHICLES),
        ],
        (Dialect::GoldSrc, Effect::Hurt { .. }) => {
            [!entity.flag(GOLDSRC_HURT_NO_PLAYERS), !entity.flag(GOLDSRC_HURT_ONLY_PLAYERS)]
        }
        (Dialect::GoldSrc, _) => [!entity.flag(GOLDSRC_NO_PLAYERS), entity.flag(GOLDSRC_MONSTERS)],
        (Dialect::Quake, Effect::Hurt { .. }) => [true, true],
        (Dialect::Quake, Effect::Teleport { .. }) => [true, !entity.flag(QUAKE_RESTRICTED)],
        // One with health is shot, and not touched.
        (Dialect::Quake, _) => [!entity.flag(QUAKE_RESTRICTED) && entity.positive("health").is_none(), false],
    }
}

/// Each game gives the damage of one second.
fn hurt(entity: &Reader) -> Effect {
    let damage = entity.number("damage").or(entity.number("dmg"));
    match entity.rules {
        Dialect::Quake => {
            Effect::Hurt { amount: damage.filter(|&damage| damage != 0.0).unwrap_or(5.0), every: 1.0 }
        }
        _ => Effect::Hurt { amount: damage.unwrap_or(10.0) * 0.5, every: 0.5 },
    }
}

fn teleport(entity: &Reader) -> Option<Effect> {
    let is_quakes = entity.rules == Dialect::Quake;
    // Its link already knows where each game puts the traveller's feet.
    let rise = match (&entity.data.role, entity.target()) {
        (Role::Link(link), Some(target)) if is_quakes => link.to[1] - target.data.position[1],
        _ => 0.0,
    };
    Some(Effect::Teleport {
        destination: entity.name_in("target")?,
        rise,
        landmark: entity.name_in("landmark").filter(|_| entity.rules == Dialect::Source),
        keeps_yaw: entity.rules == Dialect::Source && entity.flag(SOURCE_KEEPS_ANGLES),
        crushes: is_quakes,
        on_use: is_quakes && !entity.data.name.is_empty(),
    })
}
