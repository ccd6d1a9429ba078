//! One VM, with a project's files loaded into it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use denizen_core::internal::{MeInternals, RESTING, Ration};
use denizen_core::{Error, ErrorKind, Id, Me, Result};
use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, MultiValue, Table, Value};

use crate::build::Returned;
use crate::compile::File;
use crate::failure::{chunk_name, explain, file_of_chunk, out_of_memory, script_error};
use crate::me::loan::Loan;
use crate::me::variables::{self, OnLoan};
use crate::sandbox::budget::{self, Allowance, Budget};
use crate::sandbox::{self, freeze, globals};
use crate::script::Program;
use crate::{build, me, modules, values};

/// The least garbage that is worth a collection, in bytes.
const LEAST_GARBAGE: usize = 1 << 20;

/// What all files together may leave for their functions. Every thread has a copy.
const MOST_BYTES_KEPT: usize = 256 << 20;
/// A VM can hold only so many of its values for us.
const MOST_FUNCTIONS: usize = 250_000;

/// What a VM's built-in functions share.
pub struct Context {
    pub program: Arc<Program>,
    pub budget: Budget,
    pub loan: Loan,
    /// Those that can run after loading. Loading is deterministic, so every VM numbers them alike.
    pub functions: RefCell<Vec<Function>>,
    /// The lists and records that the running function has from variables.
    pub on_loan: RefCell<Vec<OnLoan>>,
}

impl Context {
    pub fn new(files: Arc<[File]>) -> Rc<Self> {
        Rc::new(Self {
            program: Arc::new(Program { files }),
            budget: Budget::default(),
            loan: Loan::default(),
            functions: RefCell::default(),
            on_loan: RefCell::default(),
        })
    }
}

pub struct Vm {
    lua: Lua,
    context: Rc<Context>,
    me: Table,
    collect_at: Cell<usize>,
}

impl Vm {
    pub fn load(files: Arc<[File]>) -> Result<(Self, Returned)> {
        let vm = Self::new(files.clone()).map_err(|error| explain(&error, &files))?;
        let mut returned = Returned::default();
        for (index, file) in files.iter().enumerate() {
            vm.run(index, file, &mut returned).map_err(|error| error.in_file(&file.name))?;
        }
        Ok((vm, returned))
    }

    fn new(files: Arc<[File]>) -> mlua::Result<Self> {
        let context = Context::new(files);
        let lua = sandbox::open(&context)?;
        build::install(&lua, &context)?;
        modules::install(&lua, &context)?;
        let me = me::install(&lua, &context)?;
        sandbox::seal(&lua, &context, &me)?;
        Ok(Self { lua, context, me, collect_at: Cell::new(0) })
    }

    fn run(&self, index: usize, file: &File, returned: &mut Returned) -> Result<()> {
        globals::check(&self.lua, &file.survey)?;
        let known = self.context.functions.borrow().len();
        self.metered(budget::LOADING, || {
            let chunk = self.lua.load(&file.bytecode).set_name(chunk_name(index)).set_mode(ChunkMode::Binary);
            let results: MultiValue = chunk.call(())?;
            if file.is_required {
                modules::keep(&self.lua, &self.context, index, results.front())?;
            }
            // One that is required may lie among the kinds, and be only a module.
            if file.is_source && (!file.is_required || build::holds_contents(&results)) {
                build::gather(&self.context, results, returned)?;
            }
            Ok(())
        })?;
        self.check_what_is_kept()?;
        let functions = self.context.functions.borrow()[known..].to_vec();
        let files = &self.context.program.files;
        freeze::all_reached(&self.lua, files, functions.into_iter().map(Value::Function).collect())
            .map_err(|error| explain(&error, files))
    }

    fn check_what_is_kept(&self) -> Result<()> {
        let is_full = || self.lua.used_memory() > MOST_BYTES_KEPT;
        let excess = if self.context.functions.borrow().len() > MOST_FUNCTIONS {
            format!("{MOST_FUNCTIONS} functions")
        } else if is_full() && self.lua.gc_collect().map(|()| self.lua.gc_stop()).is_ok() && is_full() {
            format!("{} MiB", MOST_BYTES_KEPT >> 20)
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Limit, format!("with this one, the scripts keep more than {excess}")))
    }

    /// Calls a function with `me` and `word`, and reads the first two values that it returns. `key` stands for it in the world.
    pub fn call<T>(
        &self,
        (index, key): (usize, u64),
        me: &mut Me<'_>,
        word: Option<&str>,
        read: impl FnOnce(&Self, Value, Value) -> mlua::Result<T>,
    ) -> Result<T> {
        let functions = self.context.functions.borrow();
        let function = functions.get(index).ok_or_else(|| script_error("the scripts loaded differently"))?;
        let allowance = match me.ration(key) {
            Ration::Full => budget::CALLING,
            Ration::Short => budget::PROBATION,
            Ration::Nothing => {
                return Err(self.blame(function, script_error(RESTING)));
            }
        };
        let result = self.metered(allowance, || {
            let outer = self.context.on_loan.take();
            let results = self.context.loan.during(me, || function.call((&self.me, word)));
            let on_loan = self.context.on_loan.replace(outer);
            let (first, second) = results?;
            variables::take_back(&self.lua, &self.context, me, on_loan)?;
            read(self, first, second)
        });
        if result.as_ref().is_err_and(|error| {
            self.context.budget.is_spent() || error.message() == out_of_memory().message()
        }) {
            me.ran_away(key);
        }
        result.map_err(|error| self.blame(function, error))
    }

    pub fn budget(&self) -> &Budget {
        &self.context.budget
    }

    /// `own` is whom `me` stood for.
    pub fn plain(&self, what: &str, value: &Value, own: Id) -> mlua::Result<denizen_core::Value> {
        values::plain_with(self.budget(), what, value, &|value| me::id_of(&self.lua, value, own))
    }

    pub fn collect(&self) -> mlua::Result<()> {
        self.lua.gc_collect()?;
        self.lua.gc_stop();
        self.collect_at.set(self.lua.used_memory() * 2 + LEAST_GARBAGE);
        Ok(())
    }

    /// Garbage is collected only between calls. So no script can see a collection, and what earlier calls
    /// left on this thread does not count against this one.
    fn metered<T>(&self, allowance: Allowance, work: impl FnOnce() -> mlua::Result<T>) -> Result<T> {
        let attempt = || {
            if self.lua.used_memory() >= self.collect_at.get() {
                self.collect()?;
            }
            self.context.budget.grant(allowance);
            self.lua.set_memory_limit(self.lua.used_memory() + allowance.bytes)?;
            let result = work();
            self.lua.set_memory_limit(0)?;
            result
        };
        attempt().map_err(|error| explain(&error, &self.context.program.files))
    }

    /// Places an error that has no line yet at the start of the function that gave it.
    fn blame(&self, function: &Function, error: Error) -> Error {
        match freeze::surveyed(&self.context.program.files, function) {
            Some((file, line)) if error.file().is_none() => error.in_file(&file.name).at_line(line),
            _ => error,
        }
    }
}

/// The file and line of the innermost script that is running.
pub fn running_line(lua: &Lua) -> Option<(usize, u32)> {
    let frames = (0..).map_while(|level| {
        lua.inspect_stack(level, |frame| {
            Some((file_of_chunk(&frame.source().source?)?, frame.current_line()? as u32))
        })
    });
    frames.flatten().next()
}
