//! What an NPC's own keys and flags say of it: how it starts, what wakes it, and what it fights with.

use denizen_core::internal::{Archetype, NpcSetup, Role, Sleep, StandIn, UseRule};

use super::reader::Reader;
use crate::Game;
use crate::engine::Dialect;
use crate::entity::equipment;

const WAITS_TILL_SEEN: u32 = 1;
const HEEDS_CLIP: u32 = 4;
const PRISONER: u32 = 16;
const WAITS_FOR_SCRIPT: u32 = 128;
const MAKER_HEEDS_CLIP: u32 = 8;

const QUAKE_AMBUSH: u32 = 1 | 2;
const QUAKE_CRUCIFIED: u32 = 1;

const TURRET_STARTS_ITSELF: u32 = 32;
const TURRET_STARTS_OFF: u32 = 64;
const APACHE_WAITS: u32 = 4 | 64;
const OSPREY_WAITS: u32 = 64;

const BULLSEYE_NOT_SOLID: u32 = 1 << 16;
const BULLSEYE_UNHURT: u32 = 1 << 17;

/// A marker from which a grunt comes down when it is used.
pub const REPELLER: &str = "monster_grunt_repel";

pub fn is_turret(entity: &Reader) -> bool {
    matches!(entity.class(), "monster_turret" | "monster_miniturret" | "monster_sentry")
        || entity.class().starts_with("npc_turret_")
}

fn waits_for_use(entity: &Reader) -> bool {
    match entity.class() {
        "monster_boss" => entity.rules == Dialect::Quake,
        "monster_apache" => entity.flag(APACHE_WAITS),
        "monster_osprey" => entity.flag(OSPREY_WAITS),
        class => class == REPELLER,
    }
}

/// How it starts asleep, if it does.
pub fn sleep(entity: &Reader) -> Option<Sleep> {
    if !entity.is_npc() {
        return None;
    }
    let in_plain_view = Sleep { wakes_for_damage: true, is_noticed: true, ..Sleep::default() };
    let is_off = match entity.rules {
        _ if !is_turret(entity) || entity.game == Game::Own => false,
        Dialect::Source => entity.flag(TURRET_STARTS_OFF),
        _ => entity.flag(TURRET_STARTS_OFF) | !entity.flag(TURRET_STARTS_ITSELF),
    };
    if is_off || waits_for_use(entity) || entity.switch("startburrowed") {
        return Some(Sleep { wakes_for_damage: entity.class() == "monster_sentry", ..Sleep::default() });
    }
    if entity.rules == Dialect::Quake {
        // It lies in wait, and no noise stirs it. One that patrols must stay awake to.
        let patrols = entity.target().is_some_and(|target| target.class() == "path_corner");
        return (entity.flag(QUAKE_AMBUSH) && !patrols)
            .then_some(Sleep { wakes_for_enemies: true, ..in_plain_view });
    }
    let usual = Sleep {
        wake_radius: entity.length("wakeradius"),
        wakes_squad: entity.switch("wakesquad"),
        ..Sleep::default()
    };
    match entity.number("sleepstate").unwrap_or(0.0) as i32 {
        1 => Some(Sleep { wakes_for_enemies: true, wakes_for_damage: true, wakes_in_view: true, ..usual }),
        2 | 4 => Some(Sleep { wakes_in_view: true, ..usual }),
        3 => Some(usual),
        _ if entity.rules == Dialect::Source && !is_turret(entity) && entity.flag(WAITS_FOR_SCRIPT) => {
            Some(in_plain_view)
        }
        _ => (entity.game != Game::Own && entity.flag(WAITS_TILL_SEEN))
            .then_some(Sleep { wakes_when_faced: true, ..in_plain_view }),
    }
}

pub fn use_rule(entity: &Reader) -> UseRule {
    match entity.game {
        Game::Own => UseRule::Usual,
        _ if is_turret(entity) => UseRule::Switches,
        _ if waits_for_use(entity) => UseRule::Wakes,
        Game::Quake => UseRule::Usual,
        Game::GoldSrc | Game::Source => UseRule::Alerts,
    }
}

pub fn is_prisoner(entity: &Reader) -> bool {
    entity.is_npc() && entity.rules == Dialect::GoldSrc && entity.flag(PRISONER)
}

pub fn heeds_clip(entity: &Reader) -> bool {
    match entity.class() {
        _ if entity.rules != Dialect::GoldSrc => false,
        "monstermaker" => entity.flag(MAKER_HEEDS_CLIP),
        _ => entity.is_npc() && entity.flag(HEEDS_CLIP),
    }
}

/// For an NPC or a maker.
pub fn setup(entity: &Reader) -> NpcSetup {
    let is_bullseye = entity.class() == "npc_bullseye";
    if !entity.is_npc() && entity.class() != "npc_maker" {
        return NpcSetup::default();
    }
    NpcSetup {
        health: is_bullseye.then(|| entity.positive("health")).flatten(),
        is_invulnerable: is_bullseye && entity.flag(BULLSEYE_UNHURT),
        is_passable: (is_bullseye && entity.flag(BULLSEYE_NOT_SOLID)) || entity.class() == "npc_enemyfinder",
        is_invisible: entity.class() == "npc_enemyfinder",
        feelings: entity.name_in("Relationship"),
        is_hurt_by_inputs: entity.game == Game::Source,
    }
}

/// The stand-in for a class, as an NPC's or a maker's keys have it.
pub fn equipped(entity: &Reader, class: &str, like: StandIn) -> StandIn {
    let unit = if entity.game == Game::Own {
        denizen_core::internal::QUAKE.metres_per_unit()
    } else {
        entity.metres(1.0)
    };
    let given = match class {
        "monster_zombie" if entity.rules == Dialect::Quake && entity.flag(QUAKE_CRUCIFIED) => {
            let (archetype, equipment) = (Archetype::Inert, Some("crucified".to_owned()));
            return StandIn { archetype, equipment, faction: "none".to_owned(), attacks: Vec::new(), ..like };
        }
        "monster_human_grunt" | REPELLER => {
            let bits = entity.positive("weapons").map(|bits| bits as u32);
            return bits.map_or(like.clone(), |bits| equipment::grunt_with(like, bits, unit));
        }
        _ if !equipment::can_carry(class) => return like,
        // Only Hammer's own maps can be trusted to have left it out on purpose.
        _ => entity.text("additionalequipment").or((entity.game == Game::Source).then_some("0")),
    };
    let Some(weapon) = given.map(|weapon| weapon.trim().to_lowercase()) else { return like };
    equipment::carrying(&like, &weapon, unit).unwrap_or_else(|| {
        entity.warn(&format!("has its class's usual weapon: {}", equipment::no_such(&weapon).message()));
        like
    })
}

pub fn role(entity: &Reader) -> Option<Role> {
    let Role::Npc(like) = &entity.data.role else { return None };
    Some(Role::Npc(equipped(entity, entity.class(), like.clone())))
}
