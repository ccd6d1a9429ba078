//! The console on a terminal: a prompt, history, completion and hints.

use std::borrow::Cow;
use std::cell::RefCell;
use std::path::PathBuf;

use denizen::{Console, Error, ErrorKind, Result};
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use super::cannot_read;
use super::session::Session;
use crate::loading::path_from_env;
use crate::{terminal, words};

const HISTORY_LINES: usize = 1000;

/// Until `quit` or the end of the input.
pub fn converse(session: Session, title: &str) -> Result<Session> {
    let config = Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_LINES);
    let interruption = session.interruption.clone();
    signal_hook::flag::register(signal_hook::consts::SIGINT, interruption).map_err(cannot_read)?;
    let session = RefCell::new(session);
    let mut editor: Editor<Prompter<'_>, FileHistory> =
        Editor::with_config(config.map_err(cannot_read)?.build()).map_err(cannot_read)?;
    editor.set_helper(Some(Prompter(&session)));
    let mut history = history_file();
    if let Some(file) = &history {
        // There is none the first time.
        _ = editor.load_history(file);
    }
    terminal::print(&terminal::plain(&format!(
        "{title}: time passes by `step` and `run`. Try `help`, and Tab."
    )));
    while !session.borrow().console.has_quit() {
        let prompt = prompt(&session.borrow());
        let typed = match editor.readline(&prompt) {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(cannot_read(error)),
        };
        // Kept at once, so that a console that is killed loses none.
        if editor.add_history_entry(&typed).unwrap_or(false)
            && let Some(file) = &history
            && let Err(cause) = editor.append_history(file)
        {
            let error = Error::new(ErrorKind::Io, format!("the history is not kept: {cause}"));
            terminal::show_error("warning", &error.in_file(file.display()));
            history = None;
        }
        // A paste may hold several.
        for line in typed.lines().take_while(|_| !session.borrow().console.has_quit()) {
            session.borrow_mut().enter(line, None);
        }
    }
    drop(editor);
    Ok(session.into_inner())
}

fn prompt(session: &Session) -> String {
    let world = &session.world;
    let selected = session.console.selected().filter(|&id| world.someone(id).is_ok());
    let who = selected.map(|id| format!(" {}", words::called(world, id))).unwrap_or_default();
    terminal::plain(&format!("[{:.2} s{who}]> ", world.time()))
}

fn history_file() -> Option<PathBuf> {
    let users = || {
        let folder = path_from_env("XDG_STATE_HOME").or_else(|| path_from_env("LOCALAPPDATA"));
        Some(folder.or_else(|| Some(path_from_env("HOME")?.join(".local/state")))?.join("denizen/history"))
    };
    let file = path_from_env("DENIZEN_HISTORY").or_else(users)?;
    // If this fails, so does the first write, which is reported.
    _ = std::fs::create_dir_all(file.parent()?);
    Some(file)
}

struct Prompter<'a>(&'a RefCell<Session>);

/// The rest of a usage, which is shown and never typed in.
struct Usage(String);

impl Hint for Usage {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Completer for Prompter<'_> {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let session = self.0.borrow();
        let (start, words) = session.console.complete(&session.world, &line[..cursor]);
        let pair = |word: String| Pair { replacement: format!("{word} "), display: word };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}

impl Hinter for Prompter<'_> {
    type Hint = Usage;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Usage> {
        Console::hint(line).filter(|_| cursor == line.len()).map(Usage)
    }
}

impl Highlighter for Prompter<'_> {
    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        format!("\x1b[2m{hint}\x1b[0m").into()
    }
}

impl Validator for Prompter<'_> {}

impl Helper for Prompter<'_> {}
