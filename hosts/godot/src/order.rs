//! Orders, built by chaining.

use denizen::Order;
use godot::prelude::*;

use crate::convert::id_of;

/// Something for an NPC to do in place of its own brain. Make one with a static method, and give it with `order`.
/// The other methods return a changed copy. Numbers and names are checked when it is given.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenOrder {
    pub order: Order,
}

fn wrapped(order: Order) -> Gd<DenizenOrder> {
    Gd::from_object(DenizenOrder { order })
}

#[godot_api]
impl DenizenOrder {
    /// Go to a point.
    #[func]
    fn move_to(point: Vector3) -> Gd<Self> {
        wrapped(Order::move_to(point.to_array()))
    }

    /// Go to someone, who may be moving.
    #[func]
    fn approach(target: i64) -> Gd<Self> {
        wrapped(Order::approach(id_of(target)))
    }

    /// Stand still for this many seconds.
    #[func]
    fn idle(seconds: f32) -> Gd<Self> {
        wrapped(Order::idle(seconds))
    }

    /// Run one of the kind's parts, once.
    #[func]
    fn perform(part: String) -> Gd<Self> {
        wrapped(Order::perform(&part))
    }

    /// An approach ends between these distances.
    #[func]
    fn within(&self, least: f32, most: f32) -> Gd<Self> {
        wrapped(self.order.clone().range(least, most))
    }

    /// An approach ends at this angle, anticlockwise from the way that its target faces.
    #[func]
    fn angle(&self, radians: f32) -> Gd<Self> {
        wrapped(self.order.clone().angle(radians.to_degrees()))
    }

    /// Moves at this many metres per second.
    #[func]
    fn speed(&self, speed: f32) -> Gd<Self> {
        wrapped(self.order.clone().speed(speed))
    }

    /// Gives up after this many seconds.
    #[func]
    fn timeout(&self, seconds: f32) -> Gd<Self> {
        wrapped(self.order.clone().timeout(seconds))
    }

    /// Keeps control once it is done, until the NPC is released or given another order.
    #[func]
    fn and_stay(&self) -> Gd<Self> {
        wrapped(self.order.clone().and_stay())
    }

    /// Calls one of the kind's handlers if it is done.
    #[func]
    fn then(&self, handler: String) -> Gd<Self> {
        wrapped(self.order.clone().then(&handler))
    }

    /// Calls one of the kind's handlers if it ends any other way.
    #[func]
    fn otherwise(&self, handler: String) -> Gd<Self> {
        wrapped(self.order.clone().otherwise(&handler))
    }

    /// Enters a state if it is done.
    #[func]
    fn then_enter(&self, state: String) -> Gd<Self> {
        wrapped(self.order.clone().then_enter(&state))
    }

    /// Gives it a scene's rank, so that ordinary orders do not displace it.
    #[func]
    fn as_scene(&self) -> Gd<Self> {
        wrapped(self.order.clone().as_scene())
    }
}
