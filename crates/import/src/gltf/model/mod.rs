//! glTF models: one rig, with the animations of one file or of several.

mod body;
mod curve;
mod rig;
mod schema;
mod travel;
mod tree;

use std::path::{Path, PathBuf};

use denizen_core::internal::{ClipData, ModelData};
use denizen_core::{Problem, Result, Severity};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::accessor::Source;
use super::buffers::Buffers;
use super::{MAX_BYTES, container, within};
use crate::model::pose::{PoseBudget, complete};
use crate::model::{ClipFacts, MAX_CLIPS, ModelFacts, clip_names};
use crate::report::{Report, excerpt};
use crate::{Scope, file, malformed, too_many};
use rig::Rig;
use schema::{Animation, Rigging};
use tree::{Tracks, Tree};

const FPS: f32 = 30.0;

/// As a share of the height.
const EYE_LEVEL: f32 = 0.9;

/// Metres. A taller model is probably in other units.
const TALLEST_LIKELY: f32 = 20.0;

const COUNTS: [&str; 6] = ["nodes", "meshes", "mesh_triangles", "instanced_triangles", "skins", "joints"];

/// Which of these a file has, whatever state they are in.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Contents {
    skins: Vec<IgnoredAny>,
    animations: Vec<IgnoredAny>,
}

fn contents(path: &Path) -> Contents {
    let read = file::read_bytes(path, MAX_BYTES)
        .and_then(|bytes| Ok(container::read(&bytes, &Report::new(String::new()))?.0));
    read.unwrap_or_default()
}

pub fn has_animations(path: &Path) -> bool {
    !contents(path).animations.is_empty()
}

#[derive(Default)]
struct Builder {
    model: ModelData,
    facts: ModelFacts,
    rig: Rig,
    /// The name of the rig's file.
    owner: String,
    scale: f32,
    budget: PoseBudget,
}

pub fn load(
    paths: &[PathBuf],
    scope: &Scope,
    scale: f32,
    report: &Report,
) -> Result<(ModelData, ModelFacts)> {
    // The rig's file is read first, wherever it is in the list.
    let rigged = paths.iter().position(|path| paths.len() == 1 || !contents(path).skins.is_empty());
    let mut paths: Vec<&PathBuf> = paths.iter().collect();
    paths[..=rigged.unwrap_or(0)].rotate_right(1);

    let mut builder = Builder { scale, ..Builder::default() };
    for (nth, path) in paths.into_iter().enumerate() {
        builder.add_file(path, nth == 0, scope, report).map_err(|error| error.in_file(path.display()))?;
    }
    let Builder { model, facts, rig, .. } = builder;
    let bones = rig.bones.into_iter().map(|bone| bone.name).collect();
    let facts = ModelFacts { format: "glTF", sequences: model.clips.len(), ..facts };
    Ok((ModelData { bones, attachments: rig.attachments, ..model }, facts))
}

impl Builder {
    fn add_file(&mut self, path: &Path, is_rig: bool, scope: &Scope, report: &Report) -> Result<()> {
        let warn =
            |message| report.add(Problem::new(Severity::Warning, message, &path.display().to_string(), None));
        let bytes = file::read_bytes(path, MAX_BYTES)?;
        let (document, chunk) = container::open(&bytes, report)?;
        let (rigging, _) = container::read::<Rigging>(&bytes, report)?;
        let buffers = Buffers::load(&document, chunk.as_deref(), path.parent().unwrap_or(path), scope)?;
        let source = Source { document: &document, buffers };
        let tree = Tree::new(&document.nodes)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();

        if is_rig {
            self.owner = stem.to_string();
            self.read_rig(&source, &tree, &rigging)?;
            let height = self.model.hull.map_or(self.rig.height, |hull| hull.height);
            if height > TALLEST_LIKELY {
                warn(format!(
                    "the model is {height:.0} m tall; if it is in centimetres, set metres_per_unit to 0.01"
                ));
            }
        } else if rigging.animations.is_empty() {
            warn("the file has no animations".to_owned());
            return Ok(());
        }
        let nodes = if is_rig { self.rig.nodes.clone() } else { self.rig.matches(&tree) };
        let unmatched = nodes.iter().filter(|node| node.is_none()).count();
        if unmatched == nodes.len() {
            return Err(malformed(format!(
                "none of the file's nodes is a bone of `{}`",
                excerpt(&self.owner)
            )));
        } else if let Some(bone) = nodes.iter().position(Option::is_none) {
            let name = excerpt(&self.rig.bones[bone].name);
            warn(format!(
                "the file lacks {unmatched} of the rig's bones, first `{name}`; they follow their parents"
            ));
        }

        for (index, animation) in rigging.animations.iter().enumerate() {
            let name = match rigging.animations.len() {
                _ if !clip_names::is_placeholder(&animation.name) => animation.name.clone(),
                1 => stem.to_string(),
                _ => format!("{stem} {}", index + 1),
            };
            let label = format!("animation `{}`", excerpt(&name));
            self.add_clip(name, &source, &tree, animation, &nodes).map_err(|error| within(&label, &error))?;
        }
        Ok(())
    }

    fn read_rig(&mut self, source: &Source, tree: &Tree, rigging: &Rigging) -> Result<()> {
        let skins = &rigging.skins;
        self.rig = Rig::new(tree, skins, self.scale)?;
        if self.rig.bones.is_empty() {
            return Err(malformed("the file has no bones"));
        }
        self.model.hull = body::hull(source, tree, skins, self.scale)?;
        self.model.eye_height = self.model.hull.map(|hull| hull.height * EYE_LEVEL);
        let (once, placed) = body::count_triangles(source)?;
        let joints = if skins.is_empty() { 0 } else { self.rig.bones.len() };
        let counts = [tree.nodes.len(), source.document.meshes.len(), once, placed, skins.len(), joints];
        self.facts.other = COUNTS.into_iter().zip(counts).collect();
        Ok(())
    }

    fn add_clip(
        &mut self,
        name: String,
        source: &Source,
        tree: &Tree,
        animation: &Animation,
        nodes: &[Option<usize>],
    ) -> Result<()> {
        let index = self.model.clips.len();
        if index == MAX_CLIPS {
            return Err(too_many(MAX_CLIPS, "clips"));
        }
        let tracks = Tracks::open(source, animation)?;
        let steps =
            ((tracks.seconds * f64::from(FPS)).round() as usize).max(usize::from(tracks.seconds > 0.0));
        self.budget.spend(steps.saturating_add(1), nodes.len().max(tree.nodes.len()))?;
        let frames = (0..=steps).map(|step| {
            let posed = tree.posed(&tracks, tracks.seconds * step as f64 / steps.max(1) as f64)?;
            Ok(complete(&self.rig.bones, |bone| {
                nodes[bone].map(|node| rig::pose_of(&posed[node], self.scale))
            }))
        });
        let frames = frames.collect::<Result<_>>()?;

        let (activity, looping) = clip_names::guess(&name, &self.owner);
        let (activity, seconds) = (activity.map(str::to_owned), Some(tracks.seconds as f32));
        let mut clip =
            ClipData { name: name.clone(), activity, weight: 1.0, seconds, looping, ..ClipData::default() };
        travel::separate(&mut clip, frames, &self.rig);
        self.model.clips.push(clip);
        self.facts.clips.push(ClipFacts {
            index,
            name,
            fps: FPS,
            frames: Some(steps + 1),
            looping,
            ..ClipFacts::default()
        });
        Ok(())
    }
}
