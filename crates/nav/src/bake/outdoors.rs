//! Bakes a level that has a terrain: in cells round its meshes, and by outlines everywhere else.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec3};

use super::open_ground::OpenGround;
use super::patches::{Marks, Patch};
use super::posts::{self, Post};
use super::raster::Fill;
use super::{BakeError, Baker, MOST_TILES, Part, Progress, Scenery, Scratch, TILE, parts_of, regions};
use crate::math::{Bounds, flat};
use crate::mesh::TilePlan;
use crate::shape::Volume;
use crate::{HeightMap, Workers};

/// A tile is about this wide, in metres or in samples, whichever is less.
const TILE_METRES: f32 = 128.0;
const TILE_SAMPLES: f32 = 64.0;
/// Tiles are made wider than that to keep to this many, which leaves numbers for those of towns.
const MOST_OPEN_TILES: f32 = 30_000.0;
/// The patches of one ordinary tile that have more polygons than this are a tile of their own.
const MOST_JOINED: usize = 64;
/// A volume that is this many samples wide each way takes in whole triangles. A lesser one is exact.
const WIDE: f32 = 12.0;

#[derive(Default)]
struct Job<'a> {
    parts: Vec<(Part<'a>, Bounds)>,
    posts: Vec<&'a Post<'a>>,
    /// Those of the posts that open ground goes round.
    lone_posts: Vec<&'a Post<'a>>,
    patches: Vec<Vec<Patch>>,
}

struct Outdoors<'a> {
    /// For whole tiles.
    baker: Baker,
    map: &'a Arc<HeightMap>,
}

