//! Paths, obstacles, doors and the level's geometry.

use denizen::{FixtureId, Navigator, Obstacle, Operation, World};
use denizen_hosts_shared::OPERATIONS;
use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::{vector, yaw_of};
use crate::failure::{Code, Result, invalid};
use crate::records::place::{DenizenFixture, DenizenPath};

#[godot_api(secondary)]
impl DenizenWorld {
    /// The way between two points for a kind, or with none for the usual body. Null if it is refused.
    #[func]
    fn find_path(
        &self,
        from: Vector3,
        to: Vector3,
        #[opt(default = "")] kind: GString,
    ) -> Option<Gd<DenizenPath>> {
        self.ask(|world| Ok(DenizenPath::of(&navigator(world, &kind)?.path(from.to_array(), to.to_array())?)))
    }

    /// The nearest point at which a kind can stand, or `Vector3.INF`.
    #[func]
    fn get_nearest_point(&self, point: Vector3, #[opt(default = "")] kind: GString) -> Vector3 {
        self.ask(|world| Ok(navigator(world, &kind)?.nearest_point(point.to_array())?))
            .flatten()
            .map_or(Vector3::INF, vector)
    }

    /// Whether nothing that blocks sight stands between two points.
    #[func]
    fn has_clear_line(&self, from: Vector3, to: Vector3) -> bool {
        self.ask(|world| Ok(world.has_clear_line(from.to_array(), to.to_array())?)).unwrap_or_default()
    }

    /// The level's fixed geometry, as `ConcavePolygonShape3D.set_faces` takes it.
    #[func]
    fn get_level_faces(&self) -> PackedVector3Array {
        self.ask(|world| Ok(faces_of(world.level().triangles()))).unwrap_or_default()
    }

    /// The navmesh of a kind as it is now, in triangles to draw.
    #[func]
    fn get_navmesh_faces(&self, #[opt(default = "")] kind: GString) -> PackedVector3Array {
        self.ask(|world| navmesh_faces(world, &kind)).unwrap_or_default()
    }

    /// Puts a box in the way, with the middle of its base at `position`. Returns its fixture's id, or -1.
    #[func]
    fn add_box_obstacle(&mut self, size: Vector3, position: Vector3, #[opt(default = 0.0)] yaw: f32) -> i64 {
        // Denizen's yaw of 0 lies along X, and a node's along Z.
        self.add_obstacle(Obstacle::block([size.z, size.y, size.x]), position, yaw)
    }

    /// As `add_box_obstacle`, for an upright cylinder.
    #[func]
    fn add_cylinder_obstacle(&mut self, radius: f32, height: f32, position: Vector3) -> i64 {
        self.add_obstacle(Obstacle::cylinder(radius, height), position, 0.0)
    }

    /// Moves an obstacle. NPCs in its way are pushed out.
    #[func]
    fn move_obstacle(&mut self, fixture: i64, position: Vector3, #[opt(default = 0.0)] yaw: f32) -> Code {
        self.change(|world| Ok(world.move_obstacle(fixture_of(fixture), position.to_array(), yaw_of(yaw))?))
    }

    /// Removes an obstacle or a door.
    #[func]
    fn remove_fixture(&mut self, fixture: i64) -> Code {
        self.change(|world| Ok(world.remove_fixture(fixture_of(fixture))?))
    }

    /// The id of the first door, platform, wall or link of a name, or -1.
    #[func]
    fn find_fixture(&self, named: String) -> i64 {
        self.ask(|world| Ok(world.fixture_named(&named)?)).map_or(-1, |id| id.to_number().cast_signed())
    }

    /// Every door, platform, wall, obstacle and link, as it is now.
    #[func]
    fn get_fixtures(&self) -> Array<Gd<DenizenFixture>> {
        let fixtures = self.ask(|world| {
            let shown = |(id, name): (FixtureId, Option<&str>)| {
                let transform = transform_of(world, id)?;
                let corners = world.fixture_triangles(id)?.flatten().map(|corner| transform * vector(corner));
                let bounds = corners
                    .map(|corner| Aabb::new(corner, Vector3::ZERO))
                    .reduce(Aabb::merge)
                    .unwrap_or_default();
                Ok(DenizenFixture::new(id.to_number(), name, world.fixture(id)?, bounds))
            };
            world.fixtures().map(shown).collect()
        });
        fixtures.unwrap_or_default()
    }

    /// A fixture's geometry before it has moved, in the form of `get_level_faces`.
    #[func]
    fn get_fixture_faces(&self, fixture: i64) -> PackedVector3Array {
        self.ask(|world| Ok(faces_of(world.fixture_triangles(fixture_of(fixture))?))).unwrap_or_default()
    }

    /// What takes those faces to where the fixture is now.
    #[func]
    fn get_fixture_transform(&self, fixture: i64) -> Transform3D {
        self.ask(|world| transform_of(world, fixture_of(fixture))).unwrap_or_default()
    }

    /// Works a fixture: `open`, `close`, `lock`, `unlock`, `jam`, `unjam`, `manual`, `automatic`, `enable`,
    /// `disable` or `toggle`.
    #[func]
    fn operate(&mut self, fixture: i64, operation: String) -> Code {
        self.change(|world| Ok(world.operate(fixture_of(fixture), operation_of(&operation)?)?))
    }
}

impl DenizenWorld {
    fn add_obstacle(&mut self, obstacle: Obstacle, position: Vector3, yaw: f32) -> i64 {
        let id = self.make(|world| Ok(world.add_obstacle(obstacle, position.to_array(), yaw_of(yaw))?));
        id.map_or(-1, |id| id.to_number().cast_signed())
    }
}

fn navigator<'a>(world: &'a World, kind: &GString) -> Result<Navigator<'a>> {
    Ok(if kind.is_empty() { world.navigator() } else { world.navigator_for(&kind.to_string())? })
}

pub(super) fn navmesh_faces(world: &World, kind: &GString) -> Result<PackedVector3Array> {
    let polygons = navigator(world, kind)?.polygons();
    let fans = polygons
        .iter()
        .flat_map(|corners| corners.windows(2).skip(1).map(|edge| [corners[0], edge[0], edge[1]]));
    Ok(fans.flatten().map(vector).collect())
}

/// Godot winds its faces the other way.
fn faces_of(triangles: impl Iterator<Item = [[f32; 3]; 3]>) -> PackedVector3Array {
    triangles.flat_map(|[a, b, c]| [a, c, b]).map(vector).collect()
}

pub(super) fn transform_of(world: &World, fixture: FixtureId) -> Result<Transform3D> {
    let (offset, yaw) = world.fixture_placement(fixture)?;
    Ok(Transform3D::new(Basis::from_axis_angle(Vector3::UP, yaw.to_radians()), vector(offset)))
}

fn fixture_of(number: i64) -> FixtureId {
    FixtureId::from_number(number.cast_unsigned())
}

fn operation_of(word: &str) -> Result<Operation> {
    let found = OPERATIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(_, operation)| operation).ok_or_else(|| {
        invalid(format!("no operation `{word}`; there are {}", OPERATIONS.map(|(name, _)| name).join(", ")))
    })
}
