//! Failures as codes with messages, and the wall that no panic crosses.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use denizen::ErrorKind;

/// How a call went. `denizen_last_error` says more of a failure.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DenizenStatus {
    /// It succeeded.
    Ok = 0,
    /// A pointer that is needed is null.
    NullPointer = 1,
    /// A number is not finite or is out of range, a struct's size is wrong, or text is not UTF-8.
    InvalidValue = 2,
    /// An id belongs to something that has left the world, or was never in it.
    StaleId = 3,
    /// A name matches no kind, variable, entity or the like.
    UnknownName = 4,
    /// A file could not be read or written, or a port is taken.
    Io = 5,
    /// A file, a save or an update is cut short, malformed or of another format.
    Format = 6,
    /// A script failed to load or to run.
    Script = 7,
    /// The input is larger than a stated limit.
    Limit = 8,
    /// This build or release of the library lacks what was asked for.
    Unsupported = 9,
    /// The handle is in use, by another thread or by the call that this one was made from.
    Busy = 10,
    /// Denizen has a bug. The handles of that call refuse all later ones, and can only be freed.
    Internal = 11,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) struct Failure {
    status: DenizenStatus,
    message: String,
}

impl Failure {
    pub(crate) fn new(status: DenizenStatus, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(DenizenStatus::InvalidValue, message)
    }

    pub(crate) fn null(what: &str) -> Self {
        Self::new(DenizenStatus::NullPointer, format!("`{what}` is null"))
    }

    fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let said = payload.downcast_ref::<String>().map(String::as_str);
        let said = said.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Self::new(DenizenStatus::Internal, format!("a bug in Denizen: {said}"))
    }
}

impl From<denizen::Error> for Failure {
    fn from(error: denizen::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Io => DenizenStatus::Io,
            ErrorKind::Format => DenizenStatus::Format,
            ErrorKind::Script => DenizenStatus::Script,
            ErrorKind::UnknownName => DenizenStatus::UnknownName,
            ErrorKind::StaleId => DenizenStatus::StaleId,
            ErrorKind::Limit => DenizenStatus::Limit,
            _ => DenizenStatus::InvalidValue,
        };
        Self::new(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> DenizenStatus {
    // Nothing half-changed is seen again, since a panic poisons the handles that were locked.
    let outcome = catch_unwind(AssertUnwindSafe(body));
    let Err(failure) = outcome.unwrap_or_else(|payload| Err(Failure::of_panic(&*payload))) else {
        return DenizenStatus::Ok;
    };
    let message = CString::new(failure.message.replace('\0', " ")).unwrap_or_default();
    // A destructor of the host's may call in after this thread's storage has gone.
    _ = LAST_ERROR.try_with(|last| last.replace(message));
    failure.status
}

/// Why this thread's last failed call failed. It is never null, and lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn denizen_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
