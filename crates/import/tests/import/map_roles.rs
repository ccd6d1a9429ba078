use denizen_core::internal::{Archetype, AuthoredLink, DoorMotion, Role, Service};
use denizen_import::Imported;

use crate::support::map::{brush, entity, level};
use crate::support::*;

fn with(game: &str, entities: &[String]) -> Imported {
    load("a.map", level(game, "", entities))
}

fn leaf() -> String {
    brush([0, 0, 0], [8, 64, 96], "wood")
}

#[test]
fn bodies_are_placed_by_their_feet() {
    for (game, start_height, npc_height) in [("quake", 24, 24), ("goldsrc", 36, 0)] {
        let start = entity("info_player_start", &format!("origin=8 16 {start_height}, angle=-90"), "");
        let npc = entity("Monster_Zombie", &format!("origin=32 0 {npc_height}, angles=0 45 0"), "");
        let imported = with(game, &[entity("info_player_coop", "origin=0 0 64", ""), start, npc]);
        let (start, npc) = (first(&imported, "info_player_start"), first(&imported, "monster_zombie"));
        assert_at(&imported, start.position, [8.0, 16.0, 0.0]);
        assert_at(&imported, npc.position, [32.0, 0.0, 0.0]);
        assert_eq!((&start.role, start.yaw, npc.yaw), (&Role::PlayerStart, 270.0, 45.0));
        assert_eq!(first(&imported, "info_player_coop").role, Role::Marker);
    }
}

#[test]
fn npcs_get_stand_ins() {
    let classes = [
        ("monster_scientist", Archetype::Civilian, 72.0),
        ("monster_headcrab", Archetype::Leaper, 24.0),
        ("monster_alien_controller", Archetype::Flier, 72.0),
        ("monster_leech", Archetype::Swimmer, 24.0),
        ("monster_sentry", Archetype::Turret, 72.0),
        ("monster_barney_dead", Archetype::Corpse, 72.0),
        ("npc_unheard_of", Archetype::Melee, 72.0),
    ];
    for (class, archetype, height) in classes {
        let imported = with("goldsrc", &[entity(class, "origin=0 0 0", "")]);
        let Role::Npc(stand_in) = &first(&imported, class).role else { panic!("{class}") };
        assert_eq!((stand_in.archetype, (stand_in.hull.height / 0.0254).round()), (archetype, height));
    }
    let imported = with("goldsrc", &[entity("monstermaker", "origin=0 0 0", "")]);
    assert_eq!((imported.facts.npcs, imported.facts.makers), (0, 1));
}

#[test]
fn a_door_slides_its_length_less_its_lip() {
    for (game, keys, wanted, stays_open) in [
        ("quake", "angle=90", [0.0, 56.0, 0.0], Some(3.0)),
        ("quake", "angle=-1, wait=-1", [0.0, 0.0, 88.0], None),
        ("goldsrc", "angles=0 270 0, lip=4, wait=2", [0.0, -60.0, 0.0], Some(2.0)),
    ] {
        let imported = with(game, &[entity("func_door", keys, &leaf())]);
        let entity = first(&imported, "func_door");
        let DoorMotion::Slide { by } = door(entity).motion else { panic!("{keys}") };
        assert_at(&imported, by, wanted);
        assert_eq!(
            (door(entity).stays_open, entity.shapes.len(), imported.level.shapes.len()),
            (stays_open, 1, 1)
        );
    }
}

#[test]
fn a_door_that_needs_a_trigger_or_a_key_is_locked() {
    for (game, keys, locked) in [
        ("quake", "", false),
        ("quake", "targetname=gate", true),
        ("quake", "spawnflags=8", true),
        ("goldsrc", "targetname=gate", true),
        ("goldsrc", "targetname=gate, spawnflags=256", false),
        ("goldsrc", "spawnflags=512", true),
    ] {
        let imported = with(game, &[entity("func_door", keys, &leaf())]);
        assert_eq!(door(first(&imported, "func_door")).locked, locked, "{game} {keys}");
    }
}

