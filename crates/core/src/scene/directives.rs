//! Scripted schedules, which give NPCs something to do without a scene's hold on them.

use smallvec::SmallVec;

use super::run::March;
use super::state::SceneMemory;
use super::{Stage, speed_of};
use crate::brain::Order;
use crate::event::OrderId;
use crate::level::{Device, DirectiveData};
use crate::logic::{Handle, Input, Places, Targets};
use crate::population::PopulationView;
use crate::value::Id;

/// Seconds between looks at those on the march.
const MARCH_CHECK: f32 = 0.1;

/// The settings in which a directive keeps whom it last sent, and that it has found nobody yet.
const LAST_ACTOR: &str = "last";
const IS_SEARCHING: &str = "searching";

/// A goal that is someone is reached from this many metres.
const BESIDE: f32 = 1.6;

impl Stage<'_> {
    pub(super) fn take_marches(&mut self, entity: u32) -> Vec<March> {
        if let SceneMemory::Marches(marches) = self.memory(entity) {
            std::mem::take(marches)
        } else {
            Vec::new()
        }
    }

    pub(super) fn is_under(&self, id: Id, order: OrderId) -> bool {
        self.npc(id).is_ok_and(|npc| {
            npc.mind.assignment.as_ref().is_some_and(|assignment| assignment.id == Some(order))
        })
    }

    pub(super) fn work_directive(&mut self, entity: u32, data: &DirectiveData, input: Input<'_>) {
        if input.name == "StopSchedule" {
            self.logic().keep_setting(entity, IS_SEARCHING, "false");
            let mut marches = self.take_marches(entity);
            marches.retain(|march| self.is_under(march.id, march.order));
            for march in marches {
                _ = self.live().release(march.id);
            }
            return;
        }
        self.start_directive(entity, data, input.activator, input.caller);
    }

    /// The first entity of that name, or else the first hint of that group.
    fn goal_of(
        &self,
        entity: u32,
        data: &DirectiveData,
        activator: Option<Handle>,
        caller: Option<Handle>,
    ) -> Option<Handle> {
        let named = self.resolve(&self.as_meant_by(entity, &data.goal), activator, caller).first().copied();
        let is_in_group = |&hint: &u32| {
            self.catalog
                .wiring
                .entity(hint)
                .key("Group")
                .is_some_and(|group| group.eq_ignore_ascii_case(&data.goal))
        };
        named.or_else(|| {
            self.catalog.wiring.directory.of_class("info_node*").find(is_in_group).map(Handle::Entity)
        })
    }

    fn start_directive(
        &mut self,
        entity: u32,
        data: &DirectiveData,
        activator: Option<Handle>,
        caller: Option<Handle>,
    ) {
        let goal = self.goal_of(entity, data, activator, caller);
        let Some(goal) = goal.filter(|_| self.instance(entity).is_enabled) else { return };
        let mut actors = match data.actor.starts_with('!') {
            true => self.living(&data.actor, activator, caller),
            false => self.npcs_called(&self.as_meant_by(entity, &data.actor)).0,
        };
        actors.retain(|&id| {
            self.npc(id).is_ok() && data.radius.is_none_or(|radius| self.distance_to(entity, id) <= radius)
        });
        let last = self.setting(entity, LAST_ACTOR).map(Id::from_number).filter(|_| data.takes_turns);
        let turn = actors.iter().position(|&id| Some(id) == last).map_or(0, |last| last + 1);
        actors.rotate_left(turn);
        actors.truncate(if data.takes_all { usize::MAX } else { 1 });
        self.logic().keep_setting(entity, IS_SEARCHING, &actors.is_empty().to_string());
        let Some(first) = actors.first() else { return self.logic().set_alarm(entity, MARCH_CHECK) };
        self.logic().keep_setting(entity, LAST_ACTOR, &first.to_number().to_string());
        self.logic().set_enabled(entity, data.is_repeatable);
        let mut marches = self.take_marches(entity);
        for id in actors {
            self.live().as_me_now(id, |me| {
                me.awaken("it was given a schedule");
                if let Some(enemy) = goal.being().filter(|_| data.makes_enemy) {
                    me.raise_threat(enemy, 0.0, false);
                    me.sense_enemy(enemy, "a schedule made them its enemy");
                }
                // A kind may have no state of that name.
                if let Some(state) = &data.state {
                    _ = me.set_state(state);
                }
            });
            if let Some(march) = self.march(id, goal, data) {
                marches.push(march);
            }
        }
        *self.memory(entity) = SceneMemory::Marches(marches);
        self.logic().set_alarm(entity, MARCH_CHECK);
    }

    fn march(&mut self, id: Id, goal: Handle, data: &DirectiveData) -> Option<March> {
        let (npc, runs) = (self.npc(id).ok()?, data.runs?);
        let (health, enemy) = (npc.health(), npc.enemy());
        let speed = speed_of(npc.species, runs);
        let order = match goal {
            Handle::Being(other) => Order::approach(other).range(0.0, BESIDE),
            _ => Order::move_to(self.place_of(goal)?.0.into()),
        };
        Some(March {
            id,
            order: self.live().order(id, order.speed(speed)).ok()?,
            goal,
            health,
            enemy,
            has_arrived: None,
        })
    }

    pub(super) fn ring_directive(&mut self, entity: u32, data: &DirectiveData) {
        let mut going_on = Vec::new();
        for march in self.take_marches(entity) {
            let Ok(npc) = self.npc(march.id) else { continue };
            let is_hurt = data.stops_for_damage && npc.health() < march.health;
            let is_alarmed = data.stops_for_enemies && npc.enemy().is_some() && npc.enemy() != march.enemy;
            match (march.has_arrived, march.goal) {
                (None, _) if !self.is_under(march.id, march.order) => {}
                (None, _) if is_hurt || is_alarmed => _ = self.live().release(march.id),
                (None, _) => going_on.push(march),
                (Some(true), Handle::Entity(corner)) if data.follows_path => {
                    self.logic().pass_corner(march.id, corner);
                    if let Device::Corner(passed) = self.catalog.wiring.device(corner)
                        && let Some(next) = passed.next
                        && let Some(onward) = self.march(march.id, Handle::Entity(next), data)
                    {
                        going_on.push(onward);
                    }
                }
                _ => {}
            }
        }
        if !going_on.is_empty() {
            self.logic().set_alarm(entity, MARCH_CHECK);
        }
        *self.memory(entity) = SceneMemory::Marches(going_on);
        if self.setting(entity, IS_SEARCHING) == Some(true) && !data.actor.starts_with('!') {
            self.start_directive(entity, data, None, None);
        }
    }

    /// A directive whose order has ended gives the next in this same tick.
    pub(super) fn note_order_ended(&mut self, order: OrderId, is_done: bool) {
        let copies = |&entity: &u32| self.circuit().instances.copies_of(entity);
        let directives: SmallVec<[u32; 32]> =
            self.catalog.wiring.directives.iter().flat_map(copies).collect();
        for entity in directives {
            let SceneMemory::Marches(marches) = self.memory(entity) else { continue };
            if let Some(march) = marches.iter_mut().find(|march| march.order == order) {
                march.has_arrived = Some(is_done);
                self.logic().hasten_alarm(entity);
            }
        }
    }
}
