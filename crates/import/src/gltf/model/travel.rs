//! Takes a clip's travel along the ground out of its poses.

use denizen_core::internal::ClipData;
use glam::Vec3;

use super::rig::Rig;
use crate::model::pose::Pose;

/// As a share of the skeleton's height. Ending nearer to the start than this is swaying in place.
const LEAST_TRAVEL: f32 = 0.1;

/// Gives the clip its frames and its motion.
pub fn separate(clip: &mut ClipData, frames: Vec<Vec<Pose>>, rig: &Rig) {
    let travel = find(clip, &frames, rig).unwrap_or_default();
    for (nth, frame) in frames.into_iter().enumerate() {
        let step = travel.get(nth).copied().unwrap_or_default();
        clip.frames.push(
            frame.into_iter().map(|pose| Pose { position: pose.position - step, ..pose }.into()).collect(),
        );
    }
    clip.motion = travel.into_iter().map(Vec3::into).collect();
}

fn find(clip: &ClipData, frames: &[Vec<Pose>], rig: &Rig) -> Option<Vec<Vec3>> {
    let (first, last) = (frames.first()?, frames.last()?);
    let moved = |frame: &[Pose], bone: usize| (frame[bone].position - first[bone].position).with_y(0.0);
    let above_hips = std::iter::successors(Some(rig.hips), |&bone| rig.bones[bone].parent);
    let least = (rig.height * LEAST_TRAVEL).max(0.01);
    let bone = above_hips.filter(|&bone| moved(last, bone).length() > least).last()?;
    if bone == rig.hips && clip.activity.as_deref() == Some("diesimple") {
        // The hips move as the body falls over, but its feet stay.
        None
    } else if bone == rig.hips && clip.looping {
        // Even travel leaves the sway of each stride in the poses.
        let step = moved(last, bone) / (frames.len() - 1) as f32;
        Some((0..frames.len()).map(|nth| step * nth as f32).collect())
    } else {
        Some(frames.iter().map(|frame| moved(frame, bone)).collect())
    }
}
