//! Generated from the table of calls by `DENIZEN_BLESS=1 hosts/test`.

use std::ffi::c_char;

use denizen::{Id, Value};

use crate::calling::{call, optional_point, optional_value};
use crate::pointers::text;
use crate::status::DenizenStatus;
use crate::value::{DenizenId, DenizenValue, DenizenVec3, anyone};
use crate::world::DenizenWorld;

/// Adds a door. That is a record of `corner` and `opposite`; `by`, or `hinge` and `degrees`; and any of `seconds`,
/// `stays_open` and `locked`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_add_door(
    world: *mut DenizenWorld,
    name: *const c_char,
    door: *const DenizenValue,
    answer: *mut u64,
) -> DenizenStatus {
    call(world, "add_door", || Ok([text(name, "name")?.into(), optional_value(door)?]), answer)
}

/// Puts down something for NPCs to pick up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_add_item(
    world: *mut DenizenWorld,
    item_class: *const c_char,
    at: DenizenVec3,
    answer: *mut u64,
) -> DenizenStatus {
    call(world, "add_item", || Ok([text(item_class, "item_class")?.into(), Value::Point(at.into())]), answer)
}

/// Adds a solid that is cheap to move as an obstacle in every frame, and carries whoever stands on it. `hulls` is a
/// list of lists of points, which are relative to `at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_add_prop(
    world: *mut DenizenWorld,
    name: *const c_char,
    hulls: *const DenizenValue,
    at: DenizenVec3,
    yaw: f32,
    answer: *mut u64,
) -> DenizenStatus {
    call(
        world,
        "add_prop",
        || {
            Ok([
                text(name, "name")?.into(),
                optional_value(hulls)?,
                Value::Point(at.into()),
                Value::Number(yaw.into()),
            ])
        },
        answer,
    )
}

/// Adds lists of spawn entries and pools, and gives a list of the points. An entry is a record of `kind`, `at`,
/// `yaw`, `respawn`, `respawn_max` and the other keys of a script's `spawn`. A pool has `name` and those of a `pool`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_add_spawns(
    world: *mut DenizenWorld,
    entries: *const DenizenValue,
    pools: *const DenizenValue,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "add_spawns", || Ok([optional_value(entries)?, optional_value(pools)?]), answer)
}

/// Adds a spot. That is a record of `tag`, `at`, and any of `tags`, `name`, `yaw`, `slots`, `ring`, `entry`, `action`,
/// `exit`, `seconds`, `seconds_max`, `rest`, `owner` and `enabled`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_add_spot(
    world: *mut DenizenWorld,
    spot: *const DenizenValue,
    answer: *mut u64,
) -> DenizenStatus {
    call(world, "add_spot", || Ok([optional_value(spot)?]), answer)
}

/// Gives someone an aura. That is a record of `name` and any of `seconds`, `damage` and `heal` for each second,
/// `stun`, `immunity`, `breaks_on_damage`, and `plus` and `times`, which are records of stats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_apply_aura(
    world: *mut DenizenWorld,
    id: DenizenId,
    aura: *const DenizenValue,
    by: DenizenId,
) -> DenizenStatus {
    call(
        world,
        "apply_aura",
        || Ok([Id::from_number(id).into(), optional_value(aura)?, anyone(by).into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// A list of the names of someone's auras, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_auras(
    world: *mut DenizenWorld,
    id: DenizenId,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "auras", || Ok([Id::from_number(id).into()]), answer)
}

/// Wakes an NPC that is asleep, which fires its `OnWake`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_awaken(world: *mut DenizenWorld, id: DenizenId) -> DenizenStatus {
    call(world, "awaken", || Ok([Id::from_number(id).into()]), std::ptr::null_mut::<()>())
}

/// Has an NPC say its best line for a concept, as `me:bark` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_bark(
    world: *mut DenizenWorld,
    id: DenizenId,
    concept: *const c_char,
    facts: *const DenizenValue,
    listener: DenizenId,
) -> DenizenStatus {
    call(
        world,
        "bark",
        || {
            Ok([
                Id::from_number(id).into(),
                text(concept, "concept")?.into(),
                optional_value(facts)?,
                anyone(listener).into(),
            ])
        },
        std::ptr::null_mut::<()>(),
    )
}

