use denizen_core::internal::{Archetype, AuthoredLink, DoorMotion, Role, Service};
use denizen_import::Imported;

use crate::support::vmf::*;
use crate::support::*;

fn with(entities: &[String]) -> Imported {
    load("a.vmf", level("", entities))
}

fn slab() -> String {
    solid([0, 0, 0], [8, 64, 96], "METAL/DOOR")
}

#[test]
fn connections_keep_their_order_and_lines() {
    let lines = [
        "OnTrigger=door,Open,,0.5,-1",
        "OnSpawn=a b\x1BSetText\x1Bone,two\x1B0\x1B1",
        "OnTrigger=door,,,,",
        "OnTrigger=!self,AddOutput,x,y,2,0",
    ];
    let text = level("", &[entity("host_thing", "", &block("connections", &lines.join(", "), ""))]);
    let imported = load("a.vmf", &text);
    let connections = &first(&imported, "host_thing").connections;
    let found =
        connections.iter().map(|c| (&*c.output, &*c.target, &*c.input, &*c.parameter, c.delay, c.times));
    let wanted = [
        ("OnTrigger", "door", "Open", "", 0.5, None),
        ("OnSpawn", "a b", "SetText", "one,two", 0.0, Some(1)),
        ("OnTrigger", "door", "Use", "", 0.0, None),
        ("OnTrigger", "!self", "AddOutput", "x,y", 2.0, None),
    ];
    assert_eq!(found.collect::<Vec<_>>(), wanted);
    assert!(text.lines().nth(connections[1].line.unwrap() as usize - 1).unwrap().contains("OnSpawn"));

    warned("a.vmf", text.replace("0.5", "soon"), "the delay \"soon\"");
    warned("a.vmf", text.replace("door,,,,", "door"), "expected a target and an input");
}

#[test]
fn only_solid_brush_entities_join_the_level() {
    let solid_ones = ["func_detail:", "func_brush:", "func_brush:Solidity=2, StartDisabled=1", "func_lod:"];
    let others = [
        "func_physbox:",
        "func_brush:Solidity=1",
        "func_brush:StartDisabled=1",
        "func_illusionary:",
        "func_physbox:spawnflags=16384",
        "func_wall_toggle:spawnflags=1",
        "func_dustmotes:",
        "func_clip_vphysics:",
        "func_movelinear:spawnflags=8",
        "trigger_once:",
    ];
    for (cases, counts) in [(&solid_ones[..], (2, 0)), (&others[..], (1, 1))] {
        for (class, keys) in cases.iter().filter_map(|case| case.split_once(':')) {
            let imported = with(&[entity(class, keys, &slab())]);
            assert_eq!(
                (imported.level.shapes.len(), first(&imported, class).shapes.len()),
                counts,
                "{class} {keys}"
            );
        }
    }
    // A button is in the level, since it is solid, and keeps its shape too, to be touched.
    for (class, shapes) in [("func_button", 3), ("trigger_multiple", 2)] {
        let imported = with(&[entity(class, "", &solid([0; 3], [8; 3], "TOOLS/TOOLSTRIGGER"))]);
        assert_eq!(imported.level.shapes.len() + first(&imported, class).shapes.len(), shapes);
    }
}

#[test]
fn doors_follow_movedir_and_their_flags() {
    let imported = with(&[entity(
        "func_door",
        "targetname=a, movedir=0 90 0, lip=4, wait=-1, spawnflags=1024",
        &slab(),
    )]);
    let sliding = door(first(&imported, "func_door"));
    let DoorMotion::Slide { by } = sliding.motion else { panic!("it does not slide") };
    assert_at(&imported, by, [0.0, 60.0, 0.0]);
    assert_eq!((sliding.locked, sliding.stays_open, sliding.starts_open), (false, None, false));

    for (flags, locked) in [(256, false), (0, true), (1024 + 2048, true), (1024 + 512, true)] {
        let keys = format!("origin=0 0 0, spawnpos=1, spawnflags={flags}");
        let imported = with(&[entity("func_door_rotating", &keys, &slab())]);
        let swinging = door(first(&imported, "func_door_rotating"));
        assert_eq!((swinging.locked, swinging.starts_open), (locked, true));
    }
}

#[test]
fn a_prop_door_gets_a_leaf_on_its_hinge() {
    let imported =
        with(&[entity("prop_door_rotating", "origin=100 0 54, angles=0 270 0, returndelay=2", "")]);
    let prop = first(&imported, "prop_door_rotating");
    assert_fills(&imported, &prop.shapes, [100.0, -1.0, 0.0], [147.0, 1.0, 108.0]);
    let DoorMotion::Swing { pivot, degrees } = door(prop).motion else { panic!("it does not swing") };
    assert_at(&imported, pivot, [100.0, 0.0, 54.0]);
    assert_eq!((degrees, door(prop).locked, door(prop).stays_open), (-90.0, false, Some(2.0)));
}

