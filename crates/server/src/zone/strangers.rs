//! The people of other zones, and the proxies that stand for them here.

use denizen::Id;
use denizen_core::internal::{BorderInput, Stance};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Zone;
use super::letters::{Card, Dress, Errand, Note};
use crate::ids::{Gid, ZoneId, share_a_world};

/// A proxy goes on the way that it was going for this many periods between views, and then waits for news.
const LONGEST_GLIDE: u64 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stranger {
    pub owner: ZoneId,
    pub hop: u32,
    pub local: Option<Id>,
    /// Its owner is sending what changes.
    is_shown: bool,
    /// Its owner has been asked to, at any distance.
    is_watched: bool,
    /// The tick on which it was last shown or mentioned.
    heard_on: u64,
    pub dress: Dress,
    /// For one whom this zone has sent off, the number of the letter that carries them.
    pub carried_by: Option<u64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Glide {
    local: Id,
    from: Stance,
    velocity: Vec3,
    since: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Shown,
    Fate,
    /// By any zone, whose word may be older than what is known.
    Mentioned,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whereabouts {
    Here(Id),
    /// The next to ask. That is this zone for someone who is on their way to it.
    Zone(ZoneId),
    Gone,
}

impl Stranger {
    pub fn new(owner: ZoneId, hop: u32, local: Option<Id>, dress: Dress, heard_on: u64) -> Self {
        Self { owner, hop, local, is_shown: false, is_watched: false, heard_on, dress, carried_by: None }
    }
}

impl Zone {
    pub fn find(&self, id: Gid) -> Whereabouts {
        if let Some(resident) = self.book.residents.get(&id) {
            return Whereabouts::Here(resident.local);
        }
        let birthplace = id.birthplace();
        match self.book.strangers.get(&id) {
            Some(stranger) if stranger.owner != self.number => Whereabouts::Zone(stranger.owner),
            None if birthplace == self.number || !share_a_world(birthplace, self.number) => Whereabouts::Gone,
            None if birthplace >= self.layout.count() => Whereabouts::Gone,
            _ => Whereabouts::Zone(birthplace),
        }
    }

    pub(super) fn meet(&mut self, card: &Card, occasion: Occasion) {
        let (id, tick, known) = (card.id, self.world.tick(), self.book.strangers.get(&card.id));
        // A birthplace forgets only those who have gone for good.
        if self.book.residents.contains_key(&id) || (known.is_none() && id.birthplace() == self.number) {
            return;
        }
        let is_news = known.is_none_or(|known| {
            card.hop > known.hop
                || (card.hop == known.hop
                    && (occasion != Occasion::Mentioned || !self.book.present.contains(&id)))
        });
        let local = match known.and_then(|known| known.local) {
            Some(local) if is_news => {
                // Only its owner can say that it has died since, or lives again.
                if occasion != Occasion::Mentioned || known.is_some_and(|known| card.hop > known.hop) {
                    self.apply(BorderInput::CopyLikeness(local, card.likeness.clone()));
                }
                self.apply(BorderInput::MoveProxies(vec![(local, card.stance)]));
                local
            }
            Some(local) => local,
            None if occasion == Occasion::Fate => return,
            None => {
                let Some(local) = self.apply(BorderInput::AddProxy(card.likeness.clone(), card.stance)).id
                else {
                    return;
                };
                _ = self.names.set(local, id);
                local
            }
        };
        let fresh = || Stranger::new(card.owner, card.hop, Some(local), card.dress.clone(), tick);
        let stranger = self.book.strangers.entry(id).or_insert_with(fresh);
        if card.hop > stranger.hop {
            *stranger = fresh();
        }
        (stranger.local, stranger.heard_on) = (Some(local), tick);
        if is_news {
            stranger.is_shown |= occasion == Occasion::Shown;
            stranger.dress.clone_from(&card.dress);
            self.book.gliding.remove(&id);
        }
        if occasion != Occasion::Fate && self.book.present.insert(id) {
            self.apply(BorderInput::HideProxy(local, false));
        }
    }

    /// One whose last zone's letters are late is left as its next has shown it.
    fn shown_by(&mut self, from: ZoneId, id: Gid) -> Option<&mut Stranger> {
        self.book.strangers.get_mut(&id).filter(|stranger| stranger.owner == from && stranger.is_shown)
    }

    pub(super) fn follow_moves(&mut self, from: ZoneId, moves: &[(Gid, Stance, Vec3)]) {
        let (mut placed, since) = (Vec::with_capacity(moves.len()), self.world.tick());
        for &(id, stance, velocity) in moves {
            let Some(local) = self.shown_by(from, id).and_then(|stranger| stranger.local) else { continue };
            placed.push((local, stance));
            if velocity == Vec3::ZERO {
                self.book.gliding.remove(&id);
            } else {
                self.book.gliding.insert(id, Glide { local, from: stance, velocity, since });
            }
        }
        self.apply(BorderInput::MoveProxies(placed));
    }

    pub(super) fn glide(&mut self) {
        if self.book.gliding.is_empty() {
            return;
        }
        let (tick, rate, longest) =
            (self.world.tick(), self.world.tick_rate() as f32, self.view_period() * LONGEST_GLIDE);
        self.book.gliding.retain(|_, glide| tick.saturating_sub(glide.since) <= longest);
        let place = |&Glide { local, from, velocity, since }: &Glide| {
            (local, Stance(from.0 + velocity * (tick.saturating_sub(since) as f32 / rate), from.1, from.2))
        };
        self.apply(BorderInput::MoveProxies(self.book.gliding.values().map(place).collect()));
    }

    pub(super) fn dress_stranger(&mut self, from: ZoneId, id: Gid, dress: &Dress) {
        if let Some(stranger) = self.shown_by(from, id) {
            stranger.dress.clone_from(dress);
        }
    }

    pub(super) fn lose_sight_of(&mut self, from: ZoneId, id: Gid) {
        if let Some(stranger) = self.shown_by(from, id) {
            stranger.is_shown = false;
        }
    }

    pub(super) fn note_move(&mut self, id: Gid, to: ZoneId, hop: u32) {
        if let Some(stranger) = self.book.strangers.get_mut(&id).filter(|stranger| hop > stranger.hop) {
            *stranger = Stranger::new(
                to,
                hop,
                stranger.local,
                std::mem::take(&mut stranger.dress),
                self.world.tick(),
            );
        }
    }

    pub(super) fn forget_stranger(&mut self, id: Gid) {
        self.book.present.remove(&id);
        self.book.gliding.remove(&id);
        if let Some(local) = self.book.strangers.remove(&id).and_then(|stranger| stranger.local) {
            self.apply(BorderInput::DropProxy(local));
            self.names.release(local);
        }
    }

    /// Asks to see those who matter here wherever they go, and lets go of those who are neither shown nor wanted.
    pub(super) fn sweep_strangers(&mut self) {
        if self.neighbours.is_alone() {
            return;
        }
        let (tick, grace) = (self.world.tick(), u64::from(self.world.tick_rate()));
        let used = self.border().proxies_in_use(self.book.present.iter().filter_map(|&id| self.local(id)));
        for &local in &used {
            if self.names.get(local).is_some_and(|id| self.book.present.insert(id)) {
                self.apply(BorderInput::HideProxy(local, false));
            }
            let followers: Vec<Gid> =
                self.border().followers_of(local).filter_map(|id| self.names.get(id)).collect();
            self.book.strays.extend(followers);
        }
        for id in Vec::from_iter(self.book.present.iter().copied()) {
            let Some(stranger) = self.book.strangers.get_mut(&id) else { continue };
            let (owner, is_used) =
                (stranger.owner, stranger.local.is_some_and(|local| used.contains(&local)));
            match (std::mem::replace(&mut stranger.is_watched, is_used), is_used) {
                (false, true) => self.send_after(id, 0, Errand::Watch(self.number)),
                (true, false) => self.write(owner, Note::Unwatch(id)),
                (false, false) if !stranger.is_shown && tick >= stranger.heard_on + grace => self.retire(id),
                _ => {}
            }
        }
    }

    /// An NPC that was born here keeps a hidden proxy, and with that its spawn point. An actor keeps only its trail.
    fn retire(&mut self, id: Gid) {
        let Some(stranger) = self.book.strangers.get(&id).cloned() else { return };
        // Until they have arrived, only their proxy says that they exist.
        if stranger.carried_by.is_some_and(|letter| !self.is_delivered(stranger.owner, letter)) {
            return;
        }
        if id.birthplace() != self.number {
            return self.forget_stranger(id);
        }
        let is_npc = |&local: &Id| self.world.someone(local).is_ok_and(|proxy| proxy.kind().is_some());
        match stranger.local.filter(is_npc) {
            Some(local) => {
                self.book.present.remove(&id);
                self.apply(BorderInput::HideProxy(local, true));
            }
            None => {
                self.forget_stranger(id);
                self.book.strangers.insert(id, Stranger { local: None, ..stranger });
            }
        }
    }
}
