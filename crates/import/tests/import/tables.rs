//! Spawn tables, as spreadsheets and databases save them.

use std::sync::Arc;

use denizen_core::internal::{Blueprint, Recipe, WorldInternals};
use denizen_core::{Kind, Level, Node, PointState, Result, Seed, World};
use denizen_import::table::Table;

const PLAIN: &str = "kind,x,y,z,name,respawn_min,autospawn,coins,is_tame
rat,1.5,0,-2.25,René,30,true,1250,false
rat,3,0,4,,7.5,true,,true
rat,5,0,6,,1,false,,
";

fn load(bytes: impl AsRef<[u8]>) -> Result<World> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rats.csv");
    std::fs::write(&path, bytes).unwrap();
    let mut recipe = Recipe::new(Level::builder().block([-8.0, -1.0, -8.0], [8.0, 0.0, 8.0]).build()?);
    let kind = |name| Kind::new(name).health(10.0).brain(Node::named("idle"));
    recipe.kinds = vec![kind("rat").var("coins", 0).var("is_tame", false).var("motto", ""), kind("bat")];
    recipe.spawns.sources.push(Arc::new(Table::open(&path, &mut Vec::new())?));
    World::new(Blueprint::new(recipe, &())?.into(), Seed(1))
}

/// Each point, with its NPC's variables and the delay after its death.
fn summary(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let mut world = load(bytes).unwrap();
    let points: Vec<_> = world.spawn_points().map(|point| point.id()).collect();
    let describe = |id| {
        let point = world.spawn_point(id).unwrap();
        let PointState::Living(npc) = point.state() else { return point.identity().to_owned() };
        let [coins, is_tame] =
            ["coins", "is_tame"].map(|name| world.npc(npc).unwrap().var(name).unwrap().clone());
        let text = format!("{} {} {coins} {is_tame}", point.identity(), point.name().unwrap_or("-"));
        world.remove(npc).unwrap();
        let PointState::Pending { seconds_left, .. } = world.spawn_point(id).unwrap().state() else {
            panic!()
        };
        format!("{text} {seconds_left}")
    };
    points.into_iter().map(describe).collect()
}

#[test]
fn a_table_means_the_same_however_it_was_saved() {
    let wanted = ["rat@1.5,0,-2.25 René 1250 false 30", "rat@3,0,4 - 0 true 7.5", "rat@5,0,6"];
    let german = PLAIN.replace(',', ";").replace('.', ",");
    let each_line = |change: fn(&str) -> String| PLAIN.lines().map(change).collect::<String>();
    let texts = [
        PLAIN.to_owned(),
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n")),
        PLAIN.replace(',', "\t"),
        PLAIN.replace(',', " , "),
        PLAIN.replace("1250", "\"1,250\""),
        PLAIN.replace("1250", "1 250").replace('-', "−"),
        german.replace("1250", "1.250"),
        german.replace(';', "\t"),
        format!("sep=;\n{german}"),
        format!(
            "Rats of the cellar, by name\n\n,,,\n{}\n\n,,,,,,,,\n",
            PLAIN.replace("\nrat,3", "\n\n# tame, now\nrat,3")
        ),
        PLAIN
            .replace("kind,x", "KIND, Position X")
            .replace("respawn_min", "Respawn Min")
            .replace("is_tame", "IsTame"),
        PLAIN.replace(",,", ",NULL,").replace(",\n", ",\\N\n"),
        PLAIN.replace("true", "TRUE").replace("false", "No"),
        PLAIN.replace("true", "1").replace("false", "0"),
        each_line(|line| format!("\"{}\"\n", line.replace(',', "\",\""))),
        each_line(|line| format!("{line},,\n")),
        each_line(|line| {
            format!("{},{line}\n", if line.starts_with('k') { "Notes" } else { "\"#1, \"\"a\"\"\nb\"" })
        }),
    ];
    texts.iter().for_each(|text| assert_eq!(summary(text), wanted, "{text}"));
    assert_eq!(summary(PLAIN.chars().map(|letter| letter as u8).collect::<Vec<_>>()), wanted);
    let wide = "\u{feff}".encode_utf16().chain(PLAIN.encode_utf16());
    assert_eq!(summary(wide.flat_map(u16::to_le_bytes).collect::<Vec<_>>()), wanted);
}

#[test]
fn columns_declare_pools_objects_and_all_that_a_spawn_offers() {
    let mut world = load(
        "kind,object,position,guid,level,phases,faction,squad,wander,waypoints,stat strength,motto,respawn,weight,pool,pool_cap
rat,,1 0 1,18446744073709551615,3,0x3,insect,a,2,1 0 1 0.5 | 5 0 1,2,007,10-20,,,
,ore,\"2,0,2\",7.0,,,,,,,,,never,30%,seam,
,ore,\"(3, 0, 3)\",8,,,,,,,,,never,70%,seam,1",
    )
    .unwrap();
    let rat = world.npcs().next().unwrap();
    assert_eq!(
        (rat.key(), rat.faction(), rat.var("motto").unwrap().as_text()),
        (u64::MAX, "insect", Some("007"))
    );
    assert_eq!(world.spawn_point_by_key(7).unwrap().position(), [2.0, 0.0, 2.0]);
    assert_eq!(world.spawn_pool("seam").map(|pool| (pool.cap, pool.present)), Ok((1, 1)));
    world.clear_region([0.0; 3], 99.0, denizen_core::Clearing::Respawn).unwrap();
    let dues: Vec<_> = world.export_respawns(0.0).unwrap().iter().map(|row| row.due).collect();
    assert!(matches!(dues[..], [Some(10.0..=20.0), None]), "{dues:?}");
}

