//! Reads the options of `$sequence` and `$animation`.

use denizen_core::Result;
use glam::BVec3;

use super::USUAL_FPS;
use super::sequence::{Names, Reference, Sequence};
use super::vocabulary::{self, AXES};
use super::words::{Word, Words};
use crate::model::EventFacts;
use crate::model::clip_names::among;
use crate::report::{Report, excerpt};
use crate::too_many;

/// Far above the compiler's own limit.
const MAX_STRETCHES: usize = 1024;

pub struct OptionReader<'a, 'w> {
    sequence: &'a mut Sequence,
    words: &'a mut Words<'w>,
    animations: &'a Names,
    report: &'a Report,
    /// Words that are no options are arguments of an earlier one, up to the end of the line.
    skipping: bool,
}

impl<'a, 'w> OptionReader<'a, 'w> {
    pub fn new(
        sequence: &'a mut Sequence,
        words: &'a mut Words<'w>,
        animations: &'a Names,
        report: &'a Report,
    ) -> Self {
        Self { sequence, words, animations, report, skipping: false }
    }

    pub fn read(mut self) -> Result<()> {
        let mut open = Vec::new();
        while let Some(word) = self.words.next()? {
            self.skipping &= !word.starts_line;
            if self.ends_at(&word, open.is_empty()) {
                self.words.put_back(word);
                break;
            } else if word.is_command() {
                self.words.report_unknown(&word);
                self.sequence.lacks_macro = true;
                self.skipping = true;
            } else if word.is("{") {
                open.push(word);
            } else if word.is("}") {
                if open.pop().is_none() && !self.sequence.lacks_macro {
                    return Err(word.error("this `}` closes nothing"));
                }
            } else {
                self.read_word(word)?;
            }
        }
        match open.last() {
            Some(brace) if !self.sequence.lacks_macro => Err(brace.error("this `{` is never closed")),
            _ => Ok(()),
        }
    }

    fn ends_at(&self, word: &Word, is_outside_braces: bool) -> bool {
        let is_on_later_line = word.starts_line && is_outside_braces;
        if word.is_command() {
            return is_on_later_line || vocabulary::is_command(&word.text.to_ascii_lowercase());
        }
        // GoldSrc passes over such a line. For Source it could be nothing but more options.
        is_on_later_line && !self.words.is_source && !self.sequence.references.is_empty()
    }

    fn read_word(&mut self, word: Word) -> Result<()> {
        let lower = word.text.to_ascii_lowercase();
        // A macro's argument may be empty.
        if lower.is_empty() {
            return Ok(());
        }
        if std::mem::take(&mut self.skipping) {
            let is_option = !word.quoted && !among(AXES, &lower) && self.read_option(&word, &lower)?;
            self.skipping |= !is_option;
            return Ok(());
        }
        let reference = self.reference(word.clone())?;
        let is_found = reference.path.is_some() || reference.animation.is_some();
        let is_first = self.sequence.references.is_empty();
        // A sequence needs a file, so its first word may name one that is called like an option.
        let seems_file = is_found || (word.quoted && !lower.starts_with("act_"));
        let is_name = has_extension(&lower) || lower.contains(['/', '\\']) || (is_first && seems_file);
        if !is_name && self.read_option(&word, &lower)? {
            return Ok(());
        }
        if let Some(option) = vocabulary::abbreviated(&lower)
            && !(is_name || reference.animation.is_some() || word.quoted)
            && (!is_first || self.words.peek().is_some_and(|next| !next.starts_line))
        {
            self.read_option(&word, option)?;
        } else if is_name || is_found || is_first || word.quoted || self.words.lacks_include {
            self.sequence.references.push(reference);
        } else {
            let name = excerpt(&word.text);
            word.warn(self.report, format!("`{name}` is no option or file that is known, and is ignored"));
            self.skipping = self.words.peek().is_some_and(|next| next.number().is_some());
        }
        Ok(())
    }

    fn reference(&self, name: Word) -> Result<Reference> {
        let lower = name.text.to_ascii_lowercase();
        let animation = self.animations.get(&lower).copied();
        let file = if has_extension(&lower) { name.text.clone() } else { format!("{}.smd", name.text) };
        let mut path = None;
        if animation.is_none() && file.to_ascii_lowercase().ends_with(".smd") {
            path = self.words.folders.find(&file, None).map_err(|error| name.locate(error))?;
        }
        Ok(Reference { name, path, animation })
    }

