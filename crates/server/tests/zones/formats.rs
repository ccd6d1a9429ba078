//! The state folder of format 1, which every later release must open.
//!
//! A later release need not run on from it tick for tick, so only what it holds, and what must come of that in the end,
//! is asserted.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use denizen::{PointState, Result, Someone};
use denizen_server::protocol::write_events;
use denizen_server::stored::{ParsedLog, Record, Recovered, Register, Stretch, recall};
use denizen_server::zone::{Sights, Whereabouts, Zone};
use denizen_server::{Backing, Gid, Server, Settings, verify};
use serde_json::Value;

use crate::format_1::{atlas, atlas_with_grid, block_on, crashed, open, stopped};
use crate::post::Realm;

/// The fourth to be born in zone 0.
const HERO: Gid = Gid(524_288);
const ADVICE: &str = "If the project or the release has changed since a crash";

/// The open world's zones, as a server that starts makes them.
fn recover(folder: &Path) -> Result<Vec<Recovered>> {
    let (atlas, store) = (Arc::new(atlas()), open(folder));
    block_on(async {
        let register = Register::open(store.clone(), atlas.zones(), None).await?;
        recall(&atlas, &*store, &register).await?;
        let mut zones = Vec::new();
        for zone in 0..atlas.zones() {
            let log = ParsedLog::read(&store.read_log(zone).await?)?;
            zones.push(log.recover(&*store, register.now().site(&atlas, zone)?.0).await?);
        }
        Ok(zones)
    })
}

fn checkpointed_zones() -> Vec<Zone> {
    let whole = |recovered: Recovered| {
        assert_eq!(recovered.problems, []);
        recovered.zone
    };
    recover(stopped().path()).unwrap().into_iter().map(whole).collect()
}

fn append(folder: &Path, zone: u32, record: Vec<u8>) {
    let store = open(folder);
    block_on(async { store.claim(zone).await.unwrap().unwrap().0.append(record).await.unwrap() });
}

fn find<'a>(zone: &'a Zone, name: &str) -> Option<(Gid, Someone<'a>)> {
    let mut residents = zone.residents().map(|(id, local)| (id, zone.world.someone(local).unwrap()));
    residents.find(|(_, body)| body.name() == Some(name))
}

#[track_caller]
fn resident<'a>(zone: &'a Zone, name: &str) -> Someone<'a> {
    find(zone, name).unwrap_or_else(|| panic!("zone {} has no {name}", zone.number)).1
}

#[track_caller]
fn assert_the_letters_have_arrived(zones: &[Zone]) {
    let pedlar = zones[0].world.npc(resident(&zones[0], "pedlar").id()).unwrap();
    assert_eq!(
        (pedlar.kind(), pedlar.health(), pedlar.var("cargo")),
        (Some("porter"), 50.0, Ok(&"silk".into()))
    );
    assert_eq!(pedlar.auras().collect::<Vec<_>>(), ["laden"]);
    assert!(find(&zones[1], "pedlar").is_none());
    let courier = resident(&zones[1], "courier");
    assert!((40.0..60.0).contains(&courier.health()), "the blast reaches him once: {courier:?}");
}

#[test]
fn the_checkpoints_have_everyone_in_their_zone() {
    let zones = checkpointed_zones();
    let (west, east) = (&zones[0], &zones[1]);
    let (id, hero) = find(west, "hero").unwrap();
    assert_eq!((id, hero.key(), hero.health(), hero.position()), (HERO, 77, 500.0, [-10.0, 0.0, 10.0]));
    assert_eq!(west.sights(&Sights::new())[""].views[0].0, HERO, "he has a feed");
    let porter = resident(west, "porter");
    assert_eq!((porter.health(), porter.full_health()), (45.0, 60.0));

    let (id, courier) = find(east, "courier").unwrap();
    assert_eq!((id.birthplace(), west.find(id), courier.health()), (0, Whereabouts::Zone(1), 60.0));
    assert!((courier.position()[0] - 5.0).abs() < 1.5, "{courier:?}");
    assert!(zones.iter().all(|zone| find(zone, "pedlar").is_none()), "he is between them");
    let king = east.world.spawn_point_by_key(4).unwrap().state();
    assert!(matches!(king, PointState::Pending { seconds_left: 570.0..600.0, .. }), "{king:?}");
}

#[test]
fn a_checkpoint_has_the_events_that_a_client_may_have_missed() {
    let Recovered { zone, chronicle, .. } = recover(stopped().path()).unwrap().remove(0);
    let (chapters, mut json) = (chronicle.since(0).cloned().collect::<Vec<_>>(), String::new());
    let next = write_events(&chapters, 0, None, (0, zone.world.level().frame(), 30), &mut json);
    let events: Vec<Value> = serde_json::from_str(&format!("[{json}]")).unwrap();
    assert_eq!([next, events.len() as u64], [chronicle.end; 2]);
    let first = |sort: &str| events.iter().find(|event| event["type"] == sort).unwrap();
    let (wound, porter) = (first("damaged"), find(&zone, "porter").unwrap().0);
    assert!(wound["id"] == porter.0 && wound["by"] == HERO.0 && wound["amount"] == 15.0, "{wound}");
    assert_eq!(first("task")["task"], "forge");
}

