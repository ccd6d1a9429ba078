//! The convex solid round some points, which is how physics engines keep most of their colliders.

use std::collections::BTreeSet;

use denizen_nav::{Material, Shape};
use glam::{DVec3, Vec3};

/// Metres within which a point counts as lying in a face.
const FLUSH: f64 = 1e-7;
/// The metres of thickness that points in one plane are given, and the least width that counts.
const THIN: f64 = 0.005;

/// `None` for points in one line. One that is not finite is kept, for the level's check to refuse.
pub(crate) fn hull_of(points: &[[f32; 3]]) -> Option<Shape> {
    let mut vertices = points.to_vec();
    let is_finite = points.iter().flatten().all(|number| number.is_finite());
    let triangles = if is_finite { wrap(&mut vertices)? } else { Vec::new() };
    Some(Shape { vertices, triangles, convex: true, material: Material::Solid })
}

/// Grows a tetrahedron to take in each point in turn, and leaves only the vertices that are used.
fn wrap(vertices: &mut Vec<[f32; 3]>) -> Option<Vec<[u32; 3]>> {
    let mut points: Vec<DVec3> = vertices.iter().map(|&point| Vec3::from(point).as_dvec3()).collect();
    let [a, b, c, d] = tetrahedron(&mut points)?;
    let mut faces = vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]];
    for (index, &point) in points.iter().enumerate() {
        let seen = faces.extract_if(.., |face| height(face.map(|corner| points[corner]), point) > FLUSH);
        let edges: BTreeSet<_> = seen.flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        let horizon = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
        faces.extend(horizon.map(|&(from, to)| [from, to, index]));
    }
    let used: Vec<usize> = faces.iter().flatten().copied().collect::<BTreeSet<_>>().into_iter().collect();
    *vertices = used.iter().map(|&index| points[index].as_vec3().into()).collect();
    Some(faces.iter().map(|face| face.map(|corner| used.partition_point(|&at| at < corner) as u32)).collect())
}

/// Four points that are far apart, the last behind the face of the first three. It is added if need be.
fn tetrahedron(points: &mut Vec<DVec3>) -> Option<[usize; 4]> {
    let furthest = |measure: &dyn Fn(DVec3) -> f64| {
        (0..points.len()).max_by(|&one, &other| measure(points[one]).total_cmp(&measure(points[other])))
    };
    let a = furthest(&|point| point.distance(points[0]))?;
    let b = furthest(&|point| point.distance(points[a]))?;
    let along = (points[b] - points[a]).try_normalize()?;
    let aside = |point: DVec3| (point - points[a]).cross(along).length();
    let c = furthest(&aside).filter(|&c| aside(points[c]) >= THIN)?;
    let base = [points[a], points[b], points[c]];
    let mut d = furthest(&|point| height(base, point).abs())?;
    if height(base, points[d]).abs() < THIN / 2.0 {
        // Beneath, so that a flat floor stays where it is.
        let normal = normal(base);
        points.push(base.iter().sum::<DVec3>() / 3.0 - normal * normal.y.signum() * THIN);
        d = points.len() - 1;
    }
    Some(if height(base, points[d]) < 0.0 { [a, b, c, d] } else { [a, c, b, d] })
}

fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

fn height(face: [DVec3; 3], point: DVec3) -> f64 {
    normal(face).dot(point - face[0])
}
