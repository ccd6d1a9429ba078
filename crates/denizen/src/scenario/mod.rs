//! Runs a project's scenario tests.

mod result;
mod stage;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use denizen_core::internal::{EntityData, LevelInternals, Role, did_you_mean};
use denizen_core::{Error, ErrorKind, Level, Result, Seed, World};
use denizen_luau::Source;
use denizen_luau::scenario::{Case, Outcome, Piece, Suite};
use xxhash_rust::xxh3::xxh3_64;

use crate::manifest::Manifest;
use crate::{Project, ProjectBuilder, folder};
pub use result::{Decision, NpcAccount, TestFailure, TestResult};
use stage::{Stage, Watcher, refereed_sort};

const USUAL_SEEDS: u32 = 10;

/// The tests in a project's `tests` folder, and how to run them.
///
/// ```no_run
/// use denizen::{Project, Scenarios};
///
/// for result in Scenarios::read("outpost")?.seeds(50).run(&Project::open("outpost")?)? {
///     assert!(result.failure.is_none(), "{result}");
/// }
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenarios {
    folder: PathBuf,
    sources: Vec<Source>,
    seeds: u32,
    seed: Option<Seed>,
    filter: String,
    recordings: PathBuf,
}

impl Scenarios {
    /// Reads the tests of a project folder. To have none is an error.
    pub fn read(project: impl AsRef<Path>) -> Result<Self> {
        let refusal = |message| Error::new(ErrorKind::Io, message).in_file(project.as_ref().display());
        // Its level may be the host's own.
        let find = if denizen_import::Whereabouts::names_a_folder(project.as_ref()) {
            Manifest::of_folder
        } else {
            Manifest::find
        };
        let Manifest { folder, scope, .. } = find(project.as_ref())?;
        let folder = folder.ok_or_else(|| refusal("not a project's folder, so it has no tests"))?;
        let source = |path: &PathBuf| {
            Ok(Source { name: path.display().to_string(), text: denizen_import::Text::read(path)?.text })
        };
        let files = folder::files_under(&folder, "tests", &scope, &mut Vec::new())?;
        let sources = files.iter().map(source).collect::<Result<Vec<_>>>()?;
        if sources.is_empty() {
            return Err(refusal("it has no tests; they go in tests/*.luau"));
        }
        let recordings = folder.join(".denizen").join("failures");
        Ok(Self { folder, sources, seeds: USUAL_SEEDS, seed: None, filter: String::new(), recordings })
    }

    /// Runs each test with this many seeds, from 0 up: 10 by default. A test that names its seed has only that.
    #[must_use]
    pub fn seeds(self, count: u32) -> Self {
        Self { seeds: count, seed: None, ..self }
    }

    /// Runs every test with this seed alone.
    #[must_use]
    pub fn seed(self, seed: Seed) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Runs only the tests with these words in their name or their file's, in any case. To match none is an error.
    #[must_use]
    pub fn filter(self, words: &str) -> Self {
        Self { filter: words.to_lowercase(), ..self }
    }

    /// Where failures leave their recordings: by default, `.denizen/failures` in the project.
    #[must_use]
    pub fn recordings(self, folder: impl Into<PathBuf>) -> Self {
        Self { recordings: folder.into(), ..self }
    }

    /// Runs them on a project, which may have been given kinds of the host's own.
    ///
    /// A test that fails is a result. A file or a project that cannot be loaded is an error.
    pub fn run(&self, project: &ProjectBuilder) -> Result<Vec<TestResult>> {
        if self.seeds == 0 && self.seed.is_none() {
            return Err(Error::new(ErrorKind::InvalidValue, "the number of seeds must be at least 1"));
        }
        let (suites, mut sets) = (self.suites(project)?, Sets { project, levels: Vec::new() });
        let wanted = self.tests(&suites).filter(Test::is_wanted);
        let results = wanted.map(|test| test.run(&mut sets)).collect::<Result<Vec<_>>>()?;
        if results.is_empty() {
            let names = suites.iter().flat_map(|suite| &suite.cases).flat_map(|case| case.name.split(' '));
            return Err(did_you_mean("test whose name holds", &self.filter, names));
        }
        Ok(results)
    }

    /// Runs a test again as it first failed, or else with its first seed, and returns the world as that ends.
    /// `watcher` is shown the world after each tick.
    pub fn replay(
        &self,
        project: &ProjectBuilder,
        result: &TestResult,
        watcher: impl FnMut(&World) + 'static,
    ) -> Result<World> {
        let (suites, mut sets) = (self.suites(project)?, Sets { project, levels: Vec::new() });
        let found =
            self.tests(&suites).find(|test| test.file == result.file && test.case.name == result.name);
        let test = found
            .ok_or_else(|| Error::new(ErrorKind::InvalidValue, "the result is of no test among these"))?;
        let first =
            (Seed(*test.seeds().start()), *test.case.tick_rates.first().unwrap_or(&project.recipe.tick_rate));
        let (seed, rate) = result.failure.as_ref().map_or(first, |failure| (failure.seed, failure.tick_rate));
        let (stage, _) = test.play(&sets.build(test.case, rate)?, seed, None, Some(Box::new(watcher)))?;
        Ok(stage.borrow().world.clone())
    }

    fn suites(&self, project: &ProjectBuilder) -> Result<Vec<Suite>> {
        self.sources.iter().map(|source| Suite::load(source, project.recipe.level.frame())).collect()
    }

    fn tests<'a>(&'a self, suites: &'a [Suite]) -> impl Iterator<Item = Test<'a>> {
        self.sources.iter().zip(suites).flat_map(move |(source, suite)| {
            let cases = suite.cases.iter().enumerate();
            cases.map(move |(index, case)| Test { scenarios: self, file: &source.name, suite, index, case })
        })
    }
}

