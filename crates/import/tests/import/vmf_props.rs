//! Props that are solid by their models.

use denizen_core::Result;
use denizen_core::internal::{Material, Role, Shape};
use denizen_import::{Imported, Options, load_level};

use crate::support::source::*;
use crate::support::vmf::*;
use crate::support::*;

/// Only its header: a hull 40 wide and 50 high.
fn model(contents: i32) -> Vec<u8> {
    let mut bytes = vec![0; 408];
    bytes[..8].copy_from_slice(&[*b"IDST", 48_i32.to_le_bytes()].concat());
    bytes[104..128].copy_from_slice(&floats(&[-20.0, -20.0, 0.0, 20.0, 20.0, 50.0]));
    bytes[332..336].copy_from_slice(&ints(&[contents]));
    bytes
}

/// One convex piece, which reaches 30 along X and 10 along Y, and is 20 high.
fn physics(kilograms: u32) -> Vec<u8> {
    physics_repeated(kilograms, 1)
}

/// The same piece at each leaf of a tree.
fn physics_repeated(kilograms: u32, pieces: usize) -> Vec<u8> {
    let block = Shape::block([0.0; 3], [30.0, 10.0, 20.0], Material::Solid);
    let triangles = block
        .triangles
        .iter()
        .flat_map(|corners| [ints(&[0]), ints(&corners.map(|corner| corner as i32))].concat());
    let points =
        block.vertices.iter().flat_map(|&[x, y, z]| floats(&[x * 0.0254, -z * 0.0254, y * 0.0254, 0.0]));
    let piece = [ints(&[16 + 12 * 16, 0, 0, 12]), triangles.collect(), points.collect()].concat();
    let mut nodes = Vec::new();
    for left in (0..pieces).rev() {
        if left > 0 {
            nodes.extend(ints(&[56, 0, 0, 0, 0, 0, 0]));
        }
        let back = (piece.len() + nodes.len()) as i32;
        nodes.extend(ints(&[0, -back, 0, 0, 0, 0, 0]));
    }
    let surface =
        [vec![0; 32], ints(&[48 + piece.len() as i32, 0, 0]), b"IVPS".to_vec(), piece, nodes].concat();
    let solid = [b"VPHY".to_vec(), vec![0; 24], surface].concat();
    let text = format!("solid {{\n\"index\" \"0\"\n\"mass\" \"{kilograms}.000000\"\n}}\n");
    [ints(&[16, 0, 1, 0, solid.len() as i32]), solid, text.into_bytes()].concat()
}

fn with(props: &[String], files: &[(&str, &[u8])]) -> Imported {
    try_with(props, files).unwrap()
}

fn try_with(props: &[String], files: &[(&str, &[u8])]) -> Result<Imported> {
    let (folder, text) = (tempfile::tempdir().unwrap(), level("", props));
    for (name, bytes) in files.iter().chain([&("mapsrc/a.vmf", text.as_bytes())]) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    load_level(&folder.path().join("mapsrc/a.vmf"), &Options::default())
}

#[test]
fn a_prop_has_its_models_shape_loose_or_packed() {
    let (model, physics) = (model(1), physics(100));
    let loose = [("models/desk.mdl", &model[..]), ("models/desk.phy", &physics[..])];
    let (archive, _) = vpk(2, false, &[("desk.mdl", &model), ("desk.phy", &physics)]);
    for files in [&loose[..], &[("pack.vpk", &archive[..])]] {
        for (keys, low, high) in [
            ("solid=6", [100.0, 0.0, 8.0], [130.0, 10.0, 28.0]),
            ("solid=6, angles=0 90 0", [90.0, 0.0, 8.0], [100.0, 30.0, 28.0]),
            ("solid=2", [80.0, -20.0, 8.0], [120.0, 20.0, 58.0]),
        ] {
            let prop = entity("prop_static", &format!("model=Models\\Desk.mdl, origin=100 0 8, {keys}"), "");
            let imported = with(&[prop], files);
            assert_eq!(imported.problems, []);
            assert_fills(&imported, &imported.level.shapes[1..], low, high);
        }
    }
}

#[test]
fn what_can_move_is_a_fixture_and_what_is_light_is_nothing() {
    let wall = Role::Wall { solid: true };
    for (class, keys, kilograms, role) in [
        ("prop_physics", "", 100, wall.clone()),
        ("prop_physics", "", 5, Role::Other),
        ("prop_physics", ", spawnflags=8", 5, wall.clone()),
        ("prop_dynamic", ", targetname=a", 5, wall),
        ("prop_dynamic", ", targetname=a, solid=0", 5, Role::Other),
    ] {
        let files = [("models/a.mdl", &model(8)[..]), ("models/a.phy", &physics(kilograms)[..])];
        let imported = with(&[entity(class, &format!("model=models/a.mdl, origin=0 0 0{keys}"), "")], &files);
        let prop = first(&imported, class);
        assert_eq!((&prop.role, imported.level.shapes.len()), (&role, 1), "{class}{keys}");
        assert!(prop.shapes.iter().all(|shape| shape.material == Material::Clip));
    }
}

#[test]
fn a_damaged_collision_file_is_named_and_never_stops_the_level() {
    let (model, whole) = (model(1), physics(100));
    let prop = [entity("prop_static", "model=models/a.mdl, origin=0 0 0", "")];
    let imported = with(&prop, &[("models/a.mdl", &model), ("models/a.phy", &whole[..200])]);
    assert!(imported.problems[1].message.contains("`models/a.mdl` have no shape"), "{:?}", imported.problems);
    for (at, byte) in (0..whole.len()).flat_map(|at| [(at, 0x7f), (at, 0xff)]) {
        let mut damaged = whole.clone();
        damaged[at] = byte;
        with(&prop, &[("models/a.mdl", &model), ("models/a.phy", &damaged)]);
    }
}

#[test]
fn doors_count_towards_the_limit_on_the_shapes_of_props() {
    let files = [("models/a.mdl", &model(1)[..]), ("models/a.phy", &physics_repeated(100, 4096)[..])];
    let doors = vec![entity("prop_door_rotating", "model=models/a.mdl, origin=0 0 0", ""); 90];
    let error = try_with(&doors, &files).unwrap_err();
    assert!(error.message().contains("4000000 triangles in the shapes of props"), "{error}");
}

#[test]
fn a_collision_file_with_too_many_pieces_is_left_out() {
    let files = [("models/a.mdl", &model(1)[..]), ("models/a.phy", &physics_repeated(100, 4097)[..])];
    let problems = with(&[entity("prop_static", "model=models/a.mdl, origin=0 0 0", "")], &files).problems;
    assert!(problems.iter().any(|problem| problem.message.contains("4096 convex pieces")), "{problems:?}");
}
