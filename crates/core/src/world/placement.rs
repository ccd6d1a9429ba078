//! What a host needs to draw a door, a platform, a wall or an obstacle.

use denizen_nav::space::Pose;
use glam::Vec3;

use super::World;
use super::fixtures::FixtureId;
use crate::error::Result;

impl World {
    /// A fixture's triangles as it was drawn or given, before it moved. A link has none.
    pub fn fixture_triangles(&self, id: FixtureId) -> Result<impl Iterator<Item = [[f32; 3]; 3]> + '_> {
        let shapes = self.state.space.solid_of(self.gate(id)?).map_or(&[][..], |(solid, _)| solid.shapes());
        Ok(shapes.iter().flat_map(|shape| {
            shape.triangles.iter().map(|triangle| triangle.map(|corner| shape.vertices[corner as usize]))
        }))
    }

    /// An offset and a yaw. Turned by that about the origin and then moved, a fixture's
    /// [triangles](Self::fixture_triangles) are where it is now.
    pub fn fixture_placement(&self, id: FixtureId) -> Result<([f32; 3], f32)> {
        let pose = self.state.space.solid_of(self.gate(id)?).map_or(Pose::AS_DRAWN, |(_, pose)| pose);
        Ok((pose.apply(Vec3::ZERO).into(), pose.yaw()))
    }
}
