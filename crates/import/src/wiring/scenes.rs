//! Scripted sequences and their kin, with the options that make them play as their engine's do.

use denizen_core::internal::{
    BusyData, Device, DirectiveData, SceneData, SceneRules, SentenceData, SpotInternals, Start,
};
use denizen_core::{MoveMode, Spot};

use super::reader::Reader;
use crate::engine::Dialect;

const REPEATABLE: u32 = 4;
const LEAVE_CORPSE: u32 = 8;
const START_ON_SPAWN: u32 = 16;
const NO_INTERRUPTIONS: u32 = 32;
const OVERRIDE_AI: u32 = 64;
const STAY_ON_MARK: u32 = 128;
const LOOP_POST_IDLE: u32 = 256;
const PRIORITY: u32 = 512;
const SEARCH_CYCLICALLY: u32 = 1024;
const NO_COMPLAINTS: u32 = 2048;
const ALLOW_DEATH: u32 = 4096;
/// In GoldSrc a search by class with no radius finds only one who is on the mark: this near, in the map's units.
const ON_THE_MARK: f32 = 48.0;
const BUSY_HINT: f32 = 12.0;

pub fn read(entity: &Reader, starts_disabled: &mut bool) -> Option<Device> {
    let scene = |data| Some(Device::Scene(Box::new(data)));
    match entity.class() {
        "denizen_scene" => scene(own(entity)),
        "scripted_sequence" if entity.rules == Dialect::Source => scene(source(entity)),
        "scripted_sequence" => {
            // An actor who is teleported stays at the mark's height, which is how one is hung over a drop.
            let usual = goldsrc(entity);
            scene(SceneData { ignores_gravity: usual.move_mode == MoveMode::Teleport, ..usual })
        }
        "aiscripted_sequence" => {
            let usual = goldsrc(entity);
            let rules = SceneRules {
                plays_alone: true,
                leaves_alert: entity.number("m_iFinishSchedule") == Some(1.0),
                ..usual.rules
            };
            scene(SceneData { overrides_ai: true, is_uninterruptible: true, rules, ..usual })
        }
        "info_node_hint" | "info_hint" if entity.number("hinttype") == Some(BUSY_HINT) => {
            *starts_disabled |= entity.switch("StartHintDisabled");
            Some(Device::Spot(Spot::pastime(&entity.name_in("hintactivity")?).into()))
        }
        "denizen_spot" => Some(Device::Spot(super::spots::read(entity)?.into())),
        "scripted_sentence" => Some(Device::Sentence(Box::new(sentence(entity)?))),
        "aiscripted_schedule" => Some(Device::Directive(Box::new(directive(entity)))),
        "ai_goal_actbusy" => {
            *starts_disabled = !entity.switch("StartActive");
            let range = entity.length("busysearchrange").unwrap_or(entity.metres(2048.0));
            Some(Device::Busy(BusyData {
                actor: entity.name_in("actor").unwrap_or_default(),
                range,
                visible_only: entity.switch("visibleonly"),
            }))
        }
        _ => None,
    }
}

/// What every game's sequences have.
fn common(entity: &Reader) -> SceneData {
    let move_mode = match entity.number("m_fMoveTo").unwrap_or(0.0) as i32 {
        0 => MoveMode::Stay,
        1 => MoveMode::Walk,
        2 => MoveMode::Run,
        3 => MoveMode::Custom,
        4 => MoveMode::Teleport,
        5 => MoveMode::Turn,
        other => {
            entity.warn(&format!("has `m_fMoveTo` {other}, so its actor stays where it is: expected 0 to 5"));
            MoveMode::Stay
        }
    };
    SceneData {
        actor: entity.name_in("m_iszEntity").unwrap_or_default(),
        radius: entity.length("m_flRadius"),
        move_mode,
        idle: entity.name_in("m_iszIdle"),
        action: entity.name_in("m_iszPlay"),
        is_repeatable: entity.flag(REPEATABLE),
        leaves_corpse: entity.flag(LEAVE_CORPSE),
        is_uninterruptible: entity.flag(NO_INTERRUPTIONS),
        overrides_ai: entity.flag(OVERRIDE_AI),
        stays_on_mark: entity.flag(STAY_ON_MARK),
        deadline: entity.positive("denizen_deadline").map(|seconds| seconds.min(1e6)),
        fallback: match entity.text("denizen_fallback").map(str::to_lowercase).as_deref() {
            None | Some("fail") => denizen_core::Fallback::Fail,
            Some("retry") => denizen_core::Fallback::Retry,
            Some("teleport") => denizen_core::Fallback::Teleport,
            Some(_) => {
                entity.warn("has a `denizen_fallback` that is ignored: expected fail, retry or teleport");
                denizen_core::Fallback::Fail
            }
        },
        ..SceneData::default()
    }
}

