//! Bots play a level, and a referee reports what looked stupid.

mod faults;
mod finding;
pub(crate) mod index;
mod places;
mod referee;
mod style;
mod tactic;
mod tour;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use denizen_core::{Error, ErrorKind, Id, Result, Seed, World};
use glam::Vec3;

use crate::{Console, Project, Recorder};
use faults::Faults;
pub(crate) use finding::Incident;
pub use finding::{Finding, FindingSort};
pub(crate) use referee::Referee;
pub use style::Style;
#[cfg(feature = "luau")]
pub(crate) use tactic::Tactic;
use tour::Tour;

const LONGEST_RUN: f32 = 86_400.0;
/// Findings of one sort and kind within this many metres are alike.
const ALIKE: f32 = 6.0;
/// A recording begins this many seconds before its finding, and ends this many after.
const LEAD_IN: f64 = 2.0;
/// The most seconds of a finding that it shows.
const LONGEST_RECORDING: f64 = 30.0;

/// How to have bots play a project. Each seed and style is one run, in a world of its own.
///
/// ```
/// use denizen::{Level, Playtest, Project, Style};
///
/// let level = Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).npc("monster", "", [0.0; 3], 0.0);
/// let project = Project::builder(level.build()?).build()?;
/// let report = Playtest::new().seconds(20.0).seeds(1).style(Style::RunAway).run(&project)?;
/// assert_eq!(report.npcs_met, 1);
/// for finding in &report.findings {
///     println!("{}: {}", finding.sort.name(), finding.reason);
/// }
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playtest {
    seconds: f32,
    seeds: std::ops::RangeInclusive<u64>,
    styles: Vec<Style>,
    recordings: Option<PathBuf>,
}

/// What came of a [`Playtest`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlaytestReport {
    /// How many runs there were.
    pub runs: usize,
    /// The NPC-seconds spent fighting or following.
    pub engaged_seconds: f64,
    /// Those of them inside a finding.
    pub faulty_seconds: f64,
    /// How many of the level's NPCs fought or followed a bot in any run.
    pub npcs_met: usize,
    /// The kinds that the level and the spawns place, of which no NPC did so, in order of name. Directors are left out.
    pub kinds_not_met: Vec<String>,
    /// Faults first, and then the longest.
    pub findings: Vec<Finding>,
}

impl Default for Playtest {
    fn default() -> Self {
        Self { seconds: 120.0, seeds: 0..=2, styles: Vec::new(), recordings: None }
    }
}

impl Playtest {
    /// Every style, with three seeds, for two minutes each.
    pub fn new() -> Self {
        Self::default()
    }

