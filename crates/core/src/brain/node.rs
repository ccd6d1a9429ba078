//! A brain as its author writes it: a tree of composites over named tasks.

use std::sync::Arc;

use super::condition::Condition;
use super::late::{Argument, Written, give};
use super::me::Me;
use super::task::{Function, Progress, Task, Updater};
use crate::error::{Error, Result};
use crate::senses::StimulusKind;
use crate::value::Value;

/// Where something was written, for messages.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin(pub Option<(Arc<str>, u32)>);

impl Origin {
    #[track_caller]
    pub fn here() -> Self {
        let caller = std::panic::Location::caller();
        Self::at(caller.file(), caller.line())
    }

    pub fn at(file: &str, line: u32) -> Self {
        Self(Some((file.into(), line)))
    }

    pub fn blame(&self, error: Error) -> Error {
        match &self.0 {
            Some((file, line)) if error.file().is_none() => error.in_file(file).at_line(*line),
            _ => error,
        }
    }
}

/// A task, or a composite of other nodes.
///
/// ```
/// use denizen::{Branch, Condition, Kind, Node};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let brain = Node::forever(Node::choose([
///     Branch::when(Condition::named("see_fear"), Node::named("flee").with("target", "fear")),
///     Branch::always(Node::sequence([Node::named("wander"), Node::named("wait").with("seconds", 2)])),
/// ]));
/// let rat = Kind::new("rat").faction("insect").brain(brain);
/// # denizen::Project::builder(level).kind(rat).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone)]
pub struct Node {
    pub(crate) form: Arc<Form>,
    pub(crate) arguments: Written,
    pub(crate) origin: Origin,
}

