//! Refusals, as Godot reports them: an error in the log, and an `Error` code or an empty value for the caller.

use std::cell::RefCell;

use denizen::{ErrorKind, Problem, Severity};
pub use godot::global::Error as Code;
use godot::prelude::*;

pub type Result<T> = std::result::Result<T, Failure>;

pub struct Failure {
    code: Code,
    pub message: String,
}

thread_local! {
    static LAST: RefCell<String> = const { RefCell::new(String::new()) };
}

impl Failure {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// Names the node at fault.
    pub fn of(self, node: &Gd<impl Inherits<Node>>) -> Self {
        Self { message: format!("{}: {}", node.upcast_ref().get_path(), self.message), ..self }
    }

    pub fn report(self) -> Code {
        godot_error!("Denizen: {}", self.message);
        LAST.set(self.message);
        self.code
    }
}

impl From<denizen::Error> for Failure {
    fn from(error: denizen::Error) -> Self {
        let code = match error.kind() {
            ErrorKind::Io => Code::ERR_CANT_OPEN,
            ErrorKind::Format => Code::ERR_INVALID_DATA,
            ErrorKind::Script => Code::ERR_SCRIPT_FAILED,
            ErrorKind::UnknownName => Code::ERR_CANT_RESOLVE,
            ErrorKind::StaleId => Code::ERR_DOES_NOT_EXIST,
            ErrorKind::InvalidValue => Code::ERR_INVALID_PARAMETER,
            ErrorKind::Limit => Code::ERR_PARAMETER_RANGE_ERROR,
            _ => Code::FAILED,
        };
        Self::new(code, error.to_string())
    }
}

pub fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(Code::ERR_INVALID_PARAMETER, message)
}

pub fn last_message() -> String {
    LAST.with_borrow(String::clone)
}

pub fn code_of(outcome: Result<()>) -> Code {
    outcome.map_or_else(Failure::report, |()| Code::OK)
}

pub fn reported<T>(outcome: Result<T>) -> Option<T> {
    outcome.map_err(Failure::report).ok()
}

pub fn warn_of(problems: &[Problem]) {
    for problem in problems.iter().filter(|problem| problem.severity != Severity::Note) {
        godot_warn!("Denizen: {problem}");
    }
}
