//! The sources of GoldSrc and Source models: a QC script, and the SMD files that it names.

mod lexer;
mod library;
mod options;
mod paths;
mod script;
mod sequence;
mod smd;
mod take;
mod vocabulary;
mod words;

use std::path::Path;

use denizen_core::Result;
use denizen_core::internal::{AttachmentData, ClipData, ModelData};

use super::mdl::activities;
use super::pose::{Bone, Pose, PoseBudget, chain, complete};
use super::source::Includes;
use super::{ClipFacts, ModelFacts, studio};
use crate::GameFiles;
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
    work: PoseBudget,
    kept: PoseBudget,
}

pub fn load(path: &Path, game: &GameFiles, scale: f32, report: &Report) -> Result<(ModelData, ModelFacts)> {
    let mut words = Words::open(path, game.scope(), report)?;
    let script = Script::read(&mut words, report)?;
    let includes = Includes::read(path, &script.included_models, game, report)?;
    let mut library = load_smds(&script, words.is_source, report)?;
    if library.is_empty() {
        // A QC that only adds a mesh to another model's clips has that model's skeleton.
        for bone in includes.bones() {
            let parent = bone.parent.and_then(|parent| library.bone(&includes.bones()[parent].name));
            library.add_bone(Bone { parent, ..bone.clone() })?;
        }
    }
    let mut compiler = Compiler {
        script: &script,
        library,
        is_source: words.is_source,
        scale,
        work: PoseBudget::for_work(),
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
    // Clips with an activity have the first claim on room for poses.
    let mut order: Vec<_> = script.sequences.iter().enumerate().collect();
    order.sort_by_key(|(_, sequence)| sequence.facts.activity.is_none());
    let mut clips = Vec::new();
    for (index, sequence) in order {
        clips.push(compiler.clip(index, sequence).map_err(|error| sequence.name.locate(error))?);
    }
    clips.sort_by_key(|(_, written)| written.index);
    (model.clips, facts.clips) = clips.into_iter().unzip();
    includes.add_to(&mut model, &mut facts, &compiler.library.bones, scale, &mut compiler.kept)?;
    compiler.kept.report(report);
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

/// The file behind one of a sequence's references, and all that is to be done to it.
fn resolve<'a>(script: &'a Script, sequence: &'a Sequence, nth: usize) -> (&'a Reference, Treatment) {
    let reference = &sequence.references[nth];
    match reference.animation.map(|index| &script.animations[index]) {
        Some(animation) => {
            let file = animation.references.first().unwrap_or(reference);
            (file, animation.whole_treatment().then(&sequence.treatment))
        }
        None => (reference, sequence.whole_treatment()),
    }
}

/// The one or two animations in the middle of a blend. None, if a missing macro was to name them.
fn middle<'a>(script: &'a Script, sequence: &'a Sequence) -> Vec<(&'a Reference, Treatment)> {
    let count = sequence.references.len();
    if count == 0 {
        return Vec::new();
    }
    let width = sequence.blend_width.unwrap_or(count).clamp(1, count);
    studio::middle_cells(width, count / width).into_iter().map(|nth| resolve(script, sequence, nth)).collect()
}

/// GoldSrc measures the travel of a whole blend on its first animation.
fn travel_reference(sequence: &Sequence, is_source: bool) -> Option<&Path> {
    let travels = !is_source && sequence.references.len() > 1 && !sequence.treatment.travel.is_empty();
    sequence.references.first().filter(|_| travels)?.path.as_deref()
}

fn load_smds(script: &Script, is_source: bool, report: &Report) -> Result<Library> {
    let (mut library, mut missing) = (Library::default(), Vec::new());
    for sequence in &script.sequences {
        let used: Vec<_> = middle(script, sequence).into_iter().map(|(reference, _)| reference).collect();
        if let Some(reference) = used.iter().find(|reference| reference.path.is_none()) {
            missing.push(&reference.name);
        }
        let paths = used.iter().filter_map(|reference| reference.path.as_deref());
        for path in paths.chain(travel_reference(sequence, is_source)) {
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
        let (mut attachments, lacks_skeleton) = (Vec::new(), self.library.is_empty());
        for (index, attachment) in self.script.attachments.iter().enumerate() {
            let name = &attachment.bone.text;
            // With no skeleton to check against, the QC's word is taken.
            if lacks_skeleton {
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
            // GoldSrc numbers attachments in the order written, whatever numbers they are given.
            let is_numbered = !self.is_source && attachment.name.parse::<i32>().is_ok();
            attachments.push(AttachmentData {
                name: if is_numbered { index.to_string() } else { attachment.name.clone() },
                bone,
                offset: (attachment.offset * scale).into(),
            });
        }
        Ok(attachments)
    }

    fn clip(&mut self, index: usize, sequence: &Sequence) -> Result<(ClipData, ClipFacts)> {
        let used = middle(self.script, sequence);
        let treatment = used.first().map_or(&sequence.treatment, |(_, treatment)| treatment);
        let pace = travel_reference(sequence, self.is_source).and_then(|path| self.library.smd(path));
        let pace = pace.map(|smd| Take::new(smd, treatment, false, &mut self.work)).transpose()?;
        let mut mixed: Option<Take> = None;
        for (reference, treatment) in &used {
            let Some(smd) = reference.path.as_ref().and_then(|path| self.library.smd(path)) else {
                mixed = None;
                break;
            };
            let mut take = Take::new(smd, treatment, self.is_source, &mut self.work)?;
            if let Some(pace) = pace.as_ref().filter(|pace| pace.travel.len() == take.travel.len()) {
                take.travel.clone_from(&pace.travel);
            }
            take.settle(treatment, self.is_source);
            match &mut mixed {
                Some(first) => first.mix(&take),
                None => mixed = Some(take),
            }
        }

        let mut facts = ClipFacts {
            index,
            fps: treatment.fps.unwrap_or(USUAL_FPS),
            frames: mixed.as_ref().map(|take| take.frames.len()).or(treatment.length),
            looping: treatment.looping,
            ..sequence.facts.clone()
        };
        // GoldSrc numbers an event's frame as the SMD does, and Source as the clip does.
        let start = mixed.as_ref().map(|take| take.start).or(treatment.range.map(|(first, _)| first));
        if let Some(start) = start.filter(|_| !self.is_source) {
            for event in &mut facts.events {
                event.frame = event.frame.saturating_sub(start);
            }
        }
        let activity = facts.activity.as_deref().map(studio::activity);
        // GoldSrc also takes an activity by its number, as in `ACT_3`.
        let activity = activity.and_then(|name| name.parse().map_or(Some(name), activities::name));
        let mut clip = studio::clip(&facts, activity)?;

        if let Some(take) = mixed.filter(|_| !treatment.is_delta) {
            clip.motion = studio::motion(&take.travel, self.scale);
            if !self.kept.admit(take.frames.len(), self.library.bones.len()) {
                return Ok((clip, facts));
            }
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
