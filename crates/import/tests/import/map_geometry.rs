use denizen_core::internal::Material::{self, Clip, Hazard, Sky, Solid, Water};
use denizen_import::Options;

use crate::support::map::{brush, entity, level};
use crate::support::*;

fn block(texture: &str) -> String {
    brush([0, 0, 0], [100, 200, 300], texture)
}

/// Of the shape that follows the floor.
fn material(map: String) -> Option<Material> {
    load("a.map", map).level.shapes.get(1).map(|shape| shape.material)
}

#[test]
fn a_brush_comes_out_in_metres_with_y_up_and_faces_outwards() {
    let map = level("quake", &block("stone"), &[]);
    let shape = &load("a.map", &map).level.shapes[1];
    assert_near(shape.bounds().min, [0.0, 0.0, -5.08]);
    assert_near(shape.bounds().max, [2.54, 7.62, 0.0]);
    assert!(shape.convex && (volume(shape) - 2.54 * 7.62 * 5.08).abs() < 0.01);

    let scaled = try_load_with("a.map", map, Options { metres_per_unit: Some(0.01) }).unwrap();
    assert_near(scaled.level.shapes[1].bounds().max, [1.0, 3.0, 0.0]);
}

#[test]
fn both_formats_give_the_same_shapes() {
    let map = level("quake", "", &[]);
    let standard = load("a.map", &map);
    let valve = load("a.map", map.replace("stone 0 0", "stone [ 1 0 0 0 ] [ 0 -1 0 0 ]"));
    assert_eq!((standard.facts.format, valve.facts.format), ("map (standard)", "map (Valve 220)"));
    assert_eq!(standard.level.shapes, valve.level.shapes);
}

#[test]
fn comments_may_start_as_the_compilers_allow() {
    let plain = level("quake", &block("#stone"), &[]);
    for comment in ["; a \"note\n", " # { a note\n", ";\n"] {
        let map = format!("{comment}{}\x1A", plain.replace('\n', comment));
        assert_eq!(load("a.map", map).level.shapes, load("a.map", &plain).level.shapes);
    }
}

#[test]
fn quake_2_flags_decide_the_material() {
    let flagged = |flags: &str| block("e1u1/wall").replace(" 1 1\n", &format!(" 1 1 {flags}\n"));
    for (flags, wanted) in [
        ("32 8 0", Some(Water)),
        ("8 0 0", Some(Hazard)),
        ("2 0 0", Some(Clip)),
        ("1 16 0", Some(Clip)),
        ("131072 0 0", Some(Clip)),
        ("65536 0 0", None),
        ("64 0 0", None),
        ("0 256 0", None),
        ("0 4 0", Some(Sky)),
        ("134217728 0 0", Some(Solid)),
        ("32", Some(Solid)),
    ] {
        assert_eq!(material(level("quake", &flagged(flags), &[])), wanted, "{flags}");
    }
    warned("a.map", entity("worldspawn", "", &flagged("1 0 0")), "for Quake II");
    warned("a.map", format!("// Game: Hexen 2\n{}", entity("worldspawn", "", &block("a"))), "for Hexen 2");
    warned("a.map", level("quake", &flagged("536870913 0 0"), &[]), "ladder");
}

#[test]
fn textures_decide_the_material() {
    let textures = [
        ("CLIP", Some(Clip)),
        ("sky1", Some(Sky)),
        ("!pond", Some(Water)),
        ("liquids/*lava1", Some(Hazard)),
        ("{fence", Some(Solid)),
        ("hint", None),
        ("aaatrigger", None),
    ];
    for (texture, wanted) in textures {
        assert_eq!(material(level("goldsrc", &block(texture), &[])), wanted, "{texture}");
    }
}

#[test]
fn class_and_keys_decide_whether_an_entity_is_a_wall() {
    let entities = [
        ("goldsrc", "func_wall", "", Some(Solid)),
        ("goldsrc", "func_wall", "rendermode=2, renderamt=90", Some(Clip)),
        ("goldsrc", "func_water", "", Some(Water)),
        ("goldsrc", "func_illusionary", "", None),
        ("goldsrc", "trigger_once", "", None),
        ("quake", "func_wall", "spawnflags=1792", None),
        ("quake", "func_group", "_tb_type=_tb_layer, _tb_id=1", Some(Solid)),
        ("quake", "func_group", "_tb_type=_tb_layer, _tb_id=1, _tb_layer_omit_from_export=1", None),
    ];
    for (game, class, keys, wanted) in entities {
        assert_eq!(
            material(level(game, "", &[entity(class, keys, &block("stone"))])),
            wanted,
            "{class} {keys}"
        );
    }
}

#[test]
fn a_flat_brush_is_left_out_with_its_line() {
    let imported = warned("a.map", level("quake", &brush([0, 0, 8], [8, 8, 8], "stone"), &[]), "no volume");
    assert_eq!((imported.level.shapes.len(), imported.problems[0].line), (1, Some(12)));
}

#[test]
fn the_game_is_guessed_from_the_classes() {
    let unstated = |class| level("", "", &[entity(class, "origin=0 0 0", "")]);
    let height = |imported: denizen_import::Imported| (imported.level.usual_body.height / 0.0254).round();
    assert_eq!(height(load("a.map", unstated("monster_ogre"))), 56.0);
    assert_eq!(height(load("a.map", unstated("monster_barney"))), 72.0);
    assert_eq!(height(warned("a.map", unstated("monster_zombie"), "`denizen_game`")), 56.0);
}
