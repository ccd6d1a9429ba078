//! Choreographed scenes: their timing, speech, moves and triggers. Faces and gestures are the host's.

use serde::{Deserialize, Serialize};

use super::goals::{PERIOD, PLACED};
use super::state::SceneMemory;
use super::{Stage, speed_of};
use crate::brain::Order;
use crate::event::{Layer, OrderId};
use crate::level::{Beat, Choreography, TRIGGERS};
use crate::logic::{Handle, Input, Places, Targets};
use crate::population::PopulationView;
use crate::roster::Facing;
use crate::value::Id;

/// Seconds by which a sum of ticks may fall short of a time.
const ROUNDING: f64 = 1e-4;
/// The volume and attenuation of a voice.
const VOICE: [f32; 2] = [1.0, 0.8];
/// One who is sent to someone stops at least this many metres from them.
const BESIDE: f32 = 1.2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Performance {
    /// Until its actors have stopped speaking.
    is_waiting: bool,
    is_paused: bool,
    time: f64,
    /// The index of the next beat.
    next: usize,
    /// Seconds for which it has stood at that, if it is a section.
    held: f64,
    laps: u32,
    activator: Option<Id>,
    /// It has passed a stop point.
    #[serde(default)]
    is_complete: bool,
    /// Those whom it has sent somewhere, and whom no goal may call away.
    #[serde(default)]
    placed: Vec<Id>,
    /// Whoever plays each part.
    cast: Vec<Option<Id>>,
    /// Each with whether a section waits for it.
    moves: Vec<(Id, OrderId, bool)>,
}

