//! What Valve's models have in common, as sources or compiled: axes, angles, timing and root motion.

use std::f32::consts::FRAC_1_SQRT_2;

use denizen_core::internal::{ClipData, ClipEventData, Hull};
use denizen_core::{Error, ErrorKind, Result};
use glam::{Quat, Vec3};

use super::ClipFacts;
use super::pose::Pose;
use crate::report::excerpt;

const Z_UP_TO_Y_UP: Quat = Quat::from_xyzw(-FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);

/// Radians about X, then Y, then Z.
pub fn rotation(angles: Vec3) -> Quat {
    let about = |axis: Vec3, angle: f32| {
        let (sine, cosine) = libm::sincosf(angle / 2.0);
        Quat::from_vec4((axis * sine).extend(cosine))
    };
    about(Vec3::Z, angles.z) * about(Vec3::Y, angles.y) * about(Vec3::X, angles.x)
}

pub fn to_metres(point: Vec3, scale: f32) -> Vec3 {
    Vec3::new(point.x, point.z, 0.0 - point.y) * scale
}

/// The bone keeps its own axes, so offsets copied from a QC need only be scaled.
pub fn to_model_space(pose: Pose, scale: f32) -> Pose {
    Pose { position: to_metres(pose.position, scale), rotation: Z_UP_TO_Y_UP * pose.rotation }
}

/// `None` for the box of zeros that most models have.
pub fn hull_of_box(low: Vec3, high: Vec3, scale: f32) -> Option<Hull> {
    let size = (high - low).abs() * scale;
    (size.min_element() > 0.0).then(|| Hull { radius: size.x.min(size.y) / 2.0, height: size.z })
}

/// `walk` for `ACT_WALK`.
pub fn activity(written: &str) -> String {
    let lower = written.to_ascii_lowercase();
    lower.strip_prefix("act_").unwrap_or(&lower).to_owned()
}

/// A clip with its timing and events, but no frames yet.
pub fn clip(facts: &ClipFacts, activity: Option<String>) -> Result<ClipData> {
    if !(0.001..=10_000.0).contains(&facts.fps) {
        let (name, fps) = (excerpt(&facts.name), facts.fps);
        let message = format!("sequence `{name}` has {fps} frames a second; it must be from 0.001 to 10000");
        return Err(Error::new(ErrorKind::InvalidValue, message));
    }
    // The last frame is the clip's end, and in a loop it repeats the first.
    let seconds = facts.frames.map(|frames| frames.saturating_sub(1) as f32 / facts.fps);
    let events = facts.events.iter().map(|event| ClipEventData {
        time: (event.frame.max(0) as f32 / facts.fps).min(seconds.unwrap_or(f32::MAX)),
        name: event.name.clone(),
        options: event.options.clone(),
    });
    let mut events: Vec<_> = events.collect();
    events.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(ClipData {
        name: facts.name.clone(),
        activity,
        // Source marks a clip that should keep playing with a negative weight.
        weight: facts.weight.map_or(1.0, |weight| weight.unsigned_abs() as f32),
        seconds,
        looping: facts.looping,
        events,
        ..ClipData::default()
    })
}

/// The one or two cells in the middle of a grid of blended animations, which aim or move straight ahead.
pub fn middle_cells(width: usize, height: usize) -> Vec<usize> {
    let low = height.saturating_sub(1) / 2 * width + width.saturating_sub(1) / 2;
    let high = height / 2 * width + width / 2;
    if low == high { vec![low] } else { vec![low, high] }
}

/// Leaves out the drift of a clip that only seems to travel.
pub fn motion(travel: &[Vec3], scale: f32) -> Vec<[f32; 3]> {
    let motion: Vec<Vec3> = travel.iter().map(|&step| to_metres(step.with_z(0.0), scale)).collect();
    let is_still = motion.iter().all(|step| step.length() < 1e-4);
    if is_still { Vec::new() } else { motion.into_iter().map(Vec3::into).collect() }
}
