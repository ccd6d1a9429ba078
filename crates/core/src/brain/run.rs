//! The executor: the one place where tasks start, update and stop.

use std::sync::Arc;

use smallvec::SmallVec;

use super::condition::Check;
use super::graph::{BranchOp, DEFAULT_STATE, Graph, NodeId, Op, StateOp};
use super::me::Me;
use super::mind::Frame;
use super::node::{Choosing, Weight};
use super::routine::Stretch;
use super::task::{Progress, StopReason, Task};
use crate::error::{Error, ErrorKind, Result};
use crate::event::EventKind;
use crate::intern::{intern, intern_format};
use crate::value::{Arguments, finite};

/// In one think: the most nodes entered, and changes of state. Then the deepest running node.
const MOST_ENTRIES: u32 = 256;
const MOST_TRANSITIONS: u32 = 16;
const DEEPEST: u8 = 64;
/// Seconds for which a change of state waits for a job to be finished.
const LONGEST_JOB: f64 = 120.0;
/// The timer that keeps a routine from trying again at once what has failed.
const SETBACK: &str = "a setback in its routine";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Running,
    Done,
    Failed(Arc<str>),
    /// A schedule was abandoned. It unwinds to the nearest state or `forever`, which chooses afresh.
    Interrupted,
}

pub(crate) struct Runner<'r, 'a> {
    me: &'r mut Me<'a>,
    graph: &'a Graph,
    /// Out of the mind while it runs, since tasks may change the rest of that.
    frames: Vec<Frame>,
    entries: u32,
    transitions: u32,
    /// What brought about the changes now being made. It outranks a choice's own condition.
    cause: Option<Arc<str>>,
    chosen_for: Option<&'a Arc<str>>,
    /// The mind has been given a reason in this think.
    has_reason: bool,
}

impl Drop for Runner<'_, '_> {
    fn drop(&mut self) {
        self.me.mind.frames = std::mem::take(&mut self.frames);
    }
}

impl<'r, 'a> Runner<'r, 'a> {
    pub fn new(me: &'r mut Me<'a>) -> Self {
        let (graph, frames) = (&me.species.graph, std::mem::take(&mut me.mind.frames));
        Self {
            me,
            graph,
            frames,
            entries: 0,
            transitions: 0,
            cause: None,
            chosen_for: None,
            has_reason: false,
        }
    }

    /// Carries on with what is running, or starts `root`. If `again`, a root that ends starts over.
    pub fn think(&mut self, root: NodeId, again: bool) -> Outcome {
        let mut outcome = Outcome::Done;
        let resumes = !self.frames.is_empty();
        if resumes {
            outcome = self.run(0, false);
        } else {
            self.cause = self.me.mind.reason.clone();
        }
        if outcome != Outcome::Running && (again || !resumes) {
            outcome = self.enter(root, 0, 0);
        }
        if let Outcome::Failed(reason) = &outcome {
            self.me.mind.reason = Some(reason.clone());
        }
        if self.entries > MOST_ENTRIES || self.transitions > MOST_TRANSITIONS {
            let last = self.me.mind.reason.as_deref().unwrap_or("none");
            let message = format!(
                "the brain of `{}` went round in circles within one think; its last reason: {last}",
                self.me.kind()
            );
            self.me.fault(Error::new(ErrorKind::Limit, message));
        }
        outcome
    }

    /// Stops everything.
    pub fn halt(&mut self, reason: StopReason) {
        self.unwind(0, self.frames.len(), reason);
    }

    fn enter(&mut self, node: NodeId, at: usize, depth: u8) -> Outcome {
        self.entries += if depth < DEEPEST { 1 } else { MOST_ENTRIES };
        if self.entries > MOST_ENTRIES {
            return Outcome::Failed("too many steps in one think".into());
        }
        if self.frames.len() == self.frames.capacity() {
            self.frames.reserve_exact(2);
        }
        self.frames.insert(at, Frame::new(node, depth, self.me.tick()));
        self.run(at, true)
    }

