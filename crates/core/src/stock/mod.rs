//! What every project starts with: the stock tasks, conditions and kinds.

pub mod conditions;
pub mod kinds;
mod tasks;

use crate::brain::declaration::Declaration;

/// Every stock task.
pub fn stock_tasks() -> impl Iterator<Item = &'static Declaration> {
    [tasks::TASKS, crate::movement::tasks::TASKS, crate::combat::TASKS].into_iter().flatten()
}

/// Every stock condition.
pub fn stock_conditions() -> impl Iterator<Item = &'static Declaration> {
    conditions::CONDITIONS.iter()
}
