//! Rigid transforms, and skeletons made of them.

use std::ops::Mul;

use denizen_core::Result;
use denizen_core::internal::{BonePose, Hull};
use glam::{Quat, Vec3};

use crate::entity::box_around;
use crate::too_many;

/// About 110 MiB of poses.
const MAX_POSES: usize = 4_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Pose {
    pub fn place(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { position: rotation * -self.position, rotation }
    }

    pub fn halfway_to(self, other: Self) -> Self {
        Self {
            position: self.position.midpoint(other.position),
            rotation: self.rotation.lerp(other.rotation, 0.5),
        }
    }
}

impl Mul for Pose {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        Self { position: self.place(child.position), rotation: self.rotation * child.rotation }
    }
}

impl From<Pose> for BonePose {
    fn from(pose: Pose) -> Self {
        Self { position: pose.position.into(), rotation: pose.rotation.normalize().into() }
    }
}

/// Turns poses relative to each bone's parent into poses in the model's space. Parents come first.
pub fn chain(poses: &mut [Pose], parents: &[Option<usize>]) {
    for (bone, parent) in parents.iter().enumerate() {
        if let Some(parent) = *parent {
            poses[bone] = poses[parent] * poses[bone];
        }
    }
}

/// One of a model's bones. A parent comes before its children.
pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    /// Relative to its parent.
    pub rest: Pose,
}

/// Poses every bone. One that a clip's file lacks rides on its parent.
pub fn complete(bones: &[Bone], known: impl Fn(usize) -> Option<Pose>) -> Vec<Pose> {
    let mut poses: Vec<Pose> = Vec::with_capacity(bones.len());
    for (index, bone) in bones.iter().enumerate() {
        let riding = || bone.parent.map_or(bone.rest, |parent| poses[parent] * bone.rest);
        poses.push(known(index).unwrap_or_else(riding));
    }
    poses
}

/// Bounds memory, since a few bytes can ask for any number of frames.
#[derive(Default)]
pub struct PoseBudget {
    spent: usize,
}

impl PoseBudget {
    pub fn spend(&mut self, frames: usize, bones: usize) -> Result<()> {
        // A frame costs something even without bones.
        self.spent = self.spent.saturating_add(frames.saturating_mul(bones + 1));
        if self.spent > MAX_POSES {
            Err(too_many(MAX_POSES, "bone poses (frames times bones)"))
        } else {
            Ok(())
        }
    }
}

/// The body of a mesh that stands on y = 0.
pub fn hull_around(points: impl Iterator<Item = Vec3>) -> Option<Hull> {
    let (low, high) = box_around(points).filter(|(_, high)| high.y > 0.0)?;
    // Arms, weapons and tails stretch the longer side; the shorter alone would make people too thin.
    let radius = ((high.x - low.x).min(high.z - low.z) / 2.0).max(high.y / 6.0);
    Some(Hull { radius, height: high.y })
}
