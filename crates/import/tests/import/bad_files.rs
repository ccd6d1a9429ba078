use denizen_core::ErrorKind;
use denizen_import::{LEVEL_EXTENSIONS, Options, load_level};

use crate::support::map::{entity, level};
use crate::support::*;

fn small_map() -> String {
    level("quake", "", &[entity("monster_dog", "origin=0 0 24", "")])
}

#[test]
fn missing_empty_and_folder_are_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    for extension in LEVEL_EXTENSIONS {
        let name = format!("level.{extension}");
        let path = folder.path().join(&name);
        let error = load_level(&path, &Options::default()).unwrap_err();
        assert_eq!(
            (error.kind(), error.to_string()),
            (ErrorKind::Io, format!("{}: no such file", path.display()))
        );

        std::fs::create_dir(&path).unwrap();
        assert!(load_level(&path, &Options::default()).unwrap_err().message().contains("a folder"));

        for blank in ["", " \r\n", "\u{FEFF}"] {
            assert_eq!(refused(&name, blank, "the file is empty").kind(), ErrorKind::Format);
        }
    }
}

#[test]
fn another_format_is_named() {
    for extension in LEVEL_EXTENSIONS {
        let name = format!("level.{extension}");
        refused(&name, b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", "a PNG image");
        if *extension != "bsp" {
            refused(&name, b"\x1E\0\0\0\x7C\0\0\0", "a compiled map");
        }
        refused(&name, "version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
        refused(&name, "<!DOCTYPE html>\n", "HTML");
        if *extension != "vmf" {
            refused(&name, "versioninfo\n{\n}\n", ".vmf");
        }
    }
    assert_eq!(refused("a.map", SQUARE_OBJ, ".obj file").line(), Some(1));
    assert_eq!(refused("a.obj", small_map(), "a .map file").line(), Some(1));
    refused("a.map", gltf::square().text(), "it is JSON");
    refused("a.map", gltf::square().binary(), ".glb");
    refused("a.gltf", small_map(), "a .map file");
    refused("a.gltf", "{\"name\": 1}", "no `asset`");
    refused("a.fbx", "anything", ".map, .vmf, .bsp, .obj, .gltf, .glb");
}

#[test]
fn a_cut_map_is_refused_with_its_line_unless_the_cut_is_between_entities() {
    let whole = small_map();
    let world = level("quake", "", &[]);
    for length in 1..whole.len() {
        let start = &whole[..length];
        if [world.trim_end(), whole.trim_end()].contains(&start.trim_end()) {
            assert_eq!(load("cut.map", start).level.shapes.len(), 1);
        } else {
            let error = try_load("cut.map", start).unwrap_err();
            assert_eq!(error.line(), Some(start.trim_end().lines().count() as u32), "{error}");
            assert!(error.file().unwrap().ends_with("cut.map"));
        }
    }
}

#[test]
fn a_cut_obj_is_never_taken_in_silence() {
    for length in 1..SQUARE_OBJ.len() {
        let start = &SQUARE_OBJ[..length];
        match try_load("cut.obj", start) {
            Ok(imported) => assert!(imported.problems[0].message.contains("cut short")),
            Err(error) => assert_eq!(error.line(), Some(start.lines().count() as u32), "{error}"),
        }
    }
}

#[test]
fn a_cut_gltf_says_so() {
    let (text, binary) = (gltf::square().text(), gltf::square().binary());
    for length in 1..text.len() {
        assert_eq!(refused("cut.gltf", &text[..length], "cut short").line(), Some(1));
    }
    for length in 1..binary.len() {
        refused("cut.glb", &binary[..length], "cut short");
    }
}

#[test]
fn a_damaged_byte_gives_an_error_or_a_sound_level() {
    let files = [
        ("a.map", small_map().into_bytes()),
        ("a.obj", SQUARE_OBJ.into()),
        ("a.glb", gltf::square().binary()),
    ];
    for (name, whole) in files {
        for (at, byte) in (0..whole.len()).flat_map(|at| [0, b'9', b'"', 0xFF].map(|byte| (at, byte))) {
            let mut damaged = whole.clone();
            damaged[at] = byte;
            match try_load(name, damaged) {
                Err(error) => assert!(error.file().unwrap().ends_with(name)),
                Ok(imported) => {
                    for shape in &imported.level.shapes {
                        assert_eq!(shape.corners().count(), shape.triangles.len());
                        assert!(shape.vertices.iter().flatten().all(|number| number.is_finite()));
                    }
                }
            }
        }
    }
}

#[test]
fn a_flaw_in_a_map_is_placed_on_its_line() {
    let map = small_map();
    assert_eq!(refused("a.map", map.replacen("-16", "nan", 1), "a finite number").line(), Some(5));
    assert_eq!(refused("a.map", map.replacen("quake\"", "quake", 1), "not closed").line(), Some(3));
    assert_eq!(refused("a.map", map.replace("0 0 24", "here"), "three numbers").line(), Some(13));
    assert_eq!(refused("a.map", map.replace("0 0 24", "0 0 1e9"), "not within").line(), Some(13));
    assert_eq!(refused("a.map", map.replace("quake", "doom"), "quake or goldsrc").line(), Some(1));
    refused("a.map", entity("light", "", ""), "no `worldspawn`");
    refused("a.map", entity("worldspawn", "", "{\npatchDef2\n"), "Quake 3");
}

#[test]
fn a_senseless_scale_is_refused() {
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let error = try_load_with("a.obj", SQUARE_OBJ, Options { metres_per_unit: Some(scale) }).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidValue);
    }
}
