//! Paths, and the parts of a level that move.

use denizen::{FixtureState, Path, PathStatus};
use godot::prelude::*;

use crate::convert::{strings, vector};

/// The answer to a path query.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenPath {
    /// Whether it gets to its goal.
    #[var(no_set)]
    complete: bool,
    /// Why not.
    #[var(no_set)]
    reason: GString,
    /// Its corners, on the floor.
    #[var(no_set)]
    points: PackedVector3Array,
    /// For each point, the sort of link that leads on from it, or nothing for a walk.
    #[var(no_set)]
    links: PackedStringArray,
    /// In metres.
    #[var(no_set)]
    length: f32,
}

impl DenizenPath {
    pub fn of(path: &Path) -> Gd<Self> {
        Gd::from_object(Self {
            complete: path.status == PathStatus::Complete,
            reason: path.reason.as_deref().unwrap_or_default().into(),
            points: path.points.iter().map(|point| vector(point.position)).collect(),
            links: strings(path.points.iter().map(|point| point.link.map_or("", |link| link.name()))),
            length: path.length,
        })
    }
}

/// A door, a platform, a wall that can go, an obstacle or a link.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenFixture {
    /// Its id.
    #[var(no_set)]
    id: i64,
    /// Its name.
    #[var(no_set)]
    name: GString,
    /// `door`, `platform`, `wall`, `obstacle` or `link`.
    #[var(no_set, rename = type)]
    sort: StringName,
    /// The box round it, where it is now.
    #[var(no_set)]
    bounds: Aabb,
    /// For a door: from 0, shut, to 1.
    #[var(no_set)]
    openness: f32,
    /// For a door: whether NPCs are kept from opening it.
    #[var(no_set)]
    locked: bool,
    /// False for a stopped platform, a wall that has gone or a link that is off.
    #[var(no_set)]
    enabled: bool,
}

impl DenizenFixture {
    pub fn new(id: u64, name: Option<&str>, state: FixtureState, bounds: Aabb) -> Gd<Self> {
        let (sort, openness, locked, enabled) = match state {
            FixtureState::Door { openness, locked, .. } => ("door", openness, locked, true),
            FixtureState::Platform { running, .. } => ("platform", 0.0, false, running),
            FixtureState::Wall { solid, .. } => ("wall", 0.0, false, solid),
            FixtureState::Link { enabled, .. } => ("link", 0.0, false, enabled),
            FixtureState::Obstacle => ("obstacle", 0.0, false, true),
            _ => ("other", 0.0, false, true),
        };
        Gd::from_object(Self {
            id: id.cast_signed(),
            name: name.unwrap_or_default().into(),
            sort: sort.into(),
            bounds,
            openness,
            locked,
            enabled,
        })
    }
}