pub(super) fn tiles(
    baker: Baker,
    map: &Arc<HeightMap>,
    scenery: &Scenery<'_>,
    workers: &Workers,
    progress: Progress<'_>,
) -> Result<Vec<TilePlan>, BakeError> {
    let (extent, ordinary) = (flat(map.bounds().max - map.bounds().min), TILE as f32 * baker.cell);
    let least = ((extent.element_product() / MOST_OPEN_TILES).sqrt() / ordinary).ceil();
    let side =
        TILE * (TILE_METRES.min(map.spacing * TILE_SAMPLES) / ordinary).round().max(least).max(1.0) as i32;
    let outdoors = Outdoors { baker: Baker { side, ..baker }, map };

    let (posts, mut parts) = posts::sort_out(scenery.shapes, map, baker.body);
    parts.splice(..0, parts_of([], scenery.areas));
    let mut jobs = BTreeMap::new();
    for (tile, parts) in outdoors.baker.jobs(parts, Some(map.bounds()))? {
        let parts = parts.into_iter().map(|part| (part, part.bounds())).collect();
        jobs.insert((tile.y, tile.x), Job { parts, ..Job::default() });
    }
    for post in &posts {
        let (first, last) = outdoors.baker.tiles_near(post.bounds, baker.border * 2);
        for z in first.y..=last.y {
            for (_, job) in jobs.range_mut((z, first.x)..=(z, last.x)) {
                job.posts.push(post);
            }
        }
    }
    let mut jobs: Vec<(Patch, Job<'_>)> =
        jobs.into_iter().map(|((z, x), job)| (Patch { first: IVec2::new(x, z) * side, side }, job)).collect();
    workers.each(jobs.iter_mut(), |(tile, job)| outdoors.survey(*tile, job));
    let patches = jobs.iter().flat_map(|(_, job)| job.patches.iter().flatten());
    if patches.map(|patch| (patch.side as u64).pow(2)).sum::<u64>() > MOST_TILES as u64 * (TILE as u64).pow(2)
    {
        return Err(baker.too_large());
    }
    let baked = super::each_tile(&jobs, workers, progress, |(tile, job), scratch| {
        outdoors.bake(*tile, job, scratch)
    })?;
    Ok(baked.into_iter().flatten().collect())
}

impl Outdoors<'_> {
    fn wide_volume<'a>(&self, part: &Part<'a>, bounds: Bounds) -> Option<(Fill, &'a crate::Shape)> {
        let is_wide = flat(bounds.max - bounds.min).min_element() >= self.map.spacing * WIDE;
        match *part {
            Part::Convex(shape, fill @ (Fill::Area(_) | Fill::Hazard)) if is_wide => Some((fill, shape)),
            _ => None,
        }
    }

    /// Finds where a tile needs cells.
    fn survey(&self, tile: Patch, job: &mut Job<'_>) {
        let baker = &self.baker;
        let mut marks =
            Marks::new(tile, baker.cell, i32::from(baker.radius) + regions::STEP_MARGIN as i32 + 1);
        let ([widest, tallest], near) = (baker.body.largest(), baker.bounds_round(tile));
        for (part, bounds) in &job.parts {
            let meets_ground = || {
                let ground = self
                    .map
                    .range_under(Bounds { min: bounds.min.max(near.min), max: bounds.max.min(near.max) });
                ground.is_some_and(|[low, high]| bounds.max.y >= low - 0.01 && bounds.min.y <= high + tallest)
            };
            if self.wide_volume(part, *bounds).is_none() && (part.has_floor() || meets_ground()) {
                for face in part.triangles() {
                    marks.mark(face);
                }
            }
        }
        // Whether a body fits between two is for cells to say.
        job.posts.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
        let mut is_crowded = vec![false; job.posts.len()];
        for (index, post) in job.posts.iter().enumerate() {
            let reach = post.bounds.grown(Vec3::splat(widest * 2.0 + baker.cell * 3.0));
            let later = job.posts.iter().enumerate().skip(index + 1);
            for (other, _) in later
                .take_while(|(_, other)| other.bounds.min.x <= reach.max.x)
                .filter(|(_, other)| other.bounds.overlaps(&reach))
            {
                (is_crowded[index], is_crowded[other]) = (true, true);
            }
        }
        for (&post, is_crowded) in job.posts.iter().zip(is_crowded) {
            if is_crowded {
                for face in post.parts.iter().flat_map(Part::triangles) {
                    marks.mark(face);
                }
            } else {
                job.lone_posts.push(post);
            }
        }
        job.patches = marks.patches(baker.border);
    }

    /// The tile, and those that its busiest patches make. `None` if one has too many spans.
    fn bake(&self, tile: Patch, job: &Job<'_>, scratch: &mut Scratch) -> Option<Vec<TilePlan>> {
        let volumes = job.parts.iter().filter_map(|(part, bounds)| self.wide_volume(part, *bounds));
        let volumes: Vec<_> = volumes.map(|(fill, shape)| (fill, Volume::of(shape))).collect();
        let ground = OpenGround { baker: &self.baker, map: self.map, tile };
        let pieces = ground.pieces(&job.patches.concat(), &job.lone_posts, &volumes);
        let mut plans = vec![TilePlan { pieces, terrain: Some(self.map.clone()), ..TilePlan::default() }];
        for patches in &job.patches {
            let mut plan = TilePlan::default();
            for &patch in patches {
                plan.append(self.bake_patch(patch, job, scratch)?);
            }
            if plan.pieces.len() > MOST_JOINED { plans.push(plan) } else { plans[0].append(plan) }
        }
        Some(plans)
    }

    fn bake_patch(&self, patch: Patch, job: &Job<'_>, scratch: &mut Scratch) -> Option<TilePlan> {
        let near = self.baker.bounds_round(patch);
        let mut parts: Vec<Part<'_>> = super::ground_under(self.map, near).collect();
        parts.extend(job.parts.iter().filter(|(_, bounds)| bounds.overlaps(&near)).map(|(part, _)| part));
        parts
            .extend(job.posts.iter().filter(|post| post.bounds.overlaps(&near)).flat_map(|post| &post.parts));
        Baker { side: patch.side, ..self.baker }.tile(patch.first / patch.side, &parts, scratch)
    }
}
