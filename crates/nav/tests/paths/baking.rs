use denizen_nav::bake::{BakeError, Scenery, bake};
use denizen_nav::collision::Collision;
use denizen_nav::mesh::{BodySize, NavMesh};
use denizen_nav::path::NoPath;
use denizen_nav::{Material, Shape, Workers};
use glam::Vec3;

use crate::support::*;

#[test]
fn a_lone_pillar_leaves_a_hole() {
    let units = |corner: [f32; 3]| corner.map(|value| value * UNIT);
    let pillar = block(units([-200.0, 0.0, 84.0]), units([-184.0, 128.0, 100.0]));
    let mesh = mesh_of(&[floor(256.0 * UNIT), pillar]);
    assert!(place(&mesh, at(-192.0, 92.0) * UNIT).is_none());
    let expected = (480.0 * 480.0 - 48.0 * 48.0) * UNIT * UNIT;
    assert!((area_of(&mesh) - expected).abs() < 0.5, "{}", area_of(&mesh));
}

#[test]
fn seams_do_not_bend_a_straight_path() {
    let mesh = mesh_of(&[floor(30.0)]);
    assert!(mesh.tile_count() > 4);
    let mut random = Random(1);
    for _ in 0..300 {
        let (from, to) = (random.point(29.0), random.point(29.0));
        assert_eq!(walk(&mesh, from, to).unwrap().points.len(), 2, "{from} to {to}");
    }
}

#[test]
fn a_slanted_wall_is_one_edge() {
    for degrees in [10.0, 33.0, 44.0, 52.0] {
        let house = posed(wall([-4.0, -4.0], [4.0, 4.0]), degrees, at(10.0, 10.0));
        let mesh = mesh_of(&[block([1.0, -1.0, 1.0], [19.0, 0.0, 19.0]), house]);
        assert!(mesh.polys().count() <= 12, "{} at {degrees}", mesh.polys().count());
    }
}

#[test]
fn huge_bounds_cost_only_their_floor() {
    let far = 16_376.0 * UNIT;
    let cordon = Shape::block([-far, -far, -far], [far, far, 1.0 - far], Material::Sky);
    let (distant, high) = (at(9_000.0, 9_000.0), Vec3::Y * 8_000.0);
    let mesh = mesh_of(&[floor(3.0), posed(floor(3.0), 0.0, distant), posed(floor(3.0), 0.0, high), cordon]);
    assert!(mesh.tile_count() <= 8);
    for centre in [Vec3::ZERO, distant, high] {
        walk(&mesh, centre - at(2.0, 2.0), centre + at(2.0, 2.0)).unwrap();
    }
}

#[test]
fn too_much_floor_is_an_error() {
    let shapes = [floor(30_000.0)];
    let scenery = Scenery { shapes: &shapes, collision: &Collision::new(&shapes), areas: &[], seeds: &[] };
    assert!(matches!(bake(scenery, BODY, &Workers::new(1), &|_, _| {}), Err(BakeError::TooLarge { .. })));
}

#[test]
fn a_level_without_floor_has_an_empty_mesh() {
    for shapes in [vec![], vec![wall([0.0, 0.0], [1.0, 1.0])], vec![block([0.0; 3], [0.0; 3])]] {
        assert!(mesh_of(&shapes).locate_anywhere(Vec3::ZERO, |_| true).is_none());
    }
}

#[test]
fn wild_vertices_and_bodies_cause_no_panic() {
    for wild in [f32::NAN, f32::INFINITY, -1e30, 1e9] {
        let mut broken = Shape { convex: wild > 0.0, ..block([1.0; 3], [2.0; 3]) };
        (broken.vertices[3][0], broken.vertices[6][1]) = (wild, wild);
        walk(&mesh_of(&[floor(6.0), broken]), at(-4.0, -4.0), at(-2.0, -2.0)).unwrap();
    }
    let shapes = [floor(2.0), block([0.0; 3], [1.0; 3])];
    let scenery = Scenery { shapes: &shapes, collision: &Collision::new(&shapes), areas: &[], seeds: &[] };
    for size in [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e-6, 1e6] {
        for body in [
            BodySize { radius: size, ..BODY },
            BodySize { height: size, ..BODY },
            BodySize { step: size, ..BODY },
        ] {
            _ = bake(scenery, body, &Workers::new(1), &|_, _| {});
        }
    }
}

