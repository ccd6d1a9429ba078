//! Who is in control of an NPC: its own brain, an order, a scene, or nobody.

use denizen_nav::RateChange;
use serde::{Deserialize, Serialize};

use super::graph::NodeId;
use super::intent::ControlIntent;
use super::me::Me;
use super::run::{Outcome, Runner};
use super::task::StopReason;
use crate::animation::{AnimationIntent, Part};
use crate::event::{EventKind, Layer, OrderId, OrderOutcome};
use crate::intern::intern;
use crate::movement::Errand;
use crate::value::Arguments;

/// The timer that spaces out attempts to get back to a post.
const RETURNING: &str = "returning to its post";

/// An order with its names resolved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Assignment {
    /// `None` for something that its own kind does in between, which reports to nobody.
    pub id: Option<OrderId>,
    pub node: NodeId,
    pub errand: Option<Errand>,
    pub deadline: Option<u64>,
    pub stays: bool,
    pub then: Option<usize>,
    pub otherwise: Option<usize>,
    pub arguments: Arguments,
    pub enters: Option<u8>,
    /// It has reported its outcome, and is staying.
    pub reported: bool,
}

impl Assignment {
    /// Whether it only passes the time, and so gives way to anything else.
    pub fn is_pastime(&self) -> bool {
        matches!(self.errand, Some(Errand::Spot(..)))
    }

    pub fn of(node: NodeId) -> Self {
        Self {
            id: None,
            node,
            errand: None,
            deadline: None,
            stays: false,
            then: None,
            otherwise: None,
            arguments: Vec::new(),
            enters: None,
            reported: false,
        }
    }

    pub fn change_rate(&mut self, change: RateChange) {
        #[rustfmt::skip]
        let Self {
            errand, deadline,
            id: _, node: _, stays: _, then: _, otherwise: _, arguments: _, enters: _, reported: _,
        } = self;
        change.convert(deadline);
        if let Some(Errand::Wait(until)) = errand {
            *until = change.tick(*until);
        }
    }
}

