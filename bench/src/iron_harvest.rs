//! Reads the Iron Harvest benchmark: a flat mesh, and queries with their shortest lengths.

use std::path::Path;

use denizen_nav::Workers;
use denizen_nav::mesh::{NavMesh, Reach, plan_from_polygons};
use glam::Vec3;

use crate::Result;
use crate::scenes::BODY;
use crate::trips::Trip;

fn numbers(line: &str) -> Vec<f32> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

pub fn mesh(path: &Path) -> Result<NavMesh> {
    let rows: Vec<Vec<f32>> = std::fs::read_to_string(path)?.lines().skip(2).map(numbers).collect();
    let triangles = triangles(&rows).ok_or_else(|| format!("{} is not a mesh", path.display()))?;
    Ok(NavMesh::new(&plan_from_polygons(triangles, BODY), &[], &Workers::new(1))?)
}

fn triangles(rows: &[Vec<f32>]) -> Option<Vec<[Vec3; 3]>> {
    let (counts, rows) = rows.split_first()?;
    let (vertices, faces) = rows.split_at_checked(*counts.first()? as usize)?;
    let corner = |number: &f32| match vertices.get((*number as usize).checked_sub(1)?)?[..] {
        [x, z] => Some(Vec3::new(x, 0.0, z)),
        _ => None,
    };
    let mut triangles = Vec::new();
    for face in faces.iter().filter(|face| face.first() == Some(&1.0)) {
        let corners = face.get(2..)?.get(..*face.get(1)? as usize)?;
        let corners: Vec<Vec3> = corners.iter().map(corner).collect::<Option<_>>()?;
        triangles.extend(corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]));
    }
    Some(triangles)
}

/// The trips, and the shortest length of each.
pub fn queries(path: &Path, mesh: &NavMesh) -> Result<(Vec<Trip>, Vec<f32>)> {
    let reach = Reach { sideways: 0.01, up: 1.0, down: 1.0 };
    let place = |x, z| mesh.locate(Vec3::new(x, 0.0, z), reach, |_| true);
    let query = |line: &str| match numbers(line)[..] {
        [.., x, z, goal_x, goal_z, length] => Some(([place(x, z)?, place(goal_x, goal_z)?], length)),
        _ => None,
    };
    let text = std::fs::read_to_string(path)?;
    let queries = text.lines().skip(1).map(query).collect::<Option<_>>();
    Ok(queries.ok_or_else(|| format!("{} has a query that is not on the mesh", path.display()))?)
}
