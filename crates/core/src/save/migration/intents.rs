//! Migrating the intents that the last inputs set off, and that no step has yet applied.

use super::level::LevelMap;
use super::{KindMaps, Migration};
use crate::ability::AbilityIntent;
use crate::animation::AnimationIntent;
use crate::brain::{ControlIntent, EntityIntent, Intent};
use crate::combat::CombatIntent;
use crate::value::Id;

impl Migration<'_> {
    /// One that names something which its kind has lost is dropped. The roster must still have the old kinds.
    pub(super) fn migrate_intents(&mut self, maps: &KindMaps<'_>, level: &LevelMap) {
        let roster = &self.state.roster;
        let kind_of = |id: Id| maps.get(&roster.get(id)?.species?);
        let renumber = |id: Id, intent: &mut Intent| {
            use {AbilityIntent::*, AnimationIntent::*, CombatIntent::*, ControlIntent::*, EntityIntent::*};
            match intent {
                Intent::Control(Handle(handler, _)) => *handler = kind_of(id)?.handler(*handler)?,
                Intent::Control(Order(whom, _, order)) => **order = kind_of(*whom)?.assignment(order)?,
                Intent::Animation(Play(_, playing)) | Intent::Combat(Swing(playing, _)) => {
                    *playing = kind_of(id)?.playing(*playing)?
                }
                Intent::Animation(Cue(clip, _)) => *clip = kind_of(id)?.clip_with_same_cues(*clip)?,
                Intent::Animation(BodyGroup(group, choice)) => {
                    *group = kind_of(id)?.body_group(*group, *choice)?
                }
                Intent::Combat(Shoot(aiming)) => {
                    let kind = maps.get(&aiming.species())?;
                    *aiming = aiming.with_weapon(kind.index, kind.weapon(aiming.weapon())?);
                }
                Intent::Ability(Land(ability, landing)) => {
                    *ability = kind_of(landing.caster)?.ability(*ability)?
                }
                Intent::Entity(Passed(corner)) => *corner = level.entity(*corner)?,
                Intent::Control(Request(_) | Remove | Settle | Awaken(_) | LeaveScene)
                | Intent::Animation(Rest(_) | Aim(_))
                | Intent::Combat(Damage(_) | Heal(..))
                | Intent::Ability(Aura(..) | Dispel(..) | Stat(..) | Summon { .. })
                | Intent::Entity(Send(_))
                | Intent::Movement(_)
                | Intent::Senses(_)
                | Intent::Threat(_)
                | Intent::Social(_)
                | Intent::Tell(_) => {}
            }
            Some(())
        };
        self.intents.retain_mut(|(id, intent)| renumber(*id, intent).is_some());
    }
}