/// Hurts everyone in the open within a radius at once, less with distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_blast(
    world: *mut DenizenWorld,
    centre: DenizenVec3,
    radius: f32,
    damage: f32,
    by: DenizenId,
) -> DenizenStatus {
    call(
        world,
        "blast",
        || {
            Ok([
                Value::Point(centre.into()),
                Value::Number(radius.into()),
                Value::Number(damage.into()),
                anyone(by).into(),
            ])
        },
        std::ptr::null_mut::<()>(),
    )
}

/// Has an NPC begin to cast an ability, and says whether it could.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_cast(
    world: *mut DenizenWorld,
    id: DenizenId,
    ability: *const c_char,
    target: DenizenId,
    answer: *mut bool,
) -> DenizenStatus {
    call(
        world,
        "cast",
        || Ok([Id::from_number(id).into(), text(ability, "ability")?.into(), anyone(target).into()]),
        answer,
    )
}

/// Removes the NPCs, corpses and objects within a radius, and gives how many. Their points stay off, or respawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_clear_region(
    world: *mut DenizenWorld,
    centre: DenizenVec3,
    radius: f32,
    stay_off: bool,
    answer: *mut u32,
) -> DenizenStatus {
    call(
        world,
        "clear_region",
        || Ok([Value::Point(centre.into()), Value::Number(radius.into()), stay_off.into()]),
        answer,
    )
}

/// How many midnights have passed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_day(world: *mut DenizenWorld, answer: *mut u32) -> DenizenStatus {
    call(world, "day", || Ok([]), answer)
}

/// A record of someone's `level`, `phases`, `stunned`, `crouched`, `activity` and `aim`. An NPC's also has `leader`,
/// `master`, `casting`, `home`, `default_state`, `group` and `spot`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_details(
    world: *mut DenizenWorld,
    id: DenizenId,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "details", || Ok([Id::from_number(id).into()]), answer)
}

/// Gives the rows for a database: records of `point`, `pool`, `due` by the host's clock, and `present`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_export_respawns(
    world: *mut DenizenWorld,
    now: f64,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "export_respawns", || Ok([Value::Number(now)]), answer)
}

/// Fires an output of the level's first entity of a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_fire_output(
    world: *mut DenizenWorld,
    entity: *const c_char,
    output: *const c_char,
) -> DenizenStatus {
    call(
        world,
        "fire_output",
        || Ok([text(entity, "entity")?.into(), text(output, "output")?.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Fires an output, with a value for the connections that have no parameter, and an activator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_fire_output_with(
    world: *mut DenizenWorld,
    entity: *const c_char,
    output: *const c_char,
    value: *const c_char,
    activator: DenizenId,
) -> DenizenStatus {
    call(
        world,
        "fire_output_with",
        || {
            Ok([
                text(entity, "entity")?.into(),
                text(output, "output")?.into(),
                text(value, "value")?.into(),
                anyone(activator).into(),
            ])
        },
        std::ptr::null_mut::<()>(),
    )
}

/// A list of the names of the level's global states that are on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_globals(
    world: *mut DenizenWorld,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "globals", || Ok([]), answer)
}

/// Says that one of the host's own abilities has landed on an NPC, which calls its `hit_by_` handlers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_hit_with(
    world: *mut DenizenWorld,
    target: DenizenId,
    ability: *const c_char,
    by: DenizenId,
) -> DenizenStatus {
    call(
        world,
        "hit_with",
        || Ok([Id::from_number(target).into(), text(ability, "ability")?.into(), anyone(by).into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// The time of day, from 0 up to 24.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_hour(world: *mut DenizenWorld, answer: *mut f32) -> DenizenStatus {
    call(world, "hour", || Ok([]), answer)
}

/// Has each row's point due at its time, by the host's clock. Gives a list of why any rows were skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_import_respawns(
    world: *mut DenizenWorld,
    rows: *const DenizenValue,
    now: f64,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "import_respawns", || Ok([optional_value(rows)?, Value::Number(now)]), answer)
}

/// Someone uses an NPC, as with a use key. That sets its `used` condition, and makes a talker follow them or stop.
/// They keep two followers at most, and a talker who has turned against them refuses.
/// A kind with a part called `attend`, such as `vendor`, runs that in between.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_interact(
    world: *mut DenizenWorld,
    id: DenizenId,
    by: DenizenId,
) -> DenizenStatus {
    call(
        world,
        "interact",
        || Ok([Id::from_number(id).into(), Id::from_number(by).into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Cuts short an NPC's cast, and says whether there was one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_interrupt(
    world: *mut DenizenWorld,
    id: DenizenId,
    answer: *mut bool,
) -> DenizenStatus {
    call(world, "interrupt", || Ok([Id::from_number(id).into()]), answer)
}

/// Whether a game event is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_is_game_event_on(
    world: *mut DenizenWorld,
    name: *const c_char,
    answer: *mut bool,
) -> DenizenStatus {
    call(world, "is_game_event_on", || Ok([text(name, "name")?.into()]), answer)
}

/// A list of the items on the ground: records of `id`, `class` and `at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_items(
    world: *mut DenizenWorld,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "items", || Ok([]), answer)
}

/// Throws an NPC with a velocity in metres per second. It flies until it lands, on a ledge or off it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_knock(
    world: *mut DenizenWorld,
    id: DenizenId,
    velocity: DenizenVec3,
) -> DenizenStatus {
    call(
        world,
        "knock",
        || Ok([Id::from_number(id).into(), Value::Point(velocity.into())]),
        std::ptr::null_mut::<()>(),
    )
}

