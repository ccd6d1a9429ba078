use std::fs;

use denizen_core::ErrorKind;
use denizen_import::{Options, load_level};
use serde_json::json;

use crate::support::gltf::square;
use crate::support::*;

#[test]
fn a_buffer_can_be_embedded_binary_or_beside_the_level() {
    let (file, folder) = (square(), tempfile::tempdir().unwrap());
    let wanted = load("a.glb", file.binary()).level.shapes;
    assert_eq!(load("a.gltf", file.text()).level.shapes, wanted);
    assert_eq!(load("misnamed.gltf", file.binary()).level.shapes, wanted);

    let path = folder.path().join("a.gltf");
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/my level.bin"), &file.buffer).unwrap();
    for uri in ["data/my%20level.bin", "./data/my level.bin", "data\\my level.bin"] {
        fs::write(&path, file.with_uri(Some(uri))).unwrap();
        assert_eq!(load_level(&path, &Options::default()).unwrap().level.shapes, wanted, "{uri}");
    }

    fs::write(folder.path().join("data/my level.bin"), &file.buffer[1..]).unwrap();
    let error = load_level(&path, &Options::default()).unwrap_err();
    assert!(error.message().contains("my level.bin`) is cut short"), "{error}");
}

#[test]
fn a_buffer_that_cannot_be_had_is_named() {
    refused("a.gltf", square().with_uri(Some("gone.bin")), "buffer 0 (`gone.bin`): no such file");
    refused("a.gltf", square().with_uri(Some("data:;base64,???")), "not valid base64");
    refused("a.gltf", square().with_uri(None), "no `uri`");
}

#[test]
fn a_buffer_outside_the_level_s_folder_is_not_read() {
    let (file, folder) = (square(), tempfile::tempdir().unwrap());
    let (outside, path) = (folder.path().join("a.bin"), folder.path().join("level/a.gltf"));
    fs::create_dir(folder.path().join("level")).unwrap();
    fs::write(&outside, &file.buffer).unwrap();
    let absolute = outside.to_str().unwrap();
    for uri in ["../a.bin", "%2E%2E/a.bin", absolute, &format!("file://{absolute}")] {
        fs::write(&path, file.with_uri(Some(uri))).unwrap();
        let error = load_level(&path, &Options::default()).unwrap_err();
        assert!(error.message().contains("leads outside the folder"), "{error}");
    }
}

#[test]
fn draco_is_refused_by_name_unless_it_is_optional() {
    let mut file = square();
    file.json["extensionsUsed"] = json!(["KHR_draco_mesh_compression"]);
    assert_eq!(load("a.glb", file.binary()).facts.triangles, 2);
    file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    refused("a.glb", file.binary(), "Draco");
}

#[test]
fn what_a_level_does_not_use_cannot_stop_it() {
    let mut file = square();
    file.json["scenes"] = json!([{ "nodes": [0] }, {}]);
    file.json["materials"] = json!([{ "alphaCutoff": "half" }]);
    file.json["animations"] = json!(7);
    file.json["accessors"][0]["extras"] = json!("a note");
    file.json["accessors"][2]["componentType"] = json!(1);
    file.json["bufferViews"][0]["target"] = json!(0);
    file.json["meshes"][0]["primitives"][0]["material"] = json!(-1);
    assert_eq!(warned("a.glb", file.binary(), "only scene 0").facts.triangles, 2);
}

#[test]
fn a_chunk_of_unknown_type_is_skipped() {
    let word = |number: usize| (number as u32).to_le_bytes();
    let text = square().text();
    let only_json = [&word(text.len())[..], b"JSON", text.as_bytes()].concat();
    for chunks in [&only_json[..], &square().binary()[12..]] {
        let bytes =
            [&b"glTF"[..], &word(2), &word(24 + chunks.len()), chunks, &word(4), b"NOTEnote"].concat();
        assert_eq!(load("a.glb", bytes).facts.triangles, 2);
    }
}

#[test]
fn every_length_that_a_header_may_understate_is_refused() {
    let mut bytes = square().binary();
    for length in 0..bytes.len() as u32 {
        bytes[8..12].copy_from_slice(&length.to_le_bytes());
        refused("a.glb", &bytes, "");
    }
}

#[test]
fn each_sort_of_corruption_is_explained() {
    for (place, value, words) in [
        ("/asset/version", json!("1.0"), "export it as glTF 2.0"),
        ("/nodes/0/mesh", json!(9), "node `Floor`: there is no mesh 9"),
        ("/nodes/0/mesh", json!(-1), "not valid glTF"),
        ("/nodes", json!([{ "children": [1] }, { "children": [1] }]), "its own ancestor"),
        ("/nodes", json!([{ "children": [1] }, { "children": [1, 7] }]), "no node 7"),
        ("/nodes", json!([{ "mesh": 0, "scale": [1e300, 1, 1] }]), "not within"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(99), "no accessor 99"),
        ("/accessors/0/type", json!("VEC2"), "expected VEC3"),
        ("/accessors/0/componentType", json!(1), "accessor 0: the component type is not"),
        ("/accessors/0/bufferView", json!(null), "no data"),
        ("/accessors/0/count", json!(usize::MAX), "too short"),
        ("/accessors/0/count", json!(0), "an accessor that has 0"),
        ("/accessors/1/count", json!(5), "whole triangles"),
        ("/bufferViews/0/byteOffset", json!(usize::MAX), "past the end"),
    ] {
        let mut file = square();
        *file.json.pointer_mut(place).unwrap() = value;
        refused("a.glb", file.binary(), words);
    }
}

#[test]
fn lists_inside_lists_count_as_values() {
    let nested = format!("{}0{},", "[".repeat(99), "]".repeat(99)).repeat(160_001);
    let text = format!(r#"{{ "asset": {{ "version": "2.0" }}, "accessors": [{{ "min": [{nested}0] }}] }}"#);
    assert_eq!(refused("a.gltf", text, "JSON values").kind(), ErrorKind::Limit);
}

#[test]
fn a_small_file_cannot_ask_for_endless_triangles() {
    let mut file = square();
    file.json["accessors"][1] = json!({
        "componentType": 5123, "type": "SCALAR", "count": 3_000_000_000_u32,
        "sparse": { "count": 1, "indices": { "bufferView": 1, "componentType": 5123 }, "values": { "bufferView": 1 } },
    });
    assert_eq!(refused("a.glb", file.binary(), "triangles").kind(), ErrorKind::Limit);
}
