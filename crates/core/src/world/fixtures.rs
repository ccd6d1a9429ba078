//! The parts of a level that change: doors, platforms, walls, obstacles and switched links.

use std::sync::Arc;

use denizen_nav::math::heading;
use denizen_nav::mesh::GateId;
use denizen_nav::space::{self, Mechanism, Pose, Solid};
use denizen_nav::{Material, Shape};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{State, World};
use crate::error::{Error, ErrorKind, Result};
use crate::level::data::Role;
use crate::level::fittings::Door;
use crate::level::{Level, check_entity, check_shape};
use crate::save::audit::{Audit, require};
use crate::value::MOST_GENERATIONS;
use crate::value::{finite, invalid, position, within};
use crate::world::tape::taped;

/// A door, a platform, a wall that can go, an obstacle or an authored link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FixtureId {
    #[serde(rename = "gate")]
    number: u32,
    generation: u32,
}

impl FixtureId {
    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        u64::from(self.generation) << 24 | u64::from(self.number)
    }

    /// Undoes [`FixtureId::to_number`]. Any other number gives an id that every world calls stale.
    pub fn from_number(number: u64) -> Self {
        Self {
            number: number as u32 & 0xff_ffff,
            generation: u32::try_from(number >> 24).unwrap_or(u32::MAX),
        }
    }
}

/// Something to do to a fixture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Operation {
    /// Opens a door, even a locked one.
    Open,
    /// Shuts a door, once no NPC is in it.
    Close,
    /// Keeps NPCs from opening a door. They know, and plan round it.
    Lock,
    /// Undoes `Lock`.
    Unlock,
    /// Stops a door from moving. NPCs find out by trying it, and then plan round it for a time.
    Jam,
    /// Undoes `Jam`.
    Unjam,
    /// Makes a door move only by `Open` and `Close`. NPCs still ask for it.
    Manual,
    /// Undoes `Manual`.
    Automatic,
    /// Switches a link or a wall on, or starts a platform.
    Enable,
    /// Switches a link or a wall off, or stops a platform where it is.
    Disable,
    /// Reverses a door, a link or a wall, sends a lift to its next stop, or starts a platform that has stopped.
    Toggle,
}

/// A fixture as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum FixtureState {
    /// `openness` is from 0, shut, to 1.
    #[non_exhaustive]
    Door { openness: f32, locked: bool },
    /// `offset` is from where it is drawn.
    #[non_exhaustive]
    Platform { offset: [f32; 3], running: bool },
    /// A breakable or a wall that is switched on and off.
    #[non_exhaustive]
    Wall { solid: bool },
    /// An obstacle.
    Obstacle,
    /// An authored link.
    #[non_exhaustive]
    Link { enabled: bool },
}

/// Something solid that the host puts in the way. Its origin is the middle of its base.
///
/// ```
/// use denizen::Obstacle;
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let cart = world.add_obstacle(Obstacle::block([2.0, 2.0, 4.0]), [0.0; 3], 0.0)?;
/// assert!(!world.has_clear_line([-5.0, 1.0, 0.0], [5.0, 1.0, 0.0])?);
/// world.remove_fixture(cart)?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Obstacle(Shape);

impl Obstacle {
    /// A block of this size.
    pub fn block(size: [f32; 3]) -> Self {
        let [x, y, z] = size;
        Self(Shape::block([-x * 0.5, 0.0, -z * 0.5], [x * 0.5, y, z * 0.5], Material::Solid))
    }

    /// An upright cylinder, as an eight-sided prism round it.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        let rim = (0..8).map(|side| heading(side as f32 * 45.0 + 22.5) * radius * 1.083);
        let vertices = rim.flat_map(|point| [[point.x, 0.0, point.y], [point.x, height, point.y]]).collect();
        let walls = (0..8)
            .map(|side| (side * 2, (side * 2 + 2) % 16))
            .flat_map(|(a, b)| [[a, b, b + 1], [a, b + 1, a + 1]]);
        let caps = (1..7).flat_map(|side| [[1, side * 2 + 1, side * 2 + 3], [0, side * 2 + 2, side * 2]]);
        Self(Shape {
            vertices,
            triangles: walls.chain(caps).collect(),
            convex: true,
            material: Material::Solid,
        })
    }

    /// Lets sight through, as a fence does.
    #[must_use]
    pub fn see_through(self) -> Self {
        Self(Shape { material: Material::Clip, ..self.0 })
    }
}

