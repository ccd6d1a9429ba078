//! An entity for each projectile and grenade.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;

use crate::arrivals::InWorld;
use crate::world::DenizenWorld;

/// A projectile or a grenade. Its `Transform` points the way that it flies, and only its world ends it.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NpcProjectile {
    /// What its `Launched` event called it.
    pub number: u64,
    /// The name of the weapon that it came from.
    pub weapon: String,
    /// That weapon's model.
    pub model: Option<String>,
    /// Who is credited with what it does.
    pub owner: Option<Entity>,
    /// It has stuck in a wall, or come to rest.
    pub is_still: bool,
}

pub(crate) fn follow(
    mut worlds: Query<(Entity, &mut DenizenWorld)>,
    mut shown: Query<(&mut NpcProjectile, &mut Transform)>,
    mut flying: Local<Vec<u64>>,
    mut commands: Commands,
) {
    for (home, world) in &mut worlds {
        let DenizenWorld { world, roll, .. } = world.into_inner();
        flying.clear();
        for projectile in world.projectiles() {
            let (number, is_still) = (projectile.number, projectile.is_still);
            let place = Transform::from_translation(projectile.position.into())
                .looking_to(Vec3::from(projectile.velocity), Vec3::Y);
            flying.push(number);
            match roll.projectiles.get(&number).map(|&entity| (entity, shown.get_mut(entity))) {
                Some((_, Ok((mut known, mut transform)))) if known.weapon == projectile.weapon => {
                    known.is_still = is_still;
                    transform.set_if_neq(place.with_scale(transform.scale));
                    continue;
                }
                // After a restore, the number is another's.
                Some((entity, Ok(_))) => commands.entity(entity).try_despawn(),
                // The game has despawned it, and does not want it back.
                Some((_, Err(_))) => continue,
                None => {}
            }
            let (weapon, model) = (projectile.weapon.to_owned(), projectile.model.map(str::to_owned));
            let owner = projectile.owner.and_then(|id| roll.inhabitants.get(&id).copied());
            let entity = commands.spawn((
                NpcProjectile { number, weapon, model, owner, is_still },
                place,
                InWorld(home),
            ));
            roll.projectiles.insert(number, entity.id());
        }
        flying.sort_unstable();
        for (_, entity) in roll.projectiles.extract_if(.., |number, _| flying.binary_search(number).is_err())
        {
            if let Ok(mut entity) = commands.get_entity(entity) {
                entity.try_despawn();
            }
        }
    }
}
