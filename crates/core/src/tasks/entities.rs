//! How a brain reaches the level's entities.

use super::general::instant;
use crate::brain::{Declaration, Fallback, Sort, parameter};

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
