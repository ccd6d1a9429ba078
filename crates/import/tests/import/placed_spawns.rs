//! `denizen_spawn` and `denizen_pool`.

use denizen_import::table::{PlacedSpawns, Table};

use crate::fgd::{blueprint, orc, spawns_in};
use crate::support::{load, map, try_load, vmf};

#[test]
fn a_placed_spawn_is_the_same_as_a_row() {
    let entities = [
        ("denizen_pool", "id=3, targetname=den, cap=2, group=1, origin=0 0 0"),
        (
            "denizen_spawn_orc",
            "id=4, origin=128 -64 0, angles=0 90 0, targetname=Gor, key=101, respawn=30..60, pool=den, \
            weight=1.250, var_weight=80, coins=40, stat_rage=3, target=a, editor_note=hello, health=",
        ),
        ("denizen_spawn", "id=5, origin=32 0 0, object=chest, linked_to=Gor"),
        ("path_corner", "targetname=a, origin=0 64 0, wait=2, target=b"),
        ("path_corner", "targetname=b, origin=0 128 0, target=a"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let table = "kind,object,coins,x,y,z,facing,name,key,respawn,pool,pool_cap,pool_group,weight,stat_rage,var_weight,waypoints,linked_to\n\
        orc,,40,128,-64,0,90,Gor,101,30..60,den,2,yes,1.25,3,80,0 64 0 2|0 128 0,\n,chest,,32,0,0,,,,,,,,,,,,Gor\n";
    std::fs::write(folder.path().join("a.csv"), table).unwrap();
    let table = Table::open(&folder.path().join("a.csv"), &mut Vec::new()).unwrap();
    let levels = [
        load("a.map", map::level("goldsrc", "", &entities.map(|(class, keys)| map::entity(class, keys, "")))),
        load("a.vmf", vmf::level("", &entities.map(|(class, keys)| vmf::entity(class, keys, "")))),
    ];
    for imported in levels {
        let blueprint = blueprint(imported.level, orc()).unwrap();
        let placed = spawns_in(&PlacedSpawns, &blueprint);
        assert_eq!((placed.len(), &placed), (3, &spawns_in(&table, &blueprint)));
    }
}

#[test]
fn a_mistake_names_the_entity_its_line_and_its_key() {
    let level = |keys: &str| {
        let spawn = map::entity("denizen_spawn", &format!("origin=1 2 3, {keys}"), "");
        try_load("a.map", map::level("goldsrc", "", &[spawn])).unwrap()
    };
    let cases = [
        ("kind=ork", "key `kind`: no kind `ork`; did you mean `orc`?"),
        ("kind=orc, respawn=soon", "key `respawn`: `soon` is not"),
        ("kind=orc, coins=many", "key `coins`: `many` is not a number"),
        ("kind=orc, pool=nowhere", "key `pool`: no pool `nowhere`"),
        ("kind=orc, target=nowhere", "no path_corner called `nowhere`"),
        ("", "no kind"),
    ];
    for (keys, words) in cases {
        let error = blueprint(level(keys).level, orc()).err().unwrap();
        let is_told =
            error.message().starts_with("denizen_spawn at 1 2 3") && error.message().contains(words);
        assert!(is_told && error.line() == Some(13), "{error}");
    }
    assert!(level("kind=orc, respwan=5").problems[0].message.ends_with("did you mean `respawn`?"));
}
