//! Each entity's one alarm, and the time that delays are counted from.

use super::circuit::Handle;
use super::queue::{Moment, Trail};
use super::targets::Targets;
use super::{Direction, Entities};
use crate::level::Device;
use crate::population::PopulationView;

impl Entities<'_> {
    /// When what is being acted on was due, which is within a tick of the clock.
    pub(super) fn now(&self) -> Moment {
        let clock = self.npcs.clock;
        let earliest = Moment::of(clock.tick.saturating_sub(1), clock);
        self.circuit().cause.map_or(Moment::of(clock.tick, clock), |(due, _)| due.max(earliest))
    }

    /// The tick and the moment after a delay. The tick is never this one.
    pub(super) fn later(&self, seconds: f32) -> (u64, Moment) {
        let due = self.now().after(seconds);
        (due.tick(self.npcs.clock).max(self.tick() + 1), due)
    }

    /// Has `ring` called for an entity after a time, and on the next tick at the soonest. It has one alarm.
    pub(crate) fn set_alarm(&mut self, entity: u32, seconds: f32) {
        let (tick, due) = self.later(seconds);
        self.replace_alarm(entity, tick, due);
    }

    fn replace_alarm(&mut self, entity: u32, tick: u64, due: Moment) {
        self.clear_alarm(entity);
        self.instance_mut(entity).alarm = Some((tick, due));
        self.circuit_mut().alarms.insert((tick, due, entity));
    }

    /// Says whether it had one.
    pub(crate) fn clear_alarm(&mut self, entity: u32) -> bool {
        let alarm = self.instance_mut(entity).alarm.take();
        alarm.is_some_and(|(tick, due)| self.circuit_mut().alarms.remove(&(tick, due, entity)))
    }

    pub(super) fn ring_alarms(&mut self) {
        while let Some(&(_, due, entity)) =
            self.circuit().alarms.first().filter(|alarm| alarm.0 <= self.tick())
        {
            self.clear_alarm(entity);
            self.circuit_mut().cause = Some((due, Trail::default()));
            self.ring(entity);
            self.hear_news();
        }
        self.circuit_mut().cause = None;
    }

    /// Has an entity's alarm ring in this tick.
    pub fn hasten_alarm(&mut self, entity: u32) {
        self.replace_alarm(entity, self.tick(), self.now());
    }

    /// An entity's alarm is due.
    fn ring(&mut self, entity: u32) {
        let catalog = self.catalog;
        match catalog.wiring.device(entity) {
            Device::Trigger(_) => self.remove_entity(entity),
            &Device::Auto { once } => self.ring_auto(entity, once),
            Device::Relay { .. } => self.output(entity, "OnSpawn", Some(Handle::Entity(entity))),
            Device::Timer { .. } => self.ring_timer(entity),
            Device::Maker(maker) => self.ring_maker(entity, maker),
            Device::Door(door) => self.move_door(entity, door.rests_open()),
            Device::Button { .. } => self.release_button(entity, None),
            Device::Relationship(relationship) => self.apply_relationship(entity, relationship, None, None),
            Device::Scene(_)
            | Device::Sentence(_)
            | Device::Directive(_)
            | Device::Busy(_)
            | Device::Performance { .. }
            | Device::Goal(_) => self.stage(entity, Direction::Alarm),
            _ => {}
        }
    }
}
