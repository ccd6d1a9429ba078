//! Choreographed scenes, with their files where those are at hand.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use denizen_core::internal::{Beat, Choreography, Device};
use denizen_core::{Problem, Result, Severity};

use super::reader::Reader;
use crate::report::{Report, excerpt};
use crate::{GameFiles, Text, vcd};

/// The seconds that one is taken to last if its file is not read.
const GUESS: f32 = 3.0;
const WAITS_FOR_ACTOR: f32 = 1.0;
const FILES_NAMED: usize = 5;
/// Each entity gets a copy of its scene, so a file counts at each use, with the targets that are written into it.
const MAX_TOTAL_BYTES: usize = 256 << 20;

struct SceneFile {
    script: Choreography,
    seconds: f32,
    bytes: usize,
    /// How often it names each target, by number.
    mentions: BTreeMap<usize, usize>,
}

impl SceneFile {
    fn bytes_with(&self, targets: &[Option<&str>]) -> usize {
        let length = |number: usize| target(targets, number).map_or(0, str::len);
        let names = self.mentions.iter().map(|(&number, &count)| length(number).saturating_mul(count));
        names.fold(self.bytes, usize::saturating_add)
    }
}

pub struct Performances<'a> {
    game: &'a GameFiles,
    report: &'a Report,
    /// By name, in lower case.
    files: BTreeMap<String, Option<SceneFile>>,
    missing: Vec<(String, Option<u32>)>,
    total_bytes: usize,
}

impl<'a> Performances<'a> {
    pub fn new(game: &'a GameFiles, report: &'a Report) -> Self {
        Self { game, report, files: BTreeMap::new(), missing: Vec::new(), total_bytes: 0 }
    }

    pub fn read(&mut self, entity: &Reader) -> Option<Device> {
        if !matches!(entity.class(), "logic_choreographed_scene" | "scripted_scene") {
            return None;
        }
        let targets: Vec<Option<&str>> =
            (1..=8).map(|number| entity.text(&format!("target{number}"))).collect();
        let waits_for_speech = entity.number("busyactor") == Some(WAITS_FOR_ACTOR);
        let Some((mut script, seconds)) = self.copy_for(entity, &targets) else {
            return Some(Device::Performance { seconds: GUESS, script: None });
        };
        for number in fill_in_names(&mut script, &targets) {
            entity.warn(&format!("has no `target{number}`, which its file calls for"));
        }
        script.waits_for_speech = waits_for_speech;
        Some(Device::Performance { seconds, script: Some(Box::new(script)) })
    }

    /// The scene that an entity names, and its length in seconds. Why there is none is reported.
    fn copy_for(&mut self, entity: &Reader, targets: &[Option<&str>]) -> Option<(Choreography, f32)> {
        let name = entity.text("SceneFile")?.replace('\\', "/");
        let key = name.to_lowercase();
        if self.total_bytes <= MAX_TOTAL_BYTES && !self.files.contains_key(&key) {
            let file = self.load_or_report(&name, entity);
            self.files.insert(key.clone(), file);
        }
        let file = self.files.get(&key).and_then(Option::as_ref);
        self.total_bytes = self.total_bytes.saturating_add(file.map_or(0, |file| file.bytes_with(targets)));
        if self.total_bytes > MAX_TOTAL_BYTES {
            let most = MAX_TOTAL_BYTES >> 20;
            entity.warn(&format!("is taken to last {GUESS} s: the level has more than {most} MiB of scenes"));
            return None;
        }
        file.map(|file| (file.script.clone(), file.seconds))
    }

    fn load_or_report(&mut self, name: &str, entity: &Reader) -> Option<SceneFile> {
        match self.load(name, entity.metres(1.0)) {
            Ok(Some(file)) => return Some(file),
            Ok(None) => self.missing.push((excerpt(name), entity.data.line)),
            Err(error) => {
                let message = format!(
                    "`{}` is taken to last {GUESS} s, since it is not read: {}",
                    excerpt(name),
                    error.message()
                );
                let (file, line) =
                    error.file().map_or((self.report.file(), entity.data.line), |file| (file, error.line()));
                self.report.add(Problem::new(Severity::Warning, message, file, line));
            }
        }
        None
    }

    fn load(&self, name: &str, metres_per_unit: f32) -> Result<Option<SceneFile>> {
        let ending = if name.to_lowercase().ends_with(".vcd") { "" } else { ".vcd" };
        let Some(path) = self.game.find(&format!("{name}{ending}"))? else { return Ok(None) };
        self.parse(&path, metres_per_unit).map(Some).map_err(|error| error.in_file(path.display()))
    }

    fn parse(&self, path: &Path, metres_per_unit: f32) -> Result<SceneFile> {
        let bytes = self.game.read(path, vcd::MAX_BYTES)?;
        let text = Text::decode(&bytes, &path.display().to_string())?.reported(self.report);
        let (mut script, seconds) = vcd::parse(&text, metres_per_unit)?;
        let mut mentions = BTreeMap::new();
        for number in names_in(&mut script).filter_map(|name| target_number(name)) {
            *mentions.entry(number).or_insert(0) += 1;
        }
        Ok(SceneFile { script, seconds, bytes: text.len(), mentions })
    }

    pub fn note_missing(&self) {
        let Some(&(_, line)) = self.missing.first() else { return };
        let named: Vec<&str> = self.missing.iter().take(FILES_NAMED).map(|(name, _)| name.as_str()).collect();
        let others = match self.missing.len() - named.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let cause =
            format!("a choreographed scene whose file is not found lasts {GUESS} s, and fires no triggers");
        self.report.note(line, format!("{cause}: {}{others}", named.join(", ")));
    }
}

/// Of its actors, and of what they go to or face.
fn names_in(script: &mut Choreography) -> impl Iterator<Item = &mut String> {
    let places = script.beats.iter_mut().filter_map(|(_, beat)| match beat {
        Beat::Move { target, .. } | Beat::Face { target, .. } => Some(target),
        _ => None,
    });
    script.actors.iter_mut().chain(places)
}

fn target_number(name: &str) -> Option<usize> {
    name.to_ascii_lowercase().strip_prefix("!target")?.parse().ok()
}

fn target<'a>(targets: &[Option<&'a str>], number: usize) -> Option<&'a str> {
    *targets.get(number.checked_sub(1)?)?
}

/// Puts an entity's targets in the place of `!target1` and so on. Returns the numbers of those that it lacks.
fn fill_in_names(script: &mut Choreography, targets: &[Option<&str>]) -> BTreeSet<usize> {
    let mut unnamed = BTreeSet::new();
    for name in names_in(script) {
        if let Some(number) = target_number(name) {
            let target = target(targets, number);
            if target.is_none() {
                unnamed.insert(number);
            }
            *name = target.unwrap_or_default().to_owned();
        } else if name.eq_ignore_ascii_case("player") {
            *name = "!player".to_owned();
        }
    }
    unnamed
}