pub(crate) enum Form {
    Named(Arc<str>),
    /// A stock task, even if the kind has a part of that name.
    Stock(&'static str),
    Inherited,
    Own(Arc<dyn Task>),
    Hosted,
    Sequence(Vec<Node>),
    Choose(Choosing, Vec<Branch>),
    Pick(Function<String>),
    Guard(Condition, Node),
    WaitUntil(Condition),
    Attempt(Node),
    Repeat(Option<u32>, Node),
    Parallel {
        race: bool,
        nodes: Vec<Node>,
    },
    Machine(Vec<State>),
    Schedule(Schedule),
    Routine(Vec<(f32, Node)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choosing {
    Priority,
    Weight,
    Score,
}

impl Node {
    #[track_caller]
    pub(crate) fn of(form: Form) -> Self {
        Self { form: Arc::new(form), arguments: Vec::new(), origin: Origin::here() }
    }

    /// The kind's part or task of this name, or else the stock task.
    #[track_caller]
    pub fn named(name: &str) -> Self {
        Self::of(Form::Named(name.into()))
    }

    /// Gives a task an argument. For a number, a stock task also takes the name of a variable.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        give(&mut self.arguments, name, Argument::Value(value.into()));
        self
    }

    /// As `with`, for a value that is worked out each time that a stock task or a host's starts.
    #[must_use]
    pub fn with_function(
        mut self,
        name: &str,
        value: impl Fn(&mut Me<'_>) -> Result<Value> + Send + Sync + 'static,
    ) -> Self {
        give(&mut self.arguments, name, Argument::Function(Arc::new(value)));
        self
    }

    pub(crate) fn stock(name: &'static str) -> Self {
        Self::of(Form::Stock(name))
    }

    /// Within a replacement, whatever it replaced.
    #[track_caller]
    pub fn inherited() -> Self {
        Self::of(Form::Inherited)
    }

    /// A task of your own.
    #[track_caller]
    pub fn task(task: impl Task) -> Self {
        Self::of(Form::Own(Arc::new(task)))
    }

    /// A task that calls `update` on each think.
    #[track_caller]
    pub fn function(update: impl Fn(&mut Me<'_>) -> Result<Progress> + Send + Sync + 'static) -> Self {
        Self::task(Updater(update))
    }

    /// Each in turn, until one fails.
    #[track_caller]
    pub fn sequence(nodes: impl IntoIterator<Item = Self>) -> Self {
        Self::of(Form::Sequence(nodes.into_iter().collect()))
    }

    /// The first branch whose condition holds. If that fails, the next whose condition holds.
    #[track_caller]
    pub fn choose(branches: impl IntoIterator<Item = Branch>) -> Self {
        Self::of(Form::Choose(Choosing::Priority, branches.into_iter().collect()))
    }

    /// One branch whose condition holds, drawn by weight.
    #[track_caller]
    pub fn one_of(branches: impl IntoIterator<Item = Branch>) -> Self {
        Self::of(Form::Choose(Choosing::Weight, branches.into_iter().collect()))
    }

    /// The branch with the highest weight, of those whose condition holds. The earlier wins a tie.
    #[track_caller]
    pub fn best_of(branches: impl IntoIterator<Item = Branch>) -> Self {
        Self::of(Form::Choose(Choosing::Score, branches.into_iter().collect()))
    }

    /// The part whose name `choice` returns.
    #[track_caller]
    pub fn pick(choice: impl Fn(&mut Me<'_>) -> Result<String> + Send + Sync + 'static) -> Self {
        Self::of(Form::Pick(Arc::new(choice)))
    }

    /// Runs `node` only while `condition` holds, and fails when it does not.
    #[track_caller]
    pub fn guard(condition: Condition, node: Self) -> Self {
        Self::of(Form::Guard(condition, node))
    }

    /// Does nothing until `condition` holds.
    #[track_caller]
    pub fn wait_until(condition: Condition) -> Self {
        Self::of(Form::WaitUntil(condition))
    }

    /// Runs `node`, and succeeds even if that fails.
    #[track_caller]
    pub fn attempt(node: Self) -> Self {
        Self::of(Form::Attempt(node))
    }

    /// Runs `node` this many times, unless it fails.
    #[track_caller]
    pub fn times(count: u32, node: Self) -> Self {
        Self::of(Form::Repeat(Some(count), node))
    }

    /// Runs `node` again whenever it ends, however it ends. It starts at most once in a think.
    #[track_caller]
    pub fn forever(node: Self) -> Self {
        Self::of(Form::Repeat(None, node))
    }

    /// All at once, until all succeed or one fails.
    #[track_caller]
    pub fn parallel(nodes: impl IntoIterator<Item = Self>) -> Self {
        Self::of(Form::Parallel { race: false, nodes: nodes.into_iter().collect() })
    }

    /// All at once, until any ends.
    #[track_caller]
    pub fn race(nodes: impl IntoIterator<Item = Self>) -> Self {
        Self::of(Form::Parallel { race: true, nodes: nodes.into_iter().collect() })
    }

    /// A state machine, which starts in its first state and never ends.
    #[track_caller]
    pub fn machine(states: impl IntoIterator<Item = State>) -> Self {
        Self::of(Form::Machine(states.into_iter().collect()))
    }

    /// A day, which never ends. Each node runs again and again from its hour until the next one's.
    ///
    /// It starts at the node for the present hour, so it resumes at the right place after anything that interrupts it.
    #[track_caller]
    pub fn routine(hours: impl IntoIterator<Item = (f32, Self)>) -> Self {
        Self::of(Form::Routine(hours.into_iter().collect()))
    }

    /// Whether, as the part of this name, it runs what it replaced.
    pub(crate) fn inherits(&self, name: &str) -> bool {
        let mut names = Vec::new();
        self.list(&mut names, 0, |form| matches!(form, Form::Inherited).then_some(""));
        self.list_calls(&mut names);
        names.iter().any(|called| called.is_empty() || *called == name)
    }

    /// Adds the names of the schedules written within it.
    pub(crate) fn list_schedules<'a>(&'a self, names: &mut Vec<&'a str>) {
        self.list(
            names,
            0,
            |form| if let Form::Schedule(schedule) = form { Some(&schedule.name) } else { None },
        );
    }

    /// Adds the names of the parts and tasks that it calls for.
    pub(crate) fn list_calls<'a>(&'a self, names: &mut Vec<&'a str>) {
        self.list(names, 0, |form| if let Form::Named(name) = form { Some(name) } else { None });
    }

    fn list<'a>(&'a self, names: &mut Vec<&'a str>, depth: usize, name_of: fn(&Form) -> Option<&str>) {
        if let Some(name) = name_of(&self.form) {
            names.push(name);
        }
        let children: Vec<&Self> = match &*self.form {
            _ if depth > 64 || names.len() > 10_000 => return,
            Form::Sequence(nodes) | Form::Parallel { nodes, .. } => nodes.iter().collect(),
            Form::Choose(_, branches) => branches.iter().map(|branch| &branch.node).collect(),
            Form::Guard(_, node) | Form::Attempt(node) | Form::Repeat(_, node) => vec![node],
            Form::Routine(hours) => hours.iter().map(|(_, node)| node).collect(),
            Form::Machine(states) => states.iter().map(|state| &state.node).collect(),
            Form::Schedule(schedule) => schedule.steps.iter().chain(&schedule.on_failure).collect(),
            _ => return,
        };
        for child in children {
            child.list(names, depth + 1, name_of);
        }
    }

    /// Says where a script wrote it, for messages.
    #[must_use]
    pub(crate) fn written_at(self, file: &str, line: u32) -> Self {
        Self { origin: Origin::at(file, line), ..self }
    }
}

impl std::fmt::Debug for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Node").field("origin", &self.origin.0).finish_non_exhaustive()
    }
}

/// One option of a choice.
#[derive(Clone)]
pub struct Branch {
    pub(crate) condition: Option<Condition>,
    pub(crate) weight: Weight,
    pub(crate) node: Node,
}

#[derive(Clone)]
pub(crate) enum Weight {
    Fixed(f32),
    Computed(Function<f32>),
}