/// Sends one of a kind's projectiles or grenades from one point towards another, as for a player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_launch(
    world: *mut DenizenWorld,
    kind: *const c_char,
    weapon: *const c_char,
    from: DenizenVec3,
    at: DenizenVec3,
    by: DenizenId,
) -> DenizenStatus {
    call(
        world,
        "launch",
        || {
            Ok([
                text(kind, "kind")?.into(),
                text(weapon, "weapon")?.into(),
                Value::Point(from.into()),
                Value::Point(at.into()),
                anyone(by).into(),
            ])
        },
        std::ptr::null_mut::<()>(),
    )
}

/// Starts its metrics from nothing, or stops them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_measure(world: *mut DenizenWorld, is_on: bool) -> DenizenStatus {
    call(world, "measure", || Ok([is_on.into()]), std::ptr::null_mut::<()>())
}

/// Gives a record of `ticks`, `slowest_tick`, `awake`, `paths_waiting` and `longest_path_wait`; `phases`, a record
/// of seconds; and `kinds`, each a record of `script_calls`, `script_seconds`, `faults`, `evades` and `stuck`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_metrics(
    world: *mut DenizenWorld,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "metrics", || Ok([]), answer)
}

/// Sends an NPC a message at once, as `me:notify` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_notify(
    world: *mut DenizenWorld,
    id: DenizenId,
    message: *const c_char,
    arguments: *const DenizenValue,
) -> DenizenStatus {
    call(
        world,
        "notify",
        || Ok([Id::from_number(id).into(), text(message, "message")?.into(), optional_value(arguments)?]),
        std::ptr::null_mut::<()>(),
    )
}

