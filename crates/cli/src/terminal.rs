//! Standard output and standard error. A closed pipe is no fault.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use denizen::{Error, Problem, Severity, Text};

/// A bake shorter than this is not worth a word.
const QUIET: Duration = Duration::from_millis(700);

pub fn print(text: &str) {
    require_written(writeln!(std::io::stdout(), "{text}"));
}

/// Ends the program if its results cannot be delivered, as on a full disk.
pub fn require_written(written: std::io::Result<()>) {
    if let Err(error) = written.and_then(|()| std::io::stdout().flush())
        && error.kind() != std::io::ErrorKind::BrokenPipe
    {
        warn(&format!("error: cannot write to standard output: {error}"));
        std::process::exit(crate::UNUSABLE.into());
    }
}

pub fn warn(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", plain(text));
}

/// Names come from levels and scripts, and must not be able to drive the terminal.
pub fn plain(text: &str) -> String {
    text.chars()
        .map(
            |letter| {
                if letter.is_control() { letter.escape_default().to_string() } else { letter.to_string() }
            },
        )
        .collect()
}

pub fn show_problems(problems: &[Problem]) {
    for problem in problems {
        warn(&format!("{}: {problem}", if problem.severity == Severity::Note { "note" } else { "warning" }));
    }
}

/// With the line at fault, where that is in a short text file.
pub fn show_error(label: &str, error: &Error) {
    const LONGEST_FILE: u64 = 4 << 20;
    const LONGEST_LINE: usize = 160;
    warn(&format!("{label}: {error}"));
    let quoted = error.file().zip(error.line()).and_then(|(file, line)| {
        std::fs::metadata(file).ok().filter(|facts| facts.is_file() && facts.len() <= LONGEST_FILE)?;
        let read = Text::read(file).ok()?;
        let text = read.text.lines().nth((line as usize).checked_sub(1)?)?.trim().replace('\t', " ");
        (1..=LONGEST_LINE).contains(&text.len()).then(|| format!("{line:>6} | {text}"))
    });
    if let Some(line) = quoted {
        warn(&line);
    }
}

/// A bar on a terminal, and otherwise a line at each quarter.
pub fn bake_progress() -> impl Fn(usize, usize) + Send + Sync {
    const WIDTH: usize = 32;
    let is_terminal = std::io::stderr().is_terminal();
    // A command may bake many times, and each bake is timed from its own first tile.
    let shown = Mutex::new((0, Instant::now()));
    move |done, all| {
        let stage = done * if is_terminal { WIDTH } else { 4 } / all.max(1);
        let Ok(mut shown) = shown.lock() else { return };
        let (last_stage, began) = &mut *shown;
        if done <= 1 {
            *began = Instant::now();
        }
        if std::mem::replace(last_stage, stage) == stage || stage == 0 || began.elapsed() < QUIET {
            return;
        }
        let _ = match (is_terminal, done == all) {
            (true, true) => write!(std::io::stderr(), "\r\x1b[K"),
            (true, false) => {
                write!(std::io::stderr(), "\rbaking [{:<WIDTH$}] {done} of {all} tiles", "#".repeat(stage))
            }
            (false, _) => writeln!(std::io::stderr(), "baking: {done} of {all} tiles"),
        };
    }
}
