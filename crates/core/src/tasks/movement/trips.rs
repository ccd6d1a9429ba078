//! Tasks that choose a place, and go there.

use std::sync::Arc;

use denizen_nav::crowd::Travel;
use denizen_nav::math::{flat, lift};
use denizen_nav::path::Limits;
use glam::Vec3;
use smallvec::SmallVec;

use crate::brain::{DUCKING, Given, Me, Progress, StopReason, Target, Task};
use crate::error::Result;
use crate::movement::PositionTest::{Between, FarFrom, Flanks, HiddenFrom, Near, Reachable, Sees};
use crate::movement::{Journey, Navigator, PositionSearch};
use crate::roster::Located;

/// The members of a squad choose places this many metres apart.
const ELBOW_ROOM: f32 = 1.6;

/// Seconds between looks at whether a retreat still makes sense.
const REVIEW: f32 = 0.5;

/// Draws of a place to wander to, which may have no way back.
const WANDER_TRIES: usize = 4;
/// How far it looks for low cover in metres, and the seconds that it stays down.
const LOW_COVER: f32 = 6.0;
const DUCKED: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Visit(f32),
    Wander(Option<f32>),
    Hide(f32),
    /// The same, but behind low cover if there is any.
    Duck(f32),
    Flee(f32),
    Flank(f32),
    /// A place from which it can attack.
    LineOfFire(f32),
    /// A nearer one than that from which it has been missing.
    Closer,
    Escape,
    GiveWay,
}

/// Chooses a place, and goes there. Its memo holds the tick on which a retreat is next reviewed.
pub(super) struct Trip {
    target: Target,
    purpose: Purpose,
    journey: Journey,
}

/// What every choice of a place starts from.
struct Survey<'a> {
    navigator: Navigator<'a>,
    here: Vec3,
    /// Of its target.
    there: Vec3,
    eyes: [f32; 3],
    /// Where its squad stands, or is going.
    taken: SmallVec<[Vec3; 8]>,
}

impl<'a> Survey<'a> {
    fn new(me: &Me<'a>, target: Located, limits: &Limits) -> Self {
        let navigator = Navigator { limits: limits.clone(), ..me.navigator_for_places() };
        let eye_height =
            target.id.and_then(|id| me.other(id)).map_or(navigator.eye_height, |other| other.eye_height());
        let mates = me.squad_mates().filter_map(|id| me.world.living(id));
        let taken =
            mates.map(|mate| mate.goal().map_or(mate.position(), |goal| goal.point)).take(8).collect();
        let (here, there) = (me.agent().position(), target.position);
        Self { navigator, here, there, eyes: (there + Vec3::Y * eye_height).into(), taken }
    }

    fn apart(&self) -> f32 {
        self.here.distance(self.there)
    }

    fn around(&self, radius: f32) -> PositionSearch {
        let search = PositionSearch::within(radius).require(Reachable);
        self.taken
            .iter()
            .fold(search, |search, &place| search.require(Between(place.into(), ELBOW_ROOM, f32::MAX)))
    }

    fn best(&self, search: PositionSearch) -> Option<Vec3> {
        self.navigator.best_where(self.here, &search, |_| true)
    }

    /// The least distance at which a retreat may pass its target.
    fn berth(&self) -> f32 {
        (self.apart() * 0.5).max(3.0).min(self.apart() - 0.3)
    }

    /// The best place that it can get to without going past its target.
    fn retreat(&self, search: PositionSearch) -> Option<Vec3> {
        let search = search.clear_of(self.there, self.berth());
        self.navigator.best_where(self.here, &search, |place| {
            self.navigator.keeps_off([self.here, place], self.there, self.berth())
        })
    }

    fn hide(&self, radius: f32) -> Option<Vec3> {
        let search = self.around(radius).require(HiddenFrom(self.eyes));
        self.retreat(search.prefer(Reachable, 1.0).prefer(FarFrom(self.eyes), 0.3))
    }

