//! Properties of random queries on random levels.

use denizen_nav::collision::{Collision, Probe};
use denizen_nav::math::flat;
use denizen_nav::mesh::{LinkKind, NavMesh, Place, PolyRef};
use denizen_nav::path::{Corridor, Filter, Limits, NoPath, Waypoint, length};
use glam::Vec3;

use crate::support::*;

const SEEDS: std::ops::Range<u64> = 0..32;

#[test]
fn every_opening_has_its_way_back_and_all_open_floor_is_covered() {
    for seed in SEEDS {
        let (shapes, mut random) = (clutter(seed), Random(seed));
        let (mesh, collision) = (mesh_of(&shapes), Collision::new(&shapes));
        for poly in mesh.polys() {
            let mut beyond =
                mesh.sides(poly).iter().map(|side| side.beyond).filter(|&to| to != PolyRef::NONE);
            assert!(beyond.all(|to| mesh.portal_between(to, poly).is_some()), "seed {seed}");
        }
        for point in (0..500).map(|_| random.point(13.0)) {
            let roomy = collision.closest(point + Vec3::Y * 0.95, 0.94).is_none()
                && [-0.6, 0.0, 0.6]
                    .into_iter()
                    .flat_map(|x| [-0.6, 0.0, 0.6].map(|z| point + at(x, z)))
                    .all(|near| collision.is_clear(near + Vec3::Y * 0.01, near + Vec3::Y * 9.0, Probe::Body));
            assert!(!roomy || place(&mesh, point).is_some(), "seed {seed} at {point}");
        }
    }
}

#[test]
fn paths_cross_no_wall_and_keep_to_their_limits() {
    let mut solved = 0;
    for seed in SEEDS {
        let (shapes, mut random) = (clutter(seed), Random(seed));
        let (mesh, collision) = (mesh_of(&shapes), Collision::new(&shapes));
        for _ in 0..300 {
            let limits = Limits {
                step_height: random.chance(0.3).then(|| random.between(0.1, 0.45)),
                max_climb: random.between(-1.0, 2.5).max(0.0),
                max_drop: random.between(-1.0, 3.0).max(0.0),
                max_jump: random.between(0.0, 4.0),
                max_distance: if random.chance(0.3) { random.between(1.0, 30.0) } else { f32::INFINITY },
                partial: random.chance(0.3),
                shortest: random.chance(0.3),
                ..Limits::default()
            };
            let (from, to) = (random.place(&mesh).position, random.place(&mesh).position);
            let context = format!("seed {seed}, {from} to {to} with {limits:?}");
            let path = match path(&mesh, &limits, from, to) {
                Ok(path) => path,
                Err(reason) => {
                    assert!(!limits.partial && reason != NoPath::GoalOffMesh, "{context}");
                    continue;
                }
            };
            solved += usize::from(path.found.partial.is_none());
            assert!(limits.partial || path.found.end.position.distance(to) < 0.01, "{context}");
            assert!(path.length() <= limits.max_distance, "{}: {context}", path.length());
            let portals = path.corridor.portals.iter().map(|&portal| mesh.portal(portal));
            for portal in portals.filter(|portal| portal.link().is_none()) {
                let [near, far] = [portal.from, portal.to].map(|poly| mesh.height_at(poly, portal.middle()));
                assert!(
                    allowed_rises(&limits).contains(&(far - near)),
                    "{near} to {far} at {}: {context}",
                    portal.middle()
                );
            }
            for (from, to) in path.legs() {
                let checked = check_leg(&mesh, &collision, &limits, from, to);
                assert_eq!(checked, Ok(()), "{from:?} to {to:?}: {context}");
            }
        }
    }
    assert!(solved > 2000, "{solved}");
}

fn allowed_rises(limits: &Limits) -> std::ops::RangeInclusive<f32> {
    let step = limits.step_height.unwrap_or(BODY.step);
    -(step.max(limits.max_drop) + 0.01)..=step.max(limits.max_climb) + 0.01
}

fn check_leg(
    mesh: &NavMesh,
    collision: &Collision,
    limits: &Limits,
    from: Waypoint,
    to: Waypoint,
) -> Result<(), &'static str> {
    let (start, end) = (from.position, to.position);
    let top = from.link.map_or(start.y, |kind| denizen_nav::mesh::Link::summit(kind, start, end));
    let (near, far) = if from.link.is_some() { (start.with_y(top), end.with_y(top)) } else { (start, end) };
    let is_clear = |a: Vec3, b: Vec3| collision.is_clear(a + Vec3::Y * 0.9, b + Vec3::Y * 0.9, Probe::Body);
    let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
    require(is_clear(start, near) && is_clear(near, far) && is_clear(far, end), "crosses a wall")?;
    if let Some(kind) = from.link {
        require(
            kind != LinkKind::Jump || flat(end - start).length() <= limits.max_jump + 0.01,
            "jumps too far",
        )?;
        return require(allowed_rises(limits).contains(&(end.y - start.y)), "climbs or drops too far");
    }
    let line = mesh.walk_line(Place { poly: from.poly, position: start }, flat(end), |_| true);
    require(
        line.place.position.distance(end) < BODY.step + 0.01 && line.stopped_by.is_none(),
        "leaves the mesh",
    )
}

#[test]
fn a_start_on_the_edge_between_two_polygons_is_as_good_as_one_beside_it() {
    let (mut journeys, mut longer) = (0, 0);
    for seed in SEEDS {
        let (mesh, mut random) = (mesh_of(&clutter(seed)), Random(seed));
        let limits = Limits { shortest: true, ..Limits::default() };
        let filter = Filter::new(&mesh, &limits, &[]);
        for poly in mesh.polys() {
            for side in mesh.sides(poly).iter().filter(|side| side.beyond != PolyRef::NONE) {
                let (edge, goal) = (side.from.lerp(side.to, 0.37), random.place(&mesh));
                let length_from = |point| {
                    let (start, mut corridor) = (mesh.place_in(poly, point), Corridor::default());
                    corridor.find_located(&filter, start, goal.position, Some(goal), &mut 0).ok()?;
                    Some(length(&corridor.points(&mesh, start, goal)))
                };
                let beside = edge.move_towards(mesh.piece(poly).centre(), 0.05);
                if let Some((on, off)) = length_from(edge).zip(length_from(beside)) {
                    (journeys, longer) = (journeys + 1, longer + usize::from(on > off * 1.05 + 0.1));
                }
            }
        }
    }
    // The search is not exact, so a few differ from any two starts.
    assert!(journeys > 5000 && longer * 700 < journeys, "{longer} of {journeys}");
}
