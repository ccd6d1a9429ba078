//! Shows, seeks and replays a recording.

use std::ops::Range;
use std::path::{Path, PathBuf};

use denizen_core::internal::{Format, WorldInternals, differences};
use denizen_core::{Error, ErrorKind, Event, Frame, Mirror, Result, World};
use serde::de::{DeserializeOwned, IgnoredAny};
use xxhash_rust::xxh3::xxh3_64;

use super::{Label, Opening, RECORDING, Stretch};
use crate::{Divergence, Project, sealed};

/// A run that was recorded. Showing it needs no project; replaying it needs the one that it was made with.
#[derive(Clone)]
pub struct Recording {
    path: PathBuf,
    bytes: std::sync::Arc<[u8]>,
    opening: Opening,
    /// Each stretch, with where its packed contents are. The first has a keyframe.
    blocks: Vec<(Label, Range<usize>)>,
    is_whole: bool,
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recording")
            .field("path", &self.path)
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}

/// The block that starts at an offset, unless it is cut short or damaged.
fn block_at(bytes: &[u8], start: usize) -> Option<(Label, Range<usize>)> {
    let (length, rest) = bytes.get(start..)?.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let body = rest
        .get(..usize::try_from(u64::from_le_bytes(*length)).ok()?)
        .filter(|body| xxh3_64(body) == u64::from_le_bytes(*checksum))?;
    let first = bytes.len() - rest.len();
    Some((Label::from_bytes(body)?, first + Label::SIZE..first + body.len()))
}

