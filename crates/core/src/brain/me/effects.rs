//! The sounds, effects and decals that an NPC makes.

use glam::Vec3;

use super::Me;
use crate::effects::plain_sound;
use crate::error::Result;
use crate::event::EventKind;
use crate::intern::intern;
use crate::senses::{SensesIntent, Stimulus};
use crate::value::position;

impl Me<'_> {
    /// Makes one of its kind's sounds. Any other name is passed to the host as it is.
    pub fn sound(&mut self, name: &str) {
        self.sound_at(name, self.agent().position());
    }

    pub(crate) fn sound_at(&mut self, name: &str, at: Vec3) {
        let Some((name, sound)) = self.species.sounds.get_key_value(name) else {
            return self.tell(plain_sound(intern(name), "voice", at));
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
            self.intend(SensesIntent::Emit(Stimulus::new(kind, at.into(), radius).from(self.id)));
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
        position("the decal's position", at)?;
        position("the decal's normal", normal)?;
        self.tell(EventKind::Decal { decal: decal.into(), position: at, normal });
        Ok(())
    }
}
