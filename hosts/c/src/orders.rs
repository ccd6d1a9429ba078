//! Taking control of an NPC from its brain.

use std::ffi::c_char;

use denizen::{Id, Order};

use crate::pointers::{check_reserved, optional_text, put_if_wanted, sized, text};
use crate::status::{DenizenStatus, Result};
use crate::value::{DenizenId, DenizenVec3, Optional, choice};
use crate::world::{DenizenWorld, with};

/// What an order asks for.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum DenizenOrderKind {
    /// Go to `point`.
    MoveTo = 0,
    /// Go to `target`, who may be moving.
    Approach = 1,
    /// Go to the side of `target` that is `angle` degrees anticlockwise from the way that they face.
    Flank = 2,
    /// Stand still for `seconds`.
    Idle = 3,
    /// Run the kind's `part`, once.
    Perform = 4,
}

/// Something for an NPC to do in place of its own brain.
#[repr(C)]
pub struct DenizenOrderDesc {
    pub size: usize,
    pub target: DenizenId,
    pub part: *const c_char,
    /// One of the kind's handlers, to call if it is done.
    pub then: *const c_char,
    /// One to call if it ends any other way.
    pub otherwise: *const c_char,
    /// A state to enter if it is done.
    pub then_enter: *const c_char,
    /// A `DenizenOrderKind`.
    pub kind: u32,
    pub point: DenizenVec3,
    pub seconds: f32,
    pub angle: f32,
    /// Going to someone ends between these distances: within 5 yards by default.
    pub least_range: f32,
    pub most_range: f32,
    /// The kind's by default.
    pub speed: f32,
    /// It gives up after this many seconds: never by default.
    pub timeout: f32,
    /// It keeps control once it is done, until the NPC is released or given another order.
    pub stays: bool,
    /// It has a scene's rank, so that ordinary orders do not displace it.
    pub is_scene: bool,
    /// Leave them zero.
    pub reserved: [u8; 6],
}

unsafe fn order_of(desc: &DenizenOrderDesc) -> Result<Order> {
    use DenizenOrderKind::{Approach, Flank, Idle, MoveTo, Perform};
    check_reserved(&desc.reserved, "desc")?;
    let kinds = [MoveTo, Approach, Flank, Idle, Perform].map(|kind| (kind as u32, kind));
    let order = match choice(desc.kind, "an order's kind", kinds)? {
        MoveTo => Order::move_to(desc.point.into()),
        Approach => Order::approach(Id::from_number(desc.target)),
        Flank => Order::approach(Id::from_number(desc.target)).angle(desc.angle),
        Idle => Order::idle(desc.seconds),
        Perform => Order::perform(text(desc.part, "part")?),
    };
    Ok(order
        .given((desc.least_range, desc.most_range), |order, (least, most)| order.range(least, most))
        .given(desc.speed, Order::speed)
        .given(desc.timeout, Order::timeout)
        .given(desc.stays, |order, _| order.and_stay())
        .given(desc.is_scene, |order, _| order.as_scene())
        .given_text(optional_text(desc.then, "then")?, Order::then)
        .given_text(optional_text(desc.otherwise, "otherwise")?, Order::otherwise)
        .given_text(optional_text(desc.then_enter, "then_enter")?, Order::then_enter))
}

/// Gives an NPC an order, which displaces its brain and any earlier order. Exactly one
/// `DENIZEN_EVENT_KIND_ORDER_ENDED` with this `order` follows. `order` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_order(
    world: *mut DenizenWorld,
    id: DenizenId,
    desc: *const DenizenOrderDesc,
    order: *mut u64,
) -> DenizenStatus {
    with(world, |world| {
        let given = world.order(Id::from_number(id), order_of(&sized(desc, "desc")?)?)?;
        put_if_wanted(order, given.to_number());
        Ok(())
    })
}

/// Holds an NPC, as a net does. It does nothing until it is released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_hold(world: *mut DenizenWorld, id: DenizenId) -> DenizenStatus {
    with(world, |world| Ok(world.hold(Id::from_number(id))?))
}

/// Gives an NPC back to its own brain, from an order, a scene or a hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_release(world: *mut DenizenWorld, id: DenizenId) -> DenizenStatus {
    with(world, |world| Ok(world.release(Id::from_number(id))?))
}

/// Changes the state of an NPC's outermost machine, which cancels an order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn denizen_world_set_state(
    world: *mut DenizenWorld,
    id: DenizenId,
    state: *const c_char,
) -> DenizenStatus {
    with(world, |world| Ok(world.set_state(Id::from_number(id), text(state, "state")?)?))
}
