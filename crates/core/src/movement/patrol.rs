//! Routes that idle NPCs walk.

use glam::Vec3;
use serde::Serialize;

use super::tasks::Journey;
use crate::brain::me::Me;
use crate::brain::task::{Progress, StopReason, Task};
use crate::error::Result;
use crate::level::data::{EntityData, LevelData};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Route {
    /// Each with the seconds to wait there.
    stops: Vec<(Vec3, f32)>,
    next: usize,
    /// The stop that follows the last.
    loops_to: Option<usize>,
}

impl Route {
    pub fn new(stops: Vec<(Vec3, f32)>, loops_to: Option<usize>) -> Option<Box<Self>> {
        (!stops.is_empty()).then(|| Box::new(Self { stops, next: 0, loops_to }))
    }

    /// The chain of `path_corner`s that an entity's `target` starts.
    pub fn of_entity(level: &LevelData, entity: &EntityData) -> Option<Box<Self>> {
        let after = |entity: &EntityData| {
            let name = entity.key("target")?;
            level.entities.iter().position(|corner| corner.class == "path_corner" && corner.name == name)
        };
        let (mut chain, mut next) = (Vec::new(), after(entity));
        while let Some(index) = next.filter(|index| !chain.contains(index)) {
            chain.push(index);
            next = after(&level.entities[index]);
        }
        let stop = |&index: &usize| {
            let wait = level.entities[index].key("wait").and_then(|wait| wait.parse::<f32>().ok());
            (
                level.entities[index].position.into(),
                wait.filter(|wait| (0.0..1e6).contains(wait)).unwrap_or(0.0),
            )
        };
        Self::new(chain.iter().map(stop).collect(), chain.iter().position(|&index| Some(index) == next))
    }
}

/// Goes to the route's next stop. Its memo holds the tick on which its wait there ends.
pub(crate) struct Patrol(pub Journey);

impl Task for Patrol {
    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(stop) = me.mind.route.as_ref().map(|route| route.stops[route.next]) else {
            return Ok(Progress::failed("it has no route"));
        };
        Ok(self.0.begin(me, stop.0, me.agent().body().radius * 0.5))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        if me.memo.mark > 0 {
            return Ok(if me.tick() >= me.memo.mark { Progress::Done } else { Progress::Running });
        }
        let (Some(progress), Some(route)) = (Journey::progress(me), &mut me.mind.route) else {
            return self.start(me);
        };
        if progress == Progress::Running {
            return Ok(progress);
        }
        // A stop that cannot be reached is skipped, so that one locked door does not end the round.
        let wait = route.stops[route.next].1;
        match Some(route.next + 1).filter(|&next| next < route.stops.len()).or(route.loops_to) {
            Some(next) => route.next = next,
            None => me.mind.route = None,
        }
        me.mind.home = me.agent().position();
        if progress == Progress::Done && wait > 0.0 {
            me.memo.mark = me.world.clock.after(wait).max(1);
            return Ok(Progress::Running);
        }
        Ok(progress)
    }

    fn stop(&self, me: &mut Me<'_>, _: StopReason) -> Result<()> {
        me.halt();
        Ok(())
    }
}
