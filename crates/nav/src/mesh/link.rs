//! Ways between two places on a mesh that are not walked.

use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::plan::GateId;
use crate::math::{flat, lift};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkKind {
    /// Up onto a ledge.
    Climb,
    /// Down from a ledge.
    Drop,
    /// Across a gap.
    Jump,
    /// Up and over something too thin to stand on, whose top is at this height in millimetres.
    Vault(i32),
    /// A jump that an author placed, which no limit on height or length rules out.
    Leap,
    Ladder,
    Teleport,
    /// By a platform, from one of its stops to another.
    Lift {
        platform: u32,
        board: u16,
        alight: u16,
    },
    /// To or from a floor that a ladder passes. It is climbed at this place on the plan, in millimetres.
    LadderAt([i32; 2]),
}

impl LinkKind {
    pub fn is_ladder(self) -> bool {
        matches!(self, Self::Ladder | Self::LadderAt(_))
    }
}

/// One direction of a link.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub kind: LinkKind,
    pub from: Vec3,
    pub to: Vec3,
    pub switch: Option<GateId>,
    /// False for the way back along a one-way link, which only the search's estimates may use.
    pub passable: bool,
}

impl Link {
    /// This link, and the way back along it.
    pub fn with_return(self, two_way: bool) -> [Self; 2] {
        let kind = match self.kind {
            LinkKind::Climb => LinkKind::Drop,
            LinkKind::Drop => LinkKind::Climb,
            LinkKind::Lift { platform, board, alight } => {
                LinkKind::Lift { platform, board: alight, alight: board }
            }
            same => same,
        };
        [self, Self { kind, from: self.to, to: self.from, switch: self.switch, passable: two_way }]
    }

    /// How far a jump over `distance` arcs above the straight line.
    pub fn jump_height(distance: f32) -> f32 {
        (distance * 0.12).min(0.6)
    }

    /// The highest point of the feet, leaving out the arc of a jump.
    pub fn summit(kind: LinkKind, from: Vec3, to: Vec3) -> f32 {
        let barrier = if let LinkKind::Vault(top) = kind { top as f32 / 1000.0 } else { f32::MIN };
        from.y.max(to.y).max(barrier)
    }

    /// The corners that the feet pass, leaving out the arc of a jump.
    pub fn course(kind: LinkKind, from: Vec3, to: Vec3) -> [Vec3; 4] {
        if let LinkKind::LadderAt(place) = kind {
            let rungs = IVec2::from(place).as_vec2() / 1000.0;
            return [from, lift(rungs, from.y), lift(rungs, to.y), to];
        }
        let top = Self::summit(kind, from, to);
        [from, from.with_y(top), to.with_y(top), to]
    }

    /// How far it goes up, and then down.
    pub(crate) fn up_and_down(&self) -> [f32; 2] {
        [self.from, self.to].map(|end| Self::summit(self.kind, self.from, self.to) - end.y)
    }

    pub(crate) fn rise(&self) -> f32 {
        self.to.y - self.from.y
    }

    pub(crate) fn span(&self) -> f32 {
        flat(self.from).distance(flat(self.to))
    }

    /// The distance that a body covers on it.
    pub fn length(&self) -> f32 {
        match self.kind {
            LinkKind::Teleport => 0.0,
            LinkKind::Vault(_) => self.span() + self.up_and_down().iter().sum::<f32>(),
            _ => self.from.distance(self.to),
        }
    }

    /// The length of walk that is as good. It is the same both ways, as landmarks need.
    pub(crate) fn cost(&self) -> f32 {
        let bother = if matches!(self.kind, LinkKind::Lift { .. }) { 8.0 } else { 1.5 };
        self.length() + bother
    }

    /// Whether it is cheaper than the straight line between its ends.
    pub(crate) fn is_shortcut(&self) -> bool {
        self.cost() < self.span()
    }

    /// A query whose every limit is below this cannot use the link.
    pub(crate) fn difficulty(&self) -> f32 {
        match self.kind {
            LinkKind::Climb | LinkKind::Drop => self.rise().abs(),
            LinkKind::Jump => self.span(),
            LinkKind::Vault(_) => self.up_and_down().into_iter().fold(0.0, f32::max),
            _ => 0.0,
        }
    }
}
