//! Resolves a kind's names, and flattens its nodes into a graph.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::definitions::Definitions;
use crate::ability::CompiledAbility;
use crate::brain::{
    Branch, BranchOp, Check, Choosing, Compiled, CompiledLine, Condition, ConditionForm, DEFAULT_STATE, Form,
    Graph, Late, Maker, Me, Names, Node, NodeId, Op, Progress, Schedule, State, StateOp, Stretch, Test,
    Updater, Usage, Variable, Weight, Written,
};
use crate::calendar::clock_face;
use crate::conditions::Bits;
use crate::error::{Error, ErrorKind, Result, did_you_mean};
use crate::hash::hash_of;
use crate::tasks::{RunErrand, stock_conditions, stock_tasks};
use crate::value::{invalid, within};

const DEEPEST: usize = 64;
const MOST_NODES: usize = 60_000;

/// A definition, on top of those that it replaced.
#[derive(Clone, Copy)]
struct Scope<'a> {
    name: &'a str,
    /// Oldest first.
    replaced: &'a [&'a Node],
    /// Given where the part was called for. They pass down to the task at the bottom.
    arguments: &'a Written,
    is_state: bool,
}

/// All that is compiled from a kind's nodes and conditions.
pub(crate) struct Program {
    pub graph: Graph,
    pub abilities: Vec<CompiledAbility>,
    pub ability_needs: Vec<Option<Test>>,
    pub barks: BTreeMap<Arc<str>, Vec<CompiledLine>>,
}

pub(crate) struct Compiler<'a> {
    definitions: &'a Definitions,
    names: &'a Names<'a>,
    nodes: Vec<Compiled>,
    parts: BTreeMap<Arc<str>, NodeId>,
    machines: Vec<NodeId>,
    states_seen: BTreeSet<Arc<str>>,
    details: BTreeMap<NodeId, String>,
    /// How many calls of each task have arguments that are worked out late.
    late_calls: BTreeMap<String, u32>,
    depth: usize,
    is_director: bool,
}

impl<'a> Compiler<'a> {
    pub fn compile(definitions: &'a Definitions, names: &'a Names<'a>, is_director: bool) -> Result<Program> {
        let mut this = Self {
            definitions,
            names,
            nodes: Vec::new(),
            parts: BTreeMap::new(),
            machines: Vec::new(),
            states_seen: BTreeSet::new(),
            details: BTreeMap::new(),
            late_calls: BTreeMap::new(),
            depth: 0,
            is_director,
        };
        let root = this.call(if this.defines("brain") { "brain" } else { "idle" }, &Vec::new())?;
        for (name, node) in &definitions.parts {
            // A task's replacement may rely on the arguments that it is called with.
            let is_wrapper = stock_tasks().any(|task| task.name == &**name)
                && named(&definitions.parts, name).iter().any(|node| node.inherits(name));
            if !is_wrapper && !this.is_written_in_place(name) {
                this.call(name, &Vec::new()).map_err(|error| node.origin.blame(error))?;
            }
        }
        if let Some((name, node)) =
            definitions.states.iter().find(|(name, _)| !this.states_seen.contains(name))
        {
            return Err(node.origin.blame(did_you_mean(
                "state",
                name,
                this.states_seen.iter().map(|name| &**name),
            )));
        }
        let errand = this.add(Op::Task(Arc::new(RunErrand), Vec::new()), Some("order".into()))?;
        let (mut abilities, mut needs) = (Vec::new(), Vec::new());
        for name in names.abilities {
            let ability = named(&definitions.abilities, name).pop().cloned().unwrap_or_default();
            needs.push(ability.needs.as_ref().map(|needs| this.test(needs, None, 0)).transpose()?);
            abilities.push(ability.compile(name.clone(), names)?);
        }
        let computed = this.computed_conditions()?;
        let barks = this.barks()?;
        this.nodes.shrink_to_fit();
        let graph = Graph {
            has_routine: this.nodes.iter().any(|node| matches!(node.op, Op::Routine(_))),
            nodes: this.nodes,
            root,
            errand,
            evade: None,
            parts: this.parts,
            machines: this.machines,
            computed,
            details: this.details,
        };
        let graph = Graph { evade: graph.state_named("evade").ok(), ..graph };
        Ok(Program { graph, abilities, ability_needs: needs, barks })
    }

