//! Respawn deadlines as rows, for a server's own database.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::ledger::{NEVER, Tenant};
use super::restore::{Deadline, Restoration};
use super::table::Member;
use super::{Spawner, Spawning};
use crate::clock::Clock;
use crate::error::{Problem, Result, Severity};
use crate::event::{Event, EventKind};
use crate::value::invalid;

/// A point that its pool has drawn, and when it is due.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Respawn {
    /// The point's [`identity`](crate::SpawnPoint::identity).
    pub point: String,
    /// The name of its pool, unless that is private. An import does not read it.
    pub pool: Option<String>,
    /// In seconds on the host's clock. `None` for one that never comes back.
    pub due: Option<f64>,
    /// It was occupied, and the row only keeps the draw.
    pub is_present: bool,
}

impl Respawn {
    /// A row as it was read back.
    pub fn new(point: &str, due: Option<f64>) -> Self {
        Self { point: point.to_owned(), pool: None, due, is_present: false }
    }

    /// Whether the point was occupied.
    #[must_use]
    pub fn present(self, is_present: bool) -> Self {
        Self { is_present, ..self }
    }
}

impl Spawner<'_> {
    pub fn import_respawns(&mut self, rows: &[Respawn], now: f64) -> Result<Vec<Problem>> {
        check_time("the time now", now)?;
        let (mut restoration, mut seen, mut skipped) = (Restoration::default(), BTreeSet::new(), Vec::new());
        let mut pools = self.pools();
        for (Respawn { point: identity, due, is_present, .. }, number) in rows.iter().zip(1usize..) {
            let row = || format!("row {number} (`{identity}`)");
            if !seen.insert(identity) {
                return Err(invalid(format!("{} is for the same point as an earlier row", row())));
            }
            let due = due
                .map(|due| check_time(format_args!("the time of row {number} (`{identity}`)"), due))
                .transpose()?;
            // In doubles, since a week in seconds is too much for a float to keep the tick.
            let ticks = |due: f64| ((due - now) * f64::from(pools.clock.rate)).round() as u64;
            let due = due.map_or(NEVER, |due| pools.clock.tick.saturating_add(ticks(due)));
            let point = pools.tables.identified(identity).ok_or_else(|| "there is no such entry".to_owned());
            let deadline = point.map(|point| Deadline { point, due, was_present: *is_present });
            if let Err(reason) = deadline.and_then(|deadline| restoration.add(deadline, &pools)) {
                skipped.push(Problem::new(
                    Severity::Warning,
                    format!("{} was skipped: {reason}", row()),
                    "",
                    None,
                ));
            }
        }
        let evicted = restoration.apply(&mut pools);
        self.withdraw(&evicted);
        self.run_spawns();
        Ok(skipped)
    }

    /// Takes away NPCs and objects that have lost their points. The host hears nothing of one whose arrival it
    /// has not heard of yet.
    fn withdraw(&mut self, evicted: &[(u32, Tenant)]) {
        let arrival = |event: &Event| match event.kind {
            EventKind::Spawned { .. } => event.id,
            _ => None,
        };
        let unheard: BTreeSet<_> = self.npcs.unheard().iter().filter_map(arrival).collect();
        let (mut npcs, mut objects) = (BTreeSet::new(), BTreeSet::new());
        for &(point, tenant) in evicted {
            if let Tenant::Npc(id) = tenant {
                self.live().take_out(id, "imported respawn times took its slot");
                if unheard.contains(&id) {
                    npcs.insert(id);
                }
            } else {
                objects.insert(self.tables().entry(point).identity.clone());
            }
        }
        self.npcs.drop_intents(&npcs);
        self.npcs.unheard().retain(|event| match (&event.kind, &event.name) {
            (EventKind::Object { present: true, .. }, Some(identity)) => !objects.remove(identity),
            _ => event.id.is_none_or(|id| !npcs.contains(&id)),
        });
        for &(point, _) in evicted {
            if objects.contains(&self.tables().entry(point).identity) {
                self.announce_object(point, false);
            }
        }
    }
}

fn check_time(what: impl std::fmt::Display, seconds: f64) -> Result<f64> {
    if seconds.is_finite() {
        Ok(seconds)
    } else {
        Err(invalid(format!("{what} is {seconds}; it must be finite")))
    }
}

impl Spawning {
    pub fn export(&self, now: f64, clock: Clock) -> Result<Vec<Respawn>> {
        check_time("the time now", now)?;
        let (tables, ledger) = (self.tables(), &self.ledger);
        let won_a_draw = |point| {
            tables.pools_round(point).any(|pool| tables.pool(pool).cap != u32::MAX)
                && tables.lineage(point).all(|member| ledger.seat(member).is_eligible)
        };
        let rows = self.points(clock).filter_map(|point| {
            let (due, is_present) = match ledger.tenant(point.index) {
                Tenant::Due(NEVER) => (None, false),
                Tenant::Due(tick) => (Some(now + clock.seconds_at(tick.saturating_sub(clock.tick))), false),
                Tenant::Npc(_) | Tenant::Object if won_a_draw(Member::Point(point.index)) => {
                    (Some(now), true)
                }
                _ => return None,
            };
            Some(Respawn {
                point: point.identity().to_owned(),
                pool: point.pool().map(str::to_owned),
                due,
                is_present,
            })
        });
        Ok(rows.collect())
    }
}
