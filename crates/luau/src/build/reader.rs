//! Reads a builder's arguments as nodes and conditions, each marked with where it was written.

use std::cell::Cell;
use std::collections::BTreeMap;

use denizen_core::internal::{ConditionInternals, NodeInternals};
use denizen_core::{Condition, Node};
use mlua::{Lua, Result, Value};

use super::piece::{Bulk, Form, Piece};
use crate::compile::File;
use crate::compile::landmarks::{Location, Role};
use crate::failure::{explain, refusal};
use crate::sandbox::budget::Budget;
use crate::script::{Script, ScriptTask};
use crate::values::{self, mismatch};
use crate::vm::{Context, running_line};

/// Past what a brain may hold. They stop a loop from building something that overflows the stack when
/// it is dropped, or that doubles on each turn.
const MOST_DEPTH: usize = 200;
const MOST_PIECES: usize = 100_000;
/// What the least piece weighs.
const STEPS_PER_PIECE: usize = 10;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    context: &'a Context,
    /// The global that was called.
    pub builder: &'static str,
    file: &'a File,
    location: Location,
    /// Of all the pieces read so far.
    bulk: &'a Cell<Bulk>,
}

impl<'a> Reader<'a> {
    pub fn run<T>(
        lua: &Lua,
        context: &Context,
        builder: &'static str,
        build: impl FnOnce(&Reader<'_>) -> Result<T>,
    ) -> Result<(T, Bulk)> {
        let place = running_line(lua).filter(|_| !context.loan.is_open());
        let Some((file, line)) =
            place.and_then(|(file, line)| Some((context.program.files.get(file)?, line)))
        else {
            return Err(refusal(format!(
                "`{builder}` builds a brain, so it works only while the file loads; a function acts through `me`"
            )));
        };
        let (bulk, steps_before) = (Cell::default(), context.budget.left());
        let form =
            build(&Reader { context, builder, file, location: Location::start_of(line), bulk: &bulk })?;
        let Bulk { pieces, depth, steps } = bulk.get();
        if depth >= MOST_DEPTH || pieces >= MOST_PIECES {
            return Err(refusal(format!(
                "this is nested over {MOST_DEPTH} deep, or has over {MOST_PIECES} pieces"
            )));
        }
        let steps =
            steps.saturating_add(steps_before.saturating_sub(context.budget.left()) + STEPS_PER_PIECE);
        Ok((form, Bulk { pieces: pieces + 1, depth: depth + 1, steps }))
    }

    pub fn budget(&self) -> &'a Budget {
        &self.context.budget
    }

    /// The builder's name, for messages.
    pub fn what(&self) -> String {
        format!("`{}`", self.builder)
    }

    pub fn place(&self) -> (&'a str, u32) {
        (&self.file.name, self.location.line)
    }

    fn at(&self, role: Role, word: &str) -> Self {
        Self {
            location: self.file.landmarks.find(role, word, self.location).unwrap_or(self.location),
            ..*self
        }
    }

    pub fn at_key(&self, key: &str) -> Self {
        self.at(Role::Key, key)
    }

    /// Places an error here, unless it has a place already.
    pub fn blame(&self, error: &mlua::Error) -> mlua::Error {
        let (file, line) = self.place();
        mlua::Error::external(explain(error, &[]).in_file(file).at_line(line))
    }

    /// Visits named entries in the order in which they were written, and blames each one's own line.
    pub fn fold<T>(
        &self,
        entries: &BTreeMap<String, Value>,
        start: T,
        mut visit: impl FnMut(T, &Self, &str, &Value) -> Result<T>,
    ) -> Result<T> {
        let mut entries: Vec<_> = entries.iter().map(|(key, value)| (self.at_key(key), key, value)).collect();
        entries.sort_by_key(|(reader, ..)| reader.location);
        entries.into_iter().try_fold(start, |so_far, (reader, key, value)| {
            visit(so_far, &reader, key, value).map_err(|error| reader.blame(&error))
        })
    }

    /// As [`Self::fold`], but in order of name.
    pub fn fold_by_name<T>(
        &self,
        entries: &BTreeMap<String, Value>,
        start: T,
        mut visit: impl FnMut(T, &Self, &str, &Value) -> Result<T>,
    ) -> Result<T> {
        entries.iter().try_fold(start, |so_far, (key, value)| {
            let reader = self.at_key(key);
            visit(so_far, &reader, key, value).map_err(|error| reader.blame(&error))
        })
    }

    /// As [`Self::fold_by_name`], over a table that must hold only named entries.
    pub fn fold_named<T>(
        &self,
        what: &str,
        table: &Value,
        start: T,
        visit: impl FnMut(T, &Self, &str, &Value) -> Result<T>,
    ) -> Result<T> {
        self.fold_by_name(&values::record(self.budget(), what, table)?, start, visit)
    }

