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
        let (first, last) = treatment.range.unwrap_or((0, usize::MAX));
        let count = smd.frames.len();
        let kept = smd.frames.get(first..=last.min(count - 1)).filter(|kept| !kept.is_empty());
        let kept = kept
            .ok_or_else(|| malformed(format!("frames {first} to {last} are not among the SMD's {count}")))?;
        let length = treatment.length.unwrap_or(kept.len()).max(1);
        budget.spend(length, smd.names.len())?;
        let mut frames: Vec<_> = (0..length).map(|nth| kept[nth.min(kept.len() - 1)].clone()).collect();
        if treatment.reversed {
            frames.reverse();
        }
        let mut take = Self { smd, frames, travel: vec![Vec3::ZERO; length] };
        take.place(treatment, is_source);
        take.extract_travel(treatment);
        if !is_source {
            for frame in &mut take.frames {
                frame[0].position = Vec3::select(treatment.held, Vec3::ZERO, frame[0].position);
            }
        }
        Ok(take)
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
        // An SMD faces -Y, and a compiled model +X.
        let rotation = studio::rotation(Vec3::Z * (90.0 + placement.turn).to_radians());
        // GoldSrc shifts before it scales, and Source after.
        let origin = placement.origin * if is_source { 1.0 } else { placement.scale };
        let root = Pose { position: rotation * -origin, rotation };
        for frame in &mut self.frames {
            for (pose, parent) in frame.iter_mut().zip(&self.smd.parents) {
                pose.position *= placement.scale;
                if parent.is_none() {
                    *pose = root * *pose;
                }
            }
        }
    }

    /// Travel is even within each stretch, so the body's sway stays in the poses.
    fn extract_travel(&mut self, treatment: &Treatment) {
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
        for (frame, &step) in self.frames.iter_mut().zip(&self.travel) {
            let roots = frame.iter_mut().zip(&self.smd.parents).filter(|(_, parent)| parent.is_none());
            roots.for_each(|(pose, _)| pose.position -= step);
        }
    }
}
