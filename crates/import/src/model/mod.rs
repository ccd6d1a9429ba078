//! Animated models: QC with SMD, GoldSrc's and Source's `.mdl`, and glTF.

pub mod clip_names;
mod mdl;
pub mod pose;
mod qc;
pub(crate) mod source;
mod studio;

use std::path::{Path, PathBuf};

use denizen_core::internal::{METRES, ModelData, QUAKE, UpAxis};
use denizen_core::{Error, ErrorKind, Problem, Result};

use crate::report::{Report, excerpt};
use crate::{GameFiles, Options, Scope, extension, file, gltf, in_world, malformed, outside_world, too_many};

/// The extensions that [`load_model`] knows, in lower case and without the dot.
pub const MODEL_EXTENSIONS: &[&str] = &["qc", "mdl", "gltf", "glb"];

pub const MAX_BONES: usize = 1024;
pub const MAX_CLIPS: usize = 10_000;
const MAX_EVENTS: usize = 100_000;
pub const MAX_MDL_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 1000;

/// A model, with what was learnt while reading it.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedModel {
    pub model: ModelData,
    pub facts: ModelFacts,
    pub problems: Vec<Problem>,
}

/// The model as its file has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelFacts {
    /// `QC (GoldSrc)`, `QC (Source)`, `mdl (GoldSrc)`, `mdl (Source)` or `glTF`.
    pub format: &'static str,
    /// Of a Source model, only those written in that one file outside macros, so `clips` may be longer.
    pub sequences: usize,
    /// In the sequences counted.
    pub events: usize,
    /// Counts that only this format has, such as `bones` or `skins`.
    pub other: Vec<(&'static str, usize)>,
    /// A file that it includes is missing, so it may have more clips than were found.
    pub lacks_include: bool,
    /// One for each of the model's clips, in the same order.
    pub clips: Vec<ClipFacts>,
}

/// A clip as its file has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClipFacts {
    pub index: usize,
    pub name: String,
    /// `ACT_WALK`, but `3` in GoldSrc's `.mdl`. glTF has none.
    pub activity: Option<String>,
    /// Only with an activity.
    pub weight: Option<i32>,
    pub fps: f32,
    /// `None` where the clip's SMD is missing.
    pub frames: Option<usize>,
    /// A guess for glTF, which does not say.
    pub looping: bool,
    pub events: Vec<EventFacts>,
}

/// An event as its file has it.
#[derive(Clone, Debug, PartialEq)]
pub struct EventFacts {
    /// A number or a name.
    pub name: String,
    pub frame: i32,
    pub options: String,
}

/// Whether the file is for [`load_model`]. The extension decides, but glTF must also have animations.
pub fn is_model(path: &Path) -> bool {
    if is_gltf(path) {
        gltf::model::has_animations(path)
    } else {
        MODEL_EXTENSIONS.contains(&extension(path).as_str())
    }
}

/// Reads one QC, one `.mdl`, or any number of glTF files that animate the same rig.
///
/// The path of an `.mdl` may lead into an archive, as in `pak_dir.vpk/models/police.mdl`.
pub fn load_model(paths: &[PathBuf], options: &Options) -> Result<ImportedModel> {
    let scope = paths.iter().map(|path| Scope::round(path)).fold(Scope::default(), Scope::and);
    load_model_in(&scope, paths, options)
}

/// As [`load_model`], with the files that it names kept to `scope`.
pub fn load_model_in(scope: &Scope, paths: &[PathBuf], options: &Options) -> Result<ImportedModel> {
    let first = paths.first().ok_or_else(|| Error::new(ErrorKind::InvalidValue, "a model needs a file"))?;
    load(first, paths, options, &GameFiles::round(first, scope.clone()))
}

/// As [`load_model`], for one that takes what it includes from this game.
pub fn load_game_model(game: &GameFiles, path: &Path, options: &Options) -> Result<ImportedModel> {
    load(path, &[path.to_owned()], options, game)
}

fn load(first: &Path, paths: &[PathBuf], options: &Options, game: &GameFiles) -> Result<ImportedModel> {
    let report = Report::new(first.display().to_string());
    let (mut model, facts) =
        read(first, paths, options, game, &report).map_err(|error| error.in_file(first.display()))?;
    model.file = report.file().to_owned();
    (model.paths, model.metres_per_unit) = (paths.to_vec(), options.metres_per_unit);
    if model.clips.is_empty() {
        report.warn(None, "the model has no clips");
    }
    Ok(ImportedModel { model, facts, problems: report.into_problems() })
}

fn read(
    first: &Path,
    paths: &[PathBuf],
    options: &Options,
    game: &GameFiles,
    report: &Report,
) -> Result<(ModelData, ModelFacts)> {
    if paths.len() > MAX_FILES {
        return Err(too_many(MAX_FILES, "files in one model"));
    }
    if paths.len() > 1
        && let Some(other) = paths.iter().find(|path| !is_gltf(path))
    {
        return Err(malformed("only glTF files can be combined into one model").in_file(other.display()));
    }
    let scale = |usual| options.frame(usual, UpAxis::Y).map(|frame| frame.metres_per_unit());
    let (model, facts) = match extension(first).as_str() {
        "qc" => qc::load(first, game, scale(QUAKE)?, report)?,
        "mdl" => match game.read(first, MAX_MDL_BYTES)? {
            bytes if source::is_source(&bytes) => source::load(first, bytes, game, scale(QUAKE)?, report)?,
            bytes => mdl::load(first, &bytes, game.scope(), scale(QUAKE)?, report)?,
        },
        "gltf" | "glb" => gltf::model::load(paths, game.scope(), scale(METRES)?, report)?,
        other => {
            file::require_regular(first)?;
            let hint = match other {
                "smd" => "name the QC file that uses this SMD".to_owned(),
                "vpk" => "name a model inside it, as in `pak_dir.vpk/models/police.mdl`".to_owned(),
                "fbx" | "blend" | "dae" => "export it as glTF".to_owned(),
                _ => format!("the name must end in one of .{}", MODEL_EXTENSIONS.join(", .")),
            };
            return Err(malformed(format!("not a model: {hint}")));
        }
    };
    check_numbers(&model)?;
    Ok((model, facts))
}

fn is_gltf(path: &Path) -> bool {
    matches!(extension(path).as_str(), "gltf" | "glb")
}

/// Checked once here, so that no format can hand the runtime a NaN.
fn check_numbers(model: &ModelData) -> Result<()> {
    for clip in &model.clips {
        let mut poses = clip.frames.iter().flatten();
        let sound =
            poses.all(|pose| in_world(pose.position) && pose.rotation.iter().all(|part| part.is_finite()));
        if !sound || !clip.motion.iter().copied().all(in_world) {
            return Err(outside_world(&format!("a bone in clip `{}`", excerpt(&clip.name))));
        }
    }
    let (radius, height) = model.hull.map_or((0.0, 0.0), |hull| (hull.radius, hull.height));
    if !in_world([radius, height, model.eye_height.unwrap_or(0.0)]) {
        return Err(outside_world("the hull or the eye"));
    }
    if !model.attachments.iter().all(|attachment| in_world(attachment.offset)) {
        return Err(outside_world("an attachment"));
    }
    Ok(())
}
