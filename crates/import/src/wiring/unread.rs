//! The keys and flags that a mapper set and that nothing here has read, so that none is dropped in silence.

use denizen_core::internal::{Device, EntityData, Role, name_matches};

use super::as_connection;
use crate::Game;
use crate::entity::keys;
use crate::report::Report;

/// Keys that every entity is placed or known by, or that are read only beside some other key.
const READ_ELSEWHERE: &str = "angle angles classname model origin spawnflags targetname denizen_* zhlt_* delay \
    lowerrandombound refiretime triggertarget upperrandombound";
/// Those that are read as an NPC is spawned.
const READ_AT_SPAWN: &str = "groupname netname squadname target";

/// Keys for looks, sounds, physics, compilers and editors, which have no bearing on what happens.
const NOT_BEHAVIOUR: &str = "_* id hammerid comment* mapversion render* *shadow* fade* *dxlevel skin body* *sound* \
    *snd noise* volume *sentence light* minlight style texframeindex vrad_* solidbsp inputfilter explosion gib* \
    propdata physdamagescale performancemode massscale hardware bank wheels waveheight modelscale \
    setbodygroup surfacetype fragility lowerleft lowerright upperleft upperright error nodeid forceclosed ignoredebris \
    nodmgforce expression* responsecontext globalname searchtype maximumstate citizentype pose sequence orientationtype \
    *conceptmodifier";

/// The value of a maker's criterion that is not to count.
const DOES_NOT_MATTER: &str = "2";

/// Each as `key` or `flag 16`.
pub fn settings_of(entity: &EntityData, game: Game, report: &Report) -> Vec<String> {
    let is_simulated = !matches!(entity.logic.device, Device::Unsimulated | Device::Prop)
        || matches!(entity.role, Role::Npc(_) | Role::Door(_) | Role::Platform(_));
    // All of a manager's other keys are its targets.
    if !is_simulated || entity.class == "multi_manager" {
        return Vec::new();
    }
    let (read, tested) = report.read_of(&entity.class);
    let is_listed = |key: &str| {
        let own = match entity.logic.device {
            _ if matches!(entity.role, Role::Npc(_)) => READ_AT_SPAWN,
            Device::Corner(_) => "wait",
            _ => "",
        };
        [READ_ELSEWHERE, NOT_BEHAVIOUR, own]
            .iter()
            .flat_map(|list| list.split(' '))
            .any(|listed| is_like(listed, key))
    };
    let mut unread = Vec::new();
    for (key, value) in &entity.keys {
        let name = key.to_ascii_lowercase();
        let is_blank = keys::numbers(value)
            .is_some_and(|numbers| numbers.iter().all(|&number| number == 0.0))
            || keys::switch(value) == Some(false)
            || (name.starts_with("criterion") && value == DOES_NOT_MATTER);
        if !is_blank && !read.contains(&name) && !is_listed(&name) && as_connection(key, value).is_none() {
            unread.push(name);
        }
    }
    let flags = entity.key("spawnflags").and_then(|flags| keys::flags(flags.trim())).unwrap_or(0)
        & !(tested | idle_flags(entity, game));
    unread.extend(
        (0..u32::BITS)
            .map(|bit| 1_u32 << bit)
            .filter(|bit| flags & bit != 0)
            .map(|bit| format!("flag {bit}")),
    );
    unread
}

/// The flags for looks, sounds, physics, speed and other modes of play.
fn idle_flags(entity: &EntityData, game: Game) -> u32 {
    const NOT_IN_DEATHMATCH: u32 = 2048;
    let (class, is_npc) = (entity.class.as_str(), matches!(entity.role, Role::Npc(_)));
    match (game, class) {
        (Game::Quake, "trigger_teleport") => NOT_IN_DEATHMATCH | 2,
        (Game::Quake, _) => NOT_IN_DEATHMATCH,
        (Game::Source, "func_button") => 1 | 1024,
        (_, "func_button") => 1,
        (Game::GoldSrc, "func_breakable") => 256,
        (Game::GoldSrc, _) if is_npc => 2 | 128,
        (Game::Source, "npc_citizen") => 2 | 4 | 16 | 512 | 1024 | 4096 | 8192 | 1 << 18 | 1 << 22 | 1 << 23,
        (Game::Source, _) if is_npc => 2 | 4 | 16 | 512 | 1024 | 4096 | 8192,
        (Game::Source, "func_brush") => 2,
        (Game::Source, _) if class.starts_with("trigger_") => 8,
        _ => 0,
    }
}

/// A `*` may begin a pattern, as well as end it.
fn is_like(pattern: &str, key: &str) -> bool {
    match pattern.strip_prefix('*') {
        Some(rest) => key.char_indices().any(|(at, _)| name_matches(rest, &key[at..])),
        None => name_matches(pattern, key),
    }
}
