//! Floor that comes and goes: on a breakable walkway, a crate or a bridge that is switched on.
//!
//! The squares round such walls are taken out of the bake and made small tiles of their own. Each is baked with all of
//! its walls and kept with none, and any other mix is baked when it comes about.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{IVec2, Vec3};

use super::ledges::{HIGHEST_LEDGE, LONGEST_JUMP, ledge_links};
use super::{BakeError, Baker, MOST_TILES, Part, Patch, Scratch, ground_under, parts_of, raster};
use crate::HeightMap;
use crate::collision::{Collision, Probe};
use crate::math::{Bounds, flat, lift};
use crate::mesh::{
    AreaId, BodySize, GateId, Link, MeshPlan, NavMesh, Piece, TilePlan, TooDetailed, WallTile, take_rectangle,
};
use crate::shape::Shape;
use crate::space::{Pose, Solid};
use crate::workers::Workers;

/// Cells along a wall tile's side. It divides an ordinary tile's.
const SIDE: i32 = 64;

pub(crate) type Wall<'a> = (GateId, &'a Solid);

/// What a level's meshes are baked from, kept for baking wall tiles again.
#[derive(Debug, Default)]
pub(crate) struct Ground {
    shapes: Vec<Shape>,
    /// Of each of those.
    bounds: Vec<Bounds>,
    areas: Vec<(AreaId, Shape)>,
    terrain: Option<Arc<HeightMap>>,
}

fn baker_for(body: BodySize) -> Baker {
    Baker { side: SIDE, ..Baker::new(body) }
}

impl Ground {
    pub fn new(shapes: &[Shape], areas: &[(AreaId, Shape)], terrain: Option<Arc<HeightMap>>) -> Self {
        Self {
            shapes: shapes.to_vec(),
            bounds: shapes.iter().map(Shape::bounds).collect(),
            areas: areas.to_vec(),
            terrain,
        }
    }

