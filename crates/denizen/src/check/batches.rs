//! Splits a level's scenes into batches that have nothing to do with each other, so that a trial runs only its own.

use std::collections::{BTreeMap, BTreeSet};

use denizen_core::internal::{Device, Effect, Role, name_matches};

use super::cues::Cues;
use super::graph::EntityGraph;

/// A level with no more scenes than this is rehearsed whole. In a larger one, a batch has about a quarter as many.
const MOST_TOGETHER: usize = 64;
/// Those who act in no scene may stand in the way of one, and are kept unless there are more than this.
const MOST_BYSTANDERS: usize = 200;

/// A batch of more scenes than this is played a stretch at a time, each after at most so many of the scenes that lead to it.
const LARGEST_BATCH: usize = 256;
const MOST_LEAD_INS: usize = 8;

/// Scenes that are rehearsed in one world.
#[derive(Default)]
pub struct Batch {
    pub scenes: BTreeSet<u32>,
    /// Those of them that an earlier batch judges, and that are here only to set others off.
    pub lead_ins: BTreeSet<u32>,
}

/// Which scenes each must be played with.
#[derive(Default)]
struct Ties(BTreeMap<u32, Vec<u32>>);

impl Ties {
    fn add(&mut self, scene: u32, other: u32) {
        self.0.entry(scene).or_default().push(other);
        self.0.entry(other).or_default().push(scene);
    }

    /// Ties together all that have the same word.
    fn add_by<'a>(&mut self, words: impl Iterator<Item = (u32, &'a str)>) {
        let mut firsts = BTreeMap::new();
        for (scene, word) in words.filter(|(_, word)| !word.is_empty()) {
            self.add(scene, *firsts.entry(word.to_lowercase()).or_insert(scene));
        }
    }

    /// A scene and all that it is tied to, however indirectly, but for those that are already placed.
    fn gather(&self, first: u32, placed: &mut BTreeSet<u32>) -> Vec<u32> {
        let (mut group, mut waiting) = (Vec::new(), vec![first]);
        while let Some(scene) = waiting.pop() {
            if placed.insert(scene) {
                group.push(scene);
                waiting.extend(self.0.get(&scene).into_iter().flatten());
            }
        }
        group
    }
}

/// Two scenes are in one batch if they share a name or an actor, or if one leads to the other.
pub fn batches(graph: &EntityGraph<'_>, cues: &BTreeMap<u32, Cues>) -> Vec<Batch> {
    let scenes = || graph.scenes.keys().copied();
    if graph.scenes.len() <= MOST_TOGETHER {
        return vec![Batch { scenes: scenes().collect(), ..Batch::default() }];
    }
    // Namesakes start together, and a next script may have no actor but the one that it is handed.
    let mut firm = Ties::default();
    firm.add_by(scenes().map(|scene| (scene, graph.entity(scene).name.as_str())));
    for scene in scenes() {
        for lead in graph.forerunners(scene).filter(|&lead| !graph.share_actor(scene, lead)) {
            firm.add(scene, lead);
        }
    }
    let mut all = Ties(firm.0.clone());
    all.add_by(graph.scenes.iter().map(|(&scene, data)| (scene, data.actor.as_str())));
    for scene in scenes() {
        for &lead in cues[&scene].leads.keys() {
            all.add(scene, lead);
        }
    }
    let (mut batches, mut small, mut placed) = (Vec::new(), Batch::default(), BTreeSet::new());
    for first in scenes() {
        let group = all.gather(first, &mut placed);
        if group.len() > LARGEST_BATCH {
            batches.extend(stretches(&leads_first(group, cues), &firm, cues));
            continue;
        }
        small.scenes.extend(group);
        if small.scenes.len() >= MOST_TOGETHER / 4 {
            batches.push(std::mem::take(&mut small));
        }
    }
    batches.push(small);
    batches
}

