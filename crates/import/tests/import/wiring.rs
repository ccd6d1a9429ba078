//! Each game's wiring.

use denizen_core::internal::{Connection, Device, Directory, Supply};

use crate::support::map::{brush, entity, level};
use crate::support::{first, load, warned};

#[test]
fn keys_are_read_as_connections_and_a_bad_one_is_reported() {
    let relay =
        entity("logic_relay", "OnTrigger=a,,,0,0, OnTrigger#2=b,Say,hello,1.5,2, OnSpawn=c,Use,,soon,1", "");
    let imported = warned("a.map", level("quake", "", &[relay]), "its delay is not a number");
    let relay = first(&imported, "logic_relay");
    let plain =
        |target, input| Connection { line: relay.line, ..Connection::new("OnTrigger", target, input) };
    let full = Connection { parameter: "hello".into(), delay: 1.5, times: Some(2), ..plain("b", "Say") };
    assert_eq!(relay.connections, [plain("a", "Use"), full]);
    assert!(relay.logic.device.accepts("trigger") && !relay.logic.device.accepts("Open"));
}

#[test]
fn the_same_flag_means_what_each_game_says() {
    for (game, keys, touchers) in [
        ("quake", "spawnflags=1", [false, false]),
        ("goldsrc", "spawnflags=1", [true, true]),
        ("goldsrc", "spawnflags=1, OnTrigger=a,Use,,0,-1", [true, false]),
    ] {
        let trigger = entity("trigger_once", keys, &brush([0; 3], [9; 3], "trigger"));
        let imported = load("a.map", level(game, "", &[trigger]));
        let Device::Trigger(trigger) = &first(&imported, "trigger_once").logic.device else {
            panic!("no trigger")
        };
        assert_eq!([trigger.players, trigger.npcs], touchers, "{game}: {keys}");
    }
}

#[test]
fn a_goldsrc_hurt_can_spare_monsters() {
    let hurt = entity("trigger_hurt", "spawnflags=32", &brush([0; 3], [9; 3], "trigger"));
    let imported = load("a.map", level("goldsrc", "", &[hurt]));
    let device = &first(&imported, "trigger_hurt").logic.device;
    assert!(matches!(device, Device::Trigger(hurt) if hurt.players && !hurt.npcs));
}

#[test]
fn a_star_in_an_old_target_is_no_wildcard() {
    let imported = load("a.map", level("goldsrc", "", &[entity("trigger_relay", "killtarget=*alias", "")]));
    assert_eq!(first(&imported, "trigger_relay").connections, []);
}

#[test]
fn the_directory_knows_what_supplies_each_npc() {
    let entities = [
        entity("npc_antlionmaker", "NPCTargetname=Bug", ""),
        entity("npc_citizen", "targetname=ann, origin=0 0 0", ""),
        entity("point_template", "Template01=an*", ""),
    ];
    let entities = load("a.map", level("goldsrc", "", &entities)).level.entities;
    let Device::Maker(maker) = &entities[1].logic.device else { panic!("no maker") };
    assert!(matches!(&maker.supply, Supply::Class { class, .. } if class == "npc_antlion"));
    let directory = Directory::new(&entities);
    assert!(
        directory.suppliers_of_name("bug").eq([1]) && directory.suppliers_of_class("npc_citizen").eq([3])
    );
    assert_eq!((directory.resolve("npc_*"), entities[2].logic.starts_absent), (vec![1, 2], true));
}
