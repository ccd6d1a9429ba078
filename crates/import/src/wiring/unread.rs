//! The keys and flags that a mapper set and that nothing here has read, so that none is dropped in silence.

use denizen_core::internal::{Device, EntityData, Role, name_matches};

use super::as_connection;
use crate::entity::keys;
use crate::report::Report;

/// Keys that are read as a level's geometry is built, or as an NPC is spawned, or only beside some other key.
const READ_ELSEWHERE: &str = "angle angles area classname delay distance enabled health height landmark lip locked \
    lowerrandombound material message model move movedir movedistance netname opendir orientation origin refiretime \
    returndelay rise seconds service solid solidity spawnflags spawnpos speed squadname startposition starts_open \
    startspeed swing target targetname triggertarget two_way upperrandombound wait kind denizen_* zhlt_*";

/// Keys for looks, sounds, physics, compilers and editors, which have no bearing on what happens.
const NOT_BEHAVIOUR: &str = "_* id hammerid comment* mapversion render* *shadow* fade* *dxlevel skin body* *sound* \
    *snd noise* volume *sentence light* minlight style texframeindex vrad_* solidbsp inputfilter explo* gib* \
    spawnobject propdata physdamagescale performancemode massscale hardware bank wheels waveheight modelscale \
    setbodygroup surfacetype fragility lowerleft lowerright upperleft upperright error nodeid forceclosed ignoredebris \
    nodmgforce expression* responsecontext globalname";

/// Each as `key` or `flag 16`.
pub fn settings_of(entity: &EntityData, report: &Report) -> Vec<String> {
    let is_simulated = entity.logic.device != Device::Unsimulated || matches!(entity.role, Role::Npc(_));
    // All of a manager's other keys are its targets.
    if !is_simulated || entity.class == "multi_manager" {
        return Vec::new();
    }
    let (read, tested) = report.read_of(&entity.class);
    let is_listed = |key: &str| {
        READ_ELSEWHERE.split(' ').chain(NOT_BEHAVIOUR.split(' ')).any(|listed| is_like(listed, key))
    };
    let mut unread = Vec::new();
    for (key, value) in &entity.keys {
        let is_blank =
            keys::numbers(value).is_some_and(|numbers| numbers.iter().all(|&number| number == 0.0));
        let name = key.to_ascii_lowercase();
        if !is_blank && !read.contains(&name) && !is_listed(&name) && as_connection(key, value).is_none() {
            unread.push(name);
        }
    }
    let flags = entity.key("spawnflags").and_then(|flags| keys::flags(flags.trim())).unwrap_or(0) & !tested;
    unread.extend(
        (0..u32::BITS)
            .map(|bit| 1_u32 << bit)
            .filter(|bit| flags & bit != 0)
            .map(|bit| format!("flag {bit}")),
    );
    unread
}

/// A `*` may begin a pattern, as well as end it.
fn is_like(pattern: &str, key: &str) -> bool {
    match pattern.strip_prefix('*') {
        Some(rest) => key.char_indices().any(|(at, _)| name_matches(rest, &key[at..])),
        None => name_matches(pattern, key),
    }
}
