//! The meshes that are measured.

use std::path::{Path, PathBuf};

use denizen::Level;
use denizen_nav::bake::{Scenery, bake};
use denizen_nav::collision::Collision;
use denizen_nav::math::{flat, lift};
use denizen_nav::mesh::{BodySize, NavMesh};
use denizen_nav::{Material, Shape, Workers};
use glam::{Vec2, Vec3};

use crate::Result;
use crate::random::Random;

/// The body of Recast's demo.
pub const BODY: BodySize = BodySize::new(0.6, 2.0, 0.9);

pub fn examples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples")
}

/// The folder of other people's levels, which are not in the repository.
pub fn corpus() -> Option<PathBuf> {
    let usual = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus");
    Some(std::env::var_os("DENIZEN_CORPUS").map_or_else(usual, PathBuf::from)).filter(|path| path.is_dir())
}

pub struct Scene {
    pub shapes: Vec<Shape>,
    pub mesh: NavMesh,
}

pub fn level_of(shapes: &[Shape]) -> Result<Level> {
    let empty = Level::builder().usual_body(BODY.radius, BODY.height);
    Ok(shapes.iter().fold(empty, |level, shape| level.mesh(&shape.vertices, &shape.triangles)).build()?)
}

/// Everything between a level's shapes and its first path.
pub fn mesh_of(shapes: &[Shape], body: BodySize, workers: &Workers) -> Result<NavMesh> {
    let scenery = Scenery { shapes, collision: &Collision::new(shapes), areas: &[], seeds: &[] };
    Ok(NavMesh::new(&bake(scenery, body, workers, &|_, _| {})?, &[], workers)?)
}

fn baked(shapes: Vec<Shape>, body: BodySize) -> Result<Scene> {
    let workers = Workers::new(std::thread::available_parallelism().map_or(1, usize::from));
    Ok(Scene { mesh: mesh_of(&shapes, body, &workers)?, shapes })
}

pub fn from_file(path: &Path) -> Result<Scene> {
    baked(denizen_import::load_level(path, &Default::default())?.level.shapes, BODY)
}

/// Two rooms either side of x = 0, joined by a doorway 2 m wide.
pub fn doorway(body: BodySize) -> Result<Scene> {
    let floor = Shape::block([-25.0, -1.0, -25.0], [25.0, 0.0, 25.0], Material::Solid);
    let wall = |side: f32| Shape::block([-0.2, 0.0, side], [0.2, 3.0, side * 25.0], Material::Solid);
    baked(vec![floor, wall(-1.0), wall(1.0)], body)
}

/// The corpus's town if there is one, and otherwise one like it.
pub fn town() -> Result<Scene> {
    corpus().map_or_else(|| baked(town_shapes(), BODY), |corpus| from_file(&corpus.join("nav/town.obj")))
}

/// 500 m square, with a house on most of its 40 by 40 plots.
fn town_shapes() -> Vec<Shape> {
    const PLOTS: usize = 40;
    const PLOT: f32 = 12.5;
    let side = PLOT * PLOTS as f32;
    let mut random = Random(1);
    let mut shapes = vec![Shape::block([0.0, -1.0, 0.0], [side, 0.0, side], Material::Solid)];
    for plot in 0..PLOTS * PLOTS {
        if random.chance(0.08) {
            continue;
        }
        let offset = Vec2::new(random.between(-1.5, 1.5), random.between(-1.5, 1.5));
        let centre = (Vec2::new((plot % PLOTS) as f32, (plot / PLOTS) as f32) + 0.5) * PLOT + offset;
        let [x, height, z] = [random.between(2.0, 4.5), random.between(3.0, 12.0), random.between(2.0, 4.5)];
        let angle = if random.chance(0.3) { random.between(0.0, std::f32::consts::PI) } else { 0.0 };
        let facing = Vec2::new(libm::cosf(angle), libm::sinf(angle));
        let mut house = Shape::block([-x, 0.0, -z], [x, height, z], Material::Solid);
        for vertex in &mut house.vertices {
            *vertex = lift(centre + facing.rotate(flat(Vec3::from(*vertex))), vertex[1]).into();
        }
        shapes.push(house);
    }
    shapes
}
