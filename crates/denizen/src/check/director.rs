//! Decides what each scene is played after.
//!
//! A take in which a scene passed is kept, as the start for the scenes that depend on that one. Rounds go on until
//! no more pass, which also sees to rings of scenes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use denizen_core::internal::WorldInternals;
use denizen_core::{MoveMode, Result, Seed, World};

use super::SceneOutcome;
use super::chart::Chart;
use super::cues::Cues;
use super::performance::Failure;
use super::remedies::Remedy;
use super::take::{Production, Take};
use super::troupes::{Purposes, Troupe, troupes};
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

struct Director<'a> {
    opening: Take<'a>,
    /// Where each run-up's actor was when it passed in its own troupe.
    run_ups: BTreeMap<u32, [f32; 3]>,
    passed: BTreeMap<u32, Take<'a>>,
    /// For each scene, the try that got furthest, with what that assumed.
    failed: BTreeMap<u32, (Failure, Vec<String>)>,
    /// Each a scene, and the one that it has been tried after.
    tried: BTreeSet<(u32, Option<u32>)>,
}

/// Only the troupes that have a scene which `is_wanted` are played.
pub fn rehearse(
    project: &Project,
    chart: &Chart<'_>,
    is_wanted: impl Fn(u32) -> bool,
) -> Result<BTreeMap<u32, Verdict>> {
    let cues = chart.scenes.keys().map(|&scene| (scene, Cues::of(chart, scene))).collect();
    let (purposes, mut verdicts) = (Purposes::of(chart), BTreeMap::<u32, Verdict>::new());
    for Troupe { scenes: troupe, run_ups } in &troupes(chart, &cues) {
        if !troupe.iter().any(|&scene| is_wanted(scene)) {
            continue;
        }
        let world = World::with_only(project.blueprint.clone(), Seed(0), &|entity| {
            purposes.is_needed(entity, troupe)
        })?;
        let production = Production { chart, cues: &cues, troupe };
        let mut opening = Take::new(&production, world);
        opening.assume(
            "no player is present, and NPCs do not see each other, so no enemy interferes".to_owned(),
        );
        opening.run_for(OPENING);
        let (passed, failed, tried) = Default::default();
        let places =
            run_ups.iter().filter_map(|&scene| Some((scene, verdicts.get(&scene)?.leaves_actor_at?)));
        let mut director = Director { opening, run_ups: places.collect(), passed, failed, tried };
        while director.round(Director::as_wired)
            || director.round(Director::after_others)
            || director.try_unled()
        {}
        verdicts
            .extend(troupe.difference(run_ups).filter_map(|&scene| Some((scene, director.verdict(scene)?))));
    }
    Ok(verdicts)
}

/// The scenes to try one after, where `None` is the level's start.
type Starts = Vec<Option<u32>>;

