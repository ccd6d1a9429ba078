//! Measures a model's meshes.

use denizen_core::Result;
use denizen_core::internal::Hull;
use glam::{DAffine3, DMat4, DVec3};

use super::rig::to_model_space;
use super::schema::Skin;
use super::tree::Tree;
use crate::gltf::accessor::Source;
use crate::gltf::mesh::{Budget, Mesh};
use crate::gltf::schema::{Attributes, item};
use crate::model::pose::hull_around;

/// Triangles with each mesh counted once, and once for each node that uses it.
pub fn count_triangles(source: &Source) -> Result<(usize, usize)> {
    let (document, mut budget) = (source.document, Budget::default());
    let meshes =
        (0..document.meshes.len()).map(|index| Ok(Mesh::read(source, index, &mut budget)?.triangle_count()));
    let counts = meshes.collect::<Result<Vec<_>>>()?;
    let placed = document.nodes.iter().filter_map(|node| node.mesh).map(|mesh| item(&counts, mesh, "mesh"));
    Ok((counts.iter().sum(), placed.sum::<Result<usize>>()?))
}

/// At rest. Beside skinned meshes the others are things held or worn, and are left out.
pub fn hull(source: &Source, tree: &Tree, skins: &[Skin], scale: f32) -> Result<Option<Hull>> {
    let (rest, mut budget) = (tree.at_rest(), Budget::default());
    let any_skinned = tree.nodes.iter().any(|node| node.mesh.is_some() && node.skin.is_some());
    let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    for (node, &transform) in tree.nodes.iter().zip(&rest) {
        let Some(mesh) = node.mesh.filter(|_| node.skin.is_some() == any_skinned) else { continue };
        let joints = node.skin.map(|skin| joint_transforms(source, item(skins, skin, "skin")?, &rest));
        let joints = joints.transpose()?.unwrap_or_default();
        budget.spend(joints.len())?;
        for primitive in &item(&source.document.meshes, mesh, "mesh")?.primitives {
            let mut include = |point| (low, high) = (low.min(point), high.max(point));
            place_vertices(source, &primitive.attributes, transform, &joints, &mut budget, &mut include)?;
        }
    }
    let corners = [low, high].into_iter().filter(|corner| corner.is_finite());
    Ok(hull_around(corners.map(|corner| to_model_space(corner, scale))))
}

fn joint_transforms(source: &Source, skin: &Skin, rest: &[DAffine3]) -> Result<Vec<DAffine3>> {
    let inverses = skin.inverse_bind_matrices.map(|index| source.elements::<16>(index)).transpose()?;
    let joints = skin.joints.iter().enumerate().map(|(nth, &node)| {
        let inverse = inverses.as_ref().map(|inverses| inverses.get(nth)).transpose()?;
        let inverse = inverse.map_or(DMat4::IDENTITY, |numbers| DMat4::from_cols_array(&numbers));
        Ok(*item(rest, node, "node")? * DAffine3::from_mat4(inverse))
    });
    joints.collect()
}

fn place_vertices(
    source: &Source,
    attributes: &Attributes,
    transform: DAffine3,
    joints: &[DAffine3],
    budget: &mut Budget,
    visit: &mut impl FnMut(DVec3),
) -> Result<()> {
    let Some(positions) = attributes.position else { return budget.spend(0) };
    let positions = source.elements::<3>(positions)?;
    budget.spend(positions.count)?;
    let skinning = match attributes.joints_0.zip(attributes.weights_0).filter(|_| !joints.is_empty()) {
        Some((indices, weights)) => Some((source.elements::<4>(indices)?, source.elements::<4>(weights)?)),
        None => None,
    };
    for vertex in 0..positions.count {
        let point = DVec3::from(positions.get(vertex)?);
        let (mut sum, mut total) = (DVec3::ZERO, 0.0);
        if let Some((indices, weights)) = &skinning {
            let influences = indices.get(vertex)?.into_iter().zip(weights.get(vertex)?);
            for (joint, weight) in influences.filter(|&(_, weight)| weight > 0.0) {
                sum += item(joints, joint as usize, "joint")?.transform_point3(point) * weight;
                total += weight;
            }
        }
        visit(if total > 0.0 { sum / total } else { transform.transform_point3(point) });
    }
    Ok(())
}
