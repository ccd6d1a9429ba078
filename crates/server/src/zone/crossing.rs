//! Handing over those who have crossed a border, with all who follow them.

use denizen::Id;
use denizen_core::internal::BorderInput;

use super::letters::{Note, Packet};
use super::sight::Viewer;
use super::strangers::Stranger;
use super::{Resident, Zone};
use crate::ids::{Gid, ZoneId};

/// At one look, so that a pool that fills a whole continent does not stall its zone.
const MOST_PARTIES: usize = 100;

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
        let mut parties = 0;
        strays.retain(|id| {
            let Some((chief, to)) =
                self.book.residents.get(id).and_then(|stray| self.destination(stray.local))
            else {
                return false;
            };
            if parties >= MOST_PARTIES || self.is_congested(to) {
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

    pub(super) fn welcome(&mut self, members: &[(Gid, Option<Viewer>)], packet: &Packet) {
        let parcel = self.unpack(packet);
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
        self.apply(BorderInput::Arrive(parcel));
    }
}
