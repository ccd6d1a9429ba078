//! A script's functions, as tasks, conditions and handlers that any thread can call.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use denizen_core::internal::MeInternals;
use denizen_core::{Me, Progress, Result, StopReason, Task};
use mlua::{Function, Value};

use crate::compile::File;
use crate::failure::{refusal, script_error};
use crate::sandbox::freeze;
use crate::values::{self, mismatch};
use crate::vm::{Context, Vm};

/// What a task returns to go on.
pub const RUNNING: &str = "running";

thread_local! {
    /// Each VM has a `Program` of its own over the same files, so none keeps its own entry alive.
    static VMS: RefCell<Vec<(Weak<Program>, Rc<Vm>)>> = const { RefCell::new(Vec::new()) };
}

/// The files of one load. It lives for as long as any of their functions can be called.
pub struct Program {
    pub files: Arc<[File]>,
}

impl Program {
    fn vm_of_this_thread(self: &Arc<Self>) -> Result<Rc<Vm>> {
        free_unused_vms();
        let ending = |_| script_error("a script cannot run on a thread that is ending");
        let is_mine = |program: &Weak<Self>| program.as_ptr() == Arc::as_ptr(self);
        let known = VMS.try_with(|vms| vms.borrow().iter().find(|vm| is_mine(&vm.0)).map(|vm| vm.1.clone()));
        if let Some(vm) = known.map_err(ending)? {
            return Ok(vm);
        }
        let vm = Rc::new(Vm::load(self.files.clone())?.0);
        VMS.try_with(|vms| vms.borrow_mut().push((Arc::downgrade(self), vm.clone()))).map_err(ending)?;
        Ok(vm)
    }
}

/// Other threads free theirs when they next call any script, or end.
impl Drop for Program {
    fn drop(&mut self) {
        free_unused_vms();
    }
}

/// Collects the garbage of this thread's VMs, so that a test can tell it from a leak.
pub fn collect_garbage() {
    VMS.with_borrow(|vms| {
        for (_, vm) in vms {
            _ = vm.collect();
        }
    });
}

fn free_unused_vms() {
    // Both can fail only while the list is already being cleared.
    let _ = VMS.try_with(|vms| {
        if let Ok(mut vms) = vms.try_borrow_mut() {
            vms.retain(|(program, _)| program.strong_count() > 0);
        }
    });
}

/// One function.
pub struct Script {
    program: Arc<Program>,
    index: usize,
    /// The same in every load of the same files, wherever they lie.
    key: u64,
}

impl Script {
    pub fn new(context: &Context, function: &Function) -> Self {
        let mut functions = context.functions.borrow_mut();
        functions.push(function.clone());
        let (program, index) = (context.program.clone(), functions.len() - 1);
        let file = freeze::surveyed(&program.files, function).map_or(0, |(file, _)| file.hash);
        Self { program, index, key: file ^ index as u64 }
    }

    fn call<T>(
        &self,
        me: &mut Me<'_>,
        word: Option<&str>,
        read: impl FnOnce(&Vm, Value, Value) -> mlua::Result<T>,
    ) -> Result<T> {
        let (vm, began) = (self.program.vm_of_this_thread()?, me.script_begins());
        let answer = vm.call((self.index, self.key), me, word, read);
        if let Some(began) = began {
            me.script_ended(began);
        }
        answer
    }

    pub fn handle(&self, me: &mut Me<'_>) -> Result<()> {
        self.call(me, None, |_, _, _| Ok(()))
    }

    pub fn test(&self, me: &mut Me<'_>) -> Result<bool> {
        self.call(me, None, |_, answer, _| match answer {
            // A stock condition that is returned, and so never tested, would always count as true.
            Value::UserData(data) if data.is::<crate::build::piece::Piece>() => {
                Err(refusal("a function cannot return a condition; test it with `me:is(\"name\")`"))
            }
            _ => Ok(!matches!(answer, Value::Nil | Value::Boolean(false))),
        })
    }

    pub fn score(&self, me: &mut Me<'_>) -> Result<f32> {
        self.call(me, None, |_, score, _| match values::number("a weight", &score)? {
            score if score.is_finite() => Ok(score),
            score => Err(refusal(format!("a weight is {score}; it must be finite"))),
        })
    }

    pub fn value(&self, me: &mut Me<'_>) -> Result<denizen_core::Value> {
        let own = me.id();
        self.call(me, None, |vm, value, _| vm.plain("what an argument's function returns", &value, own))
    }

    pub fn pick(&self, me: &mut Me<'_>) -> Result<String> {
        self.call(me, None, |vm, name, _| values::text(vm.budget(), "what `pick` returns", &name))
    }

    /// `silence` is what it means to return nothing.
    fn progress(&self, me: &mut Me<'_>, silence: Progress) -> Result<Progress> {
        self.call(me, None, |vm, outcome, reason| match &outcome {
            Value::Nil => Ok(silence),
            Value::Boolean(true) => Ok(Progress::Done),
            Value::Boolean(false) if reason.is_nil() => Ok(Progress::failed("its function returned false")),
            Value::Boolean(false) => {
                values::text(vm.budget(), "a task's reason", &reason).map(Progress::failed)
            }
            Value::String(word) if *word == RUNNING => Ok(Progress::Running),
            _ => Err(mismatch("what a task returns", "nothing, true, false or \"running\"", &outcome)),
        })
    }
}

#[derive(Default)]
pub struct ScriptTask {
    pub start: Option<Script>,
    pub update: Option<Script>,
    pub stop: Option<Script>,
}

impl Task for ScriptTask {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(start) = &self.start else { return self.update(me) };
        start.progress(me, if self.update.is_some() { Progress::Running } else { Progress::Done })
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        self.update.as_ref().map_or(Ok(Progress::Running), |update| update.progress(me, Progress::Done))
    }

    fn stop(&self, me: &mut Me<'_>, reason: StopReason) -> Result<()> {
        self.stop.as_ref().map_or(Ok(()), |stop| stop.call(me, Some(reason.name()), |_, _, _| Ok(())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    #[test]
    fn a_threads_vm_is_made_once_and_freed_with_its_program() {
        let text = "local kept = sequence { function() end }
            return npc 'a' { brain = function() return kept end }";
        let file =
            File::new(&Source { name: "a.luau".into(), text: text.into() }, crate::compile::Purpose::Project)
                .unwrap();
        let program = Arc::new(Program { files: [file].into() });
        let files = Arc::downgrade(&program.files);
        let vm = Rc::downgrade(&program.vm_of_this_thread().unwrap());
        assert_eq!(vm.as_ptr(), Rc::as_ptr(&program.vm_of_this_thread().unwrap()));
        drop(program);
        assert_eq!((vm.strong_count(), files.strong_count()), (0, 0));
    }
}
