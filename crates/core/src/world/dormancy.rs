//! NPCs far from every player think less often, or not at all.

use std::collections::BTreeMap;

use denizen_nav::RateChange;
use denizen_nav::SlotSet;
use denizen_nav::crowd::{Footing, Grid};
use denizen_nav::math::flat;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::World;
use crate::brain::control::Layer;
use crate::error::Result;
use crate::event::EventKind;
use crate::save::audit::{Audit, require};
use crate::value::{Id, within};

/// In metres: how far a player moves before the dormant round them are looked at again, and how much further off
/// an NPC must be to fall dormant than to wake.
const STRIDE: f32 = 1.0;
const MARGIN: f32 = 4.0;
const CELL: f32 = 32.0;

/// How NPCs rest when they are far from every player, measured on the ground plane. By default they never do.
///
/// One that is fighting, a mob's target, evading, casting, dying, in the air, following a player or under an order or
/// a scene does not rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dormancy {
    /// A distance, and the thinks per second beyond it.
    pub(crate) slow: Option<(f32, f32)>,
    dormant: Option<f32>,
}

impl Dormancy {
    /// Nobody rests.
    pub fn new() -> Self {
        Self::default()
    }

    /// Beyond this distance they think at most this often.
    #[must_use]
    pub fn slow_beyond(self, distance: f32, thinks_per_second: f32) -> Self {
        Self { slow: Some((distance, thinks_per_second)), ..self }
    }

    /// Beyond this distance they stop, and cost nothing. Timers for respawns, corpses and auras run on.
    #[must_use]
    pub fn dormant_beyond(self, distance: f32) -> Self {
        Self { dormant: Some(distance), ..self }
    }

    pub(crate) fn check(self) -> Result<Self> {
        let (distance, rate) = self.slow.unwrap_or((1.0, 1.0));
        within("the distance for thinking slowly", distance, 0.0, 1e5)?;
        within("the slow think rate", rate, 0.01, 1000.0)?;
        within("the distance for dormancy", self.dormant.unwrap_or(1.0), 1.0, 1e5).map(|_| self)
    }
}

/// Row, column and slot.
pub(crate) type Bunk = (i32, i32, u32);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Dormitory {
    sleepers: BTreeMap<Bunk, Vec2>,
    /// Where each player was when those round them were last woken.
    rounds: BTreeMap<Id, Vec2>,
    /// Those who have just woken, each with the tick before which it stays awake.
    risers: BTreeMap<Id, u64>,
}

impl Dormitory {
    pub fn audit(&self, slots: usize) -> Audit {
        require(
            self.sleepers.keys().all(|bunk| (bunk.2 as usize) < slots),
            "a body that does not exist is dormant",
        )
    }
}

/// Buffers for the phase.
#[derive(Clone, Default)]
pub(super) struct Lookout {
    players: Grid<Vec2>,
    found: Vec<u32>,
}

fn cell_of(point: Vec2) -> glam::IVec2 {
    (point / CELL).floor().as_ivec2()
}

impl World {
    pub(super) fn watch_distances(&mut self) {
        let rules = self.blueprint.dormancy;
        if rules == Dormancy::default() {
            return;
        }
        self.state.dormitory.risers.retain(|_, until| *until > self.state.clock.tick);
        let mut lookout = std::mem::take(&mut self.scratch.lookout);
        rules.dormant.into_iter().for_each(|distance| self.rouse_near_players(distance, &mut lookout.found));
        let reach = rules
            .dormant
            .map_or(0.0, |distance| distance + MARGIN)
            .max(rules.slow.map_or(0.0, |slow| slow.0));
        let (players, agents) = (self.state.roster.players(), self.state.crowd.agents());
        let places = players.iter().map(|id| flat(agents[id.slot()].position()));
        lookout.players.fill(reach.max(1.0), players.len(), places.map(|place| (place, place)));
        // Each NPC that is awake is looked at once a second.
        let (rate, awake) = (self.tick_rate() as usize, self.state.crowd.awake());
        let runs = (self.tick() as usize % rate..agents.len().div_ceil(SlotSet::GRAIN))
            .step_by(rate)
            .map(|run| run * SlotSet::GRAIN);
        lookout.found.extend(
            runs.flat_map(|first| awake.run(first, SlotSet::GRAIN).map(move |index| (first + index) as u32)),
        );
        for slot in lookout.found.drain(..).map(|slot| slot as usize) {
            let (here, mut nearest) = (flat(self.state.crowd.agents()[slot].position()), f32::INFINITY);
            lookout.players.near(here, reach, |player| nearest = nearest.min(player.distance(here)));
            // Its target may have been dormant before the fight began.
            let mind = &self.state.minds[slot];
            if let Some(target) = mind.enemy.filter(|_| mind.fight.is_some()) {
                self.rouse(target.id);
            }
            if self.rest(slot, nearest) {
                self.tell(self.state.roster.beings()[slot].id, EventKind::Dormancy { dormant: true });
            }
        }
        self.scratch.lookout = lookout;
    }

