//! How an NPC reaches the level's entities.

use glam::Vec3;

use super::Me;
use crate::brain::frozen::Frozen;
use crate::brain::intent::EntityIntent;
use crate::error::Result;
use crate::fixture::FixtureState;

/// One of the level's entities, or a door that the host has added, as an NPC can know it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landmark {
    /// Where it was placed, which for a door is its doorway. A platform's moves with it.
    pub position: [f32; 3],
    /// From 0 to 360.
    pub yaw: f32,
    /// How it stands, if it is a door, a platform, a wall or a link.
    pub state: Option<FixtureState>,
}

impl Me<'_> {
    /// The first entity of a name, in any case.
    pub fn entity(&self, name: &str) -> Result<Landmark> {
        let Frozen { catalog, fixtures, view, .. } = self.world;
        let index = catalog.wiring.directory.named(name).min();
        let fixture = match index {
            Some(index) => catalog.wiring.part(index).gate.map(|gate| fixtures.identify(gate).0),
            None => fixtures.all(view.space).find(|(_, known)| *known == Some(name)).map(|(id, _)| id),
        };
        let (position, yaw) = match (index.map(|index| catalog.wiring.entity(index)), fixture) {
            (Some(entity), _) => (Vec3::from(entity.position), entity.yaw),
            (None, Some(id)) => (fixtures.bounds(view.space, id).centre(), 0.0),
            (None, None) => (self.landmark(name)?.into(), 0.0),
        };
        let state = fixture.and_then(|id| fixtures.state(view.space, id).ok());
        let (offset, turn) = match state {
            Some(FixtureState::Platform { offset, yaw, .. }) => (offset.into(), yaw),
            _ => (Vec3::ZERO, 0.0),
        };
        Ok(Landmark {
            position: (position + offset).into(),
            yaw: (yaw + turn).rem_euclid(360.0) % 360.0,
            state,
        })
    }

    /// Sends an input to all that a target matches, as a connection would, with itself as the activator.
    /// The parameter may be empty. A target or an input that does not exist gives a fault.
    pub fn send(&mut self, target: &str, input: &str, parameter: &str) {
        self.intend(EntityIntent::Send([target, input, parameter].map(Into::into).into()));
    }

    /// Where the level's first entity of a name, in any case, was placed.
    pub fn landmark(&self, name: &str) -> Result<[f32; 3]> {
        let catalog = self.world.catalog;
        let names = || catalog.wiring.entities().map(|entity| &*entity.name).filter(|name| !name.is_empty());
        self.find_landmark(name).ok_or_else(|| catalog.spawn_names.no_such("entity called", name, names()))
    }

    pub(crate) fn find_landmark(&self, name: &str) -> Option<[f32; 3]> {
        let wiring = &self.world.catalog.wiring;
        wiring.directory.named(name).min().map(|index| wiring.entity(index).position)
    }
}