    fn barks(&self) -> Result<BTreeMap<Arc<str>, Vec<CompiledLine>>> {
        let mut barks = BTreeMap::<_, Vec<CompiledLine>>::new();
        for (concept, line) in &self.definitions.barks {
            let test = line.condition.as_ref().map(|condition| self.test(condition, None, 0)).transpose()?;
            let compiled = line.compile(concept, test).map_err(|error| line.origin.blame(error))?;
            barks.entry(concept.clone()).or_default().push(compiled);
            if let Some(reply) = &line.reply {
                self.names.words_used.borrow_mut().push((Usage::ConceptUsed, reply.clone()));
            }
        }
        for lines in barks.values_mut() {
            lines.sort_by_key(|line| std::cmp::Reverse(line.specificity));
        }
        Ok(barks)
    }

    /// Names one call of a task in a way that most edits leave alone.
    fn late_key(&mut self, task: &str) -> u64 {
        let count = self.late_calls.entry(task.to_owned()).or_default();
        *count += 1;
        hash_of(&(task, *count)) as u64
    }

    fn routine(&mut self, hours: &[(f32, Node)], scope: Scope<'_>) -> Result<Op> {
        if !(1..=usize::from(u8::MAX)).contains(&hours.len()) {
            return Err(invalid("a routine needs from 1 to 255 hours"));
        }
        let mut stretches = Vec::new();
        for (hour, node) in hours {
            let hour = within("an hour of a routine", *hour, 0.0, 24.0)? % 24.0;
            let name: Arc<str> = clock_face(hour).into();
            if stretches.iter().any(|other: &Stretch| other.name == name) {
                return Err(invalid(format!("the routine has {name} twice")));
            }
            stretches.push(Stretch {
                hour,
                reason: format!("it is past {name}").into(),
                name,
                node: self.node(node, scope)?,
            });
        }
        stretches.sort_by(|a, b| a.hour.total_cmp(&b.hour));
        Ok(Op::Routine(stretches))
    }

    fn defines(&self, name: &str) -> bool {
        self.definitions.parts.iter().any(|(known, _)| **known == *name)
    }

    /// Whether some other part holds a schedule of this name, which is then compiled where that is.
    fn is_written_in_place(&self, name: &str) -> bool {
        let mut schedules = Vec::new();
        let others = self.definitions.parts.iter().filter(|(other, _)| **other != *name);
        for (_, node) in others.chain(&self.definitions.states) {
            node.list_schedules(&mut schedules);
        }
        schedules.contains(&name)
    }

    fn add(&mut self, op: Op, label: Option<Arc<str>>) -> Result<NodeId> {
        if self.nodes.len() >= MOST_NODES {
            return Err(Error::new(ErrorKind::Limit, format!("the brain has more than {MOST_NODES} nodes")));
        }
        self.nodes.push(Compiled { op, label });
        Ok(self.nodes.len() as NodeId - 1)
    }

    /// The part or task of a name. Calls without arguments share one node, which lets parts form cycles.
    fn call(&mut self, name: &str, arguments: &Written) -> Result<NodeId> {
        if let Some(&shared) = self.parts.get(name).filter(|_| arguments.is_empty()) {
            return Ok(shared);
        }
        let id = self.add(Op::Sequence(Vec::new()), Some(name.into()))?;
        if arguments.is_empty() {
            self.parts.insert(name.into(), id);
        }
        self.note_details(id, arguments);
        let replaced = named(&self.definitions.parts, name);
        self.nodes[id as usize].op =
            self.beneath(Scope { name, replaced: &replaced, arguments, is_state: false }, id)?;
        Ok(id)
    }

    fn note_details(&mut self, id: NodeId, arguments: &Written) {
        let mut words: Vec<_> = arguments.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        words.sort();
        if !words.is_empty() {
            self.details.insert(id, words.join(", "));
        }
    }

    /// The newest of a scope's definitions, or the stock task under them all.
    fn beneath(&mut self, scope: Scope<'_>, id: NodeId) -> Result<Op> {
        if let Some((node, replaced)) = scope.replaced.split_last() {
            return self.op(node, Scope { replaced, ..scope }, id);
        }
        let stock = stock_tasks().find(|task| task.name == scope.name && !scope.is_state);
        match stock.map(|task| (task, task.make)) {
            Some((task, Maker::Task(make))) => {
                let (names, late) = (self.names, Late::of(scope.arguments, Some(task), self.names)?);
                let made = late.into_task(task, make, names, || self.late_key(task.name))?;
                // It is not refused, since a director may inherit parts that it never runs.
                if task.travels && self.is_director {
                    let refuse = |_: &mut Me<'_>| Ok(Progress::failed("a director has no body to move"));
                    return Ok(Op::Task(Arc::new(Updater(refuse)), Vec::new()));
                }
                Ok(Op::Task(made, Vec::new()))
            }
            _ if scope.is_state || self.defines(scope.name) => {
                Err(invalid(format!("`{}` replaces nothing, so it has nothing to inherit", scope.name)))
            }
            _ => {
                let own = self.definitions.parts.iter().map(|(name, _)| &**name);
                Err(did_you_mean("task", scope.name, own.chain(stock_tasks().map(|task| task.name))))
            }
        }
    }

