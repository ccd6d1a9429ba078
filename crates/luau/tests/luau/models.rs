//! Models, which the caller loads.

use denizen_core::internal::{BonePose, ClipData, ClipEventData, METRES, ModelData, ModelInternals};
use denizen_core::{ErrorKind, Model, Problem, Severity};
use denizen_luau::{Loaded, ModelSource, Source};

use crate::support::{FILE, Run, assert_error, load};

fn model() -> Model {
    let event = |time, name: &str| ClipEventData { time, name: name.into(), options: String::new() };
    let hand = BonePose { position: [0.0, 1.0, 0.0], rotation: [0.0, 0.0, 0.0, 1.0] };
    let clip = ClipData {
        name: "stand".into(),
        weight: 1.0,
        seconds: Some(9.0),
        events: vec![event(0.2, "7"), event(0.4, "AE_STEP")],
        frames: vec![vec![hand]; 2],
        ..ClipData::default()
    };
    let bones = vec!["R Hand".into()];
    Model::from_data(ModelData { clips: vec![clip], bones, eye_height: Some(0.5), ..ModelData::default() })
}

#[test]
fn a_model_is_loaded_once_and_gives_its_events_bones_and_size() {
    let text = "return {
        npc 'a' { model = 'a.qc', body = { from_model = true }, events = { [7] = 'grab', AE_STEP = 'step' },
            clips = { stand = { activity = 'idle' } }, sounds = { step = 'step.wav' },
            attachments = { tip = { bone = 'R Hand', offset = vector.create(0, 2, 0) } },
            on = { grab = function(me)
                print(math.round(me:attachment('tip').y), math.round((me.eyes - me.position).y * 10))
            end } },
        npc 'b' { model = { 'a.qc' } },
        npc 'c' { model = { 'a.glb', 'b.glb', metres_per_unit = 0.5 } },
    }";
    let mut asked = Vec::new();
    let sources = [Source { name: FILE.into(), text: text.into() }];
    let Loaded { kinds, problems, .. } =
        denizen_luau::load(&sources, METRES, crate::support::no_modules, |source| {
            asked.push(source.clone());
            Ok((model(), vec![Problem::new(Severity::Warning, "guessed", &source.paths[0], None)]))
        })
        .unwrap();
    let scaled = ModelSource { paths: vec!["a.glb".into(), "b.glb".into()], metres_per_unit: Some(0.5) };
    assert_eq!(asked, [ModelSource { paths: vec!["a.qc".into()], metres_per_unit: None }, scaled]);
    assert_eq!(problems.iter().flat_map(|problem| &problem.file).collect::<Vec<_>>(), ["a.qc", "a.glb"]);
    assert_eq!(Run::of_kinds(kinds).ticks(30).said(), ["3 5", "step.wav"]);
}

#[test]
fn a_model_that_cannot_be_loaded_is_blamed_on_its_key() {
    let text =
        "return npc 'a' {\n weapons = { a = { projectile = 1, model = 'dart' } },\n model = 'lost.qc',\n}";
    let error = load(text).unwrap_err();
    assert_error(&error, 3, "lost.qc: no such file");
    assert_eq!(error.kind(), ErrorKind::Io);
}
