//! The task that walks a route.

use denizen_nav::crowd::{Grounding, Travel};
use glam::Vec3;

use crate::brain::{EntityIntent, Me, Progress, StopReason, Task};
use crate::error::Result;
use crate::intern::intern_format;
use crate::movement::{Journey, Pace};
use crate::value::Value;

/// Goes to the route's next stop. Its memo holds the tick on which its wait there ends.
pub(crate) struct Patrol {
    pub journey: Journey,
    pub is_homing: bool,
}

/// A stop that was written down for slightly lower ground is put on it, as a spawn is.
fn lifted(stop: Vec3, me: &Me<'_>, journey: &Journey) -> Vec3 {
    let body = *me.agent().body();
    if body.travel != Travel::Walk {
        return stop;
    }
    Grounding::find(body, &journey.limits, stop, me.world.space).lifted(stop)
}

impl Task for Patrol {
    fn tick_factor(&self) -> Option<u64> {
        Some(1)
    }

    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(route) = &mut me.mind.route else { return Ok(Progress::failed("it has no route")) };
        let Some(stop) = route.set_off() else {
            if me.agent().goal().is_some() {
                me.halt();
            }
            return Ok(Progress::Running);
        };
        let stop = lifted(stop, me, &self.journey);
        if self.is_homing {
            me.mind.home = stop;
        }
        Ok(me.set_off(&self.journey, stop, me.agent().body().radius * 0.5))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        if !self.is_homing {
            me.mind.home = me.agent().position();
        }
        if me.mind.route.as_ref().is_some_and(|route| route.pace() != Pace::Walking) {
            me.memo.mark = 0;
            return self.start(me);
        }
        if me.memo.mark > 0 {
            return Ok(if me.tick() >= me.memo.mark { Progress::Done } else { Progress::Running });
        }
        let (Some(progress), Some(route)) = (me.journey_progress(), &mut me.mind.route) else {
            return self.start(me);
        };
        if progress == Progress::Running {
            return Ok(progress);
        }
        // A stop that cannot be reached is skipped, so that one locked door does not end the round.
        let (stop, place) = (route.number(), route.goal());
        let (wait, corner, goes_on) = route.advance();
        if !goes_on {
            me.mind.route = None;
        }
        me.mind.home = me.agent().position();
        let name = corner.and_then(|corner| me.world.catalog.wiring.part(corner).name.clone());
        if let Progress::Failed(why) = progress {
            let reason = match name {
                Some(name) => intern_format(format_args!("it skipped waypoint {stop}, `{name}`: {why}")),
                None => intern_format(format_args!("it skipped waypoint {stop}: {why}")),
            };
            // The stock brains go on from a failed patrol, which would leave no trace of this.
            me.mind.reason = Some(reason.clone());
            return Ok(Progress::Failed(reason));
        }
        if let Some(corner) = corner {
            me.intend(EntityIntent::Passed(corner));
        }
        me.raise("reached_waypoint", || {
            vec![
                ("number".into(), Value::Number(stop as f64)),
                ("position".into(), Value::Point(place.into())),
                ("name".into(), name.map(Value::Text).into()),
            ]
        });
        if wait > 0.0 {
            me.memo.mark = me.world.clock.after(wait).max(1);
            return Ok(Progress::Running);
        }
        Ok(Progress::Done)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }
}
