//! Puts a saved space's doors, platforms and obstacles on a level, which may since have been edited.

use std::sync::Arc;

use super::{Fixture, Footprint, Mechanism, Site, Space};
use crate::audit::{Audit, each, require};
use crate::mesh::{NavMesh, TooDetailed};

impl Site {
    /// What a space that has been read back stands on, until it is restored.
    pub(super) fn empty() -> Arc<Self> {
        Arc::new(Self::new(&[], None, &[], Vec::new()))
    }
}

impl Fixture {
    fn audit(&self) -> Audit {
        let cut_at = if let Footprint::At(pose) = self.footprint { pose } else { self.carried };
        require(self.carried.is_sound() && cut_at.is_sound(), "a fixture's place is out of range")?;
        match &self.mechanism {
            Mechanism::Door(door) => require(door.is_sound(), "a door's motion is out of range"),
            Mechanism::Platform(platform) => {
                require(platform.is_sound(), "a platform's stops are out of range")
            }
            Mechanism::Obstacle(pose) => require(pose.is_sound(), "an obstacle's place is out of range"),
            Mechanism::Wall(_) | Mechanism::Switch(_) | Mechanism::Removed => Ok(()),
        }
    }
}

impl Space {
    /// Of one that was read back, which is said to have so many fixtures.
    pub fn audit(&self, fixtures: usize) -> Audit {
        require(
            [self.fixtures.len(), self.gates.len()] == [fixtures; 2],
            "the lists of fixtures differ in length",
        )?;
        each("fixture", &self.fixtures, Fixture::audit)?;
        each("cut", &*self.cuts, Fixture::audit)
    }

    /// This space, which must be as the level starts, with the changes of `saved`. `fittings` has, for each of
    /// the fittings of the saved one's level, its number in this one if it is unchanged.
    pub fn restored(&self, saved: &Self, fittings: &[Option<usize>]) -> Result<Self, TooDetailed> {
        let mut space = self.for_world();
        let kept = saved.fixtures.iter().zip(&saved.gates).zip(fittings);
        for ((fixture, &gate), index) in kept.filter_map(|(old, &new)| Some((old, new?))) {
            if let Some(own) = space.fixtures.get_mut(index) {
                let solid = own.solid.take().filter(|_| fixture.solid.is_some());
                let fresh = std::mem::replace(own, Fixture { solid, ..fixture.clone() });
                if let (Mechanism::Platform(saved), Mechanism::Platform(fresh)) =
                    (&mut own.mechanism, fresh.mechanism)
                {
                    saved.turn_as(&fresh);
                }
                space.gates[index] = gate;
            }
        }
        for (fixture, &gate) in saved.fixtures.iter().zip(&saved.gates).skip(fittings.len()) {
            space.fixtures.push(fixture.clone());
            space.gates.push(gate);
        }
        space.bounds = space.fixtures.iter().map(Fixture::bounds).collect();
        let added = space.fixtures.len() - space.site.fittings.len();
        (space.dirty, space.cuts) = (saved.dirty.clone(), saved.cuts.iter().take(added).cloned().collect());
        let changed = [self.all_footprints(), space.all_footprints()].concat();
        let mut meshes = std::mem::take(&mut space.meshes);
        for mesh in &mut meshes {
            space.recut(mesh, &changed)?;
        }
        space.meshes = meshes;
        Ok(space)
    }

    /// For each mesh, a number that changes if its polygons or portals are numbered differently.
    pub fn mesh_prints(&self) -> Vec<u64> {
        self.meshes.iter().map(NavMesh::fingerprint).collect()
    }
}
