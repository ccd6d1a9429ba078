//! QC scripts and their SMDs.

use denizen_core::internal::Hull;
use denizen_import::{ImportedModel, Options, load_model};

use crate::support::assert_near;
use crate::support::model::*;

/// The root goes 10 units forward, unevenly. The hand is 2 to its left.
const STRIDE: &str = "version 1\nnodes\n0 \"root\" -1\n1 \"hand\" 0\nend\nskeleton\n\
    time 0\n0 0 0 3 0 0 0\n1 2 0 0 0 0 0\ntime 1\n0 0 -4 3 0 0 0\ntime 2\n0 0 -10 3 0 0 0\nend";

fn load(qc: &str) -> ImportedModel {
    let raised = STRIDE.replace(" 3 ", " 5 ");
    let include = b"$sequence extra stride ACT_HOP 1 { event 1 0 }";
    try_model(&[
        ("a.qc", qc.as_bytes()),
        ("stride.smd", STRIDE.as_bytes()),
        ("Anims/Raised.SMD", raised.as_bytes()),
        ("parts/more.qci", include),
    ])
    .unwrap()
}

#[test]
fn a_goldsrc_script_gives_clips_and_a_body() {
    let ImportedModel { model, facts, problems } = load(
        "$modelname a.mdl ; it's \"ours\n$eyeposition 0 0 4\n$bbox -1 -1 0 1 1 5\n$body main mesh(1)\n\
         $bodygroup gun\n{\nblank\nstudio \"gun\"\n}\n$attachment 0 \"Hand\" 0 -1 0\n\
         $sequence walk stride LX fps 10 loop ACT_WALK 3 { event 7 2 \"step.wav\" } { event 6 1 }\n\
         $include \"parts\\more.qci\"",
    );
    assert_eq!(problems, []);
    assert_eq!((facts.format, facts.sequences, facts.events), ("QC (GoldSrc)", 2, 3));
    assert_eq!((model.hull, model.eye_height), (Some(Hull { radius: 1.0, height: 5.0 }), Some(4.0)));
    assert_eq!(model.body_groups, [("main".into(), 1), ("gun".into(), 2)]);
    let (walk, muzzle) = (&model.clips[0], &model.attachments[0]);
    assert_eq!((walk.activity.as_deref(), walk.weight, walk.seconds), (Some("walk"), 3.0, Some(0.2)));
    let events: Vec<_> =
        walk.events.iter().map(|event| (event.time, &*event.name, &*event.options)).collect();
    assert_eq!(events, [(0.1, "6", ""), (0.2, "7", "step.wav")]);
    assert_near(walk.motion[2], [10.0, 0.0, 0.0]);
    assert_near(walk.frames[1][0].position, [-1.0, 3.0, 0.0]);
    assert_near(place(walk.frames[2][muzzle.bone], muzzle.offset), [1.0, 3.0, -2.0]);
    assert!(model.clips[1].motion.is_empty());
}

#[test]
fn frames_are_shifted_scaled_cut_and_blended() {
    let clips = load(
        "$sequence aim stride anims\\raised blend XR -45 45\n$sequence cut stride frame 1 2 X { event 1 2 }\n\
         $origin 0 0 1 90\n$scale 2\n$sequence big stride",
    )
    .model
    .clips;
    assert_near(clips[0].frames[0][0].position, [0.0, 4.0, 0.0]);
    assert_eq!((clips[1].frames.len(), clips[1].events[0].time), (2, 1.0 / 30.0));
    assert_near(clips[1].frames[1][0].position, [0.0, 3.0, 0.0]);
    assert_near(clips[2].frames[2][0].position, [0.0, 4.0, -20.0]);
}

#[test]
fn a_source_script_expands_its_macros() {
    let ImportedModel { model, facts, problems } = load(
        "$definevariable rate 20\n$includemodel \"shared.mdl\"\n$animation south stride reverse\n\
         $animation north stride fps $rate$ loop walkframe 1 LX LY walkframe 2 LX LY\n\
         $definemacro gesture name file \\\\\n$sequence $name$_layer $file$ delta \\\\\n$sequence $name$ $file$\n\
         $pushd anims\n$gesture wave raised\n$popd\n$append wave { event AE_WAVE 1 }\n\
         $sequence run {\nsouth north south\nblendwidth 3\nikrule lfoot footstep height 4\nactivity ACT_RUN -1\n}",
    );
    assert!(problems.len() == 1 && problems[0].message.contains("shared.mdl"), "{problems:?}");
    assert!(facts.lacks_include);
    assert_eq!((facts.format, facts.sequences, facts.events), ("QC (Source)", 1, 0));
    let [layer, wave, run] = &model.clips[..] else { panic!("{facts:?}") };
    assert_eq!((&*layer.name, layer.frames.len()), ("wave_layer", 0));
    assert_eq!((&*wave.events[0].name, wave.frames.len()), ("AE_WAVE", 3));
    assert_eq!((run.seconds, run.looping, run.weight), (Some(0.1), true, 1.0));
    assert_near(run.motion[1], [4.0, 0.0, 0.0]);
}

