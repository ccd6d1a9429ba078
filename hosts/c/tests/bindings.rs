//! Checks that the header and C#'s declarations are what the sources give. With `DENIZEN_BLESS=1` it rewrites them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const HANDLES: [&str; 6] = ["Level", "Project", "World", "Snapshot", "Observer", "Mirror"];

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn config() -> cbindgen::Config {
    cbindgen::Config::from_file(here("cbindgen.toml")).unwrap()
}

fn assert_current(path: &str, wanted: &str) {
    let mut compare = Command::new(here("../compare")).arg(here(path)).stdin(Stdio::piped()).spawn().unwrap();
    compare.stdin.take().unwrap().write_all(wanted.as_bytes()).unwrap();
    assert!(compare.wait().unwrap().success(), "{path} is out of date");
}

fn header() -> String {
    let bindings = cbindgen::Builder::new().with_config(config()).with_src(here("src/lib.rs")).generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

#[test]
fn the_header_is_current() {
    assert_current("include/denizen.h", &header());
}

/// That makes it the listing of Godot's events too.
#[test]
fn the_header_names_every_event_and_detail() {
    let header = header();
    for (sort, details) in denizen_hosts_shared::EVENTS {
        // No value of C's can hold particles.
        let names: Vec<_> =
            details.iter().filter(|&&name| name != "particles").map(|name| format!("`{name}`")).collect();
        let comment = if names.is_empty() { ",".to_owned() } else { format!("// {}", names.join(", ")) };
        let entry = format!("{comment}\n    DENIZEN_EVENT_KIND_{} =", sort.to_uppercase());
        assert!(header.contains(&entry), "the header lacks\n    {entry}");
    }
    let listed = header.matches("\n    DENIZEN_EVENT_KIND_").count();
    assert_eq!(listed, denizen_hosts_shared::EVENTS.len() + ["other"].len());
}

#[test]
fn the_csharp_declarations_are_current() {
    let mut sources: Vec<_> = fs::read_dir(here("src")).unwrap().map(|entry| entry.unwrap().path()).collect();
    sources.sort();
    let made = Path::new(env!("CARGO_TARGET_TMPDIR")).join("Native.g.cs");
    sources
        .iter()
        .fold(csbindgen::Builder::new(), |builder, source| builder.input_extern_file(source))
        .always_included_types(config().export.include)
        .always_included_types(["DenizenSightLine", "DenizenBlow"])
        .csharp_dll_name("denizen_c")
        .csharp_namespace("Denizen")
        .csharp_class_name("Native")
        .csharp_use_function_pointer(false)
        .generate_csharp_file(&made)
        .unwrap();
    let declarations = with_public_enums(fs::read_to_string(made).unwrap());
    // csbindgen leaves out a function whose types it cannot put into C#, and does not fail.
    let exports = |source| fs::read_to_string(source).unwrap().matches("#[unsafe(no_mangle)]").count();
    assert_eq!(declarations.matches(" static extern ").count(), sources.iter().map(exports).sum::<usize>());
    let lines = declarations.lines().map(|line| marshalled(line.trim_end()) + "\n");
    assert_current("../csharp/Denizen/Interop/Native.g.cs", &lines.collect::<String>());
}

/// The wrapper's enums are the library's own, without their prefix. Its users make orders by methods.
fn with_public_enums(mut declarations: String) -> String {
    let name_of =
        |line: &str| Some(line.split_once("internal enum Denizen")?.1.split(' ').next()?.to_owned());
    for name in declarations.lines().filter_map(name_of).collect::<Vec<_>>() {
        declarations = declarations.replace(&format!("Denizen{name} "), &format!("{name} "));
    }
    declarations
        .replace("internal enum", "public enum")
        .replace("public enum OrderKind", "internal enum OrderKind")
}

/// Has the runtime pass strings as UTF-8, and keep a `SafeHandle` alive through each call that takes it.
fn marshalled(line: &str) -> String {
    let Some((head, parameters)) = line.split_once('(').filter(|(head, _)| head.contains(" extern ")) else {
        return line.to_owned();
    };
    let mut parameters = parameters.replace("byte* ", "[MarshalAs(UnmanagedType.LPUTF8Str)] string ");
    // A `SafeHandle` frees its own pointer, once it is closed.
    for handle in HANDLES.iter().filter(|_| !head.ends_with("_free")) {
        parameters = parameters
            .replace(&format!("Denizen{handle}** "), &format!("out {handle}Handle "))
            .replace(&format!("Denizen{handle}* "), &format!("{handle}Handle "));
    }
    format!("{head}({parameters}")
}
