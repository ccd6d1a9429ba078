//! One moving body: what it is, where it stands and how its journey is going.

use std::sync::{Arc, LazyLock};

use educe::Educe;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use super::huddle::Detour;
use crate::mesh::{GateId, LinkKind, Place, PolyRef, PortalRef};
use crate::path::{Corridor, Limits, NoPath, Plug};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Travel {
    Walk,
    Fly,
    Swim,
    /// It stays where it is put.
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub radius: f32,
    pub height: f32,
    /// In metres per second squared. With infinity it keeps exactly to its path.
    pub acceleration: f32,
    pub travel: Travel,
    /// The crowd only says what velocity it wants, and the host reports where it got to.
    pub host_driven: bool,
    /// Which of the space's meshes a walker uses, or a flier is guided by.
    pub mesh: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub point: Vec3,
    /// It has arrived when it is this close.
    pub within: f32,
    pub speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Idle,
    /// It has a goal and no path yet.
    Planning,
    Moving,
    /// Others who came for the same goal are in the way. It moves up when they leave.
    Queued,
    Arrived,
    Failed(Failure),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Failure {
    #[error("no path: {0}")]
    NoPath(NoPath),
    #[error("came as near as it could: {0}")]
    Short(NoPath),
    #[error("stuck {0}")]
    Stuck(Obstruction),
    #[error("this body cannot move")]
    Immobile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Obstruction {
    #[error("behind other NPCs")]
    Crowd,
    #[error("behind an actor or a fixed body")]
    Actor,
    #[error("against something that is not on the navmesh")]
    Geometry,
    #[error("at a link that it cannot cross")]
    Link,
    #[error("waiting for a platform")]
    Platform,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Footing {
    /// The slot holds nobody.
    Vacant,
    Ground,
    /// Falling or thrown.
    Air,
    Crossing(Crossing),
    /// `spot` is measured from the platform's offset.
    Riding {
        platform: GateId,
        spot: Vec3,
    },
    /// Standing on something that has no mesh.
    Stranded,
    /// Flying or swimming.
    Afloat,
    /// A fixed body, or an actor.
    Held,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    /// `None` for a plain walk back onto the mesh.
    pub kind: Option<LinkKind>,
    pub(super) from: Vec3,
    pub to: Vec3,
    pub(super) seconds: f32,
    /// Kept from its first tick, before which it is 0. The body's place follows from this and the time.
    #[serde(default)]
    pub(super) speed: f32,
    pub(super) stage: Stage,
}

/// How far a ride on a lift has got.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Stage {
    Boarding { spot: Vec3 },
    Aboard { spot: Vec3 },
    Leaving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Corner {
    /// It must be worked out again.
    Stale,
    Bend,
    Link,
    End,
}

/// Something that an agent did or wants, for the serial part of the tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    /// It is about to need a door.
    AtDoor(GateId),
    InDoor(GateId),
    CallsPlatform {
        platform: GateId,
        stop: u16,
    },
    HoldsPlatform(GateId),
    WantsPath,
    BeganLink {
        kind: LinkKind,
        from: Vec3,
        to: Vec3,
    },
    EndedLink {
        kind: LinkKind,
        crossed: bool,
    },
    Landed {
        speed: f32,
    },
    /// It has fallen far below the level.
    FellOut,
    /// It has made no headway, and tries another path.
    Stalled(Obstruction),
    /// Its journey has ended, one way or the other.
    Finished,
}

#[derive(Educe, Debug, Serialize, Deserialize)]
#[educe(Clone)]
// In this order, so that what others read of it lies in its first cache lines.
#[repr(C)]
pub struct Agent {
    /// Of its feet.
    pub(super) position: Vec3,
    pub(super) poly: PolyRef,
    pub(super) velocity: Vec3,
    pub(super) status: Status,
    pub(super) corner_is: Corner,
    /// Others pass through it.
    pub(super) ghost: bool,
    pub(super) body: Body,
    pub(super) goal: Goal,
    pub(super) phases: u32,
    /// The point that it steers for, and the direction of that.
    pub(super) corner: Vec2,
    pub(super) heading: Vec2,
    /// From 0 to about 1. It grows while others hold it up, and lets it squeeze past them.
    pub(super) impatience: f32,
    /// The rank with which it asks others to make way, its own or one passed on. Zero for none.
    pub(super) claim: f32,
    pub(super) footing: Footing,
    pub(super) previous: Vec3,
    /// Out of the wall that it last touched, and how many seconds ago that was.
    pub(super) wall: Vec2,
    pub(super) since_wall: f32,
    /// Seconds since it last met anyone coming the other way.
    pub(super) since_oncoming: f32,
    /// The goal's speed is the product of these.
    pub(super) asked_speed: f32,
    pub(super) haste: f32,
    /// Seconds for which it has been jammed, and waited for others to make way.
    pub(super) waited: f32,
    pub(super) detour: Detour,
    /// Where it last made headway, and how many seconds ago.
    pub(super) anchor: Vec3,
    pub(super) stalled: f32,
    /// The next portal, if one is near, that leads into a doorway.
    pub(super) door: PortalRef,
    /// Where the path ends, and why that is short of the goal.
    pub(super) end: Vec3,
    pub(super) partial: Option<NoPath>,
    pub(super) failed_links: u8,
    /// The tick on which it joined the queue for a path.
    pub(super) asked_on: Option<u64>,
    pub(super) corridor: Corridor,
    /// A flier's or swimmer's path, last first.
    pub(super) waypoints: ThinVec<Vec3>,
    pub(super) limits: Arc<Limits>,
    #[serde(default)]
    pub(super) plugs: ThinVec<Plug>,
    /// Its goal is on this platform, and its path ends at the landing of this stop.
    #[serde(default)]
    pub(super) boards: Option<(GateId, u16)>,
}

static USUAL_LIMITS: LazyLock<Arc<Limits>> = LazyLock::new(Arc::default);

impl Agent {
    /// Asks for the memory of its place, size and goal.
    #[inline]
    pub fn prefetch_outside(&self) {
        crate::prefetch(&self.position);
        crate::prefetch(&self.goal);
    }

    pub(super) fn new(body: Body, position: Vec3, footing: Footing) -> Self {
        Self {
            position,
            poly: PolyRef::NONE,
            velocity: Vec3::ZERO,
            previous: position,
            status: Status::Idle,
            corner_is: Corner::Stale,
            ghost: false,
            corner: Vec2::ZERO,
            heading: Vec2::ZERO,
            goal: Goal { point: position, within: 0.0, speed: 0.0 },
            body,
            phases: 1,
            asked_speed: 0.0,
            haste: 1.0,
            impatience: 0.0,
            claim: 0.0,
            waited: 0.0,
            wall: Vec2::ZERO,
            since_wall: 100.0,
            since_oncoming: 100.0,
            detour: Detour::default(),
            anchor: position,
            stalled: 0.0,
            door: PortalRef::NONE,
            end: position,
            partial: None,
            failed_links: 0,
            asked_on: None,
            corridor: Corridor::default(),
            footing,
            waypoints: ThinVec::new(),
            limits: USUAL_LIMITS.clone(),
            plugs: ThinVec::new(),
            boards: None,
        }
    }

    /// The newcomer inherits the room for a corridor.
    pub(super) fn replace(&mut self, newcomer: Self) {
        self.corridor = std::mem::replace(self, newcomer).corridor;
        self.corridor.portals.clear();
    }

    pub(super) fn vacant(body: Body) -> Self {
        Self { ghost: true, ..Self::new(body, Vec3::ZERO, Footing::Vacant) }
    }

    #[inline]
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Where it was a tick ago.
    #[inline]
    pub fn previous(&self) -> Vec3 {
        self.previous
    }

    /// For a host-driven body, the velocity that it wants.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    #[inline]
    pub fn body(&self) -> &Body {
        &self.body
    }

    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    #[inline]
    pub fn footing(&self) -> &Footing {
        &self.footing
    }

    #[inline]
    pub fn goal(&self) -> Option<&Goal> {
        self.is_travelling().then_some(&self.goal)
    }

    /// The point that it was last sent to.
    #[inline]
    pub fn last_goal(&self) -> Vec3 {
        self.goal.point
    }

    /// Whether its last path ends more than `margin` from where it was to stop.
    #[inline]
    pub fn falls_short(&self, margin: f32) -> bool {
        self.boards.is_none() && self.end.distance(self.goal.point) > self.goal.within + margin
    }

    /// Whether it has been going round others, or on the spot, for a second or more.
    #[inline]
    pub fn is_getting_nowhere(&self) -> bool {
        self.stalled >= 1.0 || self.detour.has_lasted(2.0)
    }

    /// Where its last path ends.
    #[inline]
    pub fn path_end(&self) -> Vec3 {
        self.end
    }

    /// The way that it is trying to go.
    #[inline]
    pub fn heading(&self) -> Vec2 {
        self.heading
    }

    #[inline]
    pub fn place(&self) -> Option<Place> {
        (self.footing == Footing::Ground).then_some(Place { poly: self.poly, position: self.position })
    }

    /// The rest of its path, for drawing it.
    pub fn route(&self, mesh: &crate::mesh::NavMesh) -> Vec<Vec3> {
        match self.place().filter(|_| self.status == Status::Moving) {
            Some(start) => {
                let poly = self.corridor.portals.first().map_or(start.poly, |&last| mesh.portal(last).to);
                let points = self.corridor.points(mesh, start, Place { poly, position: self.end });
                points.iter().map(|point| point.position).collect()
            }
            None if self.is_travelling() && !self.waypoints.is_empty() => {
                std::iter::once(self.position).chain(self.waypoints.iter().rev().copied()).collect()
            }
            None => Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn is_travelling(&self) -> bool {
        matches!(self.status, Status::Planning | Status::Moving | Status::Queued)
    }

    #[inline]
    pub fn centre(&self) -> Vec3 {
        self.position + Vec3::Y * self.body.height * 0.5
    }

    /// Of the sphere that stands for it off the ground.
    pub(super) fn girth(&self) -> f32 {
        self.body.radius.min(self.body.height * 0.5)
    }

    /// Forgets its path, but not its goal.
    pub(super) fn lose_path(&mut self) {
        self.corridor.portals.clear();
        self.waypoints.clear();
        (self.corner_is, self.door) = (Corner::Stale, PortalRef::NONE);
        if self.is_travelling() {
            self.status = Status::Planning;
        }
    }

    pub(super) fn finish(&mut self, status: Status) {
        self.lose_path();
        (self.status, self.heading, self.impatience, self.stalled) = (status, Vec2::ZERO, 0.0, 0.0);
        (self.failed_links, self.detour, self.claim, self.waited) = (0, Detour::default(), 0.0, 0.0);
    }
}
