//! Hands one of our meshes to Detour, polygon for polygon.

mod ffi;

use std::collections::BTreeMap;

use denizen_nav::math::{closest_fraction, closest_on_segment, edges};
use denizen_nav::mesh::{NavMesh, Place, PolyRef, Side};
use glam::Vec2;

use crate::Result;
pub use ffi::{Crowd, Mesh, Settings, Walker};

pub struct Detour {
    pub mesh: Mesh,
    /// In order, so that a polygon's index here is Detour's.
    polys: Vec<PolyRef>,
}

impl Detour {
    pub fn new(mesh: &NavMesh) -> Result<Self> {
        let polys: Vec<PolyRef> = mesh.polys().collect();
        let (mut vertices, mut numbers) = (Vec::new(), BTreeMap::new());
        let (mut polygons, mut openings) = (Vec::new(), Vec::new());
        for &poly in &polys {
            // Detour winds the other way.
            let outline: Vec<Vec2> = mesh.piece(poly).outline.iter().rev().copied().collect();
            let mut corners = [0; ffi::MOST_CORNERS];
            for (corner, &point) in corners.iter_mut().zip(&outline) {
                let vertex = mesh.place_in(poly, point).position;
                *corner = *numbers.entry(vertex.to_array().map(f32::to_bits)).or_insert_with(|| {
                    vertices.push(vertex);
                    vertices.len() as u32 - 1
                });
            }
            polygons.push(ffi::Polygon { count: outline.len() as u32, corners });
            let open = mesh.sides(poly).iter().filter(|side| side.beyond != PolyRef::NONE);
            openings.extend(open.filter_map(|side| opening(&polys, poly, &outline, side)));
        }
        let mesh = Mesh::new(&vertices, &polygons, &openings).ok_or("Detour cannot hold this mesh")?;
        Ok(Self { mesh, polys })
    }

    pub fn places(&self, trips: &[[Place; 2]]) -> Vec<[ffi::Place; 2]> {
        let place = |place: Place| ffi::Place {
            polygon: index_of(&self.polys, place.poly),
            position: place.position,
        };
        trips.iter().map(|trip| trip.map(place)).collect()
    }
}

fn index_of(polys: &[PolyRef], poly: PolyRef) -> u32 {
    polys.partition_point(|&other| other < poly) as u32
}

fn opening(polys: &[PolyRef], poly: PolyRef, outline: &[Vec2], side: &Side) -> Option<ffi::Opening> {
    let middle = side.from.midpoint(side.to);
    let (edge, (from, to)) = edges(outline)
        .enumerate()
        .min_by_key(|&(_, (from, to))| closest_on_segment(from, to, middle).distance(middle).to_bits())?;
    Some(ffi::Opening {
        polygon: index_of(polys, poly),
        edge: edge as u32,
        beyond: index_of(polys, side.beyond),
        start: if side.to == from { 0.0 } else { closest_fraction(from, to, side.to) },
        end: if side.from == to { 1.0 } else { closest_fraction(from, to, side.from) },
    })
}
