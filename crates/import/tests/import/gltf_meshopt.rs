//! glTF files that are compressed with meshopt.

use denizen_core::ErrorKind;
use denizen_core::internal::Shape;
use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{self, ExpMode};
use serde_json::{Value, json};

use crate::support::gltf::{EXT, Gltf, KHR, SQUARE, SQUARE_CORNERS, square};
use crate::support::*;

fn shapes(file: &Gltf) -> Vec<Shape> {
    load("a.glb", file.binary()).level.shapes
}

fn compressed(extension: &str, index_mode: &str) -> Gltf {
    let mut file = square();
    file.compress(extension, 0, "ATTRIBUTES", 12);
    file.compress(extension, 1, index_mode, 2);
    file
}

/// The square, with other bytes for its corners.
fn with_corners(bytes: &[u8], component: u32) -> (Gltf, usize) {
    let mut file = square();
    let positions = file.add_accessor(bytes, component, "VEC3", 4);
    file.json["bufferViews"][positions]["byteStride"] = json!(bytes.len() / 4);
    file.json["meshes"][SQUARE]["primitives"][0]["attributes"]["POSITION"] = json!(positions);
    (file, positions)
}

#[test]
fn each_extension_and_mode_gives_the_plain_mesh() {
    for extension in [EXT, KHR] {
        for mode in ["TRIANGLES", "INDICES"] {
            let file = compressed(extension, mode);
            assert_eq!(shapes(&file), shapes(&square()), "{extension} {mode}");
            assert_eq!(load("a.gltf", file.text()).level.shapes, shapes(&square()));
        }
    }
}

#[test]
fn quantised_positions_are_unpacked() {
    let corners =
        SQUARE_CORNERS.map(|[x, y, z]| [x, y, z, 0.0].map(|part| (part as u16 * 1024).to_le_bytes()));
    let (mut file, positions) = with_corners(corners.as_flattened().as_flattened(), 5123);
    file.compress(EXT, positions, "ATTRIBUTES", 8);
    file.json["extensionsRequired"] = json!([EXT, "KHR_mesh_quantization"]);
    file.json["nodes"][0]["scale"] = json!(vec![1.0 / 1024.0; 3]);
    assert_eq!(shapes(&file), shapes(&square()));
}

#[test]
fn filtered_positions_are_unpacked() {
    let corners = SQUARE_CORNERS.as_flattened();
    let filtered = codec::encode_filter_exp(4, 12, 16, corners, ExpMode::Separate, &mut Workspace::default());
    let (mut file, positions) = with_corners(&filtered.unwrap(), 5126);
    file.compress(KHR, positions, "ATTRIBUTES", 12)["filter"] = json!("EXPONENTIAL");
    assert_eq!(shapes(&file), shapes(&square()));
}

#[test]
fn a_fallback_is_read_only_if_compression_is_optional() {
    let mut file = compressed(EXT, "TRIANGLES");
    file.json["buffers"][1]["uri"] = json!("gone.bin");
    assert_eq!(shapes(&file), shapes(&square()));
    file.json["extensionsRequired"] = json!([]);
    refused("a.glb", file.binary(), "gone.bin");

    let mut file = square();
    file.json["bufferViews"][0]["extensions"][EXT] = json!("unread");
    assert_eq!(shapes(&file), shapes(&square()));
}

#[test]
fn each_sort_of_damage_is_explained() {
    for (key, value, words) in [
        ("buffer", json!(5), "no buffer 5"),
        ("byteOffset", json!(usize::MAX), "buffer view 0 runs past the end"),
        ("byteLength", json!(9), "buffer view 0: its meshopt data is damaged"),
        ("byteStride", json!(0), "layout"),
        ("count", json!("four"), "invalid type"),
        ("mode", json!("POINTS"), "no mode `POINTS`"),
        ("filter", json!("BLUR"), "no filter `BLUR`"),
        ("filter", json!("QUATERNION"), "layout"),
    ] {
        let mut file = square();
        file.compress(EXT, 0, "ATTRIBUTES", 12)[key] = value;
        refused("a.glb", file.binary(), words);
    }
}

#[test]
fn a_small_file_cannot_unpack_past_the_limit() {
    for count in [(256 << 20) / 12, usize::MAX] {
        let mut file = square();
        file.compress(EXT, 0, "ATTRIBUTES", 12)["count"] = json!(count);
        assert_eq!(refused("a.glb", file.binary(), "256 MiB of buffers").kind(), ErrorKind::Limit);
    }
}

fn pointers(value: &Value, at: &str) -> Vec<String> {
    let mut found = match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, field)| pointers(field, &format!("{at}/{key}"))).collect()
        }
        Value::Array(items) => {
            items.iter().zip(0..).flat_map(|(item, nth)| pointers(item, &format!("{at}/{nth}"))).collect()
        }
        _ => Vec::new(),
    };
    found.push(at.to_owned());
    found
}

#[test]
fn no_changed_value_or_byte_causes_a_panic() {
    for whole in [compressed(EXT, "TRIANGLES"), compressed(KHR, "INDICES")] {
        let mut changed = Vec::new();
        // The helper that writes the file fills in the buffers.
        for pointer in pointers(&whole.json, "").iter().filter(|at| !["", "/buffers"].contains(&at.as_str()))
        {
            for value in [json!(0), json!(3), json!(u32::MAX), json!(u64::MAX), json!(null), json!("")] {
                let mut file = whole.clone();
                *file.json.pointer_mut(pointer).unwrap() = value;
                changed.push(file);
            }
        }
        for at in square().buffer.len()..whole.buffer.len() {
            for byte in [0x00, 0x0F, 0x80, 0xFE, 0xFF] {
                let mut file = whole.clone();
                file.buffer[at] = byte;
                changed.push(file);
            }
        }
        for error in changed.iter().filter_map(|file| try_load("a.glb", file.binary()).err()) {
            assert!(error.file().unwrap().ends_with("a.glb"), "{error}");
        }
    }
}
