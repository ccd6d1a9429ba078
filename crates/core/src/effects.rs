//! Sounds, which a world only passes on for the host to play, and the assets that a host must load.

use std::sync::Arc;

use glam::Vec3;

use crate::error::Result;
use crate::event::EventKind;
use crate::senses::StimulusKind;
use crate::value::within;

/// How one of a kind's sounds is played.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub(crate) variants: Vec<Arc<str>>,
    channel: Arc<str>,
    volume: f32,
    attenuation: f32,
    pub(crate) throttle: f32,
    pub(crate) noise: Option<(StimulusKind, f32)>,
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

    /// `draw` is from 0 to 1, and picks the variant.
    pub(crate) fn event(&self, draw: f32, at: Vec3) -> EventKind {
        let count = self.variants.len();
        let variant = ((draw * count as f32) as usize).min(count - 1);
        EventKind::Sound {
            sound: self.variants[variant].clone(),
            position: at.into(),
            channel: self.channel.clone(),
            volume: self.volume,
            attenuation: self.attenuation,
        }
    }

    pub(crate) fn check(&self, name: &str) -> Result<()> {
        let radius = self.noise.map_or(0.0, |noise| noise.1);
        let ranges = [
            ("number of variants", self.variants.len() as f32, 1.0, 1e3),
            ("volume", self.volume, 0.0, 1.0),
            ("attenuation", self.attenuation, 0.0, 4.0),
            ("throttle", self.throttle, 0.0, 1e6),
            ("radius in metres", radius, 0.0, 1e3),
        ];
        ranges.into_iter().try_for_each(|(field, value, least, most)| {
            within(&format!("the {field} of the sound `{name}`"), value, least, most).map(drop)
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
