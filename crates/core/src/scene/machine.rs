//! The scene machine. Each tick, every scene that is under way takes its next steps, and then the groups that are
//! ready start together.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Stage;
use super::run::SceneRun;
use super::state::SceneMemory;
use crate::event::{EntityId, Event, EventKind, SceneStage};
use crate::level::{Device, SceneCue, SceneData, Start};
use crate::logic::{Address, Handle, Input, Message, Targets};
use crate::population::PopulationView;
use crate::value::Id;

/// Seconds until a scene starts by itself, between its searches, and until a spent one is removed.
const START_DELAY: f32 = 1.0;

pub(super) const SEARCH_PAUSE: f32 = 1.0;

pub(super) const LINGER: f32 = 0.1;

/// What is read of an entity that is no scene.
static NO_RUN: std::sync::LazyLock<SceneRun> = std::sync::LazyLock::new(SceneRun::default);

impl Stage<'_> {
    pub(super) fn run_of(&self, scene: u32) -> &SceneRun {
        self.directors.scenes().run(scene).unwrap_or(&NO_RUN)
    }

    pub(super) fn change_run<T: Default>(
        &mut self,
        scene: u32,
        change: impl FnOnce(&mut SceneRun) -> T,
    ) -> T {
        if let SceneMemory::Scene(run) = self.memory(scene) { change(run) } else { T::default() }
    }

    /// Calls `act` if the entity is a scene.
    pub(super) fn with_scene(&mut self, scene: u32, act: impl FnOnce(&mut Self, &SceneData)) {
        if let Device::Scene(data) = self.catalog.wiring.device(scene) {
            act(self, data);
        }
    }

    /// The scenes that are present with its name, itself among them.
    pub(super) fn group_of(&self, scene: u32) -> SmallVec<[u32; 8]> {
        let name = self.name_of(Handle::Entity(scene));
        let is_grouped =
            |scene: u32| self.catalog.wiring.scene(scene).is_some_and(|data| !data.rules.plays_alone);
        let namesakes =
            name.filter(|_| is_grouped(scene)).into_iter().flat_map(|name| self.entities_called(&name));
        let others =
            namesakes.filter(|&other| other != scene && is_grouped(other) && self.instance(other).is_present);
        std::iter::once(scene).chain(others).collect()
    }

    pub(super) fn enter_stage(&mut self, scene: u32, stage: SceneStage, reason: &str) {
        let reason: Arc<str> = reason.into();
        let (actor, is_news) = self.change_run(scene, |run| {
            let is_news = run.stage != stage || run.reason != reason;
            run.passes = if run.stage == stage { run.passes } else { 0 };
            run.stage = stage;
            run.reason = reason.clone();
            (run.actor, is_news)
        });
        let active = &mut self.directors.scenes_mut().active;
        if stage.is_at_rest() {
            active.remove(&scene);
        } else {
            active.insert(scene);
        }
        if is_news {
            let (entity, name) = (EntityId::of(scene), self.catalog.wiring.part(scene).name.clone());
            self.live().record(None, name, EventKind::Scene { scene: entity, stage, actor, reason });
        }
    }

    pub(super) fn begin_scene(&mut self, scene: u32, data: &SceneData) {
        *self.memory(scene) = SceneMemory::Scene(Box::default());
        if data.start != Start::Nothing {
            self.logic().set_alarm(scene, START_DELAY);
        }
    }

    pub(super) fn ring_scene(&mut self, scene: u32, data: &SceneData) {
        match self.run_of(scene).stage {
            SceneStage::Completed if !data.is_repeatable => self.logic().remove_entity(scene),
            SceneStage::Inert => self.set_off(scene, data, data.start == Start::Play),
            _ => {}
        }
    }

    pub(super) fn work_scene(&mut self, scene: u32, data: &SceneData, input: Input<'_>) {
        let stage = self.run_of(scene).stage;
        match input.name {
            "CancelSequence"
                if matches!(stage, SceneStage::Entry | SceneStage::Action) && !data.rules.cancels_at_once =>
            {
                self.change_run(scene, |run| run.is_cancelling = true)
            }
            "CancelSequence" => self.cancel_scene(scene, "it was sent CancelSequence"),
            "ScriptPlayerDeath" if data.ends_on_player_death => self.cancel_scene(scene, "a player died"),
            "ScriptPlayerDeath" => {}
            name => self.set_off(scene, data, name != "MoveToPosition"),
        }
    }

    fn set_off(&mut self, scene: u32, data: &SceneData, begins: bool) {
        let stage = self.run_of(scene).stage;
        if stage.is_at_rest() && (stage != SceneStage::Completed || data.is_repeatable) {
            self.change_run(scene, |run| {
                *run = SceneRun { is_begun: begins, actor: run.actor, ..SceneRun::default() }
            });
            self.search(scene, data);
        } else if !stage.is_at_rest() {
            self.change_run(scene, |run| run.is_begun |= begins);
        }
    }

    pub(crate) fn run_scenes(&mut self) {
        if self.active().is_empty() {
            return;
        }
        let mut scenes = std::mem::take(&mut self.directors.scenes_mut().due);
        scenes.extend(self.active());
        for &scene in scenes.iter() {
            self.with_scene(scene, |stage, data| stage.advance_scene(scene, data));
        }
        // One that has just been handed an actor starts in this tick, so that no other clip shows in between.
        scenes.clear();
        scenes.extend(self.active());
        scenes.retain(|&scene| self.run_of(scene).stage == SceneStage::Waiting && self.review_wait(scene));
        for scene in scenes.drain(..) {
            // Another's start may have cancelled it.
            if self.run_of(scene).stage == SceneStage::Waiting {
                self.with_scene(scene, |stage, data| stage.start_playing(scene, data));
            }
        }
        self.directors.scenes_mut().due = scenes;
    }

    fn advance_scene(&mut self, scene: u32, data: &SceneData) {
        let run = self.run_of(scene);
        let (stage, is_due) = (run.stage, self.tick() >= run.retry_on);
        if stage.has_actor() && !self.keeps_actor(scene, data) {
            return;
        }
        match stage {
            SceneStage::Searching if is_due => self.search(scene, data),
            SceneStage::Approaching => self.approach(scene, data),
            SceneStage::Turning => {
                self.hold_stance(scene, data);
                self.finish_turning(scene, data)
            }
            SceneStage::Waiting | SceneStage::Entry | SceneStage::Action | SceneStage::PostIdle => {
                self.play_on(scene, data)
            }
            _ => {}
        }
    }

    /// Says whether a waiting scene can start, and otherwise keeps its idle playing and its reason true.
    fn review_wait(&mut self, scene: u32) -> bool {
        let is_begun = self.run_of(scene).is_begun;
        let reason = match is_begun {
            false => "it has not been sent BeginSequence",
            true if self.group_of(scene).into_iter().any(|other| self.delays_group(other)) => {
                "another scene of its name is not ready"
            }
            true => return true,
        };
        if *self.run_of(scene).reason != *reason {
            self.enter_stage(scene, SceneStage::Waiting, reason);
        }
        self.with_scene(scene, |stage, data| stage.keep_idling(scene, data));
        false
    }

    fn delays_group(&self, scene: u32) -> bool {
        let (run, Some(data)) = (self.run_of(scene), self.catalog.wiring.scene(scene)) else { return false };
        let leads_here = |&other: &u32| {
            self.run_of(other).stage.has_actor()
                && !self.group_of(scene).contains(&other)
                && self.next_of(other) == Some(scene)
        };
        match run.stage {
            SceneStage::Approaching | SceneStage::Turning => true,
            _ if data.rules.only_travel_delays => false,
            SceneStage::Waiting => !run.is_begun,
            // Two of a name that want one actor can only play in turn.
            SceneStage::Searching | SceneStage::Queued => {
                let held_by = run.actor.and_then(|actor| self.scene_of(actor));
                held_by.is_none_or(|other| !self.group_of(scene).contains(&other))
            }
            stage if stage.is_at_rest() => self.active().iter().any(leads_here),
            _ => false,
        }
    }

    /// Its actor, while it has control of them.
    pub(super) fn actor_of(&self, scene: u32) -> Option<Id> {
        self.run_of(scene).actor.filter(|&id| self.scene_of(id) == Some(scene))
    }

    /// Notes what happens to actors, for their scenes to act on in the logic's phase.
    pub(super) fn notice_for_scenes(&mut self, id: Id, event: &Event) {
        match (&event.kind, self.scene_of(id)) {
            (&EventKind::Damaged { by, .. }, Some(scene)) => {
                let counts = by.is_some()
                    || self.catalog.wiring.scene(scene).is_some_and(|data| data.rules.any_damage_interrupts);
                self.change_run(scene, |run| run.was_hurt |= counts);
            }
            (EventKind::Animation { event, options, .. }, Some(scene)) => {
                if let Some(cue) = SceneCue::of(event, options) {
                    self.change_run(scene, |run| run.cues.push(cue));
                }
            }
            (EventKind::Died { .. }, _) if self.is_player(id) => {
                let scenes = self.active().iter().copied();
                let affected = scenes.filter(|&scene| {
                    self.catalog.wiring.scene(scene).is_some_and(|data| data.ends_on_player_death)
                });
                for scene in affected.collect::<Vec<_>>() {
                    self.logic().enqueue(
                        Message::bare(Address::Direct(Handle::Entity(scene)), "ScriptPlayerDeath"),
                        0.0,
                    );
                }
            }
            (EventKind::Died { .. }, _) => self.lift_doom(id),
            _ => {}
        }
    }
}