#[test]
fn goldsrc_options_are_known_by_any_of_their_spellings() {
    let ImportedModel { model, problems, .. } = load(
        "Exported by hand: $sequence no no\n$cd \".\\\" ; here\n$attachment 3 hand 0 0 0 X Z\n\
         $sequence a animation stride looping fps 10.0f \"LX\" \"ACT_3\" 2 { event 07 1 }\n\
         $sequence b \"/stride\" framerange 0 1 trans 1 2 nodes 1 pivot 0 1 2 blending XR 0 1\n\
         loop is not meant here\n}\n$bodygroup g { studio blank blank }\n\x1A",
    );
    assert_eq!(problems, []);
    let [a, b] = &model.clips[..] else { panic!("{model:?}") };
    assert_eq!((a.looping, a.seconds, a.activity.as_deref(), a.weight), (true, Some(0.2), Some("walk"), 2.0));
    assert_eq!((&*a.events[0].name, a.motion.len()), ("7", 3));
    assert_eq!((b.looping, b.frames.len()), (false, 2));
    assert_eq!((&*model.attachments[0].name, model.body_groups[0].1), ("0", 2));
}

#[test]
fn frames_and_events_count_in_the_times_of_the_smd() {
    let late = "// exported\nversion 1\nnodes\n0 \"a root\" -1\nend\nextras\n1 2\nend\nskeleton\n\
        time 54\n0 0 -8 0 0 0 0\ntime 50 # first\n0 0 0 0 0 0 0 1\ntime 51\n0 0 -2 0 0 0 0\nend\n";
    let qc = "$sequence all late fps 1 { event 1 53 }\n$sequence part late fps 1 frame 51 99 { event 1 53 }\n\
        $sequence early late fps 1 frame 0 51 { event 1 51 }";
    let clips = try_model(&[("a.qc", qc.as_bytes()), ("late.smd", late.as_bytes())]).unwrap().model.clips;
    let timing: Vec<_> = clips.iter().map(|clip| (clip.frames.len(), clip.events[0].time)).collect();
    assert_eq!(timing, [(5, 3.0), (4, 2.0), (2, 1.0)]);
    assert_near(clips[0].frames[3][0].position, [2.0, 0.0, 0.0]);
    let endless = late.replace("time 54", "time 2000000000");
    refused_model(&[("a.qc", qc.as_bytes()), ("late.smd", endless.as_bytes())], "bone poses");
}

#[test]
fn a_loop_closes_and_a_goldsrc_blend_travels_as_its_first_animation() {
    let slow = STRIDE.replace("-10", "-6");
    let qc = b"$sequence a stride loop\n$sequence b slow stride stride LX";
    let files = [("a.qc", &qc[..]), ("stride.smd", STRIDE.as_bytes()), ("slow.smd", slow.as_bytes())];
    let clips = try_model(&files).unwrap().model.clips;
    assert_eq!(clips[0].frames[2], clips[0].frames[0]);
    assert_near(clips[1].motion[2], [6.0, 0.0, 0.0]);
}

#[test]
fn a_macro_ends_with_the_first_line_that_is_not_continued() {
    for ending in ["\\\\\n\n", "\\\\\n// over\n", "\\\\ unread words\n \n", "// a note \\\\\n\n", "\n"] {
        let qc = format!(
            "$definemacro step frame\\\\\n// why \\\\\n\\\\\n{{ event 1 $frame$ }} {ending}$sequence a stride {{\n$step 2\n}}"
        );
        let ImportedModel { facts, problems, .. } = load(&qc);
        assert_eq!((facts.clips.len(), facts.clips[0].events[0].frame, problems.len()), (1, 2, 0), "{qc}");
    }
}

#[test]
fn what_a_missing_include_would_define_is_named_and_the_rest_is_read() {
    let ImportedModel { model, problems, .. } = load(
        "$sequence a { $files 1 x activity ACT_WALK 1 }\n$sequence b stride $steps left loop fps $rate$\n\
         $gesture c d\n$gesture e f\n$sequence g stride cmdlist feet",
    );
    let [a, b, _] = &model.clips[..] else { panic!("{model:?}") };
    assert_eq!((a.activity.as_deref(), a.seconds, b.looping), (Some("walk"), None, true));
    assert_eq!(problems.len(), 5, "{problems:?}");
    for (problem, name) in problems.iter().zip(["$files", "$steps", "$rate$", "$gesture", "feet"]) {
        assert!(problem.message.contains(name), "{problem:?}");
    }
}