impl Branch {
    /// Open only if `condition` holds when the choice is made.
    pub fn when(condition: Condition, node: Node) -> Self {
        Self { condition: Some(condition), ..Self::always(node) }
    }

    /// Always open.
    pub fn always(node: Node) -> Self {
        Self { condition: None, weight: Weight::Fixed(1.0), node }
    }

    /// Sets its weight, which is 1 by default.
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight: Weight::Fixed(weight), ..self }
    }

    /// Works out its weight each time the choice is made.
    #[must_use]
    pub fn score(self, score: impl Fn(&mut Me<'_>) -> Result<f32> + Send + Sync + 'static) -> Self {
        Self { weight: Weight::Computed(Arc::new(score)), ..self }
    }
}

/// A branch of a machine. With nowhere to go when its node ends, it runs that again.
///
/// As a state to go to, `default` means the NPC's default state, unless the machine has one of that name.
///
/// ```
/// use denizen::{Condition, Kind, Node, State};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let hound = Kind::new("hound").faction("alien_monster").brain(Node::machine([
///     State::new("resting", Node::named("idle")).on(Condition::named("has_enemy"), "chasing"),
///     State::new("chasing", Node::named("chase")).on_done("resting").on_fail("resting"),
/// ]));
/// # denizen::Project::builder(level).kind(hound).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct State {
    pub(crate) name: Arc<str>,
    pub(crate) node: Node,
    /// Each with whether it lets a job that was begun be finished first.
    pub(crate) exits: Vec<(Condition, Arc<str>, bool)>,
    pub(crate) after: Option<Arc<str>>,
    pub(crate) on_failure: Option<Arc<str>>,
    pub(crate) is_peaceful: bool,
}

impl State {
    /// A state that runs `node`.
    pub fn new(name: &str, node: Node) -> Self {
        Self { name: name.into(), node, exits: Vec::new(), after: None, on_failure: None, is_peaceful: false }
    }

    /// In this state of its outermost machine, an NPC looks for no enemy and takes none, even when it is hit.
    #[must_use]
    pub fn peaceful(self) -> Self {
        Self { is_peaceful: true, ..self }
    }

    /// Leaves for another state as soon as `condition` holds. Earlier exits come first.
    #[must_use]
    pub fn on(mut self, condition: Condition, state: &str) -> Self {
        self.exits.push((condition, state.into(), false));
        self
    }

    /// As `on`, but it first finishes a job that it has begun: a sequence, or a task that ends by itself.
    /// It does not wait for anything within a `forever`, nor for more than two minutes.
    #[must_use]
    pub fn after_job(mut self, condition: Condition, state: &str) -> Self {
        self.exits.push((condition, state.into(), true));
        self
    }

    /// The state to enter when the node succeeds.
    #[must_use]
    pub fn on_done(self, state: &str) -> Self {
        Self { after: Some(state.into()), ..self }
    }

    /// The state to enter when the node fails.
    #[must_use]
    pub fn on_fail(self, state: &str) -> Self {
        Self { on_failure: Some(state.into()), ..self }
    }
}

/// A named sequence that conditions can interrupt.
///
/// ```
/// use denizen::{Condition, Kind, Node, Schedule};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let charge = Schedule::new("charge", [Node::named("chase"), Node::named("melee_attack1")])
///     .interrupt(Condition::named("heavy_damage"))
///     .on_fail(Node::named("standoff"));
/// let bull = Kind::new("bull").extends("monster").part("fight", charge);
/// # denizen::Project::builder(level).kind(bull).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Schedule {
    pub(crate) name: Arc<str>,
    pub(crate) steps: Vec<Node>,
    pub(crate) interrupts: Vec<Condition>,
    pub(crate) on_failure: Option<Node>,
}

impl Schedule {
    /// A schedule that runs `steps` in turn.
    pub fn new(name: &str, steps: impl IntoIterator<Item = Node>) -> Self {
        Self {
            name: name.into(),
            steps: steps.into_iter().collect(),
            interrupts: Vec::new(),
            on_failure: None,
        }
    }

    /// Abandons it when `condition` holds on a later think. The state that it is in then chooses afresh.
    #[must_use]
    pub fn interrupt(mut self, condition: Condition) -> Self {
        self.interrupts.push(condition);
        self
    }

    /// Its sound mask: abandons it when one of these is heard or smelt.
    #[must_use]
    #[track_caller]
    pub fn hears(mut self, kinds: impl IntoIterator<Item = StimulusKind>) -> Self {
        for kind in kinds {
            self.interrupts.push(Condition::named(&kind.condition()));
        }
        self
    }

    /// What runs in its place when a step fails.
    #[must_use]
    pub fn on_fail(self, node: Node) -> Self {
        Self { on_failure: Some(node), ..self }
    }
}

impl From<Schedule> for Node {
    #[track_caller]
    fn from(schedule: Schedule) -> Self {
        Self::of(Form::Schedule(schedule))
    }
}
