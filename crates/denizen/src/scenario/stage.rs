//! The world of one run of a test, with its console.

use std::path::{Path, PathBuf};

use denizen_core::{Error, Result, Seed, World};
use denizen_import::Scope;

use crate::{Console, Project, Recorder};

pub struct Stage {
    pub world: World,
    console: Console,
    folder: PathBuf,
    /// An error in writing ends the recording, and is kept from the test.
    recorder: Result<Option<Recorder>>,
}

impl Stage {
    pub fn new(project: &Project, seed: Seed, folder: &Path, recording: Option<&Path>) -> Result<Self> {
        let mut world = project.world(seed)?;
        let console = Console::new(project, &mut world)?;
        let recorder = recording.map(|path| Recorder::create(path, &mut world)).transpose();
        Ok(Self { world, console, folder: folder.to_owned(), recorder })
    }

    pub fn finish(&mut self) -> Result<()> {
        std::mem::replace(&mut self.recorder, Ok(None))?
            .map_or(Ok(()), |recorder| recorder.finish(&mut self.world))
    }
}

impl denizen_luau::scenario::Stage for Stage {
    fn world(&self) -> &World {
        &self.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn step(&mut self) -> Result<Vec<String>> {
        self.console.update(&mut self.world)?;
        self.world.step();
        if let Ok(Some(recorder)) = &mut self.recorder
            && let Err(error) = recorder.follow(&mut self.world)
        {
            self.recorder = Err(error);
        }
        Ok(self.console.take_replies())
    }

    fn commands(&mut self, lines: &str) -> Result<Vec<String>> {
        lines.lines().try_for_each(|line| self.console.command(&mut self.world, line))?;
        Ok(self.console.take_replies())
    }

    fn commands_in(&mut self, file: &str) -> Result<Vec<String>> {
        let path = Scope::of_folder(&self.folder).locate(&self.folder, file)?;
        // The place in that file goes into the words, so that the failure can name the test's own line.
        let in_words = |error: Error| Error::new(error.kind(), error.to_string());
        for (line, number) in denizen_import::read_text(&path).map_err(in_words)?.lines().zip(1..) {
            let done = self.console.command(&mut self.world, line);
            done.map_err(|error| in_words(error.in_file(path.display()).at_line(number)))?;
        }
        Ok(self.console.take_replies())
    }
}
