//! An NPC that leads the player somewhere, waiting for them and going back for them.

use denizen_nav::math::heading;

use super::Stage;
use super::goals::{Duty, PERIOD, Phase};
use crate::brain::Order;
use crate::level::LeadData;
use crate::logic::{Handle, Places, Targets};
use crate::population::PopulationView;
use crate::roster::Facing;

/// The player lags beyond this many times the distance at which they are close.
const LAGGING: f32 = 4.0;
/// Seconds for which it waits for one who lags, before it goes back.
const PATIENCE: f32 = 3.0;

impl Stage<'_> {
    pub(super) fn lead(&mut self, entity: u32, duty: &mut Duty, data: &LeadData) {
        let place_of = |name: &str| self.place_of(*self.called(&self.as_meant_by(entity, name)).first()?);
        let (goal, wait_at) = (place_of(&data.goal), data.wait_at.as_deref().and_then(place_of));
        let player =
            self.npcs.roster.players().iter().copied().find(|&id| self.frozen().living(id).is_some());
        let is_fighting = self.enemy_of(duty.id).is_some() && !data.leads_in_combat;
        let Some(((goal, yaw), player)) = goal.zip(player).filter(|_| !is_fighting) else {
            return self.recall(duty);
        };
        let (mine, theirs) = (self.feet_of(duty.id), self.feet_of(player));
        let (apart, is_ahead) = (mine.distance(theirs), theirs.distance(goal) < mine.distance(goal));
        let is_in_sight = self.npcs.space.is_in_sight(
            self.frozen().at_slot(duty.id.slot()).eyes().into(),
            self.frozen().at_slot(player.slot()).eyes().into(),
        );
        let lags = apart > data.close * LAGGING && !is_ahead;
        let fetched_within = data.retrieve.unwrap_or(data.close).max(data.close);
        let next = match duty.phase {
            Phase::Starting => match wait_at.filter(|_| !is_ahead) {
                Some((place, _)) if !data.wait_distance.map_or(is_in_sight, |distance| apart < distance) => {
                    if !self.has_reached(duty.id, place) {
                        self.send(duty, Order::move_to(place.into()), data.runs);
                    }
                    Phase::Starting
                }
                _ if lags && data.retrieve.is_some() => Phase::Fetching,
                _ => Phase::Going,
            },
            Phase::Fetching if is_ahead || (apart <= fetched_within && is_in_sight) => Phase::Going,
            Phase::Fetching => {
                self.send(duty, Order::approach(player).range(0.0, fetched_within * 0.9), true);
                Phase::Fetching
            }
            Phase::Going if self.has_reached(duty.id, goal) && duty.order.is_none() => {
                self.npcs.face(
                    duty.id,
                    if data.faces_as_goal {
                        Facing::Direction(heading(yaw))
                    } else {
                        Facing::towards(theirs - mine)
                    },
                );
                self.logic().output(entity, "OnArrival", Some(Handle::Entity(entity)));
                self.logic().output(entity, "OnArrivalDone", Some(Handle::Entity(entity)));
                Phase::Arrived
            }
            Phase::Going if lags => {
                self.recall(duty);
                self.npcs.face(duty.id, Facing::towards(theirs - mine));
                duty.waited += PERIOD;
                if duty.waited > PATIENCE && data.retrieve.is_some() { Phase::Fetching } else { Phase::Going }
            }
            Phase::Going => {
                duty.waited = 0.0;
                self.send(duty, Order::move_to(goal.into()), data.runs);
                Phase::Going
            }
            _ if data.success.is_some_and(|distance| apart < distance) && self.has_reached(duty.id, goal) => {
                self.conclude_lead(entity, true);
                Phase::Done
            }
            _ => {
                if !self.has_reached(duty.id, goal) {
                    self.send(duty, Order::move_to(goal.into()), data.runs);
                }
                Phase::Arrived
            }
        };
        if next != duty.phase {
            self.recall(duty);
            duty.enter(next);
        }
    }

    pub(super) fn conclude_lead(&mut self, entity: u32, is_success: bool) {
        for output in [if is_success { "OnSuccess" } else { "OnFailure" }, "OnDone"] {
            self.logic().output(entity, output, Some(Handle::Entity(entity)));
        }
    }
}