#[test]
fn a_point_just_under_the_floor_is_on_it() {
    let mesh = mesh_of(&[floor(3.0)]);
    assert_eq!(walk(&mesh, at(1.0, 1.0), Vec3::Y * -0.3).unwrap().found.end.position, Vec3::ZERO);
}

fn sealed_room() -> Vec<Shape> {
    let side = |degrees| posed(block([4.0, 0.0, -5.0], [5.0, 3.0, 5.0]), degrees, Vec3::ZERO);
    [0.0, 90.0, 180.0, 270.0]
        .map(side)
        .into_iter()
        .chain([floor(9.0), block([-5.0, 3.0, -5.0], [5.0, 4.0, 5.0])])
        .collect()
}

#[test]
fn the_outside_of_a_sealed_level_is_pruned() {
    let on_mesh = |seed: Vec3| {
        let mesh = built(&plan_with(&sealed_room(), &[], &[seed], 1));
        [Vec3::ZERO, Vec3::Y * 4.0, at(7.0, 0.0)].map(|point| place(&mesh, point).is_some())
    };
    assert_eq!(on_mesh(Vec3::Y), [true, false, false]);
    assert_eq!(on_mesh(at(7.0, 0.0)), [true; 3]);
}

#[test]
fn the_inside_of_a_box_is_pruned() {
    for convex in [true, false] {
        let mesh = mesh_of(&[floor(8.0), Shape { convex, ..block([-3.0, 0.0, -3.0], [3.0, 5.0, 3.0]) }]);
        assert!(place(&mesh, Vec3::ZERO).is_none() && place(&mesh, Vec3::Y * 5.0).is_some());
    }
}

/// Sizes are in units.
fn passes_door(width: f32, height: f32, depth: f32, offset: f32, degrees: f32) -> bool {
    let (half, depth) = (width * UNIT / 2.0, depth * UNIT);
    let shapes = [
        block([-3.0, -1.0, -3.0], [5.0, 0.0, 3.0]),
        wall([0.0, -3.0], [depth, -half]),
        wall([0.0, half], [depth, 3.0]),
        Shape::block([0.0, height * UNIT, -half], [depth, 3.0, half], Material::Sky),
        block([-2.0, -1.0, 0.0], [4.0, 0.0, 0.0]),
    ]
    .map(|shape| posed(shape, degrees, at(offset, offset) * UNIT));
    let [from, to] = [2, 3].map(|corner| Vec3::from(shapes[4].vertices[corner]));
    walk(&mesh_of(&shapes[..4]), from, to).is_ok()
}

#[test]
fn a_door_of_exactly_the_bodys_size_is_passable() {
    for degrees in [0.0, 90.0] {
        for depth in [4.0, 16.0, 96.0] {
            for offset in [0.0, 1.0, 2.0, 3.0, 16.0] {
                assert!(passes_door(32.0, 72.0, depth, offset, degrees), "{depth} deep at {offset}");
            }
        }
    }
}

#[test]
fn a_slanted_door_of_one_and_a_half_widths_is_passable() {
    for degrees in [15.0, 30.0, 45.0] {
        for offset in [0.0, 1.0, 2.0, 3.0] {
            assert!(passes_door(48.0, 72.0, 16.0, offset, degrees), "at {degrees} degrees and {offset}");
        }
    }
}

#[test]
fn a_smaller_door_is_not() {
    assert!(!passes_door(24.0, 72.0, 16.0, 0.0, 0.0));
    assert!(!passes_door(48.0, 71.0, 16.0, 0.0, 0.0));
}

