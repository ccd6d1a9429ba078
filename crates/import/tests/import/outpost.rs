use std::path::Path;

use denizen_core::internal::Role;
use denizen_import::{Imported, Options, load_level};
use glam::Vec3;

use crate::support::*;

fn outpost() -> Imported {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/outpost/outpost.map");
    load_level(&path, &Options::default()).unwrap()
}

#[test]
fn it_loads_cleanly_with_one_of_each_mechanism() {
    let imported = outpost();
    assert_eq!(imported.problems, []);
    let npcs = imported.level.entities.iter().filter(|entity| entity.class == "npc_melon");
    assert_eq!(npcs.map(|npc| &npc.name).collect::<Vec<_>>(), ["melon_yard", "melon_hall", "melon_loft"]);

    let store_door = first(&imported, "func_door");
    assert_eq!((store_door.name.as_str(), door(store_door).locked), ("store_door", false));
    assert_at(&imported, platform(first(&imported, "func_plat")).stops[0], [0.0, 0.0, -136.0]);
    assert_at(&imported, link(first(&imported, "func_ladder")).to, [-104.0, 0.0, 144.0]);
}

#[test]
fn every_body_stands_on_a_floor_with_room_above() {
    let level = outpost().level;
    let bodies =
        level.entities.iter().filter(|entity| matches!(entity.role, Role::Npc(_) | Role::PlayerStart));
    assert_eq!(bodies.clone().count(), 11);
    for body in bodies {
        let blocked =
            [-0.05, 0.05, 1.8].map(|up| is_blocked(&level.shapes, Vec3::from(body.position) + Vec3::Y * up));
        assert_eq!(blocked, [true, false, false], "{}", body.name);
    }
}

#[test]
fn it_is_sealed_on_all_six_sides() {
    let shapes = outpost().level.shapes;
    let bounds = shapes.iter().map(|shape| shape.bounds()).reduce(|all, one| all.union(one)).unwrap();
    let (low, size) = (bounds.min + 0.1, bounds.max - bounds.min - 0.2);
    for (across, along) in (0..=40).flat_map(|across| (0..=40).map(move |along| (across, along))) {
        let (u, v) = (across as f32 / 40.0, along as f32 / 40.0);
        for share in [0.0, 1.0].into_iter().flat_map(|side| [[side, u, v], [u, side, v], [u, v, side]]) {
            assert!(is_blocked(&shapes, low + size * Vec3::from(share)), "a gap at {share:?}");
        }
    }
}
