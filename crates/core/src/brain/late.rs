//! Arguments that are worked out when a task starts or a condition is tested: functions, and variables for numbers.
//!
//! The task is made afresh from its declaration and those values, so no stock task need know of this.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::condition::Test;
use super::declaration::{Declaration, Given, Sort};
use super::hosted::Hosted;
use super::me::Me;
use super::names::{Names, Variable};
use super::task::{Function, Progress, StopReason, Task};
use crate::error::Result;
use crate::value::{Arguments, Value, invalid};

/// An argument as its author gave it.
#[derive(Clone)]
pub(crate) enum Argument {
    Value(Value),
    Function(Function<Value>),
}

pub(crate) type Written = Vec<(Arc<str>, Argument)>;

impl std::fmt::Display for Argument {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::Function(_) => f.write_str("a function"),
        }
    }
}

pub(super) fn give(written: &mut Written, name: &str, argument: Argument) {
    written.retain(|(known, _)| **known != *name);
    written.push((name.into(), argument));
}

enum Source {
    Variable(Variable),
    Function(Function<Value>),
}

/// The arguments of one call, parted into those that are known now and those that are not.
pub(crate) struct Late {
    fixed: Arguments,
    sources: Vec<(Arc<str>, Sort, Source)>,
}

type MakeTask = fn(&Given<'_>) -> Result<Arc<dyn Task>>;

impl Late {
    /// With no declaration, any argument may be anything.
    pub fn of(written: &Written, declaration: Option<&Declaration>, names: &Names<'_>) -> Result<Self> {
        let mut late = Self { fixed: Vec::new(), sources: Vec::new() };
        for (name, argument) in written {
            let sort = declaration.and_then(|declaration| declaration.sort_of(name)).unwrap_or(Sort::Any);
            let source = match (argument, sort) {
                (Argument::Function(function), _) => Source::Function(function.clone()),
                (Argument::Value(Value::Text(text)), Sort::Number(..)) => {
                    let task = declaration.map_or("", |declaration| declaration.name);
                    Source::Variable(names.any_variable(text).map_err(|error| {
                        invalid(format!(
                            "`{name}` of `{task}` must be a number or a variable's name: {error}"
                        ))
                    })?)
                }
                (Argument::Value(value), _) => {
                    late.fixed.push((name.clone(), value.clone()));
                    continue;
                }
            };
            late.sources.push((name.clone(), sort, source));
        }
        Ok(late)
    }

    /// For a task of the author's own, which can work things out for itself.
    pub fn into_fixed(self) -> Result<Arguments> {
        match self.sources.first() {
            Some((name, ..)) => {
                Err(invalid(format!("`{name}` is a function, which only a stock task or a host's takes")))
            }
            None => Ok(self.fixed),
        }
    }

    /// Checks all that can be checked now, with stand-ins for the rest. Nothing can stand in for a name.
    fn try_out<T>(
        &self,
        declaration: &Declaration,
        make: fn(&Given<'_>) -> Result<T>,
        names: &Names<'_>,
    ) -> Result<Option<T>> {
        let stand_ins = self.sources.iter().map(|(name, sort, _)| {
            let value = match *sort {
                Sort::Number(least, most) => 1.0_f32.clamp(least, most).into(),
                Sort::Target => "self".into(),
                Sort::Text => "".into(),
                Sort::Flag => false.into(),
                Sort::Any => Value::Nothing,
            };
            (name.clone(), value)
        });
        let given = declaration.check(&self.fixed.iter().cloned().chain(stand_ins).collect(), names)?;
        let has_late_text = self.sources.iter().any(|source| source.1 == Sort::Text);
        (!has_late_text).then(|| make(&given)).transpose()
    }

    /// The inner error is the name of a target that is nothing. Any other argument that is nothing is left out.
    fn evaluate(&self, me: &mut Me<'_>) -> Result<Result<Arguments, Arc<str>>> {
        let mut values = Vec::with_capacity(self.sources.len());
        for (name, sort, source) in &self.sources {
            let value = match source {
                Source::Variable(variable) => me.read(*variable).clone(),
                Source::Function(function) => function(me)?.checked(name)?,
            };
            match (value, sort) {
                (Value::Nothing, Sort::Target) => return Ok(Err(name.clone())),
                (Value::Nothing, Sort::Number(..) | Sort::Flag | Sort::Text) => {}
                (value, _) => values.push((name.clone(), value)),
            }
        }
        Ok(Ok(values))
    }

    fn beside(&self, values: &Arguments) -> Arguments {
        [&self.fixed[..], values].concat()
    }

    pub fn into_test(
        self,
        declaration: &'static Declaration,
        make: fn(&Given<'_>) -> Result<Test>,
        names: &Names<'_>,
    ) -> Result<Test> {
        if let Some(test) = self.try_out(declaration, make, names)?.filter(|_| self.sources.is_empty()) {
            return Ok(test);
        }
        Ok(Test::Function(Arc::new(move |me| {
            let Ok(values) = self.evaluate(me)? else { return Ok(false) };
            let test = me.with_names(|names| make(&declaration.check(&self.beside(&values), names)?))?;
            Ok(test.holds(me))
        })))
    }

    /// `key` tells it from the brain's other such tasks.
    pub fn into_task(
        self,
        declaration: &'static Declaration,
        make: MakeTask,
        names: &Names<'_>,
        key: impl FnOnce() -> u64,
    ) -> Result<Arc<dyn Task>> {
        Ok(match self.try_out(declaration, make, names)? {
            Some(task) if self.sources.is_empty() => task,
            sample => Arc::new(LateTask {
                late: self,
                factory: Factory::Stock(declaration, make),
                sample,
                key: key(),
            }),
        })
    }

    pub fn into_hosted(self, name: &str, key: impl FnOnce() -> u64) -> Arc<dyn Task> {
        if self.sources.is_empty() {
            return Arc::new(Hosted { name: name.into(), arguments: self.fixed.into() });
        }
        Arc::new(LateTask { late: self, factory: Factory::Hosted(name.into()), sample: None, key: key() })
    }
}

enum Factory {
    Stock(&'static Declaration, MakeTask),
    Hosted(Arc<str>),
}

/// The values that a running task started with.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Binding {
    key: u64,
    pub values: Arguments,
    /// Made from those. It is made again after a load or an edit.
    #[serde(skip)]
    pub task: Option<Arc<dyn Task>>,
}

impl PartialEq for Binding {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.values == other.values
    }
}

impl std::fmt::Debug for Binding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.values.fmt(f)
    }
}

