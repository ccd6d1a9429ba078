//! What a sequence says of itself: its name, activity, events and animations.

use denizen_core::Result;

use super::family::Member;
use crate::bytes::Record;
use crate::malformed;
use crate::model::{ClipFacts, EventFacts, studio};

const LOOPS: i32 = 0x1;
const IS_DELTA: i32 = 0x4;
const IS_DECLARATION: i32 = 0x800;
const EVENT_HAS_NAME: i32 = 0x400;

const ANIMATION_BYTES: usize = 100;

#[derive(Clone, Copy)]
pub struct Sequence<'a> {
    pub member: &'a Member,
    pub record: Record<'a>,
}

impl<'a> Sequence<'a> {
    pub fn name(self) -> Result<String> {
        self.record.name(4)
    }

    pub fn activity(self) -> Result<Option<String>> {
        Ok(Some(self.record.name(8)?).filter(|name| !name.is_empty()))
    }

    /// It only keeps a place for an included model's sequence.
    pub fn is_declaration(self) -> Result<bool> {
        Ok(self.record.int(12)? & IS_DECLARATION != 0)
    }

    /// Its frames are differences to add to another clip's.
    pub fn is_delta(self) -> Result<bool> {
        Ok(self.record.int(12)? & IS_DELTA != 0)
    }

    /// The middle of its blend: one animation, or two that are of the same length.
    pub fn animations(self) -> Result<Vec<Record<'a>>> {
        let (header, grid) = (self.member.header(), self.record.follow(60)?);
        let (width, height) = (self.record.short(68)?, self.record.short(72)?);
        let mut animations: Vec<Record> = Vec::new();
        for cell in studio::middle_cells(width.into(), height.into()) {
            let (index, count) = (usize::from(grid.short(cell.saturating_mul(2))?), header.size(180)?);
            if index >= count {
                return Err(malformed(format!("the file is damaged: it uses animation {index}, of {count}")));
            }
            let animation = header.follow(184)?.skip(index * ANIMATION_BYTES);
            if frame_count(animation)? == frame_count(*animations.first().unwrap_or(&animation))? {
                animations.push(animation);
            }
        }
        Ok(animations)
    }

    pub fn describe(self, index: usize, animation: Record) -> Result<ClipFacts> {
        let frames = frame_count(animation)?;
        let mut events = Vec::new();
        for event in self.record.own_table([24, 28], 80, "events")? {
            let has_name = event.int(8)? & EVENT_HAS_NAME != 0;
            events.push(EventFacts {
                name: if has_name { event.name(76)? } else { event.int(4)?.to_string() },
                // The compiler stores the frame as a share of the clip.
                frame: (event.float(0)? * (frames - 1) as f32).round() as i32,
                options: event.text::<64>(12)?,
            });
        }
        let activity = self.activity()?;
        Ok(ClipFacts {
            index,
            name: self.name()?,
            weight: activity.as_ref().and(Some(self.record.int(20)?)),
            activity,
            fps: animation.float(8)?,
            frames: Some(frames),
            looping: self.record.int(12)? & LOOPS != 0,
            events,
        })
    }
}

pub fn frame_count(animation: Record) -> Result<usize> {
    Ok(animation.size(16)?.max(1))
}
