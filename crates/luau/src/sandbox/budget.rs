//! Counts a script's work. A step is a call, a return or a turn of a loop.

use std::cell::{Cell, RefCell};

use denizen_core::Error;
use mlua::Result;

use crate::failure::script_error;

#[derive(Clone, Copy)]
pub struct Allowance {
    steps: usize,
    /// All that may be allocated, whether or not it is still in use.
    pub bytes: usize,
}

/// For each file.
pub const LOADING: Allowance = Allowance { steps: 250_000, bytes: 64 << 20 };
/// For each later call of a function.
pub const CALLING: Allowance = Allowance { steps: 100_000, bytes: 16 << 20 };
/// For a function that has lately run away.
pub const PROBATION: Allowance = Allowance { steps: 2_000, bytes: 1 << 20 };
/// For each run of a scenario test, which earns more steps as its world runs. Its garbage is collected.
pub const TESTING: Allowance = Allowance { steps: 2_000_000, bytes: 128 << 20 };

#[derive(Default)]
pub struct Budget {
    granted: Cell<usize>,
    left: Cell<usize>,
    /// Raised again at every later step, so that no script can catch it and go on.
    ending: RefCell<Option<Error>>,
}

impl Budget {
    pub fn grant(&self, allowance: Allowance) {
        self.granted.set(allowance.steps);
        self.left.set(allowance.steps);
        self.ending.take();
    }

    /// Allows some more steps, unless the call is ending.
    pub fn extend(&self, steps: usize) {
        if self.ending.borrow().is_none() {
            self.granted.set(self.granted.get().saturating_add(steps));
            self.left.set(self.left.get().saturating_add(steps));
        }
    }

    pub fn left(&self) -> usize {
        self.left.get()
    }

    /// Whether the last call was ended for using too much.
    pub fn is_spent(&self) -> bool {
        self.ending.borrow().is_some()
    }

    /// Takes one step. `locate` gives the file and line, should it be one too many.
    pub fn step<'a>(&self, locate: impl FnOnce() -> Option<(&'a str, u32)>) -> Result<()> {
        self.spend(1, locate)
    }

    /// Takes steps for work that is done outside the VM.
    pub fn charge(&self, steps: usize) -> Result<()> {
        self.spend(steps, || None)
    }

    fn spend<'a>(&self, steps: usize, locate: impl FnOnce() -> Option<(&'a str, u32)>) -> Result<()> {
        if let Some(left) = self.left.get().checked_sub(steps) {
            self.left.set(left);
            return Ok(());
        }
        let steps = self.granted.get();
        let error = script_error(format!("the script took more than {steps} steps; does it loop for ever?"));
        Err(self.end_with(match locate() {
            Some((file, line)) => error.in_file(file).at_line(line),
            None => error,
        }))
    }

    /// Ends the call with `error`, unless it is already ending with another.
    pub fn end_with(&self, error: Error) -> mlua::Error {
        self.left.set(0);
        mlua::Error::external(self.ending.borrow_mut().get_or_insert(error).clone())
    }
}
