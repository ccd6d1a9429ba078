//! Finds percentages that cannot mean what they say.

use std::collections::BTreeMap;

use super::ground::MOST_NAMED;
use super::table::SpawnTable;
use crate::error::Problem;

impl SpawnTable {
    pub fn doubt_chances(&self) -> Vec<Problem> {
        let (mut problems, mut totals) = (Vec::new(), BTreeMap::<u32, f32>::new());
        for pool in self.pools.iter().filter(|pool| pool.is_chance) {
            *totals.entry(pool.parent.unwrap_or(u32::MAX)).or_default() += pool.weight;
        }
        for entry in self.entries.iter().filter(|entry| entry.is_chance && entry.weight > 0.0) {
            let Some(pool) = entry.pool else {
                if entry.weight < 100.0 {
                    problems.push(entry.warning(format!(
                        "{} has a chance and no pool, so it always spawns; a chance is a share of a pool's draws",
                        entry.kind
                    )));
                }
                continue;
            };
            let total = totals.entry(pool).or_default();
            let before = *total;
            *total += entry.weight;
            // Thirds that were rounded up add up to a little more.
            if before <= 101.0 && *total > 101.0 {
                let name = &self.pools[pool as usize].name;
                problems.push(entry.warning(format!(
                    "the chances in the pool `{name}` add up to over 100, so they count only as weights"
                )));
            }
        }
        problems.truncate(MOST_NAMED);
        problems
    }
}
