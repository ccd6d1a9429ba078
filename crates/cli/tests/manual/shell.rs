//! A page's `denizen` commands and console scripts are run beside a copy of the examples.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::pages::{Block, Page, assert_each_page};
use crate::sandbox::Sandbox;

/// It would serve for ever, so it is ended once it has given its address.
fn play(sandbox: &Sandbox, folder: &str, words: &[&str]) -> Result<(), String> {
    let mut child = sandbox.command(folder, words).arg("--no-open").stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    _ = child.kill();
    child.wait().unwrap();
    if line.contains("http://") {
        Ok(())
    } else {
        Err(format!("`denizen {}` served nothing", words.join(" ")))
    }
}

/// Other programs, such as `cargo test` and `cmake`, are left out.
fn run_commands(sandbox: &Sandbox, block: &Block) -> Result<(), String> {
    let mut folder = ".";
    for command in block.text.lines().flat_map(|line| line.split('#').next().unwrap().split("&&")) {
        let mut words: Vec<_> = command.split_whitespace().collect();
        if words.starts_with(&["cargo", "run", "--release", "--"]) {
            words.splice(..4, ["denizen"]);
        }
        match words[..] {
            ["cd", to] => folder = to,
            ["denizen", ref words @ ..] if words.first() == Some(&"play") => play(sandbox, folder, words)?,
            ["denizen", ref words @ .., ">", file] => {
                sandbox.write(format!("{folder}/{file}"), sandbox.run(folder, words)?);
            }
            ["denizen", ref words @ ..] => _ = sandbox.run(folder, words)?,
            [first, ref rest @ ..] if first != "cargo" && rest.contains(&"denizen") => {
                return Err(format!("`{command}` must start with `denizen` to be run"));
            }
            _ => {}
        }
    }
    Ok(())
}

fn run_script(sandbox: &Sandbox, block: &Block) -> Result<(), String> {
    let project = block.text.lines().next().and_then(|line| line.strip_prefix("# In "));
    let project = project.ok_or("a console script starts with its project, as in `# In examples/outpost`")?;
    sandbox.write("script.txt", &block.text);
    sandbox.run(".", &["run", project, "--script", "script.txt", "--seconds", "10"]).map(|_| ())
}

fn check(page: &Page) -> Result<(), String> {
    let sandbox = Sandbox::new();
    for block in page.blocks_in(&["sh", "console"]) {
        let run = if block.language == "sh" { run_commands } else { run_script };
        run(&sandbox, block).map_err(|error| format!("{}: {error}", block.place))?;
    }
    Ok(())
}

#[test]
fn every_command_and_console_script_runs() {
    assert_each_page(check);
}

#[test]
fn one_that_does_not_run_is_caught() {
    let mistakes = [
        ("sh", "denizen new a && cd a\ndenizen run . --secnds 1", "--seconds"),
        ("sh", "denizen play nowhere", "served nothing"),
        ("sh", "echo help | denizen console .", "must start"),
        ("console", "# In examples/warcamp\nat 2 npc add orcc", "`orc`"),
        ("console", "npc add orc", "starts with its project"),
    ];
    for (language, text, words) in mistakes {
        let error = check(&Page::parse("new.md", &format!("```{language}\n{text}\n```"))).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}
