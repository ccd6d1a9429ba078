//! `denizen console`.

mod editor;
mod session;

use std::io::IsTerminal;

use clap::Args;
use denizen::{Error, ErrorKind, Result, Seed, Text};

use crate::arguments::Source;
use crate::{Report, loading, terminal};
use session::Session;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Where the random numbers start
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Ticks per second [default: the project's, or 30]
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u32).range(1..=1000))]
    tick_rate: Option<u32>,
    /// easy, normal or hard [default: the project's, or normal]
    #[arg(long)]
    difficulty: Option<denizen::Difficulty>,
}

pub fn console(arguments: &Arguments, wants_json: bool) -> Result<Report> {
    let project = loading::load(&arguments.source, |builder| {
        loading::overridden(builder, arguments.tick_rate, arguments.difficulty)
    })?;
    let session = Session::new(&project, Seed(arguments.seed), wants_json)?;
    let is_typed = std::io::stdin().is_terminal() && std::io::stdout().is_terminal() && !wants_json;
    let session =
        if is_typed { editor::converse(session, &loading::title(&project)) } else { read_piped(session) };
    Ok(session?.report())
}

fn cannot_read(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot read the input: {cause}"))
}

fn read_piped(mut session: Session) -> Result<Session> {
    for (line, number) in Text::lines(std::io::stdin().lock(), "standard input").zip(1..) {
        let line = line?;
        terminal::show_problems(line.problem.as_slice());
        for command in line.text.lines() {
            session.enter(command, Some(number));
        }
        if session.console.has_quit() {
            break;
        }
    }
    Ok(session)
}
