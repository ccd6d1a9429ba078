//! The `denizen` program.

mod arguments;
mod assets;
mod bake;
mod brain;
mod check;
mod console;
mod fgd;
mod info;
mod json;
mod junit;
mod loading;
mod narration;
mod new;
mod outputs;
mod path;
mod picture;
mod play;
mod playtest;
mod replay;
mod run;
mod serve;
mod story;
mod terminal;
mod test;
mod trails;
mod words;

use std::process::ExitCode;

use clap::Parser;
use denizen::{Error, ErrorKind};

use arguments::{Arguments, Command};

/// The exit code for unusable input or arguments.
const UNUSABLE: u8 = 2;

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::try_parse().unwrap_or_else(|refusal| {
        if refusal.use_stderr() && std::env::args_os().any(|word| word == "--json") {
            let text = refusal.to_string();
            let lines = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
            let cause = lines.map(str::trim).collect::<Vec<_>>().join(" ");
            terminal::print(&json::error(&Error::new(ErrorKind::InvalidValue, cause)).to_string());
        }
        terminal::require_written(
            refusal.print().or_else(|error| if refusal.use_stderr() { Ok(()) } else { Err(error) }),
        );
        std::process::exit(refusal.exit_code())
    });
    let mut has_passed = true;
    let report = match command {
        Command::New(arguments) => new::new(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Console(arguments) => console::console(&arguments, json),
        Command::Play(arguments) => play::play(&arguments, json),
        Command::Playtest(arguments) => playtest::playtest(&arguments, &mut has_passed),
        Command::Serve(arguments) => serve::serve(&arguments, json, &mut has_passed),
        Command::Fgd(arguments) => fgd::fgd(&arguments),
        Command::Info(arguments) => info::info(&arguments),
        Command::Path(arguments) => path::path(&arguments),
        Command::Check(arguments) => check::check(&arguments, &mut has_passed),
        Command::Replay(arguments) => replay::replay(&arguments, &mut has_passed),
        Command::Brain(arguments) => brain::brain(&arguments),
        Command::Assets(source) => assets::assets(&source),
        Command::Bake(arguments) => bake::bake(&arguments),
        Command::Test(arguments) => test::test(&arguments, &mut has_passed),
    };

    match report {
        Ok(report) if json => terminal::print(&report.json.to_string()),
        Ok(report) => terminal::print(
            &report.lines.iter().map(|line| terminal::plain(line)).collect::<Vec<_>>().join("\n"),
        ),
        Err(error) => {
            terminal::show_error("error", &error);
            if json {
                terminal::print(&json::error(&error).to_string());
            }
            return ExitCode::from(UNUSABLE);
        }
    }
    if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A command's result, for people and for programs.
pub struct Report {
    lines: Vec<String>,
    json: serde_json::Value,
}
