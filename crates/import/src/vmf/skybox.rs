//! The 3D skybox: a room of small scenery, apart from the level, that the game draws as its horizon.

use denizen_core::internal::Material;
use glam::DVec3;

use super::document::Piece;
use crate::convex::meet;
use crate::engine::Contents;
use crate::entity::classes;

type Bounds = (DVec3, DVec3);

/// Turns the room's floors into sky, so that it gets no navmesh and is never taken for the level.
pub fn close_off(pieces: &mut [Piece]) {
    let cameras = pieces.iter().filter(|piece| piece.keys.class() == "sky_camera");
    let Some(room) =
        cameras.filter_map(|camera| camera.vector("origin")).next().and_then(|at| room_round(at, pieces))
    else {
        return;
    };
    let holds = |point: DVec3| meet((point, point), room);
    let is_played_in = |piece: &Piece| {
        let class = piece.keys.class();
        (classes::is_start(&class) || class == "info_node") && piece.vector("origin").is_some_and(holds)
    };
    if pieces.iter().any(is_played_in) {
        return;
    }
    for brush in pieces.iter_mut().flat_map(|piece| &mut piece.brushes) {
        let (low, high) = brush.solid.bounds();
        let is_solid =
            matches!(brush.contents, Contents::Grate | Contents::Of(Material::Solid | Material::Clip));
        if is_solid && holds((low + high) * 0.5) {
            brush.contents = Contents::Of(Material::Sky);
        }
    }
}

/// Out to the far sides of the sky that the camera sees along each axis. Below, there may be ground instead.
fn room_round(camera: DVec3, pieces: &[Piece]) -> Option<Bounds> {
    let brushes = || pieces.iter().flat_map(|piece| &piece.brushes);
    let nearest = |direction: DVec3, contents: Contents| {
        let far = camera + direction * 1e9;
        let distance = |&(low, high): &Bounds| camera.clamp(low, high).distance(camera);
        brushes()
            .filter(|brush| brush.contents == contents)
            .map(|brush| brush.solid.bounds())
            .filter(|&bounds| meet(bounds, (camera.min(far), camera.max(far))))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let sky = |direction| nearest(direction, Contents::Of(Material::Sky));
    let (west, east, south, north) = (sky(DVec3::NEG_X)?, sky(DVec3::X)?, sky(DVec3::NEG_Y)?, sky(DVec3::Y)?);
    let foot_of_walls = [west, east, south, north].iter().map(|wall| wall.0.z).fold(f64::MAX, f64::min);
    let ground =
        nearest(DVec3::NEG_Z, Contents::Of(Material::Solid)).filter(|ground| ground.1.z >= foot_of_walls);
    let bottom = ground.map_or(foot_of_walls, |ground| ground.0.z.min(foot_of_walls));
    Some((DVec3::new(west.0.x, south.0.y, bottom), DVec3::new(east.1.x, north.1.y, sky(DVec3::Z)?.1.z)))
}
