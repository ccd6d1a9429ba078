//! Handing over those who have crossed a border, with all who follow them.
//!
//! A party that cannot be taken is sent back. If its own zone cannot take it either, its members are removed.

use denizen::{Error, ErrorKind, Id, Result};
use denizen_core::internal::{BorderInput, WorldInternals};

use super::letters::{Note, Packet};
use super::sight::Viewer;
use super::strangers::Stranger;
use super::{Resident, Zone};
use crate::ids::{Gid, ZoneId};

/// At one look, so that a pool that fills a whole continent does not stall its zone.
const MOST_PARTIES: usize = 100;
/// Seconds for which a party that was sent back stays, before it tries again.
const RETRY: f64 = 5.0;

type Members = [(Gid, Option<Viewer>)];

fn list(members: &Members) -> String {
    members.iter().map(|(id, _)| id.0.to_string()).collect::<Vec<_>>().join(", ")
}

impl Zone {
    pub(super) fn note_if_astray(&mut self, id: Gid, local: Id) {
        if self.border().stance(local).is_some_and(|stance| self.neighbours.is_outside(stance.0)) {
            self.book.strays.insert(id);
        }
    }

    pub(super) fn hand_over_strays(&mut self) {
        let mut strays = std::mem::take(&mut self.book.strays);
        let outside = self.border().residents_where(|place| self.neighbours.is_outside(place));
        strays.extend(outside.filter_map(|(local, _)| self.names.get(local)));
        let (mut parties, now) = (0, self.world.time());
        self.book.turned_back.retain(|_, until| *until > now);
        strays.retain(|id| {
            let Some((chief, to)) =
                self.book.residents.get(id).and_then(|stray| self.destination(stray.local))
            else {
                return false;
            };
            let must_wait = self.names.get(chief).is_some_and(|id| self.book.turned_back.contains_key(&id));
            if must_wait || parties >= MOST_PARTIES || self.is_congested(to) {
                return true;
            }
            let Some(party) = self.border().party_of(chief, self.layout.margin) else { return true };
            parties += 1;
            self.send_off(party, to);
            false
        });
        self.book.strays = strays;
    }

    /// The first of someone's party, and the zone that it belongs in, if that is another.
    fn destination(&self, local: Id) -> Option<(Id, ZoneId)> {
        let [chief, own] = self.border().chief_of(local, self.layout.margin);
        let body = self.world.someone(own).ok()?;
        // A corpse stays where it fell. A dead player goes on wherever the host puts them.
        if !body.has_body() || (!body.is_alive() && body.kind().is_some()) {
            return None;
        }
        let to = if chief == own {
            let place = body.position().into();
            self.neighbours.is_outside(place).then(|| self.layout.zone_of(place))?
        } else {
            self.book.strangers.get(&self.names.get(chief)?)?.owner
        };
        (to != self.number).then_some((own, to))
    }

    fn send_off(&mut self, party: Vec<Id>, to: ZoneId) {
        let (mut members, tick) = (Vec::new(), self.world.tick());
        for &local in &party {
            let Some(card) = self.names.get(local).and_then(|id| self.card(id)) else { continue };
            let (id, hop) = (card.id, card.hop + 1);
            for zone in self.unmirror(id).into_iter().filter(|&zone| zone != to) {
                self.write(zone, Note::Moved { id, to, hop });
            }
            self.book.residents.remove(&id);
            let mut stranger = Stranger::new(to, hop, Some(local), card.dress, tick);
            stranger.carried_by = Some(self.next_letter(to));
            self.book.strangers.insert(id, stranger);
            self.book.present.insert(id);
            members.push((id, self.book.viewers.remove(&id)));
        }
        if let Some(parcel) = self.apply(BorderInput::Depart(party)).party {
            let mut packet = self.pack(parcel);
            self.add_cards(&mut packet, to);
            self.write(to, Note::Party { members, packet });
        }
    }

    pub(super) fn welcome(&mut self, from: ZoneId, members: &Members, packet: &Packet) {
        let Err(cause) = self.admit(members, packet) else { return };
        self.tell_fault(&format!("sent {} back to zone {from}", list(members)), &cause);
        // The way back is a hop like any other, so it overrules the reports that they came here.
        let (mut packet, letter) = (packet.clone(), self.next_letter(from));
        for card in packet.cards.iter_mut().filter(|card| members.iter().any(|member| member.0 == card.id)) {
            (card.owner, card.hop) = (from, card.hop + 1);
            let (id, hop) = (card.id, card.hop);
            self.note_move(id, from, hop);
            if let Some(stranger) = self.book.strangers.get_mut(&id) {
                stranger.carried_by = Some(letter);
            }
            if id.birthplace() != from {
                self.write(id.birthplace(), Note::Moved { id, to: from, hop });
            }
        }
        self.write(from, Note::Returned { members: members.to_vec(), packet });
    }

    pub(super) fn take_back(&mut self, from: ZoneId, members: &Members, packet: &Packet) {
        let Err(cause) = self.admit(members, packet) else {
            let until = self.world.time() + RETRY;
            self.book.turned_back.extend(members.iter().map(|&(id, _)| (id, until)));
            return;
        };
        self.tell_fault(&format!("lost {}, whom zone {from} sent back", list(members)), &cause);
        for &(id, _) in members {
            if let Some(local) = self.local(id) {
                self.tell_removal(local, "it could not cross a border");
            }
            self.forget_stranger(id);
            // The birthplace drops its proxy, which frees the spawn point.
            self.write(id.birthplace(), Note::Gone(id));
            self.write(from, Note::Gone(id));
        }
    }

    /// Takes in all of a party, or leaves them all as proxies.
    fn admit(&mut self, members: &Members, packet: &Packet) -> Result<()> {
        let parcel = self.unpack(packet);
        if members.iter().any(|&(id, _)| self.local(id).is_none()) {
            return Err(Error::new(ErrorKind::Limit, "it has no room for them"));
        }
        self.world.at_border(BorderInput::Arrive(parcel))?;
        for &(id, ref viewer) in members {
            let Some(Stranger { local: Some(local), hop, .. }) = self.book.strangers.remove(&id) else {
                continue;
            };
            self.book.present.remove(&id);
            self.book.gliding.remove(&id);
            self.book.residents.insert(id, Resident { local, hop });
            if let Some(viewer) = viewer {
                self.book.viewers.insert(id, viewer.clone());
            }
            // It may have been sent by a place that it has since been moved from, or have come dormant.
            self.book.strays.insert(id);
        }
        Ok(())
    }
}
