//! Time, help and leaving.

use denizen_core::Result;
use denizen_core::internal::did_you_mean;

use super::{Action, Call, Command, SECTIONS, all, command, print};
use crate::console::usage::{Arguments, Item, items};
use crate::console::words;

pub const COMMANDS: &[Command] = &[
    command("help [COMMAND]", "Lists the commands, or explains those that have these words", help),
    Command { usage: "step [TICKS]", help: "Lets one tick pass, or several", action: Action::Pass(step) },
    Command { usage: "run SECONDS", help: "Lets some time pass", action: Action::Pass(run) },
    Command { usage: "quit", help: "Leaves the console, or ends a script", action: Action::Quit },
    Command { usage: "exit", help: "As `quit`", action: Action::Quit },
];

const WIDTH: usize = 78;

fn step(arguments: &Arguments, _: u32) -> u64 {
    arguments.get("TICKS").and_then(|ticks| ticks.parse().ok()).unwrap_or(1)
}

fn run(arguments: &Arguments, tick_rate: u32) -> u64 {
    let seconds = arguments.get("SECONDS").and_then(words::number).unwrap_or_default();
    (seconds * f64::from(tick_rate)).round() as u64
}

fn keywords(command: &Command) -> Vec<&'static str> {
    let required = items(command.usage).0.into_iter();
    required.filter(|item| matches!(item, Item::Keyword(word) if *word != "at")).map(Item::name).collect()
}

fn help(call: &mut Call<'_>) -> Result<()> {
    let topic = call.text("COMMAND").to_lowercase();
    if topic.is_empty() {
        return print(call, overview());
    }
    let is_about = |command: &&Command| topic.split(' ').all(|word| keywords(command).contains(&word));
    let found: Vec<&Command> = all().filter(is_about).collect();
    if found.is_empty() {
        let names: Vec<String> = all().map(|command| keywords(command).join(" ")).collect();
        return Err(did_you_mean(
            "command",
            &topic,
            names.iter().flat_map(|name| name.split(' ').chain([name.as_str()])),
        ));
    }
    for command in found {
        call.say(command.usage.to_owned());
        call.say(format!("    {}", command.help));
    }
    Ok(())
}

/// The names of the commands, on one screen.
fn overview() -> Vec<String> {
    let mut lines = Vec::new();
    for (title, commands) in SECTIONS {
        let mut names: Vec<String> = commands.iter().map(|command| keywords(command).join(" ")).collect();
        names.dedup();
        let mut line = format!("{title}:");
        for name in names {
            if line.len() + name.len() + 2 > WIDTH {
                lines.push(std::mem::replace(&mut line, "   ".to_owned()));
            }
            line += &format!(" {name},");
        }
        lines.push(line.trim_end_matches(',').to_owned());
    }
    let notes = [
        "`help npc add` explains one, and `help npc` several. `at SECONDS` delays one.",
        "WHO is a name or an id. Where it may be left out, it is the selected NPC.",
    ];
    lines.extend(notes.map(str::to_owned));
    lines
}
