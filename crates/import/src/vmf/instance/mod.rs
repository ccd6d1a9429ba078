//! `func_instance`: another map, placed in this one.

mod names;
mod pose;
mod proxy;
mod variables;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use denizen_core::internal::Frame;
use denizen_core::{Error, Problem, Result, Severity};

use super::blocks;
use super::document::{Piece, Reader};
use crate::mount::{Whereabouts, folders_above};
use crate::report::{Report, excerpt};
use crate::{MAX_ENTITIES, Scope, descend, filled_text, outside_world, too_many};
use names::FixUp;
pub use pose::pose_of;
use proxy::Ports;

const MAX_DEPTH: usize = 16;
const MAX_INSTANCES: usize = 20_000;

/// Roughly the bytes that instances may add. A few small files can multiply one another without end.
const MAX_WEIGHT: usize = 512 << 20;

/// Replaces each instance with what it holds. That takes the line of the `func_instance` in the level.
pub fn collapse(
    pieces: Vec<Piece>,
    path: &Path,
    scope: &Scope,
    frame: Frame,
    report: &Report,
) -> Result<Vec<Piece>> {
    let mut collapser = Collapser {
        scope,
        frame,
        report,
        files: BTreeMap::new(),
        open: vec![identity(path)],
        instances: 0,
        weight: 0,
    };
    collapser.flatten(pieces, path)
}

struct Collapser<'a> {
    scope: &'a Scope,
    frame: Frame,
    report: &'a Report,
    /// Each is read once.
    files: BTreeMap<PathBuf, Vec<Piece>>,
    /// The files that lead from the level to the one in hand.
    open: Vec<PathBuf>,
    instances: usize,
    weight: usize,
}

impl Collapser<'_> {
    fn flatten(&mut self, pieces: Vec<Piece>, path: &Path) -> Result<Vec<Piece>> {
        let (mut flat, mut ports) = (Vec::with_capacity(pieces.len()), Ports::default());
        for piece in pieces {
            if piece.keys.class() != "func_instance" {
                flat.push(piece);
                continue;
            }
            let blame = |error: Error| match error.file() {
                Some(_) => error,
                None => error.at_line(piece.line).in_file(path.display()),
            };
            self.instances += 1;
            if self.instances > MAX_INSTANCES {
                return Err(blame(too_many(MAX_INSTANCES, "instances")));
            }
            let Some(found) = self.locate(&piece, path).map_err(blame)? else {
                flat.push(piece);
                continue;
            };
            let fix_up = FixUp::of(&piece, self.instances);
            let mut inside = self.contents(&piece, &found).map_err(blame)?;
            for flaw in ports.join(&piece, &mut inside, fix_up) {
                self.warn(&piece, path, &flaw);
            }
            self.spend(inside.iter().map(text_weight).sum()).map_err(blame)?;
            flat.append(&mut inside);
            if flat.len() > MAX_ENTITIES {
                return Err(blame(too_many(MAX_ENTITIES, "entities, with those of instances")));
            }
        }
        let added = ports.redirect(&mut flat, MAX_WEIGHT - self.weight);
        self.spend(added)?;
        Ok(flat)
    }

    /// In the coordinates of the file that places it, and with its own names still.
    fn contents(&mut self, instance: &Piece, path: &Path) -> Result<Vec<Piece>> {
        if self.open.len() > MAX_DEPTH {
            return Err(too_many(MAX_DEPTH, "instances inside one another"));
        }
        let key = identity(path);
        if !self.files.contains_key(&key) {
            let pieces = self.read(path).map_err(|error| error.in_file(path.display()))?;
            self.files.insert(key.clone(), pieces);
        }
        let mut pieces = self.files[&key].clone();
        self.spend(pieces.iter().map(|piece| text_weight(piece) + shape_weight(piece)).sum())?;
        let added = variables::replace(instance, &mut pieces, MAX_WEIGHT - self.weight);
        self.spend(added)?;

        self.open.push(key);
        let mut pieces = self.flatten(pieces, path)?;
        self.open.pop();

        let pose = pose_of(instance);
        for piece in &mut pieces {
            pose::apply(&pose, piece);
            piece.line = instance.line;
            for connection in &mut piece.connections {
                connection.line = Some(instance.line);
            }
            if !piece.brushes.iter().all(|brush| brush.solid.is_in_world(self.frame)) {
                return Err(outside_world("a brush of this instance"));
            }
        }
        Ok(pieces)
    }

    fn read(&self, path: &Path) -> Result<Vec<Piece>> {
        let (text, file) = (filled_text(path, self.report)?, path.display().to_string());
        let reader = Reader { file: &file, frame: self.frame, report: self.report, cordon: None };
        let mut pieces = reader.pieces(&blocks::parse(&text)?)?;
        // The level has a world already, which these brushes join.
        for world in pieces.iter_mut().filter(|piece| piece.keys.class() == "worldspawn") {
            world.keys.0.clear();
            world.keys.push("classname", "func_group");
        }
        Ok(pieces)
    }

    /// Beside the file that names it, or in any folder above. Why there is none to use is reported.
    fn locate(&self, instance: &Piece, from: &Path) -> Result<Option<PathBuf>> {
        let Some(written) = instance.keys.get("file") else {
            self.warn(instance, from, "has no `file`, and is left empty");
            return Ok(None);
        };
        let has_extension = written.to_ascii_lowercase().ends_with(".vmf");
        let name = if has_extension { written.to_owned() } else { format!("{written}.vmf") };
        let found = folders_above(&identity(from)).find_map(|folder| {
            descend(folder, name.trim_start_matches(['/', '\\'])).filter(|path| path.names_a_file())
        });
        if let Some(path) = &found {
            self.scope.admit(path)?;
        }
        let flaw = match found {
            Some(path) if !self.open.contains(&identity(&path)) => return Ok(Some(path)),
            Some(_) => "which would then hold itself",
            None => "which is not in this file's folder or any above",
        };
        self.warn(instance, from, &format!("names `{}`, {flaw}; it is left empty", excerpt(&name)));
        Ok(None)
    }

    fn spend(&mut self, weight: usize) -> Result<()> {
        self.weight = self.weight.saturating_add(weight);
        if self.weight > MAX_WEIGHT { Err(too_many(MAX_WEIGHT >> 20, "MiB of instances")) } else { Ok(()) }
    }

    fn warn(&self, instance: &Piece, path: &Path, predicate: &str) {
        let (message, file) = (format!("func_instance {predicate}"), path.display().to_string());
        self.report.add(Problem::new(Severity::Warning, message, &file, Some(instance.line)));
    }
}

/// The same for every way of naming a file.
fn identity(path: &Path) -> PathBuf {
    path.real().unwrap_or_else(|| path.to_owned())
}

fn text_weight(piece: &Piece) -> usize {
    let keys = piece.keys.0.iter().map(|(key, value)| 64 + key.len() + value.len());
    128 + keys.chain(piece.connections.iter().map(proxy::weight)).sum::<usize>()
}

fn shape_weight(piece: &Piece) -> usize {
    piece.brushes.iter().map(|brush| brush.solid.vertices.len() * 48).sum()
}
