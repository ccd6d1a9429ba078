//! Between a position with a yaw, and a `Transform` that may have parents.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Quat, Vec3, ops};
use bevy_transform::components::{GlobalTransform, Transform};

/// The yaw of an entity that is not turned, since Bevy's forward is -Z.
const FORWARD: f32 = 90.0;

/// Where something is in a level, whose axes are Bevy's global ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub position: [f32; 3],
    /// Of the entity's forward.
    pub yaw: f32,
}

/// By bits, so that a NaN which has been reported is not news on the next frame.
impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.position.map(f32::to_bits) == other.position.map(f32::to_bits)
            && self.yaw.to_bits() == other.yaw.to_bits()
    }
}

impl Place {
    pub fn of(someone: &denizen::Someone) -> Self {
        Self { position: someone.position(), yaw: someone.yaw() }
    }

    fn looking(position: Vec3, forward: Vec3) -> Self {
        Self { position: position.into(), yaw: ops::atan2(-forward.z, forward.x).to_degrees() }
    }

    /// For a fixture, which has no front: at 0 degrees its axes are the entity's.
    pub fn turned(position: [f32; 3], degrees: f32) -> Self {
        Self { position, yaw: degrees + FORWARD }
    }

    /// Undoes `turned`.
    pub fn turn(self) -> f32 {
        self.yaw - FORWARD
    }

    pub fn transform(self) -> Transform {
        Transform::from_translation(self.position.into())
            .with_rotation(Quat::from_rotation_y(self.turn().to_radians()))
    }
}

/// Where something that either side may move was last seen, by each. Whichever differs now has moved it.
#[derive(Component, Clone, Copy)]
pub(crate) struct Agreed {
    pub in_world: Place,
    pub in_game: Place,
}

impl Agreed {
    /// For an entity that is given `place.transform()`. That reads back a little rounded, which is not a move.
    pub fn on(place: Place) -> Self {
        let Transform { translation, rotation, .. } = place.transform();
        Self { in_world: place, in_game: Place::looking(translation, rotation * Vec3::NEG_Z) }
    }
}

/// `GlobalTransform` is a frame old when the plugin runs, so this goes through the parents itself.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    transforms: Query<'w, 's, &'static mut Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Places<'_, '_> {
    fn frame_of(&self, entity: Entity) -> Option<GlobalTransform> {
        let ancestors =
            self.parents.iter_ancestors(entity).map_while(|parent| self.transforms.get(parent).ok());
        ancestors.map(|&transform| GlobalTransform::from(transform)).reduce(|inner, outer| outer * inner)
    }

    pub fn get(&self, entity: Entity) -> Option<Place> {
        let own = self.transforms.get(entity).ok()?;
        let (mut position, mut forward) = (own.translation, own.rotation * Vec3::NEG_Z);
        if let Some(frame) = self.frame_of(entity) {
            (position, forward) =
                (frame.transform_point(position), frame.affine().transform_vector3(forward));
        }
        Some(Place::looking(position, forward))
    }

    fn change(
        &mut self,
        entity: Entity,
        place: Place,
        change: impl FnOnce(Transform, Transform) -> Transform,
    ) {
        let global = place.transform();
        let local =
            self.frame_of(entity).map_or(global, |frame| GlobalTransform::from(global).reparented_to(&frame));
        if let Ok(mut transform) = self.transforms.get_mut(entity) {
            transform.set_if_neq(change(*transform, local));
        }
    }

    pub fn set(&mut self, entity: Entity, place: Place) {
        self.change(entity, place, |old, new| new.with_scale(old.scale));
    }

    pub fn set_yaw(&mut self, entity: Entity, place: Place) {
        self.change(entity, place, |old, new| old.with_rotation(new.rotation));
    }

    pub fn set_scale(&mut self, entity: Entity, scale: f32) {
        if let Ok(mut transform) = self.transforms.get_mut(entity) {
            transform.scale = Vec3::splat(scale);
        }
    }

    /// Moves the entity, if the world has moved what it stands for.
    pub fn follow(&mut self, entity: Entity, agreed: &mut Agreed, in_world: Place) {
        if in_world == agreed.in_world {
            return;
        }
        // With the same yaw, the game keeps its pitch and roll.
        let is_turned = in_world.yaw != agreed.in_world.yaw;
        self.change(entity, in_world, |old, new| {
            if is_turned { new.with_scale(old.scale) } else { old.with_translation(new.translation) }
        });
        *agreed = Agreed { in_world, in_game: self.get(entity).unwrap_or(in_world) };
    }

    /// Where the game has moved the entity to, if it has.
    pub fn take_move(&self, entity: Entity, agreed: &mut Agreed) -> Option<Place> {
        let place = self.get(entity).filter(|&place| place != agreed.in_game)?;
        agreed.in_game = place;
        Some(place)
    }
}
