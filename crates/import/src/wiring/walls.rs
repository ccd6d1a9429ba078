//! Which still brush entities can go away, and so must stay out of the level's fixed geometry.

use std::collections::BTreeSet;

use denizen_core::internal::{Role, Shape, name_matches};
use glam::Vec3;

use super::as_connection;
use super::reader::Reader;
use crate::entity::{Entity, classes};
use crate::report::Report;

/// In map units: the narrowest slab that a body stands on, and how far above one a body may be placed.
const BODY_WIDTH: f32 = 32.0;
const DROP: f32 = 32.0;

const MOST_NAMED: usize = 20;

const STARTS_HIDDEN: u32 = 1;
const NEVER_SOLID: f32 = 1.0;
const ALWAYS_SOLID: f32 = 2.0;

pub struct Walls {
    /// In lower case: the targets that something removes. Those with wildcards are apart.
    killed: BTreeSet<String>,
    patterns: BTreeSet<String>,
    /// Where NPCs and players start, in order of X.
    feet: Vec<Vec3>,
    /// The labels and lines of those that stay because they are walked on.
    floors: Vec<(String, Option<u32>)>,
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
            let held = entity
                .keys
                .0
                .iter()
                .filter(|(key, _)| entity.class == "point_template" && name_matches("Template*", key));
            targets.extend(held.map(|(_, name)| name.trim().to_ascii_lowercase()));
        }
        let (patterns, killed) = targets.into_iter().partition(|target| target.contains('*'));
        let stands = |entity: &&Entity| {
            classes::is_npc(&entity.class) || classes::is_start(&entity.class) || entity.class == "info_node"
        };
        let mut feet: Vec<Vec3> = entities.iter().filter(stands).map(|entity| entity.position).collect();
        feet.sort_by(|a, b| a.x.total_cmp(&b.x));
        Self { killed, patterns, feet, floors: Vec::new() }
    }

    /// Gives a solid entity that has no other role its role, and its shapes to the level unless it is a wall.
    pub fn settle(&mut self, entity: &mut Entity, fixed: &mut Vec<Shape>) -> Role {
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
        let starts_off = is_switched && entity.switch("StartDisabled") == Some(true);
        if (is_breakable || is_switched || is_killed) && is_solid {
            if starts_off || !self.is_floor(entity) {
                return Role::Wall { solid: !starts_off };
            }
            self.floors.push((entity.label(), entity.line));
        }
        if is_breakable || class.ends_with("button") {
            // It still has to be hit or touched.
            fixed.extend(entity.shapes.iter().cloned());
        } else {
            fixed.append(&mut entity.shapes);
        }
        Role::Other
    }

    pub fn note_floors(&self, report: &Report) {
        let Some(&(_, line)) = self.floors.first() else { return };
        let named: Vec<&str> = self.floors.iter().take(MOST_NAMED).map(|floor| &*floor.0).collect();
        let others = match self.floors.len() - named.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let cause = "what is walked on stays solid when it is broken, switched off or removed";
        report.note(line, format!("{cause}: {}{others}", named.join(", ")));
    }

    /// Only fixed geometry is walked on, so a slab, or whatever someone starts on, has to be that.
    fn is_floor(&self, entity: &Entity) -> bool {
        let (width, half) = (entity.size.x.min(entity.size.y), entity.size * 0.5);
        let (low, high) = (
            (entity.position - half).with_z(entity.position.z + half.z - 1.0),
            entity.position + half + Vec3::Z * DROP,
        );
        let mut near = self.feet[self.feet.partition_point(|feet| feet.x < low.x)..]
            .iter()
            .take_while(|feet| feet.x <= high.x);
        (width >= BODY_WIDTH && entity.size.z <= width * 0.5)
            || near.any(|feet| feet.cmpge(low).all() && feet.cmple(high).all())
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
