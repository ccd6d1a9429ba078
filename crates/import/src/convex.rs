//! Convex solids from the planes that bound them, in the file's own units and axes.

use std::collections::BTreeMap;

use denizen_core::internal::{Frame, Material, Shape, WORLD_LIMIT};
use glam::{DAffine3, DVec3};

use crate::in_world;

/// Clipping is cubic in the number of planes at worst.
pub const MAX_PLANES: usize = 256;

/// The solid lies behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: DVec3,
    pub distance: f64,
}

impl Plane {
    /// Through three points that run clockwise as seen from outside; `None` if they are in line.
    pub fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (a - b).cross(c - b).try_normalize()?;
        Some(Self { normal, distance: normal.dot(b) })
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }

    /// The six sides of a box.
    pub fn around(low: DVec3, high: DVec3) -> impl Iterator<Item = Self> {
        DVec3::AXES.into_iter().flat_map(move |axis| {
            [
                Self { normal: axis, distance: axis.dot(high) },
                Self { normal: -axis, distance: -axis.dot(low) },
            ]
        })
    }

    /// The part of this plane that is behind all the others, anticlockwise as seen from outside.
    pub fn face<'a>(
        &self,
        others: impl Iterator<Item = &'a Plane>,
        tolerance: f64,
        frame: Frame,
    ) -> Vec<DVec3> {
        let mut outline = square_on(self, f64::from(WORLD_LIMIT / frame.metres_per_unit()) * 4.0);
        for other in others {
            clip(&mut outline, other, tolerance * 1e-3);
        }
        outline
    }

    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }
}

#[derive(Clone, Debug, Default)]
pub struct Solid {
    pub vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    /// The triangles are a sheet of any form, with nothing inside.
    is_surface: bool,
}

impl Solid {
    /// The space behind all the planes, or the reason why there is none to use.
    ///
    /// Corners closer than `tolerance` are welded, and those as close to a whole number snap to it,
    /// so that neighbours meet exactly.
    pub fn from_planes(planes: &[Plane], tolerance: f64, frame: Frame) -> Result<Self, &'static str> {
        if planes.len() > MAX_PLANES {
            return Err("has more than 256 faces");
        }
        let planes = distinct(planes, tolerance);
        let mut solid = Self::default();
        for (index, plane) in planes.iter().enumerate() {
            let outline = plane.face(planes[..index].iter().chain(&planes[index + 1..]), tolerance, frame);
            if !outline.iter().all(|corner| in_world(frame.to_world(corner.as_vec3().into()))) {
                return Err("is open on one side or reaches past the edge of the world");
            }
            solid.add_face(&outline, tolerance);
        }
        solid.unless_flat(tolerance).ok_or("has no volume")
    }

    /// From the faces of something that is known to be convex and closed.
    pub fn from_faces<'a>(faces: impl Iterator<Item = &'a [DVec3]>, tolerance: f64) -> Option<Self> {
        let mut solid = Self::default();
        for outline in faces {
            solid.add_face(outline, tolerance);
        }
        solid.unless_flat(tolerance)
    }

    /// From the triangles of something that is convex and closed, wound either way.
    pub fn from_triangles(faces: Vec<[DVec3; 3]>) -> Option<Self> {
        let centre = faces.iter().flatten().sum::<DVec3>() / (faces.len() * 3) as f64;
        let (mut solid, mut known) = (Self::default(), BTreeMap::new());
        for [a, b, c] in faces {
            let outward = if (b - a).cross(c - a).dot(a - centre) < 0.0 { [a, c, b] } else { [a, b, c] };
            let triangle = outward.map(|corner| {
                *known.entry(corner.to_array().map(f64::to_bits)).or_insert_with(|| {
                    solid.vertices.push(corner);
                    solid.vertices.len() as u32 - 1
                })
            });
            solid.triangles.push(triangle);
        }
        solid.unless_flat(0.01)
    }

    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    pub fn block(low: DVec3, high: DVec3) -> Self {
        let unit = Shape::block([0.0; 3], [1.0; 3], Material::Solid);
        let corner = |&at: &[f32; 3]| low + (high - low) * DVec3::from(at.map(f64::from));
        Self {
            vertices: unit.vertices.iter().map(corner).collect(),
            triangles: unit.triangles,
            is_surface: false,
        }
    }

    pub fn surface(vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> Self {
        Self { vertices, triangles, is_surface: true }
    }

    /// The lowest and highest corners.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        bounds_of(self.vertices.iter().copied())
    }

    /// `by` must not mirror.
    pub fn transform(&mut self, by: &DAffine3) {
        for vertex in &mut self.vertices {
            *vertex = by.transform_point3(*vertex);
        }
    }

    pub fn is_in_world(&self, frame: Frame) -> bool {
        self.vertices.iter().all(|corner| in_world(frame.to_world(corner.as_vec3().into())))
    }

    fn unless_flat(self, tolerance: f64) -> Option<Self> {
        (self.volume() > tolerance * tolerance * tolerance).then_some(self)
    }

    pub fn to_shape(&self, frame: Frame, material: Material) -> Shape {
        Shape {
            vertices: self.vertices.iter().map(|corner| frame.to_world(corner.as_vec3().into())).collect(),
            triangles: self.triangles.clone(),
            convex: !self.is_surface,
            material,
        }
    }

    fn add_face(&mut self, outline: &[DVec3], tolerance: f64) {
        let known = self.vertices.len();
        let mut corners = Vec::with_capacity(outline.len());
        for &point in outline {
            let index = self.weld(point, tolerance);
            if !corners.contains(&index) {
                corners.push(index);
            }
        }
        match corners[..] {
            [first, _, _, ..] => {
                self.triangles.extend(corners[1..].windows(2).map(|pair| [first, pair[0], pair[1]]));
            }
            // The plane only touches the solid.
            _ => self.vertices.truncate(known),
        }
    }

    fn weld(&mut self, point: DVec3, tolerance: f64) -> u32 {
        // Adding zero turns -0 into 0.
        let point = point.map(|at| if (at - at.round()).abs() < tolerance { at.round() + 0.0 } else { at });
        let known = self.vertices.iter().position(|vertex| vertex.abs_diff_eq(point, tolerance));
        known.unwrap_or_else(|| {
            self.vertices.push(point);
            self.vertices.len() - 1
        }) as u32
    }

    fn volume(&self) -> f64 {
        let arm = |index: u32| self.vertices[index as usize] - self.vertices[0];
        self.triangles.iter().map(|&[a, b, c]| arm(a).dot(arm(b).cross(arm(c))) / 6.0).sum()
    }
}

