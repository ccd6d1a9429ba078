//! The options of `$sequence` and `$animation`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use denizen_core::Result;
use glam::{BVec3, Vec3};

use super::words::{Word, Words};
use crate::model::clip_names::among;
use crate::model::{ClipFacts, EventFacts};
use crate::report::{Report, excerpt};

/// Options that change nothing here, by how many arguments they take.
const IGNORED: [&str; 4] = [
    "xr yr zr lxr lyr lzr lm lq ax ay az axr ayr azr hidden autoplay snap post realtime worldspace noautoik \
     autoik noanimation nocull fudgeloop noanimblock noanimblockstall nostallforward ignorescale deform",
    "fadein fadeout weightlist addlayer node entrynode exitnode blendwidth blendref blendcomp blendcenter \
     startloop motionrollback cmdlist align alignto match posecycle activitymodifier exitphase animation",
    "transition rtransition",
    "blend iklock",
];

/// Ignored options whose arguments run on to the next option or the end of the line.
const OPEN_ENDED: &str = "ikrule ikfixup blendlayer calcblend alignbone matchblend worldspaceblend \
    worldspaceblendloop walkalign walkalignto counterrotate counterrotateto derivative fixuploop \
    localhierarchy pivot rotateto compress";

/// Indices of `$animation`s or `$sequence`s, by their names in lower case.
pub type Names = BTreeMap<String, usize>;

/// Where the SMD's space lies in the model's.
#[derive(Clone, Copy)]
pub struct Placement {
    pub origin: Vec3,
    /// Degrees about Z, beyond the quarter turn that the compiler always makes.
    pub turn: f32,
    pub scale: f32,
}

/// An SMD, or an `$animation` of that name.
#[derive(Clone)]
pub struct Reference {
    pub name: Word,
    pub path: Option<PathBuf>,
}

/// How to make frames of an SMD.
#[derive(Clone)]
pub struct Treatment {
    pub placement: Placement,
    pub fps: Option<f32>,
    pub looping: bool,
    /// The first and last frames to keep.
    pub range: Option<(usize, usize)>,
    pub length: Option<usize>,
    pub reversed: bool,
    /// Its frames are differences to add to another clip's.
    pub is_delta: bool,
    /// The frame at which each stretch of even travel ends, and the axes along which it is taken out.
    pub travel: Vec<(usize, BVec3)>,
    /// Axes on which GoldSrc holds the root at zero.
    pub held: BVec3,
}

pub struct Sequence {
    pub name: Word,
    pub references: Vec<Reference>,
    pub treatment: Treatment,
    /// Without `index`, `fps`, `frames` and `looping`, which depend on other things.
    pub facts: ClipFacts,
}

impl Sequence {
    pub fn new(name: Word, placement: Placement) -> Self {
        let facts = ClipFacts { name: name.text.clone(), ..ClipFacts::default() };
        let treatment = Treatment {
            placement,
            fps: None,
            looping: false,
            range: None,
            length: None,
            reversed: false,
            is_delta: false,
            travel: Vec::new(),
            held: BVec3::FALSE,
        };
        Self { name, references: Vec::new(), treatment, facts }
    }

    /// Reads up to the next command.
    pub fn read_options(&mut self, words: &mut Words, earlier: &Names, report: &Report) -> Result<()> {
        let (mut open, mut skipping) = (Vec::new(), false);
        while let Some(word) = words.next()? {
            skipping &= !word.starts_line;
            if word.is_command() {
                words.put_back(word);
                break;
            } else if word.is("{") {
                open.push(word);
            } else if word.is("}") {
                open.pop().ok_or_else(|| word.error("this `}` closes nothing"))?;
            } else if word.is("keyvalues") {
                if let Some(opening) = words.next()? {
                    words.block(&opening)?;
                }
            } else if !word.quoted && among(OPEN_ENDED, &word.text.to_ascii_lowercase()) {
                skipping = true;
            } else if !word.quoted && self.read_option(&word, words, skipping)? {
                continue;
            } else if !skipping {
                skipping = !self.add_reference(word, words, earlier, report)?;
            }
        }
        open.last().map_or(Ok(()), |brace| Err(brace.error("this `{` is never closed")))
    }

