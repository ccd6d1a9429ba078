//! Other people's levels, which are not in the repository. `DENIZEN_CORPUS` names their folder.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use denizen_core::internal::{Device, EntityData, Role};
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

/// Each class of an FGD with its keys and flags, its bases' too. A flag is `spawnflags=16`, and a key has its sort.
fn settings_by_class(definitions: &str) -> BTreeMap<String, BTreeSet<(String, String)>> {
    let mut classes: BTreeMap<String, BTreeSet<(String, String)>> = BTreeMap::new();
    for class in definitions.replace('\r', "").split("\n@").skip(1) {
        let head = class.split("\n[").next().unwrap().split(" : ").next().unwrap();
        let Some(name) = head
            .rsplit_once('=')
            .and_then(|(_, rest)| rest.split([' ', ':', '\t', '\n']).find(|word| !word.is_empty()))
        else {
            continue;
        };
        let bases = head.split_once("base(").map_or("", |(_, rest)| rest.split(')').next().unwrap());
        let mut own: BTreeSet<_> = bases
            .split(',')
            .filter_map(|base| classes.get(&base.trim().to_lowercase()))
            .flatten()
            .cloned()
            .collect();
        let mut key = String::new();
        for line in class.lines().skip(1).map(str::trim) {
            let word = line.split([' ', '\t', ':', '(']).next().unwrap();
            if let Some(sort) = line[word.len()..]
                .trim_start()
                .strip_prefix('(')
                .filter(|_| word.starts_with(char::is_alphabetic))
            {
                key = word.to_lowercase();
                let is_name =
                    sort.starts_with("target") || sort.starts_with("filter") || sort.starts_with("string");
                own.insert((key.clone(), if is_name { "end" } else { "1" }.to_owned()));
            } else if key == "spawnflags" && word.parse::<u32>().is_ok() {
                own.insert((key.clone(), word.to_owned()));
            }
        }
        classes.insert(name.to_lowercase(), own);
    }
    classes
}

/// What the engines' editors offer that is about looks, sounds, physics or the editor, or counts only beside another key.
const HARMLESS: &str = "angle sound snd noise volume sentence render shadow light fade dxlevel skin body model style \
    texframe vrad_ solidbsp inputfilter explosion gib propdata physdamage performance mass hardware bank wheels wave \
    surfacetype fragility lower upper error nodeid forceclosed debris dmgforce expression response globalname \
    searchtype maximumstate citizentype pose sequence orientationtype concept origin delay refiretime triggertarget \
    zhlt_ targetname netname squadname";

/// Some keys count only beside these.
const BESIDE: [&str; 3] = ["", ", sleepstate=1, TriggerTarget=end, RefireTime=2, health=5", ", spawnflags=1"];

/// Those that this map is too small to show the use of, and those that their own engines ignore.
const UNSEEN: &str = "logic_choreographed_scene. path_corner.speed path_corner.wait point_template.spawnflags \
    prop_door_rotating.slavename scripted_sequence.m_flrepeat func_rot_button.startdisabled";
/// Flags that say what holds without any: that players set a trigger off, and that a button is used and not seen to move.
const USUAL: [(&str, &str); 4] =
    [("trigger_", "1"), ("trigger_", "512"), ("button", "1"), ("button", "1024")];

#[test]
fn no_key_or_flag_that_the_engines_editors_offer_is_dropped_in_silence() {
    let Some(corpus) = corpus("the editors' keys") else { return };
    let read = |name: &str| {
        String::from_utf8_lossy(&std::fs::read(corpus.join("fgd").join(name)).unwrap()).into_owned()
    };
    let needed = "targetname=it, origin=0 0 0, target=end, subject=end, globalstate=g, EntityTemplate=end, \
        NPCType=npc_zombie, sentence=s, entity=end, actor=end, goal=end, rallypoint=end";
    let (mut tried, mut dropped) = (0, Vec::new());
    for (is_sources, text) in
        [(true, read("base.fgd") + "\n" + &read("halflife2.fgd")), (false, read("halflife.fgd"))]
    {
        for (class, settings) in settings_by_class(&text).iter().filter(|(class, _)| *class != "worldspawn") {
            let is_solid = class.starts_with("func_") || class.starts_with("trigger_");
            let loaded = |setting: &str| {
                let keys = format!("{needed}{setting}");
                let imported = if is_sources {
                    let solid = if is_solid { vmf::solid([0; 3], [8, 64, 64], "a") } else { String::new() };
                    let end = vmf::entity("path_track", "targetname=end, origin=0 0 0", "");
                    try_load("a.vmf", vmf::level("", &[vmf::entity(class, &keys, &solid), end]))
                } else {
                    let solid = if is_solid { map::brush([0; 3], [8, 64, 64], "a") } else { String::new() };
                    let end = map::entity("path_track", "targetname=end, origin=0 0 0", "");
                    try_load("a.map", map::level("goldsrc", "", &[map::entity(class, &keys, &solid), end]))
                };
                imported.ok()?.level.entities.into_iter().find(|entity| entity.class == *class)
            };
            let Some(plain) = loaded("") else { continue };
            if matches!(plain.logic.device, Device::Unsimulated | Device::Prop)
                && !matches!(plain.role, Role::Npc(_))
            {
                continue;
            }
            for (key, value) in settings {
                let is_given = needed.to_lowercase().contains(&format!("{key}="));
                if is_given || key.starts_with('_') || HARMLESS.split(' ').any(|part| key.contains(part)) {
                    continue;
                }
                let is_usual = |&(sort, flag): &(&str, &str)| class.contains(sort) && flag == value;
                if (key == "spawnflags" && USUAL.iter().any(is_usual))
                    || UNSEEN.split(' ').any(|start| format!("{class}.{key}").starts_with(start))
                {
                    continue;
                }
                tried += 1;
                let counts = |beside: &str, value: &str| {
                    let both = loaded(beside).zip(loaded(&format!("{beside}, {key}={value}")));
                    both.is_some_and(|(before, after)| {
                        EntityData { keys: before.keys.clone(), ..after } != before
                    })
                };
                let values: &[&str] =
                    if key == "spawnflags" { &[value] } else { &[value, "2", "0", "7", "999"] };
                if !BESIDE.iter().any(|beside| values.iter().any(|value| counts(beside, value))) {
                    dropped.push(format!("{class}.{key}={value}"));
                }
            }
        }
    }
    assert!(tried > 1000 && dropped.is_empty(), "{tried} tried; dropped: {}", dropped.join(" "));
}
