//! Splits a level's scenes into troupes that have nothing to do with each other, so that a take runs only its own.

use std::collections::{BTreeMap, BTreeSet};

use denizen_core::internal::{Device, Effect, Role, name_matches};

use super::chart::Chart;
use super::cues::Cues;

/// A level with no more scenes than this is rehearsed whole. In a larger one, a troupe has about a quarter as many.
const MOST_TOGETHER: usize = 64;
/// Those who act in no scene may stand in the way of one, and are kept unless there are more than this.
const MOST_BYSTANDERS: usize = 200;

/// A troupe of more scenes than this is played a stretch at a time, each after at most so many of the scenes that lead to it.
const LARGEST_TROUPE: usize = 256;
const MOST_RUN_UPS: usize = 8;

/// Scenes that are rehearsed in one world.
#[derive(Default)]
pub struct Troupe {
    pub scenes: BTreeSet<u32>,
    /// Those of them that an earlier troupe judges, and that are here only to set others off.
    pub run_ups: BTreeSet<u32>,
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

/// Two scenes are in one troupe if they share a name or an actor, or if one leads to the other.
pub fn troupes(chart: &Chart<'_>, cues: &BTreeMap<u32, Cues>) -> Vec<Troupe> {
    let scenes = || chart.scenes.keys().copied();
    if chart.scenes.len() <= MOST_TOGETHER {
        return vec![Troupe { scenes: scenes().collect(), ..Troupe::default() }];
    }
    // Namesakes start together, and a next script may have no actor but the one that it is handed.
    let mut firm = Ties::default();
    firm.add_by(scenes().map(|scene| (scene, chart.entity(scene).name.as_str())));
    for scene in scenes() {
        for lead in chart.forerunners(scene).filter(|&lead| !chart.share_actor(scene, lead)) {
            firm.add(scene, lead);
        }
    }
    let mut all = Ties(firm.0.clone());
    all.add_by(chart.scenes.iter().map(|(&scene, data)| (scene, data.actor.as_str())));
    for scene in scenes() {
        for &lead in cues[&scene].leads.keys() {
            all.add(scene, lead);
        }
    }
    let (mut troupes, mut small, mut placed) = (Vec::new(), Troupe::default(), BTreeSet::new());
    for first in scenes() {
        let group = all.gather(first, &mut placed);
        if group.len() > LARGEST_TROUPE {
            troupes.extend(stretches(&leads_first(group, cues), &firm, cues));
            continue;
        }
        small.scenes.extend(group);
        if small.scenes.len() >= MOST_TOGETHER / 4 {
            troupes.push(std::mem::take(&mut small));
        }
    }
    troupes.push(small);
    troupes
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

fn stretches(ordered: &[u32], firm: &Ties, cues: &BTreeMap<u32, Cues>) -> Vec<Troupe> {
    let mut placed = BTreeSet::new();
    let stretch = |firsts: &[u32]| {
        let mut scenes: BTreeSet<u32> =
            firsts.iter().flat_map(|&first| firm.gather(first, &mut placed)).collect();
        let leads = scenes.iter().flat_map(|scene| cues[scene].leads.keys().copied().take(MOST_RUN_UPS));
        let leads: Vec<u32> = leads.collect();
        let run_ups = leads.into_iter().flat_map(|lead| firm.gather(lead, &mut scenes)).collect();
        Troupe { scenes, run_ups }
    };
    ordered.chunks(MOST_TOGETHER / 4).map(stretch).collect()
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
