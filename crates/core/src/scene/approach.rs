//! Getting an actor to its mark, within a deadline.

use denizen_nav::collision::Probe;
use denizen_nav::crowd::{Footing, Goal, Status, Travel};
use denizen_nav::math::{flat, heading};
use glam::Vec3;

use super::Stage;
use super::machine::SEARCH_PAUSE;
use crate::event::SceneStage;
use crate::level::{Fallback, MoveMode, SceneData};
use crate::movement::Navigator;
use crate::population::PopulationView;
use crate::roster::Facing;
use crate::value::Id;

/// Marks are put against walls and on chairs, where no body can walk. One is stepped onto from this many metres
/// beyond the actor's radius, and from this far below or above.
const LAST_STEP: [f32; 2] = [0.8, 1.2];
/// The usual deadline: these seconds, and this many times what the path should take.
const GRACE: f32 = 10.0;
const SLOWNESS: f32 = 3.0;
/// Seconds that a turn may take, and between paths to a mark that moves.
const LONGEST_TURN: f32 = 5.0;
const REPLAN: f32 = 0.5;

const ON_THE_WAY: &str = "its actor is on the way";
const NO_WAY: &str = "its actor has no way to the mark yet: ";

impl Stage<'_> {
    /// Where an actor's feet go on the mark, and whether that is on something that moves.
    fn footing_for(&self, scene: u32, data: &SceneData, id: Id) -> (Vec3, bool) {
        self.footing_at(self.mark_of(scene).0, scene, data, id)
    }

    fn is_beside(&self, id: Id, from: Vec3, spot: Vec3) -> bool {
        let body = self.npcs.crowd.agents()[id.slot()].body();
        let head = Vec3::Y * body.height * 0.75;
        flat(from).distance(flat(spot)) <= body.radius + LAST_STEP[0]
            && (from.y - spot.y).abs() <= LAST_STEP[1]
            && self.npcs.space.is_clear(from + head, spot.with_y(spot.y.max(from.y)) + head, Probe::Body)
    }

    pub(super) fn set_out(&mut self, scene: u32, data: &SceneData, id: Id) {
        match data.move_mode {
            MoveMode::Stay => self.take_position(scene, data, id),
            MoveMode::Turn => self.begin_turning(scene, data, id),
            MoveMode::Teleport => self.teleport_to_mark(scene, data, id),
            MoveMode::Walk | MoveMode::Run | MoveMode::Custom => {
                let ends_on = data.deadline.map_or(u64::MAX, |seconds| self.npcs.clock.after(seconds));
                self.change_run(scene, |run| run.ends_on = ends_on);
                self.enter_stage(scene, SceneStage::Approaching, ON_THE_WAY);
                if data.move_mode == MoveMode::Custom {
                    self.play_clip(scene, data, data.move_clip.as_deref(), false);
                }
                self.plan_approach(scene, data, id);
            }
        }
    }

    fn plan_approach(&mut self, scene: u32, data: &SceneData, id: Id) {
        let (spot, clock) = (self.footing_for(scene, data, id).0, self.npcs.clock);
        self.change_run(scene, |run| (run.aimed_at, run.retry_on) = (spot, clock.after(REPLAN)));
        let here = self.npcs.crowd.agents()[id.slot()].position();
        match self.route_to(id, spot, data) {
            Ok((goal, length)) => {
                // The first route sets the usual deadline, and no later one puts it off.
                if self.run_of(scene).ends_on == u64::MAX {
                    self.change_run(scene, |run| {
                        run.ends_on = clock.after(GRACE + length / goal.speed * SLOWNESS)
                    });
                }
                self.enter_stage(scene, SceneStage::Approaching, ON_THE_WAY);
                let limits = self
                    .frozen()
                    .species_of(id)
                    .map(|species| species.journey.limits.clone())
                    .unwrap_or_default();
                self.npcs.face(id, Facing::Ahead);
                self.npcs.go(id, goal, limits);
            }
            Err(_) if self.is_beside(id, here, spot) => self.arrive(scene, data, id),
            Err(why) => self.retry_approach(scene, data, id, &why),
        }
    }

    /// The goal to set, with the length of the way there, or why there is none.
    fn route_to(&self, id: Id, spot: Vec3, data: &SceneData) -> Result<(Goal, f32), String> {
        let (frozen, agent) = (self.frozen(), &self.npcs.crowd.agents()[id.slot()]);
        let species = frozen.species_of(id).ok_or("it has gone")?;
        let by_clip =
            data.move_clip.as_deref().and_then(|clip| species.rig.speed_of(&species.rig.scene_choice(clip)));
        let speed = match data.move_mode {
            MoveMode::Run => species.journey.speed,
            MoveMode::Custom => by_clip.unwrap_or(species.walk_speed),
            _ => species.walk_speed,
        };
        let goal = |point: Vec3| Goal { point, within: 0.0, speed };
        if speed <= 0.0 || agent.body().travel == Travel::Fixed {
            return Err("its kind cannot move".to_owned());
        } else if *agent.footing() != Footing::Ground && *agent.footing() != Footing::Stranded {
            return Ok((goal(spot), agent.position().distance(spot) * 2.0));
        }
        let usual = frozen.navigator(species);
        let navigator = Navigator {
            limits: denizen_nav::path::Limits { partial: true, ..usual.limits.clone() },
            ..usual
        };
        let path = navigator.path(agent.position().into(), spot.into()).map_err(|error| error.to_string())?;
        match path.points.last().map(|end| Vec3::from(end.position)) {
            Some(end) if self.is_beside(id, end, spot) || self.can_board(id, end, spot) => {
                Ok((goal(end), path.length))
            }
            _ => Err(path.reason.unwrap_or_else(|| "the mark is not on the navmesh".to_owned())),
        }
    }

    pub(super) fn approach(&mut self, scene: u32, data: &SceneData) {
        let (run, tick) = (self.run_of(scene), self.tick());
        let Some(id) = run.actor else { return };
        let (agent, spot) = (&self.npcs.crowd.agents()[id.slot()], self.footing_for(scene, data, id).0);
        let is_there = || self.is_beside(id, agent.position(), spot);
        let has_halted = matches!(agent.status(), Status::Arrived) || *agent.footing() == Footing::Held;
        match agent.status() {
            _ if has_halted && self.can_board(id, agent.position(), spot) => {
                self.board(scene, data, id, spot)
            }
            Status::Arrived | Status::Queued | Status::Failed(_) if is_there() => {
                self.arrive(scene, data, id)
            }
            _ if tick >= run.ends_on => {
                let cause = run.reason.strip_prefix(NO_WAY).map_or(String::new(), |why| format!(": {why}"));
                self.fall_back(scene, data, id, &format!("it missed its deadline{cause}"))
            }
            Status::Failed(failure) => self.retry_approach(scene, data, id, &failure.to_string()),
            Status::Planning | Status::Moving | Status::Queued if run.aimed_at.distance(spot) < 0.25 => {
                self.loop_clip(scene, data, data.move_clip.as_deref())
            }
            _ if tick >= run.retry_on => self.plan_approach(scene, data, id),
            _ => {}
        }
    }

    /// Whether a spot is on a platform, which has no navmesh, and a body at its edge has a clear way there.
    fn can_board(&self, id: Id, from: Vec3, spot: Vec3) -> bool {
        let (space, body) = (&self.npcs.space, self.npcs.crowd.agents()[id.slot()].body());
        let beneath = space.cast(spot + Vec3::Y * 0.1, spot - Vec3::Y * 0.1, Probe::Body);
        let platform = beneath.and_then(|(_, gate)| gate).filter(|&gate| space.platform(gate).is_some());
        let head = Vec3::Y * body.height * 0.75;
        platform
            .is_some_and(|gate| self.is_beside(id, from, space.bounds_of(gate).closest(from).with_y(spot.y)))
            && space.is_clear(from + head, spot + head, Probe::Body)
    }

    /// Walks the actor straight across the deck.
    fn board(&mut self, scene: u32, data: &SceneData, id: Id, spot: Vec3) {
        let speed = self.frozen().species_of(id).map_or(0.0, |species| species.walk_speed);
        let here = self.npcs.crowd.agents()[id.slot()].position();
        let next = here.move_towards(spot, speed.max(0.5) / self.npcs.clock.rate as f32);
        self.npcs.pin(id, next, true);
        if next == spot {
            self.arrive(scene, data, id);
        }
    }

    /// It tries again a second later: once, or until a deadline of the scene's own.
    fn retry_approach(&mut self, scene: u32, data: &SceneData, id: Id, why: &str) {
        let retry_on = self.npcs.clock.after(SEARCH_PAUSE);
        self.npcs.stop(id);
        self.change_run(scene, |run| {
            (run.failures, run.retry_on) = (run.failures.saturating_add(1), retry_on)
        });
        if self.run_of(scene).failures > 1 && data.deadline.is_none() {
            self.fall_back(scene, data, id, why);
        } else {
            self.enter_stage(scene, SceneStage::Approaching, &format!("{NO_WAY}{why}"));
        }
    }

    fn fall_back(&mut self, scene: u32, data: &SceneData, id: Id, why: &str) {
        let reason = format!("{OUT_OF_REACH}: {why}");
        match data.fallback {
            Fallback::Teleport => {
                self.enter_stage(scene, SceneStage::Approaching, &reason);
                self.teleport_to_mark(scene, data, id)
            }
            Fallback::Fail => self.cancel_group(scene, &reason),
            Fallback::Retry => {
                self.let_actor_go(scene, &reason);
                let retry_on = self.npcs.clock.after(SEARCH_PAUSE);
                self.change_run(scene, |run| run.retry_on = retry_on);
                self.enter_stage(scene, SceneStage::Searching, &reason);
            }
        }
    }

    fn teleport_to_mark(&mut self, scene: u32, data: &SceneData, id: Id) {
        let (spot, yaw) = (self.footing_for(scene, data, id).0, self.mark_of(scene).1);
        self.live().put(id, spot, yaw);
        self.arrive(scene, data, id);
    }

    fn arrive(&mut self, scene: u32, data: &SceneData, id: Id) {
        let (spot, is_carried) = self.footing_for(scene, data, id);
        self.npcs.stop(id);
        self.rest_clip(scene, id);
        // On a lift it is left to ride.
        if is_carried {
            self.live().relocate(id, spot);
        } else {
            self.take_stance(scene, id, spot);
        }
        self.begin_turning(scene, data, id);
    }

    fn begin_turning(&mut self, scene: u32, data: &SceneData, id: Id) {
        let (wanted, ends_on) = (heading(self.mark_of(scene).1), self.npcs.clock.after(LONGEST_TURN));
        self.npcs.face(id, Facing::Direction(wanted));
        self.change_run(scene, |run| run.ends_on = ends_on);
        if self.npcs.roster.beings()[id.slot()].forward.dot(wanted) < 0.9999 {
            self.enter_stage(scene, SceneStage::Turning, "its actor is turning");
        } else {
            self.finish_turning(scene, data);
        }
    }

    pub(super) fn finish_turning(&mut self, scene: u32, data: &SceneData) {
        let (run, wanted) = (self.run_of(scene), heading(self.mark_of(scene).1));
        let (Some(id), is_overdue) = (run.actor, self.tick() >= run.ends_on) else { return };
        self.npcs.face(id, Facing::Direction(wanted));
        if self.npcs.roster.beings()[id.slot()].forward.dot(wanted) >= 0.9999 || is_overdue {
            self.npcs.set_forward(id, wanted);
            self.take_position(scene, data, id);
        }
    }
}

/// How a scene's reason starts when its actor does not get to the mark.
pub const OUT_OF_REACH: &str = "its actor cannot reach the mark";
