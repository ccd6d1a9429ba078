//! What every project starts with: the stock tasks, conditions and kinds.

pub mod conditions;
pub mod kinds;
mod mob;
mod monster;
pub mod stand_ins;
pub mod tasks;

use crate::brain::condition::Condition;
use crate::brain::declaration::Declaration;
use crate::brain::node::Node;

/// Every stock task.
pub fn stock_tasks() -> impl Iterator<Item = &'static Declaration> {
    [
        tasks::TASKS,
        crate::movement::tasks::TASKS,
        crate::animation::tasks::TASKS,
        crate::combat::tasks::TASKS,
        crate::social::tasks::TASKS,
        crate::ability::tasks::TASKS,
        crate::logic::tasks::TASKS,
    ]
    .into_iter()
    .flatten()
}

/// Every stock condition.
pub fn stock_conditions() -> impl Iterator<Item = &'static Declaration> {
    conditions::CONDITIONS.iter().chain(crate::ability::tasks::CONDITIONS)
}

fn is(name: &str) -> Condition {
    Condition::named(name)
}

fn wait(seconds: f32) -> Node {
    Node::named("wait").with("seconds", seconds)
}
