//! What came of a test.

use std::fmt;
use std::path::PathBuf;

use denizen_core::internal::peek::Peek;
use denizen_core::{Error, Event, EventKind, Id, Npc, Result, Seed, World};
use denizen_luau::scenario::Miss;

use crate::console::names;

const MOST_NPCS: usize = 6;
const MOST_DECISIONS: usize = 6;

/// What came of one scenario test, over all its seeds and tick rates. It displays as `denizen test` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// The test's name.
    pub name: String,
    /// The file that it is in.
    pub file: String,
    /// The line that it begins on.
    pub line: u32,
    /// How many times it was run.
    pub runs: u64,
    /// How many of those failed.
    pub failed_runs: u64,
    /// The first that did.
    pub failure: Option<TestFailure>,
    /// The last of what its first run printed, and of what the console replied.
    pub printed: Vec<String>,
}

/// One run that failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestFailure {
    /// What went wrong, with the test's file and line.
    pub error: Error,
    /// The test's own script went wrong, and not one of its expectations. No more seeds are tried after that.
    pub is_mistake: bool,
    /// The world's seed.
    pub seed: Seed,
    /// The world's ticks per second.
    pub tick_rate: u32,
    /// The seconds that had run.
    pub time: f64,
    /// The NPCs that the test last looked at or acted on. If there were none, those that last decided something.
    pub npcs: Vec<NpcAccount>,
    /// The last of what the test printed, and of what the console replied.
    pub printed: Vec<String>,
    /// The recording of the run, or why it could not be written.
    pub recording: Result<PathBuf>,
}

/// What an NPC was doing when a test failed, and why. The fields are as [`Npc`] gives them.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the NPC's own")]
pub struct NpcAccount {
    pub id: Id,
    pub name: Option<String>,
    pub kind: String,
    pub health: f32,
    /// In the level file's own units and axes, as the test has it.
    pub position: [f32; 3],
    pub state: String,
    pub doing: Vec<String>,
    pub reason: String,
    /// Why it cannot attack, why it missed and what is in its way, as the console's `why` says them.
    pub setbacks: Vec<String>,
    /// Its last few, oldest first.
    pub decisions: Vec<Decision>,
}

/// A change of an NPC's state, schedule, control or enemy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// In seconds.
    pub time: f64,
    /// Such as `state attacking`.
    pub choice: String,
    /// Why.
    pub reason: String,
}

impl TestFailure {
    pub(super) fn new(miss: Miss, printed: Vec<String>, world: &World, recording: Result<PathBuf>) -> Self {
        let Miss { error, is_mistake, mut concerned, events } = miss;
        concerned.retain(|&id| world.npc(id).is_ok());
        if concerned.is_empty() {
            let deciders = events.iter().rev().filter(|event| Decision::of(world, event).is_some());
            concerned.extend(deciders.filter_map(|event| event.id));
        }
        let mut npcs: Vec<NpcAccount> = Vec::new();
        for npc in concerned.into_iter().filter_map(|id| world.npc(id).ok()) {
            if npcs.len() < MOST_NPCS && npcs.iter().all(|known| known.id != npc.id()) {
                npcs.push(NpcAccount::of(world, npc, &events));
            }
        }
        let (seed, tick_rate, time) = (world.seed(), world.tick_rate(), world.time());
        Self { error, is_mistake, seed, tick_rate, time, npcs, printed, recording }
    }
}

impl NpcAccount {
    fn of(world: &World, npc: Npc<'_>, events: &[Event]) -> Self {
        let own = events.iter().rev().filter(|event| event.id == Some(npc.id()));
        let mut decisions: Vec<_> =
            own.filter_map(|event| Decision::of(world, event)).take(MOST_DECISIONS).collect();
        decisions.reverse();
        Self {
            id: npc.id(),
            name: npc.name().map(str::to_owned),
            kind: npc.kind().unwrap_or_default().to_owned(),
            health: npc.health(),
            position: world.level().frame().to_editor(npc.position()),
            state: npc.state().to_owned(),
            doing: npc.doing().into_iter().map(str::to_owned).collect(),
            reason: npc.reason().to_owned(),
            setbacks: Peek(world).setbacks(npc, &|id| names::called(world, id)),
            decisions,
        }
    }
}

impl Decision {
    fn of(world: &World, event: &Event) -> Option<Self> {
        let called = |id| {
            let word = world.someone(id).ok().and_then(|someone| someone.name().or(someone.kind()));
            word.map_or_else(|| format!("#{id}"), str::to_owned)
        };
        let (choice, reason) = match &event.kind {
            EventKind::State { to, reason, .. } => (format!("state {to}"), reason),
            EventKind::Schedule { to, reason, .. } => (format!("schedule {to}"), reason),
            EventKind::Control { to, reason, .. } => (format!("control {}", to.name()), reason),
            EventKind::Enemy { enemy: Some(id), reason, .. } => (format!("enemy {}", called(*id)), reason),
            EventKind::Enemy { reason, .. } => ("no enemy".to_owned(), reason),
            _ => return None,
        };
        Some(Self {
            time: event.tick as f64 / f64::from(world.tick_rate()),
            choice,
            reason: reason.to_string(),
        })
    }
}

/// Words from a script, kept to one line that cannot drive a terminal.
fn plain(text: impl fmt::Display) -> String {
    let shown =
        |letter: char| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() };
    text.to_string().chars().map(shown).collect()
}

impl fmt::Display for TestResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, runs) = (plain(&self.name), self.runs);
        let plural = if runs == 1 { "" } else { "s" };
        let Some(failure) = &self.failure else {
            write!(f, "ok    {name} ({runs} run{plural})")?;
            return self.printed.iter().try_for_each(|line| write!(f, "\n      {}", plain(line)));
        };
        write!(f, "FAIL  {name} ({} of {runs} run{plural})", self.failed_runs)?;
        failure.to_string().lines().try_for_each(|line| write!(f, "\n      {line}"))
    }
}

impl fmt::Display for TestFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", plain(&self.error))?;
        writeln!(f, "with seed {}, at {} Hz, after {:.2} s", self.seed.0, self.tick_rate, self.time)?;
        self.npcs.iter().try_for_each(|npc| writeln!(f, "{npc}"))?;
        self.printed.iter().try_for_each(|line| writeln!(f, "printed: {}", plain(line)))?;
        match &self.recording {
            Ok(path) => write!(f, "recording: {}", plain(path.display())),
            Err(error) => write!(f, "no recording: {}", plain(error)),
        }
    }
}

impl fmt::Display for NpcAccount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, kind, health, state, reason, .. } = self;
        let [x, y, z] = self.position.map(|part| (part * 10.0).round() / 10.0 + 0.0);
        let called = self
            .name
            .as_ref()
            .map_or_else(|| format!("{kind} #{id}"), |name| format!("{name} ({kind} #{id})"));
        f.write_str(&plain(format!("{called} is in state {state}, at {x},{y},{z}, with {health} health")))?;
        let doing = if self.doing.is_empty() { "nothing".to_owned() } else { self.doing.join(" > ") };
        let because = if reason.is_empty() { "" } else { ", because " };
        write!(f, "\n  doing {}{because}{}", plain(doing), plain(reason))?;
        for setback in &self.setbacks {
            write!(f, "\n  it {}", plain(setback))?;
        }
        self.decisions.iter().try_for_each(|Decision { time, choice, reason }| {
            write!(f, "\n  {time:>7.2} s  {}: {}", plain(choice), plain(reason))
        })
    }
}
