//! The files of a project's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use denizen_core::internal::SpawnPlan;
use denizen_core::{Error, ErrorKind, Frame, Kind, Problem, Result, Scene, Severity};
use denizen_import::table::Table;

/// Folders under `npcs` and its like are searched this deep, which also ends a loop of links.
const DEEPEST: usize = 8;

/// A folder's entries in order of name, without the hidden ones that editors and archivers leave.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let failed = |error: std::io::Error| {
        Error::new(ErrorKind::Io, format!("cannot list the folder: {error}")).in_file(folder.display())
    };
    let entries = std::fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
        .map_err(failed)?;
    let mut names = entries
        .map(|entry| entry.map(|entry| entry.file_name()))
        .collect::<Result<Vec<_>, _>>()
        .map_err(failed)?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

fn is_script(path: &Path) -> bool {
    has_extension(path, &["luau", "lua"]) && !path.to_string_lossy().to_ascii_lowercase().ends_with(".d.luau")
}

fn find_files(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<()> {
    for path in files_in(folder)? {
        if path.is_dir() && depth < DEEPEST {
            find_files(&path, depth + 1, found)?;
        } else {
            found.push(path);
        }
    }
    Ok(())
}

fn files_under(project: &Path, name: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let is_wanted =
        |path: &&PathBuf| path.is_dir() && path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    files_in(project)?.iter().filter(is_wanted).try_for_each(|folder| find_files(folder, 0, &mut files))?;
    Ok(files)
}

/// The Luau files in one of a project's folders, at any depth.
pub fn scripts_under(project: &Path, name: &str) -> Result<Vec<PathBuf>> {
    Ok(files_under(project, name)?.into_iter().filter(|path| is_script(path)).collect())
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
pub fn contents_of(project: &Path, frame: Frame) -> Result<Contents> {
    let (npcs, spawns) = (scripts_under(project, "npcs")?, files_under(project, "spawns")?);
    let (mut scripts, others): (Vec<_>, Vec<_>) = spawns.into_iter().partition(|path| is_script(path));
    scripts.extend(scripts_under(project, "scenes")?);
    // Apart, since every thread runs again all that was loaded with a kind's functions.
    let (mut all, more) = (load(&npcs, project, frame)?, load(&scripts, project, frame)?);
    all.kinds.extend(more.kinds);
    all.spawns.append(more.spawns);
    all.scenes.extend(more.scenes);
    all.problems.extend(more.problems);
    for path in others {
        if has_extension(&path, &["csv", "tsv"]) {
            all.spawns.sources.push(Arc::new(Table::open(&path)?));
        } else if has_extension(&path, &["xlsx", "xls", "ods"]) && !is_lock(&path) {
            let is_exported = ["csv", "tsv"].iter().any(|extension| path.with_extension(extension).exists());
            let message = "a workbook is not read; save it as CSV";
            let problem = Problem::new(Severity::Warning, message, &path.display().to_string(), None);
            all.problems.extend((!is_exported).then_some(problem));
        }
    }
    Ok(all)
}

/// Excel leaves one beside a workbook that is open.
fn is_lock(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"))
}

/// The paths of models are relative to `folder`.
pub fn load(scripts: &[PathBuf], folder: &Path, frame: Frame) -> Result<Contents> {
    let texts = scripts.iter().map(|path| Ok((path.as_path(), denizen_import::read_text(path)?)));
    run(texts.collect::<Result<_>>()?, folder, frame)
}

/// As `load`, for scripts that have been read.
#[cfg(feature = "luau")]
pub fn run(scripts: Vec<(&Path, String)>, folder: &Path, frame: Frame) -> Result<Contents> {
    let source =
        |(path, text): (&Path, String)| denizen_luau::Source { name: path.display().to_string(), text };
    let sources: Vec<_> = scripts.into_iter().map(source).collect();
    let denizen_luau::Loaded { kinds, spawns, scenes, problems } =
        denizen_luau::load(&sources, frame, |model| {
            let paths = model.paths.iter().map(|path| folder.join(path));
            crate::ModelFile::read_scaled(paths, model.metres_per_unit)
                .map(|file| (file.model, file.problems))
        })?;
    Ok(Contents { kinds, spawns, scenes, problems })
}

#[cfg(not(feature = "luau"))]
pub fn run(scripts: Vec<(&Path, String)>, _folder: &Path, _frame: Frame) -> Result<Contents> {
    let refusal = |path: &Path| {
        Error::new(ErrorKind::Script, "Denizen was built without its `luau` feature").in_file(path.display())
    };
    scripts.first().map_or(Ok(Default::default()), |(path, _)| Err(refusal(path)))
}
