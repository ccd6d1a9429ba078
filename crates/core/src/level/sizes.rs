//! Which navmesh each size of walker uses.

use std::collections::BTreeMap;

use denizen_nav::mesh::BodySize;

use super::Level;
use crate::value::METRES_PER_UNIT;

/// In metres. Thinner bodies are all of one class.
const THINNEST: f32 = 0.1;

/// Whether a mesh serves a body. `step` is the level's.
fn serves(mesh: BodySize, body: BodySize, step: f32) -> bool {
    let [widest, tallest] = mesh.largest();
    (mesh.radius..=widest).contains(&body.radius)
        && (mesh.height..=tallest).contains(&body.height)
        && (mesh.step == body.step
            || (mesh.shared_up_to.is_some() && mesh.step > body.step && body.step > step))
}

/// The mesh that serves both. A body with a lower step of its own leaves out the higher ones as it plans.
fn shared(one: BodySize, other: BodySize) -> BodySize {
    let ([radius, height], [other_radius, other_height]) = (one.largest(), other.largest());
    BodySize {
        shared_up_to: Some([radius.max(other_radius), height.max(other_height)]),
        ..BodySize::new(one.radius.min(other.radius), one.height.min(other.height), one.step.max(other.step))
    }
}

impl Level {
    /// The size of mesh that is exact for a body. A host's navmesh serves all.
    pub(crate) fn size_for(&self, radius: f32, height: f32, own_step: Option<f32>) -> BodySize {
        let data = self.data();
        let (radius, height) = if data.navmesh.is_some() {
            (data.usual_body.radius, data.usual_body.height)
        } else {
            (radius, height)
        };
        // Eighteen of Quake's units, in proportion where a project has scaled its level.
        let step = METRES_PER_UNIT * 18.0 * (data.usual_body.radius / (METRES_PER_UNIT * 16.0));
        // A lower step needs no mesh of its own, since paths can leave out the steps that are too high.
        let own_step = own_step.map(|own| own.min(height * 0.75));
        let step = own_step.filter(|&own| own > step + 0.01 && data.navmesh.is_none()).unwrap_or(step);
        BodySize::new(radius, height, step)
    }

    /// For each of some sizes, of which the first is the usual body's, its mesh's.
    ///
    /// If more than `most_exact` differ, they share by class. A class is up to twice as wide as the one before, and one
    /// starts at the usual body, so a new kind leaves the other classes as they were baked.
    pub(crate) fn meshes_for(&self, sizes: &[BodySize], most_exact: usize) -> Vec<BodySize> {
        let (data, usual) = (self.data(), sizes[0]);
        let packed = data.packed.iter().filter(|mesh| mesh.is_current()).map(|mesh| mesh.body);
        let shipped: Vec<BodySize> = data.bakes.iter().map(|plan| plan.body).chain(packed).collect();
        let shipped_for =
            |size: BodySize| shipped.iter().copied().find(|&mesh| serves(mesh, size, usual.step));
        let mut distinct: Vec<_> =
            sizes.iter().map(|size| [size.radius, size.height, size.step].map(f32::to_bits)).collect();
        distinct.sort_unstable();
        distinct.dedup();
        // The exponent of a number counts its doublings.
        let class = |size: BodySize| {
            ((size.radius.max(THINNEST) / usual.radius).to_bits() >> 23, size.step != usual.step)
        };
        let mut classes = BTreeMap::new();
        if distinct.len() > most_exact {
            for &size in sizes.iter().filter(|&&size| shipped_for(size).is_none()) {
                let mesh = classes.entry(class(size)).or_insert(size);
                if *mesh != size {
                    *mesh = shared(*mesh, size);
                }
            }
        }
        let mesh_for = |size: BodySize| shipped_for(size).or_else(|| classes.get(&class(size)).copied());
        sizes.iter().map(|&size| mesh_for(size).unwrap_or(size)).collect()
    }
}
