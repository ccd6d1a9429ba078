//! glTF rigs and animations.

use denizen_import::{ImportedModel, is_model};
use meshoptimizer_rs::{Workspace, codec};
use serde_json::json;

use crate::support::assert_near;
use crate::support::gltf::{CUBE, EXT, Gltf, square};
use crate::support::model::*;

const HIPS: usize = 1;

/// An armature in centimetres, with hips 1 m up and a hand 0.5 m in front of them.
fn rig(namespace: &str) -> Gltf {
    let mut file = Gltf::new(json!([
        { "name": "Armature", "scale": [0.01, 0.01, 0.01], "children": [1] },
        { "name": format!("{namespace}:Hips"), "translation": [0, 100, 0], "children": [2] },
        { "name": format!("{namespace}:Hand"), "translation": [0, 0, 50] },
        { "name": "Body", "mesh": CUBE, "scale": [1, 2, 1] },
    ]));
    file.json["skins"] = json!([{ "joints": [2, 1] }]);
    file
}

/// Moves the hips for one second.
fn animated<const N: usize>(mut file: Gltf, name: &str, interpolation: &str, values: &[[f32; N]]) -> Gltf {
    let times = file.add_accessor([0f32, 1.0].map(f32::to_le_bytes).as_flattened(), 5126, "SCALAR", 2);
    let (values, path) = (file.add_floats(values), if N == 4 { "rotation" } else { "translation" });
    file.json["animations"] = json!([{
        "name": name,
        "samplers": [{ "input": times, "output": values, "interpolation": interpolation }],
        "channels": [{ "sampler": 0, "target": { "node": HIPS, "path": path } }],
    }]);
    file
}

fn walk(namespace: &str) -> Gltf {
    animated(rig(namespace), "mixamo.com", "LINEAR", &[[0.0, 100.0, 0.0], [0.0, 100.0, 150.0]])
}

fn load(file: &Gltf) -> ImportedModel {
    try_model(&[("a.glb", &file.binary())]).unwrap()
}

#[test]
fn several_files_animate_one_rig() {
    let mut skinless = walk("mixamorig1");
    skinless.json["skins"] = json!([]);
    let idle = animated(rig("mixamorig"), "Armature|mixamo.com|Layer0", "STEP", &[[0.0, 100.0, 0.0]; 2]);
    let ImportedModel { model, problems, .. } =
        try_model(&[("Walking.glb", &skinless.binary()), ("Idle.glb", &idle.binary())]).unwrap();
    assert_eq!(problems, []);
    assert_eq!(model.bones, ["mixamorig:Hips", "mixamorig:Hand"]);
    assert_eq!((model.hull.unwrap().height, model.eye_height), (2.0, Some(1.8)));
    let [idle, walk] = &model.clips[..] else { panic!("{} clips", model.clips.len()) };
    assert_eq!((&*idle.name, idle.motion.len()), ("Idle", 0));
    assert_eq!((&*walk.name, walk.activity.as_deref(), walk.looping), ("Walking", Some("walk"), true));
    assert_near(walk.motion[30], [1.5, 0.0, 0.0]);
    assert_near(place(walk.frames[30][1], [0.0, 0.0, 0.25]), [0.75, 1.0, 0.0]);
}

#[test]
fn keys_are_interpolated_as_the_file_says() {
    let (zero, top) = ([0.0; 3], [0.0, 100.0, 0.0]);
    for (interpolation, values, height) in [
        ("LINEAR", &[zero, top][..], 0.2),
        ("STEP", &[zero, top], 0.0),
        ("CUBICSPLINE", &[zero, zero, top, zero, top, zero], 0.232),
    ] {
        let frames = &load(&animated(rig("a"), "Rise", interpolation, values)).model.clips[0].frames;
        assert_near(frames[6][0].position, [0.0, height, 0.0]);
        assert_near(frames[30][0].position, [0.0, 1.0, 0.0]);
    }
    // A third of a turn to the left, written the long way round.
    let turn = animated(rig("a"), "Spin", "LINEAR", &[[0.0, 0.0, 0.0, 1.0], [0.0, -0.866, 0.0, -0.5]]);
    assert_near(load(&turn).model.clips[0].frames[15][1].position, [0.25, 1.0, -0.433]);
}

#[test]
fn a_channel_that_moves_no_node_is_skipped() {
    let mut file = walk("a");
    let channels = file.json["animations"][0]["channels"].as_array_mut().unwrap();
    channels.push(json!({ "sampler": 0, "target": { "path": "pointer" } }));
    assert_eq!(load(&file).model.clips, load(&walk("a")).model.clips);
}

#[test]
fn a_compressed_clip_is_read() {
    let keys = [[0.0, 0.0, 0.0, 1.0], [0.0, 0.866, 0.0, 0.5]];
    let mut file = animated(rig("a"), "Spin", "LINEAR", &keys);
    let filtered =
        codec::encode_filter_quat(2, 8, 16, keys.as_flattened(), &mut Workspace::default()).unwrap();
    let values = file.add_accessor(&filtered, 5122, "VEC4", 2);
    file.json["accessors"][values]["normalized"] = json!(true);
    file.json["animations"][0]["samplers"][0]["output"] = json!(values);
    file.compress(EXT, values, "ATTRIBUTES", 8)["filter"] = json!("QUATERNION");
    assert_near(load(&file).model.clips[0].frames[15][1].position, [0.25, 1.0, -0.433]);
}

#[test]
fn only_animated_files_are_models() {
    let folder = tempfile::tempdir().unwrap();
    for (file, wanted) in [(square(), false), (walk("a"), true)] {
        let path = folder.path().join("a.GLTF");
        std::fs::write(&path, file.text()).unwrap();
        assert_eq!(is_model(&path), wanted);
    }
    assert!(is_model("a.QC".as_ref()) && !is_model("a.map".as_ref()));
}

#[test]
fn flaws_and_every_prefix_are_refused() {
    for (pointer, value, words) in [
        ("/skins/0/joints/0", json!(9), "no node 9"),
        ("/animations/0/channels/0/sampler", json!(4), "no sampler 4"),
        ("/accessors/7/count", json!(1), "2 times but 1 values"),
        ("/nodes/1/children", json!([0]), "own ancestor"),
    ] {
        let mut file = walk("a");
        *file.json.pointer_mut(pointer).unwrap() = value;
        refused_model(&[("a.glb", &file.binary())], words);
    }
    let mut endless = walk("a");
    let at = endless.json["bufferViews"][6]["byteOffset"].as_u64().unwrap() as usize + 4;
    endless.buffer[at..at + 4].copy_from_slice(&1e30f32.to_le_bytes());
    refused_model(&[("a.glb", &endless.binary())], "bone poses");

    let (whole, mut stranger) = (walk("a").binary(), walk("a"));
    stranger.json["nodes"] = json!([{}, {}, {}]);
    refused_model(&[("a.glb", &whole), ("b.glb", &stranger.binary())], "none of the file's nodes");
    for length in 1..whole.len() {
        refused_model(&[("a.glb", &whole[..length])], "cut short");
    }
}
