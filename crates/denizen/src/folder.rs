//! The files of a project's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use denizen_core::internal::SpawnPlan;
use denizen_core::{Frame, Kind, Problem, Result, Scene};
use denizen_import::table::Table;
use denizen_import::{Scope, Text};

use crate::listing::{Walk, files_in, has_extension, is_called};
use crate::strays;

pub const FOLDERS: [&str; 4] = ["npcs", "spawns", "scenes", "tests"];
pub const SCRIPTS: &[&str] = &["luau", "lua"];
pub const TABLES: &[&str] = &["csv", "tsv"];
/// The endings of all that a project is built from.
pub const SOURCES: &[&str] = &[
    "toml", "luau", "lua", "csv", "tsv", "map", "vmf", "bsp", "baked", "obj", "gltf", "glb", "bin", "qc",
    "qci", "smd", "mdl", "ani", "vpk",
];

fn is_script(path: &Path) -> bool {
    has_extension(path, SCRIPTS) && !path.to_string_lossy().to_ascii_lowercase().ends_with(".d.luau")
}

/// The scripts and tables to read under one of [`FOLDERS`]. Those that were only meant to be add to `problems`.
pub fn files_under(
    project: &Path,
    name: &str,
    scope: &Scope,
    problems: &mut Vec<Problem>,
) -> Result<Vec<PathBuf>> {
    let folders = files_in(project)?.into_iter().filter(|path| is_called(path, name) && path.is_dir());
    let walk = Walk::under(folders, scope);
    walk.fault.map_or(Ok(()), Err)?;
    let is_read = |path: &PathBuf| is_script(path) || (name == "spawns" && has_extension(path, TABLES));
    let (read, others): (Vec<_>, Vec<_>) = walk.files.into_iter().partition(is_read);
    problems.extend(others.iter().filter_map(|path| strays::under(name, path)));
    read.iter().try_for_each(|path| scope.admit(path).map_err(|error| error.in_file(path.display())))?;
    Ok(read)
}

/// What a project's scripts and tables hold.
#[derive(Default)]
pub struct Contents {
    pub kinds: Vec<Kind>,
    pub spawns: SpawnPlan,
    pub scenes: Vec<Scene>,
    pub problems: Vec<Problem>,
}

/// The scripts under a project's `npcs`, `spawns` and `scenes`, and the tables under `spawns`.
pub fn contents_of(project: &Path, scope: &Scope, frame: Frame) -> Result<Contents> {
    let mut problems = strays::at_the_top(&files_in(project)?, scope);
    let mut under = |name| files_under(project, name, scope, &mut problems);
    let (npcs, spawns) = (under("npcs")?, under("spawns")?);
    let (mut scripts, tables): (Vec<_>, Vec<_>) = spawns.into_iter().partition(|path| is_script(path));
    scripts.extend(under("scenes")?);
    // Only for the warnings. A fault there is for whoever runs the tests.
    let tests = under("tests").unwrap_or_default();
    problems.extend(tests.iter().filter_map(|path| Text::read(path).ok()?.problem));
    // Apart, since every thread runs again all that was loaded with a kind's functions.
    let (mut all, more) = (load(&npcs, project, scope, frame)?, load(&scripts, project, scope, frame)?);
    all.kinds.extend(more.kinds);
    all.spawns.append(more.spawns);
    all.scenes.extend(more.scenes);
    all.problems.extend(more.problems.into_iter().chain(problems));
    for path in tables {
        all.spawns.sources.push(Arc::new(Table::open(&path, &mut all.problems)?));
    }
    Ok(all)
}

/// The paths of models are relative to `folder`.
fn load(scripts: &[PathBuf], folder: &Path, scope: &Scope, frame: Frame) -> Result<Contents> {
    let (mut texts, mut problems) = (Vec::new(), Vec::new());
    for path in scripts {
        let Text { text, problem, .. } = Text::read(path)?;
        texts.push((path.as_path(), text));
        problems.extend(problem);
    }
    let mut contents = run(texts, folder, scope, frame)?;
    contents.problems.extend(problems);
    Ok(contents)
}

/// As `load`, for scripts that have been read.
#[cfg(feature = "luau")]
pub fn run(scripts: Vec<(&Path, String)>, folder: &Path, scope: &Scope, frame: Frame) -> Result<Contents> {
    let source =
        |(path, text): (&Path, String)| denizen_luau::Source { name: path.display().to_string(), text };
    let sources: Vec<_> = scripts.into_iter().map(source).collect();
    let denizen_luau::Loaded { kinds, spawns, scenes, problems } =
        denizen_luau::load(&sources, frame, |model| {
            let paths =
                model.paths.iter().map(|name| scope.locate(folder, name)).collect::<Result<Vec<_>>>()?;
            let options = denizen_import::Options { metres_per_unit: model.metres_per_unit };
            let read = denizen_import::load_model_in(scope, &paths, &options)?;
            Ok((denizen_core::internal::ModelInternals::from_data(read.model), read.problems))
        })?;
    Ok(Contents { kinds, spawns, scenes, problems })
}

#[cfg(not(feature = "luau"))]
pub fn run(scripts: Vec<(&Path, String)>, _folder: &Path, _scope: &Scope, _frame: Frame) -> Result<Contents> {
    use denizen_core::{Error, ErrorKind};
    let refusal = |path: &Path| {
        Error::new(ErrorKind::Script, "Denizen was built without its `luau` feature").in_file(path.display())
    };
    scripts.first().map_or(Ok(Default::default()), |(path, _)| Err(refusal(path)))
}
