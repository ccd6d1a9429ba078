//! A model as plain data, free of any format's dialect. Importers make it; kinds consume it.
//!
//! Everything is in metres and seconds. In a model's space its feet are at the origin, it faces +X,
//! Y is up and +Z is to its right.

#![expect(missing_docs, reason = "only sibling crates see these")]

use crate::level::Hull;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelData {
    /// The file that it came from, for messages.
    pub file: String,
    /// All the files that it came from, and the length of their unit, for one who draws it.
    pub paths: Vec<std::path::PathBuf>,
    pub metres_per_unit: Option<f32>,
    pub clips: Vec<ClipData>,
    pub bones: Vec<String>,
    pub attachments: Vec<AttachmentData>,
    /// Each group's name, and how many choices it has.
    pub body_groups: Vec<(String, u32)>,
    pub hull: Option<Hull>,
    pub eye_height: Option<f32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClipData {
    pub name: String,
    /// In lower case, and without `ACT_`.
    pub activity: Option<String>,
    /// Its chance among the clips of its activity.
    pub weight: f32,
    /// `None` where the file does not say, as in a QC without its SMDs.
    pub seconds: Option<f32>,
    pub looping: bool,
    /// In order of time.
    pub events: Vec<ClipEventData>,
    /// How far the root has moved along the ground at evenly spaced times from start to end, beginning
    /// with zero. Empty for a clip that plays in place.
    pub motion: Vec<[f32; 3]>,
    /// At evenly spaced times from start to end, each bone's pose in the model's space, with `motion`
    /// taken out. Empty where there are no frames.
    pub frames: Vec<Vec<BonePose>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClipEventData {
    /// Seconds from the clip's start.
    pub time: f32,
    /// As the model has it: a number such as `1008`, or a name such as `AE_NPC_LEFTFOOT`.
    pub name: String,
    /// What goes with it, such as a sound's name. It may be empty.
    pub options: String,
}

/// Takes a point in a bone's own space, given in metres along the bone's own axes, to the model's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BonePose {
    pub position: [f32; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
}

/// A point that follows a bone.
#[derive(Clone, Debug, PartialEq)]
pub struct AttachmentData {
    /// Its name, or its number where the format has no names.
    pub name: String,
    /// An index into the model's bones.
    pub bone: usize,
    /// In the bone's own space.
    pub offset: [f32; 3],
}
