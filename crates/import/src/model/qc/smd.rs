//! The bones and frames of an SMD file. Its triangles are not read.

use std::collections::BTreeMap;
use std::iter::Peekable;

use denizen_core::{Error, Result};
use glam::Vec3;

use super::lexer::{Lexeme, Lexer};
use crate::model::pose::{Pose, PoseBudget};
use crate::model::{MAX_BONES, studio};
use crate::report::excerpt;
use crate::{malformed, too_many};

/// A bone's number, its position and its angles. No line that is read has more.
const MAX_WORDS: usize = 7;

#[derive(Default)]
pub struct Smd {
    pub names: Vec<String>,
    /// A parent comes before its children.
    pub parents: Vec<Option<usize>>,
    /// The `time` of the first frame.
    pub start: i32,
    /// Each bone relative to its parent. There is at least one frame, and one bone.
    pub frames: Vec<Vec<Pose>>,
}

struct Parser<'a> {
    lexer: Peekable<Lexer<'a>>,
    line: u32,
    words: Vec<&'a str>,
    /// Each bone's index by its number in the file.
    indices: BTreeMap<i32, usize>,
    smd: Smd,
}

impl Smd {
    pub fn parse(text: &str, budget: &mut PoseBudget) -> Result<Self> {
        let mut parser = Parser {
            lexer: Lexer::new(text).peekable(),
            line: 1,
            words: Vec::new(),
            indices: BTreeMap::new(),
            smd: Self::default(),
        };
        parser.read(budget).map_err(|error| error.at_line(parser.line))?;
        Ok(parser.smd)
    }
}

impl Parser<'_> {
    fn read(&mut self, budget: &mut PoseBudget) -> Result<()> {
        self.next_line("an SMD's `version`")?;
        if !self.is("version") && !self.is("nodes") {
            return Err(self.unexpected(0, "an SMD's `version`"));
        }
        loop {
            if self.is("skeleton") {
                return self.read_skeleton(budget);
            } else if self.is("nodes") {
                self.read_nodes()?;
            } else if !self.is("version") {
                while !self.is("end") {
                    self.next_line("`end`")?;
                }
            }
            self.next_line("an SMD's `skeleton`")?;
        }
    }

    fn read_nodes(&mut self) -> Result<()> {
        loop {
            self.next_line("a bone or `end`")?;
            if self.is("end") {
                return Ok(());
            }
            let (id, parent) = (self.number(0)? as i32, self.number(2)? as i32);
            if parent >= 0 && !self.indices.contains_key(&parent) {
                return Err(malformed(format!(
                    "bone {id} has the parent {parent}, which is not listed before it"
                )));
            }
            if self.smd.names.len() == MAX_BONES {
                return Err(too_many(MAX_BONES, "bones"));
            }
            self.smd.parents.push(self.indices.get(&parent).copied().filter(|_| parent >= 0));
            self.indices.insert(id, self.smd.names.len());
            self.smd.names.push(self.words[1].to_owned());
        }
    }

    /// Times may start anywhere, come in any order, repeat and leave gaps.
    fn read_skeleton(&mut self, budget: &mut PoseBudget) -> Result<()> {
        let bones = self.smd.names.len();
        if bones == 0 {
            return Err(malformed("no `nodes` list the bones before the `skeleton`"));
        }
        let mut written: BTreeMap<i32, Vec<Option<Pose>>> = BTreeMap::new();
        self.next_line("an SMD's `time`")?;
        if !self.is("time") {
            return Err(self.unexpected(0, "an SMD's `time`"));
        }
        while !self.is("end") {
            budget.spend(1, bones)?;
            let frame = written.entry(self.number(1)? as i32).or_insert_with(|| vec![None; bones]);
            self.read_frame(frame)?;
        }

        // A bone that a frame leaves out stays as it was.
        let mut poses = vec![Pose::default(); bones];
        self.smd.start = written.keys().next().copied().unwrap_or(0);
        for (time, frame) in written {
            let index = time.abs_diff(self.smd.start) as usize;
            budget.spend(index - self.smd.frames.len(), bones)?;
            self.smd.frames.resize(index, poses.clone());
            for (pose, new) in poses.iter_mut().zip(frame) {
                *pose = new.unwrap_or(*pose);
            }
            self.smd.frames.push(poses.clone());
        }
        Ok(())
    }

    fn read_frame(&mut self, frame: &mut [Option<Pose>]) -> Result<()> {
        loop {
            self.next_line("a bone's pose, `time` or `end`")?;
            if self.is("time") || self.is("end") {
                return Ok(());
            }
            let id = self.number(0)? as i32;
            let &bone = self.indices.get(&id).ok_or_else(|| malformed(format!("there is no bone {id}")))?;
            frame[bone] =
                Some(Pose { position: self.vector(1)?, rotation: studio::rotation(self.vector(4)?) });
        }
    }

    fn next_line(&mut self, wanted: &str) -> Result<()> {
        let Some(Lexeme { text, line, .. }) = self.lexer.next() else {
            return Err(malformed(format!("the file is cut short: expected {wanted}")));
        };
        self.line = line;
        self.words.clear();
        self.words.push(text);
        while let Some(next) = self.lexer.next_if(|next| next.line == line) {
            if self.words.len() < MAX_WORDS {
                self.words.push(next.text);
            }
        }
        Ok(())
    }

    fn is(&self, keyword: &str) -> bool {
        self.words[0].eq_ignore_ascii_case(keyword)
    }

    fn number(&self, nth: usize) -> Result<f32> {
        let number = self.words.get(nth).and_then(|word| word.parse::<f32>().ok());
        number.filter(|number| number.is_finite()).ok_or_else(|| self.unexpected(nth, "a finite number"))
    }

    fn vector(&self, first: usize) -> Result<Vec3> {
        Ok(Vec3::new(self.number(first)?, self.number(first + 1)?, self.number(first + 2)?))
    }

    fn unexpected(&self, nth: usize, wanted: &str) -> Error {
        malformed(match self.words.get(nth) {
            Some(word) => format!("expected {wanted}, found `{}`", excerpt(word)),
            None => format!("the line is cut short: expected {wanted}"),
        })
    }
}
