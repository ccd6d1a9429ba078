//! Each NPC's transform, health and clips, as its world has them.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use denizen::{ClipPose, Link, Pose};

use crate::inhabitants::Vitals;
use crate::placement::{Agreed, Place, Places};
use crate::world::DenizenWorld;

/// One clip, as it should be shown.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NpcClip {
    /// Its name.
    pub name: String,
    /// How far through it is, from 0 to 1.
    pub phase: f32,
    /// How fast it is playing.
    pub rate: f32,
    /// How much of it shows, from 0 to 1.
    pub weight: f32,
    /// A scene asks for it and the kind has no such clip, so its length is a guess.
    pub is_stand_in: bool,
}

/// How to draw an NPC in this frame, besides its `Transform`.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NpcPose {
    /// In metres per second. For a [`HostDriven`](crate::HostDriven) NPC, the velocity that it wants.
    pub velocity: Vec3,
    /// The same in the entity's own axes, where forward is -Z, for blending a strafe.
    pub local_velocity: Vec3,
    /// Its stat `scale`. When that changes, it becomes the `Transform`'s.
    pub scale: f32,
    /// The link that it is crossing.
    pub link: Option<Link>,
    /// What its whole body plays.
    pub clip: Option<NpcClip>,
    /// The clip that is giving way to that. Their weights add up to 1.
    pub fading: Option<NpcClip>,
    /// What its upper body plays over those.
    pub upper: Option<NpcClip>,
    /// The point that it aims at.
    pub aim: Option<Vec3>,
    /// Each body group's choice, in the order of its model's and then its kind's.
    pub body_groups: Vec<u8>,
}

impl Default for NpcPose {
    fn default() -> Self {
        let (velocity, local_velocity, link, clip, fading, upper, aim, body_groups) = Default::default();
        Self { velocity, local_velocity, scale: 1.0, link, clip, fading, upper, aim, body_groups }
    }
}

impl NpcPose {
    /// In place, so that a steady frame allocates nothing.
    fn copy(&mut self, pose: &Pose) {
        let [forwards, up, right] = pose.local_velocity;
        (self.velocity, self.local_velocity) = (pose.velocity.into(), Vec3::new(right, up, -forwards));
        (self.scale, self.link, self.aim) = (pose.scale, pose.link, pose.aim.map(Into::into));
        copy_clip(&mut self.clip, pose.clip);
        copy_clip(&mut self.fading, pose.fading);
        copy_clip(&mut self.upper, pose.upper);
        pose.body_groups.clone_into(&mut self.body_groups);
    }
}

fn copy_clip(own: &mut Option<NpcClip>, shown: Option<ClipPose>) {
    *own = shown.map(|ClipPose { clip, phase, rate, weight, is_stand_in, .. }| {
        let mut name = own.take().unwrap_or_default().name;
        clip.clone_into(&mut name);
        NpcClip { name, phase, rate, weight, is_stand_in }
    });
}

pub(crate) fn follow_npcs(
    worlds: Query<&DenizenWorld>,
    mut npcs: Query<(&mut NpcPose, &mut Vitals, Option<&mut Agreed>)>,
    mut places: Places,
) {
    for world in &worlds {
        for pose in world.poses() {
            let (Some(entity), Ok(npc)) = (world.entity_of(pose.id), world.someone(pose.id)) else {
                continue;
            };
            let Ok((mut shown, mut vitals, host_driven)) = npcs.get_mut(entity) else { continue };
            if pose.scale != shown.scale {
                places.set_scale(entity, pose.scale);
            }
            shown.copy(&pose);
            vitals.set_if_neq(Vitals::of(&npc));
            let place = Place { position: pose.position, yaw: pose.yaw };
            if let Some(mut agreed) = host_driven {
                places.follow(entity, &mut agreed, Place::of(&npc));
                places.set_yaw(entity, place);
                // The turn is the world's own, and not a move to report back.
                agreed.in_game.yaw = places.get(entity).map_or(place.yaw, |now| now.yaw);
            } else {
                places.set(entity, place);
            }
        }
    }
}
