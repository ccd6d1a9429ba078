//! Which still brush entities can go away or be moved, and so must stay out of the level's fixed geometry.

use std::collections::BTreeSet;

use denizen_core::internal::{Role, Shape, name_matches};

use super::as_connection;
use super::reader::Reader;
use crate::engine::is_world;
use crate::entity::{Entity, classes};

const STARTS_HIDDEN: u32 = 1;
const STARTS_WITHOUT_COLLISION: u32 = 256;
const NEVER_SOLID: f32 = 1.0;
const ALWAYS_SOLID: f32 = 2.0;

pub struct Walls {
    /// In lower case: the targets that something removes or moves. Those with wildcards are apart.
    killed: BTreeSet<String>,
    patterns: BTreeSet<String>,
    /// In lower case.
    npcs: BTreeSet<String>,
}

impl Walls {
    pub fn new(entities: &[Entity]) -> Self {
        let mut targets = Vec::new();
        for entity in entities {
            let written: Vec<_> =
                entity.keys.0.iter().filter_map(|(key, value)| as_connection(key, value)?.ok()).collect();
            let kills =
                written.iter().chain(&entity.connections).filter(|wire| name_matches("Kill*", &wire.input));
            targets.extend(kills.map(|wire| wire.target.to_ascii_lowercase()));
            targets.extend(
                entity.keys.get("killtarget").filter(|name| !name.contains('*')).map(str::to_ascii_lowercase),
            );
            if entity.class == "point_teleport" {
                targets.extend(entity.keys.get("target").map(str::to_ascii_lowercase));
            }
            if entity.class == "point_template" {
                let held = entity.keys.0.iter().filter(|(key, _)| name_matches("Template*", key));
                targets.extend(held.map(|(_, name)| name.trim().to_ascii_lowercase()));
            }
        }
        let (patterns, killed) = targets.into_iter().partition(|target| target.contains('*'));
        let npcs = entities.iter().filter(|entity| classes::is_character(&entity.class));
        Self { killed, patterns, npcs: npcs.map(|npc| npc.name.to_ascii_lowercase()).collect() }
    }

    /// Gives a solid entity that has no other role its role, and its shapes to the level unless it is a wall.
    pub fn settle(&self, entity: &mut Entity, fixed: &mut Vec<Shape>) -> Role {
        let class = entity.class.as_str();
        let is_breakable = class.starts_with("func_breakable");
        let is_switched = class == "func_wall_toggle"
            || (class == "func_brush"
                && !entity.name.is_empty()
                && entity.number("Solidity") != Some(ALWAYS_SOLID));
        let is_killed = class != "worldspawn"
            && !entity.name.is_empty()
            && (self.killed.contains(&entity.name.to_ascii_lowercase())
                || self.patterns.iter().any(|pattern| name_matches(pattern, &entity.name)));
        let is_solid = entity.shapes.iter().all(|shape| shape.material.stops_bodies());
        let is_dynamic = class.starts_with("prop_dynamic") && !entity.name.is_empty();
        let starts_off = (is_switched && entity.switch("StartDisabled") == Some(true))
            || (is_dynamic && entity.flag(STARTS_WITHOUT_COLLISION));
        let parent = entity.keys.get("parentname").or(entity.keys.get("movewith"));
        let parent = parent.and_then(|parent| parent.split(',').next()).filter(|_| !is_world(class));
        // What an NPC carries would stand in its way.
        if parent.is_some_and(|parent| self.npcs.contains(&parent.trim().to_ascii_lowercase())) {
            return Role::Other;
        }
        let is_loose = class.starts_with("prop_physics") || class.starts_with("func_physbox");
        if (is_breakable || is_switched || is_killed || is_loose || is_dynamic || parent.is_some())
            && is_solid
        {
            return Role::Wall { solid: !starts_off };
        }
        if is_breakable || class.ends_with("button") {
            // It still has to be hit or touched.
            fixed.extend(entity.shapes.iter().cloned());
        } else {
            fixed.append(&mut entity.shapes);
        }
        Role::Other
    }
}

/// The role of a wall that starts switched off, and so was never taken for something solid.
pub fn unbuilt(entity: &Reader) -> Option<Role> {
    let starts_off = match entity.class() {
        "func_wall_toggle" => entity.flag(STARTS_HIDDEN),
        "func_brush" => entity.switch("StartDisabled") && entity.number("Solidity") != Some(NEVER_SOLID),
        _ => false,
    };
    let has_body = entity.data.shapes.iter().any(|shape| shape.material.stops_bodies());
    (starts_off && has_body && entity.data.role == Role::Other).then_some(Role::Wall { solid: false })
}
