//! Compiled GoldSrc models.

use std::f32::consts::FRAC_PI_2;

use denizen_import::ImportedModel;

use crate::support::assert_near;
use crate::support::model::*;

const BONES: usize = 244;
const SEQUENCE: usize = BONES + 2 * 112;
const EVENT: usize = SEQUENCE + 176;
const ATTACHMENT: usize = EVENT + 76;
const FRAMES: usize = ATTACHMENT + 88;
const LENGTH: usize = FRAMES + 30;

fn put(file: &mut [u8], at: usize, bytes: &[u8]) {
    file[at..at + bytes.len()].copy_from_slice(bytes);
}

fn put_ints(file: &mut [u8], at: usize, numbers: &[usize]) {
    put(file, at, &numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect::<Vec<_>>());
}

fn put_floats(file: &mut [u8], at: usize, numbers: &[f32]) {
    put(file, at, &numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>());
}

/// A root 3 units up that turns left on the second of three frames, and a hand 2 in front of it.
fn walker() -> Vec<u8> {
    let mut file = vec![0; LENGTH];
    for (at, text) in
        [(0, "IDST"), (BONES, "root"), (BONES + 112, "hand"), (SEQUENCE, "walk"), (EVENT + 12, "a.wav")]
    {
        put(&mut file, at, text.as_bytes());
    }
    for (at, numbers) in [
        (4, &[10][..]),
        (72, &[LENGTH]),
        (140, &[2, BONES]),
        (164, &[1, SEQUENCE, 1]),
        (212, &[1, ATTACHMENT]),
        (BONES + 32, &[usize::MAX]),
        (SEQUENCE + 36, &[1, 3, 2, 1, EVENT, 3]),
        (SEQUENCE + 120, &[1, FRAMES]),
        (EVENT, &[1, 1004]),
        (ATTACHMENT + 36, &[1]),
    ] {
        put_ints(&mut file, at, numbers);
    }
    for (at, numbers) in [
        (76, &[0.0, 0.0, 4.0, -1.0, -1.0, 0.0, 1.0, 1.0, 5.0][..]),
        (BONES + 72, &[3.0]),
        (BONES + 108, &[FRAC_PI_2 / 100.0]),
        (BONES + 112 + 64, &[2.0]),
        (SEQUENCE + 32, &[10.0]),
        (SEQUENCE + 76, &[8.0]),
        (ATTACHMENT + 40, &[1.0]),
    ] {
        put_floats(&mut file, at, numbers);
    }
    put(&mut file, FRAMES + 10, &[24]);
    put(&mut file, FRAMES + 24, &[2, 3, 0, 0, 100, 0]);
    file
}

#[test]
fn frames_are_decoded() {
    let ImportedModel { model, facts, problems } = try_model(&[("a.mdl", &walker())]).unwrap();
    let (walk, tip) = (&model.clips[0], &model.attachments[0]);
    assert_eq!(problems, []);
    assert_eq!((facts.clips[0].activity.as_deref(), walk.activity.as_deref()), (Some("3"), Some("walk")));
    assert_eq!((walk.seconds, walk.looping, walk.weight), (Some(0.2), true, 2.0));
    assert_eq!(
        (walk.events[0].time, &*walk.events[0].name, &*walk.events[0].options),
        (0.1, "1004", "a.wav")
    );
    assert_eq!((model.eye_height, model.hull.unwrap().height), (Some(4.0), 5.0));
    assert_eq!(walk.motion, [[0.0; 3], [8.0, 0.0, 0.0]]);
    assert_near(place(walk.frames[0][tip.bone], tip.offset), [3.0, 3.0, 0.0]);
    assert_near(place(walk.frames[2][tip.bone], tip.offset), [0.0, 3.0, -3.0]);
}

#[test]
fn a_sequence_group_is_read_or_reported() {
    let (mut main, mut group) = (walker(), walker());
    put(&mut group, 0, b"IDSQ");
    put_ints(&mut main, 172, &[2]);
    put_ints(&mut main, SEQUENCE + 156, &[1]);
    main[FRAMES..].fill(0);
    let whole = try_model(&[("a.mdl", &main), ("a01.mdl", &group)]).unwrap();
    assert_near(whole.model.clips[0].frames[2][1].position, [0.0, 3.0, -2.0]);
    let alone = try_model(&[("a.mdl", &main)]).unwrap();
    assert!(alone.problems[0].message.contains("a01.mdl") && alone.model.clips[0].frames.is_empty());
    refused_model(&[("a.mdl", &main), ("a01.mdl", &group[..100])], "cut short");
    refused_model(&[("a01.mdl", &group)], "sequence group");
}

#[test]
fn other_engines_and_every_prefix_are_refused() {
    refused_model(&[("a.mdl", b"IDPO\x06\0\0\0")], "Quake");
    refused_model(&[("a.mdl", b"IDST\x25\0\0\0")], "Source model of version 37");
    for length in 1..LENGTH {
        refused_model(&[("a.mdl", &walker()[..length])], "cut short");
    }
}

#[test]
fn a_damaged_field_never_reaches_the_poses() {
    let mut refusals = 0;
    for at in (0..LENGTH - 3).step_by(4) {
        for value in [0x7FFF_FFFF, 0xFFFF_FFFF, 0x7F00_0000, 0] {
            let mut file = walker();
            put_ints(&mut file, at, &[value]);
            let Ok(imported) = try_model(&[("a.mdl", &file)]).inspect_err(|_| refusals += 1) else {
                continue;
            };
            let mut poses = imported.model.clips.iter().flat_map(|clip| clip.frames.iter().flatten());
            assert!(poses.all(|&pose| place(pose, [1.0; 3]).is_finite()), "byte {at}");
        }
    }
    assert!(refusals > 50, "{refusals}");
}
