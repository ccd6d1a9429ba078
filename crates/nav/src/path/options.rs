//! What a query may do, and which polygons and links that leaves it.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::audit::{Audit, Modest, require};
use crate::math::flat;
use crate::mesh::{AreaId, GateId, Link, LinkKind, NavMesh, PolyRef, Portal};

/// A limit is met by anything this close to it, in metres.
const LENIENCE: f32 = 0.006;
/// An area that is said to cost less, or nothing, costs this.
const LEAST_COST: f32 = 0.01;

/// The limits of one query, in metres. None needs a rebake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// `None` for the step that the mesh was baked with.
    pub step_height: Option<f32>,
    pub max_climb: f32,
    pub max_drop: f32,
    /// From take-off to landing.
    pub max_jump: f32,
    pub max_distance: f32,
    /// When the goal is out of reach, go as near as possible.
    pub partial: bool,
    /// Search longer for a shorter path.
    pub shortest: bool,
    pub ladders: bool,
    pub doors: bool,
    /// What a metre costs in each area, where that is not 1. Infinity keeps out of it.
    pub area_costs: SmallVec<[(AreaId, f32); 2]>,
    /// The body's radius and height, for a mesh that it shares with lesser ones.
    #[serde(default)]
    pub size: [f32; 2],
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            step_height: None,
            max_climb: 0.0,
            max_drop: 0.0,
            max_jump: 0.0,
            max_distance: f32::INFINITY,
            partial: false,
            shortest: false,
            ladders: true,
            doors: true,
            area_costs: SmallVec::new(),
            size: [0.0; 2],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gate {
    Open,
    /// It opens when asked.
    Shut,
    Barred,
}

/// A portal that a body stands in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Plug {
    /// Its middle, which outlasts a recut as its number would not.
    pub at: Vec3,
    /// Where the body stands, and how near to that no walker's centre can come.
    pub body: Vec2,
    pub reach: f32,
    /// The tick on which it is forgotten.
    pub until: u64,
    /// No way round it was found, so none is sought again.
    pub is_only_way: bool,
}

/// A query's limits, applied to one mesh and the present state of its gates.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    pub mesh: &'a NavMesh,
    pub limits: &'a Limits,
    /// By id. A gate that is not listed is open.
    gates: &'a [Gate],
    pub(super) plugs: &'a [Plug],
    pub(super) highest_rise: f32,
    pub(super) deepest_fall: f32,
}

impl<'a> Filter<'a> {
    #[inline]
    pub fn new(mesh: &'a NavMesh, limits: &'a Limits, gates: &'a [Gate]) -> Self {
        let step = limits.step_height.unwrap_or(mesh.body().step);
        let (highest_rise, deepest_fall) =
            (step.max(limits.max_climb) + LENIENCE, step.max(limits.max_drop) + LENIENCE);
        Self { mesh, limits, gates, plugs: &[], highest_rise, deepest_fall }
    }

    /// The same gates, with other limits and without some portals.
    pub(crate) fn without(self, plugs: &'a [Plug], limits: &'a Limits) -> Self {
        Self { plugs, ..Self::new(self.mesh, limits, self.gates) }
    }

    #[inline]
    pub(super) fn is_plugged(&self, portal: &Portal) -> bool {
        /// In metres. A passage may be cut into several portals that lie side by side.
        const REACH: f32 = 0.5;
        self.plugs.iter().any(|plug| {
            let is_filled =
                [portal.left, portal.right].iter().all(|end| end.distance(plug.body) < plug.reach);
            (is_filled || flat(plug.at).distance(portal.middle()) < REACH)
                && (self.mesh.height_at(portal.from, portal.middle()) - plug.at.y).abs() < 1.0
        })
    }

    pub(crate) fn gate(&self, gate: GateId) -> Gate {
        self.gates.get(gate.0 as usize).copied().unwrap_or(Gate::Open)
    }

    pub(super) fn has_closed_gates(&self) -> bool {
        self.gates.iter().any(|&gate| gate == Gate::Barred || (gate == Gate::Shut && !self.limits.doors))
    }

    fn may_pass(&self, gate: GateId) -> bool {
        match self.gate(gate) {
            Gate::Open => true,
            Gate::Shut => self.limits.doors,
            Gate::Barred => false,
        }
    }

    #[inline]
    pub(super) fn cost_of(&self, area: AreaId) -> f32 {
        self.limits.area_costs.iter().find(|cost| cost.0 == area).map_or(1.0, |cost| cost.1.max(LEAST_COST))
    }

