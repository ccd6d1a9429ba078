//! Warns of the files and folders that were meant to be read, and are not.

use std::path::{Path, PathBuf};

use denizen_core::internal::is_slip;
use denizen_core::{Problem, Severity};
use denizen_import::{Scope, Whereabouts};

use crate::folder::{FOLDERS, SCRIPTS, TABLES};
use crate::listing::{Walk, has_extension, is_called};
use crate::manifest;

fn warning(path: &Path, message: String) -> Problem {
    Problem::new(Severity::Warning, message, &path.display().to_string(), None)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Among the entries of a project's own folder.
pub fn at_the_top(entries: &[PathBuf], scope: &Scope) -> Vec<Problem> {
    let has_manifest = entries.iter().any(|path| is_called(path, manifest::NAME));
    let meant = |path: &PathBuf| {
        let name = name_of(path);
        if !path.names_a_folder() {
            return (!has_manifest && is_nearly_manifest(&name)).then_some(manifest::NAME);
        }
        let is_ours = |file: &PathBuf| has_extension(file, SCRIPTS) || has_extension(file, TABLES);
        let near = FOLDERS.into_iter().find(|&known| is_slip(&name, [known]) && !FOLDERS.contains(&&*name));
        near.filter(|_| Walk::under([path.clone()], scope).files.iter().any(is_ours))
    };
    let warn =
        |path: &PathBuf| Some(warning(path, format!("this is not read; did you mean `{}`?", meant(path)?)));
    entries.iter().filter_map(warn).collect()
}

fn is_nearly_manifest(name: &str) -> bool {
    let mut parts = name.split('.');
    let (stem, ending) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    is_slip(stem, ["denizen"]) && (is_slip(ending, ["toml"]) || ["yaml", "yml", "ini"].contains(&ending))
}

/// Of a file under one of [`FOLDERS`] that is not read there.
pub fn under(folder: &str, path: &Path) -> Option<Problem> {
    let name = name_of(path);
    let (stem, ending) = name.rsplit_once('.')?;
    let hides = |endings| ending == "txt" && has_extension(Path::new(stem), endings);
    let is_exported = || TABLES.iter().any(|ending| path.with_extension(ending).names_anything());
    let cause = match ending {
        // Editors leave these beside a file that is open, and the last is a script's type definitions.
        _ if name.starts_with("~$") || name.ends_with('~') || name.ends_with(".d.luau") => return None,
        _ if hides(SCRIPTS) || is_slip(ending, ["luau"]) => "a script is read only if its name ends in .luau",
        "csv" | "tsv" if folder != "tests" => "a table is read only under `spawns`",
        _ if folder != "spawns" => return None,
        _ if hides(TABLES) || is_slip(ending, ["csv"]) => {
            "a table is read only if its name ends in .csv or .tsv"
        }
        "xlsx" | "xls" | "ods" if !is_exported() => "a workbook is not read; save it as CSV",
        _ => return None,
    };
    Some(warning(path, cause.to_owned()))
}
