//! Carrying the level's entities and fixtures.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{KindMaps, Legend, Losses, World};
use crate::brain::control::Layer;
use crate::brain::task::StopReason;
use crate::error::{Error, ErrorKind, Result};
use crate::save::legend::EntityLegend;
use crate::save::matching::{Placed, match_placed};
use crate::value::Id;
use crate::world::State;
use crate::world::blueprint::Blueprint;
use crate::world::fixtures::Register;

/// How the level differs from the one that the state is from.
#[derive(Default)]
pub(super) struct LevelMap {
    pub is_same: bool,
    /// For each old mesh, the new one that is numbered alike.
    pub meshes: Vec<Option<usize>>,
    /// The same for entities.
    entities: Vec<Option<usize>>,
    fresh: Vec<u32>,
    /// How far each of the new entities has been moved.
    pub shifts: Vec<Vec3>,
    /// The NPCs whose entities are gone, and those whose scenes are.
    unplaced: Vec<Id>,
    stranded: Vec<Id>,
}

impl LevelMap {
    pub fn entity(&self, old: u32) -> Option<u32> {
        self.entities.get(old as usize).copied().flatten().map(|new| new as u32)
    }
}

/// For each old entity its new index, and for each new one how far it has moved.
fn match_entities(
    legend: &Legend,
    entities: &[EntityLegend],
    blueprint: &Blueprint,
    maps: &KindMaps<'_>,
    state: &State,
) -> (Vec<Option<usize>>, Vec<Vec3>) {
    let mut shifts = vec![Vec3::ZERO; entities.len()];
    if legend.entities == entities {
        return ((0..entities.len()).map(Some).collect(), shifts);
    }
    let has_essences = legend.entities.iter().all(|old| old.essence.is_some());
    // A class that has gone stands for the kind that its NPCs, or its stem, have become.
    let heirs: BTreeMap<&str, u16> = (state.circuit.members.iter())
        .filter_map(|(&id, member)| Some((&*member.class, maps.get(&state.roster.get(id)?.species?)?.index)))
        .chain(
            maps.values().flat_map(|map| map.old.classnames.iter().map(|class| (class.as_str(), map.index))),
        )
        .collect();
    let kind_of = |class: &str| {
        let stem = || class.strip_prefix("npc_").or(class.strip_prefix("monster_"));
        let kind = blueprint.heir_of(class).or_else(|| heirs.get(class).copied());
        let kind = kind.or_else(|| blueprint.former_names.get(stem()?).copied())?;
        Some(&*blueprint.species[usize::from(kind)].name)
    };
    let (mut old, new) =
        (placed(&legend.entities, has_essences, kind_of), placed(entities, has_essences, kind_of));
    // Where a save does not say where a named entity was, its NPC's home does.
    for (id, member) in &state.circuit.members {
        let entity = member.entity.and_then(|entity| old.get_mut(entity as usize));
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

impl World {
    pub(super) fn carry_level(
        &mut self,
        legend: &Legend,
        maps: &KindMaps<'_>,
        losses: &mut Losses,
    ) -> Result<LevelMap> {
        let (blueprint, state) = (&self.blueprint, &mut self.state);
        let entities: Vec<EntityLegend> = blueprint.entities().map(EntityLegend::of).collect();
        let (places, shifts) = match_entities(legend, &entities, blueprint, maps, state);
        let entity = |old: u32| places.get(old as usize).copied().flatten().map(|new| new as u32);
        let is_unchanged = |old: u32| {
            entity(old).is_some_and(|new| legend.entities[old as usize].is_like(&entities[new as usize]))
        };
        let gate = |&old: &usize| Some(blueprint.wiring.part(entity(old as u32)?).gate?.0 as usize);
        let unchanged_gate = |old: &usize| gate(old).filter(|_| is_unchanged(*old as u32));
        let fittings: Vec<Option<usize>> = legend.fitted.iter().map(unchanged_gate).collect();
        state.space = blueprint
            .space
            .restored(&state.space, &fittings)
            .map_err(|error| Error::new(ErrorKind::Limit, error.to_string()))?;
        let (old_fixtures, fitted) = (state.register.count(), blueprint.level.fitted_indices().len());
        state.register = Register::new(&blueprint.level).restored(&state.register, &fittings);
        let keeps_gates =
            fittings.len() == fitted && (0..).zip(&fittings).all(|(old, &new)| new == Some(old));
        let added = (fitted..).take(old_fixtures - fittings.len()).map(Some);
        let gates: Vec<Option<usize>> = legend.fitted.iter().map(gate).chain(added).collect();
        state.fixture_numbers.carry(&gates, state.register.count());
        let prints = state.space.mesh_prints();
        let mesh = |old: &u64| prints.iter().position(|new| new == old).filter(|_| keeps_gates);
        let same_place = |(number, old): (usize, &u64)| {
            if keeps_gates && prints.get(number) == Some(old) { Some(number) } else { mesh(old) }
        };
        let mut map = LevelMap {
            meshes: legend.meshes.iter().enumerate().map(same_place).collect(),
            entities: places.clone(),
            shifts,
            ..LevelMap::default()
        };
        map.is_same = legend.entities.len() == entities.len()
            && (0..entities.len() as u32).all(|old| entity(old) == Some(old) && is_unchanged(old));
        let is_unplaced =
            |member: &crate::logic::circuit::Member| member.entity.is_some_and(|old| entity(old).is_none());
        map.unplaced = state
            .circuit
            .members
            .iter()
            .filter(|(_, member)| is_unplaced(member))
            .map(|(&id, _)| id)
            .collect();
        if !map.is_same {
            map.fresh = state.circuit.carry(entities.len(), &entity, &is_unchanged);
        }
        let frame = blueprint.level.frame();
        let gone = (0..).zip(&legend.entities).filter(|&(old, _)| entity(old).is_none());
        let gone = gone.map(|(_, old)| old.parts().1.to_lowercase());
        let gone = gone.filter(|name| !name.is_empty() && !blueprint.directory().knows(name)).collect();
        for input in state.circuit.queue.take_addressed_to(&gone) {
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
            mind.route
                .take_if(|route| !route.carry(entity, |corner| blueprint.wiring.entity(corner).position));
            if let Some(old) = mind.rare.scene {
                mind.rare.edit().scene = entity(old).filter(|new| map.fresh.binary_search(new).is_err());
                map.stranded.extend(mind.rare.scene.is_none().then_some(being.id));
            }
        }
        Ok(map)
    }

    pub(super) fn settle_level(&mut self, map: &LevelMap) -> Result<()> {
        map.unplaced.iter().for_each(|&id| self.take_out(id, "it was taken out of the level"));
        for &id in map.stranded.iter().filter(|&&id| self.state.roster.get(id).is_some()).collect::<Vec<_>>()
        {
            self.leave_scene(id);
            self.as_me_now(id, |me| {
                me.hand_over(Layer::Own, StopReason::Interrupted, "its scene was edited")
            });
        }
        if map.is_same { Ok(()) } else { self.start_afresh(&map.fresh) }
    }
}