    /// Runs the frame at `at`, and removes it if it ends. Its children have gone by then.
    fn run(&mut self, at: usize, fresh: bool) -> Outcome {
        let compiled = &self.graph.nodes[self.frames[at].node as usize];
        let outcome = match &compiled.op {
            Op::Task(task, arguments) => self.task(at, &**task, arguments, fresh),
            Op::Sequence(nodes) => self.sequence(at, nodes),
            Op::Choose(Choosing::Priority, branches) => self.first_open(at, branches),
            Op::Choose(..) | Op::Pick(_) if !fresh => self.run(at + 1, false),
            Op::Choose(how, branches) => self.weigh(at, *how, branches),
            Op::Pick(choice) => {
                let found = choice(self.me).and_then(|name| self.me.species.part(&name));
                found.map(|node| self.child(at, node)).unwrap_or_else(|error| self.fail_with(error))
            }
            Op::Guard { check, node, .. } if check.test.holds(self.me) => self.child(at, *node),
            Op::Guard { broken, .. } => {
                self.abort_children(at, (!fresh).then_some(broken));
                Outcome::Failed(broken.clone())
            }
            Op::WaitUntil(test) if test.holds(self.me) => Outcome::Done,
            Op::WaitUntil(_) => Outcome::Running,
            Op::Attempt(node) => match self.child(at, *node) {
                Outcome::Failed(_) => Outcome::Done,
                other => other,
            },
            Op::Repeat(count, node) => self.repeat(at, *count, *node),
            Op::Parallel { race, nodes } => self.parallel(at, *race, nodes, fresh),
            Op::Machine { number, states } => self.machine(at, *number, states, fresh),
            Op::Routine(stretches) => self.routine(at, stretches, fresh),
            Op::Schedule { name, steps, interrupts, on_failure } => {
                match (self.schedule(at, name, steps, interrupts, fresh), on_failure) {
                    // The fail schedule takes this one's place, so that a chain of them does not grow.
                    (Outcome::Failed(_), Some(next)) => {
                        let depth = self.frames.remove(at).depth;
                        return self.enter(*next, at, depth);
                    }
                    (outcome, _) => outcome,
                }
            }
        };
        if outcome != Outcome::Running {
            self.frames.remove(at);
        }
        outcome
    }

    fn has_child(&self, at: usize) -> bool {
        self.frames.get(at + 1).is_some_and(|next| next.depth > self.frames[at].depth)
    }

    /// Just past the last of a frame's descendants.
    fn end_of(&self, at: usize) -> usize {
        at + 1 + self.frames[at + 1..].iter().take_while(|frame| frame.depth > self.frames[at].depth).count()
    }

    /// Carries on with a frame's child, or starts `node` as that.
    fn child(&mut self, at: usize, node: NodeId) -> Outcome {
        if self.has_child(at) {
            self.run(at + 1, false)
        } else {
            self.enter(node, at + 1, self.frames[at].depth + 1)
        }
    }

    fn abort_children(&mut self, at: usize, cause: Option<&Arc<str>>) {
        self.unwind(at + 1, self.end_of(at), StopReason::Interrupted);
        if let Some(cause) = cause {
            self.cause = Some(cause.clone());
        }
    }

    /// Stops and removes some frames, the last first.
    fn unwind(&mut self, from: usize, to: usize, reason: StopReason) {
        for at in (from..to).rev() {
            match &self.graph.nodes[self.frames[at].node as usize].op {
                Op::Task(task, arguments) => self.stop(at, &**task, arguments, reason),
                Op::Schedule { .. } => self.release_claims(at),
                Op::Machine { number, .. } if reason == StopReason::Interrupted => {
                    self.me.mind.states[*number] = if *number == 0 { self.me.mind.default_state } else { 0 }
                }
                _ => {}
            }
        }
        self.frames.drain(from..to);
    }

