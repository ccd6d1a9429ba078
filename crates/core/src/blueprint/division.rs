//! Which zone has each of a project's spawns and entities.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;

use super::Blueprint;
use crate::dormancy::MARGIN;
use crate::error::{Problem, Severity};
use crate::level::{Device, EntityData, Role};
use crate::spawn::Share;

pub struct Division {
    whole: Arc<Blueprint>,
    shares: BTreeMap<u32, Share>,
    /// The zone of each entity that only one may have. Every zone has its own copy of the rest.
    entities: BTreeMap<u32, u32>,
}

/// Whether two copies of it would bring in, or do to someone, twice what was meant.
fn is_unique(entity: &EntityData) -> bool {
    use Device::*;
    let acts = matches!(
        entity.logic.device,
        Unsimulated
            | Npc
            | Trigger(_)
            | Maker(_)
            | Template { .. }
            | TemplateMaker { .. }
            | Teleport { .. }
            | Scene(_)
            | Sentence(_)
            | Performance { .. }
            | Noise { .. }
    );
    acts && matches!(entity.role, Role::Other | Role::Marker | Role::Npc(_))
}

fn place_of(entity: &EntityData) -> [f32; 3] {
    let corners = || entity.shapes.iter().flat_map(|shape| &shape.vertices).copied().map(Vec3::from);
    let bounds = corners().reduce(Vec3::min).zip(corners().reduce(Vec3::max));
    bounds.map_or(entity.position, |(low, high)| low.midpoint(high).into())
}

impl Division {
    pub fn new(
        whole: Arc<Blueprint>,
        zone_of: &dyn Fn([f32; 3]) -> u32,
        kept_by: &dyn Fn(&str) -> Option<u32>,
    ) -> Self {
        let unique = (0..).zip(whole.entities()).filter(|(_, entity)| is_unique(entity));
        let entities = unique.map(|(index, entity)| (index, zone_of(place_of(entity)))).collect();
        Self { shares: whole.spawns.shares(zone_of, kept_by), entities, whole }
    }

    /// Each spawn point's identity, with the zone that keeps it.
    pub fn keepers(&self) -> impl Iterator<Item = (&str, u32)> {
        self.shares.iter().flat_map(|(&zone, share)| {
            self.whole.spawns.identities(share).map(move |identity| (identity, zone))
        })
    }

    pub fn blueprint(&self, zone: u32) -> Arc<Blueprint> {
        let Blueprint { catalog, spawns, vocabulary, .. } = &*self.whole;
        Arc::new(Blueprint {
            catalog: catalog.clone(),
            spawns: spawns.part(self.shares.get(&zone).unwrap_or(&Share::default())).into(),
            vocabulary: vocabulary.clone(),
            foreign: self
                .entities
                .iter()
                .filter(|(_, own)| **own != zone)
                .map(|(&entity, _)| entity)
                .collect(),
            problems: Vec::new(),
        })
    }

    /// A warning for each entity whose outputs lead to one in another zone, by way of any that all zones have.
    pub fn problems(&self) -> Vec<Problem> {
        let (all, level): (Vec<&EntityData>, _) = (self.whole.entities().collect(), self.whole.level());
        let mut named = BTreeMap::<String, Vec<u32>>::new();
        for (index, entity) in (0..).zip(&all).filter(|(_, entity)| !entity.name.is_empty()) {
            named.entry(entity.name.to_lowercase()).or_default().push(index);
        }
        let stray = |first: u32, zone: u32| {
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![first]);
            while let Some(source) = waiting.pop() {
                let targets = all[source as usize].connections.iter();
                for &target in targets.filter_map(|wire| named.get(&wire.target.to_lowercase())).flatten() {
                    match self.entities.get(&target) {
                        Some(&own) if own != zone => return Some(all[target as usize]),
                        None if seen.insert(target) => waiting.push(target),
                        _ => {}
                    }
                }
            }
            None
        };
        let problem = |(&source, &zone): (&u32, &u32)| {
            let (from, to) = (all[source as usize], level.describe(stray(source, zone)?));
            let message = format!("{} cannot reach {to}, which is in another zone", level.describe(from));
            Some(Problem::new(Severity::Warning, message, &level.data().file, from.line))
        };
        self.entities.iter().filter_map(problem).collect()
    }
}

impl Blueprint {
    /// Metres within which a player keeps NPCs awake, if any go dormant.
    pub fn waking_distance(&self) -> Option<f32> {
        self.catalog.dormancy.dormant.map(|distance| distance + MARGIN)
    }
}