    fn node(&mut self, node: &Node, scope: Scope<'_>) -> Result<NodeId> {
        if let Form::Named(name) = &*node.form
            && (scope.is_state || **name != *scope.name)
        {
            return self.deeper(node, |this| this.call(name, &node.arguments));
        }
        let id = self.add(Op::Sequence(Vec::new()), None)?;
        self.nodes[id as usize].op = self.op(node, scope, id)?;
        Ok(id)
    }

    fn nodes(&mut self, nodes: &[Node], scope: Scope<'_>) -> Result<Vec<NodeId>> {
        nodes.iter().map(|node| self.node(node, scope)).collect()
    }

    fn deeper<T>(&mut self, node: &Node, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        let too_deep = || {
            Error::new(
                ErrorKind::Limit,
                format!("nodes are nested more than {DEEPEST} deep; does a part call itself?"),
            )
        };
        let result = if self.depth > DEEPEST { Err(too_deep()) } else { work(self) };
        self.depth -= 1;
        result.map_err(|error| node.origin.blame(error))
    }

    /// What node `id` does.
    fn op(&mut self, node: &Node, scope: Scope<'_>, id: NodeId) -> Result<Op> {
        let mut arguments = scope.arguments.clone();
        arguments.retain(|(name, _)| node.arguments.iter().all(|(own, _)| own != name));
        arguments.extend(node.arguments.iter().cloned());
        self.deeper(node, |this| {
            Ok(match &*node.form {
                Form::Named(name) if scope.is_state || **name != *scope.name => {
                    Op::Sequence(vec![this.call(name, &node.arguments)?])
                }
                // A part that names itself means what it replaced.
                Form::Named(_) | Form::Inherited => {
                    this.beneath(Scope { arguments: &arguments, ..scope }, id)?
                }
                Form::Stock(name) => {
                    this.nodes[id as usize].label = Some((*name).into());
                    this.note_details(id, &node.arguments);
                    this.beneath(
                        Scope { name, replaced: &[], arguments: &node.arguments, is_state: false },
                        id,
                    )?
                }
                Form::Own(task) => {
                    Op::Task(task.clone(), Late::of(&arguments, None, this.names)?.into_fixed()?)
                }
                Form::Hosted => {
                    let late = Late::of(&arguments, None, this.names)?;
                    Op::Task(late.into_hosted(scope.name, || this.late_key(scope.name)), Vec::new())
                }
                _ if !node.arguments.is_empty() => return Err(invalid("only a task takes arguments")),
                Form::Sequence(nodes) => Op::Sequence(this.nodes(nodes, scope)?),
                Form::Choose(how, branches) => this.choice(*how, branches, scope)?,
                Form::Pick(function) => Op::Pick(function.clone()),
                Form::Guard(condition, node) => Op::Guard {
                    check: this.check(condition)?,
                    broken: condition.denial().into(),
                    node: this.node(node, scope)?,
                },
                Form::WaitUntil(condition) => {
                    this.details.insert(id, condition.to_string());
                    Op::WaitUntil(this.check(condition)?.test)
                }
                Form::Attempt(node) => Op::Attempt(this.node(node, scope)?),
                Form::Repeat(count, node) => Op::Repeat(*count, this.node(node, scope)?),
                Form::Parallel { race, nodes } => {
                    Op::Parallel { race: *race, nodes: this.nodes(nodes, scope)? }
                }
                Form::Machine(states) => this.machine(states, scope, id)?,
                Form::Routine(hours) => this.routine(hours, scope)?,
                Form::Schedule(schedule) => this.schedule(node, schedule, scope, id)?,
            })
        })
    }

