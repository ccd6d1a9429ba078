//! Entities on their way from a file to the level, and what they mean in every format.

pub mod classes;
pub mod equipment;
pub mod keys;
mod own;
pub mod slips;
mod stand_in_attacks;
mod stand_ins;
mod usual_models;

use std::collections::BTreeMap;

use denizen_core::Result;
use denizen_core::internal::{Connection, DoorMotion, EntityData, Frame, Role, Shape};
use glam::Vec3;

use crate::report::{Report, excerpt};
use crate::{at_any_line, in_world, outside_world};
pub use keys::{Keys, numbers};
pub use stand_ins::Bestiary;

/// An entity that has its place and shapes, and no role yet.
pub struct Entity<'a> {
    pub class: String,
    pub name: String,
    pub keys: Keys,
    pub line: Option<u32>,
    /// In the file's units and axes. For an entity made of shapes, its pivot.
    pub origin: Option<Vec3>,
    /// In the file's units and axes: the feet of a body, or the centre of the shapes.
    pub position: Vec3,
    /// Of the box round its shapes, in the file's units and axes.
    pub size: Vec3,
    pub yaw: f32,
    /// Already in the world's terms.
    pub shapes: Vec<Shape>,
    pub connections: Vec<Connection>,
    pub frame: Frame,
    report: &'a Report,
}

impl<'a> Entity<'a> {
    pub fn new(keys: Keys, line: Option<u32>, frame: Frame, report: &'a Report) -> Self {
        Self {
            class: keys.class(),
            name: keys.get("targetname").unwrap_or_default().to_owned(),
            keys,
            line,
            origin: None,
            position: Vec3::ZERO,
            size: Vec3::ZERO,
            yaw: 0.0,
            shapes: Vec::new(),
            connections: Vec::new(),
            frame,
            report,
        }
    }

    /// Takes its position and size from the box round these points, if there are any.
    pub fn enclose(&mut self, points: impl Iterator<Item = Vec3>) {
        if let Some((low, high)) = box_around(points) {
            (self.position, self.size) = ((low + high) * 0.5, high - low);
        }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        let text = self.keys.get(key)?;
        self.report.note_key(&self.class, key);
        Some(text)
    }

    /// The key's numbers. A value that holds anything else is reported, and counts as unset.
    pub fn numbers(&self, key: &str) -> Option<Vec<f32>> {
        numbers(self.text(key)?).or_else(|| self.ignore(key, "numbers"))
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        keys::number(self.text(key)?).or_else(|| self.ignore(key, "a number"))
    }

    /// For speeds and sizes, where the engines read zero as unset.
    pub fn positive(&self, key: &str) -> Option<f32> {
        self.number(key).filter(|&number| number >= 1e-3)
    }

    pub fn switch(&self, key: &str) -> Option<bool> {
        keys::switch(self.text(key)?).or_else(|| self.ignore(key, "1 or 0"))
    }

    /// Whether any of these bits is among its `spawnflags`.
    pub fn flag(&self, bits: u32) -> bool {
        self.report.note_flags(&self.class, bits);
        let read = |text| keys::flags(text).or_else(|| self.ignore("spawnflags", "a number"));
        self.keys.get("spawnflags").and_then(read).unwrap_or(0) & bits != 0
    }

    pub fn ignore<T>(&self, key: &str, wanted: &str) -> Option<T> {
        self.warn(&keys::ignored(key, self.keys.get(key).unwrap_or_default(), wanted));
        None
    }

    pub fn to_world(&self, point: Vec3) -> [f32; 3] {
        self.frame.to_world(point.into())
    }

    pub fn metres(&self, length: f32) -> f32 {
        length * self.frame.metres_per_unit()
    }

    /// Warns with a sentence of which this entity is the subject.
    pub fn warn(&self, predicate: &str) {
        self.report.warn(self.line, format!("{} {predicate}", self.label()));
    }

