//! Tasks that the game carries out.

use std::ffi::c_char;

use denizen::{Id, Request, RequestId, StopReason};

use crate::pointers::optional_text;
use crate::shelf::Shelf;
use crate::status::DenizenStatus;
use crate::value::{DenizenField, DenizenId};
use crate::world::{DenizenWorld, lending, with};

/// One run of one of the game's tasks. It never grows.
#[repr(C)]
pub struct DenizenTaskId {
    pub npc: DenizenId,
    pub serial: u32,
}

/// The start or the stop of a task that a kind declares in `host_tasks`. Each start gets exactly one stop.
#[repr(C)]
pub struct DenizenRequest {
    pub id: DenizenTaskId,
    pub task: *const c_char,
    /// Read them with `denizen_field`.
    pub arguments: *const DenizenField,
    pub argument_count: usize,
    /// For a stop: `done`, `failed`, `interrupted`, `preempted`, `died`, `removed` or `restored`.
    pub stop_reason: *const c_char,
    pub is_start: bool,
    /// It was already under way in the snapshot or save that the world has gone back to.
    pub is_resumed: bool,
}

fn request_of(request: &Request, shelf: &Shelf) -> DenizenRequest {
    let arguments = request.arguments.iter().map(|(name, value)| DenizenField::of(name, value, shelf));
    DenizenRequest {
        id: DenizenTaskId { npc: request.npc.to_number(), serial: request.id.serial() },
        task: shelf.text(&*request.task),
        arguments: shelf.array(arguments),
        argument_count: request.arguments.len(),
        stop_reason: shelf.text(request.stop.map(StopReason::name)),
        is_start: request.stop.is_none(),
        is_resumed: request.resumed,
    }
}

/// Lends the starts and stops of the last step or advance, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_requests(
    world: *mut DenizenWorld,
    item_size: usize,
    requests: *mut *const DenizenRequest,
    count: *mut usize,
) -> DenizenStatus {
    lending(world, "requests", |world, shelf| {
        let all = world.requests().iter().map(|request| request_of(request, shelf));
        shelf.lend(all, item_size, requests, count)
    })
}

/// Ends a task: as done if `failure` is null, or else as failed for that reason. One that has stopped is stale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_answer(
    world: *mut DenizenWorld,
    task: DenizenTaskId,
    failure: *const c_char,
) -> DenizenStatus {
    with(world, |world| {
        let request = RequestId::from_parts(Id::from_number(task.npc), task.serial);
        Ok(world.answer(request, optional_text(failure, "failure")?.map_or(Ok(()), Err))?)
    })
}
