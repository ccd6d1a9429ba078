//! A published benchmark, which is not in the repository. `DENIZEN_CORPUS` names its folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use denizen_nav::mesh::plan_from_polygons;
use denizen_nav::path::Limits;

use crate::support::*;

#[expect(clippy::explicit_write, reason = "the test harness would swallow `eprintln!`")]
fn corpus(test: &str) -> Option<PathBuf> {
    let usual = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = std::env::var_os("DENIZEN_CORPUS").map_or_else(usual, PathBuf::from);
    if !folder.is_dir() {
        writeln!(std::io::stderr(), "skipped {test}: no corpus at {}", folder.display()).unwrap();
        return None;
    }
    Some(folder)
}

/// The numbers on each line.
fn rows(path: PathBuf) -> Vec<Vec<f32>> {
    let numbers = |line: &str| line.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    std::fs::read_to_string(path).unwrap().lines().map(numbers).collect()
}

#[test]
fn paths_are_close_to_the_published_optima() {
    let Some(corpus) = corpus("Iron Harvest") else { return };
    let file = rows(corpus.join("nav/scene_mp_2p_01.mesh"));
    let (vertices, faces) = file[3..].split_at(file[2][0] as usize);
    let corner = |number: f32| at(vertices[number as usize - 1][0], vertices[number as usize - 1][1]);
    let walkable = faces.iter().filter(|face| face[0] == 1.0).inspect(|face| assert_eq!(face[1], 3.0));
    let mesh = built(&plan_from_polygons(walkable.map(|face| [face[2], face[3], face[4]].map(corner)), BODY));
    let queries = &rows(corpus.join("nav/scene_mp_2p_01.mesh.scen"))[1..];
    assert_eq!(queries.len(), 2000);
    for (shortest, most) in [(false, 1.018), (true, 1.005)] {
        let ratio = |query: &Vec<f32>| {
            let [.., x, z, goal_x, goal_z, optimum] = query[..] else { panic!("{query:?}") };
            let limits = Limits { shortest, ..Limits::default() };
            let length = path(&mesh, &limits, at(x, z), at(goal_x, goal_z)).unwrap().length();
            assert!(length >= optimum * (1.0 - 1e-5), "{length} for {query:?}");
            length / optimum
        };
        let mean = queries.iter().map(ratio).sum::<f32>() / 2000.0;
        assert!(mean <= most, "{mean}");
    }
}
