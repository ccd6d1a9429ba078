//! A population as a director has it: all of it to read, and a few ways to direct a body.

use std::collections::BTreeSet;
use std::sync::Arc;

use denizen_nav::crowd::Goal;
use denizen_nav::mesh::GateId;
use denizen_nav::path::Limits;
use denizen_nav::space::{Mechanism, Pose};
use glam::{Vec2, Vec3};

use super::{Outbox, Scratch, State};
use crate::animation::Animator;
use crate::brain::{Catalog, Intent};
use crate::event::Event;
use crate::event::FixtureId;
use crate::roster::Facing;
use crate::value::Id;

pub(crate) struct Loan<'a> {
    pub catalog: &'a Catalog,
    pub(super) state: &'a mut State,
    pub(super) pending: &'a mut Outbox,
    pub(super) scratch: &'a mut Scratch,
}

impl std::ops::Deref for Loan<'_> {
    type Target = State;

    #[inline]
    fn deref(&self) -> &State {
        self.state
    }
}

impl Loan<'_> {
    #[inline]
    pub fn reborrow(&mut self) -> Loan<'_> {
        Loan { catalog: self.catalog, state: self.state, pending: self.pending, scratch: self.scratch }
    }

    /// It is applied in the next commit.
    pub fn intend(&mut self, id: Id, intent: impl Into<Intent>) {
        self.scratch.intents.push((id, intent.into()));
    }

    pub fn drop_intents(&mut self, of: &BTreeSet<Id>) {
        self.scratch.intents.retain(|(id, _)| !of.contains(id));
    }

    /// The events that the host has yet to hear.
    pub fn unheard(&mut self) -> &mut Vec<Event> {
        &mut self.pending.events
    }

    pub fn face(&mut self, id: Id, facing: Facing) {
        self.state.roster.beings_mut()[id.slot()].facing = facing;
    }

    pub fn set_forward(&mut self, id: Id, forward: Vec2) {
        self.state.roster.beings_mut()[id.slot()].forward = forward;
    }

    pub fn go(&mut self, id: Id, mut goal: Goal, mut limits: Arc<Limits>) {
        self.catalog.confine(&self.state.minds[id.slot()], &mut goal, &mut limits);
        self.state.crowd.go(id.slot(), goal, limits);
    }

    pub fn stop(&mut self, id: Id) {
        self.state.crowd.stop(id.slot());
    }

    pub fn pin(&mut self, id: Id, at: Vec3, glides: bool) {
        self.state.crowd.pin(id.slot(), at, glides, &self.state.space);
    }

    pub fn unpin(&mut self, id: Id) {
        self.state.crowd.unpin(id.slot(), &self.state.space);
    }

    pub fn set_passable(&mut self, id: Id, is_passable: bool) {
        self.state.crowd.set_passable(id.slot(), is_passable);
    }

    pub fn animator(&mut self, id: Id) -> &mut Animator {
        &mut self.state.animators[id.slot()]
    }

    pub fn mechanism(&mut self, gate: GateId) -> Option<&mut Mechanism> {
        self.state.space.mechanism_mut(gate)
    }

    pub fn reset_fixture(&mut self, gate: GateId, name: Option<Arc<str>>) {
        self.state.fixtures.reset(&mut self.state.space, gate, name);
    }

    pub fn copy_fixture(&mut self, of: GateId) -> Option<FixtureId> {
        self.state.fixtures.copy(&mut self.state.space, of)
    }

    pub fn discard_fixture(&mut self, gate: GateId) {
        self.state.fixtures.discard(&mut self.state.space, gate);
    }

    pub fn carry_fixture(&mut self, gate: GateId, pose: Pose, carrier: Option<GateId>, jumps: bool) {
        self.state.space.carry(gate, pose, carrier, jumps);
    }

    /// Keeps those near a place from chattering.
    pub fn silence(&mut self, place: Vec3, seconds: f32) {
        self.state.society.hush(place, seconds, self.state.clock);
    }
}