    fn task(&mut self, at: usize, task: &dyn Task, arguments: &'a Arguments, fresh: bool) -> Outcome {
        let progress = self.as_task(at, arguments, |me| if fresh { task.start(me) } else { task.update(me) });
        let (outcome, reason) = match progress {
            Ok(Progress::Running) => return Outcome::Running,
            Ok(Progress::Done) => (Outcome::Done, StopReason::Done),
            Ok(Progress::Failed(why)) => {
                let label = self.graph.nodes[self.frames[at].node as usize].label.as_deref();
                let why = intern_format(format_args!("{} failed: {why}", label.unwrap_or("a task")));
                self.cause = Some(why.clone());
                (Outcome::Failed(why), StopReason::Failed)
            }
            Err(error) => (self.fail_with(error), StopReason::Failed),
        };
        self.stop(at, task, arguments, reason);
        outcome
    }

    fn stop(&mut self, at: usize, task: &dyn Task, arguments: &'a Arguments, reason: StopReason) {
        if let Err(error) = self.as_task(at, arguments, |me| task.stop(me, reason)) {
            self.me.fault(error);
        }
    }

    fn as_task<T>(
        &mut self,
        at: usize,
        arguments: &'a Arguments,
        call: impl FnOnce(&mut Me<'a>) -> Result<T>,
    ) -> Result<T> {
        self.me.memo = self.frames[at].memo();
        self.me.arguments = arguments;
        let result = call(self.me);
        self.frames[at].keep(self.me.memo);
        self.me.arguments = &[];
        result
    }

    fn fail_with(&mut self, error: Error) -> Outcome {
        let why: Arc<str> = error.to_string().into();
        self.me.fault(error);
        self.cause = Some(why.clone());
        Outcome::Failed(why)
    }

    fn sequence(&mut self, at: usize, nodes: &[NodeId]) -> Outcome {
        while let Some(&node) = nodes.get(self.frames[at].cursor() as usize) {
            match self.child(at, node) {
                Outcome::Done => self.frames[at].move_on(),
                other => return other,
            }
        }
        Outcome::Done
    }

    fn is_open(&mut self, branch: &BranchOp) -> bool {
        branch.test.as_ref().is_none_or(|test| test.holds(self.me))
    }

    fn first_open(&mut self, at: usize, branches: &'a [BranchOp]) -> Outcome {
        let mut failure = None;
        while let Some(branch) = branches.get(self.frames[at].cursor() as usize) {
            let resumes = self.has_child(at);
            if resumes || self.is_open(branch) {
                match if resumes { self.run(at + 1, false) } else { self.take_branch(at, branch) } {
                    Outcome::Failed(reason) => failure = Some(reason),
                    other => return other,
                }
            }
            self.frames[at].move_on();
        }
        Outcome::Failed(failure.unwrap_or_else(|| self.me.world.catalog.words.no_branch.clone()))
    }

    fn weigh(&mut self, at: usize, how: Choosing, branches: &'a [BranchOp]) -> Outcome {
        let mut weights = SmallVec::<[f32; 16]>::new();
        for branch in branches {
            weights.push(match &branch.weight {
                _ if !self.is_open(branch) => f32::NEG_INFINITY,
                Weight::Fixed(weight) => *weight,
                Weight::Computed(score) => match score(self.me).and_then(|score| finite("a score", score)) {
                    Ok(score) => score,
                    Err(error) => return self.fail_with(error),
                },
            });
        }
        let best = weights.iter().copied().fold(f32::MIN, f32::max);
        let chosen = if how == Choosing::Weight {
            self.me.mind.random.weighted(&weights)
        } else {
            weights.iter().position(|&weight| weight == best)
        };
        let Some(branch) = chosen.map(|index| &branches[index]) else {
            return Outcome::Failed(self.me.world.catalog.words.no_branch.clone());
        };
        self.take_branch(at, branch)
    }

    /// A branch of bare tasks starts no schedule that would give the reason for it, so the choice does.
    fn take_branch(&mut self, at: usize, branch: &'a BranchOp) -> Outcome {
        self.chosen_for = Some(&branch.reason);
        let outcome = self.child(at, branch.node);
        if outcome == Outcome::Running && !self.has_reason && !self.is_within_schedule(at) {
            self.give_reason(self.cause.as_ref().unwrap_or(&branch.reason).clone());
        }
        outcome
    }

    fn repeat(&mut self, at: usize, count: Option<u32>, node: NodeId) -> Outcome {
        while count.is_none_or(|count| self.frames[at].cursor() < count) {
            let resumes = self.has_child(at);
            match (self.child(at, node), count) {
                (Outcome::Running, _) => return Outcome::Running,
                (Outcome::Done, Some(_)) => self.frames[at].move_on(),
                (other, Some(_)) => return other,
                // With nothing running, this is all that `why` has to show.
                (Outcome::Failed(reason), None) if !resumes => self.give_reason(reason),
                (_, None) => {}
            }
            // A pass that took no time is not begun again until the next think.
            if !resumes && count != Some(self.frames[at].cursor()) {
                return Outcome::Running;
            }
        }
        Outcome::Done
    }

    fn parallel(&mut self, at: usize, race: bool, nodes: &[NodeId], fresh: bool) -> Outcome {
        let (mut next, mut unstarted) = (at + 1, nodes.iter().filter(|_| fresh));
        loop {
            let outcome = match unstarted.next() {
                Some(&node) => self.enter(node, next, self.frames[at].depth + 1),
                None if next < self.end_of(at) => self.run(next, false),
                None => return if self.has_child(at) { Outcome::Running } else { Outcome::Done },
            };
            match outcome {
                Outcome::Running => next = self.end_of(next),
                Outcome::Done if !race => {}
                ended => {
                    self.abort_children(at, None);
                    return ended;
                }
            }
        }
    }

    fn machine(&mut self, at: usize, number: usize, states: &'a [StateOp], fresh: bool) -> Outcome {
        let wanted = |me: &mut Me<'_>| {
            if number == 0 && me.mind.rare.wanted_state.is_some() {
                me.mind.rare.edit().wanted_state.take()
            } else {
                None
            }
        };
        if fresh {
            let (state, reason) = wanted(self.me).unzip();
            self.switch(at, number, states, state.unwrap_or(self.me.mind.states[number]), reason.as_ref());
        }
        while self.transitions <= MOST_TRANSITIONS {
            let present = self.frames[at].cursor() as u8;
            if let Some((to, reason)) = wanted(self.me).filter(|wanted| wanted.0 != present) {
                self.switch(at, number, states, to, Some(&reason));
                continue;
            }
            let (state, is_default) = (&states[usize::from(present)], present == self.me.mind.default_state);
            let mut exits = state.exits.iter().filter(|exit| !(is_default && exit.1 == DEFAULT_STATE));
            if let Some((check, to, _)) =
                exits.find(|(check, _, waits)| check.test.holds(self.me) && !(*waits && self.is_at_job(at)))
            {
                self.switch(at, number, states, *to, Some(&check.words));
                continue;
            }
            let resumes = self.has_child(at);
            match (self.child(at, state.node), &state.after, state.on_failure) {
                _ if number == 0 && self.me.mind.rare.wanted_state.is_some() => {}
                (Outcome::Running, ..) => break,
                // With nowhere else to go, it waits for its next think.
                (_, Some((DEFAULT_STATE, _)), _) | (_, _, Some(DEFAULT_STATE)) if is_default => break,
                (Outcome::Done, Some((to, reason)), _) => self.switch(at, number, states, *to, Some(reason)),
                (Outcome::Failed(reason), _, Some(to)) => self.switch(at, number, states, to, Some(&reason)),
                _ if resumes => {}
                _ => break,
            }
        }
        Outcome::Running
    }

