//! What zones tell each other. Letters are numbered, so each is read once and in order however often it is sent.

use std::collections::VecDeque;
use std::sync::Arc;

use denizen::{Error, ErrorKind};
use denizen_core::internal::{Addressee, BorderInput, Likeness, Parcel, Stance};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::sight::Viewer;
use super::strangers::Occasion;
use super::{Whereabouts, Zone};
use crate::ids::{Gid, ZoneId};

/// A zone that has this many letters yet to take is down. It is shown nobody, and nobody crosses into it.
const CONGESTED: usize = 150;
/// With this many it is sent no more deeds either, which would only be done to proxies that have long stood still.
const JAMMED: usize = 3000;
/// About how many bytes a letter holds.
const HEAVIEST: usize = 128 << 10;
/// A note that has been passed on this often goes to the birthplace, in case the trail is a ring.
const MOST_HOPS: u8 = 2;

/// An NPC's state, and the clip that it plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dress(pub Option<Arc<str>>, pub Option<Arc<str>>);

/// All that a zone needs to make a proxy of someone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Card {
    pub(super) id: Gid,
    pub(super) owner: ZoneId,
    pub(super) hop: u32,
    pub(super) likeness: Likeness,
    pub(super) stance: Stance,
    pub(super) dress: Dress,
}

