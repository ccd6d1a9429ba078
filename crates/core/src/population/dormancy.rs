//! NPCs far from every player think less often, or not at all.

use denizen_nav::SlotSet;
use denizen_nav::crowd::{Footing, Grid};
use denizen_nav::math::flat;
use glam::Vec2;

use super::live::Live;
use super::view::PopulationView;
use crate::dormancy::{Dormancy, MARGIN};
use crate::event::{EventKind, Layer};
use crate::value::Id;

/// Buffers for the phase.
#[derive(Clone, Default)]
pub(super) struct DistanceBuffers {
    players: Grid<Vec2>,
    found: Vec<u32>,
}

impl Live<'_> {
    pub(crate) fn watch_distances(&mut self) {
        let rules = self.catalog.dormancy;
        if rules == Dormancy::default() {
            return;
        }
        self.state.dormitory.advance(self.state.clock.tick);
        self.keep_routines();
        let mut buffers = std::mem::take(&mut self.scratch.distances);
        if let Some(distance) = rules.dormant {
            let state = &mut *self.state;
            state.dormitory.near_players(&state.roster, state.crowd.agents(), distance, &mut buffers.found);
            for slot in buffers.found.drain(..) {
                self.rouse(self.state.roster.beings()[slot as usize].id);
            }
        }
        let reach = rules
            .dormant
            .map_or(0.0, |distance| distance + MARGIN)
            .max(rules.slow.map_or(0.0, |slow| slow.0));
        let (players, agents) = (self.state.roster.players(), self.state.crowd.agents());
        let places = players.iter().map(|id| flat(agents[id.slot()].position()));
        buffers.players.fill(reach.max(1.0), players.len(), places.map(|place| (place, place)));
        // Each NPC that is awake is looked at once a second.
        let (rate, awake) = (self.state.clock.rate as usize, self.state.crowd.awake());
        let runs = (self.tick() as usize % rate..agents.len().div_ceil(SlotSet::GRAIN))
            .step_by(rate)
            .map(|run| run * SlotSet::GRAIN);
        buffers.found.extend(
            runs.flat_map(|first| awake.run(first, SlotSet::GRAIN).map(move |index| (first + index) as u32)),
        );
        for slot in buffers.found.drain(..).map(|slot| slot as usize) {
            let (here, mut nearest) = (flat(self.state.crowd.agents()[slot].position()), f32::INFINITY);
            buffers.players.near(here, reach, |player| nearest = nearest.min(player.distance(here)));
            // Its target may have been dormant before the fight began.
            let mind = &self.state.minds[slot];
            if let Some(target) = mind.senses.enemy.filter(|_| mind.threat.fight.is_some()) {
                self.rouse(target.id);
            }
            if self.rest(slot, nearest) {
                self.tell(self.state.roster.beings()[slot].id, EventKind::Dormancy { dormant: true });
            }
        }
        self.scratch.distances = buffers;
    }

    /// One that is spawned far from every player starts dormant.
    pub(super) fn rest_if_remote(&mut self, id: Id) {
        if self.catalog.dormancy != Dormancy::default() && self.state.roster.get(id).is_some() {
            let place = |id: &Id| flat(self.state.crowd.agents()[id.slot()].position());
            let distances =
                self.state.roster.players().iter().map(|player| place(player).distance(place(&id)));
            self.rest(id.slot(), distances.fold(f32::INFINITY, f32::min));
        }
    }

    /// A dormant NPC is not seen, and threat is never forgotten, so a fight with one would last for ever.
    fn is_target_by_threat(&self, id: Id) -> bool {
        let mut fighters = self.state.fights.against(id).filter_map(|fighter| self.npc(fighter).ok());
        fighters.any(|fighter| fighter.enemy() == Some(id))
    }

    /// Says whether it fell dormant.
    fn rest(&mut self, slot: usize, nearest_player: f32) -> bool {
        let is_hunted = self.is_target_by_threat(self.state.roster.beings()[slot].id);
        let (state, rules) = (&mut *self.state, self.catalog.dormancy);
        let mind = &mut state.minds[slot];
        let agent = &state.crowd.agents()[slot];
        let being = &state.roster.beings()[slot];
        let Some(species) = being.species.map(|kind| self.catalog.species(kind)) else {
            return false;
        };
        let is_pet = being.is_alive()
            && mind
                .rare
                .ties
                .leader
                .and_then(|id| state.roster.get(id))
                .is_some_and(|leader| leader.is_player);
        // A peaceful one keeps its threat for as long as it is peaceful, which may be for ever.
        let is_busy = (mind.threat.fight.is_some() && !mind.is_peaceful(&species.graph))
            || mind.threat.is_fighting
            || is_hunted
            || is_pet
            || species.traits.is_director
            || state.dormitory.has_just_woken(being.id)
            || mind.senses.enemy.is_some()
            || mind.abilities.cast.is_some()
            || mind.rare.evade_ends.is_some()
            || mind.is_dying
            || mind.layer == Layer::Scene
            || mind.assignment.as_ref().is_some_and(|assignment| !assignment.reported)
            || matches!(agent.footing(), Footing::Air | Footing::Crossing(_) | Footing::Riding { .. });
        let is_far = !is_busy && rules.slow.is_some_and(|(distance, _)| nearest_player > distance);
        if std::mem::replace(&mut mind.is_far, is_far) && !is_far && being.is_alive() {
            // Its next slow think may be a long way off.
            state.due[slot] =
                state.due[slot].min(state.clock.next_think(species.traits.think_rate, mind.phase));
        }
        if is_busy || rules.dormant.is_none_or(|distance| nearest_player <= distance + MARGIN) {
            return false;
        }
        let (id, keeps_routine) = (being.id, species.graph.has_routine && being.is_alive());
        if keeps_routine && !self.settle_routine(id) {
            return false;
        }
        let state = &mut *self.state;
        let agent = &state.crowd.agents()[slot];
        state.minds[slot].bunk = Some(state.dormitory.add(slot, flat(agent.position()), agent.body().radius));
        state.crowd.set_awake(slot, false);
        true
    }

    /// Whatever happens to a dormant NPC wakes it, for a second at least.
    #[inline]
    pub(super) fn rouse(&mut self, id: Id) {
        if !self.state.crowd.awake().contains(id.slot())
            && self.state.roster.get(id).is_some_and(|being| !being.is_proxy)
        {
            let mind = &mut self.state.minds[id.slot()];
            self.state.dormitory.wake(id, mind.bunk.take(), self.state.clock);
            // Or all who wake together would think together.
            let due = &mut self.state.due[id.slot()];
            let soon = self.state.clock.next_think(10.0, mind.phase) - 1;
            let was_slow = std::mem::take(&mut mind.is_far) && mind.layer != Layer::Dead;
            *due = if was_slow { soon } else { soon.max(*due) };
            self.state.crowd.set_awake(id.slot(), true);
            self.tell(id, EventKind::Dormancy { dormant: false });
        }
    }
}
