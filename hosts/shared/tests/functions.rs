//! Makes each host's functions from the table of calls, and checks that no input is missing from any host.
//! With `DENIZEN_BLESS=1` it rewrites the files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use denizen_hosts_shared::{Call, INPUTS, Sort, calls};

const NOTICE: &str = "Generated from the table of calls by `DENIZEN_BLESS=1 hosts/test`.";

fn hosts(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

struct Host {
    file: &'static str,
    /// What its source holds if it has a function for a call or an input.
    declaration: fn(&str, bool) -> String,
    /// The inputs that it has under other names.
    renamed: &'static str,
}

impl Host {
    fn lacking(&self) -> Vec<&'static Call> {
        let files =
            fs::read_dir(hosts(self.file).parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
        let own = files.filter(|file| !file.ends_with(Path::new(self.file).file_name().unwrap()));
        let source: String = own.filter_map(|file| fs::read_to_string(file).ok()).collect();
        let has = |name, is_query| {
            source.contains(&(self.declaration)(name, is_query))
                || self.renamed.split(' ').any(|it| it == name)
        };
        for input in INPUTS {
            let is_a_call = calls().iter().any(|call| call.name == input.name);
            assert!(is_a_call || has(input.name, false), "{} lacks `{}`", self.file, input.name);
        }
        calls().iter().filter(|call| !has(call.name, call.is_query)).collect()
    }

    fn assert_current(&self, text: &str) {
        let run = |program: PathBuf, arguments: &[&Path], input: &[u8]| {
            let mut command = Command::new(program);
            let mut child =
                command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            child.stdin.take().unwrap().write_all(input).unwrap();
            let output = child.wait_with_output().unwrap();
            assert!(output.status.success(), "{} is out of date", self.file);
            output.stdout
        };
        let formatted = || run("rustfmt".into(), &["--edition=2024".as_ref()], text.as_bytes());
        let text = if self.file.ends_with(".rs") { formatted() } else { text.into() };
        run(hosts("compare"), &[&hosts(self.file)], &text);
    }
}

/// Without Rust's links, or its word for nothing.
fn doc(call: &Call, start: &str) -> String {
    let plain = |line: &&str| {
        let mut pieces = line.split("](");
        let first = pieces.next().unwrap().to_owned();
        let unlinked = pieces.fold(first, |text, piece| text + piece.split_once(')').unwrap().1);
        let text =
            unlinked.replace("[`", "`").replace("`]", "`").replace("`Me::", "`me:").replace("`World::", "`");
        format!("{start}{}\n", text.replace("With `None`", "With none").replace("`None`", "none"))
    };
    call.doc.iter().map(plain).collect()
}

fn each(call: &Call, write: impl Fn(&str, Sort) -> String) -> Vec<String> {
    call.parameters.iter().map(|&(name, sort)| write(name, sort)).collect()
}

fn c_type(sort: Sort) -> &'static str {
    match sort {
        Sort::Someone | Sort::Anyone => "DenizenId",
        Sort::Flag => "bool",
        Sort::Number | Sort::Yaw => "f32",
        Sort::Time => "f64",
        Sort::Whole => "u32",
        Sort::Text | Sort::Path => "*const c_char",
        Sort::Point => "DenizenVec3",
        Sort::PointOrNothing => "*const DenizenVec3",
        Sort::Handle => "u64",
        Sort::Value | Sort::Description => "*const DenizenValue",
        Sort::Nothing => unreachable!(),
    }
}

