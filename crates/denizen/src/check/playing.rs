//! Sets one scene off in a trial, and sees it through.

use denizen_core::SceneStage;
use denizen_core::internal::{Backstage, OUT_OF_REACH};

use super::cues::BEGINS;
use super::trial::Trial;

/// In seconds: how long a scene may wait with nothing changing, wait in all, and last in all.
const PATIENCE: f64 = 2.5;
const LONGEST_WAIT: f64 = 180.0;
const LONGEST_SCENE: f64 = 900.0;

#[derive(Clone)]
pub struct Failure {
    /// The scene itself, or another of its name that holds it up.
    pub culprit: u32,
    pub reason: String,
    pub obstruction: Obstruction,
}

/// In order of how far the scene got.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstruction {
    Absent,
    NoActor,
    ActorBusy,
    NoWay,
    CutShort,
}

impl Trial<'_> {
    /// Runs until the scene passes or cannot.
    pub fn perform(&mut self, scene: u32) -> Result<(), Failure> {
        if self.has_passed(scene) {
            return Ok(());
        } else if !self.is_present(scene) {
            let reason = "it is not in the world, and no template brings it in".to_owned();
            return Err(Failure { culprit: scene, reason, obstruction: Obstruction::Absent });
        }
        let mut group = self.graph().namesakes(scene);
        group.retain(|&member| self.is_present(member));
        for &member in &group {
            self.set_off(member);
        }
        let (began, mut stirred) = (self.world.time(), self.world.time());
        loop {
            self.step();
            let now = self.world.time();
            if self.has_passed(scene) {
                return Ok(());
            } else if self.records[&scene].mishap.is_some() {
                return Err(self.mishap_in(&group));
            }
            let Some(waiter) = self.waiter_in(&group) else {
                if now - began > LONGEST_SCENE {
                    let reason = format!("it is not over after {LONGEST_SCENE} seconds");
                    return Err(Failure { culprit: scene, reason, obstruction: Obstruction::CutShort });
                }
                stirred = now;
                continue;
            };
            let holder = self.holder_of(waiter);
            if holder.is_some_and(|holder| !self.is_stalled(holder)) && now - began < LONGEST_WAIT {
                stirred = now;
            } else if now - stirred > PATIENCE {
                if now - began >= LONGEST_WAIT || !holder.is_some_and(|holder| self.dismiss(holder)) {
                    return Err(self.stall_of(waiter, holder));
                }
                stirred = now;
            }
        }
    }

    fn set_off(&mut self, scene: u32) {
        let cues = &self.setup.cues[&scene];
        let is_under_way = !self.is_at_rest(scene);
        // One that fell back on a teleport has to go on failing.
        let is_clean = !is_under_way || self.stage(scene) == SceneStage::Searching;
        if is_clean && let Some(record) = self.records.get_mut(&scene) {
            record.mishap = None;
        }
        self.world.prompt(
            scene,
            if cues.is_set_off && !cues.is_begun { "MoveToPosition" } else { "BeginSequence" },
        );
    }

    /// The member whose own mishap cancelled the group, or else the first.
    fn mishap_in(&self, group: &[u32]) -> Failure {
        let mishap = |member: u32| self.records[&member].mishap.clone().unwrap_or_default();
        let own = mishap(group[0]);
        let is_cause = |&member: &u32| !mishap(member).is_empty() && own.ends_with(&mishap(member));
        let culprit = group
            .iter()
            .copied()
            .filter(is_cause)
            .min_by_key(|&member| mishap(member).len())
            .unwrap_or(group[0]);
        let reason = mishap(culprit);
        Failure {
            culprit,
            obstruction: if reason.starts_with(OUT_OF_REACH) {
                Obstruction::NoWay
            } else {
                Obstruction::CutShort
            },
            reason,
        }
    }

    /// The scene, if it lacks an actor, or the one of its name that it is waiting for.
    fn waiter_in(&self, group: &[u32]) -> Option<u32> {
        let lacks_actor =
            |&member: &u32| matches!(self.stage(member), SceneStage::Searching | SceneStage::Queued);
        match self.stage(group[0]) {
            SceneStage::Waiting => group.iter().copied().find(lacks_actor),
            _ => Some(group[0]).filter(|scene| lacks_actor(scene) || self.is_at_rest(*scene)),
        }
    }

    /// The other scene that has the actor whom one wants.
    fn holder_of(&self, scene: u32) -> Option<u32> {
        let holder = self.world.npc(self.status(scene)?.actor?).ok()?.scene()?;
        Some(holder.to_number() as u32).filter(|holder| *holder != scene && self.records.contains_key(holder))
    }

    fn is_stalled(&self, scene: u32) -> bool {
        self.why_held(scene).is_some() || self.stage(scene) == SceneStage::Waiting
    }

    /// Moves on a scene that is keeping an actor, in a way that the level can. Says whether there is one.
    fn dismiss(&mut self, holder: u32) -> bool {
        let graph = self.graph();
        let begins = graph.first_sent(holder, BEGINS).filter(|_| self.stage(holder) == SceneStage::Waiting);
        let endings = graph.first_sent(holder, &["CancelSequence", "Kill", "KillHierarchy"]);
        let sent =
            |input| format!("{} was sent {input}, as the level can, to free its actor", graph.label(holder));
        let Some(input) =
            [begins, endings].into_iter().flatten().find(|input| !self.assumed.contains(&sent(*input)))
        else {
            return false;
        };
        for member in graph.namesakes(holder) {
            self.world.prompt(member, input);
        }
        self.assume(sent(input));
        true
    }

    fn stall_of(&self, waiter: u32, holder: Option<u32>) -> Failure {
        let (graph, said) = (self.graph(), self.status(waiter).map_or("", |status| status.reason));
        let (reason, obstruction) = match holder {
            Some(holder) if !said.contains("radius") => (
                format!("its actor is kept by {}, and nothing in the level frees it", graph.label(holder)),
                Obstruction::ActorBusy,
            ),
            _ if !self.is_present(waiter) => {
                ("it was removed before it could play".to_owned(), Obstruction::Absent)
            }
            _ => (
                super::scenes::missing_actor(graph, waiter).unwrap_or_else(|| said.to_owned()),
                Obstruction::NoActor,
            ),
        };
        Failure { culprit: waiter, reason, obstruction }
    }
}
