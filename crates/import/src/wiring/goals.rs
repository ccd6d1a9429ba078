//! Source's AI goals, the points that they send NPCs to, and its sounds for NPCs.

use denizen_core::StimulusKind;
use denizen_core::internal::{Aim, AssaultCue, Device, GoalData, LeadData, StationData};

use super::reader::Reader;

const CLEARS_ON_ARRIVAL: u32 = 1;
const NO_DEFAULT_SUCCESS: u32 = 1;
const FACES_AS_GOAL: u32 = 4;

// In map units.
const FOLLOWERS_SLACK: f32 = 128.0;
const RALLY_TOLERANCE: f32 = 36.0;
/// How far one who stands off may go for cover or a line of fire, and one who is to stay at cover.
const STANDOFF_RADII: [f32; 2] = [192.0, 64.0];
/// The least by which a leader's two distances differ.
const RETRIEVE_MARGIN: f32 = 24.0;

pub fn read(entity: &Reader, starts_disabled: &mut bool) -> Option<Device> {
    let aim = match entity.class() {
        "ai_goal_follow" => follow(entity),
        "ai_goal_assault" => Aim::Assault {
            rally: entity.required("rallypoint")?,
            cue: match entity.number("AssaultCue").unwrap_or(1.0) as i32 {
                2 => AssaultCue::Gunfire,
                3 => AssaultCue::None,
                _ => AssaultCue::Input,
            },
            picks_at_random: entity.switch("RallySelectMethod"),
        },
        "ai_goal_standoff" => Aim::Standoff {
            radius: entity.metres(STANDOFF_RADII[usize::from(entity.switch("StayAtCover"))]),
            ends_unseen: entity.switch("AbandonIfEnemyHides"),
        },
        "ai_goal_lead" => Aim::Lead(lead(entity)?),
        "assault_rallypoint" => return Some(Device::Station(rally_point(entity))),
        "assault_assaultpoint" => return Some(Device::Station(assault_point(entity))),
        "ai_sound" => return noise(entity),
        _ => return None,
    };
    *starts_disabled = !entity.switch("StartActive");
    Some(Device::Goal(Box::new(GoalData { actor: entity.required("actor")?, aim })))
}

fn follow(entity: &Reader) -> Aim {
    let range = match entity.number("Formation").unwrap_or(0.0) as i32 {
        1 => [120.0, 240.0],
        5 => [156.0, 180.0],
        6 | 8 => [120.0, 160.0],
        _ => [96.0, 120.0],
    };
    let range = range.map(|units| entity.metres(units));
    Aim::Follow { leader: entity.name_in("goal"), range, slack: entity.metres(FOLLOWERS_SLACK) }
}

fn lead(entity: &Reader) -> Option<LeadData> {
    let close = entity.length("LeadDistance").unwrap_or(entity.metres(64.0));
    let retrieve =
        entity.length("RetrieveDistance").unwrap_or(0.0).max(close + entity.metres(RETRIEVE_MARGIN));
    let success = entity.length("SuccessDistance").unwrap_or(0.0).max(close);
    Some(LeadData {
        goal: entity.required("goal")?,
        wait_at: entity.name_in("WaitPointName"),
        wait_distance: entity.length("WaitDistance"),
        close,
        retrieve: (entity.number("Retrieve") != Some(0.0)).then_some(retrieve),
        success: (!entity.flag(NO_DEFAULT_SUCCESS)).then_some(success),
        runs: entity.switch("Run"),
        leads_in_combat: entity.switch("LeadDuringCombat"),
        faces_as_goal: entity.flag(FACES_AS_GOAL),
    })
}

fn rally_point(entity: &Reader) -> StationData {
    StationData {
        is_rally: true,
        next: entity.name_in("assaultpoint"),
        priority: entity.number("priority").unwrap_or(0.0),
        wait: Some(entity.positive("assaultdelay").unwrap_or(0.0)),
        tolerance: entity.metres(RALLY_TOLERANCE),
        ..StationData::default()
    }
}

fn assault_point(entity: &Reader) -> StationData {
    let (is_strict, timeout) = (entity.switch("strict"), entity.positive("assaulttimeout").unwrap_or(0.0));
    StationData {
        is_rally: false,
        next: entity.name_in("nextassaultpoint"),
        priority: 0.0,
        wait: (!entity.switch("nevertimeout")).then_some(timeout),
        clears_on_arrival: entity.flag(CLEARS_ON_ARRIVAL),
        clears_on_contact: entity.switch("clearoncontact"),
        allows_diversion: entity.switch("allowdiversion"),
        diversion_radius: entity.length("allowdiversionradius"),
        tolerance: entity
            .length("assaulttolerance")
            .filter(|_| !is_strict)
            .unwrap_or(entity.metres(RALLY_TOLERANCE)),
        is_strict,
    }
}

/// `None` for the sorts that only particular creatures heed, which are left to the host.
fn noise(entity: &Reader) -> Option<Device> {
    let kind = match entity.number("soundtype").unwrap_or(0.0) as u32 {
        1 | 16 => StimulusKind::Combat,
        2 => StimulusKind::World,
        4 => StimulusKind::Player,
        8 => StimulusKind::Danger,
        32 => StimulusKind::Carcass,
        64 => StimulusKind::Meat,
        128 => StimulusKind::Garbage,
        0 => return None,
        other => {
            entity.note(&format!("is left to the host, since no NPC here heeds `soundtype` {other}"));
            return None;
        }
    };
    if entity.positive("soundcontext").is_some() {
        entity.note("is heard by all, since its `soundcontext` is not simulated");
    }
    Some(Device::Noise {
        kind,
        radius: entity.length("volume").unwrap_or(entity.metres(120.0)),
        seconds: entity.positive("duration").unwrap_or(0.5),
        proxy: entity.name_in("locationproxy"),
    })
}
