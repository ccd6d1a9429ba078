//! What a host can ask of doors, platforms, walls, obstacles and links.

use std::sync::Arc;

use denizen_nav::math::Bounds;
use denizen_nav::mesh::GateId;
use denizen_nav::space::Pose;
use glam::Vec3;

use super::World;
use crate::error::{Result, did_you_mean};
use crate::event::FixtureId;
use crate::fixture::FixtureState;

impl World {
    /// Every fixture, with its name.
    pub fn fixtures(&self) -> impl Iterator<Item = (FixtureId, Option<&str>)> {
        self.sim.npcs.fixtures.all(&self.sim.npcs.space)
    }

    /// How a fixture stands, for the host to draw it.
    pub fn fixture(&self, id: FixtureId) -> Result<FixtureState> {
        self.sim.npcs.fixtures.state(&self.sim.npcs.space, id)
    }

    pub(crate) fn fixture_name(&self, id: FixtureId) -> Option<Arc<str>> {
        self.sim.npcs.fixtures.identify(self.gate(id).ok()?).1
    }

    pub(crate) fn gate(&self, id: FixtureId) -> Result<GateId> {
        self.sim.npcs.fixtures.gate(&self.sim.npcs.space, id)
    }

    pub(crate) fn bounds_of(&self, id: FixtureId) -> Bounds {
        self.sim.npcs.fixtures.bounds(&self.sim.npcs.space, id)
    }

    /// The first fixture with this name.
    pub fn fixture_named(&self, name: &str) -> Result<FixtureId> {
        let found = self.fixtures().find(|(_, known)| *known == Some(name)).map(|(id, _)| id);
        found.ok_or_else(|| {
            did_you_mean("door, platform or link", name, self.fixtures().filter_map(|(_, name)| name))
        })
    }

    /// A fixture's triangles as it was drawn or given, before it moved. A link has none.
    pub fn fixture_triangles(&self, id: FixtureId) -> Result<impl Iterator<Item = [[f32; 3]; 3]> + '_> {
        let shapes =
            self.sim.npcs.space.solid_of(self.gate(id)?).map_or(&[][..], |(solid, _)| solid.shapes());
        Ok(shapes.iter().flat_map(|shape| {
            shape.triangles.iter().map(|triangle| triangle.map(|corner| shape.vertices[corner as usize]))
        }))
    }

    /// An offset and a yaw. Turned by that about the origin and then moved, a fixture's
    /// [triangles](Self::fixture_triangles) are where it is now.
    pub fn fixture_placement(&self, id: FixtureId) -> Result<([f32; 3], f32)> {
        let pose = self.sim.npcs.space.solid_of(self.gate(id)?).map_or(Pose::AS_DRAWN, |(_, pose)| pose);
        Ok((pose.apply(Vec3::ZERO).into(), pose.yaw()))
    }
}
