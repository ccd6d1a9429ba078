//! Levels, doors and platforms made in code.

use denizen_nav::{Material, Shape};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Level;
use super::data::{
    Archetype, AuthoredLink, Connection, DoorData, DoorMotion, EntityData, Hull, LevelData, LinkData,
    PlatformData, Role, Service, StandIn,
};
use super::frame::Frame;
use crate::error::Result;

const HUMAN: Hull = Hull { radius: 0.4, height: 1.8 };

/// Makes a [`Level`] out of a host's own geometry, in metres with Y up. `build` checks it all.
#[derive(Clone, Debug)]
pub struct LevelBuilder {
    pub(super) data: LevelData,
    /// Each with the name of the entities that it starts from, which may be added later.
    pub(super) connections: Vec<(String, Connection)>,
}

impl Default for LevelBuilder {
    fn default() -> Self {
        let data = LevelData::new(String::new(), Frame::METRES, HUMAN, Vec::new(), Vec::new());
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
        self.data.shapes.extend(super::hull::hull_of(points));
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
        };
        self.place(EntityData { yaw, ..entity(class, name, position, Vec::new(), Role::Npc(like)) })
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

/// An authored link. It is two-way and switched on, unless told otherwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Shortcut(LinkData);

impl Shortcut {
    fn new(kind: AuthoredLink, from: [f32; 3], to: [f32; 3]) -> Self {
        Self(LinkData { kind, from, to, two_way: true, enabled: true })
    }

    /// Climbed, between the floor at its foot and the floor at its head.
    pub fn ladder(from: [f32; 3], to: [f32; 3]) -> Self {
        Self::new(AuthoredLink::Ladder, from, to)
    }

    /// Crossed at once.
    pub fn teleport(from: [f32; 3], to: [f32; 3]) -> Self {
        Self::new(AuthoredLink::Teleport, from, to)
    }

    /// Jumped, whatever a kind's limits are.
    pub fn jump(from: [f32; 3], to: [f32; 3]) -> Self {
        Self::new(AuthoredLink::Jump, from, to)
    }

    /// Only from its start to its end.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self(LinkData { two_way: false, ..self.0 })
    }

    /// Switched off at first.
    #[must_use]
    pub fn disabled(self) -> Self {
        Self(LinkData { enabled: false, ..self.0 })
    }
}

/// A block that moves out of the way. It takes a second to open, and shuts itself after three.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    corners: [[f32; 3]; 2],
    data: DoorData,
}

impl Door {
    fn new(corners: [[f32; 3]; 2], motion: DoorMotion) -> Self {
        Self {
            corners,
            data: DoorData { motion, seconds: 1.0, stays_open: Some(3.0), locked: false, starts_open: false },
        }
    }

    /// Between two opposite corners when shut, and moved `by` an offset when open.
    pub fn sliding(corner: [f32; 3], opposite: [f32; 3], by: [f32; 3]) -> Self {
        Self::new([corner, opposite], DoorMotion::Slide { by })
    }

    /// Between two opposite corners when shut, and turned anticlockwise about an upright hinge when open.
    pub fn swinging(corner: [f32; 3], opposite: [f32; 3], hinge: [f32; 3], degrees: f32) -> Self {
        Self::new([corner, opposite], DoorMotion::Swing { pivot: hinge, degrees })
    }

    /// How long it takes to open or shut.
    #[must_use]
    pub fn seconds(mut self, seconds: f32) -> Self {
        self.data.seconds = seconds;
        self
    }

    /// How long it stays open. With infinity it never shuts itself.
    #[must_use]
    pub fn stays_open(mut self, seconds: f32) -> Self {
        self.data.stays_open = Some(seconds);
        self
    }

    /// Locked at first.
    #[must_use]
    pub fn locked(mut self) -> Self {
        self.data.locked = true;
        self
    }

    pub(crate) fn into_entity(self) -> EntityData {
        block_entity("denizen_door", "", self.corners[0], self.corners[1], Role::Door(self.data))
    }
}

/// A block that carries whoever stands on it, at 2 m/s, resting for 2 s at each stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Platform {
    corners: [[f32; 3]; 2],
    data: PlatformData,
}

impl Platform {
    /// It goes to the stop that it is called to. Its first is where it is drawn, and `stops` are offsets from that.
    pub fn lift(corner: [f32; 3], opposite: [f32; 3], stops: &[[f32; 3]]) -> Self {
        let stops = [&[[0.0; 3]], stops].concat();
        Self {
            corners: [corner, opposite],
            data: PlatformData { stops, speed: 2.0, wait: 2.0, service: Service::OnCall },
        }
    }

    /// As a lift, but it goes round its stops by itself.
    pub fn train(corner: [f32; 3], opposite: [f32; 3], stops: &[[f32; 3]]) -> Self {
        let mut train = Self::lift(corner, opposite, stops);
        train.data.service = Service::Circuit;
        train
    }

    /// Metres per second.
    #[must_use]
    pub fn speed(mut self, speed: f32) -> Self {
        self.data.speed = speed;
        self
    }

    /// How long it rests at a stop.
    #[must_use]
    pub fn wait(mut self, seconds: f32) -> Self {
        self.data.wait = seconds;
        self
    }
}
