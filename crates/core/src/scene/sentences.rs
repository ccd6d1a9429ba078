//! Scripted sentences.

use std::sync::Arc;

use super::Stage;
use super::run::Speech;
use super::state::SceneMemory;
use crate::event::EventKind;
use crate::level::SentenceData;
use crate::logic::{Handle, Places, Targets};
use crate::population::{PopulationView, SPEAKING};
use crate::roster::Facing;
use crate::value::Id;

/// Seconds that a failed search waits, besides its refire time.
const SEARCH_PAUSE: f32 = 0.5;

impl Stage<'_> {
    pub(super) fn work_sentence(&mut self, entity: u32, data: &SentenceData) {
        if matches!(self.memory(entity), SceneMemory::Sentence(Speech::Ready)) {
            self.try_sentence(entity, data);
        }
    }

    pub(super) fn ring_sentence(&mut self, entity: u32, data: &SentenceData) {
        match *self.memory(entity) {
            SceneMemory::Sentence(Speech::Searching) => self.try_sentence(entity, data),
            SceneMemory::Sentence(Speech::Speaking) => {
                self.logic().output(entity, "OnEndSentence", None);
                *self.memory(entity) = SceneMemory::Sentence(Speech::Resting);
                if data.once {
                    self.logic().remove_entity(entity)
                } else {
                    self.logic().set_alarm(entity, data.refire)
                }
            }
            _ => *self.memory(entity) = SceneMemory::Sentence(Speech::Ready),
        }
    }

    pub(super) fn begin_sentence(&mut self, entity: u32, data: &SentenceData) {
        *self.memory(entity) =
            SceneMemory::Sentence(if data.starts_itself { Speech::Searching } else { Speech::Ready });
        if data.starts_itself {
            self.logic().set_alarm(entity, 1.0);
        }
    }

    fn try_sentence(&mut self, entity: u32, data: &SentenceData) {
        let (found, is_named) = self.npcs_called(&self.as_meant_by(entity, &data.speaker));
        let speaker = found.into_iter().find(|&id| {
            let mind = &self.npcs.minds[id.slot()];
            (is_named || data.radius.is_none_or(|radius| self.distance_to(entity, id) <= radius))
                && (data.interrupts_speech || !self.is_speaking(id))
                && (!data.followers_only
                    || mind.rare.ties.leader.is_some_and(|leader| self.is_player(leader)))
        });
        *self.memory(entity) =
            SceneMemory::Sentence(if speaker.is_some() { Speech::Speaking } else { Speech::Searching });
        let Some(id) = speaker else { return self.logic().set_alarm(entity, data.refire + SEARCH_PAUSE) };
        let here = self.npcs.crowd.agents()[id.slot()].position();
        let listeners = data
            .listener
            .iter()
            .flat_map(|listener| self.resolve(&self.as_meant_by(entity, listener), None, None));
        let places = listeners
            .filter(|&listener| listener != Handle::Being(id))
            .filter_map(|listener| self.place_of(listener))
            .map(|(place, _)| place);
        let nearest = places.min_by_key(|place| place.distance(here).to_bits());
        if let (Some(place), None) = (nearest, self.scene_of(id)) {
            self.npcs.face(id, Facing::towards(place - here));
        }
        if data.silences_others {
            self.npcs.silence(here, data.seconds);
        }
        self.speak(id, &data.line, data.seconds, [data.volume, data.attenuation]);
        self.logic().output(entity, "OnBeginSentence", Some(Handle::Being(id)));
        self.logic().set_alarm(entity, data.seconds);
    }

    pub(super) fn speak(&mut self, id: Id, line: &str, seconds: f32, [volume, attenuation]: [f32; 2]) {
        let (line, position): (Arc<str>, _) =
            (line.into(), self.npcs.crowd.agents()[id.slot()].position().into());
        self.live().as_me_now(id, |me| me.cool_down(&SPEAKING.into(), seconds));
        self.live().tell(id, EventKind::Speech { line: line.clone(), seconds, yell: false });
        self.live().tell(
            id,
            EventKind::Sound { sound: line, position, channel: "voice".into(), volume, attenuation },
        );
    }
}
