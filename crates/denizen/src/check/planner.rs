//! Decides what each scene is played after.
//!
//! A trial in which a scene passed is kept, as the start for the scenes that depend on that one. Rounds go on until
//! no more pass, which also sees to rings of scenes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use denizen_core::internal::WorldInternals;
use denizen_core::{MoveMode, Result, Seed, World};

use super::SceneOutcome;
use super::batches::{Batch, Purposes, batches};
use super::cues::Cues;
use super::graph::EntityGraph;
use super::playing::Failure;
use super::remedies::Remedy;
use super::trial::{Setup, Trial};
use crate::Project;

/// Seconds for the level to start: its first outputs, and the scenes that begin by themselves.
const OPENING: f32 = 1.5;
/// The most seconds to wait for one scene's outputs to reach the next.
const LONGEST_DELAY: f32 = 120.0;
/// From one start: the most remedies together, and the most tries in all.
const MOST_REMEDIES: usize = 8;
const MOST_TRIES: usize = 24;
/// The most other scenes of its actor that a scene is tried after.
const MOST_PRELUDES: usize = 12;

pub struct Verdict {
    pub outcome: SceneOutcome,
    pub reason: String,
    pub assumed: Vec<String>,
    /// Where it left its actor, if it passed.
    leaves_actor_at: Option<[f32; 3]>,
}

struct Planner<'a> {
    opening: Trial<'a>,
    /// Where each lead-in's actor was when it passed in its own batch.
    lead_ins: BTreeMap<u32, [f32; 3]>,
    passed: BTreeMap<u32, Trial<'a>>,
    /// For each scene, the try that got furthest, with what that assumed.
    failed: BTreeMap<u32, (Failure, Vec<String>)>,
    /// Each a scene, and the one that it has been tried after.
    tried: BTreeSet<(u32, Option<u32>)>,
}

/// Only the batches that have a scene which `is_wanted` are played.
pub fn rehearse(
    project: &Project,
    graph: &EntityGraph<'_>,
    is_wanted: impl Fn(u32) -> bool,
) -> Result<BTreeMap<u32, Verdict>> {
    let cues = graph.scenes.keys().map(|&scene| (scene, Cues::of(graph, scene))).collect();
    let (purposes, mut verdicts) = (Purposes::of(graph), BTreeMap::<u32, Verdict>::new());
    for Batch { scenes: batch, lead_ins } in &batches(graph, &cues) {
        if !batch.iter().any(|&scene| is_wanted(scene)) {
            continue;
        }
        let world = World::with_only(project.blueprint.clone(), Seed(0), &|entity| {
            purposes.is_needed(entity, batch)
        })?;
        let setup = Setup { graph, cues: &cues, batch };
        let mut opening = Trial::new(&setup, world);
        opening.assume(
            "no player is present, and NPCs do not see each other, so no enemy interferes".to_owned(),
        );
        opening.run_for(OPENING);
        let (passed, failed, tried) = Default::default();
        let places =
            lead_ins.iter().filter_map(|&scene| Some((scene, verdicts.get(&scene)?.leaves_actor_at?)));
        let mut planner = Planner { opening, lead_ins: places.collect(), passed, failed, tried };
        while planner.round(Planner::as_wired) || planner.round(Planner::after_others) || planner.try_unled()
        {
        }
        verdicts
            .extend(batch.difference(lead_ins).filter_map(|&scene| Some((scene, planner.verdict(scene)?))));
    }
    Ok(verdicts)
}

/// The scenes to try one after, where `None` is the level's start.
type Starts = Vec<Option<u32>>;