/// Each after those that lead to it, as far as rings allow.
fn leads_first(mut scenes: Vec<u32>, cues: &BTreeMap<u32, Cues>) -> Vec<u32> {
    scenes.sort_unstable();
    let (mut ordered, mut seen) = (Vec::new(), BTreeSet::new());
    let mut waiting: Vec<(u32, bool)> = scenes.into_iter().rev().map(|scene| (scene, false)).collect();
    while let Some((scene, has_leads_placed)) = waiting.pop() {
        if has_leads_placed {
            ordered.push(scene);
        } else if seen.insert(scene) {
            waiting.push((scene, true));
            waiting.extend(cues[&scene].leads.keys().map(|&lead| (lead, false)));
        }
    }
    ordered
}

fn stretches(ordered: &[u32], firm: &Ties, cues: &BTreeMap<u32, Cues>) -> Vec<Batch> {
    let mut placed = BTreeSet::new();
    let stretch = |firsts: &[u32]| {
        let mut scenes: BTreeSet<u32> =
            firsts.iter().flat_map(|&first| firm.gather(first, &mut placed)).collect();
        let leads = scenes.iter().flat_map(|scene| cues[scene].leads.keys().copied().take(MOST_LEAD_INS));
        let leads: Vec<u32> = leads.collect();
        let lead_ins = leads.into_iter().flat_map(|lead| firm.gather(lead, &mut scenes)).collect();
        Batch { scenes, lead_ins }
    };
    ordered.chunks(MOST_TOGETHER / 4).map(stretch).collect()
}

/// For each entity, the scenes that it exists for. It is `None` for one that every batch needs.
pub struct Purposes(Vec<Option<Vec<u32>>>);

impl Purposes {
    pub fn of(graph: &EntityGraph<'_>) -> Self {
        let mut purposes: Vec<Option<Vec<u32>>> = graph.entities().map(|_| None).collect();
        if graph.scenes.len() <= MOST_TOGETHER {
            return Self(purposes);
        }
        for (&scene, data) in &graph.scenes {
            let named = graph.directory.named(&data.actor).filter(|&npc| is_npc(graph, npc));
            for entity in named.chain([scene]) {
                purposes[entity as usize].get_or_insert_default().push(scene);
            }
        }
        // One who is cast by class may play in any scene.
        let classes: BTreeSet<&str> = graph.scenes.values().map(|data| data.actor.as_str()).collect();
        let classes: Vec<&str> =
            classes.into_iter().filter(|actor| graph.directory.named(actor).next().is_none()).collect();
        let kind_of = |class: &str| graph.blueprint.facts_of(class).map(|kind| kind.name());
        let kinds: BTreeSet<&str> = classes.iter().filter_map(|class| kind_of(class)).collect();
        let patterns: Vec<&str> = classes.into_iter().filter(|class| class.contains('*')).collect();
        let npcs = || graph.entities().filter(|&(index, _)| is_npc(graph, index));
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
        for (index, entity) in graph.entities().filter(|(_, entity)| !entity.connections.is_empty()) {
            let only_fires = match &entity.logic.device {
                Device::Trigger(trigger) => {
                    matches!(trigger.effect, Effect::Fire { .. } | Effect::Look { .. })
                }
                device => matches!(device, Device::Relay { .. } | Device::Auto { .. }),
            };
            if only_fires {
                let reached = entity.connections.iter().flat_map(|wire| graph.reached(index, &wire.target));
                let served: Option<Vec<u32>> =
                    reached.map(|to| graph.scenes.contains_key(&to).then_some(to)).collect();
                purposes[index as usize] = served.filter(|scenes| !scenes.is_empty());
            }
        }
        Self(purposes)
    }

    pub fn is_needed(&self, entity: u32, batch: &BTreeSet<u32>) -> bool {
        self.0[entity as usize].as_ref().is_none_or(|scenes| scenes.iter().any(|scene| batch.contains(scene)))
    }
}

fn is_npc(graph: &EntityGraph<'_>, entity: u32) -> bool {
    matches!(graph.entity(entity).role, Role::Npc(_))
}
