//! Where each faction's members are, so that a look costs nothing for the factions that it ignores.

use glam::Vec3;

use super::rows::{Rows, Wedge};
use crate::faction::{FactionId, Relationship};
use crate::value::Id;
use crate::world::frozen::Frozen;
use crate::world::view::Someone;

/// Up to this many members are simply listed.
const FEW: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub id: Id,
    pub eyes: Vec3,
    /// Nobody sees one who has none.
    pub phases: u32,
    pub level: u16,
}

impl Sighting {
    #[inline]
    pub fn of(someone: Someone<'_>) -> Self {
        let being = someone.being;
        let phases =
            if being.visibility > 0.0 && !being.is_evading && !being.is_unnoticed { being.phases } else { 0 };
        Self { id: being.id, eyes: someone.eyes().into(), phases, level: being.level }
    }
}

impl Default for Sighting {
    fn default() -> Self {
        Self { id: Id::from_number(0), eyes: Vec3::ZERO, phases: 0, level: 0 }
    }
}

#[derive(Clone, Debug, Default)]
struct Members {
    list: Vec<Sighting>,
    rows: Rows,
    /// The factions with members that this one looks for.
    watched: Vec<(FactionId, Relationship)>,
    is_watched: bool,
}

/// Takes the pick of those who are shown to it.
pub(crate) trait Seeker {
    /// The square of the distance beyond which it wants nobody of a faction that its own has this feeling for.
    fn limit(&self, usual: Relationship) -> f32;
    fn consider(&mut self, target: &Sighting, usual: Relationship);
}

impl Members {
    #[inline]
    fn show(&self, wedge: &Wedge, usual: Relationship, seeker: &mut impl Seeker) {
        if self.list.len() <= FEW {
            return self.list.iter().for_each(|member| seeker.consider(member, usual));
        }
        self.rows.scan(wedge, seeker.limit(usual), |member| {
            seeker.consider(member, usual);
            seeker.limit(usual)
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SightIndex {
    factions: Vec<Members>,
}

impl SightIndex {
    pub fn refresh(&mut self, world: &Frozen<'_>) {
        let (roster, factions) = (world.roster, &world.blueprint.factions);
        // Once some NPC has feelings of its own, any faction may be looked for.
        let everyone = world.society.has_opinions;
        self.factions.resize_with(factions.count(), Members::default);
        let all = || (0..factions.count()).map(|index| FactionId(index as u8));
        for members in &mut self.factions {
            members.list.clear();
            members.watched.clear();
            members.is_watched = everyone;
        }
        for observer in all().filter(|&faction| roster.has_observers(faction)) {
            for target in all().filter(|&faction| roster.has_members(faction)) {
                let feeling = factions.between(observer, target);
                if feeling >= Relationship::Fear {
                    self.factions[usize::from(observer.0)].watched.push((target, feeling));
                    self.factions[usize::from(target.0)].is_watched = true;
                }
            }
        }
        if self.factions.iter().all(|members| !members.is_watched) {
            return;
        }
        for someone in world.awake.iter().map(|slot| world.at_slot(slot)).filter(Someone::is_alive) {
            let members = &mut self.factions[usize::from(someone.being.faction.0)];
            if members.is_watched {
                members.list.push(Sighting::of(someone));
            }
        }
        for members in self.factions.iter_mut().filter(|members| members.list.len() > FEW) {
            members.rows.fill(&members.list);
        }
    }

    /// Whether a faction looks for anyone who is in the world.
    #[inline]
    pub fn has_targets(&self, observer: FactionId) -> bool {
        !self.factions[usize::from(observer.0)].watched.is_empty()
    }

    /// Shows a seeker those in a wedge, and some others: `everyone`, or whom the faction looks for.
    #[inline]
    pub fn show(&self, observer: FactionId, everyone: bool, wedge: &Wedge, seeker: &mut impl Seeker) {
        let all = (0..if everyone { self.factions.len() } else { 0 })
            .map(|faction| (faction, Relationship::Neutral));
        let watched = if everyone { &[] } else { &self.factions[usize::from(observer.0)].watched[..] };
        for (faction, usual) in
            all.chain(watched.iter().map(|&(faction, usual)| (usize::from(faction.0), usual)))
        {
            self.factions[faction].show(wedge, usual, seeker);
        }
    }
}
