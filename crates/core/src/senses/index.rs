//! Where each faction's members are, so that a look costs nothing for the factions that it ignores.

use denizen_nav::Workers;
use denizen_nav::math::flat;
use glam::Vec3;
use smallvec::SmallVec;

use super::feelings::OwnFeelings;
use super::rows::{Rows, Wedge};
use crate::faction::{FactionId, Relationship};
use crate::roster::{Character, WorldView};
use crate::value::Id;

const SLOTS_PER_PIECE: usize = 1024;

/// All that a look needs to know of someone.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Sighting {
    pub id: Id,
    pub eyes: Vec3,
    /// Nobody sees one who has none.
    pub phases: u32,
    pub level: u16,
    /// `None` for the dead.
    faction: Option<FactionId>,
    /// What a faction thinks of them does not follow from their own.
    pub has_standing: bool,
}

impl Sighting {
    const NOBODY: Self = Self {
        id: Id::from_number(0),
        eyes: Vec3::ZERO,
        phases: 0,
        level: 0,
        faction: None,
        has_standing: false,
    };

    #[inline]
    pub fn of(being: Character<'_>) -> Self {
        let phases = if being.is_detectable() && being.is_attackable() { being.phases } else { 0 };
        let faction = being.is_alive().then_some(being.faction);
        Self {
            id: being.id,
            eyes: being.eyes(),
            phases,
            level: being.level,
            faction,
            has_standing: being.has_standing(),
        }
    }

    /// As if their eyes were elsewhere.
    pub fn with_eyes(self, eyes: Vec3) -> Self {
        Self { eyes, ..self }
    }
}

#[derive(Clone, Debug, Default)]
struct Members {
    slots: Vec<u32>,
    rows: Rows,
    /// The factions with members that this one looks for.
    watched: Vec<(FactionId, Relationship)>,
    is_watched: bool,
    /// Whether it had members, and NPCs among them, when `watched` was worked out.
    census: [bool; 2],
    has_players: bool,
}

/// Takes the pick of those who are shown to it.
pub(crate) trait Seeker {
    /// The square of the distance beyond which it wants nobody of a faction that its own has this feeling for.
    /// It is negative if it wants none of them.
    fn limit(&self, usual: Relationship, has_players: bool) -> f32;
    fn consider(&mut self, target: &Sighting, usual: Relationship);
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SightIndex {
    /// By slot, and true for those who are awake. It is empty while nobody looks for anyone.
    sightings: Vec<Sighting>,
    factions: Vec<Members>,
    /// The factions of which someone is awake, in order.
    present: Vec<usize>,
    /// Those with a standing of their own. They are filed here alone, and every faction looks them over.
    with_standing: Members,
}

impl SightIndex {
    pub fn refresh(&mut self, world: &WorldView<'_>, own_feelings: OwnFeelings, workers: &Workers) {
        self.note_feelings(world);
        for faction in self.present.drain(..) {
            self.factions[faction].slots.clear();
            self.factions[faction].has_players = false;
        }
        self.with_standing.slots.clear();
        let is_anyone_watched = self.factions.iter().any(|members| members.is_watched);
        if !(own_feelings.0 || is_anyone_watched || world.roster.has_standing()) {
            self.sightings.clear();
            return;
        }
        let Self { sightings, factions, present, with_standing } = self;
        denizen_nav::make_room(sightings, world.agents.len());
        sightings.resize(world.agents.len(), Sighting::NOBODY);
        workers.each(sightings.chunks_mut(SLOTS_PER_PIECE).enumerate(), |(piece, sightings)| {
            for index in world.awake.run(piece * SLOTS_PER_PIECE, SLOTS_PER_PIECE) {
                sightings[index] = Sighting::of(world.character_at(piece * SLOTS_PER_PIECE + index));
            }
        });
        for (slot, faction) in world.awake.iter().filter_map(|slot| Some((slot, sightings[slot].faction?))) {
            let members = if sightings[slot].has_standing {
                &mut *with_standing
            } else {
                &mut factions[usize::from(faction.0)]
            };
            members.slots.push(slot as u32);
        }
        with_standing.rows.fill(&with_standing.slots, |slot| flat(sightings[slot as usize].eyes));
        let players =
            world.players.iter().map(|id| sightings[id.slot()]).filter(|player| !player.has_standing);
        for faction in players.filter_map(|player| player.faction) {
            factions[usize::from(faction.0)].has_players = true;
        }
        present.extend((0..factions.len()).filter(|&faction| !factions[faction].slots.is_empty()));
        let fill = |members: &mut Members| {
            let slots = if own_feelings.0 || members.is_watched { &members.slots[..] } else { &[] };
            members.rows.fill(slots, |slot| flat(sightings[slot as usize].eyes))
        };
        let wanted = factions.iter_mut().filter(|members| !members.slots.is_empty());
        // A few members are not worth waking a thread for.
        if world.awake.count() > SLOTS_PER_PIECE {
            workers.each(wanted.collect::<SmallVec<[_; 32]>>().into_iter(), fill)
        } else {
            for members in wanted {
                fill(members);
            }
        }
    }