/// Takes an aura off someone, if they bear it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_remove_aura(
    world: *mut DenizenWorld,
    id: DenizenId,
    name: *const c_char,
) -> DenizenStatus {
    call(
        world,
        "remove_aura",
        || Ok([Id::from_number(id).into(), text(name, "name")?.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Takes an item away, and says whether it was still there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_remove_item(
    world: *mut DenizenWorld,
    item: u64,
    answer: *mut bool,
) -> DenizenStatus {
    call(world, "remove_item", || Ok([Id::from_number(item).into()]), answer)
}

/// Removes a spot that was added, or switches off one of the project's. Its users leave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_remove_spot(world: *mut DenizenWorld, spot: u64) -> DenizenStatus {
    call(world, "remove_spot", || Ok([Id::from_number(spot).into()]), std::ptr::null_mut::<()>())
}

/// Switches on the points within a radius, spawns now at each that is pending, and gives how many that is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_respawn_region(
    world: *mut DenizenWorld,
    centre: DenizenVec3,
    radius: f32,
    answer: *mut u32,
) -> DenizenStatus {
    call(world, "respawn_region", || Ok([Value::Point(centre.into()), Value::Number(radius.into())]), answer)
}

/// Has an NPC say a line, and says whether it did. It does not if someone near it has just spoken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_say(
    world: *mut DenizenWorld,
    id: DenizenId,
    line: *const c_char,
    seconds: f32,
    answer: *mut bool,
) -> DenizenStatus {
    call(
        world,
        "say",
        || Ok([Id::from_number(id).into(), text(line, "line")?.into(), Value::Number(seconds.into())]),
        answer,
    )
}

/// Says what someone is doing, such as `sneaking`, for NPCs to ask. With an empty name it is nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_activity(
    world: *mut DenizenWorld,
    id: DenizenId,
    activity: *const c_char,
) -> DenizenStatus {
    call(
        world,
        "set_activity",
        || Ok([Id::from_number(id).into(), text(activity, "activity")?.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Says what point an actor aims at, or with none that it aims at nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_aim(
    world: *mut DenizenWorld,
    id: DenizenId,
    at: *const DenizenVec3,
) -> DenizenStatus {
    call(
        world,
        "set_aim",
        || Ok([Id::from_number(id).into(), optional_point(at)]),
        std::ptr::null_mut::<()>(),
    )
}

/// Says whether someone can be attacked. If not, nobody picks them for a target, and nothing hurts them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_attackable(
    world: *mut DenizenWorld,
    id: DenizenId,
    is_attackable: bool,
) -> DenizenStatus {
    call(
        world,
        "set_attackable",
        || Ok([Id::from_number(id).into(), is_attackable.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Says whether an actor crouches, which halves its height for sight and for shots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_crouched(
    world: *mut DenizenWorld,
    id: DenizenId,
    is_crouched: bool,
) -> DenizenStatus {
    call(
        world,
        "set_crouched",
        || Ok([Id::from_number(id).into(), is_crouched.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Sets how many seconds a day takes, from 1. With infinity the clock stands still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_day_length(
    world: *mut DenizenWorld,
    seconds: f32,
) -> DenizenStatus {
    call(world, "set_day_length", || Ok([Value::Number(seconds.into())]), std::ptr::null_mut::<()>())
}

/// Sets the state that an NPC goes back to. If it is in its old default state, it changes now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_default_state(
    world: *mut DenizenWorld,
    id: DenizenId,
    state: *const c_char,
) -> DenizenStatus {
    call(
        world,
        "set_default_state",
        || Ok([Id::from_number(id).into(), text(state, "state")?.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Changes the damage of weapons from now on, and the health of NPCs that are spawned later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_difficulty(
    world: *mut DenizenWorld,
    difficulty: *const c_char,
) -> DenizenStatus {
    call(world, "set_difficulty", || Ok([text(difficulty, "difficulty")?.into()]), std::ptr::null_mut::<()>())
}

/// Puts someone in another faction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_faction(
    world: *mut DenizenWorld,
    id: DenizenId,
    faction: *const c_char,
) -> DenizenStatus {
    call(
        world,
        "set_faction",
        || Ok([Id::from_number(id).into(), text(faction, "faction")?.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Sets what one NPC thinks of a whole faction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_faction_feeling(
    world: *mut DenizenWorld,
    id: DenizenId,
    faction: *const c_char,
    feeling: *const c_char,
) -> DenizenStatus {
    call(
        world,
        "set_faction_feeling",
        || {
            Ok([
                Id::from_number(id).into(),
                text(faction, "faction")?.into(),
                text(feeling, "feeling")?.into(),
            ])
        },
        std::ptr::null_mut::<()>(),
    )
}

/// Sets what one NPC thinks of someone, whatever their factions are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_feeling(
    world: *mut DenizenWorld,
    id: DenizenId,
    about: DenizenId,
    feeling: *const c_char,
) -> DenizenStatus {
    call(
        world,
        "set_feeling",
        || Ok([Id::from_number(id).into(), Id::from_number(about).into(), text(feeling, "feeling")?.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Gives an NPC a place in a formation, or with nothing takes that away. That is a record of `leader`, `distance`,
/// `angle` in degrees, and any of `follows`, `assists` and `evades_together`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_formation(
    world: *mut DenizenWorld,
    id: DenizenId,
    formation: *const DenizenValue,
) -> DenizenStatus {
    call(
        world,
        "set_formation",
        || Ok([Id::from_number(id).into(), optional_value(formation)?]),
        std::ptr::null_mut::<()>(),
    )
}

/// Sets someone's full health. The living keep the share of it that they had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_full_health(
    world: *mut DenizenWorld,
    id: DenizenId,
    health: f32,
) -> DenizenStatus {
    call(
        world,
        "set_full_health",
        || Ok([Id::from_number(id).into(), Value::Number(health.into())]),
        std::ptr::null_mut::<()>(),
    )
}

/// Begins or ends a game event. For one with hours, that holds until the clock next switches it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_game_event(
    world: *mut DenizenWorld,
    name: *const c_char,
    is_on: bool,
) -> DenizenStatus {
    call(
        world,
        "set_game_event",
        || Ok([text(name, "name")?.into(), is_on.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Turns one of the level's global states on or off, as an `env_global` in an earlier level would have.
/// Those that a `logic_auto` or a `trigger_auto` waits for must be set before the first step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_global(
    world: *mut DenizenWorld,
    name: *const c_char,
    is_on: bool,
) -> DenizenStatus {
    call(world, "set_global", || Ok([text(name, "name")?.into(), is_on.into()]), std::ptr::null_mut::<()>())
}

/// Puts an NPC in the group of a name, whose variables and slots it then shares. With an empty name it is in none.
///
/// A group ends, with its variables, when its last member has left the world or the group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_group(
    world: *mut DenizenWorld,
    id: DenizenId,
    name: *const c_char,
) -> DenizenStatus {
    call(
        world,
        "set_group",
        || Ok([Id::from_number(id).into(), text(name, "name")?.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Sets where an NPC goes back to, and how far from there a mob with no waypoints roams.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_home(
    world: *mut DenizenWorld,
    id: DenizenId,
    home: DenizenVec3,
    wander: f32,
) -> DenizenStatus {
    call(
        world,
        "set_home",
        || Ok([Id::from_number(id).into(), Value::Point(home.into()), Value::Number(wander.into())]),
        std::ptr::null_mut::<()>(),
    )
}

/// Moves the clock on to the next time that it is this hour, from 0 to 24. Up to a quarter of an hour back only
/// turns it back, so a host may keep it in step with its own on every frame.
///
/// After a longer skip, dormant NPCs are at once where their routines would have them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_hour(world: *mut DenizenWorld, hour: f32) -> DenizenStatus {
    call(world, "set_hour", || Ok([Value::Number(hour.into())]), std::ptr::null_mut::<()>())
}

/// Gives an NPC a leader, whom a mob stays by in the states `follow` and `guard`. none frees it, and a
/// minion too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_leader(
    world: *mut DenizenWorld,
    id: DenizenId,
    leader: DenizenId,
) -> DenizenStatus {
    call(
        world,
        "set_leader",
        || Ok([Id::from_number(id).into(), anyone(leader).into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Sets the level of an NPC or an actor, which sways how far off mobs start a fight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_level(
    world: *mut DenizenWorld,
    id: DenizenId,
    level: u32,
) -> DenizenStatus {
    call(
        world,
        "set_level",
        || Ok([Id::from_number(id).into(), Value::Number(level.into())]),
        std::ptr::null_mut::<()>(),
    )
}

/// Says whether an NPC's corpse has loot, which makes it last twice as long.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_lootable(
    world: *mut DenizenWorld,
    id: DenizenId,
    is_lootable: bool,
) -> DenizenStatus {
    call(
        world,
        "set_lootable",
        || Ok([Id::from_number(id).into(), is_lootable.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Scales how far a player's feet are heard: 0 for silence, and 1 by default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_loudness(
    world: *mut DenizenWorld,
    id: DenizenId,
    loudness: f32,
) -> DenizenStatus {
    call(
        world,
        "set_loudness",
        || Ok([Id::from_number(id).into(), Value::Number(loudness.into())]),
        std::ptr::null_mut::<()>(),
    )
}

/// Gives an NPC a list of points to walk round while it is idle. With none it stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_patrol(
    world: *mut DenizenWorld,
    id: DenizenId,
    points: *const DenizenValue,
) -> DenizenStatus {
    call(
        world,
        "set_patrol",
        || Ok([Id::from_number(id).into(), optional_value(points)?]),
        std::ptr::null_mut::<()>(),
    )
}

/// Sets someone's visibility mask. Two whose masks share no bit do not see, hear, hit or bump each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_phases(
    world: *mut DenizenWorld,
    id: DenizenId,
    mask: u32,
) -> DenizenStatus {
    call(
        world,
        "set_phases",
        || Ok([Id::from_number(id).into(), Value::Number(mask.into())]),
        std::ptr::null_mut::<()>(),
    )
}

/// Changes one of a group's shared variables. An empty name stands for all who are in no group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_shared(
    world: *mut DenizenWorld,
    group: *const c_char,
    name: *const c_char,
    value: *const DenizenValue,
) -> DenizenStatus {
    call(
        world,
        "set_shared",
        || Ok([text(group, "group")?.into(), text(name, "name")?.into(), optional_value(value)?]),
        std::ptr::null_mut::<()>(),
    )
}

/// Switches a spot on or off. Off, its users leave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_spot_enabled(
    world: *mut DenizenWorld,
    spot: u64,
    is_enabled: bool,
) -> DenizenStatus {
    call(
        world,
        "set_spot_enabled",
        || Ok([Id::from_number(spot).into(), is_enabled.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Puts an NPC in the squad of a name, which shares its enemies and slots and never hurts its own.
/// Among kinds that go by threat, a foe of one member enters every member's table, at any distance.
/// With an empty name it is in none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_squad(
    world: *mut DenizenWorld,
    id: DenizenId,
    name: *const c_char,
) -> DenizenStatus {
    call(
        world,
        "set_squad",
        || Ok([Id::from_number(id).into(), text(name, "name")?.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Sets what the NPCs of a faction think of one actor, in place of what they think of that actor's faction.
/// Those who now have nothing against the actor stop fighting them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_standing(
    world: *mut DenizenWorld,
    id: DenizenId,
    faction: *const c_char,
    feeling: *const c_char,
) -> DenizenStatus {
    call(
        world,
        "set_standing",
        || {
            Ok([
                Id::from_number(id).into(),
                text(faction, "faction")?.into(),
                text(feeling, "feeling")?.into(),
            ])
        },
        std::ptr::null_mut::<()>(),
    )
}

/// Sets a stat of an NPC or an actor, before auras: a stock one, or one that any kind declares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_stat(
    world: *mut DenizenWorld,
    id: DenizenId,
    name: *const c_char,
    value: f32,
) -> DenizenStatus {
    call(
        world,
        "set_stat",
        || Ok([Id::from_number(id).into(), text(name, "name")?.into(), Value::Number(value.into())]),
        std::ptr::null_mut::<()>(),
    )
}

/// Says whether someone is unseen: not sensed, hit or bumped into, and left out of poses and feeds. An NPC acts on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_unseen(
    world: *mut DenizenWorld,
    id: DenizenId,
    is_unseen: bool,
) -> DenizenStatus {
    call(
        world,
        "set_unseen",
        || Ok([Id::from_number(id).into(), is_unseen.into()]),
        std::ptr::null_mut::<()>(),
    )
}

/// Sets how easily someone is seen, such as by light and stance: from 0, never, to 1, the default.
/// Values between matter only to kinds with `awareness`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_visibility(
    world: *mut DenizenWorld,
    id: DenizenId,
    visibility: f32,
) -> DenizenStatus {
    call(
        world,
        "set_visibility",
        || Ok([Id::from_number(id).into(), Value::Number(visibility.into())]),
        std::ptr::null_mut::<()>(),
    )
}

/// Gives an NPC a list to walk out and back, or round if the last is the first. Each is a point, or a record of
/// `at` and `pause`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_waypoints(
    world: *mut DenizenWorld,
    id: DenizenId,
    waypoints: *const DenizenValue,
) -> DenizenStatus {
    call(
        world,
        "set_waypoints",
        || Ok([Id::from_number(id).into(), optional_value(waypoints)?]),
        std::ptr::null_mut::<()>(),
    )
}

/// Turns someone at once. An NPC goes on to face whatever its brain has it face.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_yaw(
    world: *mut DenizenWorld,
    id: DenizenId,
    yaw: f32,
) -> DenizenStatus {
    call(
        world,
        "set_yaw",
        || Ok([Id::from_number(id).into(), Value::Number(yaw.into())]),
        std::ptr::null_mut::<()>(),
    )
}

/// One of a group's shared variables. An empty name stands for all who are in no group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_shared(
    world: *mut DenizenWorld,
    group: *const c_char,
    name: *const c_char,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "shared", || Ok([text(group, "group")?.into(), text(name, "name")?.into()]), answer)
}

/// Says that the world was down for this many seconds, so that respawns catch up. Nothing else ages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_skip_downtime(
    world: *mut DenizenWorld,
    seconds: f64,
) -> DenizenStatus {
    call(world, "skip_downtime", || Ok([Value::Number(seconds)]), std::ptr::null_mut::<()>())
}

/// Has an NPC do nothing until it is woken, or a scene or an order takes it. One in a scene is left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_sleep(world: *mut DenizenWorld, id: DenizenId) -> DenizenStatus {
    call(world, "sleep", || Ok([Id::from_number(id).into()]), std::ptr::null_mut::<()>())
}

/// Spawns at a point that is not occupied, now, and gives the NPC. An object is nobody.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_spawn_at(
    world: *mut DenizenWorld,
    point: u64,
    answer: *mut DenizenId,
) -> DenizenStatus {
    call(world, "spawn_at", || Ok([Id::from_number(point).into()]), answer)
}

/// A list of every spawn point: records of `id`, `identity`, `key`, `kind`, `name`, `pool`, `at`, `yaw`, `active`,
/// `object`, whether that or an NPC is `present`, the `npc`, and the `seconds_left` of one that is pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_spawn_points(
    world: *mut DenizenWorld,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "spawn_points", || Ok([]), answer)
}

/// A list of every spot: records of `id`, `name`, `tags`, `at`, `yaw`, `slots`, `users` and `enabled`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_spots(
    world: *mut DenizenWorld,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "spots", || Ok([]), answer)
}

/// What a faction thinks of someone, such as `hate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_standing(
    world: *mut DenizenWorld,
    id: DenizenId,
    faction: *const c_char,
    answer: *mut DenizenValue,
) -> DenizenStatus {
    call(world, "standing", || Ok([Id::from_number(id).into(), text(faction, "faction")?.into()]), answer)
}

/// Starts to write a recording to a file, and ends any earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_start_recording(
    world: *mut DenizenWorld,
    path: *const c_char,
) -> DenizenStatus {
    call(world, "start_recording", || Ok([text(path, "path")?.into()]), std::ptr::null_mut::<()>())
}

/// One of someone's stats, with their auras counted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_stat(
    world: *mut DenizenWorld,
    id: DenizenId,
    name: *const c_char,
    answer: *mut f32,
) -> DenizenStatus {
    call(world, "stat", || Ok([Id::from_number(id).into(), text(name, "name")?.into()]), answer)
}

/// Ends the recording. It fails if any of that could not be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_stop_recording(world: *mut DenizenWorld) -> DenizenStatus {
    call(world, "stop_recording", || Ok([]), std::ptr::null_mut::<()>())
}

/// Says that the object at a point has been taken, so that its pool draws a successor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_take_object(world: *mut DenizenWorld, point: u64) -> DenizenStatus {
    call(world, "take_object", || Ok([Id::from_number(point).into()]), std::ptr::null_mut::<()>())
}

/// Has one of an NPC's abilities land in the next step, with no cast. Says whether it will.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_trigger(
    world: *mut DenizenWorld,
    id: DenizenId,
    ability: *const c_char,
    target: DenizenId,
    answer: *mut bool,
) -> DenizenStatus {
    call(
        world,
        "trigger",
        || Ok([Id::from_number(id).into(), text(ability, "ability")?.into(), anyone(target).into()]),
        answer,
    )
}

/// Has someone press the use key on the level's first entity of a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_use_entity(
    world: *mut DenizenWorld,
    entity: *const c_char,
    by: DenizenId,
) -> DenizenStatus {
    call(
        world,
        "use_entity",
        || Ok([text(entity, "entity")?.into(), Id::from_number(by).into()]),
        std::ptr::null_mut::<()>(),
    )
}
