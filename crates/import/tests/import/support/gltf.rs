//! Writes small glTF files.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use denizen_core::internal::{Material, Shape};
use serde_json::{Value, json};

/// A square with sides of 1 m, anticlockwise from above.
pub const SQUARE_CORNERS: [[f32; 3]; 4] =
    [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, 0.0]];

/// The meshes that every file starts with. The cube runs from the origin to 1 1 1.
pub const SQUARE: usize = 0;
pub const CUBE: usize = 1;
pub const LIDLESS_CUBE: usize = 2;

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// It has no scene, so every node without a parent is read.
    pub fn new(nodes: Value) -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "nodes": nodes, "meshes": [], "accessors": [], "bufferViews": [],
        });
        let mut file = Self { json, buffer: Vec::new() };
        let cube = Shape::block([0.0; 3], [1.0; 3], Material::Solid);
        file.add_mesh(&SQUARE_CORNERS, &[[0, 1, 2], [0, 2, 3]]);
        file.add_mesh(&cube.vertices, &cube.triangles);
        file.add_mesh(&cube.vertices, &cube.triangles[2..]);
        file
    }

    fn add_mesh(&mut self, vertices: &[[f32; 3]], triangles: &[[u32; 3]]) {
        let positions = self.add_floats(vertices);
        let bytes: Vec<u8> =
            triangles.iter().flatten().flat_map(|&index| (index as u16).to_le_bytes()).collect();
        let indices = self.add_accessor(&bytes, 5123, "SCALAR", triangles.len() * 3);
        self.push(
            "meshes",
            json!({ "primitives": [{ "attributes": { "POSITION": positions }, "indices": indices }] }),
        );
    }

    pub fn add_floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> = elements.iter().flatten().flat_map(|number| number.to_le_bytes()).collect();
        self.add_accessor(&bytes, 5126, &format!("VEC{N}"), elements.len())
    }

    /// The accessor has a buffer view of its own, with the same index.
    pub fn add_accessor(&mut self, bytes: &[u8], component: u32, element: &str, count: usize) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        let view = self.push("bufferViews", view);
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": component, "type": element, "count": count }),
        )
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn with_uri(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        if let Some(uri) = uri {
            json["buffers"][0]["uri"] = uri.into();
        }
        json.to_string()
    }

    pub fn text(&self) -> String {
        self.with_uri(Some(&format!(
            "data:application/octet-stream;base64,{}",
            STANDARD.encode(&self.buffer)
        )))
    }

    pub fn binary(&self) -> Vec<u8> {
        let mut json = self.with_uri(None).into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let chunks =
            [&word(json.len())[..], b"JSON", &json, &word(self.buffer.len()), b"BIN\0", &self.buffer]
                .concat();
        [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
    }
}

pub fn square() -> Gltf {
    Gltf::new(json!([{ "name": "Floor", "mesh": SQUARE }]))
}
