//! Sounds, particles and decals: data that a world only passes on, for the host to show.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::brain::me::Me;
use crate::error::Result;
use crate::event::EventKind;
use crate::senses::hearing::{Stimulus, StimulusKind};
use crate::value::{position, within};
use crate::world::intent::Intent;

/// How one of a kind's sounds is played.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub(crate) variants: Vec<Arc<str>>,
    channel: Arc<str>,
    volume: f32,
    attenuation: f32,
    throttle: f32,
    noise: Option<(StimulusKind, f32)>,
}

impl Sound {
    /// One of these files or names is drawn each time.
    pub fn of<'a>(variants: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            variants: variants.into_iter().map(Into::into).collect(),
            channel: "voice".into(),
            volume: 1.0,
            attenuation: 0.8,
            throttle: 0.0,
            noise: None,
        }
    }

    /// A new sound cuts off the NPC's last on the same channel: `voice` by default.
    #[must_use]
    pub fn channel(self, channel: &str) -> Self {
        Self { channel: channel.into(), ..self }
    }

    /// From 0 to 1, which is the default.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// How fast it fades with distance, as in GoldSrc: 0 for not at all, and 0.8 by default.
    #[must_use]
    pub fn attenuation(self, attenuation: f32) -> Self {
        Self { attenuation, ..self }
    }

    /// The least seconds between two plays by one NPC.
    #[must_use]
    pub fn throttle(self, throttle: f32) -> Self {
        Self { throttle, ..self }
    }

    /// Lets NPCs hear it, within a radius.
    #[must_use]
    pub fn heard_as(self, kind: StimulusKind, radius: f32) -> Self {
        Self { noise: Some((kind, radius)), ..self }
    }

    pub(crate) fn check(&self, name: &str) -> Result<()> {
        let radius = self.noise.map_or(0.0, |noise| noise.1);
        let ranges = [
            ("number of variants", self.variants.len() as f32, 1.0, 1e3),
            ("volume", self.volume, 0.0, 1.0),
            ("attenuation", self.attenuation, 0.0, 4.0),
            ("throttle", self.throttle, 0.0, 1e6),
            ("radius", radius, 0.0, 1e3),
        ];
        ranges.into_iter().try_for_each(|(field, value, least, most)| {
            within(&format!("the {field} of the sound `{name}`"), value, least, most).map(drop)
        })
    }
}

/// A burst of particles. Each pair is the range from which the host draws a particle's value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Particles {
    /// The picture of each.
    pub sprite: String,
    /// How many.
    pub count: u32,
    /// Metres per second along the effect's direction.
    pub speed: [f32; 2],
    /// Metres per second along the world's axes, added to that.
    pub velocity: [[f32; 3]; 2],
    /// Its opacity at first, from 0 to 1.
    pub alpha: [f32; 2],
    /// The opacity that it loses each second.
    pub fade: f32,
    /// In metres.
    pub size: [f32; 2],
    /// The most seconds that it lasts.
    pub life: f32,
}

impl Particles {
    /// Eight still particles that fade in a second. Set its fields to change that.
    pub fn new(sprite: &str) -> Self {
        Self {
            sprite: sprite.to_owned(),
            count: 8,
            speed: [0.0; 2],
            velocity: [[0.0; 3]; 2],
            alpha: [1.0; 2],
            fade: 1.0,
            size: [0.05; 2],
            life: 1.0,
        }
    }

    pub(crate) fn check(&self, name: &str) -> Result<()> {
        let numbers =
            [&self.speed[..], self.velocity.as_flattened(), &self.alpha, &self.size, &[self.fade, self.life]];
        numbers.into_iter().flatten().try_for_each(|&number| {
            crate::value::finite(&format!("a number in the effect `{name}`"), number).map(drop)
        })
    }
}

/// Something that a host must load before it can show a project's NPCs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Asset {
    /// A kind's or a projectile's model.
    Model(String),
    /// A sound's file or name.
    Sound(String),
    /// A particle's picture.
    Sprite(String),
    /// A mark left on a wall.
    Decal(String),
}

pub(crate) fn plain_sound(sound: Arc<str>, channel: &str, at: Vec3) -> EventKind {
    EventKind::Sound { sound, position: at.into(), channel: channel.into(), volume: 1.0, attenuation: 0.8 }
}

impl Sound {
    /// `draw` is from 0 to 1, and picks the variant.
    pub(crate) fn event(&self, draw: f32, at: Vec3) -> EventKind {
        let sound = self.variants
            [((draw * self.variants.len() as f32) as usize).min(self.variants.len() - 1)]
        .clone();
        EventKind::Sound {
            sound,
            position: at.into(),
            channel: self.channel.clone(),
            volume: self.volume,
            attenuation: self.attenuation,
        }
    }
}

impl Me<'_> {
    /// Makes one of its kind's sounds. Any other name is passed to the host as it is.
    pub fn sound(&mut self, name: &str) {
        self.sound_at(name, self.agent().position());
    }

    pub(crate) fn sound_at(&mut self, name: &str, at: Vec3) {
        let Some((name, sound)) = self.species.sounds.get_key_value(name) else {
            return self.tell(plain_sound(name.into(), "voice", at));
        };
        if sound.throttle > 0.0 {
            if !self.is_ready(name) {
                return;
            }
            self.cool_down(name, sound.throttle);
        }
        let draw = if sound.variants.len() > 1 { self.random() } else { 0.0 };
        self.tell(sound.event(draw, at));
        if let Some((kind, radius)) = sound.noise {
            self.intend(Intent::Emit(Stimulus::new(kind, at.into(), radius).from(self.id)));
        }
    }

    /// Makes a stock sound, such as `pain`, if its kind has one.
    pub(crate) fn cry(&mut self, name: &str) {
        if self.species.sounds.contains_key(name) {
            self.sound(name);
        }
    }

    /// Shows one of its kind's effects. Any other name is passed to the host without particles.
    pub fn effect(&mut self, name: &str, at: [f32; 3], direction: [f32; 3]) -> Result<()> {
        let event = self.species.effect(
            name,
            position("the effect's position", at)?,
            position("the effect's direction", direction)?,
            None,
        );
        self.tell(event);
        Ok(())
    }

    /// Leaves a mark on a surface.
    pub fn decal(&mut self, decal: &str, at: [f32; 3], normal: [f32; 3]) -> Result<()> {
        position("the decal's position", at).and(position("the decal's normal", normal))?;
        self.tell(EventKind::Decal { decal: decal.into(), position: at, normal });
        Ok(())
    }
}