    pub fn label(&self) -> String {
        label(&self.class, &self.name)
    }

    /// The one way into the level, so that nothing in it lies outside the world.
    pub fn finish(self, role: Role) -> Result<EntityData> {
        slips::report(&self);
        let position = self.to_world(self.position);
        let reachable =
            |by: [f32; 3]| in_world(by) && in_world((Vec3::from(position) + Vec3::from(by)).into());
        let stays_inside = match &role {
            Role::Door(door) => match door.motion {
                DoorMotion::Slide { by } => reachable(by),
                DoorMotion::Swing { pivot, .. } => in_world(pivot),
            },
            Role::Platform(platform) => platform.stops.iter().copied().all(reachable),
            Role::Link(link) => in_world(link.from) && in_world(link.to),
            _ => true,
        };
        if !(in_world(position) && stays_inside) {
            let place = if in_world(position) { "a place that it leads to" } else { "its position" };
            let error = outside_world(&format!("{}: {place}", self.label()));
            return Err(at_any_line(error, self.line));
        }
        let pivot = self.origin.filter(|&origin| origin != Vec3::ZERO).map(|origin| self.to_world(origin));
        let Self { class, name, keys: Keys(keys), line, yaw, shapes, connections, .. } = self;
        Ok(EntityData {
            class,
            name,
            position,
            pivot: pivot.filter(|&pivot| in_world(pivot) && pivot != position),
            yaw: yaw.rem_euclid(360.0) % 360.0,
            keys,
            line,
            shapes,
            role,
            connections,
            logic: Default::default(),
            file: None,
        })
    }
}

/// What messages call an entity.
pub fn label(class: &str, name: &str) -> String {
    let class = if class.is_empty() { "an entity".to_owned() } else { excerpt(class) };
    if name.is_empty() { class } else { format!("{class} `{}`", excerpt(name)) }
}

/// The lowest and highest corners.
pub fn box_around(points: impl Iterator<Item = Vec3>) -> Option<(Vec3, Vec3)> {
    points.map(|point| (point, point)).reduce(|(low, high), (point, _)| (low.min(point), high.max(point)))
}

/// A level's entities, for looking at one from another.
pub struct EntityLookup<'a> {
    by_name: BTreeMap<String, &'a Entity<'a>>,
    player_start: Option<&'a Entity<'a>>,
    bestiary: Bestiary,
}

impl<'a> EntityLookup<'a> {
    pub fn new(entities: &'a [Entity<'a>], bestiary: Bestiary) -> Self {
        // Reversed, so that the first of a name wins.
        let by_name = entities.iter().rev().map(|entity| (entity.name.to_lowercase(), entity)).collect();
        let starts = || entities.iter().filter(|entity| classes::is_start(&entity.class));
        let player_start = starts().find(|start| start.class == "info_player_start").or(starts().next());
        Self { by_name, player_start, bestiary }
    }

    /// What the entity's `target` key names. A name that matches nothing is reported.
    pub fn target_of(&self, entity: &Entity) -> Option<&'a Entity<'a>> {
        self.named_by(entity, "target")
    }

    pub fn named_by(&self, entity: &Entity, key: &str) -> Option<&'a Entity<'a>> {
        let name = entity.text(key)?;
        self.by_name.get(&name.to_lowercase()).copied().or_else(|| entity.ignore(key, "an entity's name"))
    }

    /// The role that the entity has whatever the format.
    pub fn role_of(&self, entity: &Entity) -> Role {
        if classes::is_character(&entity.class) {
            Role::Npc(self.bestiary.stand_in(&entity.class))
        } else if self.player_start.is_some_and(|start| std::ptr::eq(start, entity)) {
            Role::PlayerStart
        } else if classes::is_marker(&entity.class) && entity.origin.is_some() {
            Role::Marker
        } else {
            own::role(entity, self).unwrap_or(Role::Other)
        }
    }
}
