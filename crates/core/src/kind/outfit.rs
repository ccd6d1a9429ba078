//! The parts of a kind that are more than a number: its clips, weapons, sounds and effects.

use std::sync::Arc;

use super::Kind;
use super::attack::Attack;
use crate::animation::{Clip, Model};
use crate::brain::Condition;
use crate::combat::Weapon;
use crate::effects::{Asset, Sound};
use crate::event::{HitGroup, Particles};
use crate::senses::StimulusKind;

impl Kind {
    /// Its full health: 100 by default.
    #[must_use]
    pub fn health(self, health: f32) -> Self {
        self.health_by_difficulty([health; 3])
    }

    /// Its full health when the world is easy, normal and hard.
    #[must_use]
    pub fn health_by_difficulty(self, health: [f32; 3]) -> Self {
        self.edit(move |traits| traits.health = health)
    }

    /// Multiplies the damage of a type that it takes. With 0 it is immune.
    #[must_use]
    pub fn damage_scale(self, damage_type: &str, scale: f32) -> Self {
        let damage_type = damage_type.to_owned();
        self.edit(move |traits| traits.damage_types.push((damage_type.clone(), scale)))
    }

    /// Multiplies the damage to a part of its body: 2 for the head by default, and otherwise 1.
    #[must_use]
    pub fn hit_group_scale(self, group: HitGroup, scale: f32) -> Self {
        self.edit(move |traits| traits.hit_groups[group as usize] = scale)
    }

    /// The sounds and scents that it notices: combat, the world and players by default.
    #[must_use]
    pub fn hears(self, kinds: impl IntoIterator<Item = StimulusKind>) -> Self {
        let kinds: Vec<StimulusKind> = kinds.into_iter().collect();
        self.edit(move |traits| traits.senses.hears.clone_from(&kinds))
    }

    /// Makes it slow to notice, for stealth. Someone plainly visible and close takes `to_notice` seconds, and
    /// at the edge of its sight five times that. Unseen, full awareness fades in `to_forget` seconds.
    #[must_use]
    pub fn awareness(self, to_notice: f32, to_forget: f32) -> Self {
        self.edit(move |traits| traits.senses.awareness = Some([to_notice, to_forget]))
    }

    /// Takes its clips, attachments and body groups from a model, in place of the clips that it inherits.
    #[must_use]
    pub fn model(mut self, model: Model) -> Self {
        self.definitions.rig.model = Some(model);
        self
    }

    /// Takes its radius, height and eye height from its model, as far as that gives them and it sets none itself.
    #[must_use]
    pub fn sized_by_model(self) -> Self {
        Self { is_sized_by_model: true, ..self }
    }

    /// Adds a clip, or changes one. Its first clip of its own displaces a stock kind's stand-in clips.
    #[must_use]
    pub fn clip(mut self, clip: Clip) -> Self {
        self.definitions.rig.clips.push(clip);
        self
    }

    /// Clips that stand in until a kind that extends this one brings its own.
    pub(crate) fn placeholder_clips(mut self, clips: impl IntoIterator<Item = Clip>) -> Self {
        self.definitions.rig.is_placeholder = true;
        clips.into_iter().fold(self, Self::clip)
    }

    /// Gives one of its model's events, such as `1`, the name of a handler, a weapon or a sound.
    #[must_use]
    pub fn event(mut self, in_model: &str, name: &str) -> Self {
        self.definitions.rig.event_names.push((in_model.to_owned(), name.to_owned()));
        self
    }

    /// Declares a clip's event that only the host acts on, such as a footstep.
    #[must_use]
    pub fn host_event(mut self, name: &str) -> Self {
        self.definitions.host_events.push(name.into());
        self
    }

    /// Adds a point that follows one of its model's bones, at an offset along that bone's own axes.
    #[must_use]
    pub fn attachment(mut self, name: &str, bone: &str, offset: [f32; 3]) -> Self {
        self.definitions.rig.attachments.push((name.to_owned(), bone.to_owned(), offset));
        self
    }

    /// Adds a part of its model that shows one of several choices, up to 256.
    #[must_use]
    pub fn body_group(mut self, name: &str, choices: u32) -> Self {
        self.definitions.rig.body_groups.push((name.to_owned(), choices));
        self
    }

    /// Adds or replaces a weapon.
    #[must_use]
    pub fn weapon(mut self, name: &str, weapon: Weapon) -> Self {
        self.definitions.weapons.push((name.into(), weapon));
        self
    }

    /// Changes when `melee1`, `melee2`, `range1`, `range2`, `special1` or `special2` can be made.
    /// To replace the check outright, replace its condition, such as `can_range1`.
    #[must_use]
    pub fn attack(mut self, name: &str, attack: Attack) -> Self {
        if let Some(needs) = attack.needs {
            let condition = Condition::all([Condition::inherited(), needs]);
            self.definitions.conditions.push((format!("can_{name}").into(), condition));
        }
        self.definitions.attacks.push((name.into(), attack.data));
        self
    }

    /// Adds or replaces a sound. The stock brain makes those called `idle`, `alert`, `pain` and `death`.
    #[must_use]
    pub fn sound(mut self, name: &str, sound: Sound) -> Self {
        self.definitions.sounds.push((name.into(), sound));
        self
    }

    /// Adds or replaces an effect. The one called `blood` is shown where it is hit, or hits.
    #[must_use]
    pub fn effect(mut self, name: &str, particles: Particles) -> Self {
        self.definitions.effects.push((name.into(), Arc::new(particles)));
        self
    }

    /// Lists something to preload that only its own functions name.
    #[must_use]
    pub fn asset(mut self, asset: Asset) -> Self {
        self.definitions.assets.push(asset);
        self
    }
}
