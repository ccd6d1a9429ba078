//! Migrating the level's entities and fixtures.

use std::collections::BTreeMap;

use denizen_nav::math::flat;
use glam::Vec3;

use super::{KindMaps, Losses, Migration};
use crate::blueprint::Blueprint;
use crate::brain::{Npc, StopReason};
use crate::error::{Error, ErrorKind, Result};
use crate::event::Layer;
use crate::level::{copy_of, original, slot_of};
use crate::logic::{Circuit, Member};
use crate::matching::{Placed, match_placed};
use crate::population::{PopulationView, State};
use crate::save::legend::{EntityLegend, Legend};
use crate::simulation::Simulation;
use crate::value::Id;

/// How the level differs from the one that the state is from.
#[derive(Default)]
pub(super) struct LevelMap {
    pub is_same: bool,
    /// For each old mesh, the new one that is numbered alike.
    pub meshes: Vec<Option<usize>>,
    /// The same for entities.
    entities: Vec<Option<usize>>,
    fresh: Vec<u32>,
    /// Those that this release makes more of than the one that saved them.
    upgraded: Vec<u32>,
    has_new_gates: bool,
    /// How far each of the new entities has been moved.
    pub shifts: Vec<Vec3>,
    /// The NPCs whose entities are gone, and those whose scenes are.
    unplaced: Vec<Id>,
    stranded: Vec<Id>,
}

impl LevelMap {
    pub fn entity(&self, old: u32) -> Option<u32> {
        renumbered(&self.entities, old)
    }
}

/// A copy keeps its slot.
fn renumbered(places: &[Option<usize>], old: u32) -> Option<u32> {
    places.get(original(old) as usize).copied().flatten().map(|new| copy_of(new as u32, slot_of(old)))
}

/// For each old entity its new index, and for each new one how far it has moved.
fn match_entities(
    legend: &Legend,
    entities: &[EntityLegend],
    blueprint: &Blueprint,
    maps: &KindMaps<'_>,
    state: &State,
    circuit: &Circuit,
) -> (Vec<Option<usize>>, Vec<Vec3>) {
    let mut shifts = vec![Vec3::ZERO; entities.len()];
    if legend.entities == entities {
        return ((0..entities.len()).map(Some).collect(), shifts);
    }
    let has_essences = legend.entities.iter().all(|old| old.essence.is_some());
    // A class that has gone stands for the kind that its NPCs, or its stem, have become.
    let heirs: BTreeMap<&str, u16> = (circuit.members.iter())
        .filter_map(|(&id, member)| Some((&*member.class, maps.get(&state.roster.get(id)?.species?)?.index)))
        .chain(
            maps.values().flat_map(|map| map.old.classnames.iter().map(|class| (class.as_str(), map.index))),
        )
        .collect();
    let kind_of = |class: &str| {
        let stem = || class.strip_prefix("npc_").or(class.strip_prefix("monster_"));
        let kind = blueprint.catalog.heir_of(class).or_else(|| heirs.get(class).copied());
        let kind = kind.or_else(|| blueprint.catalog.former_names.get(stem()?).copied())?;
        Some(&*blueprint.catalog.species(kind).name)
    };
    let mut old = placed(&legend.entities, has_essences, kind_of);
    let new = placed(entities, has_essences, kind_of);
    // Where a save does not say where a named entity was, its NPC's home does.
    for (id, member) in &circuit.members {
        let entity = member.entity.and_then(|entity| old.get_mut(original(entity) as usize));
        if let Some((entity, mind)) = entity.zip(state.minds.get(id.slot())) {
            entity.position.get_or_insert(mind.home);
        }
    }
    let places = match_placed(&old, &new);
    for (was, &is) in legend.entities.iter().zip(&places) {
        if let Some((from, is)) = was.parts().2.zip(is) {
            let shift = new[is].position.unwrap_or(from) - from;
            // Less is rounding, and more is no move that an editor made.
            if (0.02..1e5).contains(&shift.length()) {
                shifts[is] = shift;
            }
        }
    }
    (places, shifts)
}

fn placed<'a>(
    entities: &'a [EntityLegend],
    has_essences: bool,
    kind_of: impl Fn(&str) -> Option<&'a str>,
) -> Vec<Placed<'a>> {
    let one = |entity: &'a EntityLegend| {
        let (class, name, position) = entity.parts();
        match kind_of(class) {
            // An NPC's class may have been renamed with its kind, and one NPC's settings are much like another's.
            Some(kind) => Placed { class: kind, name, position, print: None },
            None => {
                let print = if has_essences { entity.essence } else { Some(entity.print) };
                Placed { class, name, position, print }
            }
        }
    };
    entities.iter().map(one).collect()
}