impl Recording {
    /// Reads a recording, up to its last whole block.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        sealed::read_with(path.as_ref(), |bytes| {
            RECORDING.open(&bytes[..bytes.len().min(Format::HEAD)])?;
            let mut blocks =
                std::iter::successors(block_at(bytes, Format::HEAD), |(_, last)| block_at(bytes, last.end));
            let opening: Opening =
                RECORDING.unpack(&bytes[blocks.next().ok_or_else(|| RECORDING.damaged())?.1])?;
            let blocks: Vec<_> = blocks.collect();
            let (label, last) =
                blocks.last().filter(|_| blocks[0].0.has_keyframe).ok_or_else(|| RECORDING.damaged())?;
            opening.audit()?;
            let mut before = None;
            for (label, contents) in &blocks {
                label.audit(before, contents.len())?;
                before = Some(*label);
            }
            let is_whole = last.end == bytes.len() && label.has_keyframe && label.ticks[0] == label.ticks[1];
            Ok(Self { path: path.as_ref().to_owned(), bytes: bytes.into(), opening, blocks, is_whole })
        })
    }

    /// Whether a file begins as a recording does.
    pub fn is_recording(path: impl AsRef<Path>) -> bool {
        sealed::is_of(&RECORDING, path.as_ref())
    }

    /// Whether it was finished, and nothing of it has been lost.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// The version of Denizen that wrote it.
    pub fn release(&self) -> &str {
        &self.opening.release
    }

    /// The name of its level's file. It is empty for a level made in code.
    pub fn level(&self) -> &str {
        &self.opening.level
    }

    /// The units and axes of that file.
    pub fn frame(&self) -> Frame {
        self.opening.frame
    }

    /// The fixed, solid geometry of that level.
    pub fn triangles(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        let corner = |index: u32| self.opening.vertices[index as usize];
        self.opening.triangles.iter().map(move |triangle| triangle.map(corner))
    }

    /// Whether it was made among the same walls and floors.
    #[cfg(feature = "inspector")]
    pub(crate) fn is_of_level(&self, level: &denizen_core::Level) -> bool {
        let scenery = super::writer::scenery_of(level);
        let (vertices, triangles) = (&self.opening.vertices, &self.opening.triangles);
        // Of a terrain it holds only a part, which comes last.
        let has_terrain = denizen_core::internal::LevelInternals::data(level).terrain.is_some();
        vertices.starts_with(&scenery.vertices)
            && triangles.starts_with(&scenery.triangles)
            && (triangles.len() > scenery.triangles.len()) == has_terrain
    }

    /// Ticks per second.
    pub fn tick_rate(&self) -> u32 {
        self.opening.tick_rate
    }

    /// The number of its world's seed.
    pub fn seed(&self) -> u64 {
        self.opening.seed
    }

    /// The ticks that had run when it began, and when it ended.
    pub fn ticks(&self) -> [u64; 2] {
        [self.blocks[0].0.ticks[0], self.blocks[self.blocks.len() - 1].0.ticks[1]]
    }

    fn stretch<Inputs: DeserializeOwned>(&self, block: usize) -> Result<Stretch<Inputs>> {
        RECORDING
            .unpack(&self.bytes[self.blocks[block].1.clone()])
            .map_err(|error| error.in_file(self.path.display()))
    }

    /// The world at the start of a block.
    fn load(&self, project: &Project, block: usize, keyframe: &[u8]) -> Result<World> {
        let (own, rate) = (self.tick_rate(), project.blueprint().tick_rate());
        if own != rate {
            let message = format!(
                "it was made at {own} ticks a second, and the project runs at {rate}; they must agree"
            );
            return Err(Error::new(ErrorKind::InvalidValue, message).in_file(self.path.display()));
        }
        let (world, _) = project.load_world(keyframe).map_err(|error| error.in_file(self.path.display()))?;
        if world.tick() != self.blocks[block].0.ticks[0] {
            return Err(RECORDING.unsound("a keyframe is of another tick").in_file(self.path.display()));
        }
        Ok(world)
    }

    /// The events of some ticks, with the reason for each decision. Ticks that were rolled back come again.
    pub fn events(&self, ticks: Range<u64>) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        for (block, (label, _)) in self.blocks.iter().enumerate() {
            if label.ticks[0] < ticks.end && label.ticks[1] >= ticks.start {
                events.extend(
                    self.stretch::<IgnoredAny>(block)?
                        .events
                        .into_iter()
                        .filter(|event| ticks.contains(&event.tick)),
                );
            }
        }
        Ok(events)
    }

    /// From the last keyframe before the last time that this many ticks had run, to the block that holds that.
    fn blocks_up_to(&self, tick: u64) -> Result<Range<usize>> {
        let missing = || {
            Error::new(ErrorKind::InvalidValue, format!("the recording does not hold tick {tick}"))
                .in_file(self.path.display())
        };
        let last = self
            .blocks
            .iter()
            .rposition(|(label, _)| (label.ticks[0]..=label.ticks[1]).contains(&tick))
            .ok_or_else(missing)?;
        Ok(self.blocks[..=last].iter().rposition(|(label, _)| label.has_keyframe).unwrap_or(0)..last + 1)
    }

    /// Everyone as they were when this many ticks had run, or up to a tenth of a second before. Nothing is simulated.
    pub fn show(&self, tick: u64) -> Result<Mirror> {
        let mut mirror = Mirror::new();
        for block in self.blocks_up_to(tick)? {
            let frames = self.stretch::<IgnoredAny>(block)?.frames;
            for (_, update) in frames.iter().take_while(|frame| frame.0 <= tick) {
                mirror.apply(update).map_err(|error| error.in_file(self.path.display()))?;
            }
        }
        Ok(mirror)
    }

    /// The world itself when this many ticks had run, to look into or to run on from.
    pub fn world_at(&self, project: &Project, tick: u64) -> Result<World> {
        let blocks = self.blocks_up_to(tick)?;
        let keyframe = self.stretch::<IgnoredAny>(blocks.start)?.keyframe.unwrap_or_default();
        let mut world = self.load(project, blocks.start, &keyframe)?;
        for block in blocks {
            let stretch: Stretch = self.stretch(block)?;
            for entry in &stretch.inputs {
                if world.tick() < tick {
                    world.play_back(entry);
                }
            }
        }
        Ok(world)
    }

    /// Gives each stretch in turn: the world at its start if it has a keyframe, its inputs and its events.
    #[cfg(feature = "inspector")]
    pub(crate) fn each_stretch(
        &self,
        project: &Project,
        mut take: impl FnMut(Option<World>, Vec<denizen_core::internal::TapeEntry>, &[Event]),
    ) -> Result<()> {
        for block in 0..self.blocks.len() {
            let stretch: Stretch = self.stretch(block)?;
            let start = stretch.keyframe.map(|keyframe| self.load(project, block, &keyframe)).transpose()?;
            take(start, stretch.inputs, &stretch.events);
        }
        Ok(())
    }

    /// Makes the run again from its inputs. Returns where that first differs from what was recorded, if it does.
    pub fn replay(&self, project: &Project) -> Result<Option<Divergence>> {
        let (mut world, mut first_bad): (Option<World>, Option<u64>) = (None, None);
        for (block, (label, _)) in self.blocks.iter().enumerate() {
            let stretch: Stretch = self.stretch(block)?;
            match (stretch.keyframe, &world) {
                (Some(keyframe), Some(world)) if !label.is_jump => {
                    let own = world.keyframe();
                    let found =
                        if own == *keyframe { Ok(Vec::new()) } else { differences([&keyframe, &own]) };
                    let found = found.map_err(|error| error.in_file(self.path.display()))?;
                    if first_bad.is_some() || !found.is_empty() {
                        let tick = first_bad.unwrap_or(world.tick().saturating_sub(1));
                        return Ok(Some(Divergence { tick, compared_at: world.tick(), differences: found }));
                    }
                }
                (Some(_), _) if first_bad.is_some() => break,
                (Some(keyframe), _) => world = Some(self.load(project, block, &keyframe)?),
                (None, _) => {}
            }
            if let Some(world) = &mut world {
                for entry in &stretch.inputs {
                    let agrees = world.play_back(entry);
                    if !agrees && first_bad.is_none() {
                        first_bad = Some(world.tick() - 1);
                    }
                }
            }
        }
        Ok(first_bad.map(|tick| Divergence { tick, compared_at: tick + 1, differences: Vec::new() }))
    }
}
