//! Streams a recording to disk.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use denizen_core::internal::{
    Format, LevelInternals, Material, ObserverInternals, TapeOwner, WorldInternals,
};
use denizen_core::{Observer, Result, World};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

use super::{Label, Opening, RECORDING, Stretch};
use crate::sealed::{cannot_write, create_file};

/// In seconds.
const KEYFRAME_PERIOD: u64 = 10;
/// Poses kept in a second.
const FRAME_RATE: u64 = 10;

/// Writes down a world's run, a second at a time. A crash loses only the last second.
///
/// Call [`follow`](Self::follow) after each `step` or `advance`, and [`finish`](Self::finish) at the end.
pub struct Recorder {
    path: PathBuf,
    file: File,
    owner: TapeOwner,
    observer: Observer,
    label: Label,
    stretch: Stretch,
    /// The ticks that had run at the last keyframe, and at the last frame.
    keyframe_on: u64,
    frame_on: u64,
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Recorder {
    /// Starts recording a world, from wherever it has got to.
    pub fn create(path: impl AsRef<Path>, world: &mut World) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let file =
            create_file(&path).and_then(|mut file| file.write_all(&RECORDING.seal(&[])).map(|()| file));
        let file = file.map_err(|error| cannot_write(&path, error))?;
        let (owner, observer, label, keyframe_on, frame_on) = Default::default();
        let mut recorder =
            Self { path, file, owner, observer, label, stretch: empty(), keyframe_on, frame_on };
        let level = world.level();
        let watched =
            world.everyone().find(|someone| someone.is_player()).or_else(|| world.everyone().next());
        let centre = watched.map_or([0.0; 3], |someone| someone.position()).into();
        let ground = level.data().terrain.as_ref().map(|map| map.shape_under(map.window_round(centre)));
        let scenery = crate::project::as_one_shape([scenery_of(level)].iter().chain(&ground));
        let opening = Opening {
            release: env!("CARGO_PKG_VERSION").to_owned(),
            level: Path::new(level.file().unwrap_or_default())
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            frame: level.frame(),
            tick_rate: world.tick_rate(),
            seed: world.seed().0,
            vertices: scenery.vertices,
            triangles: scenery.triangles,
        };
        recorder.write_block(&Format::pack(&opening))?;
        world.change_tape(&recorder.owner, true);
        recorder.begin_with_keyframe(world, true);
        Ok(recorder)
    }

    /// Takes down the inputs since the last call, and the last step's events.
    pub fn follow(&mut self, world: &mut World) -> Result<()> {
        self.stretch.events.extend_from_slice(world.events());
        self.take_tape(world)?;
        let (tick, rate) = (world.tick(), u64::from(world.tick_rate()));
        if tick >= self.frame_on + (rate / FRAME_RATE).max(1) {
            self.take_frame(world);
        }
        if tick >= self.label.ticks[0] + rate {
            self.end_stretch()?;
            if tick >= self.keyframe_on + rate * KEYFRAME_PERIOD {
                self.begin_with_keyframe(world, false);
            }
        }
        Ok(())
    }

    /// Writes the rest, with the world as it ends, and stops recording it.
    pub fn finish(mut self, world: &mut World) -> Result<()> {
        let taken = self.take_tape(world);
        world.change_tape(&self.owner, false);
        taken.and_then(|()| self.end_stretch())?;
        self.begin_with_keyframe(world, false);
        self.end_stretch()
    }

    fn take_tape(&mut self, world: &mut World) -> Result<()> {
        match world.change_tape(&self.owner, true).filter(|tape| !tape.is_broken) {
            Some(tape) => {
                self.stretch.inputs.extend(tape.entries);
                self.label.ticks[1] = world.tick();
            }
            None => {
                self.end_stretch()?;
                self.begin_with_keyframe(world, true);
            }
        }
        Ok(())
    }

    fn begin_with_keyframe(&mut self, world: &World, is_jump: bool) {
        self.label = Label { ticks: [world.tick(); 2], has_keyframe: true, is_jump };
        (self.stretch.keyframe, self.keyframe_on) = (Some(ByteBuf::from(world.keyframe())), world.tick());
        self.observer.restart();
        self.take_frame(world);
    }

    fn take_frame(&mut self, world: &World) {
        self.frame_on = world.tick();
        self.stretch.frames.push((world.tick(), ByteBuf::from(self.observer.update_quietly(world))));
    }

    fn end_stretch(&mut self) -> Result<()> {
        let packed = Format::pack(&std::mem::replace(&mut self.stretch, empty()));
        self.write_block(&packed)?;
        self.label = Label { ticks: [self.label.ticks[1]; 2], ..Label::default() };
        Ok(())
    }

    fn write_block(&mut self, packed: &[u8]) -> Result<()> {
        let body = [&self.label.to_bytes()[..], packed].concat();
        let block = [&(body.len() as u64).to_le_bytes()[..], &xxh3_64(&body).to_le_bytes(), &body].concat();
        self.file.write_all(&block).map_err(|error| cannot_write(&self.path, error))
    }
}

fn empty() -> Stretch {
    Stretch { keyframe: None, inputs: Vec::new(), events: Vec::new(), frames: Vec::new() }
}

/// With the sky and the clips in it, whoever shows it would see only a box.
pub(super) fn scenery_of(level: &denizen_core::Level) -> denizen_core::internal::Shape {
    crate::project::as_one_shape(level.data().shapes.iter().filter(|shape| shape.material == Material::Solid))
}
