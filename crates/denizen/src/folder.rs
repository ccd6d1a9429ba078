//! The files of a project's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use denizen_core::internal::SpawnPlan;
use denizen_core::{Frame, Kind, Problem, Result, Scene, Spot};

use denizen_import::table::Table;
use denizen_import::{Scope, Text, Whereabouts};

use crate::listing::{Walk, files_in, has_extension, is_called};
use crate::strays;

pub const FOLDERS: [&str; 4] = ["npcs", "spawns", "scenes", "tests"];
pub const SCRIPTS: &[&str] = &["luau", "lua"];
pub const TABLES: &[&str] = &["csv", "tsv"];
/// The endings of all that a project is built from, bar its height map.
pub const SOURCES: &[&str] = &[
    "toml", "luau", "lua", "csv", "tsv", "map", "vmf", "bsp", "baked", "obj", "gltf", "glb", "bin", "qc",
    "qci", "smd", "mdl", "ani", "phy", "vcd", "vpk",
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
    let folders =
        files_in(project)?.into_iter().filter(|path| is_called(path, name) && path.names_a_folder());
    let walk = Walk::under(folders, scope);
    if let Some(fault) = walk.fault {
        return Err(fault);
    }
    let is_read = |path: &PathBuf| is_script(path) || (name == "spawns" && has_extension(path, TABLES));
    let (read, others): (Vec<_>, Vec<_>) = walk.files.into_iter().partition(is_read);
    problems.extend(others.iter().filter_map(|path| strays::under(name, path)));
    for path in &read {
        scope.admit(path).map_err(|error| error.in_file(path.display()))?;
    }
    Ok(read)
}

/// What a project's scripts and tables hold.
#[derive(Default)]
pub struct Contents {
    pub kinds: Vec<Kind>,
    pub spawns: SpawnPlan,
    pub scenes: Vec<Scene>,
    pub spots: Vec<Spot>,
    pub problems: Vec<Problem>,
}

impl Contents {
    /// Of entries, of pools or of spots.
    pub fn add_table(&mut self, path: &Path, frame: Frame) -> Result<()> {
        let table = Table::open(path, &mut self.problems)?;
        match table.spots(frame)? {
            Some(spots) => self.spots.extend(spots),
            None => self.spawns.sources.push(Arc::new(table)),
        }
        Ok(())
    }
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
    all.spots.extend(more.spots);
    all.problems.extend(more.problems.into_iter().chain(problems));
    for path in tables {
        all.add_table(&path, frame)?;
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
    let mut of_modules = Vec::new();
    let load_module = |from: &str, name: &str| {
        let path = module_path(Path::new(from), name, folder, scope)?;
        let Text { text, problem, .. } = Text::read(&path)?;
        of_modules.extend(problem);
        // One file has one name, however it was reached.
        let same = |source: &&denizen_luau::Source| Path::new(&source.name).real() == path.real();
        Ok(sources.iter().find(same).cloned().unwrap_or_else(|| source((&path, text))))
    };
    let denizen_luau::Loaded { kinds, spawns, scenes, spots, mut problems } =
        denizen_luau::load(&sources, frame, load_module, |model| {
            let paths =
                model.paths.iter().map(|name| scope.locate(folder, name)).collect::<Result<Vec<_>>>()?;
            let options = denizen_import::Options { metres_per_unit: model.metres_per_unit };
            let read = denizen_import::load_model_in(scope, &paths, &options)?;
            Ok((denizen_core::internal::ModelInternals::from_data(read.model), read.problems))
        })?;
    problems.extend(of_modules);
    Ok(Contents { kinds, spawns, scenes, spots, problems })
}

/// A name starts from the project's folder, or with `./` or `../` from the file that requires it.
#[cfg(feature = "luau")]
fn module_path(from: &Path, name: &str, folder: &Path, scope: &Scope) -> Result<PathBuf> {
    // A script that is added on its own may be one of a project's.
    let is_projects = |parent: &&Path| {
        FOLDERS.iter().any(|name| is_called(folder, name))
            && parent.join(crate::manifest::NAME).names_anything()
    };
    let project = folder.parent().filter(is_projects);
    let folder = project.unwrap_or(folder);
    let wider = project.map(Scope::of_folder);
    let scope = wider.as_ref().unwrap_or(scope);
    let (mut start, mut rest) =
        (if name.starts_with('.') { from.parent().unwrap_or(folder) } else { folder }, name);
    while let Some((step @ ("." | ".."), further)) = rest.split_once('/')
        && let Some(next) = if step == "." { Some(start) } else { start.parent().filter(|_| start != folder) }
    {
        (start, rest) = (next, further);
    }
    let stem = rest.strip_suffix(".luau").or(rest.strip_suffix(".lua")).unwrap_or(rest);
    match scope.find(start, &format!("{stem}.lua"))? {
        Some(path) => Ok(path),
        None => scope.locate(start, &format!("{stem}.luau")),
    }
}

#[cfg(not(feature = "luau"))]
pub fn run(scripts: Vec<(&Path, String)>, _folder: &Path, _scope: &Scope, _frame: Frame) -> Result<Contents> {
    use denizen_core::{Error, ErrorKind};
    let Some((path, _)) = scripts.first() else { return Ok(Contents::default()) };
    Err(Error::new(ErrorKind::Script, "Denizen was built without its `luau` feature").in_file(path.display()))
}
