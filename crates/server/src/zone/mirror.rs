//! Showing a zone's own people to the zones that are near them or have asked.

use std::collections::BTreeMap;

use denizen::{Id, World};
use denizen_core::internal::{Likeness, Stance};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Zone;
use super::letters::{Card, Dress, Note};
use crate::ids::{Gid, ZoneId};

/// In metres per second. Whoever seems to go faster was put somewhere else.
const FASTEST: f32 = 40.0;
const MOVES_IN_A_NOTE: usize = 1000;

/// What other zones were last told of someone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mirrored {
    pub shown_to: Vec<ZoneId>,
    likeness: Likeness,
    stance: Stance,
    velocity: Vec3,
    dress: Dress,
}

/// An NPC's state and clip.
pub fn dress_of(world: &World, local: Id) -> [Option<&str>; 2] {
    let is_npc = world.someone(local).is_ok_and(|someone| someone.kind().is_some());
    if is_npc && let Ok(npc) = world.npc(local) {
        [Some(npc.state()), world.pose(local).and_then(|pose| pose.clip).map(|clip| clip.clip)]
    } else {
        [None, None]
    }
}

impl Dress {
    fn of([state, clip]: [Option<&str>; 2]) -> Self {
        Self(state.map(Into::into), clip.map(Into::into))
    }

    pub fn words(&self) -> [Option<&str>; 2] {
        [self.0.as_deref(), self.1.as_deref()]
    }
}

impl Zone {
    /// Of a resident, or of a stranger who has a proxy.
    pub fn card(&self, id: Gid) -> Option<Card> {
        let (local, owner, hop, dress) = match (self.book.residents.get(&id), self.book.strangers.get(&id)) {
            (Some(own), _) => (own.local, self.number, own.hop, Dress::of(dress_of(&self.world, own.local))),
            (None, Some(other)) => (other.local?, other.owner, other.hop, other.dress.clone()),
            (None, None) => return None,
        };
        Some(Card {
            id,
            owner,
            hop,
            likeness: self.border().likeness(local)?,
            stance: self.border().stance(local)?,
            dress,
        })
    }

    pub(super) fn mirror(&mut self) {
        let (margin, mut wanted) = (self.layout.margin, Vec::<(Gid, ZoneId)>::new());
        for (local, place) in self.border().residents_where(|place| !self.neighbours.is_deep(place, margin)) {
            if let Some(id) = self.names.get(local) {
                wanted.extend(self.neighbours.zones_near(place, margin).map(|zone| (id, zone)));
            }
        }
        wanted.extend(&self.book.watchers);
        wanted.retain(|&(_, zone)| !self.is_congested(zone));
        wanted.sort_unstable();
        wanted.dedup();

        let (mut before, mut moves) = (std::mem::take(&mut self.book.mirrored), BTreeMap::new());
        let mut now = Vec::with_capacity(before.len());
        for run in wanted.chunk_by(|a, b| a.0 == b.0) {
            let id = run[0].0;
            while let Some(gone) = before.first_entry().filter(|first| *first.key() < id) {
                let (id, gone) = gone.remove_entry();
                self.hide(id, gone);
            }
            let old = before.first_entry().filter(|first| *first.key() == id).map(|first| first.remove());
            if let Some(mirrored) = self.show(id, old, run, &mut moves) {
                now.push((id, mirrored));
            }
        }
        for (id, gone) in before {
            self.hide(id, gone);
        }
        self.book.mirrored = now.into_iter().collect();
        for (zone, moves) in moves {
            for some in moves.chunks(MOVES_IN_A_NOTE) {
                self.write(zone, Note::Moves(some.to_vec()));
            }
        }
    }

    fn hide(&mut self, id: Gid, mirrored: Mirrored) {
        for zone in mirrored.shown_to {
            self.write(zone, Note::Hide(id));
        }
    }

    fn show(
        &mut self,
        id: Gid,
        old: Option<Mirrored>,
        to: &[(Gid, ZoneId)],
        moves: &mut BTreeMap<ZoneId, Vec<(Gid, Stance, Vec3)>>,
    ) -> Option<Mirrored> {
        let local = self.book.residents.get(&id)?.local;
        let (likeness, stance) = (self.border().likeness(local)?, self.border().stance(local)?);
        let blank = || Mirrored {
            shown_to: Vec::new(),
            likeness: Likeness::default(),
            stance,
            velocity: Vec3::ZERO,
            dress: Dress::default(),
        };
        let mut told = old.unwrap_or_else(blank);
        let velocity = (stance.0 - told.stance.0) * self.world.tick_rate() as f32 / self.view_period() as f32;
        let velocity = if velocity.length() > FASTEST { Vec3::ZERO } else { velocity };
        let (has_changed, has_moved) =
            (likeness != told.likeness, (stance, velocity) != (told.stance, told.velocity));
        let dress =
            Some(dress_of(&self.world, local)).filter(|words| *words != told.dress.words()).map(Dress::of);
        (told.likeness, told.stance, told.velocity) = (likeness, stance, velocity);

        for &(_, zone) in to {
            if has_changed || !told.shown_to.contains(&zone) {
                if let Some(card) = self.card(id) {
                    self.write(zone, Note::Show(card.into()));
                }
            } else if let Some(dress) = &dress {
                self.write(zone, Note::Dress(id, dress.clone()));
            }
            if has_moved {
                moves.entry(zone).or_default().push((id, stance, velocity));
            }
        }
        for zone in told.shown_to.drain(..).filter(|&zone| !to.contains(&(id, zone))) {
            self.write(zone, Note::Hide(id));
        }
        told.shown_to.extend(to.iter().map(|&(_, zone)| zone));
        told.dress = dress.unwrap_or(told.dress);
        Some(told)
    }

    /// Stops showing a resident who is leaving. Returns the zones that know of it, which must be told.
    pub(super) fn unmirror(&mut self, id: Gid) -> Vec<ZoneId> {
        let mut zones = self.book.mirrored.remove(&id).map_or_else(Vec::new, |mirrored| mirrored.shown_to);
        zones.extend(
            self.book.watchers.extract_if((id, 0)..=(id, ZoneId::MAX), |_| true).map(|(_, zone)| zone),
        );
        zones.push(id.birthplace());
        zones.sort_unstable();
        zones.dedup();
        zones
    }
}
