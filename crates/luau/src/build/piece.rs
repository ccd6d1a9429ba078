//! What builders return and take, as Luau holds it. A piece never changes.

use std::rc::Rc;

use denizen_core::internal::Declaration;
use denizen_core::{Branch, Condition, Node, State};
use mlua::{Lua, MetaMethod, MultiValue, Result, UserData, UserDataMethods, UserDataRef, Value};

use super::reader::Reader;
use super::scenes::SceneDraft;
use super::spawns::Placement;
use super::spots::SpotDraft;
use super::stock;
use crate::failure::refusal;
use crate::models::Draft;
use crate::vm::Context;

pub type Build = fn(&Reader<'_>, &[Value]) -> Result<Form>;
pub type Finish = fn(&Reader<'_>, &str, &Value) -> Result<Form>;

#[derive(Clone)]
pub enum Form {
    Node(Node),
    Condition(Condition),
    Branch {
        branch: Branch,
        is_weighted: bool,
    },
    State(State),
    /// With whether it lets a job be finished first.
    Exit(Condition, String, bool),
    Kind(Rc<Draft>),
    Placement(Rc<Placement>),
    Scene(Rc<SceneDraft>),
    Spot(Rc<SpotDraft>),
    Director(Rc<Draft>),
    /// A node or a condition, as its place demands.
    Inherited,
    StockTask(&'static Declaration),
    StockCondition(&'static Declaration),
    Builder(&'static str, Build),
    /// Such as `state "idle"`, still without its table.
    Heading {
        builder: &'static str,
        name: String,
        finish: Finish,
    },
}

/// How much a piece holds. A piece that is used twice counts twice, as it will when it is compiled.
#[derive(Clone, Copy, Default)]
pub struct Bulk {
    pub pieces: usize,
    pub depth: usize,
    /// What reading it took, which stands for the memory of a copy.
    pub steps: usize,
}

pub struct Piece {
    pub form: Form,
    pub bulk: Bulk,
    context: Rc<Context>,
}

impl Piece {
    pub fn bare(context: &Rc<Context>, form: Form) -> Self {
        Self { form, bulk: Bulk::default(), context: context.clone() }
    }

    pub fn of(value: &Value) -> Option<UserDataRef<Self>> {
        value.as_userdata()?.borrow().ok()
    }

    pub fn describe(&self) -> String {
        match &self.form {
            Form::Node(_) => "a node".into(),
            Form::Condition(condition) => format!("the condition `{:.60}`", condition.to_string()),
            Form::Branch { .. } => "a branch of a choice".into(),
            Form::State(_) => "a state".into(),
            Form::Exit(..) => "a state's `on`".into(),
            Form::Spot(_) => "a spot".into(),
            Form::Kind(draft) | Form::Director(draft) => format!("the kind `{}`", draft.kind.name()),
            Form::Placement(placement) => placement.describe().into(),
            Form::Scene(_) => "a scene".into(),
            Form::Inherited => "`inherited`".into(),
            Form::StockTask(task) => format!("the task `{}`", task.name),
            Form::StockCondition(condition) => format!("the condition `{}`", condition.name),
            Form::Builder(name, _) => format!("`{name}` without its arguments"),
            Form::Heading { builder, name, .. } => format!("`{builder} \"{name}\"` without its table"),
        }
    }

    fn call(&self, lua: &Lua, arguments: &[Value]) -> Result<Self> {
        let name = match &self.form {
            Form::StockTask(stock) | Form::StockCondition(stock) => stock.name,
            Form::Builder(name, _) | Form::Heading { builder: name, .. } => name,
            Form::Inherited => "inherited",
            _ => return Err(refusal(format!("{} cannot be called; is a comma missing?", self.describe()))),
        };
        let (form, bulk) = Reader::run(lua, &self.context, name, |reader| match (&self.form, arguments) {
            (Form::StockTask(task), _) => stock::task(reader, task, arguments),
            (Form::StockCondition(condition), _) => stock::condition(reader, condition, arguments),
            (Form::Builder(_, build), _) => build(reader, arguments),
            (Form::Heading { name, finish, .. }, [table]) => finish(reader, name, table),
            (Form::Inherited, [table]) => stock::with_arguments(reader, Node::inherited(), table),
            _ => Err(refusal(format!("`{name}` takes one table here"))),
        })?;
        Ok(Self { form, bulk, context: self.context.clone() })
    }
}

impl UserData for Piece {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Call, |lua, this, arguments: MultiValue| {
            this.call(lua, &arguments.into_vec())
        });
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| Ok(this.describe()));
    }
}