#[test]
fn a_key_may_be_spelt_in_other_rows_as_it_is_in_its_own() {
    for column in ["formation_leader", "linked_to"] {
        for (x, key) in [("1.5", "1,001"), ("1,5", "1.001"), ("1,5", "1\u{a0}001"), ("1.5", "0x3E9")] {
            let table =
                |own: &str| format!("kind;x;y;z;key;{column}\nrat;{x};0;0;{own};\nrat;3;0;0;7;{key}\n");
            assert!(load(table(key)).unwrap().spawn_point_by_key(1001).is_some(), "{column} {key}");
            let error = load(table("8")).unwrap_err();
            assert!(error.message().contains("no entry or pool `1001`"), "{error}");
        }
    }
    load("kind,x,y,z,name,linked_to\nrat,1,0,0,007,\nrat,3,0,0,,007\n").unwrap();
}

#[test]
fn a_table_of_pools_needs_no_prefixes() {
    let world = load("Pool;Cap;Parent;Group;Active\ninner;2;outer;yes;no\nouter;;;;\n").unwrap();
    let pools: Vec<_> =
        world.spawn_pools().map(|pool| (pool.name, pool.cap, pool.parent, pool.is_active)).collect();
    assert_eq!(pools, [("inner", 2, Some("outer"), false), ("outer", 0, None, true)]);
}

#[test]
fn a_bad_row_is_reported_with_its_file_line_and_column() {
    let mistakes = [
        (
            "helth",
            "rat,0,0,0,",
            2,
            "column 5 (`helth`): no column or variable called `helth`; did you mean `health`?",
        ),
        ("coin", "rat,0,0,0,", 2, "did you mean `coins`?"),
        ("Position X", "", 2, "column 5 (`Position X`): it means the same as column 2"),
        ("name", "rta,0,0,0,", 5, "column 1 (`kind`): no kind `rta`; did you mean `rat`?"),
        ("name", "#N/A,0,0,0,", 5, "column 1 (`kind`): no kind `#N/A`"),
        ("name", ",0,0,0,", 5, "column 1 (`kind`): the row has no kind"),
        ("name", "rat,0,,0,", 5, "column 3 (`y`): the cell is empty"),
        ("name", "rat,0,0", 5, "column 4 (`z`): the cell is empty"),
        ("name", "rat,0,NaN,0,", 5, "column 3 (`y`): `NaN` is not a number"),
        ("name", "rat,0,0,1e30,", 5, "column 4 (`z`): the position"),
        ("name", "rat,\"1,250\",0,0,", 5, "column 2 (`x`): `1,250` could be 1250 or 1.25"),
        ("name", "rat,0,0,0,a,b", 5, "column 6: `b` is under no header"),
        ("name", "rat,0,0,0,\"a\nrat,1,0,0,b", 5, "never closed"),
        ("health", "rat,0,0,0,-3", 5, "column 5 (`health`): health is -3"),
        (
            "faction",
            "rat,0,0,0,insekt",
            5,
            "column 5 (`faction`): no faction `insekt`; did you mean `insect`?",
        ),
        ("hook", "rat,0,0,0,squeak", 5, "column 5 (`hook`): no handler `squeak`"),
        ("level", "rat,0,0,0,2.5", 5, "column 5 (`level`): `2.5` is not a whole number"),
        ("key", "rat,0,0,0,1.2E+17", 5, "column 5 (`key`): `1.2E+17` is not a whole number"),
        ("key", "rat,0,0,0,4\nrat,1,0,0,4", 6, "column 5 (`key`): another entry already has the key 4"),
        ("respawn", "rat,0,0,0,9..3", 5, "column 5 (`respawn`): the longest respawn time is 3"),
        ("respawn", "rat,0,0,0,05-Oct", 5, "column 5 (`respawn`): `05-Oct` is not seconds"),
        ("weight", "rat,0,0,0,-1", 5, "column 5 (`weight`): the weight is -1"),
        ("waypoints", "rat,0,0,0,1 2", 5, "column 5 (`waypoints`): `1 2` is not a waypoint"),
        ("is_tame", "rat,0,0,0,maybe", 5, "column 5 (`is_tame`): `maybe` is not yes or no"),
        ("coins", "bat,0,0,0,3", 5, "column 5 (`coins`): no variable of `bat` called `coins`"),
        ("pool", "rat,0,0,0,den", 5, "column 5 (`pool`): no pool `den`"),
        ("boss", "rat,0,0,0,king", 5, "column 5 (`boss`): no entry or pool `king`"),
        ("pool,pool_cap", "rat,0,0,0,den,1\nrat,1,0,0,den,2", 6, "column 6 (`pool_cap`): line 5 gives `1`"),
    ];
    for (more, row, line, words) in mistakes {
        let error = load(format!("Rats\r\nkind,x,y,z,{more}\r\nbat,7,0,7\r\n\r\n{row}\r\n")).unwrap_err();
        assert!(error.message().contains(words), "wanted \"{words}\" in: {error}");
        assert!(error.file().unwrap().ends_with("rats.csv") && error.line() == Some(line), "{error}");
    }
    for (text, words) in [
        ("kind;x;y;z\nrat;1.250;0;0", "could be 1.25 or 1250"),
        ("", "empty"),
        ("rat,1,2,3", "needs a header"),
        ("kind,x,y", "no column `z`"),
    ] {
        assert!(load(text).unwrap_err().message().contains(words), "{text}");
    }
}
