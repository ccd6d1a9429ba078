//! Other people's models, against independent counts and against what their compilers measured.

use std::path::Path;

use denizen_import::{ImportedModel, Options, is_model, load_model};
use glam::Vec3;

use crate::corpus::corpus;
use crate::support::model::place;

const INCH: f32 = 0.0254;

fn rows(corpus: &Path, table: &str) -> Vec<Vec<String>> {
    let table = std::fs::read_to_string(corpus.join(table)).unwrap();
    table.lines().map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}

/// Each model's name in the tables, and the model.
fn models(corpus: &Path) -> Vec<(String, ImportedModel)> {
    let names = rows(corpus, "facts.tsv").into_iter().map(|mut row| row.remove(0));
    let load = |name: &str| load_model(&[corpus.join(name)], &Options::default()).unwrap();
    let models: Vec<_> =
        names.filter(|name| is_model(&corpus.join(name))).map(|name| (name.clone(), load(&name))).collect();
    assert!(!models.is_empty());
    models
}

#[test]
fn models_match_their_counts() {
    let Some(corpus) = corpus("the models' counts") else { return };
    let (table, models) = (rows(&corpus, "facts.tsv"), models(&corpus));
    let column = table[0].iter().position(|name| name == "sequences").unwrap();
    let animated: Vec<_> = table[1..].iter().filter(|row| !["-", "0"].contains(&&*row[column])).collect();
    assert_eq!(animated.len(), models.len());
    for (row, (name, ImportedModel { facts, .. })) in animated.into_iter().zip(models) {
        let mut other: Vec<_> = facts.other.iter().map(|(key, count)| format!("{key}={count}")).collect();
        if let Some(syntax) = facts.format.strip_prefix("QC (") {
            other.insert(0, format!("syntax={}", syntax.trim_end_matches(')').to_lowercase()));
        }
        let events = if facts.format == "glTF" { "-".to_owned() } else { facts.events.to_string() };
        assert_eq!(row[column..column + 3], [facts.sequences.to_string(), events, other.join(" ")], "{name}");
    }
}

#[test]
fn clips_match_their_rows() {
    let Some(corpus) = corpus("the models' clips") else { return };
    let models = models(&corpus);
    for row in &rows(&corpus, "sequences.tsv")[1..] {
        let (_, imported) = models.iter().find(|(name, _)| *name == row[0]).unwrap();
        let clip = &imported.facts.clips[row[1].parse::<usize>().unwrap()];
        let events: Vec<_> =
            clip.events.iter().map(|event| format!("{}@{}", event.name, event.frame)).collect();
        let found = [
            Some(clip.index.to_string()),
            Some(clip.name.clone()),
            clip.activity.clone(),
            clip.weight.map(|weight| weight.to_string()),
            Some(clip.fps.to_string()),
            // The table also knows the lengths of SMDs that are left out.
            Some(clip.frames.map_or(row[6].clone(), |frames| frames.to_string())),
            Some(u8::from(clip.looping).to_string()),
            Some(events.join(" ")).filter(|events| !events.is_empty()),
        ];
        assert_eq!(row[1..], found.map(|cell| cell.unwrap_or("-".to_owned())), "{}", row[0]);
        assert!(clip.frames.is_some() || !imported.problems.is_empty());
    }
}

#[test]
fn walkers_stay_on_the_ground_and_go_forward() {
    let Some(corpus) = corpus("the models' gaits") else { return };
    let mut checked = 0;
    for (name, ImportedModel { model, .. }) in models(&corpus) {
        let gaits =
            model.clips.iter().filter(|clip| matches!(clip.activity.as_deref(), Some("walk" | "run")));
        for clip in gaits.filter(|clip| !clip.frames.is_empty()) {
            let heights = clip.frames.iter().flatten().map(|pose| pose.position[1]);
            let (low, high) = (heights.clone().fold(f32::MAX, f32::min), heights.fold(0.0, f32::max));
            assert!(low.abs() < high * 0.2, "{name} {}: from {low} to {high}", clip.name);
            assert!(clip.motion.last().is_none_or(|&[x, y, z]| x > 0.5 && y == 0.0 && z.abs() < 0.01));
            checked += 1;
        }
    }
    assert!(checked > 10);
}

#[test]
fn posed_meshes_fill_the_boxes_that_the_compiler_stored() {
    let Some(corpus) = corpus("the .mdl boxes") else { return };
    for (name, imported) in models(&corpus).iter().filter(|(name, _)| name.ends_with(".mdl")) {
        let file = std::fs::read(corpus.join(name)).unwrap();
        let word = |at: usize| *file[at..].first_chunk::<4>().unwrap();
        let int = |at| u32::from_le_bytes(word(at)) as usize;
        let vector = |at| Vec3::from([0, 4, 8].map(|part| f32::from_le_bytes(word(at + part)))) * INCH;
        let parts = (0..int(204)).map(|nth| int(208) + nth * 76);
        let meshes = parts.flat_map(|part| (0..int(part + 64)).map(move |nth| int(part + 72) + nth * 112));
        let vertices: Vec<_> = meshes
            .flat_map(|mesh| {
                (0..int(mesh + 80)).map(move |nth| (int(mesh + 84) + nth, int(mesh + 88) + nth * 12))
            })
            .map(|(owner, at)| (usize::from(file[owner]), vector(at)))
            .collect();
        for (nth, clip) in imported.model.clips.iter().enumerate() {
            let sequence = int(168) + nth * 176;
            // The box was measured before the engine pins the root.
            if int(sequence + 68) & 7 != 0 {
                continue;
            }
            let points = clip
                .frames
                .iter()
                .flat_map(|frame| vertices.iter().map(|&(bone, at)| place(frame[bone], at)));
            let points = points.map(|at| Vec3::new(at.x, -at.z, at.y));
            let (low, high) =
                points.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
            let error = low.distance(vector(sequence + 96)).max(high.distance(vector(sequence + 108)));
            assert!(error < 0.001, "{name} {}: {error} m", clip.name);
        }
    }
}