    fn choice(&mut self, how: Choosing, branches: &[Branch], scope: Scope<'_>) -> Result<Op> {
        let unconditional = match how {
            Choosing::Priority => "otherwise",
            Choosing::Weight => "chance",
            Choosing::Score => "the best score",
        };
        let mut branch_op = |branch: &Branch| {
            if let Weight::Fixed(weight) = branch.weight {
                within(
                    "a branch's weight",
                    weight,
                    if how == Choosing::Weight { 0.0 } else { f32::MIN },
                    f32::MAX,
                )?;
            }
            let check = branch.condition.as_ref().map(|condition| self.check(condition)).transpose()?;
            let (test, words) =
                check.map_or((None, unconditional.into()), |check| (Some(check.test), check.words));
            Ok(BranchOp {
                test,
                reason: words.clone(),
                words,
                weight: branch.weight.clone(),
                node: self.node(&branch.node, scope)?,
            })
        };
        let mut branches: Vec<BranchOp> = branches.iter().map(&mut branch_op).collect::<Result<_>>()?;
        let last_resort = branches.iter().position(|branch| branch.test.is_none());
        if let Some(index) = last_resort.filter(|_| how == Choosing::Priority) {
            branches[index].reason = none_held(&branches[..index]).into();
        }
        Ok(Op::Choose(how, branches))
    }

    fn schedule(&mut self, node: &Node, schedule: &Schedule, scope: Scope<'_>, id: NodeId) -> Result<Op> {
        let name = &*schedule.name;
        // A schedule written in place can be replaced by name, as a part can.
        if name != scope.name && self.defines(name) {
            self.parts.entry(schedule.name.clone()).or_insert(id);
            let replaced: Vec<&Node> =
                std::iter::once(node).chain(named(&self.definitions.parts, name)).collect();
            return self
                .beneath(Scope { name, replaced: &replaced, arguments: &Vec::new(), is_state: false }, id);
        }
        self.nodes[id as usize].label = Some(schedule.name.clone());
        Ok(Op::Schedule {
            name: schedule.name.clone(),
            steps: self.nodes(&schedule.steps, scope)?,
            interrupts: schedule
                .interrupts
                .iter()
                .map(|condition| self.check(condition))
                .collect::<Result<_>>()?,
            on_failure: schedule.on_failure.as_ref().map(|node| self.node(node, scope)).transpose()?,
        })
    }

    fn machine(&mut self, states: &[State], scope: Scope<'_>, id: NodeId) -> Result<Op> {
        if !(1..=usize::from(u8::MAX)).contains(&states.len()) {
            return Err(invalid("a machine needs from 1 to 255 states"));
        }
        let number = self.machines.len();
        self.machines.push(id);
        let index_of = |name: &Arc<str>| {
            let found = states.iter().position(|state| state.name == *name).map(|index| index as u8);
            let default = (**name == *"default").then_some(if number == 0 { DEFAULT_STATE } else { 0 });
            found
                .or(default)
                .ok_or_else(|| did_you_mean("state", name, states.iter().map(|state| &*state.name)))
        };
        let mut compiled = Vec::new();
        for (index, state) in states.iter().enumerate() {
            let blame = |error| state.node.origin.blame(error);
            if usize::from(index_of(&state.name)?) != index {
                return Err(blame(invalid(format!("the machine has two states called `{}`", state.name))));
            }
            self.states_seen.insert(state.name.clone());
            let replacements = named(&self.definitions.states, &state.name);
            let node = match replacements.split_last() {
                None => self.node(&state.node, scope)?,
                Some((newest, older)) => {
                    let replaced: Vec<&Node> =
                        std::iter::once(&state.node).chain(older.iter().copied()).collect();
                    self.node(
                        newest,
                        Scope {
                            name: &state.name,
                            replaced: &replaced,
                            arguments: &Vec::new(),
                            is_state: true,
                        },
                    )?
                }
            };
            let exit = |(condition, to, waits): &(Condition, Arc<str>, bool)| {
                Ok((
                    self.check(condition)?,
                    index_of(to).map_err(|error| condition.origin.blame(error))?,
                    *waits,
                ))
            };
            let after = state.after.as_ref().map(index_of).transpose().map_err(blame)?;
            compiled.push(StateOp {
                name: state.name.clone(),
                is_peaceful: state.is_peaceful,
                node,
                exits: state.exits.iter().map(exit).collect::<Result<_>>()?,
                after: after.map(|to| (to, format!("{} is done", state.name).into())),
                on_failure: state.on_failure.as_ref().map(index_of).transpose().map_err(blame)?,
            });
        }
        Ok(Op::Machine { number, states: compiled })
    }

    fn check(&self, condition: &Condition) -> Result<Check> {
        Ok(Check { test: self.test(condition, None, 0)?, words: condition.to_string().into() })
    }

