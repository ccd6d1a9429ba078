//! The grammar of `.vmf` files: named blocks that hold keys and more blocks.

use denizen_core::Result;

use crate::tokens::{Token, Tokens};
use crate::{file, too_many};

/// Blocks and keys together. Each costs far more memory than its shortest spelling.
const MAX_PARTS: usize = 8_000_000;

/// Only visgroups nest more than six deep.
const MAX_DEPTH: usize = 128;

#[derive(Default)]
pub struct Block<'a> {
    pub name: &'a str,
    pub line: u32,
    /// In order, duplicates included.
    pub pairs: Vec<Pair<'a>>,
    pub blocks: Vec<Block<'a>>,
}

pub struct Pair<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub line: u32,
}

impl<'a> Block<'a> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn pair(&self, key: &str) -> Option<&Pair<'a>> {
        self.pairs.iter().rfind(|pair| pair.key.eq_ignore_ascii_case(key))
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.pair(key).map(|pair| pair.value.trim())
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Block<'a>> {
        self.blocks.iter().filter(move |block| block.is(name))
    }
}

/// Finite numbers, with any brackets between them: `(0 0 8) (1 0 8)` or `[0 0 8]`.
pub fn coordinates(text: &str) -> Option<Vec<f64>> {
    text.split(|next: char| next.is_whitespace() || "()[]".contains(next))
        .filter(|word| !word.is_empty())
        .map(|word| word.parse::<f64>().ok().filter(|number| number.abs() < 1e12))
        .collect()
}

/// The file as one block without a name.
pub fn parse(text: &str) -> Result<Block<'_>> {
    let mut tokens = Tokens::new(text);
    let (mut current, mut outer) = (Block::default(), Vec::<Block>::new());
    let other_format = file::recognise(text.as_bytes()).filter(|format| !format.contains(".vmf"));
    if let Some(format) = other_format {
        return Err(tokens.error(format!("not a .vmf file: it is {format}")));
    }
    for _ in 0..MAX_PARTS {
        match tokens.take_braced()? {
            Token::End if outer.is_empty() => return Ok(current),
            Token::Symbol('}') if let Some(parent) = outer.pop() => {
                let finished = std::mem::replace(&mut current, parent);
                current.blocks.push(finished);
            }
            Token::Word(name) | Token::Quoted(name) => {
                let line = tokens.line();
                match tokens.take_braced()? {
                    Token::Symbol('{') if outer.len() == MAX_DEPTH => {
                        return Err(too_many(MAX_DEPTH, "blocks inside one another").at_line(line));
                    }
                    Token::Symbol('{') => {
                        outer.push(std::mem::replace(&mut current, Block { name, line, ..Block::default() }));
                    }
                    Token::Quoted(value) if !outer.is_empty() => {
                        current.pairs.push(Pair { key: name, value, line })
                    }
                    other if outer.is_empty() => {
                        return Err(tokens.unexpected(other, "`{` after a block's name"));
                    }
                    other => return Err(tokens.unexpected(other, "a value in quotes, or `{`")),
                }
            }
            other if outer.is_empty() => return Err(tokens.unexpected(other, "a block, such as `world`")),
            other => {
                let wanted = format!("a key, a block or the `}}` of the block at line {}", current.line);
                return Err(tokens.unexpected(other, &wanted));
            }
        }
    }
    Err(too_many(MAX_PARTS, "keys and blocks").at_line(tokens.line()))
}
