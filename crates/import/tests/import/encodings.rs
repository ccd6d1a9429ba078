use denizen_import::Imported;
use serde_json::json;

use crate::support::gltf::{Gltf, SQUARE};
use crate::support::map::{entity, level};
use crate::support::*;

fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (marked, windows) = (format!("\u{FEFF}{text}"), text.replace('\n', "\r\n"));
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        ("BOM", marked.clone().into()),
        ("CRLF", windows.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("Ctrl-Z", format!("{windows}\x1A").into()),
        ("Latin-1", text.chars().map(|character| character as u8).collect()),
        ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 LE without BOM", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16 BE without BOM", utf16(text, u16::to_be_bytes)),
    ]
}

fn load_in_every_form(name: &str, text: &str) -> Imported {
    let plain = load(name, text);
    for (form, bytes) in saved_forms(text) {
        let mut saved = load(&name.to_uppercase(), bytes);
        saved.level.file.clone_from(&plain.level.file);
        assert_eq!(saved, plain, "{form}");
    }
    plain
}

#[test]
fn a_map_reads_the_same_however_it_is_saved() {
    let map = level("goldsrc", "", &[entity("npc_cook", "targetname=café, origin=0 0 0", "")]);
    let imported = load_in_every_form("a.map", &map);
    let cook = first(&imported, "npc_cook");
    assert_eq!((cook.name.as_str(), cook.line), ("café", Some(13)));
}

#[test]
fn an_obj_reads_the_same_however_it_is_saved() {
    assert_eq!(load_in_every_form("a.obj", &format!("o café\n{SQUARE_OBJ}")).facts.triangles, 2);
}

#[test]
fn a_gltf_reads_the_same_however_it_is_saved() {
    let file =
        Gltf::new(json!([{ "mesh": SQUARE }, { "name": "café", "extras": { "classname": "npc_cook" } }]));
    let imported = load_in_every_form("a.gltf", &file.text().replace('[', "[\n"));
    assert_eq!(first(&imported, "npc_cook").name, "café");
}

#[test]
fn half_a_utf16_character_is_refused() {
    refused("a.map", b"\xFF\xFE{\0\n", "cut short");
}
