//! The time of day, and keeping the dormant where their routines would have them.
//!
//! A dormant NPC with a routine wakes for a moment when that moves on. It thinks, and skips any walk that no player is
//! near either end of.

use denizen_nav::crowd::{Status, Travel};
use denizen_nav::math::flat;
use glam::Vec3;

use super::live::Live;
use super::view::PopulationView;
use crate::brain::LAG;
use crate::calendar::{NUDGE, hour_of};
use crate::dormancy::MARGIN;
use crate::error::Result;
use crate::event::EventKind;
use crate::spots::VisitPhase;
use crate::value::Id;

/// In one tick, since each may cost a path.
const MOST_WOKEN: usize = 64;
/// The least seconds between looks at one who is part of the way through a stretch.
const FIRST_LOOK: f64 = 2.0;

impl Live<'_> {
    pub fn set_hour(&mut self, hour: f32) -> Result<()> {
        if self.state.calendar.set_hour(hour, self.catalog.hours, self.state.clock)? > NUDGE {
            // Time has been skipped, so they have had long enough to get anywhere.
            self.wake_sleepers(usize::MAX, true);
        }
        Ok(())
    }

    pub fn set_day_length(&mut self, seconds: f32) -> Result<()> {
        self.state.calendar.set_day_length(seconds, self.catalog.hours, self.state.clock)
    }

    pub(crate) fn switch_game_event(&mut self, name: &str, is_on: bool) -> Result<()> {
        let event = self.catalog.game_event(name)?;
        if self.state.calendar.switch(event, is_on) {
            self.record(None, None, EventKind::GameEvent { event: event.name.clone(), on: is_on });
        }
        Ok(())
    }

    pub(crate) fn watch_game_events(&mut self) {
        let hour = hour_of(self.frozen().hours_at(self.state.clock.seconds_at(self.tick())));
        for event in self.catalog.game_events.values() {
            if let Some(is_on) = self.state.calendar.due(event, hour) {
                _ = self.switch_game_event(&event.name, is_on);
            }
        }
    }

    /// As the one who lags most has it.
    fn latest_hours(&self) -> f64 {
        self.frozen().hours_at(self.state.clock.seconds_at(self.tick()) - LAG)
    }

    pub(super) fn keep_routines(&mut self) {
        if self.state.calendar.has_sleepers() {
            self.wake_sleepers(MOST_WOKEN, false);
        }
    }

    fn wake_sleepers(&mut self, most: usize, skips_any_walk: bool) {
        let hours = self.latest_hours();
        for _ in 0..most {
            let Some(id) = self.state.calendar.take_due(hours) else { break };
            if self.npc(id).is_ok_and(|npc| npc.is_dormant() && npc.is_alive()) {
                self.as_me_now(id, |me| me.think(0));
                self.skip_walk(id, skips_any_walk);
            }
        }
    }

    /// For one with a routine who is about to fall dormant. Says whether it may.
    pub(super) fn settle_routine(&mut self, id: Id) -> bool {
        if self.state.minds[id.slot()].thought_on.is_none() || !self.skip_walk(id, false) {
            return false;
        }
        let (world, hours, mind) = (self.frozen(), self.latest_hours(), &self.state.minds[id.slot()]);
        let changes =
            world.species_of(id).and_then(|species| species.graph.changes_round(&mind.frames, hours));
        let is_settled =
            mind.rare.visit.is_some_and(|visit| visit.phase == VisitPhase::Acting && visit.until == u64::MAX);
        let now = self.state.clock.seconds_at(self.tick());
        let soonest = world.hours_at(now + FIRST_LOOK) - world.hours_at(now);
        let wait = match changes {
            Some([_, left]) if is_settled || soonest <= 0.0 => left,
            // It may have more steps to take. One that never runs out of them is looked at ever less often.
            Some([age, left]) => left.min((age * 0.5).max(soonest)),
            // Something has called it away from its routine.
            None => 1.0,
        };
        self.state.calendar.wake_at(hours + wait, id);
        true
    }

    /// Says whether it has no way left to go.
    fn skip_walk(&mut self, id: Id, is_unwatched: bool) -> bool {
        let (world, agent) = (self.frozen(), &self.state.crowd.agents()[id.slot()]);
        let is_going =
            matches!(agent.status(), Status::Planning | Status::Moving) && !agent.body().host_driven;
        let Some((goal, species)) = agent.goal().filter(|_| is_going).zip(world.species_of(id)) else {
            return true;
        };
        let end = if agent.body().travel == Travel::Walk {
            let mut navigator = world.navigator(species);
            navigator.limits.partial = true;
            let path = navigator.path(agent.position().into(), goal.point.into());
            path.ok().and_then(|path| Some(Vec3::from(path.points.last()?.position)))
        } else {
            Some(goal.point)
        };
        let Some(end) = end else { return true };
        let reach = self.catalog.dormancy.dormant.unwrap_or(f32::INFINITY) + MARGIN;
        let is_near = |id: &Id| flat(world.agents[id.slot()].position() - end).length() <= reach;
        if !is_unwatched && world.players.iter().any(is_near) {
            return false;
        }
        self.relocate(id, end);
        true
    }
}
