//! Decodes a sequence's frames.

use denizen_core::Result;
use glam::Vec3;

use crate::bytes::Record;
use crate::malformed;
use crate::model::pose::{Pose, PoseBudget, chain};
use crate::model::studio;
use crate::report::excerpt;

/// Three positions and three angles.
const CHANNELS: usize = 6;

#[derive(Default)]
pub struct Skeleton {
    pub names: Vec<String>,
    parents: Vec<Option<usize>>,
    /// For each channel of each bone, its value at rest and the size of one stored step.
    channels: Vec<[(f32, f32); CHANNELS]>,
}

impl Skeleton {
    pub fn read(bones: &[Record]) -> Result<Self> {
        let mut skeleton = Self::default();
        for (index, bone) in bones.iter().enumerate() {
            let (name, parent) = (bone.text::<32>(0)?, usize::try_from(bone.int(32)?).ok());
            if parent.is_some_and(|parent| parent >= index) {
                return Err(malformed(format!("bone `{}` comes before its parent", excerpt(&name))));
            }
            let mut channels = [(0.0, 0.0); CHANNELS];
            for (nth, channel) in channels.iter_mut().enumerate() {
                *channel = (bone.float(64 + nth * 4)?, bone.float(88 + nth * 4)?);
            }
            skeleton.names.push(name);
            skeleton.parents.push(parent);
            skeleton.channels.push(channels);
        }
        Ok(skeleton)
    }

    /// In the file's units and axes. `group` is the file that holds the frames.
    pub fn frames(&self, sequence: Record, group: Record, budget: &mut PoseBudget) -> Result<Vec<Vec<Pose>>> {
        let (count, blends) = (sequence.size(56)?, sequence.size(120)?.max(1));
        budget.spend(count, self.names.len())?;
        let first = group.skip(sequence.size(124)?);
        let blend =
            |nth: usize| self.decode(first.skip(nth.saturating_mul(self.names.len() * CHANNELS * 2)), count);

        // The middle of a blend aims straight ahead.
        let mut frames = blend(blends / 2)?;
        if blends % 2 == 0 {
            for (pose, other) in frames.iter_mut().flatten().zip(blend(blends / 2 - 1)?.into_iter().flatten())
            {
                *pose = pose.halfway_to(other);
            }
        }
        let (flags, motion_bone) = (sequence.int(68)?, sequence.size(72)?);
        for frame in &mut frames {
            // The engine holds the root at zero on the axes that the lowest flags name.
            if let Some(root) = frame.get_mut(motion_bone) {
                for axis in 0..3 {
                    if flags >> axis & 1 == 1 {
                        root.position[axis] = 0.0;
                    }
                }
            }
            chain(frame, &self.parents);
        }
        Ok(frames)
    }

    fn decode(&self, blend: Record, count: usize) -> Result<Vec<Vec<Pose>>> {
        let mut frames = vec![Vec::new(); count];
        for (bone, channels) in self.channels.iter().enumerate() {
            let offsets = blend.skip(bone * CHANNELS * 2);
            let mut values = vec![channels.map(|(rest, _)| rest); count];
            for (nth, &(_, step)) in channels.iter().enumerate() {
                let offset = u16::from_le_bytes(offsets.bytes(nth * 2)?);
                if offset != 0 {
                    for (value, steps) in values.iter_mut().zip(unpack(offsets.skip(offset.into()), count)?) {
                        value[nth] += f32::from(steps) * step;
                    }
                }
            }
            for (frame, [x, y, z, angles @ ..]) in frames.iter_mut().zip(values) {
                frame.push(Pose { position: Vec3::new(x, y, z), rotation: studio::rotation(angles.into()) });
            }
        }
        Ok(frames)
    }
}

/// Each run stores some values, and repeats the last for the rest of the frames that it covers.
pub fn unpack(mut run: Record, count: usize) -> Result<Vec<i16>> {
    let mut values = Vec::with_capacity(count);
    while values.len() < count {
        let [stored, covered] = run.bytes(0)?.map(usize::from);
        if stored == 0 || covered == 0 {
            return Err(malformed("the file is damaged: a run of frames is empty"));
        }
        for nth in 1..=covered.min(count - values.len()) {
            values.push(i16::from_le_bytes(run.bytes(nth.min(stored) * 2)?));
        }
        run = run.skip(2 + stored * 2);
    }
    Ok(values)
}
