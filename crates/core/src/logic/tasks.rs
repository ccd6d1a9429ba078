//! How a brain reaches the level's entities.

use crate::brain::declaration::{Declaration, Fallback, Sort, parameter};
use crate::brain::me::Me;
use crate::error::{Result, did_you_mean};
use crate::stock::tasks::instant;
use crate::world::intent::Intent;

pub(crate) const TASKS: &[Declaration] = &[Declaration::task(
    "send",
    "Sends an input to the level's entities, as a connection would, with itself as the activator.",
    &[
        parameter("target", Sort::Text, Fallback::Required, "A name, a class, or `!self`."),
        parameter("input", Sort::Text, Fallback::Text("Use"), "Such as `Trigger` or `Open`."),
        parameter("parameter", Sort::Any, Fallback::Unset, "What goes with it."),
    ],
    |given| {
        let (target, input) = (given.text("target"), given.text("input"));
        let parameter = given.value("parameter").as_parameter();
        given.names.inputs_sent.borrow_mut().push([target.clone(), input.clone()]);
        instant(move |me| me.send(&target, &input, &parameter))
    },
)];

impl Me<'_> {
    /// Sends an input to all that a target matches, as a connection would, with itself as the activator.
    /// The parameter may be empty. A target or an input that does not exist gives a fault.
    pub fn send(&mut self, target: &str, input: &str, parameter: &str) {
        self.intend(Intent::Send([target, input, parameter].map(Into::into).into()));
    }

    /// Where the level's first entity of a name, in any case, was placed.
    pub fn landmark(&self, name: &str) -> Result<[f32; 3]> {
        let blueprint = self.world.blueprint;
        let names = || blueprint.entities().map(|entity| &*entity.name).filter(|name| !name.is_empty());
        self.find_landmark(name).ok_or_else(|| did_you_mean("entity called", name, names()))
    }

    pub(crate) fn find_landmark(&self, name: &str) -> Option<[f32; 3]> {
        let wiring = &self.world.blueprint.wiring;
        wiring.directory.named(name).min().map(|index| wiring.entity(index).position)
    }
}
