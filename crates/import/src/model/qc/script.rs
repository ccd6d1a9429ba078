//! The commands of a QC. Those about looks and physics are passed over.

use denizen_core::Result;
use glam::Vec3;

use super::sequence::{Names, Placement, Sequence};
use super::words::{Word, Words};
use crate::model::MAX_CLIPS;
use crate::model::clip_names::among;
use crate::report::{Report, excerpt};
use crate::too_many;

const SOURCE_ONLY: &str = "$cdmaterials $surfaceprop $model $animation $includemodel $poseparameter \
    $definebone $weightlist $staticprop $collisionmodel $collisionjoints $ikchain $append $declaresequence";

pub struct Attachment {
    pub name: String,
    pub bone: Word,
    pub offset: Vec3,
    /// The `$scale` then in force, which only Source applies to it.
    pub scale: f32,
}

#[derive(Default)]
pub struct Script {
    pub sequences: Vec<Sequence>,
    pub animations: Vec<Sequence>,
    pub animation_names: Names,
    pub attachments: Vec<Attachment>,
    pub body_groups: Vec<(String, u32)>,
    /// Old names in lower case, and new ones.
    pub renamed_bones: std::collections::BTreeMap<String, String>,
    pub eye: Option<Vec3>,
    pub bounds: Option<(Vec3, Vec3)>,
    /// The sequences written in the main file outside macros, and the events in them.
    pub own_sequences: usize,
    pub own_events: usize,
    sequence_names: Names,
}

impl Script {
    pub fn read(words: &mut Words, report: &Report) -> Result<Self> {
        let mut script = Self::default();
        let mut placement = Placement { origin: Vec3::ZERO, turn: 0.0, scale: 1.0 };
        while let Some(word) = words.next()? {
            if word.is_command() {
                script.obey(&word, words, &mut placement, report)?;
            } else if word.is("{") {
                words.block(&word)?;
            } else if word.is("}") {
                return Err(word.error("this `}` closes nothing"));
            }
            if script.sequences.len().max(script.animations.len()) > MAX_CLIPS {
                return Err(word.locate(too_many(MAX_CLIPS, "sequences")));
            }
        }
        Ok(script)
    }

    fn obey(
        &mut self,
        command: &Word,
        words: &mut Words,
        placement: &mut Placement,
        report: &Report,
    ) -> Result<()> {
        let keyword = command.text.to_ascii_lowercase();
        words.is_source |= among(SOURCE_ONLY, &keyword);
        match keyword.as_str() {
            "$sequence" | "$animation" => self.add_sequence(command, words, *placement, report)?,
            "$append" | "$prepend" | "$continue" => {
                self.extend_sequence(command, words, *placement, report)?
            }
            "$scale" => placement.scale = words.number(command)?,
            "$origin" => {
                placement.origin = words.vector(command)?;
                placement.turn = words.optional_number()?.unwrap_or(placement.turn);
            }
            "$eyeposition" => self.eye = Some(words.vector(command)?),
            "$bbox" => self.bounds = Some((words.vector(command)?, words.vector(command)?)),
            "$body" | "$model" => self.body_groups.push((words.argument(command, "a name")?.text, 1)),
            "$bodygroup" => {
                let name = words.argument(command, "a name")?.text;
                let opening = words.next()?.filter(|word| word.is("{"));
                let choices =
                    words.block(&opening.ok_or_else(|| command.error("`$bodygroup` needs a `{`"))?)?;
                let count = choices.iter().filter(|word| word.is("studio") || word.is("blank")).count();
                self.body_groups.push((name, count as u32));
            }
            "$attachment" => {
                let (name, bone) =
                    (words.argument(command, "a name")?.text, words.argument(command, "a bone")?);
                self.attachments.push(Attachment {
                    name,
                    bone,
                    offset: words.vector(command)?,
                    scale: placement.scale,
                });
            }
            "$renamebone" => {
                let (old, new) = (words.argument(command, "a bone")?, words.argument(command, "a new name")?);
                self.renamed_bones.insert(old.text.to_ascii_lowercase(), new.text);
            }
            "$includemodel" => {
                let name = excerpt(&words.argument(command, "a file")?.text);
                command.warn(report, format!("the clips of the included model `{name}` are not read"));
            }
            "$upaxis" if !words.argument(command, "an axis")?.text.eq_ignore_ascii_case("z") => {
                command.warn(report, "`$upaxis` is not applied; export the SMDs with Z up");
            }
            "$if" | "$ifdef" | "$ifndef" => {
                command.warn(report, "conditions are not tested: every branch is read")
            }
            _ => {}
        }
        Ok(())
    }

    fn add_sequence(
        &mut self,
        command: &Word,
        words: &mut Words,
        placement: Placement,
        report: &Report,
    ) -> Result<()> {
        let mut sequence = Sequence::new(words.argument(command, "a name")?, placement);
        sequence.read_options(words, &self.animation_names, report)?;
        if sequence.references.is_empty() {
            return Err(command.error(format!("`{}` names no SMD file", excerpt(&sequence.name.text))));
        }
        let (list, names) = if command.is("$animation") {
            (&mut self.animations, &mut self.animation_names)
        } else {
            if command.depth == 0 {
                self.own_sequences += 1;
                self.own_events += sequence.facts.events.len();
            }
            (&mut self.sequences, &mut self.sequence_names)
        };
        names.insert(sequence.name.text.to_ascii_lowercase(), list.len());
        list.push(sequence);
        Ok(())
    }

    fn extend_sequence(
        &mut self,
        command: &Word,
        words: &mut Words,
        placement: Placement,
        report: &Report,
    ) -> Result<()> {
        let name = words.argument(command, "a name")?;
        let key = name.text.to_ascii_lowercase();
        let names = &self.animation_names;
        if let Some(&index) = self.sequence_names.get(&key) {
            self.sequences[index].read_options(words, names, report)
        } else if let Some(&index) = names.get(&key) {
            self.animations[index].read_options(words, names, report)
        } else {
            name.warn(report, format!("there is no sequence `{}` to add to", excerpt(&name.text)));
            Sequence::new(name, placement).read_options(words, names, report)
        }
    }
}
