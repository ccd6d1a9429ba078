//! The inspector: a page that shows a world, says why its NPCs act, and rewinds it.

mod adapters;
mod builder;
mod findings;

use std::path::PathBuf;

use denizen_core::{Error, Problem, Result, World};
use denizen_inspector::{Departure, Session};

use crate::{Project, Recording};
use adapters::{ConsoleAdapter, RecordingAdapter};
pub use builder::InspectorBuilder;
use findings::FindingsFile;

/// Serves a page on which a world can be watched, questioned, paused and rewound.
///
/// ```no_run
/// # use denizen::{Inspector, Project, Seed};
/// # let project = Project::load("outpost")?;
/// # let (mut world, frame_time) = (project.world(Seed(7))?, 0.016);
/// let mut inspector = Inspector::attach(&project)?;
/// println!("{}", inspector.url());
/// loop {
///     world.advance(inspector.pace(frame_time))?;
///     inspector.follow(&mut world);
/// }
/// # Ok::<(), denizen::Error>(())
/// ```
///
/// It stops listening when it is dropped.
pub struct Inspector(Session<ConsoleAdapter>, Option<FindingsFile>);

impl Inspector {
    /// Listens on a free port of this machine's loopback, for a world of this project.
    pub fn attach(project: &Project) -> Result<Self> {
        Self::builder().attach(project)
    }

    /// For another port or address, or to show a recording.
    pub fn builder() -> InspectorBuilder {
        InspectorBuilder::default()
    }

    /// The address of its page, with the token if it has one.
    pub fn url(&self) -> &str {
        self.0.url()
    }

    /// The seconds to give [`World::advance`] for a frame of this length, as the page has paused, stepped or hurried it.
    ///
    /// A host that never calls this keeps time to itself.
    pub fn pace(&mut self, frame_time: f32) -> f32 {
        self.0.pace(frame_time)
    }

    /// Whether a breakpoint holds the world. A host that runs a frame's time a tick at a time drops the rest of it then.
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }

    /// Whether any page is open.
    pub fn is_watched(&self) -> bool {
        self.0.is_watched()
    }

    /// Takes down the last step, carries out what the page has asked, and shows it the world. It never waits.
    ///
    /// Call it after each `step` or `advance`, and in every frame while the world is paused.
    pub fn follow(&mut self, world: &mut World) {
        if let Some(list) = self.1.as_mut().and_then(FindingsFile::poll) {
            self.0.show_findings(list);
        }
        self.0.follow(world);
        if let Some((viewer, index)) = self.0.take_wanted_finding()
            && let Err(error) = self.go_to_finding(world, viewer, index)
        {
            self.0.refuse(viewer, &error);
        }
    }

    /// Lists on the page the findings of the last playtest that left its recordings in this folder. A click on one
    /// replaces the world with that recording, so only a [playable](InspectorBuilder::playable) inspector lists them.
    pub fn show_findings(&mut self, folder: impl Into<PathBuf>) {
        self.1 = self.0.is_playable().then(|| FindingsFile::new(folder.into()));
    }

    fn go_to_finding(&mut self, world: &mut World, viewer: usize, index: usize) -> Result<()> {
        let finding = self.1.as_ref().and_then(|file| file.finding(index));
        let Some(((path, id, time), project)) = finding.zip(self.0.terminal.0.project.clone()) else {
            return Ok(());
        };
        *world = self.replay(&Recording::open(path)?, &project)?;
        self.0.go_to(world, viewer, id, (time * f64::from(world.tick_rate())).round() as u64);
        Ok(())
    }

    /// Tells it of the project that the world has been reloaded with, which also clears the page's errors.
    pub fn set_project(&mut self, project: &Project) {
        self.0.terminal.0.set_project(project);
        self.0.set_project(project.folder.as_deref().map(Into::into), project.problems());
    }

    /// Shows why a reload failed, until the next [`set_project`](Self::set_project).
    pub fn show_error(&mut self, error: &Error) {
        self.0.show_error(error);
    }

    /// Adds to the project's problems on the page, such as what a reload had to restart.
    pub fn show_problems(&mut self, problems: &[Problem]) {
        self.0.show_problems(problems);
    }

    /// Makes a recording its past, and shows the start of that. Returns the world as it ended, to be followed.
    ///
    /// From where the project no longer gives what was recorded, the page shows what was, and says so.
    pub fn replay(&mut self, recording: &Recording, project: &Project) -> Result<World> {
        let [first, last] = recording.ticks();
        let departure = if recording.is_of_level(project.level()) {
            recording.replay(project)?.map(|found| {
                let difference = found.differences.first().map(ToString::to_string);
                Departure { tick: found.tick, difference, has_other_level: false }
            })
        } else {
            Some(Departure { tick: first, difference: None, has_other_level: true })
        };
        let mut world = recording.world_at(project, last)?;
        self.0.begin_recording(Box::new(RecordingAdapter(recording.clone())), departure);
        recording.each_stretch(project, |start, inputs, events| self.0.remember(start, inputs, events))?;
        self.0.rewind(&mut world);
        Ok(world)
    }
}

impl std::fmt::Debug for Inspector {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Inspector").finish_non_exhaustive()
    }
}

/// A recording that is being served, until this is dropped.
pub struct Screening(denizen_inspector::Screening);

impl Screening {
    /// The address of its page, with the token if it has one.
    pub fn url(&self) -> &str {
        self.0.url()
    }
}

impl std::fmt::Debug for Screening {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Screening").finish_non_exhaustive()
    }
}
