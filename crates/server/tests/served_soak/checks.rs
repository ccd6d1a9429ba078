//! What must hold throughout, and once the players have gone.

use std::collections::{BTreeMap, BTreeSet};

use denizen::PointState;
use denizen_server::zone::Zone;
use serde_json::Value;

use crate::post::Realm;

/// The tables of a zone's book, by their stored names.
const TABLES: [&str; 10] = [
    "residents",
    "strangers",
    "present",
    "gliding",
    "mirrored",
    "watchers",
    "strays",
    "viewers",
    "parked",
    "sessions",
];
/// The camp has some thirty people, and each may be watched by three other zones.
const MOST_ROWS: usize = 150;
/// A zone writes each other zone a letter a tick, and one of those may be stalled for ninety ticks.
const MOST_LETTERS: usize = 300;

/// The most that any zone has had of each thing.
pub type Peaks = BTreeMap<&'static str, usize>;

fn book_of(zone: &Zone) -> Value {
    serde_json::to_value(zone.freeze().1).unwrap()
}

pub fn check_bounds(realm: &Realm, peaks: &mut Peaks) {
    for zone in &realm.zones {
        let mut check = |what: &'static str, count: usize, most: usize| {
            assert!(count <= most, "on tick {}, zone {} has {count} {what}", realm.tick, zone.number);
            let peak = peaks.entry(what).or_default();
            *peak = count.max(*peak);
        };
        check("bodies and proxies", zone.world.everyone().count(), MOST_ROWS);
        check("undelivered letters", zone.undelivered().count(), MOST_LETTERS);
        let book = book_of(zone);
        for table in TABLES {
            let rows = match &book[table] {
                Value::Array(rows) => rows.len(),
                Value::Object(rows) => rows.len(),
                _ => panic!("a book has no table called {table}"),
            };
            check(table, rows, MOST_ROWS);
        }
    }
}

/// For when no player is left and no letter is under way. `told_of` are those who have spawned and not been removed.
pub fn check_at_rest(realm: &Realm, told_of: &BTreeSet<u64>) {
    let (tick, mut residents) = (realm.tick, BTreeSet::new());
    let (mut living, mut held_points) = (Vec::new(), Vec::new());
    for zone in &realm.zones {
        for (id, local) in zone.residents() {
            let body = zone.world.someone(local).unwrap();
            assert!(residents.insert(id.0), "on tick {tick}, two zones have {body:?}");
            if let (true, Some(name)) = (body.is_alive(), body.name()) {
                living.push(name.to_owned());
            }
        }
        for point in zone.world.spawn_points() {
            if let (PointState::Living(_), Some(name)) = (point.state(), point.name()) {
                held_points.push(name.to_owned());
            }
        }
    }
    assert_eq!(&residents, told_of, "on tick {tick}, someone is lost or was never told of");
    living.sort_unstable();
    held_points.sort_unstable();
    assert_eq!(living, held_points, "on tick {tick}, the spawn points and their NPCs disagree");

    for zone in &realm.zones {
        let (number, book) = (zone.number, book_of(zone));
        let has_player = zone.has_viewers() || zone.world.everyone().any(|body| body.is_player());
        assert!(!has_player, "on tick {tick}, zone {number} still has a player");
        for id in book["strangers"].as_object().unwrap().keys() {
            let is_somewhere = residents.contains(&id.parse::<u64>().unwrap());
            assert!(is_somewhere, "on tick {tick}, zone {number} remembers {id}, who has gone");
        }
    }
}
