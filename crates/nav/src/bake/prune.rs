//! Throws away floor that nobody can stand on: the insides of solids, and the outside of a sealed level.

use glam::Vec3;

use crate::collision::{Collision, Hit, Probe};
use crate::math::{WORLD_LIMIT, lift};
use crate::mesh::{MeshPlan, NavMesh, Place, Reach};

/// An island is judged by the majority of about this many of its polygons.
const SAMPLES: usize = 9;

/// `mesh` was built from `plan`. `seeds` are points known to lie in the playable space.
pub fn prune(plan: &mut MeshPlan, mesh: &NavMesh, collision: &Collision, seeds: &[Vec3]) {
    let (island_of_zone, count) = mesh.zones.islands();
    let island = |poly| island_of_zone[mesh.zone_of(poly) as usize] as usize;
    let mut members = vec![Vec::new(); count];
    for poly in mesh.polys() {
        members[island(poly)].push(poly);
    }

    let surroundings = Surroundings {
        collision,
        reach: (collision.bounds().min.distance(collision.bounds().max) + 1.0).min(WORLD_LIMIT * 4.0),
    };
    let enclosed = seeds.iter().filter(|&&seed| !surroundings.is_outside(seed + Vec3::Y * 0.1)).count();
    let sealed = !seeds.is_empty() && enclosed * 10 >= seeds.len() * 9;
    let mut seeded = vec![false; count];
    for place in seeds.iter().filter_map(|&seed| floor_beneath(mesh, collision, seed)) {
        seeded[island(place.poly)] = true;
    }
    let is_kept = |(polys, &seeded): (&Vec<_>, &bool)| {
        let votes = polys.iter().step_by(polys.len().div_ceil(SAMPLES).max(1)).map(|&poly| {
            let centre = mesh.piece(poly).centre();
            let point = lift(centre, mesh.height_at(poly, centre) + mesh.body().height * 0.5);
            let junk = surroundings.is_inside_solid(point) || (sealed && surroundings.is_outside(point));
            if junk { -1 } else { 1 }
        });
        seeded || votes.sum::<i32>() > 0
    };
    let kept: Vec<bool> = members.iter().zip(&seeded).map(is_kept).collect();
    // A level with every face turned inside out is better kept than lost.
    if !kept.contains(&true) {
        return;
    }
    let mut polys = mesh.polys();
    for tile in &mut plan.tiles {
        tile.pieces.retain(|_| polys.next().is_some_and(|poly| kept[island(poly)]));
        tile.drop_unused_reliefs();
    }
    plan.tiles.retain(|tile| !tile.pieces.is_empty());
}

fn floor_beneath(mesh: &NavMesh, collision: &Collision, seed: Vec3) -> Option<Place> {
    let (body, start) = (mesh.body(), seed + Vec3::Y * 0.1);
    let hit = collision.cast(start, start - Vec3::Y * 50.0, Probe::Body).filter(|hit| hit.normal.y > 0.0)?;
    let floor = start - Vec3::Y * 50.0 * hit.fraction;
    let place =
        mesh.locate(floor, Reach { sideways: body.radius * 1.5, up: body.step, down: body.step }, |_| true)?;
    let knee = Vec3::Y * (body.step + 0.05);
    collision.is_clear(floor + knee, place.position + knee, Probe::Body).then_some(place)
}

struct Surroundings<'a> {
    collision: &'a Collision,
    /// Longer than the level.
    reach: f32,
}

/// Askew, so that they do not run along the edges of a level built on a grid.
const SIDEWAYS: [Vec3; 4] = [
    Vec3::new(0.96, 0.01, 0.28),
    Vec3::new(-0.28, 0.01, 0.96),
    Vec3::new(-0.96, 0.01, -0.28),
    Vec3::new(0.28, 0.01, -0.96),
];

impl Surroundings<'_> {
    fn look(&self, from: Vec3, direction: Vec3) -> Option<Hit> {
        self.collision.cast(from, from + direction * self.reach, Probe::Body)
    }

    /// From inside a closed mesh, one sees the backs of faces.
    fn is_inside_solid(&self, point: Vec3) -> bool {
        let sees_a_back =
            |direction: Vec3| self.look(point, direction).is_some_and(|hit| hit.normal.dot(direction) > 0.0);
        sees_a_back(Vec3::Y) && SIDEWAYS.into_iter().filter(|&direction| sees_a_back(direction)).count() >= 3
    }

    fn is_outside(&self, point: Vec3) -> bool {
        std::iter::once(Vec3::Y).chain(SIDEWAYS).any(|direction| self.look(point, direction).is_none())
    }
}