struct LateTask {
    late: Late,
    factory: Factory,
    /// One that was made with stand-ins, for what does not depend on them.
    sample: Option<Arc<dyn Task>>,
    key: u64,
}

impl LateTask {
    fn make(&self, me: &Me<'_>, values: &Arguments) -> Result<Arc<dyn Task>> {
        let arguments = self.late.beside(values);
        match &self.factory {
            Factory::Stock(declaration, make) => {
                me.with_names(|names| make(&declaration.check(&arguments, names)?))
            }
            Factory::Hosted(name) => Ok(Arc::new(Hosted { name: name.clone(), arguments: arguments.into() })),
        }
    }

    fn bind_and(
        &self,
        me: &mut Me<'_>,
        run: fn(&dyn Task, &mut Me<'_>) -> Result<Progress>,
    ) -> Result<Progress> {
        let values = match self.late.evaluate(me)? {
            Ok(values) => values,
            Err(name) => return Ok(Progress::failed(format!("its `{name}` is nothing"))),
        };
        let task = self.make(me, &values)?;
        me.mind.rare.edit().bindings.push(Binding { key: self.key, values, task: Some(task.clone()) });
        run(&*task, me)
    }

    /// With its place among the bindings.
    fn bound(&self, me: &mut Me<'_>) -> Option<(usize, Arc<dyn Task>)> {
        let index = me.mind.rare.bindings.iter().position(|binding| binding.key == self.key)?;
        if me.mind.rare.bindings[index].task.is_none() {
            match self.make(me, &me.mind.rare.bindings[index].values) {
                Ok(task) => me.mind.rare.edit().bindings[index].task = Some(task),
                // An edit has changed what it takes.
                Err(_) => {
                    me.mind.rare.edit().bindings.remove(index);
                    return None;
                }
            }
        }
        Some((index, me.mind.rare.bindings[index].task.clone()?))
    }
}

impl Task for LateTask {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        self.bind_and(me, |task, me| task.start(me))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        match self.bound(me) {
            Some((_, task)) => task.update(me),
            None => self.bind_and(me, |task, me| task.update(me)),
        }
    }

    fn stop(&self, me: &mut Me<'_>, reason: StopReason) -> Result<()> {
        let Some((index, task)) = self.bound(me) else { return Ok(()) };
        me.mind.rare.edit().bindings.remove(index);
        task.stop(me, reason)
    }

    fn tick_factor(&self) -> Option<u64> {
        self.sample.as_ref()?.tick_factor()
    }

    fn ends_by_itself(&self) -> bool {
        self.sample.as_ref().is_some_and(|task| task.ends_by_itself())
    }
}
