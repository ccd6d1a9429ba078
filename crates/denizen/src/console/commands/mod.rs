//! Every command, declared once. Parsing, hints, help and completion all come from its usage.

mod combat;
mod level;
mod lists;
mod npcs;
mod orders;
mod player;
mod region;
mod reports;
mod session;
pub mod settings;
mod tables;

use denizen_core::Result;

use super::call::Call;
use super::usage::Arguments;

#[derive(Debug)]
pub struct Command {
    pub usage: &'static str,
    pub help: &'static str,
    pub action: Action,
}

#[derive(Debug)]
pub enum Action {
    Do(fn(&mut Call<'_>) -> Result<()>),
    /// Lets some ticks pass. It is given the tick rate.
    Pass(fn(&Arguments, u32) -> u64),
    Quit,
}

const fn command(usage: &'static str, help: &'static str, act: fn(&mut Call<'_>) -> Result<()>) -> Command {
    Command { usage, help, action: Action::Do(act) }
}

fn print(call: &mut Call<'_>, lines: Vec<String>) -> Result<()> {
    call.console.replies.extend(lines);
    Ok(())
}

/// Of two usages that fit a line, the first wins.
const SECTIONS: &[(&str, &[Command])] = &[
    ("The console", session::COMMANDS),
    ("Looking", reports::COMMANDS),
    ("Lists", lists::COMMANDS),
    ("NPCs", npcs::COMMANDS),
    ("Spawns", region::COMMANDS),
    ("Settings", settings::COMMANDS),
    ("Orders", orders::COMMANDS),
    ("Fights", combat::COMMANDS),
    ("The player", player::COMMANDS),
    ("The level", level::COMMANDS),
];

pub fn all() -> impl Iterator<Item = &'static Command> {
    SECTIONS.iter().flat_map(|section| section.1)
}

impl Command {
    pub fn begins_with(&self, word: &str) -> bool {
        self.usage.split(' ').next().is_some_and(|first| first.eq_ignore_ascii_case(word))
    }
}

#[cfg(test)]
mod tests {
    use super::super::usage::{Item, items};

    #[test]
    fn a_usage_has_only_known_placeholders_and_none_twice() {
        for command in super::all() {
            let (required, options) = items(command.usage);
            let all: Vec<Item> = required.into_iter().chain(options.into_iter().flatten()).collect();
            for (index, item) in all.iter().enumerate() {
                let is_unknown = matches!(item, Item::Keyword(word) if word.contains(char::is_uppercase));
                assert!(!is_unknown && !all[..index].contains(item), "{}: {}", command.usage, item.name());
            }
        }
    }

    #[test]
    fn the_manual_has_every_command() {
        let manual = include_str!("../../../../../docs/console.md").replace("\\|", "|");
        for command in super::all() {
            let required = command.usage.split(" [").next().unwrap();
            assert!(manual.contains(&format!("`{required}")), "{}", command.usage);
        }
    }
}
