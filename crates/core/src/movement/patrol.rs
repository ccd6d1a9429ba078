//! Routes that idle NPCs walk.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::journey::Journey;
use crate::brain::me::Me;
use crate::brain::task::{Progress, StopReason, Task};
use crate::error::Result;
use crate::level::data::EntityData;
use crate::logic::Wiring;
use crate::save::audit::Modest;
use crate::value::{position, within};
use crate::world::intent::Intent;

/// A stop on a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    position: [f32; 3],
    pause: f32,
    /// The level's entity that marks it.
    corner: Option<u32>,
}

impl Waypoint {
    /// One with no pause.
    pub fn at(position: [f32; 3]) -> Self {
        Self { position, pause: 0.0, corner: None }
    }

    /// The seconds to wait there.
    #[must_use]
    pub fn pause(self, seconds: f32) -> Self {
        Self { pause: seconds, ..self }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Route {
    stops: Arc<[Waypoint]>,
    next: usize,
    /// The stop that follows the last.
    loops_to: Option<usize>,
}

impl Route {
    fn new(stops: Vec<Waypoint>, loops_to: Option<usize>) -> Option<Box<Self>> {
        (!stops.is_empty()).then(|| Box::new(Self { stops: stops.into(), next: 0, loops_to }))
    }

    /// From the last stop it goes straight to the first.
    pub fn round(stops: Vec<Waypoint>) -> Result<Option<Box<Self>>> {
        for stop in &stops {
            position("a waypoint", stop.position)?;
            within("a waypoint's pause", stop.pause, 0.0, 1e9)?;
        }
        Ok(Self::new(stops, Some(0)))
    }

    pub fn out_and_back(stops: &[Waypoint]) -> Result<Option<Box<Self>>> {
        let between = stops.get(1..stops.len().saturating_sub(1)).unwrap_or_default();
        Self::round(stops.iter().chain(between.iter().rev()).copied().collect())
    }

    /// For a level that has been edited. Says whether the route is one that can be walked.
    pub fn carry(&mut self, entity: impl Fn(u32) -> Option<u32>, place_of: impl Fn(u32) -> [f32; 3]) -> bool {
        let carried = |stop: &Waypoint| {
            let corner = stop.corner.and_then(&entity);
            Waypoint { corner, position: corner.map_or(stop.position, &place_of), ..*stop }
        };
        if self.stops.iter().any(|stop| carried(stop) != *stop) {
            self.stops = self.stops.iter().map(carried).collect();
        }
        self.loops_to.into_iter().chain([self.next]).all(|stop| stop < self.stops.len())
    }

    pub fn is_in_bounds(&self) -> bool {
        self.stops.iter().all(|stop| stop.position.is_modest())
    }

    /// The stop that it is making for.
    pub fn goal(&self) -> Vec3 {
        self.stops[self.next].position.into()
    }

    /// The chain of `path_corner`s that an entity's `target` starts.
    pub fn of_entity(wiring: &Wiring, entity: &EntityData) -> Option<Box<Self>> {
        let after = |entity: &EntityData| {
            let mut named = wiring.directory.named(entity.key("target")?);
            named.find(|&index| wiring.entity(index).class == "path_corner")
        };
        let (mut stops, mut places, mut next) = (Vec::new(), BTreeMap::new(), after(entity));
        while let Some(index) = next.filter(|index| !places.contains_key(index)) {
            let corner = wiring.entity(index);
            let wait = corner.key("wait").and_then(|wait| wait.parse::<f32>().ok());
            let pause = wait.filter(|wait| (0.0..1e6).contains(wait)).unwrap_or(0.0);
            places.insert(index, stops.len());
            stops.push(Waypoint { position: corner.position, pause, corner: Some(index) });
            next = after(corner);
        }
        Self::new(stops, next.map(|index| places[&index]))
    }
}

/// Goes to the route's next stop. Its memo holds the tick on which its wait there ends.
pub(crate) struct Patrol {
    pub journey: Journey,
    pub is_homing: bool,
}

impl Task for Patrol {
    fn tick_factor(&self) -> Option<u64> {
        Some(1)
    }

    fn start(&self, me: &mut Me<'_>) -> Result<Progress> {
        let Some(stop) = me.mind.route.as_ref().map(|route| route.goal()) else {
            return Ok(Progress::failed("it has no route"));
        };
        me.mind.home = if self.is_homing { stop } else { me.mind.home };
        Ok(self.journey.begin(me, stop, me.agent().body().radius * 0.5))
    }

    fn update(&self, me: &mut Me<'_>) -> Result<Progress> {
        if !self.is_homing {
            me.mind.home = me.agent().position();
        }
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
        let Waypoint { pause: wait, corner, .. } = route.stops[route.next];
        match Some(route.next + 1).filter(|&next| next < route.stops.len()).or(route.loops_to) {
            Some(next) => route.next = next,
            None => me.mind.route = None,
        }
        me.mind.home = me.agent().position();
        if let (Progress::Done, Some(corner)) = (&progress, corner) {
            me.intend(Intent::Passed(corner));
        }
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
