use denizen_core::internal::{AuthoredLink, DoorMotion, Role, Service};

use crate::support::map::{brush, entity, level};
use crate::support::*;

fn map_with(class: &str, keys: &str) -> String {
    level("quake", "", &[entity(class, keys, &brush([0, 0, 0], [64, 64, 100], "metal"))])
}

#[test]
fn an_area_keeps_its_brushes_out_of_the_level() {
    let imported = load("a.map", map_with("denizen_area", "area=mud"));
    let area = first(&imported, "denizen_area");
    assert_eq!(
        (&area.role, area.shapes.len(), imported.level.shapes.len()),
        (&Role::Area("mud".into()), 1, 1)
    );
}

#[test]
fn a_door_rises_by_its_height_unless_told_otherwise() {
    for (keys, wanted) in
        [("", [0.0, 0.0, 100.0]), ("rise=-50", [0.0, 0.0, -50.0]), ("move=1 2 3", [1.0, 2.0, 3.0])]
    {
        let imported = load("a.map", map_with("denizen_door", keys));
        let DoorMotion::Slide { by } = door(first(&imported, "denizen_door")).motion else {
            panic!("{keys}")
        };
        assert_at(&imported, by, wanted);
    }
    let imported = load("a.map", map_with("denizen_door", "seconds=2, wait=-1, locked=yes, starts_open=1"));
    let door = door(first(&imported, "denizen_door"));
    assert_eq!((door.seconds, door.stays_open, door.locked, door.starts_open), (2.0, None, true, true));
}

#[test]
fn a_platform_has_a_stop_for_each_rise() {
    let imported = load("a.map", map_with("denizen_platform", "rise=100 200, service=circuit, speed=100"));
    let platform = platform(first(&imported, "denizen_platform"));
    assert_eq!((platform.stops.len(), platform.service), (3, Service::Circuit));
    assert_at(&imported, platform.stops[2], [0.0, 0.0, 200.0]);
    assert!((platform.speed - 2.54).abs() < 1e-4);
}

#[test]
fn a_link_leads_to_its_target() {
    for (keys, kind, two_way) in
        [("", AuthoredLink::Jump, false), ("kind=Ladder", AuthoredLink::Ladder, true)]
    {
        let near = entity("denizen_link", &format!("origin=1 2 3, target=far, {keys}"), "");
        let far = entity("info_target", "origin=4 5 6, targetname=far", "");
        let imported = load("a.map", level("quake", "", &[near, far]));
        let link = link(first(&imported, "denizen_link"));
        assert_eq!((link.kind, link.two_way), (kind, two_way));
        assert_at(&imported, link.from, [1.0, 2.0, 3.0]);
        assert_at(&imported, link.to, [4.0, 5.0, 6.0]);
    }
}

#[test]
fn a_mistake_is_reported_on_the_entity_s_line() {
    for (class, keys, words) in [
        ("denizen_dor", "", "did you mean `denizen_door`"),
        ("denizen_area", "", "a name in `area`"),
        ("denizen_platform", "", "`rise` or `move`"),
        ("denizen_link", "", "a `target`"),
        ("denizen_door", "seconds=slow", "expected a number"),
        ("denizen_door", "move=1 2", "three numbers"),
    ] {
        assert_eq!(warned("a.map", map_with(class, keys), words).problems[0].line, Some(13));
    }
}
