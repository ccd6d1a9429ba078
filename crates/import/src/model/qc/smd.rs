//! The bones and frames of an SMD file. Its triangles are not read.

use std::collections::BTreeMap;

use denizen_core::Result;
use glam::Vec3;

use crate::model::pose::{Pose, PoseBudget};
use crate::model::{MAX_BONES, studio};
use crate::tokens::{Token, Tokens};
use crate::too_many;

#[derive(Default)]
pub struct Smd {
    pub names: Vec<String>,
    /// A parent comes before its children.
    pub parents: Vec<Option<usize>>,
    /// Each bone relative to its parent. There is at least one frame, and one bone.
    pub frames: Vec<Vec<Pose>>,
}

impl Smd {
    pub fn parse(text: &str, budget: &mut PoseBudget) -> Result<Self> {
        let (mut tokens, mut smd) = (Tokens::new(text), Self::default());
        keyword(&mut tokens, "version")?;
        tokens.number()?;
        keyword(&mut tokens, "nodes")?;
        let indices = smd.read_nodes(&mut tokens)?;
        keyword(&mut tokens, "skeleton")?;
        keyword(&mut tokens, "time")?;
        let mut frame = vec![Pose::default(); smd.names.len()];
        loop {
            tokens.number()?;
            budget.spend(1, frame.len()).map_err(|error| error.at_line(tokens.line()))?;
            // A bone that a frame leaves out stays as it was.
            while !is(tokens.peek()?, "time") && !is(tokens.peek()?, "end") {
                let id = tokens.number()? as i64;
                let &bone = indices.get(&id).ok_or_else(|| tokens.error(format!("there is no bone {id}")))?;
                frame[bone] =
                    Pose { position: vector(&mut tokens)?, rotation: studio::rotation(vector(&mut tokens)?) };
            }
            smd.frames.push(frame.clone());
            if is(tokens.take()?, "end") {
                return Ok(smd);
            }
        }
    }

    /// Returns each bone's index by its number in the file.
    fn read_nodes(&mut self, tokens: &mut Tokens) -> Result<BTreeMap<i64, usize>> {
        let mut indices = BTreeMap::new();
        while self.names.is_empty() || !is(tokens.peek()?, "end") {
            let id = tokens.number()? as i64;
            let name = match tokens.take_name()? {
                Token::Quoted(name) | Token::Word(name) => name,
                other => return Err(tokens.unexpected(other, "a bone's name")),
            };
            let parent = tokens.number()? as i64;
            if parent >= 0 && !indices.contains_key(&parent) {
                return Err(
                    tokens.error(format!("bone {id} has the parent {parent}, which is not listed before it"))
                );
            }
            if self.names.len() == MAX_BONES {
                return Err(too_many(MAX_BONES, "bones").at_line(tokens.line()));
            }
            self.parents.push(indices.get(&parent).copied().filter(|_| parent >= 0));
            indices.insert(id, self.names.len());
            self.names.push(name.to_owned());
        }
        tokens.take()?;
        Ok(indices)
    }
}

fn is(token: Token, keyword: &str) -> bool {
    matches!(token, Token::Word(word) if word.eq_ignore_ascii_case(keyword))
}

fn keyword(tokens: &mut Tokens, wanted: &str) -> Result<()> {
    let token = tokens.take()?;
    if is(token, wanted) { Ok(()) } else { Err(tokens.unexpected(token, &format!("an SMD's `{wanted}`"))) }
}

fn vector(tokens: &mut Tokens) -> Result<Vec3> {
    Ok(Vec3::new(tokens.number()? as f32, tokens.number()? as f32, tokens.number()? as f32))
}
