//! Migrating NPCs and actors, and what they have in flight.

use denizen_nav::crowd::Body;

use super::level::LevelMap;
use super::{KindMaps, Losses, Migration, label};
use crate::animation::Part;
use crate::brain::Intent;
use crate::event::{EventKind, Layer, OrderOutcome};
use crate::faction::FactionId;
use crate::movement::MovementIntent;
use crate::population::State;
use crate::roster::{Facing, Life};
use crate::save::kinds::KindMap;
use crate::save::legend::Legend;
use crate::value::Id;

pub(super) const RESTARTED: &str =
    "what these NPCs were doing is no longer in their kinds, so they chose afresh";

impl Migration<'_> {
    /// Returns those who cannot stay, each with the reason.
    pub(super) fn migrate_beings(
        &mut self,
        legend: &Legend,
        maps: &KindMaps<'_>,
        level: &LevelMap,
        losses: &mut Losses,
    ) -> Vec<(Id, &'static str)> {
        for id in npcs_that_cannot_continue(self.state, maps) {
            losses.note(RESTARTED, label(self.state, id));
            self.abandon_tasks(id);
        }
        for map in maps.values() {
            let complaint = format!("`{}` no longer has these variables", map.old.name);
            for name in map.lost_variables() {
                losses.note(&complaint, name);
            }
        }
        let blueprint = self.blueprint;
        let factions: Vec<Option<FactionId>> =
            legend.factions.iter().map(|name| blueprint.catalog.factions.id(name).ok()).collect();
        let faction = |old: FactionId| factions.get(usize::from(old.0)).copied().flatten();
        let mut doomed = Vec::new();
        for slot in 0..self.state.minds.len() {
            let being = &self.state.roster.beings()[slot];
            let (id, kind, side) = (being.id, being.species, being.faction);
            if being.life == Life::Gone {
                continue;
            }
            let map = kind.and_then(|kind| maps.get(&kind));
            let side_name = legend.factions.get(usize::from(side.0));
            let own_side = map
                .filter(|map| side_name.is_some_and(|name| **name == *map.old.faction))
                .map(|map| map.species.faction);
            if own_side.or(faction(side)).is_none() {
                losses.note("the factions of these are gone", label(self.state, id));
            }
            self.state.roster.beings_mut()[slot].faction =
                own_side.or(faction(side)).or(map.map(|map| map.species.faction)).unwrap_or_default();
            self.state.minds[slot].rare.edit().senses.renumber(faction);
            if let Some(stats) = &mut self.state.roster.beings_mut()[slot].stats {
                stats.renumber(faction);
            }
            match (kind, map) {
                (_, Some(map)) => self.migrate_npc(slot, map, level, losses),
                (Some(kind), None) => {
                    losses.note(
                        format!(
                            "the kind `{}` is gone, and none has it as `formerly`, so these were removed",
                            legend.kind_name(kind)
                        ),
                        label(self.state, id),
                    );
                    self.abandon_tasks(id);
                    // It leaves as an actor would, with no kind to consult.
                    self.state.roster.beings_mut()[slot].species = None;
                    doomed.push((id, "its kind was taken out of the project"));
                }
                (None, None) => {}
            }
        }
        self.state.roster.recount();
        self.state
            .flights
            .renumber(|kind, weapon| maps.get(&kind).and_then(|map| Some((map.index, map.weapon(weapon)?))));
        doomed
    }

    fn migrate_npc(&mut self, slot: usize, map: &KindMap<'_>, level: &LevelMap, losses: &mut Losses) {
        let id = self.state.roster.beings()[slot].id;
        for lost in map.migrate(&mut self.state.minds[slot], &mut self.state.animators[slot]) {
            losses.note(lost, label(self.state, id));
        }
        let (state, species) = (&mut *self.state, map.species);
        let (being, difficulty) = (&mut state.roster.beings_mut()[slot], state.difficulty as usize);
        being.species = Some(map.index);
        let (was, is) = (map.old.health[difficulty], species.traits.health[difficulty]);
        if being.full_health == was && was != is && was > 0.0 && is > 0.0 {
            being.health = being.health / was * is;
            being.full_health = is;
        }
        let size = [species.body.radius, species.body.height, species.traits.eyes()];
        if let Some(stats) = &mut being.stats {
            stats.size = size;
        }
        let [radius, height, eyes] = being.scaled(size);
        being.eye_height = eyes;
        let old_mesh = usize::from(state.crowd.agents()[slot].body().mesh);
        let keeps_mesh = level.meshes.get(old_mesh).copied().flatten() == Some(species.body.mesh.into());
        let footing = *state.crowd.agents()[slot].footing();
        state.crowd.rehome(slot, Body { radius, height, ..species.body }, keeps_mesh, &state.space);
        if species.traits.targeting.threat().is_none() {
            state.roster.beings_mut()[slot].is_evading = false;
            state.minds[slot].threat.drop_table();
            state.minds[slot].rare.edit().evade_ends.end();
        }
        let entity = self.directors.circuit.members.get(&id).and_then(|member| member.entity);
        let shift = entity.and_then(|entity| level.shifts.get(entity as usize)).copied().unwrap_or_default();
        // Fliers and fixed bodies have the first mesh, which changes whenever the level's floors do.
        if !keeps_mesh || shift != glam::Vec3::ZERO {
            self.keep_on_floor(slot, &footing, shift, losses);
        }
    }

    /// Undoes what its tasks were doing, though the code that would have stopped them is gone.
    fn abandon_tasks(&mut self, id: Id) {
        let (state, slot) = (&mut *self.state, id.slot());
        let (mind, animator) = (&mut state.minds[slot], &mut state.animators[slot]);
        mind.frames.clear();
        mind.combat.end_attack();
        mind.rare.edit().tickets.clear();
        mind.rare.edit().bindings.clear();
        if let Some(visit) = mind.rare.edit().visit.take().filter(|visit| visit.is_pinned) {
            let left =
                EventKind::Spot { spot: visit.spot, tag: Default::default(), action: None, using: false };
            if let Some(place) = visit.way_out {
                self.intents.push((id, MovementIntent::Teleport(place).into()));
            }
            self.intents.extend([(id, MovementIntent::Unpin.into()), (id, Intent::Tell(left))]);
        }
        state.society.part(id);
        for claim in mind.claims.drain(..) {
            state.society.release(id, &claim);
        }
        mind.abilities.end();
        mind.reason = Some("its kind was edited".into());
        animator.aim = None;
        for part in [Part::Whole, Part::Upper] {
            animator.rest(part);
        }
        state.crowd.stop(slot);
        state.roster.beings_mut()[slot].facing = Facing::Ahead;
        if let Some(assignment) = mind.assignment.take() {
            mind.layer = Layer::Own;
            let outcome = OrderOutcome::Cancelled("its kind was edited".into());
            // Not through `record`, which consults a world that is not yet whole.
            if let Some(order) = assignment.id
                && !assignment.reported
            {
                self.intents.push((id, Intent::Tell(EventKind::OrderEnded { order, outcome })));
            }
        }
    }
}

pub(super) fn npcs_that_cannot_continue(state: &State, maps: &KindMaps<'_>) -> Vec<Id> {
    let present = state.roster.beings().iter().filter(|being| being.life != Life::Gone);
    let cannot = |id: Id, kind: u16| {
        maps.get(&kind)
            .is_some_and(|map| !map.can_continue(&state.minds[id.slot()], &state.animators[id.slot()]))
    };
    present
        .filter(|being| being.species.is_some_and(|kind| cannot(being.id, kind)))
        .map(|being| being.id)
        .collect()
}
