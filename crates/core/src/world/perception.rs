//! What a host tells NPCs' senses, and asks of them.

use denizen_nav::math::flat;

use super::World;
use crate::error::Result;
use crate::faction::{Regard, Relationship};
use crate::senses::hearing::{self, Stimulus, StimulusKind};
use crate::senses::{Perception, sight};
use crate::value::{Id, within};
use crate::world::tape::taped;

/// A player is heard from as many metres as they cover in a second, up to this.
const LOUDEST_FEET: f32 = 13.0;

impl World {
    /// Makes a sound or a scent for NPCs to notice.
    pub fn emit(&mut self, stimulus: Stimulus) -> Result<()> {
        taped!(self.emit(stimulus));
        self.state.stimuli.add(stimulus.checked()?, self.state.clock);
        Ok(())
    }

    /// Sets how easily someone is seen, such as by light and stance: from 0, never, to 1, the default.
    /// Values between matter only to kinds with [`awareness`](crate::Kind::awareness).
    pub fn set_visibility(&mut self, id: Id, visibility: f32) -> Result<()> {
        taped!(self.set_visibility(id, visibility));
        self.state.roster.require(id)?;
        self.state.roster.beings_mut()[id.slot()].visibility = within("visibility", visibility, 0.0, 1.0)?;
        Ok(())
    }

    /// Scales how far a player's feet are heard: 0 for silence, and 1 by default.
    pub fn set_loudness(&mut self, id: Id, loudness: f32) -> Result<()> {
        taped!(self.set_loudness(id, loudness));
        self.state.roster.require(id)?;
        self.state.roster.beings_mut()[id.slot()].loudness = within("loudness", loudness, 0.0, 10.0)?;
        Ok(())
    }

    /// Sets what one NPC thinks of someone, whatever their factions are.
    pub fn set_feeling(&mut self, id: Id, about: Id, feeling: Relationship) -> Result<()> {
        taped!(self.set_feeling(id, about, feeling));
        self.state.roster.require(about)?;
        self.give_feeling(id, Regard::Someone(about), feeling)
    }

    /// Sets what one NPC thinks of a whole faction.
    pub fn set_faction_feeling(&mut self, id: Id, faction: &str, feeling: Relationship) -> Result<()> {
        taped!(self.set_faction_feeling(id, faction, feeling));
        self.give_feeling(id, Regard::Faction(self.blueprint.factions.id(faction)?), feeling)
    }

    fn give_feeling(&mut self, id: Id, regard: Regard, feeling: Relationship) -> Result<()> {
        self.npc(id)?;
        self.state.society.has_opinions = true;
        self.as_me_now(id, |me| {
            me.feel(regard, feeling);
            let (world, mind) = (me.world, &*me.mind);
            let is_forgiven = |enemy: Id| world.feeling(mind, id, enemy) < Relationship::Dislike;
            let (drops, kept) = (
                me.enemy().is_some_and(is_forgiven),
                mind.remembered.iter().copied().filter(|enemy| !is_forgiven(enemy.id)).collect(),
            );
            me.mind.remembered = kept;
            me.keep_grudges(|me, grudge| {
                let is_meant = regard == Regard::Someone(grudge.id)
                    || world
                        .roster
                        .get(grudge.id)
                        .is_some_and(|being| regard == Regard::Faction(being.faction));
                !is_meant || world.feeling(me.mind, id, grudge.id) >= Relationship::Dislike
            });
            if drops {
                me.drop_enemy("it no longer dislikes them");
            }
        });
        Ok(())
    }

    /// Whether an NPC sees someone now, by the level's own geometry, or why not.
    pub fn explain_sight(&self, id: Id, target: Id) -> Result<Perception> {
        let npc = self.npc(id)?;
        Ok(sight::judge(npc.outside, npc.mind, npc.species, self.someone(target)?, &self.frozen()))
    }

    /// Whether an NPC would notice a sound or a scent now, or why not.
    pub fn explain_hearing(&self, id: Id, stimulus: Stimulus) -> Result<Perception> {
        Ok(hearing::judge(&stimulus.checked()?, id, self.npc(id)?.species, &self.frozen()))
    }

    pub(super) fn hear_players(&mut self) {
        let state = &mut self.state;
        // Ten times a second is enough, since each sound lasts longer than that.
        if !state.clock.tick.is_multiple_of((u64::from(state.clock.rate) / 10).max(1)) {
            return;
        }
        for &id in state.roster.players() {
            let (being, agent) = (&state.roster.beings()[id.slot()], &state.crowd.agents()[id.slot()]);
            let radius = flat(agent.velocity()).length().min(LOUDEST_FEET) * being.loudness;
            if being.is_alive() && radius > 0.5 {
                state.stimuli.add(
                    Stimulus::new(StimulusKind::Player, agent.position().into(), radius)
                        .lasting(0.0)
                        .from(id),
                    state.clock,
                );
            }
        }
    }
}
