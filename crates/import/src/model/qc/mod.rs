//! The sources of GoldSrc and Source models: a QC script, and the SMD files that it names.

mod library;
mod paths;
mod script;
mod sequence;
mod smd;
mod take;
mod words;

use std::path::Path;

use denizen_core::Result;
use denizen_core::internal::{AttachmentData, ClipData, ModelData};

use super::pose::{Bone, Pose, PoseBudget, chain, complete};
use super::{ClipFacts, ModelFacts, studio};
use crate::Scope;
use crate::report::{Report, excerpt};
use library::Library;
use script::Script;
use sequence::{Reference, Sequence, Treatment};
use take::Take;
use words::Words;

const USUAL_FPS: f32 = 30.0;

struct Compiler<'a> {
    script: &'a Script,
    library: Library,
    is_source: bool,
    scale: f32,
    /// Takes are dropped clip by clip, so they do not count against the poses that are kept.
    work: PoseBudget,
    kept: PoseBudget,
}

pub fn load(path: &Path, scope: &Scope, scale: f32, report: &Report) -> Result<(ModelData, ModelFacts)> {
    let mut words = Words::open(path, scope, report)?;
    let script = Script::read(&mut words, report)?;
    let mut compiler = Compiler {
        script: &script,
        library: load_smds(&script, report)?,
        is_source: words.is_source,
        scale,
        work: PoseBudget::default(),
        kept: PoseBudget::default(),
    };
    let mut model = ModelData {
        attachments: compiler.attachments(report)?,
        bones: compiler.library.bones.iter().map(|bone| bone.name.clone()).collect(),
        body_groups: script.body_groups.clone(),
        hull: script.bounds.and_then(|(low, high)| studio::hull_of_box(low, high, scale)),
        eye_height: script.eye.map(|eye| eye.z * scale).filter(|&height| height > 0.0),
        ..ModelData::default()
    };
    let mut facts = ModelFacts { lacks_include: words.lacks_include, ..count(&script, &words) };
    for (index, sequence) in script.sequences.iter().enumerate() {
        let (clip, written) = compiler.clip(index, sequence).map_err(|error| sequence.name.locate(error))?;
        model.clips.push(clip);
        facts.clips.push(written);
    }
    Ok((model, facts))
}

fn count(script: &Script, words: &Words) -> ModelFacts {
    if words.is_source {
        let other = vec![
            ("sequence_commands_in_macros", words.sequences_in_macros),
            ("events_outside_counted_sequences", words.events_written.saturating_sub(script.own_events)),
        ];
        let (sequences, events) = (script.own_sequences, script.own_events);
        return ModelFacts { format: "QC (Source)", sequences, events, other, ..ModelFacts::default() };
    }
    let events = script.sequences.iter().map(|sequence| sequence.facts.events.len()).sum();
    ModelFacts { format: "QC (GoldSrc)", sequences: script.sequences.len(), events, ..ModelFacts::default() }
}

/// The one or two animations in the middle of a blend, which aim or move straight ahead.
fn middle<'a>(script: &'a Script, sequence: &'a Sequence) -> Vec<(&'a Reference, &'a Treatment)> {
    let count = sequence.references.len();
    let resolve = |reference: &'a Reference| {
        let index = script.animation_names.get(&reference.name.text.to_ascii_lowercase());
        match index.map(|&index| &script.animations[index]) {
            Some(animation) => (&animation.references[0], &animation.treatment),
            None => (reference, &sequence.treatment),
        }
    };
    sequence.references[(count - 1) / 2..=count / 2].iter().map(resolve).collect()
}

fn load_smds(script: &Script, report: &Report) -> Result<Library> {
    let (mut library, mut missing) = (Library::default(), Vec::new());
    for sequence in &script.sequences {
        let used = middle(script, sequence);
        missing.extend(
            used.iter().find(|(reference, _)| reference.path.is_none()).map(|(reference, _)| &reference.name),
        );
        for path in used.iter().filter_map(|(reference, _)| reference.path.as_ref()) {
            library.load(path, &script.renamed_bones, report)?;
        }
    }
    if let Some(first) = missing.first() {
        let (count, all, name) = (missing.len(), script.sequences.len(), excerpt(&first.text));
        let outcome = "those clips have no length, poses or root motion";
        first.warn(
            report,
            format!("SMD files are missing for {count} of {all} sequences, first `{name}`; {outcome}"),
        );
    }
    Ok(library)
}

impl Compiler<'_> {
    fn attachments(&mut self, report: &Report) -> Result<Vec<AttachmentData>> {
        let mut attachments = Vec::new();
        for attachment in &self.script.attachments {
            let name = &attachment.bone.text;
            // With no skeleton to check against, the QC's word is taken.
            if self.library.is_empty() {
                self.library.add_bone(Bone { name: name.clone(), parent: None, rest: Pose::default() })?;
            }
            let Some(bone) = self.library.bone(name) else {
                attachment.bone.warn(
                    report,
                    format!("no SMD has the bone `{}`, so its attachment is left out", excerpt(name)),
                );
                continue;
            };
            let scale = self.scale * if self.is_source { attachment.scale } else { 1.0 };
            attachments.push(AttachmentData {
                name: attachment.name.clone(),
                bone,
                offset: (attachment.offset * scale).into(),
            });
        }
        Ok(attachments)
    }

    fn clip(&mut self, index: usize, sequence: &Sequence) -> Result<(ClipData, ClipFacts)> {
        let (used, own) = (middle(self.script, sequence), &sequence.treatment);
        let mut takes = Vec::new();
        for (reference, treatment) in &used {
            let smd = reference.path.as_ref().and_then(|path| self.library.smd(path));
            takes.push(smd.map(|smd| Take::new(smd, treatment, self.is_source, &mut self.work)).transpose()?);
        }
        let take =
            takes.into_iter().collect::<Option<Vec<_>>>().into_iter().flatten().reduce(|mut take, other| {
                take.mix(&other);
                take
            });

        let inherited = used[0].1;
        let mut facts = ClipFacts {
            index,
            fps: own.fps.or(inherited.fps).unwrap_or(USUAL_FPS),
            frames: take.as_ref().map(|take| take.frames.len()).or(own.length),
            looping: own.looping || inherited.looping,
            ..sequence.facts.clone()
        };
        // GoldSrc numbers an event's frame as the SMD does, and Source as the clip does.
        if let Some((first, _)) = own.range.filter(|_| !self.is_source) {
            let first = i32::try_from(first).unwrap_or(i32::MAX);
            facts.events.iter_mut().for_each(|event| event.frame = event.frame.saturating_sub(first));
        }
        let activity = facts.activity.as_ref().map(|name| name.to_ascii_lowercase());
        let activity = activity.map(|name| name.strip_prefix("act_").unwrap_or(&name).to_owned());
        let mut clip = studio::clip(&facts, activity)?;

        if let Some(take) = take.filter(|_| !own.is_delta && !inherited.is_delta) {
            self.kept.spend(take.frames.len(), self.library.bones.len())?;
            clip.motion = studio::motion(&take.travel, self.scale);
            let matches = self.library.matches(take.smd);
            for mut frame in take.frames {
                chain(&mut frame, &take.smd.parents);
                let poses = complete(&self.library.bones, |bone| matches[bone].map(|nth| frame[nth]));
                clip.frames.push(
                    poses.into_iter().map(|pose| studio::to_model_space(pose, self.scale).into()).collect(),
                );
            }
        }
        Ok((clip, facts))
    }
}
