use denizen_import::{Imported, Text};
use serde_json::json;

use crate::support::gltf::{Gltf, SQUARE};
use crate::support::map::{entity, level};
use crate::support::*;

pub fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (marked, windows) = (format!("\u{FEFF}{text}"), text.replace('\n', "\r\n"));
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        ("BOM", marked.clone().into()),
        ("CRLF", windows.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("Ctrl-Z", format!("{windows}\x1A").into()),
        ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
    ]
}

fn load_in_every_form(name: &str, text: &str) -> Imported {
    let plain = load(name, text);
    for (form, bytes) in saved_forms(text) {
        let mut saved = load(&name.to_uppercase(), bytes);
        saved.level.file.clone_from(&plain.level.file);
        assert_eq!(saved, plain, "{form}");
    }
    let latin: Vec<u8> = text.chars().map(|character| character as u8).collect();
    assert_eq!(warned(name, latin, "read as windows-1252").level.entities, plain.level.entities);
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
fn utf16_with_no_mark_is_refused_with_the_cause() {
    refused("a.map", b"{\0\n\0}\0", "UTF-16 with no byte-order mark");
}

#[test]
fn damaged_text_is_not_blamed_on_how_it_starts() {
    for bytes in [&b"# A tour\nhour\0 22\n"[..], b"<\0a\0>\0"] {
        refused("a.map", bytes, "this is binary data");
    }
}

fn read(bytes: &[u8]) -> Text {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Text::read(&file).unwrap()
}

#[test]
fn a_legacy_code_page_is_read_as_typed_and_named() {
    let samples = [
        (encoding_rs::WINDOWS_1252, "\u{201c}Zo\u{eb}\u{201d} O\u{2019}Neil \u{2013} \u{20ac}5"),
        (encoding_rs::WINDOWS_1251, "Стой, кто идёт? Назови пароль, или я буду стрелять."),
        (encoding_rs::WINDOWS_1250, "Cześć, Łukasz. Właśnie widziałem smoka, więc uciekaj stąd natychmiast."),
        (encoding_rs::SHIFT_JIS, "こんにちは、旅の人。この先は危ないですよ。"),
    ];
    for (page, line) in samples {
        let typed = format!("kind,line\nguard,{line}\n");
        let Text { text, problem, .. } = read(&page.encode(&typed).0);
        let problem = problem.unwrap();
        assert_eq!((text, problem.line), (typed, Some(2)));
        assert!(problem.message.contains(page.name()), "{problem}");
    }
}

#[test]
fn bytes_that_do_not_fit_a_mark_are_warned_of() {
    for bytes in [&b"\xEF\xBB\xBFa\nit\x92s"[..], b"\xFF\xFEa\0\n\0b"] {
        assert_eq!(read(bytes).problem.unwrap().line, Some(2));
    }
}

#[test]
fn a_stream_is_read_as_a_file_is() {
    let typed = "say café\nlist npcs\n";
    let latin = ("Latin-1", encoding_rs::WINDOWS_1252.encode(typed).0.into_owned());
    for (form, bytes) in saved_forms(typed).into_iter().chain([latin]) {
        let lines: Vec<_> = Text::lines(&bytes[..], "input").map(Result::unwrap).collect();
        let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
        assert_eq!((text.trim(), lines[0].problem.is_some()), (typed.trim(), form == "Latin-1"), "{form}");
    }
}
