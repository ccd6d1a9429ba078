//! Makes one list of clips and attachments, on one skeleton, of all the models in a family.

use std::collections::{BTreeMap, BTreeSet};

use denizen_core::Result;
use denizen_core::internal::{AttachmentData, ClipData, ModelData};
use glam::Vec3;

use super::family::{Family, Member};
use super::frames;
use super::sequence::{Sequence, frame_count};
use super::travel::{self, Progress};
use crate::bytes::Record;
use crate::model::pose::{Bone, Pose, PoseBudget, chain, complete};
use crate::model::{ClipFacts, MAX_CLIPS, MAX_EVENTS, ModelFacts, studio};
use crate::report::{Report, excerpt};
use crate::{malformed, too_many};

const MAX_ATTACHMENTS: usize = 4096;

struct Maker<'a> {
    bones: &'a [Bone],
    /// By name in lower case.
    indices: BTreeMap<String, usize>,
    scale: f32,
    poses: &'a mut PoseBudget,
    /// Root motion is kept even where poses are not.
    travel: PoseBudget,
    events: usize,
    report: &'a Report,
}

/// Leaves out what has the name of something that `model` or an earlier member has.
pub fn add(
    family: &Family,
    bones: &[Bone],
    scale: f32,
    poses: &mut PoseBudget,
    model: &mut ModelData,
    facts: &mut ModelFacts,
) -> Result<()> {
    let indices =
        bones.iter().enumerate().map(|(index, bone)| (bone.name.to_ascii_lowercase(), index)).collect();
    let mut maker = Maker {
        bones,
        indices,
        scale,
        poses,
        travel: PoseBudget::default(),
        events: 0,
        report: family.report,
    };
    let mut names = model.clips.iter().map(|clip| clip.name.to_ascii_lowercase()).collect();
    let mut chosen = Vec::new();
    for member in &family.members {
        let in_file = |error: denizen_core::Error| error.in_file(member.path.display());
        chosen.extend(new_sequences(member, &mut names).map_err(in_file)?);
        maker.add_attachments(member, &mut model.attachments).map_err(in_file)?;
        if model.clips.len() + chosen.len() > MAX_CLIPS {
            return Err(too_many(MAX_CLIPS, "sequences"));
        }
    }

    // Clips with an activity have the first claim on room for poses.
    let mut order: Vec<_> = (model.clips.len()..).zip(chosen).collect();
    order.sort_by_cached_key(|(_, sequence)| !matches!(sequence.activity(), Ok(Some(_))));
    let mut clips = Vec::new();
    for (index, sequence) in order {
        clips.push(
            maker.clip(index, sequence).map_err(|error| error.in_file(sequence.member.path.display()))?,
        );
    }
    clips.sort_by_key(|(_, written)| written.index);
    for (clip, written) in clips {
        model.clips.push(clip);
        facts.clips.push(written);
    }
    facts.lacks_include |= family.lacks_include;
    Ok(())
}

fn new_sequences<'a>(member: &'a Member, names: &mut BTreeSet<String>) -> Result<Vec<Sequence<'a>>> {
    let mut sequences = Vec::new();
    for record in member.sequences()? {
        let sequence = Sequence { member, record };
        if !sequence.is_declaration()? && names.insert(sequence.name()?.to_ascii_lowercase()) {
            sequences.push(sequence);
        }
    }
    Ok(sequences)
}

