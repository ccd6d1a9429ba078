//! The world of one run of a test, with its console.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use denizen_core::internal::PlayerBody;
use denizen_core::{Error, ErrorKind, Id, Result, Seed, World};
use denizen_import::Scope;
use denizen_luau::scenario::{Case, Finding};

use crate::playtest::{Incident, Referee, Tactic};
use crate::{Console, FindingSort, Project, Recorder};

/// It is shown the world after each tick.
pub type Watcher = Box<dyn FnMut(&World)>;

pub struct Stage {
    pub world: World,
    pub watcher: Option<Watcher>,
    console: Console,
    folder: PathBuf,
    /// An error in writing ends the recording, and is kept from the test.
    recorder: Result<Option<Recorder>>,
    referee: Option<Referee>,
    /// By the player that each plays.
    bots: BTreeMap<Id, Tactic>,
}

impl Stage {
    pub fn new(
        project: &Project,
        seed: Seed,
        case: &Case,
        folder: &Path,
        recording: Option<&Path>,
    ) -> Result<Self> {
        let mut world = project.world(seed)?;
        let console = Console::new(project, &mut world)?;
        let recorder = recording.map(|path| Recorder::create(path, &mut world)).transpose();
        let referee = case.referee.as_ref().map(|_| Referee::of(&world));
        Ok(Self {
            world,
            watcher: None,
            console,
            folder: folder.to_owned(),
            recorder,
            referee,
            bots: BTreeMap::new(),
        })
    }

    pub fn finish(&mut self) -> Result<()> {
        match std::mem::replace(&mut self.recorder, Ok(None))? {
            Some(recorder) => recorder.finish(&mut self.world),
            None => Ok(()),
        }
    }
}

/// A sort of finding that a test may name. A fault fails a test with no referee too, and so is not the referee's.
pub fn refereed_sort(word: &str) -> Result<FindingSort> {
    match word.parse::<FindingSort>()? {
        FindingSort::Fault => Err(Error::new(
            ErrorKind::InvalidValue,
            "in a test a fault is not a finding; allow it with `allow_faults = true`, and see it with `events \"fault\"`",
        )),
        sort => Ok(sort),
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
        for (&player, bot) in &mut self.bots {
            bot.update(&mut self.world, self.console.players.body(player))?;
        }
        self.console.update(&mut self.world)?;
        self.world.step();
        if let Some(referee) = &mut self.referee {
            referee.follow(&self.world, &self.console.players.blocked());
        }
        if let Some(watcher) = &mut self.watcher {
            watcher(&self.world);
        }
        if let Ok(Some(recorder)) = &mut self.recorder
            && let Err(error) = recorder.follow(&mut self.world)
        {
            self.recorder = Err(error);
        }
        Ok(self.console.take_replies())
    }

    fn body(&mut self, player: Id) -> (&mut PlayerBody, &mut World) {
        (self.console.players.body(player), &mut self.world)
    }

    fn play(&mut self, player: Id, bout: Option<(&str, Id)>) -> Result<()> {
        self.bots.remove(&player);
        if let Some((style, opponent)) = bout {
            let seed = Seed(self.world.seed().0 ^ self.world.tick() << 24 ^ player.to_number() << 12);
            self.bots.insert(player, Tactic::new(style.parse()?, opponent, seed));
        }
        Ok(())
    }

    fn findings(&self, sort: Option<&str>) -> Result<Vec<Finding>> {
        let absent =
            || Error::new(ErrorKind::InvalidValue, "this test has no referee; give it `{ referee = true }`");
        let (referee, sort) =
            (self.referee.as_ref().ok_or_else(absent)?, sort.map(refereed_sort).transpose()?);
        let wanted =
            referee.incidents().iter().filter(|incident| sort.is_none_or(|sort| incident.sort == sort));
        let finding = |incident: &Incident| {
            let Incident { sort, id, time, seconds, position, .. } = *incident;
            Finding { sort: sort.name(), id, time, seconds, position, reason: incident.reason.clone() }
        };
        Ok(wanted.map(finding).collect())
    }

    fn commands(&mut self, lines: &str) -> Result<Vec<String>> {
        for line in lines.lines() {
            self.console.command(&mut self.world, line)?;
        }
        Ok(self.console.take_replies())
    }

    fn commands_in(&mut self, file: &str) -> Result<Vec<String>> {
        let path = Scope::of_folder(&self.folder).locate(&self.folder, file)?;
        // The place in that file goes into the words, so that the failure can name the test's own line.
        let in_words = |error: Error| Error::new(error.kind(), error.to_string());
        let read = denizen_import::Text::read(&path).map_err(in_words)?;
        for (line, number) in read.text.lines().zip(1..) {
            let done = self.console.command(&mut self.world, line);
            done.map_err(|error| in_words(error.in_file(path.display()).at_line(number)))?;
        }
        let warning = read.problem.map(|problem| format!("warning: {problem}"));
        Ok(warning.into_iter().chain(self.console.take_replies()).collect())
    }
}
