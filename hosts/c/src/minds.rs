//! An NPC's threat, variables and conditions.

use std::ffi::c_char;

use denizen::Id;

use crate::pointers::{borrow, put, text};
use crate::status::DenizenStatus;
use crate::value::{DenizenField, DenizenId, DenizenName, DenizenValue};
use crate::world::{DenizenWorld, lending, with};

/// A row of a threat table.
#[repr(C)]
pub struct DenizenThreat {
    pub about: DenizenId,
    pub amount: f32,
}

/// Lends an NPC's threat table, in order of entry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_threats(
    world: *mut DenizenWorld,
    id: DenizenId,
    item_size: usize,
    threats: *mut *const DenizenThreat,
    count: *mut usize,
) -> DenizenStatus {
    lending(world, "threats", |world, shelf| {
        let table = world.npc(Id::from_number(id))?.threats();
        let rows = table.map(|(about, amount)| DenizenThreat { about: about.to_number(), amount });
        shelf.lend(rows, item_size, threats, count)
    })
}

/// Adds to someone's threat on an NPC, or takes from it down to 0. Friends, the dead and the evading take none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_add_threat(
    world: *mut DenizenWorld,
    id: DenizenId,
    about: DenizenId,
    amount: f32,
) -> DenizenStatus {
    with(world, |world| Ok(world.add_threat(Id::from_number(id), Id::from_number(about), amount)?))
}

/// Empties an NPC's threat table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_clear_threat(
    world: *mut DenizenWorld,
    id: DenizenId,
) -> DenizenStatus {
    with(world, |world| Ok(world.clear_threat(Id::from_number(id))?))
}

/// Raises someone to an NPC's highest threat and makes them its target, whom it must keep for `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_taunt(
    world: *mut DenizenWorld,
    id: DenizenId,
    by: DenizenId,
    seconds: f32,
) -> DenizenStatus {
    with(world, |world| Ok(world.taunt(Id::from_number(id), Id::from_number(by), seconds)?))
}

/// Reads one of the variables that an NPC's kind declares. Its text is lent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_var(
    world: *mut DenizenWorld,
    id: DenizenId,
    name: *const c_char,
    value: *mut DenizenValue,
) -> DenizenStatus {
    lending(world, "var", |world, shelf| {
        let found = world.npc(Id::from_number(id))?.var(text(name, "name")?)?;
        put(value, DenizenValue::of(found, shelf), "value")
    })
}

/// Lends all of an NPC's variables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_vars(
    world: *mut DenizenWorld,
    id: DenizenId,
    vars: *mut *const DenizenField,
    count: *mut usize,
) -> DenizenStatus {
    lending(world, "vars", |world, shelf| {
        let all = world.npc(Id::from_number(id))?.vars();
        shelf.lend_fixed(all.map(|(name, value)| DenizenField::of(name, value, shelf)), vars, count)
    })
}

/// Changes one of an NPC's variables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_var(
    world: *mut DenizenWorld,
    id: DenizenId,
    name: *const c_char,
    value: *const DenizenValue,
) -> DenizenStatus {
    with(world, |world| {
        Ok(world.set_var(Id::from_number(id), text(name, "name")?, borrow(value, "value")?.read()?)?)
    })
}

/// Says whether a named condition or signal held at the start of an NPC's last think.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_condition(
    world: *mut DenizenWorld,
    id: DenizenId,
    name: *const c_char,
    holds: *mut bool,
) -> DenizenStatus {
    with(world, |world| put(holds, world.npc(Id::from_number(id))?.is(text(name, "name")?)?, "holds"))
}

/// Lends the names of all the conditions and signals that held then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_conditions(
    world: *mut DenizenWorld,
    id: DenizenId,
    names: *mut *const DenizenName,
    count: *mut usize,
) -> DenizenStatus {
    lending(world, "conditions", |world, shelf| {
        let held = world.npc(Id::from_number(id))?.conditions();
        shelf.lend_fixed(held.map(|name| DenizenName { text: shelf.text(name) }), names, count)
    })
}

/// Sets a condition that an NPC's kind declares as a signal, and has it think in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_signal(
    world: *mut DenizenWorld,
    id: DenizenId,
    name: *const c_char,
) -> DenizenStatus {
    with(world, |world| Ok(world.signal(Id::from_number(id), text(name, "name")?)?))
}
