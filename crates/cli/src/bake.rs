//! `denizen bake`.

use std::path::{Component, Path};

use denizen::{Error, ErrorKind, Result};
use serde_json::json;

use crate::{Report, arguments, loading};

pub fn bake(arguments: &arguments::Bake) -> Result<Report> {
    let source = &arguments.source;
    let project = loading::load(source, |builder| builder)?;
    // A baked level remembers only the name of its source, so it is rewritten where it lies.
    let is_in_project = |file: &&Path| {
        let descends = |rest: &Path| rest.components().all(|part| matches!(part, Component::Normal(_)));
        source.path.is_dir() && file.strip_prefix(&source.path).is_ok_and(descends) && file.is_file()
    };
    let level = match project.level().file().map(Path::new).filter(is_in_project) {
        Some(level) => level.to_owned(),
        None if source.path.is_dir() => source.path.join(loading::title(&project)),
        None => source.path.clone(),
    };
    let output = arguments.output.clone().unwrap_or_else(|| level.with_extension("baked"));
    // A project from a stranger must not choose what is written.
    if arguments.output.is_none() && output.is_symlink() {
        let message = "this is a link; to write through it, name it with --output";
        return Err(Error::new(ErrorKind::Io, message).in_file(output.display()));
    }
    project.write_baked(&output)?;
    let bytes = std::fs::metadata(&output).map_or(0, |facts| facts.len());
    let polygons = project.world(Default::default())?.navigator().polygons().len();
    Ok(Report {
        lines: vec![format!(
            "wrote {}: {} KiB, {polygons} polygons for the usual body",
            output.display(),
            bytes.div_ceil(1024)
        )],
        json: json!({ "file": output.display().to_string(), "bytes": bytes, "polygons": polygons }),
    })
}