    fn flee(&self, radius: f32) -> Option<Vec3> {
        let search = self.around(radius).require(Between(self.there.into(), self.apart() + 1.0, f32::MAX));
        self.retreat(
            search.prefer(FarFrom(self.eyes), 1.0).prefer(Reachable, 0.3).prefer(HiddenFrom(self.eyes), 0.3),
        )
    }

    fn flank(&self, radius: f32) -> Option<Vec3> {
        let ring = Between(self.there.into(), self.apart() * 0.6, self.apart() * 1.2);
        let elsewhere = Between(self.here.into(), radius * 0.4, f32::MAX);
        let search = self.around(radius).require(ring).require(elsewhere).require(Sees(self.eyes));
        self.retreat(search.prefer(Flanks(self.there.into(), self.here.into()), 1.0).prefer(Reachable, 0.3))
    }

    fn escape(&self, danger: f32) -> Option<Vec3> {
        let search = || self.around(danger * 1.2 + 3.0).prefer(Reachable, 1.0);
        self.best(search().require(Between(self.there.into(), danger + 1.0, f32::MAX)))
            .or_else(|| self.best(search().require(HiddenFrom((self.there + Vec3::Y * 0.3).into()))))
    }

    /// A step or two to the side nearly always serves, and costs far less to find.
    fn line_of_fire(&self, me: &Me<'_>, radius: f32) -> Option<Vec3> {
        let side =
            lift(flat(self.there - self.here).normalize_or_zero().perp(), 0.0) * me.body().radius().max(0.4);
        let side = if me.id.slot().is_multiple_of(2) { side } else { -side };
        let is_free =
            |place: &Vec3| self.taken.iter().all(|taken| taken.distance(*place) > ELBOW_ROOM * 0.75);
        let steps = [3.5, -3.5, 7.0, -7.0]
            .into_iter()
            .filter_map(|radii| self.navigator.step(self.here, side * radii));
        steps.filter(is_free).find(|&place| me.could_attack_from(place)).or_else(|| {
            let search = self
                .around(radius)
                .require(Between(self.here.into(), 0.8, f32::MAX))
                .require(Between(self.there.into(), me.species.arsenal.least_range() + 0.5, f32::MAX))
                .require(Sees(self.eyes));
            let search = search.prefer(Reachable, 1.0).prefer(Near(self.there.into()), 0.3);
            self.navigator.best_where(self.here, &search, |place| me.could_attack_from(place))
        })
    }

    fn closer(&self, me: &Me<'_>) -> Option<Vec3> {
        let nearer = Between(self.there.into(), 0.0, self.apart() * 0.85);
        let search =
            self.around((self.apart() * 0.6).clamp(2.0, 12.0)).require(nearer).require(Sees(self.eyes));
        let search = search
            .prefer(Near(self.there.into()), 1.0)
            .prefer(Flanks(self.there.into(), self.here.into()), 0.5);
        self.navigator.best_where(self.here, &search, |place| me.could_attack_from(place))
    }

    fn wander(&self, me: &mut Me<'_>, radius: f32, is_home: bool) -> Option<Vec3> {
        if me.agent().body().travel != Travel::Walk {
            let centre = if is_home { self.there } else { self.there.with_y(self.here.y) };
            return self.navigator.drift(centre, radius, &mut me.mind.random);
        }
        let draw = self.navigator.sampler(self.there, radius)?;
        let has_way_back = |place: &Vec3| self.navigator.joins(*place, self.there);
        (0..WANDER_TRIES).map(|_| draw(&mut me.mind.random)).find(has_way_back)
    }
}

impl Trip {
    pub fn make(given: &Given<'_>, target: Target, purpose: Purpose) -> Result<Arc<dyn Task>> {
        let mut journey = given.journey(None)?;
        if matches!(purpose, Purpose::Wander(_)) {
            // It goes down nothing that it could not climb again.
            let limits = Arc::make_mut(&mut journey.limits);
            limits.max_drop = limits.max_drop.min(limits.max_climb);
        }
        Ok(Arc::new(Self { target, purpose, journey }))
    }

