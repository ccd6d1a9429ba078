//! What the soak knows of the hamlet: its day, and where each villager belongs.

use denizen::*;

/// The tops of two trees, a hedge, two walls and the well. In the map's units.
pub const PERCHES: [[f32; 3]; 6] = [
    [1160.0, -560.0, 160.0],
    [1240.0, 520.0, 160.0],
    [710.0, 300.0, 96.0],
    [-840.0, 514.0, 104.0],
    [460.0, 246.0, 120.0],
    [-240.0, 0.0, 36.0],
];

/// In seconds, as its `denizen.toml` has it.
pub const DAY_LENGTH: f32 = 720.0;
/// The raiders have been called off, and the villagers are still to be in bed.
pub const AFTER_THE_RAID: f32 = 5.0;
pub const WORKING_HOUR: f32 = 9.0;
/// In seconds: enough to get over a fright, and walk across the whole map.
pub const LONGEST_COMMUTE: f64 = 240.0;
const VILLAGERS: usize = 12;

pub fn villagers(world: &World) -> Vec<Id> {
    let all: Vec<Id> =
        world.npcs().filter(|npc| npc.kind() == Some("villager")).map(|npc| npc.id()).collect();
    assert_eq!(all.len(), VILLAGERS, "a villager has left the world");
    all
}

/// Whether a villager is at its job in the working hour, or otherwise in bed, and not for fear.
pub fn keeps_its_routine(world: &World, id: Id) -> bool {
    let npc = world.npc(id).unwrap();
    let is_working_hour = (world.hour() - WORKING_HOUR).abs() < 0.5;
    let tag = if is_working_hour { npc.var("job").unwrap().as_text().unwrap() } else { "bed" };
    let is_at_it = world.spots().any(|spot| Some(spot.id) == npc.spot() && spot.tags.contains(&tag));
    npc.state() == "living" && is_at_it
}

/// Revives and heals the residents, since no spawn point replaces them.
pub fn repopulate(world: &mut World) -> Result<()> {
    let residents: Vec<Id> = world.npcs().filter(is_resident).map(|npc| npc.id()).collect();
    for id in residents {
        let full_health = world.npc(id)?.full_health();
        world.resurrect(id)?;
        world.set_health(id, full_health)?;
    }
    Ok(())
}

/// Whether the level places it, so that its corpse lies until it is brought back.
pub fn is_resident(npc: &Npc<'_>) -> bool {
    matches!(npc.kind(), Some("villager" | "watchman" | "companion"))
}