#[test]
fn the_letters_in_the_checkpoints_arrive() {
    let mut realm = Realm::resume(atlas(), checkpointed_zones());
    realm.run(2.0);
    assert_the_letters_have_arrived(&realm.zones);
    assert_eq!(realm.told("spawned").count(), 0);
}

/// It leaves out the tallies, which only the release that wrote them need give again.
#[test]
fn the_entries_of_the_logs_are_still_understood() {
    let (mut zones, folder) = (checkpointed_zones(), crashed());
    let store = open(folder.path());
    for zone in &mut zones {
        for (_, bytes) in block_on(store.read_log(zone.number)).unwrap() {
            let Record::Ticks(stretch) = Record::from_bytes(&bytes).unwrap() else { continue };
            for (tick, entries) in stretch.entries {
                assert_eq!(zone.world.tick(), tick);
                zone.tick(&entries);
            }
        }
        assert!(zone.age() > 60.0, "it was down for a minute");
    }
    assert_the_letters_have_arrived(&zones);
    assert_eq!(
        [resident(&zones[0], "porter").health(), resident(&zones[1], "latecomer").health()],
        [40.0, 60.0]
    );
}

#[test]
fn a_log_is_replayed_whole_or_refused_with_advice() {
    match recover(crashed().path()) {
        Ok(zones) => assert_eq!(resident(&zones[0].zone, "porter").health(), 40.0),
        Err(error) => assert!(error.message().contains(ADVICE), "{error}"),
    }
    let (folder, first) = (stopped(), checkpointed_zones()[1].world.tick());
    append(
        folder.path(),
        1,
        Record::Ticks(Stretch { first, end: first + 1, ..Stretch::default() }).to_bytes(),
    );
    let Err(error) = recover(folder.path()) else { panic!("a log with a wrong tally was taken") };
    assert!(error.message().contains(ADVICE), "{error}");
}

#[test]
fn the_realm_has_its_instance_and_each_spawn_point_its_zone() {
    let folder = stopped();
    // With this border, a new world would give every point to zone 0.
    let (atlas, store) = (Arc::new(atlas_with_grid([1, 2])), open(folder.path()));
    let register = block_on(Register::open(store.clone(), 2, None)).unwrap();
    assert_eq!(register.now().instance_named("cellar"), Ok(65_536));
    let keepers = block_on(recall(&atlas, &*store, &register)).unwrap();
    assert_eq!([0, 1].map(|zone| keepers.iter().filter(|keeper| keeper.1 == zone).count()), [3, 2]);
}

#[test]
fn a_server_starts_on_the_folder() {
    let (folder, began) = (stopped(), Instant::now());
    let server = Server::start(atlas(), Settings::new(Backing::Folder(folder.path().to_owned()))).unwrap();
    while !server.is_ready() && !server.has_failed() {
        assert!(began.elapsed() < Duration::from_secs(60), "its zones never ran");
        std::thread::sleep(Duration::from_millis(20));
    }
    server.stop().unwrap();
}

#[test]
fn each_format_of_a_newer_release_is_refused() {
    let assert_refused = |folder: &Path, what: &str| {
        let error = verify(atlas(), &Backing::Folder(folder.to_owned())).unwrap_err();
        let message = error.message();
        assert!(message.contains(what) && message.contains("of format 99, from a newer release"), "{error}");
    };
    // A version follows the twelve bytes of a signature.
    let from_the_future = |mut bytes: Vec<u8>| {
        bytes[12] = 99;
        bytes
    };
    for (prefix, what) in [("zone-1-", "zone's checkpoint"), ("zone-4294967295-", "spawn points' zones")] {
        let folder = stopped();
        let mut files = std::fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap());
        let path = files.find(|file| file.file_name().to_string_lossy().starts_with(prefix)).unwrap().path();
        std::fs::write(&path, from_the_future(std::fs::read(&path).unwrap())).unwrap();
        assert_refused(folder.path(), what);
    }

    let folder = stopped();
    append(folder.path(), 0, from_the_future(Record::Ticks(Stretch::default()).to_bytes()));
    assert_refused(folder.path(), "zone's log");

    let path = folder.path().join("realm.json");
    let realm = std::fs::read_to_string(&path).unwrap().replace(r#""format": 1"#, r#""format": 99"#);
    std::fs::write(path, realm).unwrap();
    assert_refused(folder.path(), "realm");
}
