use denizen_core::ErrorKind;
use denizen_core::internal::{DoorMotion, EntityData};
use denizen_import::Imported;

use crate::support::vmf::*;
use crate::support::*;

fn instance(keys: &str) -> String {
    entity("func_instance", keys, "")
}

fn wired(class: &str, keys: &str, connections: &str) -> String {
    entity(class, keys, &block("connections", connections, ""))
}

#[track_caller]
fn placing(outer: &[String], inner: &[String]) -> Imported {
    let imported =
        load_files(&[("a.vmf", level("", outer)), ("part.vmf", world("") + &inner.concat())]).unwrap();
    assert_eq!(imported.problems, []);
    imported
}

fn wiring(entity: &EntityData) -> Vec<String> {
    let connections = entity.connections.iter();
    connections
        .map(|c| format!("{} {} {} {} {}", c.output, c.target, c.input, c.parameter, c.delay))
        .collect()
}

#[test]
fn what_an_instance_holds_is_turned_and_moved() {
    let part = world(&solid([0; 3], [32, 16, 8], "A"))
        + &entity("npc_zombie", "origin=10 0 0, angles=0 45 0", "")
        + &entity("func_door", "movedir=0 0 0", &solid([0; 3], [64, 4, 96], "A"));
    let text = level("", &[instance("file=Instances\\Part, origin=100 0 0, angles=0 90 0")]);
    let imported =
        load_files(&[("maps/act1/a.vmf", text.clone()), ("maps/instances/part.vmf", part.clone())]).unwrap();
    assert_eq!((imported.facts.entities, imported.facts.npcs, imported.facts.brushes), (1, 0, 1));
    assert_fills(&imported, &imported.level.shapes[1..], [84.0, 0.0, 0.0], [100.0, 32.0, 8.0]);
    let zombie = first(&imported, "npc_zombie");
    assert_at(&imported, zombie.position, [100.0, 10.0, 0.0]);
    assert_eq!((zombie.yaw, text.lines().nth(zombie.line.unwrap() as usize - 1)), (135.0, Some("entity")));
    let DoorMotion::Slide { by } = door(first(&imported, "func_door")).motion else {
        panic!("it does not slide")
    };
    assert_at(&imported, by, [0.0, 64.0, 0.0]);

    // A pitch of 90 points +X down, and a roll of 90 points +Y up.
    for (angles, low, high) in
        [("90 0 0", [0.0, 0.0, -32.0], [8.0, 16.0, 0.0]), ("0 0 90", [0.0, -8.0, 0.0], [32.0, 0.0, 16.0])]
    {
        let outer = level("", &[instance(&format!("file=part.vmf, angles={angles}"))]);
        let imported = load_files(&[("a.vmf", outer), ("part.vmf", part.clone())]).unwrap();
        assert_fills(&imported, &imported.level.shapes[1..2], low, high);
    }
}

#[test]
fn names_are_made_the_instances_own() {
    let inner = [wired(
        "host_thing",
        "targetname=wave, parentname=@lift, m_iszPlay=wave, m_iszEntity=npc_zombie",
        "A=wave,SetTarget,wave,0,-1, B=!player,Kill,,0,-1",
    )];
    for (keys, name) in [
        ("targetname=hall", "hall-wave"),
        ("targetname=hall, fixup_style=1", "wave-hall"),
        ("fixup_style=2", "wave"),
        ("", "InstanceAuto1-wave"),
    ] {
        let imported = placing(&[instance(&format!("file=part, {keys}"))], &inner);
        let thing = first(&imported, "host_thing");
        assert_eq!(thing.name, name);
        assert_eq!(wiring(thing), [format!("A {name} SetTarget {name} 0"), "B !player Kill  0".to_owned()]);
        let kept = ["parentname", "m_iszPlay", "m_iszEntity"].map(|key| thing.key(key).unwrap());
        assert_eq!(kept, ["@lift", "wave", "npc_zombie"]);
    }
}