impl<'a> Planner<'a> {
    fn cues(&self, scene: u32) -> &'a Cues {
        &self.opening.setup.cues[&scene]
    }

    /// Stops at the first scene that passes, and says whether one did.
    fn round(&mut self, starts: fn(&Self, u32) -> Starts) -> bool {
        for &scene in self.opening.setup.batch {
            let starts = if self.passed.contains_key(&scene) { Vec::new() } else { starts(self, scene) };
            for after in starts {
                if self.tried.insert((scene, after)) && self.attempt(scene, after) {
                    return true;
                }
            }
        }
        false
    }

    fn passed_leads(&self, scene: u32) -> impl Iterator<Item = u32> {
        self.cues(scene).leads.keys().copied().filter(|lead| self.passed.contains_key(lead))
    }

    fn as_wired(&self, scene: u32) -> Starts {
        let alone = self.cues(scene).is_independent.then_some(None);
        alone.into_iter().chain(self.passed_leads(scene).map(Some)).collect()
    }

    /// Its actor's other scenes may bring it near. But one that only follows those has had its chance.
    fn after_others(&self, scene: u32) -> Starts {
        let (graph, cues) = (self.opening.graph(), self.cues(scene));
        let is_bound =
            !cues.is_independent && self.passed_leads(scene).any(|lead| graph.share_actor(scene, lead));
        if is_bound || !self.failed.contains_key(&scene) {
            return Vec::new();
        }
        let mark = glam::Vec3::from(graph.entity(scene).position);
        let moves = |other: u32| {
            graph.scenes[&other].move_mode != MoveMode::Stay || graph.scenes[&other].action.is_some()
        };
        let others = self.passed.keys().copied();
        let mut others: Vec<u32> = others
            .filter(|&other| graph.share_actor(scene, other) && moves(other) && self.cues(other).is_set_off)
            .collect();
        others.sort_by_key(|&other| mark.distance(graph.entity(other).position.into()).to_bits());
        others.into_iter().take(MOST_PRELUDES).map(Some).chain([None]).collect()
    }

    /// One whose leads all fail, or only go round in a ring, is still worth trying. Says whether there was one.
    fn try_unled(&mut self) -> bool {
        let is_untried = |scene: &u32| !self.failed.contains_key(scene) && !self.passed.contains_key(scene);
        let batch = self.opening.setup.batch;
        let untried = batch.iter().copied().filter(is_untried);
        let Some(scene) = untried.min_by_key(|&scene| {
            self.cues(scene).leads.keys().any(|lead| batch.contains(lead) && is_untried(lead))
        }) else {
            return false;
        };
        self.tried.insert((scene, None));
        self.attempt(scene, None);
        true
    }

    fn attempt(&mut self, scene: u32, after: Option<u32>) -> bool {
        let mut open = VecDeque::from([(self.start_for(scene, after), Vec::<Remedy>::new(), None)]);
        let (mut tries, mut last) = (0, None);
        while let Some((mut start, mut applied, remedy)) = open.pop_front().filter(|_| tries < MOST_TRIES) {
            if remedy.is_some_and(|remedy| !start.apply(remedy, scene)) {
                continue;
            }
            applied.extend(remedy);
            tries += 1;
            let mut trial = start.clone();
            let Err(failure) = trial.perform(scene) else {
                self.passed.insert(scene, trial);
                return true;
            };
            let remedies = trial
                .remedies(&failure)
                .into_iter()
                .filter(|remedy| !applied.contains(remedy) && applied.len() < MOST_REMEDIES);
            let next: Vec<_> =
                remedies.map(|remedy| (start.clone(), applied.clone(), Some(remedy))).collect();
            let is_same_trouble = last == Some((failure.culprit, failure.obstruction));
            last = Some((failure.culprit, failure.obstruction));
            // A remedy that changed the trouble is followed up before its rivals are tried.
            if is_same_trouble {
                open.extend(next);
            } else {
                for next in next.into_iter().rev() {
                    open.push_front(next);
                }
            }
            if self.failed.get(&scene).is_none_or(|(known, _)| failure.obstruction > known.obstruction) {
                self.failed.insert(scene, (failure, assumptions(&trial, scene)));
            }
        }
        false
    }

    fn start_for(&self, scene: u32, after: Option<u32>) -> Trial<'a> {
        let (graph, cues) = (self.opening.graph(), self.cues(scene));
        let mut trial = after.map_or(&self.opening, |after| &self.passed[&after]).clone();
        if let Some(after) = after {
            trial.assumed = assumptions(&trial, after);
            trial.assume(format!("{} was played first", graph.label(after)));
        }
        if let Some(&place) = self.lead_ins.get(&scene).filter(|_| after.is_none()) {
            let actor = trial.world.named(&graph.scenes[&scene].actor).next();
            if actor.is_some_and(|actor| trial.world.teleport(actor, place).is_ok()) {
                trial
                    .assume(format!("the scenes before {} have brought its actor to it", graph.label(scene)));
                return trial;
            }
        }
        let is_cued = |trial: &Trial<'_>| trial.has_passed(scene) || !trial.is_at_rest(scene);
        let delay = after.and_then(|after| cues.leads.get(&after));
        let was_cued = delay.is_some_and(|delay| trial.run_until(delay.min(LONGEST_DELAY) + 0.5, is_cued));
        let cue = match (cues.unsimulated, cues.leads.keys().next()) {
            _ if was_cued => return trial,
            _ if !cues.is_set_off => "the host sets it off, since nothing in the level does".to_owned(),
            (Some(entity), _) => {
                format!("{} is not simulated, and is taken to set it off", graph.label(entity))
            }
            (None, Some(&lead)) if !cues.is_independent => {
                format!(
                    "it was set off directly, and not by {}",
                    graph.label(after.filter(|_| delay.is_some()).unwrap_or(lead))
                )
            }
            _ => return trial,
        };
        trial.assume(format!("for {}, {cue}", graph.label(scene)));
        trial
    }

    fn verdict(&self, scene: u32) -> Option<Verdict> {
        if let Some(trial) = self.passed.get(&scene) {
            let (outcome, why) = trial.records[&scene].pass?;
            let actor = trial.records[&scene].actor.and_then(|actor| trial.world.someone(actor).ok());
            let (assumed, leaves_actor_at) = (assumptions(trial, scene), actor.map(|actor| actor.position()));
            return Some(Verdict { outcome, reason: why.to_owned(), assumed, leaves_actor_at });
        }
        let (Failure { culprit, reason, .. }, assumed) = self.failed.get(&scene)?.clone();
        let reason = if culprit == scene {
            reason
        } else {
            format!("it plays with {}, which fails: {reason}", self.opening.graph().describe(culprit))
        };
        Some(Verdict { outcome: SceneOutcome::Failed, reason, assumed, leaves_actor_at: None })
    }
}

/// A trial's own, and what was stood in for or fallen back on for a scene's group and its actors.
fn assumptions(trial: &Trial<'_>, scene: u32) -> Vec<String> {
    let (graph, mut all) = (trial.graph(), trial.assumed.clone());
    for member in graph.namesakes(scene) {
        let record = &trial.records[&member];
        let kind = record.kind.as_deref().and_then(|kind| graph.blueprint.facts_of(kind));
        if let Some(kind) = kind
            && trial.has_passed(scene)
        {
            let lacking = graph.scenes[&member].clips().filter(|clip| !kind.has_clip(clip));
            all.extend(lacking.map(|clip| format!("a stand-in clip plays for `{clip}` of {}", kind.name())));
        }
        let others = trial
            .records
            .iter()
            .filter(|(other, own)| **other != scene && own.was_teleported && own.actor == record.actor);
        all.extend(others.map(|(&other, _)| format!("{} fell back on a teleport", graph.label(other))));
    }
    let mut seen = BTreeSet::new();
    all.retain(|line| seen.insert(line.clone()));
    all
}
