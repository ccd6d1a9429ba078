//! Events, as scripts see them.

use denizen::{Event, EventKind, Particles};
use denizen_hosts_shared::{Detail, describe};
use godot::prelude::*;

use crate::convert::{number_of, rotation_of, variant_of, vector};

/// Something that happened in a world.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenEvent {
    /// Such as `damaged`, `sound` or `order_ended`. A later release may add more.
    #[var(no_set, rename = type)]
    sort: StringName,
    /// The tick that it belongs to.
    #[var(no_set)]
    tick: i64,
    /// The NPC or actor that it is about, or 0.
    #[var(no_set)]
    id: i64,
    /// The name of the NPC, actor or entity that it is about.
    #[var(no_set)]
    name: GString,
    /// Its details, which depend on its type. One that is absent is null, or for an id, 0.
    #[var(no_set)]
    data: VarDictionary,
}

impl DenizenEvent {
    pub fn of(event: &Event) -> Gd<Self> {
        let mut data = VarDictionary::new();
        describe(&event.kind, |name, detail| data.set(name, &variant_for(detail)));
        if let EventKind::Object { yaw, .. } = event.kind {
            data.set("yaw", rotation_of(yaw));
        }
        Gd::from_object(Self {
            sort: event.kind.name().into(),
            tick: event.tick.cast_signed(),
            id: number_of(event.id),
            name: event.name.as_deref().unwrap_or_default().into(),
            data,
        })
    }
}

fn variant_for(detail: Detail<'_>) -> Variant {
    match detail {
        Detail::Nothing => Variant::nil(),
        Detail::Flag(flag) => flag.to_variant(),
        Detail::Number(number) | Detail::Length(number) => number.to_variant(),
        Detail::Text(text) => text.to_variant(),
        Detail::Error(error) => error.to_string().to_variant(),
        Detail::Point(point) | Detail::Direction(point) => vector(point).to_variant(),
        Detail::Angles(angles) => Vector2::from_array(angles).to_variant(),
        Detail::Colour([red, green, blue]) => Color::from_rgba8(red, green, blue, u8::MAX).to_variant(),
        Detail::Someone(id) => number_of(id).to_variant(),
        Detail::Id(id) => id.cast_signed().to_variant(),
        Detail::Particles(particles) => DenizenParticles::of(particles).to_variant(),
        Detail::Value(value) => variant_of(value),
    }
}

/// The `particles` of an `effect` event. Each `Vector2` is the least and the most.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenParticles {
    /// The picture of each.
    #[var(no_set)]
    sprite: GString,
    /// How many.
    #[var(no_set)]
    count: i64,
    /// Metres per second along the effect's direction.
    #[var(no_set)]
    speed: Vector2,
    /// The least velocity along the world's axes that is added to that.
    #[var(no_set)]
    velocity_min: Vector3,
    /// The most.
    #[var(no_set)]
    velocity_max: Vector3,
    /// The opacity of each at first, from 0 to 1.
    #[var(no_set)]
    alpha: Vector2,
    /// The opacity that each loses in a second.
    #[var(no_set)]
    fade: f32,
    /// In metres.
    #[var(no_set)]
    size: Vector2,
    /// The most seconds that each lasts.
    #[var(no_set)]
    life: f32,
}

impl DenizenParticles {
    fn of(particles: &Particles) -> Gd<Self> {
        Gd::from_object(Self {
            sprite: particles.sprite.as_str().into(),
            count: particles.count.into(),
            speed: Vector2::from_array(particles.speed),
            velocity_min: vector(particles.velocity[0]),
            velocity_max: vector(particles.velocity[1]),
            alpha: Vector2::from_array(particles.alpha),
            fade: particles.fade,
            size: Vector2::from_array(particles.size),
            life: particles.life,
        })
    }
}
