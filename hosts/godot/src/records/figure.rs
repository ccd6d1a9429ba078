//! Someone as a client knows them.

use denizen::{Figure, ShownClip};
use godot::prelude::*;

use super::pose::DenizenClip;
use crate::convert::{number_of, rotation_of, vector};

/// An NPC or an actor in a mirror.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenFigure {
    /// Its id in the world.
    #[var(no_set)]
    id: i64,
    /// The number that the game or its node gave it.
    #[var(no_set)]
    key: i64,
    /// Its name.
    #[var(no_set)]
    name: GString,
    /// The name of its kind. It is empty for an actor.
    #[var(no_set)]
    kind: GString,
    /// The name of its faction.
    #[var(no_set)]
    faction: GString,
    /// The state of its brain.
    #[var(no_set)]
    state: GString,
    /// Of its feet, to the centimetre.
    #[var(no_set)]
    position: Vector3,
    /// Which way it faces, as a `rotation.y`.
    #[var(no_set)]
    yaw: f32,
    /// How large to draw it.
    #[var(no_set)]
    scale: f32,
    /// It is dead at 0.
    #[var(no_set)]
    health: f32,
    /// The health that it starts with.
    #[var(no_set)]
    full_health: f32,
    /// What its whole body plays, or null.
    #[var(no_set)]
    clip: Option<Gd<DenizenClip>>,
    /// What its upper body plays over that, or null.
    #[var(no_set)]
    upper: Option<Gd<DenizenClip>>,
    /// The choice that each body group shows.
    #[var(no_set)]
    body_groups: PackedByteArray,
}

impl DenizenFigure {
    pub fn of(figure: Figure<'_>) -> Gd<Self> {
        let clip = |clip: ShownClip<'_>| DenizenClip::new(clip.clip, clip.phase, 1.0);
        Gd::from_object(Self {
            id: number_of(figure.id),
            key: figure.key.cast_signed(),
            name: figure.name.unwrap_or_default().into(),
            kind: figure.kind.unwrap_or_default().into(),
            faction: figure.faction.into(),
            state: figure.state.unwrap_or_default().into(),
            position: vector(figure.position),
            yaw: rotation_of(figure.yaw),
            scale: figure.scale,
            health: figure.health,
            full_health: figure.full_health,
            clip: figure.clip.map(clip),
            upper: figure.upper.map(clip),
            body_groups: figure.body_groups.into(),
        })
    }
}