    fn terrain_under(&self, baker: &Baker, square: IVec2) -> impl Iterator<Item = Part<'_>> {
        let near = baker.bounds_round(Patch { first: square * SIDE, side: SIDE });
        self.terrain.iter().flat_map(move |map| ground_under(map, near))
    }

    /// Gives a plan that was baked without any walls the floor on those of them that have some.
    pub fn add_wall_tiles(
        &self,
        plan: &mut MeshPlan,
        walls: &[Wall<'_>],
        fixed: &Collision,
        workers: &Workers,
    ) -> Result<(), BakeError> {
        let baker = baker_for(plan.body);
        let walls: Vec<Wall<'_>> =
            walls.iter().copied().filter(|wall| is_stood_on(wall.1, plan.body, fixed)).collect();
        if walls.is_empty() {
            return Ok(());
        }
        let mut squares: BTreeMap<(i32, i32), (Vec<Wall<'_>>, Vec<Part<'_>>)> = BTreeMap::new();
        for &wall in &walls {
            let (first, last) = baker.tiles_near(wall.1.bounds(Pose::AS_DRAWN), baker.border);
            for key in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (z, x))) {
                squares.entry(key).or_default().0.push(wall);
                if squares.len() + plan.tiles.len() > MOST_TILES {
                    return Err(TooDetailed.into());
                }
            }
        }
        for part in parts_of(&self.shapes, &self.areas) {
            let (first, last) = baker.tiles_near(part.bounds(), baker.border);
            for z in first.y..=last.y {
                for (_, square) in squares.range_mut((z, first.x)..=(z, last.x)) {
                    square.1.push(part);
                }
            }
        }
        let fixed_bounds: Vec<Bounds> = plan.tiles.iter().map(TilePlan::bounds).collect();
        let mut jobs = Vec::new();
        for ((z, x), (walls, mut parts)) in squares {
            parts.extend(self.terrain_under(&baker, IVec2::new(x, z)));
            jobs.push((baker.take_square(plan, &fixed_bounds, IVec2::new(x, z), &walls), walls, parts));
        }
        plan.tiles.retain(|tile| !tile.pieces.is_empty());
        for tile in &mut plan.tiles {
            tile.drop_unused_reliefs();
        }
        let baked = workers.map(&jobs, |(tile, walls, parts)| baker.wall_tile(tile, walls, parts.clone()));
        plan.tiles.extend(baked.into_iter().collect::<Option<Vec<_>>>().ok_or(BakeError::TooLayered)?);
        plan.wall_tiles = jobs.into_iter().map(|job| job.0).collect();
        let links = self.links_onto(&walls, &NavMesh::unmarked(plan, &[], workers)?, workers);
        plan.links.extend(links);
        Ok(())
    }

    /// The plan of a wall tile that has only these of its walls.
    pub fn bake_with(&self, tile: &WallTile, walls: &[Wall<'_>], body: BodySize) -> TilePlan {
        let baker = baker_for(body);
        let is_near = |bounds: Bounds| {
            let (first, last) = baker.tiles_near(bounds, baker.border);
            first.cmple(tile.square).all() && tile.square.cmple(last).all()
        };
        let shapes = self.shapes.iter().zip(&self.bounds).filter(|shape| is_near(*shape.1));
        let mut parts = parts_of(shapes.map(|shape| shape.0), &self.areas);
        parts.retain(|part| is_near(part.bounds()));
        parts.extend(self.terrain_under(&baker, tile.square));
        baker.wall_tile(tile, walls, parts).unwrap_or_default()
    }

    /// The climbs, drops and jumps that start or end on a wall.
    fn links_onto(&self, walls: &[Wall<'_>], mesh: &NavMesh, workers: &Workers) -> Vec<Link> {
        let body = mesh.body();
        let collision =
            Collision::new(self.shapes.iter().chain(walls.iter().flat_map(|wall| wall.1.shapes())))
                .on(self.terrain.clone());
        let bounds: Vec<Bounds> = walls.iter().map(|wall| wall.1.bounds(Pose::AS_DRAWN)).collect();
        let reach = Vec3::new(LONGEST_JUMP, HIGHEST_LEDGE, LONGEST_JUMP);
        let polys: BTreeSet<_> =
            bounds.iter().flat_map(|bounds| mesh.polys_within(bounds.grown(reach))).collect();
        let margin = Vec3::new(body.radius * 2.0, body.step, body.radius * 2.0);
        let is_on_wall = |end: Vec3| bounds.iter().any(|bounds| bounds.grown(margin).contains(end));
        let links = ledge_links(mesh, &Vec::from_iter(polys), &collision, workers);
        let pairs = links.chunks(2).filter(|pair| is_on_wall(pair[0].from) || is_on_wall(pair[0].to));
        pairs.flatten().copied().collect()
    }
}

/// A pane, or a wall that reaches the ceiling, has no floor on it. A gate serves for those, and costs less.
fn is_stood_on(wall: &Solid, body: BodySize, fixed: &Collision) -> bool {
    let size = wall.bounds(Pose::AS_DRAWN).max - wall.bounds(Pose::AS_DRAWN).min;
    let tops = || wall.shapes().iter().flat_map(Shape::corners).filter(|&face| raster::is_floor(face));
    let area: f32 = tops().map(|[a, b, c]| (b - a).cross(c - a).y * 0.5).sum();
    let width = area / flat(size).max_element();
    let has_room = |[a, b, c]: [Vec3; 3]| {
        let middle = (a + b + c) / 3.0;
        [middle, a, b, c].into_iter().any(|corner| {
            let feet = corner.lerp(middle, 0.1);
            fixed.is_clear(feet - Vec3::Y * 0.01, feet + Vec3::Y * body.height * 0.9, Probe::Body)
        })
    };
    let is_low = size.y <= body.step.max(width);
    is_low || (width >= body.radius * 1.9 && tops().any(has_room))
}

impl Baker {
    /// Takes a square's floor out of the ordinary tile that has it. `bounds` are those tiles'.
    fn take_square(
        &self,
        plan: &mut MeshPlan,
        bounds: &[Bounds],
        square: IVec2,
        walls: &[Wall<'_>],
    ) -> WallTile {
        let [low, high] = [square, square + 1].map(|corner| (corner * self.side).as_vec2() * self.cell);
        let column = Bounds {
            min: lift(low + self.cell * 0.5, f32::MIN),
            max: lift(high - self.cell * 0.5, f32::MAX),
        };
        // A town's tile may lie within one of open ground, but only one of them has floor here.
        let holders = plan.tiles.iter_mut().zip(bounds).filter(|(_, bounds)| bounds.overlaps(&column));
        let mut taken = holders.map(|(tile, _)| take_rectangle(tile, low, high));
        let bare = taken.find(|taken| !taken.pieces.is_empty()).unwrap_or_default();
        let all = walls.iter().map(|wall| wall.1.bounds(Pose::AS_DRAWN)).fold(bare.bounds(), Bounds::union);
        let margin = self.body.step + 0.5;
        WallTile {
            square,
            bounds: Bounds { min: lift(low, all.min.y - margin), max: lift(high, all.max.y + margin) },
            walls: walls.iter().map(|wall| wall.0).collect(),
            bare,
        }
    }

    /// `None` if it has too many spans.
    fn wall_tile<'a>(
        &self,
        tile: &WallTile,
        walls: &[Wall<'a>],
        mut parts: Vec<Part<'a>>,
    ) -> Option<TilePlan> {
        parts.extend(parts_of(walls.iter().flat_map(|wall| wall.1.shapes()), &[]));
        let mut plan = self.tile(tile.square, &parts, &mut Scratch::default())?;
        let margin = Vec3::new(self.cell, self.body.step, self.cell);
        let reliefs = plan.reliefs.clone();
        // What the whole bake pruned, such as the outside of a sealed level, stays pruned.
        let is_kept = |piece: &Piece| {
            let feet = lift(piece.centre(), piece.floor.height_at(piece.centre(), &reliefs, None));
            let waist = feet + Vec3::Y * self.body.height * 0.5;
            let is_on =
                |wall: &Wall<'_>| wall.1.bounds(Pose::AS_DRAWN).grown(margin).overlaps(&piece.bounds());
            let is_inside = |wall: &Wall<'_>| {
                let above = wall.1.cast(Pose::AS_DRAWN, waist, waist.with_y(tile.bounds.max.y), Probe::Body);
                above.is_some_and(|hit| hit.normal.y > 0.0 && waist.y < tile.bounds.max.y)
            };
            let is_bare = tile.bare.pieces.iter().any(|bare| bare.bounds().grown(margin).contains(feet));
            (is_bare || walls.iter().any(is_on)) && !walls.iter().any(is_inside)
        };
        plan.pieces.retain(is_kept);
        plan.drop_unused_reliefs();
        Some(plan)
    }
}
