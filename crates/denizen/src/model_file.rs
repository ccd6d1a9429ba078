//! Model files: QC with SMD, GoldSrc's and Source's `.mdl`, and glTF.

use std::path::{Path, PathBuf};

use denizen_core::internal::ModelInternals;
use denizen_core::{Model, Problem, Result};
use denizen_import::Options;

/// A model, with facts about its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelFile {
    /// For [`Kind::model`](crate::Kind::model).
    pub model: Model,
    /// Such as `QC (GoldSrc)` or `glTF`.
    pub format: &'static str,
    /// The sequences written in the file itself.
    pub sequences: usize,
    /// The events in those.
    pub events: usize,
    /// Counts that only its format has, such as `bones`.
    pub counts: Vec<(&'static str, usize)>,
    /// Every clip.
    pub clips: Vec<ClipInfo>,
    /// The names of its bones.
    pub bones: Vec<String>,
    /// The names of its attachment points.
    pub attachments: Vec<String>,
    /// Each body group's name, and how many choices it has.
    pub body_groups: Vec<(String, u32)>,
    /// What was skipped or guessed.
    pub problems: Vec<Problem>,
}

/// Facts about one of a model's clips.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipInfo {
    /// Its name.
    pub name: String,
    /// As kinds name it: in lower case, and without `ACT_`.
    pub activity: Option<String>,
    /// Its chance among the clips of its activity.
    pub weight: f32,
    /// Frames per second.
    pub fps: f32,
    /// `None` where its frames are missing.
    pub frames: Option<usize>,
    /// `None` where its frames are missing.
    pub seconds: Option<f32>,
    /// Whether it loops.
    pub looping: bool,
    /// In the order written.
    pub events: Vec<ClipEvent>,
}

/// One of a clip's events, as its file has it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipEvent {
    /// Its name or number.
    pub name: String,
    /// The frame that it is on.
    pub frame: i32,
    /// What goes with it, such as a sound's name. It may be empty.
    pub options: String,
}

impl ModelFile {
    /// Whether a file is a model and not a level. A glTF file is one if it has animations.
    pub fn is_model(path: impl AsRef<Path>) -> bool {
        denizen_import::is_model(path.as_ref())
    }

    /// Reads one QC, one `.mdl`, or any number of glTF files that animate the same rig.
    ///
    /// The path of an `.mdl` may lead into an archive, as in `pak_dir.vpk/models/police.mdl`.
    pub fn read<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Result<Self> {
        Self::read_scaled(paths, None)
    }

    /// As `read`, with this many metres to one of the file's units.
    pub fn read_scaled<P: AsRef<Path>>(
        paths: impl IntoIterator<Item = P>,
        metres_per_unit: Option<f32>,
    ) -> Result<Self> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let imported = denizen_import::load_model(&paths, &Options { metres_per_unit })?;
        let (data, facts) = (imported.model, imported.facts);
        let clips = facts.clips.into_iter().zip(&data.clips).map(|(written, clip)| ClipInfo {
            name: written.name,
            activity: clip.activity.clone(),
            weight: clip.weight,
            fps: written.fps,
            frames: written.frames,
            seconds: clip.seconds,
            looping: written.looping,
            events: written
                .events
                .into_iter()
                .map(|event| ClipEvent { name: event.name, frame: event.frame, options: event.options })
                .collect(),
        });
        Ok(Self {
            format: facts.format,
            sequences: facts.sequences,
            events: facts.events,
            counts: facts.other,
            clips: clips.collect(),
            bones: data.bones.clone(),
            attachments: data.attachments.iter().map(|point| point.name.clone()).collect(),
            body_groups: data.body_groups.clone(),
            problems: imported.problems,
            model: Model::from_data(data),
        })
    }
}
