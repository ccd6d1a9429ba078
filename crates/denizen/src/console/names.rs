//! From what a user types to ids, and back.

use denizen_core::internal::did_you_mean;
use denizen_core::{Id, Result, World};

/// Everyone with a name, or else the one with that id. It is never empty.
pub fn resolve(world: &World, who: &str) -> Result<Vec<Id>> {
    let named: Vec<Id> = world.named(who).collect();
    match who.parse().map(Id::from_number) {
        _ if !named.is_empty() => Ok(named),
        Ok(id) => world.someone(id).map(|_| vec![id]),
        Err(_) => Err(did_you_mean(
            "NPC or actor called",
            who,
            world.everyone().filter_map(|someone| someone.name()),
        )),
    }
}

/// Someone's name, or else their kind and id.
pub fn called(world: &World, id: Id) -> String {
    match world.someone(id) {
        Ok(someone) => someone
            .name()
            .map_or_else(|| format!("{} #{id}", someone.kind().unwrap_or("actor")), str::to_owned),
        Err(_) => format!("#{id}"),
    }
}

/// To two places, and never -0.
pub fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 100.0).round() / 100.0 + 0.0
}

/// As it would be typed.
pub fn place(world: &World, position: [f32; 3]) -> String {
    let [x, y, z] = world.level().frame().to_editor(position).map(rounded);
    format!("{x},{y},{z}")
}
