//! `denizen bake`.

use std::path::Path;

use denizen::Result;
use serde_json::json;

use crate::{Report, arguments, loading};

pub fn bake(arguments: &arguments::Bake) -> Result<Report> {
    let source = &arguments.source;
    let project = loading::load(source, |builder| builder)?;
    // A baked level remembers only the name of its source, so it is rewritten where it lies.
    let level = project.level().file().map(Path::new).filter(|file| source.path.is_dir() && file.is_file());
    let beside = || {
        level.map_or_else(
            || {
                if source.path.is_dir() {
                    source.path.join(loading::title(&project))
                } else {
                    source.path.clone()
                }
            },
            Path::to_owned,
        )
    };
    let output = arguments.output.clone().unwrap_or_else(|| beside().with_extension("baked"));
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
