use denizen_core::ErrorKind;
use denizen_core::internal::Material::{self, Clip, Hazard, Screen, Sky, Solid, Water};
use denizen_import::Game;

use crate::support::vmf::*;
use crate::support::*;

fn made_of(sides: &str, top: &str) -> Option<Material> {
    let imported = try_load("a.vmf", level(&solid_topped([0; 3], [64; 3], sides, top, ""), &[])).unwrap();
    material_at(&imported, &imported.level.shapes, [32.0; 3])
}

#[test]
fn materials_decide_what_a_brush_stops_in_either_case() {
    let cases = [
        ("toolsclip toolsnpcclip toolsinvisible", Some(Clip)),
        ("toolsnodraw toolsblack", Some(Solid)),
        ("toolsskybox toolsskybox2d", Some(Sky)),
        ("toolsplayerclip toolshint toolsskip toolsareaportal toolsoccluder toolstrigger toolsfog", None),
        ("toolsblocklight", None),
        ("toolsblock_los", Some(Screen)),
    ];
    for (names, wanted) in cases {
        for path in names
            .split(' ')
            .flat_map(|name| [format!("tools/{name}"), format!("TOOLS\\{}", name.to_uppercase())])
        {
            assert_eq!(made_of(&path, &path), wanted, "{path}");
        }
    }
    let under_nodraw = |top| made_of("TOOLS/TOOLSNODRAW", top);
    assert_eq!(["NATURE/WATER_CANALS03", "dev/dev_water2"].map(under_nodraw), [Some(Water); 2]);
    assert_eq!(under_nodraw("NATURE/TOXICSLIME001A"), Some(Hazard));
    assert_eq!(["glass/window002a", "METAL/METALGRATE011A"].map(under_nodraw), [Some(Clip); 2]);
    assert_eq!(
        ["metal/water_tank01", "wood/woodfence01", "skyscraper/roof"].map(under_nodraw),
        [Some(Solid); 3]
    );
    assert_eq!(made_of("TOOLS/TOOLSSKYBOX", "NATURE/GRASS"), Some(Solid));
    assert_eq!(made_of("TOOLS/TOOLSSKIP", "TOOLS/TOOLSHINT"), None);
}

/// A grid of 5 by 5, whose second point of the first row is raised by 10, and moved 3 along X.
fn hill(keys: &str) -> String {
    let rows = block("normals", &format!("row0={}", "0 0 1 ".repeat(5)), "")
        + &block("distances", "row0=0 1e+001 0 0 0", "")
        + &block("offsets", &format!("row0=0 0 0 3 0 0 {}", "0 0 0 ".repeat(3)), "");
    let info = block("dispinfo", &format!("power=2, startposition=[0 0 8], {keys}"), &rows);
    world(&solid_topped([0; 3], [128, 64, 8], "TOOLS/TOOLSNODRAW", "NATURE/DIRT", &info))
}

#[test]
fn a_displaced_brush_is_only_its_displaced_surface() {
    let raised = |keys: &str, wanted: [f32; 3]| {
        let imported = load("a.vmf", hill(keys));
        let [shape] = &imported.level.shapes[..] else { panic!("not one shape") };
        assert_eq!((shape.convex, shape.triangles.len(), imported.facts.displacements), (false, 32, 1));
        assert!(shape.corners().all(|[a, b, c]| (b - a).cross(c - a).y > 0.0));
        assert_at(&imported, *shape.vertices.iter().max_by(|a, b| a[1].total_cmp(&b[1])).unwrap(), wanted);
    };
    raised("", [35.0, 0.0, 18.0]);
    raised("elevation=5", [35.0, 0.0, 23.0]);
    raised("startposition=[128 0 8]", [131.0, 16.0, 18.0]);

    assert_eq!(load("a.vmf", hill("flags=10")).level.shapes[0].material, Clip);
    warned("a.vmf", hill("flags=4"), "no fixed geometry");
    refused("a.vmf", hill("power=31"), "`power` is \"31\"");
    refused("a.vmf", hill("power=3"), "`row0` is");
    refused("a.vmf", hill("elevation=1e9"), "this displacement is not within");
}