/// Eight steps along +X from the origin, and the middle of the landing.
fn stairs(rise: f32, tread: f32) -> (NavMesh, Vec3) {
    let step =
        |index: u8| block([f32::from(index) * tread, 0.0, -1.5], [8.0, f32::from(index + 1) * rise, 1.5]);
    (mesh_of(&(0..8).map(step).chain([floor(4.0)]).collect::<Vec<_>>()), Vec3::new(7.0, rise * 8.0, 0.0))
}

#[test]
fn eighteen_unit_steps_are_walked_and_higher_ones_are_not() {
    for tread in [8.0, 16.0, 30.0] {
        let (mesh, top) = stairs(18.0 * UNIT, tread * UNIT);
        assert_eq!(walk(&mesh, at(-2.0, 0.0), top).unwrap().links(), []);
        let (mesh, top) = stairs(19.0 * UNIT, tread * UNIT);
        assert_eq!(walk(&mesh, at(-2.0, 0.0), top).unwrap_err(), NoPath::Unreachable);
    }
}

#[test]
fn a_spiral_stair_passes_over_itself() {
    let step = |index: u8| {
        posed(
            block([0.5, -0.2, -0.6], [3.0, 0.0, 0.6]),
            f32::from(index) * 20.0,
            Vec3::new(6.0, f32::from(index) * 0.2, 6.0),
        )
    };
    let mesh = mesh_of(&(0..=38).map(step).collect::<Vec<_>>());
    let foot = Vec3::new(7.8, 0.2, 5.6);
    assert!(walk(&mesh, foot, foot + Vec3::Y * 7.2).unwrap().length() > 12.0);
}

#[test]
fn rough_ground_is_followed() {
    let height = |x: f32, z: f32| libm::sinf(x * 0.5) * 0.8 + libm::cosf(z * 0.4);
    let corner = |index: u32| [(index % 31) as f32, (index / 31) as f32];
    let quads = (0..30 * 31).filter(|index| index % 31 < 30);
    let mesh = mesh_of(&[Shape {
        vertices: (0..31 * 31).map(corner).map(|[x, z]| [x, height(x, z), z]).collect(),
        triangles: quads.flat_map(|at| [[at, at + 31, at + 1], [at + 1, at + 31, at + 32]]).collect(),
        convex: false,
        material: Material::Solid,
    }]);
    let mut random = Random(3);
    for _ in 0..100 {
        let point = random.point(14.0) + at(15.0, 15.0);
        let goal = point.with_y(height(point.x, point.z));
        let path = walk(&mesh, Vec3::new(2.0, height(2.0, 2.0), 2.0), goal).unwrap();
        assert!(path.found.end.position.distance(goal) < 0.12);
    }
}

#[test]
fn cracks_between_planks_are_walked_over() {
    let crosses = |crack: f32| {
        let plank = |index: u8| {
            posed(block([0.0, -0.1, -1.0], [0.3, 0.0, 1.0]), 0.0, at(f32::from(index) * (0.3 + crack), 0.0))
        };
        let end = 10.0 * (0.3 + crack);
        let banks =
            [block([-3.0, -1.0, -1.0], [0.0, 0.0, 1.0]), block([end, -1.0, -1.0], [end + 3.0, 0.0, 1.0])];
        walk(
            &mesh_of(&(0..10).map(plank).chain(banks).collect::<Vec<_>>()),
            at(-1.5, 0.0),
            at(end + 1.5, 0.0),
        )
        .is_ok()
    };
    assert!(crosses(0.15) && !crosses(0.5));
}

#[test]
fn a_hazards_bed_is_not_walked() {
    let lava = Shape::block([-1.0, 0.0, -5.0], [1.0, 0.2, 5.0], Material::Hazard);
    assert_eq!(
        walk(&mesh_of(&[floor(5.0), lava]), at(-3.0, 0.0), at(3.0, 0.0)).unwrap_err(),
        NoPath::Unreachable
    );
}

#[test]
fn the_bake_is_the_same_on_any_number_of_threads() {
    assert_eq!(plan_with(&clutter(1), &[], &[], 1), plan_with(&clutter(1), &[], &[], 4));
}
