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
fn compression_is_refused_by_name_unless_it_is_optional() {
    for (extension, words) in
        [("KHR_draco_mesh_compression", "Draco"), ("EXT_meshopt_compression", "meshopt")]
    {
        let mut file = square();
        file.json["extensionsUsed"] = json!([extension]);
        assert_eq!(load("a.glb", file.binary()).facts.triangles, 2);
        file.json["extensionsRequired"] = json!([extension]);
        refused("a.glb", file.binary(), words);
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
        ("/accessors/0/componentType", json!(1), "no component type 1"),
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
fn a_small_file_cannot_ask_for_endless_triangles() {
    let mut file = square();
    file.json["accessors"][1] = json!({
        "componentType": 5123, "type": "SCALAR", "count": 3_000_000_000_u32,
        "sparse": { "count": 1, "indices": { "bufferView": 1, "componentType": 5123 }, "values": { "bufferView": 1 } },
    });
    assert_eq!(refused("a.glb", file.binary(), "triangles").kind(), ErrorKind::Limit);
}
