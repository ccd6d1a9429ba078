//! The grammar of `.map` files, standard and Valve 220.

use denizen_core::Result;
use glam::DVec3;

use super::flags::FaceFlags;
use crate::entity::Keys;
use crate::tokens::{Token, Tokens};
use crate::{MAX_ENTITIES, file, too_many};

/// Entities, keys and brushes together. Each costs far more memory than its shortest spelling.
const MAX_PARTS: usize = 4_000_000;

#[derive(Default)]
pub struct MapFile<'a> {
    pub entities: Vec<MapEntity<'a>>,
    pub valve_220: bool,
}

pub struct MapEntity<'a> {
    pub line: u32,
    pub keys: Keys,
    pub brushes: Vec<MapBrush<'a>>,
}

pub struct MapBrush<'a> {
    pub line: u32,
    pub faces: Vec<MapFace<'a>>,
}

pub struct MapFace<'a> {
    /// Clockwise as seen from outside.
    pub points: [DVec3; 3],
    pub texture: &'a str,
    pub flags: FaceFlags,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    map: MapFile<'a>,
    parts: usize,
}

pub fn parse(text: &str) -> Result<MapFile<'_>> {
    let mut parser = Parser { tokens: Tokens::of_map(text), map: MapFile::default(), parts: 0 };
    let seeming_format = file::recognise(text.as_bytes());
    loop {
        let token = parser.tokens.take()?;
        let at_start = parser.map.entities.is_empty();
        match (token, seeming_format) {
            (Token::Symbol('{'), _) => parser.entity()?,
            (Token::End, _) if !at_start => return Ok(parser.map),
            (_, Some(format)) if at_start && !format.contains(".map") => {
                return Err(parser.tokens.error(format!("not a .map file: it is {format}")));
            }
            _ => return Err(parser.tokens.unexpected(token, "`{` to start an entity")),
        }
    }
}

impl<'a> Parser<'a> {
    fn entity(&mut self) -> Result<()> {
        let mut entity = MapEntity { line: self.tokens.line(), keys: Keys::default(), brushes: Vec::new() };
        if self.map.entities.len() == MAX_ENTITIES {
            return Err(too_many(MAX_ENTITIES, "entities").at_line(entity.line));
        }
        loop {
            self.parts += 1;
            if self.parts > MAX_PARTS {
                return Err(too_many(MAX_PARTS, "keys and brushes").at_line(self.tokens.line()));
            }
            match self.tokens.take()? {
                Token::Symbol('}') => break,
                Token::Symbol('{') => entity.brushes.push(self.brush()?),
                Token::Quoted(key) => entity.keys.push(key, self.value()?.replace("\\\"", "\"")),
                other => {
                    let wanted = format!("a key, a brush or the `}}` of the entity at line {}", entity.line);
                    return Err(self.tokens.unexpected(other, &wanted));
                }
            }
        }
        self.map.entities.push(entity);
        Ok(())
    }

    fn value(&mut self) -> Result<&'a str> {
        match self.tokens.take()? {
            Token::Quoted(value) => Ok(value),
            Token::Word(word) if word.starts_with(':') => {
                Err(self.tokens.error("not a .map file: it is JSON"))
            }
            other => Err(self.tokens.unexpected(other, "a value in quotes")),
        }
    }

    fn brush(&mut self) -> Result<MapBrush<'a>> {
        let mut brush = MapBrush { line: self.tokens.line(), faces: Vec::new() };
        loop {
            match self.tokens.take()? {
                Token::Symbol('}') => return Ok(brush),
                Token::Symbol('(') => brush.faces.push(self.face()?),
                Token::Word(word @ ("brushDef" | "brushDef3" | "patchDef2" | "patchDef3" | "terrainDef")) => {
                    return Err(self.tokens.error(format!(
                        "`{word}` belongs to Quake 3 and later maps; save as standard or Valve 220, \
                         without patches"
                    )));
                }
                other => {
                    let wanted = format!("a face or the `}}` of the brush at line {}", brush.line);
                    return Err(self.tokens.unexpected(other, &wanted));
                }
            }
        }
    }

    /// Starts after the first `(`.
    fn face(&mut self) -> Result<MapFace<'a>> {
        let mut points = [DVec3::ZERO; 3];
        for (index, point) in points.iter_mut().enumerate() {
            if index > 0 {
                self.tokens.expect('(')?;
            }
            *point = DVec3::new(self.tokens.number()?, self.tokens.number()?, self.tokens.number()?);
            self.tokens.expect(')')?;
        }
        match self.tokens.take_name()? {
            Token::Word(texture) | Token::Quoted(texture) => {
                self.skip_alignment()?;
                Ok(MapFace { points, texture, flags: self.flags()? })
            }
            other => Err(self.tokens.unexpected(other, "a texture name")),
        }
    }

    fn skip_alignment(&mut self) -> Result<()> {
        if self.tokens.peek()? == Token::Symbol('[') {
            self.map.valve_220 = true;
            for _axis in 0..2 {
                self.tokens.expect('[')?;
                self.skip_words(4)?;
                self.tokens.expect(']')?;
            }
            self.skip_words(3)
        } else {
            self.skip_words(5)
        }
    }

    /// Quake II and its heirs add three numbers. Hexen II adds one, which says nothing of contents.
    fn flags(&mut self) -> Result<FaceFlags> {
        let (mut numbers, mut count) = ([0; 2], 0);
        while let Token::Word(_) = self.tokens.peek()? {
            let number = self.tokens.number()?;
            if let Some(kept) = numbers.get_mut(count) {
                *kept = number as i64 as u32;
            }
            count += 1;
        }
        let [contents, surface] = numbers;
        Ok(if count < 3 { FaceFlags::default() } else { FaceFlags { contents, surface } })
    }

    /// Alignment is unused, so the `nan` or `-1.#IND` that editors leave there does no harm.
    fn skip_words(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            let token = self.tokens.take()?;
            if !matches!(token, Token::Word(_)) {
                return Err(self.tokens.unexpected(token, "a number of the texture's alignment"));
            }
        }
        Ok(())
    }
}
