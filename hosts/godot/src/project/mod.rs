//! Builds a project from a world node's properties and the scene round it.

mod colliders;
mod files;
mod shapes;

use denizen::{Level, Project};
use godot::classes::FileAccess;
use godot::prelude::*;

use crate::convert::whole;
use crate::failure::{Code, Failure, Result, invalid, warn_of};
use crate::nodes::scene::DenizenScene;
use crate::world::{DenizenWorld, LevelSource};

const CACHE: &str = "user://denizen/cache";

pub fn build(node: &DenizenWorld, scenes: &[Gd<DenizenScene>]) -> Result<Project> {
    let folder = (!node.project_path.is_empty()).then(|| files::on_disk(&node.project_path)).transpose()?;
    let mut builder = match (node.level_source, folder) {
        (LevelSource::Project, Some(folder)) => Project::open(folder)?,
        (LevelSource::Project, None) => {
            return Err(invalid("its level is a project's, so it needs a `project_path`"));
        }
        (LevelSource::Colliders, Some(folder)) => Project::open_on(folder, level_of(node)?)?,
        (LevelSource::Colliders, None) => Project::builder(level_of(node)?),
    };
    for path in node.scripts.as_slice() {
        let path = files::resolved(path);
        if !FileAccess::file_exists(&path) {
            return Err(Failure::new(Code::ERR_CANT_OPEN, format!("there is no script at `{path}`")));
        }
        builder =
            builder.script_text(files::global(&path), &FileAccess::get_file_as_string(&path).to_string())?;
    }
    if !node.source_code.is_empty() {
        builder = builder.script_text("source_code", &node.source_code.to_string())?;
    }
    for scene in scenes {
        builder = builder.scene(scene.bind().scene());
    }
    if node.tick_rate != 0 {
        builder = builder.tick_rate(whole("the tick rate", node.tick_rate)?);
    }
    let builder = builder.threads(whole("the number of threads", node.threads)?);
    let project = builder.cache(files::global(&CACHE.into())).build()?;
    warn_of(project.problems());
    Ok(project)
}

fn level_of(node: &DenizenWorld) -> Result<Level> {
    let mut level = Level::builder().usual_body(node.body_radius, node.body_height);
    if !node.extra_faces.is_empty() {
        level = shapes::faces(level, node.extra_faces.as_slice(), Transform3D::IDENTITY, false)?;
    }
    let root = node.get_level_root().unwrap_or_else(|| node.scene_root());
    let level = colliders::gather(level, &root, node.collision_mask)?.build()?;
    match level.bounds() {
        Some(_) => Ok(level),
        None => Err(invalid(
            "found no static colliders to make a level of; see `level_root` and `collision_mask`",
        )),
    }
}