impl Me<'_> {
    /// Stops whatever runs, and passes control to `layer`.
    pub(crate) fn hand_over(&mut self, layer: Layer, stop: StopReason, reason: &str) {
        self.before_losing_control(layer, reason);
        let reason = intern(reason);
        Runner::new(self).halt(stop);
        // An edit to its kind can leave one that no task will take back.
        if !self.mind.rare.bindings.is_empty() {
            self.mind.rare.edit().bindings.clear();
        }
        self.release_claims();
        self.report(OrderOutcome::Cancelled(reason.clone()), layer != Layer::Dead);
        self.mind.assignment = None;
        self.mind.drops_order = false;
        if self.mind.rare.scene.is_some() {
            self.mind.rare.edit().scene = None;
            self.intend(ControlIntent::LeaveScene);
        }
        match layer {
            Layer::Order => self.awaken(&reason),
            Layer::Scene | Layer::Dead => _ = self.set_sleep(None),
            _ => {}
        }
        // Wherever that leaves it is where it now belongs.
        if matches!(layer, Layer::Order | Layer::Scene) {
            self.mind.post = None;
        }
        self.mind.reason = Some(reason.clone());
        self.on_losing_control();
        if std::mem::replace(&mut self.mind.layer, layer) != layer && stop != StopReason::Removed {
            self.tell(EventKind::Control { to: layer, reason });
        }
        self.wake_at(self.tick());
    }

    /// Runs a part as an order would. No task may be running.
    pub(crate) fn do_in_between(&mut self, node: NodeId, reason: &str) {
        let post = self.mind.post;
        self.hand_over(Layer::Order, StopReason::Preempted, reason);
        self.mind.post = post;
        self.mind.assignment = Some(Box::new(Assignment::of(node)));
    }

    /// Says whether a handler follows.
    fn report(&mut self, outcome: OrderOutcome, is_alive: bool) -> bool {
        let Some(assignment) = self.mind.assignment.as_mut().filter(|assignment| !assignment.reported) else {
            return false;
        };
        assignment.reported = true;
        let (order, mut arguments) = (assignment.id, std::mem::take(&mut assignment.arguments));
        let handler = if outcome == OrderOutcome::Done {
            assignment.then
        } else {
            assignment.otherwise.filter(|_| is_alive)
        };
        if handler.is_some() {
            arguments.push(("outcome".into(), outcome.name().into()));
        }
        if let Some(order) = order {
            self.tell(EventKind::OrderEnded { order, outcome });
        }
        if let Some(handler) = handler {
            self.intend(ControlIntent::Handle(handler, arguments));
        }
        handler.is_some()
    }

    /// Runs whichever layer is in control.
    pub(crate) fn act(&mut self) {
        if self.mind.assignment.is_some() && !self.carry_out_order() {
            return;
        }
        self.wake_if_disturbed();
        let graph = &self.species.graph;
        match self.mind.layer {
            _ if self.is_occupied() || self.mind.rare.sleep.is_some() => {}
            Layer::Own => _ = Runner::new(self).think(graph.root, true),
            Layer::Held => {
                let part = graph.parts.get(if self.mind.is_held { "held" } else { "stunned" });
                if let Some(&part) = part {
                    Runner::new(self).think(part, true);
                }
            }
            Layer::Dead if self.mind.is_dying => {
                let outcome = graph.parts.get("die").map(|&die| Runner::new(self).think(die, false));
                self.mind.is_dying = outcome == Some(Outcome::Running);
                if !self.mind.is_dying {
                    self.intend(ControlIntent::Settle);
                }
            }
            _ => {}
        }
    }

    /// Says whether its own brain is to go on in this think.
    fn carry_out_order(&mut self) -> bool {
        let Some(assignment) = self.mind.assignment.as_deref() else { return true };
        let Assignment { node, stays, reported: is_returning, deadline, enters, .. } = *assignment;
        let travels = assignment.errand.is_some() && !assignment.is_pastime();
        let target = assignment.errand.as_ref().and_then(Errand::target);
        if is_returning && !self.has_strayed() {
            return false;
        }
        let deadline = deadline.filter(|_| !is_returning).unwrap_or(u64::MAX);
        let ran = match target {
            Some(target) if self.world.living(target).is_none() => Err(OrderOutcome::TargetLost),
            _ if self.is_occupied() => Ok(Outcome::Running),
            _ => Ok(Runner::new(self).think(node, false)),
        };
        let outcome = match ran {
            Ok(Outcome::Running) if self.tick() >= deadline => OrderOutcome::TimedOut,
            Ok(Outcome::Running) => {
                self.wake_at(deadline);
                return false;
            }
            Ok(Outcome::Done) => OrderOutcome::Done,
            Ok(Outcome::Failed(reason)) if travels => OrderOutcome::Unreachable(reason),
            Ok(Outcome::Failed(reason)) => OrderOutcome::Failed(reason),
            Ok(Outcome::Interrupted) => OrderOutcome::Failed("its schedule was interrupted".into()),
            Err(outcome) => outcome,
        };
        let is_done = outcome == OrderOutcome::Done;
        // It has reported that it is there to stay, so it keeps trying to get back.
        if is_returning && !is_done {
            self.cool_down(&intern(RETURNING), 2.0);
            return false;
        }
        let calls_handler = self.report(outcome, true);
        if is_done && stays && enters.is_none() {
            self.mind.home = self.agent().position();
            return false;
        }
        self.hand_over(
            Layer::Own,
            StopReason::Interrupted,
            if is_done { "its order is done" } else { "its order failed" },
        );
        if let Some(state) = enters.filter(|_| is_done) {
            self.request_state(state, "its order is done");
        }
        // The handler may well give the next order.
        !calls_handler
    }

    /// Whether one that was told to stay has been pushed or thrown from its post, or is going back.
    fn has_strayed(&self) -> bool {
        let moves = self
            .mind
            .assignment
            .as_ref()
            .is_some_and(|assignment| matches!(assignment.errand, Some(Errand::Go(..))));
        moves
            && self.is_ready(RETURNING)
            && (!self.mind.frames.is_empty()
                || self.agent().position().distance(self.mind.home) > self.agent().body().radius * 1.5)
    }

    /// Stops its tasks and gives up its claims. Its state and its order stand, and begin again.
    pub(crate) fn start_over(&mut self) {
        Runner::new(self).halt(StopReason::Interrupted);
        self.release_claims();
        self.wake_at(self.tick());
    }

    /// Stops all that it is doing, and has whoever is in control choose afresh.
    pub(crate) fn restart(&mut self, stop: StopReason, reason: &str) {
        self.end_cast(Some(reason));
        match self.mind.layer {
            Layer::Scene if self.mind.rare.scene.is_some() => self.intend(AnimationIntent::Rest(Part::Whole)),
            Layer::Order | Layer::Scene => self.hand_over(Layer::Own, stop, reason),
            layer => self.hand_over(layer, stop, reason),
        }
    }
}
