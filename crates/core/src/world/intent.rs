//! What an NPC wants done to the world. Thinks only make these; the commit applies them.

use denizen_nav::crowd::Goal;
use denizen_nav::path::Limits;
use glam::Vec3;

use crate::brain::hosted::Request;
use crate::combat::Blow;
use crate::event::EventKind;
use crate::movement::turning::Facing;
use crate::value::Id;

#[derive(Clone, Debug)]
pub(crate) enum Intent {
    Go(Goal, Limits),
    Halt,
    Face(Facing),
    Damage(Blow),
    Knock(Id, Vec3),
    /// Calls a handler, by its index in the species.
    Handle(usize),
    Request(Request),
    Tell(EventKind),
    Remove,
}
