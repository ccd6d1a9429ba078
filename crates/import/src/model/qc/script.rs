//! The commands of a QC. Those about looks and physics are passed over.

use denizen_core::Result;
use glam::Vec3;

use super::options::OptionReader;
use super::sequence::{Names, Placement, Sequence};
use super::vocabulary::{self, UNAPPLIED_COMMANDS};
use super::words::{Word, Words};
use crate::model::MAX_CLIPS;
use crate::model::clip_names::among;
use crate::report::{Report, excerpt};
use crate::too_many;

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
    pub included_models: Vec<String>,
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
        let mut placement = Placement::default();
        while let Some(word) = words.next()? {
            if word.is_command() {
                script.obey(&word, words, &mut placement, report)?;
            } else {
                pass_over(word.clone(), words, report)?;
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
        words.is_source |= vocabulary::is_source_command(&keyword);
        match keyword.as_str() {
            "$sequence" | "$animation" => self.add_sequence(command, words, *placement, report)?,
            "$append" | "$prepend" | "$continue" => {
                self.extend_sequence(command, words, *placement, report)?
            }
            "$cmdlist" => words.define_list(command)?,
            "$scale" => placement.scale = Some(words.number_or(command, 1.0)?),
            "$origin" => {
                placement.origin = Some(words.vector(command)?);
                placement.turn = words.optional_number()?.or(placement.turn);
            }
            "$eyeposition" if words.peek().is_some_and(|next| next.is("autoheight")) => {
                command.note(report, "`autoheight` is not applied, so the model has no eye height");
            }
            "$eyeposition" => self.eye = Some(words.vector(command)?),
            "$bbox" => self.bounds = Some((words.vector(command)?, words.vector(command)?)),
            "$body" | "$model" => self.body_groups.push((words.argument(command, "a name")?.text, 1)),
            "$bodygroup" => self.add_body_group(command, words)?,
            "$attachment" => self.add_attachment(command, words, *placement)?,
            "$renamebone" => {
                let (old, new) = (words.argument(command, "a bone")?, words.argument(command, "a new name")?);
                self.renamed_bones.insert(old.text.to_ascii_lowercase(), new.text);
            }
            "$includemodel" => self.included_models.push(words.argument(command, "a file")?.text),
            "$upaxis" if !words.argument(command, "an axis")?.text.eq_ignore_ascii_case("z") => {
                command.warn(report, "`$upaxis` is not applied; export the SMDs with Z up");
            }
            "$if" | "$ifdef" | "$ifndef" => {
                command.warn(report, "conditions are not tested: every branch is read")
            }
            _ if among(UNAPPLIED_COMMANDS, &keyword) => words.note_unapplied(command, &keyword),
            _ if vocabulary::is_command(&keyword) => {}
            _ => words.report_unknown(command),
        }
        Ok(())
    }

    fn add_body_group(&mut self, command: &Word, words: &mut Words) -> Result<()> {
        let name = words.argument(command, "a name")?.text;
        let opening = words.next()?.filter(|word| word.is("{"));
        let opening = opening.ok_or_else(|| command.error("`$bodygroup` needs a `{`"))?;
        let (mut inside, mut count) = (words.block(&opening)?.into_iter(), 0);
        while let Some(word) = inside.next() {
            if word.is("studio") {
                // Its file may be called `blank`.
                inside.next();
            }
            count += u32::from(word.is("studio") || word.is("blank"));
        }
        self.body_groups.push((name, count));
        Ok(())
    }

    fn add_attachment(&mut self, command: &Word, words: &mut Words, placement: Placement) -> Result<()> {
        let (name, bone) = (words.argument(command, "a name")?.text, words.argument(command, "a bone")?);
        let (offset, scale) = (words.vector(command)?, placement.scale.unwrap_or(1.0));
        while let Some(option) = words.optional()? {
            if option.is("absolute") {
                words.note_unapplied(&option, "absolute");
            }
        }
        self.attachments.push(Attachment { name, bone, offset, scale });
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
        // An animation is made of a file, even if an earlier one has that file's name.
        let earlier = if command.is("$animation") { &Names::new() } else { &self.animation_names };
        OptionReader::new(&mut sequence, words, earlier, report).read()?;
        if sequence.references.is_empty() && !sequence.lacks_macro {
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
            OptionReader::new(&mut self.sequences[index], words, names, report).read()
        } else if let Some(&index) = names.get(&key) {
            OptionReader::new(&mut self.animations[index], words, &Names::new(), report).read()
        } else {
            name.warn(report, format!("there is no sequence `{}` to add to", excerpt(&name.text)));
            OptionReader::new(&mut Sequence::new(name, placement), words, names, report).read()
        }
    }
}

/// For what is not a command: an earlier command's arguments, or a line that GoldSrc would skip.
fn pass_over(word: Word, words: &mut Words, report: &Report) -> Result<()> {
    let is_event = |word: &Word| word.is("event");
    let (is_loose, mut has_event) = (word.starts_line, is_event(&word));
    if word.is("{") {
        has_event = words.block(&word)?.iter().any(is_event);
    } else if is_loose {
        words.skip_line();
    }
    if is_loose && has_event {
        word.warn(report, "this line is outside the braces of any sequence, so its event is ignored");
    }
    Ok(())
}