    /// As [`Self::fold`], over a table that must hold only named entries.
    pub fn fold_record<T>(
        &self,
        what: &str,
        table: &Value,
        start: T,
        visit: impl FnMut(T, &Self, &str, &Value) -> Result<T>,
    ) -> Result<T> {
        self.fold(&values::record(self.budget(), what, table)?, start, visit)
    }

    pub fn text(&self, what: &str, value: &Value) -> Result<String> {
        values::text(self.budget(), what, value)
    }

    /// Arguments given either one by one or as one list.
    pub fn items(&self, arguments: &[Value]) -> Result<Vec<Value>> {
        match arguments {
            [list @ Value::Table(_)] => values::list(self.budget(), &self.what(), list),
            _ => self.budget().charge(arguments.len()).map(|()| arguments.to_vec()),
        }
    }

    /// The piece that a value holds, which now counts towards the one being built.
    pub fn take(&self, value: &Value) -> Option<Form> {
        let (piece, so_far) = (Piece::of(value), self.bulk.get());
        let bulk = piece.as_ref().map_or_else(Bulk::default, |piece| piece.bulk);
        let pieces = so_far.pieces.saturating_add(bulk.pieces.max(1));
        let steps = so_far.steps.saturating_add(bulk.steps);
        self.bulk.set(Bulk { pieces, depth: so_far.depth.max(bulk.depth), steps });
        piece.map(|piece| piece.form.clone())
    }

    pub fn script(&self, what: &str, value: &Value) -> Result<Script> {
        let function = value.as_function().ok_or_else(|| mismatch(what, "a function", value))?;
        Ok(Script::new(self.context, function))
    }

    pub fn mark(&self, node: Node) -> Node {
        node.written_at(&self.file.name, self.location.line)
    }

    pub fn mark_condition(&self, condition: Condition) -> Condition {
        condition.written_at(&self.file.name, self.location.line)
    }

    pub fn node(&self, value: &Value) -> Result<Node> {
        match (self.take(value), value) {
            (Some(Form::Node(node)), _) => Ok(node),
            (Some(Form::StockTask(task)), _) => {
                Ok(self.at(Role::Bare, task.name).mark(Node::named(task.name)))
            }
            (Some(Form::Inherited), _) => Ok(self.at(Role::Bare, "inherited").mark(Node::inherited())),
            (_, Value::String(_)) => {
                let name = self.text("a name", value)?;
                Ok(self.at(Role::Quoted, &name).mark(Node::named(&name)))
            }
            (_, Value::Function(function)) => {
                let update = Some(Script::new(self.context, function));
                Ok(self.mark(Node::task(ScriptTask { update, ..ScriptTask::default() })))
            }
            (_, Value::Table(_)) => Err(refusal("a plain table is not a node; write `sequence { ... }`")),
            _ => Err(mismatch(
                &format!("a node in {}", self.what()),
                "a task, a composite, a name or a function",
                value,
            )),
        }
    }

    pub fn nodes(&self, items: &[Value]) -> Result<Vec<Node>> {
        items.iter().map(|item| self.node(item)).collect()
    }

    /// One node as it is, or several as a sequence.
    pub fn body(&self, items: &[Value]) -> Result<Node> {
        match items {
            [] => Err(refusal(format!("{} needs something to do, if only `idle`", self.what()))),
            [only] => self.node(only),
            _ => Ok(self.mark(Node::sequence(self.nodes(items)?))),
        }
    }

    pub fn condition(&self, value: &Value) -> Result<Condition> {
        let named = |role, name: &str| Ok(self.at(role, name).mark_condition(Condition::named(name)));
        match (self.take(value), value) {
            (Some(Form::Condition(condition)), _) => Ok(condition),
            (Some(Form::StockCondition(stock)), _) => named(Role::Bare, stock.name),
            (Some(Form::Inherited), _) => Ok(self.mark_condition(Condition::inherited())),
            (_, Value::String(_)) => named(Role::Quoted, &self.text("a name", value)?),
            (_, Value::Function(function)) => {
                let script = Script::new(self.context, function);
                Ok(self.mark_condition(Condition::function(move |me| script.test(me))))
            }
            (_, Value::Boolean(_)) => Err(refusal(
                "true or false is not a condition; write `no`, `all` and `any` for `not`, `and` and `or`",
            )),
            _ => Err(mismatch(
                &format!("the test in {}", self.what()),
                "a condition, a name or a function",
                value,
            )),
        }
    }

    pub fn conditions(&self, items: &[Value]) -> Result<Vec<Condition>> {
        items.iter().map(|item| self.condition(item)).collect()
    }
}
