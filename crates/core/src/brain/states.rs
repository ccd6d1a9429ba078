//! The state of a brain's outermost machine, as it is read and changed from outside the machine.

use std::sync::Arc;

use super::graph::Graph;
use super::me::Me;
use super::mind::Mind;
use super::task::StopReason;
use crate::error::{Result, did_you_mean};
use crate::event::Layer;
use crate::value::invalid;

impl Graph {
    pub fn state_named(&self, name: &str) -> Result<u8> {
        let states = self.states_of(0);
        let found =
            states.iter().position(|state| state.name.eq_ignore_ascii_case(name)).map(|index| index as u8);
        found.ok_or_else(|| did_you_mean("state", name, states.iter().map(|state| &*state.name)))
    }

    /// Going back to `evade`, or to a state that gives up into it, would be an evade without end.
    pub fn default_state_named(&self, name: &str) -> Result<u8> {
        let state = self.state_named(name)?;
        let exits = self.states_of(0)[usize::from(state)].exits.iter().map(|exit| exit.1);
        if state != 0 && exits.chain([state]).any(|to| Some(to) == self.evade) {
            return Err(invalid(format!(
                "`{name}` cannot be a default state, since it would evade for ever"
            )));
        }
        Ok(state)
    }
}

impl Mind {
    /// The state that it is in, or is about to enter. `None` with no machine.
    pub fn state(&self) -> Option<u8> {
        self.rare.wanted_state.as_ref().map(|wanted| wanted.0).or(self.states.first().copied())
    }
}

impl<'a> Me<'a> {
    /// The state of its brain's outermost machine, whoever is in control.
    pub fn state(&self) -> Option<&'a str> {
        Some(&self.species.graph.states_of(0)[usize::from(self.mind.state()?)].name)
    }

    /// Changes state once the running task or handler returns. That cancels an order. Asking for the present
    /// state does nothing.
    pub fn set_state(&mut self, state: &str) -> Result<()> {
        self.request_state(self.species.graph.state_named(state)?, "it was told to");
        Ok(())
    }

    /// Sets the state that it goes back to, which cannot be a mob's `combat` or `evade`. If it is in its old default
    /// state, it changes now.
    pub fn set_default_state(&mut self, state: &str) -> Result<()> {
        let state = self.species.graph.default_state_named(state)?;
        if self.mind.state() == Some(std::mem::replace(&mut self.mind.default_state, state)) {
            self.request_state(state, "its default state was changed");
        }
        Ok(())
    }

    pub(crate) fn request_state(&mut self, state: u8, reason: impl Into<Arc<str>>) {
        if self.mind.state() != Some(state) {
            self.mind.rare.edit().wanted_state = Some((state, reason.into()));
            self.mind.drops_order = self.mind.layer == Layer::Order;
            self.wake_at(self.tick());
        }
    }

    /// Carries out what a change of state means for an order and a cast. No task may be running.
    pub(crate) fn make_way_for_state(&mut self) {
        if std::mem::take(&mut self.mind.drops_order) {
            self.hand_over(Layer::Own, StopReason::Preempted, "its state was changed");
        }
        if self.mind.rare.wanted_state.is_some() && self.mind.layer == Layer::Own {
            self.end_cast(Some("its state was changed"));
        }
    }

    /// Whether its state is one in which it starts no fight.
    #[inline]
    pub(crate) fn is_peaceful(&self) -> bool {
        self.mind.is_peaceful(&self.species.graph)
    }
}

impl Mind {
    #[inline]
    pub fn is_peaceful(&self, graph: &Graph) -> bool {
        self.rare.is_prisoner
            || self.rare.sleep.is_some_and(|sleep| !sleep.wakes_for_enemies)
            || self.state().is_some_and(|state| graph.states_of(0)[usize::from(state)].is_peaceful)
    }
}
