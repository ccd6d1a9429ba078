//! One run of a world, with what has become of its scenes and what has been assumed so far.

use std::collections::{BTreeMap, BTreeSet};

use denizen_core::internal::{Backstage, OUT_OF_REACH, SceneData};
use denizen_core::{EventKind, Fallback, Id, SceneStage, SceneStatus, World};

use super::SceneOutcome;
use super::cues::Cues;
use super::graph::EntityGraph;

/// An action that is repeated for more seconds than this counts as a loop.
const LONGEST_REPEAT: f32 = 60.0;

/// What stays the same from trial to trial.
pub struct Setup<'a> {
    pub graph: &'a EntityGraph<'a>,
    pub cues: &'a BTreeMap<u32, Cues>,
    /// The scenes that are in its worlds.
    pub batch: &'a BTreeSet<u32>,
}

#[derive(Clone, Default)]
pub struct Record {
    /// How it first passed, and why.
    pub pass: Option<(SceneOutcome, &'static str)>,
    /// What last went wrong. Until that is cleared it cannot pass.
    pub mishap: Option<String>,
    /// Whom it last had or wanted, and their kind.
    pub actor: Option<Id>,
    pub kind: Option<String>,
    pub was_teleported: bool,
}

#[derive(Clone)]
pub struct Trial<'a> {
    pub setup: &'a Setup<'a>,
    pub world: World,
    pub records: BTreeMap<u32, Record>,
    pub assumed: Vec<String>,
}

impl<'a> Trial<'a> {
    pub fn new(setup: &'a Setup<'a>, mut world: World) -> Self {
        let everyone: Vec<Id> = world.everyone().map(|someone| someone.id()).collect();
        for id in everyone {
            _ = world.set_visibility(id, 0.0);
        }
        let records = setup.batch.iter().map(|&scene| (scene, Record::default())).collect();
        Self { setup, world, records, assumed: Vec::new() }
    }

    pub fn graph(&self) -> &'a EntityGraph<'a> {
        self.setup.graph
    }

    pub fn assume(&mut self, what: String) {
        if !self.assumed.contains(&what) {
            self.assumed.push(what);
        }
    }

    pub fn status(&self, scene: u32) -> Option<SceneStatus<'_>> {
        self.world.entity_at(scene)?.scene()
    }

    pub fn stage(&self, scene: u32) -> SceneStage {
        self.status(scene).map(|status| status.stage).unwrap_or_default()
    }

    pub fn is_at_rest(&self, scene: u32) -> bool {
        matches!(self.stage(scene), SceneStage::Inert | SceneStage::Completed | SceneStage::Cancelled)
    }

    pub fn is_present(&self, entity: u32) -> bool {
        self.world.entity_at(entity).is_some_and(|entity| entity.is_present())
    }

    pub fn has_passed(&self, scene: u32) -> bool {
        self.records[&scene].pass.is_some()
    }

    /// Where an entity is now.
    pub fn place_of(&self, entity: u32) -> [f32; 3] {
        self.world.entity_at(entity).map(|entity| entity.position()).unwrap_or_default()
    }

    /// Runs until something holds, for at most some seconds. Says whether it came to hold.
    pub fn run_until(&mut self, seconds: f32, mut is_done: impl FnMut(&Self) -> bool) -> bool {
        let end = self.world.time() + f64::from(seconds);
        while !is_done(self) {
            if self.world.time() >= end {
                return false;
            }
            self.step();
        }
        true
    }

    pub fn run_for(&mut self, seconds: f32) {
        self.run_until(seconds, |_| false);
    }

    pub fn step(&mut self) {
        self.world.step();
        let (graph, mut arrivals) = (self.graph(), Vec::new());
        for event in self.world.events() {
            match &event.kind {
                EventKind::Spawned { .. } => arrivals.extend(event.id),
                EventKind::Scene { scene, stage, actor, reason, .. } => {
                    let scene = scene.to_number() as u32;
                    if let Some(record) = self.records.get_mut(&scene) {
                        record.note(graph.scenes[&scene], *stage, *actor, reason);
                        let npc = actor.and_then(|actor| self.world.npc(actor).ok());
                        record.kind =
                            npc.and_then(|npc| npc.kind()).map(str::to_owned).or(record.kind.take());
                    }
                }
                _ => {}
            }
        }
        // Unseen, nobody starts a fight.
        for id in arrivals {
            _ = self.world.set_visibility(id, 0.0);
        }
        for scene in self.world.running_scenes() {
            if let Some((why, record)) = self.why_held(scene).zip(self.records.get_mut(&scene)) {
                record.succeed(SceneOutcome::Holds, why);
            }
        }
    }

    /// Why a scene will keep its actor as it is, if it will.
    pub fn why_held(&self, scene: u32) -> Option<&'static str> {
        let (status, data) = (self.status(scene)?, self.graph().scenes.get(&scene)?);
        let cues = &self.setup.cues[&scene];
        match status.stage {
            SceneStage::Action
                if status.passes > 0 && (data.loops_action || data.repeat[0] > LONGEST_REPEAT) =>
            {
                Some("its actor loops the action")
            }
            SceneStage::PostIdle if data.loops_post_idle => Some("its actor loops the post idle"),
            SceneStage::Waiting if cues.is_set_off && !cues.is_begun => {
                Some("its actor waits in position, and nothing in the level sends BeginSequence")
            }
            _ => None,
        }
    }
}

impl Record {
    fn note(&mut self, data: &SceneData, stage: SceneStage, actor: Option<Id>, reason: &str) {
        self.actor = actor.or(self.actor);
        match stage {
            SceneStage::Approaching
                if reason.starts_with(OUT_OF_REACH) && data.fallback == Fallback::Teleport =>
            {
                self.was_teleported = true;
                self.mishap = Some(format!("{reason}; only its teleport fallback gets it there"))
            }
            _ if stage == SceneStage::Cancelled || reason.starts_with(OUT_OF_REACH) => {
                self.mishap = Some(reason.to_owned())
            }
            SceneStage::Completed => self.succeed(SceneOutcome::Completed, "it ran to its end"),
            _ => {}
        }
    }

    fn succeed(&mut self, outcome: SceneOutcome, why: &'static str) {
        if self.mishap.is_none() {
            self.pass.get_or_insert((outcome, why));
        }
    }
}
