//! An actor on its mark: the idle, the entry, the action and the post idle.

use super::Stage;
use super::run::{Doom, Pass};
use crate::animation::{Part, Playing, StandIn};
use crate::event::{EventKind, SceneStage};
use crate::level::{SCRIPT_EVENTS, SceneCue, SceneData};
use crate::logic::{Address, Handle, Message};
use crate::population::PopulationView;
use crate::roster::Facing;
use crate::value::Id;

/// How long a clip that the actor lacks is taken to be.
const STAND_IN_SECONDS: f32 = 2.0;

impl Stage<'_> {
    /// The actor is where it is to play.
    pub(super) fn take_position(&mut self, scene: u32, data: &SceneData, id: Id) {
        self.npcs.face(id, Facing::Ahead);
        let is_begun = self.run_of(scene).is_begun;
        self.enter_stage(
            scene,
            SceneStage::Waiting,
            if is_begun { "its actor is in position" } else { "it has not been sent BeginSequence" },
        );
        self.hold_stance(scene, data);
    }

    pub(super) fn keep_idling(&mut self, scene: u32, data: &SceneData) {
        if self.run_of(scene).pass.is_some() && !self.end_pass(scene) {
            return;
        }
        let is_frozen = data
            .idle
            .as_ref()
            .zip(data.action.as_ref())
            .is_some_and(|(idle, action)| idle.eq_ignore_ascii_case(action));
        self.play_clip(scene, data, data.idle.as_deref(), is_frozen);
    }

    pub(super) fn start_playing(&mut self, scene: u32, data: &SceneData) {
        self.logic().output(scene, "OnBeginSequence", Some(Handle::Entity(scene)));
        if self.play_clip(scene, data, data.entry.as_deref(), false) {
            self.enter_stage(scene, SceneStage::Entry, "it began");
        } else {
            self.start_action(scene, data);
        }
    }

    fn start_action(&mut self, scene: u32, data: &SceneData) {
        let [least, most] = data.repeat;
        let seconds = if most > least { least + (most - least) * self.logic().random() } else { least };
        let ends_on = self.npcs.clock.after(seconds);
        self.change_run(scene, |run| run.ends_on = ends_on);
        self.enter_stage(scene, SceneStage::Action, "it began");
        if !self.play_clip(scene, data, data.action.as_deref(), false) {
            self.end_action(scene, data);
        }
    }

    pub(super) fn play_on(&mut self, scene: u32, data: &SceneData) {
        self.hold_stance(scene, data);
        let run = self.run_of(scene);
        let stage = run.stage;
        let is_cancelling = run.is_cancelling;
        let repeats = data.loops_action || (self.tick() < run.ends_on && !run.is_slain());
        let is_wanted = data.rules.yields_post_idle && run.queued.is_some();
        match stage {
            SceneStage::PostIdle if is_wanted => self.end_post_idle(scene, data),
            SceneStage::Waiting => {}
            _ if !self.end_pass(scene) => {}
            SceneStage::Entry => self.start_action(scene, data),
            SceneStage::Action if repeats && !is_cancelling => {
                _ = self.play_clip(scene, data, data.action.as_deref(), false)
            }
            SceneStage::Action => {
                self.end_action(scene, data);
                if data.syncs_post_idles {
                    for member in self.group_of(scene).into_iter().skip(1) {
                        self.with_scene(member, |stage, data| stage.cut_action_short(member, data));
                    }
                }
            }
            _ if data.loops_post_idle => {
                self.logic().output(scene, "OnPostIdleEndSequence", None);
                self.play_clip(scene, data, data.post_idle.as_deref(), false);
            }
            _ => self.end_post_idle(scene, data),
        }
    }

    /// Its own turn in this tick may be yet to come, so it first catches up with its actor.
    fn cut_action_short(&mut self, scene: u32, data: &SceneData) {
        if matches!(self.run_of(scene).stage, SceneStage::Entry | SceneStage::Action)
            && self.keeps_actor(scene, data)
        {
            self.hold_stance(scene, data);
            self.end_action(scene, data);
        }
    }

    fn end_action(&mut self, scene: u32, data: &SceneData) {
        if self.run_of(scene).is_cancelling {
            return self.cancel_scene(scene, "it was sent CancelSequence");
        }
        if data.rules.ends_after_action {
            self.logic().output(scene, "OnEndSequence", None);
        }
        let is_wanted = data.rules.yields_post_idle
            && (self.run_of(scene).queued.is_some() || self.next_of(scene).is_some());
        let skips = is_wanted || self.run_of(scene).is_slain();
        let post_idle = data.post_idle.as_deref().filter(|_| !skips);
        if self.play_clip(scene, data, post_idle, false) {
            self.enter_stage(scene, SceneStage::PostIdle, "its action is over");
        } else {
            self.end_post_idle(scene, data);
        }
    }

    fn end_post_idle(&mut self, scene: u32, data: &SceneData) {
        self.logic().output(scene, "OnPostIdleEndSequence", None);
        if !data.rules.ends_after_action {
            self.logic().output(scene, "OnEndSequence", None);
        }
        self.complete_scene(scene, data);
    }

    /// Begins a pass of a clip, or of a stand-in for it. Says whether there was one to play.
    pub(super) fn play_clip(
        &mut self,
        scene: u32,
        data: &SceneData,
        name: Option<&str>,
        is_frozen: bool,
    ) -> bool {
        let (catalog, clock, Some(name)) = (self.catalog, self.npcs.clock, name) else {
            return false;
        };
        let actor = self.actor_of(scene);
        let kind = actor.and_then(|id| self.npcs.roster.get(id)?.species).map(|kind| catalog.species(kind));
        // Nobody is left to play it, and the scene goes on.
        let Some((id, species)) = actor.zip(kind) else {
            self.change_run(scene, |run| {
                run.pass = Some(Pass { began_on: clock.tick, ends_on: clock.tick, is_stand_in: true })
            });
            return true;
        };
        let animator = self.npcs.animator(id);
        let clip = species.rig.draw(&species.rig.scene_choice(name), &mut animator.random);
        let seconds = clip
            .map(|clip| &species.rig.clips[usize::from(clip)])
            .map_or(STAND_IN_SECONDS, |clip| clip.seconds / clip.rate);
        let is_news = clip.is_none() && animator.stand_in.as_ref().is_none_or(|old| *old.name != *name);
        animator.stand_in = clip.is_none().then(|| Box::new(StandIn { name: name.into(), phase: 0.0 }));
        match clip {
            Some(clip) => animator.play_from_start(Playing::for_scene(
                clip,
                if is_frozen { 0.0 } else { species.rig.clips[usize::from(clip)].rate },
            )),
            None => animator.rest(Part::Whole),
        }
        let ends_on = if is_frozen { u64::MAX } else { clock.after(seconds).max(clock.tick + 1) };
        self.change_run(scene, |run| {
            run.pass = Some(Pass { began_on: clock.tick, ends_on, is_stand_in: clip.is_none() })
        });
        if self.run_of(scene).stance.is_some() {
            // Root motion goes on from where the last clip left off.
            self.measure_stance(scene, self.npcs.crowd.agents()[id.slot()].position());
        }
        if is_news && !data.is_quiet {
            self.live().tell(id, EventKind::StandIn { clip: name.into() });
        }
        true
    }

    /// Plays a clip again whenever it ends.
    pub(super) fn loop_clip(&mut self, scene: u32, data: &SceneData, name: Option<&str>) {
        if self.end_pass(scene) {
            self.play_clip(scene, data, name, false);
        }
    }

    pub(super) fn rest_clip(&mut self, scene: u32, id: Id) {
        self.change_run(scene, |run| run.pass = None);
        let animator = self.npcs.animator(id);
        animator.stand_in = None;
        animator.rest(Part::Whole);
    }

    /// Says whether the present pass is over, and counts it.
    fn end_pass(&mut self, scene: u32) -> bool {
        let (run, tick) = (self.run_of(scene), self.tick());
        let (Some(pass), actor) = (run.pass, self.actor_of(scene)) else {
            return false;
        };
        let animator = actor.map(|id| self.npcs.animator(id));
        let is_over = match animator {
            Some(animator) if !pass.is_stand_in => {
                animator.whole.is_none_or(|playing| playing.has_ended || !playing.is_asked)
            }
            animator => {
                let phase = (tick - pass.began_on) as f32 / (pass.ends_on - pass.began_on).max(1) as f32;
                if let Some(clip) = animator.and_then(|animator| animator.stand_in.as_mut()) {
                    clip.phase = phase.min(1.0);
                }
                tick >= pass.ends_on
            }
        };
        self.change_run(scene, |run| run.passes = run.passes.saturating_add(is_over.into()));
        is_over
    }

    /// Acts on the events of the actor's clips.
    pub(super) fn take_cues(&mut self, scene: u32, data: &SceneData) {
        let own = Some(Handle::Entity(scene));
        for cue in self.change_run(scene, |run| std::mem::take(&mut run.cues)) {
            match cue {
                // No clip undoes a real blow.
                SceneCue::Dying(_) if self.run_of(scene).is_slain() => {}
                SceneCue::Dying(is_dying) => {
                    self.change_run(scene, |run| run.doom = is_dying.then_some(Doom::Acted))
                }
                SceneCue::Interruptible(is) => {
                    self.change_run(scene, |run| run.is_interruptible = is && !data.is_uninterruptible)
                }
                SceneCue::Output(index) => {
                    if let Some(output) = SCRIPT_EVENTS.get(usize::from(index)) {
                        self.logic().output(scene, output, own);
                    }
                }
                SceneCue::Use(name) => {
                    let to = Address::Target(name.into());
                    self.logic()
                        .enqueue(Message { activator: own, caller: own, ..Message::bare(to, "Use") }, 0.0)
                }
            }
        }
    }
}
