//! NPCs far from every player think less often, or not at all.

use std::collections::BTreeMap;

use denizen_nav::RateChange;
use denizen_nav::audit::{Audit, require};
use denizen_nav::crowd::Agent;
use denizen_nav::math::{closest_on_segment, flat};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::error::Result;
use crate::roster::Roster;
use crate::value::{Id, within};

/// Metres that a player moves before the dormant round them are looked at again.
pub(crate) const STRIDE: f32 = 1.0;
/// How many metres further off an NPC must be to fall dormant than to wake.
pub(crate) const MARGIN: f32 = 4.0;
/// In metres.
const CELL: f32 = 32.0;

/// How NPCs rest when they are far from every player, measured on the ground plane. By default they never do.
///
/// One that is fighting, a mob's target, evading, casting, dying, in the air, following a player or under an order or
/// a scene does not rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dormancy {
    /// A distance, and the thinks per second beyond it.
    pub(crate) slow: Option<(f32, f32)>,
    pub(crate) dormant: Option<f32>,
}

impl Dormancy {
    /// Nobody rests.
    pub fn new() -> Self {
        Self::default()
    }

    /// Beyond this distance they think at most this often.
    #[must_use]
    pub fn slow_beyond(self, distance: f32, thinks_per_second: f32) -> Self {
        Self { slow: Some((distance, thinks_per_second)), ..self }
    }

    /// Beyond this distance they stop, and cost nothing. Timers for respawns, corpses and auras run on.
    #[must_use]
    pub fn dormant_beyond(self, distance: f32) -> Self {
        Self { dormant: Some(distance), ..self }
    }

    pub(crate) fn check(self) -> Result<Self> {
        let (distance, rate) = self.slow.unwrap_or((1.0, 1.0));
        within("the distance for thinking slowly in metres", distance, 0.0, 1e5)?;
        within("the slow think rate", rate, 0.01, 1000.0)?;
        within("the distance for dormancy in metres", self.dormant.unwrap_or(1.0), 1.0, 1e5).map(|_| self)
    }
}

/// Where a dormant NPC is filed: its row, column and slot.
pub(crate) type DormantKey = (i32, i32, u32);

/// The dormant NPCs of one world, by place.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct DormantIndex {
    sleepers: BTreeMap<DormantKey, Vec2>,
    /// Where each player was when those round them were last woken.
    rounds: BTreeMap<Id, Vec2>,
    /// Those who have just woken, each with the tick before which it stays awake.
    risers: BTreeMap<Id, u64>,
    /// The greatest radius that any has had.
    #[serde(default)]
    widest: f32,
}

pub(crate) fn cell_of(point: Vec2) -> glam::IVec2 {
    (point / CELL).floor().as_ivec2()
}

impl DormantIndex {
    pub fn add(&mut self, slot: usize, place: Vec2, radius: f32) -> DormantKey {
        self.widest = self.widest.max(radius);
        let cell = cell_of(place);
        let key = (cell.y, cell.x, slot as u32);
        self.sleepers.insert(key, place);
        key
    }

    /// It stays awake for a second at least.
    pub fn wake(&mut self, id: Id, key: Option<DormantKey>, clock: Clock) {
        if let Some(key) = key {
            self.sleepers.remove(&key);
        }
        self.risers.insert(id, clock.after(1.0));
    }

    pub fn has_just_woken(&self, id: Id) -> bool {
        self.risers.contains_key(&id)
    }

    pub fn advance(&mut self, tick: u64) {
        self.risers.retain(|_, until| *until > tick);
    }

    /// Adds the slots of the dormant within a distance of each player who has moved since they were last looked round.
    pub fn near_players(&mut self, roster: &Roster, agents: &[Agent], distance: f32, found: &mut Vec<u32>) {
        let reach = distance + STRIDE;
        self.rounds.retain(|&id, _| roster.get(id).is_some());
        for &id in roster.players() {
            let here = flat(agents[id.slot()].position());
            if self.rounds.get(&id).is_some_and(|last| last.distance(here) < STRIDE) {
                continue;
            }
            self.rounds.insert(id, here);
            let (low, high) = (cell_of(here - reach), cell_of(here + reach));
            let cells = (low.y..=high.y)
                .flat_map(|row| self.sleepers.range((row, low.x, 0)..=(row, high.x, u32::MAX)));
            found.extend(cells.filter(|(_, place)| place.distance(here) <= reach).map(|(key, _)| key.2));
        }
    }

    /// The slots of the dormant in the cells that a circle touches.
    pub fn around(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = usize> {
        let (low, high) = (cell_of(centre - radius), cell_of(centre + radius));
        let rows = (low.y..=high.y)
            .flat_map(move |row| self.sleepers.range((row, low.x, 0)..=(row, high.x, u32::MAX)));
        rows.map(|(key, _)| key.2 as usize)
    }

    /// Shows `visit` the slot of each whose body may be within a gap of a line.
    #[inline]
    pub fn along(&self, [from, to]: [Vec2; 2], gap: f32, mut visit: impl FnMut(usize)) {
        /// The first release's saves do not say how wide they are.
        const LEAST_WIDTH: f32 = 2.0;
        let Some(((first, _), (last, _))) =
            self.sleepers.first_key_value().zip(self.sleepers.last_key_value())
        else {
            return;
        };
        let reach = gap + self.widest.max(LEAST_WIDTH);
        let (low, high) = (cell_of(from.min(to) - reach), cell_of(from.max(to) + reach));
        for row in low.y.max(first.0)..=high.y.min(last.0) {
            for (key, &place) in self.sleepers.range((row, low.x, 0)..=(row, high.x, u32::MAX)) {
                if closest_on_segment(from, to, place).distance(place) <= reach {
                    visit(key.2 as usize);
                }
            }
        }
    }

    pub fn audit(&self, slots: usize) -> Audit {
        let Self { sleepers, rounds: _, risers: _, widest } = self;
        require((0.0..=100.0).contains(widest), "a body is out of range")?;
        require(sleepers.keys().all(|key| (key.2 as usize) < slots), "a body that does not exist is dormant")
    }

    pub fn change_rate(&mut self, change: RateChange) {
        let Self { risers, sleepers: _, rounds: _, widest: _ } = self;
        change.convert(risers.values_mut());
    }
}
