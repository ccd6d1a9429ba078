//! Where the fixtures and the player are in one frame.

use denizen_core::internal::peek::Peek;
use denizen_core::{FixtureState, Mirror, World};
use glam::Vec3;
use serde_json::{Value, json};

fn is_solid(state: FixtureState) -> bool {
    !matches!(state, FixtureState::Wall { solid: false, .. })
}

/// Where each solid fixture is, with the way that its X axis points, and where the player is.
pub fn live(world: &World) -> Value {
    let peek = Peek(world);
    let standing = peek.gates().filter(|&(id, _)| world.fixture(id).is_ok_and(is_solid));
    let poses = standing.filter_map(|(id, gate)| {
        let (_, pose) = peek.space().solid_of(gate)?;
        let origin = pose.apply(Vec3::ZERO);
        Some((id.to_number(), origin, pose.apply(Vec3::X) - origin))
    });
    let player = crate::player::find(world).and_then(|id| world.someone(id).ok()).map(|player| {
        json!({ "id": player.id(), "position": player.position(), "health": player.health(), "fullHealth": player.full_health() })
    });
    json!({ "fixtures": poses.collect::<Vec<_>>(), "player": player })
}

/// A recording without its project knows only the boxes round its fixtures.
pub fn recorded(mirror: &Mirror) -> Value {
    let solid = mirror.fixtures().filter(|fixture| is_solid(fixture.state));
    json!({ "boxes": solid.map(|fixture| fixture.bounds).collect::<Vec<_>>() })
}
