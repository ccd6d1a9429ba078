//! The entities that neither move nor are touched.

use denizen_core::internal::{Device, Feeling, FilterTest, GlobalData, GlobalState, RelationshipData, Role};

use super::reader::Reader;
use crate::engine::Dialect;

const ONCE: u32 = 1;
const GLOBAL_SETS_AT_START: u32 = 1;
const RELAY_OVERLAPS: u32 = 2;
const MANAGER_OVERLAPS: u32 = 1;
const TIMER_ALTERNATES: u32 = 1;
const BREAKS_ONLY_BY_INPUT: u32 = 1;
/// Glass that no weapon breaks.
pub const BULLETPROOF: f32 = 7.0;

const TELEPORT_SENDS_HOME: u32 = 1;
const REVEALS: [u32; 2] = [1, 2];
/// A blast reaches this many map units for each point of its damage.
const BLAST_REACH: f32 = 2.5;

pub fn read(entity: &Reader, starts_disabled: &mut bool) -> Option<Device> {
    let number = |key| entity.number(key).unwrap_or(0.0);
    let once = || entity.rules != Dialect::Quake && entity.flag(ONCE);
    Some(match entity.class() {
        "logic_auto" | "trigger_auto" => Device::Auto { once: once() },
        "logic_relay" => Device::Relay { once: entity.flag(ONCE), overlaps: entity.flag(RELAY_OVERLAPS) },
        "trigger_relay" => Device::Relay { once: once(), overlaps: true },
        "multi_manager" => Device::Relay { once: false, overlaps: entity.flag(MANAGER_OVERLAPS) },
        "multisource" => Device::Gate,
        "env_global" => Device::Global(global(entity)?),
        "logic_timer" => {
            let keys = if entity.switch("UseRandomTime") {
                ["LowerRandomBound", "UpperRandomBound"]
            } else {
                ["RefireTime"; 2]
            };
            let period = keys.map(number);
            // One with no time waits to be given one.
            *starts_disabled |= period[0].max(period[1]) <= 0.0;
            Device::Timer { period, alternates: entity.flag(TIMER_ALTERNATES) }
        }
        "math_counter" => {
            let (first, second, start) = (number("min"), number("max"), number("startvalue"));
            let bounds = [first.min(second), first.max(second)];
            Device::Counter {
                start: if bounds == [0.0; 2] { start } else { start.clamp(bounds[0], bounds[1]) },
                bounds,
            }
        }
        "trigger_counter" => {
            Device::Counter { start: 0.0, bounds: [0.0, entity.positive("count").unwrap_or(2.0)] }
        }
        "logic_branch" => Device::Branch { start: entity.switch("InitialValue") },
        "logic_branch_listener" => Device::Listener { branches: entity.names_in("Branch") },
        "logic_case" => Device::Case { cases: entity.numbered("Case").collect() },
        "logic_compare" => Device::Compare { start: number("InitialValue"), against: number("CompareValue") },
        "trigger_changetarget" => retarget(entity)?,
        "filter_activator_name" | "filter_activator_class" | "filter_multi" => {
            Device::Filter { test: filter_test(entity), negated: entity.switch("Negated") }
        }
        "func_breakable" | "func_breakable_surf" => {
            let is_proof = entity.flag(BREAKS_ONLY_BY_INPUT) || number("material") == BULLETPROOF;
            // With no health, GoldSrc's breaks at the first blow and Source's at none.
            let health = entity.positive("health").or((entity.rules != Dialect::Source).then_some(1.0));
            Device::Breakable {
                health: health.filter(|_| !is_proof),
                least_damage: number("minhealthdmg"),
                blast: entity
                    .positive("explodemagnitude")
                    .map(|damage| [entity.metres(damage * BLAST_REACH).min(100.0), damage]),
            }
        }
        "func_wall_toggle" | "func_brush" => Device::Wall,
        "point_teleport" => Device::Teleport {
            target: entity.required("target")?,
            sends_home: entity.flag(TELEPORT_SENDS_HOME),
        },
        "ai_relationship" => {
            *starts_disabled = !entity.switch("StartActive");
            Device::Relationship(relationship(entity)?)
        }
        // It is solid until something removes it, and what else it does is the host's.
        _ if matches!(entity.data.role, Role::Wall { .. }) => Device::Prop,
        _ => return None,
    })
}

/// Only a target that is fired can be changed, and not one that is a path.
fn retarget(entity: &Reader) -> Option<Device> {
    let changed = entity.target()?;
    let is_path = changed.target().is_some_and(|target| target.class().starts_with("path_"));
    let Some(from) = changed.name_in("target").filter(|_| !is_path) else {
        entity.note("is left to the host, since what it changes has a path or nothing for its `target`");
        return None;
    };
    Some(Device::Retarget {
        from,
        entity: entity.name_in("target")?,
        to: entity.name_in("m_iszNewTarget").unwrap_or_default(),
    })
}

fn global(entity: &Reader) -> Option<GlobalData> {
    let state = |number: f32| match number as i32 {
        0 => Some(GlobalState::Off),
        1 => Some(GlobalState::On),
        2 => Some(GlobalState::Dead),
        _ => None,
    };
    let (first, counter) =
        (entity.number("initialstate").unwrap_or(0.0), entity.number("counter").unwrap_or(0.0));
    Some(GlobalData {
        name: entity.required("globalstate")?,
        starts: state(first)
            .filter(|_| entity.flag(GLOBAL_SETS_AT_START))
            .map(|state| (state, counter as i32)),
        on_use: state(entity.number("triggermode").unwrap_or(0.0)),
    })
}

fn filter_test(entity: &Reader) -> FilterTest {
    match entity.class() {
        "filter_activator_name" => FilterTest::Name(entity.name_in("filtername").unwrap_or_default()),
        "filter_activator_class" => FilterTest::Class(entity.name_in("filterclass").unwrap_or_default()),
        _ if entity.switch("FilterType") => FilterTest::Any(entity.names_in("Filter")),
        _ => FilterTest::All(entity.names_in("Filter")),
    }
}

fn relationship(entity: &Reader) -> Option<RelationshipData> {
    let feeling = match entity.number("disposition").unwrap_or(3.0) as i32 {
        1 => Feeling::Hate,
        2 => Feeling::Fear,
        3 => Feeling::Like,
        _ => Feeling::Neutral,
    };
    Some(RelationshipData {
        subject: entity.required("subject")?,
        target: entity.required("target")?,
        feeling,
        reciprocal: entity.switch("Reciprocal"),
        radius: entity.length("radius"),
        reveals: REVEALS.map(|flag| entity.flag(flag)),
    })
}