#[test]
fn a_rotating_door_turns_about_its_origin_brush() {
    let brushes = leaf() + &brush([0, -4, 40], [8, 4, 56], "origin");
    let imported = with("goldsrc", &[entity("func_door_rotating", "distance=80, spawnflags=2", &brushes)]);
    let entity = first(&imported, "func_door_rotating");
    let DoorMotion::Swing { pivot, degrees } = door(entity).motion else { panic!("it slides") };
    assert_at(&imported, pivot, [4.0, 0.0, 48.0]);
    assert_eq!((degrees, entity.shapes.len()), (-80.0, 1));
}

#[test]
fn lifts_trains_and_doors_that_are_floors_are_platforms() {
    let slab = brush([0, 0, 112], [64, 64, 128], "metal");
    let corners = entity("path_corner", "targetname=a, target=b, origin=0 0 112", "")
        + &entity("path_corner", "targetname=b, target=a, origin=200 0 112", "");
    for (class, keys, stops, service) in [
        ("func_plat", "height=120", [[0.0, 0.0, -120.0], [0.0; 3]], Service::OnCall),
        ("func_door", "angle=-1, lip=-84", [[0.0; 3], [0.0, 0.0, 100.0]], Service::OnCall),
        ("func_train", "target=a", [[0.0; 3], [200.0, 0.0, 0.0]], Service::Circuit),
        ("func_train", "target=b, targetname=ferry", [[200.0, 0.0, 0.0], [0.0; 3]], Service::Parked),
    ] {
        let imported = with("quake", &[entity(class, keys, &slab), corners.clone()]);
        let platform = platform(first(&imported, class));
        assert_eq!((platform.stops.len(), platform.service), (2, service), "{keys}");
        assert_at(&imported, platform.stops[0], stops[0]);
        assert_at(&imported, platform.stops[1], stops[1]);
    }
}

#[test]
fn a_teleporter_leads_from_its_floor_if_it_takes_monsters() {
    let teleporter = |game, flags| {
        let keys = format!("target=far, spawnflags={flags}");
        let trigger = entity("trigger_teleport", &keys, &brush([0, 0, 16], [32, 32, 80], "trigger"));
        with(game, &[trigger, entity("info_teleport_destination", "targetname=FAR, origin=200 0 0", "")])
    };
    let imported = teleporter("goldsrc", 1);
    let link = link(first(&imported, "trigger_teleport"));
    assert_eq!((link.kind, link.two_way, link.enabled), (AuthoredLink::Teleport, false, true));
    assert_at(&imported, link.from, [16.0, 16.0, 0.0]);
    assert_at(&imported, link.to, [200.0, 0.0, 0.0]);
    for (game, flags) in [("goldsrc", 0), ("quake", 1)] {
        assert_eq!(first(&teleporter(game, flags), "trigger_teleport").role, Role::Other);
    }
}

#[test]
fn a_ladder_joins_the_floors_beside_it() {
    let ladder = [entity("func_ladder", "", &brush([-4, -16, 0], [0, 16, 128], "aaatrigger"))];
    let imported = load("a.map", level("goldsrc", &brush([0, -64, 0], [128, 64, 128], "stone"), &ladder));
    let link = link(first(&imported, "func_ladder"));
    assert_eq!((link.kind, link.two_way), (AuthoredLink::Ladder, true));
    assert_at(&imported, link.from, [-28.0, 0.0, 0.0]);
    assert_at(&imported, link.to, [24.0, 0.0, 128.0]);
}

#[test]
fn a_ladder_that_ends_in_the_air_or_at_a_ceiling_is_no_link() {
    let ladder = [entity("func_ladder", "", &brush([-4, -16, 0], [0, 16, 128], "aaatrigger"))];
    for above in [String::new(), brush([-128, -128, 128], [128, 128, 144], "stone")] {
        let imported = warned("a.map", level("goldsrc", &above, &ladder), "no fixed floor beside its top");
        assert_eq!(first(&imported, "func_ladder").role, Role::Other);
    }
}
