//! Turns entries and pools into a table, or refuses them all.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::entry::{SpawnEntry, SpawnPool};
use super::formations::refuse_ring;
use super::links;
use super::plan::SpawnRules;
use super::table::{During, Entry, Member, Pool, SpawnTable, Tables};
use crate::brain::Catalog;
use crate::error::{Error, ErrorKind, Result};
use crate::level::Frame;
use crate::value::{MOST_SLOTS, invalid, within};

pub(super) const MOST_WEIGHT: f32 = 1e6;
/// Pools nest this deep, which bounds the recursion of their rules.
pub(super) const DEEPEST: usize = 16;

impl SpawnTable {
    /// A table that goes on from `earlier`, whose pools and entries it may name.
    pub(crate) fn after(
        earlier: Tables<'_>,
        entries: Vec<SpawnEntry>,
        pools: &[SpawnPool],
        catalog: &Catalog,
    ) -> Result<Self> {
        let known = (earlier.point_count() + earlier.pool_count()) as usize;
        if known + entries.len() + pools.len() > MOST_SLOTS {
            return Err(Error::new(ErrorKind::Limit, format!("more than {MOST_SLOTS} entries and pools")));
        }
        let mut table = Self { entries: Vec::with_capacity(entries.len()), ..Self::default() };
        table.add_pools(earlier, pools, catalog)?;
        let (mut namesakes, mut links) = (BTreeMap::new(), Vec::new());
        let mut formations = Vec::new();
        for mut entry in entries {
            let point = earlier.point_count() + table.entries.len() as u32;
            if let Some(boss) = entry.boss.clone() {
                links.push(links::Link { point, boss, written: entry.written.clone() });
            }
            if let Some(formation) = entry.formation.take() {
                formations.push((point, formation, entry.written.clone()));
            }
            let checked = check_entry(entry, table.following(earlier), catalog, &mut namesakes)?;
            table.push_entry(point, checked);
        }
        for link in &links {
            let boss = link.resolve(table.following(earlier))?;
            table.entries[(link.point - earlier.point_count()) as usize].boss = Some(boss);
        }
        links::refuse_rings(&links, table.following(earlier))?;
        for (point, formation, written) in &formations {
            let place = formation.resolve(*point, table.following(earlier));
            let place = place.map_err(|error| written.blame("formation_leader", error))?;
            if let Some((leader, _)) = place {
                table.followers.insert((leader, *point));
            }
            table.entries[(point - earlier.point_count()) as usize].formation = place.map(Box::new);
        }
        for (point, _, written) in &formations {
            refuse_ring(*point, table.following(earlier))
                .map_err(|error| written.blame("formation_leader", error))?;
        }
        Ok(table)
    }

    fn following<'a>(&'a self, Tables([first, second]): Tables<'a>) -> Tables<'a, 3> {
        Tables([first, second, self])
    }

    fn add_pools(&mut self, earlier: Tables<'_>, pools: &[SpawnPool], catalog: &Catalog) -> Result<()> {
        for (pool, index) in pools.iter().zip(earlier.pool_count()..) {
            let SpawnPool { name, written, .. } = pool;
            if name.is_empty() {
                return Err(written.blame("pool", invalid("a pool needs a name")));
            }
            if self.following(earlier).find_pool(name).is_some() {
                return Err(written.blame("pool", invalid(format!("there is already a pool `{name}`"))));
            }
            self.pools_by_name.insert(name.clone(), index);
        }
        for pool in pools {
            let parent = pool.parent.as_deref().map(|name| self.following(earlier).pool_named(name));
            self.pools.push(Pool {
                name: pool.name.clone(),
                cap: if pool.cap == 0 { u32::MAX } else { pool.cap },
                parent: parent.transpose().map_err(|error| pool.written.blame("pool_parent", error))?,
                weight: weight(pool.weight, pool.is_chance)
                    .map_err(|error| pool.written.blame("pool_weight", error))?,
                is_group: pool.is_group,
                starts_active: pool.is_active,
                is_chance: pool.is_chance,
                during: during(pool.during.as_deref(), catalog)
                    .map_err(|error| pool.written.blame("pool_game_event", error))?,
            });
        }
        let all = self.following(earlier);
        let outwards = |index| all.pools_round(Member::Pool(index)).take(DEEPEST);
        let indexed = || pools.iter().zip(earlier.pool_count()..);
        let refuse = |pool: &SpawnPool, fault: &str| {
            Err(pool.written.blame("pool_parent", invalid(format!("the pool `{}` {fault}", pool.name))))
        };
        if let Some((pool, _)) = indexed().find(|&(_, index)| outwards(index).any(|outer| outer == index)) {
            return refuse(pool, "is inside itself");
        }
        if let Some((pool, _)) = indexed().find(|&(_, index)| outwards(index).count() == DEEPEST) {
            return refuse(pool, &format!("is nested more than {DEEPEST} deep"));
        }
        Ok(())
    }
}

