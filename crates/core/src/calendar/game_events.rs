//! Spells of time that spawns and scripts go by, such as a night or a festival.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Calendar, is_between};
use crate::error::Result;
use crate::value::{invalid, within};

/// Something that is on or off in a world, by its clock or by [`World::set_game_event`](crate::World::set_game_event).
///
/// ```
/// use denizen::{GameEvent, Project, Seed, Spawn, SpawnEntry};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let ghost = SpawnEntry::new(Spawn::of("mob")).during("night");
/// let project = Project::builder(level).game_event(GameEvent::new("night").hours(20.0, 6.0)).spawns([ghost]);
/// let mut world = project.build()?.world(Seed(1))?;
/// world.set_hour(23.0)?;
/// world.step();
/// assert_eq!(world.npcs().count(), 1);
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct GameEvent {
    pub(crate) name: Arc<str>,
    hours: Option<[f32; 2]>,
    starts_on: bool,
}

impl GameEvent {
    /// One that is off until it is switched on.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), hours: None, starts_on: false }
    }

    /// The clock switches it on at one hour and off at another, which may be past midnight.
    #[must_use]
    pub fn hours(self, from: f32, to: f32) -> Self {
        Self { hours: Some([from, to]), ..self }
    }

    /// Whether one with no hours is on at first.
    #[must_use]
    pub fn starts_on(self, starts_on: bool) -> Self {
        Self { starts_on, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.name.is_empty() || self.name.starts_with(['-', '!']) || self.name.starts_with("not ") {
            return Err(invalid(format!("`{}` cannot be the name of a game event", self.name)));
        }
        let what = format!("an hour of the game event `{}`", self.name);
        self.hours.iter().flatten().try_for_each(|&hour| within(&what, hour, 0.0, 24.0).map(drop))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Switch {
    is_on: bool,
    /// When it was last looked at. The clock acts only as that changes, so a host's word holds until then.
    was_in_hours: bool,
}

impl Calendar {
    pub fn is_on(&self, event: &str) -> bool {
        self.game_events.get(event).is_some_and(|switch| switch.is_on)
    }

    /// It grows whenever any event begins or ends.
    pub fn switches(&self) -> u64 {
        self.switches
    }

    /// Says whether that is a change.
    pub fn switch(&mut self, event: &GameEvent, is_on: bool) -> bool {
        let switch = self
            .game_events
            .entry(event.name.clone())
            .or_insert(Switch { is_on: false, was_in_hours: false });
        let is_change = std::mem::replace(&mut switch.is_on, is_on) != is_on;
        self.switches = self.switches.wrapping_add(is_change.into());
        is_change
    }

    /// What the clock, or a world's start, would now switch an event to.
    pub fn due(&mut self, event: &GameEvent, hour: f32) -> Option<bool> {
        let is_in_hours = event.hours.is_some_and(|[from, to]| is_between(hour, from, to));
        let Some(switch) = self.game_events.get_mut(&event.name) else {
            self.game_events.insert(event.name.clone(), Switch { is_on: false, was_in_hours: is_in_hours });
            return Some(if event.hours.is_some() { is_in_hours } else { event.starts_on });
        };
        (std::mem::replace(&mut switch.was_in_hours, is_in_hours) != is_in_hours).then_some(is_in_hours)
    }
}
