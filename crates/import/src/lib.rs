//! Level and model importers: each editor's dialect in, the runtime's plain data out.
//!
//! This crate reads files and decides what they mean. It bakes nothing and runs nothing.
//!
//! ```no_run
//! use denizen_import::{Options, load_level};
//!
//! let imported = load_level("outpost.map".as_ref(), &Options::default())?;
//! println!("{} NPCs", imported.facts.npcs);
//! # Ok::<(), denizen_core::Error>(())
//! ```

mod bsp;
mod bytes;
mod convex;
mod engine;
mod entity;
pub mod fgd;
mod file;
mod game_files;
mod gltf;
mod heights;
mod map;
mod model;
mod mount;
mod obj;
mod report;
mod scope;
pub mod table;
mod text;
mod tokens;
mod vcd;
mod vmf;
mod vpk;
mod wiring;

use std::path::Path;

use denizen_core::internal::{Frame, Hull, LevelData, METRES, QUAKE, UpAxis, WORLD_LIMIT, frame_of};
use denizen_core::{Error, ErrorKind, Problem, Result};

pub use file::read_bytes;
pub use game_files::GameFiles;
pub use heights::HeightFile;
pub use model::{
    ClipFacts, EventFacts, ImportedModel, MODEL_EXTENSIONS, ModelFacts, is_model, load_game_model,
    load_model, load_model_in,
};
pub use mount::{Files, Whereabouts, with_files};
use report::Report;
pub use scope::{Scope, descend};
pub use text::Text;

/// The extensions that [`load_level`] knows, in lower case and without the dot.
pub const LEVEL_EXTENSIONS: &[&str] = &["map", "vmf", "bsp", "obj", "gltf", "glb"];

/// The warning for a level that needs a terrain.
pub const NO_GEOMETRY: &str = "the level has no fixed geometry to stand on";

/// The body of levels that belong to no particular game.
const HUMAN: Hull = Hull { radius: 0.4, height: 1.8 };

/// The most triangles in a level made of meshes.
const MAX_TRIANGLES: usize = 10_000_000;

const MAX_ENTITIES: usize = 500_000;

/// How to read a level or a model.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// Overrides the format's own scale. From 0.00001 to 1000.
    pub metres_per_unit: Option<f32>,
}

/// A level, with what was learnt while reading it.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub level: LevelData,
    pub facts: Facts,
    pub problems: Vec<Problem>,
}

/// Whose rules a level's entities follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Game {
    /// A mesh's, which follow Source's.
    #[default]
    Own,
    Quake,
    GoldSrc,
    Source,
}

/// Counts of the file as written, including what the level leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// `map (standard)`, `map (Valve 220)`, `vmf`, `bsp (version 29)`, `bsp (version 30)`, `bsp (BSP2)`,
    /// `obj` or `glTF`.
    pub format: &'static str,
    pub game: Game,
    /// All but `worldspawn`.
    pub entities: usize,
    pub brushes: usize,
    /// Sides of brushes, faces of a `.bsp`, or polygons of an `.obj`.
    pub faces: usize,
    /// Of meshes, once for each place where a mesh is used. Brushes have none as written.
    pub triangles: usize,
    pub npcs: usize,
    pub makers: usize,
    pub scripted_sequences: usize,
    pub io_connections: usize,
    pub displacements: usize,
}

impl Facts {
    fn count_entity(&mut self, class: &str) {
        self.entities += usize::from(class != "worldspawn");
        self.npcs += usize::from(entity::classes::is_npc(class));
        self.makers += usize::from(entity::classes::is_maker(class));
        self.scripted_sequences += usize::from(class == "scripted_sequence");
    }
}

/// Reads a level in the format that its extension names.
pub fn load_level(path: &Path, options: &Options) -> Result<Imported> {
    load_level_in(&Scope::round(path), path, options)
}

/// As [`load_level`], with the files that it names kept to `scope`.
pub fn load_level_in(scope: &Scope, path: &Path, options: &Options) -> Result<Imported> {
    let report = Report::new(path.display().to_string());
    let game = GameFiles::round_level(path, scope.clone());
    let (mut level, facts) =
        read_level(path, options, &game, &report).map_err(|error| error.in_file(path.display()))?;
    wiring::wire(&mut level, facts.game, &game, &report);
    if level.shapes.is_empty() {
        report.warn(None, NO_GEOMETRY);
    }
    Ok(Imported { level, facts, problems: report.into_problems() })
}

/// One with nothing in it yet, in the units and axes of a mesh.
pub fn empty_level(name: &Path, metres_per_unit: Option<f32>) -> Result<LevelData> {
    let frame = Options { metres_per_unit }.frame(METRES, UpAxis::Y)?;
    Ok(LevelData::new(name.display().to_string(), frame, HUMAN, Vec::new(), Vec::new()))
}

fn read_level(
    path: &Path,
    options: &Options,
    game: &GameFiles,
    report: &Report,
) -> Result<(LevelData, Facts)> {
    match extension(path).as_str() {
        "map" => map::load(&filled_text(path, report)?, options.frame(QUAKE, UpAxis::Z)?, report),
        "vmf" => vmf::load(path, game, options.frame(QUAKE, UpAxis::Z)?, report),
        "bsp" => bsp::load(path, options.frame(QUAKE, UpAxis::Z)?, report),
        "obj" => obj::load(&filled_text(path, report)?, options.frame(METRES, UpAxis::Y)?, report),
        "gltf" | "glb" => gltf::load(path, game.scope(), options.frame(METRES, UpAxis::Y)?, report),
        _ => {
            file::require_regular(path)?;
            if matches!(extension(path).as_str(), "png" | "r16" | "raw") {
                return Err(malformed(
                    "not a level: a height map goes under `[terrain]` in a project's denizen.toml",
                ));
            }
            let known = LEVEL_EXTENSIONS.join(", .");
            Err(malformed(format!("not a level: the name must end in one of .{known}")))
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn filled_text(path: &Path, report: &Report) -> Result<String> {
    let text = Text::read(path)?.reported(report);
    if text.trim().is_empty() { Err(malformed("the file is empty")) } else { Ok(text) }
}

impl Options {
    fn frame(&self, usual: Frame, up: UpAxis) -> Result<Frame> {
        let scale = self.metres_per_unit.unwrap_or(usual.metres_per_unit());
        if !(1e-5..=1e3).contains(&scale) {
            let message = format!("metres_per_unit is {scale}; it must be from 0.00001 to 1000");
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        Ok(frame_of(scale, up))
    }
}

fn malformed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Format, message)
}

/// Only some formats have lines.
fn at_any_line(error: Error, line: Option<u32>) -> Error {
    match line {
        Some(line) => error.at_line(line),
        None => error,
    }
}

fn too_many(limit: usize, things: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("more than {limit} {things}"))
}

/// False for NaN as well.
fn in_world(point: [f32; 3]) -> bool {
    point.iter().all(|value| value.abs() <= WORLD_LIMIT)
}

fn outside_world(what: &str) -> Error {
    Error::new(ErrorKind::InvalidValue, format!("{what} is not within {WORLD_LIMIT} m of the origin"))
}
