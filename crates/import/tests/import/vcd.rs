//! The files of choreographed scenes.

use denizen_core::internal::{Beat, Device};
use denizen_import::{Imported, Options, load_level};

use crate::encodings::saved_forms;
use crate::support::first;
use crate::support::map::{entity, level};

const CLASS: &str = "logic_choreographed_scene";
const SCENE: &str =
    "actor \"doc\"\n{\nchannel \"all\"\n{\nevent speak \"hello\"\n{\ntime 0 2\nparam \"café\"\n}\n}\n}\n";

/// A level in which so many entities play the scene.
fn playing(scene: impl AsRef<[u8]>, entities: usize) -> Imported {
    playing_with(scene, entities, "SceneFile=a.vcd")
}

fn playing_with(scene: impl AsRef<[u8]>, entities: usize, keys: &str) -> Imported {
    let folder = tempfile::tempdir().unwrap();
    let map = level("goldsrc", "", &vec![entity(CLASS, keys, ""); entities]);
    std::fs::write(folder.path().join("a.map"), map).unwrap();
    std::fs::write(folder.path().join("a.vcd"), scene).unwrap();
    load_level(&folder.path().join("a.map"), &Options::default()).unwrap()
}

#[track_caller]
fn assert_warned(imported: &Imported, file: &str, words: &str) {
    let [problem] = &imported.problems[..] else { panic!("{:?}", imported.problems) };
    assert!(problem.message.contains(words) && problem.to_string().contains(file), "{problem}");
}

#[test]
fn a_scene_reads_the_same_however_it_is_saved() {
    let plain = playing(SCENE, 1);
    let Device::Performance { script: Some(script), .. } = &first(&plain, CLASS).logic.device else {
        panic!("{:?}", plain.problems)
    };
    assert_eq!(script.beats, [(0.0, Beat::Speak { actor: 0, line: "café".to_owned(), seconds: 2.0 })]);
    for (form, bytes) in saved_forms(SCENE) {
        let saved = playing(bytes, 1);
        assert_eq!(saved.problems, [], "{form}");
        assert_eq!(saved.level.entities, plain.level.entities, "{form}");
    }
    let latin = playing(encoding_rs::WINDOWS_1252.encode(SCENE).0, 1);
    assert_warned(&latin, "a.vcd", "read as windows-1252");
    assert_eq!(latin.level.entities, plain.level.entities);
}

#[test]
fn a_scene_past_a_limit_is_not_read() {
    assert_warned(&playing("event speak\n".repeat(65_537), 1), "a.vcd", "65536 events");
    assert_warned(&playing("a\n".repeat(1_000_001), 1), "a.vcd", "1000000 words");
    assert_warned(&playing(vec![b' '; (16 << 20) + 1], 1), "a.vcd", "16 MiB");
}

#[test]
fn a_scene_counts_towards_the_levels_limit_at_each_use() {
    let padded = " ".repeat((1 << 20) - SCENE.len()) + SCENE;
    assert_eq!(playing(&padded, 256).problems, []);
    assert_warned(&playing(&padded, 257), "a.map", "256 MiB of scenes");
}

#[test]
fn a_target_counts_towards_the_levels_limit_wherever_it_is_named() {
    let face = "event face a\n{\ntime 0 1\nparam \"!target1\"\n}\n";
    let scene = format!("actor doc\n{{\nchannel all\n{{\n{}}}\n}}\n", face.repeat(30_000));
    let keys = format!("SceneFile=a.vcd, target1={}", "x".repeat(10_000));
    assert_warned(&playing_with(scene, 1, &keys), "a.map", "256 MiB of scenes");
}
