//! Meshes, paths, senses and fixtures, for drawing.

use denizen_nav::mesh::NavMesh;
use denizen_nav::space::Space;
use glam::Vec3;

use super::Peek;
use crate::brain::Npc;
use crate::cylinder::Cylinder;
use crate::event::{FixtureId, Link};
use crate::population::PopulationView;
use crate::senses::StimulusKind;
use crate::value::Id;

/// As far as `take_cover` usually looks, in metres.
const COVER_RADIUS: f32 = 12.0;

pub struct Cone {
    pub range: f32,
    pub degrees: f32,
}

pub struct MeshLink {
    pub link: Link,
    pub ends: [[f32; 3]; 2],
}

impl<'a> Peek<'a> {
    pub fn space(self) -> &'a Space {
        &self.0.sim.npcs.space
    }

    /// An NPC's navmesh, or with none the usual body's.
    pub fn mesh(self, npc: Option<Npc<'a>>) -> &'a NavMesh {
        &self.space().meshes()[npc.map_or(0, |npc| npc.species.body.mesh.into())]
    }

    pub fn links(self, npc: Option<Npc<'a>>) -> impl Iterator<Item = MeshLink> + use<'a> {
        let passable = self.mesh(npc).links().iter().filter(|link| link.passable);
        passable.map(|link| MeshLink { link: Link::of(link.kind), ends: [link.from.into(), link.to.into()] })
    }

    pub fn route(self, npc: Npc<'a>) -> Vec<[f32; 3]> {
        npc.agent.route(self.mesh(Some(npc))).into_iter().map(Into::into).collect()
    }

    pub fn cone(self, npc: Npc<'a>) -> Cone {
        Cone { range: npc.species.senses.sight_range, degrees: npc.species.senses.sight_cone }
    }

    /// Where an NPC could hide from an eye.
    pub fn cover(self, npc: Npc<'a>, eye: [f32; 3]) -> Vec<[f32; 3]> {
        self.0.sim.frozen().navigator(npc.species).cover(npc.agent.position(), COVER_RADIUS, eye)
    }

    /// The first living body but the shooter's on a line, and where it is met.
    pub fn first_struck(self, shooter: Id, from: Vec3, to: Vec3) -> Option<(Id, Vec3)> {
        let others = self.0.everyone().filter(|other| other.is_alive() && other.id() != shooter);
        let met = others.filter_map(|other| Some((Cylinder::of(other.agent).entry(from, to)?, other.id())));
        met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(share, id)| (id, from.lerp(to, share)))
    }

    /// The sort, position and radius of each sound and scent that can be noticed now.
    pub fn stimuli(self) -> impl Iterator<Item = (StimulusKind, [f32; 3], f32)> + use<'a> {
        self.0.sim.npcs.stimuli.live()
    }

    /// Each fixture, with the gate by which the space knows it.
    pub fn gates(self) -> impl Iterator<Item = (FixtureId, denizen_nav::mesh::GateId)> + use<'a> {
        self.0.fixtures().filter_map(move |(id, _)| Some((id, self.0.gate(id).ok()?)))
    }
}
