//! Tasks that choose a place once, and go there.

use std::sync::Arc;

use denizen_nav::path::Limits;
use glam::Vec3;

use super::journey::Journey;
use super::navigator::Navigator;
use super::positions::{PositionSearch, PositionTest};
use crate::brain::declaration::Given;
use crate::brain::me::Me;
use crate::brain::target::Target;
use crate::brain::task::{Progress, StopReason, Task};
use crate::error::Result;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Visit(f32),
    Wander(Option<f32>),
    Hide(f32),
    Flee(f32),
    Flank(f32),
    Escape,
    GiveWay,
}

/// Chooses a place once, and goes there.
pub(super) struct Trip {
    target: Target,
    purpose: Purpose,
    journey: Journey,
}

impl Trip {
    pub fn make(given: &Given<'_>, target: Target, purpose: Purpose) -> Result<Arc<dyn Task>> {
        Ok(Arc::new(Self { target, purpose, journey: Journey::given(given, None)? }))
    }
}

impl Task for Trip {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        use PositionTest::*;
        let Some(target) = self.target.locate(me) else { return Ok(Progress::failed(self.target.missing())) };
        let navigator = Navigator { limits: Limits::clone(&self.journey.limits), ..me.navigator() };
        let (here, there) = (me.agent().position(), target.position);
        let eyes = (there
            + Vec3::Y
                * target
                    .id
                    .and_then(|id| me.other(id))
                    .map_or(navigator.eye_height, |other| other.eye_height()))
        .into();
        // The members of a squad keep apart.
        let taken = me
            .squad_mates()
            .filter_map(|id| me.world.living(id))
            .map(|mate| mate.goal().map_or(mate.position(), |goal| goal.point));
        let taken: Vec<PositionTest> =
            taken.take(8).map(|place| Between(place.into(), 1.6, f32::MAX)).collect();
        let around = |radius| {
            taken
                .iter()
                .fold(PositionSearch::within(radius).require(Reachable), |search, &test| search.require(test))
        };
        let best = |search: PositionSearch| {
            navigator.best_position(here.into(), &search).map(|found| found.map(Vec3::from))
        };
        let apart = here.distance(there);
        let found = match self.purpose {
            Purpose::Visit(within) => return Ok(self.journey.begin(me, there, within)),
            Purpose::Wander(radius) => {
                let radius = radius.unwrap_or(if me.mind.wander > 0.0 { me.mind.wander } else { 8.0 });
                navigator.lottery(there, radius).map(|draw| draw(&mut me.mind.random))
            }
            Purpose::Hide(radius) => best(
                around(radius).require(HiddenFrom(eyes)).prefer(Reachable, 1.0).prefer(FarFrom(eyes), 0.3),
            )?,
            Purpose::Flee(radius) => {
                let further = Between(there.into(), apart + 1.0, f32::MAX);
                best(
                    around(radius)
                        .require(further)
                        .prefer(FarFrom(eyes), 1.0)
                        .prefer(Reachable, 0.3)
                        .prefer(HiddenFrom(eyes), 0.3),
                )?
            }
            Purpose::Escape => {
                let radius = me.mind.sound.map_or(1.0, |sound| sound.radius).min(40.0);
                let search = || around(radius * 1.2 + 3.0).prefer(Reachable, 1.0);
                let far = best(search().require(Between(there.into(), radius + 1.0, f32::MAX)))?;
                far.map_or_else(
                    || best(search().require(HiddenFrom((there + Vec3::Y * 0.3).into()))),
                    |far| Ok(Some(far)),
                )?
            }
            Purpose::GiveWay => {
                let ahead = here + (here - there).normalize_or_zero() * 2.5;
                best(
                    around(2.6)
                        .require(Between(there.into(), apart + 1.2, f32::MAX))
                        .prefer(FarFrom(there.into()), 1.0)
                        .prefer(FarFrom(ahead.into()), 1.0),
                )?
            }
            Purpose::Flank(radius) => {
                let ring = Between(there.into(), apart * 0.6, apart * 1.2);
                best(
                    around(radius)
                        .require(ring)
                        .require(Sees(eyes))
                        .prefer(Flanks(there.into(), here.into()), 1.0)
                        .prefer(Reachable, 0.3),
                )?
            }
        };
        Ok(found.map_or_else(
            || Progress::failed("there is no such place within reach"),
            |point| self.journey.begin(me, point, 0.0),
        ))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        Journey::progress(me).map_or_else(|| self.start(me), Ok)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }
}
