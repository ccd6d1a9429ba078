//! Recordings: the level, the host's inputs and what happened, in blocks that each stand alone.
//!
//! After the envelope's head, each block is its length, its checksum, a `Label` and its packed contents.
//! The first holds the `Opening`, and each of the rest a `Stretch`.

mod audit;
mod reader;
mod writer;

use denizen_core::internal::{Format, TapeEntry};
use denizen_core::{Event, Frame};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub use reader::Recording;
pub use writer::Recorder;

const RECORDING: Format = Format { signature: b"DENIZEN TAPE", version: 1, name: "recording" };

/// What can be known of a block without unpacking it. Its bytes are part of the format, and a reader ignores the
/// flags that it does not know.
#[derive(Clone, Copy, Debug, Default)]
struct Label {
    /// The ticks that had run at its start, and at its end.
    ticks: [u64; 2],
    has_keyframe: bool,
    /// The world was restored, loaded or reloaded, so the blocks before do not lead to it.
    is_jump: bool,
}

impl Label {
    const SIZE: usize = 17;

    fn to_bytes(self) -> Vec<u8> {
        [
            &self.ticks[0].to_le_bytes()[..],
            &self.ticks[1].to_le_bytes(),
            &[u8::from(self.has_keyframe) | u8::from(self.is_jump) << 1],
        ]
        .concat()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (first, rest) = bytes.split_first_chunk()?;
        let (last, rest) = rest.split_first_chunk()?;
        let flags = rest.first()?;
        Some(Self {
            ticks: [*first, *last].map(u64::from_le_bytes),
            has_keyframe: flags & 1 != 0,
            is_jump: flags & 2 != 0,
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Opening {
    release: String,
    level: String,
    frame: Frame,
    tick_rate: u32,
    seed: u64,
    /// The level's fixed geometry.
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
}

/// About a second of the run. `Inputs` is ignored by one who only wants to show it.
#[derive(Serialize, Deserialize)]
struct Stretch<Inputs = Vec<TapeEntry>> {
    /// A save from its start. The feed starts over with each.
    keyframe: Option<ByteBuf>,
    inputs: Inputs,
    events: Vec<Event>,
    /// Updates of a feed of the whole world, each with the ticks that had run.
    frames: Vec<(u64, ByteBuf)>,
}
