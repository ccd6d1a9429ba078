//! One NPC's use of a spot: it claims a slot, walks there, aligns, plays the clips and lets go.

use std::sync::Arc;

use denizen_nav::collision::Probe;
use denizen_nav::crowd::{Footing, Travel};
use denizen_nav::math::{flat, heading};
use glam::Vec3;

use super::Me;
use crate::animation::{AnimationIntent, Part, Playing};
use crate::brain::task::Progress;
use crate::event::{EventKind, SpotId};
use crate::level::Spot;
use crate::movement::{Journey, MovementIntent};
use crate::roster::Facing;
use crate::social::{Claim, SocialIntent};
use crate::spots::{Visit, VisitPhase, word_key};

/// It steps onto a spot from up to this many metres beyond its radius, since a seat or a bed is off the mesh.
const LAST_STEP: f32 = 1.2;
/// The floor is looked for from this far above a slot, to this far below.
const FLOOR_SEARCH: [f32; 2] = [0.45, 50.0];
/// In seconds: the longest that it takes to align, and how long it shuns a spot that it could not get to.
const ALIGNING: f32 = 4.0;
const SHUNNING: f32 = 30.0;

/// Which spots will do.
#[derive(Clone, Copy)]
pub(crate) struct SpotQuery {
    pub tag: u64,
    pub centre: Vec3,
    pub radius: f32,
}

fn shunning(spot: SpotId) -> String {
    format!("shunning spot {}", spot.to_number())
}

impl<'a> Me<'a> {
    /// The spots with a tag or a name that it could use now, the nearest first, each with where it is.
    pub fn free_spots(&self, tag: &str, radius: f32) -> Vec<(SpotId, [f32; 3])> {
        let query =
            SpotQuery { tag: word_key(tag), centre: self.agent().position(), radius: radius.max(0.0) };
        self.spots_for(query).map(|(id, spot)| (id, spot.position)).collect()
    }

    /// The spot that it has taken its place at.
    pub fn spot(&self) -> Option<SpotId> {
        self.mind.rare.visit.filter(|visit| visit.phase >= VisitPhase::Entering).map(|visit| visit.spot)
    }

    pub(crate) fn spots_for(&self, query: SpotQuery) -> impl Iterator<Item = (SpotId, &'a Spot)> {
        let spots = self.world.spots();
        let near = spots.open_to(self.body().name(), query.tag, query.centre, query.radius).into_iter();
        near.filter_map(move |id| Some((id, spots.get(id)?))).filter(move |&(id, spot)| {
            spots.is_enabled(id, spot)
                && !spots.is_resting(id, self.world.clock)
                // One that it has left in this think has yet to begin its rest.
                && !(spot.rest > 0.0 && self.world.society.users_of(id).any(|(user, _)| user == self.id))
                && self.free_slot(id, spot).is_some()
                && self.is_ready(&shunning(id))
        })
    }

    /// The nearest.
    fn free_slot(&self, id: SpotId, spot: &Spot) -> Option<u8> {
        let others = self.world.society.users_of(id).filter(|&(user, _)| user != self.id);
        let taken = others.fold(0_u64, |taken, (_, claim)| match claim {
            Claim::Spot(_, slot) => taken | 1_u64.checked_shl((*slot).into()).unwrap_or(0),
            _ => taken,
        });
        let free = (0..spot.slots as u8).filter(|slot| taken >> slot & 1 == 0);
        free.min_by_key(|&slot| spot.slot(slot).0.distance_squared(self.agent().position()).to_bits())
    }

    /// It sets off at once, and hears in the next tick whether the slot is its own.
    pub(crate) fn begin_visit(&mut self, id: SpotId, journey: &Journey) -> Progress {
        let Some((spot, slot)) =
            self.world.spots().get(id).and_then(|spot| Some((spot, self.free_slot(id, spot)?)))
        else {
            return Progress::failed("the spot is taken or gone");
        };
        let (mut place, yaw) = spot.slot(slot);
        let (from, to) = (place + Vec3::Y * FLOOR_SEARCH[0], place - Vec3::Y * FLOOR_SEARCH[1]);
        if self.agent().body().travel == Travel::Walk
            && let Some((hit, _)) = self.world.space.cast(from, to, Probe::Body)
        {
            place = from.lerp(to, hit.fraction);
        }
        let visit = Visit {
            spot: id,
            slot,
            phase: VisitPhase::Claiming,
            place,
            yaw,
            until: 0,
            is_pinned: false,
            way_out: None,
        };
        self.mind.rare.edit().visit = Some(visit);
        self.walk_to_spot(visit, journey);
        self.ask_for(Claim::Spot(id, slot), 1)
    }

