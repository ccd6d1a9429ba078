//! Where each zone lies, on the ground plane and in metres.

use denizen::internal::Territories;
use denizen::{Frame, Level};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::ids::ZoneId;

/// Someone crosses once they are this far over a border, so that one who paces along it does not cross at each step.
const SLACK: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
struct Area {
    low: Vec2,
    high: Vec2,
}

impl Area {
    const ALL: Self = Self { low: Vec2::NEG_INFINITY, high: Vec2::INFINITY };

    fn distance_to(self, other: Self) -> f32 {
        (self.low - other.high).max(other.low - self.high).max(Vec2::ZERO).length()
    }

    fn distance(self, point: Vec3) -> f32 {
        self.distance_to(Self { low: point.xz(), high: point.xz() })
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    areas: Vec<Area>,
    /// For a grid: its least corner, the size of a cell, and its columns and rows.
    grid: Option<(Vec2, Vec2, [u32; 2])>,
    /// Within this distance of a zone, the people of others are seen in it.
    pub margin: f32,
}

impl Layout {
    /// Of an instance.
    pub fn single() -> Self {
        Self { areas: vec![Area::ALL], grid: None, margin: f32::INFINITY }
    }

    pub fn new(territories: &Territories, level: &Level, margin: f32) -> Self {
        match territories {
            Territories::Grid([1, 1]) => Self::single(),
            &Territories::Grid(counts) => Self::grid(counts, level, margin),
            Territories::Areas(areas) => {
                let area = |corners: &[[f32; 2]; 2]| {
                    let [one, other] = corners.map(|corner| on_the_ground(level.frame(), corner));
                    Area { low: one.min(other), high: one.max(other) }
                };
                Self { areas: areas.iter().map(area).collect(), grid: None, margin }
            }
        }
    }

    /// The outer cells reach on without end.
    fn grid([columns, rows]: [u32; 2], level: &Level, margin: f32) -> Self {
        let [low, high] = level.bounds().unwrap_or_default().map(|corner| Vec3::from(corner).xz());
        let counts = Vec2::new(columns as f32, rows as f32);
        let cell = ((high - low) / counts).max(Vec2::splat(0.01));
        let area = |zone: u32| {
            let index = Vec2::new((zone % columns) as f32, (zone / columns) as f32);
            Area {
                low: Vec2::select(index.cmpeq(Vec2::ZERO), Area::ALL.low, low + cell * index),
                high: Vec2::select(index.cmpeq(counts - 1.0), Area::ALL.high, low + cell * (index + 1.0)),
            }
        };
        Self {
            areas: (0..columns * rows).map(area).collect(),
            grid: Some((low, cell, [columns, rows])),
            margin,
        }
    }

    pub fn count(&self) -> u32 {
        self.areas.len() as u32
    }

    /// A point that is in no area goes to the nearest.
    pub fn zone_of(&self, point: Vec3) -> ZoneId {
        if let Some((low, cell, [columns, rows])) = self.grid {
            let index = ((point.xz() - low) / cell).as_uvec2();
            return index.y.min(rows - 1) * columns + index.x.min(columns - 1);
        }
        let distances = self.areas.iter().map(|area| area.distance(point).to_bits());
        distances.zip(0..).min().map_or(0, |(_, zone)| zone)
    }

    pub fn seen_from(&self, zone: ZoneId) -> Neighbours {
        let own = self.areas.get(zone as usize).copied().unwrap_or(Area::ALL);
        let others =
            (0..).zip(self.areas.iter().copied()).filter(|&(other, _)| other != zone && self.count() > 1);
        let mut others: Vec<_> = others.map(|(other, area)| (own.distance_to(area), other, area)).collect();
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        Neighbours { own, others }
    }
}

fn on_the_ground(frame: Frame, [first, second]: [f32; 2]) -> Vec2 {
    let is_z_up = frame.to_world([0.0, 0.0, 1.0])[1] > 0.0;
    Vec3::from(frame.to_world(if is_z_up { [first, second, 0.0] } else { [first, 0.0, second] })).xz()
}

/// The layout, as one zone has it.
pub struct Neighbours {
    own: Area,
    /// Nearest first, each with its distance.
    others: Vec<(f32, ZoneId, Area)>,
}

impl Neighbours {
    pub fn is_alone(&self) -> bool {
        self.others.is_empty()
    }

    pub fn is_outside(&self, point: Vec3) -> bool {
        self.own.distance(point) > SLACK
    }

    /// Whether a point is so far inside that no other zone is within reach of it.
    pub fn is_deep(&self, point: Vec3, reach: f32) -> bool {
        (point.xz() - self.own.low).min(self.own.high - point.xz()).min_element() > reach + SLACK
    }

    pub fn zones_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = ZoneId> + '_ {
        let (reach, beyond) = (reach + SLACK, self.own.distance(point));
        let likely = self.others.iter().take_while(move |other| other.0 <= reach + beyond);
        likely.filter(move |other| other.2.distance(point) <= reach).map(|other| other.1)
    }
}
