//! How pools fill the world.

use denizen_nav::crowd::Grounding;

use super::Spawner;
use super::ledger::Tenant;
use super::table::MOST_AS_WRITTEN;
use crate::error::Result;
use crate::event::EventKind;
use crate::value::{Id, within};

/// Seconds until a point tries again, when the world is full.
const RETRY: f32 = 10.0;

impl Spawner<'_> {
    pub(crate) fn fill_pools(&mut self) -> Result<()> {
        self.live().watch_game_events();
        self.directors.spawning_mut().pools(self.npcs.clock).open(&self.npcs.calendar);
        self.follow_game_events();
        while let Some(point) = self.pools().next_due() {
            self.fill_point(point)?;
        }
        Ok(())
    }

    pub(crate) fn run_spawns(&mut self) {
        self.follow_game_events();
        while let Some(point) = self.pools().next_due() {
            self.end_wait(point);
        }
    }

    pub fn skip_downtime(&mut self, seconds: f64) -> Result<()> {
        within("the downtime", seconds as f32, 0.0, f32::MAX)?;
        let ticks = (seconds * f64::from(self.npcs.clock.rate)).round() as u64;
        self.pools().hasten(ticks);
        Ok(())
    }

    /// Only for a point that is pending.
    pub(super) fn end_wait(&mut self, point: u32) {
        if let Err(error) = self.fill_point(point) {
            self.pools().put_off(point, RETRY);
            self.live().record(None, None, EventKind::Fault { error });
        }
    }

    /// Spawns a point's NPC or object. An NPC for which the pool has no room is left outside it.
    pub(super) fn fill_point(&mut self, point: u32) -> Result<Option<Id>> {
        let tables = self.tables();
        if tables.entry(point).is_object {
            if self.pools().occupy(point, Tenant::Object) {
                self.announce_object(point, true);
            }
            return Ok(None);
        }
        // It passed when it was added. Keeping only the spawn as written keeps a table plain data.
        let mut ready = tables.entry(point).spawn.check(self.npcs.catalog)?;
        ready.squad = tables.squad(point).cloned();
        if tables.entry(point).formation.as_ref().is_some_and(|formation| formation.1.follows) {
            let graph = &self.npcs.catalog.species(ready.species).graph;
            let marching = graph.state_named("formation").ok().filter(|_| ready.default_state == 0);
            ready.default_state = marching.unwrap_or(ready.default_state);
        }
        if let Grounding::On(place) = tables.entry(point).grounding(self.npcs.catalog, &self.npcs.space) {
            ready.ground = Some(place);
        }
        // Or respawns would scatter neighbours all over memory.
        let (slots, points) = (self.npcs.roster.beings().len() as u64, u64::from(tables.point_count()));
        if points > MOST_AS_WRITTEN as u64 {
            ready.slot = Some((u64::from(point) * slots / points) as usize);
        }
        let id = self.live().spawn_ready(&ready)?;
        self.pools().occupy(point, Tenant::Npc(id));
        self.form_up(point);
        if !self.npcs.roster.get(id).is_some_and(|being| being.is_alive()) {
            self.directors.vacate_point(id, self.npcs.clock);
        }
        Ok(Some(id))
    }

    pub(super) fn announce_object(&mut self, point: u32, present: bool) {
        let entry = self.tables().entry(point);
        let (arrival, class) = (&entry.spawn.arrival, entry.kind.clone());
        let event = EventKind::Object {
            class,
            key: arrival.key,
            position: arrival.position,
            yaw: arrival.yaw,
            present,
        };
        let identity = entry.identity.clone();
        self.live().record(None, Some(identity), event);
    }

    /// Someone is alive again.
    pub(crate) fn reclaim_point(&mut self, id: Id) {
        let Some(point) = self.ledger().origin(id) else { return };
        if !self.pools().occupy(point, Tenant::Npc(id)) {
            self.directors.spawning_mut().ledger.set_origin(id, None);
            return;
        }
        self.form_up(point);
        if let Some(squad) = self.tables().squad(point).cloned()
            && let Err(error) = self.live().set_squad(id, &squad)
        {
            self.live().tell(id, EventKind::Fault { error });
        }
    }
}
