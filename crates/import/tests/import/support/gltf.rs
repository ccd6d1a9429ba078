//! Writes small glTF files.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use denizen_core::internal::{Material, Shape};
use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{self, IndexEncoding, VertexEncoding};
use serde_json::{Value, json};

/// A square with sides of 1 m, anticlockwise from above.
pub const SQUARE_CORNERS: [[f32; 3]; 4] =
    [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, 0.0]];

/// The meshes that every file starts with. The cube runs from the origin to 1 1 1.
pub const SQUARE: usize = 0;
pub const CUBE: usize = 1;
pub const LIDLESS_CUBE: usize = 2;

pub const EXT: &str = "EXT_meshopt_compression";
pub const KHR: &str = "KHR_meshopt_compression";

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
            "buffers": [{}],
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

    /// Packs a view with meshopt, leaving it no plain data. Returns the extension's fields.
    pub fn compress(&mut self, extension: &str, view: usize, mode: &str, stride: usize) -> &mut Value {
        self.json["extensionsRequired"] = json!([extension]);
        let fallback =
            json!({ "byteLength": self.buffer.len(), "extensions": { extension: { "fallback": true } } });
        self.json["buffers"] = json!([{}, fallback]);
        let view = &mut self.json["bufferViews"][view];
        let [offset, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        let packed = pack(&self.buffer[offset..][..length], extension, mode, stride);
        view["buffer"] = json!(1);
        view["extensions"][extension] = json!({
            "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": packed.len(),
            "byteStride": stride, "count": length / stride, "mode": mode,
        });
        self.buffer.extend(packed);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        &mut view["extensions"][extension]
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn with_uri(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"][0] = json!({ "byteLength": self.buffer.len() });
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

fn pack(plain: &[u8], extension: &str, mode: &str, stride: usize) -> Vec<u8> {
    let workspace = &mut Workspace::default();
    let indices: Vec<u32> = plain.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair).into()).collect();
    let packed = match mode {
        "TRIANGLES" => codec::encode_index_buffer(&indices, IndexEncoding::default(), workspace),
        "INDICES" => codec::encode_index_sequence(&indices, IndexEncoding::default(), workspace),
        _ => {
            let encoding = VertexEncoding::new(u8::from(extension == KHR), 2).unwrap();
            codec::encode_vertex_buffer(plain, plain.len() / stride, stride, encoding, workspace)
        }
    };
    packed.unwrap()
}

pub fn square() -> Gltf {
    Gltf::new(json!([{ "name": "Floor", "mesh": SQUARE }]))
}
