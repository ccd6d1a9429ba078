//! Levels made in code.

use denizen_nav::{Material, Shape};
use glam::Vec3;

use super::data::{Archetype, Connection, EntityData, Hull, LevelData, Role, StandIn};
use super::fittings::{Door, Platform, Shortcut};
use super::frame::METRES;
use super::hull::hull_of;
use super::{Level, Terrain};
use crate::error::Result;

const HUMAN: Hull = Hull { radius: 0.4, height: 1.8 };

/// Makes a [`Level`] out of a host's own geometry, in metres with Y up. `build` checks it all.
///
/// ```
/// use denizen::{Door, Level, Trigger, Wire};
///
/// let level = Level::builder()
///     .block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])
///     .door("gate", Door::sliding([0.0, 0.0, -1.0], [0.2, 2.5, 1.0], [0.0, 2.4, 0.0]))
///     .trigger("porch", Trigger::once([-3.0, 0.0, -1.0], [-1.0, 2.0, 1.0]))
///     .connect("porch", Wire::new("OnTrigger", "gate", "Open"))
///     .npc("monster", "keeper", [5.0, 0.0, 0.0], 180.0)
///     .build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelBuilder {
    pub(super) data: LevelData,
    /// Each with the name of the entities that it starts from, which may be added later.
    pub(super) connections: Vec<(String, Connection)>,
}

impl Default for LevelBuilder {
    fn default() -> Self {
        let data = LevelData::new(String::new(), METRES, HUMAN, Vec::new(), Vec::new());
        Self { data, connections: Vec::new() }
    }
}

fn entity(class: &str, name: &str, position: [f32; 3], shapes: Vec<Shape>, role: Role) -> EntityData {
    EntityData { shapes, ..EntityData::new(class, name, position, role) }
}

pub(super) fn block_entity(
    class: &str,
    name: &str,
    corner: [f32; 3],
    opposite: [f32; 3],
    role: Role,
) -> EntityData {
    let centre = (Vec3::from(corner) + Vec3::from(opposite)) * 0.5;
    entity(class, name, centre.into(), vec![Shape::block(corner, opposite, Material::Solid)], role)
}

fn mesh_of(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Shape {
    Shape {
        vertices: vertices.to_vec(),
        triangles: triangles.to_vec(),
        convex: false,
        material: Material::Solid,
    }
}

impl LevelBuilder {
    fn shape(mut self, shape: Shape) -> Self {
        self.data.shapes.push(shape);
        self
    }

    pub(super) fn place(mut self, entity: EntityData) -> Self {
        self.data.entities.push(entity);
        self
    }

    /// A solid block between two opposite corners.
    #[must_use]
    pub fn block(self, corner: [f32; 3], opposite: [f32; 3]) -> Self {
        self.shape(Shape::block(corner, opposite, Material::Solid))
    }

    /// A block that stops bodies but not sight, as glass does.
    #[must_use]
    pub fn glass(self, corner: [f32; 3], opposite: [f32; 3]) -> Self {
        self.shape(Shape::block(corner, opposite, Material::Clip))
    }

    /// A block of water.
    #[must_use]
    pub fn water(self, corner: [f32; 3], opposite: [f32; 3]) -> Self {
        self.shape(Shape::block(corner, opposite, Material::Water))
    }

    /// Solid triangles, wound anticlockwise as seen from outside.
    #[must_use]
    pub fn mesh(self, vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Self {
        self.shape(mesh_of(vertices, triangles))
    }

    /// The convex solid round some points. Unlike a `mesh` it is filled, so no floor is found inside it.
    /// Points in one line make nothing.
    #[must_use]
    pub fn hull(mut self, points: &[[f32; 3]]) -> Self {
        self.data.shapes.extend(hull_of(points));
        self
    }

    /// Open ground, which all else stands on. A level has one, and it bakes far faster than a mesh of the same ground.
    #[must_use]
    pub fn terrain(mut self, terrain: Terrain) -> Self {
        self.data.terrain = Some(terrain.into_map().into());
        self
    }

    /// The host's own navmesh: where a body's centre may go. It serves every kind, and nothing is baked.
    #[must_use]
    pub fn navmesh(mut self, vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Self {
        self.data.navmesh = Some(mesh_of(vertices, triangles));
        self
    }

    /// The size of players, and of kinds that give none: 0.4 by 1.8 by default.
    /// The highest step that is walked is nine eighths of this radius.
    #[must_use]
    pub fn usual_body(mut self, radius: f32, height: f32) -> Self {
        self.data.usual_body = Hull { radius, height };
        self
    }

    /// Makes the floor within a block part of a named area, which paths can put a cost on.
    #[must_use]
    pub fn area(self, area: &str, corner: [f32; 3], opposite: [f32; 3]) -> Self {
        self.place(block_entity("denizen_area", "", corner, opposite, Role::Area(area.to_owned())))
    }

    /// A way between two places that is not walked.
    #[must_use]
    pub fn link(self, name: &str, link: Shortcut) -> Self {
        self.place(entity("denizen_link", name, link.0.from, Vec::new(), Role::Link(link.0)))
    }

    /// A door.
    #[must_use]
    pub fn door(self, name: &str, door: Door) -> Self {
        self.place(EntityData { name: name.to_owned(), ..door.into_entity() })
    }

    /// A lift or a train.
    #[must_use]
    pub fn platform(self, name: &str, platform: Platform) -> Self {
        self.place(block_entity(
            "denizen_platform",
            name,
            platform.corners[0],
            platform.corners[1],
            Role::Platform(platform.data),
        ))
    }

    /// An NPC that every world starts with. `class` is a kind's name or classname.
    #[must_use]
    pub fn npc(self, class: &str, name: &str, position: [f32; 3], yaw: f32) -> Self {
        let like = StandIn {
            archetype: Archetype::Melee,
            hull: self.data.usual_body,
            faction: "alien_monster".to_owned(),
            model: None,
            attacks: Vec::new(),
            lacks_melee: false,
            equipment: None,
        };
        self.place(EntityData { yaw, ..entity(class, name, position, Vec::new(), Role::Npc(like)) })
    }

    /// Where tests, playtests and the console put the player.
    #[must_use]
    pub fn player_start(self, position: [f32; 3], yaw: f32) -> Self {
        self.place(EntityData {
            yaw,
            ..entity("info_player_start", "", position, Vec::new(), Role::PlayerStart)
        })
    }

    /// A named point, which tasks can take as a target.
    #[must_use]
    pub fn marker(self, name: &str, position: [f32; 3]) -> Self {
        self.place(entity("info_target", name, position, Vec::new(), Role::Marker))
    }

    /// Checks and indexes it.
    pub fn build(self) -> Result<Level> {
        Level::from_data(self.connected()?)
    }
}