    /// Who looks for whom changes only when a faction gains its first member or loses its last.
    fn note_feelings(&mut self, world: &WorldView<'_>) {
        let (roster, factions) = (world.roster, world.factions);
        self.factions.resize_with(factions.count(), Members::default);
        let all = || (0..factions.count()).map(|index| FactionId(index as u16));
        let mut has_changed = false;
        for (members, faction) in self.factions.iter_mut().zip(all()) {
            let census = [roster.has_members(faction), roster.has_observers(faction)];
            has_changed |= std::mem::replace(&mut members.census, census) != census;
        }
        if !has_changed {
            return;
        }
        for members in &mut self.factions {
            members.watched.clear();
            members.is_watched = false;
        }
        let targets: SmallVec<[FactionId; 32]> =
            all().filter(|&faction| roster.has_members(faction)).collect();
        for &observer in targets.iter().filter(|&&faction| roster.has_observers(faction)) {
            for &target in &targets {
                let feeling = factions.between(observer, target);
                if feeling >= Relationship::Fear {
                    self.factions[usize::from(observer.0)].watched.push((target, feeling));
                    self.factions[usize::from(target.0)].is_watched = true;
                }
            }
        }
    }

    /// Of one who is awake, if anyone looks for anyone.
    #[inline]
    pub fn sighting(&self, slot: usize) -> Option<&Sighting> {
        self.sightings.get(slot)
    }

    /// Whether a faction looks for anyone who is in the world.
    #[inline]
    pub fn has_targets(&self, observer: FactionId) -> bool {
        !self.factions[usize::from(observer.0)].watched.is_empty() || !self.with_standing.slots.is_empty()
    }

    /// Shows a seeker those in a wedge, and some others: `everyone`, or whom the faction looks for.
    #[inline]
    pub fn show(&self, observer: FactionId, everyone: bool, wedge: &Wedge, seeker: &mut impl Seeker) {
        let all = if everyone { &self.present[..] } else { &[] };
        let all = all.iter().map(|&faction| (faction, Relationship::Neutral));
        let watched = if everyone { &[] } else { &self.factions[usize::from(observer.0)].watched[..] };
        let factions = all.chain(watched.iter().map(|&(faction, usual)| (usize::from(faction.0), usual)));
        let lists = factions.map(|(faction, usual)| (&self.factions[faction], usual));
        for (Members { rows, has_players, slots, .. }, usual) in
            lists.chain([(&self.with_standing, Relationship::Neutral)])
        {
            let limit = seeker.limit(usual, *has_players);
            if slots.is_empty() || limit < 0.0 {
                continue;
            }
            rows.scan(wedge, limit, |slot| {
                seeker.consider(&self.sightings[slot as usize], usual);
                seeker.limit(usual, *has_players)
            });
        }
    }
}
