//! Saves on disk.

use std::path::Path;

use denizen_core::internal::SAVE;
use denizen_core::{Problem, Result, SaveInfo, Seed, Snapshot, World};

use crate::{Project, sealed};

/// Reads and writes the bytes of [`World::save`].
#[derive(Debug)]
#[non_exhaustive]
pub struct SaveFile;

impl SaveFile {
    /// Writes a save beside the file and then renames it, so that a crash leaves the last one whole. The file keeps
    /// its mode, and a link is written through.
    pub fn write(path: impl AsRef<Path>, world: &World) -> Result<()> {
        Self::write_bytes(path.as_ref(), world.save())
    }

    /// The same for a snapshot, which another thread can write while the world steps on.
    pub fn write_snapshot(path: impl AsRef<Path>, snapshot: &Snapshot) -> Result<()> {
        Self::write_bytes(path.as_ref(), snapshot.save())
    }

    fn write_bytes(path: &Path, bytes: Vec<u8>) -> Result<()> {
        // A rename would put a file in the place of a device or a pipe.
        if sealed::is_device(path) {
            return sealed::write_file(path, &bytes);
        }
        sealed::write_atomically(&sealed::through_links(path), &bytes)
    }

    /// As [`World::load`], from a file.
    pub fn load(path: impl AsRef<Path>, world: &mut World) -> Result<Vec<Problem>> {
        let mut problems = sealed::read_with(path.as_ref(), |bytes| world.load(bytes))?;
        for problem in &mut problems {
            problem.file = Some(path.as_ref().display().to_string());
        }
        Ok(problems)
    }

    /// Facts about a save. It needs no project.
    pub fn info(path: impl AsRef<Path>) -> Result<SaveInfo> {
        sealed::read_with(path.as_ref(), SaveInfo::of)
    }

    /// Whether a file begins as a save does.
    pub fn is_save(path: impl AsRef<Path>) -> bool {
        sealed::is_of(&SAVE, path.as_ref())
    }
}

impl Project {
    /// A new world from the bytes of a save, with what could not go on.
    pub fn load_world(&self, save: &[u8]) -> Result<(World, Vec<Problem>)> {
        let mut world = self.world(Seed(0))?;
        world.load(save).map(|problems| (world, problems))
    }
}