    fn walk_to_spot(&mut self, visit: Visit, journey: &Journey) -> Progress {
        let mut journey = journey.clone();
        if !journey.limits.partial {
            Arc::make_mut(&mut journey.limits).partial = true;
        }
        self.set_off(&journey, visit.place, 0.0)
    }

    /// `seconds` is in place of the spot's own time.
    pub(crate) fn go_on_visit(&mut self, journey: &Journey, seconds: Option<[f32; 2]>) -> Progress {
        let Some(visit) = self.mind.rare.visit else { return Progress::failed("it has no spot") };
        let claim = Claim::Spot(visit.spot, visit.slot);
        if !self.mind.claims.contains(&claim) {
            return Progress::failed("its spot was switched off or removed");
        } else if visit.is_pinned && !self.agent().is_pinned() {
            return Progress::failed("it was moved off its spot");
        }
        let has_played =
            || self.body().animator.whole.is_none_or(|playing| playing.has_ended || !playing.is_asked);
        match visit.phase {
            VisitPhase::Claiming if !self.world.society.holds(self.id, &claim) => {
                Progress::failed("another took the spot")
            }
            VisitPhase::Claiming => self.enter_phase(visit, VisitPhase::Walking, seconds),
            VisitPhase::Walking => match self.journey_progress() {
                None => self.walk_to_spot(visit, journey),
                Some(Progress::Running) if !self.is_crowded_out(visit) => Progress::Running,
                Some(_) if self.can_step_to(visit.place) => {
                    let here = self.agent().position();
                    let walked = self.navigator().step(here, visit.place - here);
                    let way_out =
                        walked.is_none_or(|end| (end.y - visit.place.y).abs() > 0.1).then_some(here);
                    self.enter_phase(Visit { way_out, ..visit }, VisitPhase::Aligning, seconds)
                }
                Some(_) => {
                    self.cool_down(&shunning(visit.spot).into(), SHUNNING);
                    Progress::failed("it cannot get to the spot")
                }
            },
            VisitPhase::Aligning => self.align(visit, seconds),
            VisitPhase::Entering if has_played() => self.enter_phase(visit, VisitPhase::Acting, seconds),
            VisitPhase::Acting if self.tick() >= visit.until => {
                self.enter_phase(visit, VisitPhase::Leaving, seconds)
            }
            VisitPhase::Acting => {
                self.repeat_action(visit);
                Progress::Running
            }
            VisitPhase::Leaving if has_played() => Progress::Done,
            VisitPhase::Entering | VisitPhase::Leaving => Progress::Running,
        }
    }

    /// Its neighbours on a bench leave less room than a body steers through.
    fn is_crowded_out(&self, visit: Visit) -> bool {
        let agent = self.agent();
        agent.position().distance(visit.place) < agent.body().radius * 2.0 + 0.3
            && self.can_step_to(visit.place)
    }

    fn can_step_to(&self, place: Vec3) -> bool {
        let (agent, reach) = (self.agent(), self.body().radius() + LAST_STEP);
        let (offset, head) = (place - agent.position(), Vec3::Y * agent.body().height * 0.8);
        flat(offset).length() <= reach
            && offset.y.abs() <= LAST_STEP
            && self.world.space.is_clear(agent.position() + head, place + head, Probe::Body)
    }

