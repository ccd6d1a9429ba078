//! Does to an SMD's frames what the model compiler would.

use denizen_core::Result;
use glam::Vec3;

use super::sequence::Treatment;
use super::smd::Smd;
use crate::malformed;
use crate::model::pose::{Pose, PoseBudget};
use crate::model::studio;

/// Frames in the compiled model's units and axes, each bone relative to its parent.
pub struct Take<'a> {
    pub smd: &'a Smd,
    /// The `time` in the SMD of the first frame that is kept.
    pub start: i32,
    pub frames: Vec<Vec<Pose>>,
    /// For each frame, the travel that was taken out of it.
    pub travel: Vec<Vec3>,
}

impl<'a> Take<'a> {
    pub fn new(
        smd: &'a Smd,
        treatment: &Treatment,
        is_source: bool,
        budget: &mut PoseBudget,
    ) -> Result<Self> {
        let (first, last) = treatment.range.unwrap_or((i32::MIN, i32::MAX));
        let end = smd.start.saturating_add_unsigned(smd.frames.len() as u32 - 1);
        // GoldSrc drops frames before zero unless it is asked for them.
        let start =
            if !is_source && treatment.range.is_none() && end >= 0 { 0 } else { first }.max(smd.start);
        if start > last.min(end) {
            let present = format!("{} to {end}", smd.start);
            return Err(malformed(format!("frames {first} to {last} are not among the SMD's {present}")));
        }
        let kept =
            &smd.frames[start.abs_diff(smd.start) as usize..=last.min(end).abs_diff(smd.start) as usize];
        let length = treatment.length.unwrap_or(kept.len()).max(1);
        budget.spend(length, smd.names.len())?;
        let mut frames: Vec<_> = (0..length).map(|nth| kept[nth.min(kept.len() - 1)].clone()).collect();
        if treatment.reversed {
            frames.reverse();
        }
        let mut take = Self { smd, start, frames, travel: vec![Vec3::ZERO; length] };
        take.place(treatment, is_source);
        take.measure_travel(treatment);
        Ok(take)
    }

    /// Takes the travel out of the poses, and holds and closes them as asked.
    pub fn settle(&mut self, treatment: &Treatment, is_source: bool) {
        // GoldSrc holds the root at zero, and Source where it starts.
        let anchor = if is_source { self.frames[0][0].position } else { Vec3::ZERO };
        if treatment.looping {
            self.close_loop();
        }
        for (frame, step) in self.frames.iter_mut().zip(&self.travel) {
            for (pose, parent) in frame.iter_mut().zip(&self.smd.parents) {
                if parent.is_none() {
                    // Root motion is along the ground, so a rise stays in the poses.
                    pose.position -= step.with_z(0.0);
                }
            }
            frame[0].position = Vec3::select(treatment.held, anchor, frame[0].position);
        }
    }

    /// A loop ends in the pose in which it began, but for its travel.
    fn close_loop(&mut self) {
        let last = self.frames.len() - 1;
        self.frames[last] = self.frames[0].clone();
        for (pose, parent) in self.frames[last].iter_mut().zip(&self.smd.parents) {
            if parent.is_none() {
                pose.position += self.travel[last];
            }
        }
    }

    /// Takes of different skeletons or lengths cannot be mixed, and leave this one as it is.
    pub fn mix(&mut self, other: &Self) {
        if self.smd.names == other.smd.names && self.frames.len() == other.frames.len() {
            for (pose, other) in self.frames.iter_mut().flatten().zip(other.frames.iter().flatten()) {
                *pose = pose.halfway_to(*other);
            }
            for (step, other) in self.travel.iter_mut().zip(&other.travel) {
                *step = step.midpoint(*other);
            }
        }
    }

    fn place(&mut self, treatment: &Treatment, is_source: bool) {
        let placement = treatment.placement;
        let scale = placement.scale.unwrap_or(1.0);
        // An SMD faces -Y, and a compiled model +X.
        let rotation = studio::rotation(Vec3::Z * (90.0 + placement.turn.unwrap_or(0.0)).to_radians());
        // GoldSrc shifts before it scales, and Source after.
        let origin = placement.origin.unwrap_or(Vec3::ZERO) * if is_source { 1.0 } else { scale };
        let root = Pose { position: rotation * -origin, rotation };
        for frame in &mut self.frames {
            for (pose, parent) in frame.iter_mut().zip(&self.smd.parents) {
                pose.position *= scale;
                if parent.is_none() {
                    *pose = root * *pose;
                }
            }
        }
    }

    /// Travel is even within each stretch, so the body's sway stays in the poses.
    fn measure_travel(&mut self, treatment: &Treatment) {
        let mut start = 0;
        for &(end, axes) in &treatment.travel {
            let end = end.clamp(start, self.frames.len() - 1);
            let moved = self.frames[end][0].position - self.frames[start][0].position;
            let (before, moved) = (self.travel[start], Vec3::select(axes, moved, Vec3::ZERO));
            for nth in start + 1..=end {
                self.travel[nth] = before + moved * ((nth - start) as f32 / (end - start) as f32);
            }
            start = end;
        }
        let reached = self.travel[start];
        self.travel[start..].fill(reached);
    }
}
