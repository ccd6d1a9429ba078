//! Bakes a navmesh for each size of walker, and tells each kind which is its own.

use denizen_nav::crowd::Travel;
use denizen_nav::mesh::BodySize;

use crate::brain::Catalog;
use crate::error::{Error, ErrorKind, Problem, Result, Severity};
use crate::level::{Bakery, Role};

/// Each costs a bake.
const MOST_SIZES: usize = 256;

pub(super) fn bake(
    catalog: &mut Catalog,
    exact_sizes: usize,
    bakery: &dyn Bakery,
    problems: &mut Vec<Problem>,
) -> Result<()> {
    let level = &catalog.level;
    let usual = level.data().usual_body;
    let mut walkers: Vec<_> =
        catalog.species.iter_mut().filter(|species| species.body.travel == Travel::Walk).collect();
    let mut exact = vec![level.size_for(usual.radius, usual.height, None)];
    for species in &walkers {
        exact.push(level.size_for(
            species.body.radius,
            species.body.height,
            species.journey.limits.step_height,
        ));
    }
    let meshes = level.meshes_for(&exact, exact_sizes);
    let mut sizes: Vec<BodySize> = vec![meshes[0]];
    for (species, &size) in walkers.iter_mut().zip(&meshes[1..]) {
        species.body.mesh = sizes.iter().position(|&known| known == size).unwrap_or(sizes.len()) as u16;
        if usize::from(species.body.mesh) == sizes.len() {
            sizes.push(size);
        }
    }
    if sizes.len() > MOST_SIZES {
        let message =
            format!("the walkers have more than {MOST_SIZES} sizes of body, and each needs a navmesh");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    for (index, size) in sizes.into_iter().enumerate() {
        let baked = level.baked(size, &catalog.workers, bakery)?;
        let mut warn = |message: String, line| {
            problems.push(Problem::new(Severity::Warning, message, &level.data().file, line))
        };
        if index == 0 && baked.mesh.tile_count() == 0 {
            warn(
                "the level has no floor that a body fits on; check its scale, and that its faces point up"
                    .to_owned(),
                None,
            );
        }
        // A train is as often scenery as transport, a teleporter that starts off is usually a monster's
        // closet, and no other body need fit a level's links.
        let loose = baked.loose.iter().filter_map(|gate| level.fitted().nth(gate.0 as usize));
        for entity in
            loose.filter(|entity| index == 0 && matches!(&entity.role, Role::Link(link) if link.enabled))
        {
            warn(
                format!("{} is not used: it has no navmesh at one end", level.describe(entity)),
                entity.line,
            );
        }
        catalog
            .space
            .add_mesh(baked.mesh)
            .map_err(|error| Error::new(ErrorKind::Limit, error.to_string()))?;
    }
    Ok(())
}
