//! Level files: an editor's, or one that was baked for shipping.

use std::path::Path;

use denizen_core::internal::{LevelData, LevelInternals, MeshPlan, Role};
use denizen_core::{Error, ErrorKind, Level, Problem, Result};
use denizen_import::{Facts, LEVEL_EXTENSIONS, Options, Scope};
use serde::{Deserialize, Serialize};

use crate::manifest::Manifest;
use crate::sealed::{self, Format};

const BAKED: Format = Format { signature: b"DENIZEN LEVL", version: 1, name: "baked level" };
const BAKED_EXTENSION: &str = "baked";

/// Facts about a level file. The counts are of the file as written, including what the level leaves out.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelInfo {
    /// Such as `map (Valve 220)`, `vmf`, `bsp (version 30)`, `obj` or `baked`.
    pub format: &'static str,
    /// All but `worldspawn`.
    pub entities: usize,
    /// Brushes, including those of entities.
    pub brushes: usize,
    /// Sides of brushes, faces of a `.bsp`, or polygons of an `.obj`.
    pub faces: usize,
    /// Of meshes, once for each place where one is used.
    pub triangles: usize,
    /// Entities that are NPCs, hidden ones included.
    pub npcs: usize,
    /// Entities that make NPCs.
    pub makers: usize,
    /// Scripted sequences.
    pub scripted_sequences: usize,
    /// Connections from outputs to inputs.
    pub io_connections: usize,
    /// Displacement surfaces.
    pub displacements: usize,
    /// Each class of NPC, in order, with how many there are in the level as loaded.
    pub npc_classes: Vec<(String, usize)>,
    /// What was skipped or guessed.
    pub problems: Vec<Problem>,
}

impl LevelInfo {
    /// Reads a level file, or a project folder's level, without baking it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let manifest = Manifest::find(path.as_ref())?;
        of_project(&manifest).map(|(_, info)| info)
    }

    fn new(level: &LevelData, format: &'static str, counts: Counts, problems: Vec<Problem>) -> Self {
        let mut classes: Vec<&String> = level
            .entities
            .iter()
            .filter(|entity| matches!(entity.role, Role::Npc(_)))
            .map(|entity| &entity.class)
            .collect();
        classes.sort();
        let npc_classes = classes.chunk_by(|a, b| a == b).map(|same| (same[0].clone(), same.len())).collect();
        let Counts {
            entities,
            brushes,
            faces,
            triangles,
            npcs,
            makers,
            scripted_sequences,
            io_connections,
            displacements,
        } = counts;
        Self {
            format,
            entities,
            brushes,
            faces,
            triangles,
            npcs,
            makers,
            scripted_sequences,
            io_connections,
            displacements,
            npc_classes,
            problems,
        }
    }

    fn counts(&self) -> Counts {
        let &Self {
            entities,
            brushes,
            faces,
            triangles,
            npcs,
            makers,
            scripted_sequences,
            io_connections,
            displacements,
            ..
        } = self;
        Counts {
            entities,
            brushes,
            faces,
            triangles,
            npcs,
            makers,
            scripted_sequences,
            io_connections,
            displacements,
        }
    }
}

/// A baked level keeps these from its source.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct Counts {
    entities: usize,
    brushes: usize,
    faces: usize,
    triangles: usize,
    npcs: usize,
    makers: usize,
    scripted_sequences: usize,
    io_connections: usize,
    displacements: usize,
}

/// What a baked level's file holds.
#[derive(Serialize, Deserialize)]
struct Baked {
    /// The version of Denizen that wrote it.
    release: String,
    counts: Counts,
    level: LevelData,
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A `.bsp` beside the map that it was compiled from is no second level.
pub fn is_source(path: &Path) -> bool {
    let extension = extension_of(path);
    let has_map = || {
        ["map", "vmf"].iter().any(|source| {
            let name = path.with_extension(source);
            let name = name.file_name().unwrap_or_default().to_string_lossy();
            denizen_import::descend(path.parent().unwrap_or(path), &name).is_some()
        })
    };
    LEVEL_EXTENSIONS.contains(&extension.as_str()) && !(extension == "bsp" && has_map())
}

pub fn is_baked(path: &Path) -> bool {
    extension_of(path) == BAKED_EXTENSION
}

/// A project's level, on its terrain. A baked one has that in it.
pub fn of_project(manifest: &Manifest) -> Result<(LevelData, LevelInfo)> {
    let (mut data, mut info) = match &manifest.terrain {
        Some(terrain) if manifest.level.as_os_str().is_empty() => {
            let level = denizen_import::empty_level(&terrain.path, manifest.metres_per_unit)?;
            (level, LevelInfo { format: "terrain", ..LevelInfo::default() })
        }
        _ => {
            manifest.scope.note_use(&manifest.level);
            read(&manifest.level, &manifest.scope, manifest.metres_per_unit)?
        }
    };
    if let Some(terrain) = manifest.terrain.as_ref().filter(|_| !is_baked(&manifest.level)) {
        manifest.scope.note_use(&terrain.path);
        data.terrain = Some(terrain.read(&mut info.problems)?.into());
        info.problems.retain(|problem| problem.message != denizen_import::NO_GEOMETRY);
    } else if manifest.terrain.is_some() {
        let message = "it has the terrain that it was baked with, so `[terrain]` is not read; to change that, bake from the source again";
        info.problems.push(Problem::new(
            denizen_core::Severity::Note,
            message,
            &manifest.level.display().to_string(),
            None,
        ));
    }
    Ok((data, info))
}

/// A baked level keeps the scale that it was baked at.
pub fn read(path: &Path, scope: &Scope, metres_per_unit: Option<f32>) -> Result<(LevelData, LevelInfo)> {
    if is_baked(path) {
        let Baked { counts, level, .. } = sealed::read(&BAKED, path)?;
        if !level.bakes.iter().all(MeshPlan::is_sound) {
            return Err(BAKED.unsound("a navmesh is malformed").in_file(path.display()));
        }
        let info = LevelInfo::new(&level, "baked", counts, Vec::new());
        return Ok((level, info));
    }
    let imported = denizen_import::load_level_in(scope, path, &Options { metres_per_unit })?;
    let Facts {
        format,
        entities,
        brushes,
        faces,
        triangles,
        npcs,
        makers,
        scripted_sequences,
        io_connections,
        displacements,
        ..
    } = imported.facts;
    let counts = Counts {
        entities,
        brushes,
        faces,
        triangles,
        npcs,
        makers,
        scripted_sequences,
        io_connections,
        displacements,
    };
    let info = LevelInfo::new(&imported.level, format, counts, imported.problems);
    Ok((imported.level, info))
}

pub fn write_baked(path: &Path, level: &Level, info: &LevelInfo) -> Result<()> {
    let path = &sealed::through_links(path);
    if !is_baked(path) {
        let message = format!("a baked level's name must end in .{BAKED_EXTENSION}");
        return Err(Error::new(ErrorKind::InvalidValue, message).in_file(path.display()));
    }
    // The folder that it was made in is nobody else's business.
    let file = Path::new(&level.data().file).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let level = LevelData { file, ..level.with_bakes() };
    sealed::write(
        &BAKED,
        path,
        &Baked { release: env!("CARGO_PKG_VERSION").to_owned(), counts: info.counts(), level },
    )
}