impl Migration<'_> {
    pub(super) fn migrate_level(
        &mut self,
        legend: &Legend,
        maps: &KindMaps<'_>,
        losses: &mut Losses,
    ) -> Result<LevelMap> {
        let (blueprint, state, circuit) = (self.blueprint, &mut *self.state, &mut self.directors.circuit);
        let entities: Vec<EntityLegend> = blueprint.entities().map(EntityLegend::of).collect();
        let (places, shifts) = match_entities(legend, &entities, blueprint, maps, state, circuit);
        let entity = |old: u32| renumbered(&places, old);
        let is_like = |old: u32, new: u32| legend.entities[old as usize].is_like(&entities[new as usize]);
        let is_upgraded = |old: u32, new: u32| {
            !is_like(old, new)
                && legend.entities[old as usize].is_earlier_reading_of(blueprint.catalog.wiring.entity(new))
        };
        let is_unchanged = |old: u32| {
            entity(original(old))
                .is_some_and(|new| is_like(original(old), new) || is_upgraded(original(old), new))
        };
        let gate = |&old: &usize| Some(blueprint.catalog.wiring.part(entity(old as u32)?).gate?.0 as usize);
        let unchanged_gate = |old: &usize| gate(old).filter(|_| is_unchanged(*old as u32));
        let fittings: Vec<Option<usize>> = legend.fitted.iter().map(unchanged_gate).collect();
        state.space = blueprint
            .catalog
            .space
            .restored(&state.space, &fittings)
            .map_err(|error| Error::new(ErrorKind::Limit, error.to_string()))?;
        let fitted = blueprint.catalog.level.fitted_indices().len();
        let keeps_gates =
            fittings.len() == fitted && (0..).zip(&fittings).all(|(old, &new)| new == Some(old));
        let gates: Vec<Option<usize>> = legend.fitted.iter().map(gate).collect();
        state.fixtures.migrate(&blueprint.catalog.level, &gates, &fittings);
        let prints = state.space.mesh_prints();
        let mesh = |old: &u64| prints.iter().position(|new| new == old).filter(|_| keeps_gates);
        let same_place = |(number, old): (usize, &u64)| {
            if keeps_gates && prints.get(number) == Some(old) { Some(number) } else { mesh(old) }
        };
        let mut map = LevelMap {
            meshes: legend.meshes.iter().enumerate().map(same_place).collect(),
            entities: places.clone(),
            upgraded: (0..places.len() as u32)
                .filter_map(|old| entity(old).filter(|&new| is_upgraded(old, new)))
                .collect(),
            has_new_gates: !keeps_gates,
            shifts,
            ..LevelMap::default()
        };
        map.is_same = legend.entities.len() == entities.len()
            && (0..entities.len() as u32).all(|old| entity(old) == Some(old) && is_unchanged(old));
        let is_unplaced = |member: &Member| member.entity.is_some_and(|old| entity(old).is_none());
        map.unplaced =
            circuit.members.iter().filter(|(_, member)| is_unplaced(member)).map(|(&id, _)| id).collect();
        if !map.is_same {
            map.fresh = circuit.migrate(entities.len(), &entity, &is_unchanged);
            self.directors.scenes.migrate(entities.len(), &entity, &map.fresh);
        }
        let frame = blueprint.catalog.level.frame();
        let gone = (0..).zip(&legend.entities).filter(|&(old, _)| entity(old).is_none());
        let gone = gone.map(|(_, old)| old.parts().1.to_lowercase());
        let gone = gone.filter(|name| !name.is_empty() && !blueprint.directory().knows(name)).collect();
        for input in circuit.queue.take_addressed_to(&gone) {
            losses.note("these inputs were on their way to entities that are gone", input);
        }
        for (old, legend) in (0..).zip(&legend.entities) {
            match entity(old) {
                None => losses.note("these entities are no longer in the level", legend.label(frame)),
                Some(new) if map.fresh.binary_search(&new).is_ok() => {
                    losses.note("these entities were edited, and start afresh", legend.label(frame))
                }
                Some(_) => {}
            }
        }
        for (mind, being) in state.minds.iter_mut().zip(state.roster.beings()) {
            mind.route.take_if(|route| {
                !route.migrate(entity, |corner| blueprint.catalog.wiring.entity(corner).position)
            });
            if let Some(old) = mind.rare.scene {
                let goes_on = |new: &u32| {
                    map.fresh.binary_search(new).is_err() && blueprint.catalog.wiring.scene(*new).is_some()
                };
                mind.rare.edit().scene = entity(old).filter(goes_on);
                if mind.rare.scene.is_none() {
                    map.stranded.push(being.id);
                }
            }
        }
        Ok(map)
    }
}

pub(super) fn settle_level(world: &mut Simulation, map: &LevelMap) -> Result<()> {
    let mut live = world.live();
    for &id in &map.unplaced {
        live.take_out(id, "it was taken out of the level");
    }
    let stranded: Vec<Id> = map.stranded.iter().copied().filter(|&id| live.someone(id).is_ok()).collect();
    for id in stranded {
        live.leave_scene(id);
        live.as_me_now(id, |me| me.hand_over(Layer::Own, StopReason::Interrupted, "its scene was edited"));
    }
    for &entity in &map.upgraded {
        world.logic().upgrade(entity);
    }
    if !map.is_same {
        world.directors.scenes.free_the_queued();
        let own: Vec<u32> =
            map.fresh.iter().copied().filter(|entity| !world.blueprint.foreign.contains(entity)).collect();
        world.logic().start_afresh(&own)?;
    }
    if map.has_new_gates {
        world.logic().take_absent_solids();
    }
    settle_spots(world);
    Ok(())
}

/// Turns out those whose spots an edit has moved or removed.
fn settle_spots(world: &mut Simulation) {
    let catalog = world.blueprint.catalog.clone();
    world.npcs.open().0.spots.prune(&catalog.spots);
    for (&entity, &spot) in &catalog.spot_entities {
        // The first release ran a busy hint as a scene.
        if !world.npcs.spots.was_switched(spot) {
            world.directors.scenes.forget(entity);
            world.logic().switch_spot(entity);
        }
    }
    let frozen = world.frozen();
    let is_unseated = |npc: &Npc<'_>| {
        npc.mind.rare.visit.is_some_and(|visit| {
            let spot = frozen.spots().get(visit.spot).filter(|spot| u32::from(visit.slot) < spot.slots);
            spot.map(|spot| spot.slot(visit.slot))
                .is_none_or(|(place, yaw)| flat(place - visit.place).length() > 0.01 || yaw != visit.yaw)
        })
    };
    let unseated: Vec<Id> = world.npcs().filter(is_unseated).map(|npc| npc.id()).collect();
    for id in unseated {
        world.live().evict(id);
    }
}
