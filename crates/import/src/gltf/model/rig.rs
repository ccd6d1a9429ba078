//! The bones of a model, and which nodes of a file they are.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_1_SQRT_2;

use denizen_core::Result;
use denizen_core::internal::AttachmentData;
use glam::{DAffine3, DQuat, DVec3, Quat, Vec3};

use super::schema::Skin;
use super::tree::Tree;
use crate::gltf::schema::item;
use crate::model::MAX_BONES;
use crate::model::clip_names::{among, words};
use crate::model::pose::{Bone, Pose};
use crate::too_many;

/// A glTF model faces +Z.
const TO_FACE_X: Quat = Quat::from_xyzw(0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2);

#[derive(Default)]
pub struct Rig {
    pub bones: Vec<Bone>,
    /// Each bone's node, in the file that the rig came from.
    pub nodes: Vec<Option<usize>>,
    pub attachments: Vec<AttachmentData>,
    /// The bone that carries the body.
    pub hips: usize,
    /// From the lowest bone to the highest, at rest.
    pub height: f32,
}

impl Rig {
    /// The bones are the skins' joints, or every node if there is no skin.
    pub fn new(tree: &Tree, skins: &[Skin], scale: f32) -> Result<Self> {
        let mut is_bone = vec![skins.is_empty(); tree.nodes.len()];
        for &joint in skins.iter().flat_map(|skin| &skin.joints) {
            item(tree.nodes, joint, "node")?;
            is_bone[joint] = true;
        }
        if is_bone.iter().filter(|&&is_bone| is_bone).count() > MAX_BONES {
            return Err(too_many(MAX_BONES, "bones"));
        }
        let rest: Vec<Pose> = tree.at_rest().iter().map(|transform| pose_of(transform, scale)).collect();
        let mut rig = Self::default();
        // For each node, the nearest bone at or above it, and that bone's node.
        let mut carriers: Vec<Option<(usize, usize)>> = vec![None; tree.nodes.len()];
        for &node in &tree.order {
            let carrier = tree.parents[node].and_then(|parent| carriers[parent]);
            let relative = carrier.map_or(rest[node], |(_, above)| rest[above].inverse() * rest[node]);
            carriers[node] = if is_bone[node] { Some((rig.bones.len(), node)) } else { carrier };
            if is_bone[node] {
                rig.bones.push(Bone {
                    name: tree.name(node),
                    parent: carrier.map(|(bone, _)| bone),
                    rest: relative,
                });
                rig.nodes.push(Some(node));
            } else if let Some((bone, _)) = carrier {
                rig.attachments.push(AttachmentData {
                    name: tree.name(node),
                    bone,
                    offset: relative.position.into(),
                });
            }
        }
        let is_hips =
            |bone: &Bone| words(&bone.name).iter().any(|word| among("hips hip pelvis mixamorighips", word));
        rig.hips = rig.bones.iter().position(is_hips).unwrap_or(0);
        let heights = rig.nodes.iter().flatten().map(|&node| rest[node].position.y);
        rig.height = heights.clone().fold(0.0, f32::max) - heights.fold(0.0, f32::min);
        Ok(rig)
    }

    /// Each bone's node in another file.
    pub fn matches(&self, tree: &Tree) -> Vec<Option<usize>> {
        let by = |key: fn(&str) -> String| -> BTreeMap<String, usize> {
            tree.order.iter().rev().map(|&node| (key(&tree.name(node)), node)).collect()
        };
        let (exact, bare) = (by(str::to_owned), by(bare_name));
        let find = |bone: &Bone| exact.get(&bone.name).or_else(|| bare.get(&bare_name(&bone.name))).copied();
        self.bones.iter().map(find).collect()
    }
}

/// Without its namespace, which differs between downloads: `mixamorig1:Hips`, `mixamorig_Hips`.
fn bare_name(name: &str) -> String {
    let name = name.rsplit(':').next().unwrap_or(name).to_lowercase();
    let rest = name.strip_prefix("mixamorig");
    rest.map_or(&*name, |rest| rest.trim_start_matches(|next: char| !next.is_alphabetic())).to_owned()
}

pub fn to_model_space(point: DVec3, scale: f32) -> Vec3 {
    Vec3::new(point.z as f32, point.y as f32, 0.0 - point.x as f32) * scale
}

/// The node's scale is dropped, so that offsets are in metres even under an armature in centimetres.
pub fn pose_of(transform: &DAffine3, scale: f32) -> Pose {
    let (_, rotation, translation) = transform.to_scale_rotation_translation();
    // A bone that is hidden by a scale of zero has no rotation to find.
    let rotation =
        Some(rotation.normalize()).filter(|rotation| rotation.is_finite()).unwrap_or(DQuat::IDENTITY);
    Pose { position: to_model_space(translation, scale), rotation: TO_FACE_X * rotation.as_quat() }
}
