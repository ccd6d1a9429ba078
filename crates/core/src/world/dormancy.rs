//! NPCs far from every player think less often, or not at all.

/// How NPCs rest when they are far from every player. By default they never do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dormancy {}
