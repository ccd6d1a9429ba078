//! Scenario tests. A file is run once to list its tests, and again in a fresh VM for each run of one, so that
//! nothing carries over and a test may keep what state it likes.

mod arena;
mod call;
mod case;
mod host;
mod log;
mod players;
mod someone;
mod verbs;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use denizen_core::internal::{PlayerBody, did_you_mean};
use denizen_core::{Error, Event, Frame, Id, Result, World};
use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Value};

use crate::Source;
use crate::compile::{COMPARED, File, Mention, Purpose};
use crate::failure::{chunk_name, explain, script_error};
use crate::sandbox::{self, PRELUDE_NAME, budget, globals};
use crate::vm::Context;
pub use arena::Piece;
pub use case::Case;
use log::Log;

/// The world that a test runs in.
pub trait Stage {
    /// To look at.
    fn world(&self) -> &World;
    /// To act on.
    fn world_mut(&mut self) -> &mut World;
    /// Runs one tick, and returns what delayed commands had to say.
    fn step(&mut self) -> Result<Vec<String>>;
    /// Carries out console commands, one a line, and returns what they had to say.
    fn commands(&mut self, lines: &str) -> Result<Vec<String>>;
    /// As `commands`, from a file of the project.
    fn commands_in(&mut self, file: &str) -> Result<Vec<String>>;
    /// A player's body, with the world that it acts on.
    fn body(&mut self, player: Id) -> (&mut PlayerBody, &mut World);
    /// Has a bot play a player in a style against an NPC, or with `None` stop.
    fn play(&mut self, player: Id, bout: Option<(&str, Id)>) -> Result<()>;
    /// What the referee has found so far, of one sort or of all. Without a referee that is an error.
    fn findings(&self, sort: Option<&str>) -> Result<Vec<Finding>>;
}

/// Something that the referee has found.
#[expect(missing_docs, reason = "they are a playtest's")]
pub struct Finding {
    pub sort: &'static str,
    pub id: Id,
    pub time: f64,
    pub seconds: f64,
    pub position: [f32; 3],
    pub reason: String,
}

/// What came of one run.
pub struct Outcome {
    /// Why it did not pass.
    pub miss: Option<Miss>,
    /// The last of what the test printed, and of what the console replied.
    pub printed: Vec<String>,
}

/// Why a run did not pass.
pub struct Miss {
    /// The cause, and its place in the test.
    pub error: Error,
    /// The test itself is at fault, and not what it tests.
    pub is_mistake: bool,
    /// Those whom the test looked at or acted on, the latest first.
    pub concerned: Vec<Id>,
    /// All that happened.
    pub events: Vec<Event>,
}

/// One file of tests.
pub struct Suite {
    files: Arc<[File]>,
    frame: Frame,
    /// In the order in which they are written.
    pub cases: Vec<Case>,
}

/// What a test's built-in functions share.
struct Play {
    context: Rc<Context>,
    frame: Frame,
    cases: RefCell<Vec<(Case, Function)>>,
    /// `None` while the file loads.
    stage: RefCell<Option<Rc<RefCell<dyn Stage>>>>,
    log: RefCell<Log>,
    /// Set when an expectation is not met, which no `pcall` undoes.
    missed: RefCell<Option<Error>>,
    /// The one that is running.
    case: RefCell<Case>,
    /// Counts looks at NPCs, to tell which were last.
    looks: Cell<u64>,
}

impl Suite {
    /// `frame` is the level's, which the file's positions and lengths are in.
    pub fn load(source: &Source, frame: Frame) -> Result<Self> {
        let mut suite =
            Self { files: Arc::new([File::new(source, Purpose::Test)?]), frame, cases: Vec::new() };
        let (_lua, play, _) = suite.open().map_err(|error| error.in_file(&source.name))?;
        suite.cases = play.cases.take().into_iter().map(|(case, _)| case).collect();
        if suite.cases.is_empty() {
            let message = "the file has no tests; write `test(\"name\", function() ... end)`";
            return Err(script_error(message).in_file(&source.name));
        }
        Ok(suite)
    }

    /// Runs the case with this index.
    pub fn run(&self, index: usize, stage: Rc<RefCell<dyn Stage>>) -> Result<Outcome> {
        let (_lua, play, perform) = self.open()?;
        let found = play.cases.borrow().get(index).cloned();
        let (case, body) = found.ok_or_else(|| script_error("the tests loaded differently"))?;
        play.case.replace(case.clone());
        play.stage.replace(Some(stage));
        play.context.budget.grant(budget::TESTING);
        let raised = perform.call::<()>(body).err().map(|error| explain(&error, &self.files));
        let (missed, log) = (play.missed.take(), play.log.take());
        let is_mistake = missed.is_none();
        let concerned = log.concerned();
        let miss = missed.or(raised).map(|error| Miss {
            error: error.in_file(&self.files[0].name).at_line(case.line),
            is_mistake,
            concerned,
            events: log.events,
        });
        Ok(Outcome { miss, printed: log.printed.into() })
    }

    /// A VM that has run the file, and the function that performs a test's body.
    fn open(&self) -> Result<(Lua, Rc<Play>, Function)> {
        let context = Context::new(self.files.clone());
        let (cases, stage, log, missed, case, looks) = Default::default();
        let play = Rc::new(Play { context, frame: self.frame, cases, stage, log, missed, case, looks });
        let explained = |error| explain(&error, &self.files);
        let (lua, perform) = new_vm(&play).map_err(explained)?;
        check_globals(&lua, &self.files[0])?;
        play.context.budget.grant(budget::LOADING);
        let chunk = lua.load(&self.files[0].bytecode).set_name(chunk_name(0)).set_mode(ChunkMode::Binary);
        chunk.exec().map_err(explained)?;
        Ok((lua, play, perform))
    }
}

fn new_vm(play: &Rc<Play>) -> mlua::Result<(Lua, Function)> {
    let lua = sandbox::open(&play.context)?;
    someone::install(&lua)?;
    lua.globals().raw_set("require", Value::Nil)?;
    call::bind_all(&lua, play, verbs::GLOBALS, &lua.globals())?;
    lua.globals().set("host", host::table(&lua, play)?)?;
    let helpers = lua.create_table()?;
    call::bind_all(&lua, play, verbs::HELPERS, &helpers)?;
    let prelude = lua.load(include_str!("prelude.luau")).set_name(format!("={PRELUDE_NAME}"));
    let perform = prelude.call(&helpers)?;
    lua.globals().set(COMPARED, helpers.get::<Function>("compared")?)?;
    sandbox::seal(&lua, &play.context, &helpers)?;
    lua.set_memory_limit(lua.used_memory() + budget::TESTING.bytes)?;
    Ok((lua, perform))
}

fn check_globals(lua: &Lua, file: &File) -> Result<()> {
    if let Some(Mention { line, name }) = file.survey.globals_assigned.first() {
        let message = format!("the global `{name}` cannot be assigned; make it `local`");
        return Err(script_error(message).at_line(*line));
    }
    let known: Vec<String> = lua.globals().pairs::<String, Value>().flatten().map(|(name, _)| name).collect();
    match file.survey.globals_read.iter().find(|global| !known.contains(&global.name)) {
        Some(Mention { line, name }) if globals::withheld().chain(["require"]).any(|word| word == name) => {
            Err(script_error(format!("`{name}` is not available to a test")).at_line(*line))
        }
        Some(Mention { line, name }) => {
            Err(did_you_mean("function", name, known.iter().map(String::as_str)).at_line(*line))
        }
        None => Ok(()),
    }
}
