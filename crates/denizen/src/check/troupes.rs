//! Splits a level's scenes into troupes that have nothing to do with each other, so that a take runs only its own.

use std::collections::{BTreeMap, BTreeSet};

use denizen_core::internal::{Device, Effect, Role, name_matches};

use super::chart::Chart;
use super::cues::Cues;

/// A level with no more scenes than this is rehearsed whole. In a larger one, a troupe has about a quarter as many.
const MOST_TOGETHER: usize = 64;
/// Those who act in no scene may stand in the way of one, and are kept unless there are more than this.
const MOST_BYSTANDERS: usize = 200;

/// Each troupe's scenes. Two are in one if they share a name or an actor, or if one leads to the other.
pub fn troupes(chart: &Chart<'_>, cues: &BTreeMap<u32, Cues>) -> Vec<BTreeSet<u32>> {
    if chart.scenes.len() <= MOST_TOGETHER {
        return vec![chart.scenes.keys().copied().collect()];
    }
    let (mut ties, mut firsts) = (BTreeMap::<u32, Vec<u32>>::new(), BTreeMap::new());
    for (&scene, data) in &chart.scenes {
        let words = [("name", &chart.entity(scene).name), ("actor", &data.actor)];
        let words = words.into_iter().filter(|(_, word)| !word.is_empty());
        let kin = words.map(|(sort, word)| *firsts.entry((sort, word.to_lowercase())).or_insert(scene));
        for other in kin.chain(cues[&scene].leads.keys().copied()) {
            ties.entry(scene).or_default().push(other);
            ties.entry(other).or_default().push(scene);
        }
    }
    let (mut troupes, mut placed) = (Vec::<BTreeSet<u32>>::new(), BTreeSet::new());
    for &first in chart.scenes.keys() {
        if placed.contains(&first) {
            continue;
        }
        let mut troupe = troupes.pop_if(|last| last.len() < MOST_TOGETHER / 4).unwrap_or_default();
        let mut waiting = vec![first];
        while let Some(scene) = waiting.pop() {
            if placed.insert(scene) {
                troupe.insert(scene);
                waiting.extend(ties.remove(&scene).unwrap_or_default());
            }
        }
        troupes.push(troupe);
    }
    troupes
}

/// For each entity, the scenes that it exists for. It is `None` for one that every troupe needs.
pub struct Purposes(Vec<Option<Vec<u32>>>);

impl Purposes {
    pub fn of(chart: &Chart<'_>) -> Self {
        let mut purposes: Vec<Option<Vec<u32>>> = chart.entities().map(|_| None).collect();
        if chart.scenes.len() <= MOST_TOGETHER {
            return Self(purposes);
        }
        for (&scene, data) in &chart.scenes {
            let named = chart.directory.named(&data.actor).filter(|&npc| is_npc(chart, npc));
            for entity in named.chain([scene]) {
                purposes[entity as usize].get_or_insert_default().push(scene);
            }
        }
        // One who is cast by class may play in any scene.
        let classes: BTreeSet<&str> = chart.scenes.values().map(|data| data.actor.as_str()).collect();
        let classes: Vec<&str> =
            classes.into_iter().filter(|actor| chart.directory.named(actor).next().is_none()).collect();
        let kind_of = |class: &str| chart.blueprint.facts_of(class).map(|kind| kind.name());
        let kinds: BTreeSet<&str> = classes.iter().filter_map(|class| kind_of(class)).collect();
        let patterns: Vec<&str> = classes.into_iter().filter(|class| class.contains('*')).collect();
        let npcs = || chart.entities().filter(|&(index, _)| is_npc(chart, index));
        let is_crowded =
            npcs().filter(|&(index, _)| purposes[index as usize].is_none()).count() > MOST_BYSTANDERS;
        for (index, npc) in npcs() {
            let is_cast = kind_of(&npc.class).is_some_and(|kind| kinds.contains(kind))
                || patterns.iter().any(|pattern| name_matches(pattern, &npc.class));
            if is_cast {
                purposes[index as usize] = None;
            } else if is_crowded {
                purposes[index as usize].get_or_insert_default();
            }
        }
        // A trigger or a relay that reaches nothing but scenes exists for those.
        for (index, entity) in chart.entities().filter(|(_, entity)| !entity.connections.is_empty()) {
            let only_fires = match &entity.logic.device {
                Device::Trigger(trigger) => {
                    matches!(trigger.effect, Effect::Fire { .. } | Effect::Look { .. })
                }
                device => matches!(device, Device::Relay { .. } | Device::Auto { .. }),
            };
            if only_fires {
                let reached = entity.connections.iter().flat_map(|wire| chart.reached(index, &wire.target));
                let served: Option<Vec<u32>> =
                    reached.map(|to| chart.scenes.contains_key(&to).then_some(to)).collect();
                purposes[index as usize] = served.filter(|scenes| !scenes.is_empty());
            }
        }
        Self(purposes)
    }

    pub fn is_needed(&self, entity: u32, troupe: &BTreeSet<u32>) -> bool {
        self.0[entity as usize]
            .as_ref()
            .is_none_or(|scenes| scenes.iter().any(|scene| troupe.contains(scene)))
    }
}

fn is_npc(chart: &Chart<'_>, entity: u32) -> bool {
    matches!(chart.entity(entity).role, Role::Npc(_))
}
