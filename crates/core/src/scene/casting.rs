//! Finding a scene's actor, and the queue for one who is busy.

use super::Stage;
use super::machine::SEARCH_PAUSE;
use super::run::SceneRun;
use crate::brain::StopReason;
use crate::error::{Error, ErrorKind};
use crate::event::{Layer, SceneStage};
use crate::level::{MoveMode, SceneData};
use crate::logic::{Handle, Places, Targets};
use crate::population::PopulationView;
use crate::value::Id;

/// Whether an NPC can be had.
enum Availability {
    Free,
    /// It is in this scene, which can be queued behind.
    Behind(u32),
    Refused(&'static str),
}

impl Stage<'_> {
    fn availability(&self, id: Id, scene: u32, data: &SceneData, is_named: bool) -> Availability {
        let Ok(npc) = self.npc(id) else { return Availability::Refused("has gone") };
        let radius = data.radius.filter(|_| !(is_named && data.rules.names_ignore_radius));
        let is_fighting = npc.is_fighting() || npc.enemy().is_some();
        match (npc.mind.rare.scene, npc.layer()) {
            _ if radius.is_some_and(|radius| self.distance_to(scene, id) > radius) => {
                Availability::Refused("is outside its radius")
            }
            (_, Layer::Held) => Availability::Refused("is held or stunned"),
            (Some(other), _) => {
                let is_locked = self.next_of(other).is_some()
                    || self
                        .run_of(other)
                        .queued
                        .and_then(|queued| self.catalog.wiring.scene(queued))
                        .is_some_and(|queued| queued.has_priority);
                // An actor who was taken in this very tick still counts as idle.
                let may_queue = (data.overrides_ai || self.run_of(other).taken_on == self.tick())
                    && !data.rules.never_queues
                    && !is_locked;
                if may_queue {
                    Availability::Behind(other)
                } else {
                    Availability::Refused("is in another scene")
                }
            }
            (_, Layer::Scene) => Availability::Refused("is in another scene"),
            _ if data.overrides_ai => Availability::Free,
            _ if is_fighting => Availability::Refused("is fighting, and it does not override AI"),
            _ if !is_named && matches!(npc.state(), "alert" | "hunt") => {
                Availability::Refused("is alert, and is sought by class")
            }
            _ => Availability::Free,
        }
    }

    pub(super) fn search(&mut self, scene: u32, data: &SceneData) {
        let (mut found, is_named) = self.npcs_called(&self.as_meant_by(scene, &data.actor));
        let last = self.run_of(scene).actor.and_then(|last| found.iter().position(|&id| id == last));
        if data.searches_cyclically {
            found.rotate_left(last.map_or(0, |last| last + 1));
        } else if !data.rules.picks_first {
            found.sort_by(|&a, &b| self.distance_to(scene, a).total_cmp(&self.distance_to(scene, b)));
        }
        let candidates = found.iter().map(|&id| (id, self.availability(id, scene, data, is_named)));
        let best = candidates.min_by_key(|(_, availability)| match availability {
            Availability::Free => 0,
            Availability::Behind(_) => 1,
            Availability::Refused(_) => 2,
        });
        let reason = match best {
            Some((id, Availability::Free)) => return self.take_actor(scene, data, id),
            Some((id, Availability::Behind(other))) => return self.queue_behind(scene, other, id),
            Some((id, Availability::Refused(why))) => {
                if !data.searches_cyclically {
                    self.change_run(scene, |run| run.actor = Some(id));
                }
                format!("its actor `{}` {why}", data.actor)
            }
            None => {
                self.change_run(scene, |run| run.actor = None);
                self.explain_no_actor(scene, data)
            }
        };
        let retry_on = self.npcs.clock.after(SEARCH_PAUSE);
        self.change_run(scene, |run| run.retry_on = retry_on);
        self.enter_stage(scene, SceneStage::Searching, &reason);
    }

