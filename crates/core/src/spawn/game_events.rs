//! Points and pools that are there only during a game event.

use std::collections::BTreeSet;

use super::Spawner;
use super::ledger::{Stand, Tenant};
use super::table::Member;
use crate::error::Result;
use crate::population::PopulationView;
use crate::value::Id;

impl Spawner<'_> {
    pub fn set_game_event(&mut self, name: &str, is_on: bool) -> Result<()> {
        self.live().switch_game_event(name, is_on)?;
        self.run_spawns();
        Ok(())
    }

    /// Brings in and sends away whatever the events that have begun or ended call for.
    pub(super) fn follow_game_events(&mut self) {
        let switches = Some(self.npcs.calendar.switches());
        if std::mem::replace(&mut self.directors.spawning_mut().followed, switches) != switches {
            let (tables, ledger) = (self.tables(), self.ledger());
            let change = |member: Member| {
                let is_out = tables
                    .during(member)
                    .is_some_and(|(event, is_on)| self.npcs.calendar.is_on(event) != *is_on);
                (ledger.seat(member).is_out != is_out).then_some((member, is_out))
            };
            let mut changes: Vec<(Member, bool)> = tables.members().filter_map(change).collect();
            // Those who go first free the slots of those who come.
            changes.sort_by_key(|&(_, is_out)| !is_out);
            let (going, coming) = changes.split_at(changes.partition_point(|&(_, is_out)| is_out));
            for &(member, _) in going {
                self.pools().switch_by(member, |seat| seat.is_out = true);
            }
            for &(member, _) in going {
                self.dismiss(member);
            }
            for &(member, _) in coming {
                self.pools().switch_by(member, |seat| seat.is_out = false);
            }
            self.refill_round(going);
        }
        for id in std::mem::take(&mut self.directors.spawning_mut().leaving) {
            self.send_away(id);
        }
    }

    /// Nobody died, so the successors of those who went need not wait.
    fn refill_round(&mut self, gone: &[(Member, bool)]) {
        let tables = self.tables();
        let pools: BTreeSet<u32> = gone.iter().filter_map(|&(member, _)| tables.parent(member)).collect();
        for pool in pools {
            self.pools().hasten_unfallen(pool);
        }
    }

    fn dismiss(&mut self, member: Member) {
        match member {
            _ if self.ledger().seat(member).stand != Stand::Present => {}
            Member::Pool(pool) => {
                for inner in self.ledger().pools[pool as usize].urn.members().to_vec() {
                    self.dismiss(inner);
                }
            }
            Member::Point(point) => match self.ledger().tenant(point) {
                Tenant::Npc(id) => self.send_away(id),
                _ => {
                    self.pools().vacate(point);
                    self.announce_object(point, false);
                }
            },
        }
    }

    fn send_away(&mut self, id: Id) {
        let (tables, ledger) = (self.tables(), self.ledger());
        let is_out =
            |point: u32| tables.lineage(Member::Point(point)).any(|member| ledger.seat(member).is_out);
        let is_due = self.frozen().living(id).is_some() && ledger.origin(id).is_some_and(is_out);
        if is_due && !self.live().withdraw(id, "its game event is over") {
            self.directors.spawning_mut().leaving.insert(id);
        }
    }
}
