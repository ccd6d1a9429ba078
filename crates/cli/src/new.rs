//! `denizen new`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use denizen::internal::cannot_write;
use denizen::{Error, ErrorKind, Result};
use serde_json::json;

use crate::Report;

const FILES: [(&str, &str); 7] = [
    ("denizen.toml", include_str!("../starter/denizen.toml")),
    ("yard.map", include_str!("../starter/yard.map")),
    ("npcs/hound.luau", include_str!("../starter/hound.luau")),
    ("tests/hound.luau", include_str!("../starter/hound_test.luau")),
    ("denizen.d.luau", include_str!("../starter/denizen.d.luau")),
    (".vscode/settings.json", include_str!("../starter/settings.json")),
    (".gitignore", ".denizen/\n.denizen-state/\n"),
];

#[derive(Args)]
pub struct Arguments {
    /// The folder to make it in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn new(Arguments { folder }: &Arguments) -> Result<Report> {
    let paths = FILES.map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        let cause = "it is there already, so nothing was written; choose a new folder";
        return Err(Error::new(ErrorKind::Io, cause).in_file(taken.display()));
    }
    for (path, (_, text)) in paths.iter().zip(FILES) {
        write_new(path, text).map_err(|error| cannot_write(path, error))?;
    }
    let files = paths.map(|path| path.components().collect::<std::path::PathBuf>().display().to_string());
    let next = format!("In {}, try `denizen run .`, `denizen test .` and `denizen play .`", folder.display());
    let lines = files.iter().map(|file| format!("wrote {file}")).chain([next]).collect();
    Ok(Report { lines, json: json!({ "files": files }) })
}

fn write_new(path: &Path, text: &str) -> std::io::Result<()> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    std::fs::File::create_new(path)?.write_all(text.as_bytes())
}
