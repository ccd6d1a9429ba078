//! Drives a world by text commands, in the level file's own units and axes.

mod call;
mod commands;
mod complete;
pub(crate) mod names;
mod parse;
pub(crate) mod player;
mod script;
mod usage;
mod words;

use std::collections::BTreeMap;

use denizen_core::{Error, FixtureId, Id, Result, World};

use crate::Project;
use call::Call;
use commands::Action;
use parse::{Statement, parse_line};
use player::Players;
pub use script::ConsoleScript;
use script::Line;

/// Carries out commands on a world, at once or when they fall due. The command `help` lists them.
///
/// It never steps the world. After `step` or `run`, [`Console::take_ticks`] says how far its host should.
///
/// ```
/// use denizen::{Console, Project, Seed};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let project = Project::builder(level).build()?;
/// let mut world = project.world(Seed(1))?;
/// let mut console = Console::new(&project, &mut world)?;
/// console.command(&mut world, "npc add monster at 2,0,0 named otto")?;
/// assert_eq!(world.named("otto").count(), 1);
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Console {
    pub(crate) project: Option<Project>,
    /// Each with the time at which it is due, and the tick on which it was given. The next is last.
    queue: Vec<(f64, u64, Line)>,
    pub(crate) players: Players,
    pub(crate) selected: Option<Id>,
    obstacles: BTreeMap<String, FixtureId>,
    /// How many lots of NPCs it has scattered, so that no two lots are drawn alike.
    scattered: u64,
    ticks_asked: u64,
    has_quit: bool,
    replies: Vec<String>,
}

impl Console {
    /// A console for a new world of `project`. It adds the player, if the level has a player start.
    pub fn new(project: &Project, world: &mut World) -> Result<Self> {
        let mut players = Players::default();
        if let Some(actor) = project.player() {
            players.add(world, actor)?;
        }
        Ok(Self { project: Some(project.clone()), players, ..Self::default() })
    }

    /// Tells it of the project that its world has been reloaded with.
    pub fn set_project(&mut self, project: &Project) {
        self.project = Some(project.clone());
    }

    /// Carries out one line, or queues it if it begins with `at`.
    pub fn command(&mut self, world: &mut World, line: &str) -> Result<()> {
        match parse_line(line)? {
            Some(statement) if statement.delay == 0.0 => return self.carry_out(world, &statement),
            Some(statement) => self.queue(world, ConsoleScript(vec![Line { statement, place: None }], None)),
            None => {}
        }
        Ok(())
    }

    /// Queues a script. Its times count from now, and `step` and `run` put off the lines after them.
    pub fn queue(&mut self, world: &World, script: ConsoleScript) {
        self.queue.reverse();
        let (mut start, rate) = (world.time(), world.tick_rate());
        for line in script.0 {
            match line.statement.command.action {
                Action::Do(_) => self.queue.push((start + line.statement.delay, world.tick(), line)),
                Action::Pass(ticks) => {
                    start += ticks(&line.statement.arguments, rate) as f64 / f64::from(rate)
                }
                Action::Quit => break,
            }
        }
        self.queue.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.queue.reverse();
    }

    /// Carries out the commands that are due, and walks the player on. Call it before each step.
    ///
    /// It stops at a command that fails. Calling it again carries on with the next.
    pub fn update(&mut self, world: &mut World) -> Result<()> {
        self.catch_up(world)?;
        self.players.advance(world)
    }

    /// As `update`, but the player stays where it is, so it may be called at any time.
    pub fn catch_up(&mut self, world: &mut World) -> Result<()> {
        while let Some((.., line)) = self.queue.pop_if(|(time, ..)| *time <= world.time() + 1e-6) {
            let blame = |error: Error| match &line.place {
                Some((file, number)) => error.in_file(file).at_line(*number),
                None => error,
            };
            self.carry_out(world, &line.statement).map_err(blame)?;
        }
        Ok(())
    }

    /// Takes what commands have had to say, a line at a time.
    pub fn take_replies(&mut self) -> Vec<String> {
        std::mem::take(&mut self.replies)
    }

    /// Takes the number of steps that `step` and `run` have asked for.
    pub fn take_ticks(&mut self) -> u64 {
        std::mem::take(&mut self.ticks_asked)
    }

    /// Whether it has been given the command `quit`.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The NPC last added, spawned, gone to or selected, which commands that name nobody act on.
    /// It may have left the world.
    pub fn selected(&self) -> Option<Id> {
        self.selected
    }

    /// Selects an NPC, as the command `select` does.
    pub fn select(&mut self, id: Id) {
        self.selected = Some(id);
    }

    /// For a world that has gone back in time: what it was told since then never happened.
    #[cfg(feature = "inspector")]
    pub(crate) fn rewind(&mut self, world: &World) {
        self.queue.retain(|&(_, given_on, _)| given_on < world.tick());
        self.obstacles.retain(|_, &mut id| world.fixture(id).is_ok());
        self.players.rewind(world);
        self.ticks_asked = 0;
    }

    fn carry_out(&mut self, world: &mut World, statement: &Statement) -> Result<()> {
        let arguments = &statement.arguments;
        match statement.command.action {
            Action::Do(act) => act(&mut Call { console: self, world, arguments })?,
            Action::Pass(ticks) => {
                self.ticks_asked = self.ticks_asked.saturating_add(ticks(arguments, world.tick_rate()))
            }
            Action::Quit => self.has_quit = true,
        }
        Ok(())
    }
}
