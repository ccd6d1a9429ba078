//! Links, doors and platforms made in code.

use denizen_nav::space::{DoorData, DoorMotion, Openers, PlatformData, Service};
use serde::{Deserialize, Serialize};

use super::builder::block_entity;
use super::data::{AuthoredLink, EntityData, LinkData, Role};

/// An authored link. It is two-way and switched on, unless told otherwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Shortcut(pub(super) LinkData);

impl Shortcut {
    fn new(kind: AuthoredLink, from: [f32; 3], to: [f32; 3]) -> Self {
        Self(LinkData { kind, from, to, two_way: true, enabled: true, landings: Vec::new() })
    }

    /// Climbed, between the floor at its foot and the floor at its head.
    pub fn ladder(from: [f32; 3], to: [f32; 3]) -> Self {
        Self::new(AuthoredLink::Ladder, from, to)
    }

    /// Crossed at once.
    pub fn teleport(from: [f32; 3], to: [f32; 3]) -> Self {
        Self::new(AuthoredLink::Teleport, from, to)
    }

    /// Jumped, whatever a kind's limits are.
    pub fn jump(from: [f32; 3], to: [f32; 3]) -> Self {
        Self::new(AuthoredLink::Jump, from, to)
    }

    /// Only from its start to its end.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self(LinkData { two_way: false, ..self.0 })
    }

    /// Switched off at first.
    #[must_use]
    pub fn disabled(self) -> Self {
        Self(LinkData { enabled: false, ..self.0 })
    }
}

/// A block that moves out of the way. It takes a second to open, and shuts itself after three.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    corners: [[f32; 3]; 2],
    data: DoorData,
}

impl Door {
    fn new(corners: [[f32; 3]; 2], motion: DoorMotion) -> Self {
        Self {
            corners,
            data: DoorData {
                motion,
                seconds: 1.0,
                stays_open: Some(3.0),
                locked: false,
                starts_open: false,
                openers: Openers::Anyone,
            },
        }
    }

    /// Between two opposite corners when shut, and moved `by` an offset when open.
    pub fn sliding(corner: [f32; 3], opposite: [f32; 3], by: [f32; 3]) -> Self {
        Self::new([corner, opposite], DoorMotion::Slide { by })
    }

    /// Between two opposite corners when shut, and turned anticlockwise about an upright hinge when open.
    pub fn swinging(corner: [f32; 3], opposite: [f32; 3], hinge: [f32; 3], degrees: f32) -> Self {
        Self::new([corner, opposite], DoorMotion::Swing { pivot: hinge, degrees })
    }

    /// How long it takes to open or shut.
    #[must_use]
    pub fn seconds(mut self, seconds: f32) -> Self {
        self.data.seconds = seconds;
        self
    }

    /// How long it stays open. With infinity it never shuts itself.
    #[must_use]
    pub fn stays_open(mut self, seconds: f32) -> Self {
        self.data.stays_open = Some(seconds);
        self
    }

    /// Locked at first.
    #[must_use]
    pub fn locked(mut self) -> Self {
        self.data.locked = true;
        self
    }

    pub(crate) fn into_entity(self) -> EntityData {
        block_entity("denizen_door", "", self.corners[0], self.corners[1], Role::Door(self.data))
    }
}

/// A block that carries whoever stands on it, at 2 m/s, resting for 2 s at each stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Platform {
    pub(super) corners: [[f32; 3]; 2],
    pub(super) data: PlatformData,
}

impl Platform {
    /// It goes to the stop that it is called to. Its first is where it is drawn, and `stops` are offsets from that.
    pub fn lift(corner: [f32; 3], opposite: [f32; 3], stops: &[[f32; 3]]) -> Self {
        let stops = [&[[0.0; 3]], stops].concat();
        Self { corners: [corner, opposite], data: PlatformData::new(stops, 2.0, 2.0, Service::OnCall) }
    }

    /// As a lift, but it goes round its stops by itself.
    pub fn train(corner: [f32; 3], opposite: [f32; 3], stops: &[[f32; 3]]) -> Self {
        let mut train = Self::lift(corner, opposite, stops);
        train.data.service = Service::Circuit;
        train
    }

    /// Metres per second.
    #[must_use]
    pub fn speed(mut self, speed: f32) -> Self {
        self.data.speed = speed;
        self
    }

    /// How long it rests at a stop.
    #[must_use]
    pub fn wait(mut self, seconds: f32) -> Self {
        self.data.wait = seconds;
        self
    }
}