/// Source's keys, and the plain rules.
fn own(entity: &Reader) -> SceneData {
    SceneData {
        start: if entity.flag(START_ON_SPAWN) { Start::Gather } else { Start::Nothing },
        move_clip: entity.name_in("m_iszCustomMove"),
        entry: entity.name_in("m_iszEntry"),
        post_idle: entity.name_in("m_iszPostIdle"),
        next: entity.name_in("m_iszNextScript"),
        repeat: [entity.positive("m_flRepeat").map_or(0.0, |milliseconds| (milliseconds / 1000.0).min(1e6));
            2],
        loops_action: entity.switch("m_bLoopActionSequence"),
        loops_post_idle: entity.flag(LOOP_POST_IDLE),
        syncs_post_idles: entity.switch("m_bSynchPostIdles"),
        has_priority: entity.flag(PRIORITY),
        searches_cyclically: entity.flag(SEARCH_CYCLICALLY),
        is_quiet: entity.flag(NO_COMPLAINTS),
        allows_death: entity.flag(ALLOW_DEATH),
        allows_speech: entity.switch("denizen_speech"),
        ignores_gravity: entity.switch("m_bIgnoreGravity"),
        is_passable: entity.switch("m_bDisableNPCCollisions"),
        ends_on_player_death: entity.switch("onplayerdeath"),
        ..common(entity)
    }
}

fn source(entity: &Reader) -> SceneData {
    let plain = own(entity);
    let start = if entity.data.name.is_empty() { Start::Play } else { plain.start };
    SceneData { start, repeat: [0.0; 2], rules: SceneRules::SOURCE, ..plain }
}

fn goldsrc(entity: &Reader) -> SceneData {
    let plain = common(entity);
    let start = match (entity.data.name.is_empty(), &plain.idle) {
        // With nothing to set it off and nothing to act, it keeps its actor in the idle for good.
        (true, Some(_)) if plain.action.is_none() => Start::Gather,
        (true, _) => Start::Play,
        (false, Some(_)) => Start::Gather,
        (false, None) => Start::Nothing,
    };
    let rules = SceneRules {
        names_ignore_radius: true,
        only_travel_delays: true,
        any_damage_interrupts: true,
        never_queues: true,
        defers_death: true,
        clears_sills: true,
        ..SceneRules::SOURCE
    };
    SceneData { start, rules, radius: plain.radius.or(Some(entity.metres(ON_THE_MARK))), ..plain }
}

fn sentence(entity: &Reader) -> Option<SentenceData> {
    // Small, medium and large radius, and everywhere.
    let attenuation =
        [2.0, 1.25, 0.8, 0.0].get(entity.number("attenuation").unwrap_or(0.0) as usize).copied();
    let listener = entity
        .name_in("listener")
        .map(|name| if name.eq_ignore_ascii_case("player") { "!player".to_owned() } else { name });
    Some(SentenceData {
        line: entity.required("sentence")?,
        speaker: entity.required("entity")?,
        radius: entity.length("radius"),
        listener,
        seconds: entity.positive("duration").unwrap_or(3.0).min(600.0),
        refire: entity.positive("refire").unwrap_or(0.0),
        volume: entity.positive("volume").map_or(1.0, |volume| (volume / 10.0).min(1.0)),
        attenuation: attenuation.unwrap_or(2.0),
        once: entity.flag(1),
        followers_only: entity.flag(2),
        interrupts_speech: entity.flag(4),
        silences_others: entity.flag(8),
        starts_itself: entity.data.name.is_empty(),
    })
}

fn directive(entity: &Reader) -> DirectiveData {
    let choice = |key| entity.number(key).unwrap_or(0.0) as usize;
    let (schedule, interruptability) = (choice("schedule"), choice("interruptability"));
    DirectiveData {
        actor: entity.name_in("m_iszEntity").unwrap_or_default(),
        radius: entity.length("m_flRadius"),
        takes_all: entity.switch("graball"),
        goal: entity.name_in("goalent").unwrap_or_default(),
        state: [None, Some("idle"), Some("alert"), Some("combat")]
            .get(choice("forcestate"))
            .copied()
            .flatten()
            .map(str::to_owned),
        runs: matches!(schedule, 1 | 2 | 4..=6).then_some(matches!(schedule, 2 | 5 | 6)),
        follows_path: matches!(schedule, 4 | 5),
        makes_enemy: matches!(schedule, 3 | 6),
        stops_for_enemies: interruptability == 0,
        stops_for_damage: interruptability <= 1,
        is_repeatable: entity.flag(REPEATABLE),
        takes_turns: entity.flag(SEARCH_CYCLICALLY),
    }
}
