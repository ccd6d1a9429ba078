//! Choreographed scenes, with their files where those are at hand.

use std::collections::{BTreeMap, BTreeSet};

use denizen_core::internal::{Beat, Choreography, Device};
use denizen_core::{Problem, Result, Severity};

use super::reader::Reader;
use crate::report::{Report, excerpt};
use crate::{GameFiles, Text, vcd};

/// The seconds that one is taken to last if its file is not read.
const GUESS: f32 = 3.0;
const WAITS_FOR_ACTOR: f32 = 1.0;
const FILES_NAMED: usize = 5;

pub struct Performances<'a> {
    game: &'a GameFiles,
    /// By name, in lower case.
    files: BTreeMap<String, Option<(Choreography, f32)>>,
    missing: Vec<(String, Option<u32>)>,
}

impl<'a> Performances<'a> {
    pub fn new(game: &'a GameFiles) -> Self {
        Self { game, files: BTreeMap::new(), missing: Vec::new() }
    }

    pub fn read(&mut self, entity: &Reader, report: &Report) -> Option<Device> {
        if !matches!(entity.class(), "logic_choreographed_scene" | "scripted_scene") {
            return None;
        }
        let name = entity.text("SceneFile").unwrap_or_default().replace('\\', "/");
        if !name.is_empty() && !self.files.contains_key(&name.to_lowercase()) {
            let read = self.load(&name, entity.metres(1.0));
            match &read {
                Ok(Some(_)) => {}
                Ok(None) => self.missing.push((excerpt(&name), entity.data.line)),
                Err(error) => {
                    let message = format!(
                        "`{}` is taken to last {GUESS} s, since it is not read: {}",
                        excerpt(&name),
                        error.message()
                    );
                    let (file, line) =
                        error.file().map_or((report.file(), entity.data.line), |file| (file, error.line()));
                    report.add(Problem::new(Severity::Warning, message, file, line));
                }
            }
            self.files.insert(name.to_lowercase(), read.ok().flatten());
        }
        let targets: Vec<Option<&str>> =
            (1..=8).map(|number| entity.text(&format!("target{number}"))).collect();
        let waits_for_speech = entity.number("busyactor") == Some(WAITS_FOR_ACTOR);
        let Some((mut script, seconds)) = self.files.get(&name.to_lowercase()).cloned().flatten() else {
            return Some(Device::Performance { seconds: GUESS, script: None });
        };
        let places = script.beats.iter_mut().filter_map(|(_, beat)| match beat {
            Beat::Move { target, .. } | Beat::Face { target, .. } => Some(target),
            _ => None,
        });
        let mut unnamed = BTreeSet::new();
        for name in script.actors.iter_mut().chain(places) {
            let folded = name.to_ascii_lowercase();
            if let Some(number) =
                folded.strip_prefix("!target").and_then(|number| number.parse::<usize>().ok())
            {
                let target = number.checked_sub(1).and_then(|index| *targets.get(index)?);
                if target.is_none() {
                    unnamed.insert(number);
                }
                *name = target.unwrap_or_default().to_owned();
            } else if folded == "player" {
                *name = "!player".to_owned();
            }
        }
        for number in unnamed {
            entity.warn(&format!("has no `target{number}`, which its file calls for"));
        }
        Some(Device::Performance {
            seconds,
            script: Some(Box::new(Choreography { waits_for_speech, ..script })),
        })
    }

    fn load(&self, name: &str, metres_per_unit: f32) -> Result<Option<(Choreography, f32)>> {
        let ending = if name.to_lowercase().ends_with(".vcd") { "" } else { ".vcd" };
        let Some(path) = self.game.find(&format!("{name}{ending}"))? else { return Ok(None) };
        let text = self.game.read(&path, vcd::MAX_BYTES).and_then(|bytes| Text::decode(&bytes, name));
        let scene = text.and_then(|text| vcd::parse(&text.text, metres_per_unit));
        scene.map(Some).map_err(|error| error.in_file(path.display()))
    }

    pub fn note_missing(&self, report: &Report) {
        let Some(&(_, line)) = self.missing.first() else { return };
        let named: Vec<&str> = self.missing.iter().take(FILES_NAMED).map(|(name, _)| name.as_str()).collect();
        let others = match self.missing.len() - named.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let cause =
            format!("a choreographed scene whose file is not found lasts {GUESS} s, and fires no triggers");
        report.note(line, format!("{cause}: {}{others}", named.join(", ")));
    }
}