fn c_function(call: &Call) -> String {
    let mut parameters = each(call, |name, sort| format!("{name}: {}", c_type(sort)));
    let values = each(call, |name, sort| match sort {
        Sort::Someone | Sort::Handle => format!("Id::from_number({name}).into()"),
        Sort::Anyone => format!("anyone({name}).into()"),
        Sort::Flag => format!("{name}.into()"),
        Sort::Time => format!("Value::Number({name})"),
        Sort::Number | Sort::Yaw | Sort::Whole => format!("Value::Number({name}.into())"),
        Sort::Text | Sort::Path => format!("text({name}, \"{name}\")?.into()"),
        Sort::Point => format!("Value::Point({name}.into())"),
        Sort::PointOrNothing => format!("optional_point({name})"),
        _ => format!("optional_value({name})?"),
    });
    let answer = match call.answer {
        Sort::Nothing => "std::ptr::null_mut::<()>()",
        sort => {
            parameters.push(format!("answer: *mut {}", c_type(sort).trim_start_matches("*const ")));
            "answer"
        }
    };
    format!(
        "\n{}#[unsafe(no_mangle)]\npub unsafe extern \"C\" fn denizen_world_{name}(world: *mut DenizenWorld, {}) -> DenizenStatus {{
            call(world, \"{name}\", || Ok([{}]), {answer})
        }}\n",
        doc(call, "///"),
        parameters.join(", "),
        values.join(", "),
        name = call.name,
    )
}

const C: Host = Host {
    file: "c/src/calls.rs",
    declaration: |name, _| format!("fn denizen_world_{name}("),
    renamed: "hit fire_as",
};

#[test]
fn c_has_every_call() {
    let head = format!(
        "//! {NOTICE}\n\nuse std::ffi::c_char;\n\nuse denizen::{{Id, Value}};\n
        use crate::calling::{{call, optional_point, optional_value}};
        use crate::pointers::text;
        use crate::status::DenizenStatus;
        use crate::value::{{DenizenId, DenizenValue, DenizenVec3, anyone}};
        use crate::world::DenizenWorld;\n"
    );
    C.assert_current(&C.lacking().into_iter().map(c_function).fold(head, |text, function| text + &function));
}

fn pascal(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn csharp_name(name: &str, is_query: bool) -> String {
    format!("{}{}", if is_query { "Get" } else { "" }, pascal(name))
}

fn csharp_type(sort: Sort) -> &'static str {
    match sort {
        Sort::Nothing => "void",
        Sort::Someone | Sort::Anyone => "Id",
        Sort::Flag => "bool",
        Sort::Number | Sort::Yaw => "float",
        Sort::Time => "double",
        Sort::Whole => "uint",
        Sort::Text | Sort::Path => "string",
        Sort::Point => "Vector3",
        Sort::PointOrNothing => "Vector3?",
        Sort::Handle => "ulong",
        Sort::Value | Sort::Description => "Value",
    }
}

fn csharp_method(call: &Call) -> String {
    let camel = |name: &str| name[..1].to_owned() + &pascal(name)[1..];
    let is_last = |name: &str| call.parameters.last().is_some_and(|last| last.0 == name);
    let parameters = each(call, |name, sort| {
        let default = if sort == Sort::Anyone && is_last(name) { " = default" } else { "" };
        format!("{} {}{default}", csharp_type(sort), camel(name))
    });
    let mut lines = each(call, |name, sort| match sort {
        Sort::Value | Sort::Description => format!("var {0}Given = {0}.Describe(texts);", camel(name)),
        Sort::PointOrNothing => format!("DenizenVec3 {0}Given = {0}.GetValueOrDefault();", camel(name)),
        _ => String::new(),
    });
    lines.retain(|line| !line.is_empty());
    if lines.iter().any(|line| line.contains("texts")) {
        lines.insert(0, "using var texts = new Texts();".into());
    }
    let mut arguments = each(call, |name, sort| match sort {
        Sort::Someone | Sort::Anyone => format!("{}.Number", camel(name)),
        Sort::Value | Sort::Description => format!("&{}Given", camel(name)),
        Sort::PointOrNothing => format!("{0}.HasValue ? &{0}Given : null", camel(name)),
        _ => camel(name),
    });
    let (declared, returned) = match call.answer {
        Sort::Nothing => (vec![], None),
        Sort::Anyone => (vec!["ulong answer;".into()], Some("new Id(answer)")),
        Sort::Value | Sort::Description => (
            vec!["using var loan = Handle.Borrow();".into(), "DenizenValue answer;".into()],
            Some("new Value(answer)"),
        ),
        sort => (vec![format!("{} answer;", csharp_type(sort))], Some("answer")),
    };
    arguments.insert(0, "Handle".into());
    arguments.extend(returned.map(|_| "&answer".into()));
    lines.extend(declared);
    lines.push(format!("Check(denizen_world_{}({}));", call.name, arguments.join(", ")));
    lines.extend(returned.map(|answer| format!("return {answer};")));
    format!(
        "        /// <summary>\n{}        /// </summary>\n        public {} {}({})\n        {{\n            {}\n        }}\n",
        doc(call, "        ///"),
        csharp_type(call.answer),
        csharp_name(call.name, call.is_query),
        parameters.join(", "),
        lines.join("\n            "),
    )
}

