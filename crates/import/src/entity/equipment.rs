//! The weapons that a level hands to its NPCs, with their games' figures at normal skill.

use denizen_core::Error;
use denizen_core::internal::{Archetype, StandIn, did_you_mean};

use super::stand_in_attacks::Sort::{Bolt, Gun};
use super::stand_in_attacks::{Row, attacks_of};

/// Source's classes that fight with what they are given.
const CARRIERS: &str = "combine_s metropolice citizen barney alyx monk fisherman";

#[rustfmt::skip]
const GUNS: &[Row] = &[
    ("weapon_pistol",    "gun", Gun(1, 2.5),         3.0,  1, [0.0, 1500.0],   0.0, true),
    ("weapon_smg1",      "gun", Gun(1, 2.5),         3.0,  3, [0.0, 1400.0],   0.0, true),
    ("weapon_ar2",       "gun", Gun(1, 1.5),         3.0,  3, [65.0, 2048.0],  0.0, true),
    ("weapon_shotgun",   "gun", Gun(8, 5.0),         3.0,  1, [0.0, 500.0],    1.2, true),
    ("weapon_alyxgun",   "gun", Gun(1, 1.0),         3.0,  4, [60.0, 2048.0],  0.0, true),
    ("weapon_annabelle", "gun", Gun(1, 1.0),         30.0, 1, [0.0, 500.0],    1.5, true),
    ("weapon_rpg",       "gun", Bolt(1500.0, 200.0), 50.0, 1, [480.0, 6000.0], 4.0, true),
    ("grunt_shotgun",    "gun", Gun(5, 7.5),         5.0,  1, [0.0, 2048.0],   1.0, true),
];

const GRUNT_GRENADES: u32 = 2 | 4;
const GRUNT_SHOTGUN: u32 = 8;

pub fn can_carry(class: &str) -> bool {
    class.strip_prefix("npc_").is_some_and(|species| CARRIERS.split(' ').any(|carrier| carrier == species))
}

pub fn no_such(weapon: &str) -> Error {
    did_you_mean("stand-in for the weapon", weapon, GUNS.iter().map(|gun| gun.0))
}

/// With a weapon in place of its usual gun, or with `0` none. `None` for a weapon that is not known.
pub fn carrying(like: &StandIn, weapon: &str, metres_per_unit: f32) -> Option<StandIn> {
    let (mut attacks, _) = attacks_of(GUNS, weapon, metres_per_unit);
    let archetype = match (weapon, like.archetype) {
        ("0", Archetype::Guard) => Archetype::Civilian,
        ("weapon_crowbar" | "weapon_stunstick", Archetype::Guard) => Archetype::Escort,
        ("0" | "weapon_crowbar" | "weapon_stunstick", _) => Archetype::Melee,
        _ if attacks.is_empty() => return None,
        (_, usual) => usual,
    };
    if !attacks.is_empty() {
        attacks.extend(like.attacks.iter().skip(1).cloned());
    }
    let equipment = Some(if weapon == "0" { "unarmed" } else { weapon }.to_owned());
    Some(StandIn { archetype, attacks, equipment, lacks_melee: false, ..like.clone() })
}

/// GoldSrc's soldier has a bit for each weapon.
pub fn grunt_with(mut like: StandIn, weapons: u32, metres_per_unit: f32) -> StandIn {
    like.attacks.truncate(if weapons & GRUNT_GRENADES == 0 { 1 } else { 2 });
    if weapons & GRUNT_SHOTGUN != 0 {
        like.attacks
            .splice(..like.attacks.len().min(1), attacks_of(GUNS, "grunt_shotgun", metres_per_unit).0);
    }
    let equipment = match (weapons & GRUNT_SHOTGUN != 0, weapons & GRUNT_GRENADES != 0) {
        (false, true) => return like,
        (false, false) => "rifle",
        (true, false) => "shotgun",
        (true, true) => "shotgun_and_grenades",
    };
    StandIn { equipment: Some(equipment.to_owned()), ..like }
}
