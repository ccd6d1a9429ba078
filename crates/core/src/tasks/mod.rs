//! The stock tasks and conditions. They act through `Me`, as a user's do, but may also use its private parts.

mod abilities;
mod animation;
mod combat;
mod conditions;
mod cover;
mod entities;
mod general;
mod life;
mod movement;
mod social;

use std::sync::LazyLock;

use crate::brain::{Declaration, Fallback, Maker, Parameter, Sort, parameter};
use crate::conditions::Bits;

pub(crate) use movement::errands::RunErrand;

const WHOM: Parameter = parameter("target", Sort::Target, Fallback::Text("enemy"), "Whom or what.");
const NAME: Parameter = parameter("name", Sort::Text, Fallback::Required, "Which.");

/// Every stock task.
pub fn stock_tasks() -> impl Iterator<Item = &'static Declaration> {
    [
        general::TASKS,
        movement::TASKS,
        animation::TASKS,
        combat::TASKS,
        social::TASKS,
        abilities::TASKS,
        entities::TASKS,
        movement::steering::TASKS,
        cover::TASKS,
        life::TASKS,
    ]
    .into_iter()
    .flatten()
}

/// Every stock condition.
pub fn stock_conditions() -> impl Iterator<Item = &'static Declaration> {
    conditions::CONDITIONS
        .iter()
        .chain(abilities::CONDITIONS)
        .chain(cover::CONDITIONS)
        .chain(life::CONDITIONS)
}

/// The name and the bit of each stock condition that has one.
pub(crate) fn stock_bits() -> &'static [(&'static str, Bits)] {
    static BITS: LazyLock<Vec<(&str, Bits)>> = LazyLock::new(|| {
        let bit = |stock: &Declaration| {
            if let Maker::Bit(bit) = stock.make { Some((stock.name, bit)) } else { None }
        };
        stock_conditions().filter_map(bit).collect()
    });
    &BITS
}
