//! The kinds that every project starts with, written with the builders that users get.

mod kinds;
mod listing;
mod mob;
mod monster;
mod stand_ins;

use crate::brain::{Condition, Node};

pub use kinds::stock_kinds;
pub use listing::stock_brain;
pub(crate) use stand_ins::{base_of, stand_in};

fn task(name: &str) -> Node {
    Node::named(name)
}

fn is(name: &str) -> Condition {
    Condition::named(name)
}

fn wait(seconds: f32) -> Node {
    Node::named("wait").with("seconds", seconds)
}
