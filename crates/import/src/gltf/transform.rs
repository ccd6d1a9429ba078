//! Where nodes and their instances are.

use denizen_core::Result;
use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};

use super::accessor::{Elements, Source};
use super::schema::Node;

/// Relative to its parent.
pub fn of_node(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
        None => compose(node.translation, node.rotation, node.scale),
    }
}

/// Where each copy of the node's mesh is, relative to the node. Without instancing there is one.
pub fn of_instances(source: &Source, node: &Node) -> Result<impl Iterator<Item = Result<DAffine3>>> {
    let attributes = node.extensions.instancing.as_ref().map(|instancing| &instancing.attributes);
    let translations = open(source, attributes.and_then(|attributes| attributes.translation))?;
    let rotations = open(source, attributes.and_then(|attributes| attributes.rotation))?;
    let scales = open(source, attributes.and_then(|attributes| attributes.scale))?;
    let count = length(&translations).max(length(&rotations)).max(length(&scales)).unwrap_or(1);
    Ok((0..count).map(move |index| {
        Ok(compose(read(&translations, index)?, read(&rotations, index)?, read(&scales, index)?))
    }))
}

/// In glTF the front of a thing faces +Z.
pub fn yaw(transform: &DAffine3) -> f32 {
    let front = transform.matrix3.z_axis;
    Some(libm::atan2(-front.z, front.x).to_degrees() as f32).filter(|yaw| yaw.is_finite()).unwrap_or(0.0)
}

pub fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DAffine3 {
    // Rounded or quantised rotations are not quite of unit length.
    let rotation = rotation.and_then(|parts| DVec4::from(parts).try_normalize());
    DAffine3::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}

fn open<'a, const N: usize>(source: &'a Source, accessor: Option<usize>) -> Result<Option<Elements<'a, N>>> {
    accessor.map(|index| source.elements(index)).transpose()
}

fn length<const N: usize>(list: &Option<Elements<N>>) -> Option<usize> {
    list.as_ref().map(|list| list.count)
}

fn read<const N: usize>(list: &Option<Elements<N>>, index: usize) -> Result<Option<[f64; N]>> {
    list.as_ref().map(|list| list.get(index)).transpose()
}