    /// How long each run lasts, up to a day.
    #[must_use]
    pub fn seconds(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    /// Plays with this many seeds, from 0 up, and at least one.
    #[must_use]
    pub fn seeds(self, count: u32) -> Self {
        Self { seeds: 0..=u64::from(count.max(1) - 1), ..self }
    }

    /// Plays with this seed alone.
    #[must_use]
    pub fn seed(self, seed: Seed) -> Self {
        Self { seeds: seed.0..=seed.0, ..self }
    }

    /// Plays in this style, and in any others that are named so, but not in the rest.
    #[must_use]
    pub fn style(mut self, style: Style) -> Self {
        self.styles.push(style);
        self
    }

    /// Leaves a recording of each finding in this folder.
    #[must_use]
    pub fn recordings(self, folder: impl Into<PathBuf>) -> Self {
        Self { recordings: Some(folder.into()), ..self }
    }

    /// Plays every run.
    pub fn run(&self, project: &Project) -> Result<PlaytestReport> {
        self.watch(project, |_| {})
    }

    /// As `run`, and shows the world after each tick, for checks of your own. A new run begins at tick 1.
    pub fn watch(&self, project: &Project, mut show: impl FnMut(&World)) -> Result<PlaytestReport> {
        if !(self.seconds > 0.0 && self.seconds <= LONGEST_RUN) {
            let message = format!(
                "a run must last more than 0 and at most {LONGEST_RUN} seconds, not {}",
                self.seconds
            );
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        let (mut report, mut met, mut incidents) =
            (PlaytestReport::default(), BTreeSet::<Id>::new(), Vec::new());
        let (mut faults, mut not_met) = (Faults::default(), project.blueprint.placed_kinds());
        for seed in self.seeds.clone().map(Seed) {
            for style in Style::all().filter(|style| self.styles.is_empty() || self.styles.contains(style)) {
                let mut run = Run::new(project, style, seed)?;
                let mut referee = Referee::of(&run.world);
                while run.world.time() < f64::from(self.seconds) {
                    run.step()?;
                    show(&run.world);
                    let blocked = run.tour.body.blocker().map(|by| (run.tour.body.id(), by));
                    referee.follow(&run.world, blocked.as_slice());
                    faults.follow(&run.world, &referee, style, seed);
                }
                report.runs += 1;
                report.engaged_seconds += referee.engaged_seconds();
                report.faulty_seconds += referee.faulty_seconds();
                met.extend(referee.met());
                for (kind, _) in referee.met().iter().filter_map(|&id| referee.last_seen(id)) {
                    not_met.remove(kind);
                }
                incidents.extend(referee.incidents().iter().map(|incident| finding(incident, style, seed)));
            }
        }
        report.npcs_met = met.len();
        report.kinds_not_met = not_met.into_iter().map(str::to_owned).collect();
        report.findings = faults.0;
        report.findings.extend(grouped(incidents));
        if let Some(folder) = &self.recordings {
            for finding in &mut report.findings {
                finding.recording = Some(record(project, finding, folder)?);
            }
            if let Some(own) = &project.folder {
                denizen_import::Scope::admit_output(own, &folder.join(index::NAME))?;
            }
            index::write(folder, &report.findings)?;
        }
        Ok(report)
    }
}

struct Run {
    world: World,
    tour: Tour,
}

impl Run {
    fn new(project: &Project, style: Style, seed: Seed) -> Result<Self> {
        let mut world = project.world(seed)?;
        Console::new(project, &mut world)?;
        Ok(Self { tour: Tour::new(&mut world, style, seed)?, world })
    }

    fn step(&mut self) -> Result<()> {
        self.tour.update(&mut self.world)?;
        self.world.step();
        Ok(())
    }
}

fn finding(incident: &Incident, style: Style, seed: Seed) -> Finding {
    let Incident { sort, id, ref name, ref kind, time, seconds, position, ref reason } = *incident;
    let (name, kind, reason) = (name.as_deref().map(str::to_owned), kind.to_string(), reason.clone());
    Finding {
        sort,
        id,
        name,
        kind,
        style,
        seed,
        time,
        seconds,
        position,
        reason,
        error: None,
        count: 1,
        recording: None,
    }
}

fn grouped(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
    let mut groups: Vec<Finding> = Vec::new();
    for finding in findings {
        let is_alike = |first: &&mut Finding| {
            (first.sort, &first.kind) == (finding.sort, &finding.kind)
                && Vec3::from(first.position).distance(finding.position.into()) < ALIKE
        };
        match groups.iter_mut().find(is_alike) {
            Some(first) => first.count += 1,
            None => groups.push(finding),
        }
    }
    groups
}

/// Plays the run again, which goes the same way, so that a playtest that finds nothing writes nothing.
fn record(project: &Project, finding: &Finding, folder: &Path) -> Result<PathBuf> {
    let Finding { sort, id, style, seed, time, seconds, .. } = *finding;
    let path =
        folder.join(format!("{}-{}-seed{}-{id}-at{time:.0}.recording", sort.name(), style.name(), seed.0));
    if let Some(own) = &project.folder {
        denizen_import::Scope::admit_output(own, &path)?;
    }
    std::fs::create_dir_all(folder).map_err(|error| crate::sealed::cannot_write(folder, error))?;
    let mut run = Run::new(project, style, seed)?;
    while run.world.time() < time - LEAD_IN {
        run.step()?;
    }
    let mut recorder = Recorder::create(&path, &mut run.world)?;
    while run.world.time() < time + seconds.min(LONGEST_RECORDING) + LEAD_IN {
        run.step()?;
        recorder.follow(&mut run.world)?;
    }
    recorder.finish(&mut run.world).map(|()| path)
}
