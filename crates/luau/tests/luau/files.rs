//! What a file may hold and return.

use denizen_luau::Source;

use crate::support::{FILE, assert_refused, load, load_files};

#[test]
fn kinds_come_back_in_the_order_of_their_files() {
    let source = |name: &str, text: &str| Source { name: name.into(), text: text.into() };
    let mut sources =
        vec![source("a", "return { npc 'a' {}, npc 'b' {} }"), source("c", "return npc 'c' {}")];
    let kinds = load_files(&sources).unwrap();
    assert_eq!(kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>(), ["a", "b", "c"]);
    let long_name = format!("C:\\{}.luau", "deep:1:/".repeat(60));
    sources.push(source(&long_name, "\nerror('no')"));
    assert_eq!(load_files(&sources).unwrap_err().to_string(), format!("{long_name}:2: no"));
    assert!(load_files(&[]).unwrap().is_empty());
}

#[test]
fn a_file_must_return_kinds() {
    let cases = [
        ("", "nothing"),
        ("-- to come", "nothing"),
        ("npc 'a' {}", "nothing"),
        ("return {}", "an empty list"),
        ("return 3", "a number"),
        ("return { npc 'a' {}, idle }", "the task `idle`"),
        ("return npc 'a'", "`npc \"a\"` without its table"),
    ];
    for (text, what) in cases {
        let error = load(text).unwrap_err();
        assert!(error.message().ends_with(&format!("but it returns {what}")), "{error}");
        assert_eq!(error.file(), Some(FILE));
    }
}

#[test]
fn text_that_is_not_luau_is_refused_at_its_line() {
    assert_refused("return npc 'a' {\n health = 1\n speed = 2 }", 3, "Expected");
    assert_refused("return npc 'a' {}\n\0", 2, "NUL");
    assert_refused(&format!("return {}", "{".repeat(100_000)), 1, "recursion");
    assert_refused(&format!("return 1{}", " + math.pi".repeat(100_000)), 1, "recursion");
}

#[test]
fn every_truncation_of_a_file_is_an_error() {
    let text = include_str!("../../../../examples/outpost/npcs/melon.luau").trim_end();
    for end in 0..text.len() {
        assert_eq!(load(&text[..end]).unwrap_err().file(), Some(FILE));
    }
}

#[test]
fn a_byte_order_mark_and_crlf_do_not_shift_lines() {
    assert_eq!(load("\u{feff}return npc 'a' {\r\n}\r\n").unwrap().len(), 1);
    assert_refused("\u{feff}--[[ é\r\n helth = ]]\r\nreturn npc 'a' {\r\n\r\n helth = 1 }", 5, "`health`");
    assert_refused("\u{feff}\r\n\r\nlocal = 1", 3, "Expected");
    assert_refused(&format!("{}error('far')", "for _ in {} do end\r\n".repeat(700)), 701, "far");
}

#[test]
fn an_unknown_global_gets_the_likely_word_even_in_a_function() {
    for slip in ["chace", "chace {}", "function() return chace end"] {
        let text = format!("return npc 'a' {{ brain = sequence {{\n idle,\n {slip},\n}} }}");
        assert_refused(&text, 3, "no task `chace`; did you mean `chase`?");
    }
    assert_refused("return no(see_enemi)", 1, "no condition `see_enemi`; did you mean `see_enemy`?");
    assert_refused("return sequense {}", 1, "did you mean `sequence`?");
    assert_refused("return reload", 1, "written in quotes");
    assert_refused("return function() me:halt() end", 1, "`function(me)`");
}