    fn routine(&mut self, at: usize, stretches: &[Stretch], fresh: bool) -> Outcome {
        let due = self.me.stretch_due(stretches);
        let stretch = &stretches[due];
        if fresh || self.frames[at].cursor() as usize != due {
            self.abort_children(at, Some(&stretch.reason));
            self.frames[at].set_cursor(due as u32);
            let reason = self.reason();
            self.me.tell(EventKind::Schedule { to: stretch.name.clone(), reason });
        } else if !self.has_child(at) && !self.me.is_ready(SETBACK) {
            return Outcome::Running;
        }
        let resumes = self.has_child(at);
        let outcome = match self.child(at, stretch.node) {
            Outcome::Done | Outcome::Interrupted if resumes => self.child(at, stretch.node),
            outcome => outcome,
        };
        if let Outcome::Failed(reason) = outcome {
            self.give_reason(reason);
            self.me.cool_down(&intern(SETBACK), 1.0);
        }
        Outcome::Running
    }

    /// Whether what runs under a frame was meant to come to an end.
    fn is_at_job(&self, at: usize) -> bool {
        let running = &self.frames[at + 1..self.end_of(at)];
        let op = |frame: &Frame| &self.graph.nodes[frame.node as usize].op;
        let is_finite = |frame: &Frame| match op(frame) {
            Op::Task(task, _) => task.ends_by_itself(),
            Op::Sequence(steps) | Op::Schedule { steps, .. } => frame.cursor() as usize + 1 < steps.len(),
            _ => false,
        };
        let is_recent = |first: &Frame| {
            self.me.world.clock.seconds_at(self.me.tick() - first.memo().started) < LONGEST_JOB
        };
        running.first().is_some_and(is_recent)
            && running.iter().any(is_finite)
            && !running
                .iter()
                .any(|frame| matches!(op(frame), Op::Repeat(None, _) | Op::Machine { .. } | Op::Routine(_)))
    }

