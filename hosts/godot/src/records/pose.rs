//! What there is to draw.

use denizen::{ClipPose, Pose};
use godot::prelude::*;

use crate::convert::{number_of, rotation_of, vector};

/// How to draw an NPC in this frame.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenPose {
    /// Which NPC.
    #[var(no_set)]
    id: i64,
    /// Of its feet.
    #[var(no_set)]
    position: Vector3,
    /// Which way it faces, as a `rotation.y`.
    #[var(no_set)]
    yaw: f32,
    /// How large to draw it.
    #[var(no_set)]
    scale: f32,
    /// In metres per second.
    #[var(no_set)]
    velocity: Vector3,
    /// The sort of link that it is crossing, such as `ladder`, or nothing.
    #[var(no_set)]
    link: GString,
    /// What its whole body plays, or null.
    #[var(no_set)]
    clip: Option<Gd<DenizenClip>>,
    /// The clip that is giving way to that, or null.
    #[var(no_set)]
    fading: Option<Gd<DenizenClip>>,
    /// What its upper body plays over those, or null.
    #[var(no_set)]
    upper: Option<Gd<DenizenClip>>,
    /// Whether it aims at anything.
    #[var(no_set)]
    aiming: bool,
    /// The point that it aims at.
    #[var(no_set)]
    aim: Vector3,
    /// The choice that each body group shows.
    #[var(no_set)]
    body_groups: PackedByteArray,
}

impl DenizenPose {
    pub fn of(pose: Pose<'_>) -> Gd<Self> {
        Gd::from_object(Self {
            id: number_of(pose.id),
            position: vector(pose.position),
            yaw: rotation_of(pose.yaw),
            scale: pose.scale,
            velocity: vector(pose.velocity),
            link: pose.link.map_or("", |link| link.name()).into(),
            clip: pose.clip.map(DenizenClip::of),
            fading: pose.fading.map(DenizenClip::of),
            upper: pose.upper.map(DenizenClip::of),
            aiming: pose.aim.is_some(),
            aim: vector(pose.aim.unwrap_or_default()),
            body_groups: pose.body_groups.into(),
        })
    }
}

/// One clip, as it should be shown.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenClip {
    /// Its name.
    #[var(no_set)]
    name: GString,
    /// How far through it is, from 0 to 1.
    #[var(no_set)]
    phase: f32,
    /// How much of it shows, from 0 to 1.
    #[var(no_set)]
    weight: f32,
}

impl DenizenClip {
    pub fn new(name: &str, phase: f32, weight: f32) -> Gd<Self> {
        Gd::from_object(Self { name: name.into(), phase, weight })
    }

    fn of(clip: ClipPose<'_>) -> Gd<Self> {
        Self::new(clip.clip, clip.phase, clip.weight)
    }
}

/// A projectile or a grenade.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenProjectile {
    /// No other in its world has it.
    #[var(no_set)]
    number: i64,
    /// The name of the weapon that it came from.
    #[var(no_set)]
    weapon: GString,
    /// Where it is.
    #[var(no_set)]
    position: Vector3,
    /// The way that it points, with the length of its speed.
    #[var(no_set)]
    velocity: Vector3,
}

impl DenizenProjectile {
    pub fn new(number: u64, weapon: &str, position: [f32; 3], velocity: [f32; 3]) -> Gd<Self> {
        let (position, velocity) = (vector(position), vector(velocity));
        Gd::from_object(Self { number: number.cast_signed(), weapon: weapon.into(), position, velocity })
    }
}