#[test]
fn variables_are_replaced_and_have_defaults() {
    let inner = [
        entity("func_instance_parms", "parm1=$hp integer 5, parm2=$skin integer 3", ""),
        wired("host_thing", "health=$HP, note=$hp_max for $9, skin=$skin", "A=@x,SetHealth,$hp,0,-1"),
    ];
    let imported = placing(&[instance("file=part, replace01=$hp 40, replace02=$hp_max a lot")], &inner);
    let thing = first(&imported, "host_thing");
    assert_eq!(["health", "note", "skin"].map(|key| thing.key(key).unwrap()), ["40", "a lot for $9", "3"]);
    assert_eq!(wiring(thing), ["A @x SetHealth 40 0"]);
}

#[test]
fn connections_cross_an_instances_edge() {
    let inner = [
        wired("func_instance_io_proxy", "targetname=proxy", "OnProxyRelay=bell,Ring,loud,1,-1"),
        wired("host_bell", "targetname=bell", "OnRung=proxy,ProxyRelay,,0.5,-1"),
    ];
    let outer = [
        wired(
            "host_rope",
            "targetname=rope",
            "OnPull=tower,instance:bell;Ring,,2,-1, OnCut=TOWER,instance:bell;Kill,,0,-1",
        ),
        wired("func_instance", "file=part, targetname=tower", "instance:bell;OnRung=rope,Sway,,1,-1"),
    ];
    let imported = placing(&outer, &inner);
    assert_eq!(
        wiring(first(&imported, "host_rope")),
        ["OnPull tower-bell Ring loud 3", "OnCut tower-bell Kill  0"]
    );
    assert_eq!(wiring(first(&imported, "host_bell")), ["OnRung rope Sway  1.5"]);
    assert!(imported.level.entities.iter().all(|entity| !entity.class.starts_with("func_instance")));
}

#[test]
fn instances_nest() {
    let imported = load_files(&[
        (
            "a.vmf",
            level("", &[instance("file=b, targetname=x, origin=100 0 0, angles=0 180 0, replace01=$v 7")]),
        ),
        ("b.vmf", world("") + &instance("file=c, targetname=y, origin=10 0 0, replace01=$v $v")),
        ("c.vmf", world("") + &entity("info_target", "targetname=z, origin=1 0 0, size=$v", "")),
    ]);
    let imported = imported.unwrap();
    let target = first(&imported, "info_target");
    assert_eq!((&*target.name, target.key("size")), ("x-y-z", Some("7")));
    assert_at(&imported, target.position, [89.0, 0.0, 0.0]);
}

#[test]
fn absent_circular_and_broken_instances_are_reported() {
    warned("a.vmf", level("", &[instance("file=no_such_part")]), "names `no_such_part.vmf`, which is not in");
    warned("a.vmf", level("", &[instance("")]), "has no `file`");

    let outer = ("a.vmf", level("", &[instance("file=b")]));
    let circular = load_files(&[outer.clone(), ("b.vmf", world("") + &instance("file=./a"))]).unwrap();
    let [problem] = &circular.problems[..] else { panic!("{:?}", circular.problems) };
    assert!(problem.message.contains("hold itself") && problem.to_string().contains("b.vmf:9"), "{problem}");

    let error = load_files(&[outer, ("b.vmf", "world\n{\n".to_owned())]).unwrap_err();
    assert!(error.file().unwrap().ends_with("b.vmf") && error.line() == Some(2), "{error}");
}

#[test]
fn instances_that_multiply_are_refused() {
    let names: Vec<String> = (0..12).map(|index| format!("{index}.vmf")).collect();
    let chain = |copies: usize, keys: &str| {
        let next = |index: usize| {
            instance(&format!("file={}, {keys}", index + 1)).repeat(if index < 11 { copies } else { 0 })
        };
        let files: Vec<_> =
            names.iter().enumerate().map(|(index, name)| (name.as_str(), world("") + &next(index))).collect();
        load_files(&files).unwrap_err().kind()
    };
    assert_eq!(chain(10, ""), ErrorKind::Limit);
    assert_eq!(chain(1, &format!("replace01=$a {}", "$a".repeat(100))), ErrorKind::Limit);
}
