//! Source's compiled models, loose and in archives.

use denizen_core::Result;
use denizen_core::internal::Hull;
use denizen_import::{GameFiles, ImportedModel, Options, Scope, load_game_model, load_model};
use tempfile::TempDir;

use crate::support::assert_near;
use crate::support::model::*;
use crate::support::source::*;

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn try_packed(files: &[(&str, &[u8])]) -> Result<ImportedModel> {
    let folder = folder_with(files);
    load_model(&[folder.path().join(files[0].0).join("Models/A.mdl")], &Options::default())
}

fn clip_names(imported: &ImportedModel) -> Vec<&str> {
    imported.model.clips.iter().map(|clip| &*clip.name).collect()
}

#[test]
fn a_model_gives_clips_and_a_body() {
    let ImportedModel { model, facts, problems } = try_model(&[("a.mdl", &Mdl::walker().0)]).unwrap();
    assert_eq!((facts.format, facts.sequences, facts.events, problems.len()), ("mdl (Source)", 2, 2, 0));
    assert_eq!((model.hull, model.eye_height), (Some(Hull { radius: 1.0, height: 5.0 }), Some(4.0)));
    assert_eq!(model.body_groups, [("gun".into(), 2)]);
    let ([walk], [tip]) = (&model.clips[..], &model.attachments[..]) else { panic!("{model:?}") };
    assert_eq!(
        (walk.activity.as_deref(), walk.weight, walk.seconds, walk.looping),
        (Some("walk"), 3.0, Some(0.2), true)
    );
    let events: Vec<_> =
        walk.events.iter().map(|event| (event.time, &*event.name, &*event.options)).collect();
    assert_eq!(events, [(0.1, "1004", "a.wav"), (0.2, "AE_STEP", "")]);
    assert_eq!(walk.motion, [[0.0; 3], [2.0, 0.0, 0.0], [8.0, 0.0, 0.0]]);
    assert_near(place(walk.frames[0][tip.bone], tip.offset), [3.0, 3.0, 0.0]);
    assert_near(place(walk.frames[2][tip.bone], tip.offset), [0.0, 3.0, -5.0]);
}

#[test]
fn sections_hold_fixed_rotations_and_positions() {
    // The root faces left and is 2 up. Then it faces back, and is 1 up.
    let left = shorts(&[0x0300, 0, 0x8000, 0x8000, 16_384 + 11_585, 0, 0, 0x4000]);
    let half_turn = (1_u64 << 20 | 1 << 41 | 0x1F_FFFF << 42).to_le_bytes();
    let back = [&shorts(&[0x2100, 0])[..], &half_turn, &shorts(&[0, 0, 0x3C00])].concat();
    let mut file = Mdl::walker();
    file.put(BONES + 216 + 32, &floats(&[2.0]));
    let table = file.append(ANIMATION, 80, &[0; 24]);
    file.put(ANIMATION + 84, &ints(&[2]));
    for (section, track) in [(0, left), (2, back)] {
        file.append(ANIMATION, table + section * 8 + 4 - ANIMATION, &track);
    }
    let frames = &try_model(&[("a.mdl", &file.0)]).unwrap().model.clips[0].frames;
    assert_near(frames[1][1].position, [0.0, 2.0, -2.0]);
    assert_near(frames[2][1].position, [-2.0, 1.0, 0.0]);
}

#[test]
fn included_models_add_the_clips_that_are_not_there_yet() {
    let own = Mdl::walker().including(&["models\\Shared/b.mdl", "models/c.mdl", "", "models/gone.mdl"]);
    let mut shared = Mdl::walker().with_clip("wave").including(&["models/npc/a.mdl"]);
    shared.name(BONES + 216, 0, "tail");
    let twin = Mdl::walker().with_clip("WALK");
    let files =
        [("models/npc/a.mdl", &own.0[..]), ("models/shared/b.mdl", &shared.0), ("models/c.mdl", &twin.0)];
    let imported = try_model(&files).unwrap();
    assert_eq!(clip_names(&imported), ["walk", "wave"]);
    assert_eq!(imported.problems.len(), 1);
    assert!(imported.facts.lacks_include && imported.problems[0].message.contains("gone.mdl"));
    // The hand, which the included model lacks, rides on the root.
    assert_near(imported.model.clips[1].frames[2][1].position, [0.0, 3.0, 0.0]);
    refused_model(&[files[0], ("models/c.mdl", b"IDST\x0A\0\0\0")], "not a Source model");
}

#[test]
fn a_qc_takes_clips_from_a_compiled_model() {
    let qc = b"$includemodel \"b.mdl\"\n$attachment gun hand 0 0 0";
    let imported = try_model(&[("modelsrc/a.qc", qc), ("models/b.mdl", &Mdl::walker().0)]).unwrap();
    assert_eq!((clip_names(&imported), imported.problems.len()), (vec!["walk"], 0));
    let (model, gun) = (&imported.model, &imported.model.attachments[0]);
    assert_near(model.clips[0].frames[0][gun.bone].position, [2.0, 3.0, 0.0]);
}