impl Stage<'_> {
    fn performance(&mut self, entity: u32) -> Option<&mut Performance> {
        if let SceneMemory::Performance(run) = self.memory(entity) { Some(run) } else { None }
    }

    fn find_named(&self, entity: u32, name: &str, activator: Option<Id>) -> Option<Handle> {
        let (activator, me) = (activator.map(Handle::Being), Some(Handle::Entity(entity)));
        self.resolve(&self.as_meant_by(entity, name), activator, me).first().copied()
    }

    pub(super) fn work_performance(&mut self, entity: u32, script: Option<&Choreography>, input: Input<'_>) {
        let (me, is_playing) = (Handle::Entity(entity), self.instance(entity).alarm.is_some());
        if is_playing == (input.name == "Start") {
            return;
        }
        self.logic().pass_on(me, input);
        match (input.name, self.performance(entity)) {
            ("Start", _) => {
                let activator = input.activator.and_then(Handle::being);
                *self.memory(entity) = SceneMemory::Performance(Box::new(Performance {
                    is_waiting: true,
                    activator,
                    ..Default::default()
                }));
                self.try_to_start(entity, script, false);
            }
            ("Cancel", _) => self.end_performance(entity, Some("OnCanceled")),
            ("StopWaitingForActor", Some(run)) if run.is_waiting => self.try_to_start(entity, script, true),
            ("Pause" | "Resume", Some(run)) => run.is_paused = input.name == "Pause",
            _ => {}
        }
    }

    fn try_to_start(&mut self, entity: u32, script: Option<&Choreography>, interrupts: bool) {
        let activator = self.performance(entity).and_then(|run| run.activator);
        let names = script.iter().flat_map(|script| &script.actors);
        let cast: Vec<Option<Id>> =
            names.map(|name| self.find_named(entity, name, activator)?.being()).collect();
        if cast.iter().flatten().any(|&id| self.frozen().living(id).is_none()) {
            return self.end_performance(entity, None);
        }
        self.logic().set_alarm(entity, 0.0);
        let waits = script.is_some_and(|script| script.waits_for_speech) && !interrupts;
        if waits && cast.iter().flatten().any(|&id| self.npc(id).is_ok() && self.is_speaking(id)) {
            return;
        }
        if let Some(run) = self.performance(entity) {
            run.is_waiting = false;
            run.cast = cast;
        }
        self.logic().output(entity, "OnStart", Some(Handle::Entity(entity)));
    }

    pub(super) fn end_performance(&mut self, entity: u32, output: Option<&str>) {
        self.logic().clear_alarm(entity);
        let mut output = output;
        if let SceneMemory::Performance(run) = std::mem::take(self.memory(entity)) {
            output = output.filter(|&output| output != "OnCompletion" || !run.is_complete);
            for &(id, order, _) in &run.moves {
                if self.is_under(id, order) {
                    _ = self.live().release(id);
                }
            }
        }
        if let Some(output) = output {
            self.logic().output(entity, output, Some(Handle::Entity(entity)));
        }
    }

    /// It rings on every tick.
    pub(super) fn ring_performance(&mut self, entity: u32, seconds: f32, script: Option<&Choreography>) {
        if self.performance(entity).is_some_and(|run| run.is_waiting) {
            return self.try_to_start(entity, script, false);
        }
        // One from a save that kept only its alarm is over when that rings.
        let mut ending = Some("OnCompletion");
        if let SceneMemory::Performance(mut run) = std::mem::take(self.memory(entity)) {
            ending = self.perform(entity, &mut run, seconds, script.map_or(&[], |script| &script.beats));
            *self.memory(entity) = SceneMemory::Performance(run);
        }
        match ending {
            Some(_) => self.end_performance(entity, ending),
            None => self.logic().set_alarm(entity, 0.0),
        }
    }

    /// Plays on for a tick. Returns the output that it ends with, if it does.
    fn perform(
        &mut self,
        entity: u32,
        run: &mut Performance,
        seconds: f32,
        beats: &[(f32, Beat)],
    ) -> Option<&'static str> {
        if run.cast.iter().flatten().any(|&id| self.frozen().living(id).is_none()) {
            return Some("OnCanceled");
        }
        for &id in &run.placed {
            self.live().as_me_now(id, |me| me.cool_down(&PLACED.into(), PERIOD * 2.0));
        }
        if run.is_paused {
            return None;
        }
        let tick = 1.0 / f64::from(self.npcs.clock.rate);
        run.time += tick;
        run.moves.retain(|&(id, order, _)| self.is_under(id, order));
        while let Some((at, beat)) =
            beats.get(run.next).filter(|beat| f64::from(beat.0) <= run.time + ROUNDING)
        {
            match *beat {
                Beat::Section { seconds, cancels } => {
                    run.held += tick;
                    let awaits = || run.moves.iter().any(|&(.., is_awaited)| is_awaited);
                    if seconds.map_or_else(awaits, |seconds| run.held < f64::from(seconds)) {
                        run.time = f64::from(*at);
                        return None;
                    }
                    if cancels {
                        return Some("OnCanceled");
                    }
                    run.held = 0.0;
                }
                Beat::Loop { to, times } if times.is_none_or(|times| run.laps < times) => {
                    run.laps = run.laps.saturating_add(1);
                    run.time = f64::from(to);
                    run.next = beats.partition_point(|beat| beat.0 < to);
                    return None;
                }
                _ => self.play_beat(entity, run, beat),
            }
            run.next += 1;
        }
        (run.time + ROUNDING >= f64::from(seconds)).then_some("OnCompletion")
    }

    fn play_beat(&mut self, entity: u32, run: &mut Performance, beat: &Beat) {
        let npc = |actor: usize| run.cast.get(actor).copied().flatten().filter(|&id| self.npc(id).is_ok());
        // An actor who is fighting, or in a scripted sequence, only speaks.
        let free = |actor: usize| {
            npc(actor)
                .filter(|&id| self.enemy_of(id).is_none() && self.npcs.minds[id.slot()].layer < Layer::Scene)
        };
        let find = |name: &str| {
            let found = self.find_named(entity, name, run.activator)?;
            Some((found, self.place_of(found)?.0))
        };
        match *beat {
            Beat::Speak { actor, ref line, seconds } => {
                if let Some(id) = npc(actor) {
                    self.speak(id, line, seconds, VOICE);
                }
            }
            Beat::Move { actor, ref target, runs, within, is_awaited } => {
                let Some((id, (found, place))) = free(actor).zip(find(target)) else { return };
                let Some(species) = self.frozen().species_of(id) else { return };
                let order = match found {
                    Handle::Being(other) => Order::approach(other).range(0.0, within.max(BESIDE)),
                    _ => Order::move_to(place.move_towards(self.feet_of(id), within).into()),
                };
                let order = order.speed(speed_of(species, runs));
                if let Some(order) = self.order_for(entity, id, order) {
                    run.moves.push((id, order, is_awaited));
                }
                if !run.placed.contains(&id) {
                    run.placed.push(id);
                }
            }
            Beat::Face { actor, ref target } => {
                if let Some((id, (_, place))) = free(actor).zip(find(target)) {
                    self.npcs.face(id, Facing::towards(place - self.feet_of(id)));
                }
            }
            Beat::Trigger(index) => {
                if let Some(output) = TRIGGERS.get(index) {
                    self.logic().output(
                        entity,
                        output,
                        Some(run.activator.map_or(Handle::Entity(entity), Handle::Being)),
                    );
                }
            }
            Beat::StopPoint if !run.is_complete => {
                run.is_complete = true;
                self.logic().output(entity, "OnCompletion", Some(Handle::Entity(entity)));
            }
            Beat::StopPoint | Beat::Section { .. } | Beat::Loop { .. } => {}
        }
    }
}