/// Each gate's generation and name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Register(Vec<(u32, Option<Arc<str>>)>);

impl Register {
    pub fn new(level: &Level) -> Self {
        Self(
            level
                .fitted()
                .map(|entity| (0, (!entity.name.is_empty()).then(|| entity.name.as_str().into())))
                .collect(),
        )
    }

    /// This one, which must be as the level starts, with the generations of `saved` and the gates that it added.
    pub fn restored(mut self, saved: &Self, fittings: &[Option<usize>]) -> Self {
        for (entry, new) in saved.0.iter().zip(fittings) {
            new.and_then(|new| self.0.get_mut(new)).into_iter().for_each(|own| *own = entry.clone());
        }
        self.0.extend(saved.0.iter().skip(fittings.len()).cloned());
        self
    }

    /// Of one that was read back, from a level with so many fittings.
    pub fn audit(&self, fittings: usize) -> Audit {
        let is_sound = self.0.len() >= fittings && self.0.iter().all(|entry| entry.0 < MOST_GENERATIONS);
        require(is_sound, "the ids of the fixtures are out of range")
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The gates from `first` on that have names, with those.
    pub fn named_from(&self, first: usize) -> impl Iterator<Item = (u32, &Arc<str>)> {
        (0..).zip(&self.0).skip(first).filter_map(|(gate, entry)| Some((gate, entry.1.as_ref()?)))
    }
}

impl State {
    pub(super) fn identify(&self, gate: GateId) -> (FixtureId, Option<Arc<str>>) {
        let (generation, name) = self.register.0.get(gate.0 as usize).cloned().unwrap_or_default();
        (FixtureId { number: self.fixture_numbers.number(gate.0), generation }, name)
    }
}

fn pose(at: [f32; 3], yaw: f32) -> Result<Pose> {
    Ok(Pose::new(Vec3::ZERO, finite("the yaw", yaw)? % 360.0, position("the position", at)?))
}

impl World {
    pub(super) fn gate(&self, id: FixtureId) -> Result<GateId> {
        let is_current = |&gate: &u32| {
            self.state.register.0.get(gate as usize).is_some_and(|entry| entry.0 == id.generation)
        };
        let stale =
            || Error::new(ErrorKind::StaleId, "the fixture has been removed, or is from another world");
        (self.state.fixture_numbers.gate(id.number).filter(is_current).map(GateId))
            .filter(|&gate| !matches!(self.state.space.mechanism(gate), Some(Mechanism::Removed)))
            .ok_or_else(stale)
    }

    /// Every fixture, with its name.
    pub fn fixtures(&self) -> impl Iterator<Item = (FixtureId, Option<&str>)> {
        let entries = (0..).zip(&self.state.register.0).map(|(gate, (generation, name))| {
            (
                FixtureId { number: self.state.fixture_numbers.number(gate), generation: *generation },
                name.as_deref(),
            )
        });
        entries.filter(|&(id, _)| self.gate(id).is_ok())
    }

    /// The first fixture with this name.
    pub fn fixture_named(&self, name: &str) -> Result<FixtureId> {
        let found = self.fixtures().find(|(_, known)| *known == Some(name)).map(|(id, _)| id);
        found.ok_or_else(|| {
            crate::error::did_you_mean(
                "door, platform or link",
                name,
                self.fixtures().filter_map(|(_, name)| name),
            )
        })
    }

    pub(crate) fn bounds_of(&self, id: FixtureId) -> denizen_nav::math::Bounds {
        self.state.space.bounds_of(GateId(self.state.fixture_numbers.gate(id.number).unwrap_or(u32::MAX)))
    }

    /// How a fixture stands, for the host to draw it.
    pub fn fixture(&self, id: FixtureId) -> Result<FixtureState> {
        Ok(match self.state.space.mechanism(self.gate(id)?) {
            Some(Mechanism::Door(door)) => {
                FixtureState::Door { openness: door.openness(), locked: door.is_locked() }
            }
            Some(Mechanism::Platform(platform)) => {
                FixtureState::Platform { offset: platform.offset().into(), running: platform.is_running() }
            }
            Some(&Mechanism::Switch(enabled)) => FixtureState::Link { enabled },
            Some(&Mechanism::Wall(solid)) => FixtureState::Wall { solid },
            _ => FixtureState::Obstacle,
        })
    }