/// The lowest and highest corners; inside out if there are no points.
pub fn bounds_of(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    points.fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

/// Whether two boxes overlap or touch.
pub fn meet(first: (DVec3, DVec3), second: (DVec3, DVec3)) -> bool {
    first.0.cmple(second.1).all() && second.0.cmple(first.1).all()
}

/// A repeated plane would give its face twice.
fn distinct(planes: &[Plane], tolerance: f64) -> Vec<Plane> {
    let mut kept: Vec<Plane> = Vec::with_capacity(planes.len());
    for plane in planes {
        let repeats = |other: &Plane| {
            other.normal.abs_diff_eq(plane.normal, 1e-7)
                && (other.distance - plane.distance).abs() < tolerance
        };
        if !kept.iter().any(repeats) {
            kept.push(*plane);
        }
    }
    kept
}

/// Anticlockwise as seen from outside.
fn square_on(plane: &Plane, half_width: f64) -> Vec<DVec3> {
    let centre = plane.normal * plane.distance;
    let across = plane.normal.any_orthonormal_vector() * half_width;
    let along = plane.normal.cross(across);
    vec![centre - across - along, centre + across - along, centre + across + along, centre - across + along]
}

/// Keeps the part of the outline behind the plane.
pub fn clip(outline: &mut Vec<DVec3>, plane: &Plane, slack: f64) {
    if outline.iter().all(|&corner| plane.height_of(corner) <= slack) {
        return;
    }
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (start, end) = (plane.height_of(from), plane.height_of(to));
        if start <= slack {
            kept.push(from);
        }
        if start.min(end) < -slack && start.max(end) > slack {
            kept.push(from + (to - from) * (start / (start - end)));
        }
    }
    *outline = kept;
}

#[cfg(test)]
mod tests {
    use denizen_core::internal::QUAKE;

    use super::*;

    fn cube() -> Vec<Plane> {
        let normals = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        normals.map(|normal| Plane { normal, distance: 8.0 }).collect()
    }

    fn with(normal: DVec3, through: DVec3) -> Result<Solid, &'static str> {
        let normal = normal.normalize();
        let planes = [cube(), vec![Plane { normal, distance: normal.dot(through) }]].concat();
        Solid::from_planes(&planes, 0.01, QUAKE)
    }

    #[test]
    fn a_diagonal_cut_leaves_a_wedge_with_whole_corners() {
        let wedge = with(DVec3::new(1.0, 0.0, 1.0), DVec3::ZERO).unwrap();
        assert_eq!((wedge.vertices.len(), wedge.triangles.len()), (6, 8));
        assert!(wedge.vertices.iter().all(|corner| corner.abs() == DVec3::splat(8.0)));
        assert!((wedge.volume() - 2048.0).abs() < 1e-9);
    }

    #[test]
    fn repeated_and_touching_planes_add_nothing() {
        for normal in [DVec3::X, DVec3::new(1.0, 1.0, 0.0), DVec3::ONE] {
            let solid = with(normal, DVec3::splat(8.0)).unwrap();
            assert_eq!((solid.vertices.len(), solid.triangles.len()), (8, 12));
        }
    }

    #[test]
    fn flat_empty_and_open_solids_are_refused() {
        assert_eq!(with(DVec3::X, DVec3::splat(-8.0)).unwrap_err(), "has no volume");
        assert_eq!(with(DVec3::X, DVec3::splat(-9.0)).unwrap_err(), "has no volume");
        assert!(Solid::from_planes(&cube()[1..], 0.01, QUAKE).unwrap_err().contains("open"));
    }
}
