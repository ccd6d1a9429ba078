//! Loads a script, and runs its first kind on a flat floor.

use denizen_core::internal::{Blueprint, METRES, Recipe, WorldInternals};
use denizen_core::{Error, ErrorKind, Event, EventKind, Id, Kind, Level, Result, Seed, Spawn, World};
use denizen_luau::Source;

pub const FILE: &str = "npcs/test.luau";

pub fn load(text: &str) -> Result<Vec<Kind>> {
    load_files(&[Source { name: FILE.into(), text: text.into() }])
}

/// No model can be found.
pub fn load_files(sources: &[Source]) -> Result<Vec<Kind>> {
    denizen_luau::load(sources, METRES, no_modules, |model| {
        Err(Error::new(ErrorKind::Io, "no such file").in_file(&model.paths[0]))
    })
    .map(|loaded| loaded.kinds)
}

/// A floor 40 m square, with a wall across x = 10 from z = -3 to 3.
pub fn world_of(kinds: Vec<Kind>, threads: usize) -> Result<World> {
    let floor = Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);
    let level = floor.block([10.0, 0.0, -3.0], [10.5, 3.0, 3.0]).build()?;
    World::new(Blueprint::new(Recipe { kinds, threads, ..Recipe::new(level) }, &())?.into(), Seed(1))
}

pub struct Run {
    pub world: World,
    pub npc: Id,
    pub events: Vec<Event>,
}

impl Run {
    pub fn of(text: &str) -> Self {
        Self::of_kinds(load(text).unwrap())
    }

    pub fn of_kinds(kinds: Vec<Kind>) -> Self {
        let spawn = Spawn::of(kinds[0].name()).named("subject");
        let mut world = world_of(kinds, 1).unwrap();
        Self { npc: world.spawn(spawn).unwrap(), world, events: Vec::new() }
    }

    pub fn ticks(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.world.step();
            self.events.extend_from_slice(self.world.events());
        }
        self
    }

    pub fn subject(&self) -> denizen_core::Npc<'_> {
        self.world.npc(self.npc).unwrap()
    }

    pub fn faults(&self) -> Vec<Error> {
        let fault = |event: &Event| match &event.kind {
            EventKind::Fault { error, .. } => Some(error.clone()),
            _ => None,
        };
        self.events.iter().filter_map(fault).collect()
    }

    /// Each sound's name and each printed line. It fails if any script did.
    #[track_caller]
    pub fn said(&self) -> Vec<String> {
        assert_eq!(self.faults(), []);
        let words = |event: &Event| match &event.kind {
            EventKind::Sound { sound, .. } => Some(sound.to_string()),
            EventKind::Message { message, value, .. } if &**message == "print" => Some(value.to_string()),
            EventKind::Message { message, value, .. } => Some(format!("{message}={value}")),
            _ => None,
        };
        self.events.iter().filter_map(words).collect()
    }
}

/// A kind that runs `body` once as a task. The body starts on line 1.
pub fn once(body: &str) -> String {
    format!(
        "return npc 'a' {{ vars = {{ count = 3 }}, brain = sequence {{ function(me) {body}\nend, idle }} }}"
    )
}

#[track_caller]
pub fn printed(body: &str) -> Vec<String> {
    Run::of(&once(body)).ticks(6).said()
}

#[track_caller]
pub fn assert_error(error: &Error, line: u32, words: &str) {
    assert!(error.message().contains(words), "wanted \"{words}\" in: {error}");
    assert_eq!((error.file(), error.line()), (Some(FILE), Some(line)), "{error}");
}

#[track_caller]
pub fn assert_refused(text: &str, line: u32, words: &str) {
    let error = load(text).expect_err(text);
    assert_error(&error, line, words);
    assert_eq!(error.kind(), ErrorKind::Script);
}

#[track_caller]
pub fn assert_does_not_build(text: &str, line: u32, words: &str) {
    assert_error(&world_of(load(text).unwrap(), 1).expect_err(text), line, words);
}

/// `body` loads, and fails when it runs.
#[track_caller]
pub fn assert_faults(body: &str, line: u32, words: &str) {
    let faults = Run::of(&once(body)).ticks(6).faults();
    let fault = faults.first().expect(body);
    assert_error(fault, line, words);
    assert_eq!(fault.kind(), ErrorKind::Script);
}

pub fn no_modules(_: &str, name: &str) -> denizen_core::Result<Source> {
    Err(denizen_core::Error::new(denizen_core::ErrorKind::Io, format!("there is no module `{name}`")))
}
