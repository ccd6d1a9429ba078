//! A zone's events, numbered in one stream from its first tick.

use std::collections::VecDeque;
use std::sync::Arc;

use denizen::{Error, Event, EventKind, Id, Request, StopReason};
use denizen_core::internal::{Detail, ValueInternals, describe};
use serde::{Deserialize, Serialize};

use super::Zone;
use super::letters::Note;
use crate::ids::{FIRST_INSTANCE, Gid};

/// A client that has been away for longer than this, or has fallen further behind, is told what it missed.
const KEPT_SECONDS: u64 = 60;
const KEPT_EVENTS: u64 = 100_000;

/// What one tick has to tell. It holds the world's own ids, with what those stand for.
#[derive(Debug, Serialize, Deserialize)]
pub struct Chapter {
    pub tick: u64,
    /// The number of its first event. Its requests are counted after its events.
    pub first: u64,
    pub events: Vec<Event>,
    pub requests: Vec<Request>,
    pub names: Vec<(Id, Gid)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chronicle {
    chapters: VecDeque<Arc<Chapter>>,
    /// The number of the next event.
    pub end: u64,
}

impl Chapter {
    pub fn end(&self) -> u64 {
        self.first + (self.events.len() + self.requests.len()) as u64
    }
}

impl Chronicle {
    pub fn add(&mut self, chapter: Chapter, tick_rate: u32) {
        let oldest = chapter.tick.saturating_sub(KEPT_SECONDS * u64::from(tick_rate));
        let is_old = |old: &mut Arc<Chapter>| old.tick < oldest || old.end() + KEPT_EVENTS < chapter.first;
        while self.chapters.pop_front_if(is_old).is_some() {}
        self.end = chapter.end();
        self.chapters.push_back(chapter.into());
    }

    /// The chapters that hold the events from this number on, as far as those are kept.
    pub fn since(&self, first: u64) -> impl Iterator<Item = &Arc<Chapter>> {
        self.chapters.range(self.chapters.partition_point(|chapter| chapter.end() <= first)..)
    }
}

impl Zone {
    pub(super) fn tell_fault(&mut self, what: &str, cause: &Error) {
        let error = Error::new(cause.kind(), format!("zone {} {what}: {}", self.number, cause.message()));
        self.notices.push(self.border().fault(error));
    }

    /// As with any removal, their birthplace hears of it.
    pub(super) fn tell_removal(&mut self, local: Id, reason: &str) {
        self.notices.push(self.border().removal(local, reason));
    }

    pub(super) fn collect_events(&mut self) -> Option<Chapter> {
        // Every zone has the game's events, and one tells of them.
        let tells_game_events = self.number == 0 || self.number >= FIRST_INSTANCE;
        let is_news =
            |event: &&Event| tells_game_events || !matches!(event.kind, EventKind::GameEvent { .. });
        let mut events: Vec<Event> = self.world.events().iter().filter(is_news).cloned().collect();
        events.append(&mut self.notices);
        // A failover is no reason to stop a task, nor to start it again.
        let is_news = |request: &&Request| !request.resumed && request.stop != Some(StopReason::Restored);
        let requests: Vec<Request> = self.world.requests().iter().filter(is_news).cloned().collect();

        let mut mentioned = Vec::with_capacity(events.len());
        for event in &events {
            if let Some(local) = event.id {
                self.keep_track(local, &event.kind);
                mentioned.push(local);
            }
            describe(&event.kind, |_, detail| match detail {
                Detail::Someone(local) => mentioned.extend(local),
                Detail::Value(value) => value.each_id(&mut |local| mentioned.push(local)),
                _ => {}
            });
        }
        for request in &requests {
            mentioned.push(request.npc);
            for (_, value) in request.arguments.iter() {
                value.each_id(&mut |local| mentioned.push(local));
            }
        }
        mentioned.sort_unstable();
        mentioned.dedup();
        let names = mentioned.into_iter().filter_map(|local| Some((local, self.names.get(local)?))).collect();
        let chapter =
            Chapter { tick: self.world.tick() - 1, first: self.book.events_told, events, requests, names };
        self.book.events_told = chapter.end();
        (chapter.end() > chapter.first).then_some(chapter)
    }

    fn keep_track(&mut self, local: Id, event: &EventKind) {
        match event {
            EventKind::Spawned { .. } => {
                let id = self.enrol(local);
                self.note_if_astray(id, local);
            }
            EventKind::Died { .. } | EventKind::Resurrected => {
                let id = self.names.get(local).filter(|id| id.birthplace() != self.number);
                if let Some(card) = id.and_then(|id| self.card(id)) {
                    self.write(card.id.birthplace(), Note::Fate(card.into()));
                }
            }
            EventKind::Removed { .. } => {
                let Some(id) = self.names.get(local) else { return };
                for zone in self.unmirror(id) {
                    self.write(zone, Note::Gone(id));
                }
                self.book.residents.remove(&id);
                self.book.viewers.remove(&id);
                self.names.release(local);
            }
            _ => {}
        }
    }
}
