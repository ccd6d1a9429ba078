//! Routes that idle NPCs walk.

use std::collections::BTreeMap;
use std::sync::Arc;

use denizen_nav::audit::Modest;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::level::{EntityData, Wiring};
use crate::value::{position, within};

/// A stop on a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    pub(crate) position: [f32; 3],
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
    #[serde(default)]
    pace: Pace,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pace {
    #[default]
    Walking,
    /// It is new, or has been resumed, so any journey under way is not to its next stop.
    Starting,
    Paused,
}

impl Route {
    fn new(stops: Vec<Waypoint>, loops_to: Option<usize>) -> Option<Box<Self>> {
        (!stops.is_empty())
            .then(|| Box::new(Self { stops: stops.into(), next: 0, loops_to, pace: Pace::Starting }))
    }

    /// From the last stop it goes straight to the first.
    pub fn round(stops: Vec<Waypoint>) -> Result<Option<Box<Self>>> {
        for stop in &stops {
            position("a waypoint", stop.position)?;
            within("a waypoint's pause", stop.pause, 0.0, 1e9)?;
        }
        Ok(Self::new(stops, Some(0)))
    }

    /// One that ends where it began is walked round instead.
    pub fn out_and_back(stops: &[Waypoint]) -> Result<Option<Box<Self>>> {
        if let [first, _, _, .., last] = stops
            && first.position == last.position
        {
            return Self::round(stops[..stops.len() - 1].to_vec());
        }
        let between = stops.get(1..stops.len().saturating_sub(1)).unwrap_or_default();
        Self::round(stops.iter().chain(between.iter().rev()).copied().collect())
    }

    /// For a level that has been edited. Says whether the route is one that can be walked.
    pub fn migrate(
        &mut self,
        entity: impl Fn(u32) -> Option<u32>,
        place_of: impl Fn(u32) -> [f32; 3],
    ) -> bool {
        let migrated = |stop: &Waypoint| {
            let corner = stop.corner.and_then(&entity);
            Waypoint { corner, position: corner.map_or(stop.position, &place_of), ..*stop }
        };
        if self.stops.iter().any(|stop| migrated(stop) != *stop) {
            self.stops = self.stops.iter().map(migrated).collect();
        }
        self.loops_to.into_iter().chain([self.next]).all(|stop| stop < self.stops.len())
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if is_paused != (self.pace == Pace::Paused) {
            self.pace = if is_paused { Pace::Paused } else { Pace::Starting };
        }
    }

    /// Returns the stop to make for, unless it is paused.
    pub fn set_off(&mut self) -> Option<Vec3> {
        if self.pace == Pace::Paused {
            return None;
        }
        self.pace = Pace::Walking;
        Some(self.goal())
    }

    pub fn is_in_bounds(&self) -> bool {
        self.stops.iter().all(|stop| stop.position.is_modest())
    }

    /// The stop that it is making for.
    pub fn goal(&self) -> Vec3 {
        self.stops[self.next].position.into()
    }

    /// Which stop that is, from 1. One that is passed out and back has the same number both ways.
    pub fn number(&self) -> usize {
        self.stops.iter().position(|stop| *stop == self.stops[self.next]).unwrap_or(self.next) + 1
    }

    /// The chain of corners that an entity's `target` starts.
    pub fn of_entity(wiring: &Wiring, entity: &EntityData) -> Option<Box<Self>> {
        Self::from_corner(wiring, corner_after(wiring, entity)?, true)
    }

    pub fn from_corner(wiring: &Wiring, first: u32, goes_on: bool) -> Option<Box<Self>> {
        let (mut stops, mut places, mut next) = (Vec::new(), BTreeMap::new(), Some(first));
        while let Some(index) = next.filter(|index| !places.contains_key(index)) {
            let corner = wiring.entity(index);
            let wait = corner.key("wait").and_then(|wait| wait.parse::<f32>().ok());
            let pause = wait.filter(|wait| (0.0..1e6).contains(wait)).unwrap_or(0.0);
            places.insert(index, stops.len());
            stops.push(Waypoint { position: corner.position, pause, corner: Some(index) });
            next = corner_after(wiring, corner).filter(|_| goes_on);
        }
        Self::new(stops, next.map(|index| places[&index]))
    }

    /// Moves on from the stop that it was making for. Returns that stop's pause and corner, and whether another follows.
    pub fn advance(&mut self) -> (f32, Option<u32>, bool) {
        let Waypoint { pause, corner, .. } = self.stops[self.next];
        let next = if self.next + 1 < self.stops.len() { Some(self.next + 1) } else { self.loops_to };
        self.next = next.unwrap_or(self.next);
        (pause, corner, next.is_some())
    }
}

fn corner_after(wiring: &Wiring, entity: &EntityData) -> Option<u32> {
    let mut named = wiring.directory.named(entity.key("target")?);
    named.find(|&index| matches!(&*wiring.entity(index).class, "path_corner" | "path_track"))
}