    fn explain_no_actor(&mut self, scene: u32, data: &SceneData) -> String {
        if self.could_resolve(&data.actor) || !self.called(&data.actor).is_empty() {
            return format!("its actor `{}` is not in the world, or is dead, or is no NPC", data.actor);
        }
        let reason = match data.actor.is_empty() {
            true => "it names no actor".to_owned(),
            false => format!("its actor is missing: {}", self.no_such_target(&data.actor).message()),
        };
        if !data.is_quiet {
            self.logic().report_once(Some(Handle::Entity(scene)), None, "actor", |_| {
                Error::new(ErrorKind::UnknownName, reason.clone())
            });
        }
        reason
    }

    fn queue_behind(&mut self, scene: u32, other: u32, actor: Id) {
        if let Some(evicted) =
            self.change_run(other, |run| run.queued.replace(scene)).filter(|&evicted| evicted != scene)
        {
            self.cancel_scene(evicted, "another scene took its place in the queue");
        }
        self.change_run(scene, |run| run.actor = Some(actor));
        self.enter_stage(scene, SceneStage::Queued, "its actor is in another scene");
    }

    /// The scene that a scene names as its next, if that is free to take over.
    pub(super) fn next_of(&self, scene: u32) -> Option<u32> {
        let data = self.catalog.wiring.scene(scene)?;
        let is_open = |&other: &u32| {
            let (stage, Some(other_data)) = (self.run_of(other).stage, self.catalog.wiring.scene(other))
            else {
                return false;
            };
            let is_spent = (stage == SceneStage::Completed || other == scene) && !other_data.is_repeatable;
            self.instance(other).is_present && !is_spent && (other == scene || !stage.has_actor())
        };
        let name = self.as_meant_by(scene, data.next.as_deref()?);
        let open = || self.entities_called(&name).into_iter().filter(is_open);
        // Of several with that name, each actor goes on to its own.
        let is_own = |&other: &u32| {
            self.catalog
                .wiring
                .scene(other)
                .is_some_and(|other| other.actor.eq_ignore_ascii_case(&data.actor))
        };
        open().find(is_own).or_else(|| open().next())
    }

    /// Takes control of an NPC, which may come straight from another scene.
    pub(super) fn take_actor(&mut self, scene: u32, data: &SceneData, id: Id) {
        self.leave_queue(scene);
        let agent = &self.npcs.crowd.agents()[id.slot()];
        let left_at = agent.is_pinned().then(|| agent.position());
        let taken_on = self.tick();
        let fixed_mark = self.place_of(Handle::Entity(scene)).filter(|_| self.carries_mark(id, scene));
        let name = self.catalog.wiring.part(scene).name.clone();
        let reason =
            name.map_or_else(|| "a scene took it".to_owned(), |name| format!("the scene `{name}` took it"));
        self.live().as_me_now(id, |me| {
            me.hand_over(Layer::Scene, StopReason::Preempted, &reason);
            me.halt();
            me.mind.rare.edit().scene = Some(scene);
        });
        self.change_run(scene, |run| {
            *run = SceneRun {
                stage: run.stage,
                actor: Some(id),
                is_begun: run.is_begun,
                taken_on,
                fixed_mark,
                is_interruptible: !data.is_uninterruptible,
                ..SceneRun::default()
            }
        });
        self.npcs.set_passable(id, data.is_passable);
        self.logic().output(scene, "OnFoundNPC", Some(Handle::Being(id)));
        // One who is handed on in a chair stays in it, though that is off the mesh.
        if let (Some(place), MoveMode::Stay | MoveMode::Turn) = (left_at, data.move_mode) {
            self.take_stance(scene, id, self.footing_at(place, scene, data, id).0);
        }
        self.set_out(scene, data, id);
    }

    pub(super) fn leave_queue(&mut self, scene: u32) {
        // The scene ahead may have lost its actor, so it cannot be found through them.
        let ahead = self.active().iter().find(|&&ahead| self.run_of(ahead).queued == Some(scene));
        if let Some(&ahead) = ahead {
            self.change_run(ahead, |run| run.queued = None);
        }
    }
}