    fn align(&mut self, mut visit: Visit, seconds: Option<[f32; 2]>) -> Progress {
        let (agent, clock) = (self.agent(), self.world.clock);
        let is_carried = matches!(agent.footing(), Footing::Riding { .. });
        let can_be_placed = !agent.body().host_driven && agent.body().travel != Travel::Fixed && !is_carried;
        let is_late = self.tick() >= visit.until;
        if can_be_placed && (!visit.is_pinned || agent.position() != visit.place) {
            let stride =
                if is_late { f32::MAX } else { self.species.walk_speed.max(1.0) * clock.tick_seconds() };
            visit.is_pinned = true;
            self.mind.rare.edit().visit = Some(visit);
            self.intend(MovementIntent::Pin(agent.position().move_towards(visit.place, stride)));
            self.wake_at(self.tick() + 1);
        } else if is_late || self.body().being.forward.dot(heading(visit.yaw)) > 0.999 {
            return self.enter_phase(visit, VisitPhase::Entering, seconds);
        }
        self.intend(MovementIntent::Face(Facing::Direction(heading(visit.yaw))));
        Progress::Running
    }

    /// A phase whose clip the kind lacks is passed over.
    fn enter_phase(&mut self, mut visit: Visit, phase: VisitPhase, seconds: Option<[f32; 2]>) -> Progress {
        let (clock, Some(spot)) = (self.world.clock, self.world.spots().get(visit.spot)) else {
            return Progress::failed("its spot was removed");
        };
        visit.phase = phase;
        visit.until = match (phase, seconds.or(spot.seconds)) {
            (VisitPhase::Aligning, _) => clock.after(ALIGNING),
            (VisitPhase::Acting, Some(seconds)) => clock.after(self.draw_time(seconds)),
            _ => u64::MAX,
        };
        self.mind.rare.edit().visit = Some(visit);
        match phase {
            VisitPhase::Claiming | VisitPhase::Walking => {}
            VisitPhase::Aligning => {
                self.halt();
                return self.align(visit, seconds);
            }
            VisitPhase::Entering => {
                self.announce_spot(visit.spot, true);
                if !self.play_in_place(spot.entry.as_deref()) {
                    return self.enter_phase(visit, VisitPhase::Acting, seconds);
                }
            }
            VisitPhase::Acting if self.play_in_place(spot.action.as_deref()) => {}
            VisitPhase::Acting => self.intend(AnimationIntent::Rest(Part::Whole)),
            VisitPhase::Leaving if self.play_in_place(spot.exit.as_deref()) => {}
            VisitPhase::Leaving => return Progress::Done,
        }
        Progress::Running
    }

    fn repeat_action(&mut self, visit: Visit) {
        let is_over = |playing: &Playing| {
            playing.is_asked
                && playing.has_ended
                && !self.species.rig.clips[usize::from(playing.clip)].looping
        };
        if self.body().animator.whole.as_ref().is_some_and(is_over) {
            self.play_in_place(self.world.spots().get(visit.spot).and_then(|spot| spot.action.as_deref()));
        }
    }

    /// Says whether its kind has such a clip.
    pub(crate) fn play_in_place(&mut self, name: Option<&str>) -> bool {
        let rig = &self.species.rig;
        let Some(clip) = name.and_then(|name| rig.draw(&rig.scene_choice(name), &mut self.mind.random))
        else {
            return false;
        };
        self.intend(AnimationIntent::Play(
            Part::Whole,
            Playing::new(clip, rig.clips[usize::from(clip)].rate, true),
        ));
        true
    }

    fn announce_spot(&mut self, id: SpotId, using: bool) {
        let spot = self.world.spots().get(id);
        let (tag, action) = spot.map(|spot| (spot.tags[0].clone(), spot.action.clone())).unwrap_or_default();
        self.tell(EventKind::Spot { spot: id, tag, action, using });
    }

    /// However far it had got.
    pub(crate) fn end_visit(&mut self) {
        let Some(visit) = self.mind.rare.edit().visit.take() else { return };
        self.halt();
        if visit.is_pinned {
            if let Some(place) = visit.way_out.filter(|_| self.agent().is_pinned() && self.body().is_alive())
            {
                self.intend(MovementIntent::Teleport(place));
            }
            self.intend(MovementIntent::Unpin);
        }
        if visit.phase >= VisitPhase::Entering {
            self.intend(AnimationIntent::Rest(Part::Whole));
            self.announce_spot(visit.spot, false);
            self.intend(SocialIntent::Vacate(visit.spot));
        }
        self.release(Claim::Spot(visit.spot, visit.slot));
    }
}