#[test]
fn linear_movers_are_lifts_or_doors_and_trains_follow_tracks() {
    let deck = solid([0, 0, 0], [64, 64, 8], "METAL/FLOOR");
    let up = "movedir=-90 0 0, movedistance=200";
    assert!(door(first(&with(&[entity("func_movelinear", up, &slab())]), "func_movelinear")).locked);
    for (start, rise) in [(0, 200.0), (1, -200.0)] {
        let imported = with(&[entity("func_movelinear", &format!("{up}, startposition={start}"), &deck)]);
        let lift = platform(first(&imported, "func_movelinear"));
        assert_eq!((lift.stops.len(), lift.stops[0], lift.service), (2, [0.0; 3], Service::Parked));
        assert_at(&imported, lift.stops[1], [0.0, 0.0, rise]);
    }
    let imported = with(&[
        entity("func_tracktrain", "origin=32 32 0, height=4, target=a, startspeed=200", &deck),
        entity("path_track", "targetname=a, target=b, origin=32 32 0", ""),
        entity("path_track", "targetname=b, origin=232 32 0", ""),
    ]);
    let train = platform(first(&imported, "func_tracktrain"));
    assert_at(&imported, train.stops[1], [200.0, 0.0, 4.0]);
    assert_eq!((train.speed, train.service), (200.0 * 0.0254, Service::Parked));
}

#[test]
fn ladders_and_climb_nodes_join_two_floors() {
    let climb = |z| entity("info_node_climb", &format!("origin=80 0 {z}"), "");
    let ladder = entity("func_useableladder", "origin=80 0 64, point0=82 0 130, point1=82 0 4", "");
    for (class, entities) in [("func_useableladder", ladder), ("info_node_climb", climb(8) + &climb(136))] {
        let imported =
            load("a.vmf", level(&solid([100, -128, 0], [256, 128, 128], "STONE/WALL"), &[entities]));
        let way = link(first(&imported, class));
        let [from, to] = [way.from, way.to].map(|end| imported.level.frame.to_editor(end).map(f32::round));
        assert_eq!((way.kind, from[2], to[2]), (AuthoredLink::Ladder, 0.0, 128.0));
        assert!(from[0] < 84.0 && to[0] > 116.0);
    }
}

#[test]
fn teleports_take_npcs_only_if_flagged() {
    let teleport = |keys: &str| {
        with(&[
            entity(
                "trigger_teleport",
                &format!("target=far, {keys}"),
                &solid([0; 3], [64; 3], "TOOLS/TOOLSTRIGGER"),
            ),
            entity("info_target", "targetname=far, origin=-200 0 0", ""),
            entity("info_target", "targetname=mark, origin=32 0 0", ""),
        ])
    };
    assert_eq!(first(&teleport("spawnflags=1"), "trigger_teleport").role, Role::Other);
    for (keys, y, enabled) in
        [("spawnflags=2", 0.0, true), ("spawnflags=64, landmark=mark, StartDisabled=1", 32.0, false)]
    {
        let imported = teleport(keys);
        let way = link(first(&imported, "trigger_teleport"));
        assert_at(&imported, way.to, [-200.0, y, 0.0]);
        assert_eq!(way.enabled, enabled);
    }
}

#[test]
fn characters_get_stand_ins_and_stand_on_their_origins() {
    let cast = [
        ("npc_combine_s", Archetype::Shooter),
        ("npc_citizen", Archetype::Guard),
        ("npc_turret_floor", Archetype::Turret),
        ("npc_unheard_of", Archetype::Melee),
        ("generic_actor", Archetype::Civilian),
    ];
    let mut entities = cast
        .map(|(class, _)| entity(class, "origin=8 8 1, angles=0 90 0, additionalequipment=weapon_smg1", ""))
        .to_vec();
    entities.push(entity("info_player_start", "origin=8 8 1", ""));
    let imported = with(&entities);
    for (class, model) in [("npc_combine_s", Some("combine_soldier")), ("generic_actor", None)] {
        assert!(matches!(&first(&imported, class).role, Role::Npc(like) if like.model.as_deref() == model));
    }
    for (class, archetype) in cast {
        let npc = first(&imported, class);
        assert!(
            matches!(&npc.role, Role::Npc(like) if like.archetype == archetype) && npc.yaw == 90.0,
            "{class}"
        );
    }
    imported.level.entities[1..].iter().for_each(|each| assert_at(&imported, each.position, [8.0, 8.0, 1.0]));
    assert_eq!(imported.facts.npcs, 4);
}

#[test]
fn solid_props_are_reported_together() {
    let props = [
        ("prop_static", "model=a.mdl, solid=6"),
        ("prop_dynamic", "model=B.mdl"),
        ("prop_physics", "model=b.mdl"),
        ("prop_static", "model=c.mdl, solid=0"),
        ("prop_physics", "model=c.mdl, spawnflags=4"),
    ];
    let imported =
        warned("a.vmf", level("", &props.map(|(class, keys)| entity(class, keys, ""))), "3 solid props");
    assert!(imported.problems[0].message.ends_with("b.mdl (2), a.mdl (1)"));
}
