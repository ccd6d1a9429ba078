//! Rigid transforms, and skeletons made of them.

use std::ops::Mul;

use denizen_core::Result;
use denizen_core::internal::{BonePose, Hull};
use glam::{Quat, Vec3};

use crate::entity::box_around;
use crate::report::Report;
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
#[derive(Clone)]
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
pub struct PoseBudget {
    limit: usize,
    spent: usize,
    /// Clips whose poses there was no room for.
    turned_away: usize,
}

impl Default for PoseBudget {
    fn default() -> Self {
        Self { limit: MAX_POSES, spent: 0, turned_away: 0 }
    }
}

impl PoseBudget {
    /// For poses that are dropped again clip by clip, and so cost only time.
    pub fn for_work() -> Self {
        Self { limit: MAX_POSES * 8, ..Self::default() }
    }

    pub fn spend(&mut self, frames: usize, bones: usize) -> Result<()> {
        // A frame costs something even without bones.
        let cost = frames.saturating_mul(bones + 1);
        if cost > MAX_POSES || self.spent + cost > self.limit {
            let limit = if cost > MAX_POSES { MAX_POSES } else { self.limit };
            return Err(too_many(limit, "bone poses (frames times bones)"));
        }
        self.spent += cost;
        Ok(())
    }

    /// For a clip that is of use without its poses. A Source NPC has thousands of clips.
    pub fn admit(&mut self, frames: usize, bones: usize) -> bool {
        let has_room = self.spend(frames, bones).is_ok();
        self.turned_away += usize::from(!has_room);
        has_room
    }

    pub fn report(&self, report: &Report) {
        if self.turned_away > 0 {
            let cause = format!("the model has more than {MAX_POSES} bone poses (frames times bones)");
            let outcome = "keep only their length, events and root motion";
            report.warn(None, format!("{cause}, so {} clips {outcome}", self.turned_away));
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
