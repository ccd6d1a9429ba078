//! Makers and templates.

use denizen_core::internal::{Device, MakerData, QUAKE, Supply};

use super::reader::Reader;
use crate::Game;
use crate::entity::{Bestiary, classes};

const SOURCE_FADES: u32 = 16;
const SOURCE_ENDLESS: u32 = 32;
const SOURCE_UNSEEN: u32 = 128;
const SOURCE_ALWAYS_IN_RADIUS: u32 = 256;

const GOLDSRC_STARTS_ON: u32 = 1;
const GOLDSRC_CYCLIC: u32 = 4;

/// Seconds between the tries of a maker that only waits for a free slot.
const EAGER: f32 = 0.1;

pub fn read(entity: &Reader, starts_disabled: &mut bool) -> Option<Device> {
    let maker = match entity.class() {
        "point_template" => return Some(Device::Template { holds: entity.names_in("Template") }),
        "env_entity_maker" => {
            return Some(Device::TemplateMaker { template: entity.required("EntityTemplate")? });
        }
        class if !class.contains("maker") => return None,
        _ if entity.text("monstertype").is_some() => goldsrc(entity, starts_disabled)?,
        _ => source(entity)?,
    };
    Some(Device::Maker(Box::new(maker)))
}

fn limit(count: Option<f32>) -> Option<u32> {
    count.map(|count| count as u32).filter(|&count| count > 0)
}

fn goldsrc(entity: &Reader, starts_disabled: &mut bool) -> Option<MakerData> {
    let (is_named, count) = (!entity.data.name.is_empty(), limit(entity.number("monstercount")));
    let (every, one_per_use) =
        (entity.positive("delay").unwrap_or(EAGER), is_named && entity.flag(GOLDSRC_CYCLIC));
    let supply = class_supply(entity, entity.text("monstertype")?, entity.text("netname"), None)?;
    *starts_disabled = is_named && !entity.flag(GOLDSRC_STARTS_ON);
    Some(MakerData {
        supply,
        count,
        most_alive: limit(entity.number("m_imaxlivechildren")),
        first_after: if is_named { 0.0 } else { every },
        every,
        one_per_use,
        radius: 0.0,
        scatter: 0.0,
        destinations: None,
        unseen: false,
        fades: count != Some(1),
    })
}

fn source(entity: &Reader) -> Option<MakerData> {
    let (name, squad) = (entity.text("NPCTargetname"), entity.text("NPCSquadname"));
    let supply = match (entity.text("TemplateName"), entity.text("NPCType")) {
        (Some(template), _) => Supply::Template(template.to_owned()),
        (_, Some(class)) => class_supply(entity, class, name, squad)?,
        _ => class_supply(entity, &own_class(entity)?, name, squad)?,
    };
    let is_scattered = entity.flag(SOURCE_ALWAYS_IN_RADIUS) && matches!(supply, Supply::Template(_));
    Some(MakerData {
        supply,
        count: Some(entity.number("MaxNPCCount").unwrap_or(1.0) as u32)
            .filter(|_| !entity.flag(SOURCE_ENDLESS)),
        most_alive: limit(entity.number("MaxLiveChildren")),
        first_after: EAGER,
        every: entity.positive("SpawnFrequency").unwrap_or(EAGER),
        one_per_use: false,
        radius: entity.length("Radius").filter(|_| is_scattered).unwrap_or(0.0),
        scatter: entity.length("Radius").unwrap_or(0.0),
        destinations: entity.name_in("DestinationGroup"),
        unseen: entity.flag(SOURCE_UNSEEN),
        fades: entity.flag(SOURCE_FADES | SOURCE_ENDLESS),
    })
}

/// A maker of one class only is named after it, as `npc_antlionmaker` is.
fn own_class(entity: &Reader) -> Option<String> {
    let stem = entity.class().split("maker").next()?.trim_end_matches('_').trim_end_matches("_template");
    if classes::is_maker(entity.class()) && !classes::is_npc(stem) && !entity.data.name.is_empty() {
        entity.warn("does nothing: it names no NPC to make");
    }
    classes::is_npc(stem).then(|| stem.to_owned())
}

/// `None` for a maker of things that are no NPCs, which is left to the host.
fn class_supply(entity: &Reader, class: &str, name: Option<&str>, squad: Option<&str>) -> Option<Supply> {
    let class = class.to_lowercase();
    if ["item_", "weapon_", "ammo_", "prop_", "env_", "func_"].iter().any(|prefix| class.starts_with(prefix))
    {
        return None;
    }
    let scale = entity.level.frame.metres_per_unit();
    let bestiary = match entity.game {
        Game::Quake => Bestiary::quake(scale),
        Game::Own => Bestiary::goldsrc(QUAKE.metres_per_unit()),
        Game::GoldSrc => Bestiary::goldsrc(scale),
        Game::Source => Bestiary::source(scale),
    };
    let like = super::npcs::equipped(
        entity,
        &class,
        bestiary.with_usual_body(entity.level.usual_body).stand_in(&class),
    );
    let [name, squad] = [name, squad].map(|text| text.unwrap_or_default().to_owned());
    Some(Supply::Class { class, like, name, squad })
}
