//! An assault: to a rally point, and on the cue from one assault point to the next.

use super::Stage;
use super::goals::{Duty, PERIOD, Phase};
use crate::brain::Order;
use crate::conditions::HEAR_COMBAT;
use crate::level::{AssaultCue, Device, StationData};
use crate::logic::{Handle, Places, Targets};
use crate::movement::Tether;
use crate::population::PopulationView;

/// One who is this many metres beyond its tether, after a grenade or a diversion, is sent back.
const STRAYED: f32 = 2.5;

impl<'a> Stage<'a> {
    fn station(&self, entity: u32) -> Option<&'a StationData> {
        if let Device::Station(data) = self.catalog.wiring.device(entity) { Some(data) } else { None }
    }

    fn stations_called(&self, asker: u32, name: &str, is_rally: bool) -> Vec<u32> {
        let named = self.entities_called(&self.as_meant_by(asker, name)).into_iter();
        let suits = |&found: &u32| {
            self.instance(found).is_present
                && self.station(found).is_some_and(|data| data.is_rally == is_rally)
        };
        named.filter(suits).collect()
    }

    fn pick(&mut self, among: &[u32]) -> Option<u32> {
        let draw = if among.len() > 1 { self.logic().random() } else { 0.0 };
        among.get((draw * among.len() as f32) as usize).copied()
    }

    /// Of the free ones with the highest priority, the nearest.
    pub(super) fn take_rally_point(
        &mut self,
        goal: u32,
        duty: &mut Duty,
        name: &str,
        at_random: bool,
        all: &[Duty],
    ) {
        let mut free = self.stations_called(goal, name, true);
        free.retain(|&point| all.iter().all(|other| other.station != Some(point)));
        let priority = |point: u32| self.station(point).map_or(0.0, |data| data.priority);
        free.sort_by(|&a, &b| {
            priority(b)
                .total_cmp(&priority(a))
                .then(self.distance_to(a, duty.id).total_cmp(&self.distance_to(b, duty.id)))
        });
        duty.station = if at_random { self.pick(&free) } else { free.first().copied() };
        if duty.station.is_some() {
            duty.enter(Phase::Going);
        }
    }

    pub(super) fn assault(&mut self, duty: &mut Duty, cue: AssaultCue, is_cued: bool) {
        let Some((point, data)) = duty.station.and_then(|point| Some((point, self.station(point)?))) else {
            return;
        };
        let (place, _) = self.place_of(Handle::Entity(point)).unwrap_or_default();
        let (actor, sees_enemy) = (Some(Handle::Being(duty.id)), self.sees_enemy(duty.id));
        let is_cleared = self.setting(point, "SetForceClear") == Some(true)
            || (sees_enemy && self.setting(point, "SetClearOnContact").unwrap_or(data.clears_on_contact));
        let is_near =
            |enemy| data.diversion_radius.is_none_or(|radius| self.distance_to(point, enemy) <= radius);
        if is_cleared || (data.is_rally && is_cued && duty.phase == Phase::Going) {
            return self.move_on(duty, point, data);
        }
        if self.setting(point, "SetAllowDiversion").unwrap_or(data.allows_diversion)
            && self.enemy_of(duty.id).is_some_and(is_near)
        {
            duty.waited = 0.0;
            return self.discharge(duty);
        }
        if duty.order.is_some() {
            return;
        }
        if duty.phase == Phase::Going && self.has_reached(duty.id, place) {
            duty.enter(Phase::Arrived);
            self.logic().output(point, "OnArrival", actor);
        }
        if duty.phase == Phase::Going || self.distance_to(point, duty.id) > data.tolerance + STRAYED {
            self.tether(duty, None);
            return self.send(duty, Order::move_to(place.into()), true);
        }
        self.tether(duty, Some(Tether { centre: place, radius: data.tolerance, is_strict: data.is_strict }));
        let hears_gunfire = || self.npc(duty.id).is_ok_and(|npc| npc.mind.conditions & HEAR_COMBAT != 0);
        let has_cue = is_cued || cue == AssaultCue::None || (cue == AssaultCue::Gunfire && hears_gunfire());
        if data.is_rally && duty.phase == Phase::Arrived && has_cue {
            duty.enter(Phase::Cued);
        }
        let is_counting = if data.is_rally { duty.phase == Phase::Cued } else { !sees_enemy };
        if data.clears_on_arrival || (is_counting && data.wait.is_some_and(|wait| duty.waited >= wait)) {
            return self.move_on(duty, point, data);
        }
        duty.waited = if is_counting { duty.waited + PERIOD } else { 0.0 };
    }

    fn move_on(&mut self, duty: &mut Duty, point: u32, data: &StationData) {
        self.discharge(duty);
        let next =
            data.next.as_ref().map(|name| self.stations_called(point, name, false)).unwrap_or_default();
        duty.station = self.pick(&next);
        duty.enter(if duty.station.is_some() { Phase::Going } else { Phase::Done });
        if data.next.is_none() && !data.is_rally {
            self.logic().output(point, "OnAssaultClear", Some(Handle::Being(duty.id)));
        }
    }
}