#[test]
fn frames_in_an_ani_are_read_or_reported() {
    let (file, blocks) = Mdl::walker().with_blocks("models/a.ani");
    let whole = try_model(&[("a.mdl", &file.0), ("a.ani", &blocks)]).unwrap();
    assert_near(whole.model.clips[0].frames[2][1].position, [0.0, 3.0, -4.0]);
    let alone = try_model(&[("a.mdl", &file.0)]).unwrap();
    assert!(alone.problems[0].message.contains("a.ani") && alone.model.clips[0].frames.is_empty());
    assert_eq!(alone.model.clips[0].motion.len(), 3);
    refused_model(&[("a.mdl", &file.0), ("a.ani", &blocks[..9])], "cut short");

    let mut by_frame = Mdl::walker();
    by_frame.put(ANIMATION + 12, &ints(&[0x40]));
    assert!(try_model(&[("a.mdl", &by_frame.0)]).unwrap().problems[0].message.contains("layout"));
}

#[test]
fn a_model_and_what_it_includes_are_read_from_archives() {
    let own = Mdl::walker().including(&["models/b.mdl"]);
    let (shared, blocks) = Mdl::walker().with_clip("wave").with_blocks("models/b.ani");
    let (single, _) = vpk(1, false, &[("a.mdl", &own.0)]);
    let (listing, part) = vpk(2, true, &[("b.mdl", &shared.0), ("b.ani", &blocks)]);
    let files =
        [("mod.vpk", &single[..]), ("bad.vpk", b"?"), ("dirt_dir.vpk", &listing), ("dirt_000.vpk", &part)];
    let imported = try_packed(&files).unwrap();
    assert_eq!((clip_names(&imported), imported.problems.len()), (vec!["walk", "wave"], 0));
    assert_eq!(imported.model.clips[1].frames.len(), 3);
    assert!(try_packed(&files[..3]).unwrap_err().message().contains("dirt_000.vpk"));

    // A level in `maps` may use its game's archives.
    let game = folder_with(&files);
    std::fs::create_dir(game.path().join("maps")).unwrap();
    let game = GameFiles::new([game.path().to_owned()], Scope::round(&game.path().join("maps/a.vmf")));
    let path = game.find("models\\A.mdl").unwrap().unwrap();
    assert_eq!(load_game_model(&game, &path, &Options::default()).unwrap().model.clips.len(), 2);
    assert!(game.find("models/c.mdl").unwrap_err().file().unwrap().ends_with("bad.vpk"));
}

#[test]
fn an_include_cannot_leave_the_folder() {
    let own = Mdl::walker().including(&["models/../../b.mdl"]);
    let outside = Mdl::walker().with_clip("wave");
    let imported = try_model(&[("game/models/a.mdl", &own.0), ("b.mdl", &outside.0)]).unwrap();
    assert_eq!(clip_names(&imported), ["walk"]);
    assert!(imported.problems[0].message.contains("leads outside"));
}

#[test]
fn what_is_past_a_limit_or_cut_short_is_refused() {
    let mut endless = Mdl::walker();
    endless.put(ANIMATION + 16, &ints(&[i32::MAX]));
    refused_model(&[("a.mdl", &endless.0)], "bone poses");
    refused_model(&[("a.mdl", &Mdl::walker().including(&["b"; 65]).0)], "64 included models");
    let huge = try_packed(&[("a.vpk", &ints(&[0x55AA_1234, 1, i32::MAX]))]).unwrap_err();
    assert!(huge.message().contains("64 MiB") && huge.file().unwrap().ends_with("a.vpk"), "{huge}");

    let file = Mdl::walker().0;
    for length in (1..file.len()).step_by(7) {
        refused_model(&[("a.mdl", &file[..length])], "cut short");
    }
    let (archive, _) = vpk(2, false, &[("a.mdl", &file)]);
    for length in (0..80).chain([archive.len() - 1]) {
        assert!(try_packed(&[("a.vpk", &archive[..length])]).unwrap_err().message().contains("cut short"));
    }
}

#[test]
fn seeded_damage_never_panics_or_reaches_the_poses() {
    let (file, blocks) = Mdl::walker().including(&["models/b.mdl"]).with_blocks("models/a.ani");
    let shared = Mdl::walker().with_clip("wave");
    let (archive, _) = vpk(2, false, &[("a.mdl", &file.0), ("a.ani", &blocks), ("b.mdl", &shared.0)]);
    let (mut seed, mut refusals) = (1_u64, 0);
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    for _ in 0..3000 {
        let mut mutant = archive.clone();
        for _ in 0..=below(4) {
            let value = [0, 1, -1, i32::MAX, i32::MIN, 0x7FC0_0000, below(2000) as i32][below(7)];
            let (at, length) = (below(mutant.len() - 3), 1 + below(4));
            mutant[at..at + length].copy_from_slice(&value.to_le_bytes()[..length]);
        }
        match try_packed(&[("a.vpk", &mutant)]) {
            Ok(imported) => {
                let mut poses = imported.model.clips.iter().flat_map(|clip| clip.frames.iter().flatten());
                assert!(poses.all(|&pose| place(pose, [1.0; 3]).is_finite()));
            }
            Err(error) => {
                assert!(error.file().is_some(), "{error}");
                refusals += 1;
            }
        }
    }
    assert!((300..2700).contains(&refusals), "{refusals}");
}