impl Maker<'_> {
    fn bone(&self, bone: &Bone) -> Option<usize> {
        self.indices.get(&bone.name.to_ascii_lowercase()).copied()
    }

    fn add_attachments(&self, member: &Member, attachments: &mut Vec<AttachmentData>) -> Result<()> {
        let mut names: BTreeSet<_> =
            attachments.iter().map(|known| known.name.to_ascii_lowercase()).collect();
        for attachment in member.header().table([240, 244], 92, "attachments")? {
            let (name, number) = (attachment.name(0)?, attachment.size(8)?);
            let Some(own) = member.bones.get(number) else {
                let (name, count) = (excerpt(&name), member.bones.len());
                return Err(malformed(format!("attachment `{name}` is on bone {number}, of {count}")));
            };
            // The last column of a matrix of three rows.
            let offset = Vec3::new(attachment.float(24)?, attachment.float(40)?, attachment.float(56)?);
            if let Some(bone) = self.bone(own)
                && names.insert(name.to_ascii_lowercase())
            {
                attachments.push(AttachmentData { name, bone, offset: (offset * self.scale).into() });
            }
        }
        if attachments.len() > MAX_ATTACHMENTS {
            Err(too_many(MAX_ATTACHMENTS, "attachments"))
        } else {
            Ok(())
        }
    }

    fn clip(&mut self, index: usize, sequence: Sequence) -> Result<(ClipData, ClipFacts)> {
        let animations = sequence.animations()?;
        let facts = sequence.describe(index, animations[0])?;
        self.events += facts.events.len();
        if self.events > MAX_EVENTS {
            return Err(too_many(MAX_EVENTS, "events"));
        }
        let mut clip = studio::clip(&facts, facts.activity.as_deref().map(studio::activity))?;
        if sequence.is_delta()? {
            return Ok((clip, facts));
        }

        let count = frame_count(animations[0])?;
        self.travel.spend(count, 0)?;
        let mut travel = travel::read(animations[0], count)?;
        if let Some(&other) = animations.get(1) {
            for (progress, other) in travel.iter_mut().zip(travel::read(other, count)?) {
                *progress = progress.halfway_to(other);
            }
        }
        let path: Vec<_> = travel.iter().map(|progress| progress.position).collect();
        clip.motion = studio::motion(&path, self.scale);
        if let Some(frames) = self.decode(sequence.member, &animations, count)? {
            self.pose(&mut clip, sequence.member, frames, &travel);
        }
        Ok((clip, facts))
    }

    fn decode(
        &mut self,
        member: &Member,
        animations: &[Record],
        count: usize,
    ) -> Result<Option<Vec<Vec<Pose>>>> {
        let mut stored = Vec::new();
        for &animation in animations {
            if !frames::is_readable(member, animation)? {
                member.warn(
                    self.report,
                    "some frames are in a layout that is not read, so those clips have no poses",
                );
                return Ok(None);
            }
            let Some(sections) = frames::sections(member, animation, count)? else { return Ok(None) };
            stored.push(sections);
        }
        if !self.poses.admit(count, self.bones.len().max(member.bones.len())) {
            return Ok(None);
        }
        let mut frames = frames::decode(member, &stored[0])?;
        if let Some(other) = stored.get(1) {
            let others = frames::decode(member, other)?;
            for (pose, other) in frames.iter_mut().flatten().zip(others.into_iter().flatten()) {
                *pose = pose.halfway_to(other);
            }
        }
        Ok(Some(frames))
    }

    fn pose(&self, clip: &mut ClipData, member: &Member, frames: Vec<Vec<Pose>>, travel: &[Progress]) {
        let parents: Vec<_> = member.bones.iter().map(|bone| bone.parent).collect();
        let mut matches = vec![None; self.bones.len()];
        for (nth, own) in member.bones.iter().enumerate() {
            if let Some(bone) = self.bone(own) {
                matches[bone] = Some(nth);
            }
        }
        for (mut frame, progress) in frames.into_iter().zip(travel) {
            chain(&mut frame, &parents);
            // Root motion is travel along the ground, so a rise or a turn goes back into the poses.
            let rotation = studio::rotation(Vec3::Z * progress.turn.to_radians());
            let root = Pose { position: Vec3::Z * progress.position.z, rotation };
            let poses = complete(self.bones, |bone| matches[bone].map(|nth| frame[nth]));
            clip.frames.push(
                poses
                    .into_iter()
                    .map(|pose| studio::to_model_space(root * pose, self.scale).into())
                    .collect(),
            );
        }
    }
}