    fn rouse_near_players(&mut self, distance: f32, found: &mut Vec<u32>) {
        let (state, reach) = (&mut self.state, distance + STRIDE);
        state.dormitory.rounds.retain(|&id, _| state.roster.get(id).is_some());
        for &id in state.roster.players() {
            let here = flat(state.crowd.agents()[id.slot()].position());
            if state.dormitory.rounds.get(&id).is_some_and(|last| last.distance(here) < STRIDE) {
                continue;
            }
            state.dormitory.rounds.insert(id, here);
            let (low, high) = (cell_of(here - reach), cell_of(here + reach));
            let cells = (low.y..=high.y)
                .flat_map(|row| state.dormitory.sleepers.range((row, low.x, 0)..=(row, high.x, u32::MAX)));
            found.extend(cells.filter(|(_, place)| place.distance(here) <= reach).map(|(bunk, _)| bunk.2));
        }
        found.drain(..).for_each(|slot| self.rouse(self.state.roster.beings()[slot as usize].id));
    }

    /// One that is spawned far from every player starts dormant.
    pub(super) fn rest_if_remote(&mut self, id: Id) {
        if self.blueprint.dormancy != Dormancy::default() && self.state.roster.get(id).is_some() {
            let place = |id: &Id| flat(self.state.crowd.agents()[id.slot()].position());
            let distances =
                self.state.roster.players().iter().map(|player| place(player).distance(place(&id)));
            self.rest(id.slot(), distances.fold(f32::INFINITY, f32::min));
        }
    }

    /// No blow reaches a dormant NPC, and threat is never forgotten, so a fight with one would last for ever.
    fn is_target_by_threat(&self, id: Id) -> bool {
        let fights = self.state.society.fights.range((id, Id::from_number(0))..);
        let mut fighters =
            fights.take_while(|(foe, _)| *foe == id).filter_map(|(_, fighter)| self.npc(*fighter).ok());
        fighters.any(|fighter| fighter.enemy() == Some(id))
    }

    /// Says whether it fell dormant.
    fn rest(&mut self, slot: usize, nearest_player: f32) -> bool {
        let is_hunted = self.is_target_by_threat(self.state.roster.beings()[slot].id);
        let (state, rules) = (&mut self.state, self.blueprint.dormancy);
        let (mind, agent, being) =
            (&mut state.minds[slot], &state.crowd.agents()[slot], &state.roster.beings()[slot]);
        let Some(species) = being.species.map(|kind| &self.blueprint.species[usize::from(kind)]) else {
            return false;
        };
        let is_pet = being.is_alive()
            && mind.rare.leader.and_then(|id| state.roster.get(id)).is_some_and(|leader| leader.is_player);
        // A peaceful one keeps its threat for as long as it is peaceful, which may be for ever.
        let is_busy = (mind.fight.is_some() && !mind.is_peaceful(&species.graph))
            || mind.is_fighting
            || is_hunted
            || is_pet
            || state.dormitory.risers.contains_key(&being.id)
            || mind.enemy.is_some()
            || mind.cast.is_some()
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
        let place: Vec3 = agent.position();
        let cell = cell_of(flat(place));
        state.dormitory.sleepers.insert(*mind.bunk.insert((cell.y, cell.x, slot as u32)), flat(place));
        state.crowd.set_awake(slot, false);
        true
    }

    /// Whatever happens to a dormant NPC wakes it, for a second at least.
    #[inline]
    pub(super) fn rouse(&mut self, id: Id) {
        if !self.state.crowd.awake().contains(id.slot()) && self.state.roster.get(id).is_some() {
            let mind = &mut self.state.minds[id.slot()];
            mind.bunk.take().into_iter().for_each(|bunk| _ = self.state.dormitory.sleepers.remove(&bunk));
            // Or all who wake together would think together.
            let (due, soon) =
                (&mut self.state.due[id.slot()], self.state.clock.next_think(10.0, mind.phase) - 1);
            let was_slow = std::mem::take(&mut mind.is_far) && mind.layer != Layer::Dead;
            *due = if was_slow { soon } else { soon.max(*due) };
            self.state.dormitory.risers.insert(id, self.state.clock.after(1.0));
            self.state.crowd.set_awake(id.slot(), true);
            self.tell(id, EventKind::Dormancy { dormant: false });
        }
    }

    /// How many NPCs and actors are not dormant.
    pub fn awake_count(&self) -> usize {
        self.state.crowd.awake().count()
    }
}

impl Dormitory {
    pub fn change_rate(&mut self, change: RateChange) {
        change.convert(self.risers.values_mut());
    }
}
