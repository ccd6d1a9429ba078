//! Other people's levels, which are not in the repository. `DENIZEN_CORPUS` names their folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use denizen_core::internal::Role;
use denizen_import::{Imported, Options, load_level};
use glam::Vec3;

use crate::support::*;

#[expect(clippy::explicit_write, reason = "the test harness would swallow `eprintln!`")]
pub fn corpus(test: &str) -> Option<PathBuf> {
    let usual = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = std::env::var_os("DENIZEN_CORPUS").map_or_else(usual, PathBuf::from);
    if !folder.is_dir() {
        writeln!(std::io::stderr(), "skipped {test}: no corpus at {}", folder.display()).unwrap();
        return None;
    }
    Some(folder)
}

/// Each level in a subfolder, with its row of independent counts as `column=value` words.
fn levels(corpus: &Path, subfolder: &str) -> Vec<(Imported, String)> {
    let table = std::fs::read_to_string(corpus.join("facts.tsv")).unwrap();
    let columns = table.lines().next().unwrap().split('\t');
    let rows = table.lines().filter(|row| row.starts_with(subfolder)).map(|row| {
        let path = corpus.join(row.split('\t').next().unwrap());
        let cells = columns.clone().zip(row.split('\t')).map(|(column, cell)| format!(" {column}={cell} "));
        (load_level(&path, &Options::default()).unwrap(), cells.collect())
    });
    let levels: Vec<_> = rows.collect();
    assert!(!levels.is_empty());
    levels
}

#[track_caller]
fn assert_count(row: &str, column: &str, found: usize) {
    assert!(row.contains(&format!(" {column}={found} ")), "found {found} {column} in{row}");
}

#[test]
fn maps_match_their_counts() {
    let Some(corpus) = corpus("the .map counts") else { return };
    for (Imported { facts, problems, .. }, row) in levels(&corpus, "map/") {
        assert_count(&row, "entities", facts.entities);
        assert_count(&row, "brushes", facts.brushes);
        assert_count(&row, "faces", facts.faces);
        assert_count(&row, "npcs", facts.npcs);
        assert_count(&row, "makers", facts.makers);
        assert_count(&row, "scripted_sequences", facts.scripted_sequences);
        assert_eq!(facts.format == "map (Valve 220)", row.contains("format=valve220"), "{row}");
        // One mod's own move mode is all that these maps should be warned of.
        assert!(problems.iter().all(|problem| problem.message.contains("`m_fMoveTo` 6")), "{problems:?}");
    }
}

#[test]
fn maps_have_their_npcs_and_a_start_just_above_a_floor() {
    let Some(corpus) = corpus("the .map roles") else { return };
    for (Imported { level, .. }, row) in levels(&corpus, "map/") {
        let npcs = level.entities.iter().filter(|entity| matches!(entity.role, Role::Npc(_)));
        assert_count(&row, "npcs", npcs.count());

        let start = level.entities.iter().find(|entity| entity.role == Role::PlayerStart).expect(&row);
        let blocked = |up: f32| is_blocked(&level.shapes, Vec3::from(start.position) + Vec3::Y * up);
        assert!(!blocked(0.01) && (1..50).any(|step| blocked(step as f32 * -0.02)), "{}", level.file);
        assert!(level.shapes.iter().all(|shape| volume(shape) > 0.0), "{}", level.file);
    }
}

#[test]
fn vmf_and_bsp_files_match_their_counts() {
    let Some(corpus) = corpus("the .vmf and .bsp counts") else { return };
    for (Imported { facts, level, .. }, row) in
        levels(&corpus, "vmf/").into_iter().chain(levels(&corpus, "bsp/"))
    {
        assert_count(&row, "entities", facts.entities);
        assert_count(&row, "npcs", facts.npcs);
        assert_count(&row, "makers", facts.makers);
        assert_count(&row, "scripted_sequences", facts.scripted_sequences);
        if facts.format == "vmf" {
            assert_count(&row, "brushes", facts.brushes);
            assert_count(&row, "io_connections", facts.io_connections);
            assert_count(&row, "displacements", facts.displacements);
        } else {
            assert_count(&row, "faces", facts.faces);
        }
        assert!(level.shapes.iter().all(|shape| !shape.convex || volume(shape) > 0.0), "{}", level.file);
    }
}

/// Mappers sew neighbouring displacements together, so their edges meet only if each is read the right way round.
#[test]
fn displacements_meet_at_their_seams() {
    let Some(corpus) = corpus("the displacements") else { return };
    let level = load_level(&corpus.join("vmf/tl_forest_1.vmf"), &Options::default()).unwrap().level;
    let mut rim: Vec<Vec3> = Vec::new();
    for sheet in level.shapes.iter().filter(|shape| !shape.convex) {
        let side = sheet.vertices.len().isqrt();
        let is_edge = |along: usize| along == 0 || along == side - 1;
        let points = sheet.vertices.iter().enumerate();
        rim.extend(
            points
                .filter(|(index, _)| is_edge(index % side) != is_edge(index / side))
                .map(|(_, &at)| Vec3::from(at)),
        );
    }
    let sewn = rim
        .iter()
        .filter(|point| rim.iter().filter(|other| other.distance(**point) < 0.02).count() > 1)
        .count();
    assert!(sewn * 10 > rim.len() * 9, "{sewn} of {}", rim.len());
}

#[test]
fn a_real_instance_is_placed_twice() {
    let Some(corpus) = corpus("the instances") else { return };
    let [level, part] = ["lab1", "instances/alarm1"]
        .map(|name| load_level(&corpus.join(format!("vmf/{name}.vmf")), &Options::default()).unwrap());
    let placed = part.level.entities.len() * 2;
    assert_eq!(level.level.entities.len(), 1 + level.facts.entities - 2 + placed);
}

#[test]
fn gltf_files_match_their_counts() {
    let Some(corpus) = corpus("the glTF counts") else { return };
    for (imported, row) in levels(&corpus, "gltf/") {
        assert_count(&row, "instanced_triangles", imported.facts.triangles);
        if row.contains(" skins=0 ") {
            // The lid of a mesh that is inside out repeats some of its triangles, reversed.
            let own = |triangles: &[[u32; 3]]| {
                let is_lid =
                    |&(index, &[a, b, c]): &(usize, &[u32; 3])| triangles[..index].contains(&[a, c, b]);
                triangles.len() - triangles.iter().enumerate().rev().take_while(is_lid).count()
            };
            let placed = imported.level.shapes.iter().map(|shape| own(&shape.triangles)).sum();
            assert_count(&row, "instanced_triangles", placed);
        }
    }
}

#[test]
fn obj_files_match_a_count_of_their_lines() {
    let Some(corpus) = corpus("the .obj counts") else { return };
    let paths = std::fs::read_dir(corpus.join("nav")).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|end| end == "obj")).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let faces = text.lines().filter_map(|line| line.strip_prefix("f "));
        let triangles: usize = faces.clone().map(|face| face.split_whitespace().count() - 2).sum();
        let facts = load_level(&path, &Options::default()).unwrap().facts;
        assert_eq!((facts.faces, facts.triangles), (faces.count(), triangles), "{}", path.display());
    }
}
