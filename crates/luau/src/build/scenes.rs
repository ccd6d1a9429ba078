//! Reads the table of `scene "name" { ... }`.

use std::rc::Rc;

use denizen_core::internal::{COMMON_OUTPUTS, SCENE_OUTPUTS, SceneInternals};
use denizen_core::{Fallback, Frame, MoveMode, Scene, Wire};
use mlua::{Result, Value};

use super::piece::Form;
use super::reader::Reader;
use crate::failure::{refusal, unknown};
use crate::values::{self, find, one_of};

type Setter<T> = fn(Scene, T) -> Scene;
type NameSetter = fn(Scene, &str) -> Scene;

const OTHER_KEYS: &[&str] = &["actor", "at", "facing", "move", "fallback", "wires", "as_in_source"];
const NAMES: &[(&str, NameSetter)] = &[
    ("move_clip", Scene::move_clip),
    ("idle", Scene::idle),
    ("entry", Scene::entry),
    ("action", Scene::action),
    ("post_idle", Scene::post_idle),
    ("next", Scene::next),
    ("parent", Scene::parent),
];
/// `repeat` is one of Luau's own words.
const NUMBERS: &[(&str, Setter<f32>)] =
    &[("radius", Scene::radius), ("repeat_for", Scene::repeat), ("deadline", Scene::deadline)];
const FLAGS: &[(&str, Setter<bool>)] = &[
    ("start_on_spawn", Scene::start_on_spawn),
    ("play_on_spawn", Scene::play_on_spawn),
    ("loop_action", Scene::loop_action),
    ("loop_post_idle", Scene::loop_post_idle),
    ("sync_post_idles", Scene::sync_post_idles),
    ("repeatable", Scene::repeatable),
    ("leave_corpse", Scene::leave_corpse),
    ("no_interruptions", Scene::no_interruptions),
    ("override_ai", Scene::override_ai),
    ("stay_on_mark", Scene::stay_on_mark),
    ("priority", Scene::priority),
    ("search_cyclically", Scene::search_cyclically),
    ("no_complaints", Scene::no_complaints),
    ("allow_death", Scene::allow_death),
    ("allow_speech", Scene::allow_speech),
    ("ignore_gravity", Scene::ignore_gravity),
    ("no_collisions", Scene::no_collisions),
    ("cancel_on_player_death", Scene::cancel_on_player_death),
    ("defer_death", Scene::defer_death),
    ("pick_first", Scene::pick_first),
    ("cancel_at_once", Scene::cancel_at_once),
    ("end_after_action", Scene::end_after_action),
];
const MOVES: &[(&str, MoveMode)] = &[
    ("stay", MoveMode::Stay),
    ("walk", MoveMode::Walk),
    ("run", MoveMode::Run),
    ("custom", MoveMode::Custom),
    ("teleport", MoveMode::Teleport),
    ("turn", MoveMode::Turn),
];
const FALLBACKS: &[(&str, Fallback)] =
    &[("fail", Fallback::Fail), ("retry", Fallback::Retry), ("teleport", Fallback::Teleport)];

/// Its mark is still in the level file's frame, which a VM does not know.
pub struct SceneDraft {
    scene: Scene,
    position: [f32; 3],
    yaw: f32,
    mode: MoveMode,
}

impl SceneDraft {
    pub fn finish(&self, frame: Frame) -> Scene {
        self.scene.clone().mark(frame.to_world(self.position), self.yaw, self.mode)
    }
}

pub fn scene(reader: &Reader<'_>, name: &str, table: &Value) -> Result<Form> {
    let known = OTHER_KEYS.iter().copied().chain(words(NAMES)).chain(words(NUMBERS)).chain(words(FLAGS));
    let keys = reader.record("a scene", table, &known.collect::<Vec<_>>())?;
    let (file, line) = reader.place();
    let scene = Scene::new(name, &keys.need("actor", Reader::text)?).written_at(file, line);
    // First, since it sets options that other keys may then change.
    let scene = match keys.flag("as_in_source")? {
        Some(true) => scene.as_in_source(),
        _ => scene,
    };
    let is_on = |key| keys.flag(key).map(|on| on == Some(true));
    if is_on("start_on_spawn")? && is_on("play_on_spawn")? {
        return Err(refusal("a scene takes `start_on_spawn` or `play_on_spawn`, but not both"));
    }
    let position = keys.point("at")?;
    let mode =
        keys.get("move", |reader, what, value| one_of("way to move", MOVES, &reader.text(what, value)?))?;
    let mode = mode.unwrap_or(if position.is_some() { MoveMode::Walk } else { MoveMode::Stay });
    let needs_mark = !matches!(mode, MoveMode::Stay | MoveMode::Turn) || keys.has("radius");
    if needs_mark && position.is_none() {
        return Err(refusal("a scene needs `at` if it moves its actor or has a `radius`"));
    }
    Ok(Form::Scene(Rc::new(SceneDraft {
        scene: keys.fold(scene, with_key)?,
        position: position.unwrap_or_default(),
        yaw: keys.number("facing")?.unwrap_or(0.0),
        mode,
    })))
}

fn words<T>(table: &'static [(&'static str, T)]) -> impl Iterator<Item = &'static str> {
    table.iter().map(|&(word, _)| word)
}

fn with_key(scene: Scene, reader: &Reader<'_>, key: &str, what: &str, value: &Value) -> Result<Scene> {
    Ok(match (key, find(NAMES, key), find(NUMBERS, key), find(FLAGS, key)) {
        // These two share a setting, and one that is false must not undo the other.
        ("start_on_spawn" | "play_on_spawn", ..) if !values::flag(what, value)? => scene,
        (_, Some(set), ..) => set(scene, &reader.text(what, value)?),
        (_, _, Some(set), _) => set(scene, values::number(what, value)?),
        (.., Some(set)) => set(scene, values::flag(what, value)?),
        ("fallback", ..) => scene.fallback(one_of("fallback", FALLBACKS, &reader.text(what, value)?)?),
        ("wires", ..) => (values::list(reader.budget(), what, value)?.iter())
            .try_fold(scene, |scene, table| wire(reader, table).map(|wire| scene.wire(wire)))?,
        _ => scene,
    })
}

fn wire(reader: &Reader<'_>, table: &Value) -> Result<Wire> {
    let keys = reader.record("a wire", table, &["on", "target", "input", "parameter", "delay", "times"])?;
    let output = keys.need("on", |reader, what, value| {
        let word = reader.text(what, value)?;
        let outputs = || SCENE_OUTPUTS.iter().chain(COMMON_OUTPUTS).copied();
        let known = outputs().find(|known| known.eq_ignore_ascii_case(&word));
        known.ok_or_else(|| unknown("output of a scene called", &word, outputs()))
    })?;
    let wire = Wire::new(output, &keys.need("target", Reader::text)?, &keys.need("input", Reader::text)?);
    keys.fold(wire, |wire, reader, key, what, value| {
        Ok(match key {
            "parameter" if value.is_string() => wire.parameter(&reader.text(what, value)?),
            "parameter" => wire.parameter(&values::number(what, value)?.to_string()),
            "delay" => wire.delay(values::number(what, value)?),
            "times" => wire.times(values::count(what, value)?),
            _ => wire,
        })
    })
}
