//! Who is in control of an NPC: its own brain, an order, a scene, or nobody.

use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;

use super::graph::NodeId;
use super::me::Me;
use super::run::{Outcome, Runner};
use super::task::{Progress, StopReason, Task};
use crate::error::Result;
use crate::event::EventKind;
use crate::movement::options::PathOptions;
use crate::movement::tasks::Journey;
use crate::world::intent::Intent;

/// An owner of an NPC. A later one displaces an earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub enum Layer {
    /// Its kind's brain.
    #[default]
    Own,
    /// An order from the host.
    Order,
    /// A scene, which no order interrupts.
    Scene,
    /// Something holds it, and it does nothing.
    Held,
    /// It is dead.
    Dead,
}

impl Layer {
    /// Its name in scripts and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Order => "order",
            Self::Scene => "scene",
            Self::Held => "held",
            Self::Dead => "dead",
        }
    }
}

/// One order that was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct OrderId(pub(crate) u64);

impl OrderId {
    /// A number of at most 53 bits, for scripts and JSON.
    pub fn to_number(self) -> u64 {
        self.0
    }
}

/// How an order ended. Every order reports exactly one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum OrderOutcome {
    /// It was carried out.
    Done,
    /// It could not be, for this reason.
    Failed(Arc<str>),
    /// Something else took control, for this reason.
    Cancelled(Arc<str>),
}

/// Something for an NPC to do in place of its own brain.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub(crate) deed: Deed,
    pub(crate) speed: Option<f32>,
    pub(crate) options: PathOptions,
    pub(crate) stays: bool,
    pub(crate) then: Option<String>,
    pub(crate) layer: Layer,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Deed {
    MoveTo([f32; 3]),
    Perform(String),
}

impl Order {
    fn new(deed: Deed) -> Self {
        Self {
            deed,
            speed: None,
            options: PathOptions::default(),
            stays: false,
            then: None,
            layer: Layer::Order,
        }
    }

    /// Go to a point. It is done on arrival, or once others who came for the same point are in the way.
    pub fn move_to(point: [f32; 3]) -> Self {
        Self::new(Deed::MoveTo(point))
    }

    /// Run one of the kind's parts, once.
    pub fn perform(part: &str) -> Self {
        Self::new(Deed::Perform(part.to_owned()))
    }

    /// Moves at this many metres per second, and not the kind's speed.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Moves with these options laid over the kind's.
    #[must_use]
    pub fn paths(self, options: PathOptions) -> Self {
        Self { options, ..self }
    }

    /// Keeps control once it is done, until it is released or given another order.
    #[must_use]
    pub fn and_stay(self) -> Self {
        Self { stays: true, ..self }
    }

    /// Calls one of the kind's handlers when it is done.
    #[must_use]
    pub fn then(self, handler: &str) -> Self {
        Self { then: Some(handler.to_owned()), ..self }
    }

    /// Gives it a scene's rank, so that ordinary orders do not displace it.
    #[must_use]
    pub fn as_scene(self) -> Self {
        Self { layer: Layer::Scene, ..self }
    }
}

/// The timer that spaces out attempts to get back to a post.
const RETURNING: &str = "returning to its post";

/// An order with its names resolved.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Assignment {
    pub id: OrderId,
    pub node: NodeId,
    pub destination: Option<(Vec3, Journey)>,
    pub stays: bool,
    pub then: Option<usize>,
    /// It has reported its outcome, and is staying.
    pub reported: bool,
}

impl Me<'_> {
    /// Stops whatever runs, and passes control to `layer`.
    pub(crate) fn hand_over(&mut self, layer: Layer, stop: StopReason, reason: &str) {
        let reason: Arc<str> = reason.into();
        Runner::new(self).halt(stop);
        self.release_claims();
        self.report(OrderOutcome::Cancelled(reason.clone()));
        self.mind.assignment = None;
        self.mind.reason = Some(reason.clone());
        if std::mem::replace(&mut self.mind.layer, layer) != layer && stop != StopReason::Removed {
            self.tell(EventKind::Control { to: layer, reason });
        }
        self.wake_at(self.tick());
    }

    fn report(&mut self, outcome: OrderOutcome) {
        let Some(assignment) = self.mind.assignment.as_mut().filter(|assignment| !assignment.reported) else {
            return;
        };
        assignment.reported = true;
        let (order, then) = (assignment.id, assignment.then.filter(|_| outcome == OrderOutcome::Done));
        self.tell(EventKind::OrderEnded { order, outcome });
        then.into_iter().for_each(|handler| self.intend(Intent::Handle(handler)));
    }

    /// Runs whichever layer is in control.
    pub(crate) fn act(&mut self) {
        if let Some(assignment) = &self.mind.assignment {
            let (node, stays, is_returning) = (assignment.node, assignment.stays, assignment.reported);
            if assignment.reported && !self.has_strayed() {
                return;
            }
            let outcome = Runner::new(self).think(node, false);
            let (outcome, ended) = match outcome {
                Outcome::Running => return,
                Outcome::Done => (OrderOutcome::Done, "its order is done"),
                Outcome::Failed(reason) => (OrderOutcome::Failed(reason), "its order failed"),
                Outcome::Interrupted => {
                    (OrderOutcome::Failed("its schedule was interrupted".into()), "its order failed")
                }
            };
            // It has reported that it is there to stay, so it keeps trying to get back.
            if is_returning && outcome != OrderOutcome::Done {
                return self.cool_down(&RETURNING.into(), 2.0);
            }
            let keeps_control = stays && outcome == OrderOutcome::Done;
            self.report(outcome);
            if keeps_control {
                self.mind.home = self.agent().position();
                return;
            }
            self.hand_over(Layer::Own, StopReason::Done, ended);
        }
        let graph = &self.species.graph;
        match (self.mind.layer, graph.parts.get("held"), graph.parts.get("die")) {
            (Layer::Own, ..) => _ = Runner::new(self).think(graph.root, true),
            (Layer::Held, Some(&held), _) => _ = Runner::new(self).think(held, true),
            (Layer::Dead, _, Some(&die))
                if self.mind.is_dying && Runner::new(self).think(die, false) != Outcome::Running =>
            {
                self.mind.is_dying = false;
                self.intend(Intent::Settle);
            }
            _ => {}
        }
    }

    /// Whether one that was told to stay has been pushed or thrown from its post, or is going back.
    fn has_strayed(&self) -> bool {
        let moves = self.mind.assignment.as_ref().is_some_and(|assignment| assignment.destination.is_some());
        moves
            && self.is_ready(RETURNING)
            && (!self.mind.frames.is_empty()
                || self.agent().position().distance(self.mind.home) > self.agent().body().radius * 1.5)
    }
}

/// Goes where the present order says.
pub(crate) struct OrderedMove;

impl OrderedMove {
    fn destination(me: &Me<'_>) -> Option<(Vec3, Journey)> {
        me.mind.assignment.as_ref()?.destination.clone()
    }
}

impl Task for OrderedMove {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        Ok(Self::destination(me).map_or(Progress::Done, |(point, journey)| journey.begin(me, point, 0.0)))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        Journey::progress(me).map_or_else(|| self.start(me), Ok)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }
}
