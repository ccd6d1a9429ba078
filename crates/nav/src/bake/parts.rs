//! A level's geometry, in the pieces that are rasterised one by one.

use glam::Vec3;

use super::raster::{self, Fill};
use crate::HeightMap;
use crate::math::{Bounds, WORLD_LIMIT};
use crate::mesh::{AreaId, WATER};
use crate::shape::{Material, Shape};

/// Something to rasterise.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Convex(&'a Shape, Fill),
    Triangle([Vec3; 3], Fill),
}

impl Part<'_> {
    pub fn fill(&self) -> Fill {
        let (Self::Convex(_, fill) | Self::Triangle(_, fill)) = *self;
        fill
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let (shape, lone) = match *self {
            Self::Convex(shape, _) => (Some(shape), None),
            Self::Triangle(corners, _) => (None, Some(corners)),
        };
        shape.into_iter().flat_map(Shape::corners).chain(lone)
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Convex(shape, _) => shape.bounds(),
            Self::Triangle(corners, _) => Bounds::around(*corners),
        }
    }

    fn is_in_world(&self) -> bool {
        let inside = |point: Vec3| point.abs().cmple(Vec3::splat(WORLD_LIMIT)).all();
        match self {
            Self::Convex(shape, _) => {
                !shape.vertices.is_empty() && shape.vertices.iter().all(|&point| inside(point.into()))
            }
            Self::Triangle(corners, _) => corners.iter().copied().all(inside),
        }
    }

    /// As seen from above.
    pub fn area(&self) -> f32 {
        let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).y.abs() * 0.5;
        match *self {
            Self::Convex(shape, _) => shape.corners().map(area).sum::<f32>() * 0.5,
            Self::Triangle(corners, _) => area(corners),
        }
    }

    pub fn has_floor(&self) -> bool {
        match *self {
            Self::Convex(shape, fill) => fill == Fill::Floor && shape.corners().any(raster::is_floor),
            Self::Triangle(corners, fill) => fill == Fill::Floor && raster::is_floor(corners),
        }
    }
}

pub(super) fn parts_of<'a>(
    shapes: impl IntoIterator<Item = &'a Shape>,
    areas: &'a [(AreaId, Shape)],
) -> Vec<Part<'a>> {
    let mut parts: Vec<Part<'a>> =
        areas.iter().map(|(area, shape)| Part::Convex(shape, Fill::Area(*area))).collect();
    for shape in shapes {
        let fill = match shape.material {
            Material::Solid | Material::Clip => Fill::Floor,
            Material::Sky => Fill::Sky,
            Material::Water => Fill::Area(WATER),
            Material::Hazard => Fill::Hazard,
            Material::Screen => continue,
        };
        if shape.convex || !shape.material.stops_bodies() {
            parts.push(Part::Convex(shape, fill));
        } else {
            parts.extend(shape.corners().map(|corners| Part::Triangle(corners, fill)));
        }
    }
    parts.retain(Part::is_in_world);
    parts
}

pub(super) fn ground_under<'a>(map: &HeightMap, bounds: Bounds) -> impl Iterator<Item = Part<'a>> {
    map.triangles_under(bounds).map(|corners| Part::Triangle(corners, Fill::Floor))
}