/// `namesakes` counts the entries so far that share a kind and a position with an earlier one.
fn check_entry(
    entry: SpawnEntry,
    known: Tables<'_, 3>,
    catalog: &Catalog,
    namesakes: &mut BTreeMap<String, u32>,
) -> Result<Entry> {
    let SpawnEntry { spawn, is_object, written, .. } = entry;
    let written = &written;
    let blame = |field| move |error| written.blame(field, error);
    let kind = SpawnRules::of(catalog).check(&spawn, is_object).map_err(blame("kind"))?;
    let identity = match spawn.arrival.key {
        0 => unused(placed(&kind, spawn.arrival.position, catalog.level.frame()), known, namesakes),
        key if known.identified(&key.to_string()).is_some() => {
            return Err(blame("key")(invalid(format!("another entry already has the key {key}"))));
        }
        key => key.to_string().into(),
    };
    let [least, most] = entry.respawn;
    within("the respawn time", least, 0.0, f32::INFINITY).map_err(blame("respawn_min"))?;
    let longest = if least.is_finite() { f32::MAX } else { f32::INFINITY };
    within("the longest respawn time", most, least, longest).map_err(blame("respawn_max"))?;
    Ok(Entry {
        identity,
        kind,
        spawn,
        is_object,
        respawn: entry.respawn,
        weight: weight(entry.weight, entry.is_chance).map_err(blame("weight"))?,
        autospawns: entry.autospawns,
        pool: entry.pool.map(|name| known.pool_named(&name)).transpose().map_err(blame("pool"))?,
        boss: None,
        is_chance: entry.is_chance,
        during: during(entry.during.as_deref(), catalog).map_err(blame("game_event"))?,
        formation: None,
        source: Some((written.file.clone(), written.line)),
        ground: None,
    })
}

fn weight(weight: f32, is_chance: bool) -> Result<f32> {
    if is_chance {
        within("the percentage", weight, 0.0, 100.0)
    } else {
        within("the weight", weight, 0.0, MOST_WEIGHT)
    }
}

/// A database marks "not" with a minus.
fn during(words: Option<&str>, catalog: &Catalog) -> Result<Option<During>> {
    let Some(words) = words else { return Ok(None) };
    let without = ["not ", "!", "-"].iter().find_map(|mark| words.strip_prefix(mark));
    Ok(Some((catalog.game_event(without.unwrap_or(words).trim())?.name.clone(), without.is_none())))
}

/// Saves and databases hold these, so the form must never change.
fn placed(kind: &str, position: [f32; 3], frame: Frame) -> String {
    // Adding zero turns -0 into 0.
    let [x, y, z] = frame.to_editor(position).map(|part| (f64::from(part) * 100.0).round() / 100.0 + 0.0);
    format!("{kind}@{x},{y},{z}")
}

fn unused(identity: String, known: Tables<'_, 3>, namesakes: &mut BTreeMap<String, u32>) -> Arc<str> {
    if known.identified(&identity).is_none() {
        return identity.into();
    }
    let count = namesakes.entry(identity.clone()).or_insert(1);
    loop {
        *count += 1;
        let numbered = format!("{identity}#{count}");
        if known.identified(&numbered).is_none() {
            return numbered.into();
        }
    }
}
