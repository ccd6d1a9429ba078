//! Orders: things for an NPC to do in place of its own brain.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::control::Assignment;
use super::frozen::Frozen;
use super::intent::ControlIntent;
use super::me::Me;
use super::species::Species;
use crate::error::Result;
use crate::event::{Layer, SpotId};
use crate::movement::{Errand, Journey, PathOptions, Station};
use crate::value::{Arguments, Id, Value, finite, position, within, yards};

/// Something for an NPC to do in place of its own brain, which keeps its state and goes on afterwards.
///
/// ```
/// use denizen::{EventKind, Order, OrderOutcome, Spawn};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let guard = world.spawn(Spawn::of("guard"))?;
/// world.order(guard, Order::move_to([5.0, 0.0, 0.0]).timeout(10.0))?;
/// let outcome = loop {
///     world.step();
///     let ended = world.events().iter().find_map(|event| match &event.kind {
///         EventKind::OrderEnded { outcome, .. } => Some(outcome.clone()),
///         _ => None,
///     });
///     if let Some(outcome) = ended {
///         break outcome;
///     }
/// };
/// assert_eq!(outcome, OrderOutcome::Done);
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    #[serde(rename = "deed")]
    kind: OrderKind,
    range: [f32; 2],
    angle: Option<f32>,
    speed: Option<f32>,
    options: PathOptions,
    timeout: f32,
    stays: bool,
    then: Option<Arc<str>>,
    otherwise: Option<Arc<str>>,
    arguments: Arguments,
    enters: Option<Arc<str>>,
    pub(crate) layer: Layer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum OrderKind {
    MoveTo([f32; 3]),
    Approach(Id),
    Idle(f32),
    Perform(Arc<str>),
    Pastime(SpotId),
}

impl Order {
    fn new(kind: OrderKind) -> Self {
        Self {
            kind,
            range: [0.0, yards(5.0)],
            angle: None,
            speed: None,
            options: PathOptions::default(),
            timeout: 0.0,
            stays: false,
            then: None,
            otherwise: None,
            arguments: Vec::new(),
            enters: None,
            layer: Layer::Order,
        }
    }

    /// Go to a point. It is done on arrival, or once others who came for the same point are in the way.
    pub fn move_to(point: [f32; 3]) -> Self {
        Self::new(OrderKind::MoveTo(point))
    }

    /// Go to someone, who may be moving. It is done within 5 yards of them, with no wall between.
    pub fn approach(target: Id) -> Self {
        Self::new(OrderKind::Approach(target))
    }

    /// As `approach`, at an angle of 0.
    pub fn in_front_of(target: Id) -> Self {
        Self::approach(target).angle(0.0)
    }

    /// As `approach`, at an angle of 180.
    pub fn behind(target: Id) -> Self {
        Self::approach(target).angle(180.0)
    }

    /// Stand still for this many seconds.
    pub fn idle(seconds: f32) -> Self {
        Self::new(OrderKind::Idle(seconds))
    }

    /// Run one of the kind's parts, once.
    pub fn perform(part: &str) -> Self {
        Self::new(OrderKind::Perform(part.into()))
    }

    pub(crate) fn pastime(spot: SpotId) -> Self {
        Self::new(OrderKind::Pastime(spot))
    }

    /// An approach ends between these distances, and aims for the middle.
    #[must_use]
    pub fn range(self, least: f32, most: f32) -> Self {
        Self { range: [least, most], ..self }
    }

    /// An approach ends within 30 degrees of this angle, anticlockwise from the way that its target faces.
    #[must_use]
    pub fn angle(self, degrees: f32) -> Self {
        Self { angle: Some(degrees), ..self }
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

    /// Gives up after this many seconds. With 0, the default, it never does.
    #[must_use]
    pub fn timeout(self, seconds: f32) -> Self {
        Self { timeout: seconds, ..self }
    }

    /// Keeps control once it is done, until it is released or given another order.
    #[must_use]
    pub fn and_stay(self) -> Self {
        Self { stays: true, ..self }
    }

    /// Calls one of the kind's handlers if it is done. An approach passes `target`.
    #[must_use]
    pub fn then(self, handler: &str) -> Self {
        Self { then: Some(handler.into()), ..self }
    }

    /// Calls one of the kind's handlers, with `outcome`, if it ends any other way and the NPC lives.
    #[must_use]
    pub fn otherwise(self, handler: &str) -> Self {
        Self { otherwise: Some(handler.into()), ..self }
    }

    /// Gives those handlers an argument.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.arguments.push((name.into(), value.into()));
        self
    }

    /// Enters a state if it is done.
    #[must_use]
    pub fn then_enter(self, state: &str) -> Self {
        Self { enters: Some(state.into()), ..self }
    }

    /// Enters the state `idle` if it is done.
    #[must_use]
    pub fn then_idle(self) -> Self {
        self.then_enter("idle")
    }

    /// Gives it a scene's rank, so that ordinary orders do not displace it.
    #[must_use]
    pub fn as_scene(self) -> Self {
        Self { layer: Layer::Scene, ..self }
    }

    pub(crate) fn resolve(&self, species: &Species, world: &Frozen<'_>) -> Result<Assignment> {
        let speed =
            within("the speed in metres a second", self.speed.unwrap_or(species.journey.speed), 0.0, 1000.0)?;
        let journey = Journey {
            speed,
            limits: self.options.limits(&species.journey.limits, &world.catalog.level)?.into(),
        };
        let mut arguments = self.arguments.clone();
        for (name, value) in &arguments {
            value.clone().checked(name)?;
        }
        let errand = match self.kind {
            OrderKind::MoveTo(point) => Some(Errand::Go(position("the goal", point)?, journey)),
            OrderKind::Idle(seconds) => {
                Some(Errand::Wait(world.clock.after(within("the time", seconds, 0.0, f32::INFINITY)?)))
            }
            OrderKind::Approach(target) => {
                let least = within("the least distance in metres", self.range[0], 0.0, 1e6)?;
                let most = within("the greatest distance in metres", self.range[1], least, 1e6)?;
                let angle = self
                    .angle
                    .map(|angle| finite("the angle", angle).map(|angle| angle % 360.0))
                    .transpose()?;
                arguments.push(("target".into(), target.into()));
                Some(Errand::Approach(Station { target, range: [least, most], angle }, journey))
            }
            OrderKind::Pastime(spot) => Some(Errand::Spot(spot, journey)),
            OrderKind::Perform(_) => None,
        };
        let handler = |name: &Option<Arc<str>>| name.as_deref().map(|name| species.handler(name)).transpose();
        let timeout = within("the timeout", self.timeout, 0.0, f32::INFINITY)?;
        Ok(Assignment {
            errand,
            deadline: (timeout > 0.0).then(|| world.clock.after(timeout)),
            stays: self.stays,
            then: handler(&self.then)?,
            otherwise: handler(&self.otherwise)?,
            arguments,
            enters: self.enters.as_deref().map(|state| species.graph.state_named(state)).transpose()?,
            ..Assignment::of(if let OrderKind::Perform(part) = &self.kind {
                species.part(part)?
            } else {
                species.graph.errand
            })
        })
    }
}

impl Me<'_> {
    /// Gives an order to itself or another NPC, later in the tick.
    pub fn order(&mut self, id: Id, order: Order) -> Result<()> {
        if let Some(species) = self.world.apparent_species_of(id) {
            self.intend(ControlIntent::Order(id, order.layer, Box::new(order.resolve(species, self.world)?)));
        }
        Ok(())
    }
}
