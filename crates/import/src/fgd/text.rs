//! Writes classes in each editor's dialect.

use super::class::{Class, Key, Sort, text};
use super::{Audience, Editor, ports};

/// Older editors refuse a longer string.
const LONGEST_STRING: usize = 120;

/// Whether it can stand bare, as a class, a key or an input does.
pub fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && word.len() <= LONGEST_STRING / 2
        && !["input", "output"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Whether it comes back from quotes as it is. The editors agree on no escapes and on no encoding.
pub fn is_quotable(text: &str) -> bool {
    text.chars().all(is_plain) && text.len() <= LONGEST_STRING && text == text.trim()
}

fn is_plain(letter: char) -> bool {
    matches!(letter, ' '..='~') && !matches!(letter, '"' | '\\')
}

fn quoted(text: &str) -> String {
    let letters = text.chars().take(LONGEST_STRING).map(|letter| if is_plain(letter) { letter } else { '?' });
    format!("\"{}\"", letters.collect::<String>())
}

pub fn write(classes: &[Class], audience: Audience) -> String {
    let mut lines =
        vec!["// Written by `denizen fgd`. Run that again when the project's kinds change.".to_owned()];
    for class in classes {
        lines.extend([String::new(), header(class, audience), "[".to_owned()]);
        lines.extend(body(class, audience.editor).into_iter().map(|line| format!("    {line}")));
        lines.push("]".to_owned());
    }
    lines.join("\n") + "\n"
}

fn header(class: &Class, audience: Audience) -> String {
    let mut words = vec![match class.bounds {
        Some([[left, back, bottom], [right, front, top]]) => {
            format!("@PointClass size({left} {back} {bottom}, {right} {front} {top})")
        }
        None => "@SolidClass".to_owned(),
    }];
    words.extend(class.colour.map(|[red, green, blue]| format!("color({red} {green} {blue})")));
    words.extend(class.model.as_deref().and_then(|file| model(file, audience)));
    format!("{} = {} : {}", words.join(" "), class.name, quoted(&class.help))
}

/// Only a file that the editor can draw, since it shows an error in place of the box for any other.
fn model(file: &str, audience: Audience) -> Option<String> {
    match (audience.editor, crate::extension(file.as_ref()).as_str()) {
        (Editor::TrenchBroom, "mdl") => Some(format!("model({{ \"path\": {} }})", quoted(file))),
        (Editor::TrenchBroom, "gltf" | "glb") => {
            let scale = 1.0 / audience.frame.metres_per_unit();
            Some(format!("model({{ \"path\": {}, \"scale\": {scale:.3} }})", quoted(file)))
        }
        (_, "mdl") => Some(format!("studio({})", quoted(file))),
        _ => None,
    }
}

fn body(class: &Class, editor: Editor) -> Vec<String> {
    let mut lines: Vec<String> = class.keys.iter().flat_map(|key| key_lines(key, editor)).collect();
    if editor == Editor::Hammer {
        lines.extend(
            class.inputs.iter().map(|input| format!("input {input}({}) : \"\"", ports::input_type(input))),
        );
        lines.extend(
            class
                .outputs
                .iter()
                .map(|output| format!("output {output}({}) : \"\"", ports::output_type(output))),
        );
    } else {
        let as_key = |output: &&str| text(output, output).help("target,input,parameter,delay,times");
        lines.extend(class.outputs.iter().flat_map(|output| key_lines(&as_key(output), editor)));
    }
    lines
}

fn key_lines(key: &Key, editor: Editor) -> Vec<String> {
    let is_hammer = editor == Editor::Hammer;
    // A choice that is a whole number goes bare.
    let choice = |value: &str| if value.parse::<u32>().is_ok() { value.to_owned() } else { quoted(value) };
    let (sort, list): (_, Vec<String>) = match &key.sort {
        Sort::Name => ("target_source", Vec::new()),
        Sort::Target => ("target_destination", Vec::new()),
        // An editor may fill an empty number with 0, which is not the same as none.
        Sort::Number if editor != Editor::Jack && !key.default.is_empty() => ("float", Vec::new()),
        Sort::Vector if is_hammer => ("vector", Vec::new()),
        Sort::Angles if is_hammer => ("angle", Vec::new()),
        Sort::Choices(choices) => (
            "choices",
            choices.iter().map(|(value, label)| format!("{} : {}", choice(value), quoted(label))).collect(),
        ),
        Sort::Flags(flags) => {
            let line = |&(bit, label, is_set): &(u32, &str, bool)| {
                format!("{bit} : {} : {}", quoted(label), u8::from(is_set))
            };
            ("flags", flags.iter().map(line).collect())
        }
        _ => ("string", Vec::new()),
    };
    let mut line = format!("{}({sort})", key.name);
    if sort != "flags" {
        line += &format!(" : {}", quoted(&key.label));
        if !key.default.is_empty() {
            line += &format!(
                " : {}",
                if sort == "choices" { choice(&key.default) } else { quoted(&key.default) }
            );
        }
        if !key.help.is_empty() {
            line += &format!("{} : {}", if key.default.is_empty() { " :" } else { "" }, quoted(&key.help));
        }
    }
    if list.is_empty() {
        return vec![line];
    }
    let entries = list.into_iter().map(|entry| format!("    {entry}"));
    [line + " =", "[".to_owned()].into_iter().chain(entries).chain(["]".to_owned()]).collect()
}
