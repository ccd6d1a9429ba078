//! Finds each dependant's boss, and refuses links that could hold a point for ever.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::entry::Written;
use super::table::{Member, Tables};
use crate::error::{Error, Result, did_you_mean};
use crate::value::invalid;

pub(super) struct Link {
    pub point: u32,
    pub boss: Arc<str>,
    pub written: Written,
}

impl Link {
    fn blame(&self, error: Error) -> Error {
        self.written.blame("linked_to", error)
    }

    pub fn resolve(&self, tables: Tables<'_, 3>) -> Result<Member> {
        let (word, point) = (&*self.boss, Member::Point(self.point));
        let boss = find(word, tables).map_err(|error| self.blame(error))?;
        if tables.lineage(point).any(|own| own == boss) {
            return Err(
                self.blame(invalid(format!("`{word}` is this entry itself, or a pool that it is in")))
            );
        }
        let shared = tables.pools_round(point).find(|&own| tables.pools_round(boss).any(|pool| pool == own));
        match shared.map(|pool| tables.pool(pool)).filter(|pool| pool.cap != u32::MAX) {
            Some(pool) => Err(self.blame(invalid(format!(
                "it shares the cap of the pool `{}` with its boss `{word}`, and could hold the slot that the boss needs",
                pool.name
            )))),
            None => Ok(boss),
        }
    }
}

pub(super) fn find(word: &str, tables: Tables<'_, 3>) -> Result<Member> {
    let mut named = tables.named(word);
    match (tables.identified(word), named.next(), named.next(), tables.find_pool(word)) {
        (Some(point), ..) | (None, Some(point), None, _) => Ok(Member::Point(point)),
        (.., Some(pool)) => Ok(Member::Pool(pool)),
        (_, Some(_), ..) => {
            Err(invalid(format!("several entries are named `{word}`; link to a key, or to their pool")))
        }
        _ => {
            let names =
                tables.0.iter().flat_map(|table| table.by_name.keys().chain(table.pools_by_name.keys()));
            Err(did_you_mean("entry or pool", word, names.map(|name| &**name)))
        }
    }
}

/// A point waits for its boss, and a pool for its members. Those that wait for nothing are struck off
/// until only rings, and what hangs on them, are left.
pub(super) fn refuse_rings(links: &[Link], tables: Tables<'_, 3>) -> Result<()> {
    let (mut waits, mut waiters) = (BTreeMap::<Member, usize>::new(), BTreeMap::<Member, Vec<Member>>::new());
    for link in links {
        let point = Member::Point(link.point);
        let pools = tables.pools_round(point).map(|pool| (Member::Pool(pool), point));
        for (waiter, awaited) in pools.chain(tables.entry(link.point).boss.map(|boss| (point, boss))) {
            *waits.entry(waiter).or_default() += 1;
            waiters.entry(awaited).or_default().push(waiter);
        }
    }
    let mut free: Vec<Member> =
        waiters.keys().filter(|member| !waits.contains_key(member)).copied().collect();
    while let Some(member) = free.pop() {
        for waiter in waiters.remove(&member).unwrap_or_default() {
            let count = waits.entry(waiter).or_default();
            *count -= 1;
            if *count == 0 {
                free.push(waiter);
            }
        }
    }
    match links.iter().find(|link| waits[&Member::Point(link.point)] > 0) {
        Some(link) => {
            Err(link.blame(invalid(format!("the link to `{}` leads into a ring of links", link.boss))))
        }
        None => Ok(()),
    }
}
