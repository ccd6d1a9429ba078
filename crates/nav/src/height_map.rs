//! Open ground, as heights on a grid.
//!
//! Each square of four samples is two triangles, which meet along the diagonal from its least corner to its greatest.

use glam::{IVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::math::{Bounds, flat, lift};
use crate::shape::{Material, Shape};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct HeightMap {
    /// Samples in a row, which runs along +X. The rows go along +Z.
    pub columns: u32,
    /// Two bytes each, the less significant first. As bytes they are stored and read in one piece.
    #[serde(with = "serde_bytes")]
    pub samples: Vec<u8>,
    /// Where the first sample lies.
    pub origin: Vec2,
    pub spacing: f32,
    /// The heights of the samples 0 and 65,535.
    pub range: [f32; 2],
    /// No square that has a sample of this value is there.
    pub hole: Option<u16>,
}

impl std::fmt::Debug for HeightMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "HeightMap({} by {})", self.columns, self.rows())
    }
}

/// The height within a square, at a point from 0 to 1 on each axis.
#[inline]
pub(crate) fn height_in<T>([least, along_x, along_z, greatest]: [T; 4], x: T, z: T) -> T
where
    T: Copy + PartialOrd + std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<Output = T>,
{
    if z > x {
        least + (along_z - least) * z + (greatest - along_z) * x
    } else {
        least + (along_x - least) * x + (greatest - along_x) * z
    }
}

impl HeightMap {
    pub fn rows(&self) -> u32 {
        (self.samples.len() / 2 / (self.columns as usize).max(1)) as u32
    }

    /// The squares along each side.
    #[inline]
    pub fn squares(&self) -> IVec2 {
        IVec2::new(self.columns as i32, self.rows() as i32) - 1
    }

    /// Of all the ground that it could have.
    pub fn bounds(&self) -> Bounds {
        Bounds { min: lift(self.origin, self.range[0]), max: lift(self.point(self.squares()), self.range[1]) }
    }

    #[inline]
    pub(crate) fn point(&self, sample: IVec2) -> Vec2 {
        self.origin + sample.as_vec2() * self.spacing
    }

    #[inline]
    fn sample(&self, at: IVec2) -> u16 {
        u16::from_le_bytes(self.samples.as_chunks().0[at.y as usize * self.columns as usize + at.x as usize])
    }

    #[inline]
    fn height_of(&self, sample: u16) -> f32 {
        self.range[0] + f32::from(sample) * ((self.range[1] - self.range[0]) * (1.0 / 65_535.0))
    }

    #[inline]
    fn samples_of(&self, square: IVec2) -> [u16; 4] {
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|corner| self.sample(square + corner))
    }

    /// At a square's least corner, the next along X, the next along Z, and the greatest. `None` for a hole.
    #[inline]
    pub(crate) fn heights_of(&self, square: IVec2) -> Option<[f32; 4]> {
        let samples = self.samples_of(square);
        self.hole
            .is_none_or(|hole| !samples.contains(&hole))
            .then(|| samples.map(|sample| self.height_of(sample)))
    }

    /// Beyond its edge, the height at that edge.
    #[inline]
    pub fn height_at(&self, point: Vec2) -> f32 {
        let squares = self.squares();
        let at = ((point - self.origin) / self.spacing).clamp(Vec2::ZERO, squares.as_vec2());
        let square = at.as_ivec2().min(squares - 1);
        let within = at - square.as_vec2();
        height_in(self.samples_of(square).map(|sample| self.height_of(sample)), within.x, within.y)
    }

    /// The first square that a box is over, and the one past the last. There may be none between them.
    pub(crate) fn squares_under(&self, bounds: Bounds) -> [IVec2; 2] {
        let most = self.squares().as_vec2();
        let square = |point: Vec3, beyond: f32| {
            ((flat(point) - self.origin) / self.spacing + beyond).clamp(Vec2::ZERO, most).as_ivec2()
        };
        [square(bounds.min, 0.0), square(bounds.max, 1.0)]
    }

    /// The least and greatest heights of some squares. `None` if there is no ground among them.
    pub(crate) fn range_of(&self, [first, end]: [IVec2; 2]) -> Option<[f32; 2]> {
        if first.cmpge(end).any() {
            return None;
        }
        let (mut least, mut most) = (u16::MAX, 0);
        for row in first.y..=end.y {
            let start = row as usize * self.columns as usize;
            for &bytes in &self.samples.as_chunks().0[start + first.x as usize..=start + end.x as usize] {
                let sample = u16::from_le_bytes(bytes);
                if Some(sample) != self.hole {
                    (least, most) = (least.min(sample), most.max(sample));
                }
            }
        }
        (least <= most).then(|| [least, most].map(|sample| self.height_of(sample)))
    }

    pub(crate) fn range_under(&self, bounds: Bounds) -> Option<[f32; 2]> {
        self.range_of(self.squares_under(bounds))
    }

    /// A square's two triangles: that towards +Z, and that towards +X. `None` for a hole.
    #[inline]
    pub(crate) fn triangles_of(&self, square: IVec2) -> Option<[[Vec3; 3]; 2]> {
        let [least, along_x, along_z, greatest] = self.heights_of(square)?;
        let corner = |offset: IVec2, height: f32| lift(self.point(square + offset), height);
        let (least, greatest) = (corner(IVec2::ZERO, least), corner(IVec2::ONE, greatest));
        Some([[least, corner(IVec2::Y, along_z), greatest], [least, greatest, corner(IVec2::X, along_x)]])
    }

    /// Those that a box is over or under.
    pub fn triangles_under(&self, bounds: Bounds) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        let [first, end] = self.squares_under(bounds);
        let squares = (first.y..end.y).flat_map(move |z| (first.x..end.x).map(move |x| IVec2::new(x, z)));
        squares.filter_map(|square| self.triangles_of(square)).flatten()
    }

    /// As much of it round a point as is quick to draw.
    pub fn window_round(&self, centre: Vec3) -> Bounds {
        const SQUARES: f32 = 320.0;
        let (all, half) = (self.bounds(), Vec3::splat(self.spacing * SQUARES * 0.5));
        let centre = centre.min(all.max - half).max(all.min + half);
        Bounds { min: (centre - half).with_y(f32::MIN), max: (centre + half).with_y(f32::MAX) }
    }

    pub fn shape_under(&self, bounds: Bounds) -> Shape {
        let vertices: Vec<[f32; 3]> = self.triangles_under(bounds).flatten().map(Into::into).collect();
        let triangles = (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]);
        Shape { triangles: triangles.collect(), vertices, convex: false, material: Material::Solid }
    }
}
