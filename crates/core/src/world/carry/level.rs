//! Carrying the level's entities and fixtures.

use super::{Legend, Losses, World};
use crate::brain::control::Layer;
use crate::brain::task::StopReason;
use crate::error::{Error, ErrorKind, Result};
use crate::save::kinds::match_up;
use crate::save::legend::EntityLegend;
use crate::value::Id;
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
    /// The NPCs whose entities are gone, and those whose scenes are.
    unplaced: Vec<Id>,
    stranded: Vec<Id>,
}

impl LevelMap {
    pub fn entity(&self, old: u32) -> Option<u32> {
        self.entities.get(old as usize).copied().flatten().map(|new| new as u32)
    }
}

impl World {
    pub(super) fn carry_level(&mut self, legend: &Legend, losses: &mut Losses) -> Result<LevelMap> {
        let (blueprint, state) = (&self.blueprint, &mut self.state);
        let entities: Vec<EntityLegend> = blueprint.entities().map(EntityLegend::of).collect();
        let places = match_up(
            legend.entities.iter().map(|old| &old.identity),
            entities.iter().map(|new| &new.identity),
        );
        let entity = |old: u32| places.get(old as usize).copied().flatten().map(|new| new as u32);
        let is_unchanged = |old: u32| {
            entity(old).is_some_and(|new| entities[new as usize].print == legend.entities[old as usize].print)
        };
        let gate = |&old: &usize| {
            Some(
                blueprint.wiring.part(entity(old as u32).filter(|_| is_unchanged(old as u32))?).gate?.0
                    as usize,
            )
        };
        let fittings: Vec<Option<usize>> = legend.fitted.iter().map(gate).collect();
        state.space = blueprint
            .space
            .restored(&state.space, &fittings)
            .map_err(|error| Error::new(ErrorKind::Limit, error.to_string()))?;
        let (old_fixtures, fitted) = (state.register.count(), blueprint.level.fitted_indices().len());
        state.register = Register::new(&blueprint.level).restored(&state.register, &fittings);
        let keeps_gates =
            fittings.len() == fitted && (0..).zip(&fittings).all(|(old, &new)| new == Some(old));
        if fittings.len() != fitted && old_fixtures > fittings.len() {
            losses.note("the level has another number of fixtures, so the ids of those that the host added have moved by", fitted as i64 - fittings.len() as i64);
        }
        let prints = state.space.mesh_prints();
        let mesh = |old: &u64| prints.iter().position(|new| new == old).filter(|_| keeps_gates);
        let same_place = |(number, old): (usize, &u64)| {
            if keeps_gates && prints.get(number) == Some(old) { Some(number) } else { mesh(old) }
        };
        let mut map = LevelMap {
            meshes: legend.meshes.iter().enumerate().map(same_place).collect(),
            entities: places.clone(),
            ..LevelMap::default()
        };
        map.is_same = legend.entities == entities;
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
        for (old, legend) in (0..).zip(&legend.entities) {
            match entity(old) {
                None => losses.note("these entities are no longer in the level", &legend.identity),
                Some(new) if map.fresh.binary_search(&new).is_ok() => {
                    losses.note("these entities were edited, and start afresh", &legend.identity)
                }
                Some(_) => {}
            }
        }
        for (mind, being) in state.minds.iter_mut().zip(state.roster.beings()) {
            mind.route.take_if(|route| !route.carry(entity));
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