    /// What a metre costs in the cheapest and the dearest of the areas that may be entered.
    #[inline]
    pub(super) fn cost_range(&self) -> [f32; 2] {
        let costs = self.limits.area_costs.iter().map(|cost| self.cost_of(cost.0));
        costs
            .filter(|cost| cost.is_finite())
            .fold([1.0; 2], |[low, high], cost| [low.min(cost), high.max(cost)])
    }

    /// Whether a path may lead through a polygon, opening doors if need be.
    #[inline]
    pub(crate) fn allows(&self, poly: PolyRef) -> bool {
        (self.mesh.poly(poly).plain && self.limits.area_costs.is_empty()) || {
            let piece = self.mesh.piece(poly);
            piece.step <= self.highest_rise.max(self.deepest_fall)
                && self.is_within(piece.room)
                && self.cost_of(piece.area).is_finite()
                && piece.gates.iter().all(|&gate| self.may_pass(gate))
        }
    }

    /// As `allows`, but a body may always move on within, and out of, what it already stands in.
    #[inline]
    pub(crate) fn allows_from(&self, start: PolyRef, poly: PolyRef) -> bool {
        self.allows(poly) || {
            let (own, other) = (self.mesh.piece(start), self.mesh.piece(poly));
            let is_no_tighter = self.is_within(other.room) || !self.is_within(own.room);
            is_no_tighter && own.same_but_for_room(other)
        }
    }

    #[inline]
    fn is_within(&self, [radius, height]: [f32; 2]) -> bool {
        self.limits.size[0] <= radius && self.limits.size[1] <= height + LENIENCE
    }

    /// Whether the body fits on a polygon.
    #[inline]
    pub fn has_room(&self, poly: PolyRef) -> bool {
        self.mesh.poly(poly).plain || self.is_within(self.mesh.piece(poly).room)
    }

    /// Whether the body could be put down on a polygon, whatever its options are.
    #[inline]
    pub fn can_stand_on(&self, poly: PolyRef) -> bool {
        self.has_room(poly) && self.shut_gate(poly).is_none()
    }

    /// The first door on a polygon that is not open now.
    #[inline]
    pub fn shut_gate(&self, poly: PolyRef) -> Option<GateId> {
        let gates = (!self.mesh.poly(poly).plain).then(|| &self.mesh.piece(poly).gates)?;
        gates.iter().copied().find(|&gate| self.gate(gate) != Gate::Open)
    }

    /// Whether a body could step onto a polygon this instant.
    #[inline]
    pub fn is_open(&self, poly: PolyRef) -> bool {
        self.allows(poly) && self.shut_gate(poly).is_none()
    }

    /// No link more difficult than this is allowed.
    pub(super) fn hardest_link(&self) -> f32 {
        self.highest_rise.max(self.deepest_fall).max(self.limits.max_jump + LENIENCE)
    }

    pub(crate) fn allows_link(&self, link: &Link) -> bool {
        let able = match link.kind {
            LinkKind::Climb => link.rise() <= self.highest_rise,
            LinkKind::Drop => -link.rise() <= self.deepest_fall,
            LinkKind::Jump => {
                link.span() <= self.limits.max_jump + LENIENCE
                    && (-self.deepest_fall..=self.highest_rise).contains(&link.rise())
            }
            LinkKind::Vault(_) => {
                let [up, down] = link.up_and_down();
                up <= self.highest_rise && down <= self.deepest_fall
            }
            LinkKind::Ladder | LinkKind::LadderAt(_) => self.limits.ladders,
            LinkKind::Leap | LinkKind::Teleport | LinkKind::Lift { .. } => true,
        };
        let switched_on = |gate: GateId| self.gate(gate) == Gate::Open;
        able && link.passable && link.switch.is_none_or(switched_on)
    }
}

impl Limits {
    pub fn audit(&self) -> Audit {
        let lengths = [
            self.step_height.unwrap_or(0.0),
            self.max_climb,
            self.max_drop,
            self.max_jump,
            self.max_distance,
            self.size[0],
            self.size[1],
        ];
        let is_cost = |cost: f32| cost == f32::INFINITY || (cost >= 0.0 && cost.is_modest());
        require(
            lengths.iter().all(|&length| length >= 0.0) && self.area_costs.iter().all(|cost| is_cost(cost.1)),
            "a limit on paths is out of range",
        )
    }
}