    /// Whether its target has come between it and where it is retreating to, or can now see that place.
    fn is_spoilt(&self, me: &Me<'_>, survey: &Survey<'_>) -> bool {
        let goal = me.agent().last_goal();
        let towards = flat(survey.there - survey.here);
        let runs_at_it =
            towards.length() < 2.5 && towards.normalize_or_zero().dot(me.agent().heading()) > 0.7;
        let is_exposed = |navigator: &Navigator<'_>| !navigator.is_hidden(goal, survey.eyes.into());
        runs_at_it
            || match self.purpose {
                Purpose::Hide(_) => is_exposed(&survey.navigator),
                Purpose::Duck(_) => is_exposed(&me.navigator_crouched()),
                _ => false,
            }
    }
}

impl Task for Trip {
    fn tick_factor(&self) -> Option<u64> {
        Some(1)
    }

    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        if matches!(self.purpose, Purpose::Closer) {
            me.mind.combat.change_position();
        }
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let survey = Survey::new(me, target, &self.journey.limits);
        let found = match self.purpose {
            Purpose::Visit(within) => return Ok(me.set_off(&self.journey, target.position, within)),
            _ if me.agent().body().travel == Travel::Fixed => {
                return Ok(Progress::failed("this body cannot move"));
            }
            Purpose::Closer if survey.apart() < me.body().radius() + target.radius + 2.0 => {
                return Ok(me.set_off(
                    &self.journey,
                    target.position,
                    me.body().radius() + target.radius + 0.05,
                ));
            }
            Purpose::Wander(radius) => {
                let radius = radius.unwrap_or(if me.mind.wander > 0.0 { me.mind.wander } else { 8.0 });
                survey.wander(me, radius, matches!(self.target, Target::Home))
            }
            Purpose::Hide(radius) => survey.hide(radius),
            Purpose::Duck(radius) => {
                me.low_cover(target, radius.min(LOW_COVER)).or_else(|| survey.hide(radius))
            }
            Purpose::Flee(radius) => survey.flee(radius),
            Purpose::Flank(radius) => survey.flank(radius),
            Purpose::LineOfFire(radius) => survey.line_of_fire(me, radius),
            Purpose::Closer => survey.closer(me),
            Purpose::Escape => {
                survey.escape(me.mind.senses.sound.map_or(1.0, |sound| sound.radius).min(40.0))
            }
            Purpose::GiveWay => me.place_aside(target.position),
        };
        me.memo.mark = me.world.clock.after(REVIEW);
        let Some(place) = found else { return Ok(Progress::failed("there is no such place within reach")) };
        Ok(me.set_off(&self.journey, place, 0.0))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(progress) = me.journey_progress() else { return self.start(me) };
        let is_retreat = matches!(self.purpose, Purpose::Hide(_) | Purpose::Duck(_) | Purpose::Flee(_));
        let is_due = is_retreat && (progress != Progress::Running || me.tick() >= me.memo.mark);
        if !is_due {
            return Ok(progress);
        }
        let Some(target) = self.target.locate(me) else { return Ok(progress) };
        let survey = Survey::new(me, target, &self.journey.limits);
        me.memo.mark = me.world.clock.after(REVIEW);
        match (progress, self.purpose) {
            (Progress::Running, _) if self.is_spoilt(me, &survey) => self.start(me),
            (Progress::Done, Purpose::Duck(_)) if me.is_ready(DUCKING) && !me.is_hidden_from(target) => {
                me.duck(DUCKED);
                Ok(Progress::Running)
            }
            (Progress::Done, Purpose::Hide(_) | Purpose::Duck(_)) if !me.is_hidden_from(target) => {
                Ok(Progress::failed("it can be seen where it has got to"))
            }
            (progress, _) => Ok(progress),
        }
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }

    fn ends_by_itself(&self) -> bool {
        true
    }
}
