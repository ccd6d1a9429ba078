//! Scripted sentences, and when NPCs may speak.

use super::{Input, World};
use crate::error::Result;
use crate::event::EventKind;
use crate::logic::circuit::{Handle, Memory};
use crate::movement::turning::Facing;
use crate::scene::data::SentenceData;
use crate::scene::run::Speech;
use crate::value::{Id, within};
use crate::world::tape::taped;

/// The timer that runs while an NPC speaks a scripted line.
const SPEAKING: &str = "speaking a line";
/// Seconds that a failed search waits, besides its refire time.
const SEARCH_PAUSE: f32 = 0.5;

impl World {
    /// Has an NPC say a line of the host's choosing, such as a response, and says whether it did. It does not if it
    /// is dead, asleep or in a scene that keeps it quiet, if it is speaking a scripted sentence, or if someone
    /// near it has just spoken.
    pub fn say(&mut self, id: Id, line: &str, seconds: f32) -> Result<bool> {
        taped!(self.say(id, line, seconds));
        let (is_alive, seconds) = (self.npc(id)?.is_alive(), within("the line's time", seconds, 0.0, 600.0)?);
        Ok(is_alive
            && self.state.minds[id.slot()].rare.sleep.is_none()
            && self.speak(id, line.into(), seconds, false, false))
    }

    pub(in crate::world) fn is_hushed(&self, id: Id) -> bool {
        let mind = &self.state.minds[id.slot()];
        self.is_speaking(id)
            || mind.rare.scene.and_then(|scene| self.scene_data(scene)).is_some_and(|data| {
                !data.allows_speech && !data.rules.is_pastime && !mind.rare.speaks_in_scenes
            })
    }

    fn is_speaking(&self, id: Id) -> bool {
        self.state.minds[id.slot()]
            .timers
            .iter()
            .any(|(name, until)| **name == *SPEAKING && *until > self.tick())
    }

    pub(super) fn work_sentence(&mut self, entity: u32, data: &SentenceData, _: Input<'_>) {
        if matches!(self.memory(entity), Memory::Sentence(Speech::Ready)) {
            self.try_sentence(entity, data);
        }
    }

    pub(super) fn ring_sentence(&mut self, entity: u32, data: &SentenceData) {
        match *self.memory(entity) {
            Memory::Sentence(Speech::Searching) => self.try_sentence(entity, data),
            Memory::Sentence(Speech::Speaking) => {
                self.output(entity, "OnEndSentence", None);
                *self.memory(entity) = Memory::Sentence(Speech::Resting);
                if data.once { self.remove_entity(entity) } else { self.set_alarm(entity, data.refire) }
            }
            _ => *self.memory(entity) = Memory::Sentence(Speech::Ready),
        }
    }

    fn try_sentence(&mut self, entity: u32, data: &SentenceData) {
        let (troupe, is_named) = self.troupe(&data.speaker);
        let speaker = troupe.into_iter().find(|&id| {
            let mind = &self.state.minds[id.slot()];
            (is_named || data.radius.is_none_or(|radius| self.distance_to(entity, id) <= radius))
                && (data.interrupts_speech || !self.is_speaking(id))
                && (!data.followers_only || mind.rare.leader.is_some_and(|leader| self.is_player(leader)))
        });
        *self.memory(entity) =
            Memory::Sentence(if speaker.is_some() { Speech::Speaking } else { Speech::Searching });
        let Some(id) = speaker else { return self.set_alarm(entity, data.refire + SEARCH_PAUSE) };
        let here = self.state.crowd.agents()[id.slot()].position();
        let listeners = data.listener.iter().flat_map(|listener| self.resolve(listener, None, None));
        let places = listeners
            .filter(|&listener| listener != Handle::Being(id))
            .filter_map(|listener| self.place_of(listener))
            .map(|(place, _)| place);
        let nearest = places.min_by_key(|place| place.distance(here).to_bits());
        if let (Some(place), None) = (nearest, self.scene_of(id)) {
            self.state.roster.beings_mut()[id.slot()].facing = Facing::towards(place - here);
        }
        if data.silences_others {
            let clock = self.state.clock;
            self.state.society.conversations_at(clock.tick).push((here, clock.after(data.seconds)));
        }
        self.as_me_now(id, |me| me.cool_down(&SPEAKING.into(), data.seconds));
        let (line, volume, attenuation): (std::sync::Arc<str>, _, _) =
            (data.line.as_str().into(), data.volume, data.attenuation);
        self.tell(id, EventKind::Speech { line: line.clone(), seconds: data.seconds, yell: false });
        self.tell(
            id,
            EventKind::Sound {
                sound: line,
                position: here.into(),
                channel: "voice".into(),
                volume,
                attenuation,
            },
        );
        self.output(entity, "OnBeginSentence", Some(Handle::Being(id)));
        self.set_alarm(entity, data.seconds);
    }
}