    /// False if it is not an option.
    fn read_option(&mut self, word: &Word, option: &str) -> Result<bool> {
        let (words, treatment) = (&mut *self.words, &mut self.sequence.treatment);
        match option {
            "fps" => self.read_fps(word)?,
            "loop" => treatment.looping = true,
            "event" => self.read_event(word)?,
            "activity" => {
                words.is_source = true;
                let name = words.argument(word, "a name")?;
                self.read_activity(&name)?;
            }
            _ if option.starts_with("act_") => self.read_activity(word)?,
            "animation" => {
                let name = words.argument(word, "a file")?;
                let reference = self.reference(name)?;
                self.sequence.references.push(reference);
            }
            "blendwidth" => self.sequence.blend_width = Some(words.number(word)? as usize),
            "cmdlist" => words.use_list(word)?,
            "delta" | "predelta" | "splinedelta" | "lineardelta" => treatment.is_delta = true,
            "subtract" | "presubtract" => {
                words.argument(word, "an animation")?;
                words.optional_number()?;
                treatment.is_delta = true;
            }
            "frame" | "frames" => {
                treatment.range = Some((words.number(word)? as i32, words.number(word)? as i32))
            }
            "framestart" => treatment.range = Some((words.number(word)? as i32, i32::MAX)),
            "numframes" => treatment.length = Some(words.number(word)? as usize),
            "reverse" => treatment.reversed = true,
            "origin" => treatment.placement.origin = Some(words.vector(word)?),
            "rotate" => treatment.placement.turn = Some(words.number(word)?),
            "scale" => treatment.placement.scale = Some(words.number_or(word, 1.0)?),
            "walkframe" | "walkalign" | "walkalignto" => self.read_stretch(word, option)?,
            "lx" | "ly" | "lz" => self.add_travel(option),
            "x" | "y" | "z" => treatment.held |= axis(option),
            "keyvalues" | "activitymodifier" => {
                if let Some(opening) = words.next()?.filter(|next| next.is("{")) {
                    words.block(&opening)?;
                }
            }
            _ => return self.skip_option(word, option),
        }
        Ok(true)
    }

    fn skip_option(&mut self, word: &Word, option: &str) -> Result<bool> {
        let Some(skipped) = vocabulary::skipped(option) else { return Ok(false) };
        if !skipped.is_harmless {
            self.words.note_unapplied(word, option);
        }
        for _ in 0..skipped.arguments {
            self.words.argument(word, "more arguments")?;
        }
        self.skipping = skipped.is_open_ended;
        Ok(true)
    }

    fn read_fps(&mut self, word: &Word) -> Result<()> {
        let mut fps = self.words.number_or(word, USUAL_FPS)?;
        if fps == 0.0 {
            word.warn(self.report, format!("a clip of `fps 0` would never end, so it plays at {USUAL_FPS}"));
            fps = USUAL_FPS;
        }
        self.sequence.treatment.fps = Some(fps);
        Ok(())
    }

    fn read_stretch(&mut self, word: &Word, option: &str) -> Result<()> {
        self.words.is_source = true;
        let travel = &mut self.sequence.treatment.travel;
        if travel.len() == MAX_STRETCHES {
            return Err(word.locate(too_many(MAX_STRETCHES, "`walkframe`s in one sequence")));
        }
        travel.push((self.words.number(word)? as usize, BVec3::FALSE));
        while let Some(next) = self.words.optional()? {
            let name = next.text.to_ascii_lowercase();
            if !among(AXES, &name) {
                self.words.put_back(next);
                break;
            }
            if among("x y z lx ly lz", &name) {
                self.add_travel(&name);
            } else {
                self.skip_option(&next, &name)?;
            }
        }
        if option != "walkframe" {
            // The travel is taken, but it is not bent to meet the other animation.
            self.words.note_unapplied(word, option);
            self.skipping = true;
        }
        Ok(())
    }

    fn add_travel(&mut self, name: &str) {
        let travel = &mut self.sequence.treatment.travel;
        match travel.last_mut() {
            Some((_, axes)) => *axes |= axis(name),
            None => travel.push((usize::MAX, axis(name))),
        }
    }

    fn read_activity(&mut self, name: &Word) -> Result<()> {
        self.sequence.facts.activity = Some(name.text.clone());
        self.sequence.facts.weight = Some(self.words.optional_number()?.map_or(1, |weight| weight as i32));
        Ok(())
    }

    fn read_event(&mut self, word: &Word) -> Result<()> {
        let name = self.words.argument(word, "a number or a name")?;
        self.words.is_source |= name.number().is_none();
        let name = name.number().map_or(name.text, |number| (number as i32).to_string());
        let frame = self.words.number(word)? as i32;
        let options = self.words.optional()?.map(|word| word.text).unwrap_or_default();
        self.sequence.facts.events.push(EventFacts { name, frame, options });
        Ok(())
    }
}

fn axis(name: &str) -> BVec3 {
    BVec3::new(name.ends_with('x'), name.ends_with('y'), name.ends_with('z'))
}

fn has_extension(lower: &str) -> bool {
    [".smd", ".dmx", ".fbx"].iter().any(|ending| lower.ends_with(ending))
}
