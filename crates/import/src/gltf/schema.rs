//! The part of glTF's JSON that a level needs, in the `gltf` crate's types wherever they serve.
//!
//! Its `Root` does not: that parses materials, skins and animations, so a flaw in them would stop a level.
//! Nor is its validation run, which panics on a bad index. Each index is checked where it is followed.

use std::fmt;

use denizen_core::Result;
use gltf::json::buffer::View;
use gltf::json::mesh::Mode;
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Accessor, Buffer};
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::entity::Keys;
use crate::malformed;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub extensions_required: Vec<String>,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<Buffer>,
}

/// The crate's refuses an empty scene.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<usize>,
}

/// The crate's rounds each transform to `f32` before it is multiplied by its parent's.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub extras: Option<Extras>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: InstanceAttributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct InstanceAttributes {
    pub translation: Option<usize>,
    pub rotation: Option<usize>,
    pub scale: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
}

/// The crate's refuses a flaw in what is not needed, such as a `material` of -1.
#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub mode: Option<Checked<Mode>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Attributes {
    pub position: Option<usize>,
    pub joints_0: Option<usize>,
    pub weights_0: Option<usize>,
}

/// The format allows any value here, but only an object holds keys.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Extras {
    Object(#[serde(deserialize_with = "keys_in_order")] Keys),
    Other(IgnoredAny),
}

impl Node {
    pub fn keys(&self) -> Keys {
        if let Some(Extras::Object(keys)) = &self.extras { keys.clone() } else { Keys::default() }
    }
}

/// Follows one of the indices by which the parts of a document name each other.
pub fn item<'a, T>(list: &'a [T], index: usize, sort: &str) -> Result<&'a T> {
    list.get(index)
        .ok_or_else(|| malformed(format!("there is no {sort} {index}: the file has {}", list.len())))
}

/// A count or an offset. One that does not fit comes out too large for anything.
pub fn size(stated: USize64) -> usize {
    stated.0.try_into().unwrap_or(usize::MAX)
}

/// A word or a code that must be one of those that the format lists.
pub fn known<T>(checked: Checked<T>, what: &str) -> Result<T> {
    match checked {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(malformed(format!("the {what} is not one of glTF's"))),
    }
}

fn keys_in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Keys, D::Error> {
    struct InOrder;

    impl<'de> Visitor<'de> for InOrder {
        type Value = Keys;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Keys, A::Error> {
            let mut keys = Keys::default();
            while let Some((key, value)) = object.next_entry::<String, Value>()? {
                keys.push(key, spelling(&value));
            }
            Ok(keys)
        }
    }

    deserializer.deserialize_map(InOrder)
}

/// A value as a map editor would write it.
fn spelling(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(on) => u8::from(*on).to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(spelling).collect::<Vec<_>>().join(" "),
        // How Blender writes a property that points at another object.
        Value::Object(fields) if fields.contains_key("type") && value["name"].is_string() => {
            spelling(&value["name"])
        }
        Value::Number(_) | Value::Object(_) => value.to_string(),
    }
}
