//! The moments at which the executor lets the subjects act, so that it need know none of their rules.

use super::Me;
use crate::event::Layer;

impl Me<'_> {
    /// Before the conditions are read.
    #[inline]
    pub(crate) fn before_think(&mut self) {
        if self.body().is_alive() {
            self.go_on_casting();
            self.watch_timers();
            if self.mind.rare.voice.pending().is_some() {
                self.await_turn();
            }
        }
    }

    /// Whether a subject has the NPC to itself. Its brain does not run then, and events wait for that.
    #[inline]
    pub(crate) fn is_occupied(&self) -> bool {
        self.mind.abilities.cast.is_some()
    }

    /// Once its tasks have run.
    #[inline]
    pub(crate) fn after_think(&mut self, was_occupied: bool) {
        // The task that waited for the cast has been told.
        if self.mind.rare.cast_failure.is_some() && !was_occupied {
            self.mind.rare.edit().cast_failure.set(None);
        }
        self.make_way_for_state();
        self.watch_evade();
        if self.body().is_crouched() {
            self.review_stance();
        }
    }

    /// Its outermost machine has entered a state.
    pub(crate) fn on_entering_state(&mut self) {
        self.watch_evade();
        self.answer_blow();
    }

    pub(super) fn on_entering_fight(&mut self) {
        if !self.species.abilities.is_empty() {
            self.mind.abilities.shuffle(&mut self.mind.random);
        }
        for timer in &self.species.combat_timers {
            // They were checked when the kind was compiled.
            _ = self.start_timer(timer.clone());
        }
    }

    /// Control is to pass to a layer, and no task has stopped yet.
    pub(crate) fn before_losing_control(&mut self, to: Layer, reason: &str) {
        if to >= Layer::Scene {
            self.end_cast(Some(reason));
        }
    }

    /// The tasks of the layer that had control have stopped.
    pub(crate) fn on_losing_control(&mut self) {
        // An evade that another layer cut short is not taken up again, or it could be made to last for ever.
        if self.mind.rare.evade_ends.is_some() {
            self.end_evade();
            if let Some(state) = self.mind.states.first_mut() {
                *state = self.mind.default_state;
            }
        }
    }
}