/// Builds the project for each arena and tick rate. An arena's level is kept, and with it its bakes.
struct Sets<'a> {
    project: &'a ProjectBuilder,
    levels: Vec<(&'a [Piece], Level)>,
}

impl<'a> Sets<'a> {
    fn build(&mut self, case: &'a Case, tick_rate: u32) -> Result<Project> {
        let mut project = self.project.clone().tick_rate(tick_rate);
        if let Some(pieces) = &case.arena {
            let recipe = &mut project.recipe;
            recipe.level = self.arena(pieces)?;
            recipe.spawns = Default::default();
            recipe.scenes.clear();
            recipe.spots.clear();
        }
        project.build()
    }

    fn arena(&mut self, pieces: &'a [Piece]) -> Result<Level> {
        if let Some((_, level)) = self.levels.iter().find(|(known, _)| *known == pieces) {
            return Ok(level.clone());
        }
        let own = self.project.recipe.level.data();
        let mut data =
            pieces.iter().fold(Level::builder(), |level, piece| piece.add_to(level)).build()?.data().clone();
        (data.frame, data.usual_body) = (own.frame, own.usual_body);
        // Kinds may name the level's entities, so each stays as a bare point, whose inputs go to the host.
        let taken: Vec<String> = data.entities.iter().map(|entity| entity.name.clone()).collect();
        let named =
            own.entities.iter().filter(|entity| !entity.name.is_empty() && !taken.contains(&entity.name));
        data.entities.extend(
            named.map(|entity| EntityData::new("landmark", &entity.name, entity.position, Role::Other)),
        );
        let level = Level::from_data(data)?;
        self.levels.push((pieces, level.clone()));
        Ok(level)
    }
}

struct Test<'a> {
    scenarios: &'a Scenarios,
    file: &'a str,
    suite: &'a Suite,
    index: usize,
    case: &'a Case,
}

impl<'a> Test<'a> {
    fn is_wanted(&self) -> bool {
        let file = Path::new(self.file).file_name().unwrap_or_default().to_string_lossy();
        [&*file, &self.case.name].iter().any(|name| name.to_lowercase().contains(&self.scenarios.filter))
    }

    fn seeds(&self) -> std::ops::RangeInclusive<u64> {
        match self.scenarios.seed.map(|seed| seed.0).or(self.case.seed.map(u64::from)) {
            Some(seed) => seed..=seed,
            None => 0..=u64::from(self.scenarios.seeds.saturating_sub(1)),
        }
    }

    fn run(&self, sets: &mut Sets<'a>) -> Result<TestResult> {
        let Case { name, line, tick_rates, referee, .. } = self.case;
        for sort in referee.iter().flatten() {
            refereed_sort(sort).map_err(|error| error.in_file(self.file).at_line(*line))?;
        }
        let (file, usual_rate) = (self.file.to_owned(), [sets.project.recipe.tick_rate]);
        let mut result = TestResult {
            name: name.clone(),
            file,
            line: *line,
            runs: 0,
            failed_runs: 0,
            failure: None,
            printed: Vec::new(),
        };
        for &rate in if tick_rates.is_empty() { &usual_rate[..] } else { tick_rates } {
            let project = sets.build(self.case, rate).map_err(|error| match error.file() {
                Some(_) => error,
                None => error.in_file(self.file).at_line(*line),
            })?;
            for seed in self.seeds().map(Seed) {
                result.runs += 1;
                let (stage, Outcome { miss, printed }) = self.play(&project, seed, None, None)?;
                if result.runs == 1 {
                    result.printed.clone_from(&printed);
                }
                let Some(miss) = miss else { continue };
                result.failed_runs += 1;
                let is_mistake = miss.is_mistake;
                result.failure.get_or_insert_with(|| {
                    TestFailure::new(miss, printed, &stage.borrow().world, self.record(&project, seed))
                });
                // A mistake in the test is no matter of luck, and one that never ends is slow to repeat.
                if is_mistake {
                    return Ok(result);
                }
            }
        }
        Ok(result)
    }

    fn play(
        &self,
        project: &Project,
        seed: Seed,
        recording: Option<&Path>,
        watcher: Option<Watcher>,
    ) -> Result<(Rc<RefCell<Stage>>, Outcome)> {
        let mut stage = Stage::new(project, seed, self.case, &self.scenarios.folder, recording)?;
        stage.watcher = watcher;
        let stage = Rc::new(RefCell::new(stage));
        let outcome = self.suite.run(self.index, stage.clone())?;
        stage.borrow_mut().finish()?;
        Ok((stage, outcome))
    }

    /// Plays a failed run again with a recorder, so that runs which pass write nothing.
    fn record(&self, project: &Project, seed: Seed) -> Result<PathBuf> {
        let folder = &self.scenarios.recordings;
        let words = self
            .case
            .name
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let words: String = words.take(6).map(|word| format!("{word:.16}-")).collect();
        // Names that differ only in what was dropped must not share a file.
        let file = Path::new(self.file).strip_prefix(&self.scenarios.folder).unwrap_or(Path::new(self.file));
        let mark = xxh3_64(format!("{}\n{}", file.display(), self.case.name).as_bytes()) as u32;
        let path = folder.join(format!("{}{mark:08x}-seed{}.recording", words.to_ascii_lowercase(), seed.0));
        denizen_import::Scope::admit_output(&self.scenarios.folder, &path)?;
        std::fs::create_dir_all(folder).map_err(|error| crate::sealed::cannot_write(folder, error))?;
        self.play(project, seed, Some(&path), None).map(|_| path)
    }
}
