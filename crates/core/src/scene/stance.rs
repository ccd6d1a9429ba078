//! Where an actor stands while a scene has it pinned: with the mark as that moves, and where its clips carry it.

use denizen_nav::collision::Probe;
use denizen_nav::crowd::{Footing, Stride, Travel};
use denizen_nav::math::{flat, heading, lift};
use glam::{Quat, Vec3};

use super::Stage;
use crate::event::SceneStage;
use crate::level::{MoveMode, SceneData};
use crate::logic::{Handle, MOST_PARENTS, Places, Targets};
use crate::population::PopulationView;
use crate::value::{Id, position};

/// The floor is looked for from this far above a mark, to this far below.
const FLOOR_SEARCH: [f32; 2] = [0.45, 50.0];

impl Stage<'_> {
    pub(super) fn mark_of(&self, scene: u32) -> (Vec3, f32) {
        self.run_of(scene).fixed_mark.or_else(|| self.place_of(Handle::Entity(scene))).unwrap_or_default()
    }

    /// A mark that moved with its own actor would lead them on for ever.
    pub(super) fn carries_mark(&self, id: Id, scene: u32) -> bool {
        let lineage = std::iter::successors(Some(scene), |&child| self.catalog.wiring.parent_of(child));
        lineage.take(MOST_PARENTS).any(|entity| self.handle_of(entity) == Handle::Being(id))
    }

    /// Where an actor's feet go at a place, and whether that is on something that moves.
    pub(super) fn footing_at(&self, place: Vec3, scene: u32, data: &SceneData, id: Id) -> (Vec3, bool) {
        let (from, to) = (place + Vec3::Y * FLOOR_SEARCH[0], place - Vec3::Y * FLOOR_SEARCH[1]);
        let falls = !data.ignores_gravity
            && self.npcs.crowd.agents()[id.slot()].body().travel == Travel::Walk
            && self.catalog.wiring.part(scene).parent.is_none();
        let floor = self.npcs.space.cast(from, to, Probe::Body).filter(|_| falls);
        floor.map_or((place, false), |(hit, fixture)| (from.lerp(to, hit.fraction), fixture.is_some()))
    }

    /// Pins the actor, at a place that from now on moves with the mark.
    pub(super) fn take_stance(&mut self, scene: u32, id: Id, at: Vec3) {
        if !self.npcs.crowd.agents()[id.slot()].body().host_driven {
            self.measure_stance(scene, at);
            self.pin(scene, id, at, false);
        }
    }

    pub(super) fn measure_stance(&mut self, scene: u32, at: Vec3) {
        let (mark, yaw) = self.mark_of(scene);
        self.change_run(scene, |run| run.stance = Some(turned(-yaw) * (at - mark)));
    }

    fn pin(&mut self, scene: u32, id: Id, at: Vec3, glides: bool) {
        let is_on_fixture = self.floor_under(at) == Some(true);
        self.change_run(scene, |run| (run.pinned_at, run.is_on_fixture) = (at, is_on_fixture));
        self.npcs.pin(id, at, glides);
    }

    /// If there is one, whether it is a fixture.
    fn floor_under(&self, feet: Vec3) -> Option<bool> {
        let step = Vec3::Y * FLOOR_SEARCH[0];
        self.npcs.space.cast(feet + step, feet - step, Probe::Body).map(|(_, fixture)| fixture.is_some())
    }

    /// Lets an actor fall whose floor has gone. It is pinned again where it lands.
    fn drop_through_floor(&mut self, scene: u32, data: &SceneData, id: Id) -> bool {
        let run = self.run_of(scene);
        let falls = run.is_on_fixture
            && run.stance.is_some()
            && !data.ignores_gravity
            && self.catalog.wiring.part(scene).parent.is_none()
            && self.floor_under(run.pinned_at).is_none();
        if falls {
            self.change_run(scene, |run| (run.stance, run.is_on_fixture) = (None, false));
            self.npcs.unpin(id);
        }
        falls
    }

    /// Whether something else has moved a pinned actor.
    pub(super) fn was_teleported(&self, scene: u32, id: Id) -> bool {
        let (run, agent) = (self.run_of(scene), &self.npcs.crowd.agents()[id.slot()]);
        run.stance.is_some() && (*agent.footing() != Footing::Held || agent.position() != run.pinned_at)
    }

    /// Keeps the actor with a mark that moves, and moves it as its clip does. One that is falling, riding or on a
    /// link is pinned only when that is over.
    pub(super) fn hold_stance(&mut self, scene: u32, data: &SceneData) {
        let Some(id) = self.actor_of(scene) else { return };
        if self.drop_through_floor(scene, data, id) {
            return;
        }
        let (mark, yaw) = self.mark_of(scene);
        if self.catalog.wiring.part(scene).parent.is_some()
            && data.move_mode != MoveMode::Stay
            && self.run_of(scene).stage != SceneStage::Turning
        {
            self.npcs.set_forward(id, heading(yaw));
        }
        let (agent, travelled) = (&self.npcs.crowd.agents()[id.slot()], self.root_motion(scene, data, id));
        let here = agent.position();
        let is_steady = data.ignores_gravity
            || !matches!(agent.footing(), Footing::Air | Footing::Crossing(_) | Footing::Riding { .. });
        match self.run_of(scene).stance.map(|stance| mark + turned(yaw) * stance + travelled) {
            Some(place) if place.distance(here) > 1e-4 && position("", place.into()).is_ok() => {
                if travelled == Vec3::ZERO || self.catalog.wiring.part(scene).parent.is_some() {
                    return self.pin(scene, id, place, true);
                }
                let stride = match travelled.y.abs() < 0.01 && !data.ignores_gravity {
                    true if data.rules.clears_sills => Stride::OverSills,
                    true => Stride::OnFloor,
                    false => Stride::Climbing,
                };
                let (reached, is_stopped) = agent.stride_to(place, stride, &self.npcs.space);
                // Held up by a door or a breakable, it catches up with its clip when that gives way.
                let kept = if is_stopped { reached } else { place.with_y(reached.y) };
                if kept != place {
                    self.measure_stance(scene, kept - travelled);
                }
                self.pin(scene, id, reached, true)
            }
            None if is_steady && !agent.body().host_driven => {
                self.measure_stance(scene, here - travelled);
                self.pin(scene, id, here, false);
            }
            _ => {}
        }
    }

    /// How far this pass of its clip has carried the actor.
    fn root_motion(&self, scene: u32, data: &SceneData, id: Id) -> Vec3 {
        let (run, frozen) = (self.run_of(scene), self.frozen());
        let body = frozen.at_slot(id.slot());
        let moves =
            run.stage.has_started() && !data.stays_on_mark && run.pass.is_some_and(|pass| !pass.is_stand_in);
        let playing = body.animator.whole.zip(frozen.species_of(id)).filter(|_| moves);
        playing.map_or(Vec3::ZERO, |(playing, species)| {
            let travelled = species.rig.clips[usize::from(playing.clip)].travelled(playing.time);
            lift(body.being.forward.rotate(flat(travelled)), travelled.y) * body.being.factor("scale")
        })
    }
}

/// Turns by a yaw.
fn turned(degrees: f32) -> Quat {
    let half = heading(degrees * 0.5);
    Quat::from_xyzw(0.0, -half.y, 0.0, half.x)
}