#[test]
fn csharp_has_every_call() {
    let host = Host {
        file: "csharp/Denizen/Calls.g.cs",
        declaration: |name, _| format!("denizen_world_{name}("),
        renamed: C.renamed,
    };
    let methods: Vec<_> = host.lacking().into_iter().map(csharp_method).collect();
    host.assert_current(&format!(
        "// {NOTICE}\nusing System.Numerics;\nusing static Denizen.Native;\n\nnamespace Denizen\n{{\n    \
        public sealed unsafe partial class World\n    {{\n{}    }}\n}}\n",
        methods.join("\n")
    ));
}

fn godot_name(name: &str, is_query: bool) -> String {
    format!("{}{name}", if is_query { "get_" } else { "" })
}

fn godot_type(sort: Sort) -> &'static str {
    match sort {
        Sort::Nothing => "Code",
        Sort::Someone | Sort::Anyone | Sort::Whole | Sort::Handle => "i64",
        Sort::Flag => "bool",
        Sort::Number | Sort::Yaw | Sort::Time => "f64",
        Sort::Text | Sort::Path => "GString",
        Sort::Point => "Vector3",
        Sort::PointOrNothing | Sort::Value | Sort::Description => "Variant",
    }
}

fn godot_method(call: &Call) -> String {
    let is_last = |name: &str| call.parameters.last().is_some_and(|last| last.0 == name);
    let parameters = each(call, |name, sort| {
        let default = if sort == Sort::Anyone && is_last(name) { "#[opt(default = 0)] " } else { "" };
        format!("{default}{name}: {}", godot_type(sort))
    });
    let values = each(call, |name, sort| format!("(Sort::{sort:?}, {name}.to_variant())"));
    let ending = match call.answer {
        Sort::Nothing => ".map_or_else(Failure::report, |_| Code::OK)".into(),
        sort => format!(".answer(Sort::{sort:?})"),
    };
    format!(
        "{}#[func]\nfn {}(&mut self, {}) -> {} {{ self.call_by_name(\"{}\", &[{}]){ending} }}\n",
        doc(call, "///"),
        godot_name(call.name, call.is_query),
        parameters.join(", "),
        godot_type(call.answer),
        call.name,
        values.join(", "),
    )
}

#[test]
fn godot_has_every_call() {
    let host = Host {
        file: "godot/src/world/calls.rs",
        declaration: |name, is_query| format!("fn {}(", godot_name(name, is_query)),
        renamed: "hit fire_as set_var signal answer emit",
    };
    let methods: Vec<_> = host.lacking().into_iter().map(godot_method).collect();
    host.assert_current(&format!(
        "//! {NOTICE}\n\nuse denizen_hosts_shared::Sort;\nuse godot::prelude::*;\n
        use super::DenizenWorld;\nuse super::calling::Answered;\nuse crate::failure::{{Code, Failure}};\n
        #[godot_api(secondary)]\nimpl DenizenWorld {{\n{}}}\n",
        methods.join("\n")
    ));
}