    fn computed_conditions(&self) -> Result<Vec<(Bits, Test)>> {
        let mut computed: Vec<(Bits, Test)> = Vec::new();
        for (name, _) in &self.definitions.conditions {
            let bit = self.names.bit(name)?;
            if computed.iter().all(|known| known.0 != bit) {
                computed.push((bit, self.test_beneath(name, &named(&self.definitions.conditions, name), 0)?));
            }
        }
        Ok(computed)
    }

    fn test_beneath(&self, name: &str, replaced: &[&Condition], depth: usize) -> Result<Test> {
        match (replaced.split_last(), stock_conditions().find(|stock| stock.name == name)) {
            (Some((condition, older)), _) => self.test(condition, Some((name, older)), depth + 1),
            (None, Some(_)) => self.stock_test(name, &Vec::new()),
            (None, None) => Err(invalid(format!("`{name}` replaces nothing, so it has nothing to inherit"))),
        }
    }

    /// `scope` is the named condition that this is part of, and those that it replaced.
    fn test(
        &self,
        condition: &Condition,
        scope: Option<(&str, &[&Condition])>,
        depth: usize,
    ) -> Result<Test> {
        let each = |list: &[Condition]| {
            list.iter().map(|inner| self.test(inner, scope, depth + 1)).collect::<Result<Vec<_>>>()
        };
        let test = match (&*condition.form, scope) {
            _ if depth > DEEPEST => {
                Err(Error::new(ErrorKind::Limit, format!("conditions are nested more than {DEEPEST} deep")))
            }
            (ConditionForm::Inherited, Some((name, replaced))) => self.test_beneath(name, replaced, depth),
            (ConditionForm::Inherited, None) => {
                Err(invalid("only a kind's named condition has anything to inherit"))
            }
            (ConditionForm::Named(name), _) if condition.arguments.is_empty() => {
                (self.names.bit(name).map(Test::Bits))
                    .or_else(|_| self.names.any_variable(name).map(is_set))
                    .or_else(|_| self.stock_test(name, &condition.arguments))
            }
            (ConditionForm::Named(name), _) => self.stock_test(name, &condition.arguments),
            (ConditionForm::Stock(name), _) => self.stock_test(name, &condition.arguments),
            (ConditionForm::Not(inner), _) => self.test(inner, scope, depth + 1).map(Test::negated),
            (ConditionForm::All(list), _) => each(list).map(Test::All),
            (ConditionForm::Any(list), _) => each(list).map(Test::any),
            (ConditionForm::Function(function), _) => Ok(Test::Function(function.clone())),
        };
        test.map_err(|error| condition.origin.blame(error))
    }

    fn stock_test(&self, name: &str, arguments: &Written) -> Result<Test> {
        let Some(stock) = stock_conditions().find(|stock| stock.name == name) else {
            let own = self
                .names
                .conditions
                .own
                .iter()
                .chain(self.names.variables)
                .chain(self.names.shared)
                .map(|name| &**name);
            return Err(did_you_mean(
                "condition",
                name,
                own.chain(stock_conditions().map(|stock| stock.name)),
            ));
        };
        let late = Late::of(arguments, Some(stock), self.names)?;
        match stock.make {
            Maker::Test(make) => late.into_test(stock, make, self.names),
            Maker::Bit(bit) => stock.check(&late.into_fixed()?, self.names).map(|_| Test::Bits(bit)),
            Maker::Task(_) => Err(invalid(format!("`{name}` is a task"))),
        }
    }
}

fn is_set(variable: Variable) -> Test {
    match variable {
        Variable::Own(index) => Test::Variable(index),
        Variable::Shared(_) => Test::Function(Arc::new(move |me| Ok(me.read(variable).is_set()))),
    }
}

/// Every definition of a name, oldest first.
fn named<'a, T>(definitions: &'a [(Arc<str>, T)], name: &str) -> Vec<&'a T> {
    definitions.iter().filter(|(known, _)| **known == *name).map(|(_, definition)| definition).collect()
}

fn none_held(earlier: &[BranchOp]) -> String {
    const NAMED: usize = 3;
    let named: Vec<&str> = earlier.iter().take(NAMED).map(|branch| &*branch.words).collect();
    match earlier.len() {
        0 => "it is the first choice".to_owned(),
        1 => format!("this did not hold: {}", named[0]),
        2..=NAMED => format!("none of these held: {}", named.join("; ")),
        count => format!("none of these held: {}; {} more", named.join("; "), count - NAMED),
    }
}