    /// False if it seems to be an option instead, whose arguments may follow.
    fn add_reference(&mut self, name: Word, words: &Words, earlier: &Names, report: &Report) -> Result<bool> {
        let lower = name.text.to_ascii_lowercase();
        let has_extension = lower.ends_with(".smd") || lower.ends_with(".dmx");
        let file = if has_extension { name.text.clone() } else { format!("{}.smd", name.text) };
        let found = words.folders.find(&file, None).map_err(|error| name.locate(error))?;
        let path = found.filter(|_| !lower.ends_with(".dmx"));
        let is_name = name.quoted || has_extension || path.is_some() || self.references.is_empty();
        if is_name || earlier.contains_key(&lower) || lower.contains(['/', '\\']) {
            self.references.push(Reference { name, path });
            return Ok(true);
        }
        name.warn(
            report,
            format!("`{}` is no option or file that is known, and is ignored", excerpt(&name.text)),
        );
        Ok(false)
    }

    /// False if the word is not an option.
    fn read_option(&mut self, word: &Word, words: &mut Words, skipping: bool) -> Result<bool> {
        let (option, treatment) = (word.text.to_ascii_lowercase(), &mut self.treatment);
        match option.as_str() {
            "fps" => treatment.fps = Some(words.number(word)?),
            "loop" => treatment.looping = true,
            "event" => self.read_event(word, words)?,
            "activity" => {
                words.is_source = true;
                let name = words.argument(word, "a name")?;
                self.read_activity(&name, words)?;
            }
            _ if option.starts_with("act_") => self.read_activity(word, words)?,
            "delta" | "predelta" | "splinedelta" | "lineardelta" => treatment.is_delta = true,
            // The rest may also be arguments of an ignored option.
            _ if skipping => return Ok(false),
            "subtract" | "presubtract" => {
                words.argument(word, "an animation")?;
                words.number(word)?;
                treatment.is_delta = true;
            }
            "frame" | "frames" => {
                treatment.range = Some((words.number(word)? as usize, words.number(word)? as usize))
            }
            "numframes" => treatment.length = Some(words.number(word)? as usize),
            "reverse" => treatment.reversed = true,
            "origin" => treatment.placement.origin = words.vector(word)?,
            "rotate" => treatment.placement.turn = words.number(word)?,
            "scale" => treatment.placement.scale = words.number(word)?,
            "walkframe" => treatment.travel.push((words.number(word)? as usize, BVec3::FALSE)),
            "lx" | "ly" | "lz" => {
                if treatment.travel.is_empty() {
                    treatment.travel.push((usize::MAX, BVec3::FALSE));
                }
                if let Some((_, axes)) = treatment.travel.last_mut() {
                    *axes |= BVec3::new(option == "lx", option == "ly", false);
                }
            }
            "x" | "y" | "z" => treatment.held |= BVec3::new(option == "x", option == "y", option == "z"),
            _ => {
                let Some(count) = IGNORED.iter().position(|list| among(list, &option)) else {
                    return Ok(false);
                };
                for _ in 0..count {
                    words.argument(word, "more arguments")?;
                }
            }
        }
        Ok(true)
    }

    fn read_activity(&mut self, name: &Word, words: &mut Words) -> Result<()> {
        self.facts.activity = Some(name.text.clone());
        self.facts.weight = Some(words.optional_number()?.map_or(1, |weight| weight as i32));
        Ok(())
    }

    fn read_event(&mut self, word: &Word, words: &mut Words) -> Result<()> {
        let name = words.argument(word, "a number or a name")?;
        words.is_source |= name.number().is_none();
        let frame = words.number(word)? as i32;
        let options = words.optional()?.map(|word| word.text).unwrap_or_default();
        self.facts.events.push(EventFacts { name: name.text, frame, options });
        Ok(())
    }
}
