//! The part of glTF's JSON that only a model needs.

use gltf::json::animation::Sampler;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Rigging {
    pub skins: Vec<Skin>,
    pub animations: Vec<Animation>,
}

/// The `gltf` crate's refuses a flaw in `skeleton`, which is not needed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<usize>,
    pub inverse_bind_matrices: Option<usize>,
}

/// The crate's refuses a channel with no node, such as `KHR_animation_pointer` writes.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Animation {
    pub name: String,
    pub channels: Vec<Channel>,
    pub samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: usize,
    pub target: Target,
}

#[derive(Deserialize)]
pub struct Target {
    pub node: Option<usize>,
    pub path: String,
}