    /// Works a door, a platform, a wall or a link. Paths heed it from the next step.
    pub fn operate(&mut self, id: FixtureId, operation: Operation) -> Result<()> {
        taped!(self.operate(id, operation));
        use Operation::*;
        let gate = self.gate(id)?;
        match (self.state.space.mechanism_mut(gate), operation) {
            (Some(Mechanism::Door(door)), Open | Close) => door.set_open(operation == Open),
            (Some(Mechanism::Door(door)), Toggle) => door.set_open(!door.is_opening()),
            (Some(Mechanism::Door(door)), Lock | Unlock) => door.set_locked(operation == Lock),
            (Some(Mechanism::Door(door)), Jam | Unjam) => door.set_jammed(operation == Jam),
            (Some(Mechanism::Door(door)), Manual | Automatic) => door.manual = operation == Manual,
            (Some(Mechanism::Switch(enabled)), Enable | Disable) => *enabled = operation == Enable,
            (Some(&mut Mechanism::Wall(solid)), Enable | Disable | Toggle) => {
                self.state.space.set_solid(gate, operation == Enable || (operation == Toggle && !solid))
            }
            (Some(Mechanism::Switch(enabled)), Toggle) => *enabled = !*enabled,
            (Some(Mechanism::Platform(platform)), Enable | Disable) => {
                platform.set_running(operation == Enable)
            }
            (Some(Mechanism::Platform(platform)), Toggle) => {
                platform.set_running(true);
                platform.call(platform.next_stop());
            }
            _ => return Err(invalid(format!("`{operation:?}` does not apply to this sort of fixture"))),
        }
        Ok(())
    }

    /// Adds an obstacle. It blocks sight at once, and paths from the next step, which rebuilds the tiles that it touches.
    pub fn add_obstacle(&mut self, obstacle: Obstacle, at: [f32; 3], yaw: f32) -> Result<FixtureId> {
        taped!(self.add_obstacle(obstacle, at, yaw));
        check_shape(&obstacle.0)?;
        let size = obstacle.0.bounds().max - obstacle.0.bounds().min;
        within("an obstacle's least size", size.min_element(), 0.001, f32::MAX)?;
        self.install("", vec![obstacle.0], Mechanism::Obstacle(pose(at, yaw)?))
    }

    /// Moves an obstacle. NPCs in its way are pushed out.
    pub fn move_obstacle(&mut self, id: FixtureId, to: [f32; 3], yaw: f32) -> Result<()> {
        taped!(self.move_obstacle(id, to, yaw));
        if self.fixture(id)? != FixtureState::Obstacle {
            return Err(invalid("only an obstacle can be moved; remove a door and add it again"));
        }
        self.state.space.place(self.gate(id)?, pose(to, yaw)?);
        Ok(())
    }

    /// Adds a door.
    pub fn add_door(&mut self, name: &str, door: Door) -> Result<FixtureId> {
        taped!(self.add_door(name, door));
        let entity = door.into_entity();
        check_entity(&entity)?;
        match entity.role {
            Role::Door(data) => self.install(name, entity.shapes, Mechanism::Door(space::Door::new(data))),
            _ => Err(invalid("not a door")),
        }
    }

    /// Removes an obstacle or a door, even one of the level's.
    pub fn remove_fixture(&mut self, id: FixtureId) -> Result<()> {
        taped!(self.remove_fixture(id));
        if !matches!(self.fixture(id)?, FixtureState::Obstacle | FixtureState::Door { .. }) {
            return Err(invalid(
                "only a door or an obstacle can be removed; disable a link, a wall or a platform",
            ));
        }
        let gate = self.gate(id)?;
        self.state.space.remove(gate);
        self.state.register.0[gate.0 as usize] = ((id.generation + 1) % MOST_GENERATIONS, None);
        Ok(())
    }

    fn install(&mut self, name: &str, shapes: Vec<Shape>, mechanism: Mechanism) -> Result<FixtureId> {
        let gate = self.state.space.add(Solid::new(shapes), mechanism);
        let entries = &mut self.state.register.0;
        entries.resize(entries.len().max(gate.0 as usize + 1), (0, None));
        entries[gate.0 as usize].1 = (!name.is_empty()).then(|| name.into());
        Ok(self.state.identify(gate).0)
    }
}