impl<'a> Director<'a> {
    fn cues(&self, scene: u32) -> &'a Cues {
        &self.opening.production.cues[&scene]
    }

    /// Stops at the first scene that passes, and says whether one did.
    fn round(&mut self, starts: fn(&Self, u32) -> Starts) -> bool {
        for &scene in self.opening.production.troupe {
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
        let (chart, cues) = (self.opening.chart(), self.cues(scene));
        let is_bound =
            !cues.is_independent && self.passed_leads(scene).any(|lead| chart.share_actor(scene, lead));
        if is_bound || !self.failed.contains_key(&scene) {
            return Vec::new();
        }
        let mark = glam::Vec3::from(chart.entity(scene).position);
        let moves = |other: u32| {
            chart.scenes[&other].move_mode != MoveMode::Stay || chart.scenes[&other].action.is_some()
        };
        let others = self.passed.keys().copied();
        let mut others: Vec<u32> = others
            .filter(|&other| chart.share_actor(scene, other) && moves(other) && self.cues(other).is_set_off)
            .collect();
        others.sort_by_key(|&other| mark.distance(chart.entity(other).position.into()).to_bits());
        others.into_iter().take(MOST_PRELUDES).map(Some).chain([None]).collect()
    }

    /// One whose leads all fail, or only go round in a ring, is still worth trying. Says whether there was one.
    fn try_unled(&mut self) -> bool {
        let is_untried = |scene: &u32| !self.failed.contains_key(scene) && !self.passed.contains_key(scene);
        let troupe = self.opening.production.troupe;
        let untried = troupe.iter().copied().filter(is_untried);
        let Some(scene) = untried.min_by_key(|&scene| {
            self.cues(scene).leads.keys().any(|lead| troupe.contains(lead) && is_untried(lead))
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
            let mut take = start.clone();
            let Err(failure) = take.perform(scene) else {
                self.passed.insert(scene, take);
                return true;
            };
            let remedies = take
                .remedies(&failure)
                .into_iter()
                .filter(|remedy| !applied.contains(remedy) && applied.len() < MOST_REMEDIES);
            let next: Vec<_> =
                remedies.map(|remedy| (start.clone(), applied.clone(), Some(remedy))).collect();
            let is_same_trouble = last == Some((failure.culprit, failure.snag));
            last = Some((failure.culprit, failure.snag));
            // A remedy that changed the trouble is followed up before its rivals are tried.
            if is_same_trouble {
                open.extend(next);
            } else {
                for next in next.into_iter().rev() {
                    open.push_front(next);
                }
            }
            if self.failed.get(&scene).is_none_or(|(known, _)| failure.snag > known.snag) {
                self.failed.insert(scene, (failure, assumptions(&take, scene)));
            }
        }
        false
    }

    fn start_for(&self, scene: u32, after: Option<u32>) -> Take<'a> {
        let (chart, cues) = (self.opening.chart(), self.cues(scene));
        let mut take = after.map_or(&self.opening, |after| &self.passed[&after]).clone();
        if let Some(after) = after {
            take.assumed = assumptions(&take, after);
            take.assume(format!("{} was played first", chart.label(after)));
        }
        if let Some(&place) = self.run_ups.get(&scene).filter(|_| after.is_none()) {
            let actor = take.world.named(&chart.scenes[&scene].actor).next();
            if actor.is_some_and(|actor| take.world.teleport(actor, place).is_ok()) {
                take.assume(format!("the scenes before {} have brought its actor to it", chart.label(scene)));
                return take;
            }
        }
        let is_cued = |take: &Take<'_>| take.has_passed(scene) || !take.is_at_rest(scene);
        let delay = after.and_then(|after| cues.leads.get(&after));
        let was_cued = delay.is_some_and(|delay| take.run_until(delay.min(LONGEST_DELAY) + 0.5, is_cued));
        let cue = match (cues.unsimulated, cues.leads.keys().next()) {
            _ if was_cued => return take,
            _ if !cues.is_set_off => "the host sets it off, since nothing in the level does".to_owned(),
            (Some(entity), _) => {
                format!("{} is not simulated, and is taken to set it off", chart.label(entity))
            }
            (None, Some(&lead)) if !cues.is_independent => {
                format!(
                    "it was set off directly, and not by {}",
                    chart.label(after.filter(|_| delay.is_some()).unwrap_or(lead))
                )
            }
            _ => return take,
        };
        take.assume(format!("for {}, {cue}", chart.label(scene)));
        take
    }

    fn verdict(&self, scene: u32) -> Option<Verdict> {
        if let Some(take) = self.passed.get(&scene) {
            let (outcome, why) = take.records[&scene].pass?;
            let actor = take.records[&scene].actor.and_then(|actor| take.world.someone(actor).ok());
            let (assumed, leaves_actor_at) = (assumptions(take, scene), actor.map(|actor| actor.position()));
            return Some(Verdict { outcome, reason: why.to_owned(), assumed, leaves_actor_at });
        }
        let (Failure { culprit, reason, .. }, assumed) = self.failed.get(&scene)?.clone();
        let reason = if culprit == scene {
            reason
        } else {
            format!("it plays with {}, which fails: {reason}", self.opening.chart().describe(culprit))
        };
        Some(Verdict { outcome: SceneOutcome::Failed, reason, assumed, leaves_actor_at: None })
    }
}

/// A take's own, and what was stood in for or fallen back on for a scene's group and its actors.
fn assumptions(take: &Take<'_>, scene: u32) -> Vec<String> {
    let (chart, mut all) = (take.chart(), take.assumed.clone());
    for member in chart.namesakes(scene) {
        let record = &take.records[&member];
        let kind = record.kind.as_deref().and_then(|kind| chart.blueprint.facts_of(kind));
        if let Some(kind) = kind
            && take.has_passed(scene)
        {
            let lacking = chart.scenes[&member].clips().filter(|clip| !kind.has_clip(clip));
            all.extend(lacking.map(|clip| format!("a stand-in clip plays for `{clip}` of {}", kind.name())));
        }
        let others = take
            .records
            .iter()
            .filter(|(other, own)| **other != scene && own.was_teleported && own.actor == record.actor);
        all.extend(others.map(|(&other, _)| format!("{} fell back on a teleport", chart.label(other))));
    }
    let mut seen = BTreeSet::new();
    all.retain(|line| seen.insert(line.clone()));
    all
}
