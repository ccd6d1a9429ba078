//! A mesh's triangles, and the shapes made by placing them.

use denizen_core::Result;
use denizen_core::internal::{Frame, Material, Shape};
use glam::{DAffine3, DVec3, Vec3};
use gltf::json::mesh::Mode;

use super::accessor::Source;
use super::schema::{Primitive, item, known};
use crate::entity::box_around;
use crate::{MAX_TRIANGLES, in_world, malformed, outside_world, too_many};

/// The test for convexity is quadratic.
const MAX_CONVEX_TRIANGLES: usize = 1024;

/// Bounds the work of a file, since a few bytes can use a large mesh many times.
#[derive(Default)]
pub struct Budget {
    spent: usize,
}

impl Budget {
    /// Even an empty mesh costs something.
    pub fn spend(&mut self, triangles: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(triangles.max(1));
        if self.spent > MAX_TRIANGLES { Err(too_many(MAX_TRIANGLES, "triangles")) } else { Ok(()) }
    }
}

/// All of a mesh's primitives together, in its own space.
#[derive(Default)]
pub struct Mesh {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn read(source: &Source, index: usize, budget: &mut Budget) -> Result<Self> {
        let mut mesh = Self::default();
        for primitive in &item(&source.document.meshes, index, "mesh")?.primitives {
            mesh.add(source, primitive, budget)?;
        }
        Ok(mesh)
    }

    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    fn add(&mut self, source: &Source, primitive: &Primitive, budget: &mut Budget) -> Result<()> {
        let Some(positions) = primitive.attributes.position else { return budget.spend(0) };
        let mode = known(primitive.mode.unwrap_or_default(), "primitive mode")?;
        if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            return budget.spend(0);
        }
        let positions = source.elements::<3>(positions)?;
        let indices = primitive.indices.map(|index| source.elements::<1>(index)).transpose()?;
        let corners = indices.as_ref().map_or(positions.count, |indices| indices.count);
        let count = match mode {
            Mode::Triangles if corners % 3 == 0 => corners / 3,
            Mode::Triangles => {
                return Err(malformed(format!("{corners} corners do not make whole triangles")));
            }
            _ => corners.saturating_sub(2),
        };
        budget.spend(count)?;

        let vertex_at = |corner: usize| match &indices {
            Some(indices) => indices.get(corner).map(|[index]| index as u32),
            None => Ok(corner as u32),
        };
        let mut triangles = Vec::with_capacity(count);
        for nth in 0..count {
            let [a, b, c] = match mode {
                Mode::TriangleStrip => [nth, nth + 1 + nth % 2, nth + 2 - nth % 2],
                Mode::TriangleFan => [0, nth + 1, nth + 2],
                _ => [nth * 3, nth * 3 + 1, nth * 3 + 2],
            };
            triangles.push([vertex_at(a)?, vertex_at(b)?, vertex_at(c)?]);
        }

        // Primitives often share one long list of vertices, so only those in use are kept.
        let mut used = triangles.as_flattened().to_vec();
        used.sort_unstable();
        used.dedup();
        let first = self.vertices.len();
        for &index in &used {
            self.vertices.push(DVec3::from(positions.get(index as usize)?).as_vec3());
        }
        let renumber = |index: u32| (first + used.partition_point(|&kept| kept < index)) as u32;
        self.triangles.extend(triangles.into_iter().map(|triangle| triangle.map(renumber)));
        Ok(())
    }

    /// Whether it is closed, faces outwards and has no dent.
    pub fn is_convex(&self) -> bool {
        let Some((low, high)) = self.bounds().filter(|_| self.triangles.len() <= MAX_CONVEX_TRIANGLES) else {
            return false;
        };
        // Judged inside a unit box, so that one tolerance suits every size and proportion.
        let points: Vec<Vec3> = self.vertices.iter().map(|&at| (at - low) / (high - low)).collect();
        let faces = self.triangles.iter().map(|triangle| {
            let [a, b, c] = triangle.map(|index| points[index as usize]);
            (a, (b - a).cross(c - a))
        });
        // The areas of a closed surface cancel out.
        let is_closed = faces.clone().map(|(_, area)| area).sum::<Vec3>().length() < 1e-3;
        is_closed
            && faces.into_iter().all(|(corner, area)| {
                let normal = area.normalize_or_zero();
                points.iter().all(|&point| normal.dot(point - corner) < 1e-3)
            })
    }

    /// The box round it, along its own axes; `None` if it is flat.
    pub fn boxed(&self) -> Option<Self> {
        let (low, high) = self.bounds()?;
        let Shape { vertices, triangles, .. } = Shape::block(low.into(), high.into(), Material::Solid);
        Some(Self { vertices: vertices.into_iter().map(Vec3::from).collect(), triangles })
    }

    fn bounds(&self) -> Option<(Vec3, Vec3)> {
        box_around(self.vertices.iter().copied()).filter(|&(low, high)| (high - low).min_element() > 1e-6)
    }

    pub fn place(
        &self,
        transform: DAffine3,
        frame: Frame,
        convex: bool,
        material: Material,
    ) -> Result<Shape> {
        let place = |at: &Vec3| frame.to_world(transform.transform_point3(at.as_dvec3()).as_vec3().into());
        let vertices: Vec<[f32; 3]> = self.vertices.iter().map(place).collect();
        if !vertices.iter().copied().all(in_world) {
            return Err(outside_world("a vertex"));
        }
        // A mirror would turn floors into ceilings.
        let mirrored = transform.matrix3.determinant() < 0.0;
        let triangles = self.triangles.iter().map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] });
        let mut shape = Shape { vertices, triangles: triangles.collect(), convex, material };
        add_lid(&mut shape);
        Ok(shape)
    }
}

/// A closed mesh that faces inwards is either a room or a block that is inside out, which a two-sided
/// material hides from its author. With its ceiling also facing up, it can be stood on either way.
fn add_lid(shape: &mut Shape) {
    let origin = Vec3::from(shape.vertices.first().copied().unwrap_or_default());
    let faces: Vec<(Vec3, Vec3)> =
        shape.corners().map(|[a, b, c]| (a - origin, (b - a).cross(c - a))).collect();
    let total_area: f32 = faces.iter().map(|(_, area)| area.length()).sum();
    let is_closed = faces.iter().map(|&(_, area)| area).sum::<Vec3>().length() < total_area * 1e-3;
    if is_closed && faces.iter().map(|(corner, area)| corner.dot(*area)).sum::<f32>() < -1e-6 {
        let ceiling =
            shape.triangles.iter().zip(&faces).filter(|(_, (_, area))| area.y < -0.5 * area.length());
        let lid: Vec<[u32; 3]> = ceiling.map(|(&[a, b, c], _)| [a, c, b]).collect();
        shape.triangles.extend(lid);
    }
}
