//! Carrying the intents that the last inputs set off, and that no step has yet applied.

use super::level::LevelMap;
use super::{KindMaps, World};
use crate::value::Id;
use crate::world::intent::Intent;

impl World {
    /// One that names something which its kind has lost is dropped. The roster must still have the old kinds.
    pub(super) fn carry_intents(&mut self, maps: &KindMaps<'_>, level: &LevelMap) {
        let roster = &self.state.roster;
        let kind_of = |id: Id| maps.get(&roster.get(id)?.species?);
        let carry = |(id, intent): (Id, Intent)| {
            let carried = match intent {
                Intent::Handle(handler, arguments) => {
                    Intent::Handle(kind_of(id)?.handler(handler)?, arguments)
                }
                Intent::Play(part, playing) => Intent::Play(part, kind_of(id)?.playing(playing)?),
                Intent::Swing(playing, stretch) => Intent::Swing(kind_of(id)?.playing(playing)?, stretch),
                Intent::Cue(clip, cue) => Intent::Cue(kind_of(id)?.clip_with_same_cues(clip)?, cue),
                Intent::BodyGroup(group, choice) => {
                    Intent::BodyGroup(kind_of(id)?.body_group(group, choice)?, choice)
                }
                Intent::Shoot(aiming) => {
                    let kind = maps.get(&aiming.species())?;
                    Intent::Shoot(aiming.with_weapon(kind.index, kind.weapon(aiming.weapon())?))
                }
                Intent::Land(ability, landing) => {
                    Intent::Land(kind_of(landing.caster)?.ability(ability)?, landing)
                }
                Intent::Order(whom, layer, order) => {
                    Intent::Order(whom, layer, Box::new(kind_of(whom)?.assignment(&order)?))
                }
                Intent::Passed(corner) => Intent::Passed(level.entity(corner)?),
                without_indices => without_indices,
            };
            Some((id, carried))
        };
        self.scratch.intents =
            std::mem::take(&mut self.scratch.intents).into_iter().filter_map(carry).collect();
    }
}
