//! Builds a project from a world node's properties and the scene round it.

pub mod colliders;
pub mod files;
mod shapes;

use std::collections::BTreeSet;

use denizen::{Level, LevelBuilder, Project, ProjectBuilder};
use godot::prelude::*;

use crate::convert::whole;
use crate::failure::{Result, invalid};
use crate::nodes::scene::DenizenScene;
use crate::world::{DenizenWorld, LevelSource};

pub const CACHE: &str = "user://denizen/cache";
/// Where an export puts the bakes that it made.
const SHIPPED: &str = "res://.denizen/bakes";

/// It must be called within `Resources::lend`, and so must the builder's `build`.
pub fn open(
    node: &DenizenWorld,
    level: Option<LevelBuilder>,
    members: &[Gd<Node3D>],
) -> Result<ProjectBuilder> {
    let folder = (!node.project_path.is_empty()).then(|| files::path_of(&node.project_path));
    let mut builder = match (level.map(LevelBuilder::build).transpose()?, folder) {
        (None, Some(folder)) => Project::open(folder)?,
        (None, None) => return Err(invalid("its level is a project's, so it needs a `project_path`")),
        (Some(level), _) if level.bounds().is_none() => {
            return Err(invalid(
                "found no static colliders to make a level of; see `level_root` and `collision_mask`",
            ));
        }
        (Some(level), Some(folder)) => Project::open_on(folder, level)?,
        (Some(level), None) => Project::builder(level),
    };
    for path in node.scripts.as_slice() {
        builder = builder.script(files::path_of(path))?;
    }
    if !node.source_code.is_empty() {
        builder = builder.script_text("res://source_code", &node.source_code.to_string())?;
    }
    for scene in members.iter().filter_map(|member| member.clone().try_cast::<DenizenScene>().ok()) {
        builder = builder.scene(scene.bind().scene());
    }
    if node.tick_rate != 0 {
        builder = builder.tick_rate(whole("the tick rate", node.tick_rate)?);
    }
    let builder = builder.threads(whole("the number of threads", node.threads)?);
    Ok(builder.cache(files::global(&CACHE.into())).shipped_bakes(SHIPPED))
}

/// `None` if it is the project's own. `loose` are the static bodies that are not to be baked.
pub fn level_of(node: &DenizenWorld, loose: &BTreeSet<InstanceId>) -> Result<Option<LevelBuilder>> {
    if matches!(node.level_source, LevelSource::Project) {
        return Ok(None);
    }
    let mut level = Level::builder().usual_body(node.body_radius, node.body_height);
    if !node.extra_faces.is_empty() {
        level = shapes::faces(level, node.extra_faces.as_slice(), Transform3D::IDENTITY, false)?;
    }
    let parts = colliders::under(&node.root_of_level());
    let mut baked = parts.iter().filter(|part| !loose.contains(&part.instance_id()));
    baked
        .try_fold(level, |level, part| colliders::add(level, part, node).map_err(|failure| failure.of(part)))
        .map(Some)
}
