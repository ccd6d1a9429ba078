//! The state folder of format 1, its project, and how it was made. Neither folder may ever change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use denizen::internal::{Territories, serving};
use denizen::{Project, Result};
use denizen_server::Atlas;
use denizen_server::stored::{Checkpoint, Folder, Record, Register, Store, Stretch, settle};
use denizen_server::zone::{Chronicle, Entry, Zone};
use serde_json::json;
use tempfile::TempDir;

use crate::post::{Realm, SEED};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1").join(name)
}

/// Its two zones meet at x = 0.
pub fn atlas() -> Atlas {
    atlas_with_grid([2, 1])
}

pub fn atlas_with_grid(grid: [u32; 2]) -> Atlas {
    let mut serving = serving(&fixture("project")).unwrap();
    serving.territories = Territories::Grid(grid);
    Atlas::new(Project::load(fixture("project")).unwrap(), &serving, BTreeMap::new())
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(work)
}

pub fn open(folder: &Path) -> Arc<dyn Store> {
    Arc::new(Folder::open(folder).unwrap())
}

fn copy_files(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for file in std::fs::read_dir(from).unwrap() {
        let name = file.unwrap().file_name();
        if name != "lock" {
            std::fs::copy(from.join(&name), to.join(&name)).unwrap();
        }
    }
}

/// A copy of the folder, as a crash left it. Each log names a checkpoint in its first record, and then goes on.
pub fn crashed() -> TempDir {
    static MADE: Once = Once::new();
    let state = fixture("state");
    MADE.call_once(|| {
        if !state.exists() && std::env::var_os("DENIZEN_BLESS").is_some() {
            let draft = tempfile::tempdir().unwrap();
            block_on(write(draft.path())).unwrap();
            copy_files(draft.path(), &state);
        }
    });
    assert!(state.exists(), "{} is missing", state.display());
    let copy = tempfile::tempdir().unwrap();
    copy_files(&state, copy.path());
    copy
}

/// The same, had the server been stopped at the checkpoints.
pub fn stopped() -> TempDir {
    let copy = crashed();
    let store = open(copy.path());
    for zone in 0..2 {
        let first_ends = block_on(store.read_log(zone)).unwrap()[0].0;
        let log = std::fs::File::options().write(true).open(copy.path().join(format!("zone-{zone}.log")));
        log.unwrap().set_len(first_ends).unwrap();
    }
    copy
}

/// Gives the zones, and the ticks that they had run by their checkpoints.
fn play() -> (Realm, usize) {
    let mut realm = Realm::new(atlas());
    realm.run(1.0);
    let [porter, courier, king, pedlar] =
        ["porter", "courier", "king", "pedlar"].map(|name| realm.spawned(name)[0]);
    let hero = json!({ "at": [-10, 0, 10], "name": "hero", "key": 77, "health": 500 });
    let hero = realm.call(json!({ "call": "add_actor", "actor": hero }));
    for call in [
        json!({ "call": "set_feed", "id": hero, "radius": 20 }),
        json!({ "call": "damage", "target": porter, "amount": 15, "by": hero }),
        json!({ "call": "set_health", "id": king, "health": 0 }),
        json!({ "call": "set_health", "id": pedlar, "health": 50 }),
        json!({ "call": "set_var", "id": pedlar, "name": "cargo", "value": "silk" }),
        json!({ "call": "apply_aura", "id": pedlar, "aura": { "name": "laden", "seconds": 600 } }),
        json!({ "call": "order", "id": courier, "order": { "move_to": [5, 0, -5], "stay": true } }),
    ] {
        realm.call(call);
    }
    realm.until(20.0, |realm| realm.is_near(courier, 5.0) && realm.owner(courier) == Some(1));
    realm.run(2.0);

    // At the checkpoints, a blow is on its way east to the courier, and the pedlar is on his way west.
    realm.delay = 45;
    realm.call(json!({ "call": "blast", "centre": [-1, 1, -5], "radius": 10, "damage": 20 }));
    realm.call(json!({ "call": "teleport", "id": pedlar, "to": [-15, 0, -12] }));
    realm.until(1.0, |realm| realm.owner(pedlar).is_none());
    let checkpointed = realm.tick as usize;

    realm.call(json!({ "call": "damage", "target": porter, "amount": 5, "by": hero }));
    realm.spawn(json!({ "kind": "porter", "name": "latecomer", "at": [40, 0, 10] }));
    realm.run(2.0);
    assert!(realm.owner(pedlar) == Some(0) && realm.count("damaged", courier) == 1);
    (realm, checkpointed)
}

async fn write(folder: &Path) -> Result<()> {
    let ((realm, checkpointed), atlas, store) = (play(), Arc::new(atlas()), open(folder));
    let register = Register::open(store.clone(), atlas.zones(), Some(SEED)).await?;
    settle(&atlas, &*store, &register).await?;
    register.change(|realm| realm.open_instance("cellar", None, 5)).await?;
    for number in 0..2 {
        let (mut zone, mut chronicle) = (Zone::new(&atlas.site(number, SEED))?, Chronicle::default());
        let (before, after) = realm.log(number as usize).split_at(checkpointed);
        for entries in before {
            if let Some(chapter) = zone.tick(entries).chapter {
                chronicle.add(chapter, zone.world.tick_rate());
            }
        }
        let (tick, (snapshot, book)) = (zone.world.tick(), zone.freeze());
        store
            .put_checkpoint(number, tick, Checkpoint { save: snapshot.save(), book, chronicle }.to_bytes())
            .await?;
        let mut log = store.claim(number).await?.unwrap().0;
        log.append(Record::Checkpoint { tick, state_hash: zone.state_hash() }.to_bytes()).await?;

        let mut after = after.to_vec();
        after.push(vec![Entry::Skip(60.0)]);
        for ticks in after.chunks(30) {
            let mut stretch =
                Stretch { first: zone.world.tick(), fingerprint: atlas.fingerprint, ..Stretch::default() };
            for entries in ticks {
                stretch.entries.push((zone.world.tick(), entries.clone()));
                zone.tick(entries);
            }
            (stretch.end, stretch.tally) = (zone.world.tick(), zone.tally());
            log.append(Record::Ticks(stretch).to_bytes()).await?;
        }
    }
    Ok(())
}