#[test]
fn hidden_objects_are_counted_and_left_out() {
    let hidden = |inside: String| block("hidden", "", &inside);
    let cube = || solid([0; 3], [64; 3], "STONE/WALL");
    let wired = block("connections", "OnDeath=a,Kill,,0,-1", "");
    let blocks = [
        hidden(entity("npc_zombie", "origin=0 0 0", &wired)),
        hidden(entity("func_detail", "", &cube())),
        entity("func_detail", "", &hidden(cube())),
    ];
    let imported = warned("a.vmf", level(&hidden(cube()), &blocks), "(entities: 2, brushes: 3)");
    let facts = imported.facts;
    assert_eq!(
        (facts.game, facts.entities, facts.brushes, facts.npcs, facts.io_connections),
        (Game::Source, 3, 4, 1, 1)
    );
    assert_eq!((imported.level.entities.len(), imported.level.shapes.len()), (2, 1));
}

#[test]
fn a_cordon_that_is_on_leaves_out_what_is_beyond_it() {
    let corners = "mins=(-64 -64 -64), maxs=(64 64 64)";
    let listed = |all: u8, own: u8| {
        block(
            "cordons",
            &format!("active={all}"),
            &block("cordon", &format!("active={own}"), &block("box", corners, "")),
        )
    };
    let with = |cordon: String| {
        let npcs = ["0 0 0", "200 0 0"].map(|at| entity("npc_zombie", &format!("origin={at}"), "")).concat();
        level(&solid([100; 3], [128; 3], "STONE/WALL"), &[npcs, cordon])
    };
    for cordon in [block("cordon", &format!("{corners}, active=1"), ""), listed(1, 1)] {
        let imported = warned("a.vmf", with(cordon), "a cordon is on");
        assert_eq!(imported.level.entities.len(), 2);
        assert_fills(&imported, &imported.level.shapes, [-80.0, -80.0, -16.0], [80.0, 80.0, 0.0]);
    }
    for cordon in [block("cordon", &format!("{corners}, active=0"), ""), listed(0, 1), listed(1, 0)] {
        assert_eq!(load("a.vmf", with(cordon)).level.entities.len(), 3);
    }
    refused("a.vmf", with(block("cordon", "active=1", "")), "`mins` and `maxs`");
}

#[test]
fn the_floor_of_a_3d_skybox_is_never_stood_on() {
    let walls = [
        ([1000, 0, 0], [1016, 500, 500]),
        ([1500, 0, 0], [1516, 500, 500]),
        ([1000, -16, 0], [1516, 0, 500]),
        ([1000, 500, 0], [1516, 516, 500]),
        ([1000, 0, 500], [1516, 500, 516]),
    ];
    let room = walls.map(|(low, high)| solid(low, high, "TOOLS/TOOLSSKYBOX")).concat()
        + &solid([1000, 0, -16], [1516, 500, 0], "NATURE/GRASS");
    for (start, wanted) in [("0 0 0", Sky), ("1100 100 0", Solid)] {
        let entities = [
            entity("sky_camera", "origin=1200 200 50", ""),
            entity("info_player_start", &format!("origin={start}"), ""),
        ];
        let imported = load("a.vmf", level(&room, &entities));
        let beneath = |x| material_at(&imported, &imported.level.shapes, [x, 100.0, -8.0]);
        assert_eq!([beneath(0.0), beneath(1200.0)], [Some(Solid), Some(wanted)]);
    }
}

#[test]
fn editors_own_blocks_and_keys_are_passed_over() {
    let extras =
        block("vertices_plus", "v=0 0 0, v=1 1 1", "") + &block("editor", "comments={a} c:\\maps\\", "");
    let prop = entity("prop_static", "solid=0, origin=0 0 0, origin=1 2 -4.3e-005", &extras);
    let imported =
        load("a.vmf", level(&solid_topped([0; 3], [8; 3], "A", "A", &extras), &[prop]).replace('\n', "\r\n"));
    assert_eq!((imported.facts.brushes, imported.level.shapes.len()), (2, 2));
    assert_at(&imported, first(&imported, "prop_static").position, [1.0, 2.0, 0.0]);
}

#[test]
fn bad_files_are_refused_with_their_line() {
    let whole = level("", &[]);
    for length in 1..whole.trim_end().len() {
        assert!(try_load("cut.vmf", &whole[..length]).unwrap_err().line().is_some());
    }
    assert_eq!(
        refused("a.vmf", whole.replacen("(-256", "(nan", 1), "expected three points").line(),
        Some(12)
    );
    refused("a.vmf", whole.replacen("plane", "plain", 1), "has no `plane`");
    refused("a.vmf", whole.clone() + "}", "found `}`");
    refused("a.vmf", map::level("quake", "", &[]), "it is a .map file");
    assert_eq!(refused("a.vmf", "a {\n".repeat(100_000), "inside one another").kind(), ErrorKind::Limit);
    warned("a.vmf", level(&solid([0; 3], [8, 8, -8], "A"), &[]), "has no volume");
}