    fn switch(&mut self, at: usize, number: usize, states: &[StateOp], to: u8, cause: Option<&Arc<str>>) {
        self.abort_children(at, cause);
        self.transitions += 1;
        let to = if to == DEFAULT_STATE { self.me.mind.default_state } else { to };
        self.frames[at].set_cursor(to.into());
        self.me.mind.states[number] = to;
        let reason = self.reason();
        self.me.tell(EventKind::State { to: states[usize::from(to)].name.clone(), reason });
        if number == 0 {
            self.me.on_entering_state();
        }
    }

    fn schedule(
        &mut self,
        at: usize,
        name: &Arc<str>,
        steps: &[NodeId],
        interrupts: &[Check],
        fresh: bool,
    ) -> Outcome {
        if fresh {
            let reason = self.reason();
            self.me.tell(EventKind::Schedule { to: name.clone(), reason });
        } else if let Some(check) = interrupts.iter().find(|check| check.test.holds(self.me)) {
            self.abort_children(at, Some(&check.words));
            self.release_claims(at);
            return Outcome::Interrupted;
        }
        let outcome = self.sequence(at, steps);
        if outcome != Outcome::Running {
            self.release_claims(at);
        }
        outcome
    }

    /// Slots last until the outermost schedule ends, so that they cover the schedules within it.
    fn release_claims(&mut self, at: usize) {
        if !self.me.mind.claims.is_empty() && !self.is_within_schedule(at) {
            self.me.release_claims();
        }
    }

    fn is_within_schedule(&self, at: usize) -> bool {
        self.frames[..at]
            .iter()
            .any(|frame| matches!(self.graph.nodes[frame.node as usize].op, Op::Schedule { .. }))
    }

    /// The reason for a change of state or schedule.
    fn reason(&mut self) -> Arc<str> {
        let reason = self.cause.take().or_else(|| self.chosen_for.take().cloned());
        let reason = reason.unwrap_or_else(|| self.me.world.catalog.words.in_turn.clone());
        self.give_reason(reason.clone());
        reason
    }

    fn give_reason(&mut self, reason: Arc<str>) {
        self.me.mind.reason = Some(reason);
        self.has_reason = true;
    }
}

/// The names along each running branch, outermost first.
pub(crate) fn trace<'a>(graph: &'a Graph, frames: &[Frame]) -> Vec<&'a str> {
    let names = frames.iter().flat_map(|frame| {
        let node = &graph.nodes[frame.node as usize];
        let state = match &node.op {
            Op::Machine { states, .. } => Some(&*states[frame.cursor() as usize].name),
            Op::Routine(stretches) => Some(&*stretches[frame.cursor() as usize].name),
            Op::WaitUntil(_) => Some("wait_until"),
            _ => None,
        };
        node.label.as_deref().filter(|&label| label != "brain").into_iter().chain(state)
    });
    let mut names: Vec<&str> = names.collect();
    names.dedup();
    names
}