#[test]
fn source_options_come_from_lists_and_stack_on_animations() {
    let ImportedModel { model, problems, .. } = load(
        "$definevariable rate 10\n$definevariable rate 99\n$addsearchdir anims\n\
         $cmdlist travel {\nikrule foot footstep height 2 walkframe 2 LX LY\n}\n\
         $animation base stride fps $rate$\n$animation high raised\n\
         $sequence a base cmdlist travel\n$sequence b base frames 1 2 X\n\
         $sequence grid { base high base base high base blendwidth 3 activitymodifier { x y } }",
    );
    assert_eq!(problems, []);
    let [a, b, grid] = &model.clips[..] else { panic!("{model:?}") };
    assert_eq!((a.seconds, b.seconds), (Some(0.2), Some(0.1)));
    assert_near(a.motion[2], [10.0, 0.0, 0.0]);
    assert_near(b.frames[1][0].position, [4.0, 3.0, 0.0]);
    assert_near(grid.frames[0][0].position, [0.0, 5.0, 0.0]);
}

#[test]
fn what_matters_and_is_not_applied_is_named() {
    for (text, name) in [
        ("ZR", "`zr`"),
        ("rotateto 90", "`rotateto`"),
        ("alignbone hand X Y other 0 0", "`alignbone`"),
        ("blendlayer aim 0 0 1 1 spline", "`blendlayer`"),
        ("walkalignto 2 LX other", "`walkalignto`"),
        ("fps 0", "never end"),
        ("\n{ event 1 1 }", "outside the braces"),
        ("\n$mirrorbone hand", "`$mirrorbone`"),
        ("\n$attachment a hand 0 0 0 absolute", "`absolute`"),
        ("\n$modelname \"a.mdl", "quote"),
    ] {
        let ImportedModel { model, problems, .. } = load(&format!("$sequence a stride {text}"));
        assert!(problems.len() == 1 && problems[0].message.contains(name), "{text}: {problems:?}");
        assert_eq!(model.clips[0].frames.len(), 3);
    }
}

#[test]
fn clips_past_the_room_for_poses_keep_the_rest() {
    let ImportedModel { model, problems, .. } =
        load("$sequence a stride numframes 700000 LX\n$sequence b stride numframes 700000 ACT_IDLE 1");
    assert!(problems.len() == 1 && problems[0].message.contains("so 1 clips"), "{problems:?}");
    let [a, b] = &model.clips[..] else { panic!() };
    assert_eq!((a.frames.len(), a.motion.len(), b.frames.len()), (0, 700_000, 700_000));
}

#[test]
fn missing_files_are_problems() {
    let ImportedModel { model, problems, .. } =
        load("$include gone.qci\n$sequence a lost fps 10 { event 1 5 }");
    assert_eq!((model.clips[0].seconds, model.clips[0].events[0].time), (None, 0.5));
    assert_eq!(problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [Some(1), Some(2)]);
    assert!(problems[0].message.contains("gone.qci") && problems[1].message.contains("`lost`"));
    assert!(load("$sequence a \"reverse\"").problems[0].message.contains("first `reverse`"));
}

#[test]
fn mistakes_are_refused_with_their_line() {
    let doubling: String = (1..30).map(|n| format!("$definemacro m{n} \\\\\n$m{0} $m{0}\n", n - 1)).collect();
    for (qc, words, line) in [
        ("// notes\nversion 1", "not a QC file", 2),
        ("$scale 1\n$scale big", "needs a number", 2),
        ("$sequence a stride {\nloop", "never closed", 1),
        ("\n$sequence a stride fps -1", "frames a second", 2),
        ("$sequence a", "names no SMD", 1),
        ("$sequence a stride frame 7 9", "not among", 1),
        ("$sequence a stride numframes 1e12", "bone poses", 1),
        ("$include a.qc", "use itself", 1),
    ] {
        let error = try_model(&[("a.qc", qc.as_bytes()), ("stride.smd", STRIDE.as_bytes())]).unwrap_err();
        assert!(error.message().contains(words) && error.file().unwrap().ends_with("a.qc"), "{error}");
        assert_eq!(error.line(), Some(line), "{error}");
    }
    refused_model(&[("a.qc", format!("{doubling}$m29").as_bytes())], "expanded text");
}

#[test]
fn unusable_files_are_refused() {
    for name in ["a.qc", "a.mdl", "a.glb"] {
        refused_model(&[(name, b"")], "empty");
        refused_model(&[(name, b"\x89PNG\0\0\0\0")], "");
        let missing = load_model(&[name.into()], &Options::default()).unwrap_err();
        assert_eq!((missing.message(), missing.file()), ("no such file", Some(name)));
    }
    refused_model(&[("a.smd", STRIDE.as_bytes())], "name the QC");
    assert!(load_model(&[], &Options::default()).is_err());
}

#[test]
fn every_prefix_loads_or_is_refused_with_a_line() {
    let qc = b"$sequence \"a\" stride fps 12 { event 1 2 \"x\" }\n$bodygroup b { blank }";
    for length in 1..STRIDE.len() {
        let error = refused_model(&[("a.qc", qc), ("stride.smd", &STRIDE.as_bytes()[..length])], "");
        assert!(error.line().is_some(), "{error}");
    }
    for length in 1..qc.len() {
        match try_model(&[("a.qc", &qc[..length])]) {
            Ok(imported) => assert!(!imported.problems.is_empty()),
            Err(error) => assert!(error.line().is_some(), "{error}"),
        }
    }
}
