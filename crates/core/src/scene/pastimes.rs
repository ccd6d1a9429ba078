//! Busy goals, which send idle NPCs to spots by orders that give way to anything else.

use denizen_nav::collision::Probe;
use glam::Vec3;

use super::Stage;
use super::run::March;
use super::state::SceneMemory;
use crate::brain::{Order, SpotQuery};
use crate::event::Layer;
use crate::level::{BusyData, PASTIME};
use crate::logic::{Handle, Input, Targets};
use crate::population::PopulationView;
use crate::spots::word_key;
use crate::value::Id;

/// Seconds between searches.
const PERIOD: f32 = 2.0;

impl Stage<'_> {
    pub(super) fn work_busy(&mut self, entity: u32, data: &BusyData, input: Input<'_>) {
        let is_active = match input.name {
            "ForceNPCToActBusy" => return self.force_busy(entity, input),
            "Activate" => true,
            "Deactivate" => false,
            _ => !self.instance(entity).is_enabled,
        };
        self.logic().set_enabled(entity, is_active);
        if is_active {
            return self.ring_busy(entity, data);
        }
        for march in self.sent_by(entity) {
            _ = self.live().release(march.id);
        }
    }

    /// Those who are still under its orders.
    fn sent_by(&mut self, entity: u32) -> Vec<March> {
        let mut marches = self.take_marches(entity);
        marches.retain(|march| self.is_under(march.id, march.order));
        *self.memory(entity) = SceneMemory::Marches(marches.clone());
        marches
    }

    /// Its parameter names an NPC, and then perhaps a hint.
    fn force_busy(&mut self, entity: u32, input: Input<'_>) {
        let mut words = input.parameter.split_whitespace();
        if let Some(&id) = self.npcs_called(words.next().unwrap_or_default()).0.first()
            && self.npcs.minds[id.slot()].layer < Layer::Scene
        {
            self.send_to_spot(entity, id, words.next().unwrap_or(PASTIME), f32::INFINITY, false);
        }
    }

    pub(super) fn ring_busy(&mut self, entity: u32, data: &BusyData) {
        if !self.instance(entity).is_enabled {
            return;
        }
        self.sent_by(entity);
        for id in self.npcs_called(&self.as_meant_by(entity, &data.actor)).0 {
            let is_idle = self.npc(id).is_ok_and(|npc| {
                npc.layer() == Layer::Own
                    && npc.enemy().is_none()
                    && npc.mind.rare.sleep.is_none()
                    && npc.leader().is_none()
                    && !npc.is_dormant()
            });
            if is_idle {
                self.send_to_spot(entity, id, PASTIME, data.range, data.visible_only);
            }
        }
        self.logic().set_alarm(entity, PERIOD);
    }

    fn send_to_spot(&mut self, entity: u32, id: Id, tag: &str, radius: f32, must_see: bool) {
        let mut order = None;
        self.live().as_me_now(id, |me| {
            let query = SpotQuery { tag: word_key(tag), centre: me.agent().position(), radius };
            let is_seen = |place: Vec3| {
                me.world.space.is_clear(me.body().eyes().into(), place + Vec3::Y * 0.5, Probe::Sight)
            };
            let found = me.spots_for(query).find(|(_, spot)| !must_see || is_seen(spot.position.into()));
            order = found.map(|(spot, _)| Order::pastime(spot).speed(me.walk_speed()));
        });
        if let Some(order) = order.and_then(|order| self.order_for(entity, id, order)) {
            // It claims the spot now, or the next who is sent would be sent to the same.
            self.live().as_me_now(id, |me| me.act());
            let mut marches = self.take_marches(entity);
            marches.push(March {
                id,
                order,
                goal: Handle::Entity(entity),
                health: 0.0,
                enemy: None,
                has_arrived: Some(false),
            });
            *self.memory(entity) = SceneMemory::Marches(marches);
        }
    }

    /// An NPC has begun or ceased to use a spot.
    pub(super) fn note_spot_used(&mut self, id: Id, is_using: bool) {
        let copies = |&entity: &u32| self.circuit().instances.copies_of(entity);
        for entity in self.catalog.wiring.busy_goals.iter().flat_map(copies).collect::<Vec<_>>() {
            let order = self.npc(id).ok().and_then(|npc| npc.mind.assignment.as_ref()?.id);
            let SceneMemory::Marches(marches) = self.memory(entity) else { continue };
            let is_its = |march: &&mut March| {
                march.id == id
                    && if is_using { Some(march.order) == order } else { march.has_arrived == Some(true) }
            };
            if let Some(march) = marches.iter_mut().find(is_its) {
                march.has_arrived = Some(is_using);
                let output = if is_using { "OnNPCStartedBusy" } else { "OnNPCFinishedBusy" };
                self.logic().post_output(Handle::Entity(entity), output, Some(id));
            }
        }
    }
}
