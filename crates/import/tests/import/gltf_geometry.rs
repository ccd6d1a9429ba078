use std::f32::consts::FRAC_1_SQRT_2;

use denizen_core::internal::Shape;
use serde_json::{Value, json};

use crate::support::gltf::{CUBE, Gltf, SQUARE, SQUARE_CORNERS, square};
use crate::support::*;

const QUARTER_TURN: [f32; 4] = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];

fn shapes(file: &Gltf) -> Vec<Shape> {
    load("a.glb", file.binary()).level.shapes
}

fn shape_of(mut file: Gltf, primitive: Value) -> Shape {
    file.json["meshes"][SQUARE]["primitives"][0] = primitive;
    shapes(&file).remove(0)
}

#[test]
fn a_child_is_moved_by_its_parent() {
    let shape = &shapes(&Gltf::new(json!([
        { "translation": [10, 0, 0], "rotation": QUARTER_TURN, "scale": [2, 2, 2], "children": [1] },
        { "mesh": SQUARE, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 1, 0, 1] },
    ])))[0];
    assert_near(shape.bounds().min, [10.0, 2.0, -8.0]);
    assert_near(shape.bounds().max, [12.0, 2.0, -6.0]);
}

#[test]
fn mirrored_copies_still_face_outwards() {
    let shapes = shapes(&Gltf::new(json!([
        { "mesh": CUBE },
        { "mesh": CUBE, "scale": [-1, 1, 1], "children": [2, 3] },
        { "mesh": CUBE },
        { "mesh": CUBE, "scale": [1, 1, -1] },
    ])));
    assert_eq!(shapes.iter().map(|shape| volume(shape).round()).collect::<Vec<_>>(), [1.0; 4]);
}

#[test]
fn gpu_instances_are_all_placed() {
    let mut file = square();
    let attributes = json!({
        "TRANSLATION": file.add_floats(&[[0.0; 3], [5.0, 0.0, 0.0]]),
        "ROTATION": file.add_floats(&[[0.0, 0.0, 0.0, 1.0], QUARTER_TURN]),
        "SCALE": file.add_floats(&[[1.0; 3], [-2.0, 1.0, 1.0]]),
    });
    file.json["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    let imported = load("a.glb", file.binary());
    let copy = &imported.level.shapes[1];
    assert_near(copy.bounds().max, [6.0, 0.0, 2.0]);
    assert_eq!((imported.facts.triangles, upward_area(copy).round()), (4, 2.0));
}

#[test]
fn lists_strips_and_fans_give_the_same_square() {
    for (mode, order) in [(4, &[0, 1, 2, 0, 2, 3][..]), (5, &[0, 1, 3, 2]), (6, &[0, 1, 2, 3])] {
        let mut file = square();
        let positions =
            file.add_floats(&order.iter().map(|&index| SQUARE_CORNERS[index]).collect::<Vec<_>>());
        let shape = shape_of(file, json!({ "mode": mode, "attributes": { "POSITION": positions } }));
        assert_eq!((shape.triangles.len(), upward_area(&shape)), (2, 1.0), "mode {mode}");
    }
}

#[test]
fn lines_are_not_geometry() {
    let mut file = square();
    file.json["meshes"][SQUARE]["primitives"][0]["mode"] = json!(1);
    assert_eq!(warned("a.glb", file.binary(), "no fixed geometry").facts.triangles, 0);
}

#[test]
fn quantised_interleaved_positions_are_read() {
    let mut file = square();
    let bytes = SQUARE_CORNERS.map(|[x, _, z]| [(x * -127.0) as i8 as u8, 0, (z * 127.0) as u8, 99]);
    let positions = file.add_accessor(bytes.as_flattened(), 5120, "VEC3", 4);
    file.json["accessors"][positions]["normalized"] = json!(true);
    file.json["bufferViews"][positions]["byteStride"] = json!(4);
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let bounds = shape_of(file, json!({ "mode": 6, "attributes": { "POSITION": positions } })).bounds();
    assert_near(bounds.min, [-1.0, 0.0, 0.0]);
    assert_near(bounds.max, [0.0, 0.0, 1.0]);
}

#[test]
fn sparse_values_replace_the_dense_ones() {
    let mut file = square();
    file.json["accessors"][0]["sparse"] = json!({
        "count": 2,
        "indices": { "bufferView": file.add_accessor(&[1, 3], 5121, "SCALAR", 2), "componentType": 5121 },
        "values": { "bufferView": file.add_floats(&[[0.0, 7.0, 1.0], [1.0, 9.0, 0.0]]) },
    });
    assert_eq!(
        shapes(&file)[0].vertices.iter().map(|vertex| vertex[1]).collect::<Vec<_>>(),
        [0.0, 7.0, 0.0, 9.0]
    );
}

#[test]
fn only_the_default_scene_is_read() {
    let mut file = Gltf::new(json!([{ "mesh": SQUARE }, { "mesh": CUBE }]));
    file.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }]);
    file.json["scene"] = json!(1);
    assert_eq!(warned("a.glb", file.binary(), "only scene 1").facts.triangles, 12);
}

#[test]
fn a_very_deep_tree_is_read() {
    let chain = (1..50_000).map(|child| json!({ "children": [child] })).chain([json!({ "mesh": SQUARE })]);
    assert_eq!(shapes(&Gltf::new(chain.collect())).len(), 1);
}
