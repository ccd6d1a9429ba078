//! An NPC's own say over its route and its home.

use super::Me;
use crate::error::Result;
use crate::movement::{Route, Waypoint};
use crate::value::{position, within};

impl Me<'_> {
    /// Where it goes back to.
    pub fn home(&self) -> [f32; 3] {
        self.mind.home.into()
    }

    /// Sets where it goes back to, and if that is given, how far from there a mob with no waypoints roams.
    pub fn set_home(&mut self, home: [f32; 3], wander: Option<f32>) -> Result<()> {
        let wander = within("the wander radius in metres", wander.unwrap_or(self.mind.wander), 0.0, 1000.0)?;
        (self.mind.home, self.mind.wander) = (position("the home", home)?, wander);
        Ok(())
    }

    /// Takes a new route at once, as [`World::set_waypoints`](crate::World::set_waypoints) gives one.
    pub fn set_waypoints(&mut self, waypoints: &[Waypoint]) -> Result<()> {
        self.mind.route = Route::out_and_back(waypoints)?;
        Ok(())
    }

    /// Stands where it is on its route, or with `false` goes on to the stop that it was making for.
    pub fn pause_route(&mut self, is_paused: bool) {
        if let Some(route) = &mut self.mind.route {
            route.set_paused(is_paused);
        }
    }
}