/// A parcel, with cards for those in it whom its reader may not know.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Packet {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    ids: Vec<Gid>,
    pub(super) cards: Vec<Card>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Errand {
    Deed(Packet),
    Watch(ZoneId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Note {
    /// Someone has come into view, or changed. Until `Hide` or `Moved`, more will follow.
    Show(Box<Card>),
    /// Each with a velocity.
    Moves(Vec<(Gid, Stance, Vec3)>),
    Dress(Gid, Dress),
    Hide(Gid),
    Unwatch(Gid),
    /// For someone's birthplace: they have died, or come back to life.
    Fate(Box<Card>),
    Moved {
        id: Gid,
        to: ZoneId,
        hop: u32,
    },
    Gone(Gid),
    /// For whichever zone has them.
    For {
        id: Gid,
        hops: u8,
        errand: Errand,
    },
    Nearby(Packet),
    Party {
        members: Vec<(Gid, Option<Viewer>)>,
        packet: Packet,
    },
    /// A party that could not be taken, on its way back.
    Returned {
        members: Vec<(Gid, Option<Viewer>)>,
        packet: Packet,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Letter(Vec<Note>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Letters {
    pub from: ZoneId,
    /// The number of the first.
    pub first: u64,
    pub letters: Vec<Arc<Letter>>,
}

#[derive(Clone, Debug)]
pub struct Posted {
    pub to: ZoneId,
    pub number: u64,
    pub letter: Arc<Letter>,
}

/// The letters between two zones, as one of them has it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Channel {
    received: u64,
    delivered: u64,
    /// Those after the delivered.
    outbox: VecDeque<Arc<Letter>>,
}

impl Note {
    fn weight(&self) -> usize {
        const CARD: usize = 200;
        match self {
            Self::For { errand: Errand::Deed(packet), .. }
            | Self::Nearby(packet)
            | Self::Party { packet, .. }
            | Self::Returned { packet, .. } => packet.bytes.len() + packet.cards.len() * CARD,
            Self::Moves(moves) => moves.len() * 48,
            _ => CARD,
        }
    }
}

impl Channel {
    fn next_number(&self) -> u64 {
        self.delivered + self.outbox.len() as u64
    }
}

impl Letter {
    /// About how many bytes it takes.
    pub fn weight(&self) -> usize {
        self.0.iter().map(Note::weight).sum()
    }
}

impl Zone {
    /// How many letters it has read from each zone.
    pub fn received(&self) -> impl Iterator<Item = (ZoneId, u64)> + '_ {
        self.book.channels.iter().map(|(&from, channel)| (from, channel.received))
    }

    pub fn received_from(&self, from: ZoneId) -> u64 {
        self.book.channels.get(&from).map_or(0, |channel| channel.received)
    }

    /// The letters that may not have arrived.
    pub fn undelivered(&self) -> impl Iterator<Item = Posted> + '_ {
        self.book.channels.iter().flat_map(|(&to, channel)| {
            let numbered = (channel.delivered..).zip(&channel.outbox);
            numbered.map(move |(number, letter)| Posted { to, number, letter: letter.clone() })
        })
    }

    fn backlog(&self, to: ZoneId) -> usize {
        self.book.channels.get(&to).map_or(0, |channel| channel.outbox.len())
    }

    pub(super) fn next_letter(&self, to: ZoneId) -> u64 {
        self.book.channels.get(&to).map_or(0, Channel::next_number)
    }

    pub(super) fn is_delivered(&self, to: ZoneId, letter: u64) -> bool {
        self.book.channels.get(&to).is_some_and(|channel| channel.delivered > letter)
    }

    pub(super) fn is_congested(&self, to: ZoneId) -> bool {
        self.backlog(to) >= CONGESTED
    }

    pub(super) fn write(&mut self, to: ZoneId, note: Note) {
        if to != self.number {
            self.drafts.entry(to).or_default().push(note);
        }
    }

    pub(super) fn seal_letters(&mut self) -> Vec<Posted> {
        let mut posted = Vec::new();
        for (to, notes) in std::mem::take(&mut self.drafts) {
            let (channel, mut notes) =
                (self.book.channels.entry(to).or_default(), notes.into_iter().peekable());
            while notes.peek().is_some() {
                let (mut held, mut weight) = (Vec::new(), 0);
                while let Some(note) = notes.next_if(|_| weight < HEAVIEST) {
                    weight += note.weight();
                    held.push(note);
                }
                let (letter, number) = (Arc::new(Letter(held)), channel.next_number());
                channel.outbox.push_back(letter.clone());
                posted.push(Posted { to, number, letter });
            }
        }
        posted
    }

    pub(super) fn forget_letters(&mut self, to: ZoneId, count: u64) {
        let channel = self.book.channels.entry(to).or_default();
        while channel.delivered < count && channel.outbox.pop_front().is_some() {
            channel.delivered += 1;
        }
    }

    pub(super) fn read_letters(&mut self, &Letters { from, first, ref letters }: &Letters) {
        for (number, letter) in (first..).zip(letters) {
            let received = &mut self.book.channels.entry(from).or_default().received;
            if number == *received {
                *received += 1;
                for note in &letter.0 {
                    self.read(from, note);
                }
            }
        }
    }

    pub(super) fn read_parked_notes(&mut self) {
        for note in std::mem::take(&mut self.book.parked) {
            self.read(self.number, &note);
        }
    }

    fn read(&mut self, from: ZoneId, note: &Note) {
        match note {
            Note::Show(card) => self.meet(card, Occasion::Shown),
            Note::Fate(card) => self.meet(card, Occasion::Fate),
            Note::Moves(moves) => self.follow_moves(from, moves),
            Note::Dress(id, dress) => self.dress_stranger(from, *id, dress),
            &Note::Hide(id) => self.lose_sight_of(from, id),
            &Note::Unwatch(id) => _ = self.book.watchers.remove(&(id, from)),
            &Note::Moved { id, to, hop } => self.note_move(id, to, hop),
            &Note::Gone(id) => self.forget_stranger(id),
            &Note::For { id, hops, ref errand } => match (self.book.residents.contains_key(&id), errand) {
                (true, Errand::Deed(packet)) => self.carry_out(packet),
                (true, &Errand::Watch(by)) => {
                    if by != self.number {
                        self.book.watchers.insert((id, by));
                    }
                }
                (false, _) => self.send_after(id, hops + 1, errand.clone()),
            },
            Note::Nearby(packet) => self.carry_out(packet),
            Note::Party { members, packet } => self.welcome(from, members, packet),
            Note::Returned { members, packet } => self.take_back(from, members, packet),
        }
    }

    fn carry_out(&mut self, packet: &Packet) {
        let parcel = self.unpack(packet);
        self.apply(BorderInput::CarryOut(parcel));
    }

    /// Sends an errand one step along someone's trail.
    pub(super) fn send_after(&mut self, id: Gid, hops: u8, mut errand: Errand) {
        let (birthplace, hops) =
            (id.birthplace(), if id.birthplace() == self.number { 0 } else { hops.min(MOST_HOPS) });
        let to = match (self.find(id), &errand) {
            (Whereabouts::Here(_), _) => self.number,
            (Whereabouts::Zone(_), _) if hops == MOST_HOPS => birthplace,
            (Whereabouts::Zone(zone), _) => zone,
            (Whereabouts::Gone, &Errand::Watch(by)) => return self.write(by, Note::Gone(id)),
            (Whereabouts::Gone, Errand::Deed(_)) => return,
        };
        if let Errand::Deed(packet) = &mut errand {
            if self.backlog(to) >= JAMMED {
                let cause =
                    Error::new(ErrorKind::Limit, format!("zone {to} has yet to take {JAMMED} letters"));
                return self.tell_fault(&format!("dropped an action on {}", id.0), &cause);
            }
            self.add_cards(packet, to);
        }
        if to == self.number {
            self.book.parked.push(Note::For { id, hops: 0, errand });
        } else {
            self.write(to, Note::For { id, hops, errand });
        }
    }

    pub(super) fn send_exports(&mut self) {
        for index in 0..self.border().exports().len() {
            let export = &self.border().exports()[index];
            match export.to {
                Addressee::Owner(local) => {
                    let packet = self.pack(export.parcel());
                    if let Some(id) = self.names.get(local) {
                        self.send_after(id, 0, Errand::Deed(packet));
                    }
                }
                Addressee::Near(centre, radius) => {
                    let near = self.neighbours.zones_near(centre.into(), radius);
                    let near: Vec<ZoneId> =
                        near.filter(|&to| radius.is_infinite() || !self.is_congested(to)).collect();
                    if near.is_empty() {
                        continue;
                    }
                    let packet = self.pack(export.parcel());
                    for to in near {
                        let mut packet = packet.clone();
                        self.add_cards(&mut packet, to);
                        self.write(to, Note::Nearby(packet));
                    }
                }
            }
        }
    }

    pub(super) fn pack(&mut self, Parcel { bytes, ids }: Parcel) -> Packet {
        let ids = ids.into_iter().map(|local| self.name(local).unwrap_or(Gid::NOBODY)).collect();
        Packet { bytes, ids, cards: Vec::new() }
    }

    pub(super) fn add_cards(&self, packet: &mut Packet, to: ZoneId) {
        for &id in &packet.ids {
            let is_shown =
                self.book.mirrored.get(&id).is_some_and(|mirrored| mirrored.shown_to.contains(&to));
            if !is_shown && packet.cards.iter().all(|card| card.id != id) {
                packet.cards.extend(self.card(id));
            }
        }
    }

    pub(super) fn unpack(&mut self, packet: &Packet) -> Parcel {
        for card in &packet.cards {
            self.meet(card, Occasion::Mentioned);
        }
        let nobody = self.book.nobody.unwrap_or(Gid::NOBODY.as_id());
        Parcel {
            bytes: packet.bytes.clone(),
            ids: packet.ids.iter().map(|&id| self.local(id).unwrap_or(nobody)).collect(),
        }
    }
}
