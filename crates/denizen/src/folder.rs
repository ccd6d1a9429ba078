//! The files of a project's folder.

use std::path::{Path, PathBuf};

use denizen_core::{Error, ErrorKind, Kind, Problem, Result};

/// Folders under `npcs` are searched this deep, which also ends a loop of links.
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

fn find_scripts(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<()> {
    for path in files_in(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        if path.is_dir() && depth < DEEPEST {
            find_scripts(&path, depth + 1, found)?;
        } else if (name.ends_with(".luau") && !name.ends_with(".d.luau")) || name.ends_with(".lua") {
            found.push(path);
        }
    }
    Ok(())
}

/// The kinds that the scripts under a project's `npcs` return, and the problems of their models.
pub fn kinds_in(project: &Path) -> Result<(Vec<Kind>, Vec<Problem>)> {
    let mut scripts = Vec::new();
    let is_npcs = |path: &&PathBuf| {
        path.is_dir() && path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("npcs"))
    };
    files_in(project)?.iter().filter(is_npcs).try_for_each(|folder| find_scripts(folder, 0, &mut scripts))?;
    load(&scripts, project)
}

/// The paths of models are relative to `folder`.
#[cfg(feature = "luau")]
pub fn load(scripts: &[PathBuf], folder: &Path) -> Result<(Vec<Kind>, Vec<Problem>)> {
    let source = |path: &PathBuf| {
        Ok(denizen_luau::Source { name: path.display().to_string(), text: denizen_import::read_text(path)? })
    };
    denizen_luau::load_kinds(&scripts.iter().map(source).collect::<Result<Vec<_>>>()?, |model| {
        let paths = model.paths.iter().map(|path| folder.join(path));
        crate::ModelFile::read_scaled(paths, model.metres_per_unit).map(|file| (file.model, file.problems))
    })
}

#[cfg(not(feature = "luau"))]
pub fn load(scripts: &[PathBuf], _folder: &Path) -> Result<(Vec<Kind>, Vec<Problem>)> {
    let refusal = |path: &PathBuf| {
        Error::new(ErrorKind::Script, "Denizen was built without its `luau` feature").in_file(path.display())
    };
    scripts.first().map_or(Ok(Default::default()), |path| Err(refusal(path)))
}
